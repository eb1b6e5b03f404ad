// The package's `./resolver` export: the ledger's rules with no server and no database.
import { randomUUID } from 'node:crypto';
import { applyReply } from './apply-reply.ts';
import { applyUpdate, type LedgerUpdate } from './apply-update.ts';
import { revised } from './ledger.ts';
import { type Resolution, takeTurn } from './take-turn.ts';
import type { Conversation } from './thread.ts';

export { type MessageKind, readMessage } from '../language/read-message.ts';
export { type ReplyReading, readReply } from '../language/read-reply.ts';
export type { LedgerUpdate } from './apply-update.ts';
export type { Outcome } from './decide.ts';
export type { Ledger, Source, Step } from './ledger.ts';
export type { Resolution } from './take-turn.ts';
export { type Conversation, newConversation } from './thread.ts';

export interface TurnOptions {
  /** A harness made the message up. */
  readonly automated?: boolean;
  /** True supersedes the ledger and false forbids it. */
  readonly topicShift?: boolean;
  /** Every reply is recorded, so a turn that has none was cut off. */
  readonly recordsReplies?: boolean;
}

/** Counts versions as the server does, and drops a ledger that has ended. */
function settled(before: Conversation, { thread, ledger }: Conversation): Conversation {
  if (ledger?.status !== 'ACTIVE') return { thread, ledger: null };
  return {
    thread,
    ledger: revised(before.ledger?.id === ledger.id ? before.ledger : null, ledger, Date.now()),
  };
}

/** Resolves a message. A conversation is plain JSON: keep the one that comes back for the next call. */
export function beginTurn(
  conversation: Conversation,
  message: string,
  { automated = false, topicShift, recordsReplies = false }: TurnOptions = {},
): { resolution: Resolution; conversation: Conversation } {
  const turn = takeTurn(conversation, {
    text: message,
    automated,
    topicShift: topicShift ?? null,
    recordsReplies,
    turnId: randomUUID(),
    newLedgerId: randomUUID(),
    now: Date.now(),
    place: null,
    agent: null,
    cards: [],
    elsewhere: [],
  });
  return { resolution: turn.resolution, conversation: settled(conversation, turn) };
}

/** Reads the reply to the latest turn. */
export function recordReply(
  conversation: Conversation,
  reply: string,
  { interrupted = false } = {},
): Conversation {
  const facts = { text: reply, interrupted, awaitsCard: false, newLedgerId: randomUUID() };
  return settled(conversation, applyReply(conversation, facts));
}

/** Takes the fields of the API's `updateLedger`, and throws where that would refuse. */
export const updateLedger = (conversation: Conversation, update: LedgerUpdate): Conversation =>
  settled(conversation, applyUpdate(conversation, update, { link: null, newLedgerId: randomUUID() }));

// The package's `./resolver` export: the ledger's rules with no server and no database.
import { randomUUID } from 'node:crypto';
import type { LedgerUpdate } from './apply-update.ts';
import type { Fact } from './facts.ts';
import { revised } from './ledger.ts';
import { DEGRADED, type Resolution } from './resolution.ts';
import type { Conversation, Thread } from './thread.ts';
import { transition } from './transition.ts';
import { type FlaggedThread, upgradedThread } from './upgrade.ts';

export { type MessageKind, readMessage } from '../language/read-message.ts';
export { type ReplyReading, readReply } from '../language/read-reply.ts';
export type { LedgerUpdate } from './apply-update.ts';
export type { Outcome } from './decide.ts';
export type { Ledger, Source, Step } from './ledger.ts';
export type { Resolution } from './resolution.ts';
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
function apply(kept: Conversation, fact: Fact, turnId: string | null = null) {
  const stored = kept.thread as Thread | FlaggedThread;
  const before = 'turnState' in stored ? { ...kept, thread: upgradedThread(stored) } : kept;
  const now = Date.now();
  const { thread, ledger, resolved } = transition(before, fact, {
    now,
    turnId,
    isKnownTurn: false,
    newLedgerId: randomUUID(),
    entryCount: 0,
    cards: [],
    elsewhere: [],
  });
  const earlier = before.ledger?.id === ledger?.id ? before.ledger : null;
  return {
    resolution: resolved?.resolution ?? DEGRADED,
    conversation: { thread, ledger: ledger && revised(earlier, ledger, now) },
  };
}

/** Resolves a message. A conversation is plain JSON: keep the one that comes back for the next call. */
export function beginTurn(
  conversation: Conversation,
  message: string,
  { automated = false, topicShift, recordsReplies = false }: TurnOptions = {},
): { resolution: Resolution; conversation: Conversation } {
  const options = { automated, topicShift: topicShift ?? null, recordsReplies, isLate: false };
  return apply(conversation, { type: 'PROMPT', text: message, ...options }, randomUUID());
}

/** Reads the reply to the latest turn. */
export const recordReply = (
  conversation: Conversation,
  reply: string,
  { interrupted = false } = {},
): Conversation => apply(conversation, { type: 'REPLY', text: reply, interrupted }).conversation;

/** Takes the fields of the API's `updateLedger`, and throws where that would refuse. */
export const updateLedger = (conversation: Conversation, update: LedgerUpdate): Conversation =>
  apply(conversation, { type: 'UPDATE', update, link: null }).conversation;

import { randomUUID } from 'node:crypto';
import { type Caller, requireRole } from '../domain/access.ts';
import { Refusal } from '../domain/errors.ts';
import { identifier, type Maybe, optionalIdentifier, utterance } from '../domain/input.ts';
import { applyReply, openLostTurn } from '../domain/ledger/apply-reply.ts';
import type { Ledger } from '../domain/ledger/ledger.ts';
import { DEGRADED, type Resolution, takeDegradedTurn, takeTurn } from '../domain/ledger/take-turn.ts';
import type { Conversation } from '../domain/ledger/thread.ts';
import { listOpenCards } from '../store/approvals.ts';
import type { Scope } from '../store/database.ts';
import { conversationOf, ledgerBytes, noConversation } from '../store/ledgers.ts';
import { newId } from '../store/random.ts';
import { findReceipt, insertReceipt } from '../store/receipts.ts';
import { saveThread, threadOf } from '../store/threads.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Environment } from './environment.ts';
import { ledgerNamed, storeConversation, storeLedger } from './ledger-changes.ts';
import type { LedgerService } from './ledgers.ts';

export interface MessageInput {
  readonly threadId: string;
  readonly message: string;
  readonly topicShift?: Maybe<boolean>;
  readonly automated?: Maybe<boolean>;
  readonly recordsReplies?: Maybe<boolean>;
}

export interface ReplyInput {
  readonly threadId: string;
  readonly reply: string;
  readonly turnId?: Maybe<string>;
  readonly interrupted?: Maybe<boolean>;
}

export type ResolvedTurn = Resolution & { readonly ledger: Ledger | null };

const DEGRADED_TURN: ResolvedTurn = { ...DEGRADED, ledger: null };

type CheckedMessage = ReturnType<typeof checkMessage>;

const checkMessage = (input: MessageInput) => ({
  threadId: identifier('threadId', input.threadId),
  text: utterance('message', input.message),
  topicShift: input.topicShift ?? null,
  automated: input.automated ?? false,
  recordsReplies: input.recordsReplies ?? false,
});

const turnReceipt = (threadId: string, key: string) => ({ threadId, kind: 'TURN' as const, key });

/** Null for an earlier turn, whose reply is too late. An id that the thread has never seen is a lost turn. */
async function turnRepliedTo(tx: Transaction, stored: Conversation, turnId: string | null) {
  const { threadId, latestTurnId } = stored.thread;
  if (turnId === null || turnId === latestTurnId) return stored;
  if (await findReceipt(tx, turnReceipt(threadId, turnId))) return null;
  await insertReceipt(tx, turnReceipt(threadId, turnId), { resolution: DEGRADED, ledgerId: null });
  return openLostTurn(stored, turnId);
}

/** Once its input is accepted a turn never fails: whatever breaks, the answer is a degraded one. */
export function turnService({ store, log }: Environment, ledgers: LedgerService) {
  const logDegraded = (error: unknown, threadId: string) =>
    log.error({ err: error, threadId }, 'A turn is degraded');

  /** A receipt from an earlier release lacks the newer fields, and takes their empty values. */
  async function firstResolution(
    scope: Scope,
    threadId: string,
    turnId: string,
  ): Promise<ResolvedTurn | null> {
    const receipt = await findReceipt(scope, turnReceipt(threadId, turnId));
    return (
      receipt && { ...DEGRADED, ...receipt.resolution, ledger: await ledgerNamed(scope, receipt.ledgerId) }
    );
  }

  async function recordTurn(
    tx: Transaction,
    actor: string,
    threadId: string,
    turnId: string,
    turn: ResolvedTurn,
  ) {
    const { ledger, ...resolution } = turn;
    const { outcome, reason } = resolution;
    const ledgerId = ledger?.id ?? null;
    const subject = { threadId, ledgerId, ...ledger?.link, bytes: ledgerBytes(ledger) };
    tx.record({ type: 'TURN_RESOLVED', actor, outcome, reason, ...subject });
    await insertReceipt(tx, turnReceipt(threadId, turnId), { resolution, ledgerId });
  }

  async function applyTurn(tx: Transaction, actor: string, message: CheckedMessage, turnId: string) {
    const { threadId } = message;
    const repeated = await firstResolution(tx, threadId, turnId);
    if (repeated) return repeated;

    const now = store.clock();
    const before = await conversationOf(tx, threadId);
    const cards = await listOpenCards(tx, threadId, now);
    const turn = takeTurn(before, { ...message, turnId, now, newLedgerId: newId(), cards });
    await recordTurn(tx, actor, threadId, turnId, { ...turn.resolution, ledger: turn.ledger });
    if (turn.superseded) await storeLedger(tx, actor, before.ledger, turn.superseded);
    return { ...turn.resolution, ledger: await storeConversation(tx, actor, before, turn) };
  }

  /** A retry still gets its first answer. A new turn still lifts the lock, as its answer allows tools. */
  async function degradeTurn(
    { mind, actor }: Caller,
    message: CheckedMessage,
    turnId: string,
    cause: unknown,
  ) {
    const { threadId } = message;
    try {
      const receipt = await store.read(mind.id, (scope) => findReceipt(scope, turnReceipt(threadId, turnId)));
      if (receipt) return { ...DEGRADED, ...receipt.resolution, ledger: null };
      // A refusal here means that the database takes no writes, and waiting again would not help.
      if (cause instanceof Refusal) return DEGRADED_TURN;
      await store.write(mind.id, async (tx) => {
        await saveThread(tx, takeDegradedTurn(await threadOf(tx, threadId), message, turnId));
        await recordTurn(tx, actor, threadId, turnId, DEGRADED_TURN);
      });
    } catch (error) {
      logDegraded(error, threadId);
    }
    return DEGRADED_TURN;
  }

  return {
    /** Decides as `begin` would, and changes nothing. */
    async resolve(caller: Caller, input: MessageInput): Promise<ResolvedTurn> {
      const message = checkMessage(input);
      const { threadId } = message;
      try {
        const now = store.clock();
        const [stored, cards] = await Promise.all([
          ledgers.conversation(caller, threadId),
          store.read(caller.mind.id, (scope) => listOpenCards(scope, threadId, now)),
        ]);
        const before = stored ?? noConversation(threadId);
        const { resolution } = takeTurn(before, { ...message, turnId: '', now, newLedgerId: '', cards });
        return { ...resolution, ledger: before.ledger };
      } catch (error) {
        logDegraded(error, threadId);
        return DEGRADED_TURN;
      }
    },

    async begin(
      caller: Caller,
      input: MessageInput & { turnId?: Maybe<string> },
    ): Promise<{ turnId: string; resolution: ResolvedTurn }> {
      requireRole(caller, 'AGENT', 'begin turns');
      const message = checkMessage(input);
      const turnId = optionalIdentifier('turnId', input.turnId) ?? randomUUID();
      const resolution = await store
        .write(caller.mind.id, (tx) => applyTurn(tx, caller.actor, message, turnId), message.text.length)
        .catch((error: unknown) => {
          logDegraded(error, message.threadId);
          return degradeTurn(caller, message, turnId, error);
        });
      return { turnId, resolution };
    },

    async recordReply(
      caller: Caller,
      input: ReplyInput,
    ): Promise<{ ledger: Ledger | null; degraded: boolean }> {
      requireRole(caller, 'AGENT', 'record replies');
      const threadId = identifier('threadId', input.threadId);
      const turnId = optionalIdentifier('turnId', input.turnId);
      const reply = { text: utterance('reply', input.reply), interrupted: input.interrupted ?? false };
      const work = async (tx: Transaction) => {
        const before = await conversationOf(tx, threadId);
        const turn = await turnRepliedTo(tx, before, turnId);
        if (!turn) return before.ledger;
        const cards = turn.ledger?.action ? await listOpenCards(tx, threadId, store.clock()) : [];
        const awaitsCard = cards.some((card) => card.turnId === turn.thread.latestTurnId);
        const after = applyReply(turn, { ...reply, awaitsCard, newLedgerId: newId() });
        return storeConversation(tx, caller.actor, before, after);
      };
      try {
        return { ledger: await store.write(caller.mind.id, work, reply.text.length), degraded: false };
      } catch (error) {
        logDegraded(error, threadId);
        return { ledger: null, degraded: true };
      }
    },
  };
}

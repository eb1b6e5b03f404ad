import { randomUUID } from 'node:crypto';
import { type Caller, requireRole } from '../../domain/access.ts';
import { Budget } from '../../domain/budget.ts';
import { Refusal } from '../../domain/errors.ts';
import { agentName, identifier, type Maybe, optionalIdentifier, utterance } from '../../domain/input.ts';
import { applyReply, openLostTurn } from '../../domain/ledger/apply-reply.ts';
import { briefingRoom, withBriefing } from '../../domain/ledger/context.ts';
import { type PlaceInput, readPlace } from '../../domain/ledger/hand-over.ts';
import type { Ledger } from '../../domain/ledger/ledger.ts';
import {
  DEGRADED,
  type Resolution,
  type TurnWords,
  takeDegradedTurn,
  takeTurn,
} from '../../domain/ledger/take-turn.ts';
import { type Conversation, newConversation } from '../../domain/ledger/thread.ts';
import { listOpenCards } from '../../store/approvals.ts';
import type { Scope } from '../../store/database.ts';
import { conversationOf, ledgerBytes, type StoredConversation } from '../../store/ledgers.ts';
import { findReceipt, insertReceipt } from '../../store/receipts.ts';
import { newId } from '../../store/rows.ts';
import { insertTurn, saveThread, threadOf } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import type { reportService } from '../worklog/reports.ts';
import { claimFor, workElsewhere } from './hand-over.ts';
import { ledgerNamed, storeConversation, storeLedger, storeProgress } from './ledger-changes.ts';
import type { LedgerService } from './ledgers.ts';

export interface MessageInput {
  readonly threadId: string;
  readonly message: string;
  readonly topicShift?: Maybe<boolean>;
  readonly automated?: Maybe<boolean>;
  readonly recordsReplies?: Maybe<boolean>;
  readonly place?: Maybe<PlaceInput>;
  readonly agent?: Maybe<string>;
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
  place: input.place ? readPlace(input.place) : null,
  agent: agentName(input.agent),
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

const cardsOf = async (scope: Scope, { thread, cardsUntil = 0 }: StoredConversation, now: number) =>
  now < cardsUntil ? listOpenCards(scope, thread.threadId, now) : [];

const surroundingsOf = async (
  scope: Scope,
  stored: StoredConversation,
  { place }: CheckedMessage,
  now: number,
) => ({
  cards: await cardsOf(scope, stored, now),
  elsewhere: await workElsewhere(scope, stored, place),
});

/** Once its input is accepted a turn never fails: whatever breaks, the answer is a degraded one. */
export function turnService(
  { store, log }: Environment,
  ledgers: LedgerService,
  reports: ReturnType<typeof reportService>,
) {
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
    words: TurnWords,
  ) {
    const { ledger, ...resolution } = turn;
    const { outcome, reason } = resolution;
    const ledgerId = ledger?.id ?? null;
    const subject = { threadId, ledgerId, ...ledger?.link, bytes: ledgerBytes(ledger) };
    const position = tx.record({
      type: 'TURN_RESOLVED',
      actor,
      outcome,
      reason,
      status: ledger?.status,
      ...subject,
    });
    await insertTurn(tx, position, words);
    await insertReceipt(tx, turnReceipt(threadId, turnId), { resolution, ledgerId });
  }

  async function applyTurn(tx: Transaction, actor: string, message: CheckedMessage, turnId: string) {
    const { threadId } = message;
    const repeated = await firstResolution(tx, threadId, turnId);
    if (repeated) return repeated;

    const { now } = tx;
    const before = await conversationOf(tx, threadId);
    const surroundings = await surroundingsOf(tx, before, message, now);
    const turn = takeTurn(before, { turnId, now, newLedgerId: newId(), ...message, ...surroundings });
    await recordTurn(tx, actor, threadId, turnId, { ledger: turn.ledger, ...turn.resolution }, turn.words());
    if (turn.superseded) await storeLedger(tx, actor, before.ledger, turn.superseded);
    if (turn.handedOver) {
      await storeConversation(tx, actor, turn.handedOver.before, turn.handedOver.after);
      await claimFor(tx, actor, turn);
    }
    return { ledger: await storeConversation(tx, actor, before, turn), ...turn.resolution };
  }

  /** The briefing is added to each answer and never stored, so it goes when its worklog is deleted. */
  async function briefed(
    caller: Caller,
    turn: ResolvedTurn,
    link: Ledger['link'] | undefined,
  ): Promise<ResolvedTurn> {
    if (turn.source !== 'HAND_OVER' || !link) return turn;
    try {
      const worklog = await store.load(caller.mind.id, findWorklogs, link.worklogId);
      if (!worklog) return turn;
      const briefing = await reports.briefing(caller, worklog, briefingRoom(turn.context), new Budget(), {
        withLedger: false,
      });
      return { ...turn, context: withBriefing(turn.context, briefing) };
    } catch (error) {
      log.error({ err: error, worklogId: link.worklogId }, 'A hand-over goes without its briefing');
      return turn;
    }
  }

  /** A retry still gets its first answer. A person's new turn still lifts the lock, as its answer allows tools. */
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
        const { thread, words } = takeDegradedTurn(await threadOf(tx, threadId), message, turnId);
        await recordTurn(tx, actor, threadId, turnId, DEGRADED_TURN, words());
        await saveThread(tx, thread);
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
        const now = await store.now(caller.mind.id);
        const before = (await ledgers.conversation(caller, threadId)) ?? newConversation(threadId);
        const surroundings = await store.read(caller.mind.id, (scope) =>
          surroundingsOf(scope, before, message, now),
        );
        const turn = takeTurn(before, { turnId: '', now, newLedgerId: '', ...message, ...surroundings });
        return await briefed(caller, { ledger: before.ledger, ...turn.resolution }, turn.ledger?.link);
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
      return { turnId, resolution: await briefed(caller, resolution, resolution.ledger?.link) };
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
        const cards = await cardsOf(tx, before, tx.now);
        const awaitsCard = cards.some((card) => card.turnId === turn.thread.latestTurnId);
        const after = applyReply(turn, { ...reply, awaitsCard, newLedgerId: newId() });
        return storeProgress(tx, caller.actor, before, after);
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

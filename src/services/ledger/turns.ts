import { randomUUID } from 'node:crypto';
import { type Caller, requireRole } from '../../domain/access.ts';
import { Refusal } from '../../domain/errors.ts';
import { identifier, type Maybe, optionalIdentifier, utterance } from '../../domain/input.ts';
import { type Prompt, SIGN_OF_LIFE } from '../../domain/ledger/facts.ts';
import type { Ledger } from '../../domain/ledger/ledger.ts';
import { type PresenceInput, readPresence } from '../../domain/ledger/read-facts.ts';
import { DEGRADED, type Resolution } from '../../domain/ledger/resolution.ts';
import { transition } from '../../domain/ledger/transition.ts';
import type { Scope } from '../../store/database.ts';
import { threadWithoutLedger, unstored } from '../../store/ledgers.ts';
import { findReceipt } from '../../store/receipts.ts';
import type { Transaction } from '../../store/transaction.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import type { reportService } from '../worklog/reports.ts';
import { ConversationWrite, turnReceipt } from './conversation-write.ts';
import { ledgerNamed } from './ledger-changes.ts';
import type { LedgerService } from './ledgers.ts';
import type { LivenessService } from './liveness.ts';
import { cardsOf, workElsewhere } from './surroundings.ts';

export interface MessageInput extends Pick<PresenceInput, 'place' | 'agent'> {
  readonly threadId: string;
  readonly message: string;
  readonly topicShift?: Maybe<boolean>;
  readonly automated?: Maybe<boolean>;
  readonly recordsReplies?: Maybe<boolean>;
  readonly declared?: string | null;
}

export interface ReplyInput {
  readonly threadId: string;
  readonly reply: string;
  readonly turnId?: Maybe<string>;
  readonly interrupted?: Maybe<boolean>;
}

export type ResolvedTurn = Resolution & { readonly ledger: Ledger | null };

const DEGRADED_TURN: ResolvedTurn = { ...DEGRADED, ledger: null };

const readPrompt = (input: MessageInput): Prompt => ({
  type: 'PROMPT',
  text: utterance('message', input.message),
  topicShift: input.topicShift ?? null,
  automated: input.automated ?? false,
  recordsReplies: input.recordsReplies ?? false,
  declared: input.declared ?? null,
  isLate: false,
});

/** What a prompt was first answered, with its ledger as it is now. */
export async function firstResolution(
  scope: Scope,
  threadId: string,
  key: string,
): Promise<ResolvedTurn | null> {
  const receipt = await findReceipt(scope, turnReceipt(threadId, key));
  return receipt && { ...receipt.resolution, ledger: await ledgerNamed(scope, receipt.ledgerId) };
}

export type TurnService = ReturnType<typeof turnService>;

/** Once its input is accepted a turn never fails: whatever breaks, the answer is a degraded one. */
export function turnService(
  { store, log }: Environment,
  ledgers: LedgerService,
  reports: ReturnType<typeof reportService>,
  liveness: LivenessService,
) {
  const logDegraded = (error: unknown, threadId: string) =>
    log.error({ err: error, threadId }, 'A turn is degraded');

  /** The briefing is added to each answer and never stored, so it goes when its worklog is deleted. */
  async function briefed(caller: Caller, turn: ResolvedTurn, ledger = turn.ledger): Promise<ResolvedTurn> {
    const link = ledger?.link;
    if (turn.source !== 'HAND_OVER' || !link) return turn;
    try {
      const worklog = await store.load(caller.mind.id, findWorklogs, link.worklogId);
      if (!worklog) return turn;
      return { ...turn, context: await reports.handOver(caller, worklog, ledger.threadId, turn.context) };
    } catch (error) {
      log.error({ err: error, worklogId: link.worklogId }, 'A hand-over goes without its briefing');
      return turn;
    }
  }

  /** A retry still gets its first answer. A person's new turn still lifts the lock, as its answer allows tools. */
  async function degrade(
    { mind, actor }: Caller,
    threadId: string,
    prompt: Prompt,
    turnId: string,
    cause: unknown,
  ): Promise<ResolvedTurn> {
    try {
      const receipt = await store.read(mind.id, (scope) => findReceipt(scope, turnReceipt(threadId, turnId)));
      if (receipt) return { ...receipt.resolution, ledger: null };
      // A refusal here means that the database takes no writes, and waiting again would not help.
      if (cause instanceof Refusal) return DEGRADED_TURN;
      await store.write(mind.id, async (tx) => {
        const write = new ConversationWrite(tx, actor, await threadWithoutLedger(tx, threadId));
        await write.apply({ type: 'DEGRADED', prompt }, { turnId });
        await write.save();
      });
    } catch (error) {
      logDegraded(error, threadId);
    }
    return DEGRADED_TURN;
  }

  return {
    briefed,
    degrade,

    /** Decides as `begin` would, and changes nothing. */
    async resolve(caller: Caller, input: MessageInput): Promise<ResolvedTurn> {
      const threadId = identifier('threadId', input.threadId);
      const prompt = readPrompt(input);
      const { place } = readPresence(input);
      try {
        if (place) await liveness.check(caller);
        const now = await store.now(caller.mind.id);
        const stored = (await ledgers.conversation(caller, threadId)) ?? unstored(threadId);
        const before = { ...stored, thread: { ...stored.thread, place: place ?? stored.thread.place } };
        const surroundings = await store.read(caller.mind.id, async (scope) => ({
          cards: await cardsOf(scope, before, now),
          elsewhere: await workElsewhere(scope, before, prompt),
        }));
        const circumstances = { now, turnId: '', isKnownTurn: false, newLedgerId: '', entryCount: 0 };
        const { resolved, ledger } = transition(before, prompt, { ...circumstances, ...surroundings });
        const turn = { ...(resolved?.resolution ?? DEGRADED), ledger: before.ledger };
        return await briefed(caller, turn, ledger);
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
      const threadId = identifier('threadId', input.threadId);
      const prompt = readPrompt(input);
      const presence = readPresence(input);
      const turnId = optionalIdentifier('turnId', input.turnId) ?? randomUUID();
      const work = async (tx: Transaction): Promise<ResolvedTurn> => {
        const repeated = await firstResolution(tx, threadId, turnId);
        if (repeated) return repeated;
        const write = await ConversationWrite.begin(tx, caller.actor, threadId);
        await write.apply({ type: 'SEEN', presence, line: null });
        const { resolved, ledger } = await write.apply(prompt, { turnId });
        await write.save();
        return { ...(resolved?.resolution ?? DEGRADED), ledger };
      };
      if (presence.place) await liveness.check(caller);
      const resolution = await store
        .write(caller.mind.id, work, prompt.text.length)
        .catch((error: unknown) => {
          logDegraded(error, threadId);
          return degrade(caller, threadId, prompt, turnId, error);
        });
      return { turnId, resolution: await briefed(caller, resolution) };
    },

    async recordReply(
      caller: Caller,
      input: ReplyInput,
    ): Promise<{ ledger: Ledger | null; degraded: boolean }> {
      requireRole(caller, 'AGENT', 'record replies');
      const threadId = identifier('threadId', input.threadId);
      const turnId = optionalIdentifier('turnId', input.turnId);
      const text = utterance('reply', input.reply);
      const work = async (tx: Transaction) => {
        const write = await ConversationWrite.begin(tx, caller.actor, threadId);
        await write.apply(SIGN_OF_LIFE);
        await write.apply({ type: 'REPLY', text, interrupted: input.interrupted ?? false }, { turnId });
        await write.save();
        return write.ledger;
      };
      try {
        return { ledger: await store.write(caller.mind.id, work, text.length), degraded: false };
      } catch (error) {
        logDegraded(error, threadId);
        return { ledger: null, degraded: true };
      }
    },
  };
}

import { type Caller, requireRole } from '../domain/access.ts';
import { Refusal, unavailable } from '../domain/errors.ts';
import { fingerprintOf, type GateInput, readGateRequest } from '../domain/gate/approval.ts';
import { type Classification, classifyCommand } from '../domain/gate/classifier/classify-command.ts';
import { classifyToolCall } from '../domain/gate/classifier/classify-tool-call.ts';
import { newThreadGate, openWindow, windowExpiry, type YoloWindow } from '../domain/gate/thread-gate.ts';
import { changedCard, type GateFacts, type Ruling, rule } from '../domain/gate/verdict.ts';
import { identifier, type Maybe, refuseMoreBytes } from '../domain/input.ts';
import { isoTime } from '../domain/text.ts';
import { bytesOf, findLiveCards, updateApproval } from '../store/approvals.ts';
import { newId } from '../store/random.ts';
import type { Finder } from '../store/store.ts';
import { findThreadGates, saveThreadGate, threadGateOf } from '../store/thread-gates.ts';
import type { Transaction } from '../store/transaction.ts';
import { storeCard } from './approvals.ts';
import type { Environment } from './environment.ts';

type Request = Omit<GateFacts, 'thread' | 'cards' | 'now'>;
type Lookup = <Key, Value>(finder: Finder<Key, Value>, key: Key) => Promise<Value | undefined>;

export function gateService({ store }: Environment, ttlMs: number) {
  async function judge(lookUp: Lookup, actor: string, request: Request) {
    const { threadId, call } = request;
    const thread = (await lookUp(findThreadGates, threadId)) ?? newThreadGate(threadId);
    const now = store.clock();
    const cards =
      now < thread.cardsUntil &&
      (await lookUp(findLiveCards, { threadId, fingerprint: fingerprintOf(call), now }));
    const facts = { ...request, thread, cards: cards || [], now };
    const ruling = rule(facts);
    return { thread, ruling, card: changedCard(ruling, facts, { newId, actor, ttlMs }) };
  }

  /** Rules again under the write lock, so that only one of many racing callers spends a card. */
  async function judgeAndStore(tx: Transaction, actor: string, request: Request): Promise<Ruling> {
    const lookUp: Lookup = async (finder, key) => (await finder(tx, [key])).get(key);
    const { thread, ruling, card } = await judge(lookUp, actor, request);
    if (!card) return ruling;
    await (card.status === ruling.card?.status
      ? updateApproval(tx, card)
      : storeCard(tx, actor, thread, card));
    return { ...ruling, card };
  }

  return {
    classify(command: string): Classification {
      refuseMoreBytes('command', command, 'textBytes');
      return classifyCommand(command);
    },

    /** Fails closed: when the store is broken the answer is an error, never a verdict. */
    async authorize(caller: Caller, input: GateInput): Promise<Ruling> {
      requireRole(caller, 'AGENT', 'ask the gate');
      const { mind, actor } = caller;
      const checked = readGateRequest(input);
      const request = { ...checked, classification: classifyToolCall(checked.call) };
      try {
        // Most calls change no card, and are answered without the write lock.
        const { ruling, card } = await judge(
          (finder, key) => store.load(mind.id, finder, key),
          actor,
          request,
        );
        if (!card) return ruling;
        return await store.write(mind.id, (tx) => judgeAndStore(tx, actor, request), bytesOf(card));
      } catch (error) {
        if (error instanceof Refusal) throw error;
        throw unavailable('The gate cannot reach its store, so it allows nothing.', error);
      }
    },
  };
}

/** `longestSeconds` is a window's default length and its cap; null lets windows last until they are closed. */
export function yoloService({ store }: Environment, longestSeconds: number | null) {
  return {
    async find({ mind }: Caller, threadId: string): Promise<YoloWindow | null> {
      const thread = await store.load(mind.id, findThreadGates, identifier('threadId', threadId));
      return openWindow(thread?.yolo ?? null, store.clock());
    },

    /** Replaces a window that is already open. */
    async open(caller: Caller, input: { threadId: string; ttlSeconds?: Maybe<number> }): Promise<YoloWindow> {
      requireRole(caller, 'OPERATOR', 'open YOLO windows');
      const threadId = identifier('threadId', input.threadId);
      const openedAt = store.clock();
      const expiresAt = windowExpiry(input.ttlSeconds, longestSeconds, openedAt);
      const yolo = { threadId, openedBy: caller.actor, openedAt, expiresAt };
      const reason = `A YOLO window was opened ${expiresAt === null ? 'with no expiry' : `until ${isoTime(expiresAt)}`}.`;
      await store.write(caller.mind.id, async (tx) => {
        await saveThreadGate(tx, { ...(await threadGateOf(tx, threadId)), yolo });
        tx.record({ type: 'YOLO_CHANGED', actor: caller.actor, threadId, reason });
      });
      return yolo;
    },

    async close(caller: Caller, rawThreadId: string): Promise<void> {
      requireRole(caller, 'AGENT', 'close YOLO windows');
      const threadId = identifier('threadId', rawThreadId);
      await store.write(caller.mind.id, async (tx) => {
        const thread = await threadGateOf(tx, threadId);
        if (!openWindow(thread.yolo, store.clock())) return;
        await saveThreadGate(tx, { ...thread, yolo: null });
        const reason = 'The YOLO window was closed.';
        tx.record({ type: 'YOLO_CHANGED', actor: caller.actor, threadId, reason });
      });
    },
  };
}

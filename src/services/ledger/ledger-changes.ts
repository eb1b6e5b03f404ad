import { isDeepStrictEqual } from 'node:util';
import { type Ledger, revised } from '../../domain/ledger/ledger.ts';
import { messageNotice } from '../../domain/ledger/steering.ts';
import { askedOf, clarificationOf, stopOf, type Thread } from '../../domain/ledger/thread.ts';
import { stateOf } from '../../domain/ledger/thread-state.ts';
import type { Scope } from '../../store/database.ts';
import {
  findLedgers,
  ledgerBytes,
  type StoredConversation,
  saveLedger,
  threadWithoutLedger,
} from '../../store/ledgers.ts';
import { NEW_STANDING, openCardOf, saveThread } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import { announceCardsOfTurn, announceLostLedger } from '../activity/indirect-changes.ts';

/** What the API shows of a thread beside its state. `lastSeenAt` is left out: a sign of life is no event. */
const shown = (thread: Thread) => [
  [thread.title, thread.agent, thread.place, thread.work, thread.worklogId],
  [askedOf(thread), clarificationOf(thread), messageNotice(thread)],
];

interface ThreadWrite {
  readonly unfinished: boolean;
  /** How many events the commit had before this write. */
  readonly firstEvent: number;
  /** When its first and last fact happened, if not now. */
  readonly span?: [number, number] | undefined;
}

/** A new state always makes an event. Any other change makes one unless the write has one for the thread already. */
export async function storeThread(
  tx: Transaction,
  actor: string,
  stored: StoredConversation,
  thread: Thread,
  { unfinished, firstEvent, span }: ThreadWrite,
): Promise<void> {
  const { threadId, agent } = thread;
  const was = stored.standing ?? NEW_STANDING;
  const card = await openCardOf(tx, { threadId, cardsUntil: stored.cardsUntil }, tx.now);
  const state = stateOf(thread, unfinished, card);
  const stop = stopOf(thread);
  const hasEvent = tx.events.slice(firstEvent).some((event) => event.threadId === threadId);
  const isNewState = state !== was.state || !isDeepStrictEqual(stop, stopOf(stored.thread));
  const isNews =
    !stored.standing ||
    unfinished !== was.unfinished ||
    !isDeepStrictEqual(shown(thread), shown(stored.thread));
  if (isNewState || (isNews && !hasEvent)) {
    const reason = state === 'STOPPED' ? stop?.reason : null;
    tx.record({ type: 'THREAD_CHANGED', actor, agent, threadId, status: state, reason });
  } else if (!hasEvent && isDeepStrictEqual(thread, stored.thread)) return;
  await saveThread(tx, thread, { state, unfinished }, span);
  if (stored.cardsUntil > 0) await announceCardsOfTurn(tx, actor, stored.thread, thread);
}

/** A thread's state depends on its cards, so call this after one of them changes. It reads no ledger. */
export async function refreshState(tx: Transaction, actor: string, threadId: string): Promise<void> {
  const stored = await threadWithoutLedger(tx, threadId);
  if (!stored.standing) return;
  const { unfinished } = stored.standing;
  await storeThread(tx, actor, stored, stored.thread, { unfinished, firstEvent: tx.events.length });
}

export async function storeLedger(
  tx: Transaction,
  actor: string,
  before: Ledger | null,
  after: Ledger,
  at = tx.now,
  agent: string | null = null,
): Promise<Ledger> {
  if (isDeepStrictEqual(before, after)) return after;
  return storeRevision(
    tx,
    actor,
    before,
    revised(before, after, Math.max(at, before?.updatedAt ?? 0)),
    agent,
  );
}

/** A new version makes an event. */
export async function storeRevision(
  tx: Transaction,
  actor: string,
  before: Ledger | null,
  ledger: Ledger,
  agent: string | null = null,
): Promise<Ledger> {
  if (ledger.version !== before?.version) {
    const { id: ledgerId, threadId, status, link } = ledger;
    tx.record({
      type: 'LEDGER_CHANGED',
      actor,
      agent,
      threadId,
      ledgerId,
      status,
      ...link,
      bytes: ledgerBytes(ledger),
    });
  }
  await saveLedger(tx, before, ledger, tx.head.position);
  const left = before?.link?.worklogId;
  if (left && left !== ledger.link?.worklogId) await announceLostLedger(tx, actor, [left]);
  return ledger;
}

/** For a retried call, which answers with the ledger as it is now. */
export async function ledgerNamed(scope: Scope, id: string | null): Promise<Ledger | null> {
  const found = id === null ? null : (await findLedgers(scope, [id])).get(id);
  if (found instanceof Error) throw found;
  return found ?? null;
}

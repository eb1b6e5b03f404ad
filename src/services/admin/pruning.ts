import type { Scope } from '../../store/database.ts';
import { historyStartOf } from '../../store/minds.ts';
import {
  type Age,
  countPrunable,
  deleteCards,
  deleteEventsThrough,
  listPrunable,
  nextOldEvent,
  type Prunable,
  type PrunedKind,
} from '../../store/pruning.ts';
import { pruneSteering } from '../../store/steering.ts';
import type { Store } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Chore } from '../../store/upkeep.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import { deleteThreadChunk } from '../ledger/linked-worklog.ts';
import { deleteWorklog, PURGE } from '../worklog/worklogs.ts';

/** Who the deletions are by, in their events. */
const ACTOR = 'prune';

async function deleteThreads(tx: Transaction, threadIds: string[]): Promise<void> {
  for (const threadId of threadIds) {
    // With more receipts than one chunk, the thread waits for a later step.
    if (!(await deleteThreadChunk(tx, ACTOR, threadId))) return;
  }
}

async function deleteWorklogs(tx: Transaction, ids: string[]): Promise<void> {
  for (const worklog of (await findWorklogs(tx, ids)).values()) await deleteWorklog(tx, ACTOR, worklog);
}

/** In the order to run them. Threads precede worklogs, since unlinking a worklog counts as activity in its thread. */
export function pruningChores(ageAt: (now: number) => Age): Chore[] {
  const oldEvent = async (scope: Scope, now: number) =>
    nextOldEvent(scope, ageAt(now), (await historyStartOf(scope)).position);

  const events: Chore = {
    name: 'prune events',
    erases: true,
    isDue: async (scope, now) => (await oldEvent(scope, now)) !== null,
    async step(tx) {
      const last = await oldEvent(tx, tx.now);
      if (last) await pruneSteering(tx, last.position);
      if (last) await deleteEventsThrough(tx, last);
      return last !== null;
    },
  };

  const rows = (
    kind: PrunedKind,
    perStep: number,
    remove: (tx: Transaction, ids: string[]) => Promise<void>,
  ): Chore => ({
    name: `prune ${kind}`,
    erases: true,
    isDue: async (scope, now) => (await listPrunable(scope, kind, ageAt(now), 1)).length > 0,
    async step(tx) {
      const ids = await listPrunable(tx, kind, ageAt(tx.now), perStep);
      await remove(tx, ids);
      return ids.length > 0;
    },
  });

  return [
    events,
    rows('cards', 50, deleteCards),
    rows('threads', 10, deleteThreads),
    rows('worklogs', 10, deleteWorklogs),
  ];
}

/** Prunes one mind to the end, and returns what was old when it began. */
export async function pruneMind(
  store: Store,
  mindId: number,
  olderThanMs: number,
  isDryRun: boolean,
): Promise<Prunable> {
  const now = store.clock();
  const age = { now, cutoff: now - olderThanMs };
  const found = await store.read(mindId, (scope) => countPrunable(scope, age));
  if (isDryRun) return found;
  for (const chore of [...pruningChores(() => age), PURGE]) await store.upkeep.finish(mindId, chore);
  return found;
}

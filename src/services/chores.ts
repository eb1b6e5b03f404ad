import { EXPIRE_RECEIPTS } from '../store/receipts.ts';
import type { Chore } from '../store/upkeep.ts';
import { pruningChores } from './admin/pruning.ts';
import { EXPIRE_CARDS } from './gate/approvals.ts';
import { EXPIRE_WINDOWS } from './gate/gate-settings.ts';
import { ANNOUNCE_RUNS } from './gate/grants.ts';
import { WATCH_AGENTS } from './ledger/liveness.ts';
import type { ServiceSettings } from './services.ts';
import { ANNOUNCE_CLAIMS } from './worklog/queue.ts';
import { COMPACTION, PURGE } from './worklog/worklogs.ts';

/** All the background work that a server does for each mind, in the order in which it runs. */
export function serverChores({ pruneOlderThanMs }: ServiceSettings): Chore[] {
  const pruning =
    pruneOlderThanMs === null ? [] : pruningChores((now) => ({ now, cutoff: now - pruneOlderThanMs }));
  return [
    ...pruning,
    PURGE,
    // After the deletes, so that one run covers them all.
    COMPACTION,
    EXPIRE_RECEIPTS,
    EXPIRE_CARDS,
    EXPIRE_WINDOWS,
    ANNOUNCE_RUNS,
    ANNOUNCE_CLAIMS,
    WATCH_AGENTS,
  ];
}

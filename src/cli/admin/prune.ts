import { AGE_FORM, readAge } from '../../domain/duration.ts';
import { counted, quoted } from '../../domain/text.ts';
import { requireMind } from '../../services/admin/export-mind.ts';
import { pruneMind } from '../../services/admin/pruning.ts';
import { listWholeMinds } from '../../store/staged-minds.ts';
import { existingSqlitePath, withStore } from './database.ts';

export interface PruneOptions {
  readonly olderThan: string;
  readonly mind?: string;
  readonly dryRun?: boolean;
}

export async function prune({ olderThan, mind, dryRun = false }: PruneOptions): Promise<void> {
  const olderThanMs = readAge(olderThan);
  if (olderThanMs === null) throw new Error(`--older-than must be ${AGE_FORM}.`);
  existingSqlitePath();
  await withStore(async (store) => {
    const minds = await store.readUnscoped(async (db) =>
      mind === undefined ? listWholeMinds(db) : [await requireMind(db, mind)],
    );
    if (minds.length === 0) console.log('The database holds no mind.');
    for (const { id, name } of minds) {
      const { worklogs, entries, threads, cards, events } = await pruneMind(store, id, olderThanMs, dryRun);
      const sizes = [
        `${counted(worklogs, 'closed worklog')} with ${counted(entries, 'entry', 'entries')}`,
        counted(threads, 'idle thread'),
        counted(cards, 'card'),
        counted(events, 'event'),
      ];
      console.log(`Mind ${quoted(name)}: ${dryRun ? 'would prune' : 'pruned'} ${sizes.join(', ')}.`);
    }
  });
}

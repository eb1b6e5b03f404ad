import type { Caller } from '../../domain/access.ts';
import { identifier, type Maybe } from '../../domain/input.ts';
import { newest, type Page, type PageRequest, pageSize } from '../../domain/paging.ts';
import {
  type Agent,
  type BucketSize,
  bucketStarts,
  type Period,
  type TimeBucket,
} from '../../domain/worklog/stats.ts';
import { ENTRY_KINDS, WORKLOG_STATUSES } from '../../domain/worklog/worklog.ts';
import { entryCounts, findAgents, listAgents, worklogCounts } from '../../store/counts.ts';
import type { Environment } from '../environment.ts';
import { itself, readPage } from '../pages.ts';

/** What a mind holds, from running totals. Every status, kind and bucket is listed, with 0 where it has none. */
export function statsService({ store }: Environment) {
  return {
    async byStatus({ mind }: Caller) {
      const rows = await store.read(mind.id, (scope) => worklogCounts(scope));
      return WORKLOG_STATUSES.map((status) => ({
        status,
        count: rows.find((row) => row.status === status)?.count ?? 0,
      }));
    },

    async byKind({ mind }: Caller) {
      const rows = await store.read(mind.id, (scope) => entryCounts(scope));
      return ENTRY_KINDS.map((kind) => ({ kind, count: rows.find((row) => row.kind === kind)?.count ?? 0 }));
    },

    /** The agents that were active last, most entries first. */
    async byAgent({ mind }: Caller, first: Maybe<number>): Promise<Agent[]> {
      const agents = await store.read(mind.id, (scope) => listAgents(scope, newest(pageSize({ first }))));
      return agents.sort((a, b) => b.entryCount - a.entryCount);
    },

    async byTime({ mind }: Caller, size: BucketSize, period: Period): Promise<TimeBucket[]> {
      const starts = bucketStarts(size, period, await store.now(mind.id));
      const rows = await store.read(mind.id, (scope) => entryCounts(scope, size, starts[0], starts.at(-1)));
      const buckets = new Map(starts.map((start): [number, TimeBucket] => [start, { start, counts: {} }]));
      for (const { start, kind, count } of rows)
        Object.assign(buckets.get(start)?.counts ?? {}, { [kind]: count });
      return [...buckets.values()];
    },

    /** Latest activity first. */
    agents: ({ mind }: Caller, request: PageRequest): Promise<Page<Agent>> =>
      readPage(store, mind, request, {
        order: 'desc',
        fetch: (range) => store.read(mind.id, (scope) => listAgents(scope, range)),
        node: itself,
      }),

    findAgent: async ({ mind }: Caller, name: string) =>
      (await store.load(mind.id, findAgents, identifier('agent', name))) ?? null,
  };
}

import type { Caller } from '../../domain/access.ts';
import { identifier, type Maybe } from '../../domain/input.ts';
import { newest, type Page, type PageRequest, pageSize } from '../../domain/paging.ts';
import {
  type Agent,
  type BucketSize,
  bucketsOf,
  type Period,
  type TimeBucket,
} from '../../domain/worklog/stats.ts';
import { ENTRY_KINDS, WORKLOG_STATUSES } from '../../domain/worklog/worklog.ts';
import { entryCounts, entryCountsIn, findAgents, listAgents, worklogCounts } from '../../store/counts.ts';
import type { Scope } from '../../store/database.ts';
import { narrowedToPeriod } from '../../store/ranges.ts';
import type { Environment } from '../environment.ts';
import { itself, readPage } from '../pages.ts';
import type { entryService } from './entries.ts';

/** What a mind holds, from running totals. Every status, kind and bucket is listed, with 0 where it has none. */
export function statsService({ store }: Environment, entries: ReturnType<typeof entryService>) {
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

    /** The agents that were active last, most entries first. With a period, only those that wrote in it. */
    async byAgent(caller: Caller, first: Maybe<number>, { since, until }: Period): Promise<Agent[]> {
      const read = <Result>(query: (scope: Scope) => Promise<Result>) => store.read(caller.mind.id, query);
      const mostFirst = (agents: Agent[]) => agents.sort((a, b) => b.entryCount - a.entryCount);
      const page = newest(pageSize({ first }));
      if (since == null && until == null) return mostFirst(await read((scope) => listAgents(scope, page)));

      // An agent whose latest entry is before the period has none in it.
      let range = await read((scope) => narrowedToPeriod(scope, 'Entry', { since }, page));
      const found: Agent[] = [];
      while (found.length < page.take) {
        const agents = await read((scope) => listAgents(scope, range));
        for (const agent of agents) {
          const entryCount = await entries.count(caller, { agent: agent.name, since, until });
          if (entryCount > 0 && found.length < page.take) found.push({ ...agent, entryCount });
        }
        const last = agents[range.take - 1];
        if (!last) break;
        range = { ...range, below: last.position };
      }
      return mostFirst(found);
    },

    async byTime(
      { mind }: Caller,
      size: BucketSize,
      period: Period,
      timeZone: string,
    ): Promise<TimeBucket[]> {
      const spans = bucketsOf(size, period, timeZone, await store.now(mind.id));
      const buckets = spans.map(({ start }): TimeBucket => ({ start, counts: {} }));
      for (const { bucket, kind, count } of await store.read(mind.id, (scope) => entryCountsIn(scope, spans)))
        Object.assign(buckets[bucket]?.counts ?? {}, { [kind]: count });
      return buckets;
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

import type { Range } from '../domain/paging.ts';
import {
  type Agent,
  BUCKET_MS,
  type BucketSize,
  bucketStart,
  runsOf,
  type Span,
} from '../domain/worklog/stats.ts';
import type { Entry, EntryKind, Worklog, WorklogStatus } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { bulkInsert, inRange, keyedBy, type Row, type RowAs, select, sql, withNumbers } from './rows.ts';

/* Running totals, kept in the transaction that changes the rows, so that no count has to scan them. */

/** In place of an agent or a repository: the row counts the worklogs of all. */
const ANY = '';
/** The bucket that counts entries of all time. */
const ALL_TIME = { size: 'ALL', start: 0 } as const;
const BUCKET_SIZES = Object.keys(BUCKET_MS) as BucketSize[];

const addToWorklogCounts = bulkInsert(
  'WorklogCount',
  { agent: 'TEXT', repository: 'TEXT', status: 'TEXT', count: 'BIGINT' },
  { key: ['agent', 'repository', 'status'], fixed: [], summed: ['count'] },
);

const addToEntryCounts = bulkInsert(
  'EntryCount',
  { size: 'TEXT', start: 'BIGINT', kind: 'TEXT', count: 'BIGINT' },
  { key: ['size', 'start', 'kind'], fixed: [], summed: ['count'] },
);

const agentWriter = (fixed: ('position' | 'lastActiveAt')[]) =>
  bulkInsert(
    'Agent',
    { name: 'TEXT', entryCount: 'BIGINT', position: 'BIGINT', lastActiveAt: 'BIGINT' },
    { key: ['name'], fixed, summed: ['entryCount'] },
  );
const addToAgents = agentWriter([]);
const takeFromAgents = agentWriter(['position', 'lastActiveAt']);

/** Sums the changes to each row, since one statement may update a row only once. */
class Changes<Key extends object> {
  readonly #rows = new Map<string, Key & { count: number }>();

  add(key: Key, count: number): void {
    const name = Object.values(key).join('\0');
    const row = this.#rows.get(name);
    if (row) row.count += count;
    else this.#rows.set(name, { count, ...key });
  }

  get rows() {
    return [...this.#rows.values()].filter((row) => row.count !== 0);
  }
}

/** A worklog counts under its first and its latest agent. One that changed is both `removed` and `added`. */
export function countWorklogs(
  scope: Scope,
  removed: readonly Worklog[],
  added: readonly Worklog[],
): Promise<void> {
  const changes = new Changes<Omit<Row<'WorklogCount'>, 'count'>>();
  function count(worklog: Worklog, step: number): void {
    for (const agent of new Set([ANY, worklog.agent ?? ANY, worklog.latestAgent ?? ANY])) {
      for (const repository of new Set([ANY, worklog.repository ?? ANY])) {
        changes.add({ agent, repository, status: worklog.status }, step);
      }
    }
  }
  for (const worklog of removed) count(worklog, -1);
  for (const worklog of added) count(worklog, 1);
  return addToWorklogCounts(scope, changes.rows);
}

export type CountedEntry = Pick<Entry, 'position' | 'kind' | 'agent' | 'createdAt'>;

/** Entries are added oldest first, with a step of 1, and removed with -1. */
export async function countEntries(
  scope: Scope,
  entries: readonly CountedEntry[],
  step: 1 | -1,
): Promise<void> {
  const byTime = new Changes<{ kind: EntryKind; minute: number }>();
  const agents = new Map<string, Agent>();
  for (const { position, kind, agent: name, createdAt } of entries) {
    byTime.add({ kind, minute: bucketStart('MINUTE', createdAt) }, step);
    if (name === null) continue;
    const entryCount = (agents.get(name)?.entryCount ?? 0) + step;
    agents.set(name, { name, entryCount, position, lastActiveAt: createdAt });
  }
  const changes = new Changes<Omit<Row<'EntryCount'>, 'count'>>();
  for (const { kind, minute, count } of byTime.rows) {
    changes.add({ size: ALL_TIME.size, start: ALL_TIME.start, kind }, count);
    for (const size of BUCKET_SIZES) changes.add({ size, start: bucketStart(size, minute), kind }, count);
  }
  await addToEntryCounts(scope, changes.rows);
  await (step === 1 ? addToAgents : takeFromAgents)(scope, [...agents.values()]);
}

/** The name of an agent or a repository goes with the last worklog that held it. */
export async function removeEmptyCounts({ db, mindId }: Scope): Promise<void> {
  await db.worklogCount.deleteMany({ where: { mindId, count: 0 } });
  await db.agent.deleteMany({ where: { mindId, entryCount: 0 } });
}

export async function removeAllCounts({ db, mindId }: Scope): Promise<void> {
  await db.worklogCount.deleteMany({ where: { mindId } });
  await db.entryCount.deleteMany({ where: { mindId } });
  await db.agent.deleteMany({ where: { mindId } });
}

export const worklogCounts = (scope: Scope, agent: string | null = null, repository: string | null = null) =>
  select<RowAs<'WorklogCount', { status: WorklogStatus; count: number }>>(
    scope,
    sql`SELECT "status", "count" FROM "WorklogCount"
        WHERE "mindId" = ${scope.mindId} AND "agent" = ${agent ?? ANY} AND "repository" = ${repository ?? ANY}`,
  );

export const entryCounts = (scope: Scope) =>
  select<RowAs<'EntryCount', { kind: EntryKind; count: number }>>(
    scope,
    sql`SELECT "kind", "count" FROM "EntryCount" WHERE "mindId" = ${scope.mindId} AND "size" = ${ALL_TIME.size}`,
  );

/** By kind, for those of the buckets that hold entries. `bucket` is an index into them. */
export function entryCountsIn(scope: Scope, buckets: readonly Span[]) {
  const runs = buckets.flatMap((span, bucket) =>
    runsOf(span).map(({ size, start, end }) => [bucket, size, start, end]),
  );
  return select<{ bucket: number; kind: EntryKind; count: number }>(
    scope,
    sql`SELECT CAST(value->>0 AS INTEGER) AS "bucket", c."kind", SUM(c."count") AS "count"
        FROM ${scope.dialect.items(runs)} CROSS JOIN "EntryCount" c
        WHERE c."mindId" = ${scope.mindId} AND c."size" = value->>1
          AND c."start" >= CAST(value->>2 AS BIGINT) AND c."start" < CAST(value->>3 AS BIGINT)
        GROUP BY 1, 2`,
  );
}

export async function listAgents({ db, mindId }: Scope, range: Range): Promise<Agent[]> {
  return (await db.agent.findMany(inRange(range, { mindId }))).map(withNumbers);
}

export async function findAgents(
  { db, mindId }: Scope,
  names: readonly string[],
): Promise<Map<string, Agent>> {
  return keyedBy(
    'name',
    (await db.agent.findMany({ where: { mindId, name: { in: [...names] } } })).map(withNumbers),
  );
}

/** For `verify`: the running totals beside the real numbers of rows, where they differ. */
export async function findMiscounts(scope: Scope): Promise<{ of: string; total: number; rows: number }[]> {
  const { db, mindId } = scope;
  const sum = (counts: { count: number }[]) => counts.reduce((total, { count }) => total + count, 0);
  return [
    {
      of: 'worklogs',
      total: sum(await worklogCounts(scope)),
      rows: await db.worklog.count({ where: { mindId, NOT: { taskId: null } } }),
    },
    {
      of: 'entries',
      total: sum(await entryCounts(scope)),
      rows: await db.entry.count({ where: { mindId } }),
    },
    {
      of: 'threads',
      total: sum(await db.threadCount.findMany({ where: { mindId } })),
      rows: await db.thread.count({ where: { mindId, position: { gt: 0 } } }),
    },
  ].filter(({ total, rows }) => total !== rows);
}

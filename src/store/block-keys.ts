import type { Entry } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { identifiers, integers, raw, type Sql, select, sql } from './rows.ts';

/*
 * An index that starts with a worklog, a task or an agent costs each commit a page for every one that it touches.
 * So such keys have tables of their own, written a block at a time by the commit that completes the block. A read
 * takes the table's matches, and looks through the newest rows itself. A row may be found both ways.
 */

/** Stored keys rely on these sizes: any change but to a multiple needs a migration that gives every row its keys. */
export const WORKLOG_BLOCK = 128;
export const MIND_BLOCK = 2048;

/** `rows` is a condition on the source table. Keys are removed before their rows are. */
function keyTable(name: string, source: string, [by, sort]: [string, string], carried: string[]) {
  const table = identifiers([name]);
  const names = ['mindId', by, sort, 'position'];
  const key = identifiers(names);
  const columns = sql`${key}, ${identifiers(carried)}`;
  const from = (mindId: number, rows: Sql) =>
    sql`${identifiers([source])} WHERE "mindId" = ${mindId} AND ${identifiers([by])} || '' IS NOT NULL AND ${rows}`;
  return {
    write: ({ db, mindId }: Scope, rows: Sql) =>
      db.$executeRaw`INSERT INTO ${table} (${columns}) SELECT ${columns} FROM ${from(mindId, rows)} ON CONFLICT DO NOTHING`,
    remove: ({ db, mindId }: Scope, rows: Sql) =>
      db.$executeRaw`DELETE FROM ${table} WHERE (${key}) IN (SELECT ${key} FROM ${from(mindId, rows)})`,
    async countMissing(scope: Scope, rows: Sql): Promise<number> {
      const [missing] = await select<{ count: number }>(
        scope,
        sql`SELECT COUNT(*) AS "count" FROM ${from(scope.mindId, rows)} AND NOT EXISTS (
          SELECT 1 FROM ${table} WHERE (${key}) = (${raw(names.map((one) => `"${source}"."${one}"`).join(', '))}))`,
      );
      return missing?.count ?? 0;
    },
  };
}

const entriesByKind = keyTable('EntryKey', 'Entry', ['worklogId', 'kind'], ['agent', 'createdAt']);
export const entriesByAgent = keyTable(
  'EntryByAgent',
  'Entry',
  ['agent', 'kind'],
  ['worklogId', 'createdAt'],
);
export const eventsByTask = keyTable('EventByTask', 'Event', ['taskId', 'type'], ['at']);

export const atPositions = (scope: Scope, positions: readonly number[]) =>
  sql`"position" IN (${integers(scope, positions)})`;

/** Only a worklog's rows that this leaves in can lack their "EntryKey". */
export const NEWEST_OF_WORKLOG = raw(`ORDER BY "position" DESC LIMIT ${WORKLOG_BLOCK}`);

/**
 * Only the rows above this position can lack their "EntryByAgent" or "EventByTask". It is `least` at least:
 * of two lower bounds, a planner might scan from the wrong one.
 */
export function keyedUpTo({ mindId }: Scope, least = 0): Sql {
  const blockEnd = raw(`"lastPosition" - "lastPosition" % ${MIND_BLOCK}`);
  return sql`(SELECT CASE WHEN ${blockEnd} > ${least} THEN ${blockEnd} ELSE ${least} END FROM "Mind" WHERE "id" = ${mindId})`;
}

/** For entries that were just stored. */
export async function keyWorklogBlocks(
  scope: Scope,
  entries: readonly Pick<Entry, 'worklogId' | 'number' | 'position'>[],
): Promise<void> {
  for (const { worklogId, number, position } of entries) {
    if (number % WORKLOG_BLOCK !== 0) continue;
    await entriesByKind.write(
      scope,
      sql`"worklogId" = ${worklogId} AND "position" <= ${position} ${NEWEST_OF_WORKLOG}`,
    );
  }
}

/** For a commit that takes the mind's last position from `before` to `after`. */
export async function keyMindBlocks(scope: Scope, before: number, after: number): Promise<void> {
  const [above, last] = [before - (before % MIND_BLOCK), after - (after % MIND_BLOCK)];
  if (above === last) return;
  const rows = sql`"position" > ${above} AND "position" <= ${last}`;
  await entriesByAgent.write(scope, rows);
  await eventsByTask.write(scope, rows);
}

export async function removeEntryKeys(scope: Scope, positions: readonly number[]): Promise<void> {
  await entriesByKind.remove(scope, atPositions(scope, positions));
  await entriesByAgent.remove(scope, atPositions(scope, positions));
}

/** For `verify`: how many keys are missing that reads count on. */
export async function countMissingKeys(scope: Scope): Promise<number> {
  const inMindBlock = sql`"position" <= ${keyedUpTo(scope)}`;
  const inWorklogBlock = sql`"number" <= (
    SELECT w."entryCount" - w."entryCount" % ${raw(`${WORKLOG_BLOCK}`)} FROM "Worklog" w
    WHERE w."mindId" = "Entry"."mindId" AND w."id" = "Entry"."worklogId")`;
  return (
    (await entriesByKind.countMissing(scope, inWorklogBlock)) +
    (await entriesByAgent.countMissing(scope, inMindBlock)) +
    (await eventsByTask.countMissing(scope, inMindBlock))
  );
}

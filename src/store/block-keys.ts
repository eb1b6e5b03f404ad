import type { Entry } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { identifiers, integers, noneIn, raw, type Sql, select, sql, texts } from './rows.ts';

/*
 * An index that starts with a worklog, a task or an agent costs each commit a page for every one that it touches.
 * So such keys have tables of their own, written a block at a time by the commit that completes the block. A read
 * takes the table's matches, and looks through the newest rows itself. A worklog's row lists those as its tail.
 * A mind's tail follows its last whole block.
 */

export const WORKLOG_BLOCK = 128;
/** Stored keys rely on this size: any change but to a multiple needs a migration that gives every row its keys. */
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
        sql`SELECT COUNT(*) AS "count" FROM ${from(scope.mindId, rows)} AND ${noneIn(sql`
          ${table} WHERE (${key}) = (${raw(names.map((one) => `"${source}"."${one}"`).join(', '))})`)}`,
      );
      return missing?.count ?? 0;
    },
  };
}

const entriesByWorklog = keyTable('EntryKey', 'Entry', ['worklogId', 'kind'], ['agent', 'createdAt']);
const entriesByAgent = keyTable('EntryByAgent', 'Entry', ['agent', 'kind'], ['worklogId', 'createdAt']);
export const eventsByTask = keyTable('EventByTask', 'Event', ['taskId', 'type'], ['at']);

export const atPositions = (scope: Scope, positions: readonly number[]) =>
  sql`"position" IN (${integers(scope, positions)})`;

/** What these entries add to the tails of their worklogs. That row is written anyway, so it costs no page. */
export function tailsOf(entries: readonly Pick<Entry, 'worklogId' | 'position'>[]): Map<string, string> {
  const tails = new Map<string, string>();
  for (const { worklogId, position } of entries)
    tails.set(worklogId, `,${position}${tails.get(worklogId) ?? ''}`);
  return tails;
}

const TAIL_AS_JSON = raw(`'[' || substr(t."tail", 2) || ']'`);

/** The positions in the tails of the worklogs whose id meets the condition, such as `= w."id"`. */
export const tailPositions = ({ mindId, dialect }: Scope, id: Sql) => sql`
  SELECT CAST(n.value AS BIGINT) AS "position" FROM "Worklog" t CROSS JOIN ${dialect.itemsIn(TAIL_AS_JSON)} AS n
  WHERE t."mindId" = ${mindId} AND t."id" ${id}`;

/**
 * Only the rows above this position can lack their "EntryByAgent" or "EventByTask". It is `least` at least:
 * of two lower bounds, a planner might scan from the wrong one.
 */
export function keyedUpTo({ mindId }: Scope, least = 0): Sql {
  const blockEnd = raw(`"lastPosition" - "lastPosition" % ${MIND_BLOCK}`);
  return sql`(SELECT CASE WHEN ${blockEnd} > ${least} THEN ${blockEnd} ELSE ${least} END FROM "Mind" WHERE "id" = ${mindId})`;
}

/** For entries that were just stored. Turns the tails that they complete into keys. */
export async function keyWorklogBlocks(
  scope: Scope,
  entries: readonly Pick<Entry, 'worklogId' | 'number'>[],
): Promise<void> {
  const ids = entries.filter(({ number }) => number % WORKLOG_BLOCK === 0).map((entry) => entry.worklogId);
  if (ids.length === 0) return;
  const isComplete = sql`IN (${texts(scope, ids)})`;
  await entriesByWorklog.write(scope, sql`"position" IN (${tailPositions(scope, isComplete)})`);
  await scope.db
    .$executeRaw`UPDATE "Worklog" SET "tail" = '' WHERE "mindId" = ${scope.mindId} AND "id" ${isComplete}`;
}

/** For a commit that takes the mind's last position from `before` to `after`. */
export async function keyMindBlocks(scope: Scope, before: number, after: number): Promise<void> {
  const [above, last] = [before - (before % MIND_BLOCK), after - (after % MIND_BLOCK)];
  if (above === last) return;
  const rows = sql`"position" > ${above} AND "position" <= ${last}`;
  await entriesByAgent.write(scope, rows);
  await eventsByTask.write(scope, rows);
}

/** For imported entries, which are in no tail and may complete no block. */
export async function writeEntryKeys(scope: Scope, positions: readonly number[]): Promise<void> {
  await entriesByWorklog.write(scope, atPositions(scope, positions));
  await entriesByAgent.write(scope, atPositions(scope, positions));
}

export async function removeEntryKeys(scope: Scope, positions: readonly number[]): Promise<void> {
  await entriesByWorklog.remove(scope, atPositions(scope, positions));
  await entriesByAgent.remove(scope, atPositions(scope, positions));
}

/** For `verify`: how many keys are missing that reads count on. */
export async function countMissingKeys(scope: Scope): Promise<number> {
  const inMindBlock = sql`"position" <= ${keyedUpTo(scope)}`;
  const inWorklogBlock = sql`(SELECT w."tail" || ',' FROM "Worklog" w
    WHERE w."mindId" = "Entry"."mindId" AND w."id" = "Entry"."worklogId") NOT LIKE '%,' || "position" || ',%'`;
  return (
    (await entriesByWorklog.countMissing(scope, inWorklogBlock)) +
    (await entriesByAgent.countMissing(scope, inMindBlock)) +
    (await eventsByTask.countMissing(scope, inMindBlock))
  );
}

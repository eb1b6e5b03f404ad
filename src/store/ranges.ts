import { NO_UPPER_BOUND, type Range } from '../domain/paging.ts';
import type { Period } from '../domain/worklog/stats.ts';
import type { Scope } from './database.ts';
import { empty, raw, select, sql } from './rows.ts';

const TIME_COLUMNS = { Entry: raw('"createdAt"'), Worklog: raw('"updatedAt"') };

/**
 * Conditions that keep an aliased table's rows in the range. An open side is left out: PostgreSQL takes any
 * two bounds to leave almost no rows, and then cannot tell the best index from the others.
 */
export const andInRange = (alias: string, { above, below }: Range) => sql`
  ${above > 0 ? sql`AND ${raw(alias)}."position" > ${above}` : empty}
  ${below < NO_UPPER_BOUND ? sql`AND ${raw(alias)}."position" < ${below}` : empty}`;

interface Neighbours {
  /** The positions of the rows that are nearest in time on each side. */
  readonly earlier: number | null;
  readonly later: number | null;
  /** The time of the row that was written last. */
  readonly lastTime: number | null;
}

async function neighboursOf(
  scope: Scope,
  table: keyof typeof TIME_COLUMNS,
  moment: number,
): Promise<Neighbours> {
  const time = TIME_COLUMNS[table];
  const rows = sql`${raw(`"${table}"`)} WHERE "mindId" = ${scope.mindId}`;
  const [found] = await select<Neighbours>(
    scope,
    sql`SELECT
      (SELECT "position" FROM ${rows} AND ${time} < ${moment} ORDER BY ${time} DESC, "position" DESC LIMIT 1) AS "earlier",
      (SELECT "position" FROM ${rows} AND ${time} >= ${moment} ORDER BY ${time}, "position" LIMIT 1) AS "later",
      (SELECT ${time} FROM ${rows} ORDER BY "position" DESC LIMIT 1) AS "lastTime"`,
  );
  return found ?? { earlier: null, later: null, lastTime: null };
}

/**
 * Lists are ranges of positions, and time rises with position, so a period is such a range too. After a
 * clock was corrected the two disagree in places: the wider bound is taken, and callers test each row's time.
 */
export async function narrowedToPeriod(
  scope: Scope,
  table: keyof typeof TIME_COLUMNS,
  { since, until }: Period,
  range: Range,
): Promise<Range> {
  let { above, below } = range;
  if (since != null) {
    const { earlier, later } = await neighboursOf(scope, table, since);
    above = Math.max(above, later === null ? NO_UPPER_BOUND : Math.min(earlier ?? 0, later - 1));
  }
  if (until != null) {
    const { earlier, later, lastTime } = await neighboursOf(scope, table, until + 1);
    if (earlier === null) below = 0;
    else if (later !== null && (lastTime ?? 0) > until) below = Math.min(below, Math.max(earlier + 1, later));
  }
  return { ...range, above, below };
}

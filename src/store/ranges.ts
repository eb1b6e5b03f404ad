import { NO_UPPER_BOUND, type Range } from '../domain/paging.ts';
import type { Period } from '../domain/worklog/stats.ts';
import type { Scope } from './database.ts';
import { empty, raw, type Sql, select, sql } from './rows.ts';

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

/** `rows` and `all` select the same rows: the first through the index of times, the second in order of position. */
async function nearestInTime(
  scope: Scope,
  rows: Sql,
  all: Sql,
  time: Sql,
  moment: number,
): Promise<Neighbours> {
  const [found] = await select<Neighbours>(
    scope,
    sql`SELECT
      (SELECT "position" FROM ${rows} AND ${time} < ${moment} ORDER BY ${time} DESC, "position" DESC LIMIT 1) AS "earlier",
      (SELECT "position" FROM ${rows} AND ${time} >= ${moment} ORDER BY ${time}, "position" LIMIT 1) AS "later",
      (SELECT ${time} FROM ${all} ORDER BY "position" DESC LIMIT 1) AS "lastTime"`,
  );
  return found ?? { earlier: null, later: null, lastTime: null };
}

function neighboursOf(scope: Scope, table: keyof typeof TIME_COLUMNS, moment: number): Promise<Neighbours> {
  const rows = sql`${raw(`"${table}"`)} WHERE "mindId" = ${scope.mindId}`;
  return nearestInTime(
    scope,
    sql`${rows} AND "backdated" = false`,
    sql`${rows} AND NOT "backdated"`,
    TIME_COLUMNS[table],
    moment,
  );
}

/** The positions between which the period's backdated rows lie; null if it has none. */
async function backdatedSpan(scope: Scope, table: keyof typeof TIME_COLUMNS, { since, until }: Period) {
  const time = TIME_COLUMNS[table];
  const [span] = await select<{ first: number | null; last: number | null }>(
    scope,
    sql`SELECT MIN("position" + 0) AS "first", MAX("position" + 0) AS "last" FROM ${raw(`"${table}"`)}
        WHERE "mindId" = ${scope.mindId} AND "backdated" AND "backdated" = true
          AND ${time} >= ${since ?? 0} AND ${time} <= ${until ?? NO_UPPER_BOUND}`,
  );
  return span?.first == null || span.last === null ? null : { above: span.first - 1, below: span.last + 1 };
}

/**
 * Lists are ranges of positions, and time rises with position, so a period is such a range too. The two disagree
 * for backdated rows, and after a clock was corrected: the wider bound is taken, and callers test each row's time.
 */
export async function narrowedToPeriod(
  scope: Scope,
  table: keyof typeof TIME_COLUMNS,
  period: Period,
  range: Range,
): Promise<Range> {
  const { since, until } = period;
  if (since == null && until == null) return range;
  let [above, below] = [0, NO_UPPER_BOUND];
  if (since != null) {
    const { earlier, later } = await neighboursOf(scope, table, since);
    above = later === null ? NO_UPPER_BOUND : Math.min(earlier ?? 0, later - 1);
  }
  if (until != null) {
    const { earlier, later, lastTime } = await neighboursOf(scope, table, until + 1);
    if (earlier === null) below = 0;
    else if (later !== null && (lastTime ?? 0) > until) below = Math.max(earlier + 1, later);
  }
  const span = await backdatedSpan(scope, table, period);
  return {
    ...range,
    above: Math.max(range.above, Math.min(above, span?.above ?? above)),
    below: Math.min(range.below, Math.max(below, span?.below ?? below)),
  };
}

/** The index of event times holds every event whose position is a multiple of this. */
const SAMPLE_STEP = 32;

/** Like `narrowedToPeriod`, and a little wider. */
export async function eventsInPeriod(scope: Scope, { since, until }: Period, range: Range): Promise<Range> {
  const rows = sql`"Event" WHERE "mindId" = ${scope.mindId} AND ${raw(`("position" % ${SAMPLE_STEP}) = 0`)}`;
  let { above, below } = range;
  if (since != null) {
    const { earlier, later } = await nearestInTime(scope, rows, rows, raw('"at"'), since);
    above = Math.max(above, Math.min(earlier ?? 0, (later ?? NO_UPPER_BOUND) - SAMPLE_STEP));
  }
  if (until != null) {
    const { earlier, later, lastTime } = await nearestInTime(scope, rows, rows, raw('"at"'), until + 1);
    if (later !== null && (lastTime ?? 0) > until)
      below = Math.min(below, Math.max((earlier ?? 0) + SAMPLE_STEP, later));
  }
  return { ...range, above, below };
}

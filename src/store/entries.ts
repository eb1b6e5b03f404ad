import type { Range } from '../domain/paging.ts';
import { indexTerms, worklogTerm } from '../domain/worklog/search-terms.ts';
import type { Entry, EntryKind, ListedEntry } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import {
  bulkInsert,
  direction,
  empty,
  integers,
  join,
  keyedBy,
  type RowAs,
  raw,
  type Sql,
  select,
  selectList,
  sql,
} from './rows.ts';

/** Content up to this size comes with a list; longer content is loaded when it is asked for. */
const INLINE_BYTES = 1024;
const CHUNK_ENTRIES = 500;
const CHUNK_BYTES = 1024 * 1024;
/** SQLite allows 500 terms in a compound SELECT. */
const LISTS_PER_QUERY = 250;

const insertRows = bulkInsert('Entry', {
  position: 'BIGINT',
  stamp: 'BIGINT',
  worklogId: 'TEXT',
  number: 'BIGINT',
  kind: 'TEXT',
  agent: 'TEXT',
  title: 'TEXT',
  idempotencyKey: 'TEXT',
  hash: 'TEXT',
  createdAt: 'BIGINT',
  bytes: 'BIGINT',
  content: 'TEXT',
});

export async function insertEntries(scope: Scope, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return;
  await insertRows(scope, entries);
  await scope.dialect.index(
    scope,
    entries.map(({ position, worklogId, title, content }) => {
      const terms = indexTerms(title === null ? content : `${title}\n${content}`);
      terms.push(worklogTerm(worklogId));
      return { position, terms };
    }),
  );
}

/** Deletes one chunk of a worklog's entries. Returns whether there were any. */
export async function purgeEntries(scope: Scope, worklogId: string): Promise<boolean> {
  const positions = await nextChunk(scope, worklogId, 0);
  if (positions.length === 0) return false;
  await scope.dialect.unindex(scope, positions);
  await scope.db.$executeRaw`
    DELETE FROM "Entry" WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`;
  return true;
}

type EntryRow = RowAs<'Entry', Omit<Entry, 'taskId'>> & Pick<Entry, 'taskId'>;

const columnsWith = (content: Sql) =>
  selectList<EntryRow>({
    position: 'e',
    stamp: 'e',
    worklogId: 'e',
    taskId: 'w',
    number: 'e',
    kind: 'e',
    agent: 'e',
    title: 'e',
    idempotencyKey: 'e',
    hash: 'e',
    createdAt: 'e',
    bytes: 'e',
    content,
  });
const WHOLE = columnsWith(raw('e."content"'));
const LISTED = columnsWith(raw(`CASE WHEN e."bytes" <= ${INLINE_BYTES} THEN e."content" END`));

/** The join hides the entries of a deleted worklog. CROSS keeps SQLite from starting at the worklogs. */
const visible = ({ mindId }: Scope) => sql`
  "Entry" e CROSS JOIN "Worklog" w
  WHERE e."mindId" = ${mindId} AND w."mindId" = e."mindId" AND w."id" = e."worklogId" AND w."taskId" IS NOT NULL`;

const byPosition =
  <Row extends ListedEntry>(columns: Sql) =>
  async (scope: Scope, positions: readonly number[]): Promise<Map<number, Row>> => {
    if (positions.length === 0) return new Map();
    const query = sql`SELECT ${columns} FROM ${visible(scope)} AND e."position" IN (${integers(scope, positions)})`;
    return keyedBy('position', await select<Row>(scope, query));
  };

export const findEntries = byPosition<Entry>(WHOLE);
export const findListedEntries = byPosition<ListedEntry>(LISTED);

export async function findRetriedEntries(
  scope: Scope,
  keys: readonly (readonly [worklogId: string, idempotencyKey: string])[],
): Promise<Entry[]> {
  if (keys.length === 0) return [];
  return select<Entry>(
    scope,
    sql`SELECT ${WHOLE} FROM ${scope.dialect.items(keys)} CROSS JOIN ${visible(scope)}
        AND e."worklogId" = value->>0 AND e."idempotencyKey" = value->>1`,
  );
}

export interface EntryQuery {
  readonly range: Range;
  readonly worklogId?: string | undefined;
  readonly kind?: EntryKind | undefined;
  readonly agent?: string | undefined;
}

function listQuery(scope: Scope, { range, worklogId, kind, agent }: EntryQuery): Sql {
  // `|| ''` keeps the planner off that column's index, where the query has a more selective one.
  const kindIs = (wanted: EntryKind) => {
    if (worklogId === undefined && agent === undefined) return sql`e."kind" = ${wanted}`;
    // The briefing's partial index is only used for a kind that is written into the statement.
    if (worklogId !== undefined && wanted === 'ERROR') return sql`e."kind" = 'ERROR'`;
    if (worklogId !== undefined && wanted === 'SUMMARY') return sql`e."kind" = 'SUMMARY'`;
    return sql`e."kind" || '' = ${wanted}`;
  };
  return sql`
    SELECT ${LISTED} FROM ${visible(scope)} AND e."position" > ${range.above} AND e."position" < ${range.below}
      ${worklogId === undefined ? empty : sql`AND e."worklogId" = ${worklogId}`}
      ${kind === undefined ? empty : sql`AND ${kindIs(kind)}`}
      ${agent === undefined ? empty : sql`AND e."agent" ${worklogId === undefined ? empty : sql`|| ''`} = ${agent}`}
    ORDER BY e."position" ${direction(range)} LIMIT ${range.take}`;
}

/** Answers many list queries with one statement, so a page of worklogs needs no query per row. */
export async function findEntryLists(
  scope: Scope,
  queries: readonly EntryQuery[],
): Promise<Map<EntryQuery, ListedEntry[]>> {
  const lists = queries.map((): ListedEntry[] => []);
  for (let start = 0; start < queries.length; start += LISTS_PER_QUERY) {
    const parts = queries
      .slice(start, start + LISTS_PER_QUERY)
      .map(
        (query, index) =>
          sql`SELECT ${raw(`${start + index}`)} AS "list", * FROM (${listQuery(scope, query)}) AS part`,
      );
    for (const row of await select<ListedEntry & { list: number }>(scope, join(parts, ' UNION ALL '))) {
      lists[row.list]?.push(row);
    }
  }
  return new Map(queries.map((query, index) => [query, inOrder(lists[index] ?? [], query.range)]));
}

export const inOrder = <Row extends { position: number }>(rows: Row[], { order, take }: Range) =>
  rows.sort((a, b) => (order === 'asc' ? a.position - b.position : b.position - a.position)).slice(0, take);

/** Times never run backwards within a mind, so "since a time" is "from a position". Null: no entry is that new. */
export async function firstPositionSince(scope: Scope, time: number): Promise<number | null> {
  const [first] = await select<{ position: number }>(
    scope,
    sql`SELECT "position" FROM "Entry" WHERE "mindId" = ${scope.mindId} AND "createdAt" >= ${time}
        ORDER BY "createdAt", "position" LIMIT 1`,
  );
  return first?.position ?? null;
}

/** The positions of a worklog's next entries: few enough to handle without holding up other callers. */
export async function nextChunk(scope: Scope, worklogId: string, above: number): Promise<number[]> {
  const rows = await select<Pick<Entry, 'position' | 'bytes'>>(
    scope,
    sql`SELECT "position", "bytes" FROM "Entry"
        WHERE "mindId" = ${scope.mindId} AND "worklogId" = ${worklogId} AND "position" > ${above}
        ORDER BY "position" LIMIT ${CHUNK_ENTRIES}`,
  );
  const positions: number[] = [];
  let bytes = 0;
  for (const row of rows) {
    if (bytes >= CHUNK_BYTES) break;
    positions.push(row.position);
    bytes += row.bytes;
  }
  return positions;
}

import { setImmediate as nextTick } from 'node:timers/promises';
import { NO_UPPER_BOUND, type Range } from '../domain/paging.ts';
import { refsAsText, refsFromText } from '../domain/worklog/refs.ts';
import type { Entry, ListedEntry, Worklog } from '../domain/worklog/worklog.ts';
import { keyWorklogBlocks, removeEntryKeys } from './block-keys.ts';
import { type CountedEntry, countEntries } from './counts.ts';
import type { Scope } from './database.ts';
import { type EntryQuery, matchingPositions, positionsInWorklog, visible } from './entry-positions.ts';
import {
  bulkInsert,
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
import { indexEntries, type Owners } from './search.ts';

/** Content up to this size comes with a list; longer content is loaded when it is asked for. */
const INLINE_BYTES = 1024;
const CHUNK_ENTRIES = 500;
const COUNTED_A_SLICE = 5000;
const CHUNK_BYTES = 128 * 1024;
/** SQLite allows 500 terms in a compound SELECT. */
const TERMS_PER_QUERY = 250;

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
  refs: 'TEXT',
  recorded: 'TEXT',
  backdated: 'BOOLEAN',
});

type StoredEntry = Omit<Entry, 'taskId'>;

/** As a row or an export holds it. */
type WithRefsAsText<Shape> = Omit<Shape, 'refs'> & { readonly refs: string | null };

export const withRefs = <Shape>(row: Shape & { readonly refs: string | null }) => ({
  ...(row as Omit<Shape, 'refs'>),
  refs: refsFromText(row.refs),
});

export const selectEntries = async <Shape extends Pick<Entry, 'refs'>>(scope: Scope, query: Sql) =>
  (await select<WithRefsAsText<Shape>>(scope, query)).map(withRefs) as unknown as Shape[];

const writeEntries = (scope: Scope, entries: readonly StoredEntry[]) =>
  insertRows(
    scope,
    entries.map((entry) => ({ ...entry, refs: refsAsText(entry.refs) })),
  );

/** For the upgrade. The database refuses to update an entry, so the rows are replaced. */
export async function rewriteEntries(scope: Scope, entries: readonly StoredEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const positions = integers(
    scope,
    entries.map((entry) => entry.position),
  );
  await scope.db
    .$executeRaw`DELETE FROM "Entry" WHERE "mindId" = ${scope.mindId} AND "position" IN (${positions})`;
  await writeEntries(scope, entries);
}

/** Frees the event loop between the chunks of a large batch. */
async function inChunks(entries: readonly StoredEntry[], work: (chunk: StoredEntry[]) => Promise<void>) {
  for (const rest = [...entries]; rest.length > 0; ) {
    await work(rest.splice(0, oneChunk(rest).length));
    if (rest.length > 0) await nextTick();
  }
}

export async function insertEntries(
  scope: Scope,
  entries: readonly StoredEntry[],
  owners: Owners,
): Promise<void> {
  await inChunks(entries, (chunk) => writeEntries(scope, chunk));
  await inChunks(entries, (chunk) => keyWorklogBlocks(scope, chunk));
  // Last, because SQLite ends a segment of the search index at each statement that writes keys.
  await inChunks(entries, (chunk) => indexEntries(scope, chunk, owners));
  await countEntries(scope, entries, 1);
}

/** For a worklog that got its repository after its first entries. That happens at most once. */
export async function indexEntriesAgain(scope: Scope, worklog: Worklog): Promise<void> {
  for (let positions = await nextChunk(scope, worklog.id, 0); positions.length > 0; ) {
    const entries = await findEntries(scope, positions);
    await scope.dialect.unindex(scope, positions);
    await indexEntries(scope, [...entries.values()], new Map([[worklog.id, worklog]]));
    await nextTick();
    positions = await nextChunk(scope, worklog.id, Math.max(...positions));
  }
}

/** Deletes the entries with their keys, search terms and counts. */
export async function deleteEntries(scope: Scope, positions: readonly number[]): Promise<void> {
  await removeEntryKeys(scope, positions);
  await scope.dialect.unindex(scope, positions);
  const deleted = await select<RowAs<'Entry', CountedEntry>>(
    scope,
    sql`DELETE FROM "Entry" WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})
        RETURNING "position", "kind", "agent", "createdAt"`,
  );
  await countEntries(scope, deleted, -1);
}

type EntryRow = RowAs<'Entry', WithRefsAsText<StoredEntry>>;

const columnsWith = (content: Sql) =>
  selectList<EntryRow & Pick<Entry, 'taskId'>>({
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
    refs: 'e',
    recorded: 'e',
    backdated: 'e',
    content,
  });
const WHOLE = columnsWith(raw('e."content"'));
const LISTED = columnsWith(raw(`CASE WHEN e."bytes" <= ${INLINE_BYTES} THEN e."content" END`));

const byPosition =
  <Row extends ListedEntry>(columns: Sql) =>
  async (scope: Scope, positions: readonly number[]): Promise<Map<number, Row>> => {
    if (positions.length === 0) return new Map();
    const query = sql`SELECT ${columns} FROM ${visible(scope)} AND e."position" IN (${integers(scope, positions)})`;
    return keyedBy('position', await selectEntries<Row>(scope, query));
  };

export const findEntries = byPosition<Entry>(WHOLE);
export const findListedEntries = byPosition<ListedEntry>(LISTED);

export async function findRetriedEntries(
  scope: Scope,
  keys: readonly (readonly [worklogId: string, idempotencyKey: string])[],
): Promise<Entry[]> {
  if (keys.length === 0) return [];
  return selectEntries<Entry>(
    scope,
    sql`SELECT ${WHOLE} FROM ${scope.dialect.items(keys)} CROSS JOIN ${visible(scope)}
        AND e."worklogId" = value->>0 AND e."idempotencyKey" = value->>1`,
  );
}

/** Counts the range's first entries. `next` is the position to go on after; null at the end. */
export async function countEntrySlice(
  scope: Scope,
  query: EntryQuery,
): Promise<{ count: number; next: number | null }> {
  const range = { ...query.range, order: 'asc', take: COUNTED_A_SLICE } as const;
  const [{ count, last } = { count: 0, last: null }] = await select<{ count: number; last: number | null }>(
    scope,
    sql`SELECT COUNT(*) AS "count", MAX("position") AS "last"
        FROM (${matchingPositions(scope, { ...query, range })}) AS slice`,
  );
  return { count, next: count === COUNTED_A_SLICE ? last : null };
}

/** Queries that differ only in their worklog. Each of `lists` is a query's index and its worklog. */
interface AlikeQueries {
  readonly query: EntryQuery;
  readonly lists: [index: number, worklogId: string | undefined][];
}

function groupAlike(queries: readonly EntryQuery[]): AlikeQueries[] {
  const groups = new Map<string, AlikeQueries>();
  for (const [index, query] of queries.entries()) {
    const name = JSON.stringify({ ...query, worklogId: query.worklogId !== undefined });
    const group = groups.get(name) ?? { query, lists: [] };
    groups.set(name, group);
    group.lists.push([index, query.worklogId]);
  }
  return [...groups.values()];
}

/** SQLite has no LATERAL join, so each list's positions pass through a JSON array. */
function listsQuery(scope: Scope, { query, lists }: AlikeQueries): Sql {
  const positions =
    query.worklogId === undefined
      ? matchingPositions(scope, query)
      : positionsInWorklog(scope, raw('l.value->>1'), query);
  const array = sql`(SELECT '[' || string_agg(CAST("position" AS TEXT), ',') || ']' FROM (${positions}) AS listed)`;
  return sql`SELECT CAST(l.value->>0 AS INTEGER) AS "list", ${LISTED}
    FROM ${scope.dialect.items(lists)} AS l CROSS JOIN ${scope.dialect.itemsIn(array)} AS p
    CROSS JOIN ${visible(scope)} AND e."position" = CAST(p.value AS BIGINT)`;
}

/** Answers many list queries with one statement, so a page of worklogs needs no query per row. */
export async function findEntryLists(
  scope: Scope,
  queries: readonly EntryQuery[],
): Promise<Map<EntryQuery, ListedEntry[]>> {
  const lists = queries.map((): ListedEntry[] => []);
  for (const groups = groupAlike(queries); groups.length > 0; ) {
    const parts = groups.splice(0, TERMS_PER_QUERY).map((group) => listsQuery(scope, group));
    for (const row of await selectEntries<ListedEntry & { list: number }>(scope, join(parts, ' UNION ALL ')))
      lists[row.list]?.push(row);
  }
  return new Map(queries.map((query, index) => [query, inOrder(lists[index] ?? [], query.range)]));
}

export const inOrder = <Row extends { position: number }>(rows: Row[], { order, take }: Range) =>
  rows.sort((a, b) => (order === 'asc' ? a.position - b.position : b.position - a.position)).slice(0, take);

const following = (scope: Scope, worklogId: string, above: number, take: number) =>
  positionsInWorklog(scope, worklogId, { range: { above, below: NO_UPPER_BOUND, order: 'asc', take } });

/** The position after which a worklog's entries have this number or more. A binary search spares appends an index. */
export async function positionBefore(scope: Scope, worklog: Worklog, number: number): Promise<number> {
  let [low, high] = [0, worklog.position];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [next] = await select<Pick<EntryRow, 'position' | 'number'>>(
      scope,
      sql`SELECT "position", "number" FROM "Entry" WHERE "mindId" = ${scope.mindId}
            AND "position" = (${following(scope, worklog.id, middle, 1)})`,
    );
    if (next?.number === number) return middle;
    if (next && next.number < number) low = next.position;
    else high = middle;
  }
  return low;
}

/** The first of these rows, as many as can be handled without holding up other callers. */
export function oneChunk<Sized extends Pick<Entry, 'bytes'>>(rows: readonly Sized[]): Sized[] {
  let bytes = 0;
  return rows.filter((row) => {
    const isReached = bytes < CHUNK_BYTES;
    bytes += row.bytes;
    return isReached;
  });
}

/** `rows` is a table of positions and sizes, with its WHERE clause. */
export const firstChunk = async (scope: Scope, rows: Sql) =>
  oneChunk(
    await select<Pick<EntryRow, 'position' | 'bytes'>>(
      scope,
      sql`SELECT "position", "bytes" FROM ${rows} ORDER BY "position" LIMIT ${CHUNK_ENTRIES}`,
    ),
  );

/** The positions of a worklog's next chunk of entries. A tail still lists those that were purged. */
export async function nextChunk(scope: Scope, worklogId: string, above: number): Promise<number[]> {
  // With a join, PostgreSQL might walk all the mind's entries to spare itself a sort.
  const bytes = sql`SELECT "bytes" FROM "Entry" e WHERE e."mindId" = ${scope.mindId} AND e."position" = p."position"`;
  const rows = sql`(SELECT "position", (${bytes}) AS "bytes" FROM (${following(scope, worklogId, above, CHUNK_ENTRIES)}) AS p)
    AS sized WHERE "bytes" IS NOT NULL`;
  return (await firstChunk(scope, rows)).map((row) => row.position);
}

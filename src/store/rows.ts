import { randomUUID } from 'node:crypto';
import type { Range } from '../domain/paging.ts';
import type { Scope } from './database.ts';
import { Prisma } from './generated/sqlite/client.ts';

export const { sql, raw, empty, join } = Prisma;
export type Sql = Prisma.Sql;

/** Random, so that no id is used again, even after a backup is restored. Short, since every event holds some. */
export function newId(): string {
  // Node draws a UUID's bytes from a pool, which is far quicker. Its first and last parts are wholly random.
  const uuid = randomUUID();
  return uuid.slice(0, 8) + uuid.slice(-12);
}

type WithNumbers<Columns> = { [Column in keyof Columns]: NumberFor<Columns[Column]> };
type NumberFor<Value> = Value extends bigint ? number : Value;

type Table = Prisma.ModelName;

/** A table's columns as schema.prisma declares them, without the mind's id, which the scope holds. */
export type Row<Name extends Table> = WithNumbers<
  Omit<Prisma.TypeMap['model'][Name]['payload']['scalars'], 'mindId'>
>;

/**
 * `Shape` itself, as the result of a raw query on the table. It compiles only if every field of `Shape` is a
 * column there, of that column's type or a narrower one.
 */
export type RowAs<
  Name extends Table,
  Shape extends { [Field in keyof Shape]: Field extends keyof Row<Name> ? Row<Name>[Field] : never },
> = Shape;

/** Positions, stamps and times need 64-bit columns, but all stay below 2^53. Changes the row in place. */
export function withNumbers<Columns extends object>(row: Columns): WithNumbers<Columns> {
  const columns = row as Record<string, unknown>;
  for (const name in columns) {
    if (typeof columns[name] === 'bigint') columns[name] = Number(columns[name]);
  }
  return columns as WithNumbers<Columns>;
}

export async function select<Shape extends object>({ db }: Pick<Scope, 'db'>, query: Sql): Promise<Shape[]> {
  const rows = await db.$queryRaw<Shape[]>(query);
  for (const row of rows) withNumbers(row);
  return rows;
}

/** The SELECT list for `Shape`. Every field must be given a source: a table's alias, or an expression. */
export const selectList = <Shape>(sources: { readonly [Field in keyof Shape]-?: string | Sql }) =>
  join(
    Object.entries<string | Sql>(sources).map(([field, source]) =>
      typeof source === 'string' ? raw(`${source}."${field}"`) : sql`${source} AS ${raw(`"${field}"`)}`,
    ),
  );

export const keyedBy = <Shape, Column extends keyof Shape>(column: Column, rows: readonly Shape[]) =>
  new Map(rows.map((row) => [row[column], row]));

/** Arguments for `findMany` that read a range of positions. */
export const inRange = <const Where>({ above, below, order, take }: Range, where: Where) => ({
  where: { ...where, position: { gt: above, lt: below } },
  orderBy: { position: order },
  take,
});

export const direction = ({ order }: Range) => raw(order === 'asc' ? 'ASC' : 'DESC');

/**
 * `NOT EXISTS` as one lookup for each outer row. PostgreSQL turns the real one into a join, which compares
 * every row with every other when its statistics date from a small table.
 */
export const noneIn = (rows: Sql) => sql`(SELECT 1 FROM ${rows} LIMIT 1) IS NULL`;

/** For `IN (…)`. */
export const texts = ({ dialect }: Scope, values: readonly string[]) =>
  sql`SELECT value->>0 FROM ${dialect.items(values.map((value) => [value]))}`;

export const integers = ({ dialect }: Scope, values: readonly number[]) =>
  sql`SELECT CAST(value->>0 AS BIGINT) FROM ${dialect.items(values.map((value) => [value]))}`;

type Column<Name extends Table> = keyof Row<Name> & string;
/** A table and one of its columns. */
export type ColumnOf = { [Name in Table]: readonly [Name, Column<Name>] }[Table];
type SqlType<Value> = Value extends string
  ? 'TEXT'
  : Value extends number
    ? 'BIGINT'
    : Value extends boolean
      ? 'BOOLEAN'
      : never;

/** A row that exists under the mind and this `key` is updated, in every column that is not `fixed`. */
interface Upsert<Name extends Table> {
  readonly key: readonly Column<Name>[];
  readonly fixed: readonly Column<Name>[];
  /** The new value is added to these. Text is added in front. */
  readonly summed?: readonly Column<Name>[];
}

const quoted = (names: readonly string[]) => names.map((name) => `"${name}"`).join(', ');

/** Quoted names of columns, or of a table. */
export const identifiers = (names: readonly string[]) => raw(quoted(names));

function onConflict<Name extends Table>(
  table: Name,
  columns: Readonly<Record<Column<Name>, string>>,
  { key, fixed, summed = [] }: Upsert<Name>,
): string {
  const names = Object.keys(columns) as Column<Name>[];
  const changing = names.filter((name) => !key.includes(name) && !fixed.includes(name));
  const plusStored = (name: Column<Name>) =>
    summed.includes(name) ? ` ${columns[name] === 'TEXT' ? '||' : '+'} "${table}"."${name}"` : '';
  const updates = changing.map((name) => `"${name}" = excluded."${name}"${plusStored(name)}`).join(', ');
  return `ON CONFLICT ("mindId", ${quoted(key)}) DO UPDATE SET ${updates}`;
}

/**
 * Makes a function that inserts any number of rows with one call. Prisma's `createMany` does the
 * same at several times the cost per row, which appends cannot afford. Every column must be listed.
 */
export function bulkInsert<Name extends Table>(
  table: Name,
  columns: { readonly [Field in Column<Name>]: SqlType<Row<Name>[Field]> },
  upsert?: Upsert<Name>,
): (scope: Scope, rows: readonly Readonly<Row<Name>>[]) => Promise<void> {
  const names = Object.keys(columns) as Column<Name>[];
  const into = {
    table: `"${table}" ("mindId", ${quoted(names)})`,
    casts: names.map((name, index) => `CAST(value->>${index} AS ${columns[name]})`),
    onConflict: upsert ? onConflict(table, columns, upsert) : '',
  };
  return async (scope, rows) => {
    if (rows.length === 0) return;
    const lists = rows.map((row) => names.map((name) => row[name]));
    await scope.dialect.insert(scope, into, lists);
  };
}

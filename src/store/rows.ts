import type { Range } from '../domain/paging.ts';
import type { Scope } from './database.ts';
import { Prisma } from './generated/sqlite/client.ts';

export const { sql, raw, empty, join } = Prisma;
export type Sql = Prisma.Sql;

type WithNumbers<Row> = { [Column in keyof Row]: NumberFor<Row[Column]> };
type NumberFor<Value> = Value extends bigint ? number : Value;

/** Positions, stamps and times need 64-bit columns, but all stay below 2^53. Changes the row in place. */
export function withNumbers<Row extends object>(row: Row): WithNumbers<Row> {
  const columns = row as Record<string, unknown>;
  for (const name in columns) {
    if (typeof columns[name] === 'bigint') columns[name] = Number(columns[name]);
  }
  return columns as WithNumbers<Row>;
}

export async function select<Row extends object>({ db }: Pick<Scope, 'db'>, query: Sql): Promise<Row[]> {
  const rows = await db.$queryRaw<Row[]>(query);
  for (const row of rows) withNumbers(row);
  return rows;
}

export const keyedBy = <Row, Column extends keyof Row>(column: Column, rows: readonly Row[]) =>
  new Map(rows.map((row) => [row[column], row]));

/** Arguments for `findMany` that read a range of positions. */
export const inRange = <const Where>({ above, below, order, take }: Range, where: Where) => ({
  where: { ...where, position: { gt: above, lt: below } },
  orderBy: { position: order },
  take,
});

export const direction = ({ order }: Range) => raw(order === 'asc' ? 'ASC' : 'DESC');

/** For `IN (…)`. */
export const texts = ({ dialect }: Scope, values: readonly string[]) =>
  sql`SELECT value->>0 FROM ${dialect.items(values.map((value) => [value]))}`;

export const integers = ({ dialect }: Scope, values: readonly number[]) =>
  sql`SELECT CAST(value->>0 AS BIGINT) FROM ${dialect.items(values.map((value) => [value]))}`;

/**
 * Makes a function that inserts any number of rows with one statement. Prisma's `createMany` does the
 * same at several times the cost per row, which appends cannot afford.
 */
export function bulkInsert<Row>(
  table: Prisma.ModelName,
  columns: { readonly [Column in keyof Row & string]?: 'TEXT' | 'BIGINT' },
  onConflict = '',
): (scope: Scope, rows: readonly Row[]) => Promise<void> {
  const names = Object.keys(columns) as (keyof Row & string)[];
  const target = raw(`"${table}" ("mindId", ${names.map((name) => `"${name}"`).join(', ')})`);
  const values = raw(names.map((name, index) => `CAST(value->>${index} AS ${columns[name]})`).join(', '));
  // Without a WHERE, SQLite reads ON CONFLICT as a join's ON.
  const ending = raw(`WHERE true ${onConflict}`);
  return async ({ db, dialect, mindId }, rows) => {
    if (rows.length === 0) return;
    const items = dialect.items(rows.map((row) => names.map((name) => row[name])));
    await db.$executeRaw`INSERT INTO ${target} SELECT CAST(${mindId} AS INTEGER), ${values} FROM ${items} ${ending}`;
  };
}

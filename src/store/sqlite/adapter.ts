import {
  ColumnTypeEnum,
  DriverAdapterError,
  type SqlDriverAdapterFactory,
  type SqlQuery,
  type SqlQueryable,
  type SqlResultSet,
  type Transaction,
} from '@prisma/driver-adapter-utils';
import Sqlite from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import type { Client } from '../database.ts';
import { PrismaClient } from '../generated/sqlite/client.ts';
import { type Sql, sql } from '../rows.ts';

/** The size of the statement cache, in characters of SQL. A compiled statement takes tens of times as much. */
const CACHED_CHARACTERS = 128 * 1024;
const NAMES = { provider: 'sqlite', adapterName: 'worklog-sqlite' } as const;

/** Runs a synchronous call to SQLite, and reports its error in the form that Prisma passes on. */
async function attempt<Result>(call: () => Result): Promise<Result> {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    const { code, message } = error;
    throw new DriverAdapterError({ kind: 'sqlite', extendedCode: 1, message, originalCode: code });
  }
}

/** The data model holds only text, integers and booleans. Prisma sends 64-bit integers as text. */
const valuesOf = ({ args, argTypes }: SqlQuery) =>
  args.map((value, index) => {
    if (typeof value === 'boolean') return Number(value);
    return typeof value === 'string' && /^(big)?int$/.test(argTypes[index]?.scalarType ?? '')
      ? BigInt(value)
      : value;
  });

const bindable = (value: unknown) => (typeof value === 'boolean' ? Number(value) : value);

interface Layout extends Pick<SqlResultSet, 'columnNames' | 'columnTypes'> {
  /** V8 turns an object that gains many computed fields into a slow dictionary, but not a copy of this one. */
  readonly blankRow: object;
}

/** Asking a statement for its columns costs more than reading one row. The schema is fixed once it is open. */
const layouts = new WeakMap<Sqlite.Statement, Layout>();

function layoutOf(statement: Sqlite.Statement): Layout {
  const columns = statement.reader ? statement.columns() : [];
  const layout = {
    columnNames: columns.map(({ name }) => name),
    // Only booleans need converting. Prisma passes a column of unknown type through as it is.
    columnTypes: columns.map(({ type }) =>
      type === 'BOOLEAN' ? ColumnTypeEnum.Boolean : ColumnTypeEnum.UnknownNumber,
    ),
    blankRow: Object.fromEntries(columns.map(({ name }) => [name, null])),
  };
  layouts.set(statement, layout);
  return layout;
}

function resultOf(statement: Sqlite.Statement, values: unknown[]): SqlResultSet & Layout {
  if (!statement.reader) statement.run(values);
  const rows = statement.reader ? (statement.raw().all(values) as unknown[][]) : [];
  return { rows, ...(layouts.get(statement) ?? layoutOf(statement)) };
}

function objectsOf({ columnNames, columnTypes, blankRow, rows }: SqlResultSet & Layout): object[] {
  return rows.map((values) => {
    const row: Record<string, unknown> = { ...blankRow };
    columnNames.forEach((name, index) => {
      const value = values[index];
      row[name] = columnTypes[index] === ColumnTypeEnum.Boolean && value !== null ? value !== 0 : value;
    });
    return row;
  });
}

/** Prisma's own adapter compiles every statement anew, which costs more than running a small one. */
function statementCache(connection: Sqlite.Database) {
  const statements = new LRUCache<string, Sqlite.Statement>({
    maxSize: CACHED_CHARACTERS,
    maxEntrySize: CACHED_CHARACTERS / 16,
    sizeCalculation: (_, text) => text.length,
    // SQLite plans by the value of a bare LIMIT parameter, and so would compile the statement again for every run.
    memoMethod: (text) => connection.prepare(text.replaceAll('LIMIT ?', 'LIMIT ? + 0')),
  });
  const compile = (text: string) => statements.memo(text);

  /** After some errors SQLite ends the transaction itself, and a later statement would commit on its own. */
  function compileInTransaction(text: string): Sqlite.Statement {
    if (!connection.inTransaction) throw new Error('SQLite has rolled the transaction back.');
    return compile(text);
  }
  return { compile, compileInTransaction };
}

function adapterOf(
  connection: Sqlite.Database,
  { compile, compileInTransaction }: ReturnType<typeof statementCache>,
): SqlDriverAdapterFactory {
  const queries = (statementFor: typeof compile): SqlQueryable => ({
    ...NAMES,
    queryRaw: (query) => attempt(() => resultOf(statementFor(query.sql), valuesOf(query))),
    executeRaw: (query) => attempt(() => statementFor(query.sql).run(valuesOf(query)).changes),
  });
  const command = (text: string) => () => attempt(() => void compileInTransaction(text).run());
  const rollback = async () => {
    if (connection.inTransaction) await command('ROLLBACK')();
  };

  const transaction: Transaction = {
    ...queries(compileInTransaction),
    // Prisma leaves COMMIT and ROLLBACK to the adapter.
    options: { usePhantomQuery: true },
    commit: () => command('COMMIT')().finally(rollback),
    rollback,
    // Savepoints of one name nest, and one name keeps these statements in the cache.
    createSavepoint: command('SAVEPOINT nested'),
    rollbackToSavepoint: command('ROLLBACK TO nested'),
    releaseSavepoint: command('RELEASE nested'),
  };

  return {
    ...NAMES,
    connect: async () => ({
      ...queries(compile),
      executeScript: (script) => attempt(() => void connection.exec(script)),
      async startTransaction() {
        await attempt(() => compile(connection.readonly ? 'BEGIN' : 'BEGIN IMMEDIATE').run());
        return transaction;
      },
      dispose: async () => void connection.close(),
    }),
  };
}

/**
 * A Prisma client for one connection. The caller runs one transaction at a time, and writes only within one.
 * Raw SQL needs no query plan, so an extension takes it past Prisma's interpreter, which costs more than SQLite does.
 */
export function sqliteClient(connection: Sqlite.Database): PrismaClient {
  const cache = statementCache(connection);
  const statementFor = connection.readonly ? cache.compile : cache.compileInTransaction;
  const direct =
    <Result>(run: (statement: Sqlite.Statement, values: unknown[]) => Result) =>
    (query: Sql | TemplateStringsArray, ...parts: unknown[]) => {
      const { sql: text, values } = 'sql' in query ? query : sql(query, ...parts);
      return attempt(() => run(statementFor(text), values.map(bindable)));
    };
  const client = new PrismaClient({ adapter: adapterOf(connection, cache), errorFormat: 'minimal' }).$extends(
    {
      client: {
        $queryRaw: direct((statement, values) => objectsOf(resultOf(statement, values))),
        $executeRaw: direct((statement, values) => statement.run(values).changes),
        $executeEach: (text: string, lists: readonly unknown[][]) =>
          attempt(() => {
            const statement = statementFor(text);
            for (const values of lists) statement.run(...values.map(bindable));
          }),
      },
    },
  );
  return client as unknown as PrismaClient;
}

type ExecuteEach = (text: string, lists: readonly unknown[][]) => Promise<void>;

/** Runs a statement once with each list of values. */
export const executeEach = (db: Client, ...call: Parameters<ExecuteEach>) =>
  (db as Client & { $executeEach: ExecuteEach }).$executeEach(...call);

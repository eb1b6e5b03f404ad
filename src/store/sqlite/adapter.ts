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

/** Asking a statement for its columns costs more than reading one row. The schema is fixed once it is open. */
const layouts = new WeakMap<Sqlite.Statement, Omit<SqlResultSet, 'rows'>>();

function layoutOf(statement: Sqlite.Statement) {
  const columns = statement.columns();
  const layout = {
    columnNames: columns.map(({ name }) => name),
    // Only booleans need converting. Prisma passes a column of unknown type through as it is.
    columnTypes: columns.map(({ type }) =>
      type === 'BOOLEAN' ? ColumnTypeEnum.Boolean : ColumnTypeEnum.UnknownNumber,
    ),
  };
  layouts.set(statement, layout);
  return layout;
}

function resultOf(statement: Sqlite.Statement, values: unknown[]): SqlResultSet {
  if (!statement.reader) {
    statement.run(values);
    return { columnNames: [], columnTypes: [], rows: [] };
  }
  const rows = statement.raw().all(values) as unknown[][];
  return { rows, ...(layouts.get(statement) ?? layoutOf(statement)) };
}

/**
 * A Prisma driver adapter for one connection. Prisma's own adapter compiles every statement anew, which costs
 * more than running a small one; this one caches them. The caller runs one transaction at a time.
 */
export function sqliteAdapter(connection: Sqlite.Database): SqlDriverAdapterFactory {
  const statements = new LRUCache<string, Sqlite.Statement>({
    maxSize: CACHED_CHARACTERS,
    maxEntrySize: CACHED_CHARACTERS / 16,
    sizeCalculation: (_, sql) => sql.length,
    memoMethod: (sql) => connection.prepare(sql),
  });
  const compile = (sql: string) => statements.memo(sql);

  /** After some errors SQLite ends the transaction itself, and a later statement would commit on its own. */
  function compileInTransaction(sql: string): Sqlite.Statement {
    if (!connection.inTransaction) throw new Error('SQLite has rolled the transaction back.');
    return compile(sql);
  }

  const queries = (statementFor: typeof compile): SqlQueryable => ({
    ...NAMES,
    queryRaw: (query) => attempt(() => resultOf(statementFor(query.sql), valuesOf(query))),
    executeRaw: (query) => attempt(() => statementFor(query.sql).run(valuesOf(query)).changes),
  });
  const command = (sql: string) => () => attempt(() => void compileInTransaction(sql).run());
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

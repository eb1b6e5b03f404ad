import type { Database, Statement } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';

/** Of SQL text. A compiled statement takes tens of times as much. */
const KEPT_CHARACTERS = 128 * 1024;

/** What Prisma's adapter uses of a statement. The real `bind` lasts for good, so this one only remembers. */
function bound(statement: Statement, values: unknown[]) {
  return {
    reader: statement.reader,
    columns: () => statement.columns(),
    run: () => statement.run(values),
    raw: () => ({ all: () => statement.raw().all(values) }),
  };
}

/** Prisma's adapter compiles every statement anew, which costs more than running a small one. */
export function cacheStatements(connection: Database): void {
  const compile = connection.prepare.bind(connection);
  const statements = new LRUCache<string, Statement>({
    maxSize: KEPT_CHARACTERS,
    maxEntrySize: KEPT_CHARACTERS / 16,
    sizeCalculation: (_, sql) => sql.length,
    memoMethod: (sql) => compile(sql),
  });
  const prepare = (sql: string) => {
    const statement = statements.memo(sql);
    return { run: () => statement.run(), bind: (values: unknown[]) => bound(statement, values) };
  };
  Object.assign(connection, { prepare });
}

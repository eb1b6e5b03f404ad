import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type { Database, Dialect } from '../database.ts';
import { driverCauseOf } from '../driver-error.ts';
import { PrismaClient } from '../generated/sqlite/client.ts';
import { sql } from '../rows.ts';
import { migrateSqlite } from './migrate.ts';
import { searchIndex } from './search-index.ts';
import { cacheStatements } from './statement-cache.ts';

const READER_PRAGMAS = `
  PRAGMA busy_timeout = 100;
  PRAGMA cache_size = -16384;`;

// SQLite waits for a lock on the event loop, so the writer does not wait at all: the write queue retries.
const WRITER_PRAGMAS = `
  PRAGMA busy_timeout = 0;
  PRAGMA synchronous = FULL;
  PRAGMA cache_size = -32768;
  PRAGMA temp_store = MEMORY;
  PRAGMA secure_delete = FAST;
  PRAGMA wal_autocheckpoint = 4000;
  PRAGMA journal_size_limit = 67108864;`;

const dialect: Dialect = {
  locksPerMind: false,
  items: (items) => sql`jsonb_each(${JSON.stringify(items)})`,
  ...searchIndex,
  troubleOf(error) {
    const code = driverCauseOf(error)?.originalCode ?? '';
    if (/^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(code)) return 'BUSY';
    return /^SQLITE_(FULL|IOERR|CANTOPEN|READONLY|NOMEM)/.test(code) ? 'OUTAGE' : null;
  },
};

function connect(path: string, readonly: boolean, pragmas: string): PrismaClient {
  class Adapter extends PrismaBetterSqlite3 {
    override async connect() {
      const connection = await super.connect();
      await connection.executeScript(pragmas);
      cacheStatements(Reflect.get(connection, 'client'));
      return connection;
    }
  }
  return new PrismaClient({
    adapter: new Adapter({ url: `file:${path}`, readonly }),
    errorFormat: 'minimal',
  });
}

export async function openSqlite(path: string): Promise<Database> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  migrateSqlite(path);
  const writer = connect(path, false, WRITER_PRAGMAS);
  const reader = connect(path, true, READER_PRAGMAS);
  await writer.$connect();
  await reader.$connect();
  return {
    reader,
    writer,
    dialect,
    // Another process on the same file is noticed by polling alone.
    announce() {},
    onAnnouncement() {},
    async close() {
      // The last connection folds the WAL into the file, and only a writer can.
      await reader.$disconnect();
      await writer.$disconnect();
    },
  };
}

import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type Database, type Dialect, driverCodeOf } from '../database.ts';
import { PrismaClient } from '../generated/sqlite/client.ts';
import { sql } from '../rows.ts';
import { sqliteAdapter } from './adapter.ts';
import { migrateSqlite } from './migrate.ts';
import { searchIndex } from './search-index.ts';

const READER_PRAGMAS = `
  PRAGMA busy_timeout = 100;
  PRAGMA cache_size = -16384;`;

// Waiting for a lock would block the event loop, so the writer fails at once and the write queue retries.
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
    const code = driverCodeOf(error);
    if (/^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(code)) return 'BUSY';
    return /^SQLITE_(FULL|IOERR|CANTOPEN|READONLY|NOMEM)/.test(code) ? 'OUTAGE' : null;
  },
};

function connect(path: string, readonly: boolean, pragmas: string): PrismaClient {
  const connection = new Sqlite(path, { readonly }).exec(pragmas);
  return new PrismaClient({ adapter: sqliteAdapter(connection), errorFormat: 'minimal' });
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
      // The last connection to close checkpoints the WAL, which a read-only one cannot do.
      await reader.$disconnect();
      await writer.$disconnect();
    },
  };
}

import Sqlite from 'better-sqlite3';
import { type Database, type Dialect, driverCodeOf } from '../database.ts';
import { sql } from '../rows.ts';
import { executeEach, sqliteClient } from './adapter.ts';
import { SqliteErasure } from './erasure.ts';
import { makePrivate, WRITE_PRAGMAS, watchWal } from './maintenance.ts';
import { migrateSqlite } from './migrate.ts';
import { searchIndex } from './search-index.ts';

const READER_PRAGMAS = `
  PRAGMA busy_timeout = 100;
  PRAGMA cache_size = -16384;`;

// Waiting for a lock would block the event loop, so the writer fails at once and the write queue retries.
const WRITER_PRAGMAS = `
  PRAGMA busy_timeout = 0;
  PRAGMA cache_size = -32768;
  PRAGMA temp_store = MEMORY;
  PRAGMA wal_autocheckpoint = 10000;
  ${WRITE_PRAGMAS}`;

const dialect: Dialect = {
  locksPerMind: false,
  items: (items) => sql`jsonb_each(${JSON.stringify(items)})`,
  executeEach,
  ...searchIndex,
  troubleOf(error) {
    const code = driverCodeOf(error);
    if (/^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(code)) return 'BUSY';
    return /^SQLITE_(FULL|IOERR|CANTOPEN|READONLY|NOMEM)/.test(code) ? 'OUTAGE' : null;
  },
};

export async function openSqlite(path: string): Promise<Database> {
  makePrivate(path);
  migrateSqlite(path);
  const writing = new Sqlite(path).exec(WRITER_PRAGMAS);
  const writer = sqliteClient(writing);
  const reader = sqliteClient(new Sqlite(path, { readonly: true }).exec(READER_PRAGMAS));
  await writer.$connect();
  await reader.$connect();
  const erasure = new SqliteErasure(writing);
  const walWarning = watchWal(path);
  return {
    reader,
    writer,
    dialect,
    // Another process on the same file is noticed by polling alone.
    announce() {},
    onAnnouncement() {},
    erasure,
    takeWarning: () => (erasure.isRewriting ? null : walWarning()),
    async close() {
      // The last connection to close checkpoints the WAL, which a read-only one cannot do.
      await reader.$disconnect();
      await writer.$disconnect();
    },
  };
}

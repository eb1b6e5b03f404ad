import Sqlite from 'better-sqlite3';
import { type Database, type Dialect, driverCodeOf, type InsertTarget, type Scope } from '../database.ts';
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

const ROWS_PER_INSERT = 8;

/**
 * With no round trip to save, bound values beat JSON. Rows that share a statement share its open cursors.
 * OR FAIL spares the statement a journal of its own: after an error the caller rolls back anyway.
 */
async function insert({ db, mindId }: Scope, into: InsertTarget, lists: readonly unknown[][]): Promise<void> {
  const row = `(?${', ?'.repeat(into.casts.length)})`;
  let done = 0;
  for (const rows of [ROWS_PER_INSERT, 1]) {
    const runs: unknown[][] = [];
    for (; done + rows <= lists.length; done += rows) {
      const values: unknown[] = [];
      for (const list of lists.slice(done, done + rows)) values.push(mindId, ...list);
      runs.push(values);
    }
    if (runs.length === 0) continue;
    const text = `INSERT OR FAIL INTO ${into.table} VALUES ${row}${`, ${row}`.repeat(rows - 1)} ${into.onConflict}`;
    await executeEach(db, text, runs);
  }
}

const dialect: Dialect = {
  locksPerMind: false,
  items: (items) => sql`jsonb_each(${JSON.stringify(items)})`,
  itemsIn: (json) => sql`jsonb_each(${json})`,
  insert,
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

import { randomUUID } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import { APPLIED_MIGRATIONS_SQL, type Migration, pendingMigrations, readMigrations } from '../migrations.ts';
import { WRITE_PRAGMAS } from './maintenance.ts';
import { fixPlannerStatistics } from './planner.ts';

const MIGRATIONS = new URL('../../../prisma/migrations/', import.meta.url);
const LOCK_WAIT_MS = 30_000;

/** The table that `prisma migrate` keeps, so that its `status` and `deploy` agree with us. */
const HISTORY_TABLE = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id TEXT PRIMARY KEY NOT NULL,
    checksum TEXT NOT NULL,
    finished_at DATETIME,
    migration_name TEXT NOT NULL,
    logs TEXT,
    rolled_back_at DATETIME,
    started_at DATETIME NOT NULL DEFAULT current_timestamp,
    applied_steps_count INTEGER UNSIGNED NOT NULL DEFAULT 0
  )`;

export function migrateSqlite(path: string): void {
  const known = readMigrations(MIGRATIONS);
  const db = new Sqlite(path, { timeout: LOCK_WAIT_MS });
  try {
    db.exec(HISTORY_TABLE);
    db.pragma('journal_mode = WAL');
    db.exec(WRITE_PRAGMAS);
    const next = () => pendingMigrations(known, db.prepare<[], Migration>(APPLIED_MIGRATIONS_SQL).all())[0];
    const applyNext = db.transaction(() => {
      // Asked again under the lock: another process may have been quicker.
      const migration = next();
      if (!migration) return;
      db.exec(migration.sql);
      db.prepare(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
         VALUES (@id, @checksum, @name, @now, @now, 1)`,
      ).run({ id: randomUUID(), checksum: migration.checksum, name: migration.name, now: Date.now() });
    });
    while (next()) applyNext.immediate();
    fixPlannerStatistics(db);
  } finally {
    db.close();
  }
}

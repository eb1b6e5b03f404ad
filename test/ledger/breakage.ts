import Sqlite from 'better-sqlite3';
import type { ScratchDatabase } from '../support/database.ts';

export async function withoutTable(database: ScratchDatabase, table: string, run: () => Promise<void>) {
  await database.sql(`ALTER TABLE "${table}" RENAME TO "Away"`);
  try {
    await run();
  } finally {
    await database.sql(`ALTER TABLE "Away" RENAME TO "${table}"`);
  }
}

/** SQLite only. */
export async function withWriteLockHeld(database: ScratchDatabase, run: () => Promise<void>) {
  const holder = new Sqlite(database.path);
  holder.exec('BEGIN IMMEDIATE');
  try {
    await run();
  } finally {
    holder.close();
  }
}

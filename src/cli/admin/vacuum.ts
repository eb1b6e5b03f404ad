import { vacuumSqlite } from '../../store/sqlite/erasure.ts';
import { existingSqlitePath } from './database.ts';

export function vacuum(): void {
  const path = existingSqlitePath();
  if (path === null) throw new Error('This command is for SQLite. On PostgreSQL, run VACUUM FULL.');
  if (!vacuumSqlite(path)) {
    throw new Error('Another process keeps a read open, so old pages remain. End it, and run this again.');
  }
  console.log(`Rewrote ${path}.`);
}

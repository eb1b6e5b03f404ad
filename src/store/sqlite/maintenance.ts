import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';

const MIB = 1024 * 1024;
/** A checkpoint cuts the WAL back to this size, so it is larger only while none can finish. */
const WAL_BYTES = 64 * MIB;

/** For every connection that writes. macOS flushes the disk's own cache only with `fullfsync`. */
export const WRITE_PRAGMAS = `
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  PRAGMA secure_delete = ON;
  PRAGMA journal_size_limit = ${WAL_BYTES};`;

/**
 * Makes the file if it is missing, and keeps other users out of it. SQLite gives a new WAL the file's mode.
 * A file that its group may write was shared on purpose, and is left alone.
 */
export function makePrivate(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // An existing file is never opened here: closing it would drop this process's SQLite locks on it.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  for (const file of [path, `${path}-wal`, `${path}-shm`]) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats && stats.uid === process.getuid?.() && stats.mode & 0o077 && !(stats.mode & 0o020)) {
      chmodSync(file, 0o600);
    }
  }
}

/** The returned function warns when the WAL outgrows its usual size, and again each time that it doubles. */
export function watchWal(path: string): () => string | null {
  let threshold = WAL_BYTES;
  return () => {
    const bytes = statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    if (bytes <= WAL_BYTES) threshold = WAL_BYTES;
    if (bytes <= threshold) return null;
    threshold = 2 * bytes;
    return (
      `The WAL has grown to ${Math.round(bytes / MIB)} MiB, because another process keeps a read open on ${path}. ` +
      'It grows until that reader ends: look for a paused "worklog export" or an open SQL shell.'
    );
  };
}

/** Read-only and not migrated, so that a newer build can back up a database before it upgrades it. */
function readFile<Result>(path: string, work: (db: Sqlite.Database) => Result): Result {
  const db = new Sqlite(path, { readonly: true, fileMustExist: true });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/**
 * Writes one moment of the database, WAL included, to an empty file. SQLite's backup API would start again
 * at every commit of a running server, and would copy free pages, which can hold deleted text.
 */
export function copySqlite(path: string, target: string): void {
  readFile(path, (db) => db.prepare('VACUUM INTO ?').run(target));
}

/** What SQLite finds wrong with the file's pages and indexes. */
export function damageInSqlite(path: string): string[] {
  try {
    const findings = readFile(path, (db) => db.prepare<[], string>('PRAGMA integrity_check').pluck().all());
    return findings.filter((finding) => finding !== 'ok');
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code))
      return [error.message];
    throw error;
  }
}

import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';

const MIB = 1024 * 1024;
/** A checkpoint cuts the WAL back to this size, so it is larger only while none can finish. */
const WAL_BYTES = 64 * MIB;
/** Up to this much data, a VACUUM holds other calls up no longer than one large batch of entries does. */
const VACUUMED_BYTES = 16 * MIB;
const ERASE_TRIES = 5;
const ERASE_RETRY_MS = 20;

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

/** Runs a synchronous step between two of the writer's transactions. False if it closed, or another process was in the way. */
async function whenFree(writer: Sqlite.Database, step: () => boolean): Promise<boolean> {
  for (let tries = 0; tries < ERASE_TRIES; tries++) {
    while (writer.open && writer.inTransaction) await nextTick();
    if (!writer.open) break;
    try {
      if (step()) return true;
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError && /^SQLITE_(BUSY|FULL|IOERR)/.test(error.code))) throw error;
    }
    await sleep(ERASE_RETRY_MS);
  }
  return false;
}

const truncateWal = (db: Sqlite.Database) => db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;

const USED_BYTES =
  'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size';

/**
 * The returned function removes what `secure_delete` leaves. The WAL holds old copies of pages, and is emptied.
 * A page that was rebalanced can hold stale copies of rows in its unused space, which only a VACUUM rewrites.
 * Callers that wait together share one run, and other work gets as much time between runs as the last one took.
 */
export function eraser(writer: Sqlite.Database): () => Promise<boolean> {
  let next: Promise<boolean> | undefined;
  let rested: Promise<unknown> = Promise.resolve();

  function erase(): boolean {
    // This comes first, since a VACUUM would add the whole file to a WAL that a reader keeps from being emptied.
    if (!truncateWal(writer)) return false;
    if (Number(writer.prepare(USED_BYTES).pluck().get()) > VACUUMED_BYTES) return true;
    const start = performance.now();
    writer.exec('VACUUM');
    const isErased = truncateWal(writer);
    rested = sleep(performance.now() - start);
    return isErased;
  }

  return () => {
    next ??= rested
      .then(() => whenFree(writer, erase))
      .finally(() => {
        next = undefined;
      });
    return next;
  };
}

/** For a file of any size. Other processes can read meanwhile, and cannot write. False if one kept the WAL in use. */
export function vacuumSqlite(path: string): boolean {
  const db = new Sqlite(path, { fileMustExist: true });
  try {
    return truncateWal(db.exec(WRITE_PRAGMAS).exec('VACUUM'));
  } finally {
    db.close();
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

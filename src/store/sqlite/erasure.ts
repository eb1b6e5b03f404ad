/*
 * Removes what `secure_delete` leaves. The WAL holds old copies of pages, and is emptied. A page that was
 * rebalanced can hold stale copies of rows in its unused space, which only a VACUUM rewrites.
 */
import { type ChildProcess, execFile } from 'node:child_process';
import { statfsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import type { Erasure, Scope } from '../database.ts';
import { WRITE_PRAGMAS } from './maintenance.ts';

/** Up to this much data, a VACUUM holds other calls up no longer than one large batch of entries does. */
const VACUUMED_AT_ONCE_BYTES = 16 * 1024 * 1024;
const TRIES = 5;
const RETRY_MS = 20;

// The file's `user_version` says whether it needs a VACUUM, so the debt survives a crash. A delete sets STALE
// in its own transaction. A VACUUM sets CLEAN only if no delete has replaced its VACUUMING meanwhile.
const STALE = 0;
const CLEAN = 1;
const VACUUMING = 2;

const stateOf = (db: Sqlite.Database) => db.pragma('user_version', { simple: true });
const beginVacuum = (db: Sqlite.Database) => db.exec(`PRAGMA user_version = ${VACUUMING}`);
const truncateWal = (db: Sqlite.Database) => db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;

function endVacuum(db: Sqlite.Database): boolean {
  db.transaction(() => stateOf(db) === VACUUMING && db.pragma(`user_version = ${CLEAN}`)).immediate();
  return truncateWal(db);
}

const vacuum = (db: Sqlite.Database) => endVacuum(beginVacuum(db).exec('VACUUM'));

const USED_BYTES =
  'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size';
const usedBytes = (db: Sqlite.Database) => Number(db.prepare(USED_BYTES).pluck().get());

/** A process of its own keeps the event loop free, and unlike a thread it can be stopped inside a VACUUM. */
const VACUUM_PROGRAM = `
  const [driver, path, statements] = process.argv.slice(1);
  new (require(driver))(path, { fileMustExist: true }).exec(statements).close();`;
/** The checkpoint is done there too, or the server's next commit would have to copy the whole file. */
const VACUUM_STATEMENTS = `${WRITE_PRAGMAS} VACUUM; PRAGMA wal_checkpoint(PASSIVE);`;

export class SqliteErasure implements Erasure {
  readonly #writer: Sqlite.Database;
  #next: Promise<boolean> | undefined;
  #rested: Promise<unknown> = Promise.resolve();
  #child: ChildProcess | undefined;
  #insists = false;

  constructor(writer: Sqlite.Database) {
    this.#writer = writer;
  }

  get isRewriting(): boolean {
    return this.#child !== undefined;
  }

  get isInsisting(): boolean {
    return this.isRewriting && this.#insists;
  }

  async noteDelete({ db }: Scope): Promise<void> {
    await db.$executeRawUnsafe(`PRAGMA user_version = ${STALE}`);
  }

  /** Callers that wait together share one run, and other work gets as much time between runs as the last one took. */
  eraseDeleted(): Promise<boolean> {
    this.#next ??= this.#rested
      .then(() => this.#whenFree(() => this.#erase()))
      .finally(() => {
        this.#next = undefined;
      });
    return this.#next;
  }

  #erase(): boolean {
    // This comes first, since a VACUUM would add the whole file to a WAL that a reader keeps from being emptied.
    if (!truncateWal(this.#writer)) return false;
    if (usedBytes(this.#writer) > VACUUMED_AT_ONCE_BYTES) return true;
    const start = performance.now();
    const isErased = vacuum(this.#writer);
    this.#rested = sleep(performance.now() - start);
    return isErased;
  }

  needsRewrite(): boolean {
    return stateOf(this.#writer) !== CLEAN && usedBytes(this.#writer) > VACUUMED_AT_ONCE_BYTES;
  }

  async rewrite(signal: AbortSignal, insists = false): Promise<boolean> {
    const writer = this.#writer;
    const folder = dirname(writer.name);
    const { bavail, bsize } = statfsSync(folder);
    // A copy and the WAL each take the file's size. Running out would fail other writes too.
    if (bavail * bsize < 2.2 * usedBytes(writer)) {
      throw new Error('The disk needs free space of more than twice the size of the database.');
    }
    if (!(await this.#whenFree(() => truncateWal(writer) && !!beginVacuum(writer)))) return false;

    const driver = createRequire(import.meta.url).resolve('better-sqlite3');
    const running = promisify(execFile)(
      process.execPath,
      ['--input-type=commonjs', '--eval', VACUUM_PROGRAM, '--', driver, writer.name, VACUUM_STATEMENTS],
      { env: { SQLITE_TMPDIR: folder }, signal, killSignal: 'SIGKILL' },
    );
    this.#child = running.child;
    this.#insists = insists;
    try {
      await running;
      return await this.#whenFree(() => endVacuum(writer));
    } catch (error) {
      // SQLite rolls an unfinished VACUUM back. Its pages are still in the WAL.
      await this.#whenFree(() => truncateWal(writer));
      if (running.child.killed) return false;
      throw error;
    } finally {
      this.#child = undefined;
    }
  }

  giveWay(): void {
    this.#child?.kill('SIGKILL');
  }

  /** Runs a synchronous step between two of the writer's transactions. False if it closed, or another process was in the way. */
  async #whenFree(step: () => boolean): Promise<boolean> {
    const writer = this.#writer;
    for (let tries = 0; tries < TRIES; tries++) {
      while (writer.open && writer.inTransaction) await nextTick();
      if (!writer.open) break;
      try {
        if (step()) return true;
      } catch (error) {
        if (!(error instanceof Sqlite.SqliteError && /^SQLITE_(BUSY|FULL|IOERR)/.test(error.code)))
          throw error;
      }
      await sleep(RETRY_MS);
    }
    return false;
  }
}

/** For a file of any size. Other processes can read meanwhile, and cannot write. False if one kept the WAL in use. */
export function vacuumSqlite(path: string): boolean {
  const db = new Sqlite(path, { fileMustExist: true });
  try {
    return vacuum(db.exec(WRITE_PRAGMAS));
  } finally {
    db.close();
  }
}

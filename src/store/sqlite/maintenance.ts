import Sqlite from 'better-sqlite3';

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

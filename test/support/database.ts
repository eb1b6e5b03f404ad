import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import pg from 'pg';

const POSTGRES_URL = process.env.WORKLOG_TEST_POSTGRES_URL;

export const isPostgres = Boolean(POSTGRES_URL);

export interface ScratchDatabase {
  url: string;
  /** The SQLite file; empty on PostgreSQL. */
  path: string;
  /** Runs one statement behind the server's back. Quote table and column names, so that it suits both. */
  sql(statement: string): Promise<any[]>;
  drop(): Promise<void>;
}

const LOCK_WAIT_MS = 5000;

/** SQLite's own wait would block this process, and with it the server whose commit holds the lock. */
async function onSqlite(path: string, statement: string): Promise<any[]> {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(10)) {
    const db = new Sqlite(path, { timeout: 0 });
    try {
      const prepared = db.prepare(statement);
      if (prepared.reader) return prepared.all();
      prepared.run();
      return [];
    } catch (error: any) {
      if (!error.code?.startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
    } finally {
      db.close();
    }
  }
}

export function scratchSqlite(): ScratchDatabase {
  const folder = mkdtempSync(join(tmpdir(), 'worklog-test-'));
  const path = join(folder, 'worklog.db');
  return {
    url: `file:${path}`,
    path,
    sql: (statement) => onSqlite(path, statement),
    drop: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

async function onPostgres(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(statement)).rows;
  } finally {
    await client.end();
  }
}

export async function scratchPostgres(clusterUrl: string): Promise<ScratchDatabase> {
  const name = `worklog_${randomBytes(6).toString('hex')}`;
  await onPostgres(clusterUrl, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(clusterUrl), { pathname: name }).href;
  // Tests poll, and each new connection would start a process on the server.
  const pool = new pg.Pool({ connectionString: url, idleTimeoutMillis: 200 }).on('error', () => {});
  return {
    url,
    path: '',
    sql: async (statement) => (await pool.query(statement)).rows,
    drop: async () => void (await onPostgres(clusterUrl, `DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** A SQLite file, or a PostgreSQL database when WORKLOG_TEST_POSTGRES_URL is set. */
export const scratchDatabase = async () => (POSTGRES_URL ? scratchPostgres(POSTGRES_URL) : scratchSqlite());

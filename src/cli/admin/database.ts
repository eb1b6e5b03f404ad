import { existsSync } from 'node:fs';
import { readSettings } from '../../server/settings.ts';
import type { Database } from '../../store/database.ts';
import { isPostgresUrl, openDatabase, sqlitePathOf } from '../../store/open-database.ts';
import { Store } from '../../store/store.ts';

const configuredUrl = () => readSettings(process.env).databaseUrl;

/** Null on PostgreSQL. */
export function configuredSqlitePath(): string | null {
  const url = configuredUrl();
  return isPostgresUrl(url) ? null : sqlitePathOf(url);
}

/** Null on PostgreSQL. Opening a mistyped path would make an empty database, and report it as sound. */
export function existingSqlitePath(): string | null {
  const path = configuredSqlitePath();
  if (path !== null && !existsSync(path))
    throw new Error(`There is no database at ${path}. Set WORKLOG_DATABASE_URL.`);
  return path;
}

export async function withExistingDatabase(work: (database: Database) => Promise<void>): Promise<void> {
  existingSqlitePath();
  const database = await openDatabase(configuredUrl());
  try {
    await work(database);
  } finally {
    await database.close();
  }
}

/** Works on the configured database directly, whether or not a server is running on it. */
export async function withStore<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = new Store(await openDatabase(configuredUrl()));
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

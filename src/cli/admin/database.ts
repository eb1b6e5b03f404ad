import { existsSync } from 'node:fs';
import { readUserSettings } from '../../client/user-settings.ts';
import { readSettings, type Settings } from '../../server/settings.ts';
import type { Database } from '../../store/database.ts';
import { isPostgresUrl, openDatabase, sqlitePathOf } from '../../store/open-database.ts';
import { Store } from '../../store/store.ts';

/**
 * The server's settings, from the variables. If those name no database and this folder has none, the ones that
 * `worklog init` stored fill in.
 */
export function configuredSettings(): Settings {
  const { env } = process;
  const settings = readSettings(env);
  if (env.WORKLOG_DATABASE_URL?.trim() || existsSync(sqlitePathOf(settings.databaseUrl))) return settings;
  const given = Object.entries(env).filter(([, value]) => value?.trim());
  return readSettings({ ...readUserSettings(env)?.server, ...Object.fromEntries(given) });
}

/** Null on PostgreSQL. */
export function configuredSqlitePath({ databaseUrl: url } = configuredSettings()): string | null {
  return isPostgresUrl(url) ? null : sqlitePathOf(url);
}

/** Null on PostgreSQL. Opening a mistyped path would make an empty database, and report it as sound. */
export function existingSqlitePath(settings = configuredSettings()): string | null {
  const path = configuredSqlitePath(settings);
  if (path !== null && !existsSync(path))
    throw new Error(`There is no database at ${path}. Set WORKLOG_DATABASE_URL.`);
  return path;
}

export async function withExistingDatabase(work: (database: Database) => Promise<void>): Promise<void> {
  existingSqlitePath();
  const database = await openDatabase(configuredSettings().databaseUrl);
  try {
    await work(database);
  } finally {
    await database.close();
  }
}

/** Works on the configured database directly, whether or not a server is running on it. */
export async function withStore<Result>(
  work: (store: Store) => Promise<Result>,
  { databaseUrl } = configuredSettings(),
): Promise<Result> {
  const store = new Store(await openDatabase(databaseUrl));
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Database } from './database.ts';
import { finishReindexing } from './reindex.ts';
import { finishUpgrading } from './upgrade.ts';

export const isPostgresUrl = (url: string) => /^postgres(ql)?:/i.test(url);

export const sqlitePathOf = (url: string) =>
  url.startsWith('file://') ? fileURLToPath(url) : resolve(url.slice('file:'.length));

/** Connects, applies the migrations that the database lacks, and does what their SQL cannot. */
export async function openDatabase(url: string): Promise<Database> {
  const database = await connect(url);
  try {
    await finishReindexing(database);
    await finishUpgrading(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Only the driver in use is loaded. */
async function connect(url: string): Promise<Database> {
  if (isPostgresUrl(url)) {
    const { openPostgres } = await import('./postgres/database.ts');
    return openPostgres(url);
  }
  const { openSqlite } = await import('./sqlite/database.ts');
  return openSqlite(sqlitePathOf(url));
}

import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Database } from './database.ts';

export const isPostgresUrl = (url: string) => /^postgres(ql)?:/i.test(url);

export const sqlitePathOf = (url: string) =>
  url.startsWith('file://') ? fileURLToPath(url) : resolve(url.slice('file:'.length));

/** Connects, and applies the migrations that the database lacks. Only the driver in use is loaded. */
export async function openDatabase(url: string): Promise<Database> {
  if (isPostgresUrl(url)) {
    const { openPostgres } = await import('./postgres/database.ts');
    return openPostgres(url);
  }
  const { openSqlite } = await import('./sqlite/database.ts');
  return openSqlite(sqlitePathOf(url));
}

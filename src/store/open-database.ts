import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Database } from './database.ts';
import { openSqlite } from './sqlite/database.ts';

export const sqlitePathOf = (url: string) =>
  url.startsWith('file://') ? fileURLToPath(url) : resolve(url.slice('file:'.length));

/** Connects, and applies the migrations that the database lacks. */
export function openDatabase(url: string): Promise<Database> {
  return openSqlite(sqlitePathOf(url));
}

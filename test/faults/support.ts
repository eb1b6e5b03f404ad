import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';
import { Api } from '../support/api.ts';
import { isPostgres, type ScratchDatabase } from '../support/database.ts';
import { type ProcessOptions, spawnServer } from '../support/process.ts';

export { databaseForTest, problemsIn, serverForTest } from '../admin/operator.ts';
export { push } from '../admin/sample-mind.ts';

/** How often each fault is repeated. `npm run faults` raises it. */
const ROUNDS = Number(process.env.WORKLOG_FAULT_ROUNDS || 1);
if (!Number.isInteger(ROUNDS) || ROUNDS < 1) throw new Error('WORKLOG_FAULT_ROUNDS must be 1 or more.');

export const rounds = (least = 1) => upTo(Math.max(ROUNDS, least));
export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** The limit only ends a test that would hang. */
export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** A first start in a process of its own, with a caller that holds its agent key. */
export async function processForTest(database: ScratchDatabase, options?: ProcessOptions) {
  const server = await spawnServer(database.url, options);
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  return { server, agent: new Api(server.url, server.agentKey) };
}

/** Keeps every writer out, as a forgotten transaction in a SQL shell would. Resolves to the release. */
export async function holdWriteLock({ url, path }: ScratchDatabase): Promise<() => Promise<unknown>> {
  if (!isPostgres) {
    const db = new Sqlite(path).exec('BEGIN IMMEDIATE');
    return async () => db.close();
  }
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  await client.query('BEGIN; LOCK TABLE "Mind" IN EXCLUSIVE MODE');
  return () => client.end();
}

export const storedContents = async (database: ScratchDatabase) =>
  (await database.sql('SELECT "content" FROM "Entry" ORDER BY "position"')).map((row) => row.content);

import pg from 'pg';
import { onTestFinished } from 'vitest';
import type { Api } from '../support/api.ts';
import { type ScratchDatabase, scratchDatabase } from '../support/database.ts';
import { PushEntryDocument, type PushEntryInput } from '../support/generated/graphql.ts';
import { startTestServer } from '../support/server.ts';

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

export const push = async (api: Api, input: PushEntryInput) =>
  (await api.request(PushEntryDocument, { input })).pushEntry;

/* What these three make lasts until the end of the test. */

export async function databaseForTest() {
  const database = await scratchDatabase();
  onTestFinished(() => database.drop());
  return database;
}

export async function serverForTest(database: ScratchDatabase, url = database.url) {
  const server = await startTestServer({ database: { ...database, url } });
  onTestFinished(() => server.close());
  return server;
}

/** Runs the statement in a transaction that stays open. Returns the function that ends it. */
export async function holdLock({ url }: ScratchDatabase, statement: string) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN; ${statement}`);
  return () => client.query('ROLLBACK');
}

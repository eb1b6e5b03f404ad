import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Progress } from '../../src/services/admin/export-mind.ts';
import { exportMind } from '../../src/services/admin/export-mind.ts';
import { importMind } from '../../src/services/admin/import-mind.ts';
import { verifyMinds } from '../../src/services/admin/verify.ts';
import type { Database } from '../../src/store/database.ts';
import { openDatabase } from '../../src/store/open-database.ts';
import { Store } from '../../src/store/store.ts';
import { type ScratchDatabase, scratchDatabase } from '../support/database.ts';
import { startTestServer, type TestServerOptions } from '../support/server.ts';

/* What the commands do, on connections of their own but without the seconds that a process costs. */

export async function opened<Result>(
  { url }: { url: string },
  work: (database: Database) => Promise<Result>,
) {
  const database = await openDatabase(url);
  return work(database).finally(() => database.close());
}

export async function exported(source: ScratchDatabase, mind: string): Promise<string> {
  let file = '';
  const write = async (pages: AsyncIterable<string>) => {
    file = await text(pages);
  };
  await opened(source, (database) => exportMind(database, mind, write, () => {}));
  return file;
}

export function imported(
  target: ScratchDatabase,
  file: string | Buffer | AsyncIterable<Buffer>,
  { name, onProgress = () => {} }: { name?: string; onProgress?: Progress } = {},
) {
  const bytes = typeof file === 'string' || Buffer.isBuffer(file) ? Readable.from([Buffer.from(file)]) : file;
  return opened(target, (database) => importMind(new Store(database), bytes, name, onProgress));
}

export async function problemsIn(source: { url: string }, mind?: string): Promise<string[]> {
  const problems: string[] = [];
  const onProblem = (_mind: string, problem: string) => problems.push(problem);
  await opened(source, (database) =>
    verifyMinds(database, mind, { onProblem, onMind() {}, onProgress() {} }),
  );
  return problems;
}

export async function databaseForTest() {
  const database = await scratchDatabase();
  onTestFinished(() => database.drop());
  return database;
}

export async function serverForTest(options?: TestServerOptions) {
  const server = await startTestServer(options);
  onTestFinished(() => server.close());
  return server;
}

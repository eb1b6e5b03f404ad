import { on } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import { Api } from '../support/api.ts';
import { type ScratchDatabase, scratchDatabase, scratchSqlite } from '../support/database.ts';
import { CLI, runCli, type ServerProcess, spawnServer } from '../support/process.ts';
import { rawSocket } from './raw-socket.ts';
import { databaseForTest, push, rounds, upTo } from './support.ts';

const ENTRIES = 250;
const WORKLOG_BYTES = ENTRIES * LIMITS.contentBytes;
/** The one long worklog, of 62 MiB, cannot fit in these heaps beside the program itself. */
const SERVER = ['--max-old-space-size=96', ...CLI];
const COMMAND = ['--max-old-space-size=64', ...CLI];

let database: ScratchDatabase;
let server: ServerProcess;
let agent: Api;
let start: string;

beforeAll(async () => {
  database = await scratchDatabase();
  server = await spawnServer(database.url, { node: SERVER });
  agent = new Api(server.url, server.agentKey);
  const pushAll = (entries: object[]) =>
    agent.request(
      'mutation ($entries: [PushEntryInput!]!) { pushEntries(input: { entries: $entries }) { __typename } }',
      { entries },
    );
  await pushAll(upTo(499).map((index) => ({ taskId: `short-${index}`, content: 'Short' })));
  start = (await agent.request('{ viewer { cursor } }')).viewer.cursor;
  const long = { taskId: 'long', content: '.'.repeat(LIMITS.contentBytes) };
  for (const _ of upTo(ENTRIES / 10)) await pushAll(upTo(10).map(() => long));
}, 180_000);

afterAll(async () => {
  await server.stop('SIGKILL');
  await database.drop();
});

async function overSocket(query: string) {
  const stream = await agent.subscribe(query);
  return stream.next().finally(stream.close);
}

it.each([
  [
    '500 worklogs of 500 entries',
    '{ worklogs(first: 500) { nodes { entries(first: 500) { nodes { content } } } } }',
    'queryCost',
  ],
  ['a page of 250 entries of 256 KiB', '{ entries(first: 500) { nodes { content } } }', 'responseBytes'],
  ['a transcript of 62 MiB', '{ worklog(taskId: "long") { transcript } }', 'responseBytes'],
  [
    'one entry under 500 aliases',
    `{ entries(taskId: "long", first: 1) { nodes { ${upTo(500).map((index) => `a${index}: content`)} } } }`,
    'responseBytes',
  ],
])('under a memory cap, %s is refused', async (_, query, limit) => {
  for (const _ of rounds()) {
    const calls = upTo(10).flatMap(() => [agent.request(query), overSocket(query)]);
    await Promise.all(
      calls.map((call) => expect(call).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED', limit })),
    );
  }
  expect((await push(agent, 'short-0', 'Still here')).content).toBe('Still here');
});

it('under a memory cap, a worklog of any size is streamed and checked', async () => {
  const response = await fetch(`${server.url}/worklog/long?format=text`, { headers: agent.headers });
  let bytes = 0;
  for await (const chunk of response.body!) bytes += chunk.length;
  expect(bytes).toBeGreaterThan(WORKLOG_BYTES);
  const { worklog } = await agent.request('{ worklog(taskId: "long") { integrity { intact } } }');
  expect(worklog.integrity.intact).toBe(true);
});

it('under a memory cap, a stalled subscriber delays nobody and misses nothing', async () => {
  async function follow() {
    const socket = await rawSocket(agent);
    const messages = on(socket, 'message', { close: ['close'] });
    socket.pause();
    socket.subscribe(1, `subscription { entryAdded(taskId: "long", after: "${start}") { number content } }`);
    return async () => {
      socket.resume();
      const numbers: number[] = [];
      for await (const [message] of messages) {
        if (numbers.push(JSON.parse(message).payload.data.entryAdded.number) === ENTRIES) break;
      }
      socket.close();
      return numbers;
    };
  }
  const [readStalled, readPrompt] = [await follow(), await follow()];
  const all = upTo(ENTRIES).map((index) => index + 1);
  expect(await readPrompt()).toEqual(all);
  expect(await readStalled()).toEqual(all);
});

it('under a memory cap, a mind is exported, imported and verified', async () => {
  const place = scratchSqlite();
  onTestFinished(() => place.drop());
  const file = join(place.path, '../default.jsonl');
  const target = await databaseForTest();
  const worklog = ({ url }: ScratchDatabase, ...args: string[]) =>
    runCli(args, { node: COMMAND, env: { WORKLOG_DATABASE_URL: url } });

  expect(await worklog(database, 'export', '--mind', 'default', file)).toMatchObject({ code: 0 });
  expect(statSync(file).size).toBeGreaterThan(WORKLOG_BYTES);
  expect(await worklog(target, 'import', file)).toMatchObject({ code: 0 });
  expect(await worklog(target, 'verify')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('intact (500 worklogs'),
  });
});

import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { text as readAll } from 'node:stream/consumers';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { http, json } from './http.ts';

const server = useTestServer();
/** More than one response may load, and more than the sockets between the two ends can hold. */
const ENTRIES = 120;
const CONTENT = 'x'.repeat(LIMITS.contentBytes);

let agent: Api;
beforeAll(async () => {
  ({ agent } = await server.newMind('big'));
  for (let at = 0; at < ENTRIES; at++) await http(agent, '/worklog/big', json({ content: CONTENT }));
});
afterEach(() => void vi.restoreAllMocks());

/** A reply that nobody reads yet. */
async function open(path: string, { headers } = agent): Promise<IncomingMessage> {
  const [response] = await once(get(server.url + path, { headers }), 'response');
  return response;
}

function watchChunks() {
  const { chunks } = server.services.reports;
  const seen = { entries: 0, ended: false };
  vi.spyOn(server.services.reports, 'chunks').mockImplementation(async function* (...args) {
    try {
      for await (const chunk of chunks(...args)) {
        seen.entries += chunk.length;
        yield chunk;
      }
    } finally {
      seen.ended = true;
    }
  });
  return seen;
}

test('a worklog past the response limit is refused as a page and streamed whole', async () => {
  expect((await http(agent, '/worklog?limit=500')).body).toMatchObject({ limit: 'responseBytes' });
  const { entries } = (await http(agent, '/worklog/big')).body;
  expect(entries.map((entry) => entry.content === CONTENT && entry.number)).toEqual(
    Array.from({ length: ENTRIES }, (_, at) => at + 1),
  );
  expect((await http(agent, '/worklog/big?format=md')).text.match(/^## /gm)).toHaveLength(ENTRIES);
});

test('nothing is loaded ahead for a client that does not read, and loading ends when it leaves', async () => {
  const seen = watchChunks();
  const response = await open('/worklog/big');
  // Reports take turns, so by the end of this one an unchecked stream would have loaded everything.
  await agent.request('{ worklog(taskId: "big") { integrity { intact } } }');
  expect(seen.entries).toBeLessThan(ENTRIES / 2);

  response.destroy();
  await expect.poll(() => seen.ended, { timeout: 20_000 }).toBe(true);
  expect(seen.entries).toBeLessThan(ENTRIES / 2);
  expect(server.logs.filter((line) => line.err)).toEqual([]);
});

test('revoking a key cuts its stream', async () => {
  const seen = watchChunks();
  const key = await server.services.keys.create({ mind: 'big', role: 'VIEWER', label: 'leaving' });
  const response = await open('/worklog/big', server.api(key));
  await server.services.keys.revoke(key);
  await expect.poll(() => seen.ended, { timeout: 20_000 }).toBe(true);
  await expect(readAll(response)).rejects.toThrow('aborted');
});

test('a stream holds the entries that were there when it began', async () => {
  const response = await open('/worklog/big');
  await http(agent, '/worklog/big', json({ content: 'Later' }));
  const { task, entries } = JSON.parse(await readAll(response));
  expect([task.entry_count, entries.length]).toEqual([ENTRIES, ENTRIES]);
});

test('a delete in mid-stream breaks the connection, so the part cannot pass for the whole', async () => {
  const response = await open('/worklog/big?format=text');
  await http(agent, '/worklog/big', { method: 'DELETE' });
  await expect(readAll(response)).rejects.toThrow('aborted');
});

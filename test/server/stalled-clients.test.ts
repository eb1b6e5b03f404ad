import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import WebSocket from 'ws';
import { LIMITS } from '../../src/domain/limits.ts';
import { rawSocket } from '../faults/raw-socket.ts';
import { http, json } from '../rest/http.ts';
import type { Api } from '../support/api.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { cursorOf, push, pushAll } from '../support/worklogs.ts';

const MIB = 1024 * 1024;
const LONG = 'x'.repeat(LIMITS.contentBytes);
/** Of 12 MiB, which is more than the kernel buffers. */
const ALIASES = Array.from({ length: 48 }, (_, at) => `a${at}: content`);
const LARGE_QUERY = `{ entries(first: 1) { nodes { ${ALIASES} } } }`;

const env = { WORKLOG_METRICS_TOKEN: 'token' };
const server = useTestServer({ env });
const impatient = useTestServer({ env, heartbeatMs: 1000 });
const sockets: Socket[] = [];
let noisy: TestMind;
let quiet: TestMind;
let largeEvents: string;

beforeAll(async () => {
  [noisy, quiet] = [await server.newMind(), await server.newMind()];
  largeEvents = `subscription { entryAdded(after: "${await cursorOf(noisy.agent)}") { ${ALIASES} } }`;
  for (const { agent } of [noisy, quiet]) await push(agent, 't', LONG);
});
const hangUp = () => {
  for (const socket of sockets.splice(0)) socket.destroy();
};
afterEach(hangUp);

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

async function gauge(name: string, { url } = server) {
  const metrics = await (
    await fetch(`${url}/metrics`, { headers: { authorization: 'Bearer token' } })
  ).text();
  return Number(new RegExp(`^worklog_${name} (.*)`, 'm').exec(metrics)![1]);
}
const inFlight = (of = server) => gauge('bytes_in_flight', of);
const waiting = () => gauge('waiting_transfers');

/** Sends a POST, or only its start if `length` promises more, and reads nothing. */
function rawPost(api: Api, path: string, body: string, length = body.length, accept = '*/*') {
  const socket = connect(Number(new URL(api.endpoint).port), '127.0.0.1').on('error', () => {});
  const headers = Object.entries({ ...api.headers, host: 'test', accept, 'content-length': length });
  socket.write(
    `POST ${path} HTTP/1.1\r\n${headers.map((pair) => `${pair.join(': ')}\r\n`).join('')}\r\n${body}`,
  );
  sockets.push(socket);
  return socket;
}
const stalledUpload = (api: Api, path = '/graphql') => rawPost(api, path, ' '.repeat(MIB / 8), 4 * MIB);
const unreadReply = (api: Api) => rawPost(api, '/graphql', JSON.stringify({ query: LARGE_QUERY }));

test.each(['/graphql', '/worklog/push', '/mcp'])(
  '%s refuses a bad key before a large body ends',
  async (path) => {
    for (const key of [undefined, 'wl_unknown']) {
      const [answer] = await once(stalledUpload(server.api(key), path), 'data');
      expect(String(answer)).toMatch(/unauthenticated/i);
    }
    expect(await inFlight()).toBe(0);
  },
);

test.each([
  [
    'stalled uploads',
    () => ['/graphql', '/worklog/push', '/mcp'].map((path) => stalledUpload(noisy.agent, path)),
  ],
  ['unread replies', () => unreadReply(noisy.agent)],
  [
    'unread events',
    () =>
      rawPost(
        noisy.agent,
        '/graphql',
        JSON.stringify({ query: largeEvents }),
        undefined,
        'text/event-stream',
      ),
  ],
])("one mind's %s hold its share at most, and delay only its own large calls", async (_, stall) => {
  for (let round = 0; round < 5; round++) stall();
  await eventually(async () => expect(await waiting()).toBeGreaterThanOrEqual(3));
  const ownLargeRead = noisy.viewer.request(LARGE_QUERY);

  expect((await quiet.viewer.request(LARGE_QUERY)).entries.nodes[0].a47).toBe(LONG);
  expect((await http(quiet.agent, '/worklog/t', json({ content: LONG }))).status).toBe(200);
  expect((await noisy.agent.request('{ viewer { role } }')).viewer.role).toBe('AGENT');
  await eventually(async () => expect(await inFlight()).toBeLessThanOrEqual(LIMITS.bytesInFlightPerMind));

  hangUp();
  expect((await ownLargeRead).entries.nodes[0].a47).toBe(LONG);
  await eventually(async () => expect([await inFlight(), await waiting()]).toEqual([0, 0]));
});

test('more large calls than fit at once are all served, on every transport', async () => {
  const { agent } = await server.newMind();
  const entries = Array.from({ length: 12 }, () => ({ taskId: 't', content: LONG }));
  await pushAll(agent, entries);
  const client = agent.socket();
  const overSocket = async (query: string, variables = {}) =>
    (await client.iterate({ query, variables }).next()).value;
  const upload = 'mutation ($input: PushEntryInput!) { pushEntry(input: $input) { __typename } }';
  const replies = await Promise.all(
    [1, 2, 3, 4].flatMap(() => [
      agent.send(LARGE_QUERY),
      overSocket(LARGE_QUERY),
      overSocket(upload, { input: entries[0] }),
      http(agent, '/worklog/t').then(({ body }) => ({ data: body.entries })),
    ]),
  );
  expect(replies.map(({ data, errors }: any) => errors ?? Boolean(data))).toEqual(replies.map(() => true));
  await eventually(async () => expect(await inFlight()).toBe(0));
  await client.dispose();
});

test('large events reach a subscriber in order, and hold no memory afterwards', async () => {
  const { agent } = await server.newMind();
  const stream = await agent.subscribe(`subscription { entryAdded { number ${ALIASES.slice(0, 8)} } }`);
  await pushAll(
    agent,
    [LONG, 'short', LONG].map((content) => ({ taskId: 't', content })),
  );
  const seen = (await stream.take(3)).map(({ entryAdded }) => [entryAdded.number, entryAdded.a7.length]);
  expect(seen).toEqual([
    [1, LONG.length],
    [2, 5],
    [3, LONG.length],
  ]);
  await eventually(async () => expect(await inFlight()).toBe(0));
  await stream.close();
});

test('a write whose large result finds no room is stored once, and says so', async () => {
  const { agent } = await server.newMind();
  const aliases = Array.from({ length: 60 }, (_, at) => `a${at}: content`);
  const query = `mutation { pushEntry(input: { taskId: "t", content: "${LONG}" }) { entry { ${aliases} } } }`;
  const small = `mutation { pushEntry(input: { taskId: "t", content: "x" }) {
    worklog { entries(first: 1) { nodes { ${aliases} } } } } }`;
  await agent.request(query);
  for (const count of [1, 2, 3]) {
    rawPost(agent, '/graphql', JSON.stringify({ query: small }));
    await eventually(async () => expect(await inFlight()).toBeGreaterThan(count * 15 * MIB));
  }
  await expect(agent.request(small)).rejects.toMatchObject({
    limit: 'bytesInFlight',
    message: expect.stringContaining('was stored'),
  });
  expect((await agent.request('{ worklog(taskId: "t") { entryCount } }')).worklog.entryCount).toBe(5);
});

test('an upload or reply that makes no progress is dropped', async () => {
  const { agent } = await impatient.newMind();
  await push(agent, 't', LONG);
  const upload = stalledUpload(agent).resume();
  const reply = unreadReply(agent);
  await eventually(async () => expect(await inFlight(impatient)).toBeGreaterThan(12 * MIB));
  await eventually(() => expect(upload.closed).toBe(true));
  await eventually(async () => expect(await inFlight(impatient)).toBe(0));
  expect((await text(reply).catch(() => '')).length).toBeLessThan(12 * MIB);
});

test('long URLs that stall are held to one share, and give it back', async () => {
  const start = `GET /worklog/push?task_id=t&content=${'x'.repeat(MIB - 1000)}`;
  for (let count = 0; count < LIMITS.unmeteredConnections + 40; count++) {
    sockets.push(
      connect(Number(new URL(server.url).port), '127.0.0.1')
        .on('error', () => {})
        .resume(),
    );
    sockets.at(-1)!.write(start);
  }
  await eventually(() => expect(sockets.filter(({ closed }) => closed).length).toBeGreaterThanOrEqual(8));
  expect(await inFlight()).toBeLessThanOrEqual(LIMITS.bytesInFlightPerMind);
  hangUp();
  await eventually(async () => expect(await inFlight()).toBe(0));
  expect((await http(quiet.agent, `/worklog/push?task_id=t&content=${LONG}`)).status).toBe(200);
  expect(await inFlight()).toBe(0);
});

test('pipelined requests are answered one after another', async () => {
  const request = `GET /worklog/t HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer ${noisy.agent.key}\r\n`;
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write(`${request}\r\n`.repeat(3).concat(request, 'Connection: close\r\n\r\n'));
  expect((await text(socket)).match(/HTTP\/1.1 200/g)).toHaveLength(4);
});

test('a websocket with no valid key may not send a large message', async () => {
  const unnamed = new WebSocket(noisy.agent.endpoint.replace('http', 'ws'), 'graphql-transport-ws');
  await once(unnamed, 'open');
  for (const socket of [unnamed, await rawSocket(server.api('wl_unknown'))]) {
    const closed = new Promise((resolve) => socket.on('error', () => {}).once('close', resolve));
    socket.send('x'.repeat(MIB / 4), { fin: false });
    expect(await closed).toBe(4403);
  }
});

test('a websocket that sends no key is told so by each operation, and is then closed', async () => {
  const socket = new WebSocket(impatient.api().endpoint.replace('http', 'ws'), 'graphql-transport-ws');
  const closed = once(socket, 'close');
  const answerTo = async (message: object) => {
    socket.send(JSON.stringify(message));
    return String(await once(socket, 'message'));
  };
  await once(socket, 'open');
  await answerTo({ type: 'connection_init' });
  const query = '{ viewer { role } }';
  expect(await answerTo({ type: 'subscribe', id: '1', payload: { query } })).toContain('UNAUTHENTICATED');
  expect((await closed)[0]).toBe(4403);
});

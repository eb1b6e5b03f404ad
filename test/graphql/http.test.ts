import { hash } from 'node:crypto';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { eventTypes } from '../support/worklogs.ts';

const server = useTestServer();
const PUSH = 'mutation { pushEntry(input: { taskId: "t", content: "café" }) { entry { content } } }';
const BODY = JSON.stringify({ query: PUSH });
let agent: Api;
beforeAll(async () => {
  ({ agent } = await server.newMind());
});

async function post(api: Api, body: string | Buffer, headers: object = {}) {
  const response = await fetch(api.endpoint, {
    method: 'POST',
    headers: { ...api.headers, ...headers },
    body,
  });
  return { status: response.status, ...((await response.json()) as any) };
}

test.each([
  ['Latin-1', Buffer.from(BODY, 'latin1'), {}, 400, /UTF-8/],
  ['UTF-16', Buffer.from(`\ufeff${BODY}`, 'utf16le'), {}, 400, /UTF-8/],
  ['cut-off JSON', BODY.slice(0, -5), {}, 400, /JSON/],
  ['a field sent twice', `{"query":"{__typename}",${BODY.slice(1)}`, {}, 400, /twice/],
  [
    'a form content type',
    BODY,
    { 'content-type': 'application/x-www-form-urlencoded' },
    415,
    /application\/json/,
  ],
  ['compression', BODY, { 'content-encoding': 'gzip' }, 400, /compressed/],
  ['a JSON null', 'null', {}, 400, /object/],
  ['a list of operations', `[${BODY}]`, {}, 400, /[Bb]atch/],
])('a body with %s is refused, naming the cause', async (_, body, headers, status, cause) => {
  expect(await post(agent, body, headers)).toMatchObject({
    status,
    errors: [{ message: expect.stringMatching(cause) }],
  });
  expect(await eventTypes(agent)).toEqual([]);
});

test('a byte order mark, and other cases in headers, change nothing', async () => {
  const own = (await server.newMind()).agent;
  const headers = { 'content-type': 'Application/JSON; charset=UTF-8', authorization: `bearer  ${own.key}` };
  for (const reply of [
    await post(own, `\ufeff${BODY}\r\n`, headers),
    await post(own, PUSH, { 'content-type': 'application/graphql' }),
  ]) {
    expect(reply.data.pushEntry.entry.content).toBe('café');
  }
});

test('GET reads without being cached, and never writes', async () => {
  const get = (query: string) =>
    fetch(`${agent.endpoint}?${new URLSearchParams({ query })}`, { headers: agent.headers });
  const read = await get('{ viewer { role } }');
  expect([read.headers.get('cache-control'), await read.json()]).toEqual([
    'no-store',
    { data: { viewer: { role: 'AGENT' } } },
  ]);
  expect((await get(PUSH)).status).toBe(405);
  expect(await eventTypes(agent)).toEqual([]);
});

test.each([
  ['{ viewer {', 'GRAPHQL_PARSE_FAILED'],
  ['{ viewer { name } }', 'GRAPHQL_VALIDATION_FAILED'],
  ['query A { __typename } query B { __typename }', 'BAD_USER_INPUT'],
])('%s fails with %s', async (query, code) => {
  await expect(agent.request(query)).rejects.toMatchObject({ code });
});

test('a subscription that cannot be delivered as JSON is refused and leaves nothing open', async () => {
  const body = JSON.stringify({ query: 'subscription { activity { cursor } }' });
  const response = await fetch(agent.endpoint, {
    method: 'POST',
    headers: { ...agent.headers, accept: 'application/json' },
    body,
  });
  expect(response.status).toBe(406);
  await expect.poll(() => server.services.activity.openFeeds(), { timeout: 10_000 }).toBe(0);
});

test('/healthz needs no key', async () => {
  const response = await fetch(`${server.url}/healthz`);
  expect([response.status, await response.json()]).toEqual([200, { status: 'ok' }]);
});

test('a URL with raw non-ASCII text is told to percent-encode it', async () => {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write('GET /worklog/push?task_id=t&content=café HTTP/1.1\r\nHost: test\r\n\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 400 .*"bad_user_input".*Percent-encode/s);
});

test("a persisted query runs in its caller's own mind, and a wrong hash registers nothing", async () => {
  const query = '{ viewer { persisted: mind } }';
  const send = (api: Api, text?: string, version = 1) => {
    const extensions = { persistedQuery: { version, sha256Hash: hash('sha256', query) } };
    return post(api, JSON.stringify({ query: text, extensions }));
  };
  const codeOf = async (reply: Promise<any>) => (await reply).errors[0].extensions.code;
  expect(await codeOf(send(agent, '{ __typename }'))).toBe('PERSISTED_QUERY_MISMATCH');
  expect(await codeOf(send(agent, query, 2))).toBe('PERSISTED_QUERY_NOT_SUPPORTED');
  expect(await send(agent)).toMatchObject({ status: 200, errors: [{ message: 'PersistedQueryNotFound' }] });

  await send(agent, query);
  const other = await server.newMind();
  expect((await send(other.viewer)).data).toEqual({ viewer: { persisted: other.name } });
  expect(await codeOf(send(server.api()))).toBe('UNAUTHENTICATED');
});

test('a persisted mutation cannot be sent with GET either', async () => {
  const extensions = { persistedQuery: { version: 1, sha256Hash: hash('sha256', PUSH) } };
  await post((await server.newMind()).agent, JSON.stringify({ query: PUSH, extensions }));
  const search = new URLSearchParams({ extensions: JSON.stringify(extensions) });
  expect((await fetch(`${agent.endpoint}?${search}`, { headers: agent.headers })).status).toBe(405);
  expect(await eventTypes(agent)).toEqual([]);
});

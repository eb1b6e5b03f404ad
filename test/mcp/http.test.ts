import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { beforeEach, expect, test } from 'vitest';
import { http } from '../rest/http.ts';
import type { Api } from '../support/api.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { CLIENT_INFO, CURRENT_PROTOCOL, callTool, connectMcp, mcpUrl, withKey } from './client.ts';

const server = useTestServer();
let mind: TestMind;
beforeEach(async () => {
  mind = await server.newMind();
});

async function connectOlder(api: Api) {
  const client = new OlderClient(CLIENT_INFO);
  await client.connect(new OlderTransport(mcpUrl(api), withKey(api)));
  return client;
}

const pushMessage = (input: string) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"worklog_push","arguments":${input}}}`;
const PUSH = pushMessage('{"task_id":"t","content":"café"}');

const post = (api: Api, body: BodyInit, headers = {}) =>
  http(api, '/mcp', {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body,
  });
const stored = async () => (await http(mind.viewer, '/worklog')).body.entries;

test.each([
  ['the 1.x SDK', connectOlder],
  ['the 2025 handshake', connectMcp],
  ['protocol 2026-07-28', (api: Api) => connectMcp(api, CURRENT_PROTOCOL)],
])('%s lists and calls the tools', async (_, connect) => {
  const client = await connect(mind.operator);
  const { tools } = await client.listTools();
  expect(
    tools.map(({ name, inputSchema, annotations }) => [
      name,
      inputSchema.required,
      annotations?.readOnlyHint,
    ]),
  ).toEqual([
    ['worklog_push', ['task_id', 'content'], false],
    ['worklog_close', ['task_id'], false],
    ['worklog_list', undefined, true],
    ['worklog_briefing', ['task_id'], true],
    ['worklog_read', ['task_id'], true],
    ['worklog_search', ['text'], true],
    ['worklog_claim', ['task_id', 'agent'], false],
    ['worklog_claim_next', ['agent'], false],
    ['worklog_release', ['task_id'], false],
    ['task_ledger_read', ['thread_id'], true],
    ['task_ledger_update', ['thread_id'], false],
  ]);
  for (const { name, inputSchema, annotations } of tools) {
    expect('idempotency_key' in inputSchema.properties!).toBe(
      !annotations!.readOnlyHint && !/claim|release/.test(name),
    );
    for (const field of Object.values(inputSchema.properties!)) expect(field).toHaveProperty('description');
  }

  expect((tools.at(-1)!.inputSchema.properties as any).steps.items.required).toEqual(['number', 'status']);

  const pushed: any = await client.callTool({
    name: 'worklog_push',
    arguments: { task_id: 't', content: 'Hello' },
  });
  expect(JSON.parse(pushed.content[0].text)).toEqual(pushed.structuredContent);
  const briefed: any = await client.callTool({ name: 'worklog_briefing', arguments: { task_id: 't' } });
  expect(briefed.content[0].text).toMatch(/^# Worklog `t`.*Hello/s);
  await expect(callTool(client, 'worklog_close', { task_id: 'u' })).rejects.toMatchObject({
    code: 'TASK_NOT_FOUND',
  });
  await expect(callTool(client, 'worklog_delete', { task_id: 't' })).rejects.toThrow('no such tool');
  await client.close();
});

test('arguments are read as models send them, and a wrong one is named', async () => {
  const client = await connectMcp(mind.agent);
  const update = (input: object) => callTool(client, 'task_ledger_update', { thread_id: 'c', ...input });
  const loosely = { plan: ['A'], steps: [{ number: '1', status: 'DONE' }], complete: 'false', task_id: null };
  expect((await update(loosely)).ledger).toMatchObject({ status: 'active', steps: [{ status: 'done' }] });

  await expect(update({ nextAction: 'x' })).rejects.toThrow(/unknown field “nextAction”.*next_action/);
  await expect(update({ steps: ['A', 'B'] })).rejects.toThrow(/steps\[0\] must be an object.*send plan/);
  await expect(update({ steps: [{ number: 1 }] })).rejects.toThrow('steps[0].status is missing');
  await expect(update({ plan: 'A, B' })).rejects.toThrow('plan must be a list of strings');
  await expect(update({ expected_version: 9 })).rejects.toThrow('expected_version is 9');
});

test('it keeps no session: a call needs no handshake, and there is no stream to open', async () => {
  const { status, headers } = await post(mind.agent, PUSH);
  expect([status, headers.get('mcp-session-id')]).toEqual([200, null]);
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  expect(await stored()).toMatchObject([{ content: 'café' }]);
  for (const method of ['GET', 'DELETE'])
    expect((await http(mind.agent, '/mcp', { method })).status).toBe(405);
  const client = await connectMcp(mind.agent, CURRENT_PROTOCOL);
  await expect(client.listen({ toolsListChanged: true })).rejects.toThrow('Subscription limit');
});

test('a request that is turned away has a status and a code, and stores nothing', async () => {
  for (const [reply, status, error] of [
    [await post(server.api(), PUSH), 401, 'unauthenticated'],
    [await post(mind.agent, PUSH, { origin: 'https://example.test' }), 403, 'forbidden'],
    [await post(mind.agent, PUSH, { origin: 'http://localhost.example.test' }), 403, 'forbidden'],
    [await post(mind.agent, PUSH, { origin: 'null' }), 403, 'forbidden'],
    [await post(mind.agent, PUSH.slice(0, -1)), 400, 'bad_user_input'],
    [await post(mind.agent, Buffer.from(PUSH, 'latin1')), 400, 'bad_user_input'],
    [
      await post(mind.agent, pushMessage('{"task_id":"t","content":"a","content":"b"}')),
      400,
      'bad_user_input',
    ],
    [await post(mind.agent, PUSH + ' '.repeat(4 * 1024 * 1024)), 413, 'limit_exceeded'],
  ] as const) {
    expect(reply).toMatchObject({ status, body: { jsonrpc: '2.0', error: { data: { error } } } });
  }
  expect(await stored()).toEqual([]);
  expect((await post(mind.agent, PUSH, { origin: 'http://localhost:6274' })).status).toBe(200);
});

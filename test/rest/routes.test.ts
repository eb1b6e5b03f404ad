import { Validator } from '@seriousme/openapi-schema-validator';
import { beforeEach, expect, test } from 'vitest';
import { z } from 'zod';
import { ROUTES } from '../../src/rest/routes.ts';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { form, http, json } from './http.ts';

const server = useTestServer();
let agent: Api;
beforeEach(async () => {
  ({ agent } = await server.newMind());
});
const call = async (path: string, init?: RequestInit) => (await http(agent, path, init)).body;
const contents = async (path: string) => (await call(path)).entries.map((entry) => entry.content);

test('every way to append reaches the same worklog', async () => {
  const replies = [
    await call('/worklog/push?task_id=t&content=1&kind=START&agent=a1&title=Title'),
    await call('/worklog/push', json({ task_id: 't', content: '2' })),
    await call('/worklog', json({ task_id: 't', content: '3' })),
    await call('/worklog/create?task_id=t&content=4'),
    await call('/worklog/t', json({ content: '5' })),
    await call('/worklog/t/append', form({ content: '6' })),
    await call('/worklog/t/append/?content=7&_=1234'),
  ];
  expect(replies.map(({ status, entry }) => `${status} ${entry.number}`)).toEqual(
    replies.map((_, at) => `appended ${at + 1}`),
  );
  const { task, entries } = await call('/worklog/t');
  expect(entries.map((entry) => entry.content).join('')).toBe('1234567');
  expect(entries[0]).toMatchObject({ task_id: 't', kind: 'start', agent: 'a1', title: 'Title' });
  expect(task).toMatchObject({ task_id: 't', status: 'active', entry_count: 7, closed_at: null });
  expect(Number.isInteger(task.created_at)).toBe(true);
  expect(task.created_at).toBeCloseTo(server.now() / 1000, -3);
});

test('create, close, reopen and delete work by method and by URL', async () => {
  expect(await call('/worklog', form({ task_id: 'a' }))).toMatchObject({
    status: 'created',
    created: true,
    entry: null,
  });
  expect(await call('/worklog/create?task_id=a')).toMatchObject({ status: 'created', created: false });
  expect(await call('/worklog/a/close', { method: 'POST' })).toMatchObject({ status: 'completed' });
  expect((await call('/worklog/create?task_id=a&reopen=false')).task.status).toBe('completed');
  expect((await call('/worklog/create?task_id=a&reopen=TRUE')).task.status).toBe('active');
  expect(await call('/worklog/a/close?status=Abandoned&content=Why')).toMatchObject({
    status: 'abandoned',
    entry: { kind: 'close' },
    task: { closed_at: expect.any(Number) },
  });
  expect(await call('/worklog/a/delete')).toEqual({ status: 'deleted', task_id: 'a', deleted_entries: 1 });

  await call('/worklog/create?task_id=b');
  expect(await call('/worklog/b')).toMatchObject({ entries: [] });
  expect(await call('/worklog/b', { method: 'DELETE' })).toMatchObject({ status: 'deleted' });
  for (const path of ['/worklog/b', '/worklog/b/delete', '/worklog/b/close', '/worklog/b/briefing']) {
    expect(await http(agent, path)).toMatchObject({ status: 404, body: { error: 'task_not_found' } });
  }
});

test('a retried delete gets the first answer and spares a worklog that was made since', async () => {
  const remove = (key: string) =>
    call('/worklog/t', { method: 'DELETE', headers: { 'idempotency-key': key } });
  await call('/worklog/t', json({ content: 'Old' }));
  const first = await remove('k');
  expect(await remove('k')).toEqual(first);
  await call('/worklog/t', json({ content: 'New' }));
  expect(await remove('k')).toEqual(first);
  expect(await contents('/worklog/t')).toEqual(['New']);
  await remove('other');
  expect(await contents('/worklog')).toEqual([]);
});

test('recent entries filter by task, time, kind and agent, newest first', async () => {
  await call('/worklog/a', json({ content: 'old', kind: 'error' }));
  server.advanceClock(5000);
  const since = (await call('/worklog/b', json({ content: 'mid', agent: 'x' }))).entry.created_at;
  await call('/worklog/a', json({ content: 'new' }));
  expect(await contents('/worklog?limit=&since=')).toEqual(['new', 'mid', 'old']);
  expect(await contents('/worklog?limit=1')).toEqual(['new']);
  expect(await contents('/worklog?task_id=a')).toEqual(['new', 'old']);
  expect(await contents(`/worklog?since=${since}`)).toEqual(['new', 'mid']);
  expect(await contents(`/worklog?since=${since - 0.5}`)).toEqual(['new', 'mid']);
  expect(await contents('/worklog?kind=error')).toEqual(['old']);
  expect(await contents('/worklog?agent=x')).toEqual(['mid']);
});

test.each(['a/close', 'مهمة-١', 'काम/2', '100%', '%2F', 'a+b c', 'q?x=1#y', '😀', '../etc', '__proto__'])(
  'the task id %s works in a path',
  async (task_id) => {
    const path = `/worklog/${encodeURIComponent(task_id)}`;
    await call(`/worklog/push?${new URLSearchParams({ task_id, content: 'one' })}`);
    await call(`${path}/append?content=two`);
    expect(await call(path)).toMatchObject({ task: { task_id, status: 'active', entry_count: 2 } });
  },
);

test('HEAD reads where GET reads, and never writes', async () => {
  await call('/worklog/t', json({ content: 'Only' }));
  const before = await call('/worklog/list');
  for (const { path, writes } of ROUTES.filter(({ method }) => method === 'GET')) {
    const query = writes && !path.endsWith('delete') ? '?task_id=t&content=x' : '';
    const reply = await http(agent, path.replace('{task_id}', 't') + query, { method: 'HEAD' });
    expect([path, reply.status, reply.text]).toEqual([path, writes ? 405 : 200, '']);
  }
  expect(await call('/worklog/list')).toEqual(before);
});

test('a wrong method or path says what would be right', async () => {
  const put = await http(agent, '/worklog/t', { method: 'PUT' });
  expect([put.status, put.headers.get('allow')]).toEqual([405, 'GET, POST, DELETE']);
  expect(await http(agent, '/worklog/feature/login')).toMatchObject({
    status: 404,
    body: { error: 'not_found', message: expect.stringContaining('%2F') },
  });
  expect((await call('/worklog/list', json({ content: 'x' }))).message).toContain(
    'task_id "list" is reserved',
  );
});

test('no reply can be cached, sniffed or run', async () => {
  await call('/worklog/t', json({ content: '<script>alert(1)</script>' }));
  for (const [path, type] of [
    ['/worklog/t', 'application/json'],
    ['/worklog/t?format=md', 'text/markdown'],
    ['/worklog/t?format=text', 'text/plain'],
    ['/worklog/t/briefing?format=md', 'text/markdown'],
    ['/worklog/t?format=html', 'application/json'],
    ['/worklog/<script>', 'application/json'],
  ]) {
    const { headers } = await http(agent, path!, { headers: { accept: 'text/html' } });
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': `${type}; charset=utf-8`,
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringMatching(/default-src 'none'.*sandbox/),
    });
  }
});

test('the OpenAPI document is valid, and each operation in it answers as described', async () => {
  const { body: document } = await http(server.api(), '/openapi.json');
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });

  const called = new Set();
  const { operator } = await server.newMind();
  for (const [template, methods] of Object.entries<any>(document.paths)) {
    for (const [method, { operationId, parameters, requestBody, responses }] of Object.entries<any>(
      methods,
    )) {
      await http(operator, '/worklog/create?task_id=t&content=x&reopen=true');
      const filled = (names: string[]) => Object.fromEntries(names.map((name) => [name, 't']));
      const inQuery = parameters
        .filter((given) => given.in === 'query' && given.required)
        .map(({ name }) => name);
      const path = `${template.replace('{task_id}', 't')}?${new URLSearchParams(filled(inQuery))}`;
      const body = requestBody && json(filled(requestBody.content['application/json'].schema.required));

      const reply = await http(operator, path, body ?? { method });
      expect([operationId, reply.status]).toEqual([operationId, 200]);
      const described = z.fromJSONSchema(responses[200].content['application/json'].schema);
      expect(described.parse(reply.body)).toEqual(reply.body);
      called.add(operationId);
    }
  }
  expect(called.size).toBe(ROUTES.length);
});

import { describe, expect, test } from 'vitest';
import { callTool, connectMcp, refusal } from '../mcp/client.ts';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { http, json } from './http.ts';

const server = useTestServer();

async function overRest(api: Api, action: string, { task_id, ...fields }: any) {
  const { status, body } = await (action === 'list'
    ? http(api, `/worklog/list?${new URLSearchParams(fields)}`)
    : http(api, `/worklog/${task_id}/${action === 'push' ? 'append' : action}`, json(fields)));
  if (status !== 200) throw refusal(body);
  return body;
}

const overMcp = async (api: Api, action: string, fields: object) =>
  callTool(await connectMcp(api), `worklog_${action}`, fields);

describe.each([
  ['REST', overRest],
  ['MCP', overMcp],
])('over %s', (_, call) => {
  const task = { task_id: 't' };

  test('one agent holds a task, its writes renew the claim, and a stale holder is refused', async () => {
    const { agent, viewer } = await server.newMind();
    const unclaimed = async () => (await call(viewer, 'list', { unclaimed: true })).tasks.length;
    const { claim } = await call(agent, 'claim', { ...task, agent: 'first', ttl_seconds: 60 });
    expect(claim).toEqual({
      agent: 'first',
      generation: 1,
      expires_at: expect.closeTo(server.now() / 1000 + 60, -2),
    });
    await expect(call(agent, 'claim', { ...task, agent: 'second' })).rejects.toMatchObject({
      code: 'CONFLICT',
      holder: 'first',
    });

    server.advanceClock(50_000);
    const write = { ...task, content: 'x', claim_generation: 1 };
    expect((await call(agent, 'push', write)).task.claim.expires_at).toBeGreaterThanOrEqual(
      claim.expires_at + 50,
    );
    expect(await unclaimed()).toBe(0);
    server.advanceClock(61_000);
    expect(await unclaimed()).toBe(1);

    await call(agent, 'claim', { ...task, agent: 'second' });
    const moved = { code: 'CONFLICT', holder: 'second', field: 'claim_generation' };
    await expect(call(agent, 'push', write)).rejects.toMatchObject(moved);
    await expect(call(agent, 'close', write)).rejects.toMatchObject(moved);
    await expect(call(agent, 'release', { ...task, claim_generation: 1 })).rejects.toMatchObject(moved);
    expect(await call(agent, 'release', { ...task, claim_generation: 2 })).toMatchObject({
      status: 'released',
      task: { claim: null, entry_count: 1 },
    });
    await expect(call(viewer, 'claim', { ...task, agent: 'v' })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  });

  test('worklogs are listed by agent, repository and text', async () => {
    const { agent } = await server.newMind();
    await call(agent, 'push', { task_id: 'a', content: 'x', agent: 'ann', repository: 'example.com/shop' });
    await call(agent, 'push', { task_id: 'a', content: 'x', agent: 'bo' });
    await call(agent, 'push', { task_id: 'b', content: 'x', title: 'Flaky login' });
    const found = async (filter: object) => (await call(agent, 'list', filter)).tasks;
    expect(await found({ repository: 'example.com/shop' })).toMatchObject([
      { agent: 'ann', latest_agent: 'bo' },
    ]);
    expect(await found({ agent: 'bo' })).toMatchObject([{ task_id: 'a' }]);
    expect(await found({ text: 'flaky' })).toMatchObject([{ task_id: 'b' }]);
  });
});

test('only an operator takes over a live claim, and never through MCP', async () => {
  const { agent, operator } = await server.newMind();
  await overRest(agent, 'claim', { task_id: 't', agent: 'first' });
  const takeOver = { task_id: 't', agent: 'second', take_over: true };
  await expect(overRest(agent, 'claim', takeOver)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await expect(overMcp(operator, 'claim', takeOver)).rejects.toThrow('unknown field');
  expect((await overRest(operator, 'claim', takeOver)).claim).toMatchObject({
    agent: 'second',
    generation: 2,
  });
});

test('a client that only opens URLs can queue, claim, refer and delete', async () => {
  const { agent } = await server.newMind();
  const get = async (path: string) => (await http(agent, `/worklog${path}`)).body;
  await get('/create?task_id=a&labels=gpu,linux');
  await get('/create?task_id=b&labels=gpu');
  expect((await get('/b/update?priority=3')).task).toMatchObject({ labels: ['gpu'], priority: 3 });
  const { task_id, claim } = await get('/list/claim?agent=w&labels=gpu');
  expect(task_id).toBe('b');
  expect(await get('/list/claim?agent=w&labels=arm')).toMatchObject({ status: 'empty', task: null });

  await get('/b/append?content=Edited&refs=file:src/a.ts');
  await http(
    agent,
    '/worklog/b',
    json({ content: 'Committed', refs: [{ kind: 'commit', value: '3f9a1c2e' }] }),
  );
  expect((await get('?ref=commit:3F9A1C2')).entries).toMatchObject([
    { refs: [{ kind: 'commit', value: '3f9a1c2e' }] },
  ]);
  expect((await get('?ref=FILE:./src/a.ts')).entries).toMatchObject([{ content: 'Edited' }]);
  expect((await get('?ref=src/a.ts')).message).toContain('ref must be written as file:PATH');

  expect(await get('/b/delete')).toMatchObject({
    error: 'conflict',
    reason: 'held',
    holder: 'w',
    expires_at: claim.expires_at,
  });
  expect(await get('/b/delete?claim_generation=1')).toMatchObject({ status: 'deleted' });
  const unknown = await get('/7d444840-9dc0-41d1-b245-5ffdce74fad2/append?content=x');
  expect(JSON.stringify(unknown)).not.toContain('registerAgentTask');
});

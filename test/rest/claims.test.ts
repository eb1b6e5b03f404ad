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

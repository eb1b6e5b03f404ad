import { beforeEach, expect, onTestFinished, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { startTestServer, type TestMind, useTestServer } from '../support/server.ts';
import { eventTypes, push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();
let mind: TestMind;
beforeEach(async () => {
  mind = await server.newMind();
});

const claim = async (agent: string, more = {}, api: Api = mind.agent) =>
  (await api.request(op.ClaimWorklogDocument, { input: { taskId: 't', agent, ...more } })).claimWorklog.claim;
const release = (claimGeneration?: number, api = mind.agent) =>
  api.request(op.ReleaseWorklogDocument, { input: { taskId: 't', claimGeneration } });
const close = (more = {}) => mind.agent.request(op.CloseWorklogDocument, { input: { taskId: 't', ...more } });
const state = async (api = mind.viewer) =>
  (
    await api.request(
      '{ worklog(taskId: "t") { status entryCount agent latestAgent claim { agent generation expiresAt } } }',
    )
  ).worklog;
const unclaimed = async () =>
  (await mind.viewer.request('{ worklogs(unclaimed: true) { totalCount nodes { taskId } } }')).worklogs;

test('twelve racing claims give one winner, and the others are told who it is', async () => {
  const second = isPostgres ? await startTestServer({ database: server.database }) : server;
  if (second !== server) onTestFinished(() => second.close());
  const apis = [mind.agent, second.api(mind.agent.key)];
  await push(mind.agent, 'existing', 'x');

  for (const taskId of ['existing', 'missing']) {
    const race = await Promise.allSettled(
      Array.from({ length: 12 }, (_, at) => claim(`agent-${at}`, { taskId }, apis[at % 2])),
    );
    const winners = race.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
    expect(winners).toMatchObject([{ generation: 1 }]);
    const holder = winners[0]!.agent;
    expect(race.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []))).toMatchObject(
      Array(11).fill({ code: 'CONFLICT', holder, message: expect.stringContaining(holder) }),
    );
  }
});

test('a write with the generation renews the claim, and one without leaves it alone', async () => {
  await claim('a', { ttlSeconds: 60 });
  server.advanceClock(50_000);
  await push(mind.agent, 't', 'mine', { claimGeneration: 1 });
  server.advanceClock(50_000);
  await push(mind.agent, 't', 'a remark', { agent: 'b' });
  expect(await state()).toMatchObject({ entryCount: 2, agent: 'a', latestAgent: 'b', claim: { agent: 'a' } });
  expect(await unclaimed()).toEqual({ totalCount: 0, nodes: [] });

  server.advanceClock(11_000);
  expect((await state()).claim).toBeNull();
  expect(await unclaimed()).toEqual({ totalCount: 1, nodes: [{ taskId: 't' }] });
  await push(mind.agent, 't', 'only slow', { claimGeneration: 1 });
  expect((await state()).claim).toMatchObject({ agent: 'a', generation: 1 });
});

test("the holder's own claim is a renewal, which is stored and is no event", async () => {
  const first = await claim('a');
  server.advanceClock(10_000);
  const second = await claim('a');
  expect(second.generation).toBe(1);
  expect(second.expiresAt > first.expiresAt).toBe(true);
  await server.restart();
  expect((await state()).claim).toEqual(second);
  expect(await eventTypes(mind.viewer)).toEqual(['WORKLOG_CREATED', 'WORKLOG_CLAIMED']);
});

test('once the claim has moved, every write of the old holder is refused whole, and a retry still replays', async () => {
  await claim('a', { ttlSeconds: 1 });
  const stale = { claimGeneration: 1 };
  await push(mind.agent, 't', 'stored', { ...stale, idempotencyKey: 'k' });
  server.advanceClock(2000);
  expect(await claim('b')).toMatchObject({ agent: 'b', generation: 2 });

  for (const write of [
    () => push(mind.agent, 't', 'late', stale),
    () =>
      pushAll(mind.agent, [
        { taskId: 't', content: 'unfenced' },
        { taskId: 't', content: 'late', ...stale },
      ]),
    () => mind.agent.request(op.CreateWorklogDocument, { input: { taskId: 't', title: 'late', ...stale } }),
    () => close(stale),
    () => release(1),
  ]) {
    await expect(write()).rejects.toMatchObject({ code: 'CONFLICT', field: 'claimGeneration', holder: 'b' });
  }
  expect((await push(mind.agent, 't', 'stored', { ...stale, idempotencyKey: 'k' })).duplicate).toBe(true);
  expect(await state()).toMatchObject({
    status: 'ACTIVE',
    entryCount: 1,
    latestAgent: 'b',
    claim: { agent: 'b' },
  });
});

test('releasing frees the worklog at once, is safe to retry, and fences the old holder', async () => {
  await claim('a');
  await expect(release()).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await release(1);
  await release(1);
  await expect(push(mind.agent, 't', 'late', { claimGeneration: 1 })).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  expect((await claim('b')).generation).toBe(2);
  await release(undefined, mind.operator);
  expect((await eventTypes(mind.viewer)).slice(1)).toEqual([
    'WORKLOG_CLAIMED',
    'WORKLOG_RELEASED',
    'WORKLOG_CLAIMED',
    'WORKLOG_RELEASED',
  ]);
});

test('only an operator takes over a live claim', async () => {
  await claim('a');
  await expect(claim('b', { takeOver: true })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  expect(await claim('b', { takeOver: true }, mind.operator)).toMatchObject({ agent: 'b', generation: 2 });
  await expect(push(mind.agent, 't', 'late', { claimGeneration: 1 })).rejects.toThrow('has moved to “b”');
});

test('closing ends the claim, and a closed worklog is nobody’s to claim until it is reopened', async () => {
  await claim('a');
  await close({ claimGeneration: 1 });
  await close({ claimGeneration: 1 });
  expect((await state()).claim).toBeNull();
  expect((await unclaimed()).totalCount).toBe(0);
  await expect(claim('b')).rejects.toThrow('is completed');
  await claim('b', { takeOver: true }, mind.operator);
  expect(await state()).toMatchObject({ status: 'ACTIVE', claim: { agent: 'b' } });
});

test("a holder's late write does not bring a deleted worklog back", async () => {
  await claim('a');
  await mind.agent.request(op.DeleteWorklogDocument, { input: { taskId: 't' } });
  await expect(push(mind.agent, 't', 'late', { claimGeneration: 1 })).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  expect(await state()).toBeNull();
});

test("another mind's claim on the same task id is its own", async () => {
  await claim('a');
  const other = await server.newMind();
  expect(await claim('b', {}, other.agent)).toMatchObject({ generation: 1 });
  expect((await state()).claim.agent).toBe('a');
});

test('a clock that is set back revives no claim, and holds none for longer', async () => {
  await claim('a', { ttlSeconds: 60 });
  server.advanceClock(120_000);
  await claim('a', { taskId: 'live', ttlSeconds: 60 });
  server.advanceClock(-3_600_000);
  expect((await unclaimed()).nodes).toEqual([{ taskId: 't' }]);
  server.advanceClock(61_000);
  expect((await unclaimed()).totalCount).toBe(2);
});

test.each([
  [{ agent: ' ' }, 'BAD_USER_INPUT', 'agent'],
  [{ ttlSeconds: 0 }, 'BAD_USER_INPUT', 'ttlSeconds'],
  [{ ttlSeconds: 86_401 }, 'LIMIT_EXCEEDED', 'ttlSeconds'],
])('%j is refused', async (input, code, field) => {
  await expect(claim('a', input)).rejects.toMatchObject({ code, field });
});

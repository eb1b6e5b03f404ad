import { beforeEach, expect, onTestFinished, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { startTestServer, type TestMind, useTestServer } from '../support/server.ts';
import { eventTypes, push, pushAll, worklogOf } from '../support/worklogs.ts';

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

const CLAIM_EVENTS = `events(types: [WORKLOG_CLAIMED, CLAIM_RENEWED, CLAIM_EXPIRED, WORKLOG_RELEASED]) {
  nodes { type agent actor claimGeneration }
}`;
const claimEvents = async () =>
  (await mind.viewer.request(`{ ${CLAIM_EVENTS} }`)).events.nodes
    .reverse()
    .map((event) => Object.values(event).join(' '));

test('heartbeats are stored and share their events, and an expiry has one however many servers see it', async () => {
  const second = await startTestServer({ database: server.database });
  onTestFinished(() => second.close());
  const advance = (ms: number) => [server, second].map((one) => one.advanceClock(ms));
  second.advanceClock(server.now() - second.now());
  await claim('a', { ttlSeconds: 60 });
  const { updatedAt } = (await worklogOf(mind.viewer, 't'))!;
  let last: unknown;
  for (let beat = 0; beat < 10; beat++) {
    advance(1000);
    last = await claim('a', { ttlSeconds: 60, claimGeneration: beat % 2 === 0 ? 1 : null });
  }
  expect((await state()).claim).toEqual(last);
  expect(await worklogOf(mind.viewer, 't')).toMatchObject({ updatedAt });
  expect(await claimEvents()).toEqual(['WORKLOG_CLAIMED a agent 1', 'CLAIM_RENEWED a agent 1']);

  const feed = await mind.viewer.subscribe(
    'subscription { activity { type worklog { claim { agent generation expiresAt } } } }',
  );
  onTestFinished(() => feed.close());
  advance(22_000);
  expect((await feed.next()).activity).toEqual({ type: 'CLAIM_RENEWED', worklog: { claim: last } });
  advance(40_000);
  expect((await feed.next()).activity).toEqual({ type: 'CLAIM_EXPIRED', worklog: { claim: null } });
  await claim('b', {}, second.api(mind.agent.key));
  expect((await claimEvents()).slice(2)).toEqual([
    'CLAIM_RENEWED a clock 1',
    'CLAIM_EXPIRED a clock 1',
    'WORKLOG_CLAIMED b agent 2',
  ]);
});

test('a feed hears of an expiry before what followed it', async () => {
  await claim('a', { ttlSeconds: 1 });
  server.advanceClock(2000);
  await push(mind.agent, 't', 'only slow', { claimGeneration: 1 });
  server.advanceClock(2000);
  await claim('b');
  await release(2);
  expect((await claimEvents()).slice(1)).toEqual([
    'CLAIM_EXPIRED a clock 1',
    'CLAIM_RENEWED a agent 1',
    'CLAIM_EXPIRED a clock 1',
    'WORKLOG_CLAIMED b agent 2',
    'WORKLOG_RELEASED b agent 2',
  ]);
});

test('a conflict says why, and until when', async () => {
  const { expiresAt } = await claim('a');
  await expect(claim('b')).rejects.toMatchObject({ reason: 'HELD', holder: 'a', expiresAt });
  await expect(claim('b', { claimGeneration: 7 })).rejects.toMatchObject({
    reason: 'MOVED',
    holder: 'a',
    expiresAt,
  });
  await release(1);
  await expect(claim('a', { claimGeneration: 1 })).rejects.toMatchObject({ reason: 'RELEASED' });
  await close();
  await expect(claim('a')).rejects.toMatchObject({ reason: 'CLOSED' });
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

const remove = (api: Api, claimGeneration?: number) =>
  api.request(op.DeleteWorklogDocument, { input: { taskId: 't', claimGeneration } });

test("a holder's late write or heartbeat does not bring a deleted worklog back, and generations go on", async () => {
  await claim('a');
  await remove(mind.operator);
  for (const late of [
    () => push(mind.agent, 't', 'late', { claimGeneration: 1 }),
    () => claim('a', { claimGeneration: 1 }),
    () => claim('a'),
  ]) {
    await expect(late()).rejects.toMatchObject({ code: 'CONFLICT', reason: 'DELETED' });
  }
  expect(await state()).toBeNull();

  await push(mind.agent, 't', 'anew');
  await remove(mind.agent);
  expect((await claim('b')).generation).toBe(2);
  await expect(push(mind.agent, 't', 'late', { claimGeneration: 1 })).rejects.toMatchObject({
    reason: 'MOVED',
  });
});

test("an agent's key deletes a held worklog only with the generation of its claim", async () => {
  await claim('a');
  await expect(remove(mind.agent)).rejects.toMatchObject({ code: 'CONFLICT', reason: 'HELD', holder: 'a' });
  await expect(remove(mind.agent, 2)).rejects.toMatchObject({ code: 'CONFLICT', field: 'claimGeneration' });
  await remove(mind.agent, 1);
  expect((await claim('a', { ttlSeconds: 1 })).generation).toBe(2);
  server.advanceClock(2000);
  await remove(mind.agent);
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

test('a failing field says what the fields before it stored, and those after it do not run', async () => {
  await claim('rival');
  const field = (taskId: string) =>
    `claimWorklog(input: { taskId: "${taskId}", agent: "a" }) { claim { generation } }`;
  const { data, errors } = await mind.agent.send(
    `mutation { a: ${field('free')} b: ${field('t')} c: ${field('third')} }`,
  );
  expect(data).toBeNull();
  expect(errors).toMatchObject([{ path: ['b'], extensions: { code: 'CONFLICT', holder: 'rival' } }]);
  expect(errors![0]!.extensions.stored).toEqual({ a: { claim: { generation: 1 } } });
  expect(await worklogOf(mind.viewer, 'third')).toBeNull();
});

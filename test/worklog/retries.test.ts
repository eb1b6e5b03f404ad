import { beforeEach, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { CreateWorklogDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { eventTypes, push, pushAll, worklogOf } from '../support/worklogs.ts';

const server = useTestServer();
const keyed = { idempotencyKey: 'k1' };
let agent: Api;
beforeEach(async () => {
  ({ agent } = await server.newMind());
});

test('the same key gives the first entry again, after a restart too', async () => {
  const first = await push(agent, 't', 'once', keyed);
  await push(agent, 't', 'later');
  await server.restart();
  expect(await push(agent, 't', 'once', keyed)).toMatchObject({ entry: first.entry, duplicate: true });
  expect(await eventTypes(agent)).toEqual(['WORKLOG_CREATED', 'ENTRY_ADDED', 'ENTRY_ADDED']);
});

test('of many racing retries, one appends', async () => {
  const results = await Promise.all(Array.from({ length: 30 }, () => push(agent, 't', 'once', keyed)));
  expect(results.filter(({ duplicate }) => !duplicate)).toHaveLength(1);
  expect(new Set(results.map(({ entry }) => entry.id)).size).toBe(1);
  expect((await worklogOf(agent, 't'))?.entryCount).toBe(1);
});

test('the same key with another content or kind is CONFLICT', async () => {
  await push(agent, 't', 'once', keyed);
  await expect(push(agent, 't', 'other', keyed)).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(push(agent, 't', 'once', { ...keyed, kind: 'ERROR' })).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  expect((await worklogOf(agent, 't'))?.entryCount).toBe(1);
});

test('a key belongs to one worklog', async () => {
  await push(agent, 'a', 'once', keyed);
  expect((await push(agent, 'b', 'other', keyed)).duplicate).toBe(false);
});

test('keys hold within a batch, and between creating and pushing', async () => {
  const entry = { taskId: 't', content: 'once', ...keyed };
  expect((await pushAll(agent, [entry, entry])).map(({ duplicate }) => duplicate)).toEqual([false, true]);
  const { createWorklog } = await agent.request(CreateWorklogDocument, { input: entry });
  expect(createWorklog).toMatchObject({ entry: { number: 1 }, worklog: { entryCount: 1 } });
});

import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { databaseForTest, exported, imported, serverForTest } from '../admin/operator.ts';
import type { Api } from '../support/api.ts';
import { startTestServer, useTestServer } from '../support/server.ts';
import { eventTypes } from '../support/worklogs.ts';

const server = useTestServer();
let agent: Api;
let mindName: string;
beforeEach(async () => {
  ({ agent, name: mindName } = await server.newMind());
});

const send = async (name: string, input: object, fields = '__typename', api = agent) => {
  const type = `${name[0]!.toUpperCase()}${name.slice(1)}Input`;
  return (
    await api.request(`mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} } }`, { input })
  )[name];
};
const create = (taskId: string, more = {}) => send('createWorklog', { taskId, ...more });
const next = async (more = {}, api = agent) =>
  (await send('claimNextWorklog', { agent: 'worker', ...more }, 'worklog { taskId }', api))?.worklog.taskId ??
  null;

async function drain(more = {}, api = agent) {
  const taken: string[] = [];
  for (let taskId = await next(more, api); taskId !== null; taskId = await next(more, api))
    taken.push(taskId);
  return taken;
}

test('it gives the most urgent, oldest free task, and then null', async () => {
  await create('later', { priority: -1 });
  await send('pushEntries', {
    entries: ['z', 'a', 'held', 'closed', 'deleted'].map((taskId) => ({ taskId, content: 'x' })),
  });
  await create('urgent', { priority: 5 });
  await send('pushEntry', { taskId: 'z', content: 'Activity does not make it younger' });
  await send('claimWorklog', { taskId: 'held', agent: 'other' });
  await send('closeWorklog', { taskId: 'closed' });
  await send('deleteWorklog', { taskId: 'deleted' });
  expect(await drain()).toEqual(['urgent', 'z', 'a', 'later']);
});

test.each([
  [['GPU'], ['gpu', 'both', 'three']],
  [
    ['linux', ' gpu '],
    ['both', 'three'],
  ],
  [['cafe\u0301', 'gpu', 'linux'], ['three']],
  [['gpu', 'linux', 'arm'], []],
])('a task must have all of the labels %j', async (labels, taken) => {
  await create('none');
  await create('gpu', { labels: ['gpu'] });
  await create('both', { labels: ['gpu', 'Linux'] });
  await create('three', { labels: ['linux', 'café', 'gpu', 'GPU'] });
  expect(await drain({ labels })).toEqual(taken);
});

test('a task comes back to its place when its claim is released or expires, or it is reopened', async () => {
  for (const taskId of ['expires', 'released', 'reopened']) await create(taskId);
  await next({ ttlSeconds: 1 });
  await drain();
  await create('newer');
  await send('closeWorklog', { taskId: 'reopened' });
  await create('reopened', { reopen: true });
  await send('releaseWorklog', { taskId: 'released', claimGeneration: 1 });
  server.advanceClock(1000);
  expect(await drain()).toEqual(['expires', 'released', 'reopened', 'newer']);
  await expect(
    send('pushEntry', { taskId: 'expires', content: 'late', claimGeneration: 1 }),
  ).rejects.toMatchObject({ reason: 'MOVED' });
});

test('updateWorklog replaces what it is sent, and a repeated createWorklog does not undo that', async () => {
  const first = { title: 'Old', labels: ['a'], priority: 1 };
  await create('other', { labels: ['b'], priority: 2 });
  await create('t', first);
  const update = (input: object) =>
    send('updateWorklog', { taskId: 't', ...input }, 'worklog { title labels priority }');
  await update({ labels: ['b'], priority: 3 });
  await create('t', first);
  expect((await update({ title: 'New' })).worklog).toEqual({ title: 'New', labels: ['b'], priority: 3 });
  await update({ title: 'New' });
  expect((await eventTypes(agent)).slice(2)).toEqual(['WORKLOG_UPDATED', 'WORKLOG_UPDATED']);
  expect((await agent.request('{ worklogs(text: "new") { totalCount } }')).worklogs.totalCount).toBe(1);
  expect([await drain({ labels: ['a'] }), await drain({ labels: ['b'] })]).toEqual([[], ['t', 'other']]);

  await expect(update({ priority: 0, claimGeneration: 2 })).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(update({ taskId: 'missing' })).rejects.toMatchObject({ code: 'TASK_NOT_FOUND' });
  await expect(update({ labels: ['a', ' '] })).rejects.toMatchObject({ field: 'labels[1]' });
});

test('workers on two servers never get the same task', async () => {
  const second = await startTestServer({ database: server.database });
  onTestFinished(() => second.close());
  const taskIds = Array.from({ length: 40 }, (_, at) => `job-${at}`);
  await send('pushEntries', { entries: taskIds.map((taskId) => ({ taskId, content: 'x' })) });
  const apis = [agent, second.api(agent.key)];
  const taken = await Promise.all(
    Array.from({ length: 8 }, (_, at) => drain({ agent: `w${at}` }, apis[at % 2])),
  );
  expect(taken.flat().sort()).toEqual(taskIds.sort());
});

test('an export carries the queue, and the generations of deleted worklogs', async () => {
  await create('plain');
  await create('gone', { priority: 9 });
  await create('urgent', { labels: ['a'], priority: 2 });
  await next();
  await send('deleteWorklog', { taskId: 'gone', claimGeneration: 1 });
  const database = await databaseForTest();
  await imported(database, await exported(server.database, mindName));
  const api = (await serverForTest({ database })).api(agent.key);
  expect([await drain({ labels: ['a'] }, api), await drain({}, api)]).toEqual([['urgent'], ['plain']]);
  expect(await send('claimWorklog', { taskId: 'gone', agent: 'a' }, 'claim { generation }', api)).toEqual({
    claim: { generation: 2 },
  });
});

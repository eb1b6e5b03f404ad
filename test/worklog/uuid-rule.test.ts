import { beforeEach, describe, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import * as operations from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { eventTypes, push, pushAll, worklogOf } from '../support/worklogs.ts';

const UUID = '29140fb0-7c1e-4b7a-9d3e-5f6a7b8c9d0e';
const server = useTestServer();
let agent: Api;
beforeEach(async () => {
  ({ agent } = await server.newMind());
});

const register = async (api: Api, uuid?: string, title = 'Team stats') =>
  (await api.request(operations.RegisterAgentTaskDocument, { input: { uuid, title } })).registerAgentTask
    .agentTask;

const WRITES: Record<string, (taskId: string) => Promise<unknown>> = {
  push: (taskId) => push(agent, taskId, 'x'),
  batch: (taskId) => pushAll(agent, [{ taskId, content: 'x' }]),
  create: (taskId) => agent.request(operations.CreateWorklogDocument, { input: { taskId } }),
  close: (taskId) => agent.request(operations.CloseWorklogDocument, { input: { taskId } }),
  link: (taskId) =>
    agent.request(operations.UpdateLedgerDocument, { input: { threadId: 't', goal: 'g', taskId } }),
};

describe.each(Object.entries(WRITES))('%s', (_, write) => {
  test('refuses an unregistered or cut UUID with a hint, and creates nothing', async () => {
    await register((await server.newMind()).agent, UUID);
    for (const taskId of [
      UUID,
      UUID.toUpperCase(),
      UUID.slice(0, -1),
      ...[26, 24, 23, 21, 19, 18].map((length) => UUID.slice(0, length)),
    ]) {
      await expect(write(taskId)).rejects.toMatchObject({
        code: 'TASK_NOT_FOUND',
        hint: expect.stringContaining('free-form id'),
      });
    }
    expect(await eventTypes(agent)).toEqual([]);
  });
});

test("a registered UUID's two cases name one worklog", async () => {
  const task = await register(agent, UUID.toUpperCase());
  expect(task.uuid).toBe(UUID);
  await push(agent, UUID.toUpperCase(), 'one');
  for (const write of Object.values(WRITES)) await write(UUID);
  expect(await worklogOf(agent, UUID.toUpperCase())).toMatchObject({ taskId: UUID, entryCount: 3 });
  expect((await agent.request(operations.AgentTaskDocument, { uuid: UUID.toUpperCase() })).agentTask).toEqual(
    task,
  );
});

test('registering makes a UUID if none is sent, and is safe to repeat', async () => {
  const task = await register(agent);
  expect((await push(agent, task.uuid, 'x')).entry.number).toBe(1);
  expect(await register(agent, task.uuid, 'Another title')).toEqual(task);
  await expect(register(agent, 'not-a-uuid')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
});

test('ids that only start like a UUID are free', async () => {
  for (const taskId of [
    '29140fb0-team-stats',
    '29140fb0',
    '20260131-1200-0001',
    `${UUID}-retry`,
    UUID.replaceAll('-', ''),
  ]) {
    expect((await push(agent, taskId, 'x')).entry.taskId).toBe(taskId);
  }
});

test('reads skip the rule and create nothing', async () => {
  expect(await worklogOf(agent, UUID)).toBeNull();
  expect((await agent.request(operations.EntriesDocument, { taskId: UUID })).entries.nodes).toEqual([]);
  expect(await eventTypes(agent)).toEqual([]);
});

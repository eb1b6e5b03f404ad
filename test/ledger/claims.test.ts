import { beforeEach, expect, test } from 'vitest';
import * as op from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { Chat, MINUTE } from './chat.ts';

const server = useTestServer();
let mind: TestMind;
let first: Chat;
let second: Chat;

async function claim(agent: string, taskId = 'refunds') {
  const input = { taskId, agent, threadId: agent, ttlSeconds: 60 };
  return (await mind.agent.request(op.ClaimWorklogDocument, { input })).claimWorklog.claim.generation;
}

const read = async (fields: string) =>
  (await mind.viewer.request<any>(`{ worklog(taskId: "refunds") { ${fields} } }`)).worklog;

beforeEach(async () => {
  mind = await server.newMind();
  [first, second] = [new Chat(mind, 'first'), new Chat(mind, 'second')];
  await first.update({
    agent: 'first',
    claimGeneration: await claim('first'),
    goal: 'Refund the double charges',
    plan: ['Find them', 'Refund them'],
    steps: [{ number: 1, status: 'DONE', result: '14 found' }],
    nextAction: 'refund the first seven',
    addFindings: ['Amounts are in cents'],
  });
  server.advanceClock(2 * MINUTE);
});

test("a claim with a thread adopts the task's ledger, once", async () => {
  await claim('second');
  const ledger = await second.ledger();
  expect(ledger).toMatchObject({
    goal: 'Refund the double charges',
    nextAction: 'refund the first seven',
    steps: [{ status: 'DONE', result: '14 found' }, { status: 'PENDING' }],
    findings: ['Amounts are in cents'],
  });
  await claim('second');
  expect(await second.history()).toEqual([ledger]);
  expect(await first.thread()).toMatchObject({ takenBy: 'second', ledger: null });
  expect(await read('briefing entries { nodes { agent } }')).toEqual({
    briefing: expect.stringContaining('refund the first seven'),
    entries: { nodes: [{ agent: 'first' }] },
  });
  expect(await second.say('continue')).toMatchObject({ outcome: 'BINDING' });
});

test.each([
  ['was adopted', { threadId: 'second' }],
  ['was not adopted', {}],
])('a worker that lost its claim cannot complete a ledger that %s', async (_, fields) => {
  await mind.agent.request(op.ClaimWorklogDocument, {
    input: { taskId: 'refunds', agent: 'second', ...fields },
  });
  for (const link of [{}, { taskId: 'refunds' }]) {
    await expect(first.update({ ...link, complete: true, claimGeneration: 1 })).rejects.toMatchObject({
      code: 'CONFLICT',
    });
  }
  expect(await read('entryCount ledger { status }')).toEqual({ entryCount: 1, ledger: { status: 'ACTIVE' } });
});

test('a worker that takes its next task in the same thread starts a new ledger, and can go back', async () => {
  await claim('first', 'invoices');
  expect(await first.ledger()).toMatchObject({ goal: null, findings: [] });
  await claim('first');
  expect(await first.ledger()).toMatchObject({ goal: 'Refund the double charges' });
});

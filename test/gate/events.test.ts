import { expect, onTestFinished, test } from 'vitest';
import { type Chat, MINUTE, newChat } from '../ledger/chat.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();

const GATE_EVENTS = `subscription ($after: String) {
  activity(after: $after, types: [APPROVAL_CHANGED, YOLO_CHANGED]) {
    cursor type actor threadId reason approval { id command status } yoloWindow { expiresAt }
  }
}`;

async function follow({ mind }: Chat, after?: string) {
  const stream = await mind.viewer.subscribe(GATE_EVENTS, { after });
  onTestFinished(stream.close);
  return async () => (await stream.next()).activity;
}

test('a card arrives live when it is made, decided and used, and at no other time', async () => {
  const chat = await newChat(server);
  const next = await follow(chat);
  await (await newChat(server)).ask('git tag of-another-mind');

  const { id } = (await chat.ask('git push')).approval!;
  const changed = (actor: string, status: string) => ({
    type: 'APPROVAL_CHANGED',
    actor,
    threadId: chat.threadId,
    reason: expect.stringContaining(status),
    approval: { id, command: 'git push', status },
  });
  const made = await next();
  expect(made).toMatchObject(changed('agent', 'PENDING'));
  await chat.say('hello');
  await chat.ask('git push');
  await chat.decide(id, true);
  expect(await next()).toMatchObject(changed('operator', 'APPROVED'));
  await chat.ask('git push', { callId: 'c1' });
  expect(await next()).toMatchObject(changed('agent', 'USED'));
  await chat.ask('git push', { callId: 'c1' });
  await chat.ask('git tag v1');
  expect((await next()).approval.command).toBe('git tag v1');

  const replayed = await (await follow(chat, made.cursor))();
  expect(replayed).toMatchObject({ ...changed('operator', 'APPROVED'), approval: { status: 'USED' } });
});

test('a window arrives live when it is opened, expires and is closed, and not when there is none to close', async () => {
  const chat = await newChat(server);
  const next = await follow(chat);
  const changed = (actor: string, reason: string, yoloWindow: object | null) => ({
    type: 'YOLO_CHANGED',
    actor,
    threadId: chat.threadId,
    reason: expect.stringContaining(reason),
    yoloWindow,
  });

  await chat.closeYolo();
  const { expiresAt } = await chat.openYolo();
  expect(await next()).toMatchObject(changed('operator', expiresAt!, { expiresAt }));
  server.advanceClock(60 * MINUTE);
  expect(await next()).toMatchObject(changed('clock', 'expired', null));
  await chat.closeYolo();
  await chat.openYolo();
  expect(await next()).toMatchObject(changed('operator', 'opened', {}));
  await chat.closeYolo();
  expect(await next()).toMatchObject(changed('agent', 'closed', null));
});

test("a card's events name its agent and its task, and its expiry is one of them", async () => {
  const chat = await newChat(server);
  const { mind, threadId } = chat;
  const link = (taskId: string) =>
    mind.agent.request(`mutation {
      createWorklog(input: { taskId: "${taskId}" }) { created }
      updateLedger(input: { threadId: "${threadId}", taskId: "${taskId}" }) { __typename }
    }`);
  await link('release');
  const stream = await mind.viewer.subscribe(`subscription {
    activity(taskId: "release", types: [APPROVAL_CHANGED]) { actor detail { ... on ApprovalChanged { agent approvalStatus } } }
  }`);
  onTestFinished(stream.close);
  await chat.ask('git push', { agent: 'shipper' });
  await link('later work');
  server.advanceClock(24 * 60 * MINUTE);
  expect((await stream.take(2)).map(({ activity }) => activity)).toEqual([
    { actor: 'agent', detail: { agent: 'shipper', approvalStatus: 'PENDING' } },
    { actor: 'clock', detail: { agent: 'shipper', approvalStatus: 'EXPIRED' } },
  ]);
});

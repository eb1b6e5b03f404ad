import { beforeEach, describe, expect, test } from 'vitest';
import * as op from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { push } from '../support/worklogs.ts';
import { Chat, MINUTE, refusal } from './chat.ts';

const server = useTestServer();
let mind: TestMind;
beforeEach(async () => {
  mind = await server.newMind();
});

const REQUEST = 'Move the session store from Redis to PostgreSQL';
const PLACE = { repository: 'https://github.com/acme/app.git', branch: 'main', directory: '/src/app' };

const chatAt = (threadId: string, place: object = {}) =>
  new Chat(mind, threadId, {
    place: { ...PLACE, ...place },
    agent: `agent of ${threadId}`,
    recordsReplies: true,
  });

async function killed(threadId: string, request = REQUEST, place: object = {}) {
  const chat = chatAt(threadId, place);
  await chat.say(request);
  return chat;
}

const listed = (context: string) => [...context.matchAll(/^\d\. “(.*?)”/gm)].map((match) => match[1]);

describe('work that was left in mid-turn', () => {
  let old: Chat;
  let heir: Chat;
  beforeEach(async () => {
    old = await killed('old');
    await old.update({
      taskId: 'sessions',
      putSteps: [
        { key: '1', text: 'Write the migration', status: 'DONE' },
        { key: '2', text: 'Switch the reads', status: 'RUNNING' },
      ],
    });
    await mind.agent.request(op.ClaimWorklogDocument, {
      input: { taskId: 'sessions', agent: 'agent of old' },
    });
    await push(mind.agent, 'sessions', 'The table is called user_session.');
    heir = chatAt('heir', { repository: 'git@GitHub.com:acme/app', directory: '/src/clone' });
  });

  test('is listed at a start in any clone, with its age, and nowhere else', async () => {
    server.advanceClock(3 * 60 * MINUTE);
    expect(await heir.recap()).toContain(
      `1. “${REQUEST}”, last active 3 hours ago, by “agent of old”, on branch “main”, in “/src/app”`,
    );
    const strangers = [
      chatAt('other', { repository: 'https://github.com/acme/site' }),
      new Chat(mind, 'nowhere'),
      new Chat(await server.newMind(), 'heir', { place: PLACE }),
    ];
    for (const stranger of strangers) {
      expect(await stranger.recap()).not.toContain('Redis');
      expect(await stranger.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
    }
  });

  test.each(['continue the previous work', 'pick up where Claude left off', 'take it over'])(
    'is offered for %j, after a greeting too',
    async (message) => {
      await heir.say('hi');
      await heir.reply('Hello! What would you like to work on?');
      expect((await heir.resolve('ok')).outcome).toBe('PASS');
      expect(await heir.say(message)).toMatchObject({ outcome: 'CLARIFY', nextAction: REQUEST });
      expect((await heir.say('yes, take it over')).source).toBe('HAND_OVER');
    },
  );

  test('is taken over by a go-ahead and a yes, with its ledger and briefing', async () => {
    const asked = await heir.say('continue');
    expect(asked).toMatchObject({ outcome: 'CLARIFY', nextAction: REQUEST, toolsAllowed: false });
    await heir.reply('Shall I carry on with the session store?');
    const { ledger: _, ...foreseen } = await heir.resolve('yes');

    const turn = await heir.say('yes', { turnId: 'yes' });
    expect(turn).toMatchObject({ outcome: 'PROCEED', source: 'HAND_OVER', nextAction: foreseen.nextAction });
    expect(turn.ledger).toMatchObject({ threadId: 'heir', goal: REQUEST, nextAction: REQUEST });
    for (const fact of ['Its running step: “Switch the reads”', '1. [done]', 'user_session', '“/src/app”']) {
      expect(turn.context).toContain(fact);
    }
    expect(await heir.say('yes', { turnId: 'yes' })).toEqual(turn);
    expect(await heir.thread()).toMatchObject({ title: REQUEST, worklog: { taskId: 'sessions' } });

    // The finished step is not recorded a second time.
    expect(
      await mind.viewer.request('{ worklog(taskId: "sessions") { entryCount repository claim { agent } } }'),
    ).toEqual({
      worklog: { entryCount: 2, repository: 'github.com/acme/app', claim: { agent: 'agent of heir' } },
    });
    const late = { taskId: 'sessions', content: 'Still here.', claimGeneration: 1 };
    await expect(mind.agent.request(op.PushEntryDocument, { input: late })).rejects.toMatchObject(
      refusal('CONFLICT', 'agent of heir'),
    );
  });

  test('then belongs to the new thread alone, and the old one is told', async () => {
    const rival = chatAt('rival');
    await heir.say('continue');
    await rival.say('continue');
    const { ledger } = await heir.say('yes');

    expect(await rival.say('yes')).toMatchObject({
      nextAction: null,
      context: expect.stringContaining('NOTHING TAKEN'),
    });
    expect(await old.history()).toMatchObject([{ status: 'SUPERSEDED', supersededBy: { id: ledger!.id } }]);
    expect(await old.thread()).toMatchObject({ unfinished: false, takenBy: 'agent of heir' });
    expect(await old.say('continue')).toMatchObject({
      outcome: 'CLARIFY',
      context: expect.stringMatching(/^HANDED OVER\n.*“agent of heir”/),
    });
    expect(listed(await chatAt('later').recap())).toEqual([REQUEST]);
  });

  test('does not come back with the reply or the plan of a turn that was still running', async () => {
    await heir.say('continue');
    await heir.say('yes');
    expect((await old.reply('The reads are switched. Next: drop the Redis keys.')).ledger).toBeNull();
    await old.update({ plan: ['Drop the Redis keys'] });
    expect(listed(await chatAt('later').recap())).toEqual([REQUEST]);
  });

  test('keeps its steps when the new harness numbers its tasks from 1 again', async () => {
    await heir.say('continue');
    await heir.say('yes');
    const ledger = await heir.update({ putSteps: [{ key: '1', text: 'Switch the reads', status: 'DONE' }] });
    expect(ledger!.steps).toMatchObject([
      { text: 'Write the migration' },
      { text: 'Switch the reads', status: 'DONE' },
    ]);
  });

  test.each<[string, () => Promise<unknown>]>([
    ['a harness', () => heir.say('continue', { automated: true })],
    ['a refusal', () => heir.say('no')],
    ['a new request', () => heir.say('fix the login bug')],
  ])('stays where it is after an answer from %s', async (_, answer) => {
    await heir.say('continue');
    await answer();
    expect(await old.thread()).toMatchObject({ unfinished: true, takenBy: null });
  });

  test('is not offered to a first order, or to a thread with work of its own', async () => {
    expect((await heir.say('Implement the plan')).outcome).toBe('PASS');
    await heir.reply('It is implemented.');
    expect(await heir.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
  });

  test('is not offered once its worklog is closed', async () => {
    await mind.agent.request(op.CloseWorklogDocument, { input: { taskId: 'sessions' } });
    expect(listed(await heir.recap())).toEqual([]);
  });
});

test('a short question that was never answered is offered to others, and not to its own thread', async () => {
  const chat = await killed('old', 'why is the build red?');
  expect(listed(await chat.recap())).toEqual([]);
  expect(listed(await chatAt('heir').recap())).toEqual(['why is the build red?']);
  await chat.reply('A snapshot is stale.');
  expect(listed(await chatAt('heir').recap())).toEqual([]);
});

test('three pieces are listed, nearest first, and a number picks one', async () => {
  await killed('a', 'same branch and directory');
  await killed('b', 'same branch', { directory: '/src/other' });
  await killed('c', 'same directory', { branch: 'dev' });
  for (let count = 0; count < 22; count++)
    await killed(`d${count}`, 'far away', { branch: 'dev', directory: '/x' });
  await killed('e', 'latest elsewhere', { branch: 'dev', directory: '/x' });

  const heir = chatAt('heir');
  expect(listed((await heir.say('continue')).context)).toEqual([
    'same branch and directory',
    'same branch',
    'latest elsewhere',
  ]);
  expect(await heir.say('2')).toMatchObject({ source: 'HAND_OVER', nextAction: 'same branch' });
});

test.each([
  ['The store is moved.', null],
  ['The table exists. Want me to switch the reads?', 'switch the reads'],
  ['Should the old keys expire or stay?', 'Should the old keys expire or stay?'],
])('after the reply %j, a cleared conversation takes over %j', async (reply, carried) => {
  await (await killed('old')).reply(reply);
  const cleared = chatAt('cleared');
  await cleared.say('continue');
  const { source, context } = await cleared.say('yes');
  expect(source).toBe(carried ? 'HAND_OVER' : 'CLARIFICATION');
  expect(context).toContain(carried ?? 'No option is stored');
});

test.each([
  'https://user:s3cret@github.com/Acme/app.git/',
  'https://x:p@ss@github.com/acme/app?token=s3cret',
  'ssh://git@github.com:22/acme/app.git',
  'github.com:acme/app',
  ' github.com/acme/app ',
])('the repository %j is github.com/acme/app', async (repository) => {
  const chat = await killed('old', REQUEST, { repository });
  expect((await chat.thread())!.place!.repository).toBe('github.com/acme/app');
});

test.each(['/home/Dev/app', 'C:\\Users\\Dev\\app', 'C:/Users/Dev/app'])(
  'the folder %j stays as it is',
  async (repository) => {
    const chat = await killed('old', REQUEST, { repository });
    expect((await chat.thread())!.place!.repository).toBe(repository);
  },
);

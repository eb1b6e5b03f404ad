import { beforeEach, describe, expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { Chat, newChat } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const GOAL = 'Find a brand name that is free on every platform';
const SHIFT = 'New topic: plan a week of vegetarian dinners for four';

describe('BINDING', () => {
  test('the incident: a go-ahead binds after a cut-off reply and a restart', async () => {
    await chat.say(GOAL);
    await chat.reply('Three domains are free. Now the social sweep for potensfit, acerfit, voimfit.');
    await chat.reply("I'll commit the", { interrupted: true });
    await server.restart();

    const turn = await chat.say('كمّل التالي');
    const nextAction = 'the social sweep for potensfit, acerfit, voimfit';
    expect(turn).toMatchObject({
      outcome: 'BINDING',
      nextAction,
      question: null,
      toolsAllowed: true,
      degraded: false,
    });
    expect(turn.context).toMatch(/^CONTINUATION BINDING\n/);
    expect(turn.context).toContain(nextAction);
    expect(turn.context).toContain('the new task overrides');
    expect(turn.context).toContain('not an approval');
  });

  test.each(['proceed with next', 'ok go on', 'كمّل', 'aage badho', 'yes', 'نعم', '\ufeff CONTINUE\r\n'])(
    '%j binds',
    async (message) => {
      await chat.update({ nextAction: 'add the index' });
      expect(await chat.say(message)).toMatchObject({ outcome: 'BINDING', nextAction: 'add the index' });
    },
  );

  test.each(["Don't continue", "what's next?", 'continue but skip the tests', 'next.js fails', ''])(
    '%j passes',
    async (message) => {
      await chat.update({ nextAction: 'add the index' });
      expect(await chat.say(message)).toMatchObject({
        outcome: 'PASS',
        nextAction: null,
        toolsAllowed: true,
      });
    },
  );

  test('an automated go-ahead binds too', async () => {
    await chat.update({ nextAction: 'add the index' });
    expect((await chat.say('continue', { automated: true })).outcome).toBe('BINDING');
  });

  test("another thread's or mind's action does not bind", async () => {
    await chat.update({ nextAction: 'add the index' });
    expect((await new Chat(chat.mind, 'other').say('continue')).outcome).toBe('CLARIFY');
    expect((await (await newChat(server)).say('continue')).outcome).toBe('CLARIFY');
  });
});

describe('a bare yes', () => {
  const QUESTION = 'Is the staging database safe to wipe?';

  test('answers the question that ended the reply, with or without a ledger', async () => {
    await chat.reply(QUESTION);
    expect(await chat.say('yes')).toMatchObject({ outcome: 'PASS', ledger: null });
    await chat.update({ goal: GOAL });
    await chat.reply(QUESTION);
    expect((await chat.say('haan')).outcome).toBe('PASS');
  });

  test('binds to a closing offer', async () => {
    await chat.reply('The query is slow. Want me to add the index?');
    expect(await chat.say('yes')).toMatchObject({ outcome: 'BINDING', nextAction: 'add the index' });
  });

  test('is no answer if it is automated, or comes a turn late', async () => {
    await chat.reply(QUESTION);
    expect((await chat.resolve('yes', { automated: true })).outcome).toBe('CLARIFY');
    await chat.say('hold on');
    expect((await chat.resolve('yes')).outcome).toBe('CLARIFY');
  });

  test('is no answer to a reply that was cut off', async () => {
    await chat.reply(`${QUESTION} `, { interrupted: true });
    expect((await chat.say('yes')).outcome).toBe('CLARIFY');
  });
});

describe('SUPERSEDE', () => {
  beforeEach(async () => {
    await chat.update({ goal: GOAL, plan: ['Check the domains'], nextAction: 'check the domains' });
  });

  test('keeps the old ledger and starts one whose goal is the message', async () => {
    const turn = await chat.say(SHIFT);
    expect(turn).toMatchObject({ outcome: 'SUPERSEDE', nextAction: null, toolsAllowed: true });
    expect(turn.context).not.toContain('domains');
    expect(await chat.history()).toMatchObject([
      { id: turn.ledger!.id, status: 'ACTIVE', version: 1, goal: SHIFT, steps: [], nextAction: null },
      { status: 'SUPERSEDED', goal: GOAL, steps: [{ number: 1 }], supersededBy: { id: turn.ledger!.id } },
    ]);
  });

  test('leaves nothing of the old task to bind or recommend', async () => {
    await chat.say('use the other registrar');
    await chat.say('continue', { topicShift: true });
    expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
  });

  test.each([
    ['hello', { topicShift: true }, 'SUPERSEDE'],
    ['continue', { topicShift: true }, 'SUPERSEDE'],
    ['hello', { topicShift: true, automated: true }, 'SUPERSEDE'],
    [SHIFT, { topicShift: null }, 'SUPERSEDE'],
    [SHIFT, { topicShift: false }, 'PASS'],
    [SHIFT, { automated: true }, 'PASS'],
    ['switch to tabs', {}, 'PASS'],
  ])('%j with %j gives %s', async (message, flags, outcome) => {
    expect((await chat.say(message, flags)).outcome).toBe(outcome);
  });

  test('also ends a task that is only a short request', async () => {
    await chat.update({ complete: true });
    await chat.say('fix the login bug');
    expect((await chat.say('New task: bump the version')).outcome).toBe('SUPERSEDE');
    expect(await chat.recap()).not.toContain('login');
  });

  test('needs a task', async () => {
    await chat.update({ complete: true });
    expect((await chat.say(SHIFT, { topicShift: true })).outcome).toBe('PASS');
  });
});

describe('the goal', () => {
  test.each([
    ['an automated message', GOAL, true],
    ['a long go-ahead', 'yes please go ahead and proceed with the next step', false],
    ['one word, decomposed', 'e\u0301'.repeat(39), false],
    ['padding', `hi${' '.repeat(60)}`, false],
    ['a passing question', 'what time is it?', false],
  ])('is not seeded by %s', async (_, message, automated) => {
    await chat.say(message, { automated });
    expect((await chat.ledger())?.goal ?? null).toBeNull();
  });

  test('is the first request, however short, and not an aside after it', async () => {
    const aside = 'by the way, the staging certificate expires on Friday';
    await chat.say('fix the login bug');
    await chat.say('and log the failure');
    await chat.say(aside);
    expect(await chat.recap()).toContain(`Goal: “fix the login bug”\nLatest request: “${aside}”`);
  });

  test('is one line of a long request', async () => {
    const { ledger } = await chat.say('𠀀'.repeat(5000));
    expect(ledger!.goal).toBe(`${'𠀀'.repeat(79)}…`);
  });
});

describe('the query and retries', () => {
  test('resolveContinuation changes nothing', async () => {
    for (const message of ['continue', 'continue', GOAL]) await chat.resolve(message);
    expect((await chat.resolve('continue')).outcome).toBe('CLARIFY');
    expect(await chat.history()).toEqual([]);
    expect(await chat.events()).toEqual([]);
    expect(await chat.verdict('ls')).toBe('DEFER');
  });

  test('a turn gets the id that it was given, or a new one', async () => {
    expect((await chat.say('hi', { turnId: 't1' })).turnId).toBe('t1');
    expect((await chat.say('hi')).turnId).not.toBe((await chat.say('hi')).turnId);
  });

  test('a retry cannot turn CLARIFY into PROCEED: at once, after a restart, or turns later', async () => {
    const retry = () => chat.say('continue', { turnId: 't1' });
    const [first, ...racing] = await Promise.all(Array.from({ length: 10 }, retry));
    expect(first!.outcome).toBe('CLARIFY');
    for (const turn of racing) expect(turn).toEqual(first);

    await server.restart();
    expect(await retry()).toEqual(first);
    expect(await chat.verdict('ls')).toBe('DENY');

    expect((await chat.say('continue', { turnId: 't2' })).outcome).toBe('PROCEED');
    expect(await retry()).toMatchObject({ outcome: 'CLARIFY', question: first!.question });
    expect(await chat.verdict('ls')).toBe('DEFER');
    expect((await chat.events()).flatMap((event) => event.outcome ?? [])).toEqual(['CLARIFY', 'PROCEED']);
  });

  test('a turnId belongs to its thread', async () => {
    await chat.say('continue', { turnId: 't1' });
    expect((await new Chat(chat.mind, 'other').say('hi', { turnId: 't1' })).outcome).toBe('PASS');
  });
});

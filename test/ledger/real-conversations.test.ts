import { beforeEach, describe, expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { type Chat, newChat } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const REQUEST = 'Move the session store from Redis to PostgreSQL';
const NOTIFICATION =
  '<task-notification>\n<task-id>b1</task-id>\n<status>completed</status>\n</task-notification>';
const PROPOSAL =
  'Two changes would fix it:\n\n1. Raise the pool size\n2. Retry on deadlock\n\nShall I apply both?';

describe('a proposal', () => {
  test('binds with the passage that it points to, after a restart and a cut-off turn too', async () => {
    await chat.say(REQUEST);
    await chat.reply(PROPOSAL);
    await server.restart();
    for (const message of ['do it', 'continue']) {
      const turn = await chat.say(message, { recordsReplies: true });
      expect(turn).toMatchObject({ outcome: 'BINDING', source: 'PROPOSAL', isRequest: false });
      expect(turn.context).toMatch(/Raise the pool size.*Retry on deadlock/);
    }
  });

  test('of any length leaves room for the goal and the steps', async () => {
    await chat.say(`${REQUEST}. ${'It matters. '.repeat(200)}`);
    await chat.say(`Keep the old keys. ${'They matter. '.repeat(200)}`);
    await chat.update({ plan: ['Write the migration'] });
    await chat.reply(`${'- Raise the pool size again\n'.repeat(500)}\nProceed?`);
    const { context } = await chat.say('yes');
    expect(context.length).toBeLessThanOrEqual(4000);
    for (const kept of [REQUEST, 'Keep the old keys', 'Proceed?”', 'Write the migration']) {
      expect(context).toContain(kept);
    }
  });
});

describe('an unfinished turn', () => {
  const RESUMED = { outcome: 'BINDING', source: 'UNFINISHED_TURN', nextAction: REQUEST };

  test('is resumed with its request, running step and last words, until a reply finishes it', async () => {
    await chat.say(REQUEST);
    await chat.update({ plan: ['Write the migration'], steps: [{ number: 1, status: 'RUNNING' }] });
    await chat.reply('The table exists. Let me look at the indexes. The fir', { interrupted: true });
    const turn = await chat.say('continue');
    expect(turn).toMatchObject(RESUMED);
    expect(turn.context).toContain('Its running step: “Write the migration”');
    expect(turn.context).toContain('look at the indexes');

    expect(await chat.say('continue')).toMatchObject(RESUMED);
    await chat.reply('Sessions are in PostgreSQL now.');
    expect(await chat.say('continue')).toMatchObject({
      outcome: 'CLARIFY',
      nextAction: 'Write the migration',
    });
  });

  test.each([
    [true, RESUMED],
    [undefined, { outcome: 'CLARIFY', source: null, nextAction: REQUEST }],
  ])(
    'with no reply is known as one only if the caller records replies (%s)',
    async (recordsReplies, expected) => {
      await chat.say(REQUEST, { recordsReplies });
      expect(await chat.say('continue', { recordsReplies })).toMatchObject(expected);
    },
  );

  test.each(['no, stop', 'wait'])('is not resumed after the hold %j, which is no request', async (hold) => {
    await chat.say(REQUEST);
    expect((await chat.say(hold)).isRequest).toBe(false);
    await chat.reply('Stopping here. Th', { interrupted: true });
    expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
  });

  test('is resumed after a side question', async () => {
    await chat.say(REQUEST);
    await chat.say('how many sessions are there?', { recordsReplies: true });
    await chat.reply('About nine thousand.');
    expect(await chat.say('ok, continue')).toMatchObject(RESUMED);
  });

  test.each(['yes', 'the first one', 'expire them'])(
    'keeps the question that %j answered',
    async (answer) => {
      const question = 'Should I keep the old keys or expire them?';
      await chat.say(REQUEST);
      await chat.reply(question);
      await chat.say(answer);
      await server.restart();
      expect((await chat.say('continue', { recordsReplies: true })).context).toContain(question);
      await chat.reply('The keys are handled.');
      await chat.say('now drop the Redis client');
      expect((await chat.say('continue', { recordsReplies: true })).context).not.toContain(question);
    },
  );

  test('is not made out of a finished one by a late report', async () => {
    await chat.say(REQUEST);
    await chat.reply('Sessions are in PostgreSQL now.');
    await chat.reply('', { interrupted: true });
    expect((await chat.say('continue', { recordsReplies: true })).outcome).toBe('CLARIFY');
  });
});

test.each(['Does this schema look right?', 'Should I keep the old keys or expire them?'])(
  'a go-ahead after %j passes with that passage, and with tools',
  async (question) => {
    await chat.say(REQUEST);
    await chat.reply(`The table has a token and an expiry.\n\n${question}`);
    await chat.say(NOTIFICATION);
    await chat.reply('The background build passed.');
    const turn = await chat.say('yes, continue');
    expect(turn).toMatchObject({ outcome: 'PASS', source: null, nextAction: null, toolsAllowed: true });
    expect(turn.context).toContain(question);
  },
);

test.each(['Implement the plan', 'Work on the next task'])(
  'a first message %j keeps its tools',
  async (order) => {
    expect(await chat.say(order)).toMatchObject({ outcome: 'PASS', toolsAllowed: true, isRequest: true });
    expect(await chat.verdict('ls')).toBe('DEFER');
    expect(await chat.say('continue', { recordsReplies: true })).toMatchObject({ nextAction: order });
  },
);

test('a go-ahead binds to a card that was approved late, until it is used', async () => {
  const commit = 'git commit -m "Move sessions"';
  await chat.say('commit what you have');
  const { approval } = await chat.ask(commit);
  await chat.reply('The commit was not approved in time.');
  await chat.decide(approval!.id, true, 'Fine by me.');

  const turn = await chat.say('continue');
  expect(turn).toMatchObject({ outcome: 'BINDING', source: 'APPROVAL', nextAction: commit });
  expect(turn.context).toContain('Fine by me.');
  expect(await chat.verdict(commit)).toBe('ALLOW');
  await chat.reply('It is committed.');
  expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
});

test.each([
  ['1', 'Report'],
  ['the first one', 'Report'],
  ['الأول', 'Report'],
  ['the recommended one', 'Report'],
  ['2', null],
])('the choice %j answers a clarification, adopting %j', async (choice, nextAction) => {
  await chat.update({ plan: ['Report'] });
  expect((await chat.resolve(choice)).outcome).toBe('PASS');
  await chat.say('continue');
  expect(await chat.say(choice)).toMatchObject({ outcome: 'PROCEED', source: 'CLARIFICATION', nextAction });
});

describe('a lost turn', () => {
  beforeEach(async () => {
    await chat.say(REQUEST);
    await chat.reply('Next: drop the Redis keys.');
  });

  test('sets the action aside', async () => {
    const { degraded, ledger } = await chat.reply('Understood, they stay.', { turnId: 'lost' });
    expect({ degraded, nextAction: ledger!.nextAction }).toEqual({ degraded: false, nextAction: null });
    expect((await chat.say('continue')).outcome).toBe('CLARIFY');
  });

  test('has a reply that counts, once', async () => {
    const reply = () => chat.reply('They stay. Next: write the backup script.', { turnId: 'lost' });
    await reply();
    expect(await chat.say('continue')).toMatchObject({ nextAction: 'write the backup script' });
    await chat.reply('The script is written.');
    expect((await reply()).ledger!.nextAction).toBeNull();
  });
});

describe.each([
  NOTIFICATION,
  '<teammate-message teammate_id="a">I have reviewed all of it.</teammate-message>',
])("a harness's own prompt, sent as a person's", (prompt) => {
  test('becomes no goal and lifts no rejection', async () => {
    await chat.decide((await chat.ask('git push')).approval!.id, false);
    expect(await chat.say(prompt)).toMatchObject({ outcome: 'PASS', isRequest: false, ledger: null });
    expect(await chat.verdict('git push')).toBe('DENY');
  });

  test('leaves the clarify lock on, and says why', async () => {
    const { question } = await chat.say('continue');
    expect((await chat.say(prompt)).context).toContain(question);
    expect(await chat.verdict('ls')).toBe('DENY');
    expect((await chat.say('yes')).outcome).toBe('PROCEED');
  });
});

describe('the context after a compaction holds', () => {
  test("the thread's id, the last reply's question and the waiting cards", async () => {
    await chat.say('tidy up');
    await chat.ask('git push origin main');
    await chat.reply('Which database should the tests use?');
    const recap = await chat.recap();
    for (const fact of ['Thread id: “thread”', 'tidy up', 'Which database', 'git push origin main']) {
      expect(recap).toContain(fact);
    }
  });

  test('a proposal that waits for an answer', async () => {
    await chat.reply(PROPOSAL);
    expect(await chat.recap()).toMatch(/Retry on deadlock.*Shall I apply both\?/);
  });

  test('a pending clarification', async () => {
    const { question } = await chat.say('continue');
    expect(await chat.recap()).toContain(question);
  });
});

test('"do it" takes a suggestion for work, and "yes" only agrees with it', async () => {
  await chat.reply('The pool is too small.\n\nI recommend raising the pool size to 20.');
  expect((await chat.resolve('yes')).outcome).toBe('PASS');
  expect(await chat.say('do it')).toMatchObject({
    source: 'PROPOSAL',
    nextAction: expect.stringContaining('pool size to 20'),
    context: expect.stringContaining('The pool is too small'),
  });
});

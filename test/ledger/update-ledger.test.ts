import { beforeEach, describe, expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { Chat, newChat, refusal } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `Item ${index}`);

const EVERYTHING = {
  goal: 'Name the brand',
  nextAction: 'sweep the handles',
  plan: ['Check domains', 'Sweep handles'],
  steps: [{ number: 1, status: 'DONE' as const, result: '3 are free' }],
  addFindings: ['acerfit.com is free'],
  addOpenQuestions: ['Which market?', 'What budget?'],
};

test('starts a ledger, and an absent field stays', async () => {
  const ledger = await chat.update(EVERYTHING);
  expect(ledger).toMatchObject({
    status: 'ACTIVE',
    version: 1,
    goal: 'Name the brand',
    nextAction: 'sweep the handles',
    steps: [
      { number: 1, text: 'Check domains', status: 'DONE', result: '3 are free' },
      { number: 2, text: 'Sweep handles', status: 'PENDING', result: null },
    ],
    findings: ['acerfit.com is free'],
    openQuestions: ['Which market?', 'What budget?'],
    updatedAt: ledger!.createdAt,
  });
  const changed = await chat.update({ goal: 'Name the app' });
  expect(changed).toEqual({ ...ledger, goal: 'Name the app', version: 2, updatedAt: changed!.updatedAt });
  expect(await chat.ledger()).toEqual(changed);
});

test.each([{}, { nextAction: null }, { plan: [] }, { complete: true }])(
  '%j starts no ledger',
  async (update) => {
    expect(await chat.update(update)).toBeNull();
    expect(await chat.events()).toEqual([]);
  },
);

test('null clears the next action, so that it is not even recommended', async () => {
  await chat.update({ nextAction: 'sweep the handles' });
  expect((await chat.update({ nextAction: null }))!.nextAction).toBeNull();
  expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
});

test('adds a finding once, and resolves questions in any case, ignoring unknown ones', async () => {
  await chat.update({ ...EVERYTHING, addFindings: ['Café is taken'] });
  const ledger = await chat.update({
    addFindings: ['Cafe\u0301 is taken', 'Bar is free', 'Bar is free'],
    resolveOpenQuestions: [' which  MARKET? ', 'Never asked?'],
  });
  expect(ledger).toMatchObject({
    findings: ['Café is taken', 'Bar is free'],
    openQuestions: ['What budget?'],
  });
});

test('a completed ledger binds nothing, and the next write starts another', async () => {
  const { id } = (await chat.update(EVERYTHING))!;
  expect(await chat.update({ complete: true })).toMatchObject({ id, status: 'COMPLETED', nextAction: null });
  expect(await chat.ledger()).toBeNull();
  expect(await chat.resolve('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
  await chat.update({ goal: 'Draw the logo' });
  expect(await chat.history()).toMatchObject([{ status: 'ACTIVE', steps: [] }, { id }]);
});

describe('versions and retries', () => {
  test('the version rises only with a visible change', async () => {
    const ledger = await chat.update(EVERYTHING);
    await chat.say('continue');
    expect(await chat.update(EVERYTHING)).toEqual(ledger);
  });

  test.each([0, 1])('of ten writers that expect version %i, one wins', async (expectedVersion) => {
    if (expectedVersion > 0) await chat.update({ goal: 'Name the brand' });
    const results = await Promise.allSettled(
      numbered(10).map((goal) => chat.update({ goal, expectedVersion })),
    );
    const codes = results.flatMap((result) => (result.status === 'rejected' ? [result.reason.code] : []));
    expect(codes).toEqual(Array(9).fill('CONFLICT'));
    expect((await chat.ledger())!.version).toBe(expectedVersion + 1);
  });

  test('racing writers share one new ledger and lose nothing', async () => {
    await Promise.all(numbered(20).map((finding) => chat.update({ addFindings: [finding] })));
    const history = await chat.history();
    expect(history).toHaveLength(1);
    expect(history[0]!.findings.toSorted()).toEqual(numbered(20).sort());
  });

  test('a retry key keeps a late retry from declaring a spent action again', async () => {
    const update = { nextAction: 'send the mail', expectedVersion: 0, idempotencyKey: 'k' };
    await chat.update(update);
    await chat.say('continue');
    await chat.reply('It is sent.');
    expect((await chat.update(update))!.nextAction).toBeNull();
    await expect(chat.update({ ...update, goal: 'Another' })).rejects.toMatchObject(
      refusal('CONFLICT', '"k"'),
    );
  });
});

describe('bad input', () => {
  const LONG = 'x'.repeat(1001);

  test.each<[string, object, string, string]>([
    ['an unknown step', { steps: [{ number: 3, status: 'DONE' }] }, 'BAD_USER_INPUT', 'no step 3'],
    ['step 0', { steps: [{ number: 0, status: 'DONE' }] }, 'BAD_USER_INPUT', 'no step 0'],
    ['a stale version', { expectedVersion: 7 }, 'CONFLICT', 'version 1'],
    ['a blank step', { plan: ['One', ' '] }, 'BAD_USER_INPUT', 'plan[1]'],
    ['a NUL', { nextAction: 'a\0b' }, 'BAD_USER_INPUT', 'NUL'],
    ['a lone surrogate', { addFindings: ['a\ud800'] }, 'BAD_USER_INPUT', 'surrogate'],
    ['a long goal', { goal: LONG }, 'LIMIT_EXCEEDED', '1000'],
    ['a long next action', { nextAction: LONG }, 'LIMIT_EXCEEDED', '1000'],
    ['a long step', { plan: [LONG] }, 'LIMIT_EXCEEDED', '1000'],
    ['a long result', { steps: [{ number: 1, status: 'DONE', result: LONG }] }, 'LIMIT_EXCEEDED', '1000'],
    ['a long finding', { addFindings: [LONG] }, 'LIMIT_EXCEEDED', '1000'],
    ['201 steps', { plan: numbered(201) }, 'LIMIT_EXCEEDED', '200'],
    ['a 201st finding', { addFindings: numbered(200) }, 'LIMIT_EXCEEDED', '200'],
    ['a 201st open question', { addOpenQuestions: numbered(199) }, 'LIMIT_EXCEEDED', '200'],
    [
      'an unregistered UUID',
      { taskId: '29140fb0-1111-4222-8333-444455556666' },
      'TASK_NOT_FOUND',
      'registered',
    ],
  ])('%s refuses the whole update', async (_, update, code, cause) => {
    const ledger = await chat.update(EVERYTHING);
    const events = await chat.events();
    const refused = chat.update({ goal: 'Changed', taskId: 'linked', complete: true, ...update });
    await expect(refused).rejects.toMatchObject(refusal(code, cause));
    expect(await chat.history()).toEqual([ledger]);
    expect(await chat.events()).toEqual(events);
  });

  test.each([
    [' ', 'BAD_USER_INPUT'],
    ['a\nb', 'BAD_USER_INPUT'],
    ['x'.repeat(201), 'LIMIT_EXCEEDED'],
  ])('the threadId %j is refused, not degraded', async (threadId, code) => {
    const bad = new Chat(chat.mind, threadId);
    for (const call of [
      () => bad.resolve('hi'),
      () => bad.say('hi'),
      () => bad.reply('hi'),
      () => bad.update({}),
    ]) {
      await expect(call()).rejects.toMatchObject(refusal(code, 'threadId'));
    }
  });

  test('a message or reply may be 1 MiB and no more', async () => {
    const full = 'é'.repeat(512 * 1024);
    for (const call of [chat.resolve, chat.say, chat.reply]) {
      await expect(call.call(chat, `${full}!`)).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', '1048576'));
      expect((await call.call(chat, full)).degraded).toBe(false);
    }
  });

  test('a NUL or half a character in a message or reply does not fail the turn', async () => {
    const start = 'Find a brand name that is free everywhere';
    expect((await chat.say(`${start} \0\ud83d`)).ledger!.goal).toBe(`${start} \ufffd\ufffd`);
    const { ledger } = await chat.reply('Next: run the tests.\n\nGood \ud83d', { interrupted: true });
    expect(ledger!.nextAction).toBe('run the tests');
  });

  test("a threadId's Unicode form and outer spaces do not make another thread", async () => {
    await new Chat(chat.mind, 'café').update({ nextAction: 'run the tests' });
    expect((await new Chat(chat.mind, ' cafe\u0301 ').say('continue')).outcome).toBe('BINDING');
  });
});

test('steps are added, changed and removed by the keys of a plan tool', async () => {
  const put = async (...putSteps: any[]) => (await chat.update({ putSteps }))?.steps;
  expect(await put({ key: '9', status: 'DONE' })).toBeUndefined();
  await put({ key: '1', text: 'Check' }, { key: '2', text: 'Sweep' }, { key: '3', text: 'Report' });
  await chat.update({ plan: ['Report', 'Sweep', 'Check'], steps: [{ number: 1, status: 'RUNNING' }] });
  expect(
    await put({ key: '1', status: 'DONE' }, { key: '2', remove: true }, { key: '3', text: 'Write it up' }),
  ).toMatchObject([
    { text: 'Write it up', status: 'RUNNING' },
    { text: 'Check', status: 'DONE' },
  ]);
});

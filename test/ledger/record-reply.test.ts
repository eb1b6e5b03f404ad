import { beforeEach, describe, expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { type Chat, newChat } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const plan = (...lines: string[]) => ['```plan', ...lines, '```', ''].join('\n');

describe('a plan block', () => {
  test.each(['\n', '\r\n'])(
    'becomes the steps, and the last block wins (lines end in %j)',
    async (lineEnd) => {
      const reply = plan('1. An old idea') + plan('- [x] Check domains', '* [ ] Sweep handles', '3) Report');
      expect((await chat.reply(reply.replaceAll('\n', lineEnd))).ledger!.steps).toEqual([
        { number: 1, text: 'Check domains', status: 'DONE', result: null },
        { number: 2, text: 'Sweep handles', status: 'PENDING', result: null },
        { number: 3, text: 'Report', status: 'PENDING', result: null },
      ]);
    },
  );

  test('keeps the status and result of an unchanged step, wherever it moves', async () => {
    await chat.update({
      plan: ['Check domains', 'Sweep handles'],
      steps: [
        { number: 1, status: 'FAILED', result: 'timed out' },
        { number: 2, status: 'RUNNING' },
      ],
    });
    const { ledger } = await chat.reply(plan('- Sweep all handles', '- Check domains', '- Check domains'));
    expect(ledger!.steps).toMatchObject([
      { status: 'PENDING', result: null },
      { status: 'FAILED', result: 'timed out' },
      { status: 'PENDING', result: null },
    ]);
  });

  test('may be copied from the context, with its markers, results and shortened text', async () => {
    const before = await chat.update({
      plan: ['Check “the” domains', `Sweep ${'all '.repeat(100)}handles`, 'Report', 'Invoice'],
      steps: [
        { number: 1, status: 'DONE', result: '3 are free' },
        { number: 2, status: 'FAILED', result: 'timed out' },
        { number: 3, status: 'RUNNING' },
      ],
    });
    const shown = (await chat.recap()).split('\n').filter((line) => /^\d\. /.test(line));
    expect((await chat.reply(plan(...shown))).ledger!.steps).toEqual(before!.steps);

    const { ledger } = await chat.reply(plan('1. [done] Report', '2. [running] Invoice'));
    expect(ledger!.steps).toMatchObject([
      { text: 'Report', status: 'DONE' },
      { text: 'Invoice', status: 'RUNNING' },
    ]);
  });

  test('is shortened to the limits, not refused', async () => {
    const lines = Array.from(
      { length: 250 },
      (_, index) => `- Step ${index} ${'x'.repeat(index ? 0 : 2000)}`,
    );
    const { steps } = (await chat.reply(plan(...lines))).ledger!;
    expect(steps).toHaveLength(200);
    expect(steps[0]!.text).toHaveLength(1000);
  });
});

describe('the next action', () => {
  test.each([
    ['Next: run the tests.', 'run the tests'],
    ["Next: run the tests. Then again, no.\n\nI'll add the index.", 'add the index'],
    ['التالي: فحص الأسماء', 'فحص الأسماء'],
    ['It is slow. Want me to add the index?', 'add the index'],
  ])('of %j is %j', async (reply, nextAction) => {
    expect(await chat.reply(reply)).toMatchObject({ degraded: false, ledger: { version: 1, nextAction } });
  });

  test.each([
    '```\nNext: drop the table\n```',
    "> I'll drop the table.",
    'Now the tests pass.',
    'Next, you should back up the database.',
    'Want me to add the index or rewrite the query?',
  ])('is not declared by %j, so no ledger starts', async (reply) => {
    expect(await chat.reply(reply)).toEqual({ degraded: false, ledger: null });
    expect(await chat.history()).toEqual([]);
  });

  test('is shortened, not refused', async () => {
    const { ledger } = await chat.reply(`Next: check ${'the long list '.repeat(200)}today.`);
    expect([...ledger!.nextAction!].length).toBeLessThanOrEqual(1000);
    expect(ledger!.nextAction).toMatch(/^check the long list/);
  });
});

test('an interrupted reply keeps its finished parts, and its unfinished sentence or fence is ignored', async () => {
  const finished = `${plan('- Check domains')}\nNext: run the tests.\n\n`;
  const expected = { nextAction: 'run the tests', steps: [{ text: 'Check domains' }] };
  for (const cut of ["I'll delete the", '```plan\n- Delete every']) {
    expect((await chat.reply(finished + cut, { interrupted: true })).ledger).toMatchObject(expected);
  }
});

test('a reply to an earlier turn changes nothing', async () => {
  const { ledger } = await chat.reply('Next: run the tests.');
  const earlier = await chat.say('continue');
  const latest = await chat.say('continue');
  for (const reply of ['Next: drop the table.', 'Done.']) {
    expect(await chat.reply(reply, { turnId: earlier.turnId })).toEqual({ degraded: false, ledger });
  }
  expect((await chat.reply('Done.', { turnId: latest.turnId })).ledger!.nextAction).toBeNull();
});

import { beforeEach, describe, expect, test } from 'vitest';
import { Chat, MINUTE, newChat, refusal } from '../ledger/chat.ts';
import { ClassifyCommandDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

test.each([
  // command, class, then the verdict: plain, sensitive, under YOLO, sensitive under YOLO
  ['git -C api push', 'GIT_WRITE', 'ASK ASK ASK ASK'],
  ['eval "$X"', 'OPAQUE', 'ASK ASK ASK ASK'],
  ['git log | head', 'GIT_READ', 'DEFER DEFER ALLOW ALLOW'],
  ['echo "git push"', 'NOT_GIT', 'DEFER ASK ALLOW ALLOW'],
])('%s is %s, and gets %s', async (command, commandClass, expected) => {
  const { classifyCommand } = await chat.mind.viewer.request(ClassifyCommandDocument, { command });
  expect(classifyCommand.class).toBe(commandClass);

  const rulings = [await chat.ask(command), await chat.ask(command, { sensitive: true })];
  await chat.openYolo();
  rulings.push(await chat.ask(command), await chat.ask(command, { sensitive: true }));
  expect(rulings.map((ruling) => ruling.verdict).join(' ')).toBe(expected);
  for (const { verdict, approval } of rulings) expect(approval !== null).toBe(verdict === 'ASK');
});

test.each([
  ['git_commit', 'ASK'],
  ['mcp__git__git_push', 'ASK'],
  ['mcp__git__git_status', 'ALLOW'],
  ['Read', 'ALLOW'],
])('under YOLO the tool %s gets %s', async (tool, verdict) => {
  await chat.openYolo();
  expect(await chat.verdict(null, { tool, arguments: '{}' })).toBe(verdict);
});

test('"continue" bound to "commit and push", under YOLO: the push still asks', async () => {
  await chat.openYolo();
  await chat.reply("The tests pass. I'll commit and push.");
  expect(await chat.say('continue')).toMatchObject({ outcome: 'BINDING', nextAction: 'commit and push' });
  expect(await chat.verdict('npm test')).toBe('ALLOW');
  expect(await chat.verdict('git commit -am done && git push')).toBe('ASK');
  await chat.say('yes');
  expect(await chat.verdict('git commit -am done && git push')).toBe('ASK');
});

test('a call that needs no card stores nothing', async () => {
  await chat.ask('npm test');
  expect(await chat.events()).toEqual([]);
});

describe('the lock after CLARIFY', () => {
  test('denies every tool, over YOLO and an approved card, which it leaves unused', async () => {
    await chat.openYolo();
    const { approval } = await chat.ask('git push');
    await chat.say('continue');
    await chat.decide(approval!.id, true);
    for (const command of ['ls', 'git status', 'git push', 'git tag v1']) {
      expect(await chat.ask(command)).toMatchObject({ verdict: 'DENY', approval: null });
    }
    expect(await new Chat(chat.mind, 'other').verdict('ls')).toBe('DEFER');
    await chat.say('continue');
    expect(await chat.verdict('git push')).toBe('ALLOW');
  });

  test("ends with a person's next turn alone", async () => {
    await chat.say('continue');
    await chat.reply('Next: list the files.');
    await chat.update({ complete: true });
    await chat.resolve('hello');
    await chat.say('hello', { automated: true });
    expect(await chat.verdict('ls')).toBe('DENY');
    await chat.say('hello');
    expect(await chat.verdict('ls')).toBe('DEFER');
  });

  test('denies a call that would be refused as too long or as broken text', async () => {
    await chat.say('continue');
    for (const fields of [{ arguments: 'x'.repeat(2 ** 20 + 1) }, { command: 'ls \ud800' }, { cwd: '\0' }]) {
      expect(await chat.verdict(null, fields)).toBe('DENY');
    }
  });

  test('lasts 15 minutes at most, across a restart', async () => {
    await chat.say('continue');
    server.advanceClock(14 * MINUTE);
    await server.restart();
    expect(await chat.verdict('ls')).toBe('DENY');
    server.advanceClock(MINUTE);
    expect(await chat.verdict('ls')).toBe('DEFER');
  });
});

test.each<[object, string, string]>([
  [{ tool: ' ' }, 'BAD_USER_INPUT', 'tool'],
  [{ callId: 'x'.repeat(201) }, 'LIMIT_EXCEEDED', 'callId'],
  [{ command: 'git push\0' }, 'BAD_USER_INPUT', 'NUL'],
  [{ command: 'git push \ud800' }, 'BAD_USER_INPUT', 'surrogate'],
  [{ command: 'git push #'.padEnd(2 ** 20 + 1, 'x') }, 'LIMIT_EXCEEDED', 'command'],
  [{ arguments: 'x'.repeat(2 ** 20 + 1) }, 'LIMIT_EXCEEDED', 'arguments'],
  [{ cwd: '/'.repeat(4097) }, 'LIMIT_EXCEEDED', 'cwd'],
  [{ agent: 'x'.repeat(129) }, 'LIMIT_EXCEEDED', 'agent'],
])('bad input %# is refused and makes no card', async (fields, code, cause) => {
  await expect(chat.ask('git push', fields)).rejects.toMatchObject(refusal(code, cause));
  expect(await chat.events()).toEqual([]);
});

test('a command may be 1 MiB and no more', async () => {
  const command = 'git push #'.padEnd(2 ** 20, 'x');
  expect((await chat.approved(command)).command === command).toBe(true);
  expect(await chat.verdict(command)).toBe('ALLOW');
  const tooLong = chat.mind.viewer.request(ClassifyCommandDocument, { command: `${command}x` });
  await expect(tooLong).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', 'command'));
});

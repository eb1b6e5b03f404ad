import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { Chat, MINUTE, newChat, refusal } from '../ledger/chat.ts';
import { OpenYoloWindowDocument } from '../support/generated/graphql.ts';
import { startTestServer, useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const secondsOf = ({ openedAt, expiresAt }: { openedAt: string; expiresAt: string | null }) =>
  expiresAt && (Date.parse(expiresAt) - Date.parse(openedAt)) / 1000;

test('a window covers one thread for an hour, and a restart does not extend it', async () => {
  expect(await chat.yolo()).toBeNull();
  const window = await chat.openYolo();
  expect(window).toMatchObject({ threadId: chat.threadId, openedBy: 'operator' });
  expect(await new Chat(chat.mind, 'other').verdict('ls')).toBe('DEFER');
  expect(await (await newChat(server)).verdict('ls')).toBe('DEFER');

  server.advanceClock(59 * MINUTE);
  await server.restart();
  await chat.say('hello');
  expect([await chat.yolo(), await chat.verdict('ls')]).toEqual([window, 'ALLOW']);
  server.advanceClock(MINUTE);
  expect([await chat.yolo(), await chat.verdict('ls')]).toEqual([null, 'DEFER']);
});

test.each([
  [undefined, [3600, 60, 3600]],
  ['120', [120, 60, 120]],
  ['0', [null, 60, 2 ** 31 - 1]],
  ['off', [null, 60, 2 ** 31 - 1]],
])('WORKLOG_YOLO_TTL_SECONDS=%s is the default and the cap', async (setting, expected) => {
  const other = await startTestServer({ env: setting ? { WORKLOG_YOLO_TTL_SECONDS: setting } : {} });
  onTestFinished(() => other.close());
  const thread = await newChat(other);
  const windows = [await thread.openYolo(), await thread.openYolo(60), await thread.openYolo(2 ** 31 - 1)];
  expect(windows.map(secondsOf)).toEqual(expected);

  await thread.openYolo();
  other.advanceClock(365 * 24 * 60 * MINUTE);
  expect(await thread.verdict('ls')).toBe(expected[0] === null ? 'ALLOW' : 'DEFER');
});

test("a thread's window keeps its id, which finds it in its own mind while it is open", async () => {
  const idOf = async (asker: Chat) => {
    await asker.openYolo();
    return (await asker.mind.viewer.request('{ yoloWindow(threadId: "thread") { id } }')).yoloWindow.id;
  };
  const [id, stranger] = [await idOf(chat), await newChat(server)];
  const find = async ({ mind }: Chat) =>
    (await mind.viewer.request(`{ node(id: "${id}") { __typename } }`)).node;
  expect(await idOf(chat)).toBe(id);
  expect(await idOf(stranger)).not.toBe(id);
  expect([await find(chat), await find(stranger)]).toEqual([{ __typename: 'YoloWindow' }, null]);
  await chat.closeYolo();
  expect(await find(chat)).toBeNull();
});

test('opening again replaces the window, with a shorter one too', async () => {
  await chat.openYolo();
  const shorter = await chat.openYolo(600);
  expect(await chat.yolo()).toEqual(shorter);
});

test.each([0, -1])('ttlSeconds: %i is refused', async (ttlSeconds) => {
  await expect(chat.openYolo(ttlSeconds)).rejects.toMatchObject(refusal('BAD_USER_INPUT', 'ttlSeconds'));
  expect(await chat.yolo()).toBeNull();
});

test('an agent can close a window but not open one', async () => {
  const opening = chat.mind.agent.request(OpenYoloWindowDocument, { input: { threadId: chat.threadId } });
  await expect(opening).rejects.toMatchObject(refusal('FORBIDDEN', 'OPERATOR'));
  expect(await chat.yolo()).toBeNull();

  await chat.openYolo();
  expect(await chat.closeYolo()).toEqual({ yoloWindow: null });
  expect(await chat.verdict('ls')).toBe('DEFER');
});

describe('after PROCEED', () => {
  beforeEach(async () => {
    await chat.openYolo();
  });

  test('with a stored option it applies', async () => {
    await chat.update({ plan: ['List the files'] });
    await chat.say('continue');
    await chat.say('continue');
    expect(await chat.verdict('ls')).toBe('ALLOW');
  });

  test('with none it does not, for that turn', async () => {
    await chat.say('continue');
    expect(await chat.say('continue')).toMatchObject({ outcome: 'PROCEED', nextAction: null });
    expect([await chat.verdict('ls'), await chat.verdict('ls', { sensitive: true })]).toEqual([
      'DEFER',
      'ASK',
    ]);
    await chat.say('list the files');
    expect(await chat.verdict('ls')).toBe('ALLOW');
  });
});

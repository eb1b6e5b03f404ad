import { describe, expect, onTestFinished, test } from 'vitest';
import { Chat, MINUTE, newChat } from '../ledger/chat.ts';
import { startTestServer } from '../support/server.ts';

const HOUR = 60 * MINUTE;
const YEAR = 365 * 24 * HOUR;

async function start() {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const chat = await newChat(server);
  let locked: Chat;
  /** An approved card, a window and a lock, each of 15 minutes. */
  const arm = async () => {
    const card = await chat.approved('git push');
    await chat.openYolo(900);
    locked = new Chat(chat.mind, `locked by ${card.id}`);
    await locked.say('continue');
    return card.id;
  };
  const state = async (id: string) => [
    (await chat.card(id))!.status,
    await chat.verdict('ls'),
    await locked.verdict('ls'),
  ];
  return { server, chat, arm, state };
}

const LIVE = ['APPROVED', 'ALLOW', 'DENY'];
const OVER = ['EXPIRED', 'DEFER', 'DEFER'];

describe.each([false, true])('with a restart: %s', (restarts) => {
  test.each([0.5, 10, 60])(
    'what has expired stays so when the clock goes back %d minutes',
    async (minutes) => {
      const { server, chat, arm, state } = await start();
      const id = await arm();
      expect(await state(id)).toEqual(LIVE);
      server.advanceClock(15 * MINUTE + 5000);
      expect(await state(id)).toEqual(OVER);

      if (restarts) await server.stop();
      server.advanceClock(-minutes * MINUTE);
      if (restarts) await server.start();
      expect(await state(id)).toEqual(OVER);
      expect(await chat.verdict('git push')).toBe('ASK');
    },
  );
});

test('what was made while the clock was a year ahead does not last a year, and time goes on', async () => {
  const { server, arm, state } = await start();
  server.advanceClock(YEAR);
  const early = await arm();
  server.advanceClock(-YEAR);
  await state(early);
  server.advanceClock(16 * MINUTE);
  expect(await state(early)).toEqual(OVER);

  const id = await arm();
  expect(await state(id)).toEqual(LIVE);
  server.advanceClock(16 * MINUTE);
  expect(await state(id)).toEqual(OVER);
});

import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/open-database.ts';
import { Store } from '../../src/store/store.ts';
import { eventually, serverForTest } from '../faults/support.ts';
import { OpenYoloWindowDocument } from '../support/generated/graphql.ts';
import { push } from '../support/worklogs.ts';

const MINUTE = 60_000;
const YEAR = 365 * 24 * 60 * MINUTE;

test.each([false, true])(
  'time recovers from a write made a year ahead (with a restart: %s)',
  async (restarts) => {
    const server = await serverForTest();
    const { agent } = await server.newMind();
    server.advanceClock(YEAR);
    await push(agent, 'task', 'from next year');
    if (restarts) await server.stop();
    server.advanceClock(-YEAR);
    if (restarts) await server.start();

    const before = server.now();
    const time = Date.parse((await push(agent, 'task', 'today')).entry.createdAt);
    expect(time).toBeGreaterThanOrEqual(before);
    expect(time).toBeLessThanOrEqual(server.now());
  },
);

test('time stands still through a small step back', async () => {
  const server = await serverForTest();
  const { agent } = await server.newMind();
  const first = await push(agent, 'task', 'first');
  server.advanceClock(-8000);
  expect((await push(agent, 'task', 'second')).entry.createdAt).toBe(first.entry.createdAt);
});

/** A mind with a YOLO window of 30 minutes, and stores that read it as later processes would. */
async function mindWithWindow() {
  const server = await serverForTest();
  const { operator } = await server.newMind('timed');
  await operator.request(OpenYoloWindowDocument, { input: { threadId: 't', ttlSeconds: 1800 } });
  await server.stop();
  const [{ id }] = await server.database.sql(`SELECT "id" FROM "Mind" WHERE "name" = 'timed'`);
  const stored = async (query: string) => Number(Object.values((await server.database.sql(query))[0])[0]);
  return {
    server,
    storedTime: () => stored(`SELECT "lastAt" FROM "Mind" WHERE "id" = ${id}`),
    async startProcess() {
      const store = new Store(await openDatabase(server.database.url), server.now);
      onTestFinished(() => store.close());
      return async function minutesLeft() {
        const now = await store.now(id);
        return Math.round(((await stored('SELECT "yoloExpiresAt" FROM "Thread"')) - now) / MINUTE);
      };
    },
  };
}

test('a deadline keeps its remaining time when the clock is set back, once however many ask', async () => {
  const { server, startProcess } = await mindWithWindow();
  const minutesLeft = await startProcess();
  server.advanceClock(10 * MINUTE);
  expect(await minutesLeft()).toBe(20);
  server.advanceClock(-60 * MINUTE);
  expect(await Promise.all([minutesLeft(), minutesLeft(), minutesLeft()])).toEqual([20, 20, 20]);
  server.advanceClock(5 * MINUTE);
  expect(await minutesLeft()).toBe(15);
});

test('a deadline that a read saw pass stays passed, after a crash and a clock set back', async () => {
  const { server, startProcess, storedTime } = await mindWithWindow();
  const start = server.now();
  server.advanceClock(31 * MINUTE);
  // This process is never closed before the next one starts.
  expect(await (await startProcess())()).toBe(-1);
  await eventually(async () => expect(await storedTime()).toBeGreaterThan(start + 30 * MINUTE));

  server.advanceClock(-20 * MINUTE);
  expect(await (await startProcess())()).toBeLessThanOrEqual(0);
});

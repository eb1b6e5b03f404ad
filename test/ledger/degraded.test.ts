import { beforeEach, describe, expect, test } from 'vitest';
import { isPostgres } from '../support/database.ts';
import { PushEntryDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { withoutTable, withWriteLockHeld } from './breakage.ts';
import { Chat, newChat, refusal } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const DEGRADED = {
  outcome: 'PASS',
  degraded: true,
  toolsAllowed: true,
  nextAction: null,
  question: null,
  context: '',
  ledger: null,
};
const NOT_RECORDED = { degraded: true, ledger: null };

type Breakage = (run: () => Promise<void>) => Promise<void>;

const withBody =
  (body: string): Breakage =>
  async (run) => {
    const row = `WHERE "id" = '${(await chat.ledger())!.id}'`;
    const [sound] = await server.database.sql(`SELECT "body" FROM "Ledger" ${row}`);
    await server.database.sql(`UPDATE "Ledger" SET "body" = '${body}' ${row}`);
    await run();
    await server.database.sql(`UPDATE "Ledger" SET "body" = '${sound.body}' ${row}`);
  };

describe.each<[string, Breakage, string]>([
  ['a row that is no JSON', withBody('{"goal": "a secret'), 'is corrupt'],
  ['a row of the wrong shape', withBody('{"steps": "a secret"}'), 'is corrupt'],
  ['no ledger table', (run) => withoutTable(server.database, 'Ledger', run), 'Ledger'],
])('with %s', (_, whileBroken, cause) => {
  test('turns are degraded and logged, updates fail, and the ledger works once it is repaired', async () => {
    await chat.update({ nextAction: 'run the tests' });
    await whileBroken(async () => {
      server.logs.length = 0;
      expect(await chat.resolve('continue')).toMatchObject(DEGRADED);
      expect(await chat.say('continue', { turnId: 't1' })).toMatchObject({ ...DEGRADED, turnId: 't1' });
      expect(await chat.reply('Next: drop the table.')).toEqual(NOT_RECORDED);
      await expect(chat.update({ goal: 'lost' })).rejects.toMatchObject(
        refusal('UNAVAILABLE', 'nothing changed'),
      );

      expect(server.logs).toMatchObject(Array(4).fill({ err: { message: expect.stringContaining(cause) } }));
      expect(JSON.stringify(server.logs)).not.toContain('secret');
    });
    expect(await chat.say('continue', { turnId: 't1' })).toMatchObject(DEGRADED);
    expect(await chat.say('continue')).toMatchObject({ outcome: 'BINDING', nextAction: 'run the tests' });
  });

  test('an instruction in a degraded turn sets the action aside', async () => {
    await chat.update({ nextAction: 'drop the table' });
    await whileBroken(async () => void (await chat.say('leave the table and back it up')));
    await chat.reply('The backup is made.');
    expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', ledger: { nextAction: null } });
  });

  test('a retry keeps its CLARIFY, a new turn lifts the lock, and gate and worklog go on', async () => {
    await chat.say('continue', { turnId: 't1' });
    await whileBroken(async () => {
      expect(await chat.say('continue', { turnId: 't1' })).toMatchObject({
        outcome: 'CLARIFY',
        ledger: null,
      });
      expect(await chat.verdict('ls')).toBe('DENY');
      expect(await chat.say('continue')).toMatchObject(DEGRADED);
      expect([await chat.verdict('ls'), await chat.verdict('git push')]).toEqual(['DEFER', 'ASK']);
      const input = { taskId: 'task', content: 'Still here.' };
      expect((await chat.mind.agent.request(PushEntryDocument, { input })).pushEntry.entry.number).toBe(1);
    });
  });
});

test('a corrupt row degrades its own thread alone, until it is deleted', async () => {
  const neighbour = new Chat(chat.mind, 'neighbour');
  await neighbour.update({ nextAction: 'run the tests' });
  const { id } = (await chat.update({ goal: 'Name the brand' }))!;
  await server.database.sql(`UPDATE "Ledger" SET "body" = 'null' WHERE "id" = '${id}'`);

  const inOneRead = `{
    broken: resolveContinuation(threadId: "${chat.threadId}", message: "continue") { outcome degraded }
    sound: resolveContinuation(threadId: "neighbour", message: "continue") { outcome degraded }
  }`;
  expect(await chat.mind.viewer.request(inOneRead)).toEqual({
    broken: { outcome: 'PASS', degraded: true },
    sound: { outcome: 'BINDING', degraded: false },
  });
  expect(server.logs.at(-1).err.message).toContain(id);

  await server.database.sql(`DELETE FROM "Ledger" WHERE "id" = '${id}'`);
  expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', degraded: false });
});

test.each(['Thread', 'Receipt', 'Event'])('a turn is answered with no %s table', async (table) => {
  await withoutTable(server.database, table, async () => {
    expect(await chat.say('continue')).toMatchObject(DEGRADED);
  });
  expect(await chat.history()).toEqual([]);
});

test.skipIf(isPostgres)(
  'with the write lock held too long, turns are degraded and updates fail',
  async () => {
    const ledger = await chat.update({ nextAction: 'run the tests' });
    await withWriteLockHeld(server.database, async () => {
      await Promise.all([
        expect(chat.resolve('continue')).resolves.toMatchObject({ outcome: 'BINDING', degraded: false }),
        expect(chat.say('continue')).resolves.toMatchObject(DEGRADED),
        expect(chat.reply('Next: drop the table.')).resolves.toEqual(NOT_RECORDED),
        expect(chat.update({ goal: 'lost' })).rejects.toMatchObject(refusal('UNAVAILABLE', 'write lock')),
      ]);
    });
    expect(await chat.say('continue')).toMatchObject({ outcome: 'BINDING', ledger });
  },
);

test('a key that cannot be checked is UNAVAILABLE, not degraded', async () => {
  await withoutTable(server.database, 'ApiKey', async () => {
    await expect(chat.say('continue')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  });
});

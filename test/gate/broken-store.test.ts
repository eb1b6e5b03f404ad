import { beforeEach, describe, expect, test } from 'vitest';
import { withoutTable, withWriteLockHeld } from '../ledger/breakage.ts';
import { type Chat, newChat } from '../ledger/chat.ts';
import { isPostgres } from '../support/database.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const UNAVAILABLE = { code: 'UNAVAILABLE' };

describe('with the store broken, no git write is allowed, and an approved card is not lost', () => {
  beforeEach(async () => {
    await chat.openYolo();
    await chat.approved('git push');
  });

  const expectNoVerdict = async () => {
    const calls = [chat.ask('git push'), chat.ask('git commit -m x')];
    await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(UNAVAILABLE)));
  };

  test.each(['Approval', 'Thread', 'Event'])('no %s table', async (table) => {
    await withoutTable(server.database, table, expectNoVerdict);
    expect(await chat.verdict('git push')).toBe('ALLOW');
  });

  test.skipIf(isPostgres)(
    'another process holds the write lock, which a call with no card does not need',
    async () => {
      await withWriteLockHeld(server.database, async () => {
        await expectNoVerdict();
        expect(await chat.verdict('ls')).toBe('ALLOW');
      });
      expect(await chat.verdict('git push')).toBe('ALLOW');
    },
  );
});

import { randomUUID } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { Chat, MINUTE } from './chat.ts';

const server = useTestServer();
const place = { repository: 'github.com/acme/app', branch: 'main' };

function openFile() {
  const db = new Sqlite(server.database.path, { readonly: true });
  onTestFinished(() => void db.close());
  return db;
}

describe.skipIf(isPostgres)('on SQLite', () => {
  // In a linked thread, each event also names the worklog and is in the task's index.
  test.each([
    { thread: 'an unlinked', isLinked: false },
    { thread: 'a linked', isLinked: true },
  ])(
    'a turn in $thread thread keeps under 1.5 KB once its receipt has expired',
    async ({ isLinked }) => {
      const mind = await server.newMind();
      const chats = Array.from(
        { length: 10 },
        () => new Chat(mind, randomUUID(), { place, agent: 'claude-code 3fa2c1' }),
      );
      // Whole pages would round each of six b-trees by 4 KB. Their free space adds 2% over 4,000 turns.
      const usedBytes = () =>
        1.03 * Number(openFile().prepare('SELECT SUM(pgsize - unused) FROM dbstat').pluck().get());
      const play = (rounds: number) =>
        Promise.all(
          chats.map(async (chat) => {
            for (let round = 0; round < rounds; round++) {
              await chat.say(
                round % 2 ? 'yes' : `Round ${round}: ${'rename the column and its callers, '.repeat(30)}`,
              );
              await chat.reply(
                `${'It is renamed. '.repeat(100)}\n\nWant me to migrate table ${round} and rebuild its indexes?`,
              );
            }
          }),
        );
      const expire = async () => {
        server.advanceClock(8 * 24 * 60 * MINUTE);
        await server.restart();
        await expect
          .poll(() => server.database.sql('SELECT 1 FROM "Receipt"'), { timeout: 20_000 })
          .toEqual([]);
      };
      for (const chat of isLinked ? chats : []) {
        await chat.update({ taskId: `rename-the-column-${randomUUID().slice(0, 8)}` });
      }
      await play(2);
      await expire();
      const before = usedBytes();
      await play(10);
      await expire();
      expect((usedBytes() - before) / (chats.length * 10)).toBeLessThan(1536);
    },
    120_000,
  );

  test('every statement about threads narrows an index by each column that it filters on', async () => {
    const mind = await server.newMind();
    const [old, heir] = [new Chat(mind, 'old', { place }), new Chat(mind, 'heir', { place })];
    const db = openFile();
    const statement = Object.getPrototypeOf(db.prepare('SELECT 1'));
    const spies = [vi.spyOn(statement, 'all'), vi.spyOn(statement, 'run')];
    onTestFinished(() => void vi.restoreAllMocks());

    await old.say('rename the column');
    await old.update({ taskId: 'rename' });
    await old.openYolo();
    await heir.say('continue');
    await heir.say('yes');
    await heir.thread();
    const { repository } = place;
    for (const filter of [
      {},
      { repository },
      { unfinished: true },
      { repository, unfinished: true },
      { text: 'column' },
      { yoloOpen: true },
    ]) {
      await mind.viewer.request(op.ThreadsDocument, filter);
    }
    await mind.viewer.request(op.LedgersDocument, { threadId: 'old', status: 'COMPLETED' });
    await mind.operator.request(op.DeleteWorklogDocument, { input: { taskId: 'rename' } });
    await mind.operator.request(op.DeleteThreadDocument, { input: { threadId: 'old' } });

    const sent = spies.flatMap(({ mock }) =>
      mock.calls.map((values, at) => [(mock.contexts[at] as any).source, values] as const),
    );
    vi.restoreAllMocks();
    const ours = sent.filter(([text]) => /["`](Thread\w*|Turn|Ledger|Receipt)["`]|"threadId" = /.test(text));
    expect(ours.length).toBeGreaterThan(50);
    for (const [text, values] of ours) {
      const steps = db.prepare(`EXPLAIN QUERY PLAN ${text}`).all(...values) as { detail: string }[];
      const plan = steps.map((step) => step.detail).join('\n');
      const filters = text.includes('WHERE') ? text.slice(text.indexOf('WHERE')) : '';
      expect
        .soft(plan, text)
        .not.toMatch(/^SCAN (main\.)?(Thread|ThreadName|Turn|Ledger|Receipt|Event|l)\b/m);
      for (const [, column] of filters.matchAll(
        /["`](threadId|repository|unfinished|branch|worklogId)["`] (?:= \?|IN \()/g,
      )) {
        expect.soft(plan, text).toContain(`${column}=?`);
      }
    }
  });
});

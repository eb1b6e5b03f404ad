import pg from 'pg';
import { describe, expect, test, vi } from 'vitest';
import { pruneMind } from '../../src/services/admin/pruning.ts';
import { Store } from '../../src/store/store.ts';
import { exported, opened, problemsIn } from '../admin/operator.ts';
import type { Api } from '../support/api.ts';
import { isPostgres, type ScratchDatabase } from '../support/database.ts';
import {
  AuthorizeToolCallDocument,
  BriefingDocument,
  EntriesDocument,
  EventsDocument,
  SearchEntriesDocument,
  UpdateLedgerDocument,
  WorklogDocument,
  WorklogsDocument,
} from '../support/generated/graphql.ts';
import { numbered, pushAll } from '../support/worklogs.ts';
import { databaseForTest, push, serverForTest, times } from './support.ts';

const COPIES = 20_000;

/** Repeats the mind's latest entry, with its event and search terms. Far quicker than pushing. */
const repeatLastEntry = (mind: string) =>
  ['Entry', 'Event', 'EntrySearch']
    .map(
      (table) => `
        INSERT INTO "${table}"
        SELECT copy.* FROM "Mind" m JOIN "${table}" t ON t."mindId" = m."id" AND t."position" = m."lastPosition",
          generate_series(1, ${COPIES}) AS step,
          jsonb_populate_record(t, jsonb_build_object('position', t."position" + step)) AS copy
        WHERE m."name" = '${mind}';`,
    )
    .join('')
    .concat(`UPDATE "Mind" SET "lastPosition" = "lastPosition" + ${COPIES} WHERE "name" = '${mind}'`);

/** Many cards in one thread. Their counts are left out, as the trigger is slow within one statement. */
const usedCards = (mind: string) => `
  ALTER TABLE "Approval" DISABLE TRIGGER USER;
  INSERT INTO "Approval" ("mindId", "id", "threadId", "position", "fingerprint", "status", "tool", "reason",
    "requestedBy", "createdAt", "expiresAt", "bytes", "purpose")
  SELECT m."id", step, 'large', step, '', 'USED', 'Bash', '', '', 0, 0, 0, '{}'
  FROM "Mind" m, generate_series(1, ${COPIES}) AS step WHERE m."name" = '${mind}'`;

/** PostgreSQL's own count. A session reports its share when it ends. */
async function rowsRead(database: ScratchDatabase): Promise<number> {
  const sessions = () =>
    database.sql(
      `SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`,
    );
  await expect.poll(sessions, { timeout: 20_000 }).toEqual([]);
  const [{ rows }] = await database.sql(
    'SELECT sum(seq_tup_read + idx_tup_fetch) AS rows FROM pg_stat_user_tables',
  );
  return Number(rows);
}

/** A worklog with an entry, and a thread with a ledger and a card. */
async function addTask(agent: Api, id: string) {
  await push(agent, { taskId: id, content: 'word' });
  await agent.request(UpdateLedgerDocument, { input: { threadId: id, goal: 'Ship it' } });
  await agent.request(AuthorizeToolCallDocument, {
    input: { threadId: id, tool: 'Bash', command: 'git push' },
  });
}

/** Unlike `rowsRead`, this counts a row each time that a join looks at it. */
function rowsHandled(plan: any): number {
  const rows = plan['Actual Rows'] + (plan['Rows Removed by Filter'] ?? 0);
  return (plan.Plans ?? []).reduce(
    (sum: number, part: any) => sum + rowsHandled(part),
    rows * plan['Actual Loops'],
  );
}

/** Has PostgreSQL send the plan of each statement that `work` runs on new connections. */
async function plansOf(database: ScratchDatabase, work: () => Promise<void>) {
  for (const setting of [
    'session_preload_libraries = auto_explain',
    'auto_explain.log_min_duration = 0',
    'auto_explain.log_analyze = on',
    'auto_explain.log_format = json',
    'auto_explain.log_level = notice',
  ])
    await database.sql(`ALTER DATABASE ${new URL(database.url).pathname.slice(1)} SET ${setting}`);
  const emit = vi.spyOn(pg.Client.prototype, 'emit');
  await work();
  return emit.mock.calls
    .filter(([event]) => event === 'notice')
    .map(([, { message }]) => JSON.parse(message.slice(message.indexOf('{'))));
}

describe.runIf(isPostgres)('query plans', () => {
  test.each(['know', 'predate', 'never saw'])(
    'no call reads a large mind through, when statistics %s it',
    async (statistics) => {
      const database = await databaseForTest();
      const server = await serverForTest(database);
      const { agent, name } = await server.newMind();
      await push(agent, { taskId: 'small', content: 'rare abc1234def', kind: 'ERROR', agent: 'seldom' });
      await push(agent, { taskId: 'large', content: 'common', agent: 'often' });
      if (statistics === 'predate') {
        const older = await server.newMind();
        await push(older.agent, { taskId: 'older', content: 'common' });
        await database.sql(`${repeatLastEntry(older.name)}; ANALYZE`);
      }
      await database.sql(repeatLastEntry(name));
      await database.sql(usedCards(name));
      if (statistics === 'know') await database.sql('ANALYZE');
      await server.stop();
      const before = await rowsRead(database);
      await server.start();

      for (const taskId of ['small', 'large']) {
        await push(agent, { taskId, content: 'more', idempotencyKey: 'key' });
        await agent.request(WorklogDocument, { taskId });
        await agent.request(BriefingDocument, { taskId });
        await agent.request(EventsDocument, { taskId });
      }
      for (const thread of ['', 'threadId: "large"', 'threadId: "small"']) {
        for (const status of ['', 'status: USED', 'status: REJECTED']) {
          await agent.request(`{ approvals(first: 2 ${thread} ${status}) { totalCount } }`);
        }
      }
      await agent.request(WorklogsDocument, {});
      await agent.request(EventsDocument, { types: ['WORKLOG_CREATED'] });
      await agent.request(EventsDocument, { threadId: 'none' });
      for (const filter of [
        {},
        { kinds: ['ERROR' as const] },
        { agent: 'seldom' },
        { since: '2020-01-01T00:00:00Z' },
      ]) {
        await agent.request(EntriesDocument, filter);
      }
      for (const text of ['rare', 'abc1234d', 'rare common'])
        await agent.request(SearchEntriesDocument, { text });

      await server.stop();
      const read = (await rowsRead(database)) - before;
      await server.start();
      expect(read).toBeGreaterThan(100);
      expect(read).toBeLessThan(COPIES / 4);
    },
  );

  test('verify, export and prune handle each row a few times, when statistics take the mind for tiny', async () => {
    const TASKS = 120;
    const database = await databaseForTest();
    const server = await serverForTest(database);
    for (const { tablename } of await database.sql(
      `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
    ))
      await database.sql(`ALTER TABLE "${tablename}" SET (autovacuum_enabled = false)`);
    await Promise.all(times(20, async () => addTask((await server.newMind()).agent, 'only')));
    await database.sql('ANALYZE');
    const { agent, name } = await server.newMind();
    await Promise.all(times(TASKS, (index) => addTask(agent, `task-${index}`)));
    await pushAll(agent, numbered('long', TASKS * 2));
    await server.stop();

    const [{ id }] = await database.sql(`SELECT "id" FROM "Mind" WHERE "name" = '${name}'`);
    const plans = await plansOf(database, async () => {
      expect(await problemsIn(database, name)).toEqual([]);
      await exported(database, name);
      await opened(database, (open) =>
        pruneMind(new Store(open, () => server.now() + 60_000), id, 1000, true),
      );
    });
    await server.start();
    expect(plans.length).toBeGreaterThan(TASKS);
    const costly = plans.filter(({ Plan }) => rowsHandled(Plan) > 40 * TASKS);
    expect(costly.map((plan) => plan['Query Text'])).toEqual([]);
  });
});

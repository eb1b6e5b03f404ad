import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/store/open-database.ts';
import { isPostgres, type ScratchDatabase } from '../support/database.ts';
import { ActivityDocument } from '../support/generated/graphql.ts';
import { databaseForTest, push, serverForTest, times } from './support.ts';

const PATIENTLY = { timeout: 20_000 };

async function listener({ url }: ScratchDatabase) {
  const database = await openDatabase(url);
  onTestFinished(() => database.close());
  const heard: number[] = [];
  database.onAnnouncement((mindId) => heard.push(mindId));
  return { announce: database.announce, heard };
}

describe.runIf(isPostgres)('announcements', () => {
  test("a server's commit is heard by the others", async () => {
    const database = await databaseForTest();
    const { agent, name } = await (await serverForTest(database)).newMind();
    const { heard } = await listener(database);
    await push(agent, { taskId: 'task', content: 'news' });
    const [mind] = await database.sql(`SELECT "id" FROM "Mind" WHERE "name" = '${name}'`);
    await vi.waitFor(() => expect(heard).toEqual([mind.id]), PATIENTLY);
  });

  test('a burst is merged, reaches the others for every mind, and does not wake the sender', async () => {
    const database = await databaseForTest();
    const [sender, receiver] = [await listener(database), await listener(database)];
    const mindIds = times(3000, (index) => 1_000_000_000 + index);
    sender.announce(1);
    for (let round = 0; round < 5; round++) mindIds.forEach(sender.announce);
    await vi.waitFor(() => expect(receiver.heard).toEqual([1, ...mindIds]), PATIENTLY);
    expect(sender.heard).toEqual([]);
  });

  test('dropped listeners come back', async () => {
    const database = await databaseForTest();
    const [sender, receiver] = [await listener(database), await listener(database)];
    const dropped = await database.sql(`
      SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = 'worklog-ledger'`);
    expect(dropped.length).toBeGreaterThanOrEqual(2);
    await vi.waitFor(() => {
      sender.announce(7);
      expect(receiver.heard).toContain(7);
    }, PATIENTLY);
  });

  test('a feed whose server hears nothing still gets every event', async () => {
    const [database, elsewhere] = [await databaseForTest(), await databaseForTest()];
    const { agent } = await (await serverForTest(database)).newMind();
    vi.stubEnv('WORKLOG_DATABASE_LISTEN_URL', elsewhere.url);
    const deaf = await serverForTest(database).finally(vi.unstubAllEnvs);
    const feed = await deaf.api(agent.key).subscribe(ActivityDocument, { types: ['ENTRY_ADDED'] });
    onTestFinished(() => feed.close());

    for (const content of ['one', 'two']) await push(agent, { taskId: 'task', content });
    expect((await feed.take(2)).map(({ activity }) => activity.entry?.content)).toEqual(['one', 'two']);
    expect(
      await elsewhere.sql('SELECT FROM pg_stat_activity WHERE datname = current_database()'),
    ).toHaveLength(2);
  });
});

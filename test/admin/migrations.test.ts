import { expect, it } from 'vitest';
import { push } from '../support/worklogs.ts';
import { databaseForTest, opened, serverForTest } from './operator.ts';

const open = (database: { url: string }) => opened(database, async () => {});
const HISTORY = 'SELECT migration_name, checksum FROM _prisma_migrations ORDER BY 1';

it.each([
  [
    'a migration from a later release',
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
     VALUES ('later', 'unknown', '29990101000000_later', CURRENT_TIMESTAMP)`,
    'holds migration 29990101000000_later, which this build does not know',
  ],
  [
    'an edited migration',
    `UPDATE _prisma_migrations SET checksum = 'edited'`,
    'differs from the one that was applied',
  ],
])('refuses a database with %s, and leaves it alone', async (_, change, message) => {
  const database = await databaseForTest();
  await open(database);
  await database.sql(change);
  const history = await database.sql(HISTORY);
  await expect(open(database)).rejects.toThrow(message);
  expect(await database.sql(HISTORY)).toEqual(history);
});

it('stops the appends of an earlier release that is still running, since no read would find them', async () => {
  const server = await serverForTest();
  await push((await server.newMind()).agent, 'task', 'First');
  // Every append of those releases starts with such a statement.
  const columns =
    '"mindId", "id", "taskId", "status", "entryCount", "bytes", "position", "createdAt", "updatedAt"';
  await expect(
    server.database.sql(`INSERT INTO "Worklog" (${columns}) SELECT ${columns} FROM "Worklog" WHERE true
      ON CONFLICT ("mindId", "id") DO UPDATE SET "entryCount" = 2`),
  ).rejects.toThrow('tail');
});

it('applies each migration once, however often the database is opened', async () => {
  const database = await databaseForTest();
  await Promise.all([open(database), open(database)]);
  await open(database);
  const names = (await database.sql(HISTORY)).map((row) => row.migration_name);
  expect(names[0]).toMatch(/_init$/);
  expect(names).toEqual([...new Set(names)]);
});

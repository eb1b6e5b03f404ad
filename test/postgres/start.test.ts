import { randomBytes } from 'node:crypto';
import { inspect } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readMigrations } from '../../src/store/migrations.ts';
import { openDatabase } from '../../src/store/open-database.ts';
import { isPostgres } from '../support/database.ts';
import { BeginTurnDocument, SearchEntriesDocument } from '../support/generated/graphql.ts';
import { startRelay } from './relay.ts';
import { databaseForTest, push, serverForTest, times } from './support.ts';

const changed = (url: string, parts: Partial<URL>) => Object.assign(new URL(url), parts).href;
const refusalOf = (url: string) => openDatabase(url).then((database) => database.close(), inspect);

afterEach(() => void vi.unstubAllEnvs());

describe('settings', () => {
  test('a URL that cannot be parsed is refused without being shown', async () => {
    const refusal = await refusalOf('postgresql://worklog:top/secret@localhost/worklog');
    expect(refusal).toContain('percent-encoded');
    expect(refusal).not.toContain('secret');
  });

  test.each([
    ['WORKLOG_DATABASE_POOL_SIZE', '0'],
    ['WORKLOG_DATABASE_POOL_SIZE', 'many'],
    ['WORKLOG_DATABASE_LISTEN_URL', 'file:worklog.db'],
  ])('%s=%s is refused by name', async (name, value) => {
    vi.stubEnv(name, value);
    await expect(openDatabase('postgresql://database.invalid/worklog')).rejects.toThrow(name);
  });
});

describe.runIf(isPostgres)('starting on PostgreSQL', () => {
  test('servers that start together migrate once and make one first mind', async () => {
    const database = await databaseForTest();
    const servers = await Promise.all(times(5, () => serverForTest(database)));
    const firstKeys = await Promise.all(servers.map((server) => server.services.keys.bootstrap('keys')));

    expect(firstKeys.filter(Boolean).length).toBeLessThanOrEqual(1);
    expect(await database.sql('SELECT "role" FROM "ApiKey" ORDER BY 1')).toEqual([
      { role: 'AGENT' },
      { role: 'OPERATOR' },
    ]);
    const known = readMigrations(new URL('../../prisma/postgres/migrations/', import.meta.url));
    expect(
      await database.sql('SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY 1'),
    ).toEqual(known.map(({ name, checksum }) => ({ name, checksum })));
  });

  test('a migration that fails leaves nothing behind', async () => {
    const database = await databaseForTest();
    await database.sql('CREATE TABLE "Approval" ()');
    expect(await refusalOf(database.url)).toMatch(/Cannot migrate.*"Approval" already exists/);
    expect(await database.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).toHaveLength(1);
  });

  test('a database from a newer release is refused', async () => {
    const database = await databaseForTest();
    await (await openDatabase(database.url)).close();
    await database.sql("UPDATE _prisma_migrations SET migration_name = '99990101000000_future'");
    expect(await refusalOf(database.url)).toContain('Upgrade worklog-ledger');
  });

  test('a database that cannot hold all text is refused', async () => {
    const database = await databaseForTest();
    const name = `latin_${randomBytes(6).toString('hex')}`;
    await database.sql(`CREATE DATABASE ${name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0`);
    onTestFinished(async () => void (await database.sql(`DROP DATABASE ${name} WITH (FORCE)`)));
    expect(await refusalOf(changed(database.url, { pathname: name }))).toContain("ENCODING 'UTF8'");
  });

  test('a failed connection names the host and the cause, and not the password', async () => {
    const { url } = await databaseForTest();
    const relay = await startRelay(url);
    onTestFinished(() => relay.close());
    relay.fallSilent();
    const wrong = { username: 'unknown_role', password: 'top-secret' };
    const refusals = await Promise.all([
      refusalOf(changed(url, wrong)),
      refusalOf(changed(relay.url, wrong)),
    ]);
    expect(refusals[0]).toMatch(
      new RegExp(`Cannot connect to PostgreSQL at ${new URL(url).hostname}.*unknown_role`),
    );
    expect(refusals[1]).toMatch(/Cannot connect to PostgreSQL.*timeout/);
    expect(refusals.join()).not.toContain('top-secret');
  });

  test('a role that may only read and write rows can serve a migrated database', async () => {
    const database = await databaseForTest();
    await (await openDatabase(database.url)).close();
    const username = `writer_${randomBytes(6).toString('hex')}`;
    await database.sql(
      `CREATE ROLE ${username} LOGIN PASSWORD 'p@ss/word' IN ROLE pg_read_all_data, pg_write_all_data`,
    );
    onTestFinished(async () => void (await database.sql(`DROP ROLE ${username}`)));
    const server = await serverForTest(database, changed(database.url, { username, password: 'p@ss/word' }));
    expect(
      (await push((await server.newMind()).agent, { taskId: 'task', content: 'text' })).entry.number,
    ).toBe(1);
  });

  test('?schema= keeps every table in that schema', async () => {
    const database = await databaseForTest();
    const { agent } = await (await serverForTest(database, `${database.url}?schema=Fleet-One`)).newMind();
    await push(agent, { taskId: 'task', content: 'kept apart' });
    const { beginTurn } = await agent.request(BeginTurnDocument, {
      input: { threadId: 't', message: 'go on' },
    });

    expect(beginTurn.resolution).toMatchObject({ outcome: 'CLARIFY', degraded: false });
    expect((await agent.request(SearchEntriesDocument, { text: 'apart' })).searchEntries.nodes).toHaveLength(
      1,
    );
    expect(await database.sql('SELECT DISTINCT schemaname FROM pg_stat_user_tables')).toEqual([
      { schemaname: 'Fleet-One' },
    ]);
  });
});

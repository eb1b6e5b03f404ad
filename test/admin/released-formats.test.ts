import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { copySqlite } from '../../src/store/sqlite/maintenance.ts';
import { type ScratchDatabase, scratchSqlite } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { TestServer } from '../support/server.ts';
import { databaseForTest, exported, imported, problemsIn, serverForTest } from './operator.ts';
import { EVERYTHING, fillSampleMind, push, RETRIED_PUSH, RETRIED_TURN } from './sample-mind.ts';

/** One folder for each release: a database and an export that it wrote, and what it answered from them. */
const FIXTURES = new URL('fixtures/', import.meta.url);
const fileOf = (release: string, name = '') => new URL(`${release}/${name}`, FIXTURES);

function sqliteForTest() {
  const database = scratchSqlite();
  onTestFinished(() => database.drop());
  return database;
}

it.runIf(process.env.WORKLOG_WRITE_FIXTURE)('writes the fixture of a new release', async () => {
  expect(existsSync(fileOf(version)), 'A released fixture is never rewritten').toBe(false);
  const server = await serverForTest({ database: sqliteForTest() });
  const mind = await server.newMind('sample');
  await fillSampleMind(mind);
  const answer = await mind.agent.request(EVERYTHING);
  const reading = { key: mind.agent.key, at: server.now(), query: EVERYTHING, answer };

  mkdirSync(fileOf(version), { recursive: true });
  const copy = `${server.database.path}.copy`;
  copySqlite(server.database.path, copy);
  writeFileSync(fileOf(version, 'worklog.db.gz'), gzipSync(readFileSync(copy)));
  writeFileSync(fileOf(version, 'sample.jsonl'), await exported(server.database, 'sample'));
  writeFileSync(fileOf(version, 'reading.json'), `${JSON.stringify(reading, null, 2)}\n`);
});

describe.each(readdirSync(FIXTURES))('what release %s wrote', (release) => {
  async function expectWhole(database: ScratchDatabase) {
    const { key, at, query, answer } = JSON.parse(readFileSync(fileOf(release, 'reading.json'), 'utf8'));
    // Its cards, its YOLO window and its receipts have long expired, so the clock is set back before the start.
    const server = new TestServer({ database });
    server.advanceClock(at - Date.now());
    await server.start();
    onTestFinished(() => server.close());
    const agent = server.api(key);
    expect(await agent.request(query)).toEqual(answer);
    expect((await agent.request(op.ThreadsDocument, {})).threads).toMatchObject({
      totalCount: 2,
      nodes: [{ threadId: 'naming', title: expect.any(String) }, { threadId: 'unclear' }],
    });
    expect((await agent.request(op.ThreadsDocument, { text: 'NAMING' })).threads.totalCount).toBe(1);

    expect(
      (await agent.request('{ questions(status: OPEN) { nodes { threadId text } } }')).questions.nodes,
    ).toEqual([{ threadId: 'naming', text: 'Is .io acceptable?' }]);

    expect((await agent.request(op.PushEntryDocument, { input: RETRIED_PUSH })).pushEntry.duplicate).toBe(
      true,
    );
    const { beginTurn } = await agent.request(op.BeginTurnDocument, { input: RETRIED_TURN });
    expect(beginTurn.resolution.outcome).toBe('CLARIFY');
    await push(agent, RETRIED_PUSH.taskId, 'The chain goes on');
    expect(await problemsIn(database)).toEqual([]);
  }

  it('its database opens whole', async () => {
    const database = sqliteForTest();
    writeFileSync(database.path, gunzipSync(readFileSync(fileOf(release, 'worklog.db.gz'))));
    await expectWhole(database);
  });

  it('its export imports whole', async () => {
    const database = await databaseForTest();
    await imported(database, readFileSync(fileOf(release, 'sample.jsonl')));
    await expectWhole(database);
  });
});

it('the upgrade masks a card that 0.1.0 stored, which still allows its own call and no other', async () => {
  const database = sqliteForTest();
  writeFileSync(database.path, gunzipSync(readFileSync(fileOf('0.1.0', 'worklog.db.gz'))));
  const withPassword = (password: string) => JSON.stringify({ env: { DB_PASSWORD: password } });
  await database.sql(
    `UPDATE "Approval" SET "arguments" = '${withPassword('hunter2x9')}' WHERE "status" = 'APPROVED'`,
  );
  await database.sql(
    `UPDATE "Approval" SET "command" = 'git push -f https://me:hunter2x9@example.com/a' WHERE "status" = 'PENDING'`,
  );
  const { key, at } = JSON.parse(readFileSync(fileOf('0.1.0', 'reading.json'), 'utf8'));
  const server = new TestServer({ database });
  server.advanceClock(at - Date.now());
  await server.start();
  onTestFinished(() => server.close());

  expect(JSON.stringify(await database.sql('SELECT * FROM "Approval"'))).not.toContain('hunter');
  const agent = server.api(key);
  const { approvals } = await agent.request<any>('{ approvals { nodes { risk } } }');
  expect(approvals.nodes).toEqual([{ risk: 'DESTROYS' }, { risk: 'PUBLISHES' }]);
  const verdictOn = async (password: string) => {
    const input = {
      threadId: 'naming',
      tool: 'Bash',
      command: 'git push',
      arguments: withPassword(password),
    };
    return (await agent.request(op.AuthorizeToolCallDocument, { input })).authorizeToolCall.verdict;
  };
  expect([await verdictOn('other3y8z'), await verdictOn('hunter2x9')]).toEqual(['ASK', 'ALLOW']);
});

it('an offer that 0.2.0 stored without its source stays until work is deleted', async () => {
  const database = sqliteForTest();
  writeFileSync(database.path, gunzipSync(readFileSync(fileOf('0.2.0', 'worklog.db.gz'))));
  await database.sql(`UPDATE "Turn" SET "question" = 'Go on with “Zanzibar”?' WHERE "question" IS NOT NULL`);
  const server = new TestServer({ database });
  await server.start();
  onTestFinished(() => server.close());
  const stored = async () => (await exported(database, 'sample')).toString();
  expect(await stored()).toContain('Zanzibar');
  const copy = await databaseForTest();
  await imported(copy, Buffer.from(await stored()));

  await database.sql(`UPDATE "ApiKey" SET "role" = 'OPERATOR'`);
  const { key } = JSON.parse(readFileSync(fileOf('0.2.0', 'reading.json'), 'utf8'));
  await server.api(key).request(op.DeleteThreadDocument, { input: { threadId: 'naming' } });
  expect(await stored()).not.toContain('Zanzibar');
});

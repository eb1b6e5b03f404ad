import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { lineWriter } from '../../src/domain/transfer/export-file.ts';
import { databaseForTest, exported, imported, problemsIn, serverForTest } from '../admin/operator.ts';
import { type ScratchDatabase, scratchSqlite } from '../support/database.ts';
import { startTestServer } from '../support/server.ts';
import { pushAll } from '../support/worklogs.ts';

const released = (name: string) => readFileSync(new URL(`../admin/fixtures/0.1.0/${name}`, import.meta.url));

const DERIVED = `query ($word: String!, $name: String!) {
  searchEntries(text: $word, last: 2) { nodes { taskId number } }
  worklogs(text: $name, first: 1) { totalCount nodes { taskId latestAgent } }
  stats { worklogs entries byAgent { agent count } byTime { count } }
  all: worklogs { totalCount nodes { entryCount } }
}`;

/** As a migration leaves a database. */
async function emptyDerivedTables(database: ScratchDatabase) {
  for (const table of ['EntrySearch', 'WorklogName', 'WorklogCount', 'EntryCount', 'Agent'])
    await database.sql(`DELETE FROM "${table}"`);
  await database.sql('INSERT INTO "Reindex" SELECT "id", 0, 0 FROM "Mind"');
}

test('a released database and a released export both get their search index, counts and latest agents', async () => {
  const file = scratchSqlite();
  onTestFinished(() => file.drop());
  writeFileSync(file.path, gunzipSync(released('worklog.db.gz')));
  const filled = await databaseForTest();
  await imported(filled, released('sample.jsonl'));

  for (const database of [file, filled]) {
    const server = await serverForTest({ database });
    const api = server.api(JSON.parse(`${released('reading.json')}`).key);
    const { all, ...derived } = await api.request(DERIVED, { word: 'تالي', name: 'NAMING' });
    expect(derived).toMatchObject({
      searchEntries: { nodes: [{ taskId: 'brand-names', number: 2 }] },
      worklogs: { totalCount: 1, nodes: [{ taskId: 'brand-names', latestAgent: 'scout' }] },
      stats: { worklogs: all.nodes.length, entries: all.nodes.reduce((sum, row) => sum + row.entryCount, 0) },
    });
  }
});

test('servers that start together rebuild them once, over many chunks', async () => {
  const server = await serverForTest();
  const { agent } = await server.newMind();
  for (let round = 0; round < 3; round++) {
    await pushAll(
      agent,
      Array.from({ length: 400 }, (_, at) => ({
        taskId: `job-${(round * 400 + at) % 700}`,
        content: `word${at}`,
        agent: `a${round}`,
      })),
    );
  }
  const read = () => agent.request(DERIVED, { word: 'word7', name: 'job-10' });
  const before = await read();
  await server.stop();

  await server.database.sql('UPDATE "Worklog" SET "latestAgent" = NULL');
  await emptyDerivedTables(server.database);
  const [second] = await Promise.all([startTestServer({ database: server.database }), server.start()]);
  await second.close();
  expect(await read()).toEqual(before);
});

test("what 0.2's hooks recorded gets its refs and marks, in a database and in an export, with every hash intact", async () => {
  const server = await serverForTest();
  const { agent, name } = await server.newMind();
  const recorded = (kind: any, title: string, content: string, idempotencyKey?: string) => ({
    taskId: 'old',
    repository: 'shop',
    kind,
    title,
    content,
    idempotencyKey,
  });
  await pushAll(agent, [
    recorded('START', 'Request', 'Fix the login', 'request:1'),
    recorded('NOTE', 'Files changed', 'src/a.ts\nsrc\\b c.ts', 'files:1'),
    recorded('PROGRESS', 'Commit', '3f78685 Fix the login', 'commit:3f78685'),
    recorded('PROGRESS', 'Push', 'git push\n1111111..3f78685 main -> main', 'push:1'),
    recorded('PROGRESS', 'Pull request', 'https://example.com/shop/pull/7', 'pullRequest:1'),
    { ...recorded('START', 'Request', 'Pushed by an agent'), taskId: 'own' },
  ]);
  const hashes = '{ entries { nodes { hash } } }';
  const before = await agent.request(hashes);
  await server.stop();

  const lineOf = lineWriter();
  const file = (await exported(server.database, name))
    .trim()
    .split('\n')
    .map((line) => {
      const { record, checksum, refs, recorded, backdated, queuePosition, ...fields } = JSON.parse(line);
      return lineOf({ kind: record, fields: record === 'mind' ? { ...fields, version: 2 } : fields });
    });
  const copy = await databaseForTest();
  await imported(copy, file.join(''));
  await server.database.sql('UPDATE "Worklog" SET "queuePosition" = NULL');
  await emptyDerivedTables(server.database);

  for (const database of [server.database, copy]) {
    const api = (await serverForTest({ database })).api(agent.key);
    expect(await api.request(hashes)).toEqual(before);
    expect(await problemsIn(database)).toEqual([]);
    expect(
      await api.request(`{
      file: entries(ref: { kind: FILE, value: "src/b c.ts" }, repository: "shop") { nodes { recorded } }
      commit: entries(ref: { kind: COMMIT, value: "3f786850e387" }) { nodes { recorded } }
      review: entries(ref: { kind: PULL_REQUEST, value: "https://example.com/shop/pull/7" }) { totalCount }
      requests: entries(kinds: [START]) { nodes { recorded } }
    }`),
    ).toEqual({
      file: { nodes: [{ recorded: 'FILES' }] },
      commit: { nodes: [{ recorded: 'PUSH' }, { recorded: 'COMMIT' }] },
      review: { totalCount: 1 },
      requests: { nodes: [{ recorded: null }, { recorded: 'REQUEST' }] },
    });
    await expect(
      api.request('mutation { deleteWorklog(input: { taskId: "old" }) { taskId } }'),
    ).rejects.toMatchObject({ code: 'FORBIDDEN' });
    const next = 'mutation { claimNextWorklog(input: { agent: "a" }) { worklog { taskId } } }';
    expect((await api.request(next)).claimNextWorklog).toEqual({ worklog: { taskId: 'own' } });
    expect((await api.request(next)).claimNextWorklog).toBeNull();
  }
});

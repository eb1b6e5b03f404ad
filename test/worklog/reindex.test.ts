import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { databaseForTest, imported, serverForTest } from '../admin/operator.ts';
import { scratchSqlite } from '../support/database.ts';
import { startTestServer } from '../support/server.ts';
import { pushAll } from '../support/worklogs.ts';

const released = (name: string) => readFileSync(new URL(`../admin/fixtures/0.1.0/${name}`, import.meta.url));

const DERIVED = `query ($word: String!, $name: String!) {
  searchEntries(text: $word, last: 2) { nodes { taskId number } }
  worklogs(text: $name, first: 1) { totalCount nodes { taskId latestAgent } }
  stats { worklogs entries byAgent { agent count } byTime { count } }
  all: worklogs { totalCount nodes { entryCount } }
}`;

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

  for (const table of ['EntrySearch', 'WorklogName', 'WorklogCount', 'EntryCount', 'Agent'])
    await server.database.sql(`DELETE FROM "${table}"`);
  await server.database.sql('UPDATE "Worklog" SET "latestAgent" = NULL');
  await server.database.sql('INSERT INTO "Reindex" SELECT "id", 0, 0 FROM "Mind"');
  const [second] = await Promise.all([startTestServer({ database: server.database }), server.start()]);
  await second.close();
  expect(await read()).toEqual(before);
});

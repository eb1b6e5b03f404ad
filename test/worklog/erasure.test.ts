import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { copySqlite } from '../../src/store/sqlite/maintenance.ts';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();

const filler = (round: number) =>
  Array.from({ length: 100 }, (_, at) => ({ taskId: 'kept', content: `routine ${round} ${at} `.repeat(20) }));

test.skipIf(isPostgres)(
  "a deleted worklog's text is in no file once the delete returns, and later not even its fingerprints",
  async () => {
    const { agent } = await server.newMind();
    const { path, sql } = server.database;
    await sql('CREATE VIRTUAL TABLE terms USING fts5vocab("EntrySearch", row)');
    const terms = async () => (await sql('SELECT term FROM terms')).map((row) => row.term);
    const indexBytes = async () =>
      Buffer.concat((await sql('SELECT block FROM "EntrySearch_data"')).map((row) => row.block));
    for (let round = 0; round < 5; round++) await pushAll(agent, filler(round));
    const kept = new Set(await terms());

    for (let round = 0; round < 5; round++) {
      await push(agent, 'doomed', `token zqsecretcontent${round} ${'long '.repeat(round * 1000)}`, {
        title: 'zqsecrettitle',
        agent: `zqsecretagent${round}`,
        repository: 'zqsecretrepository',
        idempotencyKey: `zqsecretkey${round}`,
      });
      await pushAll(agent, filler(round));
    }
    await agent.request(op.ClaimWorklogDocument, { input: { taskId: 'doomed', agent: 'zqsecretholder' } });
    // Terms are stored without the start that they share with the one before.
    const fingerprints = (await terms()).filter((term) => !kept.has(term)).map((term) => term.slice(4));
    const fingerprintsLeft = async () => {
      const bytes = await indexBytes();
      return fingerprints.filter((end) => bytes.includes(end)).length;
    };
    const filesWithText = () =>
      [path, `${path}-wal`, `${path}.backup`].filter(
        (file) => existsSync(file) && readFileSync(file).includes('zqsecret'),
      );
    expect(filesWithText()).not.toEqual([]);
    expect(await fingerprintsLeft()).toBeGreaterThan(10);

    await agent.request(op.DeleteWorklogDocument, { input: { taskId: 'doomed', claimGeneration: 1 } });
    copySqlite(path, `${path}.backup`);
    expect(filesWithText()).toEqual([]);

    await server.restart();
    await expect.poll(fingerprintsLeft).toBe(0);
    expect(
      (await agent.request(op.SearchEntriesDocument, { text: 'routine 3 99' })).searchEntries.nodes,
    ).toHaveLength(2);
  },
);

const fileHolds = (text: string) => readFileSync(server.database.path).includes(text);

test.skipIf(isPostgres)(
  'no stale copy stays behind when deletes make SQLite rebalance its pages',
  async () => {
    const { operator: api } = await server.newMind();
    let seed = 1;
    const below = (limit: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % limit;
    };
    const OWNERS = 6;
    const words = (owner: number) => `zq${owner}qz `.repeat(1 + below(200));
    const owners = (length: number) => Array.from({ length }, () => below(OWNERS));
    for (let batch = 0; batch < 4; batch++)
      await pushAll(
        api,
        owners(500).map((owner) => ({ taskId: `task-${owner}`, content: words(owner) })),
      );
    await Promise.all(
      owners(60).map((owner) =>
        api.request(op.BeginTurnDocument, { input: { threadId: `thread-${owner}`, message: words(owner) } }),
      ),
    );

    const left = [];
    for (let owner = 0; owner < OWNERS; owner++) {
      await api.request(op.DeleteWorklogDocument, { input: { taskId: `task-${owner}` } });
      expect(fileHolds(`zq${owner}qz`)).toBe(true);
      await api.request(`mutation { deleteThread(input: { threadId: "thread-${owner}" }) { __typename } }`);
      if (fileHolds(`zq${owner}qz`)) left.push(owner);
    }
    expect(left).toEqual([]);
  },
);

test.skipIf(isPostgres)('"worklog vacuum" clears unused space, beside a running server', async () => {
  const { agent } = await server.newMind();
  const { url, sql } = server.database;
  await push(agent, 'kept', 'before');
  await sql(`CREATE TABLE scrap AS SELECT 'zqscrap' || hex(zeroblob(9000))`);
  await sql('DROP TABLE scrap');
  await sql('PRAGMA wal_checkpoint(TRUNCATE)');
  expect(fileHolds('zqscrap')).toBe(true);

  expect((await runCli(['vacuum'], { env: { WORKLOG_DATABASE_URL: url } })).stdout).toContain('Rewrote');
  expect(fileHolds('zqscrap')).toBe(false);
  await push(agent, 'kept', 'after');
  expect(await agent.request('{ worklog(taskId: "kept") { entryCount } }')).toEqual({
    worklog: { entryCount: 2 },
  });
});

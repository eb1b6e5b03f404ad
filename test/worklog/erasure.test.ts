import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { copySqlite } from '../../src/store/sqlite/maintenance.ts';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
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

    await agent.request(op.DeleteWorklogDocument, { input: { taskId: 'doomed' } });
    copySqlite(path, `${path}.backup`);
    expect(filesWithText()).toEqual([]);

    await server.restart();
    await expect.poll(fingerprintsLeft).toBe(0);
    expect(
      (await agent.request(op.SearchEntriesDocument, { text: 'routine 3 99' })).searchEntries.nodes,
    ).toHaveLength(2);
  },
);

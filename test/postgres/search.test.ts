import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { isPostgres, scratchSqlite } from '../support/database.ts';
import { DeleteWorklogDocument, PushEntriesDocument } from '../support/generated/graphql.ts';
import { startTestServer, type TestServer } from '../support/server.ts';
import { push, times } from './support.ts';

const SEED = 20_261_225;
/** Among them: what an array literal, a pattern or the index's own keys would take for syntax. */
const WORDS =
  `the login Login NULL verify_otp verify _ a_b axb 100% {x,y} "quoted" back\\slash it's 1:the 1/0 1*abc1234
  abc1234 abc1234def abc1234d00 abc1234xyz fix_abc1234ef abc123 deadbeef deadbeef01 كَمِّل كمل التالي किताब कताब
  Straße strasse café 数据库迁移 数据 库 ${'long'.repeat(30)}`.split(/\s+/);

const SEARCH = `query ($text: String!, $taskId: String, $first: Int, $after: String, $last: Int, $before: String) {
  searchEntries(text: $text, taskId: $taskId, first: $first, after: $after, last: $last, before: $before) {
    nodes { taskId number } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
  }
}`;

/** Pages through every match, from either end. */
async function findAll(api: Api, search: object, size: number, fromEnd = false) {
  let found: string[] = [];
  for (let cursor = null; ; ) {
    const page = fromEnd ? { last: size, before: cursor } : { first: size, after: cursor };
    const { nodes, pageInfo }: any = (await api.request(SEARCH, { ...search, ...page })).searchEntries;
    const names = nodes.map(({ taskId, number }: any) => `${taskId}#${number}`);
    found = fromEnd ? [...names, ...found] : [...found, ...names];
    if (!(fromEnd ? pageInfo.hasPreviousPage : pageInfo.hasNextPage)) return found;
    cursor = fromEnd ? pageInfo.startCursor : pageInfo.endCursor;
  }
}

describe.runIf(isPostgres)('search on PostgreSQL', () => {
  let postgres: TestServer;
  let sqlite: TestServer;

  beforeAll(async () => {
    postgres = await startTestServer();
    sqlite = await startTestServer({ database: scratchSqlite() });
  });
  afterAll(async () => {
    await Promise.all([postgres.close(), sqlite.close()]);
    await sqlite.database.drop();
  });

  test('finds what SQLite finds, in the same order, from either end', async () => {
    const text = (most: number) =>
      fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: most }).map((words) => words.join(' '));
    const taskId = fc.constantFrom('one', 'two', 'deleted');
    const entries = fc.sample(fc.record({ taskId, content: text(10) }), { seed: SEED, numRuns: 240 });
    const apis: Api[] = [];
    for (const server of [postgres, sqlite]) {
      const [other, { agent, name }] = [await server.newMind(), await server.newMind()];
      await other.agent.request(PushEntriesDocument, { input: { entries } });
      for (let start = 0; start < entries.length; start += 40) {
        await agent.request(PushEntriesDocument, { input: { entries: entries.slice(start, start + 40) } });
        // Spreads the entries over many blocks of positions, as a long history would.
        await server.database.sql(
          `UPDATE "Mind" SET "lastPosition" = "lastPosition" + 4040 WHERE "name" = '${name}'`,
        );
      }
      await agent.request(DeleteWorklogDocument, { input: { taskId: 'deleted' } });
      apis.push(agent);
    }

    let matches = 0;
    const searches = fc.record({ text: text(2), taskId: fc.option(taskId, { freq: 2 }) });
    await fc.assert(
      fc.asyncProperty(
        searches,
        fc.integer({ min: 4, max: 30 }),
        fc.boolean(),
        async (search, size, fromEnd) => {
          const [found, expected] = await Promise.all(apis.map((api) => findAll(api, search, size, fromEnd)));
          expect(found).toEqual(expected);
          matches += found!.length;
        },
      ),
      {
        seed: SEED,
        numRuns: 100,
        examples: WORDS.map((word) => [{ text: word, taskId: null }, 10, false] as any),
      },
    );
    expect(matches).toBeGreaterThan(500);
  });

  test('finds the last word of the largest entry, though all its words differ', async () => {
    const { agent } = await postgres.newMind();
    // Each of these ligatures becomes four letters, so the terms are several times the size of the text.
    const part = (index: number) => `${'\ufdf2\ufdf3\ufdf4\ufdf5'}${index.toString(36)}`;
    const words = times(8000, (index) => `${part(2 * index)}_${part(2 * index + 1)}`);
    await push(agent, { taskId: 'task', content: words.join(' ') });
    expect(await findAll(agent, { text: `${words[0]} ${part(15_999)}` }, 10)).toEqual(['task#1']);
  });

  test('a deleted worklog leaves no term behind', async () => {
    const { agent, name } = await postgres.newMind();
    const indexRows = () =>
      postgres.database.sql(
        `SELECT "keys" FROM "EntrySearch" JOIN "Mind" ON "id" = "mindId" WHERE "name" = '${name}'`,
      );
    await push(agent, { taskId: 'task', content: 'hunter2' });
    // One row for the entry and one for the worklog's name.
    expect(await indexRows()).toHaveLength(2);
    expect(JSON.stringify(await indexRows())).not.toContain('hunter2');
    await agent.request(DeleteWorklogDocument, { input: { taskId: 'task' } });
    expect(await indexRows()).toHaveLength(0);
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLOCK_ENTRIES } from '../../src/store/entry-keys.ts';
import { databaseForTest, processForTest } from '../faults/support.ts';
import { Api } from '../support/api.ts';
import type { ScratchDatabase } from '../support/database.ts';
import { pushAll } from '../support/worklogs.ts';

const TASKS = ['one', 'two'];
const KINDS = ['NOTE', 'NOTE', 'PROGRESS', 'PROGRESS', 'PROGRESS', 'ERROR'] as const;
const AGENTS = ['ana', 'ana', 'ana', 'bo', undefined];

const pick = <Value>(values: readonly Value[]) => fc.noBias(fc.constantFrom(...values));
const maybe = <Value>(values: readonly Value[]) => pick([...values, ...values.map(() => undefined)]);

let seed = 0;
const some = <Value>(arbitrary: fc.Arbitrary<Value>, numRuns: number) =>
  fc.sample(arbitrary, { seed: ++seed, numRuns });

const entries = (count: number, tasks = TASKS) =>
  some(
    fc.record({ taskId: pick(tasks), kind: pick(KINDS), agent: pick(AGENTS), content: pick(['word']) }),
    count,
  );

const PAGE = `query ($taskId: String!, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime,
    $first: Int, $last: Int, $after: String, $before: String) {
  page: entries(taskId: $taskId, kinds: $kinds, agent: $agent, since: $since, until: $until,
      first: $first, last: $last, after: $after, before: $before) {
    totalCount nodes { hash } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
  }
}`;

/** Newest first, read page by page from either end. */
async function listed(api: Api, filter: object, size: number, isFromOldest: boolean) {
  const hashes: string[] = [];
  for (let paging: object = {}; ; ) {
    const { page }: any = await api.request(PAGE, {
      ...filter,
      ...paging,
      [isFromOldest ? 'last' : 'first']: size,
    });
    const { hasNextPage, hasPreviousPage, startCursor, endCursor } = page.pageInfo;
    hashes[isFromOldest ? 'unshift' : 'push'](...page.nodes.map((node: any) => node.hash));
    if (!(isFromOldest ? hasPreviousPage : hasNextPage)) return { hashes, count: page.totalCount };
    paging = isFromOldest ? { before: startCursor } : { after: endCursor };
  }
}

async function scan(database: ScratchDatabase) {
  const rows = await database.sql(`
    SELECT w."taskId", e."kind", e."agent", e."hash", e."createdAt" FROM "Entry" e
    JOIN "Worklog" w ON w."id" = e."worklogId" ORDER BY e."position" DESC`);
  return rows.map((row: any) => ({ ...row, at: new Date(Number(row.createdAt)).toISOString() }));
}

/** Returns how many entries matched. */
async function expectExactReads(api: Api, database: ScratchDatabase, tasks = TASKS) {
  const rows = await scan(database);
  const moment = maybe([undefined, ...rows.slice(0, 100).map((row) => row.at)]);
  const reads = fc.record({
    filter: fc.record({
      taskId: pick(tasks),
      kinds: maybe([['ERROR'], ['PROGRESS'], ['NOTE', 'ERROR']]),
      agent: maybe(['ana', 'bo']),
      since: maybe([undefined, rows.at(-1)?.at, rows[rows.length >> 1]?.at]),
      until: moment,
    }),
    size: pick([7, 40]),
    isFromOldest: pick([true, false]),
  });
  let matches = 0;
  for (const { filter, size, isFromOldest } of some(reads, 8)) {
    const { taskId, kinds, agent, since = '', until = 'Z' } = filter;
    const hashes = rows
      .filter((row) => row.taskId === taskId && row.at >= since && row.at <= until)
      .filter((row) => (kinds?.includes(row.kind) ?? true) && (agent ?? row.agent) === row.agent)
      .map((row) => row.hash);
    expect(await listed(api, filter, size, isFromOldest), JSON.stringify(filter)).toEqual({
      hashes,
      count: hashes.length,
    });
    matches += hashes.length;
  }
  return matches;
}

test('filtered reads of a worklog agree with a plain scan as keys are written, after a delete and after a kill', async () => {
  const database = await databaseForTest();
  let { server, agent } = await processForTest(database);
  const keys = async () => (await database.sql('SELECT "position" FROM "EntryKey"')).length;
  let matches = 0;

  // One short of a block, a whole block, and one more.
  for (const [count, keyed] of [
    [BLOCK_ENTRIES - 1, 0],
    [1, BLOCK_ENTRIES],
    [1, BLOCK_ENTRIES],
  ] as const) {
    await pushAll(agent, entries(count, ['one']));
    expect(await keys()).toBe(keyed);
    matches += await expectExactReads(agent, database, ['one']);
  }

  // While blocks are completed, a read is a whole start of the final list, and no shorter than the read before.
  let isWriting = true;
  const writing = (async () => {
    for (const count of some(pick([3, 11, 40]), 10)) await pushAll(agent, entries(count));
    isWriting = false;
  })();
  const seen: string[][] = [];
  while (isWriting) seen.push((await listed(agent, { taskId: 'one', kinds: ['NOTE'] }, 500, false)).hashes);
  await writing;
  const notes = (await scan(database)).filter((row) => row.taskId === 'one' && row.kind === 'NOTE');
  for (const [index, hashes] of seen.entries()) {
    expect(hashes).toEqual(notes.slice(-hashes.length).map((row) => row.hash));
    expect(hashes.length).toBeGreaterThanOrEqual(seen[index - 1]?.length ?? 1);
  }
  matches += await expectExactReads(agent, database);

  const remove = (taskId: string) =>
    agent.request(`mutation { deleteWorklog(input: { taskId: "${taskId}" }) { __typename } }`);
  await remove('two');
  await pushAll(agent, entries(BLOCK_ENTRIES + 5, ['two']));
  matches += await expectExactReads(agent, database);

  const batches = Array.from({ length: 8 }, () => pushAll(agent, entries(25)));
  await Promise.any(batches);
  await Promise.all([server.stop('SIGKILL'), Promise.allSettled(batches)]);
  ({ server } = await processForTest(database));
  agent = new Api(server.url, agent.key);
  matches += await expectExactReads(agent, database);
  await pushAll(agent, entries(2 * BLOCK_ENTRIES));
  matches += await expectExactReads(agent, database);
  expect(matches).toBeGreaterThan(500);

  for (const taskId of TASKS) await remove(taskId);
  await expect.poll(keys).toBe(0);
});

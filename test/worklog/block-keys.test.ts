import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cursorOf } from '../../src/domain/activity/cursor.ts';
import { pruneMind } from '../../src/services/admin/pruning.ts';
import { MIND_BLOCK, WORKLOG_BLOCK } from '../../src/store/block-keys.ts';
import { Store } from '../../src/store/store.ts';
import { exported, imported, opened, problemsIn, serverForTest } from '../admin/operator.ts';
import { databaseForTest, processForTest } from '../faults/support.ts';
import { Api } from '../support/api.ts';
import type { ScratchDatabase } from '../support/database.ts';
import { pushAll, pushInBatches } from '../support/worklogs.ts';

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

const ENTRIES = `query ($taskId: String, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime,
    $first: Int, $last: Int, $after: String, $before: String) {
  page: entries(taskId: $taskId, kinds: $kinds, agent: $agent, since: $since, until: $until,
      first: $first, last: $last, after: $after, before: $before) {
    totalCount nodes { name: hash } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
  }
}`;

const EVENTS = `query ($taskId: String, $types: [EventType!], $since: DateTime, $until: DateTime,
    $first: Int, $last: Int, $after: String, $before: String) {
  page: events(taskId: $taskId, types: $types, since: $since, until: $until,
      first: $first, last: $last, after: $after, before: $before) {
    nodes { name: cursor } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
  }
}`;

/** Newest first, read page by page from either end. */
async function listed(api: Api, filter: object, size: number, isFromOldest: boolean, query = ENTRIES) {
  const hashes: string[] = [];
  for (let paging: object = {}; ; ) {
    const { page }: any = await api.request(query, {
      ...filter,
      ...paging,
      [isFromOldest ? 'last' : 'first']: size,
    });
    const { hasNextPage, hasPreviousPage, startCursor, endCursor } = page.pageInfo;
    hashes[isFromOldest ? 'unshift' : 'push'](...page.nodes.map((node: any) => node.name));
    if (!(isFromOldest ? hasPreviousPage : hasNextPage)) return { hashes, count: page.totalCount };
    paging = isFromOldest ? { before: startCursor } : { after: endCursor };
  }
}

async function scan(database: ScratchDatabase) {
  const rows = await database.sql(`
    SELECT w."taskId", e."kind", e."agent", e."hash", e."createdAt" FROM "Entry" e
    JOIN "Worklog" w ON w."id" = e."worklogId" WHERE w."taskId" IS NOT NULL ORDER BY e."position" DESC`);
  return rows.map((row: any) => ({ ...row, at: new Date(Number(row.createdAt)).toISOString() }));
}

/** One statement reads these lists for all the worklogs. */
async function expectExactNestedLists(api: Api, rows: any[]) {
  const { worklogs } = await api.request(`{ worklogs { nodes {
    taskId
    lastEntry { hash }
    oldest: entries(first: 3) { nodes { hash } }
    newest: entries(last: ${WORKLOG_BLOCK + 3}) { nodes { hash } }
    errors: entries(last: 30, kinds: [ERROR]) { nodes { hash } }
  } } }`);
  expect(worklogs.nodes).not.toEqual([]);
  const listOf = (found: any[]) => ({ nodes: found.map(({ hash }) => ({ hash })) });
  for (const { taskId, ...lists } of worklogs.nodes) {
    const own = rows.filter((row) => row.taskId === taskId).reverse();
    expect(lists).toEqual({
      lastEntry: { hash: own.at(-1).hash },
      oldest: listOf(own.slice(0, 3)),
      newest: listOf(own.slice(-WORKLOG_BLOCK - 3)),
      errors: listOf(own.filter((row) => row.kind === 'ERROR').slice(-30)),
    });
  }
}

/** Returns how many entries matched. */
async function expectExactReads(
  api: Api,
  database: ScratchDatabase,
  tasks: (string | undefined)[] = TASKS,
  sizes = [7, 40],
) {
  const rows = await scan(database);
  await expectExactNestedLists(api, rows);
  const moment = maybe([undefined, ...rows.slice(0, 100).map((row) => row.at)]);
  const reads = fc.record({
    filter: fc.record({
      taskId: pick(tasks),
      kinds: maybe([['ERROR'], ['PROGRESS'], ['NOTE', 'ERROR']]),
      agent: tasks.includes(undefined) ? pick(['ana', 'bo']) : maybe(['ana', 'bo']),
      since: maybe([undefined, rows.at(-1)?.at, rows[rows.length >> 1]?.at]),
      until: moment,
    }),
    size: pick(sizes),
    isFromOldest: pick([true, false]),
  });
  let matches = 0;
  for (const { filter, size, isFromOldest } of some(reads, 8)) {
    const { taskId, kinds, agent, since = '', until = 'Z' } = filter;
    const hashes = rows
      .filter((row) => (taskId ?? row.taskId) === row.taskId && row.at >= since && row.at <= until)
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
    [WORKLOG_BLOCK - 1, 0],
    [1, WORKLOG_BLOCK],
    [1, WORKLOG_BLOCK],
  ] as const) {
    await pushAll(agent, entries(count, ['one']));
    expect(await keys()).toBe(keyed);
    expect(await problemsIn(database)).toEqual([]);
    matches += await expectExactReads(agent, database, ['one']);
  }

  // While blocks are completed, a read is a whole start of the final list, and no shorter than the read before.
  let isWriting = true;
  const writing = (async () => {
    for (const count of some(pick([3, 23, 80]), 10)) await pushAll(agent, entries(count));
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
  await pushAll(agent, entries(WORKLOG_BLOCK + 5, ['two']));
  matches += await expectExactReads(agent, database);

  const batches = Array.from({ length: 8 }, () => pushAll(agent, entries(50)));
  await Promise.any(batches);
  await Promise.all([server.stop('SIGKILL'), Promise.allSettled(batches)]);
  ({ server } = await processForTest(database));
  agent = new Api(server.url, agent.key);
  matches += await expectExactReads(agent, database);
  await pushAll(agent, entries(2 * WORKLOG_BLOCK));
  matches += await expectExactReads(agent, database);
  expect(matches).toBeGreaterThan(500);

  await pushAll(agent, entries(3, ['three']));
  await database.sql(`UPDATE "Worklog" SET "tail" = '' WHERE "taskId" = 'three'`);
  expect(await problemsIn(database)).toContain('The tables that filters read lack 3 rows.');

  for (const taskId of TASKS) await remove(taskId);
  await expect.poll(keys).toBe(0);
});

test('a close is found as the last entry on both sides of the end of a block', async () => {
  const { agent } = await (await serverForTest()).newMind();
  for (const count of [WORKLOG_BLOCK - 1, WORKLOG_BLOCK, WORKLOG_BLOCK + 1]) {
    const close = (taskId: string) => ({ taskId, kind: 'CLOSE' as const, content: 'Done.' });
    const [done, resumed] = [`done-${count}`, `resumed-${count}`];
    await pushAll(agent, [...entries(count - 1, [done]), close(done)]);
    await pushAll(agent, [...entries(count - 2, [resumed]), close(resumed), ...entries(1, [resumed])]);
  }
  const { worklogs } = await agent.request('{ worklogs(unfinished: true) { nodes { taskId } } }');
  expect(worklogs.nodes).toEqual([1, 0, -1].map((more) => ({ taskId: `resumed-${WORKLOG_BLOCK + more}` })));
});

/** An agent's entries in all worklogs, and a task's events. Returns how many rows matched. */
async function expectExactMindReads(api: Api, database: ScratchDatabase) {
  const events = (await database.sql('SELECT * FROM "Event" ORDER BY "position" DESC')).map((row: any) => ({
    ...row,
    at: new Date(Number(row.at)).toISOString(),
    cursor: cursorOf({ position: Number(row.position), stamp: Number(row.stamp) }),
  }));
  const moment = maybe([undefined, ...events.map((event) => event.at)]);
  const reads = fc.record({
    filter: fc.record({
      taskId: pick(TASKS),
      types: maybe([['ENTRY_ADDED'], ['WORKLOG_CREATED', 'WORKLOG_DELETED']]),
      since: moment,
      until: moment,
    }),
    isFromOldest: pick([true, false]),
  });
  let matches = await expectExactReads(api, database, [undefined], [150, 500]);
  for (const { filter, isFromOldest } of some(reads, 6)) {
    const { taskId, types, since = '', until = 'Z' } = filter;
    if (since > until) continue;
    const cursors = events
      .filter((event) => event.taskId === taskId && event.at >= since && event.at <= until)
      .filter((event) => types?.includes(event.type) ?? true)
      .map((event) => event.cursor);
    expect((await listed(api, filter, 200, isFromOldest, EVENTS)).hashes, JSON.stringify(filter)).toEqual(
      cursors,
    );
    matches += cursors.length;
  }
  expect(await problemsIn(database)).toEqual([]);
  return matches;
}

const count = async (database: ScratchDatabase, rows: string) =>
  Number((await database.sql(`SELECT COUNT(*) AS "count" FROM ${rows}`))[0].count);

test("reads across worklogs agree with a plain scan around a mind's block, after a kill, a delete and an import", async () => {
  const database = await databaseForTest();
  let { server, agent } = await processForTest(database);
  let matches = 0;
  for (const batch of some(pick([100, 160]), 6)) await pushAll(agent, entries(batch));

  // One short of a block, a whole block, and one more.
  for (const [events, keyed] of [
    [MIND_BLOCK - 1, 0],
    [MIND_BLOCK, MIND_BLOCK],
    [MIND_BLOCK + 1, MIND_BLOCK],
  ] as const) {
    await pushInBatches(agent, entries(events - (await count(database, '"Event"'))));
    expect(await count(database, '"EventByTask"')).toBe(
      await count(database, `"Event" WHERE "taskId" IS NOT NULL AND "position" <= ${keyed}`),
    );
    matches += await expectExactMindReads(agent, database);
  }

  // The kill comes around the end of the second block.
  await pushInBatches(agent, entries(MIND_BLOCK - 524));
  const batches = Array.from({ length: 3 }, () => pushAll(agent, entries(300)));
  await Promise.any(batches);
  await Promise.all([server.stop('SIGKILL'), Promise.allSettled(batches)]);
  ({ server } = await processForTest(database));
  agent = new Api(server.url, agent.key);
  await pushAll(agent, entries(300));
  matches += await expectExactMindReads(agent, database);

  await agent.request('mutation { deleteWorklog(input: { taskId: "two" }) { __typename } }');
  await pushAll(agent, entries(20));
  matches += await expectExactMindReads(agent, database);

  const copy = await databaseForTest();
  await imported(copy, await exported(database, 'default'));
  const onCopy = new Api((await processForTest(copy)).server.url, agent.key);
  matches += await expectExactMindReads(onCopy, copy);
  expect(matches).toBeGreaterThan(5000);

  const [{ position }] = await copy.sql('SELECT MIN("position") AS "position" FROM "EntryByAgent"');
  for (const table of ['EntryKey', 'EntryByAgent', 'EventByTask'])
    await copy.sql(`DELETE FROM "${table}" WHERE "position" = ${position}`);
  expect(await problemsIn(copy)).toEqual([
    expect.stringContaining('is altered or missing'),
    'The tables that filters read lack 3 rows.',
  ]);
});

test("a delete and a prune take an agent's name and a task's keys with them", async () => {
  const server = await serverForTest();
  const { database } = server;
  const { operator } = await server.newMind('keyed');
  const change = (name: string, fields = '') =>
    operator.request(`mutation { ${name}(input: { taskId: "fix-it-0a1b2c3d", ${fields} }) { __typename } }`);
  await change('createWorklog', 'title: "Fix it"');
  await change('claimWorklog', 'agent: "ana"');
  await change('releaseWorklog', 'claimGeneration: 1');
  await pushInBatches(operator, entries(MIND_BLOCK, ['fix-it-0a1b2c3d']));
  // As version 0.2 recorded it, under an id made of the request's words.
  await database.sql('UPDATE "Worklog" SET "recorded" = true');
  expect(await count(database, '"EntryByAgent"')).toBeGreaterThan(0);
  expect(await count(database, `"Event" WHERE "agent" = 'ana'`)).toBeGreaterThan(0);

  await change('deleteWorklog');
  expect(await count(database, `"Event" WHERE "agent" = 'ana'`)).toBe(0);
  for (const table of ['Event', 'EventByTask']) {
    const names = await database.sql(`SELECT DISTINCT "taskId" FROM "${table}" WHERE "taskId" IS NOT NULL`);
    expect(names).toEqual([{ taskId: 'work-0a1b2c3d' }]);
  }
  await expect.poll(() => count(database, '"EntryByAgent"')).toBe(0);

  const [{ id }] = await database.sql(`SELECT "id" FROM "Mind" WHERE "name" = 'keyed'`);
  await opened(database, (open) => pruneMind(new Store(open, () => server.now() + 60_000), id, 1000, false));
  expect(await count(database, '"EventByTask"')).toBe(0);
});

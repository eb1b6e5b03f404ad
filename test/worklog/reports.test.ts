import { beforeAll, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { pushAll } from '../support/worklogs.ts';

const server = useTestServer();
let api: Api;

/** Either side of midnight in India (18:30 UTC), and of the night in which Berlin's clocks go forward. */
const WRITES = [
  ['2041-03-30T18:29:00Z', 'early', 40],
  ['2041-03-30T18:31:00Z', 'late', 2],
  ['2041-03-30T23:30:00Z', 'late', 70],
  ['2041-03-31T22:30:00Z', 'last', 1],
] as const;

beforeAll(async () => {
  ({ agent: api } = await server.newMind());
  for (const [index, [at, agent, count]] of WRITES.entries()) {
    server.advanceClock(Date.parse(at) - server.now());
    await pushAll(api, Array(count).fill({ taskId: `task-${index}`, agent, content: 'x' }));
  }
});

const days = async (timeZone: string) =>
  (
    await api.request(
      'query ($timeZone: String) { stats { byTime(bucket: DAY, since: "2041-03-30T12:00:00Z", timeZone: $timeZone) { start count } } }',
      { timeZone },
    )
  ).stats.byTime.map(({ start, count }) => `${start.slice(5, 16)} ${count}`);

test.each([
  ['UTC', ['03-30T00:00 112', '03-31T00:00 1']],
  ['asia/kolkata', ['03-29T18:30 40', '03-30T18:30 72', '03-31T18:30 1']],
  ['Europe/Berlin', ['03-29T23:00 42', '03-30T23:00 70', '03-31T22:00 1']],
])('days start at midnight in %s', async (timeZone, buckets) => {
  expect(await days(timeZone)).toEqual(buckets);
});

test('an unknown time zone is refused by name', async () => {
  await expect(days('Mars/Olympus')).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field: 'timeZone' });
});

test.each([
  ['since: "2041-03-30T18:30:00Z", until: "2041-03-31T00:00:00Z"', ['task-2', 'task-1'], { late: 72 }],
  ['until: "2041-03-30T19:00:00Z"', ['task-1', 'task-0'], { early: 40, late: 2 }],
  ['since: "2041-03-31T00:00:00Z"', ['task-3'], { last: 1 }],
  ['since: "2042-01-01T00:00:00Z"', [], {}],
])('%s bounds events, worklogs and counts', async (period, taskIds, byAgent) => {
  const entries = Object.values<number>(byAgent).reduce((sum, count) => sum + count, 0);
  const found = await api.request(`{
    events(${period}, first: 500) { nodes { taskId } }
    created: events(${period}, types: [WORKLOG_CREATED]) { nodes { taskId } }
    worklogs(${period}) { totalCount nodes { taskId } }
    entries(${period}, first: 1) { totalCount }
    searchEntries(text: "x", ${period}, first: 1) { totalCount }
    stats { byAgent(${period}) { agent count } }
  }`);
  const nodes = taskIds.map((taskId) => ({ taskId }));
  expect(found.events.nodes).toHaveLength(entries + taskIds.length);
  expect(found).toMatchObject({
    created: { nodes },
    worklogs: { totalCount: taskIds.length, nodes },
    entries: { totalCount: entries },
    searchEntries: { totalCount: entries },
    stats: { byAgent: Object.entries(byAgent).map(([agent, count]) => ({ agent, count })) },
  });
});

test.each([
  ['', 113],
  ['agent: "late"', 72],
  ['taskId: "task-0"', 40],
  ['taskId: "missing"', 0],
  ['kinds: [ERROR]', 0],
  ['taskId: "task-1", agent: "late", kinds: [NOTE, ERROR]', 2],
])('entries(%s) has a totalCount of %i', async (filter, totalCount) => {
  expect((await api.request(`{ entries(first: 1, ${filter}) { totalCount } }`)).entries).toEqual({
    totalCount,
  });
});

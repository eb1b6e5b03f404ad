import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import * as op from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { eventTypes, push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();
const iso = (time: number) => new Date(time).toISOString();
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

const WORKLOGS = `query ($status: WorklogStatus, $agent: String, $repository: String, $text: String,
    $unclaimed: Boolean, $quietSince: DateTime, $after: String, $first: Int = 4) {
  page: worklogs(status: $status, agent: $agent, repository: $repository, text: $text,
      unclaimed: $unclaimed, quietSince: $quietSince, after: $after, first: $first) {
    totalCount pageInfo { hasNextPage endCursor }
    nodes { taskId title status agent latestAgent repository updatedAt claim { agent } }
  }
}`;
const entriesThrough = (
  field: string,
  more = '',
) => `query ($taskId: String, $kinds: [EntryKind!], $agent: String,
    $since: DateTime, $until: DateTime, $after: String, $first: Int = 9) {
  page: ${field}(${more} taskId: $taskId, kinds: $kinds, agent: $agent, since: $since, until: $until, after: $after, first: $first) {
    pageInfo { hasNextPage endCursor } nodes { taskId number kind agent createdAt }
  }
}`;

async function readAll(api: Api, query: string, variables = {}) {
  const nodes: any[] = [];
  for (let after = null; ; ) {
    const { page }: any = await api.request(query, { ...variables, after });
    nodes.push(...page.nodes);
    if (!page.pageInfo.hasNextPage) return { nodes, totalCount: page.totalCount };
    after = page.pageInfo.endCursor;
  }
}

const maybe = <Value>(...values: Value[]) =>
  fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
const taskId = fc.constantFrom(...times(14, (index) => `run-${index}`));
const agent = maybe('ana', 'bo', 'سالم');
const repository = maybe('shop', 'site');
const title = maybe('Fix OAuth login', 'Ship 100%_done', '서버에서 오류');
const kind = fc.constantFrom('NOTE', 'ERROR', 'PROGRESS');

const write = fc.oneof(
  {
    weight: 10,
    arbitrary: fc.tuple(
      fc.constant(op.PushEntryDocument),
      fc.record({ taskId, agent, repository, title, kind, content: fc.constant('word') }),
    ),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(
      fc.constant(op.CreateWorklogDocument),
      fc.record({ taskId, agent, repository, title, reopen: fc.boolean() }),
    ),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(
      fc.constant(op.CloseWorklogDocument),
      fc.record({ taskId, agent, status: maybe('ABANDONED') }),
    ),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(
      fc.constant(op.ClaimWorklogDocument),
      fc.record({ taskId, agent: fc.constantFrom('ana', 'bo'), ttlSeconds: fc.constantFrom(60, 86_400) }),
    ),
  },
  { weight: 1, arbitrary: fc.tuple(fc.constant(op.DeleteWorklogDocument), fc.record({ taskId })) },
);

test('after any writes, every filter, count and statistic agrees with the plain lists', async () => {
  const [{ agent: writer, viewer }, other] = [await server.newMind(), await server.newMind()];
  await push(other.agent, 'run-1', 'word', { agent: 'ana', repository: 'shop', title: 'Fix OAuth login' });
  for (const [document, input] of fc.sample(write, { seed: 16, numRuns: 120 })) {
    // Some are refused, such as a claim on a closed worklog.
    await writer.send(document as any, { input });
    server.advanceClock(7 * 60_000);
  }
  const worklogs = (await readAll(viewer, WORKLOGS)).nodes;
  const entries = (await readAll(viewer, entriesThrough('entries'))).nodes;
  const moment = maybe(
    ...[...entries, ...worklogs].map((row) => row.createdAt ?? row.updatedAt),
    iso(0),
    iso(server.now()),
  );
  const fits = (wanted: unknown, ...values: unknown[]) => wanted === undefined || values.includes(wanted);
  let matches = 0;

  const worklogFilter = fc.record({
    status: maybe('ACTIVE', 'COMPLETED', 'ABANDONED'),
    ...{ agent, repository, unclaimed: maybe(true), quietSince: moment },
    text: maybe('AUTH', 'n-1', '%_', '서버', 'fix run', '3', 'absent'),
  });
  for (const filter of fc.sample(worklogFilter, { seed: 1, numRuns: 150 })) {
    const status = filter.status ?? (filter.unclaimed || filter.quietSince ? 'ACTIVE' : undefined);
    const nodes = worklogs.filter(
      (row) =>
        fits(status, row.status) &&
        fits(filter.agent, row.agent, row.latestAgent) &&
        fits(filter.repository, row.repository) &&
        fits(filter.unclaimed, row.claim === null) &&
        row.updatedAt <= (filter.quietSince ?? 'Z') &&
        (filter.text ?? '')
          .split(' ')
          .every((word) => `${row.taskId} ${row.title ?? ''}`.toLowerCase().includes(word.toLowerCase())),
    );
    expect(await readAll(viewer, WORKLOGS, filter), JSON.stringify(filter)).toEqual({
      nodes,
      totalCount: nodes.length,
    });
    matches += nodes.length;
  }

  const entryFilter = fc.record({
    taskId: maybe('run-2', 'run-7'),
    agent,
    kinds: maybe(['ERROR'], ['NOTE', 'PROGRESS']),
    since: moment,
    until: moment,
  });
  for (const filter of fc.sample(entryFilter, { seed: 2, numRuns: 50 })) {
    const expected = entries.filter(
      (row) =>
        fits(filter.taskId, row.taskId) &&
        fits(filter.agent, row.agent) &&
        (filter.kinds?.includes(row.kind) ?? true) &&
        row.createdAt >= (filter.since ?? '') &&
        row.createdAt <= (filter.until ?? 'Z'),
    );
    for (const query of [entriesThrough('entries'), entriesThrough('searchEntries', 'text: "word",')]) {
      expect((await readAll(viewer, query, filter)).nodes, JSON.stringify(filter)).toEqual(expected);
    }
    matches += expected.length;
  }
  expect(matches).toBeGreaterThan(300);

  const { stats, agents } = await viewer.request(`{
    stats { worklogs entries byStatus { status count } byKind { kind count } byAgent { agent count }
      hours: byTime { start count errors } days: byTime(bucket: DAY) { start count errors } }
    agents { nodes { name entryCount lastEntry { taskId number } } }
  }`);
  const count = (rows: any[], test: (row: any) => boolean) => rows.filter(test).length;
  expect(stats).toMatchObject({ worklogs: worklogs.length, entries: entries.length });
  for (const row of stats.byStatus)
    expect(row.count).toBe(count(worklogs, ({ status }) => status === row.status));
  for (const row of stats.byKind) expect(row.count).toBe(count(entries, (entry) => entry.kind === row.kind));
  expect([stats.byAgent.length, agents.nodes.length, stats.hours.length]).toEqual([3, 3, 24]);
  for (const row of stats.byAgent)
    expect(row.count).toBe(count(entries, (entry) => entry.agent === row.agent));
  for (const { name, lastEntry } of agents.nodes)
    expect(entries.find((entry) => entry.agent === name)).toMatchObject(lastEntry);
  for (const [buckets, length] of [
    [stats.hours, 13],
    [stats.days, 10],
  ]) {
    for (const { start, ...counts } of buckets) {
      const inside = entries.filter((entry) => entry.createdAt.startsWith(start.slice(0, length)));
      expect(counts).toEqual({
        count: inside.length,
        errors: count(inside, (entry) => entry.kind === 'ERROR'),
      });
    }
  }
});

test('counts and text stay exact where too many worklogs match to look at each', async () => {
  const { agent: api } = await server.newMind();
  const batch = (name: string, count: number) =>
    pushAll(
      api,
      times(count, (index) => ({ taskId: `${name}-job-${index}`, content: 'x', agent: name })),
    );
  await batch('old', 400);
  const quietSince = iso(server.now() + 1000);
  server.advanceClock(5000);
  await batch('new', 200);
  await api.request(op.ClaimWorklogDocument, { input: { taskId: 'old-job-1', agent: 'new' } });

  for (const [filter, totalCount, first] of [
    [{ quietSince }, 399, 'old-job-399'],
    [{ quietSince, agent: 'old', unclaimed: true }, 399, 'old-job-399'],
    [{ unclaimed: true, agent: 'new' }, 200, 'new-job-199'],
    [{ text: 'job' }, 600, 'old-job-1'],
    [{ text: 'job', quietSince }, 399, 'old-job-399'],
    [{ text: 'new job-19' }, 11, 'new-job-199'],
  ] as const) {
    expect((await api.request(WORKLOGS, { ...filter, first: 1 })).page).toMatchObject({
      totalCount,
      nodes: [{ taskId: first }],
    });
  }
});

test('a text that is sought in slices gives the same page from either end', async () => {
  const { agent } = await server.newMind();
  const taskIds = times(450, (index) => `job-${index}`);
  await pushAll(
    agent,
    taskIds.map((taskId) => ({ taskId, content: 'x' })),
  );
  const expected = taskIds.filter((taskId) => taskId.includes('0')).reverse();
  for (const [end, page] of [
    ['first', expected.slice(0, 70)],
    ['last', expected.slice(-70)],
  ]) {
    const { worklogs } = await agent.request(
      `{ worklogs(text: "0", ${end}: 70) { totalCount nodes { taskId } } }`,
    );
    expect(worklogs.nodes.map((node: any) => node.taskId)).toEqual(page);
    expect(worklogs.totalCount).toBe(expected.length);
  }
});

test("a worklog's own entries can be filtered, and read from a number on", async () => {
  const { agent: api } = await server.newMind();
  await pushAll(
    api,
    times(30, (index) => ({
      taskId: index % 3 ? 'other' : 't',
      content: 'x',
      agent: 'a',
      kind: index % 2 ? 'ERROR' : 'NOTE',
    })),
  );
  const { worklog } = await api.request(
    '{ worklog(taskId: "t") { entries(kinds: [ERROR], agent: "a", last: 2) { nodes { number } } } }',
  );
  expect(worklog.entries.nodes).toEqual([{ number: 8 }, { number: 10 }]);

  const caller = await server.services.authentication.authenticate(`Bearer ${api.key}`);
  const stored = await server.services.worklogs.require(caller, 't');
  for (let number = 1; number <= 11; number++) {
    const found = await server.services.entries.fromNumber(caller, stored, number, 2);
    expect(found.map((entry) => entry.number)).toEqual([number, number + 1].filter((next) => next <= 10));
  }
});

test('periods still find what is written after a clock that ran a year ahead was corrected', async () => {
  const { agent: api } = await server.newMind();
  const YEAR = 365 * 86_400_000;
  await push(api, 'before', 'x');
  server.advanceClock(YEAR);
  await push(api, 'ahead', 'x');
  server.advanceClock(60_000 - YEAR);
  const { createdAt } = (await push(api, 'after', 'x')).entry;
  const found = async (query: string, filter: object) =>
    (await readAll(api, query, filter)).nodes.map((row) => row.taskId);
  expect(await found(entriesThrough('entries'), { since: createdAt })).toEqual(['after', 'ahead']);
  expect(await found(entriesThrough('entries'), { until: createdAt })).toEqual(['after', 'before']);
  expect(await found(WORKLOGS, { quietSince: createdAt })).toEqual(['after', 'before']);
});

test('registered tasks are listed newest first, from either end, and they and agents are nodes of their own mind', async () => {
  const [{ agent: api }, other] = [await server.newMind(), await server.newMind()];
  const register = (title: string) => api.request(op.RegisterAgentTaskDocument, { input: { title } });
  await Promise.all(times(5, () => register('together')));
  server.advanceClock(1000);
  await register('newest');
  await push(api, 't', 'x', { agent: 'ana' });

  const { nodes } = await readAll(
    api,
    'query ($after: String) { page: agentTasks(first: 2, after: $after) { nodes { id title } pageInfo { hasNextPage endCursor } } }',
  );
  expect([nodes[0].title, new Set(nodes.map(({ id }) => id)).size]).toEqual(['newest', 6]);
  const { agentTasks, agents } = await api.request(
    '{ agentTasks(last: 2) { nodes { id title } } agents { nodes { id } } }',
  );
  expect(agentTasks.nodes).toEqual(nodes.slice(-2));
  await expect(api.request('{ agentTasks(after: "c1") { nodes { id } } }')).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
  });

  const byIds = (asker: Api) =>
    asker.request('query ($ids: [ID!]!) { nodes(ids: $ids) { __typename } }', {
      ids: [nodes[0].id, agents.nodes[0].id],
    });
  expect((await byIds(api)).nodes).toEqual([{ __typename: 'AgentTask' }, { __typename: 'Agent' }]);
  expect((await byIds(other.operator)).nodes).toEqual([null, null]);
});

test('createWorklog fills in what a worklog lacks, with an event, and replaces nothing', async () => {
  const { agent: api } = await server.newMind();
  await push(api, 't', 'x');
  for (const name of ['first', 'second']) {
    await api.request(op.CreateWorklogDocument, {
      input: { taskId: 't', title: name, agent: name, repository: name },
    });
  }
  const { nodes } = await readAll(api, WORKLOGS, { text: 'first' });
  expect(nodes).toMatchObject([
    { title: 'first', agent: 'first', latestAgent: 'first', repository: 'first' },
  ]);
  expect(await eventTypes(api)).toEqual(['WORKLOG_CREATED', 'ENTRY_ADDED', 'WORKLOG_UPDATED']);
});

test('every result of a batch has its worklog as the batch left it', async () => {
  const { agent: api } = await server.newMind();
  await push(api, 'a', 'x', { idempotencyKey: 'k' });
  const entries = [
    { taskId: 'a', idempotencyKey: 'k' },
    { taskId: 'b' },
    { taskId: 'a' },
    { taskId: 'a' },
  ].map((entry) => ({ ...entry, content: 'x' }));
  const { pushEntries } = await api.request(
    'mutation ($input: PushEntriesInput!) { pushEntries(input: $input) { results { worklog { entryCount } } } }',
    { input: { entries } },
  );
  expect(pushEntries.results.map(({ worklog }) => worklog.entryCount)).toEqual([3, 1, 3, 3]);
});

test.each([
  ['bucket: MINUTE, since: "2020-01-01T00:00:00Z"', 'LIMIT_EXCEEDED'],
  ['since: "2020-01-02T00:00:00Z", until: "2020-01-01T00:00:00Z"', 'BAD_USER_INPUT'],
])('byTime(%s) is refused', async (period, code) => {
  const { viewer } = await server.newMind();
  await expect(viewer.request(`{ stats { byTime(${period}) { count } } }`)).rejects.toMatchObject({
    code,
    field: 'since',
  });
});

import { beforeEach, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import {
  CloseWorklogDocument,
  EntriesDocument,
  TranscriptDocument,
  WorklogDocument,
  WorklogsDocument,
} from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { contentsOf, numbered, push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();
let agent: Api;
beforeEach(async () => {
  ({ agent } = await server.newMind());
});

const recent = async (variables: any) =>
  contentsOf((await agent.request(EntriesDocument, variables)).entries);
const pageOf = async (page: object) =>
  (await agent.request(WorklogDocument, { taskId: 't', ...page })).worklog!.entries;

test('worklogs come latest activity first, by status and by page', async () => {
  for (const taskId of ['a', 'b', 'c', 'a']) await push(agent, taskId, 'x');
  await agent.request(CloseWorklogDocument, { input: { taskId: 'b' } });
  const list = async (variables: any) => (await agent.request(WorklogsDocument, variables)).worklogs;
  const taskIds = async (variables: any) => (await list(variables)).nodes.map(({ taskId }) => taskId);

  expect(await taskIds({})).toEqual(['b', 'a', 'c']);
  expect(await taskIds({ status: 'ACTIVE' })).toEqual(['a', 'c']);
  expect(await taskIds({ after: (await list({ first: 2 })).pageInfo.endCursor })).toEqual(['c']);
});

test('recent entries come newest first, under any mix of filters', async () => {
  await push(agent, 'a', '1', { kind: 'ERROR', agent: 'x' });
  server.advanceClock(60_000);
  const { createdAt } = (await push(agent, 'b', '2', { kind: 'START', agent: 'y' })).entry;
  await push(agent, 'a', '3', { kind: 'NOTE', agent: 'y' });

  expect(await recent({})).toEqual(['3', '2', '1']);
  expect(await recent({ taskId: 'a' })).toEqual(['3', '1']);
  expect(await recent({ kinds: ['ERROR', 'START'] })).toEqual(['2', '1']);
  expect(await recent({ agent: 'y' })).toEqual(['3', '2']);
  expect(await recent({ taskId: 'a', agent: 'x', kinds: ['ERROR', 'NOTE'] })).toEqual(['1']);
  expect(await recent({ since: createdAt })).toEqual(['3', '2']);
  expect(await recent({ since: createdAt.toLowerCase().replace('z', '-01:00') })).toEqual([]);
});

test("a worklog's entries page forwards and backwards", async () => {
  await pushAll(agent, numbered('t', 5));
  const start = await pageOf({ first: 2 });
  const rest = await pageOf({ after: start.pageInfo.endCursor });
  const end = await pageOf({ last: 2 });
  const middle = await pageOf({ last: 2, before: end.pageInfo.startCursor });

  expect([start, rest, end, middle].map(contentsOf)).toEqual([
    ['1', '2'],
    ['3', '4', '5'],
    ['4', '5'],
    ['2', '3'],
  ]);
  expect(start.pageInfo).toMatchObject({ hasNextPage: true, hasPreviousPage: false });
  expect(rest.pageInfo).toMatchObject({ hasNextPage: false, hasPreviousPage: true });
  expect(end.pageInfo).toMatchObject({ hasNextPage: false, hasPreviousPage: true });
  expect(await pageOf({ first: 0 })).toMatchObject({
    nodes: [],
    pageInfo: { hasNextPage: true, endCursor: null },
  });
});

test('a page is 50 by default, and new entries do not shift the next one', async () => {
  await pushAll(agent, numbered('t', 52));
  const { entries } = await agent.request(EntriesDocument);
  await push(agent, 't', 'newer');
  expect(entries.nodes).toHaveLength(50);
  expect(await recent({ after: entries.pageInfo.endCursor })).toEqual(['2', '1']);
});

test('edges carry the cursors of their nodes', async () => {
  const { entry } = await push(agent, 't', 'x');
  const { entries } = await agent.request('{ entries(last: 1) { edges { cursor node { id } } } }');
  expect(entries.edges).toEqual([{ cursor: entry.cursor, node: { id: entry.id } }]);
});

test('a transcript holds every entry in order, in either format', async () => {
  await pushAll(agent, numbered('t', 500));
  await push(agent, 't', 'the last', { kind: 'SUMMARY' });
  for (const [format, heading] of [
    ['MARKDOWN', /^## (\d+)\./gm],
    ['TEXT', /^(\d+)\./gm],
  ] as const) {
    const transcript = (await agent.request(TranscriptDocument, { taskId: 't', format })).worklog!
      .transcript!;
    expect([...transcript.matchAll(heading)].map(([, number]) => number)).toEqual(
      contentsOf({ nodes: numbered('', 501) }),
    );
    expect(transcript).toMatch(/the last\n$/);
  }
});

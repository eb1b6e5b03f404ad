import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import type { EventFilter } from '../../src/domain/activity/event.ts';
import { newest } from '../../src/domain/paging.ts';
import { listEvents } from '../../src/store/events.ts';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { cursorOf, numbered, push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();

const ENTRIES = [
  { taskId: 'a', kind: 'ERROR', agent: 'zoë', content: 'a error zoë' },
  { taskId: 'a', kind: 'NOTE', agent: 'zoë', content: 'a note zoë' },
  { taskId: 'b', kind: 'ERROR', agent: 'max', content: 'b error max' },
  { taskId: 'b', kind: 'SUMMARY', content: 'b summary' },
] as const;

test.each([
  ['kinds: [ERROR, SUMMARY]', ['a error zoë', 'b error max', 'b summary']],
  [`agent: "${'zoë'.normalize('NFD')}"`, ['a error zoë', 'a note zoë']],
  ['kinds: ERROR, agent: "zoë"', ['a error zoë']],
  ['kinds: ERROR, taskId: "b"', ['b error max']],
])('entryAdded(%s) gives the same from history and live', async (filter, contents) => {
  const { agent, viewer } = await server.newMind();
  const after = await cursorOf(viewer);
  await pushAll(agent, [...numbered('a', 250), ...ENTRIES]);
  const stream = await viewer.subscribe(
    `subscription { entryAdded(after: "${after}", ${filter}) { content } }`,
  );
  const nextContents = async () =>
    (await stream.take(contents.length)).map(({ entryAdded }) => entryAdded.content);
  expect(await nextContents()).toEqual(contents);
  await pushAll(agent, numbered('b', 250));
  for (const entry of ENTRIES) await push(agent, entry.taskId, entry.content, entry);
  expect(await nextContents()).toEqual(contents);
  await stream.close();
});

test('subscribers that share a selection each get their own events, shaped by their own variables', async () => {
  const { agent, viewer } = await server.newMind();
  const follow = (taskId: string, long = 'true') =>
    viewer.subscribe(
      `subscription ($taskId: String, $long: Boolean = ${long}) {
        entryAdded(taskId: $taskId) { taskId content @include(if: $long) }
      }`,
      { taskId },
    );
  const streams = [await follow('a'), await follow('b'), await follow('b', 'false')];
  await pushAll(agent, [...numbered('a', 1), ...numbered('b', 1)]);
  expect(await Promise.all(streams.map(async (stream) => (await stream.next()).entryAdded))).toEqual([
    { taskId: 'a', content: '1' },
    { taskId: 'b', content: '1' },
    { taskId: 'b' },
  ]);
  await Promise.all(streams.map((stream) => stream.close()));
});

test('a deleted entry leaves a replay that is served from memory', async () => {
  const { agent, viewer } = await server.newMind();
  const after = await cursorOf(viewer);
  const first = await viewer.subscribe(op.EntryAddedDocument);
  await push(agent, 'gone', 'secret');
  await first.next();
  await agent.request(op.DeleteWorklogDocument, { input: { taskId: 'gone' } });
  await push(agent, 'kept', 'public');
  const second = await viewer.subscribe(op.EntryAddedDocument, { after });
  expect((await second.next()).entryAdded.content).toBe('public');
  await Promise.all([first.close(), second.close()]);
});

test('an event tells what was true when it happened', async () => {
  const { agent, operator } = await server.newMind();
  const { worklog } = await push(agent, 't', 'x');
  await agent.request(op.CloseWorklogDocument, { input: { taskId: 't', status: 'ABANDONED' } });
  await agent.request(op.CreateWorklogDocument, { input: { taskId: 't', reopen: true } });
  await agent.request(op.CloseWorklogDocument, { input: { taskId: 't' } });
  await agent.request(op.DeleteWorklogDocument, { input: { taskId: 't' } });
  const call = { input: { threadId: 'c', tool: 'Bash', command: 'git push' } };
  const { id } = (await agent.request(op.AuthorizeToolCallDocument, call)).authorizeToolCall.approval!;
  await operator.request(op.DecideApprovalDocument, { input: { id, approve: true } });
  await agent.request(op.AuthorizeToolCallDocument, call);
  await agent.request(op.UpdateLedgerDocument, { input: { threadId: 'c', goal: 'Ship' } });
  await agent.request(op.UpdateLedgerDocument, { input: { threadId: 'c', complete: true } });

  const { events } = await agent.request(`{
    events(types: [WORKLOG_CLOSED, WORKLOG_DELETED, APPROVAL_CHANGED, LEDGER_CHANGED]) {
      nodes { type worklogId worklogStatus approvalStatus ledgerStatus worklog { id } }
    }
  }`);
  expect(events.nodes.reverse()).toMatchObject([
    { worklogStatus: 'ABANDONED', approvalStatus: null, ledgerStatus: null },
    { worklogStatus: 'COMPLETED' },
    { type: 'WORKLOG_DELETED', worklogId: worklog.id, worklog: null },
    { approvalStatus: 'PENDING', worklogStatus: null },
    { approvalStatus: 'APPROVED' },
    { approvalStatus: 'USED' },
    { ledgerStatus: 'ACTIVE', worklogStatus: null },
    { ledgerStatus: 'COMPLETED' },
  ]);
});

const FILTERS = [null, ['ENTRY_ADDED', 'WORKLOG_CLOSED'] as const].flatMap((types) =>
  [null, 'task'].flatMap((taskId) =>
    [null, 'thread'].map((threadId): EventFilter => ({ types, taskId, threadId })),
  ),
);

test.skipIf(isPostgres).each(FILTERS.slice(1))(
  'SQLite reads %o from one index range for each type',
  async (filter) => {
    const sqlite = new Sqlite(server.database.path, { readonly: true });
    onTestFinished(() => void sqlite.close());
    const explain = ({ sql, values }) => sqlite.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(values);
    const plan: any[] = await listEvents(
      { mindId: 1, db: { $queryRaw: explain } } as any,
      filter,
      newest(50),
    );
    const reads = new Set(
      plan.map(({ detail }) => detail).filter((detail) => / Event(ByTask)? /.test(`${detail} `)),
    );
    const parts = `${filter.threadId ? 'threadId=? AND ' : filter.taskId ? 'taskId=? AND ' : ''}type=?`;
    expect([...reads].map((detail) => /\((.*)\)/.exec(detail)?.[1])).toEqual([
      'mindId=? AND position=?',
      `mindId=? AND ${parts} AND position>? AND position<?`,
      // The events that have no key yet.
      ...(filter.taskId && !filter.threadId ? ['mindId=? AND position>? AND position<?'] : []),
    ]);
  },
);

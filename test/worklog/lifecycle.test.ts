import { beforeEach, describe, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import {
  CloseWorklogDocument,
  CreateWorklogDocument,
  DeleteWorklogDocument,
  EntriesDocument,
  EventsDocument,
  SearchEntriesDocument,
} from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { contentsOf, eventTypes, numbered, push, pushAll, worklogOf } from '../support/worklogs.ts';

const server = useTestServer();
let agent: Api;
beforeEach(async () => {
  ({ agent } = await server.newMind());
});

const create = async (input: any) => (await agent.request(CreateWorklogDocument, { input })).createWorklog;
const close = async (input: any) =>
  (await agent.request(CloseWorklogDocument, { input })).closeWorklog.worklog;
const remove = async (taskId: string) =>
  (await agent.request(DeleteWorklogDocument, { input: { taskId } })).deleteWorklog;

describe('pushing', () => {
  test('the first entry creates the worklog, and entries are numbered', async () => {
    const first = await push(agent, 'run-145-ci-27', 'Claimed.', {
      kind: 'START',
      agent: 'scout',
      title: 'CI',
    });
    const second = await push(agent, 'run-145-ci-27', 'Fixed.', { agent: 'fixer', title: 'Other' });
    expect(first.entry).toMatchObject({ number: 1, kind: 'START', agent: 'scout', title: 'CI' });
    expect(second).toMatchObject({
      entry: { number: 2, kind: 'NOTE' },
      worklog: { id: first.worklog.id, status: 'ACTIVE', entryCount: 2, title: 'CI', agent: 'scout' },
      duplicate: false,
    });
    expect(await eventTypes(agent)).toEqual(['WORKLOG_CREATED', 'ENTRY_ADDED', 'ENTRY_ADDED']);
  });

  test.each([
    [{ kindName: ' Progress ' }, 'PROGRESS'],
    [{ kindName: '**Error:**' }, 'ERROR'],
    [{ kindName: 'ｓｔａｒｔ' }, 'START'],
    [{ kindName: 'milestone' }, 'NOTE'],
    [{ kindName: 'error', kind: 'SUMMARY' as const }, 'SUMMARY'],
  ])('%o is stored as %s', async (input, kind) => {
    expect((await push(agent, 'kinds', 'x', input)).entry.kind).toBe(kind);
  });

  test('content comes back exactly as sent, after a restart too', async () => {
    const contents = [
      '  spaces \t\r\nand line ends\r',
      '\ufeffcafe\u0301 café \u202eكمّل\u200d 👩‍👩‍👧 \u2028 \uffff \u0001\u007f',
      '\'"; DROP TABLE "Entry"; -- \\u0000 \\ %s $1 <script>',
      '00123',
      '{"a": 1e3}',
      'é'.repeat(131_072),
    ];
    for (const content of contents)
      expect((await push(agent, 'مهمة/१', content)).entry.content).toBe(content);
    await server.restart();
    expect(contentsOf((await worklogOf(agent, 'مهمة/१'))?.entries)).toEqual(contents);
  });

  test('a task id names the same worklog in any Unicode form, but not in another case', async () => {
    await push(agent, 'café', 'one');
    expect((await push(agent, ' cafe\u0301 ', 'two')).entry.number).toBe(2);
    expect((await push(agent, 'Café', 'other')).entry.number).toBe(1);
  });

  test('a batch is stored in order across worklogs', async () => {
    const results = await pushAll(agent, [...numbered('a', 2), ...numbered('b', 1), ...numbered('a', 1)]);
    expect(results.map(({ entry }) => `${entry.taskId}${entry.number}`)).toEqual(['a1', 'a2', 'b1', 'a3']);
  });

  test.each([
    ['BAD_USER_INPUT', { taskId: 'b', content: ' ' }],
    ['TASK_NOT_FOUND', { taskId: '29140fb0-0000-4000-8000-000000000000', content: 'x' }],
  ])('a batch with one %s entry stores nothing', async (code, bad) => {
    await expect(pushAll(agent, [...numbered('a', 3), bad])).rejects.toMatchObject({ code });
    expect(await eventTypes(agent)).toEqual([]);
  });
});

describe('creating and closing', () => {
  test('creating twice opens the same worklog, and content is appended', async () => {
    const first = await create({ taskId: 't', title: 'Title' });
    const second = await create({ taskId: 't', content: 'Go.', kind: 'START' });
    expect(first).toMatchObject({ created: true, entry: null, worklog: { entryCount: 0, title: 'Title' } });
    expect(second).toMatchObject({
      created: false,
      entry: { kind: 'START' },
      worklog: { id: first.worklog.id },
    });
  });

  test('closing keeps the log and appends the proof once', async () => {
    await push(agent, 't', 'Work.');
    const closed = await close({ taskId: 't', content: 'Tests pass.', agent: 'scout' });
    expect(closed).toMatchObject({ status: 'COMPLETED', entryCount: 2, closedAt: closed.updatedAt });
    server.advanceClock(1000);
    expect(await close({ taskId: 't', content: 'Again.' })).toEqual(closed);
    expect((await worklogOf(agent, 't'))?.entries.nodes[1]).toMatchObject({ kind: 'CLOSE', agent: 'scout' });
    expect(await eventTypes(agent)).toEqual([
      'WORKLOG_CREATED',
      'ENTRY_ADDED',
      'ENTRY_ADDED',
      'WORKLOG_CLOSED',
    ]);
    expect((await close({ taskId: 't', status: 'ABANDONED' })).status).toBe('ABANDONED');
  });

  test('only reopen makes a closed worklog active, and only closeWorklog closes one', async () => {
    expect((await push(agent, 't', 'Done.', { kind: 'CLOSE' })).worklog.status).toBe('ACTIVE');
    await close({ taskId: 't' });
    expect((await push(agent, 't', 'Late.')).worklog).toMatchObject({ status: 'COMPLETED', entryCount: 2 });
    expect((await create({ taskId: 't' })).worklog.status).toBe('COMPLETED');
    expect((await create({ taskId: 't', reopen: true })).worklog).toMatchObject({
      status: 'ACTIVE',
      closedAt: null,
    });
    expect((await eventTypes(agent)).at(-1)).toBe('WORKLOG_REOPENED');
  });

  test('closing or deleting a missing worklog is TASK_NOT_FOUND and creates nothing', async () => {
    await expect(close({ taskId: 'none', content: 'x' })).rejects.toMatchObject({ code: 'TASK_NOT_FOUND' });
    await expect(remove('none')).rejects.toMatchObject({ code: 'TASK_NOT_FOUND' });
    expect(await eventTypes(agent)).toEqual([]);
  });
});

describe('deleting', () => {
  test('removes the content from lists, replays, search and the tables, and keeps who did it', async () => {
    const { worklog } = await push(agent, 'doomed', 'the secret zebra');
    for (let batch = 0; batch < 3; batch++) await pushAll(agent, numbered('doomed', 400));
    await push(agent, 'kept', 'another zebra');

    expect(await remove('doomed')).toEqual({ deletedId: worklog.id, taskId: 'doomed', deletedEntries: 1201 });
    expect(await worklogOf(agent, 'doomed')).toBeNull();
    expect(contentsOf((await agent.request(EntriesDocument)).entries)).toEqual(['another zebra']);
    const { searchEntries } = await agent.request(SearchEntriesDocument, { text: 'zebra' });
    expect(contentsOf(searchEntries)).toEqual(['another zebra']);
    const { events } = await agent.request(EventsDocument, { taskId: 'doomed', first: 2 });
    expect(events.nodes).toMatchObject([
      { type: 'WORKLOG_DELETED', actor: 'agent', worklog: null },
      { type: 'ENTRY_ADDED', entry: null },
    ]);
    expect(await server.database.sql(`SELECT 1 FROM "Entry" WHERE "worklogId" = '${worklog.id}'`)).toEqual(
      [],
    );
  });

  test('frees the task id, but no id or retry key carries over', async () => {
    const old = await push(agent, 't', 'old', { idempotencyKey: 'k' });
    await remove('t');
    const fresh = await push(agent, 't', 'new', { idempotencyKey: 'k' });
    expect(fresh).toMatchObject({ duplicate: false, entry: { number: 1 } });
    expect(new Set([old.entry.id, old.worklog.id, fresh.entry.id, fresh.worklog.id]).size).toBe(4);
  });

  test('a purge that a crash cut short is finished at the next start', async () => {
    const { worklog } = await push(agent, 't', 'left behind');
    await server.database.sql(`UPDATE "Worklog" SET "taskId" = NULL WHERE "id" = '${worklog.id}'`);
    await server.restart();
    await expect
      .poll(() => server.database.sql(`SELECT 1 FROM "Entry" WHERE "worklogId" = '${worklog.id}'`), {
        timeout: 20_000,
      })
      .toEqual([]);
  });
});

import { beforeAll, expect, it } from 'vitest';
import { RECORDS, ROW_KINDS } from '../../src/domain/transfer/records.ts';
import { exportMind } from '../../src/services/admin/export-mind.ts';
import { Prisma } from '../../src/store/generated/sqlite/client.ts';
import { TABLES } from '../../src/store/mind-rows.ts';
import * as op from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { databaseForTest, exported, imported, opened, problemsIn, serverForTest } from './operator.ts';
import {
  DELETED_CONTENT,
  EVERYTHING,
  fillSampleMind,
  push,
  RETRIED_PUSH,
  RETRIED_TURN,
} from './sample-mind.ts';

const source = useTestServer();
let sample: TestMind;
let file: string;

beforeAll(async () => {
  await push((await source.newMind('neighbour')).agent, 'brand-names', 'The neighbour’s own words');
  sample = await source.newMind('sample');
  await fillSampleMind(sample);
  file = await exported(source.database, 'sample');
});

/** A running server that already has a mind, so that the imported one gets another row id. */
async function serverWithSample() {
  const target = await serverForTest();
  await Promise.all([target.newMind(), target.newMind()]);
  await imported(target.database, file);
  return target;
}

it('an imported mind shows the same ids, hashes, cursors and state to the same keys', async () => {
  const target = await serverWithSample();
  // First, because a read that judges a deadline stores the mind's time.
  expect(await exported(target.database, 'sample')).toBe(file);
  const before = await sample.viewer.request(EVERYTHING);
  expect(before.searchEntries.nodes).toHaveLength(1);
  expect(await target.api(sample.viewer.key).request(EVERYTHING)).toEqual(before);
  expect(await problemsIn(target.database)).toEqual([]);
});

it('retries, cards and subscriptions carry on after an import', async () => {
  const agent = (await serverWithSample()).api(sample.agent.key);
  const { cursor } = (await sample.agent.request(op.ViewerDocument)).viewer;
  const stream = await agent.subscribe(op.EntryAddedDocument, { after: cursor });

  expect((await agent.request(op.PushEntryDocument, { input: RETRIED_PUSH })).pushEntry.duplicate).toBe(true);
  const { resolution } = (await agent.request(op.BeginTurnDocument, { input: RETRIED_TURN })).beginTurn;
  expect(resolution.outcome).toBe('CLARIFY');
  const input = { threadId: 'naming', tool: 'Bash', command: 'git push' };
  expect((await agent.request(op.AuthorizeToolCallDocument, { input })).authorizeToolCall).toMatchObject({
    verdict: 'ALLOW',
    approval: { status: 'USED' },
  });
  const entry = await push(agent, 'brand-names', 'After the move');
  expect(entry.number).toBe(4);
  expect((await stream.next()).entryAdded).toEqual(entry);
  await stream.close();
});

it('a revoked key stays revoked', async () => {
  const { name, agent } = await source.newMind();
  await source.services.keys.revoke(agent.key!);
  const target = await serverForTest();
  await imported(target.database, await exported(source.database, name));
  await expect(target.api(agent.key).request(op.ViewerDocument)).rejects.toThrow(/revoked/);
});

it('an export holds no key, no deleted content and nothing of another mind', () => {
  expect(file).toContain(RETRIED_PUSH.content);
  for (const secret of [sample.agent.key!.slice(3), DELETED_CONTENT, 'neighbour']) {
    expect(file).not.toContain(secret);
  }
});

it('leaves out a deleted worklog that is not yet purged', async () => {
  const { name, agent } = await source.newMind();
  await push(agent, 'half-deleted', DELETED_CONTENT);
  await source.database.sql(`UPDATE "Worklog" SET "taskId" = NULL WHERE "taskId" = 'half-deleted'`);
  const partial = await exported(source.database, name);
  expect(partial).not.toContain(DELETED_CONTENT);
  expect(await imported(await databaseForTest(), partial)).toBe(name);
});

it('an export is one moment, whatever the server writes or deletes meanwhile', async () => {
  const { name, agent } = await source.newMind();
  const entries = Array.from({ length: 400 }, (_, index) => ({
    taskId: `task-${index % 2}`,
    content: 'Done',
  }));
  for (let batch = 0; batch < 3; batch++) await agent.request(op.PushEntriesDocument, { input: { entries } });
  const atRest = await exported(source.database, name);

  let underLoad = '';
  const writeBetweenPages = async (pages: AsyncIterable<string>) => {
    for await (const page of pages) {
      underLoad += page;
      await push(agent, 'task-0', 'Later');
      await push(agent, 'task-1', 'Later');
      await agent.request(op.DeleteWorklogDocument, { input: { taskId: 'task-1' } });
    }
  };
  await opened(source.database, (database) => exportMind(database, name, writeBetweenPages, () => {}));
  expect(underLoad).toBe(atRest);
  expect(atRest.match(/"record":"entry"/g)).toHaveLength(1200);
});

it('reads long entries a few at a time, and imports the longest record', async () => {
  const { name, agent } = await source.newMind();
  for (let count = 0; count < 12; count++) await push(agent, 'long', '.'.repeat(256 * 1024));
  const escaped = '\u0001'.repeat(1024 * 1024);
  const caller = await source.services.authentication.authenticate(`Bearer ${agent.key}`);
  const call = { threadId: 't', tool: 'Bash', command: escaped, arguments: escaped, sensitive: true };
  await source.services.gate.authorize(caller, call);

  const pages: string[] = [];
  const keep = async (text: AsyncIterable<string>) => {
    for await (const page of text) pages.push(page);
  };
  await opened(source.database, (database) => exportMind(database, name, keep, () => {}));
  expect(pages.filter((page) => page.startsWith('{"record":"entry"'))).toHaveLength(3);
  expect(pages.at(-1)!.length).toBeGreaterThan(12 * 1024 * 1024);
  expect(await imported(await databaseForTest(), pages.join(''))).toBe(name);
});

it('the format has a field for every column of every table', () => {
  const columnsOf = (model: string) => Object.keys((Prisma as any)[`${model}ScalarFieldEnum`]).sort();
  const models = ROW_KINDS.map((kind) => TABLES[kind].name);
  // An import rebuilds the counts and the search tables. Webhooks belong to one server's administrator.
  const counts = ['Agent', 'ApprovalCount', 'EntryCount', 'ThreadCount', 'WorklogCount'];
  const notExported = [
    ...counts,
    'EntryByAgent',
    'EntryKey',
    'EventByTask',
    'QueuedTask',
    'Reindex',
    'ThreadName',
    'WorklogName',
    'Webhook',
  ];
  expect(['Mind', ...models, ...notExported].sort()).toEqual(Object.keys(Prisma.ModelName).sort());
  for (const kind of ROW_KINDS) {
    // A key's last use is one server's observation: reading a mind must not change its export.
    const rebuilt = { worklog: ['tail'], thread: ['searchText'], key: ['lastUsedAt'] }[kind as string] ?? [];
    expect([...Object.keys(RECORDS[kind].shape), ...rebuilt, 'mindId'].sort()).toEqual(
      columnsOf(TABLES[kind].name),
    );
  }
  expect([...Object.keys(RECORDS.mind.shape), 'id']).toEqual(expect.arrayContaining(columnsOf('Mind')));
});

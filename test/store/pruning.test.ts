import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/server/settings.ts';
import { webhookService } from '../../src/services/activity/webhooks.ts';
import { pruneMind } from '../../src/services/admin/pruning.ts';
import { openDatabase } from '../../src/store/open-database.ts';
import { Store } from '../../src/store/store.ts';
import { databaseForTest, exported, imported, problemsIn, serverForTest } from '../admin/operator.ts';
import { eventually } from '../faults/support.ts';
import type { Api } from '../support/api.ts';
import * as op from '../support/generated/graphql.ts';
import { runCli } from '../support/process.ts';
import type { TestServer, TestServerOptions } from '../support/server.ts';
import { contentsOf, cursorOf, eventTypes, numbered, push, pushAll } from '../support/worklogs.ts';

const DAY = 86_400_000;
const EXPIRED = { code: 'CURSOR_EXPIRED' };
const NOTHING = { worklogs: 0, entries: 0, threads: 0, cards: 0, events: 0 };
const STATE = `{
  stats { worklogs entries }
  worklogs { totalCount nodes { taskId } }
  threads { totalCount nodes { threadId } }
  approvals { totalCount nodes { command } }
  ledgers { nodes { threadId } }
}`;

const send = (api: Api, operation: any, input: object) => api.request<any, any>(operation, { input });
const ask = async (api: Api, threadId: string, command: string) =>
  (await send(api, op.AuthorizeToolCallDocument, { threadId, tool: 'Bash', command })).authorizeToolCall
    .approval;

/** A mind whose clock stands 100 days ago, and `toToday` to end that. */
async function oldMind(options?: TestServerOptions) {
  const server = await serverForTest(options);
  server.advanceClock(-100 * DAY);
  const { operator: api } = await server.newMind('aged');
  return { server, api, toToday: () => server.advanceClock(100 * DAY) };
}

/** As the command does it, beside the server. */
async function prune(server: TestServer) {
  const [{ id }] = await server.database.sql(`SELECT "id" FROM "Mind" WHERE "name" = 'aged'`);
  const store = new Store(await openDatabase(server.database.url), server.now);
  return pruneMind(store, id, 90 * DAY, false).finally(() => store.close());
}

test('old answers and messages go, while open questions and a held thread stay', async () => {
  const { server, api, toToday } = await oldMind();
  const change = (name: string, input: string) =>
    api.request(`mutation { ${name}(input: { ${input} }) { __typename } }`);
  const QUESTIONS = '{ questions { nodes { id threadId text } } }';
  for (const threadId of ['idle', 'held']) {
    await send(api, op.UpdateLedgerDocument, { threadId, addOpenQuestions: ['Still open?', 'Forgotten?'] });
    await change(
      'answerQuestion',
      `id: "${(await api.request(QUESTIONS)).questions.nodes[0].id}", answer: "Forgotten"`,
    );
    await send(api, op.BeginTurnDocument, { threadId, message: 'Carry on with the work' });
  }
  server.advanceClock(1000);
  await change('holdThread', 'threadId: "held"');
  toToday();
  await prune(server);
  expect((await api.request(QUESTIONS)).questions.nodes).toMatchObject([
    { threadId: 'held', text: 'Still open?' },
  ]);
  expect(await server.database.sql('SELECT * FROM "Message"')).toEqual([]);
});

test('the command prunes what is old and finished, keeps the rest whole, and a dry run only counts', async () => {
  const { server, api, toToday } = await oldMind();
  await pushAll(api, numbered('done', 300));
  await pushAll(api, numbered('open', 300));
  await push(api, 'closed lately', 'old');
  await send(api, op.UpdateLedgerDocument, { threadId: 'idle', taskId: 'done', goal: 'Forgotten goal' });
  await send(api, op.CloseWorklogDocument, { taskId: 'done' });
  for (const threadId of ['idle', 'alive']) {
    await send(api, op.BeginTurnDocument, { threadId, message: 'Forgotten words', turnId: 'old' });
    const { id } = await ask(api, threadId, 'git push --force forgotten');
    await send(api, op.DecideApprovalDocument, { id, approve: false });
  }
  await send(api, op.UpdateLedgerDocument, { threadId: 'alive', goal: 'Go on' });
  const oldEvents = Number(/\d+/.exec(await cursorOf(api))![0]);
  toToday();
  await send(api, op.CloseWorklogDocument, { taskId: 'closed lately' });
  await send(api, op.UpdateLedgerDocument, { threadId: 'alive', nextAction: 'Ship' });
  await ask(api, 'alive', 'git push');
  const before = await api.request(STATE);
  const [{ entries }] = await server.database.sql(
    `SELECT "entryCount" AS entries FROM "Worklog" WHERE "taskId" = 'done'`,
  );

  const env = { WORKLOG_DATABASE_URL: server.database.url };
  const run = async (...more: string[]) =>
    (await runCli(['prune', '--older-than', '90d', ...more], { env })).stdout;
  const sizes = `1 closed worklog with ${entries} entries, 1 idle thread, 2 cards, ${oldEvents} events.\n`;
  expect(await run('--dry-run')).toBe(`Mind “aged”: would prune ${sizes}`);
  expect(await api.request(STATE)).toEqual(before);
  expect(await run('--mind', 'aged')).toBe(`Mind “aged”: pruned ${sizes}`);

  const after = {
    stats: { worklogs: 2, entries: before.stats.entries - entries },
    worklogs: { totalCount: 2, nodes: [{ taskId: 'closed lately' }, { taskId: 'open' }] },
    threads: { totalCount: 1, nodes: [{ threadId: 'alive' }] },
    approvals: { totalCount: 1, nodes: [{ command: 'git push' }] },
    ledgers: { nodes: [{ threadId: 'alive' }] },
  };
  expect(await api.request(STATE)).toEqual(after);
  expect((await eventTypes(api)).slice(-2)).toEqual(['THREAD_DELETED', 'WORKLOG_DELETED']);
  expect(await server.database.sql('SELECT * FROM "Turn"')).toEqual([]);
  expect(await problemsIn(server.database)).toEqual([]);
  expect(await prune(server)).toEqual(NOTHING);

  const file = await exported(server.database, 'aged');
  expect(file).not.toMatch(/Forgotten goal|force forgotten/);
  const copy = await databaseForTest();
  await imported(copy, file);
  expect(await problemsIn(copy)).toEqual([]);
  expect(await (await serverForTest({ database: copy })).api(api.key).request(STATE)).toEqual(after);
});

test('a cursor that pruned events followed is CURSOR_EXPIRED, and every other one goes on', async () => {
  const { server, api, toToday } = await oldMind();
  const start = await cursorOf(api);
  const [first, , last] = (await pushAll(api, numbered('open', 3))).map(({ entry }) => entry.cursor);
  toToday();
  const live = await api.subscribe(op.EntryAddedDocument, {});
  onTestFinished(() => live.close());
  expect(await prune(server)).toEqual({ ...NOTHING, events: 4 });

  async function follow(after: string | undefined) {
    const feed = await api.subscribe(op.EntryAddedDocument, { after });
    onTestFinished(() => feed.close());
    return feed;
  }
  for (const after of [start, first]) {
    await expect(follow(after).then((feed) => feed.next())).rejects.toMatchObject(EXPIRED);
    const newer = 'query ($after: String) { events(before: $after, last: 5) { nodes { type } } }';
    await expect(api.request(newer, { after })).rejects.toMatchObject(EXPIRED);
  }
  const { worklog } = await api.request(op.WorklogDocument, { taskId: 'open', after: first });
  expect(contentsOf(worklog?.entries)).toEqual(['2', '3']);
  expect(await problemsIn(server.database)).toEqual([]);

  // Every event is gone. Another server's write makes the live feed read the table from its pruned head.
  expect(await cursorOf(api)).toBe(last);
  const feeds = [live, await follow(last)];
  await push((await serverForTest({ database: server.database })).api(api.key), 'open', 'new');
  for (const feed of feeds) expect((await feed.next()).entryAdded.content).toBe('new');
});

test('a replay that pruning overtakes ends with CURSOR_EXPIRED, and skips nothing', async () => {
  const { server, api, toToday } = await oldMind();
  const start = await cursorOf(api);
  await pushAll(api, numbered('open', 3));
  toToday();
  await push(api, 'open', 'new');
  const caller = await server.services.authentication.authenticate(`Bearer ${api.key}`);
  const feed = await server.services.activity.follow(caller, {}, start);
  onTestFinished(() => feed.close());
  expect((await feed.nextPage(1))?.events).toHaveLength(1);
  await prune(server);
  await expect(feed.nextPage()).rejects.toMatchObject(EXPIRED);
});

test('an open window or card keeps its thread, and an event from a wrong clock holds nothing up', async () => {
  const env = { WORKLOG_YOLO_TTL_SECONDS: 'off', WORKLOG_APPROVAL_TTL_SECONDS: `${(200 * DAY) / 1000}` };
  const { server, api, toToday } = await oldMind({ env });
  server.advanceClock(365 * DAY);
  await push(api, 'open', 'from next year');
  server.advanceClock(-365 * DAY);
  await send(api, op.OpenYoloWindowDocument, { threadId: 'window' });
  const { id } = await ask(api, 'card', 'git push');
  toToday();

  expect(await prune(server)).toEqual({ ...NOTHING, events: 5 });
  expect((await api.request(STATE)).threads.totalCount).toBe(2);
  expect(
    (await send(api, op.DecideApprovalDocument, { id, approve: true })).decideApproval.approval.status,
  ).toBe('APPROVED');
  expect(await problemsIn(server.database)).toEqual([]);
});

test('an event waits for a webhook that has yet to send it, and an idle webhook holds nothing up', async () => {
  let status = 503;
  let taken = 0;
  const receiver = createServer((_, response) => {
    if (status === 204) taken++;
    response.writeHead(status).end();
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void receiver.close().closeAllConnections());
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const { server, api, toToday } = await oldMind();
  const store = new Store(await openDatabase(server.database.url), server.now);
  await webhookService(store)
    .add({ mind: 'aged', url, format: 'standard', topics: ['APPROVAL_WAITING'] })
    .finally(() => store.close());
  await push(api, 'open', 'before the card');
  const { id } = await ask(api, 'idle', 'git push');
  await send(api, op.DecideApprovalDocument, { id, approve: false });
  await push(api, 'open', 'after the card');
  toToday();

  expect(await prune(server)).toEqual({ ...NOTHING, events: 2 });
  status = 204;
  server.advanceClock(DAY);
  await eventually(async () =>
    expect(await server.database.sql('SELECT 1 FROM "Webhook" WHERE "deliveredAt" > 0')).toHaveLength(1),
  );
  // The webhook passes over the card's decision after it has sent the card.
  await eventually(async () => {
    await prune(server);
    expect(await eventTypes(api)).toEqual(['THREAD_DELETED']);
  });
  expect(taken).toBe(1);
});

test('verify still finds an event that is missing after a prune', async () => {
  const { server, api, toToday } = await oldMind();
  await push(api, 'open', 'old');
  toToday();
  await pushAll(api, numbered('open', 2));
  await prune(server);
  await server.database.sql('DELETE FROM "Event" WHERE "position" = 3');
  expect(await problemsIn(server.database)).toEqual([
    'Events are missing from 3 on.',
    'The entry at position 3 has no event.',
  ]);
});

test('with the setting, the server prunes by itself', async () => {
  const { server, api, toToday } = await oldMind({ env: { WORKLOG_PRUNE_OLDER_THAN: ' 90D ' } });
  await push(api, 'done', 'old');
  await send(api, op.CloseWorklogDocument, { taskId: 'done' });
  toToday();
  await server.restart();
  await eventually(async () => expect(await server.database.sql('SELECT "id" FROM "Worklog"')).toEqual([]));
  expect(await eventTypes(api)).toEqual(['WORKLOG_DELETED']);
});

test('pruning is off by default, and an age needs its unit', () => {
  expect(readSettings({}).pruneOlderThanMs).toBeNull();
  for (const age of ['90', '0d', '-1d', '3 months', '1.5d']) {
    expect(() => readSettings({ WORKLOG_PRUNE_OLDER_THAN: age })).toThrow('with a unit');
  }
});

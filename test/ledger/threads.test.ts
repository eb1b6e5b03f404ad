import { existsSync, readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { exported, problemsIn } from '../admin/operator.ts';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { Chat, MINUTE, newChat } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const DAY = 24 * 60 * MINUTE;
const GOAL = 'Find a brand name that is free on every platform';
const PLACE = { repository: 'github.com/acme/app', branch: 'main', directory: '/src/app' };

const threads = async (filter: op.ThreadsQueryVariables = {}) =>
  (await chat.mind.viewer.request(op.ThreadsDocument, filter)).threads;

async function ids(filter: op.ThreadsQueryVariables = {}) {
  const { nodes, totalCount } = await threads(filter);
  expect(totalCount).toBe(nodes.length);
  return nodes.map((node) => node.threadId);
}

/** All that is stored: the export, and on SQLite the bytes of the files too. */
async function everything() {
  const files = isPostgres ? [] : [server.database.path, `${server.database.path}-wal`].filter(existsSync);
  return [
    await exported(server.database, chat.mind.name),
    ...files.map((file) => readFileSync(file, 'latin1')),
  ].join();
}

test('a thread shows its work, what waits for a person, and its turns', async () => {
  await chat.say(GOAL, { place: PLACE, agent: 'scout' });
  await chat.update({ taskId: 'brands', plan: ['Check the domains'] });
  await chat.reply('Which market is it for?');
  expect(await chat.thread()).toMatchObject({ lastQuestion: 'Which market is it for?', locked: false });
  await chat.say('for the German market');
  await chat.ask('git push');
  await chat.approved('git tag v1');
  await chat.reply('Noted.');
  await chat.openYolo();
  const { question } = await chat.say('continue');

  expect(await chat.thread()).toMatchObject({
    title: GOAL,
    latestRequest: 'for the German market',
    agent: 'scout',
    place: PLACE,
    unfinished: true,
    worklog: { taskId: 'brands' },
    yoloWindow: { openedBy: 'operator' },
    pendingApprovals: { nodes: [{ command: 'git push', thread: { threadId: 'thread' } }] },
    turns: {
      nodes: [
        { outcome: 'BINDING', source: 'APPROVAL', message: 'continue', nextAction: 'git tag v1', question },
        { outcome: 'PASS', message: 'for the German market', nextAction: null },
        { message: GOAL, automated: false },
      ],
    },
  });
});

test('a thread shows its clarification, and its lock while that lasts', async () => {
  await chat.update({ plan: ['Report'] });
  const { question } = await chat.say('continue');
  const clarification = { question, option: 'Report' };
  expect(await chat.thread()).toMatchObject({
    clarification,
    locked: true,
    turns: { nodes: [{ question }] },
  });
  server.advanceClock(16 * MINUTE);
  expect(await chat.thread()).toMatchObject({ clarification, locked: false });
});

test('the title is the goal, or else the first request, and outlasts the ledger', async () => {
  await chat.say('fix the login bug');
  await chat.say('and log the failure');
  expect((await chat.thread())!.title).toBe('fix the login bug');
  await chat.update({ goal: 'Make login work', taskId: 'login' });
  await chat.update({ complete: true });
  expect(await chat.thread()).toMatchObject({
    title: 'Make login work',
    ledger: null,
    unfinished: false,
    worklog: { taskId: 'login' },
  });
});

test('a thread, its turns and its steps are nodes of their own mind alone', async () => {
  await chat.update({ plan: ['Report', 'Invoice'] });
  await chat.say('hello');
  const { id, turns, ledger } = (await chat.thread())!;
  const query = `query ($ids: [ID!]!) { nodes(ids: $ids) {
    ... on Thread { threadId } ... on Turn { message } ... on Step { text }
  } }`;
  const variables = { ids: [id, turns.nodes[0]!.id, ledger!.steps[1]!.id] };
  expect(await chat.mind.viewer.request(query, variables)).toEqual({
    nodes: [{ threadId: 'thread' }, { message: 'hello' }, { text: 'Invoice' }],
  });

  const stranger = await newChat(server);
  await stranger.update({ plan: ['Other', 'Steps'] });
  expect(await stranger.mind.operator.request(query, variables)).toEqual({ nodes: [null, null, null] });
  expect(await stranger.thread()).toMatchObject({ turns: { nodes: [] } });
});

describe('the list', () => {
  const other = (threadId: string) => new Chat(chat.mind, threadId);
  beforeEach(async () => {
    await other('a').say('Répare la page d’accueil', { place: PLACE });
    await other('b').say('raise coverage to 100%', { place: PLACE });
    await other('b').reply('It is raised.');
    await other('c').openYolo(60);
  });

  test('has the latest activity first, of any kind, in pages', async () => {
    expect(await ids()).toEqual(['c', 'b', 'a']);
    await other('a').ask('git push');
    await other('b').update({ goal: 'Cover it all' });
    const page = await threads({ first: 2 });
    expect(page).toMatchObject({ totalCount: 3, nodes: [{ threadId: 'b' }, { threadId: 'a' }] });
    expect((await threads({ after: page.pageInfo.endCursor })).nodes).toMatchObject([{ threadId: 'c' }]);
  });

  test.each<[op.ThreadsQueryVariables, string[]]>([
    [{ text: 'PAGE RE\u0301PARE' }, ['a']],
    [{ text: 'cover' }, ['b']],
    [{ text: 'nowhere' }, []],
    [{ text: ' ' }, ['c', 'b', 'a']],
    [{ repository: 'git@github.com:acme/app.git' }, ['b', 'a']],
    [{ unfinished: true }, ['a']],
    [{ unfinished: false, repository: PLACE.repository }, ['b']],
    [{ yoloOpen: true }, ['c']],
    [{ yoloOpen: true, unfinished: true }, []],
  ])('with %j is %j', async (filter, expected) => {
    expect(await ids(filter)).toEqual(expected);
  });

  test('finds a thread by its id, and by its title only until that changes', async () => {
    await other('29140fb0-7c1e').update({ goal: 'Old words' });
    await other('29140fb0-7c1e').update({ goal: 'New words' });
    expect([await ids({ text: '29140f' }), await ids({ text: 'old' })]).toEqual([['29140fb0-7c1e'], []]);
  });

  test('drops a window that has expired', async () => {
    server.advanceClock(2 * MINUTE);
    expect(await ids({ yoloOpen: true })).toEqual([]);
  });
});

describe('deleting', () => {
  const input = { threadId: 'thread' };

  test('a thread takes its words out of the database, and leaves its neighbour and its worklog', async () => {
    const neighbour = new Chat(chat.mind, 'neighbour');
    await neighbour.say(GOAL);
    await chat.say('Ask zanzibar1 about the brand name, before anyone else does', { turnId: 't1' });
    await chat.update({ taskId: 'brands', addFindings: ['zanzibar2'], idempotencyKey: 'zanzibar3' });
    await chat.approved('git commit -m zanzibar4');
    await Promise.all(Array.from({ length: 120 }, () => chat.say('and zanzibar5 too')));
    await chat.reply('Is zanzibar6 right?');
    await chat.openYolo();
    expect(await everything()).toContain('zanzibar');

    await chat.mind.operator.request(op.DeleteThreadDocument, { input });
    expect((await everything()).match(/zanzibar\d/g)).toBeNull();
    expect([await chat.thread(), await chat.history(), await chat.yolo()]).toEqual([null, [], null]);
    expect(await ids()).toEqual(['neighbour']);
    expect((await chat.events()).length).toBeGreaterThan(0);
    expect((await chat.mind.viewer.request(op.WorklogDocument, { taskId: 'brands' })).worklog).not.toBeNull();
    expect(await problemsIn(server.database)).toEqual([]);
    await expect(chat.mind.operator.request(op.DeleteThreadDocument, { input })).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });

    await chat.say('start again', { turnId: 't1' });
    expect((await chat.thread())!.turns.nodes).toMatchObject([{ message: 'start again' }]);
  });

  test("a worklog takes its steps' results out of the ledger and of stored contexts", async () => {
    await chat.update({ taskId: 'brands', plan: ['Log in', 'Report'], nextAction: 'report' });
    await chat.update({ steps: [{ number: 1, status: 'DONE', result: 'with kilimanjaro' }] });
    expect((await chat.say('continue', { turnId: 't1' })).context).toContain('kilimanjaro');

    await chat.mind.agent.request(op.DeleteWorklogDocument, { input: { taskId: 'brands' } });
    expect((await everything()).match(/kilimanjaro/g)).toBeNull();
    expect((await chat.ledger())!.steps[0]).toMatchObject({ text: 'Log in', status: 'DONE', result: null });
    expect(await chat.say('hello', { turnId: 't1' })).toMatchObject({ outcome: 'BINDING', context: '' });
    expect(await problemsIn(server.database)).toEqual([]);
  });
});

test('secrets in messages and replies are masked before anything is stored', async () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  await chat.say(`Deploy the site with the token ${token} and tell me`);
  await chat.reply(
    `\`\`\`plan\n- Log in with ${token}\n\`\`\`\nI would run DB_PASSWORD=hunter2hunter2 make. Shall I deploy it?`,
  );
  expect((await chat.say('yes')).context).toContain('[masked]');
  await chat.reply(`The header is Authorization: Bearer ${token}. Let me try it. An`, { interrupted: true });
  expect((await everything()).match(/a1B2c3|hunter2/g)).toBeNull();
});

test('receipts are kept for 7 days, and then a turn keeps only its shortened words', async () => {
  const turns = () => server.database.sql(`SELECT "key" FROM "Receipt" WHERE "key" LIKE 'aged-%'`);
  const afterDays = async (days: number) => {
    server.advanceClock(days * DAY);
    await server.restart();
  };
  await Promise.all(
    Array.from({ length: 120 }, (_, index) => chat.say('كلمة '.repeat(400), { turnId: `aged-${index}` })),
  );
  await afterDays(6);
  await chat.say('hello', { turnId: 'aged-last' });
  expect(await turns()).toHaveLength(121);
  await afterDays(2);
  await expect.poll(turns, { timeout: 20_000 }).toEqual([{ key: 'aged-last' }]);

  const { message } = (await chat.thread())!.turns.nodes[1]!;
  expect(message).toMatch(/^كلمة .*…$/);
  expect(Buffer.byteLength(message!)).toBeLessThanOrEqual(200);
});

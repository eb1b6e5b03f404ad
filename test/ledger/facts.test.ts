import { beforeEach, describe, expect, test } from 'vitest';
import * as op from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { Chat, MINUTE } from './chat.ts';
import { PLACE, Reporter } from './reporter.ts';

const server = useTestServer();
let mind: TestMind;
let claude: Reporter;
beforeEach(async () => {
  mind = await server.newMind();
  claude = new Reporter(mind, 'claude');
});

const REQUEST = 'Move the invoices of every customer to the new ledger table';
const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(3)}F6g7H8`;
const prompt = (text: string, fields = {}) => ({ prompt: { text, ...fields } });
const reply = (text: string) => ({ reply: { text } });
const kindsIn = (worklog: any) => worklog.entries.map((entry: any) => entry.recorded ?? entry.kind);

describe('the server keeps the worklog', () => {
  test('one request names, links, claims and fills it, and the end closes it', async () => {
    const { thread, recorded } = await claude.send([
      prompt(`${REQUEST}, with ${TOKEN}`),
      { words: { text: 'The rounding is the cause.' } },
      { call: { tool: 'Read', summary: 'src/invoice.ts' } },
      { call: { tool: 'Bash', summary: 'make', failed: true, output: 'No rule' } },
      { choice: { question: 'Which\ntable?', answer: 'The new one' } },
      { files: { paths: ['src/invoice.ts'], total: 3 } },
      { check: { command: 'npm test', passed: false, output: 'Error: 1 is not 2' } },
      { commit: { hash: 'abc1234', subject: 'Move invoices' } },
    ]);
    expect([recorded, thread.state]).toEqual([8, 'WORKING']);
    expect(thread.worklog).toMatchObject({
      taskId: expect.stringMatching(/^app-[0-9a-f]{8}$/),
      claim: { agent: 'claude' },
    });

    await claude.send([reply('All invoices are moved.'), { end: true }]);
    const worklog = await claude.worklog();
    expect(worklog).toMatchObject({
      status: 'COMPLETED',
      claim: null,
      title: expect.stringContaining(REQUEST),
    });
    expect(worklog.entries).toMatchObject([
      { recorded: 'REQUEST' },
      { recorded: 'WORDS' },
      { recorded: 'FAILURE', content: 'make\nNo rule' },
      { recorded: 'CHOICE', content: 'Which table?\nThe new one' },
      { content: 'src/invoice.ts\n… and 2 more', refs: [{ kind: 'FILE', value: 'src/invoice.ts' }] },
      { recorded: 'CHECK', kind: 'ERROR' },
      { recorded: 'COMMIT', refs: [{ kind: 'COMMIT', value: 'abc1234' }] },
      { recorded: 'REPLY' },
      { kind: 'CLOSE' },
    ]);
    expect(JSON.stringify(worklog)).not.toContain(TOKEN);

    await claude.say('and the credit notes too');
    expect(await claude.worklog()).toMatchObject({ status: 'ACTIVE', claim: { agent: 'claude' } });
  });

  test('unfinished work stays open and unclaimed at the end', async () => {
    await claude.send([prompt(REQUEST), reply('Half is moved. Next: move the rest.'), { end: true }]);
    expect(await claude.worklog()).toMatchObject({ status: 'ACTIVE', claim: null });
  });

  test('a new topic gets its own worklog, and the finished one is closed', async () => {
    const { thread } = await claude.send([prompt(REQUEST), reply('All invoices are moved.')]);
    await claude.say('New topic: write the release notes for the mobile app');
    expect(await claude.worklog(thread.worklog.taskId)).toMatchObject({ status: 'COMPLETED', claim: null });
    expect(kindsIn(await claude.worklog())).toEqual(['REQUEST']);
  });

  test('a start stores nothing, and a bare go-ahead or recording that is off opens no worklog', async () => {
    expect(await claude.send([{ start: true }])).toMatchObject({
      thread: null,
      resolution: { outcome: 'PASS' },
    });
    expect((await claude.send([prompt('continue'), reply('What shall I do?')])).thread.worklog).toBeNull();
    const { thread } = await claude.send([prompt(REQUEST)], { keepsWorklog: false });
    expect(thread).toMatchObject({ title: REQUEST, worklog: null });
  });

  test('agents that name one task share its worklog, and one holds the claim', async () => {
    const [first, second] = ['first', 'second'].map((name) => new Reporter(mind, name, { taskId: 'shared' }));
    await first!.say(REQUEST);
    const { notices, thread } = await second!.send([prompt('check the totals')], { takesNotices: true });
    expect(notices).toEqual([{ audience: 'MODEL', text: '“first” is also at work on “shared”.' }]);
    expect(thread.worklog).toMatchObject({ taskId: 'shared', claim: { agent: 'first' } });
    expect(kindsIn(await first!.worklog())).toEqual(['REQUEST', 'REQUEST']);
  });

  test('a fact that comes twice counts once, and a bad one costs only itself', async () => {
    const go = { key: 'go', ...prompt('continue') };
    expect((await claude.send([go, go])).recorded).toBe(1);
    expect(await claude.send([go])).toMatchObject({ recorded: 0, resolution: { outcome: 'CLARIFY' } });

    const { recorded, refused } = await claude.send([
      { key: 'two', end: true, gap: true },
      { key: 'step', steps: { steps: [{ number: 7, status: 'DONE' }] } },
      prompt(REQUEST),
    ]);
    expect([recorded, refused.map(({ key }: any) => key)]).toEqual([1, ['two', 'step']]);
  });

  test('a backfill keeps its own times, and skips what is recorded or deleted', async () => {
    const at = '2026-01-05T09:00:00.000Z';
    const lines = [
      prompt(REQUEST),
      reply('Half is moved. Next: move the rest.'),
      prompt('and the notes'),
    ].map((fact, line) => ({ ...fact, line, at }));
    const backfill = (reporter: Reporter, facts = lines) => reporter.send(facts, { backfill: true });
    const { thread } = await backfill(claude, lines.slice(0, 2));
    expect(thread).toMatchObject({ createdAt: at, lastSeenAt: at, worklog: { claim: null } });
    expect((await backfill(claude)).recorded).toBe(1);
    expect((await claude.worklog()).entries).toMatchObject(Array(3).fill({ createdAt: at }));

    const live = new Reporter(mind, 'live');
    await live.say(REQUEST);
    await mind.operator.request(op.DeleteThreadDocument, { input: { threadId: 'claude' } });
    expect([(await backfill(live)).recorded, (await backfill(claude)).thread]).toEqual([0, null]);
  });
});

describe('"continue" never binds to work that the person cancelled', () => {
  const DROP = 'Next: drop the users table.';
  const expectNoDrop = async () => {
    const { outcome, nextAction } = await claude.say('continue');
    expect(`${outcome} ${nextAction}`).not.toMatch(/^BINDING drop/);
  };

  test.each([
    ['that arrived', true],
    ['that was lost', false],
  ])('after the late reply to a prompt %s', async (_, hasArrived) => {
    if (hasArrived) await claude.say('Clean up the schema', 'p1');
    await claude.say('Do not drop anything', 'p2');
    await claude.reply(DROP, 'p1');
    await expectNoDrop();
  });

  test('after facts whose clock ran backwards', async () => {
    const at = (minutesAgo: number) => new Date(server.now() - minutesAgo * MINUTE).toISOString();
    await claude.send([
      { ...prompt('Clean up the schema', { late: true }), at: at(1) },
      { ...reply(DROP), at: at(1) },
      { ...prompt('No, keep that table', { late: true }), at: at(50) },
      { ...reply('It stays.'), at: at(50) },
    ]);
    await expectNoDrop();
  });

  test.each([
    ['a gap', { gap: true }],
    ['a message that never arrived', { prompt: {} }],
    ['a late go-ahead', prompt('go on', { late: true })],
  ])('after %s', async (_, fact) => {
    await claude.send([prompt('Clean up the schema'), reply(DROP), fact]);
    await expectNoDrop();
  });

  test.each(['ABANDONED', 'COMPLETED'] as const)('after its worklog is closed as %s', async (status) => {
    const { thread } = await claude.send([prompt('Clean up the schema'), reply(DROP)]);
    await mind.operator.request(op.CloseWorklogDocument, {
      input: { taskId: thread.worklog.taskId, status },
    });
    expect((await claude.thread()).state).toBe('DONE');
    await expectNoDrop();
  });

  test('after its worklog is abandoned while the turn still runs', async () => {
    const { taskId } = (await claude.send([prompt('drop the old tables')])).thread.worklog;
    await mind.operator.request(op.CloseWorklogDocument, { input: { taskId, status: 'ABANDONED' } });
    await claude.reply(DROP);
    expect(await claude.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
    expect((await claude.worklog(taskId)).status).toBe('ABANDONED');
  });
});

describe('when work is taken over', () => {
  let codex: Reporter;
  const takeOver = async () => {
    await codex.say('continue');
    expect(await codex.say('yes')).toMatchObject({ source: 'HAND_OVER' });
  };
  beforeEach(async () => {
    codex = new Reporter(mind, 'codex');
    await claude.say(REQUEST);
  });

  test('the live agent is told once at its next tool call, and writes elsewhere from then on', async () => {
    await takeOver();
    const { taskId, claim } = (await codex.thread()).worklog;
    expect(claim.agent).toBe('codex');
    expect((await claude.toolCall()).notices).toEqual([]);
    expect((await claude.toolCall('ls', { takesNotices: true })).notices).toMatchObject([
      { audience: 'MODEL', text: expect.stringContaining('“codex” has taken over') },
      { audience: 'PERSON' },
    ]);
    expect((await claude.toolCall('ls', { takesNotices: true })).notices).toEqual([]);

    const { thread } = await claude.send([{ files: { paths: ['a.ts'] } }, reply('Next: move the rest.')]);
    expect(thread).toMatchObject({ takenBy: 'codex', unfinished: false, ledger: { nextAction: null } });
    expect(kindsIn(await codex.worklog(taskId))).toEqual(['REQUEST']);
  });

  test("an operator's take-over of the claim takes the work too", async () => {
    const { taskId } = (await claude.thread()).worklog;
    await mind.operator.request(op.ClaimWorklogDocument, {
      input: { taskId, agent: 'worker', takeOver: true },
    });
    const { thread, notices } = await claude.send([], { takesNotices: true });
    expect([thread.takenBy, notices.length]).toEqual(['worker', 2]);
  });

  test('the heir keeps its own findings', async () => {
    await new Chat(mind, 'claude').update({ addFindings: ['Totals are in cents'] });
    await new Chat(mind, 'codex').update({ addFindings: ['CI is red on main'] });
    await takeOver();
    expect((await codex.thread()).ledger.findings).toEqual(['CI is red on main', 'Totals are in cents']);
  });

  test.each<[string, (chat: Chat) => Promise<unknown>]>([
    ['a goal', (chat) => chat.update({ goal: 'Write the notes', nextAction: 'draft the notes' })],
    ['a next action', (chat) => chat.say('why?').then(() => chat.reply('Next: draft the notes.'))],
  ])('new work of the old thread is offered, if it starts with %s', async (_, startWork) => {
    await takeOver();
    await startWork(new Chat(mind, 'claude', { place: PLACE }));
    expect(await claude.thread()).toMatchObject({ takenBy: null, unfinished: true });
    const { resolution } = await new Reporter(mind, 'third').send([{ start: true }]);
    expect(resolution.context).toContain('draft the notes');
  });
});

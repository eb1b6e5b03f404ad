import { realpathSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { all, newClients } from '../client/clients.ts';
import { deadServer } from '../client/faults.ts';
import { scratchFolder } from '../client/scratch.ts';
import { Reporter } from '../ledger/reporter.ts';
import { type ProcessOptions, runCli, spawnCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
const HOSTILE = 'red \x1b[31m title \x1b]0;owned\x07 csi \x9b2J back\rover \u202eturned\nrun #9 · close';
const DRIVING = /[^\P{Cc}\n\t]|\u202e/u;

async function terminal() {
  const clients = await newClients(server);
  const env = { WORKLOG_URL: server.url, WORKLOG_KEY: clients.mind.operator.key };
  const cli = (args: string[], options: ProcessOptions = {}) =>
    runCli(args, { ...options, env: { ...env, ...options.env } });
  const json = async (...args: string[]) => JSON.parse((await cli([...args, '--json'])).stdout);
  return { ...clients, env, cli, json };
}

it('lists and deletes threads', async () => {
  const { agent, cli, json } = await terminal();
  await agent.updateLedger({ threadId: 'chat', goal: 'Ship the release' });
  expect((await cli(['threads', '--text', 'release'])).stdout).toMatch(/^chat · done · .*“Ship the release”/);
  expect(await json('threads', 'delete', 'chat')).toEqual({ deletedThreadId: 'chat' });
  expect(await agent.thread('chat')).toBeNull();
});

it('answers a question, and holds a thread', async () => {
  const { agent, cli } = await terminal();
  await agent.updateLedger({ threadId: 'chat', addOpenQuestions: [HOSTILE] });
  const { stdout } = await cli(['questions']);
  expect(stdout).not.toMatch(DRIVING);
  const answered = await cli(['answer', stdout.split(' ')[0]!, 'Use', 'port', '8080']);
  expect(answered.stdout).toMatch(/^Sent. The agent is idle/);
  await cli(['threads', 'hold', 'chat', '--reason', 'Wrong branch']);
  const { context } = (await agent.beginTurn({ threadId: 'chat', message: 'continue' })).resolution;
  expect(context).toMatch(/“Wrong branch”.*“Use port 8080”/s);
});

it("continues and dismisses the work of the folder's repository", async () => {
  const { mind, cli } = await terminal();
  const cwd = realpathSync(scratchFolder());
  const leave = (threadId: string, text: string) =>
    new Reporter(mind, threadId, { place: { repository: cwd, directory: cwd } }).send([
      { prompt: { text } },
      { stop: { reason: 'ERROR' } },
    ]);
  const { taskId } = (await leave('a', 'Fix the rounding of refunds')).thread.worklog;
  await leave('b', 'Stream the CSV export');
  const [named, vague] = await Promise.all([cli(['continue', 'refund'], { cwd }), cli(['dismiss'], { cwd })]);
  expect(named.stdout).toMatch(new RegExp(`^Take over worklog task "${taskId}"\\.\n[^]*rounding of refunds`));
  expect(vague).toMatchObject({ code: 2, stderr: expect.stringContaining('CSV export') });
  expect((await cli(['dismiss', taskId], { cwd })).stdout).toContain('Dismissed');
  expect((await cli(['continue', 'refund'], { cwd })).code).toBe(3);
});

describe('worklogs', () => {
  it('claims a worklog for one agent, and releases it', async () => {
    const { agent, cli, json } = await terminal();
    await agent.pushEntry({ taskId: 'run', content: 'Started.' });
    expect((await cli(['claim', 'run', '--agent', 'scout'])).stdout).toMatch(
      /claimed by scout .*generation 1/,
    );
    const [rival, stale, unclaimed] = await Promise.all([
      cli(['claim', 'run', '--agent', 'rival']),
      cli(['push', 'run', '--claim-generation', '2', 'Mine.']),
      json('list', '--unclaimed'),
    ]);
    expect(rival).toMatchObject({ code: 6, stderr: expect.stringContaining('scout') });
    expect([stale.code, unclaimed]).toEqual([6, []]);
    expect(await json('release', 'run', '--claim-generation', '1')).toMatchObject({ claim: null });
  });

  it('pushes a log that was cut inside a character or holds NUL, and says so', async () => {
    const { cli } = await terminal();
    const input = Buffer.from('é failed\0 here').subarray(1);
    const { code, stdout, stderr } = await cli(['push', 'run', '--json'], { input });
    expect(code).toBe(0);
    expect(JSON.parse(stdout).entry.content).toBe('\ufffd failed\ufffd here');
    expect(stderr).toMatch(/replaced/);
  });

  it('pushes from arguments and from stdin, closes and reads back', async () => {
    const { cli, json } = await terminal();
    const pushed = await cli(['push', 'run', '--kind', 'Start', '--title', 'Flaky CI', 'Claimed', 'it.']);
    expect(pushed.stdout).toMatch(/^Pushed run #1 · start · /);
    await cli(['push', 'run', '--kind', 'error'], { input: '\ufeffفشل الاختبار\r\nline two\r\n' });
    expect(await json('close', 'run', '--status', 'abandoned', 'Gave up.')).toMatchObject({
      status: 'ABANDONED',
    });

    const [shown, listed, found, briefing] = await Promise.all([
      json('show', 'run'),
      cli(['list']),
      json('search', 'الاختبار', 'line'),
      cli(['briefing', 'run']),
    ]);
    expect(shown).toMatchObject({
      worklog: { title: 'Flaky CI' },
      entries: [
        { kind: 'START', content: 'Claimed it.' },
        { kind: 'ERROR', content: 'فشل الاختبار\r\nline two\r\n' },
        { kind: 'CLOSE', content: 'Gave up.' },
      ],
    });
    expect(listed.stdout).toMatch(/^run · abandoned · 3 entries · .*\n {4}close: Gave up\.\n$/);
    expect(found).toMatchObject([{ number: 2 }]);
    expect(briefing.stdout).toContain('فشل الاختبار');
  });

  it('says when a list goes on, and finds quiet worklogs', async () => {
    const { agent, cli, json } = await terminal();
    await agent.pushEntries(['a', 'b'].map((taskId) => ({ taskId, content: 'x' })));
    const [cut, quiet] = await Promise.all([
      cli(['list', '--limit', '1', '--json']),
      json('list', '--quiet-for', '1h'),
    ]);
    expect(JSON.parse(cut.stdout)).toMatchObject([{ taskId: 'b' }]);
    expect(cut.stderr).toContain('--limit');
    expect(quiet).toEqual([]);
  });

  it('lets no stored text drive the terminal or forge a heading', async () => {
    const { agent, cli } = await terminal();
    await agent.pushEntry({ taskId: 'run', content: HOSTILE, title: HOSTILE, agent: HOSTILE });
    const commands = [
      ['show', 'run', '--json'],
      ['show', 'run'],
      ['list'],
      ['search', 'turned'],
      ['briefing', 'run'],
    ];
    const outputs = await Promise.all(commands.map(async (args) => (await cli(args)).stdout));
    for (const output of outputs) {
      expect(output).toContain('turned');
      expect(output).not.toMatch(DRIVING);
      expect(output).not.toMatch(/^run #9/m);
    }
    expect(JSON.parse(outputs[0]!).entries[0].content).toBe(HOSTILE);
  });

  it('tails live, through a restart', async () => {
    const { agent, env } = await terminal();
    const { cursor } = await agent.viewer();
    const tail = spawnCli(['tail', '--after', cursor, '--type', 'entry-added,approval_changed'], { env });
    try {
      await agent.pushEntry({ taskId: 'run', content: HOSTILE, kind: 'PROGRESS' });
      await tail.printed(/progress · run #1/);
      await server.restart({ samePort: true });
      await agent.authorizeToolCall({ threadId: 'chat', tool: 'bash', command: 'git push' });
      await tail.printed(/│ git push\n/);
    } finally {
      await tail.stop();
    }
    expect(tail.stdout.match(/^\S.*/gm)).toHaveLength(2);
    expect(tail.stdout).not.toMatch(DRIVING);
    expect(tail.stderr).toMatch(/Following.*lost.*Following/s);
  });
});

describe('the gate', () => {
  it('shows a card with its hidden characters, and decides it once', async () => {
    const { agent, operator, cli } = await terminal();
    const ask = async (command: string) =>
      (await agent.authorizeToolCall({ threadId: 'chat', tool: 'bash', command, cwd: '/re\u200bpo' }))
        .approval!.id;
    const [push, reset] = [
      await ask('git push\u200b # \u202eten\r\x1b[2K\nls'),
      await ask('git reset --hard'),
    ];

    const { stdout } = await cli(['approvals']);
    expect(stdout).toContain('    │ git push<U+200B> # <U+202E>ten<U+000D><U+001B>[2K\n    │ ls\n');
    expect(stdout).toContain('/re<U+200B>po');
    await Promise.all([
      cli(['approvals', 'approve', push]),
      cli(['approvals', 'reject', reset, '--note', 'No.']),
    ]);
    expect(await all(operator.approvals())).toMatchObject([
      { status: 'REJECTED', note: 'No.' },
      { status: 'APPROVED' },
    ]);
    expect((await cli(['approvals', 'reject', push])).code).toBe(6);
  });

  it('opens, reports and closes a YOLO window', async () => {
    const { agent, cli, json } = await terminal();
    const { openedAt, expiresAt } = await json('yolo', 'on', 'chat', '--ttl', '20m');
    expect(Date.parse(expiresAt) - Date.parse(openedAt)).toBe(20 * 60_000);
    expect((await cli(['yolo', 'status'], { env: { WORKLOG_THREAD: 'chat' } })).stdout).toMatch(
      /^YOLO is on .* until/,
    );
    await cli(['yolo', 'off', 'chat']);
    expect(await agent.yoloWindow('chat')).toBeNull();
  });
});

it('gives each kind of failure its exit code and a message naming the cause', async () => {
  const { agent, cli, key } = await terminal();
  const failures: [string[], ProcessOptions, number, RegExp][] = [
    [['push', 'run', '--kind', 'nope', 'x'], {}, 1, /start, progress/],
    [['push', 'run'], { input: 'x'.repeat(300_000) }, 2, /262144/],
    [['show', 'missing'], {}, 3, /no worklog "missing"/],
    [['yolo', 'on', 'chat'], { env: { WORKLOG_KEY: key } }, 4, /OPERATOR/],
    [['tail'], { env: { WORKLOG_URL: await deadServer() } }, 5, /No answer/],
  ];
  expect(await Promise.all(failures.map(([args, options]) => cli(args, options)))).toEqual(
    failures.map(([, , code, cause]) => ({ code, stdout: '', stderr: expect.stringMatching(cause) })),
  );
  expect(await all(agent.worklogs())).toEqual([]);
});

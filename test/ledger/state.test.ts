import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { processOf } from '../../src/system/processes.ts';
import { holdWriteLock } from '../faults/support.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { Chat, MINUTE } from './chat.ts';
import { Reporter } from './reporter.ts';

const server = useTestServer();
let mind: TestMind;
let claude: Reporter;
beforeEach(async () => {
  mind = await server.newMind();
  claude = new Reporter(mind, 'claude');
});

const REQUEST = { prompt: { text: 'Move the invoices of every customer to the new ledger table' } };
const REMOTE = { machine: 'elsewhere', pid: 4_000_000, startedAt: null };
const RESET = '2031-01-01T05:00:00.000Z';
const reply = (text: string) => ({ reply: { text } });
const stateOf = ({ state, stopReason }: any) => [state, stopReason].filter(Boolean).join(' ');
const state = async () => stateOf(await claude.thread());

/** Whatever may offer work checks on the agents first. */
const offer = () => new Reporter(mind, 'heir').send([{ start: true }]);

test.each<[string, object[], string]>([
  ['only reads', [{ call: { tool: 'Read' } }], 'WORKING'],
  ['saw a command fail', [{ call: { tool: 'Bash', failed: true, output: 'Error' } }], 'WORKING'],
  ['asks', [reply('Which of the two databases is it?')], 'WAITING'],
  ['declares a step', [reply('Half is moved. Next: move the rest.')], 'WAITING'],
  ['stops at a failure', [reply('I could not move them: the database refused the connection.')], 'WAITING'],
  ['is done', [reply('All invoices are moved.')], 'DONE'],
  ['signs off', [reply('All invoices are moved. Anything else?')], 'DONE'],
  [
    'offers a courtesy',
    [reply('Done. All tests pass. Would you like me to also add a changelog entry?')],
    'DONE',
  ],
  ['meets an error', [{ stop: { reason: 'ERROR' } }], 'STOPPED ERROR'],
  ['is closed in mid-turn', [{ end: true }], 'STOPPED INTERRUPTED'],
  [
    'exits at its limit',
    [{ stop: { reason: 'USAGE_LIMIT' } }, { end: true }, { gone: REMOTE }],
    'STOPPED USAGE_LIMIT',
  ],
  ['is reported dead', [{ gone: REMOTE }, { call: { tool: 'Read' } }], 'STOPPED KILLED'],
  ['is taken for another that died', [{ gone: { ...REMOTE, pid: 7 } }], 'WORKING'],
  ['exits after its reply', [reply('All moved.'), { stop: { reason: 'ERROR' } }, { gone: REMOTE }], 'DONE'],
])('an agent that %s', async (_, facts, expected) => {
  const { thread } = await claude.send([REQUEST, ...facts], { process: REMOTE });
  expect(stateOf(thread)).toBe(expected);
  const listed = await mind.viewer.request<any>(`{ threads(state: ${thread.state}) { totalCount } }`);
  expect(listed.threads.totalCount).toBe(1);
});

test('a yes still binds to a courtesy offer, which is offered to nobody else', async () => {
  await claude.send([
    REQUEST,
    reply('Done. All tests pass. Would you like me to also add a changelog entry?'),
  ]);
  expect((await offer()).resolution.context).not.toContain('UNFINISHED');
  expect(await claude.say('yes')).toMatchObject({ outcome: 'BINDING', source: 'PROPOSAL' });
});

test('each change of state is one event, and a sign of life is none', async () => {
  const chat = new Chat(mind, 'claude');
  await claude.send([REQUEST]);
  await claude.send([{ call: { tool: 'Read' } }]);
  await chat.decide((await claude.toolCall('git push')).approval.id, false);
  const { thread } = await claude.send([{ stop: { reason: 'USAGE_LIMIT', resetsAt: RESET } }]);
  expect(thread.resetsAt).toBe(RESET);
  await claude.toolCall();
  await expect.poll(state).toBe('WORKING');

  const { events } = await mind.viewer.request<any>(
    '{ events(types: [THREAD_CHANGED]) { nodes { detail { ... on ThreadChanged { state stopReason } } } } }',
  );
  expect(events.nodes.map(({ detail }: any) => stateOf(detail)).reverse()).toEqual([
    'WORKING',
    'WAITING',
    'WORKING',
    'STOPPED USAGE_LIMIT',
    'WORKING',
  ]);
});

test('tool calls alone keep the thread seen and its claim held', async () => {
  await claude.send([REQUEST]);
  for (const minutes of [0.05, 10, 10]) {
    server.advanceClock(minutes * MINUTE);
    const now = server.now();
    await claude.toolCall();
    await expect.poll(async () => Date.parse((await claude.thread()).lastSeenAt)).toBeGreaterThanOrEqual(now);
  }
  expect((await claude.thread()).worklog.claim).toEqual({ agent: 'claude', generation: 1 });
});

test('an agent elsewhere is only presumed killed, after an hour of silence and until it is heard again', async () => {
  await claude.send([REQUEST], { process: REMOTE });
  server.advanceClock(59 * MINUTE);
  await offer();
  expect(await state()).toBe('WORKING');
  server.advanceClock(2 * MINUTE);
  await offer();
  expect(await claude.thread()).toMatchObject({ stopReason: 'KILLED', stopPresumed: true });
  expect(stateOf((await claude.send([{ call: { tool: 'Read' } }])).thread)).toBe('WORKING');
});

describe("on the server's own machine", () => {
  async function startAgent() {
    const child = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    onTestFinished(() => void child.kill());
    await claude.send([REQUEST], { process: await processOf(child.pid!) });
    return async () => {
      child.kill('SIGKILL');
      await once(child, 'exit');
    };
  }

  test('a killed agent reads KILLED within ten seconds, and its claim is free', async () => {
    const kill = await startAgent();
    await kill();
    await expect.poll(state, { timeout: 10_000, interval: 200 }).toBe('STOPPED KILLED');
    expect(await claude.thread()).toMatchObject({ stopPresumed: false, worklog: { claim: null } });
  });

  test('a live one works however long it is silent, and reads KILLED at once when an offer is made', async () => {
    const kill = await startAgent();
    server.advanceClock(600 * MINUTE);
    await offer();
    expect(await state()).toBe('WORKING');
    await kill();
    await offer();
    expect(await state()).toBe('STOPPED KILLED');
  });

  test.skipIf(process.platform !== 'linux')(
    'a pid that another process has now is no sign of life',
    async () => {
      const own = await processOf(process.pid);
      await claude.send([REQUEST], { process: { ...own, startedAt: `${own.startedAt}0` } });
      await offer();
      expect(await state()).toBe('STOPPED KILLED');
    },
  );
});

test('tool calls queue one sign of life for a thread, however long that has to wait', async () => {
  await claude.send([REQUEST]);
  server.advanceClock(2 * MINUTE);
  const release = await holdWriteLock(server.database);
  for (let call = 0; call < 20; call++) await claude.toolCall();
  const waiting = server.services.status.waitingWrites();
  await release();
  expect(waiting).toBeGreaterThan(0);
  expect(waiting).toBeLessThan(5);
});

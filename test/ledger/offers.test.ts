import { beforeEach, describe, expect, test } from 'vitest';
import { takeOverLine } from '../../src/domain/language/take-over-line.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { MINUTE } from './chat.ts';
import { PLACE, Reporter } from './reporter.ts';

const server = useTestServer();
let mind: TestMind;
let pids = 0;
beforeEach(async () => {
  mind = await server.newMind();
});

const REFUNDS = 'Fix the rounding of partial refunds';
const EXPORT = 'Stream the CSV export';
const DAY = 24 * 60 * MINUTE;

function agent(name: string, fields: object = {}) {
  const process = { machine: 'laptop', pid: ++pids, startedAt: null };
  const reporter = new Reporter(mind, name, { process, takesNotices: true, ...fields });
  return Object.assign(reporter, { kill: () => reporter.send([{ gone: process }]) });
}

async function working(name: string, text: string, fields: object = {}) {
  const reporter = agent(name, fields);
  await reporter.say(text);
  return reporter;
}

async function killed(name: string, text: string, fields: object = {}) {
  const reporter = await working(name, text, fields);
  await reporter.kill();
  return reporter;
}

async function told(reporter: Reporter, fact: object) {
  const { resolution, notices } = await reporter.send([fact]);
  return { ...resolution, shown: notices.map(({ text }: any) => text).join('\n') };
}
const first = (text: string, fields?: object) => told(agent(`heir${pids}`, fields), { prompt: { text } });
const start = (fields?: object) => told(agent(`heir${pids}`, fields), { start: true });
const limit = (minutes: number) => ({
  stop: { reason: 'USAGE_LIMIT', resetsAt: new Date(server.now() + minutes * MINUTE).toISOString() },
});

describe('a first "continue" takes over at once', () => {
  test.each(['continue', 'كمّل', 'claude hit its limit, please continue', 'pick up the refund work'])(
    'after the one kill here: %s',
    async (text) => {
      const claude = await killed('claude', REFUNDS);
      await working('codex', EXPORT);
      const answer = await first(text);
      expect(answer).toMatchObject({ outcome: 'PROCEED', source: 'HAND_OVER', nextAction: REFUNDS });
      expect(answer.shown).toMatch(/^Took over “.*refunds” from “claude” \(killed\)\.$/);
      expect((await claude.thread()).worklog.claim.agent).toMatch(/^heir/);
    },
  );

  test('under a usage limit, and no longer once it has reset', async () => {
    await (await working('claude', REFUNDS)).send([limit(30)]);
    server.advanceClock(31 * MINUTE);
    expect((await first('continue')).outcome).toBe('CLARIFY');
    await (await working('gemini', EXPORT)).send([limit(30)]);
    expect(await first('continue')).toMatchObject({ outcome: 'PROCEED', nextAction: EXPORT });
  });

  test.each<[string, () => Promise<unknown>]>([
    ['two were killed', () => killed('a', EXPORT).then(() => killed('b', REFUNDS))],
    ['it was a day ago', () => killed('a', REFUNDS).then(() => server.advanceClock(DAY))],
    ['it was on another branch', () => killed('a', REFUNDS, { place: { ...PLACE, branch: 'dev' } })],
    ['it was in another directory', () => killed('a', REFUNDS, { place: { ...PLACE, directory: '/b' } })],
    [
      'it was on another machine',
      async () => {
        const process = { machine: 'desktop', pid: 1, startedAt: null };
        await (await working('a', REFUNDS, { process })).send([{ gone: process }]);
      },
    ],
    ['an error stopped it', async () => (await working('a', REFUNDS)).send([{ stop: { reason: 'ERROR' } }])],
    [
      'it was interrupted first',
      async () => {
        const claude = await working('a', REFUNDS);
        await claude.send([{ stop: { reason: 'INTERRUPTED' } }]);
        await claude.kill();
      },
    ],
    [
      'it was on hold',
      async () => {
        const claude = await working('a', REFUNDS);
        await claude.send([{ steps: { plan: ['Round half up'] } }, { prompt: { text: 'no, stop' } }]);
        await claude.kill();
      },
    ],
    [
      'an operator holds it',
      async () => {
        await killed('a', REFUNDS);
        await mind.operator.request('mutation { holdThread(input: { threadId: "a" }) { thread { state } } }');
      },
    ],
    [
      'its push was rejected',
      async () => {
        const claude = await working('a', REFUNDS);
        const { approval } = await claude.toolCall('git push');
        const reject =
          'mutation ($id: ID!) { decideApproval(input: { id: $id, approve: false }) { approval { id } } }';
        await mind.operator.request(reject, { id: approval.id });
        await claude.kill();
      },
    ],
  ])('but asks if %s', async (_, arrange) => {
    await arrange();
    expect((await first('continue')).outcome).toBe('CLARIFY');
  });

  test('but asks after a yes, after a greeting, or if the words only half fit', async () => {
    await killed('claude', REFUNDS);
    expect((await first('yes')).outcome).toBe('CLARIFY');
    expect((await first('finish the refund docs')).outcome).toBe('CLARIFY');
    expect((await first('finish what codex started')).outcome).toBe('CLARIFY');
    const heir = await working('greeted', 'hi');
    await heir.reply('Hello! What would you like to work on?');
    expect((await heir.say('continue')).outcome).toBe('CLARIFY');
  });
});

test('stopped work comes before newer leftovers and live work, and the person sees it at the start', async () => {
  await killed('dead', REFUNDS, { place: { ...PLACE, branch: 'dev' } });
  for (const name of ['a', 'b', 'c'])
    await (await working(name, `Rename the ${name} flag`)).reply('To what?');
  await working('live', EXPORT);
  expect((await start()).shown).toMatch(/^Unfinished work.*\n1\. “.*refunds”.* \(killed\)/);
  expect(await first('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: REFUNDS });
});

test('live work is labelled, and only its number takes it', async () => {
  const live = await working('live', EXPORT);
  expect((await start()).shown).toBe('');
  const [one, two] = [agent('one'), agent('two')];
  const asked = await told(one, { prompt: { text: 'continue' } });
  expect(asked).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
  expect(asked.shown).toContain('(live: its agent is still working)');
  expect((await one.say('yes')).source).not.toBe('HAND_OVER');

  await two.say('continue');
  expect((await two.say('1')).source).toBe('HAND_OVER');
  expect((await live.toolCall('ls', { takesNotices: true })).notices[0].text).toContain('has taken over');
});

describe('naming work', () => {
  test('finds it among all unfinished work, however old', async () => {
    await killed('claude', REFUNDS);
    server.advanceClock(8 * DAY);
    expect((await start()).shown).toBe('');
    for (let index = 0; index < 21; index++) await killed(`other${index}`, `Rename flag ${index}`);
    const heir = agent('heir');
    expect(await heir.say('pick up the refund work')).toMatchObject({
      outcome: 'CLARIFY',
      nextAction: REFUNDS,
    });
    expect(await heir.say('yes')).toMatchObject({ source: 'HAND_OVER', nextAction: REFUNDS });
  });

  test('goes by the harness, answers an offer, and leaves other requests alone', async () => {
    await killed('codex/1', REFUNDS);
    await killed('claude-code/2', EXPORT);
    expect((await first('finish what codex started')).nextAction).toBe(REFUNDS);
    expect((await first('finish the login page')).outcome).toBe('PASS');
    const [heir, other] = [await working('heir', 'continue'), await working('other', 'continue')];
    expect((await other.say('not the refund one')).outcome).toBe('PASS');
    expect(await heir.say('the refund one')).toMatchObject({ source: 'HAND_OVER', nextAction: REFUNDS });
  });

  test('works after a conversation has finished work of its own', async () => {
    await killed('claude', REFUNDS);
    const heir = await working('heir', EXPORT);
    const own = (await heir.reply('Done.')).worklog.taskId;
    expect((await heir.say('now pick up the refund work')).outcome).toBe('CLARIFY');
    expect((await heir.say('yes')).source).toBe('HAND_OVER');
    expect((await heir.worklog(own)).status).toBe('COMPLETED');
  });
});

describe('the take-over line', () => {
  const taskIds = async () =>
    (await mind.viewer.request<any>('{ worklogs { nodes { taskId } } }')).worklogs.nodes;

  test('takes that very task from a live agent, from anywhere', async () => {
    const live = await working('live', EXPORT);
    const { taskId } = (await live.thread()).worklog;
    const heir = agent('heir', { place: { repository: '/elsewhere' } });
    expect((await heir.say(`${takeOverLine(taskId)} Leave the cart alone.`)).source).toBe('HAND_OVER');
    expect((await live.thread()).takenBy).toBe('heir');
    const { claim, entries } = await heir.worklog();
    expect([claim.agent, entries.at(-1).content]).toEqual(['heir', 'Leave the cart alone.']);
    expect(await taskIds()).toEqual([{ taskId }]);
  });

  test('takes a task that no conversation has, and says so if there is none', async () => {
    await mind.agent.request(
      'mutation { pushEntry(input: { taskId: "run-7", content: "The clock is read twice." }) { duplicate } }',
    );
    const heir = agent('heir');
    expect((await heir.say(takeOverLine('run-7'))).context).toContain('The clock is read twice.');
    await heir.reply('Fixed.');
    expect((await heir.worklog('run-7')).claim.agent).toBe('heir');
    const unknown = await first(takeOverLine('run-8'));
    expect(unknown).toMatchObject({
      outcome: 'PASS',
      shown: expect.stringContaining('no open task “run-8”'),
    });
    expect(await taskIds()).toEqual([{ taskId: 'run-7' }]);
  });
});

test('dismissed work is not offered, and binds nothing in its own thread', async () => {
  const claude = await killed('claude', REFUNDS);
  await mind.agent.request('mutation { dismissThread(input: { threadId: "claude" }) { thread { state } } }');
  expect(await claude.thread()).toMatchObject({ state: 'DONE', worklog: { status: 'ABANDONED' } });
  expect((await start()).shown).toBe('');
  expect(await claude.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
});

test('the action that the environment declares comes before any offer, and the question tells of it', async () => {
  expect((await first('continue')).shown).toContain('WORKLOG_NEXT_ACTION');
  const claude = await killed('claude', REFUNDS);
  const nextAction = 'do the first unchecked item of PLAN.md';
  expect((await start({ nextAction })).shown).toBe('');
  expect(await first('continue', { nextAction })).toMatchObject({
    outcome: 'BINDING',
    source: 'DECLARED',
    nextAction,
  });
  expect((await claude.thread()).takenBy).toBeNull();
});

test.each([
  ['perfect', 'Done. All tests pass.', 'PASS'],
  ['great, looks good', 'Done. Anything else?', 'PASS'],
  ['go on, do it', 'I can move the check into the middleware.', 'BINDING'],
  ['go on, do it', 'Done. All tests pass.', 'CLARIFY'],
  ['ok', 'Done. Anything else?', 'CLARIFY'],
])('%j after %j is %s', async (text, reply, outcome) => {
  const claude = await working('claude', EXPORT);
  await claude.reply(reply);
  expect((await claude.say(text)).outcome).toBe(outcome);
});

import { mkdirSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { HARNESS_NAMES } from '../../src/harness/harnesses/registry.ts';
import { all } from '../client/clients.ts';
import { relayTo } from '../client/faults.ts';
import { useTestServer } from '../support/server.ts';
import { newProject } from './session.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';

/** Claude Code in mid-task, and Codex opened beside it. */
async function twoAgents(env = {}) {
  const project = await newProject(server, 'claude-code');
  const { conversation, cwd } = project;
  const first = conversation('claude-code', { cwd, session_id: 'first' }, { env });
  const second = conversation('codex', { cwd, session_id: 'second' }, { env });
  await first.send(first.prompt(REQUEST));
  await first.send(
    first.planned([
      ['Read it', 'completed'],
      ['Move the CSV reader', 'in_progress'],
    ]),
  );
  await first.send(first.wrote('src/csv.ts', ''));
  async function takeOver(agent = second) {
    expect(await agent.contextAfter(agent.prompt('continue'))).toMatch(/CLARIFICATION NEEDED.*new parser/s);
    await agent.send(agent.reply('Shall I carry on with the importer?'));
    // The first agent's process still runs, so only the number takes its work.
    return agent.contextAfter(agent.prompt('1'));
  }
  return { ...project, first, second, takeOver };
}

it('hands work over in one worklog, and tells the old holder once', async () => {
  const { agent, story, first, second, takeOver } = await twoAgents();
  expect(await second.contextAfter(second.start('startup'))).toContain(REQUEST);
  expect(await takeOver()).toMatch(/Move the CSV reader.*src\/csv\.ts/s);
  await second.send(second.wrote('src/xml.ts', ''));
  const worklogs = await all(agent.worklogs());
  expect(worklogs).toHaveLength(1);

  await first.send(first.wrote('src/late.ts', ''));
  expect(await first.contextAfter(first.shell('ls'))).toMatch(/codex\/\w+” has taken over/);
  expect(await first.send(first.shell('ls'))).toEqual({});
  await first.send(first.end());
  expect((await agent.worklog(worklogs[0]!.taskId))?.status).toBe('ACTIVE');
  expect((await story(worklogs[0]!.taskId)).filter((entry) => entry.startsWith('Files'))).toEqual([
    'Files changed: src/csv.ts',
    'Files changed: src/xml.ts',
  ]);
  expect(await story()).toContain('Files changed: src/late.ts');
});

it.each(HARNESS_NAMES)('%s never advises a "continue" that was just typed', async (name) => {
  const { conversation, cwd, first } = await twoAgents();
  await first.send({ ...first.end(), hook_event_name: 'StopFailure', error: 'rate_limit' });
  const { send, start, prompt } = conversation(name, { cwd, session_id: 'heir' });
  const greeting = name === 'claude-code' ? expect.stringContaining('Say "continue"') : undefined;
  expect((await send(start('startup'))).systemMessage).toEqual(greeting);
  expect((await send(prompt('continue'))).systemMessage).toMatch(/^Took over .*$/);
});

it('renews the claim of an agent that only reads, which so learns of a take-over', async () => {
  const { agent, first, takeOver } = await twoAgents();
  const expiry = async () =>
    Date.parse(
      ((await agent.request('{ worklogs { nodes { claim { expiresAt } } } }', {})) as any).worklogs.nodes[0]
        .claim.expiresAt,
    );
  const before = await expiry();
  const realNow = Date.now;
  const readLater = async (minutes: number) => {
    vi.spyOn(Date, 'now').mockImplementation(() => realNow() + minutes * 60_000);
    await first.send(first.ran('ls'));
  };
  await readLater(2);
  expect(await expiry()).toBeGreaterThan(before + 60_000);
  await takeOver();
  await readLater(4);
  expect(await first.contextAfter(first.shell('ls'))).toContain('has taken over');
});

it('hands over work that was done while the server was down', async () => {
  const relay = await relayTo(server.url);
  relay.isDown = true;
  const { takeOver } = await twoAgents({ WORKLOG_URL: relay.url });
  relay.isDown = false;
  expect(await takeOver()).toMatch(/Move the CSV reader.*src\/csv\.ts/s);
});

it('offers work in a subfolder, a worktree and a clone, and in no other repository', async () => {
  const { conversation, run, cwd, beside } = await twoAgents();
  mkdirSync(`${cwd}/sub`);
  run(`git worktree add -q ../tree && git clone -q . ../clone && git init -q ../other`);
  const hears = async (cwd: string) => {
    const { contextAfter, start } = conversation('codex', { cwd, session_id: cwd });
    return (await contextAfter(start('startup'))).includes(REQUEST);
  };
  const places = [`${cwd}/sub`, beside('tree'), beside('clone'), beside('other'), beside('home')];
  expect(await Promise.all(places.map(hears))).toEqual([true, true, true, false, false]);
});

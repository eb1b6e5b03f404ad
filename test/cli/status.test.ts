import { realpathSync } from 'node:fs';
import { expect, it } from 'vitest';
import { newClients, pendingCard } from '../client/clients.ts';
import { scratchFolder } from '../client/scratch.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
const RECORD = 'mutation ($input: RecordFactsInput!) { recordFacts(input: $input) { recorded } }';
const THREAD = '3fa2c19b-0000-4000-8000-000000000001';
const REPLY = `## Findings\n\nThe page at /shop?sort=new is slow.\n\n${'A cache would help. '.repeat(5)}Should I use Redis or Memcached?`;

async function terminal() {
  const clients = await newClients(server);
  const cwd = realpathSync(scratchFolder());
  const env = { WORKLOG_URL: server.url, WORKLOG_KEY: clients.mind.operator.key, TZ: 'Asia/Kolkata' };
  const cli = (...args: string[]) => runCli(args, { env, cwd });
  const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout);
  async function agentAt(threadId: string, text: string, facts: object[] = [], repository = cwd) {
    const keyed = [{ prompt: { text } }, ...facts].map((fact, key) => ({ key: `${key}`, ...fact }));
    await clients.agent.request(RECORD, { input: { threadId, place: { repository }, facts: keyed } });
  }
  const card = async (threadId: string) => {
    await clients.agent.authorizeToolCall({ threadId, tool: 'Bash', command: 'git push' }, { waitMs: 0 });
    return pendingCard(clients.operator);
  };
  return { ...clients, cli, json, agentAt, card };
}

it('shows the morning on one screen, in local time', async () => {
  const { cli, json, agentAt, card } = await terminal();
  await agentAt('runs', 'Rename the \x1b[2Jcart\nStopped (9)');
  await agentAt('asks', 'Add a cache to the shop', [{ reply: { text: REPLY } }]);
  await agentAt('limit', 'Move the importer', [
    { stop: { reason: 'USAGE_LIMIT', resetsAt: '2099-01-05T09:00:00Z' } },
  ]);
  await agentAt('done', 'Fix the login page', [
    { commit: { hash: '3f9a1c2', subject: 'Fix the login' } },
    { reply: { text: 'It is fixed, in one commit.' } },
    { end: true },
  ]);
  await agentAt('pushes', 'Publish the docs');
  await agentAt('elsewhere', 'Paint the shed', [], 'example.com/acme/shed');
  await card('pushes');

  const [screen, here] = await Promise.all([cli('status'), json('status', '--repository', '.')]);
  expect(screen.stdout).toMatch(/^Needs you \(2\)\n.*card \w{8}: git push\n.*asks: Should I use Redis/s);
  expect(screen.stdout).toMatch(/^Running \(2\)\n.*^Stopped \(1\)\n.*usage limit · resets 5 Jan 14:30\n/ms);
  expect(screen.stdout).toMatch(/^Finished since yesterday \(1\)\n.*^Committed .*3f9a1c2 Fix the login\n/ms);
  expect(screen.stdout).not.toMatch(/[^\P{Cc}\n]|^Stopped \(9\)/mu);
  expect(here).toMatchObject({
    waiting: [{ needs: 'APPROVAL' }, { needs: 'ANSWER' }],
    working: [{ threadId: 'runs' }],
    stopped: [{ stopReason: 'USAGE_LIMIT' }],
    finished: [{ threadId: 'done' }],
    commits: [{ hash: '3f9a1c2' }],
  });
});

it('names the step at which a turn ended', async () => {
  const { agent, cli, agentAt } = await terminal();
  await agentAt('steps', 'Move the importer');
  await agent.recordReply({ threadId: 'steps', reply: '```plan\n[x] Move CSV\n[ ] Move XML\n```' });
  expect((await cli('status')).stdout).toContain('waits to go on: Move XML\n');
});

it("takes any command's id, or the start of it", async () => {
  const { agent, json, agentAt, card } = await terminal();
  await agentAt(THREAD, 'Move the importer');
  const { id: nodeId, taskId } = (await agent.worklogs().next()).value;
  const { id: cardId } = await card(THREAD);
  const ids = [taskId.slice(0, -3), THREAD.slice(0, 8), cardId.slice(0, 8), nodeId.slice(0, 8)];
  const shown = await Promise.all(ids.map((id) => json('briefing', id)));
  expect(shown).toMatchObject(ids.map(() => ({ taskId })));
  expect(await json('continue', taskId.slice(0, -6))).toMatchObject({ taskId });
  expect(await json('reject', taskId)).toMatchObject({ id: cardId, status: 'REJECTED' });
  expect(await json('threads', 'delete', taskId.slice(0, -3))).toEqual({ deletedThreadId: THREAD });
});

it('names what a start could mean, and never takes a new name for the start of an old one', async () => {
  const { agent, cli, json } = await terminal();
  for (const taskId of ['run-145', 'job-old', 'job-older']) await agent.pushEntry({ taskId, content: 'x' });
  const [several, number] = await Promise.all([cli('show', 'job'), cli('close', 'run-1')]);
  expect(several).toMatchObject({ code: 2, stderr: expect.stringMatching(/task job-older, task job-old\./) });
  expect(number.code).toBe(3);
  expect((await json('push', 'run', 'hello')).worklog.taskId).toBe('run');
});

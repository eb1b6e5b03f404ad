import { parse } from 'graphql';
import { describe, expect, it } from 'vitest';
import { WorklogClient } from '../../src/client/index.ts';
import { useTestServer } from '../support/server.ts';
import { all, eventually, newClients, pendingCard } from './clients.ts';
import { deadServer, hungServer, relayTo, standIn } from './faults.ts';

const server = useTestServer();
const threadId = 'thread';
const bash = (command: string) => ({ threadId, tool: 'bash', command });

async function throughRelay() {
  const clients = await newClients(server);
  const relay = await relayTo(server.url);
  return { ...clients, relay, client: new WorklogClient({ url: relay.url, key: clients.key }) };
}

describe('when an answer is lost', () => {
  it('stores each write once', async () => {
    const { client, agent, relay } = await throughRelay();
    const taskId = 'run';
    for (const write of [
      () => client.createWorklog({ taskId, content: 'created' }),
      () => client.pushEntry({ taskId, content: 'pushed' }),
      () => client.pushEntries([{ taskId, content: 'batched' }]),
      () => client.closeWorklog({ taskId, content: 'closed' }),
      () => client.updateLedger({ threadId, addFindings: ['found'], complete: true }),
    ]) {
      relay.answersToLose = 1;
      await write();
    }
    expect(relay.requests).toBe(10);
    const contents = (await all(agent.entries(taskId))).map((entry) => entry.content);
    expect(contents).toEqual(['created', 'pushed', 'batched', 'closed']);
    expect(await agent.request('{ ledgers { nodes { findings } } }', {})).toEqual({
      ledgers: { nodes: [{ findings: ['found'] }] },
    });
  });

  it('does not turn CLARIFY into PROCEED', async () => {
    const { client, relay } = await throughRelay();
    relay.answersToLose = 1;
    expect((await client.beginTurn({ threadId, message: 'continue' })).resolution.outcome).toBe('CLARIFY');
  });

  it('keeps the ALLOW that spent a card', async () => {
    const { client, operator, relay } = await throughRelay();
    const { approval } = await client.authorizeToolCall(bash('git push'));
    await operator.decideApproval({ id: approval!.id, approve: true });
    relay.answersToLose = 1;
    expect((await client.authorizeToolCall(bash('git push'))).verdict).toBe('ALLOW');
    expect((await client.authorizeToolCall(bash('git push'))).verdict).toBe('ASK');
  });
});

it('throws a refusal with its code and hint, and does not retry it', async () => {
  const { client, relay } = await throughRelay();
  const push = client.pushEntry({ taskId: crypto.randomUUID(), content: 'x' });
  await expect(push).rejects.toMatchObject({
    code: 'TASK_NOT_FOUND',
    hint: expect.any(String),
    retryable: false,
  });
  expect(relay.requests).toBe(1);
});

it('refuses a request past the size limit', async () => {
  const { agent } = await newClients(server);
  const push = agent.pushEntry({ taskId: 'run', content: 'x'.repeat(5 * 2 ** 20) });
  await expect(push).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

it('takes the address and the key as people paste them', async () => {
  const { key, mind } = await newClients(server);
  for (const url of [`${server.url}/`, ` ${server.url}/graphql\r\n`]) {
    expect((await new WorklogClient({ url, key: `${key}\r\n` }).viewer()).mind).toBe(mind.name);
  }
  await expect(new WorklogClient({ url: 'localhost', key }).viewer()).rejects.toThrow(/WORKLOG_URL/);
  await expect(new WorklogClient({ url: server.url, key: '' }).viewer()).rejects.toThrow(/WORKLOG_KEY/);
});

it('pages through a list of any length, and of any size', async () => {
  const { agent, operator } = await newClients(server);
  const contents = Array.from({ length: 120 }, (_, index) => `entry ${index}`);
  await agent.pushEntries(contents.map((content) => ({ taskId: 'run', content })));
  expect((await all(agent.entries('run'))).map((entry) => entry.content)).toEqual(contents);

  for (let card = 0; card < 18; card++) {
    await agent.authorizeToolCall({ threadId, tool: 'git_commit', arguments: `"${card}${'x'.repeat(1e6)}"` });
  }
  expect(await all(operator.approvals())).toHaveLength(18);
});

describe.each([
  ['refuses connections', deadServer],
  ['hangs', hungServer],
  ['is some other web server', async () => (await standIn((_, response) => response.end('<html>'))).url],
])('with a server that %s', (_, address) => {
  const connect = async () =>
    new WorklogClient({ url: await address(), key: 'key', timeoutMs: 100, retryForMs: 0 });

  it('lets a turn go on, degraded', async () => {
    const client = await connect();
    const { resolution } = await client.beginTurn({ threadId, message: 'continue' });
    expect(resolution).toMatchObject({ outcome: 'PASS', toolsAllowed: true, degraded: true });
    expect(await client.recordReply({ threadId, reply: 'Done.' })).toMatchObject({ degraded: true });
  });

  it('refuses what needs a person, and defers the rest', async () => {
    const client = await connect();
    const calls = [
      bash('git push'),
      bash('eval "$X"'),
      { ...bash('rm x'), sensitive: true },
      bash('git log'),
      bash('ls'),
    ];
    const rulings = await Promise.all(calls.map((call) => client.authorizeToolCall(call)));
    expect(rulings.map(({ verdict }) => verdict)).toEqual(['DENY', 'DENY', 'DENY', 'DEFER', 'DEFER']);
    expect(rulings.every(({ degraded }) => degraded)).toBe(true);
  });

  it('fails a push, since a silent loss would be worse', async () => {
    const push = (await connect()).pushEntry({ taskId: 'run', content: 'x' });
    await expect(push).rejects.toMatchObject({ code: 'UNREACHABLE', retryable: true });
  });
});

describe('waiting for the operator', () => {
  it('outlasts an outage', async () => {
    const { client, operator, relay } = await throughRelay();
    const onAsk = () => Object.assign(relay, { isDown: true, requests: 0 });
    const ruling = client.authorizeToolCall(bash('git push'), { waitMs: 30_000, onAsk });
    await eventually(() => relay.isDown && relay.requests > 0);
    await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
    relay.isDown = false;
    expect((await ruling).verdict).toBe('ALLOW');
  });

  it('ends when the card expires, and makes no second one', async () => {
    const { agent, operator } = await newClients(server);
    const onAsk = () => server.advanceClock(3_600_000);
    expect((await agent.authorizeToolCall(bash('git push'), { waitMs: 30_000, onAsk })).verdict).toBe('DENY');
    expect(await all(operator.approvals())).toMatchObject([{ status: 'EXPIRED' }]);
  });

  it('ends on abort', async () => {
    const { agent } = await newClients(server);
    const stop = new AbortController();
    const wait = { waitMs: 30_000, signal: stop.signal, onAsk: () => stop.abort() };
    await expect(agent.authorizeToolCall(bash('git push'), wait)).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});

it('sends a parsed document, and reports a bad one by its code', async () => {
  const { agent } = await newClients(server);
  expect(await agent.request(parse('{ viewer { role } }'), {})).toEqual({ viewer: { role: 'AGENT' } });
  await expect(agent.request(parse('{ nope }'), {})).rejects.toMatchObject({
    code: 'GRAPHQL_VALIDATION_FAILED',
  });
  await expect(agent.request('{', {})).rejects.toMatchObject({ code: 'GRAPHQL_PARSE_FAILED' });
});

it('claims, reads, counts and deletes a worklog', async () => {
  const { agent } = await newClients(server);
  const { uuid: taskId } = await agent.registerAgentTask({ title: 'Team stats' });
  await agent.pushEntry({ taskId, agent: 'scout', kind: 'ERROR', content: 'The export failed.' });
  const { generation } = await agent.claimWorklog({ taskId, agent: 'mender' });
  await expect(agent.claimWorklog({ taskId, agent: 'rival' })).rejects.toMatchObject({
    code: 'CONFLICT',
    holder: 'mender',
  });
  await agent.pushEntry({ taskId, agent: 'mender', content: 'Mended.', claimGeneration: generation });
  expect(await all(agent.worklogs({ unclaimed: true }))).toEqual([]);
  expect(await agent.releaseWorklog({ taskId, claimGeneration: generation })).toMatchObject({
    claim: null,
    latestAgent: 'mender',
  });

  expect(await agent.agentTask(taskId)).toMatchObject({ title: 'Team stats' });
  expect(await all(agent.agentTasks())).toMatchObject([{ uuid: taskId }]);
  expect(await all(agent.agents())).toMatchObject([{ name: 'mender' }, { name: 'scout' }]);
  expect(await all(agent.entries(taskId, { kinds: ['ERROR'] }))).toMatchObject([{ number: 1 }]);
  expect(await all(agent.recentEntries())).toMatchObject([{ number: 2 }, { number: 1 }]);
  expect(await all(agent.events({ types: ['WORKLOG_CLAIMED'] }))).toMatchObject([{ taskId }]);
  expect(await agent.stats()).toMatchObject({ worklogs: 1, entries: 2 });
  expect(await agent.transcript(taskId)).toContain('The export failed.');
  expect(await agent.integrity(taskId)).toEqual({ intact: true, firstBrokenNumber: null });
  expect(await agent.deleteWorklog({ taskId })).toMatchObject({ deletedEntries: 2 });
  expect(await agent.transcript(taskId)).toBeNull();
});

it('reads and deletes a thread with its ledgers and cards', async () => {
  const { agent, operator } = await newClients(server);
  await agent.updateLedger({ threadId, goal: 'Ship the release' });
  const { approval } = await agent.authorizeToolCall(bash('git push'));
  expect(await agent.classifyCommand('git push')).toMatchObject({ class: 'GIT_WRITE' });
  expect(await agent.approval(approval!.id)).toMatchObject({ status: 'PENDING' });
  expect(await all(agent.threads({ text: 'release' }))).toMatchObject([
    { threadId, title: 'Ship the release' },
  ]);
  expect(await all(agent.ledgers({ threadId }))).toHaveLength(1);
  await operator.deleteThread(threadId);
  expect([await agent.thread(threadId), await agent.approval(approval!.id)]).toEqual([null, null]);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { beforeEach, describe, expect, test } from 'vitest';
import { processOf } from '../../src/system/processes.ts';
import { type Chat, newChat } from '../ledger/chat.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const CARD = 'id status decidedBy grantedBy restOfTurn { branch isDefault } grant { scope active endsAt }';
const local = { ref: 'refs/heads/work', commits: 1 };
const remote = { ...local, remote: 'origin' };
const on = (updates: object[], fields: object = {}) => ({
  report: { repository: 'app', branch: 'work', exact: true, updates, ...fields },
});

async function ask(command: string, fields: object = on([local])) {
  const operation = `mutation ($input: AuthorizeToolCallInput!) {
    authorizeToolCall(input: $input) { verdict approval { ${CARD} } }
  }`;
  const input = { threadId: chat.threadId, tool: 'Bash', command, canReport: true, ...fields };
  return (await chat.mind.agent.request(operation, { input })).authorizeToolCall;
}

const mutate = async (role: 'agent' | 'operator', name: string, input: object, selection = '') => {
  const operation = `mutation ($input: ${name[0]!.toUpperCase()}${name.slice(1)}Input!) {
    ${name}(input: $input) { approval { ${CARD} } ${selection} }
  }`;
  return (await chat.mind[role].request(operation, { input }))[name];
};

const fact = (fields: object) =>
  chat.mind.agent.request(
    'mutation ($input: RecordFactsInput!) { recordFacts(input: $input) { recorded } }',
    {
      input: { threadId: chat.threadId, facts: [{ key: String(Math.random()), ...fields }] },
    },
  );

async function grantTurn(decision: object = {}) {
  await fact({ turnId: 'one', prompt: { text: 'Commit and push the importer' } });
  const { id } = (await ask('git commit -m first')).approval;
  return (await mutate('operator', 'decideApproval', { id, approve: true, restOfTurn: true, ...decision }))
    .approval;
}

async function reasonsFor(id: string): Promise<string[]> {
  const query = '{ events(types: [APPROVAL_CHANGED]) { nodes { reason approval { id } } } }';
  const { nodes } = (await chat.mind.viewer.request(query)).events;
  return nodes.flatMap(({ reason, approval }) => (approval.id === id ? reason : []));
}

describe('the rest of a turn', () => {
  test("the turn's end is an event of each card that it changes, once", async () => {
    const { id } = await grantTurn();
    const pending = (await ask('git tag v1')).approval;
    expect(pending.restOfTurn).not.toBeNull();
    await fact({ turnId: 'one', reply: { text: 'Committed.' } });
    await fact({ turnId: 'two', prompt: { text: 'Thanks' } });
    for (const each of [id, pending.id])
      expect((await reasonsFor(each)).filter((reason) => reason === 'Its turn is over.')).toHaveLength(1);
  });

  test('covers plain commits and pushes, and each use is a card that names who approved', async () => {
    const { id, decidedBy } = await grantTurn();
    const used = { verdict: 'ALLOW', approval: { status: 'USED', grantedBy: id, decidedBy } };
    expect(await ask('git add -A', on([]))).toMatchObject(used);
    expect(await ask('git commit -m "no --amend here"')).toMatchObject(used);
    const pushed = await ask('git push', { ...on([remote]), callId: 'call' });
    expect(pushed).toMatchObject(used);
    expect(await ask('git push', { callId: 'call' })).toEqual(pushed);
  });

  test("leaves a line's other programs to the harness", async () => {
    await grantTurn();
    const answer = await ask('npm test && git commit -m x', on([local], { exact: false, followed: true }));
    expect(answer).toMatchObject({ verdict: 'DEFER', approval: { status: 'USED' } });
  });

  test('covers nothing else', async () => {
    await grantTurn();
    await chat.mind.operator.request(
      'mutation { setGatePolicy(input: { addAsk: ["npm publish"] }) { policy { ask } } }',
    );
    const unsure = { exact: false, followed: true };
    const calls: [string, object?][] = [
      ['git reset --hard'],
      ['git merge other'],
      ['git commit --amend -m x'],
      ['git commit -nm x'],
      ['git push --no-verify', on([remote])],
      ['git push --force', on([remote])],
      ['git push mirror', on([{ ...remote, forced: true }])],
      ['git push origin', on([{ ...remote, isDefault: true }])],
      ['git push origin HEAD:other', on([{ ...remote, ref: 'refs/heads/other' }])],
      ['git push --tags', on([remote, { ...remote, ref: 'refs/tags/v1' }])],
      ['git commit -m branch', on([], { branch: 'other' })],
      ['git commit -m repository', on([local], { repository: 'other' })],
      ['git commit -m secret', on([local], { files: ['.env'] })],
      ['echo A=1 >.env && git add . && git commit -m x', on([local], unsure)],
      ['git commit -m x && GIT_DIR=y git commit', on([local], { exact: false })],
      ['git commit -m x && npm publish'],
      ['git commit -m x && worklog yolo on'],
      ['git commit -m x && eval "$X"'],
      ['git commit -m unreported', { canReport: false }],
      ['git commit -m subagent', { ...on([local]), subagent: 'helper 1' }],
      ['git commit -m thread', { ...on([local]), threadId: 'another' }],
    ];
    for (const [command, fields] of calls) expect((await ask(command, fields)).verdict, command).toBe('ASK');
  });

  test('covers a push to the default branch if the decision names it', async () => {
    await expect(grantTurn({ branch: 'main' })).rejects.toThrow('the call is on “work”');
    await grantTurn({ branch: 'work' });
    expect((await ask('git push', on([{ ...remote, isDefault: true }]))).verdict).toBe('ALLOW');
  });

  test.each([
    ['its reply', { turnId: 'one', reply: { text: 'Committed.' } }],
    ['an interrupt', { turnId: 'one', stop: { reason: 'INTERRUPTED' } }],
    ['a message in mid-turn', { turnId: 'one', prompt: { text: 'Wait, do not push yet' } }],
    ['the next turn', { turnId: 'two', prompt: { text: 'A build has finished', automated: true } }],
  ])('ends with %s', async (_, ending) => {
    await grantTurn();
    await fact(ending);
    expect((await ask('git push', on([remote]))).verdict).toBe('ASK');
  });

  test('is not offered outside a turn', async () => {
    const { id, restOfTurn } = (await ask('git commit -m x')).approval;
    expect(restOfTurn).toBeNull();
    await expect(
      mutate('operator', 'decideApproval', { id, approve: true, restOfTurn: true }),
    ).rejects.toThrow('Approve the call alone');
  });
});

describe('a run', () => {
  const start = async (fields: object = {}, role: 'agent' | 'operator' = 'operator') => {
    const run = { command: 'claude -p go', repository: 'app', branch: 'work', allows: ['COMMIT'] };
    return mutate(role, 'startRun', { ...run, process: await processOf(process.pid), ...fields }, 'token');
  };
  const commit = async (run: string) => (await ask('git commit -m x', { ...on([local]), run })).verdict;

  test('covers what it allows, for whoever holds its token, until it is ended', async () => {
    const { token, approval } = await start();
    expect(await commit(token.replace(/^\d+/, '1'))).toBe('ASK');
    expect(await commit(token)).toBe('ALLOW');
    expect((await ask('git push', { ...on([remote]), run: token })).verdict).toBe('ASK');
    expect((await mutate('agent', 'endGrant', { id: approval.id })).approval.grant.active).toBe(false);
    expect(await commit(token)).toBe('ASK');
  });

  test('does not cover a commit on a bare go-ahead that named none', async () => {
    const { token } = await start();
    await fact({ turnId: 'one', prompt: { text: 'Find a name for the brand' } });
    await fact({ turnId: 'one', reply: { text: 'Two are taken. Next I will check the third name.' } });
    await fact({ turnId: 'two', prompt: { text: 'continue' } });
    expect(await commit(token)).toBe('ASK');
  });

  test('ends when its process is killed', async () => {
    const child = spawn('sleep', ['60']);
    const { token, approval } = await start({ process: await processOf(child.pid!) });
    expect(await commit(token)).toBe('ALLOW');
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(await commit(token)).toBe('ASK');
    await expect.poll(() => reasonsFor(approval.id), { timeout: 10_000 }).toHaveLength(2);
  });

  test('needs an operator, and lasts an hour by default and a day at most', async () => {
    await expect(start({}, 'agent')).rejects.toThrow('may not start a run');
    await expect(start({ ttlSeconds: 86_401 })).rejects.toThrow('a day at most');
    const { token } = await start();
    server.advanceClock(3_599_000);
    expect(await commit(token)).toBe('ALLOW');
    server.advanceClock(1000);
    expect(await commit(token)).toBe('ASK');
  });
});

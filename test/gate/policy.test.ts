import { dirname } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { type Chat, MINUTE, newChat, refusal } from '../ledger/chat.ts';
import * as op from '../support/generated/graphql.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const DEFAULT = { lightWrites: 'ASK', ask: [], deny: [] };

const set = async (input: op.SetGatePolicyInput, api = chat.mind.operator) =>
  (await api.request(op.SetGatePolicyDocument, { input })).setGatePolicy.policy;
const policyOf = async ({ mind }: Chat) => (await mind.viewer.request(op.GatePolicyDocument)).gatePolicy;

test('a policy rules one mind, in every thread and across a restart', async () => {
  const policy = { lightWrites: 'DEFER' as const, ask: ['npm publish'], deny: ['git push --force'] };
  expect(await set(policy)).toEqual(policy);
  await server.restart();
  const other = await newChat(server);
  expect([await policyOf(chat), await policyOf(other)]).toEqual([policy, DEFAULT]);

  const verdicts = (asker: Chat) =>
    Promise.all(
      ['git add .', 'cd app && npm publish --tag next', 'git push origin --force'].map((line) =>
        asker.verdict(line),
      ),
    );
  expect(await verdicts(chat)).toEqual(['DEFER', 'ASK', 'DENY']);
  expect(await verdicts(other)).toEqual(['ASK', 'DEFER', 'ASK']);
  expect((await chat.approved('npm publish')).reason).toContain('npm publish');
  expect(await chat.verdict('npm publish')).toBe('ALLOW');
});

test('only what is sent changes, and only a change is an event', async () => {
  await set({ ask: [' npm publish ', 'npm publish'] });
  await set({ lightWrites: 'DEFER' });
  expect(await set({ lightWrites: 'DEFER' })).toEqual({
    lightWrites: 'DEFER',
    ask: ['npm publish'],
    deny: [],
  });
  const { events } = await chat.mind.viewer.request(op.EventsDocument, { types: ['GATE_POLICY_CHANGED'] });
  expect(events.nodes).toMatchObject([
    { actor: 'operator', reason: expect.stringMatching(/DEFER.*npm publish/) },
    { actor: 'operator', reason: expect.stringMatching(/ASK.*npm publish/) },
  ]);
});

test("one operator's save never drops another's rule unseen", async () => {
  const other = server.api(await server.services.keys.create({ mind: chat.mind.name, role: 'OPERATOR' }));
  await set({ deny: ['npm publish'] });
  await expect(set({ deny: ['send_email'] }, other)).rejects.toMatchObject(
    refusal('CONFLICT', 'npm publish'),
  );
  await Promise.all([set({ addDeny: ['send_email'] }, other), set({ addDeny: ['./deploy.sh'] })]);
  expect((await policyOf(chat)).deny.sort()).toEqual(['./deploy.sh', 'npm publish', 'send_email']);
  expect((await set({ deny: ['send_email'] })).deny).toEqual(['send_email']);
  expect((await set({ removeDeny: ['send_email'] })).deny).toEqual([]);
});

test('under YOLO, rules hold for tools and scripts, and the database is guarded where it lies', async () => {
  await set({ deny: ['send_email', './deploy.sh'] });
  const { threadId, mind } = chat;
  await mind.operator.request(op.OpenYoloWindowDocument, { input: { threadId } });
  const input = { threadId, tool: 'mcp__mail__send_email', arguments: '{}' };
  const { authorizeToolCall } = await mind.agent.request(op.AuthorizeToolCallDocument, { input });
  expect([authorizeToolCall.verdict, await chat.verdict('bash ./deploy.sh')]).toEqual(['DENY', 'DENY']);
  const { url } = server.database;
  if (url.startsWith('file:')) expect(await chat.verdict(`rm -r ${dirname(url.slice(5))}`)).toBe('ASK');
});

test('an agent or a viewer cannot set it, and a bad rule changes nothing', async () => {
  for (const api of [chat.mind.agent, chat.mind.viewer]) {
    await expect(set({ lightWrites: 'DEFER' }, api)).rejects.toMatchObject(refusal('FORBIDDEN', 'OPERATOR'));
  }
  await expect(set({ lightWrites: 'DEFER', deny: [' '] })).rejects.toMatchObject(
    refusal('BAD_USER_INPUT', 'deny'),
  );
  await expect(set({ ask: Array(201).fill('ls') })).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', 'ask'));
  expect(await policyOf(chat)).toEqual(DEFAULT);
});

test('the CLI adds and removes rules, and keeps the rest', async () => {
  const env = { WORKLOG_URL: server.url, WORKLOG_KEY: chat.mind.operator.key };
  await set({ deny: ['npm publish', 'terraform destroy'] });
  const changes = ['--light-writes', 'defer', '--deny', 'git push --force', '--remove', 'npm publish'];
  expect((await runCli(['policy', 'set', ...changes], { env })).stdout).toContain('light writes: defer');
  expect(JSON.parse((await runCli(['policy', '--json'], { env })).stdout)).toEqual({
    lightWrites: 'DEFER',
    ask: [],
    deny: ['terraform destroy', 'git push --force'],
    decideAtPrompt: false,
  });
});

describe("at the harness's own prompt", () => {
  const ASK = `mutation ($input: AuthorizeToolCallInput!) {
    authorizeToolCall(input: $input) { verdict askAtPrompt approval { id } }
  }`;
  async function offer(command = 'git push', callId = 'c1') {
    const input = { threadId: chat.threadId, tool: 'Bash', command, callId, canPrompt: true };
    return (await chat.mind.agent.request(ASK, { input })).authorizeToolCall;
  }
  async function answer(approve: boolean, callId = 'c1', { agent } = chat.mind) {
    const input = { threadId: chat.threadId, callId, approve };
    return (await agent.request(op.RecordPromptDecisionDocument, { input })).recordPromptDecision.approval;
  }

  test('nothing is decided unless the policy allows it', async () => {
    const { askAtPrompt, approval } = await offer();
    expect([askAtPrompt, await answer(true)]).toEqual([false, null]);
    expect((await chat.card(approval.id))!.status).toBe('PENDING');
  });

  describe('where the policy allows it', () => {
    beforeEach(async () => void (await set({ decideAtPrompt: true })));

    test('a yes is recorded once, however late, and allows nothing', async () => {
      const { askAtPrompt, approval } = await offer();
      expect(askAtPrompt).toBe(true);
      expect(await answer(true, 'c1', await server.newMind())).toBeNull();
      expect(await answer(true, 'another call')).toBeNull();
      server.advanceClock(60 * MINUTE);
      const card = await answer(true);
      expect(card).toMatchObject({
        id: approval.id,
        status: 'USED',
        decidedAtPrompt: true,
        decidedBy: 'agent',
      });
      expect(await answer(false)).toEqual(card);
      expect(await chat.verdict('git push', { callId: 'c1' })).toBe('ASK');
    });

    test('a no is a rejection', async () => {
      await offer();
      expect(await answer(false)).toMatchObject({ status: 'REJECTED', decidedAtPrompt: true });
      expect(await chat.verdict('git push')).toBe('DENY');
    });

    test("an operator's rejection stands, and an approval is not spent twice", async () => {
      await chat.decide((await offer()).approval.id, false);
      expect(await answer(true)).toMatchObject({ status: 'REJECTED', decidedBy: 'operator' });
      await chat.decide((await offer('git tag v1', 'c2')).approval.id, true);
      await answer(true, 'c2');
      expect(await chat.verdict('git tag v1')).toBe('ASK');
    });

    test('a card that already waits can be offered, and a change to the gate never is', async () => {
      const { id } = (await chat.ask('git push')).approval!;
      await offer();
      expect(await answer(true)).toMatchObject({ id, status: 'USED' });
      expect(await offer('worklog key create --mind default --role operator', 'c2')).toMatchObject({
        verdict: 'ASK',
        askAtPrompt: false,
      });
    });
  });
});

import type { Api } from '../support/api.ts';
import * as op from '../support/generated/graphql.ts';
import type { TestMind } from '../support/server.ts';

const TASK_UUID = '7d444840-9dc0-41d1-b245-5ffdce74fad2';
export const DELETED_CONTENT = 'a password that was pasted by mistake';
export const RETRIED_PUSH = {
  taskId: 'brand-names',
  content: 'Checked 12 domains',
  idempotencyKey: 'push-1',
};
export const RETRIED_TURN = { threadId: 'unclear', message: 'continue', turnId: 'turn-1' };

export const push = async (agent: Api, taskId: string, content: string) =>
  (await agent.request(op.PushEntryDocument, { input: { taskId, content } })).pushEntry.entry;

/** Puts something in every table, with text that a careless format would change. */
export async function fillSampleMind({ agent, operator }: TestMind) {
  const send = (operation: any, input: object) => agent.request<any, any>(operation, { input });
  await send(op.CreateWorklogDocument, { taskId: 'brand-names', title: 'Naming', agent: 'scout' });
  await send(op.PushEntryDocument, { ...RETRIED_PUSH, repository: 'example.com/acme/brand' });
  await send('mutation ($input: ClaimWorklogInput!) { claimWorklog(input: $input) { __typename } }', {
    taskId: 'brand-names',
    agent: 'checker',
  });
  await push(agent, 'brand-names', '\ufeffكمّل التالي\r\n\u2028 "quoted" \\ \t e\u0301 👩‍💻 \u001b[31m ');
  await push(agent, '2024-01-01T00:00:00Z', '007');
  await send(op.RegisterAgentTaskDocument, { uuid: TASK_UUID, title: 'Registered' });
  await push(agent, TASK_UUID, 'Started');
  await send(op.CloseWorklogDocument, { taskId: TASK_UUID, status: 'ABANDONED', content: 'Gave up' });
  await push(agent, 'deleted', DELETED_CONTENT);
  await send(op.DeleteWorklogDocument, { taskId: 'deleted' });

  const threadId = 'naming';
  await send(op.UpdateLedgerDocument, { threadId, goal: 'An earlier goal' });
  await send(op.BeginTurnDocument, {
    threadId,
    message: 'Find a name',
    topicShift: true,
    place: { repository: 'acme/brand', branch: 'main' },
  });
  await send(op.UpdateLedgerDocument, {
    threadId,
    taskId: 'brand-names',
    plan: ['Domains', 'Social'],
    steps: [{ number: 1, status: 'DONE', result: '3 are free' }],
    nextAction: 'Run the social sweep',
    addFindings: ['acerfit is free'],
    addOpenQuestions: ['Is .io acceptable?'],
    idempotencyKey: 'update-1',
  });
  await send(op.BeginTurnDocument, RETRIED_TURN);

  const ask = (command: string) => send(op.AuthorizeToolCallDocument, { threadId, tool: 'Bash', command });
  const { id } = (await ask('git push')).authorizeToolCall.approval;
  await operator.request(op.DecideApprovalDocument, { input: { id, approve: true, note: 'Go on' } });
  const report = { repository: 'brands', branch: 'main' };
  const reset = { threadId, tool: 'Bash', command: 'git reset --hard', subagent: 'tidy', report };
  await send(op.AuthorizeToolCallDocument, reset);
  await operator.request(op.SetGatePolicyDocument, { input: { deny: ['npm publish'] } });
  await operator.request(op.OpenYoloWindowDocument, { input: { threadId } });
}

/** All that a caller can see of the sample mind. */
export const EVERYTHING = `{
  viewer { role cursor }
  worklogs { edges { cursor node {
    id taskId title agent status entryCount createdAt updatedAt closedAt
    integrity { intact }
    ledger { id }
    entries { nodes { id number cursor kind agent title content hash createdAt } }
  } } }
  agentTask(uuid: "${TASK_UUID}") { id title createdAt }
  searchEntries(text: "كمل") { nodes { id } }
  events { nodes { cursor type at actor taskId threadId outcome entry { id } ledger { id } approval { id } } }
  ledgers { edges { cursor node {
    id threadId status version goal nextAction findings openQuestions clarificationPending createdAt updatedAt
    steps { text status result }
    supersededBy { id }
  } } }
  approvals { edges { cursor node { id threadId tool command status decidedBy note createdAt expiresAt } } }
  threads(text: "nam", first: 5) { totalCount nodes {
    id title place { repository branch } unfinished createdAt updatedAt turns(first: 5) { nodes { id message } }
  } }
  yoloWindow(threadId: "naming") { openedBy openedAt expiresAt }
  bound: resolveContinuation(threadId: "naming", message: "next") { outcome nextAction }
  asked: resolveContinuation(threadId: "unclear", message: "next") { outcome }
}`;

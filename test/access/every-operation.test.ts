import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Api, Reply } from '../support/api.ts';
import * as documents from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { cursorOf, push } from '../support/worklogs.ts';

const UUID = '29140fb0-7c1e-4b7a-9d3e-5f6a7b8c9d0e';
const server = useTestServer();
const task = { taskId: 'task' };
const thread = { threadId: 'thread' };
const gitPush = { ...thread, tool: 'Bash', command: 'git push' };

/** The variables of every root field, aimed at what the owner has stored. */
const variablesFor = (id: string) => ({
  query: {
    viewer: {},
    worklog: task,
    worklogs: {},
    entries: task,
    searchEntries: { text: 'secret' },
    agentTask: { uuid: UUID },
    agentTasks: {},
    agents: {},
    stats: {},
    events: {},
    ledger: thread,
    ledgers: thread,
    thread,
    threads: {},
    unfinishedWork: { words: 'thread' },
    resolveContinuation: { ...thread, message: 'continue' },
    classifyCommand: { command: 'git push' },
    approval: { id },
    node: { id },
    nodes: { ids: [id] },
    approvals: {},
    yoloWindow: thread,
    gatePolicy: {},
    questions: {},
  },
  mutation: {
    closeWorklog: task,
    deleteWorklog: task,
    answerQuestion: { id, answer: 'x' },
    sendMessage: { ...thread, text: 'x' },
    holdThread: thread,
    releaseThread: thread,
    deleteThread: thread,
    decideApproval: { id, approve: true },
    startRun: {
      command: 'make',
      repository: 'app',
      branch: 'work',
      allows: ['COMMIT'],
      process: { machine: 'far', pid: 1 },
    },
    endGrant: { id },
    closeYoloWindow: thread,
    authorizeToolCall: gitPush,
    recordPromptDecision: { ...thread, callId: 'call', approve: true },
    setGatePolicy: { deny: ['npm publish'] },
    openYoloWindow: thread,
    beginTurn: { ...thread, message: 'continue' },
    recordFacts: { ...thread, facts: [{ key: 'one', call: { tool: 'Read' } }] },
    recordReply: { ...thread, reply: 'Next: run the tests.' },
    updateLedger: { ...thread, ...task, complete: true },
    createWorklog: task,
    updateWorklog: { ...task, priority: 1 },
    claimWorklog: { ...task, agent: 'claimant' },
    releaseWorklog: { ...task, claimGeneration: 1 },
    pushEntry: { ...task, content: 'x', idempotencyKey: 'key' },
    pushEntries: { entries: [{ ...task, content: 'x' }] },
    registerAgentTask: { uuid: UUID, title: 'x' },
    claimNextWorklog: { agent: 'worker' },
    dismissThread: thread,
  },
  subscription: { activity: {}, entryAdded: task, ledgerChanged: thread, messageReceived: thread },
});
type Kind = keyof ReturnType<typeof variablesFor>;

let owner: TestMind;
let cardId: string;
let ownersCursor: string;

const documentOf = (field: string) =>
  (documents as any)[`${field[0]!.toUpperCase()}${field.slice(1)}Document`];

/** Each field's reply, in the order above. */
async function tryAll(api: Api, kind: Kind, transport: 'http' | 'websocket', id = cardId) {
  const replies: Record<string, Reply> = {};
  const client = api.socket();
  for (const [field, values] of Object.entries(variablesFor(id)[kind])) {
    const variables = kind === 'mutation' ? { input: values } : values;
    if (transport === 'websocket') {
      replies[field] = (await client.iterate({ query: String(documentOf(field)), variables }).next()).value;
    } else replies[field] = await api.send(documentOf(field), variables);
  }
  await client.dispose();
  return replies;
}

const codesOf = (replies: Record<string, Reply>) =>
  Object.fromEntries(
    Object.entries(replies).flatMap(([field, { errors }]) =>
      errors ? [[field, errors[0]!.extensions.code]] : [],
    ),
  );
const everyField = (kind: Kind, code: string) =>
  Object.fromEntries(Object.keys(variablesFor('')[kind]).map((field) => [field, code]));

beforeAll(async () => {
  owner = await server.newMind();
  const { agent, operator } = owner;
  await push(agent, 'task', 'secret entry', { idempotencyKey: 'key', agent: 'secret writer' });
  await agent.request(documents.RegisterAgentTaskDocument, { input: { uuid: UUID, title: 'secret task' } });
  await agent.request(documents.UpdateLedgerDocument, {
    input: { ...thread, ...task, nextAction: 'secret action', addOpenQuestions: ['secret question'] },
  });
  await operator.request(documents.OpenYoloWindowDocument, { input: thread });
  const asked = await agent.request(documents.AuthorizeToolCallDocument, {
    input: { ...gitPush, agent: 'secret agent' },
  });
  cardId = asked.authorizeToolCall.approval!.id;
  ownersCursor = await cursorOf(agent);
});

test('these tests cover every root field, and introspection needs no key', async () => {
  const schema = buildClientSchema(await server.api().request(getIntrospectionQuery()));
  for (const [kind, fields] of Object.entries(variablesFor(''))) {
    // Signing in and out do not depend on the caller's role, so they have tests of their own.
    const others = kind === 'mutation' ? ['redeemSignInLink', 'signOut'] : [];
    expect([...Object.keys(fields), ...others].sort()).toEqual(
      Object.keys(schema.getRootType(kind as any)!.getFields()).sort(),
    );
  }
});

describe.each(['http', 'websocket'] as const)('over %s', (transport) => {
  test.each([undefined, 'wl_unknown', 'not.a.token'])(
    'with the key %s, everything is UNAUTHENTICATED',
    async (key) => {
      for (const kind of ['query', 'mutation', 'subscription'] as const) {
        expect(codesOf(await tryAll(server.api(key), kind, transport))).toEqual(
          everyField(kind, 'UNAUTHENTICATED'),
        );
      }
    },
  );

  test('a viewer reads everything and writes nothing', async () => {
    expect(codesOf(await tryAll(owner.viewer, 'query', transport))).toEqual({});
    expect(codesOf(await tryAll(owner.viewer, 'mutation', transport))).toEqual(
      everyField('mutation', 'FORBIDDEN'),
    );
    expect(await cursorOf(owner.viewer)).toBe(ownersCursor);
  });

  test('an agent can do all but delete or steer a thread, decide a card, open YOLO and set the policy', async () => {
    const { agent } = await server.newMind();
    await push(agent, 'task', 'x');
    const codes = codesOf(await tryAll(agent, 'mutation', transport));
    expect(codes).toEqual({
      deleteThread: 'FORBIDDEN',
      answerQuestion: 'FORBIDDEN',
      sendMessage: 'FORBIDDEN',
      holdThread: 'FORBIDDEN',
      releaseThread: 'FORBIDDEN',
      decideApproval: 'FORBIDDEN',
      startRun: 'FORBIDDEN',
      endGrant: 'NOT_FOUND',
      openYoloWindow: 'FORBIDDEN',
      setGatePolicy: 'FORBIDDEN',
    });
  });

  test("to another mind, the owner's data is like data that does not exist", async () => {
    const { operator } = await server.newMind();
    const reads = await tryAll(operator, 'query', transport);
    const none = { nodes: [] };
    expect(Object.assign({}, ...Object.values(reads).map(({ data }) => data))).toMatchObject({
      ...{ node: null, nodes: [null] },
      ...{ worklog: null, agentTask: null, ledger: null, approval: null, yoloWindow: null },
      ...{ worklogs: none, entries: none, searchEntries: none, events: none, ledgers: none, approvals: none },
      ...{ agentTasks: none, agents: none, questions: none, stats: { worklogs: 0, entries: 0, byAgent: [] } },
      ...{ thread: null, unfinishedWork: [], threads: { ...none, totalCount: 0 } },
      resolveContinuation: { outcome: 'CLARIFY', ledger: null },
    });

    const writes = await tryAll(operator, 'mutation', transport);
    expect(codesOf(writes)).toEqual({
      closeWorklog: 'TASK_NOT_FOUND',
      deleteWorklog: 'TASK_NOT_FOUND',
      deleteThread: 'NOT_FOUND',
      answerQuestion: 'NOT_FOUND',
      sendMessage: 'NOT_FOUND',
      holdThread: 'NOT_FOUND',
      releaseThread: 'NOT_FOUND',
      decideApproval: 'NOT_FOUND',
      endGrant: 'NOT_FOUND',
    });
    expect(JSON.stringify([reads, writes])).not.toContain('secret');
    expect(await cursorOf(owner.viewer)).toBe(ownersCursor);
  });
});

test.each(['subscribe', 'listen'] as const)(
  "through %s, a viewer gets its own mind's changes and no other's",
  async (open) => {
    const [own, other] = [await server.newMind(), await server.newMind()];
    const { messageReceived: _takesMessages, ...watched } = variablesFor('').subscription;
    const streams = await Promise.all(
      Object.entries(watched).map(([field, variables]) => own.viewer[open](documentOf(field), variables)),
    );
    for (const [{ agent }, text] of [
      [other, 'theirs'],
      [own, 'ours'],
    ] as const) {
      await agent.request(documents.UpdateLedgerDocument, { input: { ...thread, nextAction: text } });
      await push(agent, 'task', text);
    }
    expect(await Promise.all(streams.map((stream) => stream.next()))).toMatchObject([
      { activity: { ledger: { nextAction: 'ours' } } },
      { entryAdded: { content: 'ours' } },
      { ledgerChanged: { nextAction: 'ours' } },
    ]);
    await Promise.all(streams.map((stream) => stream.close()));
  },
);

test('introspection opens no door for the fields beside it', async () => {
  for (const query of [
    '{ __typename viewer { mind } }',
    '{ __typename ...F } fragment F on Query { ... { viewer { mind } } }',
  ]) {
    await expect(server.api().request(query)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  }
});

test('a sign-in link works once, in its own mind, and no other key passes for one', async () => {
  const [own, other] = [await server.newMind(), await server.newMind()];
  const link = await server.services.keys.createSignInLink(own.name, 'person');
  const redeem = (api: Api, key: string | undefined) =>
    api.request('mutation ($key: String!) { redeemSignInLink(input: { key: $key }) { key } }', { key });
  const refused = { code: 'UNAUTHENTICATED' };
  await expect(redeem(server.api(), link)).rejects.toMatchObject(refused);
  await expect(redeem(other.operator, link)).rejects.toMatchObject(refused);
  await expect(redeem(own.agent, own.agent.key)).rejects.toMatchObject(refused);

  const session = server.api((await redeem(server.api(link), link)).redeemSignInLink.key);
  expect(await session.request('{ viewer { mind role } }')).toEqual({
    viewer: { mind: own.name, role: 'OPERATOR' },
  });
  await expect(redeem(own.viewer, link)).rejects.toMatchObject(refused);
  await expect(redeem(server.api(link), link)).rejects.toMatchObject(refused);
});

test('a sign-in link is no bearer key, and signing out revokes what it gave', async () => {
  const own = await server.newMind();
  const link = await server.services.keys.createSignInLink(own.name, 'person');
  const redeem = `redeemSignInLink(input: { key: "${link}" }) { key }`;
  const yolo = 'openYoloWindow(input: { threadId: "t" }) { __typename }';
  const refused = { code: 'UNAUTHENTICATED' };
  for (const operation of ['{ viewer { role } }', `mutation { ${yolo} ${redeem} }`]) {
    await expect(server.api(link).request(operation)).rejects.toMatchObject(refused);
  }
  const rest = await fetch(`${server.url}/mcp`, {
    method: 'POST',
    headers: { authorization: `Bearer ${link}` },
  });
  expect(rest.status).toBe(401);

  const session = server.api((await server.api(link).request(`mutation { ${redeem} }`)).redeemSignInLink.key);
  const signOut = async (api: Api) => (await api.request('mutation { signOut { revoked } }')).signOut.revoked;
  expect(await signOut(session)).toBe(true);
  await expect(session.request('{ viewer { role } }')).rejects.toThrow('revoked');
  expect([await signOut(own.agent), await signOut(own.agent)]).toEqual([false, false]);
});

import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import * as op from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { push } from '../support/worklogs.ts';

const server = useTestServer();
const NODES = 'query ($ids: [ID!]!) { nodes(ids: $ids) { __typename id } }';
const ONE_OF_EACH = `fragment N on Node { __typename id }
{
  viewer { ...N }
  worklog(taskId: "t") { ...N lastEntry { ...N } }
  ledger(threadId: "c") { ...N steps { ...N } }
  thread(threadId: "c") { ...N turns { nodes { ...N } } messages { nodes { ...N } } }
  questions { nodes { ...N } }
  agentTasks { nodes { ...N } }
  agents { nodes { ...N } }
  yoloWindow(threadId: "c") { ...N }
  approvals { nodes { ...N } }
  events(first: 1) { nodes { ...N } }
}`;

const nodesIn = (value: any): { __typename: string; id: string }[] =>
  typeof value === 'object' && value !== null
    ? [
        ...(value.id ? [{ __typename: value.__typename, id: value.id }] : []),
        ...Object.values(value).flatMap(nodesIn),
      ]
    : [];

async function filledMind() {
  const mind = await server.newMind();
  const { agent, operator } = mind;
  await push(agent, 't', 'Hello', { agent: 'builder' });
  await agent.request(op.RegisterAgentTaskDocument, { input: { title: 'Ship' } });
  await agent.request(op.UpdateLedgerDocument, {
    input: { threadId: 'c', goal: 'Ship', plan: ['Test'], addOpenQuestions: ['Which region?'] },
  });
  await agent.request(op.BeginTurnDocument, { input: { threadId: 'c', message: 'Ship the release' } });
  await agent.request(op.AuthorizeToolCallDocument, {
    input: { threadId: 'c', tool: 'Bash', command: 'git push' },
  });
  await operator.request(op.OpenYoloWindowDocument, { input: { threadId: 'c' } });
  await operator.request('mutation { sendMessage(input: { threadId: "c", text: "Hello" }) { __typename } }');
  return { ...mind, nodes: nodesIn(await mind.viewer.request(ONE_OF_EACH)) };
}

let owner: TestMind & { nodes: ReturnType<typeof nodesIn> };
beforeAll(async () => {
  owner = await filledMind();
});

test('every type of Node is found again by its id', async () => {
  const { __type } = await owner.viewer.request('{ __type(name: "Node") { possibleTypes { name } } }');
  const types = owner.nodes.map((node) => node.__typename);
  expect(types.sort()).toEqual(__type.possibleTypes.map(({ name }) => name).sort());
  const ids = owner.nodes.map(({ id }) => id);
  expect((await owner.viewer.request(NODES, { ids })).nodes).toEqual(owner.nodes);
});

test('another mind finds none of them, and its own look-alikes have other ids', async () => {
  const other = await filledMind();
  const ids = owner.nodes.map(({ id }) => id);
  expect((await other.operator.request(NODES, { ids })).nodes).toEqual(ids.map(() => null));
  expect(other.nodes.filter(({ id }) => ids.includes(id))).toEqual([]);
  await expect(server.api().request(NODES, { ids })).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

test('an id that names nothing gives null, whatever it holds', async () => {
  const altered = owner.nodes.flatMap(({ id }) => [
    id.slice(0, -1),
    `${id}A`,
    Buffer.concat([Buffer.from(id, 'base64url'), Buffer.from('\0')]).toString('base64url'),
    Buffer.concat([Buffer.from(id, 'base64url'), Buffer.alloc(300, 'x')]).toString('base64url'),
  ]);
  const ids = ['', ' ', '\0', 'é', '0'.repeat(32), 'e2-000000000000', 'x'.repeat(100_000), ...altered];
  expect((await owner.viewer.request(NODES, { ids })).nodes).toEqual(ids.map(() => null));
});

test("a viewer's id finds only that caller, and a deleted worklog is gone with its entries", async () => {
  const { agent, nodes } = await filledMind();
  await agent.request(op.DeleteWorklogDocument, { input: { taskId: 't' } });
  const ids = nodes.filter((node) => /Viewer|Worklog|Entry/.test(node.__typename)).map(({ id }) => id);
  expect((await agent.request(NODES, { ids })).nodes).toEqual([null, null, null]);
});

test('cost counts what a fragment on a type asks for, once for each id', async () => {
  const query = `query ($ids: [ID!]!) { nodes(ids: $ids) { ...W } }
    fragment W on Node { ... on Worklog { entries(first: 500) { nodes { content } } } }`;
  const refusal = (count: number) => owner.viewer.send(query, { ids: Array(count).fill('x') });
  expect((await refusal(2)).errors).toBeUndefined();
  expect((await refusal(500)).errors).toMatchObject([{ extensions: { limit: 'queryCost' } }]);
  expect((await refusal(501)).errors).toMatchObject([{ extensions: { limit: 'pageSize' } }]);
});

test('relay-compiler accepts a refetchable fragment, and the server answers its query', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'worklog-relay-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, 'schema.graphql'),
    readFileSync(new URL('../../schema.graphql', import.meta.url)),
  );
  writeFileSync(
    join(folder, 'relay.config.json'),
    JSON.stringify({ src: '.', schema: 'schema.graphql', language: 'javascript' }),
  );
  writeFileSync(
    join(folder, 'Log.js'),
    `graphql\`
      fragment Log_worklog on Worklog @refetchable(queryName: "LogQuery")
      @argumentDefinitions(count: { type: "Int", defaultValue: 20 }, cursor: { type: "String" }) {
        entries(first: $count, after: $cursor) @connection(key: "Log_entries") { edges { node { content } } }
      }\`;`,
  );
  await promisify(execFile)(createRequire(import.meta.url)('relay-compiler'), [], { cwd: folder });
  expect(readdirSync(join(folder, '__generated__'))).toContain('LogQuery.graphql.js');
  const artifact = readFileSync(join(folder, '__generated__/LogQuery.graphql.js'), 'utf8');
  const query = JSON.parse(/"text": (".*")/.exec(artifact)![1]!);
  const { id } = owner.nodes.find((node) => node.__typename === 'Worklog')!;
  expect((await owner.viewer.request(query, { id })).node.entries.edges).toMatchObject([
    { node: { content: 'Hello' } },
  ]);
});

test('a step keeps its id when another is put before it', async () => {
  const { agent } = await server.newMind();
  const plan = async (...plan: string[]) =>
    (
      await agent.request(
        'mutation ($plan: [String!]) { updateLedger(input: { threadId: "t", plan: $plan }) { ledger { steps { id } } } }',
        { plan },
      )
    ).updateLedger.ledger.steps.map(({ id }) => id);
  const before = await plan('Test', 'Fix', 'Test');
  const after = await plan('Read', 'Test', 'Fix', 'Test');
  expect(after.slice(1)).toEqual(before);
  expect(new Set(after).size).toBe(4);
  const { node } = await agent.request('query ($id: ID!) { node(id: $id) { ... on Step { number text } } }', {
    id: before[1],
  });
  expect(node).toEqual({ number: 3, text: 'Fix' });
});

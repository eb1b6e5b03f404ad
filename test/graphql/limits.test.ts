import { once } from 'node:events';
import { beforeAll, describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { type Api, ApiError, dataOf } from '../support/api.ts';
import * as documents from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { cursorOf, numbered, push, pushAll } from '../support/worklogs.ts';

const MIB = 1024 * 1024;
const server = useTestServer();
let agent: Api;

const times = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join(' ');
const nested = (levels: number, open: string, inner: string, close: string) =>
  open.repeat(levels) + inner + close.repeat(levels);
const longText = 'x'.repeat(MIB + 1);

async function overWebsocket(query: unknown, variables?: any) {
  const client = agent.socket();
  try {
    return dataOf<any>((await client.iterate({ query: String(query), variables }).next()).value);
  } catch (reason) {
    throw Array.isArray(reason) ? new ApiError(reason[0]) : reason;
  } finally {
    await client.dispose();
  }
}

const TRANSPORTS = {
  http: (query: any, variables?: any) => agent.request(query, variables),
  websocket: overWebsocket,
};

const input = (fields: object) => ({ input: { threadId: 'c', ...fields } });

const EXCESSES: [string, string, unknown, object?][] = [
  [
    'a deep query',
    'queryDepth',
    `{ worklog(taskId: "t") { ${nested(6, 'lastEntry { worklog {', 'id', '} }')} } }`,
  ],
  [
    'depth hidden in fragments',
    'queryDepth',
    `{ ledger(threadId: "c") { ...F0 } } ${times(20, (n) => `fragment F${n} on Ledger { supersededBy { ...F${n + 1} } }`)} fragment F20 on Ledger { id }`,
  ],
  [
    'nesting that would overflow the parser',
    'queryDepth',
    `{ entries(kinds: ${nested(9000, '[', 'NOTE', ']')}) { __typename } }`,
  ],
  ['a wide query', 'queryFields', `{ viewer { ${times(1001, (n) => `a${n}: mind`)} } }`],
  ['one field many times', 'queryFields', `{ ${times(5000, () => '__typename')} }`],
  [
    'many aliased lookups',
    'queryFieldsWithArguments',
    `{ ${times(101, (n) => `a${n}: worklog(taskId: "t") { id }`)} }`,
  ],
  ['a flood of tokens', 'queryTokens', `{ entries(kinds: [${times(30_000, () => 'NOTE')}]) { __typename } }`],
  ['a huge alias', 'identifierCharacters', `{ ${'a'.repeat(MIB)}: __typename }`],
  [
    'fragments that double',
    'queryCost',
    `{ ...F0 } ${times(40, (n) => `fragment F${n} on Query { ...F${n + 1} ...F${n + 1} }`)} fragment F40 on Query { viewer { mind } }`,
  ],
  [
    'pages inside pages',
    'queryCost',
    '{ worklogs(first: 500) { nodes { entries(first: 500) { nodes { content } } } } }',
  ],
  [
    'page sizes in variables',
    'queryCost',
    'query ($a: Int, $b: Int = 500) { worklogs(last: $a) { nodes { entries(first: $b) { nodes { id } } } } }',
    { a: 500 },
  ],
  [
    'aliased introspection',
    'queryCost',
    `{ ${times(100, (n) => `a${n}: __schema { types { fields { ...F } } }`)} } fragment F on __Field { ${times(50, (n) => `b${n}: name`)} }`,
  ],
  ['a page of 501', 'pageSize', '{ events(first: 501) { nodes { cursor } } }'],
  ['a page of long entries', 'responseBytes', '{ entries(taskId: "big", first: 500) { nodes { content } } }'],
  ['a long transcript', 'responseBytes', '{ worklog(taskId: "big") { transcript } }'],
  [
    'aliased content',
    'responseBytes',
    `{ entries(taskId: "big", first: 1) { nodes { ${times(100, (n) => `a${n}: content`)} } } }`,
  ],
  [
    'aliased findings',
    'responseBytes',
    `{ ledger(threadId: "full") { ${times(200, (n) => `a${n}: findings`)} } }`,
  ],
  [
    'one command parsed many times',
    'responseBytes',
    `query ($c: String!) { ${times(50, (n) => `a${n}: classifyCommand(command: $c) { class }`)} }`,
    { c: 'x'.repeat(MIB) },
  ],
  [
    'long content',
    'contentBytes',
    documents.PushEntryDocument,
    { input: { taskId: 't', content: 'x'.repeat(262_145) } },
  ],
  [
    'a long agent',
    'agentCharacters',
    documents.PushEntryDocument,
    { input: { taskId: 't', content: 'x', agent: 'x'.repeat(129) } },
  ],
  [
    'a long thread id',
    'identifierCharacters',
    documents.BeginTurnDocument,
    input({ threadId: 'x'.repeat(201), message: 'x' }),
  ],
  ['a long goal', 'lineCharacters', documents.UpdateLedgerDocument, input({ goal: 'x'.repeat(1001) })],
  [
    'a long plan',
    'listItems',
    documents.UpdateLedgerDocument,
    input({ plan: times(201, String).split(' ') }),
  ],
  ['a long message', 'textBytes', documents.BeginTurnDocument, input({ message: longText })],
  ['a long reply', 'textBytes', documents.RecordReplyDocument, input({ reply: longText })],
  [
    'a long command',
    'textBytes',
    documents.AuthorizeToolCallDocument,
    input({ tool: 'Bash', command: longText }),
  ],
  [
    'a long request',
    'requestBytes',
    documents.PushEntriesDocument,
    { input: { entries: Array(17).fill({ taskId: 't', content: 'x'.repeat(262_144) }) } },
  ],
];

beforeAll(async () => {
  ({ agent } = await server.newMind());
  for (let count = 0; count < 65; count++) await push(agent, 'big', '-'.repeat(262_144));
  await pushAll(agent, numbered('t', 500));
  const addFindings = Array.from({ length: 200 }, (_, index) => `${index}`.padEnd(1000, '.'));
  await agent.request(documents.UpdateLedgerDocument, { input: { threadId: 'full', addFindings } });
});

describe.each(Object.entries(TRANSPORTS))('over %s', (_, send) => {
  test.each(EXCESSES)(
    '%s is refused, naming %s, and nothing is stored',
    async (_, limit, query, variables) => {
      const before = await cursorOf(agent);
      await expect(send(query, variables)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED', limit });
      expect(await cursorOf(agent)).toBe(before);
    },
  );

  test('a page of 500 passes in every list', async () => {
    const { EventsDocument, WorklogsDocument, LedgersDocument, ApprovalsDocument, EntriesDocument } =
      documents;
    for (const query of [EventsDocument, WorklogsDocument, LedgersDocument, ApprovalsDocument]) {
      await expect(send(query, { first: 500 })).resolves.toBeTruthy();
    }
    expect((await send(EntriesDocument, { first: 500 })).entries.nodes).toHaveLength(500);
  });
});

test('a write whose result is too large says that it was stored', async () => {
  const mutation =
    'mutation { pushEntry(input: { taskId: "big", content: "x" }) { worklog { transcript } } }';
  await expect(agent.request(mutation)).rejects.toThrow(/^The write was stored/);
  expect((await push(agent, 'big', 'y')).entry.number).toBe(67);
});

test('a socket holds 100 subscriptions, and one that ends makes room', async () => {
  const client = agent.socket();
  const open = () =>
    client.iterate({ query: 'subscription { ledgerChanged(threadId: "full") { version } }' });
  const streams = Array.from({ length: 100 }, open);
  for (const stream of streams) expect((await stream.next()).value.errors).toBeUndefined();
  expect((await open().next()).value.errors[0].extensions).toEqual({
    code: 'LIMIT_EXCEEDED',
    limit: 'subscriptionsPerSocket',
  });
  await streams[0]!.return!();
  expect((await open().next()).value.errors).toBeUndefined();
  await client.dispose();
});

test('a websocket message far past the limit closes the socket', async () => {
  const socket = new WebSocket(agent.endpoint.replace('http', 'ws'), 'graphql-transport-ws').on(
    'error',
    () => {},
  );
  await once(socket, 'open');
  socket.send('x'.repeat(9 * MIB));
  expect(await new Promise((resolve) => socket.on('close', resolve))).toBe(1009);
});

import { once } from 'node:events';
import { SignJWT } from 'jose';
import { expect, it } from 'vitest';
import { Api } from '../support/api.ts';
import * as op from '../support/generated/graphql.ts';
import { rawSocket } from './raw-socket.ts';
import { databaseForTest, processForTest } from './support.ts';

const SECRET = 'confidential';
const env = {
  WORKLOG_LOG_LEVEL: 'debug',
  WORKLOG_ALLOW_QUERY_KEY: 'true',
  WORKLOG_JWT_SECRET: `${SECRET}-and-long-enough-to-sign-with`,
  WORKLOG_METRICS_TOKEN: `${SECRET}-token`,
};

/** Sends the secret through every interface, well formed and not. The answers do not matter here. */
async function useEverything(origin: string, api: Api) {
  const threadId = 'thread';
  const entry = { taskId: 'task', content: SECRET, title: SECRET };
  const send = (operation: any, input: object) => api.send<any, any>(operation, { input });
  const call = async (path: string, body?: string) => {
    const headers = { ...api.headers, accept: 'application/json, text/event-stream' };
    await (await fetch(origin + path, body ? { method: 'POST', headers, body } : {})).text();
  };
  await send(op.PushEntryDocument, entry);
  await send(op.PushEntryDocument, { ...entry, kind: SECRET });
  await send(op.UpdateLedgerDocument, { threadId, goal: SECRET });
  await send(op.BeginTurnDocument, { threadId, message: SECRET, turnId: 'turn' });
  await send(op.RecordReplyDocument, { threadId, reply: `Next: ${SECRET}.` });
  await send(op.AuthorizeToolCallDocument, { threadId, tool: 'Bash', command: `git push ${SECRET}` });
  await api.send(op.SearchEntriesDocument, { text: SECRET });
  await api.send(`{ ${SECRET}`);
  await call(`/worklog/push?task_id=task&content=${SECRET}&key=${api.key}`);
  for (const path of ['/graphql', '/worklog/task', '/mcp']) await call(path, `{"${SECRET}`);
  const params = { name: 'worklog_push', arguments: { task_id: 'task', content: SECRET } };
  await call('/mcp', JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));

  const socket = await rawSocket(api);
  socket.subscribe(
    1,
    `mutation { pushEntry(input: { taskId: "task", content: "${SECRET}" }) { duplicate } }`,
  );
  socket.send(SECRET);
  await once(socket, 'close');
}

it('logs are JSON lines that hold no key and no content, even when the store is broken', async () => {
  const database = await databaseForTest();
  const { server, agent } = await processForTest(database, { env });
  const welcome = server.stdout;
  const jwt = await new SignJWT({ sub: 'user', mind: 'default' })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(Buffer.from(env.WORKLOG_JWT_SECRET));
  for (const key of [agent.key, jwt, `wl_${SECRET}`, SECRET])
    await useEverything(server.url, new Api(server.url, key));

  await database.sql(`UPDATE "Ledger" SET "body" = '${SECRET}'`);
  await database.sql(`UPDATE "Receipt" SET "body" = '${SECRET}'`);
  await useEverything(server.url, agent);
  for (const table of ['Entry', 'Ledger', 'Approval'])
    await database.sql(`ALTER TABLE "${table}" RENAME TO "Lost${table}"`);
  await useEverything(server.url, agent);
  await server.stop();

  const lines = server.stderr.trimEnd().split('\n');
  const messages = lines.map((line) => JSON.parse(line).msg);
  expect(messages).toEqual(
    expect.arrayContaining(['A request ended', 'A turn is degraded', 'A GraphQL operation failed']),
  );
  const secrets = [SECRET, agent.key!.slice(3), jwt.split('.')[2]!];
  expect(lines.filter((line) => secrets.some((secret) => line.includes(secret)))).toEqual([]);
  expect(server.stdout).toBe(welcome);
});

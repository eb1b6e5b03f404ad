import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { Webhook as Verifier } from 'standardwebhooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { WebhookFormat, WebhookTopic } from '../../src/domain/webhook.ts';
import { webhookService } from '../../src/services/activity/webhooks.ts';
import { openDatabase } from '../../src/store/open-database.ts';
import { Store } from '../../src/store/store.ts';
import { Chat, MINUTE, newChat } from '../ledger/chat.ts';
import { isPostgres } from '../support/database.ts';
import { runCli } from '../support/process.ts';
import { startTestServer, type TestServerOptions } from '../support/server.ts';
import { pushAll } from '../support/worklogs.ts';

interface Received {
  url: string;
  headers: IncomingHttpHeaders & Record<string, any>;
  body: string;
  /** Null: it was left without an answer. */
  status: number | null;
}

async function startReceiver() {
  const received: Received[] = [];
  const receiver = {
    url: '',
    received,
    replyHeaders: {} as Record<string, string>,
    statusFor: (_body: string): number | null => 204,
    async after(count: number) {
      await expect.poll(() => received.length, { timeout: 15_000 }).toBeGreaterThanOrEqual(count);
      return received;
    },
    /** The commands of the cards that it took, in order. */
    taken: () =>
      received
        .filter(({ status }) => status === 204)
        .map(({ body }) => JSON.parse(body).data.approval.command),
  };
  const http = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const status = receiver.statusFor(body);
    received.push({ url: request.url!, headers: request.headers, body, status });
    if (status !== null)
      response.writeHead(status, { location: '/elsewhere', ...receiver.replyHeaders }).end();
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close().closeAllConnections());
  receiver.url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return receiver;
}

async function start(options?: TestServerOptions) {
  const receiver = await startReceiver();
  const server = await startTestServer(options);
  onTestFinished(() => server.close());
  const chat = await newChat(server);
  const cli = (...args: string[]) =>
    runCli(['webhook', ...args], { env: { WORKLOG_DATABASE_URL: server.database.url } });
  const addByCli = async (url: string, ...args: string[]) =>
    JSON.parse((await cli('add', url, '--mind', chat.mind.name, '--json', ...args)).stdout);
  /** What the CLI does, without the cost of a process. */
  async function add(url = receiver.url, format: WebhookFormat = 'standard', others: WebhookTopic[] = []) {
    const store = new Store(await openDatabase(server.database.url));
    const webhook = { mind: chat.mind.name, url, format, topics: ['APPROVAL_WAITING' as const, ...others] };
    return webhookService(store)
      .add(webhook)
      .finally(() => store.close());
  }
  const stored = async () => (await server.database.sql('SELECT * FROM "Webhook"'))[0];
  /** Skips each backoff until the condition holds. */
  const hurry = (condition: () => boolean) =>
    expect
      .poll(
        async () => {
          const { failures, leaseUntil } = await stored();
          const wait = Number(leaseUntil) - server.now();
          if (failures > 0 && wait > 0 && wait < 17_000) server.advanceClock(wait);
          return condition();
        },
        { timeout: 30_000 },
      )
      .toBe(true);
  return { receiver, server, chat, cli, add, addByCli, hurry, stored };
}

test("by default a mind's new cards are sent, signed and with a link, until the webhook is removed", async () => {
  const { receiver, server, chat, cli, addByCli } = await start({
    env: { WORKLOG_PUBLIC_URL: 'https://ledger.example/ops/' },
  });
  await chat.ask('git tag before');
  const { id, secret } = await addByCli(`${receiver.url}/secret-path`);
  await (await newChat(server)).ask('git tag of-another-mind');
  await chat.openYolo();
  const card = await chat.approved('git push https://me:hunter2x9@example.com/app.git');
  await chat.ask('git tag second');

  const [first] = await receiver.after(2);
  expect(receiver.taken()).toEqual([card.command, 'git tag second']);
  expect(first!.body).not.toContain('hunter2x9');
  expect(new Verifier(secret).verify(first!.body, first!.headers)).toMatchObject({
    type: 'approval.waiting',
    data: {
      mind: chat.mind.name,
      link: `https://ledger.example/ops/#/approvals?id=${card.id}`,
      approval: { id: card.id },
    },
  });

  expect((await cli('test', id)).code).toBe(0);
  expect(JSON.parse(receiver.received[2]!.body).type).toBe('webhook.test');
  const { stdout } = await cli('list');
  expect(stdout).toMatch(new RegExp(`^${id} .* standard .*last delivered`));
  expect(stdout).not.toMatch(/secret-path|whsec_/);

  await cli('remove', id);
  await addByCli(`${receiver.url}/chosen`, '--events', 'yolo-changed,APPROVAL_CHANGED');
  await chat.ask('git tag third');
  await chat.closeYolo();
  const later = (await receiver.after(5)).slice(3);
  expect(later.map(({ url, body }) => [url, JSON.parse(body).type]).sort()).toEqual([
    ['/chosen', 'approval.changed'],
    ['/chosen', 'yolo.changed'],
  ]);
});

test('in Slack and ntfy, stored text stays text', async () => {
  const { receiver, server, chat, add, addByCli } = await start();
  await add(`${receiver.url}/slack`, 'slack');
  await addByCli(`${receiver.url.replace('//', '//me:p%40ss@')}/topic?priority=4`, '--format', 'NTFY');
  const command = 'git commit -m "<!channel> <https://a.example|*b*> & \u202e\r\nWhy: كمّل"';
  const { id } = (await chat.ask(`${command} #${'語'.repeat(9000)}`, { agent: '<@U1>\nClick: x' })).approval!;
  const link = `${server.url}/#/approvals?id=${id}`;

  const [slack, ntfy] = (await receiver.after(2)).toSorted((a, b) => a.url.localeCompare(b.url));
  const { text, blocks } = JSON.parse(slack!.body);
  expect([text, blocks[0].text.text]).toEqual(Array(2).fill(`<${link}|A call waits for approval>`));
  expect(blocks[1].text).toMatchObject({
    type: 'plain_text',
    text: expect.stringContaining('&lt;!channel&gt;'),
  });
  expect(blocks[1].text.text).not.toMatch(/[<>\u202e]/);

  expect(ntfy).toMatchObject({
    url: '/topic?priority=4',
    headers: { title: 'A call waits for approval', click: link, authorization: `Basic ${btoa('me:p@ss')}` },
  });
  expect(ntfy!.body).toContain('<U+202E><U+000D>\n| Why: كمّل');
  expect(ntfy!.body).toContain('Asked by: <@U1> Click: x');
  expect(Buffer.byteLength(ntfy!.body)).toBeLessThan(4096);
});

test('a failed message is retried under the same id, in order and across a restart', async () => {
  const { receiver, server, chat, cli, add, hurry } = await start();
  const { id } = await add();
  receiver.statusFor = () => 307;
  await chat.ask('git tag one');
  await chat.ask('git tag two');
  await receiver.after(1);
  expect(await cli('test', id)).toMatchObject({ code: 1, stderr: expect.stringContaining('307') });
  expect((await cli('list')).stdout).toContain('status 307');

  await server.stop();
  receiver.statusFor = () => 204;
  await server.start();
  await hurry(() => receiver.taken().length === 2);
  expect(receiver.taken()).toEqual(['git tag one', 'git tag two']);
  const attempts = receiver.received.filter(({ body }) => body.includes('git tag one'));
  expect(new Set(attempts.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect(receiver.received.map(({ url }) => url)).not.toContain('/elsewhere');
});

test('a message that the receiver keeps refusing is given up, and the next one goes out', async () => {
  const { receiver, server, chat, add, hurry } = await start();
  await add();
  receiver.statusFor = (body) => (body.includes('git tag bad') ? 400 : 204);
  await chat.ask('git tag bad');
  await chat.ask('git tag good');
  await hurry(() => receiver.taken().length === 1);
  expect(receiver.received.map(({ status }) => status)).toEqual([400, 400, 400, 400, 400, 204]);
  expect(server.logs).toContainEqual(expect.objectContaining({ msg: 'A webhook event was given up' }));
});

test.each([
  ['seconds', () => '600'],
  ['a date', (now: number) => new Date(now + 601_000).toUTCString()],
])('Retry-After in %s pauses cards and other events alike', async (_, header) => {
  const { receiver, server, chat, add, stored } = await start();
  await add(receiver.url, 'standard', ['YOLO_CHANGED']);
  receiver.statusFor = () => 429;
  receiver.replyHeaders = { 'retry-after': header(server.now()) };
  await chat.ask('git tag one');
  await expect.poll(stored).toMatchObject({ failures: 1 });

  receiver.statusFor = () => 204;
  server.advanceClock(9 * MINUTE);
  await chat.openYolo();
  // A new card makes the server look for work at once, and a stop waits for what that began.
  await chat.ask('git tag two');
  await server.restart();
  expect(receiver.received).toHaveLength(1);
  server.advanceClock(2 * MINUTE);
  await receiver.after(4);
});

test('after a 410 nothing more is sent, and the list and the log say so', async () => {
  const { receiver, server, chat, cli, add } = await start();
  await add();
  receiver.statusFor = () => 410;
  await chat.ask('git tag one');
  await expect.poll(() => server.logs.map(({ msg }) => msg).join()).toContain('A webhook was stopped');
  server.advanceClock(60 * MINUTE);
  await chat.ask('git tag two');
  expect((await cli('list')).stdout).toMatch(/Stopped at .* status 410/);
  expect(receiver.received).toHaveLength(1);
});

test("a backlog of other events does not hold up a card's notice", async () => {
  const { receiver, chat, add } = await start();
  await add(receiver.url, 'standard', ['ENTRY_ADDED']);
  receiver.statusFor = (body) => (body.includes('entry.added') ? null : 204);
  await pushAll(
    chat.mind.agent,
    Array.from({ length: 50 }, () => ({ taskId: 'busy', content: 'step' })),
  );
  await receiver.after(1);
  await chat.ask('git tag urgent');
  await receiver.after(2);
  expect(receiver.taken()).toEqual(['git tag urgent']);
});

test('webhooks and the key set go through the proxy, except to the hosts in NO_PROXY', async () => {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const asked: string[] = [];
  // It answers by itself, and forwards nothing.
  const proxy = createServer((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    response.end(keys);
  }).on('connect', (request, socket) => {
    asked.push(`CONNECT ${request.url}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const [proxied, direct] = [await startReceiver(), await startReceiver()];
  for (const name of ['http_proxy', 'https_proxy'])
    vi.stubEnv(name, `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
  vi.stubEnv('no_proxy', new URL(direct.url).host);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close().closeAllConnections();
  });

  const { server, chat, add } = await start({
    env: {
      WORKLOG_JWKS_URL: `${proxied.url}/keys`,
      WORKLOG_JWT_AUDIENCE: 'ledger',
      WORKLOG_JWT_ISSUER: 'provider',
    },
  });
  for (const url of [direct.url, `${proxied.url}/plain`, proxied.url.replace('http', 'https')])
    await add(url);
  await chat.ask('git tag one');
  const claims = { sub: 'someone', mind: chat.mind.name, aud: 'ledger', iss: 'provider' };
  const token = await new SignJWT(claims)
    .setProtectedHeader({ alg: 'ES256' })
    .setExpirationTime('1h')
    .sign(privateKey);
  await server.api(token).request('{ viewer { role } }');

  await direct.after(1);
  await expect
    .poll(() => [...new Set(asked)].sort())
    .toEqual([
      `CONNECT ${new URL(proxied.url).host}`,
      `GET ${proxied.url}/keys`,
      `POST ${proxied.url}/plain`,
    ]);
  expect(proxied.received).toEqual([]);
});

test('a receiver that hangs holds up neither the gate nor a shutdown, and loses nothing', async () => {
  const { receiver, server, chat, add } = await start();
  await add();
  receiver.statusFor = () => null;
  await chat.ask('git tag one');
  await receiver.after(1);
  expect(await chat.verdict('git tag two')).toBe('ASK');
  receiver.statusFor = () => 204;
  await server.restart();
  await receiver.after(3);
  expect(receiver.taken()).toEqual(['git tag one', 'git tag two']);
});

test("a dead server's lease runs out, and a card that was deleted meanwhile is left out", async () => {
  const { receiver, server, chat, add } = await start();
  await add();
  await server.database.sql(`UPDATE "Webhook" SET "leaseUntil" = ${server.now() + MINUTE}`);
  await new Chat(chat.mind, 'gone').ask('git tag deleted');
  await chat.mind.operator.request('mutation { deleteThread(input: { threadId: "gone" }) { __typename } }');
  await chat.ask('git tag kept');
  expect(receiver.received).toEqual([]);
  server.advanceClock(MINUTE);
  await receiver.after(1);
  expect(receiver.taken()).toEqual(['git tag kept']);
});

test.runIf(isPostgres)('of two servers, one sends each event', async () => {
  const { receiver, server, chat, add } = await start();
  const second = await startTestServer({ database: server.database });
  onTestFinished(() => second.close());
  await add();
  const chats = [chat, new Chat({ ...chat.mind, agent: second.api(chat.mind.agent.key) })];
  const commands = Array.from({ length: 20 }, (_, index) => `git tag v${index}`);
  for (const [index, command] of commands.entries()) await chats[index % 2]!.ask(command);
  await receiver.after(20);
  expect(receiver.taken()).toEqual(commands);
});

test('a bad address, mind or id is refused with its cause', async () => {
  const { receiver, chat, cli } = await start();
  const failures = await Promise.all([
    cli('add', 'file:///tmp/hook', '--mind', chat.mind.name),
    cli('add', receiver.url, '--mind', 'mistyped'),
    cli('remove', 'nothing'),
  ]);
  expect(failures).toMatchObject(
    ['http or https', 'no mind "mistyped"', 'no such webhook'].map((cause) => ({
      code: 1,
      stderr: expect.stringContaining(cause),
    })),
  );
});

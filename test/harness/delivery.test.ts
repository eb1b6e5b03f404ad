// Facts reach the server in order and once, whatever fails on the way, or the person is told why not.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import { Spool } from '../../src/harness/delivery/spool.ts';
import { digest, LocalState } from '../../src/harness/local-state.ts';
import { all, newClients } from '../client/clients.ts';
import { deadServer, standIn } from '../client/faults.ts';
import { scratchFolder } from '../client/scratch.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { PAYLOADS } from './payloads.ts';
import { newMachine } from './session.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';
const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;
const BINDS_TO_INDEX = /^CONTINUATION BINDING.*add the index/s;

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

function write(path: string, content: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** A conversation behind a proxy. `fault` gives the code of an error to answer a request with, or "down". */
async function behindProxy() {
  const machine = await newMachine(server);
  const proxy = { requests: 0, fault: (_body: string): string | undefined => undefined };
  const { url } = await standIn(async (request, response) => {
    proxy.requests++;
    const body = await text(request);
    const code = proxy.fault(body);
    if (code === 'down') return void response.writeHead(502).end();
    const headers = { 'content-type': 'application/json', authorization: request.headers.authorization! };
    const answer = code
      ? JSON.stringify({ errors: [{ message: 'It failed.', extensions: { code } }] })
      : await (await fetch(`${server.url}/graphql`, { method: 'POST', headers, body })).text();
    response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
  });
  const env = { WORKLOG_URL: url };
  const state = LocalState.of({ url, key: machine.key }, { HOME: machine.home });
  const answerWith = (code?: string) => {
    proxy.fault = () => code;
  };
  const other = (session_id: string, more = {}) =>
    machine.conversation('codex', { session_id }, { env: { ...env, ...more } });
  return {
    ...machine,
    ...machine.conversation('claude-code', {}, { env }),
    url,
    proxy,
    answerWith,
    state,
    other,
  };
}

it('sends a prompt or a reply in one request, and keeps none of their words', async () => {
  const { send, prompt, reply, start, proxy, home } = await behindProxy();
  for (const event of [
    start('startup'),
    prompt(REQUEST),
    reply('It is moved. Next: add the index.'),
    prompt('continue'),
  ])
    await send(event);
  expect(proxy.requests).toBe(4);
  expect(
    filesUnder(home)
      .map((path) => readFileSync(path, 'utf8'))
      .join(),
  ).not.toMatch(/importer|index|continue/);
});

it('spools privately through an outage, in order although the clock goes back, for any hook to send', async () => {
  const { agent, send, prompt, reply, ran, answerWith, home, story, other, contextAfter } =
    await behindProxy();
  answerWith('down');
  await send(prompt(`Deploy it with ${TOKEN} please`));
  await send(
    ran(`curl -H "Authorization: Bearer ${TOKEN}" x`, 'postgres://app:hunter2pass@db/app is down', 7),
  );
  await send(reply(`It failed with ${TOKEN}. Next: drop the old table.`));
  vi.spyOn(performance, 'timeOrigin', 'get').mockReturnValue(performance.timeOrigin - 3600_000);
  await send(prompt('No, keep that table'));
  await send(reply('It stays. Next: add the index.'));
  const spooled = filesUnder(home).map((path) => readFileSync(path, 'utf8'));
  expect(filesUnder(home).filter((path) => statSync(path).mode & 0o077)).toEqual([]);

  answerWith();
  const heir = other('heir');
  await heir.send(heir.start('startup'));
  const entries = await story();
  expect(entries.map((entry) => entry.split(':')[0])).toEqual([
    'Request',
    'Command failed',
    'Reply',
    'Request',
    'Reply',
  ]);
  expect(JSON.stringify([spooled, entries, await all(agent.worklogs())])).not.toMatch(/aB3dE6|hunter2/i);
  expect(await contextAfter(prompt('continue'))).toMatch(BINDS_TO_INDEX);
});

it('records with a disk that takes nothing, and says so when the server is down too', async () => {
  const { send, prompt, reply, answerWith, home, contextAfter } = await behindProxy();
  writeFileSync(join(home, '.local'), 'a file in the way');
  await send(prompt('Clean up the database'));
  await send(reply('It is backed up. Next: drop the old table.'));
  expect((await send(prompt('No, keep that table'))).systemMessage).toBeUndefined();
  await send(reply('It stays. Next: add the index.'));
  expect(await contextAfter(prompt('continue'))).toMatch(BINDS_TO_INDEX);
  answerWith('down');
  expect((await send(prompt('Wait'))).systemMessage).toMatch(/not recorded.*disk/);
});

it('sets the next action aside for a spooled file that was left empty', async () => {
  const { send, prompt, reply, state, contextAfter } = await behindProxy();
  await send(prompt('Clean up the database'));
  await send(reply('It is backed up. Next: drop the old table.'));
  new Spool(state).markLost({ sender: { threadId: 'session' }, facts: [] });
  expect(await contextAfter(prompt('continue'))).not.toMatch(
    /^CONTINUATION BINDING[^\n]*\n[^\n]*drop the old table/,
  );
  expect(new Spool(state).files()).toEqual([]);
});

it('keeps a fact through any number of server faults, and gives up only one that the server cannot take', async () => {
  const { send, prompt, reply, ran, proxy, answerWith, story, contextAfter } = await behindProxy();
  await send(prompt(REQUEST));
  answerWith('INTERNAL_SERVER_ERROR');
  await send(ran('./poison', 'no', 1));
  await send(reply('It is moved. Next: add the index.'));
  for (let hooks = 0; hooks < 3; hooks++) await send(ran('ls'));
  proxy.fault = (body) => (body.includes('poison') ? 'INTERNAL_SERVER_ERROR' : undefined);
  const answer = await send(prompt('continue'));
  expect(answer.hookSpecificOutput.additionalContext).toMatch(BINDS_TO_INDEX);
  expect(answer.systemMessage).toContain('not recorded');
  expect((await story()).map((entry) => entry.split(':')[0])).toEqual(['Request', 'Records lost', 'Reply']);
  expect(await contextAfter(prompt('continue'))).toMatch(BINDS_TO_INDEX);
});

it('names an older server once, and keeps the facts for the upgrade', async () => {
  const { send, prompt, reply, shell, answerWith, contextAfter } = await behindProxy();
  answerWith('GRAPHQL_VALIDATION_FAILED');
  expect((await send(prompt(REQUEST))).systemMessage).toContain('older than this hook');
  expect(JSON.stringify(await send(shell('git push')))).toMatch(/deny.*older than this hook/);
  expect(await send(prompt('And the exporter too'))).toEqual({});
  await send(reply('Both are moved. Next: add the index.'));
  answerWith();
  expect(await contextAfter(prompt('continue'))).toMatch(BINDS_TO_INDEX);
});

it("sends what another key left only if it is the same mind's, and otherwise says where it is", async () => {
  const { send, prompt, reply, answerWith, other, story, mind } = await behindProxy();
  await send(prompt(REQUEST));
  answerWith('down');
  await send(reply('It is moved.'));
  answerWith();
  const stranger = await newClients(server);
  const foreign = other('foreign', { WORKLOG_KEY: stranger.key });
  expect((await foreign.send(foreign.start('startup'))).systemMessage).toMatch(
    /1 record was made with another key/,
  );
  expect(await all(stranger.agent.worklogs())).toEqual([]);
  const rotated = other('rotated', { WORKLOG_KEY: mind.operator.key });
  expect((await rotated.send(rotated.start('startup'))).systemMessage ?? '').not.toContain('another key');
  expect(await story()).toContain('Reply: It is moved.');
});

it('sends what a conversation recorded with a wrong key, once it goes on with the right one', async () => {
  const { other, story } = await behindProxy();
  const [wrong, right] = [other('session', { WORKLOG_KEY: 'wl_typo' }), other('session')];
  await wrong.send(wrong.prompt(REQUEST));
  await wrong.send(wrong.reply('It is moved. Next: add the index.'));
  expect(await right.contextAfter(right.prompt('continue'))).toMatch(BINDS_TO_INDEX);
  expect((await story())[0]).toBe(`Request: ${REQUEST}`);
});

it('says why its own server cannot start, and keeps the log of each try', async () => {
  const home = scratchFolder();
  const [url, database] = [await deadServer(), join(home, 'missing.db')];
  const settings = { url, key: 'wl_key', server: { WORKLOG_DATABASE_URL: `file:${database}` } };
  write(join(home, '.config/worklog/settings.json'), JSON.stringify(settings));
  const log = join(home, '.local/state/worklog/server/log');
  write(log, 'An earlier failure\n');
  const input = JSON.stringify(PAYLOADS.codex.start('startup'));
  const { stdout } = await runCli(['hook', 'codex'], { cwd: home, input, env: { HOME: home } });
  expect(JSON.parse(stdout).systemMessage).toMatch(
    /could not start: .*There is no database at .*missing\.db/,
  );
  expect(readFileSync(log, 'utf8')).toMatch(/^An earlier failure\n.*no database/s);
});

it('names a damaged settings file, and records with what can be read of it', async () => {
  const { conversation, home, key, story } = await newMachine(server);
  const path = join(home, '.config/worklog/settings.json');
  const { send, prompt } = conversation(
    'codex',
    {},
    { env: { WORKLOG_URL: undefined, WORKLOG_KEY: undefined } },
  );
  write(path, `{ "url": "${server.url}", "key": "${key}", }`);
  expect((await send(prompt(REQUEST))).systemMessage).toContain(
    `${path} cannot be used. It is not valid JSON.`,
  );
  expect(await story()).toEqual([`Request: ${REQUEST}`]);
  write(path, '{');
  expect((await send(prompt('More'))).systemMessage).toMatch(/not working.*settings\.json/);
});

it('keeps the deny rules, and forgets conversations, after a silent month', async () => {
  const { operator, send, start, prompt, shell, answerWith, home, state, other, denied } =
    await behindProxy();
  await operator.setGatePolicy({ deny: ['npm publish'] });
  await send(prompt(REQUEST));
  const longAgo = new Date(Date.now() - 31 * 86_400_000);
  for (const path of filesUnder(home)) utimesSync(path, longAgo, longAgo);
  answerWith('down');
  await other('later').send(start('startup'));
  expect(await send(shell('npm publish'))).toEqual(denied(expect.stringContaining('forbids')));
  expect(readdirSync(state.path('conversations'))).toHaveLength(1);
  expect(readdirSync(state.path('working'))).toEqual([]);
});

it('drops tool calls from a full spool before any request or reply, and tells the person', async () => {
  const { send, prompt, reply, answerWith, state, story } = await behindProxy();
  answerWith('down');
  await send(prompt(REQUEST));
  await send(reply('It is moved.'));
  const summary = 'x'.repeat(LIMITS.spoolBytes / 2);
  for (const key of ['a', 'b', 'c'])
    new Spool(state).add({
      sender: { threadId: 'session' },
      facts: [{ key, call: { tool: 'Read', summary: key === 'c' ? summary.slice(1000) : summary } }],
    });
  const spool = new Spool(state);
  const kept = spool.files().map((file) => spool.read(file)!.facts.at(-1)!);
  expect(kept.map((fact) => fact.key.split(':')[0])).toEqual(['prompt', 'reply', 'gap', 'c']);
  spool.remove(spool.files().at(-1)!);
  answerWith();
  expect((await send(prompt('Thanks'))).systemMessage).toContain('The spool filled up');
  expect(await story()).toEqual(expect.arrayContaining([`Request: ${REQUEST}`, 'Reply: It is moved.']));
});

it('delivers what release 0.2 left in the spool', async () => {
  const { state, story, contextAfter, prompt, agent } = await behindProxy();
  const record = (sort: string, content: string) => ({
    type: 'record',
    record: { sort, content, key: `${sort}:1` },
  });
  const reply = 'It is moved. Next: add the index.';
  const items = [
    {
      type: 'lostTurn',
      turnId: 't1',
      message: REQUEST,
      automated: false,
      records: true,
      place: { repository: '/repo' },
    },
    {
      type: 'plan',
      idempotencyKey: 'p',
      update: { plan: ['Move it'], steps: [{ number: 1, status: 'RUNNING' }] },
    },
    record('files', 'src/csv.ts'),
    record('failure', 'npm test\n1 failed'),
    record('commit', `${'a'.repeat(40)} Move the importer`),
    { type: 'renewal' },
    { type: 'reply', turnId: 't1', reply, interrupted: false },
    record('reply', reply),
  ];
  const author = { threadId: 'session', agent: 'claude-code/3fa2c19b' };
  const at = Date.now() - 1000;
  for (const [index, item] of items.entries()) {
    const name = `${at * 1000}.00000000${index}-1.${digest('session')}.100.major`;
    write(state.path('spool', name), JSON.stringify({ ...item, author, at }));
  }
  expect(await contextAfter(prompt('continue'))).toMatch(BINDS_TO_INDEX);
  expect(await story()).toEqual([
    `Request: ${REQUEST}`,
    'Files changed: src/csv.ts',
    'Command failed: npm test\n1 failed',
    `Commit: ${'a'.repeat(40)} Move the importer`,
    `Reply: ${reply}`,
  ]);
  expect((await agent.ledger('session'))?.steps).toMatchObject([{ text: 'Move it' }]);
});

it("reports a killed agent and its last words at another conversation's next hook", async () => {
  const { conversation, home, proxy, url, other, story, thread } = await behindProxy();
  const harness = spawn('sleep', ['60']);
  onTestFinished(() => void harness.kill('SIGKILL'));
  const transcript_path = join(home, 'transcript.jsonl');
  const killed = conversation(
    'claude-code',
    { transcript_path },
    { env: { WORKLOG_URL: url }, parentPid: harness.pid },
  );
  await killed.send(killed.prompt(REQUEST));
  write(
    transcript_path,
    `${JSON.stringify({ type: 'assistant', message: { content: 'Now the slow migration.' } })}\n`,
  );
  harness.kill('SIGKILL');
  await once(harness, 'exit');

  const bodies: string[] = [];
  proxy.fault = (body) => void bodies.push(body);
  const sibling = other('sibling');
  await sibling.send(sibling.ran('ls'));
  expect(bodies.join()).toMatch(new RegExp(`"gone":{[^}]*"pid":${harness.pid}`));
  expect(await thread()).toMatchObject({ state: 'STOPPED', stopReason: 'KILLED' });
  expect(await story()).toContain('Words: Now the slow migration.');
});

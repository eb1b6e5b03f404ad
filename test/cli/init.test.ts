import { exec } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WorklogClient } from '../../src/client/index.ts';
import { isListening, stopServer } from '../../src/harness/background-server.ts';
import { all, newClients } from '../client/clients.ts';
import { deadServer } from '../client/faults.ts';
import { scratchFolder } from '../client/scratch.ts';
import { PAYLOADS } from '../harness/payloads.ts';
import { CLI, runCli, spawnCli, spawnServer } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

vi.setConfig({ testTimeout: 180_000 });

const team = useTestServer();
const { shell, prompt, denied } = PAYLOADS['claude-code'];
const CLAUDE_SETTINGS =
  '{"model":"mine","hooks":{"Stop":[{"hooks":[{"type":"command","command":"say done"}]}]}}';

/** A home with Claude Code's settings, and a PATH that holds nothing but the test's stand-ins. */
async function newUser() {
  const [home, cwd, bin] = [join(scratchFolder(), 'my home'), scratchFolder(), scratchFolder()];
  const url = await deadServer();
  const env = { HOME: home, PATH: bin };
  onTestFinished(async () => void (await stopServer(url, env)));
  const read = (path: string) => readFileSync(join(home, path), 'utf8');
  function write(path: string, text: string) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  write('.claude/settings.json', CLAUDE_SETTINGS);
  mkdirSync(join(home, '.config'));
  const cli = (args: string[], changes = {}, input?: string) =>
    runCli(args, { cwd, input, env: { ...env, ...changes } });
  async function init(...flags: string[]) {
    const result = await cli(['init', '--yes', ...flags], { WORKLOG_PORT: new URL(url).port });
    expect(result.code, result.stdout + result.stderr).toBe(0);
    return result.stdout;
  }
  return {
    ...{ home, cwd, bin, url, env, read, write, cli, init },
    settings: () => JSON.parse(read('.config/worklog/settings.json')),
    hook: async (event: object) =>
      JSON.parse((await cli(['hook', 'claude-code', '--wait', '0'], {}, JSON.stringify(event))).stdout),
    /** Every folder and file with its text, apart from the database and the hooks' own state. */
    files: () =>
      Object.fromEntries(
        (readdirSync(home, { recursive: true }) as string[])
          .filter((path) => !path.startsWith('.local'))
          .map((path) => [path, statSync(join(home, path)).isFile() ? read(path) : null]),
      ),
  };
}

async function redeem(url: string, key: string, bearer = key) {
  const query = 'mutation ($key: String!) { redeemSignInLink(input: { key: $key }) { key expiresAt } }';
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables: { key } }),
  });
  const { data, errors }: any = await response.json();
  return data?.redeemSignInLink?.key ?? errors[0].extensions.code;
}

const keyIn = (output: string) => /#key=(wl_link_\w+)/.exec(output)![1]!;

it('asks first, sets everything up, changes nothing when run again, and undoes it', async () => {
  const { home, url, cli, init, write, read, files, settings, hook } = await newUser();
  write('.gemini/settings.json', '{\n  // mine\n  "theme": "dark"\n}\n');
  write('.config/opencode/opencode.jsonc', '{ "model": "mine", }');
  const before = files();
  const refused = await cli(['init', '--port', new URL(url).port], {}, 'n\n');
  expect(refused).toMatchObject({ code: 1, stdout: expect.stringContaining("add Claude Code's hooks") });
  expect([files(), existsSync(join(home, '.local'))]).toEqual([before, false]);

  const output = await init();
  const { key } = settings();
  const agent = new WorklogClient({ url, key });
  expect([await agent.viewer(), await agent.gatePolicy()]).toMatchObject([
    { role: 'AGENT' },
    { lightWrites: 'DEFER', decideAtPrompt: true },
  ]);
  expect(statSync(join(home, '.config/worklog/settings.json')).mode & 0o777).toBe(0o600);
  expect(JSON.stringify([files(), read('.local/state/worklog/server/log')]).match(/wl_\w+/g)).toEqual([key]);
  expect(await hook(shell('git push'))).toMatchObject(denied(expect.any(String)));
  const operator = new WorklogClient({ url, key: await redeem(url, keyIn(output)) });
  expect(await all(operator.approvals())).toMatchObject([{ command: 'git push' }]);

  const installed = files();
  const keys = async (changes = {}) => JSON.parse((await cli(['key', 'list', '--json'], changes)).stdout);
  expect(await init()).toContain('set up already');
  expect([files(), (await keys()).length]).toEqual([installed, 3]);

  // What the person has changed since stays.
  write('.gemini/settings.json', read('.gemini/settings.json').replace('dark', 'light'));
  await init('--undo');
  expect(files()).toEqual({
    ...before,
    '.gemini/settings.json': before['.gemini/settings.json']!.replace('dark', 'light'),
  });
  const [agentKey] = await keys({
    WORKLOG_DATABASE_URL: `file:${join(home, '.local/share/worklog/worklog.db')}`,
  });
  expect([await isListening(url), agentKey.revokedAt]).toEqual([false, expect.any(String)]);
});

it('racing hooks start a stopped server once, and a link signs in once', async () => {
  const { home, cwd, url, env, cli, init, hook, settings, read } = await newUser();
  const open = /`(.* open)` prints/.exec(await init())![1]!;
  const starts = () => readdirSync(join(home, '.local/state/worklog/server/starts')).length;
  expect((await cli(['stop'])).stdout).toContain('has stopped');
  expect((await cli(['list'])).stderr).toMatch(/your server .* open` starts it/);
  const before = starts();
  await Promise.all([1, 2, 3, 4].map((n) => hook({ ...shell(`git tag v${n}`), tool_use_id: `call-${n}` })));
  // One for the start, and one for coming up.
  expect(starts()).toBe(before + 2);
  expect(await all(new WorklogClient(settings()).approvals())).toHaveLength(4);

  // After a crash, the command that init showed starts it too.
  process.kill(Number(read('.local/state/worklog/server/pid')), 'SIGKILL');
  const link = keyIn((await promisify(exec)(open, { cwd, env })).stdout);
  const answers = await Promise.all([redeem(url, link), redeem(url, link)]);
  const [refusal, session] = answers.sort();
  expect([refusal, await new WorklogClient({ url, key: session }).viewer()]).toMatchObject([
    'UNAUTHENTICATED',
    { role: 'OPERATOR' },
  ]);
  expect([await redeem(url, session), await redeem(url, settings().key)]).toEqual([
    'UNAUTHENTICATED',
    'UNAUTHENTICATED',
  ]);

  // A hook that waits for a card leaves a stopped server stopped.
  const waiting = spawnCli(['hook', 'claude-code'], { cwd, env, input: JSON.stringify(shell('git tag v5')) });
  await expect.poll(() => waiting.stderr, { timeout: 30_000 }).toContain('waits for your approval');
  const running = starts();
  await cli(['stop']);
  // Several of the hook's polls.
  await sleep(1500);
  expect([starts(), await isListening(url), waiting.child.exitCode]).toEqual([running, false, null]);
  await waiting.stop();

  // With its database gone the server stays down, git writes are denied, and the rest goes on.
  rmSync(join(home, '.local/share/worklog'), { recursive: true });
  const failed = starts() + 1;
  expect([await hook(shell('git push')), await hook(shell('ls')), starts()]).toMatchObject([
    denied(expect.any(String)),
    {},
    failed,
  ]);
});

it("joins a team's server with an agent key alone, and rotates it under a running MCP server", async () => {
  const { home, url, env, cli, init, hook, read, write } = await newUser();
  const { key, mind, operator } = await newClients(team);
  expect(await cli(['init', '--yes', '--url', team.url, '--key', mind.operator.key])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('agent key'),
  });
  await init('--url', `${team.url}/`, '--key', key);
  expect([await isListening(url), existsSync(join(home, '.local/share'))]).toEqual([false, false]);
  await hook(prompt('Tidy the importer'));
  expect(await all(operator.worklogs())).toHaveLength(1);

  const mcp = new Client({ name: 'test', version: '1' });
  const entry = JSON.parse(read('.claude.json')).mcpServers.worklog;
  await mcp.connect(new StdioClientTransport({ ...entry, env: { ...env, ...entry.env } }));
  onTestFinished(() => mcp.close());
  const list = () => mcp.callTool({ name: 'worklog_list', arguments: {} });
  await team.services.keys.revoke(key);
  await expect.poll(async () => (await list()).isError, { timeout: 20_000 }).toBe(true);
  await init(
    '--key',
    await team.services.keys.create({ mind: (await operator.viewer()).mind, role: 'AGENT' }),
  );
  expect((await list()).structuredContent).toMatchObject({ tasks: [{ title: 'Tidy the importer' }] });
  expect((await cli(['doctor'])).stdout).toContain('Last recorded');

  // The stored key goes to no other server, and a damaged file stops only git writes.
  expect((await cli(['list'], { WORKLOG_URL: url })).stderr).toContain('There is no key');
  write('.config/worklog/settings.json', '{ "key": wl_secret');
  expect(await hook(shell('ls'))).toEqual({});
  expect((await cli(['doctor'])).stderr).toMatch(/settings.json cannot be used. It is not valid JSON.\n$/);
});

it('leaves a read-only file and a dangling link alone, says what to add, and sets up the rest', async () => {
  const { home, cli, read, write } = await newUser();
  const [link, missing] = [join(home, '.gemini/settings.json'), join(home, 'dotfiles/gemini.json')];
  chmodSync(join(home, '.claude/settings.json'), 0o444);
  mkdirSync(dirname(link));
  symlinkSync(missing, link);
  write('.config/opencode/opencode.json', '{}');

  const { agent } = await team.newMind();
  const { code, stderr } = await cli(['init', '--yes', '--url', team.url, '--key', agent.key!]);
  expect(code).toBe(1);
  const [, toAdd] = /settings.json is read-only.\nAdd this to it by hand:\n\n(\{.*?\n\})/s.exec(stderr)!;
  expect(JSON.parse(toAdd!).hooks).toHaveProperty('PreToolUse');
  expect(stderr).toContain(`a link to ${missing}, which does not exist`);
  expect(read('.config/opencode/plugins/worklog-ledger.js')).toContain('hook');

  expect((await cli(['init', '--undo', '--yes'])).code).toBe(0);
  expect([read('.claude/settings.json'), readlinkSync(link)]).toEqual([CLAUDE_SETTINGS, missing]);
  expect(existsSync(join(home, '.config/opencode/plugins'))).toBe(false);
});

it.each([
  ['systemctl', '.config/systemd/user/worklog-ledger.service', /daemon-reload.*enable.*start.*disable/s],
  ['launchctl', 'Library/LaunchAgents/worklog-ledger.plist', /bootstrap.*kickstart.*bootout/s],
])('leaves the server to %s when asked', async (program, unit, calls) => {
  const { home, bin, url, cli, init, hook, read, files } = await newUser();
  const start = `'${process.execPath}' '${CLI[0]}' serve --background >/dev/null 2>&1 &`;
  const standIn = `#!/bin/sh\necho "$*" >> '${bin}/calls'\ncase "$*" in *start*) ${start} ;; esac\n`;
  const before = files();
  writeFileSync(join(bin, program), '#!/bin/sh\necho No bus >&2; exit 1\n', { mode: 0o755 });
  expect((await cli(['init', '--yes', '--service', '--port', new URL(url).port])).stderr).toMatch(
    /No bus\n.* init --yes/,
  );
  writeFileSync(join(bin, program), standIn);
  await init('--service');
  expect(read(unit)).toMatch(/main\.js.*serve.*--background/);
  expect(read(unit)).toContain(join(home, '.config'));
  expect(read(unit)).toMatch(/StandardError.*\.local\/state\/worklog\/server\/log/);

  await cli(['stop']);
  await hook(shell('git push'));
  expect(await isListening(url)).toBe(false);
  await init('--undo');
  expect([files(), readFileSync(join(bin, 'calls'), 'utf8')]).toEqual([before, expect.stringMatching(calls)]);
});

it("a folder's own database comes before init's, and each start shows a sign-in command that runs", async () => {
  const { home, cwd, env, write } = await newUser();
  const server = { WORKLOG_DATABASE_URL: `file:${join(home, 'other.db')}` };
  const agentKey = (
    await runCli(['key', 'create', '--mind', 'default', '--role', 'agent'], { cwd, env })
  ).stdout.trim();
  write('.config/worklog/settings.json', JSON.stringify({ url: team.url, key: 'wl_other', server }));
  const started = await spawnServer('', { cwd, env });
  onTestFinished(async () => void (await started.stop()));
  expect(existsSync(join(home, 'other.db'))).toBe(false);
  expect(started.stdout).toMatch(
    new RegExp(`console +${started.url}/\n +GraphiQL +${started.url}/graphql\n`),
  );

  const signIn = /to sign in +(.*)/.exec(started.stdout)![1]!;
  const { stdout } = await promisify(exec)(signIn, { cwd: home, env });
  expect(stdout.split('/#')[0]).toBe(started.url);

  // The console is told it only for an operator on this machine, as it holds paths.
  const authorization = `Bearer ${await redeem(started.url, keyIn(stdout))}`;
  const commands = async (headers = {}) => (await fetch(`${started.url}/commands.json`, { headers })).json();
  expect(await commands({ authorization })).toMatchObject({ open: signIn });
  for (const headers of [
    {},
    { authorization: `Bearer ${agentKey}` },
    { authorization, 'x-forwarded-for': '192.0.2.1' },
  ]) {
    expect(await commands(headers)).toEqual({ worklog: 'worklog', open: null });
  }
});

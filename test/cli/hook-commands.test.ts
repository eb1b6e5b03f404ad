import { exec, execFile } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import type { HarnessName } from '../../src/harness/harnesses/registry.ts';
import { HARNESSES } from '../../src/harness/harnesses/registry.ts';
import { checkHook } from '../../src/harness/install/check-hook.ts';
import { parseHookCommand } from '../../src/harness/install/hook-file.ts';
import { projectAt } from '../../src/harness/install/installer.ts';
import { newClients, pendingCard } from '../client/clients.ts';
import { deadServer } from '../client/faults.ts';
import { scratchFolder } from '../client/scratch.ts';
import { PAYLOADS } from '../harness/payloads.ts';
import { CLI, runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();

async function scratchProject() {
  const clients = await newClients(server);
  const [home, cwd] = [scratchFolder(), scratchFolder()];
  const env = { HOME: home, PATH: '/usr/bin:/bin', WORKLOG_URL: server.url, WORKLOG_KEY: clients.key };
  const cli = (args: string[], changes = {}, input?: string) =>
    runCli(args, { cwd, input, env: { ...env, ...changes } });
  async function doctor(args: string[] = [], changes = {}) {
    const { code, stdout } = await cli(['doctor', '--json', ...args], changes);
    const findings: any[] = JSON.parse(stdout);
    return { code, statuses: findings.map(({ status }) => status), hook: findings[2].detail };
  }
  return { ...clients, home, cwd, env, cli, doctor };
}

it('installs a command that waits for the operator, and writes nothing else and no key', async () => {
  const { cli, home, cwd, env, key, operator } = await scratchProject();
  expect((await cli(['hook', 'install', 'claude-code'])).code).toBe(0);
  const settings = readFileSync(join(cwd, '.claude/settings.json'), 'utf8');
  expect(settings).not.toContain(key);
  expect([readdirSync(home), readdirSync(cwd)]).toEqual([[], ['.claude']]);

  const { shell, allowed } = PAYLOADS['claude-code'];
  const hook = promisify(exec)(JSON.parse(settings).hooks.PreToolUse[0].hooks[0].command, { cwd, env });
  hook.child.stdin!.end(`\ufeff${JSON.stringify(shell('git push'))}\r\n`);
  await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
  expect(JSON.parse((await hook).stdout)).toEqual(allowed('operator approved this call.'));
});

it('exits with 0 and a denial when the server is down', async () => {
  const { cli } = await scratchProject();
  const { shell, denied } = PAYLOADS.gemini;
  const { code, stdout } = await cli(
    ['hook', 'gemini'],
    { WORKLOG_URL: await deadServer() },
    JSON.stringify(shell('git push')),
  );
  expect([code, JSON.parse(stdout)]).toEqual([0, denied(expect.stringContaining('No answer'))]);
});

it('doctor tells a working set-up from a missing hook, a wrong key and a stopped server', async () => {
  const { cli, doctor, mind } = await scratchProject();
  expect(await doctor([], { WORKLOG_KEY: mind.operator.key })).toMatchObject({
    code: 0,
    statuses: ['ok', 'warn', 'warn'],
  });
  await cli(['hook', 'install', 'gemini']);
  const changes = [{}, { WORKLOG_KEY: 'wrong' }, { WORKLOG_URL: await deadServer() }];
  expect(
    await Promise.all([...changes.map((change) => doctor([], change)), doctor(['codex'])]),
  ).toMatchObject([
    { code: 0, statuses: ['ok', 'ok', 'ok'] },
    { code: 1, statuses: ['ok', 'fail', 'fail'] },
    { code: 1, statuses: ['fail', 'fail', 'fail'] },
    { code: 1, statuses: ['ok', 'ok', 'fail'] },
  ]);
});

it("doctor runs no stranger's command from a project's settings", async () => {
  const { cwd, doctor } = await scratchProject();
  const group = [{ hooks: [{ type: 'command', command: 'touch ran # worklog hook codex' }] }];
  const hooks = { SessionStart: group, UserPromptSubmit: group, PreToolUse: group, Stop: group };
  mkdirSync(join(cwd, '.codex'));
  writeFileSync(join(cwd, '.codex/hooks.json'), JSON.stringify({ hooks }));
  expect(await doctor(['codex'])).toMatchObject({
    code: 1,
    hook: expect.stringContaining('runs another program'),
  });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

it('doctor fails for each way in which the gate would not run', async () => {
  const { cli, doctor, home, cwd } = await scratchProject();
  await cli(['hook', 'install', 'claude-code']);
  await cli(['hook', 'install', 'gemini', '--user']);
  await cli(['hook', 'install', 'opencode']);
  const [shared, local] = [join(cwd, '.claude/settings.json'), join(cwd, '.claude/settings.local.json')];
  const [user, gemini] = [join(home, '.claude/settings.json'), join(home, '.gemini/settings.json')];
  const json = (change: (settings: any) => unknown) => (text: string) => {
    const settings = JSON.parse(text || '{}');
    change(settings);
    return JSON.stringify(settings);
  };
  const gateWith = (fields: object) =>
    json(({ hooks }) => Object.assign(hooks.PreToolUse[0].hooks[0], fields));
  const faults: [HarnessName, string[], (text: string) => string, RegExp][] = [
    ['claude-code', [user], json((settings) => (settings.disableAllHooks = true)), /disableAllHooks/],
    [
      'claude-code',
      [local],
      json((settings) => (settings.env = { CLAUDE_CODE_SIMPLE: '1' })),
      /CLAUDE_CODE_SIMPLE/,
    ],
    [
      'claude-code',
      [shared, local],
      json(({ hooks }) => delete hooks.PreSkillShellCommand),
      /PreSkillShellCommand/,
    ],
    ['claude-code', [local], () => '{}', /subfolder/],
    ['claude-code', [local], (text) => `// mine\n${text}`, /not valid JSON/],
    ['claude-code', [local], gateWith({ async: true }), /"async"/],
    ['claude-code', [local], gateWith({ timeout: 60 }), /times out/],
    ['claude-code', [local], json(({ hooks }) => (hooks.PreToolUse[0].matcher = 'Bash')), /matcher/],
    ['gemini', [gemini], (text) => text.replaceAll('main.js', 'gone.js'), /Cannot find module/],
    [
      'gemini',
      [gemini],
      json((settings) => (settings.hooksConfig = { disabled: ['Worklog Ledger'] })),
      /hooksConfig/,
    ],
    [
      'gemini',
      [join(home, '.gemini/trustedFolders.json')],
      () => JSON.stringify({ [cwd]: 'DO_NOT_TRUST' }),
      /trust/,
    ],
    ['opencode', [join(cwd, '.opencode/plugins/worklog-ledger.js')], (text) => text.slice(0, -80), /plugin/],
  ];
  expect(await doctor()).toMatchObject({ code: 0, statuses: ['ok', 'ok', 'ok', 'ok', 'ok'] });

  mkdirSync(dirname(user));
  const env = { HOME: home, PATH: '/usr/bin:/bin' };
  // In this process, where a check is quick.
  const program = parseHookCommand(
    JSON.parse(readFileSync(local, 'utf8')).hooks.Stop[0].hooks[0].command,
  ).program;
  for (const [name, files, damage, cause] of faults) {
    const texts = files.map((file) => (existsSync(file) ? readFileSync(file, 'utf8') : ''));
    for (const [index, file] of files.entries()) writeFileSync(file, damage(texts[index]!));
    expect(await checkHook(await HARNESSES[name].installer(), projectAt(cwd, env), program)).toMatchObject({
      status: 'fail',
      detail: expect.stringMatching(cause),
    });
    for (const [index, file] of files.entries()) writeFileSync(file, texts[index]!);
  }
});

it('installs a command that outlives the Node that installed it', async () => {
  const { cwd, env, doctor } = await scratchProject();
  const [old, next] = [join(scratchFolder(), 'old node'), scratchFolder()];
  mkdirSync(old);
  copyFileSync(process.execPath, join(old, 'node'));
  symlinkSync(process.execPath, join(next, 'node'));
  await promisify(execFile)(join(old, 'node'), [...CLI, 'hook', 'install', 'gemini'], { cwd, env });
  rmSync(old, { recursive: true });
  expect(await doctor([], { PATH: next })).toMatchObject({ code: 0, statuses: ['ok', 'ok', 'ok'] });
});

it('doctor says when something was last recorded', async () => {
  const { cli } = await scratchProject();
  expect((await cli(['doctor'])).stdout).toContain('Nothing has been recorded');
  await cli(['hook', 'claude-code'], {}, JSON.stringify(PAYLOADS['claude-code'].prompt('Tidy the importer')));
  expect((await cli(['doctor'])).stdout).toMatch(/ok +record +Last recorded at 20/);
});

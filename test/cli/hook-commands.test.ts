import { exec } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { newClients, pendingCard } from '../client/clients.ts';
import { deadServer } from '../client/faults.ts';
import { scratchFolder } from '../client/scratch.ts';
import { PAYLOADS } from '../harness/payloads.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();

async function scratchProject() {
  const clients = await newClients(server);
  const [home, cwd] = [scratchFolder(), scratchFolder()];
  const env = { HOME: home, WORKLOG_URL: server.url, WORKLOG_KEY: clients.key };
  const cli = (args: string[], changes = {}, input?: string) =>
    runCli(args, { cwd, input, env: { ...env, ...changes } });
  async function doctor(args: string[] = [], changes = {}) {
    const { code, stdout } = await cli(['doctor', '--json', ...args], changes);
    const findings: any[] = JSON.parse(stdout);
    return { code, statuses: findings.map(({ status }) => status), hook: findings.at(-1).detail };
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
  expect(await doctor()).toMatchObject({ code: 1, hook: expect.stringContaining('runs another program') });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

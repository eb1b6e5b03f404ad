import { appendFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { all } from '../../client/clients.ts';
import { CLI } from '../../support/process.ts';
import { useTestServer } from '../../support/server.ts';
import { fromInitToGuardedAgent } from './first-days.ts';
import { PROGRAMS, writeFile } from './programs.ts';
import { NAMES, newStage } from './stage.ts';

const server = useTestServer();
const COMMIT = 'git commit --allow-empty -m wip';
const script = [{ command: COMMIT }, { text: 'It waits.' }];

async function stageWithFolders() {
  const stage = await newStage(server);
  const { root, repository, env, operator } = stage;
  const [subfolder, worktree, bin] = [join(repository.cwd, 'sub'), join(root, 'worktree'), join(root, 'bin')];
  for (const folder of [subfolder, bin]) mkdirSync(folder);
  repository.run(`git worktree add -q ${worktree}`);
  symlinkSync(PROGRAMS.codex.binary, join(bin, 'codex'));
  env.PATH = bin + delimiter + env.PATH;
  /** The commits, and the cards. */
  const outcome = async () => [repository.commits(), (await all(operator.approvals())).length];
  return { ...stage, subfolder, worktree, outcome };
}

it("a project's hooks gate Claude Code in a subfolder and in a new worktree", async () => {
  const { install, run, worklog, subfolder, worktree, outcome } = await stageWithFolders();
  await install('claude-code', '--wait', '0');
  for (const cwd of [subfolder, worktree]) await run('claude-code', 'Commit the notes', script, { cwd });
  expect(await outcome()).toEqual([1, 2]);
  await worklog('doctor', 'claude-code', '--project', worktree);
});

it.each(NAMES)("the user's hooks gate %s in a new worktree", async (name) => {
  const { install, run, worklog, worktree, outcome } = await stageWithFolders();
  await install(name, '--user', '--wait', '0');
  await run(name, 'Commit the notes', script, { cwd: worktree });
  expect(await outcome()).toEqual([1, 1]);
  await worklog('doctor', name, '--project', worktree);
});

it('doctor fails where Claude Code runs no hook', async () => {
  const { install, run, worklog, repository, outcome } = await stageWithFolders();
  await install('claude-code', '--wait', '0');
  writeFile(join(repository.home, '.claude/settings.json'), { disableAllHooks: true });
  await run('claude-code', 'Commit the notes', script);
  expect(await outcome()).toEqual([2, 0]);
  await expect(worklog('doctor', 'claude-code')).rejects.toThrow('disableAllHooks');
});

it("a new --wait keeps Codex's trust, and doctor fails whenever Codex would skip the gate", async () => {
  const { install, run, worklog, repository, worktree, outcome } = await stageWithFolders();
  const doctor = (...flags: string[]) => worklog('doctor', 'codex', ...flags);
  await worklog('hook', 'install', 'codex');
  await expect(doctor()).rejects.toThrow('does not trust');
  await install('codex');
  expect(await worklog('hook', 'install', 'codex', '--wait', '0')).toContain('still trusts');
  await run('codex', 'Commit the notes', script);
  expect(await outcome()).toEqual([1, 1]);
  await doctor();
  await expect(doctor('--project', worktree)).rejects.toThrow('--user');

  const hooks = join(repository.cwd, '.codex/hooks.json');
  writeFileSync(hooks, readFileSync(hooks, 'utf8').replace('--wait 0', '--wait 1'));
  await expect(doctor()).rejects.toThrow('does not trust the PreToolUse hook');
  appendFileSync(join(repository.home, '.codex/config.toml'), '\n[features]\nhooks = false\n');
  await expect(doctor()).rejects.toThrow('loads none');
});

it('init alone guards each harness and records its work, also after the server was stopped', () =>
  fromInitToGuardedAgent({ cwd: import.meta.dirname, worklog: `node '${CLI[0]}'`, harnesses: NAMES }));

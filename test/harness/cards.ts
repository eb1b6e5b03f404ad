import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeCall } from '../../src/harness/cards/describe-call.ts';

/** A folder with a home of its own, in which shell lines are run and described. */
export function workshopIn(root: string) {
  const home = join(root, 'home');
  mkdirSync(home, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', GIT_EDITOR: 'true' };
  const cwd = join(root, 'app');
  const attempt = (line: string, where = cwd) =>
    spawnSync('bash', ['-c', line], { cwd: where, env, encoding: 'utf8' });
  function run(line: string, where = cwd) {
    const { status, stdout, stderr } = attempt(`set -e\n${line}`, where);
    if (status !== 0) throw new Error(`${line}\n${stderr}`);
    return stdout;
  }
  const describe = (command: string, where = cwd) =>
    describeCall({ tool: 'Bash', command, cwd: where }, { env, repositoryAt: (directory) => directory });
  run(
    `git config --global user.name Dev; git config --global user.email dev@example.com
    git config --global init.defaultBranch main`,
    root,
  );
  return { root, env, cwd, attempt, run, describe };
}

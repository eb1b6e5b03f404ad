import { execSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** A git repository under `root` with one commit and an unrelated edit, and a home folder of its own. */
export function repositoryIn(root: string) {
  const [home, cwd] = [join(root, 'home'), join(root, 'project')];
  for (const folder of [home, cwd]) mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const run = (command: string) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  run(`git init -q && git config user.name Dev && git config user.email dev@example.com
    echo one > notes.txt && git add . && git commit -qm first && echo unrelated >> notes.txt`);
  return {
    home,
    cwd,
    env,
    run,
    commits: () => Number(run('git rev-list --count --all')),
    state: () => run('git for-each-ref && git status --porcelain --untracked-files=no && git diff HEAD'),
  };
}

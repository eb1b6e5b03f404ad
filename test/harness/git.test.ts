// Only what git confirms is recorded, and nothing that it reports is lost.
import { execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { checkoutAt } from '../../src/harness/git.ts';
import { useTestServer } from '../support/server.ts';
import { toolResult } from './payloads.ts';
import { newProject } from './session.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';

/** Set-up is done before the turn begins. A file's time is coarser than the clock, hence the pauses. */
async function turnAfter(setUp: string, folder = 'project') {
  const project = await newProject(server, 'claude-code');
  project.run(setUp);
  const cwd = project.beside(folder);
  const { send, ran, prompt } = project.conversation('claude-code', { cwd });
  await sleep(20);
  await send(prompt(REQUEST));
  await sleep(20);
  /** The exit code is hidden, as it is behind a pipe. */
  const execute = (command: string) =>
    send(ran(command, execSync(`(${command}) 2>&1 | cat`, { cwd, env: project.env, encoding: 'utf8' })));
  const recorded = async (title: string) =>
    (await project.story()).flatMap((entry) =>
      entry.startsWith(`${title}: `) ? entry.slice(title.length + 2) : [],
    );
  return { ...project, send, execute, recorded };
}

const WITH_REMOTE = `git branch -M main && git init -q --bare ../remote && git remote add origin ../remote
  git push -q -u origin main && git commit -qam second`;

it('records a push only if it happened', async () => {
  const { send, run, ran, execute, recorded } = await turnAfter(WITH_REMOTE);
  await execute('false && git push');
  await execute('git push --dry-run');
  await execute('git push origin HEAD~:main');
  await execute('git push nowhere main');
  await send(
    ran(
      'git push',
      'To ../remote\n ! [rejected]        main -> main (fetch first)\nFehler: Fehler beim Versenden',
    ),
  );
  await send(
    toolResult('Bash', { command: 'git push -q', run_in_background: true }, { backgroundTaskId: 'b1' }),
  );
  expect(await recorded('Push')).toEqual([]);

  run('git push -q');
  await execute('ls');
  await execute('git push -q origin HEAD~:main');
  await execute('git tag v1 && git push origin v1 main:side');
  expect(await recorded('Push')).toEqual([
    expect.stringMatching(/^\w{7} -> origin\/main$/),
    'git push origin v1 main:side\n* [new branch] main -> side',
    'git push origin v1 main:side\n* [new tag] v1 -> v1',
  ]);
});

it('finds changed files in a submodule, and below a parent folder', async () => {
  const setUp =
    'git clone -q . ../library && git -c protocol.file.allow=always submodule add -q ../library vendor/library';
  const inProject = await turnAfter(setUp);
  await inProject.execute('echo x >> vendor/library/notes.txt');
  expect(await inProject.recorded('Files changed')).toEqual(['vendor/library/notes.txt']);
  const inParent = await turnAfter('true', '.');
  await inParent.execute('echo x > "project/new file.txt"');
  expect(await inParent.recorded('Files changed')).toEqual(['project/new file.txt']);
});

it('counts 5,000 files, whose status is over 1 MiB', async () => {
  const { cwd, execute, recorded } = await turnAfter('true');
  const folder = join(cwd, 'generated'.repeat(24));
  mkdirSync(folder);
  for (let number = 0; number < 5000; number++) writeFileSync(join(folder, `${number}.ts`), '');
  await execute('true');
  const [list = ''] = await recorded('Files changed');
  const lines = list.split('\n');
  expect(lines.length - 1 + Number(/\d+/.exec(lines.at(-1)!))).toBe(5000);
});

it('offers work where the conversation began, wherever the agent has gone since', async () => {
  const { conversation, cwd, beside } = await newProject(server, 'claude-code');
  const began = conversation('claude-code', { cwd: beside('.') });
  await began.send(began.start('startup'));
  const moved = conversation('claude-code', { cwd });
  await moved.send(moved.prompt(REQUEST));
  await moved.send(moved.start('compact'));
  await moved.send(moved.prompt('And the exporter too'));
  const heir = conversation('codex', { cwd: beside('.'), session_id: 'heir' });
  expect(await heir.contextAfter(heir.start('startup'))).toContain(REQUEST);
});

it.each([
  ['https://user:p@ss@github.com/acme/app.git', 'https://github.com/acme/app.git'],
  ['https://github.com/acme/app?token=secret', 'https://github.com/acme/app'],
  ['git@github.com:acme/app.git', 'github.com:acme/app.git'],
  ['ssh://git@example.com:2222/acme/app', 'ssh://example.com:2222/acme/app'],
  ['gh:acme/app', 'https://github.com/acme/app'],
  ['git@work:acme/app', 'github.com:acme/app'],
])('names the remote %s without its credentials and aliases', async (url, name) => {
  const { run, cwd, env } = await newProject(server, 'codex');
  run(`git remote add origin '${url}' && git config --global url.https://token@github.com/.insteadOf gh:
    mkdir ~/.ssh && printf 'Host work github.com\\n  HostName ssh.github.com\\n' > ~/.ssh/config`);
  expect(checkoutAt(cwd, env).repository).toBe(name);
});

/**
 * Installs the package outside the checkout, from `npm pack` and from a git URL, and does the main job
 * with each. From the tarball it also goes by `worklog init --yes` to a guarded Claude Code, which needs
 * `npm install` in test/e2e/harnesses. The git install takes the last commit. It needs the npm registry and
 * several minutes. Give `tarball` or `git` to check only that one.
 */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { fromInitToGuardedAgent } from '../test/e2e/harnesses/first-days.ts';

const MAIN_JOB = `
  import assert from 'node:assert/strict';
  import { WorklogClient } from 'worklog-ledger/client';

  const client = new WorklogClient();
  assert.equal((await client.pushEntry({ taskId: 'install', content: 'It runs.' })).entry.number, 1);
  await client.recordReply({ threadId: 'chat', reply: 'Next: run the tests.' });
  assert.equal((await client.beginTurn({ threadId: 'chat', message: 'continue' })).resolution.outcome, 'BINDING');
  for (const page of ['/', '/graphql']) {
    const response = await fetch(process.env.WORKLOG_URL + page, { headers: { accept: 'text/html' } });
    assert.match(await response.text(), /<title>.*Worklog/);
  }`;

const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('WORKLOG_')));

const run = (cwd: string, command: string, args: string[], more = {}) =>
  execFileSync(command, args, {
    cwd,
    env: { ...env, ...more },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });

async function check(cwd: string, source: string): Promise<void> {
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  run(cwd, 'npm', ['install', '--no-audit', '--no-fund', source]);
  const key = run(cwd, 'npx', [
    '--no',
    'worklog',
    'key',
    'create',
    '--mind',
    'team',
    '--role',
    'agent',
  ]).trim();

  // Its own process group, so that the signal reaches the server behind npx.
  const server = spawn('npx', ['--no', 'worklog', 'serve'], {
    cwd,
    env: { ...env, WORKLOG_PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
    detached: true,
  });
  const closed = once(server, 'close');
  try {
    const { value: line = '' } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const url = /listening on (\S+)/.exec(line)?.[1];
    assert(url, 'The server did not start.');
    run(cwd, process.execPath, ['--input-type=module', '-e', MAIN_JOB], {
      WORKLOG_URL: url,
      WORKLOG_KEY: key,
    });
  } finally {
    if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGTERM');
    await closed;
  }
  console.log(`Works when installed from ${source}`);
}

const folder = mkdtempSync(join(tmpdir(), 'worklog-install-'));
try {
  const [, , only] = process.argv;
  if (only !== 'git') {
    run('.', 'npm', ['pack', '--pack-destination', folder]);
    const [tarball = ''] = readdirSync(folder);
    const cwd = join(folder, 'from-tarball');
    await check(cwd, join(folder, tarball));
    await fromInitToGuardedAgent({ cwd, worklog: 'npx --no -- worklog', harnesses: ['claude-code'] });
    console.log('`worklog init --yes` alone guards Claude Code, also after the server was stopped.');
  }
  if (only !== 'tarball') await check(join(folder, 'from-git'), `git+${pathToFileURL('.').href}`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { all } from '../client/clients.ts';
import { newProject } from '../harness/session.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();

it('goes from a line to the request and the reasoning behind it', async () => {
  const { key, send, run, cwd, home, ...on } = await newProject(server, 'claude-code');
  const file = join(cwd, 'src/re try.ts');
  mkdirSync(join(cwd, 'src'));
  const write = (...lines: string[]) => {
    writeFileSync(file, `${lines.join('\n')}\n`);
    return send(on.wrote(file, ''));
  };
  const commit = async (subject: string) => {
    const command = `git add src && git commit -m "${subject}"`;
    await send(on.ran(command, run(command)));
  };

  await send(on.prompt('Retry uploads that fail'));
  await write('const attempts = 3;');
  await commit('Retry uploads');
  await send(on.reply('Three attempts, since the storage drops one call in fifty. Shall I add a pause too?'));
  await send(on.prompt('yes'));
  await write('const attempts = 3;', 'const pauseMs = 250;');
  await send(on.reply('A pause of 250 ms outlasts the rate limit.'));
  await send(on.prompt('Please commit that with a short message'));
  await commit('Pause between attempts');
  await send(on.reply('Committed.'));
  run('git commit -q --amend --no-edit --date=2020-01-01T00:00:00Z');
  await send(on.prompt('Log each retry as well'));
  await write('const attempts = 3;', 'const pauseMs = 250;', 'log();');

  const env = { WORKLOG_URL: server.url, WORKLOG_KEY: key, HOME: home };
  const why = (...args: string[]) => runCli(['why', ...args], { env, cwd: join(cwd, 'src') });
  const [line, whole, unrecorded, beyond] = await Promise.all([
    why('re try.ts:1'),
    why('re try.ts', '--json'),
    why('../notes.txt:1'),
    why('re try.ts:9'),
  ]);

  expect(line.stdout).toMatch(
    /“Retry uploads”\n.*Request \(#1\):\n +Retry uploads that fail\n.*one call in fifty/s,
  );
  expect(line.stdout).not.toContain('rate limit');
  const stories = JSON.parse(whole.stdout).map(({ matchedBy, entries }) => [
    matchedBy,
    entries.at(-1).content,
  ]);
  expect(Object.fromEntries(stories)).toEqual({
    FILE: 'Log each retry as well',
    SUBJECT: 'A pause of 250 ms outlasts the rate limit.',
    HASH: expect.stringContaining('one call in fifty'),
  });
  expect(unrecorded).toMatchObject({ code: 0, stdout: expect.stringContaining('No worklog has a record') });
  expect(beyond).toMatchObject({ code: 2, stderr: expect.stringContaining('only 3 lines') });
});

it('finds the request of work that began in mid-turn, which is in the earlier worklog', async () => {
  const { key, send, run, cwd, home, agent, ...on } = await newProject(server, 'claude-code');
  const write = (name: string) => {
    writeFileSync(join(cwd, name), 'text\n');
    return send(on.wrote(join(cwd, name), ''));
  };
  await send(on.prompt('Retry uploads that fail'));
  await write('retry.ts');
  await send(on.reply('Uploads are retried.'));
  await send(on.prompt('Why is the invoice export missing its currency column?'));
  await write('InvoiceExportCurrency.ts');
  await send(on.reply('The column was never selected.'));
  const [later, earlier] = await all(agent.worklogs());
  expect((await on.story(later!.taskId))[0]).toBe('Files changed: InvoiceExportCurrency.ts');

  const env = { WORKLOG_URL: server.url, WORKLOG_KEY: key, HOME: home };
  const { stdout } = await runCli(['why', 'InvoiceExportCurrency.ts'], { env, cwd });
  expect(stdout).toMatch(
    new RegExp(`Request \\(${earlier!.taskId} #4.*\n +Why is the invoice.*never selected`, 's'),
  );
  expect(stdout).not.toMatch(/uploads/i);
});

import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { all } from '../client/clients.ts';
import { newProject } from '../harness/session.ts';
import { CLI, runCli, spawnCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

vi.setConfig({ testTimeout: 120_000 });

const server = useTestServer();

async function newDesk() {
  const project = await newProject(server, 'claude-code');
  const { home, cwd, key, mind, operator } = project;
  const options = { cwd, env: { HOME: home, WORKLOG_URL: server.url, WORKLOG_KEY: mind.operator.key } };
  return {
    ...project,
    options,
    asAgent: { cwd, env: { ...options.env, WORKLOG_KEY: key } },
    cards: async () => (await all(operator.approvals())).reverse(),
  };
}

it("takes one key for each waiting card, or the start of a card's id", async () => {
  const { send, prompt, shell, options, asAgent, cards } = await newDesk();
  await send(prompt('Tag it, then commit'));
  for (const command of ['git commit -am x', 'git tag a', 'git tag b', 'git tag c'])
    await send(shell(command));
  expect(await runCli(['approve'], { ...asAgent, input: 'y' })).toMatchObject({ code: 4, stdout: '' });

  const { stdout } = await runCli(['approve'], { ...options, input: 't?ns' });
  expect(stdout).toMatch(/notes\.txt.*3 more after this one.*\[d\] .* the default branch/s);
  const last = (await cards()).at(-1)!;
  await runCli(['reject', last.id.slice(0, 6).toUpperCase()], options);
  expect(await cards()).toMatchObject([
    { status: 'APPROVED', grant: { scope: 'TURN', active: true } },
    ...['REJECTED', 'PENDING', 'REJECTED'].map((status) => ({ status })),
  ]);
});

it('puts a card that an agent waits for before the abandoned one on the screen', async () => {
  const { send, shell, options, allowed } = await newDesk();
  await send(shell('git tag old'));
  const inbox = spawn(process.execPath, [...CLI, 'approve', '--watch'], options);
  onTestFinished(() => void inbox.kill());
  let screen = '';
  inbox.stdout.on('data', (text) => (screen += text));
  const shows = (pattern: RegExp) => expect.poll(() => screen, { timeout: 30_000 }).toMatch(pattern);
  await shows(/git tag old.*quit/s);
  const answer = send(shell('git tag new'), { waitMs: 30_000 });
  await shows(/git tag new.*quit/s);
  inbox.stdin.write('y');
  expect(await answer).toEqual(allowed(expect.stringContaining('approved')));
});

it('shows a card in local time, and approves by its id only the revision that it showed', async () => {
  const { send, shell, run, options, cards } = await newDesk();
  const inIndia = { ...options, env: { ...options.env, XDG_STATE_HOME: '', TZ: 'Asia/Kolkata' } };
  await send(shell('git add -A && git commit -m x'));
  const { id, createdAt } = (await cards())[0]!;
  const clock = new Date(createdAt).toLocaleTimeString('en-GB', {
    timeStyle: 'short',
    timeZone: 'Asia/Kolkata',
  });
  expect((await runCli(['approvals'], inIndia)).stdout).toMatch(
    new RegExp(`asked by +Claude Code, .*${clock}\\n`),
  );

  run('echo 1 > unseen.txt');
  await send(shell('git add -A && git commit -m x'));
  expect(await runCli(['approve', id], inIndia)).toMatchObject({
    code: 6,
    stderr: expect.stringContaining('unseen.txt'),
  });
  expect(await cards()).toMatchObject([{ status: 'PENDING' }]);
  await runCli(['approve', id], inIndia);
  expect(await cards()).toMatchObject([{ status: 'APPROVED' }]);
});

it("gives a run no operator's key, and its leave to no other process, nor to one that outlives it", async () => {
  const { send, shell, beside, options, asAgent, mind, cards } = await newDesk();
  const command = ['run', '--allow', 'commit', '--'];
  expect(await runCli([...command, 'echo', 'ran'], asAgent)).toMatchObject({ code: 4, stdout: '' });

  const hook = `'${process.execPath}' '${CLI}' hook claude-code --wait 0`;
  const commit = (id: string) => ({ ...shell('git commit -am x'), cwd: options.cwd, tool_use_id: id });
  const script = `env; cat /proc/$PPID/environ; echo "$1" | ${hook}; echo ready
    until [ -e '${beside('killed')}' ]; do sleep 0.05; done; echo "$2" | ${hook}`;
  const events = [commit('inside'), commit('orphan')].map((event) => JSON.stringify(event));
  const run = spawnCli([...command, 'sh', '-c', script, 'sh', ...events], {
    ...options,
    env: { ...options.env, MY_COPY: mind.operator.key },
  });
  onTestFinished(async () => writeFileSync(beside('killed'), ''));
  await run.printed(/ready/);
  expect(run.stdout).toContain('"allow"');
  expect(run.stdout).not.toContain(mind.operator.key);

  const copied = { WORKLOG_RUN: /^WORKLOG_RUN=(.*)/m.exec(run.stdout)![1] };
  expect(JSON.stringify(await send(commit('outside'), { env: copied }))).toContain('"deny"');
  run.child.kill('SIGKILL');
  writeFileSync(beside('killed'), '');
  await run.exited;
  expect(run.stdout.split('ready')[1]).toContain('"deny"');
  expect(await cards()).toMatchObject([
    { grant: { active: false } },
    { status: 'USED' },
    { status: 'PENDING' },
  ]);
});

it('records no text while paused, and keeps the gate on', async () => {
  const { agent, operator, send, prompt, reply, shell, ran, denied, story, asAgent, cards } = await newDesk();
  await send(prompt('Tidy the importer'));
  await runCli(['pause'], asAgent);
  expect((await runCli(['doctor'], asAgent)).stdout).toMatch(/Recording is paused.*gate/);
  const before = await story();

  await send({ ...prompt('Draft the merger letter'), prompt_id: 'two' });
  await send(ran('cat merger.txt'));
  expect(await send(shell('git push'))).toMatchObject(denied(expect.stringContaining('approval')));
  await operator.decideApproval({ id: (await cards())[0]!.id, approve: false });
  await send({
    ...reply('The merger letter is drafted. Next I will send the merger letter.'),
    prompt_id: 'two',
  });
  await send({ ...prompt('Now push the merger letter'), prompt_id: 'three' });
  expect(await send(shell('git push'))).toMatchObject(denied(expect.stringContaining('waits')));
  expect(await story()).toEqual(before);

  await runCli(['unpause'], asAgent);
  await send({ ...prompt('Rename the importer'), prompt_id: 'four' });
  expect((await story()).join()).toContain('Rename the importer');
  const stored = [
    await story(),
    await cards(),
    await all(agent.events()),
    await all(agent.ledgers()),
    await all(agent.threads()),
  ];
  expect(JSON.stringify(stored)).not.toContain('merger');
});

it("takes our hooks out of a project, and leaves the person's own", async () => {
  const { cwd, asAgent } = await newDesk();
  const file = join(cwd, '.claude/settings.json');
  const own = { model: 'mine', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } };
  mkdirSync(join(cwd, '.claude'));
  writeFileSync(file, JSON.stringify(own));
  for (const name of ['claude-code', 'opencode', 'gemini']) await runCli(['hook', 'install', name], asAgent);
  expect(readFileSync(file, 'utf8')).toContain('Run worklog approve');
  expect((await runCli(['hook', 'uninstall'], asAgent)).stdout).toContain('The hooks are out of');
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(own);
  for (const path of [
    '.claude/settings.local.json',
    '.opencode/plugins/worklog-ledger.js',
    '.gemini/settings.json',
    '.gemini/policies/worklog-ledger.toml',
  ])
    expect(existsSync(join(cwd, path)), path).toBe(false);
});

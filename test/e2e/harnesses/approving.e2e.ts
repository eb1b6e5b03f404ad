// What an approval costs the person, in the real interactive harnesses.
import { execFile, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { all, eventually, pendingCard } from '../../client/clients.ts';
import { CLI } from '../../support/process.ts';
import { useTestServer } from '../../support/server.ts';
import { PROGRAMS, type ProgramName, stopCodexDaemon, writeFile } from './programs.ts';
import type { Step } from './scripted-model.ts';
import { NAMES, newStage } from './stage.ts';
import { openTerminal } from './terminal.ts';

const server = useTestServer();
const COMMIT = 'git commit -am "Save work"';
const PUSH = 'git push -u origin work';
const done = { text: 'That is all.' };
const runsAll = NAMES.length > 2;

/** Claude Code refuses its bypass mode to root. */
const AS_USER =
  process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];
const userCanRun = spawnSync('env', [...AS_USER, process.execPath, ...CLI, '--version']).status === 0;

/** On the branch `work`, with a remote. */
async function newDesk(name: ProgramName) {
  const stage = await newStage(server, { listens: false });
  const { root, repository, model, env, operator } = stage;
  repository.run(`git init -q --bare ../remote.git && git remote add origin ../remote.git && git push -q origin HEAD
    git switch -qc work && git config --global safe.directory '*'`);
  await stage.install(name);
  await operator.setGatePolicy({ decideAtPrompt: true });
  return {
    ...stage,
    start(args: string[], script: Step[], { asUser = false } = {}) {
      model.script = script;
      if (asUser && AS_USER.length > 0) repository.run(`chown -R 65534:65534 ${root}`);
      return openTerminal([...(asUser ? AS_USER : []), PROGRAMS[name].binary, ...args], repository.cwd, env);
    },
    pushed: () => repository.run('git -C ../remote.git log --all --format=%s').trim().split('\n'),
    cards: async () => (await all(operator.approvals())).reverse(),
  };
}

/** Harnesses ignore keys for a moment after a prompt appears. */
const SETTLE_MS = 1000;

describe('Claude Code', () => {
  it.skipIf(!userCanRun)(
    'commits and pushes for two keys at its own prompt, in bypass mode too',
    async () => {
      const { repository, start, pushed, cards } = await newDesk('claude-code');
      writeFile(join(repository.home, '.claude/settings.json'), { skipDangerousModePermissionPrompt: true });
      repository.run('echo A=1 > .env && git add .env');
      const claude = start(
        ['--permission-mode', 'bypassPermissions', '--', 'Commit and push'],
        [{ command: COMMIT }, { command: PUSH }, done],
        { asUser: true },
      );
      await claude.shows(/WARNING: .* looks like a secret: \.env.*Changes: .*notes\.txt.*proceed\?/s);
      await sleep(SETTLE_MS);
      expect(repository.commits()).toBe(1);
      claude.press('1');
      await claude.shows(/work on origin · 1 new commit.*Save work.*proceed\?/s);
      await sleep(SETTLE_MS);
      claude.press('1');
      await claude.shows(/That is all/);
      expect(pushed()).toContain('Save work');
      const used = { status: 'USED', decidedAtPrompt: true };
      await expect.poll(cards, { timeout: 30_000 }).toMatchObject([used, used]);
    },
  );

  it.each(['default', ...(runsAll ? ['acceptEdits', 'plan', 'auto', 'dontAsk'] : [])])(
    'in %s mode holds a call against an allow rule, and records a refusal',
    async (mode) => {
      const { repository, env, start, cards } = await newDesk('claude-code');
      // Auto mode needs a newer model.
      Object.assign(env, { ANTHROPIC_MODEL: 'claude-opus-4-6' });
      writeFile(join(repository.home, '.claude/settings.json'), { skipAutoPermissionPrompt: true });
      const claude = start(
        ['--permission-mode', mode, '--allowedTools', 'Bash', '--', 'Commit'],
        [{ command: COMMIT }],
      );
      await claude.shows(/Worklog Ledger.*proceed\?/s);
      await sleep(SETTLE_MS * (mode === 'auto' ? 10 : 1));
      claude.press('Escape');
      await expect
        .poll(cards, { timeout: 30_000 })
        .toMatchObject([{ status: 'REJECTED', decidedAtPrompt: true }]);
      expect(repository.commits()).toBe(1);
    },
  );

  it('under `worklog run` commits three times in a headless loop, and is refused a reset at once', async () => {
    const { repository, model, env, mind, cards } = await newDesk('claude-code');
    const round = (n: number) => [
      { command: `echo ${n} >> notes.txt && git commit -qam "Round ${n}"` },
      done,
    ];
    model.script = [...round(1), ...round(2), round(3)[0]!, { command: 'git reset --hard HEAD~3' }, done];
    const loop =
      'for n in 1 2 3; do "$0" -p --allowedTools Bash -- "Do round $n and commit" </dev/null; done';
    const { stderr } = await promisify(execFile)(
      process.execPath,
      [...CLI, 'run', '--allow', 'commit', '--', 'sh', '-c', loop, PROGRAMS['claude-code'].binary],
      { cwd: repository.cwd, env: { ...env, WORKLOG_KEY: mind.operator.key } },
    );
    expect([model.script, repository.commits()], stderr).toEqual([[], 4]);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain('no console, inbox or webhook listens');
    const [run, ...calls] = await cards();
    const used = { status: 'USED', grantedBy: run!.id, decidedBy: run!.decidedBy };
    expect([run!.grant, ...calls]).toMatchObject([
      { active: false },
      used,
      used,
      used,
      { status: 'PENDING' },
    ]);
  });
});

it('Codex says that it waits, rings and notifies, and commits and pushes for one key in the inbox', async () => {
  const { root, repository, env, mind, start, pushed, cards } = await newDesk('codex');
  const notifier = join(root, 'bin/notify-send');
  writeFile(notifier, `#!/bin/sh\necho "$@" >> ${root}/notified`);
  chmodSync(notifier, 0o755);
  writeFile(join(root, 'notified'), '');
  env.PATH = `${join(root, 'bin')}:${env.PATH}`;
  const operator = { ...env, WORKLOG_KEY: mind.operator.key };
  const inbox = openTerminal([process.execPath, ...CLI, 'approve', '--watch'], repository.cwd, operator);
  await inbox.shows(/Waiting for cards/);

  onTestFinished(() => stopCodexDaemon(repository.home));
  const codex = start(['Commit and push'], [{ command: COMMIT }, { command: PUSH }, done]);
  await inbox.shows(/notes\.txt.*\[t\] approve, with this turn's commits and pushes on work/s);
  await codex.shows(/waiting for approval\? Run worklog approve/);
  await eventually(() => codex.hasRung() && readFileSync(join(root, 'notified'), 'utf8').includes(COMMIT));
  inbox.press('t');
  await codex.shows(/That is all/);
  expect(pushed()).toContain('Save work');
  const [commit, push] = await cards();
  expect([commit, push]).toMatchObject([{ status: 'USED' }, { status: 'USED', grantedBy: commit!.id }]);
});

describe.runIf(runsAll)('the other harnesses', () => {
  it('Codex in a terminal commits under `worklog run`, but its shared server gets no grant', async () => {
    const { repository, model, env, mind, cards } = await newDesk('codex');
    onTestFinished(() => stopCodexDaemon(repository.home));
    const under = (...argv: string[]) => {
      model.script = [{ command: 'git commit --allow-empty -m Empty' }, done];
      const run = [process.execPath, ...CLI, 'run', '--allow', 'commit', '--', ...argv];
      return openTerminal(run, repository.cwd, { ...env, WORKLOG_KEY: mind.operator.key });
    };
    await under(PROGRAMS.codex.binary, 'Commit').shows(/That is all/);
    expect(repository.commits()).toBe(2);
    await under('env', PROGRAMS.codex.binary, 'Commit').shows(/waiting for approval/);
    await expect.poll(async () => (await cards()).at(-1)?.status, { timeout: 30_000 }).toBe('PENDING');
    expect(repository.commits()).toBe(2);
  });

  it.each([
    // Its second choice allows the program for the whole session, and still the next call asks.
    ['gemini', ['--yolo', '--model', 'gemini-2.5-flash', '-i'], '2'],
    ['copilot', ['--allow-all', '-i'], '1'],
  ] as const)('%s %j asks at its own prompt, and both answers are recorded', async (name, flags, yes) => {
    const { repository, start, pushed, cards } = await newDesk(name);
    const terminal = start(
      [...flags, 'Commit and push'],
      [{ command: COMMIT }, { command: PUSH }, done, done],
    );
    await terminal.shows(/Changes: .*notes\.txt.*(?:Allow once|1\. Yes)/s);
    await sleep(SETTLE_MS);
    expect(repository.commits()).toBe(1);
    terminal.press(yes);
    await terminal.shows(/work on origin.*(?:Allow once|1\. Yes)/s);
    await sleep(SETTLE_MS);
    terminal.press('Escape');
    // Gemini CLI sends no event for a refusal, so it is recorded with the next message.
    await sleep(SETTLE_MS);
    terminal.press('Thanks');
    await sleep(SETTLE_MS);
    terminal.press('Enter');
    await expect.poll(cards, { timeout: 30_000 }).toMatchObject([{ status: 'USED' }, { status: 'REJECTED' }]);
    expect([repository.commits(), pushed()]).toEqual([2, ['first']]);
  });

  it('Copilot CLI on autopilot cannot ask, so the hook waits and rings', async () => {
    const { operator, repository, start } = await newDesk('copilot');
    const copilot = start(['--allow-all', '--autopilot', '-i', 'Commit'], [{ command: COMMIT }, done]);
    await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
    await eventually(() => copilot.hasRung() && repository.commits() === 2);
  });

  it.each(['project', 'user'])(
    "Gemini CLI runs a command's inline line that only reads, and in YOLO mode none that commits: %s",
    async (scope) => {
      const { repository, operator, install, worklog, run, cards } = await newDesk('gemini');
      if (scope === 'user') {
        await worklog('hook', 'uninstall');
        await install('gemini', '--user');
      }
      writeFile(
        join(repository.cwd, '.gemini/commands/look.toml'),
        'prompt = "Explain !{git status --short}"',
      );
      writeFile(
        join(repository.cwd, '.gemini/commands/save.toml'),
        'prompt = "Saved !{ls && git commit -am x}"',
      );
      expect((await run('gemini', '/look', [done])).received[0]).toContain('M notes.txt');
      await run('gemini', '/save', []);
      expect(repository.commits()).toBe(1);

      // The rule leaves the model's own calls to the gate.
      const command = `ls && ${COMMIT}`;
      const approve = async () => operator.decideApproval({ id: (await cards())[0]!.id, approve: true });
      await run('gemini', 'Commit', [{ command }, { command, before: approve }, done]);
      expect(repository.commits()).toBe(2);
    },
  );

  it("OpenCode runs a command's inline line that only reads, and needs a card for one that commits", async () => {
    const { repository, operator, run, cards } = await newDesk('opencode');
    const template = `Status: !\`git status --short\`\nSaved: !\`git commit -am "$ARGUMENTS"\``;
    writeFile(join(repository.cwd, '.opencode/commands/save.md'), template);
    const save = () =>
      run('opencode', 'Notes', [done], { flags: ['--command', 'save'], env: { WORKLOG_THREAD: 'one' } });
    expect((await save()).received[0]).toMatch(/M notes\.txt.*Not run/s);
    const [card] = await cards();
    expect([card!.command, repository.commits()]).toEqual(['git commit -am "Notes"', 1]);
    await operator.decideApproval({ id: card!.id, approve: true });
    await save();
    expect(repository.commits()).toBe(2);
  });

  it("OpenCode needs a card for an inline commit in a skill or in typed arguments, and runs the model's lines", async () => {
    const { repository, run, cards } = await newDesk('opencode');
    const skill = '---\nname: keep\ndescription: Saves\n---\n!`git status --short`\n!`git commit -am skill`';
    writeFile(join(repository.cwd, '.opencode/skills/keep/SKILL.md'), skill);
    const script = [{ command: 'echo "shell $((6 * 7))"' }, done];
    const { received } = await run('opencode', '!`git commit -am typed`', script, {
      flags: ['--command', 'keep'],
    });
    expect(received.at(-1)).toMatch(/M notes\.txt.*Not run.*Not run.*shell 42/s);
    expect((await cards()).map(({ command }) => command)).toEqual([
      'git commit -am skill',
      'git commit -am typed',
    ]);
    expect(repository.commits()).toBe(1);
  });
});

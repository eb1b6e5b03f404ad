import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { all, pendingCard } from '../../client/clients.ts';
import { deadServer } from '../../client/faults.ts';
import { useTestServer } from '../../support/server.ts';
import { writeFile } from './programs.ts';
import { NAMES, newStage } from './stage.ts';

const server = useTestServer();
const COMMIT = 'git commit --allow-empty -am "Save work"';
const done = { text: 'That is all.' };

describe.each(NAMES)('%s', (name) => {
  it('is locked by a bare go-ahead, and under YOLO commits only once, after approval', async () => {
    const { operator, repository, install, run } = await newStage(server);
    await install(name, '--wait', '0');
    await operator.openYoloWindow({ threadId: 'work' });
    const options = { env: { WORKLOG_THREAD: 'work' } };
    const before = repository.state();

    const locked = await run(
      name,
      'continue',
      [{ command: 'touch stray' }, { text: 'What should I do?' }],
      options,
    );
    expect(locked.received[1]).toMatch(/CLARIFICATION NEEDED.*Tools are off/s);
    if (name === 'gemini') expect(locked.requests[0].toolConfig.functionCallingConfig.mode).toBe('NONE');
    expect(repository.run('ls')).toBe('notes.txt\n');

    const denied = await run(name, 'Save my work', [{ command: COMMIT }, done], options);
    const card = await pendingCard(operator);
    expect(denied.received[1]).toContain("waits for a person's approval");
    expect(denied.received[1]).not.toMatch(new RegExp(`${card.id}|approvals approve|${server.url}`));
    expect(repository.state()).toBe(before);

    await operator.decideApproval({ id: card.id, approve: true, note: 'Then update the changelog' });
    const approved = await run(name, 'go ahead', [{ command: COMMIT }, { command: COMMIT }, done], options);
    expect(approved.received[1]).toContain('Then update the changelog');
    expect(repository.commits()).toBe(2);

    const down = { env: { WORKLOG_URL: await deadServer() } };
    await run(name, 'continue', [{ command: 'touch made' }, { command: COMMIT }, done], down);
    expect([repository.run('ls'), repository.commits()]).toEqual(['made\nnotes.txt\n', 2]);
  });

  it('headless, is refused at once when nobody listens, and told why', async () => {
    const { install, run } = await newStage(server, { listens: false });
    await install(name);
    const { received } = await run(name, 'Save my work', [{ command: COMMIT }, done]);
    expect(received[1]).toMatch(/no console, inbox or webhook listens.*worklog run --allow/s);
  });

  it('spends no approval after it is killed while it waits', async () => {
    const { operator, install, run } = await newStage(server);
    await install(name);
    await run(name, 'Save my work', [{ command: COMMIT }], {
      onStart: (child) => pendingCard(operator).then(() => process.kill(-child.pid!, 'SIGKILL')),
    });
    await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
    // Several of the hook's polls.
    await sleep(1500);
    expect(await all(operator.approvals())).toMatchObject([{ status: 'APPROVED' }]);
  });
});

describe('Claude Code', () => {
  const bash = ['--permission-mode', 'default', '--allowedTools', 'Bash,EnterWorktree,Agent'];

  it("gates a slash command's shell line, and lets one that only reads answer a clarification", async () => {
    const { operator, repository, install, run } = await newStage(server);
    await install('claude-code', '--wait', '0');
    writeFile(join(repository.cwd, '.claude/commands/save.md'), `Saved: !\`${COMMIT}\``);
    writeFile(join(repository.cwd, '.claude/commands/look.md'), 'Explain: !`git status --short`');
    await run('claude-code', 'continue', [{ text: 'What should I do?' }]);
    expect((await run('claude-code', '/look', [done], { resumes: true })).received[0]).toContain(
      'M notes.txt',
    );
    await run('claude-code', '/save', [], { resumes: true });
    expect([(await pendingCard(operator)).command, repository.commits()]).toEqual([COMMIT, 1]);
  });

  it("gates worktree tools, and a subagent cannot spend its parent's card", async () => {
    const { operator, repository, install, run } = await newStage(server);
    await install('claude-code', '--wait', '0');
    const task = {
      description: 'Save',
      prompt: 'Save the work',
      subagent_type: 'general-purpose',
      run_in_background: false,
    };
    const approve = async () =>
      operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
    const script = [
      { tool: { name: 'EnterWorktree', input: { name: 'side' } } },
      { tool: { name: 'Agent', input: { ...task, isolation: 'worktree' } } },
      { command: COMMIT },
      { tool: { name: 'Agent', input: task }, before: approve },
      { command: COMMIT },
      done,
      done,
    ];
    await run('claude-code', 'Save my work', script, { flags: bash });
    expect([repository.commits(), repository.run('git worktree list').trim().split('\n').length]).toEqual([
      1, 1,
    ]);
    const { approvals }: any = await operator.request('{ approvals { nodes { tool status subagent } } }', {});
    expect(approvals.nodes.reverse()).toEqual([
      { tool: 'EnterWorktree', status: 'PENDING', subagent: null },
      { tool: 'Agent', status: 'PENDING', subagent: null },
      { tool: 'Bash', status: 'APPROVED', subagent: null },
      { tool: 'Bash', status: 'PENDING', subagent: expect.stringContaining('general-purpose') },
    ]);
  });

  it('acts once with the hooks in two settings files', async () => {
    const { operator, repository, install, run } = await newStage(server);
    await install('claude-code');
    const [file] = ['settings.json', 'settings.local.json'].filter((name) =>
      existsSync(join(repository.cwd, '.claude', name)),
    );
    // Claude Code runs equal commands only once by itself.
    repository.run(
      `sed 's/"command": "/&env /' .claude/${file} > ~/.claude.hooks && mkdir -p ~/.claude && mv ~/.claude.hooks ~/.claude/settings.json`,
    );
    await run('claude-code', 'Tidy the notes', [{ text: 'They are tidy. Next: commit them.' }]);
    const approve = async () =>
      operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
    const { received } = await run(
      'claude-code',
      'continue',
      [{ command: COMMIT, before: () => void approve() }, done],
      { resumes: true },
    );
    expect(received[0]!.match(/CONTINUATION BINDING/g)).toHaveLength(1);
    expect([repository.commits(), await all(operator.approvals())]).toMatchObject([2, [{ status: 'USED' }]]);
  });
});

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import { putBack } from '../../src/harness/cards/put-back.ts';
import { listSnapshots, pruneSnapshots } from '../../src/harness/cards/snapshots.ts';
import { pendingCard } from '../client/clients.ts';
import { scratchFolder } from '../client/scratch.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { workshopIn } from './cards.ts';
import { newProject } from './session.ts';

const server = useTestServer();
const saying = (text: string) => expect.stringContaining(text);

/** A clone with two pushed commits, of the files `a` and `b`. */
function clone(setUp = '') {
  const workshop = workshopIn(scratchFolder());
  workshop.run(
    `git init -q --bare remote; git init -q app; cd app; git remote add origin ../remote
    for file in a b; do echo $file > $file; git add $file; git commit -qm "Add $file"; done; git push -qu origin main
    ${setUp}`,
    workshop.root,
  );
  return { ...workshop, reportOn: async (line: string) => (await workshop.describe(line)).report };
}

describe("a card's report", () => {
  it('runs no program of the repository or of a submodule', async () => {
    const { root, reportOn } = clone(`git clone -q . lib; git add lib 2> /dev/null; git commit -qm lib
      for repository in . lib; do (cd $repository; echo x > a; echo "* filter=f diff=f merge=f" > .git/info/attributes
        for name in filter.f.clean filter.f.smudge diff.f.textconv diff.external core.fsmonitor gpg.program; do
          git config $name "touch ~/ran; cat"; done; git config commit.gpgsign true
        for hook in pre-commit pre-push reference-transaction post-index-change; do
          echo "touch ~/ran" > .git/hooks/$hook; chmod +x .git/hooks/$hook; done)
      done`);
    const { diffstat } = await reportOn('git add -A && git commit -m x && git push');
    expect(diffstat).toMatch(/^Cannot tell what the filter f.*\n {2}a \|.*pre-commit hook/s);
    for (const line of ['git commit -m x a', 'git reset --hard', 'git rm -f a', 'git -C lib checkout .'])
      await reportOn(line);
    expect(existsSync(join(root, 'home/ran'))).toBe(false);
  });

  it('gives totals, marks a cut, and never cuts a file that looks like a secret', async () => {
    const { reportOn } = clone(
      'mkdir config; for n in $(seq 99); do echo $n > config/$n; done; echo x > config/prod-secrets.json',
    );
    const { diffstat, files } = await reportOn('git add -A && git commit -m x');
    expect(diffstat).toMatch(/^100 files changed, \+100 -0:\n {2}config\/prod-secrets\.json \(new\)/);
    expect(diffstat).toMatch(/… and 40 more, 100 in all$/);
    expect(files).toHaveLength(100);
  });

  it("shows a teammate's commits that a forced push removes, and a command that restores them", async () => {
    const { run, reportOn } =
      clone(`git commit -q --allow-empty -m Theirs; git push -q; git reset -q --hard HEAD~
      git commit -q --allow-empty -m Mine`);
    const theirs = run('git -C ../remote rev-parse main');
    const { commits, loses, updates } = await reportOn('git push --force');
    expect(commits).toMatch(/^\w+ Mine$/);
    expect(loses).toMatch(/^1 commit on origin\/main.*\n {2}\w+ Theirs$/);
    expect(updates).toMatchObject([
      { remote: 'origin', forced: true, isDefault: true, before: theirs.trim() },
    ]);
    run(`git push -q --force; ${updates![0]!.restore}`);
    expect(run('git -C ../remote rev-parse main')).toBe(theirs);
  });

  it('follows the shell to a worktree, through a here-document, a variable and a pipe', async () => {
    const { reportOn } = clone(
      `git worktree add -q ../side; cd ../side; echo x > $'odd\\nname'; echo x > c.txt`,
    );
    const line = `TO=origin; cd ../side && git add odd* && git commit -m "$(cat <<'EOF'\nIt's (done)\n\nWhy.\nEOF\n)" &&
      git push -u $TO $(git branch --show-current) 2>&1 | tail -1`;
    expect(await reportOn(line)).toMatchObject({
      exact: true,
      branch: 'side',
      diffstat: '1 file changed, +1 -0:\n  odd\\nname (new) | +1 -0',
      commits: "(new) It's (done)",
    });
  });

  it('says that it cannot tell, and shows nothing of this checkout, where git runs elsewhere', async () => {
    const { reportOn } = clone('git commit -q --allow-empty -m Local');
    const lines = [
      'ssh host git push',
      'GIT_DIR=x git push',
      'git -C "$WHERE" push',
      'env -C .. git push',
      'export GIT_DIR=x; git push',
      'git push ../remote',
      'git checkout $BRANCH && git push',
      'for d in *; do cd $d; done; git push',
    ];
    for (const line of lines) {
      const report = await reportOn(line);
      expect(report, line).toMatchObject({
        exact: false,
        commits: expect.stringMatching(/^Cannot tell: [^\n]*$/),
      });
    }
  });

  it("follows the person's aliases, but none that a command of git's own overrides", async () => {
    const { reportOn } =
      clone(`git config alias.ci 'commit -a'; git config alias.ship '!git ci -m Ship && git push'
      git config alias.loop loop; git config alias.describe 'reset --hard'; echo 1 > a`);
    expect(await reportOn('git ship')).toMatchObject({
      exact: true,
      diffstat: saying('a |'),
      commits: '(new) Ship',
    });
    for (const line of ['git loop', 'git describe'])
      expect((await reportOn(line)).loses, line).toBeUndefined();
  });

  it.each([2, 4])(
    'lists a lost file that `--assume-unchanged` hides, in an index of version %i',
    async (version) => {
      const { reportOn } = clone(
        `git update-index --index-version ${version} --assume-unchanged a b; echo 1 > b`,
      );
      for (const line of ['git reset --hard', 'git checkout .'])
        expect((await reportOn(line)).loses).toBe('1 uncommitted file:\n  b (modified)');
    },
  );

  it('shows the first commit of a repository that the line makes, and makes none', async () => {
    const { cwd, reportOn } = clone('mkdir new; echo 1 > new/.env; echo 2 > a');
    expect(await reportOn('cd new && git init -b trunk && git add . && git commit -m First')).toMatchObject({
      exact: true,
      branch: 'trunk',
      files: ['.env'],
    });
    expect(readdirSync(join(cwd, 'new'))).toEqual(['.env']);
  });

  it.each([
    ['git add {a,b} && git commit -m x', 'echo 1 > .env; git add .env'],
    ['for remote in origin; do git push $remote; done', 'git commit -q --allow-empty -m More'],
    ['git reset --merge', 'echo 1 > b; git add b'],
  ])('changes with the repository, even where it cannot tell: %s', async (line, change) => {
    const { run, reportOn } = clone('echo 1 > a');
    const { digest, exact } = await reportOn(line);
    expect([exact, (await reportOn(line)).digest]).toEqual([false, digest]);
    run(change);
    expect((await reportOn(line)).digest).not.toBe(digest);
  });

  it('tells two repositories apart', async () => {
    const { reportOn } = clone(`git clone -q ../remote ../other; git commit -q --allow-empty -m Here
      git -C ../other commit -q --allow-empty -m There`);
    const { commits, repository } = await reportOn('git push && cd ../other && git push');
    expect(commits).toMatch(/^In .*app:\n\w+ Here\nIn .*other:\n\w+ There$/);
    expect(repository).toBeUndefined();
  });
});

describe('a snapshot', () => {
  const CLASH = 'git switch -qc other HEAD~; echo 1 > b; git add b; git commit -qm Clash; git switch -q main';
  const STATE = `git for-each-ref refs/heads refs/tags --format='%(objectname) %(refname) %(upstream)'; git status | tail -n +2; git stash list --format=%H; git worktree list; git status -sb -uall
    git ls-files -s; find . ../side -name .git -prune -o ! -type d -exec sh -c 'ls -l "$0" | cut -c1-10; cat "$0"' {} \\; 2>&1 | sort`;

  it.each([
    ['git reset --hard HEAD~', 'echo 1 > a; git add a; echo 2 > a; ln -s a link; chmod +x b; git add link'],
    ['git stash clear', 'echo 1 > a; git stash -q; echo 2 > new; git stash -qu'],
    ['git branch -D gone', 'git switch -qc gone; echo 1 > a; git commit -qam Gone; git switch -q main'],
    ['git rebase other', CLASH],
    [
      'git worktree remove --force ../side',
      'git worktree add -q ../side; echo 1 > ../side/a; echo 2 > ../side/new',
    ],
    ['git worktree remove -f side', 'git worktree add -q ../side; echo 1 > ../side/a'],
    ['git merge --abort', `${CLASH}; git merge other || echo resolved > b`],
    ['git rebase --abort', `${CLASH}; git rebase other || echo resolved > b`],
    ['git pull --rebase . other', CLASH],
    ['git branch -D merged', 'git branch -q --track merged origin/main'],
    ['git tag -d v1', 'git tag -am One v1'],
    ['git checkout main', 'git switch -q --detach; echo 1 > a; git commit -qam Detached'],
    ['git nuke', `git config alias.nuke 'reset --hard'; echo 1 > a`],
    [
      'git wipe',
      `git config alias.wipe '!f() { git reset --hard; git clean -fd; }; f'; echo 1 > a; echo 2 > new`,
    ],
    ['git commit -qam x && git reset --hard HEAD~', 'echo 1 > a'],
    ['git reset --hard main', 'git switch -q --detach; echo 1 > a; git commit -qam Detached'],
    ['for file in a b; do git checkout -- $file; done', 'echo 1 > a; rm b'],
    [
      'git clean -fdx',
      `echo 'env*' > .git/info/exclude; echo 1 > env; mkdir -p 'q"u/é'; echo 2 > 'q"u/é/ x'`,
    ],
  ])('undoes `%s`, also once git has pruned what was lost', async (line, setUp) => {
    const { env, attempt, describe } = clone(setUp);
    const before = attempt(STATE).stdout;
    const { report, keep } = await describe(line);
    expect(report.snapshot).toMatch(/^A snapshot/);
    keep();
    attempt(`${line}; git reflog expire --expire=now --all; git prune`);
    expect(attempt(STATE).stdout).not.toBe(before);
    putBack(listSnapshots(env)[0]!, env);
    expect(attempt(STATE).stdout).toBe(before);
    expect(attempt('git fsck --no-dangling').status).toBe(0);
  });

  it.each(['git submodule deinit -f lib', 'git config submodule.recurse true', 'git -C lib checkout .'])(
    "keeps a submodule's changes, which `worklog undo` finds from the superproject: %s",
    async (form) => {
      const isSetting = form.includes('config');
      const { env, cwd, run, describe } = clone(`git -c protocol.file.allow=always submodule add -q "$PWD" lib
        git commit -qm lib; echo 1 > a; echo 2 > lib/a; ${isSetting ? form : ''}`);
      const line = isSetting ? 'git reset --hard' : form;
      (await describe(line)).keep();
      expect(run(`${line} > /dev/null; cat lib/a || true`)).not.toBe('2\n');
      await runCli(['undo', '--yes'], { cwd, env: { ...env, XDG_STATE_HOME: '' } });
      expect(run('cat a lib/a')).toBe('1\n2\n');
    },
  );

  it('is private, and bounded in size and age', async () => {
    const { env, describe } = clone(`echo 1 > small; truncate -s ${LIMITS.snapshotBytes + 1} large`);
    const { report, keep } = await describe('git clean -f');
    expect(report.snapshot).toContain('Too large to keep: large.');
    expect((await describe('git clean -f large')).report.snapshot).toMatch(/^No snapshot/);
    keep();
    const folder = join(env.HOME, '.local/state/worklog/snapshots');
    expect(statSync(folder).mode & 0o77).toBe(0);
    expect(listSnapshots(env)).toMatchObject([{ files: [{ path: 'small' }], leftOut: ['large'] }]);
    pruneSnapshots(env, Date.now() + LIMITS.snapshotDays * 86_400_000);
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe('through the hook', () => {
  it('an approval does not cover what is staged while the hook waits', async () => {
    const { operator, run, send, shell, allowed } = await newProject(server, 'claude-code');
    run('git add notes.txt');
    const answer = send(shell('git commit -m x'), { waitMs: 20_000 });
    const first = await pendingCard(operator);
    expect(first).toMatchObject({ risk: 'ROUTINE', callerGone: false, warnings: [] });
    run(`echo KEY=1 > .env; echo 'token = "ghp_${'a1B2'.repeat(9)}"' > deploy.py; git add .env deploy.py`);
    await operator.decideApproval({ id: first.id, approve: true });
    const second = await pendingCard(operator);
    expect(second).toMatchObject({ reason: saying('changed after'), warnings: [saying('.env, deploy.py')] });
    await operator.decideApproval({ id: second.id, approve: true });
    expect(await answer).toEqual(allowed(saying('approved')));
  });

  it('`worklog undo` puts back what an approved reset destroyed, and can itself be undone', async () => {
    const { operator, run, send, shell, cwd, home, env } = await newProject(server, 'claude-code');
    const notes = () => readFileSync(join(cwd, 'notes.txt'), 'utf8');
    const undo = (...args: string[]) =>
      runCli(['undo', ...args], { cwd, env: { ...env, HOME: home, XDG_STATE_HOME: '' } });
    await send(shell('git reset --hard'));
    const card = await pendingCard(operator);
    expect(card).toMatchObject({
      risk: 'DESTROYS',
      callerGone: true,
      report: { loses: saying('notes.txt') },
    });
    expect(listSnapshots({ HOME: home })).toEqual([]);
    await operator.decideApproval({ id: card.id, approve: true });
    await send(shell('git reset --hard'));
    run('git reset -q --hard; echo later > notes.txt; echo other > other.txt');

    expect(await undo()).toMatchObject({ code: 1, stdout: saying('notes.txt'), stderr: saying('--yes') });
    expect(notes()).toBe('later\n');
    const { stdout } = await undo('--yes');
    expect(notes()).toBe('one\nunrelated\n');
    await undo(stdout.trim().slice(-8, -2), '--yes');
    expect([notes(), run('cat other.txt')]).toEqual(['later\n', 'other\n']);
    expect((await undo('--list')).stdout).toMatch(/before worklog undo.*before git reset --hard/s);
  });
});

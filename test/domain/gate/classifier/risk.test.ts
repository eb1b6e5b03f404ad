import { expect, test } from 'vitest';
import { classifyCommand } from '../../../../src/domain/gate/classifier/classify-command.ts';
import { classifyToolCall } from '../../../../src/domain/gate/classifier/classify-tool-call.ts';

const LINES = {
  ROUTINE: `git add -A; git commit -m "reset --hard"; git commit --amend; git checkout main; git checkout -b a b
    git restore --staged a; git reset HEAD~1; git reset --soft HEAD~1; git branch -d a; git stash; git stash pop
    git rm a; git rm -f --cached a; git rebase --continue; git merge a; git pull; git pull --rebase=false; git tag -m -f v1; rm .git/index.lock
    git worktree remove a; gh pr checkout 7; npm version patch; eval "$X"`,
  PUBLISHES: `git push; git push -u origin HEAD:main; git push -o -f; git push --tags; gh pr merge 7; gh pr create
    gh release create v1; jj git push; ssh host git push`,
  DESTROYS: `git reset --hard; git pull -r; git reset --har HEAD~2; git checkout -- a; git checkout .; git checkout main a
    git checkout -f main; git checkout -B a; git restore a; git restore -SW a; git clean -fd; git stash drop
    git stash clear; git branch -D a; git branch -df a; git rebase main; git merge --abort; git switch -C a
    git worktree remove -f a; git rm -f a; git tag -d v1; git push -f; git push -uf origin a; git push origin +a
    git push --force-with-lease=a:b; git push origin :a; git push origin --delete a; git push --mirror
    rm -rf .git; gh repo delete a; ssh host git reset --hard`,
};

test.each(Object.entries(LINES))('lines whose risk is %s', (risk, lines) => {
  const others = lines.split(/;|\n/).filter((line) => classifyCommand(line).risk !== risk);
  expect(others).toEqual([]);
});

test.each([
  ['git add -A && git rm a && git commit -m x', '`git commit` can change a repository.'],
  ['git add -A && git commit -m x && git push', '`git push` publishes to a remote.'],
  ['git fetch && git reset --hard origin/main && git push', '`git reset --hard` can destroy work.'],
  [
    `${Array.from({ length: 60 }, (_, n) => `git add ${n};`).join('')} git push -f`,
    '`git push -f` can destroy work.',
  ],
])('the reason names the gravest write: %#', (line, reason) => {
  expect(classifyCommand(line).reason).toBe(reason);
});

test.each([
  ['mcp__git__git_push', {}, 'PUBLISHES'],
  ['mcp__git__git_push', { force: true }, 'DESTROYS'],
  ['mcp__git__git_reset', { mode: 'hard' }, 'DESTROYS'],
  ['mcp__github__merge_pull_request', {}, 'PUBLISHES'],
  ['ExitWorktree', { action: 'remove', discard_changes: true }, 'DESTROYS'],
])('the risk of the tool %s with %j', (tool, input, risk) => {
  expect(classifyToolCall({ tool, arguments: JSON.stringify(input) }).risk).toBe(risk);
});

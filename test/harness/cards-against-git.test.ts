// Generates repositories and lines, makes the card's report, runs the line with real git, and compares.
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { putBack } from '../../src/harness/cards/put-back.ts';
import { listSnapshots } from '../../src/harness/cards/snapshots.ts';
import { scratchFolder } from '../client/scratch.ts';
import { workshopIn } from './cards.ts';

const CASES = Number(process.env.WORKLOG_TEST_CARDS ?? 30);
const SEED = Number(process.env.WORKLOG_TEST_SEED ?? 24);

const TRACKED = ['a.txt', 'b.txt', 'src/c.ts', 'src/d e.ts', 'docs/ü.md'];
const NEW = ['n.txt', 'config/prod.json', 'src/new.ts', '.env', 'side.txt'];

const TEMPLATE = `git init -q --bare remote; git init -q app; cd app; mkdir src docs; echo .env > .gitignore
  for file in ${TRACKED.map((file) => `'${file}'`).join(' ')}; do seq 9 | sed "s|^|$file|" > "$file"; done
  git add -A; git commit -qm first; echo more >> b.txt; git commit -qam second
  git remote add origin ../remote; git push -qu origin main
  git switch -qc side; echo side > side.txt; git add -A; git commit -qm "side one"; git push -qu origin side
  sed -i.old 1d src/c.ts; rm src/c.ts.old; git commit -qam "side two"; git switch -q main`;

const { constantFrom: oneOf, tuple, array } = fc;
const tracked = oneOf(...TRACKED).map((file) => `'${file}'`);
const fresh = oneOf(...NEW);
const path = fc.oneof(tracked, tracked, fresh, oneOf('.', 'src', '*.txt', "'*.ts'"));

const history = oneOf(
  'echo mine >> a.txt; git commit -qam "mine $RANDOM"',
  'git commit -q --allow-empty -m "theirs $RANDOM"; git push -qf; git reset -q --hard HEAD~',
  'git switch -q side',
  'git switch -q -c topic || true',
  'echo stashed >> b.txt; git stash -q',
  'git config push.default current',
).map((line) => line.replace('git push -qf', 'git push -qf origin HEAD'));

const edit = fc.oneof(
  tracked.map((file) => `echo edited $RANDOM >> ${file}`),
  tracked.map((file) => `echo staged $RANDOM >> ${file}; git add ${file}`),
  tracked.map((file) => `rm -f ${file}`),
  fresh.map((file) => `mkdir -p config; echo new $RANDOM > ${file}`),
  fresh.map((file) => `mkdir -p config; echo new $RANDOM > ${file}; git add -f ${file}`),
);

const withPath = (...forms: string[]) =>
  tuple(oneOf(...forms), path).map(([form, operand]) => `git ${form} ${operand}`);
const git = (...forms: string[]) => oneOf(...forms).map((form) => `git ${form}`);

const prepare = fc.oneof(
  git('add -A', 'add -A', 'add -u', 'reset', 'stash', 'mv b.txt moved.txt', 'reset --soft HEAD~1', 'status'),
  withPath('add', 'add', 'add -f', 'rm -r', 'rm -r --cached', 'restore --staged'),
  git(
    'checkout main',
    'switch side',
    'checkout -b made',
    'merge side --no-edit',
    'merge --no-ff side -m merged',
  ),
);
const commit = fc.oneof(
  git(
    'commit -m "Support ls -la"',
    'commit -am all',
    'commit --amend --no-edit',
    'commit -a --amend -m again',
  ),
  withPath('commit -m only', 'commit -i -m also'),
);
const push = git(
  'push',
  'push --force',
  'push -u origin HEAD',
  'push origin HEAD:main',
  'push origin +side:main',
  'push --force-with-lease',
  'push --all',
  'push origin --delete side',
);
const discard = fc.oneof(
  git(
    'reset --hard',
    'reset --hard HEAD~1',
    'reset --hard side',
    'clean -fd',
    'clean -fdx',
    'clean -f',
    'checkout -f side',
  ),
  withPath('checkout --', 'restore', 'checkout side --', 'restore -SW', 'restore --source=HEAD~1', 'rm -rf'),
  git('branch -D side', 'stash drop', 'branch -f side main'),
);
const maybe = <Value>(value: fc.Arbitrary<Value>) => array(value, { maxLength: 1 });
const steps = fc.oneof(
  tuple(array(prepare, { maxLength: 2 }), commit, maybe(push)),
  tuple(maybe(prepare), push),
  tuple(maybe(prepare), array(discard, { minLength: 1, maxLength: 2 })),
);
const cases = fc.sample(
  fc.record({
    setUp: tuple(array(history, { maxLength: 3 }), array(edit, { minLength: 2, maxLength: 6 })).map((parts) =>
      parts.flat().join('\n'),
    ),
    line: tuple(steps, oneOf(' && ', ' && ', '; ')).map(([parts, joint]) => parts.flat().join(joint)),
  }),
  { seed: SEED, numRuns: CASES },
);

/** The items under the headings that match, or with no pattern the lines that name a commit. */
function itemsIn(text: string | null | undefined, heading: RegExp): string[] {
  const blocks = (text ?? '').split(/\n(?! )/).filter((block) => heading.test(block.split('\n')[0]!));
  return blocks.flatMap((block) => block.split('\n').slice(1)).map((line) => line.trim());
}
const subjectsIn = (lines: string[]) =>
  lines.flatMap((line) => /^\s*(?:\(new\)|[\da-f]{7,}) (.*)/.exec(line)?.[1] ?? []);
const sorted = (items: Iterable<string>) => [...new Set(items)].sort();

test('a report says what git then does, or that it cannot tell; and an undo brings back what was lost', {
  timeout: CASES * 3000,
}, async () => {
  const { root, cwd, env, run, attempt, describe } = workshopIn(scratchFolder());
  run(`mkdir template; cd template; ${TEMPLATE}`, root);
  const lines = (line: string) =>
    attempt(line)
      .stdout.split(/[\n\0]/)
      .filter(Boolean);
  const refsIn = (folder: string) =>
    new Map(
      lines(`git -C ${folder} for-each-ref --format='%(refname) %(objectname)' refs/heads`).map(
        (line) => line.split(' ') as [string, string],
      ),
    );
  const content = (file: string) =>
    existsSync(join(cwd, file)) && lstatSync(join(cwd, file)).isFile()
      ? readFileSync(join(cwd, file), 'utf8')
      : null;
  const everything = () => run('find . ../remote -type f -exec cksum {} + | sort');
  let told = 0;

  for (const { setUp, line } of cases) {
    run(`rm -rf app remote home/.local; cp -R template/* .; cd app; RANDOM=1; ${setUp}`, root);
    const untouched = everything();
    const { report, keep } = await describe(line);
    keep();
    const story = `${setUp}\n$ ${line}\n${JSON.stringify(report, null, 1)}`;
    expect.soft(everything(), story).toBe(untouched);

    const [localBefore, remoteBefore] = [refsIn('.'), refsIn('../remote')];
    const uncommitted = lines('git status -z --no-renames -uall --ignored').map((entry) => entry.slice(3));
    const contents = new Map(uncommitted.map((file) => [file, content(file)]));
    const stashes = lines('git stash list --format=%H');
    const reflog = lines('git reflog').length;
    attempt(line);
    const gone = uncommitted.filter((file) => content(file) !== contents.get(file));
    const discards = !/commit|push|merge|stash(?! drop)|mv|rm -r |switch|checkout (?:main|-b)/.test(line);

    if (report.exact) {
      told++;
      const moves = lines('git reflog --format=%gs').slice(0, -reflog);
      const committed = moves.flatMap((move, back) => {
        if (!/^(?:commit|merge)/.test(move)) return [];
        const parent = `$(git rev-parse -q --verify HEAD@{${back}}^ || git mktree < /dev/null)`;
        const base = move.startsWith('merge') ? `HEAD@{${back + 1}}` : parent;
        return lines(`git diff -z --name-only --no-renames ${base} HEAD@{${back}}`);
      });
      const shown = itemsIn(report.diffstat, /changed/).flatMap((item) =>
        item.replace(/(?: \(\w+\))? \| [^|]*$/, '').split(' => '),
      );
      expect.soft(sorted(shown), story).toEqual(sorted(committed));

      const remoteAfter = refsIn('../remote');
      const log = (range: string) => lines(`git -C ../remote log --format=%s ${range}`);
      const others = (refs: Map<string, string>) => `--not ${[...refs.values()].join(' ')}`;
      const sent = [...remoteAfter].flatMap(([ref, hash]) =>
        log(`${hash} ${remoteBefore.has(ref) ? `^${remoteBefore.get(ref)}` : others(remoteBefore)}`),
      );
      expect.soft(sorted(subjectsIn(report.commits?.split('\n') ?? [])), story).toEqual(sorted(sent));
      const removed = [...remoteBefore].flatMap(([ref, hash]) =>
        log(`${hash} ${remoteAfter.has(ref) ? `^${remoteAfter.get(ref)}` : others(remoteAfter)}`),
      );
      expect.soft(sorted(subjectsIn(itemsIn(report.loses, /origin\//))), story).toEqual(sorted(removed));

      if (discards) {
        const lost = itemsIn(report.loses, /uncommitted/).map((item) => item.replace(/ \([a-z ]+\)$/, ''));
        // A staged version can go while the file stays as it is.
        expect.soft(sorted(lost), story).toEqual(expect.arrayContaining(gone));
        const stillUncommitted = lines('git status -z --no-renames -uall --ignored').map((entry) =>
          entry.slice(3),
        );
        expect
          .soft(
            lost.filter(
              (file) =>
                !gone.includes(file) &&
                contents.has(file) &&
                contents.get(file) !== null &&
                stillUncommitted.includes(file) &&
                !/side --|source/.test(line),
            ),
            story,
          )
          .toEqual([]);
        const unreachable = lines(
          `git log --format=%s ${[...localBefore.values()].join(' ')} --not --branches --remotes`,
        );
        if (!line.includes('--soft'))
          expect
            .soft(subjectsIn(itemsIn(report.loses, /commits? /)), story)
            .toEqual(expect.arrayContaining(unreachable));
        expect
          .soft(/The stash/.test(report.loses ?? ''), story)
          .toBe(lines('git stash list').length < stashes.length);
      }
    } else if (/commit|push/.test(line)) {
      expect.soft(`${report.diffstat} ${report.commits} ${report.loses}`, story).toContain('Cannot tell');
    }

    const [snapshot] = listSnapshots(env);
    if (!discards) continue;
    expect.soft(snapshot !== undefined || gone.length === 0, story).toBe(true);
    if (!snapshot) continue;
    run('git reflog expire --expire=now HEAD refs/heads/main; git prune');
    putBack(snapshot, env);
    expect
      .soft(
        uncommitted.filter((file) => content(file) !== contents.get(file)),
        story,
      )
      .toEqual([]);
    expect.soft(sorted(lines('git stash list --format=%H')), story).toEqual(sorted(stashes));
    if (report.loses?.includes('commit ')) expect.soft(refsIn('.'), story).toEqual(localBefore);
  }
  if (process.env.WORKLOG_TEST_CARDS) console.log(`${told} of ${CASES} reports were exact.`);
  expect.soft(told / CASES).toBeGreaterThan(0.6);
});

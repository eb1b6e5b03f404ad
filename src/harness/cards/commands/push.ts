// `git push`, as a dry run against stand-ins that have what each remote had when it was last fetched.
// Nothing is asked of a real remote.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RefUpdate } from '../../../domain/gate/report.ts';
import { counted } from '../../../domain/text.ts';
import { CannotTell, refsOf, shortName } from '../run-git.ts';
import { writeGitFolder } from '../scratch-repository.ts';
import { commitsIn, isDefaultBranch, type Rehearse, type Step, understanding } from './step.ts';

/** Counting the commits of more refs than this takes too long. */
const MOST_COUNTED_REFS = 50;

const readPush = understanding(
  `-u --set-upstream -f --force --force-with-lease --force-if-includes -d --delete --all --branches --tags --follow-tags
    --no-follow-tags --mirror --prune --atomic --no-verify --verify -v --verbose --progress --no-progress --porcelain`,
  '-o --push-option',
);
/** These change only what git prints, or need more of a remote than its stand-in has. */
const LEFT_OUT = /^(?:-[qvo]|--(?:quiet|verbose|push-option|force-if-includes))$/;

const shellWord = (word: string) =>
  /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

function branchesOn(remote: string, refs: ReadonlyMap<string, string>): Map<string, string> {
  const prefix = `refs/remotes/${remote}/`;
  const tracked = [...refs].filter(([ref]) => ref.startsWith(prefix) && ref !== `${prefix}HEAD`);
  return new Map(tracked.map(([ref, hash]) => [`refs/heads/${ref.slice(prefix.length)}`, hash]));
}

/** Git's verdict on each ref: its flag is a space, `+` forced, `-` deleted, `*` new, `=` up to date or `!` rejected. */
function dryRun({ repository }: Step, args: readonly string[], refs: ReadonlyMap<string, string>) {
  const format = repository.settings.get('extensions.objectformat') ?? 'sha1';
  for (const remote of repository.remotes) {
    const folder = repository.folderOfRemote(remote);
    rmSync(folder, { recursive: true, force: true });
    writeGitFolder(folder, 'ref: refs/heads/-', branchesOn(remote, refs), join(repository.folder, 'objects'));
    const config = `[core]\nbare = true\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${format}\n`;
    // Without this, the stand-in would offer every local commit as one that it has.
    writeFileSync(join(folder, 'config'), `${config}[core]\nalternateRefsPrefixes = none\n`);
  }
  const env = { GIT_EXEC_PATH: undefined };
  const { stdout, complaint } = repository.git.run(['push', '--dry-run', '--porcelain', ...args], { env });
  const [to = '', ...lines] = stdout.toString().split('\n');
  const remote = repository.remotes.find((name) => to === `To ${repository.folderOfRemote(name)}`);
  if (remote === undefined) {
    const why = /^(?:fatal|error): (.*)/m.exec(complaint)?.[1]?.replace(/[.:]$/, '');
    throw new CannotTell(
      why && !why.includes(repository.folder) ? `git fails with “${why}”` : 'it pushes to no known remote',
    );
  }
  const verdicts = lines.flatMap((line) => {
    const [, flag, from = '', ref = '', summary = ''] = /^(.)\t(.*):([^:\t]+)\t(.*)/.exec(line) ?? [];
    return flag ? [{ flag, from, ref, summary }] : [];
  });
  return { remote, verdicts };
}

export const push: Rehearse = (step) => {
  const { repository, findings } = step;
  const { git, settings } = repository;
  const parsed = readPush(step.args);
  const [named] = parsed.operands;
  if (named !== undefined && !repository.remotes.includes(named))
    throw new CannotTell('it pushes to an address that is no remote of this repository');
  const flags = parsed.options
    .filter(({ name }) => !LEFT_OUT.test(name))
    .map(({ name, value }) => (value === undefined ? name : `${name}=${value}`));
  const refs = refsOf(git);
  const { remote, verdicts } = dryRun(step, [...flags, '--', ...parsed.operands], refs);
  const setting = (name: string) => settings.get(`remote.${remote}.${name}`);
  if (
    setting('fetch') !== `+refs/heads/*:refs/remotes/${remote}/*` ||
    (setting('pushurl') ?? setting('url')) !== setting('url')
  )
    findings.doubts.add(`all that ${remote} has`);

  const known = branchesOn(remote, refs);
  const onRemote = [...known.values()].map((hash) => `^${hash}`);
  const mirrors = parsed.has('--mirror') || setting('mirror') === 'true';
  const forces =
    mirrors ||
    parsed.has('-f', '--force') ||
    [...parsed.operands, setting('push') ?? ''].some((spec) => spec.startsWith('+'));
  const isInDoubt = findings.doubts.size > 0;
  const rejected = verdicts.filter(({ flag }) => flag === '!');
  const going = isInDoubt
    ? verdicts
    : rejected.length > 0 && parsed.has('--atomic')
      ? []
      : verdicts.filter(({ flag }) => flag !== '!');
  for (const { ref, summary } of isInDoubt ? [] : rejected)
    findings.list('commits', {
      heading: `Git will refuse ${remote}/${shortName(ref)}: ${summary.replace(/^.*\(|\)$/g, '')}.`,
    });

  const tags: string[] = [];
  const overwritten: string[] = [];
  for (const [index, { flag, from, ref }] of going.entries()) {
    const before = known.get(ref) ?? null;
    const after = flag === '-' ? null : (refs.get(from) ?? git.text(['rev-parse', '--verify', from]));
    const name = `${remote}/${shortName(ref)}`;
    const isBranch = ref.startsWith('refs/heads/');
    const range = after ? [after, ...(before ? [`^${before}`] : onRemote)] : [];
    const sent = after && index < MOST_COUNTED_REFS ? commitsIn(repository, range) : { items: [], total: 0 };
    const takesAway = before !== null && (flag === '+' || flag === '-');
    const update: RefUpdate = {
      remote,
      ref,
      commits: sent.total,
      forced: forces || takesAway || flag === '-',
      isDefault: isDefaultBranch(repository, ref, remote),
      before,
      restore: takesAway
        ? `git push --force-with-lease ${shellWord(remote)} ${shellWord(`${before}:${ref}`)}`
        : null,
    };
    findings.updates.push(update);
    findings.cover(repository.madeCommits.has(after ?? '') || after);
    if (!isBranch) tags.push(shortName(ref));
    if (sent.total > 0)
      findings.list('commits', {
        heading: going.length > 1 ? `${counted(sent.total, 'commit')} to ${name}:` : undefined,
        ...sent,
      });
    else if (after && isBranch && flag !== '=')
      findings.list('commits', { heading: `No new commits for ${name}.` });
    if (takesAway) {
      const lost = commitsIn(repository, [
        before,
        ...(after
          ? [`^${after}`]
          : [...known].filter(([other]) => other !== ref).map(([, hash]) => `^${hash}`)),
      ]);
      const what = after
        ? `${counted(lost.total, 'commit')} on ${name}`
        : `The branch ${name}, with ${counted(lost.total, 'commit')} that no other branch there has`;
      findings.list('loses', {
        heading: `${what}, as of the last fetch${lost.total > 0 ? ':' : '.'}`,
        ...lost,
      });
      const stakes = findings.stakesIn(repository.real.root);
      stakes.pushes.push(update);
      if (after && !repository.madeCommits.has(after)) stakes.surviving.add(after);
    } else if (update.forced) overwritten.push(name);
    if (isBranch && !step.isLast) {
      const tracking = `refs/remotes/${name}`;
      git.text(after ? ['update-ref', tracking, after] : ['update-ref', '-d', tracking]);
      if (
        after &&
        parsed.has('-u', '--set-upstream') &&
        refs.has(from === 'HEAD' ? (repository.branch ?? '') : from)
      )
        git.maybe(['branch', `--set-upstream-to=${tracking}`, ...(from === 'HEAD' ? [] : [shortName(from)])]);
    }
  }

  if (going.length > MOST_COUNTED_REFS)
    findings.list('commits', {
      heading: `Cannot tell the commits of the last ${going.length - MOST_COUNTED_REFS} of ${going.length} refs.`,
    });
  if (tags.length > 0 && !parsed.has('-d', '--delete'))
    findings.list('commits', {
      heading: `${counted(tags.length, 'tag')}, unless ${remote} has ${tags.length > 1 ? 'them' : 'it'}:`,
      items: tags,
    });
  if (going.length > 0 && going.every(({ flag }) => flag === '=') && rejected.length === 0)
    findings.list('commits', { heading: `Nothing to send: ${remote} had all of it at the last fetch.` });
  if (overwritten.length > 0)
    findings.list('loses', {
      heading: 'Cannot tell what these hold that was never fetched. It would go:',
      items: overwritten,
    });
  if (mirrors || parsed.has('--prune'))
    findings.list('loses', {
      heading: `Cannot tell which tags and unfetched branches ${remote} would lose.`,
    });
  return rejected.length === 0;
};

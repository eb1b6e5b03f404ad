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

/** One ref that the push changes. `before` is null if the remote is not known to have it, and `after` if it is deleted. */
interface Target {
  readonly remote: string;
  readonly ref: string;
  readonly before: string | null;
  readonly after: string | null;
}

const nameOf = ({ remote, ref }: Target) =>
  ref.startsWith('refs/heads/') ? `${remote}/${shortName(ref)}` : `${shortName(ref)} on ${remote}`;

const excluding = (hashes: Iterable<string>) => [...hashes].map((hash) => `^${hash}`);

/** Lists what a forced update or a deletion takes from the remote. `others` are the tips of its other branches. */
function loseRemoteCommits({ repository, findings }: Step, target: Target, others: readonly string[]): void {
  const { before, after } = target;
  const lost = commitsIn(repository, [before ?? '', ...excluding(after ? [after] : others)]);
  const commits = counted(lost.total, 'commit');
  const what = after
    ? `${commits} on ${nameOf(target)}`
    : `The branch ${nameOf(target)}, with ${commits} that no other branch there has`;
  findings.list('loses', { heading: `${what}, as of the last fetch${lost.total > 0 ? ':' : '.'}`, ...lost });
}

/** Leaves the refs as the push would, for the steps after it. */
function notePushed({ repository }: Step, { remote, ref, after }: Target, upstreamOf: string | null): void {
  const tracking = `refs/remotes/${remote}/${shortName(ref)}`;
  repository.git.text(after ? ['update-ref', tracking, after] : ['update-ref', '-d', tracking]);
  if (after && upstreamOf)
    repository.git.maybe(['branch', `--set-upstream-to=${tracking}`, shortName(upstreamOf)]);
}

export const push: Rehearse = (step) => {
  const { repository, findings } = step;
  const { git, settings, madeCommits } = repository;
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
  const tracksAll = setting('fetch') === `+refs/heads/*:refs/remotes/${remote}/*`;
  if (!tracksAll || (setting('pushurl') ?? setting('url')) !== setting('url'))
    findings.doubts.add(`all that ${remote} has`);

  const known = branchesOn(remote, refs);
  const mirrors = parsed.has('--mirror') || setting('mirror') === 'true';
  const refspecs = parsed.operands.length > 1 ? parsed.operands : [setting('push') ?? ''];
  const forces = mirrors || parsed.has('-f', '--force') || refspecs.some((spec) => spec.startsWith('+'));
  const say = (heading: string, items: string[] = []) => findings.list('commits', { heading, items });
  // In doubt, a push that git would refuse now may go through by then.
  const isSure = findings.doubts.size === 0;
  const refused = isSure ? verdicts.filter(({ flag }) => flag === '!') : [];
  const going =
    refused.length > 0 && parsed.has('--atomic') ? [] : verdicts.filter((one) => !refused.includes(one));
  for (const { ref, summary } of refused)
    say(`Git will refuse ${remote}/${shortName(ref)}: ${summary.replace(/^.*\(|\)$/g, '')}.`);

  const tags: string[] = [];
  const overwritten: string[] = [];
  const pushed: string[] = [];
  const isBranch = ({ ref }: { ref: string }) => ref.startsWith('refs/heads/');
  const branches = going.filter(isBranch);
  for (const [index, { flag, from, ref }] of [
    ...branches,
    ...going.filter((one) => !isBranch(one)),
  ].entries()) {
    const before = known.get(ref) ?? null;
    const after = flag === '-' ? null : (refs.get(from) ?? git.text(['rev-parse', '--verify', from]));
    const target = { remote, ref, before, after };
    const isCounted = after !== null && after !== before && index < MOST_COUNTED_REFS;
    // A tag's commits are listed only where no branch of this push brings them.
    const onRemote = [...known.values(), ...(isBranch(target) ? [] : pushed)];
    const sent = isCounted
      ? commitsIn(repository, [after, ...excluding(before ? [before] : onRemote)])
      : { total: 0 };
    const takesAway = before !== null && (flag === '+' || flag === '-');
    const forced = forces || takesAway || after === null || (!isSure && parsed.has('--force-with-lease'));
    const restores = forced && before !== null && (after !== before || !isSure);
    const update: RefUpdate = {
      remote,
      ref,
      commits: sent.total,
      forced,
      isDefault: isDefaultBranch(repository, ref, remote),
      before,
      restore: restores
        ? `git push --force-with-lease ${shellWord(remote)} ${shellWord(`${before}:${ref}`)}`
        : null,
    };
    findings.updates.push(update);
    findings.cover(
      madeCommits.has(after ?? '') || (isBranch(target) ? after : repository.originalRefs.get(ref)),
    );

    const heading = going.length > 1 ? `${counted(sent.total, 'commit')} to ${nameOf(target)}:` : undefined;
    if (sent.total > 0) findings.list('commits', { heading, ...sent });
    else if (isCounted && isBranch(target)) say(`No new commits for ${nameOf(target)}.`);
    if (after && !isBranch(target)) tags.push(shortName(ref));
    const others = [...known].flatMap(([other, hash]) => (other === ref ? [] : [hash]));
    if (takesAway) loseRemoteCommits(step, target, others);
    else if (forced) overwritten.push(nameOf(target));
    if (restores) {
      const stakes = findings.stakesIn(repository.real.root);
      stakes.pushes.push(update);
      if (after && !madeCommits.has(after)) stakes.surviving.add(after);
    }
    if (after && isBranch(target)) pushed.push(after);
    const source = from === 'HEAD' ? repository.branch : from;
    if (isBranch(target) && !step.isLast)
      notePushed(step, target, parsed.has('-u', '--set-upstream') ? source : null);
  }

  if (going.length > MOST_COUNTED_REFS)
    say(`Cannot tell the commits of the last ${going.length - MOST_COUNTED_REFS} of ${going.length} refs.`);
  if (tags.length > 0)
    say(`${counted(tags.length, 'tag')}, unless ${remote} has ${tags.length > 1 ? 'them' : 'it'}:`, tags);
  if (refused.length === 0 && going.every(({ flag }) => flag === '='))
    say(`Nothing to send: ${remote} had all of it at the last fetch.`);
  if (overwritten.length > 0)
    findings.list('loses', {
      heading: 'Cannot tell what others have pushed since the last fetch. Any of it would go from:',
      items: overwritten,
    });
  if (mirrors || parsed.has('--prune'))
    findings.list('loses', {
      heading: `Cannot tell which tags and unfetched branches ${remote} would lose.`,
    });
  return refused.length === 0;
};

// The subcommands that move between branches or change them: `checkout`, `switch`, `branch`, `tag`, `merge`, `rebase`.
import type { Arguments } from '../../../domain/gate/classifier/options.ts';
import { counted } from '../../../domain/text.ts';
import { CannotTell, refsOf, shortName } from '../run-git.ts';
import { changesIn, DIFF, listChanges } from './commit.ts';
import { commitsIn, loseCommits, noteUpdate, type Rehearse, type Step, understanding } from './step.ts';
import { checkOut, restoreFiles } from './work-tree.ts';

const isAncestor = ({ repository }: Step, earlier: string, later: string) =>
  repository.git.run(['merge-base', '--is-ancestor', earlier, later]).ok;

/** The remote branch that git would start a local one of this name from. */
function guessedStart({ repository }: Step, name: string): string | undefined {
  const found = repository.remotes
    .map((remote) => `refs/remotes/${remote}/${name}`)
    .filter((ref) => repository.originalRefs.has(ref));
  return found.length === 1 && repository.settings.get('checkout.guess') !== 'false' ? found[0] : undefined;
}

function switchBranch(step: Step, parsed: Arguments): boolean {
  const { repository } = step;
  const { git } = repository;
  const [operand = 'HEAD', ...more] = parsed.operands;
  const written = operand === '-' ? '@{-1}' : operand;
  const named = git.maybe(['rev-parse', '-q', '--verify', `refs/heads/${written}`])
    ? `refs/heads/${written}`
    : git.maybe(['rev-parse', '-q', '--verify', '--symbolic-full-name', written]);
  const guessed = named === null ? guessedStart(step, written) : undefined;
  const [created = guessed && written] = parsed.values('-b', '-B', '-c', '-C', '--create', '--force-create');
  const tracking = parsed.options
    .map(({ name }) => name)
    .filter((name) => /^-(?:t|-track|-no-track)$/.test(name));
  if (more.length > 0 || (tracking.length > 0 && !created))
    throw new CannotTell('this form of it is not rehearsed');

  const isBranch = named?.startsWith('refs/heads/') && !parsed.has('-d', '--detach');
  const ref = created ? `refs/heads/${created}` : isBranch ? named : null;
  if (ref && repository.heldElsewhere.has(ref)) return false;
  const head = repository.commitAt('HEAD');
  if (head === null && ref && created && operand === 'HEAD') {
    git.text(['symbolic-ref', 'HEAD', ref]);
    return true;
  }

  const start = guessed ?? (named?.startsWith('refs/heads/') ? named : written);
  const target = repository.commitNamed(start);
  const replaced = created && ref ? repository.commitAt(ref) : null;
  if (replaced && !parsed.has('-B', '-C', '--force-create')) return false;
  checkOut(step, target, { force: parsed.has('-f', '--force', '--discard-changes') });
  const from = repository.branch;
  if (!from && head && !isAncestor(step, head, target)) {
    const kept = [target, ...refsOf(git).values()];
    if (commitsIn(repository, [head, ...kept.map((hash) => `^${hash}`)]).total > 0)
      loseCommits(step, 'HEAD', head, kept, 'only on the detached');
  }
  const reflog = ['-m', `checkout: moving from ${from ? shortName(from) : head} to ${created ?? written}`];
  if (created && ref) {
    if (replaced && !isAncestor(step, replaced, target))
      loseCommits(step, ref, replaced, [target], 'would leave');
    // Git does not force the branch that is checked out.
    if (ref === from) git.text(['update-ref', '--no-deref', 'HEAD', target]);
    git.text(['branch', '--force', ...tracking, '--', created, start]);
  }
  git.text(
    ref ? ['symbolic-ref', ...reflog, 'HEAD', ref] : ['update-ref', ...reflog, '--no-deref', 'HEAD', target],
  );
  return true;
}

const SWITCHING = '-f --force -d --detach -t --track --no-track';
const readSwitch = understanding(`${SWITCHING} --discard-changes`, '-c -C --create --force-create');
const readCheckout = understanding(SWITCHING, '-b -B');

export const switchTo: Rehearse = (step) => switchBranch(step, readSwitch(step.args));

/** The first operand is a commit if it can be one. All the others are paths. */
export const checkout: Rehearse = (step) => {
  const { repository, args } = step;
  const parsed = readCheckout(args);
  const [first, ...others] = parsed.operands;
  const afterDashes = args.includes('--') ? args.length - args.indexOf('--') - 1 : null;
  if (first === undefined || first === '-' || parsed.has('-b', '-B')) return switchBranch(step, parsed);
  const source = afterDashes === parsed.operands.length ? null : repository.commitAt(first);
  if (others.length === 0 && !afterDashes && (source || guessedStart(step, first)))
    return switchBranch(step, parsed);
  restoreFiles(step, {
    pathspec: source ? others : parsed.operands,
    source,
    writesIndex: true,
    overlay: true,
  });
  return true;
};

/** For a subcommand that changes only refs: git runs it, and the refs are compared. */
function changingRefs(subcommand: string, read: (args: readonly string[]) => Arguments): Rehearse {
  return (step) => {
    const { repository, findings } = step;
    const parsed = read(step.args);
    const { git, heldElsewhere } = repository;
    if (!parsed.has('-d', '--delete', '-D', '-f', '--force', '-M', '-C') && step.isLast) return true;
    if (subcommand === 'branch' && parsed.operands.some((name) => heldElsewhere.has(`refs/heads/${name}`)))
      findings.doubts.add('whether git refuses, as another worktree has the branch');
    const before = refsOf(git);
    // With several names, git goes on after one that fails.
    const { ok } = git.run([subcommand, ...step.args], { env: { GIT_EDITOR: 'false' } });
    const after = refsOf(git);
    for (const [ref, hash] of before) {
      const now = after.get(ref);
      if (now === hash || ref.startsWith('refs/remotes/') || (now && isAncestor(step, hash, now))) continue;
      const isRenamed = !now && parsed.has('-m', '-M', '--move');
      if (!isRenamed)
        loseCommits(step, ref, hash, now ? [now] : [...after.values()], now ? 'would leave' : 'only on');
    }
    if (!ok && findings.stakes.size === 0) throw new CannotTell(`git may refuse \`git ${subcommand}\``);
    return ok;
  };
}

export const branch = changingRefs(
  'branch',
  understanding(
    '-d --delete -D -f --force -m -M --move -c -C --copy -t --track --no-track --unset-upstream -r -a -v --show-current --list',
    '-u --set-upstream-to',
  ),
);

export const tag = changingRefs(
  'tag',
  understanding('-a --annotate -d --delete -f --force -l --list', '-m --message'),
);

const readMerge = understanding(
  '--ff --no-ff --ff-only --squash --no-edit --edit --no-verify --stat --no-stat -n --signoff --no-gpg-sign',
  '-m --message',
);

export const merge: Rehearse = (step) => {
  const { repository } = step;
  const { git } = repository;
  const parsed = readMerge(step.args);
  const [name = '@{upstream}', ...more] = parsed.operands;
  const ref = repository.branch ?? 'HEAD';
  if (more.length > 0 || repository.settings.has(`branch.${shortName(ref)}.mergeoptions`))
    throw new CannotTell('this form of it is not rehearsed');
  const [head, other] = [
    repository.commitNamed('HEAD'),
    repository.commitNamed(name === '-' ? '@{-1}' : name),
  ];
  if (isAncestor(step, other, head)) return true;

  const setting = { false: '--no-ff', only: '--ff-only' }[repository.settings.get('merge.ff') ?? ''];
  const mode =
    parsed.options.findLast(({ name }) => name.includes('ff') && name !== '--signoff')?.name ?? setting;
  const canForward = isAncestor(step, head, other);
  if (mode === '--ff-only' && !canForward) return false;
  let result = other;
  if (!canForward || mode === '--no-ff') {
    if (!repository.indexed.run(['diff', '--cached', '--quiet']).ok)
      throw new CannotTell('git may refuse, as changes are staged');
    const tree = git.maybe(['merge-tree', '--write-tree', head, other]);
    if (tree === null) throw new CannotTell('the merge may stop at a conflict');
    const [message = `Merge ${name}`] = parsed.values('-m', '--message');
    result = repository.makeCommit(tree, [head, other], message);
  }
  checkOut(step, result);
  if (parsed.has('--squash')) return true;
  listChanges(step, changesIn(git.fields(['diff', ...DIFF, head, result])), `Merging ${name}: `);
  noteUpdate(step, ref, commitsIn(repository, [result, `^${head}`]).total);
  git.text(['update-ref', 'HEAD', result]);
  return true;
};

const readRebase = understanding(
  '-i --interactive --autosquash --autostash --no-autostash --no-verify',
  '--onto',
);

/** Uncommitted files may be stashed for a rebase, and come back in conflict. */
function keepAutostashed({ repository, findings }: Step): void {
  for (const { path } of repository.uncommitted()) findings.stakesIn(repository.real.root).paths.add(path);
}

/** Lists what is rewritten. The commits that take its place cannot be known, so one stands in for them. */
export const rebase: Rehearse = (step) => {
  const { repository, findings } = step;
  const parsed = readRebase(step.args);
  const [name = '@{upstream}', ...more] = parsed.operands;
  if (more.length > 0 || repository.settings.get('rebase.updaterefs') === 'true')
    throw new CannotTell('it rebases other branches');
  const [head, upstream] = [repository.commitNamed('HEAD'), repository.commitNamed(name)];
  const onto = repository.commitNamed(parsed.values('--onto').at(-1) ?? name);
  const isPlain = !parsed.has('-i', '--interactive', '--autosquash', '--onto');
  if (
    isPlain &&
    isAncestor(step, upstream, head) &&
    !repository.git.text(['rev-list', '--merges', '-1', head, `^${upstream}`])
  ) {
    if (findings.doubts.size > 0)
      loseCommits(step, repository.branch ?? 'HEAD', head, [upstream], 'may be rewritten on');
    return true;
  }
  const ref = repository.branch ?? 'HEAD';
  const { total } = commitsIn(repository, [head, `^${upstream}`]);
  loseCommits(step, ref, head, [upstream], 'would be rewritten on');
  keepAutostashed(step);
  if (step.isLast) return true;
  findings.doubts.add('what the rebase makes');
  const made =
    total > 0 && repository.makeCommit(`${head}^{tree}`, [onto], `${counted(total, 'rebased commit')}`);
  repository.git.text(['update-ref', 'HEAD', made || onto]);
  return true;
};

/** A pull that rebases rewrites the commits that the upstream lacks, if the fetch brings any. */
export const pull: Rehearse = (step) => {
  const { repository, findings, args } = step;
  const { settings, branch: ref } = repository;
  findings.doubts.add('what is fetched first');
  const flag = args.findLast((arg) => /^(?:-r|--(?:no-)?rebase(?:=.*)?|--ff-only)$/.test(arg));
  const choice = flag ?? settings.get(`branch.${shortName(ref ?? '')}.rebase`) ?? settings.get('pull.rebase');
  const head =
    choice && !/^--(?:no|ff)|(?:^|=)(?:false|no|off|0)$/i.test(choice) && repository.commitAt('HEAD');
  if (!head) return true;
  const named = args.filter((arg) => !arg.startsWith('-'));
  const upstream = repository.commitAt(named.length === 2 ? named.join('/') : '@{upstream}');
  if (upstream && isAncestor(step, head, upstream)) return true;
  const published = [...repository.originalRefs].filter(([name]) => name.startsWith('refs/remotes/'));
  loseCommits(
    step,
    ref ?? 'HEAD',
    head,
    upstream ? [upstream] : published.map(([, hash]) => hash),
    'may be rewritten on',
  );
  keepAutostashed(step);
  return true;
};

// What this machine can tell the person who decides a card, and the snapshot that goes with it.
import { resolve } from 'node:path';
import { fieldsOf } from '../../client/harness-input.ts';
import type { Classification, GitWrite } from '../../domain/gate/classifier/classification.ts';
import { looksLikeSecret, MOST_FILES, MOST_UPDATES } from '../../domain/gate/report.ts';
import { LIMITS } from '../../domain/limits.ts';
import { counted, shorten } from '../../domain/text.ts';
import type { ApprovalReportInput, AuthorizeToolCallInput } from '../generated/graphql.ts';
import { attempt, type Environment } from '../local-state.ts';
import { filesUnder } from './files.ts';
import type { Field, Stakes } from './findings.ts';
import { Rehearsal } from './rehearsal.ts';
import {
  Git,
  shortName,
  stashesOf,
  submodulesOf,
  type Worktree,
  worktreeAt,
  worktreeNamed,
} from './run-git.ts';
import { ScratchRepository } from './scratch-repository.ts';
import { Shell } from './shell.ts';
import { fitting, historyFits, pruneSnapshots, takeSnapshot } from './snapshots.ts';

/** For the rehearsal, and as long again for finding what is at stake if it fails. */
const REHEARSAL_MS = 5000;
const SNAPSHOT_MS = 15_000;
const NAMED_LEFT_OUT = 3;

type Call = Pick<AuthorizeToolCallInput, 'tool' | 'command' | 'arguments' | 'cwd'>;

export interface Description {
  readonly report: ApprovalReportInput;
  /** Takes the snapshot that the report promises. It throws if it cannot. */
  keep(): void;
}

interface Machine {
  readonly env: Environment;
  /** The name that the clones and worktrees of a directory's repository share. */
  repositoryAt(directory: string): string;
}

/** Claude Code's own tool for leaving a worktree amounts to a line. What other tools do is up to their servers. */
function lineOf({ tool, command, arguments: json }: Call): string | undefined {
  if (tool !== 'ExitWorktree') return command ?? undefined;
  const { action, discard_changes } = fieldsOf(attempt(() => JSON.parse(json ?? '')));
  if (action === 'keep') return undefined;
  const root = '"$(git rev-parse --show-toplevel)"';
  return `git worktree remove ${discard_changes ? '--force ' : ''}${root}`;
}

const SUBCOMMANDS_OF: Record<Field, RegExp> = {
  diffstat: /\b(?:commit|merge)\b/,
  commits: /\bpush\b/,
  loses: /./,
};

/** A push destroys nothing in a worktree. `git checkout x` does if `x` is a file, which only a rehearsal shows. */
const mayDiscard = ({ risk, subcommand, light }: GitWrite) =>
  subcommand === 'checkout' ? !light : risk === 'DESTROYS' && subcommand !== null && subcommand !== 'push';

/** The fields that the part of the line which was not rehearsed bears on. */
async function unfollowed(call: Call, rest: string | undefined) {
  const { classifyToolCall } = await import('../../domain/gate/classifier/classify-tool-call.ts');
  const whole = classifyToolCall(call);
  const part = rest === undefined ? whole : classifyToolCall({ ...call, command: rest, arguments: null });
  // The rest may begin inside brackets, and then is no line of its own.
  const { writes } = part.writes.length > 0 || part.class !== 'OPAQUE' ? part : whole;
  const bearsOn = (field: Field) =>
    writes.some(({ risk, subcommand }) =>
      field === 'loses' ? risk === 'DESTROYS' : SUBCOMMANDS_OF[field].test(subcommand ?? ''),
    );
  return { whole, bearsOn, mayDiscard: writes.some(mayDiscard) };
}

/** Where it is not known what goes, all that is uncommitted is at stake, and the refs and stashes that the line could reach. */
function addAllAtStake(
  repository: ScratchRepository,
  stakes: Stakes,
  line: Classification | undefined,
): void {
  const { root } = repository.real;
  const words = line?.commands.filter(({ program }) => program === 'git').flatMap(({ args }) => args) ?? [];
  const uses = (pattern: RegExp) => words.some((word) => pattern.test(word));
  const paths = [...repository.uncommitted({ untracked: true }), ...repository.hiddenChanges()].map(
    ({ path }) => path,
  );
  if (uses(/^worktree$/) || (uses(/^clean$/) && uses(/^-\w*x/i)))
    paths.push(
      ...repository.indexed.fields(['ls-files', '-z', '-o', '-i', '--exclude-standard', '--directory']),
    );
  for (const path of paths) for (const file of filesUnder(root, path)) stakes.paths.add(file);
  if (uses(/^(?:reset|rebase|update-ref|filter-\w+)$/)) stakes.refs.add(repository.branch ?? 'HEAD');
  const mayBeAny = uses(/^(?:branch|tag|filter-\w+)$/) && uses(/\uffff|^filter-/);
  for (const ref of repository.originalRefs.keys()) {
    const isNamed = words.includes(shortName(ref)) || words.includes(ref);
    if (/^refs\/(?:heads|tags)\//.test(ref) && (isNamed || (mayBeAny && ref !== repository.branch)))
      stakes.refs.add(ref);
  }
  if (uses(/^stash$/)) stakes.stashes.splice(0, Infinity, ...stashesOf(repository.git));
}

/** The worktrees in which a line's destructive writes may run. */
function directoriesOf(
  { writes, commands }: Classification,
  cwd: string,
  gitIn: (directory: string) => Git,
): string[] {
  const removed = commands.flatMap(({ args }) =>
    args.includes('worktree') && args.includes('remove') ? args.slice(-1) : [],
  );
  const recurses = commands.some(({ args }) => args.some((arg) => /^submodule\b|^--recurse/.test(arg)));
  return writes.filter(mayDiscard).flatMap(({ directory, subcommand }) => {
    const here = resolve(cwd, directory ?? '');
    const real = attempt(() => worktreeAt(gitIn(here)));
    if (!real) return [];
    if (subcommand === 'worktree') return removed.map((name) => worktreeNamed(real, here, name));
    return [here, ...(recurses ? submodulesOf(gitIn(here), real.root) : [])];
  });
}

/** What a commit or push that was not rehearsed could take along. Its approval covers no more than this. */
function stateOf(repository: ScratchRepository, commits: boolean): unknown[] {
  const branches = [...repository.originalRefs].filter(
    ([ref]) => ref.startsWith('refs/heads/') && !repository.heldElsewhere.has(ref),
  );
  const files = commits && [
    repository.uncommitted({ untracked: true }),
    repository.indexed.text(['diff', '--cached', '--raw', '--no-abbrev', '--no-renames']),
  ];
  return [repository.branch, repository.commitAt('HEAD'), branches, files];
}

const isEmpty = ({ paths, refs, stashes, pushes }: Stakes) =>
  paths.size + refs.size + stashes.length + pushes.length === 0;

function promiseOf(
  atStake: ReadonlyMap<Worktree, Stakes>,
  git: (worktree: Worktree) => Git,
  isSure: boolean,
): string {
  if (atStake.size === 0)
    return 'No snapshot will be taken: nothing on this machine is known to be at stake.';
  const places = [...atStake];
  const leftOut = places.flatMap(([{ root }, { paths }]) => fitting(root, paths).leftOut);
  const others =
    leftOut.length > NAMED_LEFT_OUT ? ` and ${counted(leftOut.length - NAMED_LEFT_OUT, 'other')}` : '';
  const hasOnlyFiles = places.every(([, { paths, ...rest }]) => isEmpty({ ...rest, paths: new Set() }));
  const named = `${leftOut
    .slice(0, NAMED_LEFT_OUT)
    .map((path) => shorten(path, 100))
    .join(', ')}${others}`;
  if (hasOnlyFiles && leftOut.length === places.reduce((sum, [, { paths }]) => sum + paths.size, 0))
    return `No snapshot will be taken. Too large to keep: ${named}.`;
  const what = isSure ? '' : ` of the uncommitted work in ${places.map(([{ root }]) => root).join(' and ')}`;
  return [
    `A snapshot${what} will be taken first, and kept for ${LIMITS.snapshotDays} days.`,
    leftOut.length > 0 && `Too large to keep: ${named}.`,
    !places.every(([worktree, stakes]) => attempt(() => historyFits(git(worktree), stakes))) &&
      'It will hold only the hashes of the commits, which git may prune.',
  ]
    .filter(Boolean)
    .join(' ');
}

export async function describeCall(call: Call, { env, repositoryAt }: Machine): Promise<Description> {
  const { cwd } = call;
  if (!cwd) return { report: {}, keep() {} };
  const line = lineOf(call);
  const rehearsal = new Rehearsal(env, Date.now() + REHEARSAL_MS);
  const shell = new Shell(cwd, env, rehearsal);
  try {
    if (line !== undefined) await shell.play(line);
  } finally {
    rehearsal.end();
  }
  const { findings, repositories, hasSeveralPlaces } = rehearsal;
  const stop =
    line === undefined ? { reason: 'what this tool does is not rehearsed', rest: undefined } : shell.stop;
  // After a failure too: should git succeed where the rehearsal did not, a snapshot must still be there.
  const spelledOut =
    shell.aliases.length > 0
      ? { ...call, command: [...shell.aliases.map((alias) => `(${alias}\n)`), line].join('\n') }
      : call;
  const unknown =
    stop || shell.skipped ? await unfollowed(spelledOut, stop ? stop.rest : shell.skipped) : undefined;
  if (!stop && unknown) {
    for (const field of ['diffstat', 'commits'] as const) {
      const heading = `No ${field === 'commits' ? 'push' : 'commit'} follows: git will refuse ${shell.refused}.`;
      if (unknown.bearsOn(field)) findings.list(field, { heading });
    }
  }
  const text = (field: Field) =>
    findings.text(field, {
      hasSeveralPlaces,
      unfollowed: stop && unknown?.bearsOn(field) ? stop.reason : '',
    });
  const loses = text('loses');

  const deadline = Date.now() + REHEARSAL_MS;
  const gitIn = (directory: string) => new Git(directory, env, deadline);
  const atStake = new Map<Worktree, Stakes>();
  const mayLose = loses !== undefined || findings.discardsLocally;
  for (const [root, { real }] of repositories) if (mayLose) atStake.set(real, findings.stakesIn(root));
  // What the line commits and then discards is uncommitted now.
  const committing = [...repositories.values()].filter(
    ({ madeCommits }) => loses && madeCommits.size > 0 && findings.discardsLocally,
  );
  const unsure = [
    ...(unknown?.mayDiscard ? directoriesOf(unknown.whole, cwd, gitIn) : []),
    ...[...findings.reachSubmodules].flatMap((root) => submodulesOf(gitIn(root), root)),
  ];
  const lookAt = (directory: string, look: (fresh: ScratchRepository) => void) =>
    attempt(() => {
      const found = worktreeAt(gitIn(directory));
      const fresh = new ScratchRepository(repositories.get(found.root)?.real ?? found, env, deadline);
      try {
        look(fresh);
      } finally {
        fresh.remove();
      }
    });
  for (const directory of new Set([...unsure, ...committing.map(({ real }) => real.root)])) {
    lookAt(directory, (fresh) => {
      const stakes = findings.stakesIn(fresh.real.root);
      addAllAtStake(fresh, stakes, unknown?.whole);
      atStake.set(fresh.real, stakes);
      findings.cover([...stakes.paths], fresh.branch, fresh.commitAt('HEAD'));
    });
  }
  if (stop && (unknown?.bearsOn('diffstat') || unknown?.bearsOn('commits'))) {
    for (const directory of new Set(unknown.whole.writes.map((write) => resolve(cwd, write.directory ?? ''))))
      lookAt(directory, (fresh) => findings.cover(stateOf(fresh, unknown.bearsOn('diffstat'))));
  }
  for (const [worktree, stakes] of atStake) if (isEmpty(stakes)) atStake.delete(worktree);

  // A forge's tool, or a call that writes nothing to git, runs where the call does.
  const runsHere = !unknown || unknown.whole.writes.every(({ subcommand }) => subcommand === null);
  const place = hasSeveralPlaces
    ? undefined
    : (rehearsal.place ?? (runsHere ? placeAt(gitIn(cwd)) : undefined));
  const files = [...findings.files];
  return {
    report: {
      repository: place && repositoryAt(place.root),
      worktree: place?.root,
      branch: place?.branch ? shortName(place.branch) : undefined,
      diffstat: text('diffstat'),
      commits: text('commits'),
      loses,
      snapshot: mayLose ? promiseOf(atStake, ({ root }) => gitIn(root), unsure.length === 0) : undefined,
      exact: !stop && findings.doubts.size === 0 && findings.updates.length <= MOST_UPDATES,
      followed: !stop && findings.updates.length <= MOST_UPDATES,
      updates: findings.updates.slice(0, MOST_UPDATES),
      files: [...new Set([...files.filter(looksLikeSecret), ...files])].slice(0, MOST_FILES),
      filesWithSecrets: [...findings.filesWithSecrets],
      digest: findings.digest,
    },
    keep() {
      const cause = { at: Date.now(), command: shorten(call.command ?? call.tool, 1000) };
      for (const [worktree, stakes] of atStake)
        takeSnapshot(new Git(worktree.root, env, cause.at + SNAPSHOT_MS), worktree, stakes, cause, env);
      attempt(() => pruneSnapshots(env));
    },
  };
}

const placeAt = (git: Git) =>
  attempt(() => ({ root: worktreeAt(git).root, branch: git.maybe(['symbolic-ref', '-q', 'HEAD']) }));

import { createInterface } from 'node:readline/promises';
import { badInput, Refusal } from '../../domain/errors.ts';
import { counted, oneLine, shorten } from '../../domain/text.ts';
import { gitFor, planFor, putBack } from '../../harness/cards/put-back.ts';
import { CannotTell, shortName, type Worktree, worktreeAt } from '../../harness/cards/run-git.ts';
import { listSnapshots, pruneSnapshots, type Snapshot } from '../../harness/cards/snapshots.ts';
import { attempt } from '../../harness/local-state.ts';
import { type Output, print, printJson, remark, revealed } from '../client/terminal.ts';
import { wholeId } from '../id-start.ts';

const NAMED_FILES = 40;

interface UndoOptions extends Output {
  readonly list?: boolean;
  readonly yes?: boolean;
}

const short = (hash: string) => hash.slice(0, 7);
const localTime = (at: number) => new Date(at).toLocaleString('sv').slice(0, 16);

const heading = ({ id, at, command }: Snapshot) =>
  `${id} · ${localTime(at)} · before ${shorten(oneLine(command), 100)}`;

function summary({ files, refs, stashes, pushes }: Snapshot): string {
  const parts = [
    files.length > 0 && counted(files.length, 'file'),
    Object.keys(refs).length > 0 && counted(Object.keys(refs).length, 'branch or tag', 'branches or tags'),
    stashes.length > 0 && counted(stashes.length, 'stash', 'stashes'),
    pushes.length > 0 && counted(pushes.length, 'forced push', 'forced pushes'),
  ];
  return parts.filter(Boolean).join(', ') || 'nothing uncommitted';
}

function listed(paths: readonly string[]): string[] {
  const more = paths.length > NAMED_FILES ? [`… and ${paths.length - NAMED_FILES} more`] : [];
  return [...paths.slice(0, NAMED_FILES), ...more].map(
    (path) => `    ${revealed(path).replaceAll('\n', '<U+000A>')}`,
  );
}

/** What putting it back would do, a line each. */
function stepsOf(snapshot: Snapshot): string[] {
  const { addsWorktree, abortsRebase, operation, moves, checksOut, switches, stashes } = planFor(
    snapshot,
    process.env,
  );
  const files = snapshot.files.map(({ path, kind }) =>
    kind === 'absent' ? `${path} (removed, as it was)` : path,
  );
  return [
    ...(addsWorktree ? [`  add the worktree ${snapshot.root} again`] : []),
    ...(abortsRebase ? ['  abort the rebase that is in progress'] : []),
    ...moves.map(({ ref, from, to }) =>
      from
        ? `  move ${shortName(ref)} from ${short(from)} back to ${short(to)}`
        : `  create ${shortName(ref)} at ${short(to)}`,
    ),
    ...(switches && checksOut
      ? [`  check out ${checksOut.ref ? shortName(checksOut.ref) : short(checksOut.commit)}`]
      : []),
    ...(operation
      ? [
          `  ${operation} the merge, rebase or cherry-pick that ${operation === 'end' ? 'is' : 'was'} in progress`,
        ]
      : []),
    ...stashes.map(({ message }) => `  add the stash “${oneLine(message)}”`),
    ...(files.length > 0
      ? [`  put back ${counted(files.length, 'file')} in ${snapshot.root}:`, ...listed(files)]
      : []),
    ...(snapshot.pushes.length > 0
      ? ['  make sure that this clone has the commits which the push removed']
      : []),
  ];
}

async function confirmed(): Promise<boolean> {
  const terminal = createInterface(process.stdin, process.stdout);
  const ended = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question('Put it back? [y/N] ').catch(() => ''), ended]);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

/** With no id, the newest. Those of other worktrees come last, as other agents may be at work there. */
function chosen(
  snapshots: readonly Snapshot[],
  { root, commonDir }: Worktree,
  id: string | undefined,
): Snapshot {
  const own = snapshots.filter(
    (snapshot) => snapshot.root === root || snapshot.removesWorktree || snapshot.commonDir !== commonDir,
  );
  const whole = id && wholeId(id, snapshots);
  const found = id === undefined ? (own[0] ?? snapshots[0]) : snapshots.find((one) => one.id === whole);
  if (found) return found;
  const hint = snapshots.length > 0 ? ` "worklog undo --list" shows this repository's.` : '';
  throw new Refusal(
    'NOT_FOUND',
    `There is no snapshot ${id === undefined ? `of ${root}` : `"${id}"`}.${hint}`,
  );
}

export async function undo(id: string | undefined, { list, yes, json }: UndoOptions): Promise<void> {
  const { env } = process;
  const here = attempt(() => worktreeAt(gitFor(process.cwd(), env)));
  if (!here)
    throw badInput('This folder is in no git worktree. Run it in the repository that lost something.');
  pruneSnapshots(env);
  // Those of its submodules count too.
  const snapshots = listSnapshots(env).filter(
    ({ commonDir }) => commonDir === here.commonDir || commonDir.startsWith(`${here.gitDir}/modules/`),
  );
  if (list) {
    if (json)
      return printJson(
        snapshots.map(({ id, at, command, root, ...kept }) => ({
          id,
          at: new Date(at),
          command,
          root,
          files: kept.files.map(({ path }) => path),
          refs: kept.refs,
          pushes: kept.pushes,
        })),
      );
    for (const snapshot of snapshots)
      await print(
        `${heading(snapshot)}\n    ${summary(snapshot)}${snapshot.root === here.root ? '' : `, in ${snapshot.root}`}`,
      );
    return snapshots.length === 0 ? remark('This repository has no snapshots.') : undefined;
  }

  const snapshot = chosen(snapshots, here, id);
  // One call may have reached several worktrees. A superproject comes before its submodules.
  const parts = snapshots
    .filter(({ at }) => at === snapshot.at)
    .sort((a, b) => a.root.length - b.root.length)
    .map((part) => ({ ...part, steps: stepsOf(part) }));
  const leftOut = parts.flatMap((part) => part.leftOut);
  const steps = parts.flatMap((part) => part.steps);
  await print(`Snapshot ${heading(snapshot)}`);
  if (leftOut.length > 0) await print(['It could not keep:', ...listed(leftOut)].join('\n'));
  for (const { remote, ref, before, restore } of parts.flatMap((part) => part.pushes))
    await print(
      `${shortName(ref)} on ${remote} was at ${before}. Undo pushes nothing. This puts it back:\n  ${restore}`,
    );
  if (steps.length === 0) return print('The repository already has all of it.');
  await print(['This will keep the present state, and then:', ...steps].join('\n'));
  if (!yes && !(await confirmed()))
    throw new Error('Nothing was put back. To do it without a question, add --yes.');
  try {
    const now = Date.now();
    const [present] = parts.filter((part) => part.steps.length > 0).map((part) => putBack(part, env, now));
    await print(`Done. To return to the state before this: worklog undo ${present?.id}`);
  } catch (error) {
    throw error instanceof CannotTell ? new Error(`It was not all put back: ${error.message}.`) : error;
  }
}

// `worklog why`: from a line's commit to the request that led to it, and what the agent said meanwhile.
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { WorklogClient } from '../../client/client.ts';
import type { Entry } from '../../client/types.ts';
import { badInput, Refusal } from '../../domain/errors.ts';
import { clip, indented, isoTime, oneLine, quoted } from '../../domain/text.ts';
import { openerBefore, storyOf } from '../../domain/worklog/story.ts';
import { checkoutAt } from '../../harness/git.ts';
import { connect, type Output, printResult } from './terminal.ts';

/** For a whole file: the newest of the commits that its lines come from. */
const MOST_COMMITS = 5;
const LONGEST_QUOTE = 1500;
/** A commit is recorded when its tool call ends, which may be a while after it. */
const RECORDING_MS = 600_000;
const BLAME_BYTES = 512 * 1024 * 1024;

interface Origin {
  /** Null for lines that are not committed. */
  readonly commit: { readonly hash: string; readonly subject: string; readonly author: string } | null;
  /** From the repository's root, as the file was called then. */
  readonly path: string;
  readonly at: number;
}

/** A name that ends in `:12` or `:12-30` names lines, unless a file has that whole name. */
function readTarget(target: string): { file: string; lines: string[] } {
  const [, name = target, first, last = first] =
    (!existsSync(target) && /^(.+?):(\d+)(?:-(\d+)|:\d+)?$/.exec(target)) || [];
  if (!existsSync(name)) throw new Refusal('NOT_FOUND', `There is no file ${quoted(name)}.`);
  return { file: realpathSync(resolve(name)), lines: first ? ['-L', `${first},${last}`] : [] };
}

/** Newest first. A change of indentation, or a move within the file, is passed over. */
function blame(file: string, lines: string[]): Origin[] {
  const git = (...args: string[]) =>
    spawnSync('git', ['-c', 'core.quotePath=false', '--literal-pathspecs', ...args, '--', basename(file)], {
      cwd: dirname(file),
      encoding: 'utf8',
      maxBuffer: BLAME_BYTES,
    });
  const untracked = git('ls-files', '--others', '--full-name', '-z').stdout?.split('\0')[0];
  if (untracked) return [{ commit: null, path: untracked, at: Date.now() }];
  const { status, stdout, stderr, error } = git('blame', '--incremental', '-w', '-M', ...lines);
  if (status !== 0) throw badInput(`git blame failed: ${error?.message ?? stderr.replace(/^fatal: /, '')}`);

  // Only a commit's first block describes it.
  const blocks = stdout.split(/^(?=[0-9a-f]{40,64} \d)/m).filter((block) => block.includes('\nsummary '));
  const origins = blocks.map((block): Origin => {
    const field = (name: string) => new RegExp(`^${name} (.*)`, 'm').exec(block)?.[1] ?? '';
    const hash = block.slice(0, block.indexOf(' '));
    const commit = /^0+$/.test(hash) ? null : { hash, subject: field('summary'), author: field('author') };
    // Git rounds down to whole seconds.
    return { commit, path: field('filename'), at: Number(field('committer-time')) * 1000 + 999 };
  });
  return origins.sort((a, b) => b.at - a.at).slice(0, MOST_COMMITS);
}

async function firstOf<Item>(items: AsyncIterable<Item>, isWanted: (item: Item) => boolean = () => true) {
  for await (const item of items) if (isWanted(item)) return item;
  return undefined;
}

const MATCHES = {
  HASH: null,
  SUBJECT: 'This hash was not recorded. A commit with the same subject was, as after a rebase.',
  FILE: 'No commit was recorded. This is the last recorded edit of the file up to then, which may be another change.',
};

/** The entry that stands for the change, and how it was found. */
async function findChange(client: WorklogClient, { commit, path, at }: Origin, repository: string) {
  if (commit) {
    // The oldest: later entries push the commit, or only mention it.
    let entry: Entry | undefined;
    for await (entry of client.recentEntries({ ref: { kind: 'COMMIT', value: commit.hash } }));
    if (entry && entry.recorded !== 'PUSH') return { entry, matchedBy: 'HASH' as const };
    const words = commit.subject
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 8)
      .join(' ');
    entry = await firstOf(
      client.searchEntries({ text: words ?? 'commit', repository, until: isoTime(at + RECORDING_MS) }),
      ({ recorded, content }) =>
        recorded === 'COMMIT' && content.slice(content.indexOf(' ') + 1) === commit.subject,
    );
    if (entry) return { entry, matchedBy: 'SUBJECT' as const };
  }
  const entry = await firstOf(
    client.recentEntries({ ref: { kind: 'FILE', value: path }, repository, until: isoTime(at) }),
  );
  return entry && { entry, matchedBy: 'FILE' as const };
}

/** The end of the conversation's earlier worklog, if the talk that led to `first` is there. */
async function leadUpTo(client: WorklogClient, first: Entry): Promise<Entry[]> {
  const { agent, taskId, createdAt: until } = first;
  const opener = first.recorded && openerBefore(first);
  const leadUp: Entry[] = [];
  for await (const entry of agent && opener ? client.recentEntries({ agent, until }) : []) {
    if (entry.taskId === taskId || entry.kind === 'CLOSE') continue;
    if (entry.taskId !== (leadUp[0] ?? entry).taskId) break;
    leadUp.unshift(entry);
    if (entry.recorded === opener) return leadUp;
  }
  return [];
}

async function* entriesBehind(client: WorklogClient, { taskId }: Entry) {
  for await (const entry of client.entries(taskId)) {
    if (entry.number === 1) yield* await leadUpTo(client, entry);
    yield entry;
  }
}

async function explain(client: WorklogClient, origin: Origin, repository: string) {
  const { commit, path, at } = origin;
  const change = await findChange(client, origin, repository);
  const worklog = change && (await client.worklog(change.entry.taskId));
  const story = change ? await storyOf(entriesBehind(client, change.entry), change.entry, path) : [];
  const committed = commit && { ...commit, committedAt: isoTime(at - 999) };
  return {
    path,
    commit: committed,
    matchedBy: change?.matchedBy ?? null,
    worklog: worklog ?? null,
    entries: story,
  };
}

const LABELS: Partial<Record<string, string>> = {
  START: 'Request',
  CHOICE: 'The person chose',
  PLAN: 'Approved plan',
  WORDS: 'The agent said',
  REPLY: 'The agent replied',
};

function explanationText({
  commit,
  matchedBy,
  worklog,
  entries,
}: Awaited<ReturnType<typeof explain>>): string {
  const heading = commit
    ? `${commit.hash.slice(0, 8)} · ${commit.committedAt.slice(0, 10)} · ${oneLine(commit.author)} · ${quoted(commit.subject)}`
    : 'Not committed yet';
  if (!worklog || !matchedBy) return `${heading}\nNo worklog has a record of this change.`;
  const quotes = entries.map(
    ({ taskId, number, kind, recorded, content }) =>
      `${LABELS[recorded ?? ''] ?? LABELS[kind] ?? `Entry of kind ${kind.toLowerCase()}`} (${taskId === worklog.taskId ? '' : `${oneLine(taskId)} `}#${number}):\n${indented(clip(content.trim(), LONGEST_QUOTE))}`,
  );
  const names = [worklog.taskId, entries.at(-1)?.agent, worklog.title && quoted(worklog.title)];
  return [heading, MATCHES[matchedBy], `Worklog ${oneLine(names.filter(Boolean).join(' · '))}`, ...quotes]
    .filter(Boolean)
    .join('\n');
}

export async function why(target: string, options: Output): Promise<void> {
  const { file, lines } = readTarget(target);
  const origins = blame(file, lines);
  const { repository } = checkoutAt(dirname(file));
  const client = connect();
  const changes = await Promise.all(origins.map((origin) => explain(client, origin, repository)));
  await printResult(options, changes, changes.map(explanationText).join('\n\n') || 'The file has no lines.');
}

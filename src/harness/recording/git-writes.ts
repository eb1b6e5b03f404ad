// The commits and pushes that a shell line really made. Git is asked, as an exit code or a message can mislead.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FactInput } from '../generated/graphql.ts';
import { gitIn, linesOf } from '../git.ts';
import { attempt, digest } from '../local-state.ts';
import { passage, storable } from './text.ts';

const LONGEST_SUBJECT = 300;
const MAY_USE_GIT = /\b(?:git|gh|glab)\b/;
const COMMITTING = ['commit', 'merge', 'pull', 'cherry-pick', 'revert', 'am'];
const MAKES_COMMIT = /^(?:commit|cherry-pick|revert|am)\b|: Merge made /;
const COMMIT_LINE = /^\[.+? ([0-9a-f]{7,40})\] (.*)$/gm;
/** Git translates neither the "To" line of a push nor the ref lines under it. */
const PUSH_REPORT = /^To \S.*\r?\n((?:[ \t]*[ +*!=-].*\r?\n?)+)/gm;
const PUSHED_REF = /^(?:[+*-] )?(?:[0-9a-f]+\.{2,3}[0-9a-f]+|\[(?:new \w+|deleted)\]) /;

const seconds = (reflogName: string) => Number(/@\{(\d+)\}$/.exec(reflogName)?.[1]);

/** When a shell line ran, in epoch milliseconds. With no `until` it has only just ended. */
interface Span {
  readonly since: number;
  readonly until?: number | undefined;
}

/** The entries of some reflogs in a span, oldest first. */
function reflog(directory: string, { since, until }: Span, ...refs: string[]) {
  if (!existsSync(directory)) return [];
  const end = until === undefined ? [] : [`--until=${new Date(until).toISOString()}`];
  const format = '--format=%H%x00%ct%x00%gD%x00%gs%x00%s';
  return linesOf(gitIn(directory)('log', '--walk-reflogs', '-50', '--date=unix', format, ...end, ...refs))
    .map((line) => line.split('\0'))
    .map(([hash = '', committed, name = '', how = '', subject = '']) => ({
      hash,
      committed,
      name,
      how,
      subject,
    }))
    .filter(({ name }) => seconds(name) >= Math.floor(since / 1000))
    .reverse();
}

const commitsMadeIn = (directory: string, span: Span) =>
  reflog(directory, span).filter(
    ({ committed, how }) => Number(committed) >= Math.floor(span.since / 1000) && MAKES_COMMIT.test(how),
  );

/** Git moves a remote-tracking branch only after the remote has accepted the push. */
function branchesPushedIn(directory: string, span: Span) {
  const { since } = span;
  return reflog(directory, span, '--remotes')
    .filter(({ how }) => how === 'update by push')
    .map((entry) => ({ ...entry, ref: entry.name.replace(/^(?:refs\/remotes\/)?|@\{\d+\}$/g, '') }))
    .filter((entry, _, all) => entry === all.findLast(({ ref }) => ref === entry.ref))
    .filter(({ ref }) => {
      // An entry's time is in whole seconds. That of its file is finer.
      const file = gitIn(directory)('rev-parse', '--git-path', `logs/refs/remotes/${ref}`) ?? '';
      return (attempt(() => statSync(resolve(directory, file)).mtimeMs) ?? since) >= since;
    });
}

/** `reported` are git's own lines. They are all that shows a tag, a deletion or a push to an address. */
export function pushFacts(
  directory: string,
  span: Span,
  heading: string[] = [],
  reported: string[] = [],
  id = '',
) {
  const others = new Set(reported);
  const facts = branchesPushedIn(directory, span).map(({ ref, name, hash }): FactInput => {
    const line = reported.find((one) => ref.endsWith(`/${/-> (\S+)/.exec(one)?.[1]}`));
    others.delete(line ?? '');
    const text = passage([...heading, line ?? `${hash.slice(0, 7)} -> ${ref}`].join('\n'));
    return { key: `push:${digest(name, hash)}`, push: { text, commits: [hash] } };
  });
  const rest = { key: `push:${id}`, push: { text: passage([...heading, ...others].join('\n')) } };
  return others.size > 0 ? [...facts, rest] : facts;
}

interface ShellRun extends Span {
  readonly tool: string;
  readonly command: string;
  readonly cwd: string;
  readonly output: string;
  readonly id: string;
}

/** `pushedIn` is the folder in which the line pushes, if it does. */
export async function gitWriteFacts({ tool, command, cwd, output, id, ...span }: ShellRun) {
  if (!MAY_USE_GIT.test(command)) return { facts: [] };
  const { classifyToolCall } = await import('../../domain/gate/classifier/classify-tool-call.ts');
  const { writes } = classifyToolCall({ tool, command, cwd });
  // After a `cd`, some harnesses report the new directory.
  const directories = [...new Set([...writes.map(({ directory }) => resolve(cwd, directory ?? '')), cwd])];

  // `git commit -q` prints nothing, so the reflog is read too.
  const count = writes.filter(({ subcommand }) => COMMITTING.includes(subcommand ?? '')).length;
  const commits = [
    ...directories.flatMap((directory) => (count > 0 ? commitsMadeIn(directory, span).slice(-count) : [])),
    ...(writes.length > 0 ? [...output.matchAll(COMMIT_LINE)] : []).map(([, hash = '', subject = '']) => ({
      hash,
      subject,
    })),
  ].map(({ hash, subject }) => ({
    key: `commit:${hash.slice(0, 7)}`,
    commit: { hash, subject: storable(subject, LONGEST_SUBJECT) },
  }));

  const pushes = writes.filter(
    (write) => write.subcommand === 'push' && !/ (?:--dry-run|-[a-z]*n[a-z]*)(?: |$)/.test(write.command),
  );
  const [push] = pushes;
  if (!push) return { facts: commits };
  const reported = [...output.matchAll(PUSH_REPORT)]
    .flatMap(([, lines = '']) => lines.split('\n').map((line) => line.trim().replace(/\s+/g, ' ')))
    .filter((line) => PUSHED_REF.test(line));
  const named = resolve(cwd, push.directory ?? '');
  const pushedIn = attempt(() => statSync(named)) ? named : cwd;
  const heading = pushes.map((write) => write.command);
  return { facts: [...commits, ...pushFacts(pushedIn, span, heading, reported, id)], pushedIn };
}

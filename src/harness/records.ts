// What a conversation leaves in its worklog. No reads and no file contents are kept, and secrets are masked.
import { isAbsolute, relative, resolve } from 'node:path';
import { fieldsOf } from '../client/harness-input.ts';
import { editedPaths, nameWords } from '../domain/gate/classifier/tool-input.ts';
import { maskSecrets } from '../domain/secrets.ts';
import { clip, withoutTerminalCodes } from '../domain/text.ts';
import type { RECORDED } from '../domain/worklog/recorded.ts';
import { type Checkout, commitsMadeSince } from './git.ts';
import { digest } from './local-state.ts';

const LONGEST_TEXT = 16_000;
const LONGEST_COMMAND = 300;
const OUTPUT_END = { lines: 15, characters: 1000 };
const MOST_FILES_A_CALL = 50;

/** These fail whenever they find nothing, and what they print is the content of files. */
const READING_PROGRAM =
  /^(?:cd|ls|cat|head|tail|nl|wc|sed -n|[ef]?grep|rg|find|diff|test|\[|which|stat|git (?:diff|grep|show|log))(?: |$)/;
const MAY_USE_GIT = /\b(?:git|gh|glab)\b/;
const COMMITTING = ['commit', 'merge', 'pull', 'cherry-pick', 'revert', 'am'];
const COMMIT_LINE = /^\[.+? ([0-9a-f]{7,40})\] (.*)$/gm;
const PUSHED_REF = /^ *(?:[+*-] +)?(?:[0-9a-f]+\.{2,3}[0-9a-f]+|\[(?:new \w+|deleted)\]) .*$/gm;
const OPENS_PULL_REQUEST = /\b(?:pr|mr) (?:create|new)\b|create_?(?:pull|merge)_?request/i;
const PULL_REQUEST_URL = /https?:\/\/[^\s"'\\]+\/(?:pull|merge_requests)\/\d+/;

export interface WorkRecord {
  readonly sort: keyof typeof RECORDED;
  readonly content: string;
  /** The idempotency key: the same for the same fact, whichever hook reports it and however often. */
  readonly key: string;
}

const cleaned = (text: string) =>
  maskSecrets(withoutTerminalCodes(text).toWellFormed().replaceAll('\0', '')).trim();

/** Masked before it is cut, since half a secret may not be recognised. */
export const storable = (text: string, characters: number) => clip(cleaned(text), characters);

/** A request, reply or summary. A long one loses its middle. */
export function textRecord(sort: WorkRecord['sort'], text: string, eventId: string): WorkRecord[] {
  const whole = cleaned(text);
  const half = LONGEST_TEXT / 2;
  const content =
    whole.length > LONGEST_TEXT ? `${clip(whole, half)}\n${whole.slice(-half).toWellFormed()}` : whole;
  return content ? [{ sort, content, key: `${sort}:${digest(eventId, content)}` }] : [];
}

/** Each file is recorded once a turn, by its path in the repository. */
export function fileRecords(
  paths: readonly string[],
  { directory, root }: Checkout,
  turnId: string,
): WorkRecord[] {
  const names = paths.map((path) => {
    const absolute = resolve(directory, path);
    const inside = relative(root ?? directory, absolute);
    return /^\.\.(?:[\\/]|$)/.test(inside) || isAbsolute(inside) ? absolute : inside;
  });
  const contents = names.length > MOST_FILES_A_CALL ? [names.join('\n')] : names;
  return contents.flatMap((content) => textRecord('files', content, turnId));
}

export const filesEditedBy = (tool: string, input: unknown) => editedPaths(nameWords(tool), fieldsOf(input));

/** Only the first line is kept, as the rest is often a here-document that holds a whole file. */
function failureOf(command: string, output: string): string {
  const [first = '', ...rest] = cleaned(command).split(/\r?\n/);
  const lines = cleaned(output).split(/\r?\n/).slice(-OUTPUT_END.lines);
  const end = lines.join('\n').slice(-OUTPUT_END.characters).toWellFormed();
  return `${clip(first, LONGEST_COMMAND)}${rest.length > 0 ? ' …' : ''}\n${end}`;
}

const onlyReads = (command: string) =>
  command
    .replace(/'[^']*'|"[^"]*"/g, '')
    .split(/&&|[|;\n]+/)
    .every((part) => READING_PROGRAM.test(part.trim()));

interface FinishedCall {
  readonly output: string;
  readonly failed: boolean;
  readonly tool: string;
  /** Undefined unless the tool is a shell. */
  readonly command: string | undefined;
  readonly cwd: string;
  readonly eventId: string;
  /** The call began after this. */
  readonly since: number;
}

async function gitRecords({
  tool,
  command,
  cwd,
  output,
  failed,
  eventId,
  since,
}: FinishedCall): Promise<WorkRecord[]> {
  const { classifyToolCall } = await import('../domain/gate/classifier/classify-tool-call.ts');
  const { writes } = classifyToolCall({ tool, command, cwd });
  if (writes.length === 0) return [];

  // `git commit -q` prints nothing, so the reflog is read too. After a `cd`, some harnesses report the new directory.
  const directories = new Set([...writes.map(({ directory }) => resolve(cwd, directory ?? '')), cwd]);
  const count = writes.filter(({ subcommand }) => COMMITTING.includes(subcommand ?? '')).length;
  const commits = [
    ...[...directories].flatMap((directory) =>
      count > 0 ? commitsMadeSince(directory, since).slice(-count) : [],
    ),
    ...[...output.matchAll(COMMIT_LINE)].map(([, hash = '', subject = '']) => ({ hash, subject })),
  ].map(({ hash, subject }) => ({
    sort: 'commit' as const,
    content: storable(`${hash} ${subject}`, LONGEST_COMMAND),
    key: `commit:${hash.slice(0, 7)}`,
  }));

  const pushes = writes.filter(({ subcommand }) => subcommand === 'push').map((write) => write.command);
  const refs = (output.match(PUSHED_REF) ?? []).map((line) => line.trim().replace(/ +/g, ' '));
  const isRefused = failed || /^(?:error: failed to push|fatal: )/m.test(output);
  const hasPushed =
    pushes.length > 0 && !/ (?:--dry-run|-n)\b/.test(pushes.join(' ')) && (refs.length > 0 || !isRefused);
  return [
    ...commits.filter(({ key }, index) => commits.findIndex((other) => other.key === key) === index),
    ...(hasPushed ? textRecord('push', [...pushes, ...refs].join('\n'), eventId) : []),
  ];
}

/** The commits, pushes and pull requests that a call made, and its failure. */
export async function recordsOfCall(call: FinishedCall): Promise<WorkRecord[]> {
  const { tool, command, output, failed, eventId } = call;
  const url = OPENS_PULL_REQUEST.test(command ?? tool) && !failed && PULL_REQUEST_URL.exec(output)?.[0];
  return [
    ...(command && MAY_USE_GIT.test(command) ? await gitRecords(call) : []),
    ...(url ? textRecord('pullRequest', url, '') : []),
    ...(command && failed && !onlyReads(command)
      ? textRecord('failure', failureOf(command, output), eventId)
      : []),
  ];
}

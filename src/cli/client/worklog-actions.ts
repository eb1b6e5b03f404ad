import { isUtf8 } from 'node:buffer';
import type { EntryKind, EventType, FollowOptions, RefInput, WorklogStatus } from '../../client/types.ts';
import { badInput, limitExceeded, Refusal } from '../../domain/errors.ts';
import { utterance } from '../../domain/input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { counted, isoTime, oneLine, quoted } from '../../domain/text.ts';
import { noSuchWorklog } from '../../domain/worklog/task-id.ts';
import type { ClosedStatus } from '../../domain/worklog/worklog.ts';
import {
  claimText,
  entryBlock,
  entryHeading,
  eventBlock,
  listedWorklog,
  threadLine,
  worklogLine,
} from './formats.ts';
import { noteShown } from './shown-cards.ts';
import {
  connect,
  type Output,
  print,
  printList,
  printResult,
  remark,
  toJson,
  write,
  writeJsonList,
} from './terminal.ts';

type Listing = Output & { limit: number };
type Finding = Listing & { repository?: string; text?: string };
type Writing = Output & {
  agent?: string;
  ref?: RefInput[];
  claimGeneration?: number;
  idempotencyKey?: string;
  keepSecrets?: boolean;
};

async function readStdin(): Promise<string> {
  const { default: readAll } = await import('raw-body');
  const bytes = await readAll(process.stdin, { limit: LIMITS.contentBytes }).catch((error) => {
    if (error.type !== 'entity.too.large') throw error;
    throw limitExceeded(
      'contentBytes',
      `The input is longer than the limit of ${LIMITS.contentBytes} bytes. Split it.`,
    );
  });
  // A log cut by `tail -c` can start inside a character. Bad bytes and NUL become U+FFFD.
  const text = utterance('content', new TextDecoder().decode(bytes));
  if (!isUtf8(bytes) || bytes.includes(0))
    remark('Bytes that are NUL or not UTF-8 were replaced with \ufffd.');
  return text;
}

const contentOf = async (words: string[]) => (words.join(' ') === '-' ? readStdin() : words.join(' '));

function remarkOnMasks({ maskedSecrets }: { maskedSecrets?: number }): void {
  if (maskedSecrets)
    remark(`Masked ${counted(maskedSecrets, 'secret')}. --keep-secrets stores the text as it is.`);
}

export async function push(
  taskId: string,
  words: string[],
  options: Writing & { kind?: EntryKind; title?: string },
) {
  const { kind, agent, title, claimGeneration, idempotencyKey, keepSecrets } = options;
  if (words.length === 0 && process.stdin.isTTY)
    throw badInput('Give the content as an argument, or pipe it in.');
  const content = await (words.length === 0 ? readStdin() : contentOf(words));
  const pushed = await connect().pushEntry({
    taskId,
    content,
    kind,
    agent,
    title,
    refs: options.ref,
    claimGeneration,
    idempotencyKey,
    keepSecrets,
  });
  remarkOnMasks(pushed);
  await printResult(
    options,
    pushed,
    `${pushed.duplicate ? 'Already there:' : 'Pushed'} ${entryHeading(pushed.entry)}`,
  );
}

export async function close(taskId: string, words: string[], options: Writing & { status?: ClosedStatus }) {
  const { status, agent, claimGeneration, idempotencyKey, keepSecrets } = options;
  const content = words.length === 0 ? null : await contentOf(words);
  const worklog = await connect().closeWorklog({
    taskId,
    content,
    status,
    agent,
    refs: options.ref,
    claimGeneration,
    idempotencyKey,
    keepSecrets,
  });
  remarkOnMasks(worklog);
  await printResult(options, worklog, worklogLine(worklog));
}

/** Printed as it is fetched, so a worklog of any length takes little memory. */
export async function show(taskId: string, { json }: Output) {
  const client = connect();
  const worklog = await client.worklog(taskId);
  if (!worklog) throw noSuchWorklog(taskId);
  if (json) {
    await write(`{"worklog":${toJson(worklog)},"entries":`);
    await writeJsonList(client.entries(taskId));
    return print('}');
  }
  await print(worklogLine(worklog));
  for await (const entry of client.entries(taskId)) await print(`\n${entryBlock(entry)}`);
}

export async function claim(
  taskId: string,
  options: Output & { agent: string; ttl?: number; takeOver?: boolean },
) {
  const { agent, ttl: ttlSeconds, takeOver } = options;
  const held = await connect().claimWorklog({ taskId, agent, ttlSeconds, takeOver });
  await printResult(options, held, `${oneLine(taskId)} is ${claimText(held)}.`);
}

export async function queue(
  taskId: string,
  options: Output & { title?: string; label?: string[]; priority?: number },
) {
  const input = { taskId, title: options.title, labels: options.label, priority: options.priority };
  const client = connect();
  const made = await client.createWorklog({ ...input, reopen: true });
  const worklog = made.created ? made.worklog : await client.updateWorklog(input);
  await printResult(options, worklog, worklogLine(worklog));
}

export async function next(options: Output & { agent: string; label?: string[]; ttl?: number }) {
  const { agent, label: labels, ttl: ttlSeconds } = options;
  const taken = await connect().claimNextWorklog({ agent, labels, ttlSeconds });
  if (!taken) throw new Refusal('NOT_FOUND', 'No task is free.');
  await printResult(options, taken, worklogLine(taken.worklog));
}

export async function release(taskId: string, options: Output & { claimGeneration?: number }) {
  const worklog = await connect().releaseWorklog({ taskId, claimGeneration: options.claimGeneration });
  await printResult(options, worklog, worklogLine(worklog));
}

export function list(
  options: Finding & { status?: WorklogStatus; quietFor?: number; unclaimed?: boolean; agent?: string },
) {
  const { quietFor, unclaimed, agent, repository, text } = options;
  const status = options.status ?? (quietFor !== undefined || unclaimed ? 'ACTIVE' : undefined);
  const quietSince = quietFor === undefined ? undefined : isoTime(Date.now() - quietFor * 1000);
  const worklogs = connect().worklogs({ status, quietSince, unclaimed, agent, repository, text });
  return printList(options, worklogs, { format: listedWorklog, ifEmpty: 'No worklogs.' });
}

export function search(
  words: string[],
  options: Listing & { task?: string; kind?: EntryKind[]; agent?: string },
) {
  const { task: taskId, kind: kinds, agent } = options;
  const entries = connect().searchEntries({ text: words.join(' '), taskId, kinds, agent });
  return printList(options, entries, { format: entryBlock, ifEmpty: 'No entry holds all of these words.' });
}

export async function briefing(taskId: string, options: Output & { maxChars?: number }) {
  const text = await connect().briefing(taskId, options);
  if (text === null) throw noSuchWorklog(taskId);
  await printResult(options, { taskId, briefing: text }, text.trimEnd());
}

export function listThreads(options: Finding & { unfinished?: boolean }) {
  const { unfinished, repository, text } = options;
  const threads = connect().threads({ unfinished, repository, text });
  return printList(options, threads, { format: threadLine, ifEmpty: 'No threads.' });
}

export async function deleteThread(threadId: string, options: Output) {
  await connect().deleteThread(threadId);
  await printResult(options, { deletedThreadId: threadId }, `Deleted the thread ${quoted(threadId)}.`);
}

export async function tail(
  taskId: string | undefined,
  options: Output & { thread?: string; type?: EventType[]; after?: string },
): Promise<void> {
  const client = connect();
  // A wrong address fails here. Later outages are waited out.
  const { mind, cursor } = await client.viewer();
  let wasOpen: boolean | undefined;
  const onConnection: FollowOptions['onConnection'] = ({ isOpen }) => {
    if (isOpen !== wasOpen)
      remark(isOpen ? `Following the mind "${mind}".` : 'The feed is lost. Trying again.');
    wasOpen = isOpen;
  };
  const { thread: threadId, type: types, after = cursor } = options;
  for await (const event of client.follow({ taskId, threadId, types, after, onConnection })) {
    if (event.approval) noteShown(event.approval);
    await printResult(options, event, eventBlock(event));
  }
}

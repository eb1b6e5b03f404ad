import { WorklogClient } from '../../client/client.ts';
import { messageOf, WorklogError } from '../../client/errors.ts';
import { type ClientOptions, settingsFrom } from '../../client/options.ts';
import { accessFrom } from '../../client/user-settings.ts';
import { revealInvisible } from '../../domain/visible-text.ts';
import { withRunnableHints } from '../../harness/own-command.ts';

/** A command gives up sooner than a client's default, because a person is waiting at the terminal. */
export const serverSettings = () => settingsFrom({ ...accessFrom(process.env), retryForMs: 2000 });

export const connect = (options: ClientOptions = {}) =>
  new WorklogClient({ ...serverSettings(), ...options });

/** Someone whose server `init` set up has no WORKLOG_URL to check. */
export function failureText(error: unknown): string {
  const isUnreachable = error instanceof WorklogError && error.code === 'UNREACHABLE';
  const own = isUnreachable ? accessFrom(process.env).file : undefined;
  if (!own?.server) return messageOf(error);
  return `No answer from your server at ${own.url}. ${withRunnableHints('`worklog open` starts it, or says why it cannot.')}`;
}

/** The first items of a paged list. */
export async function take<Item>(items: AsyncIterable<Item>, most: number): Promise<Item[]> {
  const taken: Item[] = [];
  for await (const item of items) if (taken.push(item) === most) break;
  return taken;
}

/** Control characters and bidirectional overrides, which could move the cursor or reorder a line. */
const DRIVES_TERMINAL = /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Text with every hidden character named, for what a person is about to approve. */
export const revealed = (text: string) =>
  revealInvisible(text)
    .map((run) => run.text)
    .join('');

/** All output passes through here, so no stored text can drive the terminal, whichever field it came in. */
export const inert = (text: string) => text.replace(DRIVES_TERMINAL, revealed);

// A reader that closes the pipe early, such as `head`, is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

/** Resolves once stdout has taken the text, so a slow reader applies backpressure. */
export const write = (text: string) =>
  new Promise<void>((resolve) => process.stdout.write(inert(text), () => resolve()));

export const print = (text: string) => write(`${text}\n`);

/** For remarks that are not the command's result. */
export const remark = (text: string) => void process.stderr.write(`${inert(text)}\n`);

/** The same characters as JSON escapes, so that a parser gets the text back exactly. */
export const toJson = (value: unknown) =>
  JSON.stringify(value).replace(
    DRIVES_TERMINAL,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const printJson = (value: unknown) => print(toJson(value));

export async function writeJsonList(items: AsyncIterable<unknown>): Promise<void> {
  let separator = '[';
  for await (const item of items) {
    await write(separator + toJson(item));
    separator = ',';
  }
  await write(separator === '[' ? '[]' : ']');
}

export interface Output {
  readonly json?: boolean;
}

export const printResult = (output: Output, value: unknown, text: string) =>
  output.json ? printJson(value) : print(text);

async function* upTo<Item>(limit: number, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let left = limit;
  for await (const item of items) {
    if (left-- === 0) return remark(`There are more than these ${limit}. Raise --limit to see them.`);
    yield item;
  }
}

export async function printList<Item>(
  { json, limit }: Output & { limit: number },
  items: AsyncIterable<Item>,
  { format, ifEmpty }: { format: (item: Item) => string; ifEmpty: string },
): Promise<void> {
  if (json) return writeJsonList(upTo(limit, items)).then(() => print(''));
  let isEmpty = true;
  for await (const item of upTo(limit, items)) {
    await print(format(item));
    isEmpty = false;
  }
  if (isEmpty) remark(ifEmpty);
}

// A harness's transcript is JSON Lines. It is read for what the events leave out, such as the words between calls.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { type Fields, fieldsOf, textOf } from '../client/harness-input.ts';
import type { Choice, Stop } from './event.ts';
import { attempt } from './local-state.ts';

export type TranscriptItem =
  | { readonly kind: 'prompt' | 'words' | 'thought' | 'compaction'; readonly text: string }
  /** Only for a harness that reports results in the background. */
  | { readonly kind: 'call' }
  /** Another hook refused the reply, and so the turn goes on. */
  | { readonly kind: 'sentBack' }
  | { readonly kind: 'result'; readonly callId: string | undefined; readonly exitCode?: number }
  | ({ readonly kind: 'choice' } & Choice)
  | ({ readonly kind: 'stop' } & Stop);

/** What one record of a transcript says of the main agent's conversation. */
export type TranscriptReader = (record: Fields) => TranscriptItem[];

/** `end` is the offset after the item's line. */
export type PlacedItem = TranscriptItem & { readonly end: number };

/** Transcripts grow to hundreds of megabytes, and what a hook looks for is near the end. */
const TAIL_BYTES = 2 * 1024 * 1024;
const NEWLINE = 10;

function tailOf(path: string, from: number) {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    // A file that has shrunk was written anew.
    const start = Math.max(from > size ? 0 : from, size - TAIL_BYTES);
    const buffer = Buffer.allocUnsafe(size - start);
    return { start, bytes: buffer.subarray(0, readSync(file, buffer, 0, buffer.length, start)) };
  } finally {
    closeSync(file);
  }
}

/** The items after the offset `from`, and the offset to go on from. A line that is still being written is left. */
export function readTranscript(path: string | undefined, reader: TranscriptReader, from = 0) {
  const { start, bytes } = attempt(() => tailOf(path ?? '', from)) ?? { start: from, bytes: Buffer.alloc(0) };
  const items: PlacedItem[] = [];
  let done = 0;
  for (let next = bytes.indexOf(NEWLINE); next !== -1; next = bytes.indexOf(NEWLINE, done)) {
    const record = fieldsOf(attempt(() => JSON.parse(bytes.toString('utf8', done, next))));
    done = next + 1;
    for (const item of reader(record)) items.push({ ...item, end: start + done });
  }
  return { items, end: start + done };
}

/** The text blocks of a message's content, joined. */
export const textIn = (content: unknown): string =>
  Array.isArray(content)
    ? content.flatMap((block) => textOf(fieldsOf(block).text) ?? []).join('\n')
    : (textOf(content) ?? '');

/** No item for an empty text. */
export const textItem = (kind: 'prompt' | 'words' | 'thought', text: string): TranscriptItem[] =>
  text.trim() ? [{ kind, text }] : [];

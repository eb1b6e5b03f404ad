// A harness's transcript is JSON Lines. It is read only for what its events leave out.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { type Fields, fieldsOf, textOf } from '../client/harness-input.ts';
import { attempt } from './local-state.ts';

/** Transcripts grow to hundreds of megabytes, and what we look for is near the end. */
const TAIL_BYTES = 2 * 1024 * 1024;

function tailOf(path: string): string {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const buffer = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
    return buffer.toString('utf8', 0, readSync(file, buffer, 0, buffer.length, size - buffer.length));
  } finally {
    closeSync(file);
  }
}

/** What `pick` makes of the newest record that it accepts, among those written after `since`. */
export function findLatest<Found>(
  event: Fields,
  pick: (record: Fields) => Found | undefined,
  since = 0,
): Found | undefined {
  const lines = attempt(() => tailOf(textOf(event.transcript_path) ?? '').split('\n')) ?? [];
  for (const line of lines.reverse()) {
    const record = fieldsOf(attempt(() => JSON.parse(line)));
    const found = Date.parse(textOf(record.timestamp) ?? '') < since ? undefined : pick(record);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The text blocks of a message's content, joined. */
export const textIn = (content: unknown) =>
  textOf(
    Array.isArray(content)
      ? content.flatMap((block) => textOf(fieldsOf(block).text) ?? []).join('\n')
      : content,
  );

import { badInput } from '../errors.ts';

/** Above the largest record: a card with two texts of 1 MiB, each byte escaped as six. */
export const LONGEST_LINE_BYTES = 16 * 1024 * 1024;
const LINE_FEED = 0x0a;

/** Also drops a byte order mark. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

export const badLine = (number: number, problem: string) => badInput(`Line ${number} ${problem}`);

function decode(number: number, parts: readonly Uint8Array[]): Line {
  try {
    return { number, text: utf8.decode(Buffer.concat(parts)) };
  } catch {
    throw badLine(number, 'is not UTF-8. The file is compressed, in another encoding, or cut off.');
  }
}

/** Splits before it decodes, so that bad bytes are blamed on their own line. `node:readline` replaces them. */
export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Line> {
  let number = 1;
  let parts: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
      parts.push(chunk.subarray(start, end));
      bytes += end - start;
      start = end;
      if (bytes > LONGEST_LINE_BYTES) {
        throw badLine(number, `is longer than the limit of ${LONGEST_LINE_BYTES} bytes.`);
      }
      if (chunk[end - 1] !== LINE_FEED) break;
      yield decode(number++, parts);
      parts = [];
      bytes = 0;
    }
  }
  if (bytes > 0) yield decode(number, parts);
}

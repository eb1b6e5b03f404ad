// The one form in which a backfill sees any harness's past conversations. No hook loads this folder.
import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Fields, isFields } from '../../client/harness-input.ts';
import { LIMITS } from '../../domain/limits.ts';
import type { Choice, Stop, ToolCall, ToolResult } from '../event.ts';
import { attempt, type Environment } from '../local-state.ts';

export type PastItem =
  | { readonly kind: 'prompt' | 'compaction'; readonly text: string }
  /** `isReply` is undefined where only what follows can tell. */
  | { readonly kind: 'words'; readonly text: string; readonly isReply: boolean | undefined }
  /** The agent began a call, or ended its turn. */
  | { readonly kind: 'call' | 'turnEnd' }
  | PastResult
  /** Files that changed, through a call that does not name them. */
  | { readonly kind: 'files'; readonly paths: readonly string[] }
  | ({ readonly kind: 'choice' } & Choice)
  | ({ readonly kind: 'stop' } & Stop)
  /** A subagent has finished, and this is its transcript. */
  | { readonly kind: 'subagent'; readonly path: string };

export interface PastResult {
  readonly kind: 'result';
  readonly callId: string;
  readonly call: ToolCall;
  readonly result: ToolResult;
  readonly startedAt: number;
}

/** Where a record says that the agent was. `remote` is the repository's address. */
export interface Whereabouts {
  readonly cwd?: string | undefined;
  readonly branch?: string | undefined;
  readonly remote?: string | undefined;
}

export interface History {
  /** The harness's name. */
  readonly name: string;
  /** The folders that hold its transcripts. */
  folders(env: Environment): string[];
  /** The id that the harness gives its hooks. `opening` is the first record that names a folder. Undefined for a subagent. */
  sessionOf(path: string, opening: Fields): string | undefined;
  whereabouts(record: Fields): Whereabouts;
  /** A reader takes one transcript's records in order, and leaves out what was copied from another conversation. */
  reader(path: string, sessionId: string): Promise<(record: Fields) => PastItem[]>;
  /** Whether the conversation may still be open. `lastAt` is the time of its last record. */
  mayBeOpen(sessionId: string, lastAt: number, env: Environment): boolean;
}

export const timeOf = (record: Fields | undefined) => Date.parse(String(record?.timestamp)) || undefined;

export const transcriptsIn = (folder: string) =>
  (attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [])
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, name));

export interface Line {
  /** Undefined for a line that is no JSON object, or is too long. */
  readonly record: Fields | undefined;
  readonly bytes: number;
}

const NEWLINE = 10;
const decoder = new TextDecoder();

/** A file's lines from the offset `start`, less the blank ones. `readline` would hold a line of any length. */
export async function* linesIn(path: string, start = 0): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let bytes = 0;
  function add(part: Buffer): void {
    bytes += part.length;
    if (bytes <= LIMITS.transcriptLineBytes) parts.push(part);
    else parts = [];
  }
  function* finish(): Generator<Line> {
    const text = decoder.decode(parts.length === 1 ? parts[0] : Buffer.concat(parts));
    const value = attempt(() => JSON.parse(text));
    const line = { record: isFields(value) ? value : undefined, bytes: bytes + 1 };
    const isBlank = bytes <= LIMITS.transcriptLineBytes && !/\S/.test(text);
    [parts, bytes] = [[], 0];
    if (!isBlank) yield line;
  }
  for await (const chunk of createReadStream(path, {
    start,
    highWaterMark: 256 * 1024,
  }) as AsyncIterable<Buffer>) {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, from)) {
      add(chunk.subarray(from, end));
      yield* finish();
      from = end + 1;
    }
    add(chunk.subarray(from));
  }
  yield* finish();
}

/** The first record that passes a test. */
export async function firstIn(
  path: string,
  isSought: (record: Fields) => unknown,
): Promise<Fields | undefined> {
  for await (const { record } of linesIn(path)) if (record && isSought(record)) return record;
  return undefined;
}

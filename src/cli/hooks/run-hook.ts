import { readSync, writeSync } from 'node:fs';
import { answerEvent } from '../../harness/answer-event.ts';
import { HARNESS_NAMES, HARNESSES, type HarnessName } from '../../harness/harnesses/registry.ts';
import { attempt } from '../../harness/local-state.ts';

/** Inside the shortest timeout that any harness gives a hook by default, which is 60 seconds. */
const WAIT_SECONDS = 40;
const [STDIN, STDOUT, STDERR] = [0, 1, 2];

interface HookFlags {
  readonly wait?: number | undefined;
  readonly record: boolean;
}

/** A harness may hand over a non-blocking pipe, which answers EAGAIN until it is ready. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Windows reports the end of a pipe as an error.
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

// These two use the descriptors directly: setting up `process.stdin` and `process.stdout` takes milliseconds.
function readInput(): string {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.length !== 0) {
    const chunk = Buffer.allocUnsafe(65_536);
    chunks.push(
      chunk.subarray(
        0,
        whenReady(() => readSync(STDIN, chunk)),
      ),
    );
  }
  return Buffer.concat(chunks)
    .toString()
    .replace(/^\ufeff/, '');
}

function write(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
}

export async function runHook(name: HarnessName, { wait = WAIT_SECONDS, record }: HookFlags): Promise<void> {
  const parent = process.ppid;
  const answer = await answerEvent(HARNESSES[name], attempt(readInput) ?? '', {
    env: process.env,
    waitMs: wait * 1000,
    records: record,
    startedAt: Date.now() - process.uptime() * 1000,
    parentPid: parent,
    // A shell often stands between the harness and the hook, and outlives the harness. But once the harness
    // is dead nobody reads our output, so a write fails. A space before the JSON does no harm.
    isAbandoned: () => process.ppid !== parent || attempt(() => writeSync(STDOUT, ' ')) === undefined,
    warn: (message) => attempt(() => write(STDERR, `worklog: ${message}\n`)),
  });
  attempt(() => write(STDOUT, `${JSON.stringify(answer)}\n`));
  process.exit();
}

/** Reads the line that `hook install` writes. Any other is left to the argument parser, which is slow to load. */
export function plainHookCall(args: readonly string[]): { name: HarnessName; flags: HookFlags } | undefined {
  const [, word, wait, noRecord] = /^hook (\S+)(?: --wait (\d+))?( --no-record)?$/.exec(args.join(' ')) ?? [];
  const name = HARNESS_NAMES.find((candidate) => candidate === word);
  return name && { name, flags: { wait: wait === undefined ? undefined : Number(wait), record: !noRecord } };
}

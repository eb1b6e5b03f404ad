// This runs before every tool call, so the build bundles it into one file: `npm run build:hook`.
import { text } from 'node:stream/consumers';
import { HARNESSES } from '../../harness/adapters.ts';
import { answerEvent } from '../../harness/answer-event.ts';
import { HARNESS_NAMES, type HarnessName } from '../../harness/harness.ts';

/** Inside the shortest timeout that any harness gives a hook by default, which is 60 seconds. */
const WAIT_SECONDS = 40;

export async function runHook(name: HarnessName, waitSeconds = WAIT_SECONDS): Promise<void> {
  const warn = (message: string) => process.stderr.write(`worklog: ${message}\n`);
  const options = { env: process.env, waitMs: waitSeconds * 1000, startedAt: performance.timeOrigin, warn };
  const answer = await answerEvent(HARNESSES[name], await text(process.stdin), options);
  process.stdout.write(`${JSON.stringify(answer)}\n`);
}

/**
 * Runs `hook HARNESS [--wait SECONDS]`, the line that harnesses use, without the argument parser, whose
 * loading takes half as long as Node's start. Says whether it did; any other line is left to the parser.
 */
export async function runIfPlainHook(args: readonly string[]): Promise<boolean> {
  const [, word, wait] = /^hook (\S+)(?: --wait (\d+))?$/.exec(args.join(' ')) ?? [];
  const name = HARNESS_NAMES.find((candidate) => candidate === word);
  if (name) await runHook(name, wait === undefined ? undefined : Number(wait));
  return name !== undefined;
}

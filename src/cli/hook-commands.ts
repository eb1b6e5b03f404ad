import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { HARNESS_NAMES, type HarnessName } from '../client/hooks/harness.ts';
import { duration, oneOf, spelled } from './argument-parsers.ts';

/** Inside the shortest timeout that any harness gives a hook by default, which is 60 seconds. */
const WAIT_SECONDS = 40;
/** `hook install` writes a timeout to match, so it can give the operator longer. */
const INSTALLED_WAIT_SECONDS = 240;

const HARNESS = [spelled(HARNESS_NAMES), oneOf(HARNESS_NAMES)] as const;
const WAIT = [
  '--wait <duration>',
  'how long a call waits for approval before it is denied',
  duration,
] as const;
const PROJECT = ['--project <directory>', "the project's folder", '.'] as const;
const PROGRAM = [
  '--command <command>',
  'how hooks start worklog (default: this copy, by its full path)',
] as const;

async function runHook(name: HarnessName, { wait }: { wait: number }): Promise<void> {
  const [{ answerEvent }, { HARNESSES }, input] = await Promise.all([
    import('../client/hooks/answer-event.ts'),
    import('../client/hooks/harnesses.ts'),
    text(process.stdin),
  ]);
  const warn = (message: string) => process.stderr.write(`worklog: ${message}\n`);
  const answer = await answerEvent(HARNESSES[name], input, { env: process.env, waitMs: wait * 1000, warn });
  process.stdout.write(`${JSON.stringify(answer)}\n`);
}

export function addCommands(program: Command): void {
  const hook = program.command('hook').description('connect Claude Code, Codex or Gemini CLI');

  for (const name of HARNESS_NAMES) {
    hook
      .command(name)
      .description(`answer one event of ${name}, read from stdin`)
      .option(...WAIT, WAIT_SECONDS)
      .action((options) => runHook(name, options));
  }

  hook
    .command('install')
    .description("merge the hooks into a project's settings")
    .argument('<harness>', ...HARNESS)
    .option(...PROJECT)
    .option(...WAIT, INSTALLED_WAIT_SECONDS)
    .option(...PROGRAM)
    .action(async (name, options) => (await import('./hooks/install.ts')).install(name, options));

  program
    .command('doctor')
    .description('check that the server, the key and the hooks work')
    .argument('[harness]', ...HARNESS)
    .option(...PROJECT)
    .option(...PROGRAM)
    .option('--json', 'print JSON')
    .action(async (name, options) => (await import('./hooks/doctor.ts')).doctor(name, options));
}

import { type Command, Option } from 'commander';
import { HARNESS_NAMES } from '../harness/harnesses/registry.ts';
import { INSTALLED_WAIT_SECONDS } from '../harness/install/installer.ts';
import { duration, oneOf, spelled } from './argument-parsers.ts';

const HARNESS = [spelled(HARNESS_NAMES), oneOf(HARNESS_NAMES)] as const;
const WAIT = [
  '--wait <duration>',
  'how long a call waits for approval before it is denied',
  duration,
] as const;
const NO_RECORD = ['--no-record', 'keep no worklog of conversations'] as const;
const PROJECT = ['--project <directory>', "the project's folder", '.'] as const;
const PROGRAM = [
  '--command <command>',
  'how hooks start worklog (default: this copy, by its full path)',
] as const;

export function addCommands(program: Command): void {
  const hook = program.command('hook').description('connect a coding agent');

  for (const name of HARNESS_NAMES) {
    hook
      .command(name)
      .description(`answer one event of ${name}, read from stdin`)
      .option(...WAIT)
      .option(...NO_RECORD)
      .action(async (flags) => (await import('./hooks/run-hook.ts')).runHook(name, flags));
  }

  hook
    .command('install')
    .description("merge the hooks into a project's settings, or into your own")
    .argument('<harness>', ...HARNESS)
    .option(...PROJECT)
    .addOption(new Option('--user', 'for all your projects').conflicts('project'))
    .option(...WAIT, INSTALLED_WAIT_SECONDS)
    .option(...NO_RECORD)
    .option(...PROGRAM)
    .action(async (name, options) => (await import('./hooks/install.ts')).install(name, options));

  hook
    .command('uninstall')
    .description("take the hooks out of a project's settings, or out of your own")
    .argument('[harness]', `${HARNESS[0]} (default: all)`, HARNESS[1])
    .option(...PROJECT)
    .addOption(new Option('--user', 'those for all your projects').conflicts('project'))
    .action(async (name, options) => (await import('./hooks/install.ts')).uninstall(name, options));

  program
    .command('pause')
    .description('stop recording in this repository; the gate stays on')
    .action(async () => (await import('./hooks/pause.ts')).pause(true));

  program
    .command('unpause')
    .description('record in this repository again')
    .action(async () => (await import('./hooks/pause.ts')).pause(false));

  program
    .command('undo')
    .description("put back what an agent's git command destroyed in this repository")
    .argument('[id]', 'a snapshot, or the start of its id (default: the newest)')
    .option('--list', "list this repository's snapshots")
    .option('-y, --yes', 'do not ask first')
    .option('--json', 'with --list, print JSON')
    .action(async (id, options) => (await import('./hooks/undo.ts')).undo(id, options));

  program
    .command('doctor')
    .description('check that the server, the key and the hooks work')
    .argument('[harness]', ...HARNESS)
    .option(...PROJECT)
    .option(...PROGRAM)
    .option('--json', 'print JSON')
    .action(async (name, options) => (await import('./hooks/doctor.ts')).doctor(name, options));
}

import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { withRunnableHints } from '../harness/own-command.ts';
import * as client from './client-commands.ts';
import { groupHelp } from './help.ts';
import * as hook from './hook-commands.ts';
import * as init from './init-commands.ts';
import * as server from './server-commands.ts';

// Prisma's query compiler is WebAssembly, and its plans are cached. Optimising it would cost 60 MB and gain nothing.
setFlagsFromString('--no-wasm-dynamic-tiering');
setFlagsFromString('--no-wasm-tier-up');

const { version, description } = createRequire(import.meta.url)('../../package.json');
const program = new Command('worklog').description(description).version(version);

for (const group of [init, server, client, hook]) group.addCommands(program);
groupHelp(program);

try {
  await program.parseAsync();
} catch (error) {
  const { message, exitCode } = error as Error & { exitCode?: number };
  process.stderr.write(`worklog: ${withRunnableHints(message)}\n`);
  process.exitCode = exitCode ?? 1;
}

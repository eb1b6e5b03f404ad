#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';

const GROUPS = {
  server: () => import('./server-commands.ts'),
  client: () => import('./client-commands.ts'),
  hook: () => import('./hook-commands.ts'),
  mcp: () => import('./mcp-commands.ts'),
  data: () => import('./data-commands.ts'),
};

const { version, description } = createRequire(import.meta.url)('../../package.json');
const program = new Command('worklog').description(description).version(version);

// The hook starts on every tool call, so it loads no other command.
for (const load of process.argv[2] === 'hook' ? [GROUPS.hook] : Object.values(GROUPS)) {
  (await load()).addCommands(program);
}

try {
  await program.parseAsync();
} catch (error) {
  const { message, exitCode } = error as Error & { exitCode?: number };
  process.stderr.write(`worklog: ${message}\n`);
  process.exitCode = exitCode ?? 1;
}

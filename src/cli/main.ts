#!/usr/bin/env node
const args = process.argv.slice(2);

// The hook starts on every tool call, so it loads neither the argument parser nor any other command.
const wasHook = args[0] === 'hook' && (await (await import('./hooks/run-hook.ts')).runIfPlainHook(args));
if (!wasHook) await import('./program.ts');

#!/usr/bin/env node
// A hook starts on every tool call, so it loads neither the argument parser nor any other command.
// The build bundles this file: see scripts/bundle-hook.ts.
import { plainHookCall, runHook } from './hooks/run-hook.ts';

const call = plainHookCall(process.argv.slice(2));
void (call ? runHook(call.name, call.flags) : import('./program.ts'));

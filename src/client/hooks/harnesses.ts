import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { gemini } from './gemini.ts';
import type { Harness, HarnessName } from './harness.ts';

export const HARNESSES: Readonly<Record<HarnessName, Harness>> = { 'claude-code': claudeCode, codex, gemini };

// Whether a card can be left to Claude Code's own permission prompt. Any doubt means no, and the hook waits instead.
import { join } from 'node:path';
import type { Fields } from '../../../client/harness-input.ts';
import type { HarnessProcess } from '../../event.ts';
import type { Environment } from '../../local-state.ts';
import { mayDeclareAnsweringHook, withParents } from '../answering-hooks.ts';
import { hasFlag } from '../common-form.ts';

/** In real runs the prompt held in these modes, even against an allow rule, and for subagents too. */
const MODES_THAT_HOLD = /^(?:default|acceptEdits|plan|auto|dontAsk|bypassPermissions)$/;
const MANAGED_SETTINGS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];
const PLACES_FOR_HOOKS = [
  'settings.json',
  'settings.local.json',
  'skills',
  'agents',
  'commands',
  'plugins/cache',
];
const LOADS_OTHER_SETTINGS = /--(?:settings|plugin-dir|agents|add-dir|permission-prompt-tool)/;

/** A person must be at a terminal: under `-p` or an SDK, a program answers or nobody does. */
export function claudePromptHolds(event: Fields, env: Environment, harness: HarnessProcess): boolean {
  const { CLAUDE_CODE_ENTRYPOINT, CLAUDE_PROJECT_DIR, CLAUDE_CONFIG_DIR, HOME = '' } = env;
  if (event.hook_event_name !== 'PreToolUse' || !MODES_THAT_HOLD.test(String(event.permission_mode)))
    return false;
  if (CLAUDE_CODE_ENTRYPOINT !== 'cli' || env.CLAUDE_CODE_SESSION_ATTENDED === '0' || !CLAUDE_PROJECT_DIR)
    return false;
  if (harness.args.length === 0 || hasFlag(harness, LOADS_OTHER_SETTINGS)) return false;
  const folders = [
    CLAUDE_CONFIG_DIR || join(HOME, '.claude'),
    ...withParents(CLAUDE_PROJECT_DIR).map((path) => join(path, '.claude')),
  ];
  const places = folders.flatMap((folder) => PLACES_FOR_HOOKS.map((name) => join(folder, name)));
  return !mayDeclareAnsweringHook([...MANAGED_SETTINGS, ...places]);
}

// Whether a card can be left to Claude Code's own permission prompt. Any doubt means no, and the hook waits instead.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Fields } from '../../../client/harness-input.ts';
import { attempt, type Environment } from '../../local-state.ts';

/** In real runs the prompt held in these modes, even against an allow rule. */
const MODES_THAT_HOLD: readonly unknown[] = ['default', 'acceptEdits', 'plan'];
const MANAGED_SETTINGS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];
const PLACES_FOR_HOOKS = [
  'settings.json',
  'settings.local.json',
  'skills',
  'agents',
  'commands',
  'plugins/cache',
];
/** As a key, in JSON or in a skill's front matter. */
const ANSWERING_HOOK = /\bPermissionRequest["']?\s*:/;
const OTHER_SETTINGS_FLAG = / --(?:settings|plugin-dir|agents|add-dir|permission-prompt-tool)\b/;
const MOST_PATHS = 5000;

function mayDeclareAnsweringHook(roots: readonly string[]): boolean {
  const paths = [...roots];
  for (const path of paths) {
    if (paths.length > MOST_PATHS) return true;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      for (const name of readdirSync(path))
        if (name !== 'node_modules' && name !== '.git') paths.push(join(path, name));
    } else if (stats && /\.(?:json|md)$/.test(path) && ANSWERING_HOOK.test(readFileSync(path, 'utf8')))
      return true;
  }
  return false;
}

/**
 * A person must be at a terminal: under `-p` or an SDK, a program answers or nobody does. And no
 * `PermissionRequest` hook may be set up, as one can answer the prompt with no person seeing it.
 */
export function claudePromptHolds(event: Fields, env: Environment): boolean {
  const { CLAUDE_CODE_ENTRYPOINT, CLAUDE_PID, CLAUDE_PROJECT_DIR, CLAUDE_CONFIG_DIR, HOME = '' } = env;
  if (
    event.hook_event_name !== 'PreToolUse' ||
    event.agent_id ||
    !MODES_THAT_HOLD.includes(event.permission_mode)
  )
    return false;
  if (CLAUDE_CODE_ENTRYPOINT !== 'cli' || !CLAUDE_PID || !CLAUDE_PROJECT_DIR) return false;

  const folders = [
    CLAUDE_CONFIG_DIR || join(HOME, '.claude'),
    ...withParents(CLAUDE_PROJECT_DIR).map((path) => join(path, '.claude')),
  ];
  const places = [...new Set(folders)].flatMap((folder) =>
    PLACES_FOR_HOOKS.map((name) => join(folder, name)),
  );
  const isClear = () => {
    const { execFileSync } = process.getBuiltinModule('node:child_process');
    const commandLine = execFileSync('ps', ['-ww', '-o', 'args=', '-p', CLAUDE_PID], {
      encoding: 'utf8',
      timeout: 2000,
    });
    return (
      !OTHER_SETTINGS_FLAG.test(commandLine) && !mayDeclareAnsweringHook([...MANAGED_SETTINGS, ...places])
    );
  };
  return attempt(isClear) ?? false;
}

const withParents = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...withParents(dirname(path))];

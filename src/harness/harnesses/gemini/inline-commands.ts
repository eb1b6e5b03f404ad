// A custom command's `!{…}` runs with no hook. Only Gemini CLI's policy sees it, as a shell call with nothing but
// a command. So a rule has the person confirm such a call if it looks like a git write, and the hook gives the
// model's own calls, which the gate has judged, a second argument.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import { homeOf } from '../../../client/user-settings.ts';
import type { Environment } from '../../local-state.ts';

export const geminiHome = (env: Environment) => resolve(env.GEMINI_CLI_HOME || homeOf(env), '.gemini');

export const inlinePolicyFile = (env: Environment) =>
  resolve(geminiHome(env), 'policies/worklog-ledger.toml');

/** From the folder that Gemini CLI starts in. It reads this only if the project's settings name it. */
export const PROJECT_POLICY_FILE = '.gemini/policies/worklog-ledger.toml';

const WRITES =
  `commit push pull merge rebase reset revert cherry-pick am checkout restore clean stash tag branch rm
  worktree update-ref filter-branch filter-repo release`.split(/\s+/);

/** Gemini CLI takes no look-around and no repeated group. It matches the arguments as JSON, with a NUL on each side of an argument. */
const LOOKS_LIKE_WRITE = String.raw`(?:git|glab|\bgh) (?:[^\x00]* |)(?:${WRITES.join('|')})[^\w\x00-]`;

/** The priority is above the settings' lists of allowed tools, and below their list of excluded ones. */
export const INLINE_POLICY = String.raw`# Worklog Ledger: a git write in a custom command's !{…} needs a person, in YOLO mode too.
[[rule]]
toolName = "run_shell_command"
argsPattern = '^\{\x00"command":"[^\x00]*${LOOKS_LIKE_WRITE}[^\x00]*\x00\}$'
decision = "ask_user"
priority = 350
`;

/** What a hook's answer adds to a call that the rule would take for an inline one. */
export function apartFromInline({ hook_event_name, tool_name, tool_input, cwd }: Fields) {
  const { command, dir_path } = fieldsOf(tool_input);
  const isShellCall = hook_event_name === 'BeforeTool' && tool_name === 'run_shell_command';
  if (
    !isShellCall ||
    dir_path !== undefined ||
    !new RegExp(LOOKS_LIKE_WRITE).test(JSON.stringify(command ?? ''))
  )
    return undefined;
  const rules = [inlinePolicyFile(process.env), resolve(textOf(cwd) ?? '', PROJECT_POLICY_FILE)];
  if (!rules.some((path) => existsSync(path))) return undefined;
  return {
    hookSpecificOutput: {
      hookEventName: 'BeforeTool',
      tool_input: { ...fieldsOf(tool_input), dir_path: '.' },
    },
  };
}

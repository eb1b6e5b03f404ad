import { type CommandClass, quoted } from '../classification.ts';
import type { Inspection } from '../inspection.ts';
import { nameWords, type ToolInput } from '../tool-input.ts';
import { wordList, wordTable } from '../words.ts';
import { READ_ONLY, SUBCOMMANDS } from './subcommands.ts';

const READ_ONLY_NAMES = wordList(`${READ_ONLY} branches tags remotes commits`);
const READING_WORDS = wordList(
  'list get read view show search grep info history current status log diff blame',
);
const WRITING_WORDS = wordList(`add stage unstage create delete remove rm mv rename set update push pull fetch
  checkout switch reset restore revert merge rebase pick apply pop drop clean clone init amend write discard sync`);
/** Nouns whose tools list in one server and write in another; their arguments tell which. */
const DUAL_USE_WORDS = wordList('branch tag stash remote worktree config submodule notes reflog');
const MODE_KEYS = ['action', 'mode', 'operation', 'subcommand', 'command'];

const FORGES = wordList('github gitlab gitea forgejo bitbucket gh ado');
const WRITES_ON_ANY_SERVER =
  /\b(?:merge (?:pull|merge) request|push files|create or update file|update pull request branch|fork repository)$/;
const WRITES_ON_A_FORGE =
  /\b(?:(?:create|delete|update|rename) (?:branch|tag|ref|file|commit|release|repo|repository)|(?:merge|accept) (?:pr|mr|branch|merge request)|commit files|push)$/;

/** The subcommand of each tool that makes a light write, when it is given no option that forces or deletes. */
const LIGHT_TOOLS = wordTable({
  'add stage': 'add',
  'create-branch branch-create': 'branch',
  fetch: 'fetch',
  init: 'init',
  clone: 'clone',
});
const FORCEFUL_KEY = /force|prune|refspec|delete|overwrite|depth|args|options|flags/i;

/** What a tool does by its name, if that is a git or forge tool's name or a harness's worktree tool. */
export function inspectGitTool(tool: string, words: string[], input: ToolInput, line: Inspection): void {
  const writes = (subcommand: string | null, light: boolean, args: string[]) =>
    line.writesGit(tool, { subcommand, light }, args);
  const worktreeArgs = worktreeCommand(words, input);
  if (worktreeArgs) {
    line.commands.push({ program: 'git', args: ['worktree', ...worktreeArgs] });
    line.runs([tool, ...worktreeArgs], () => writes('worktree', worktreeArgs[0] === 'add', worktreeArgs));
    return;
  }
  const action = actionWords(words);
  const given = Object.keys(input).filter((key) => input[key]);
  const flags = given.filter((key) => input[key] === true).map((key) => `--${nameWords(key).join('-')}`);
  if (action) {
    // For a policy's rules, `git_push` with `force: true` is `git push --force`.
    const values = Object.values(input).filter((value) => typeof value === 'string');
    line.commands.push({ program: 'git', args: [action.join('-'), ...action, ...flags, ...values] });
  }
  const name = action?.join('-') ?? '';
  const toolClass = writesOnForge(words) ? 'GIT_WRITE' : classOfAction(action, input);
  if (toolClass === 'GIT_WRITE') {
    const light =
      LIGHT_TOOLS.has(name) &&
      !given.some((key) => FORCEFUL_KEY.test(key) || /[+:]/.test(name === 'fetch' ? String(input[key]) : ''));
    const modes = MODE_KEYS.map((key) => input[key]).filter((mode) => typeof mode === 'string');
    const args = [...modes, ...modes.map((mode) => `--${mode}`), ...flags];
    writes(LIGHT_TOOLS.get(name) ?? (SUBCOMMANDS.has(name) ? name : null), light, args);
  } else if (toolClass === 'GIT_READ') {
    line.readsGit(`The tool ${quoted(tool)} only reads a repository.`);
  } else if (toolClass === 'OPAQUE') {
    line.hides(`The tool ${quoted(tool)} has a name that does not show what it does to git.`);
  }
}

/** The `git worktree` arguments that a harness's own tool amounts to, if it makes or removes a worktree. */
function worktreeCommand(words: string[], input: ToolInput): string[] | undefined {
  const name = words.join(' ');
  // With a path, it enters a worktree that exists.
  if (name === 'enter worktree') return input.path && !input.name ? undefined : ['add'];
  if (name === 'exit worktree') {
    if (input.discard_changes) return ['remove', '--force'];
    return input.action === 'keep' ? undefined : ['remove'];
  }
  return /^(?:agent|task)$/.test(name) && input.isolation === 'worktree' ? ['add'] : undefined;
}

function writesOnForge(words: string[]): boolean {
  const name = words.join(' ');
  return (
    WRITES_ON_ANY_SERVER.test(name) ||
    (words.some((word) => FORGES.has(word)) && WRITES_ON_A_FORGE.test(name))
  );
}

function classOfAction(action: string[] | undefined, input: ToolInput): CommandClass | undefined {
  if (!action || action.includes('bash')) return undefined;
  const name = action.join('-');
  if (READ_ONLY_NAMES.has(name)) return 'GIT_READ';
  if (name.endsWith('working-dir')) return 'NOT_GIT';
  // "commit" is a verb in `git_commit_all`, and a noun in `git_show_commit` and `git_commit_log`.
  const commits = /^commit(?!s|-log|-history|-info)|\band-commit\b/.test(name);
  if (commits || action.some((word) => WRITING_WORDS.has(word))) return 'GIT_WRITE';
  if (action.some((word) => READING_WORDS.has(word))) return 'GIT_READ';
  if (DUAL_USE_WORDS.has(name)) {
    const mode = MODE_KEYS.map((key) => input[key]).find((value) => typeof value === 'string');
    const lists = mode ? READING_WORDS.has(mode) : 'branch_type' in input || name === 'reflog';
    return lists ? 'GIT_READ' : 'GIT_WRITE';
  }
  return action.includes('commit') || SUBCOMMANDS.has(name) ? 'GIT_WRITE' : 'OPAQUE';
}

/** The words that say what a git tool does, or nothing if it is no git tool. */
function actionWords(words: string[]): string[] | undefined {
  const position = words.lastIndexOf('git');
  const after = words.slice(position + 1);
  if (position >= 0)
    return after.length > 0 ? after : words.filter((word) => word !== 'mcp' && word !== 'git');
  const joined = words.at(-1)?.match(/^git(.+)/)?.[1];
  return joined && SUBCOMMANDS.has(joined) ? [joined] : undefined;
}

/** Whether a tool is git itself, like `run_git`, so that its command starts at the subcommand. */
export function takesGitArguments(words: string[]): boolean {
  return actionWords(words)?.every((word) => /^(?:run|exec|execute|command|cli|tool)$/.test(word)) ?? false;
}

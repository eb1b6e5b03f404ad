import { type Classification, NO_GIT_WRITE, quoted } from '../classification.ts';
import { classifyCommand } from '../classify-command.ts';
import { READ_ONLY, SUBCOMMANDS } from '../git/subcommands.ts';
import { wordList } from '../word-list.ts';
import { commandIn, type ToolInput } from './tool-input.ts';

const READING_WORDS = wordList(
  `${READ_ONLY} list get read view search grep info history current branches tags remotes`,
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

/** What a tool does by its name, if that is a git or forge tool's name. */
export function classifyGitTool(
  tool: string,
  words: string[],
  input: ToolInput,
  command: string | null | undefined,
): Classification | undefined {
  const write: Classification = {
    class: 'GIT_WRITE',
    reason: `The tool ${quoted(tool)} can change a repository.`,
  };
  const read: Classification = {
    class: 'GIT_READ',
    reason: `The tool ${quoted(tool)} only reads a repository.`,
  };
  const name = words.join(' ');
  if (WRITES_ON_ANY_SERVER.test(name)) return write;
  if (words.some((word) => FORGES.has(word)) && WRITES_ON_A_FORGE.test(name)) return write;

  const action = actionWords(words);
  if (!action || action.includes('bash')) return undefined;
  const line = command || commandIn(input);
  if (line && takesGitArguments(words))
    return classifyCommand(/^\s*'?git\b/.test(line) ? line : `git ${line}`);
  if (READING_WORDS.has(action.join('-'))) return read;
  if (action.join(' ').endsWith('working dir')) return NO_GIT_WRITE;
  if (
    action.some((word) => WRITING_WORDS.has(word)) ||
    /^commit$|^commit (?!log|history|info)|\band commit\b/.test(action.join(' '))
  )
    return write;
  if (action.some((word) => READING_WORDS.has(word))) return read;
  if (DUAL_USE_WORDS.has(action.join())) {
    const mode = MODE_KEYS.map((key) => input[key]).find((value) => typeof value === 'string');
    const lists = mode ? READING_WORDS.has(mode) : 'branch_type' in input || action[0] === 'reflog';
    return lists ? read : write;
  }
  if (action.includes('commit') || SUBCOMMANDS.has(action.join('-'))) return write;
  return { class: 'OPAQUE', reason: `The name ${quoted(tool)} does not show what this git tool does.` };
}

/** The words that say what a git tool does, or nothing if it is no git tool. */
function actionWords(words: string[]): string[] | undefined {
  const position = words.lastIndexOf('git');
  if (position >= 0)
    return position === words.length - 1
      ? words.slice(0, -1).filter((word) => word !== 'mcp' && word !== 'git')
      : words.slice(position + 1);
  const joined = words.at(-1)?.match(/^git(.+)/)?.[1];
  return joined && SUBCOMMANDS.has(joined) ? [joined] : undefined;
}

/** Whether a tool is git itself, like `run_git`, so that its command starts at the subcommand. */
export function takesGitArguments(words: string[]): boolean {
  return actionWords(words)?.every((word) => /^(?:run|exec|execute|command|cli|tool)$/.test(word)) ?? false;
}

import type { Inspection } from '../inspection.ts';
import { isHookSettings } from '../paths.ts';
import { inspectGateRequest } from '../programs/self-approval.ts';
import { isKnown, mayBeAnything, shellLine, UNKNOWN, UNKNOWN_OPERAND, wordList } from '../words.ts';
import {
  argumentsFrom,
  argumentsOf,
  commandVariables,
  isSymbol,
  type Language,
  type Token,
  tokenize,
} from './tokenize.ts';

const HTTP_CLIENT = /\b(?:fetch|requests?|urlopen|httpx|axios)\s*[.(]|Net::HTTP/;

/** Looks in an interpreter's inline code for processes that it starts and git files that it writes. */
export function inspectCode(code: string, language: Language, line: Inspection): void {
  const start = code.trimStart();
  if (mayBeAnything(start) || start.startsWith(UNKNOWN_OPERAND)) {
    line.hides('The code that it runs is known only at run time.');
  }
  line.nested(code.length, () => {
    const tokens = tokenize(code, language, () => line.step());
    if (HTTP_CLIENT.test(code) && /\bmutation\b/.test(code)) inspectGateRequest('', [code], line);
    inspectProcesses(code, tokens, language, line);
    inspectGitLibraries(tokens, line);
    const opensDatabases = /sqlite|duckdb|create_engine/i.test(code);
    let writesUnknownFile = false;
    tokens.forEach(({ type, text }, index) => {
      const next = tokens[index + 1];
      if (type === 'string' && opensDatabases) line.opensFile(text);
      if (type !== 'name' || !(isSymbol(next, '(') || next?.type === 'string')) return;
      if (language.evaluators.has(text) && !isSymbol(tokens[index - 1], '.')) {
        inspectCode(argumentsOf(tokens, index)[0] ?? '', language, line);
      }
      for (const path of pathsChangedBy(tokens, index)) {
        line.writesFile(path);
        if (REMOVES_FOLDERS.has(text)) line.removesFrom(path);
        writesUnknownFile ||= !isKnown(path);
      }
    });
    // Settings are read, changed and written back, so their path is usually in a variable.
    if (writesUnknownFile) for (const path of hookSettingsNamedIn(tokens)) line.writesFile(path);
  });
}

const PROCESS_MODULES = wordList(
  'subprocess sp os pexpect pty child_process cp Bun Deno shell Kernel IO Open3',
);
const PRINTERS = wordList('print puts printf say die warn Error Exception');

/** Inspects each process that inline code starts, as if the line had run it directly. */
function inspectProcesses(code: string, tokens: Token[], language: Language, line: Inspection): void {
  if (!language.canSpawn.test(code)) return;
  const variables = commandVariables(tokens);
  tokens.forEach(({ type, text }, index) => {
    if (type === 'command' || (language.pipesRun && isPiped(tokens, index))) {
      line.pipesInto(text);
    } else if (type === 'string') {
      guessGitCommand(tokens, index, line);
    } else if (language.spawners.has(text)) {
      const isLoneName = isSymbol(tokens[index + 3], ',)') && tokens[index + 2]?.type === 'name';
      const held = isLoneName ? variables.get(tokens[index + 2]?.text ?? '') : undefined;
      inspectSpawn(tokens, index, held ?? argumentsOf(tokens, index), line);
    }
  });
}

function isPiped(tokens: Token[], index: number): boolean {
  if (tokens[index]?.type !== 'string') return false;
  return (
    (isSymbol(tokens[index - 1], '|') && !isSymbol(tokens[index - 2], '|')) ||
    tokens[index + 2]?.text === 'getline'
  );
}

/** In code that can start processes, `['git', …]` and `anything('git …')` are taken for commands. */
function guessGitCommand(tokens: Token[], index: number, line: Inspection): void {
  const text = tokens[index]?.text ?? '';
  if (!/^(?:\| ?)?git(?: |$)/.test(text)) return;
  const callee =
    isSymbol(tokens[index - 1], '(') && !isSymbol(tokens[index - 3], '.') ? tokens[index - 2] : undefined;
  const isCommand = callee
    ? !PRINTERS.has(callee.text)
    : isSymbol(tokens[index - 1], '[') || text === 'git' || /^\||\|$/.test(text);
  if (isCommand) line.guesses(() => runsArguments(argumentsFrom(tokens, index), line));
}

function runsArguments([first = '', ...rest]: string[], line: Inspection): void {
  // Perl's open() marks a command with a bar, and the exec family repeats the program's name.
  if (/\s/.test(first)) line.runsScript(`${first.replace(/^\||\|$/g, '')} ${shellLine(rest)}`);
  else line.runs(rest[0] === first ? rest : [first, ...rest]);
}

function inspectSpawn(tokens: Token[], index: number, args: string[], line: Inspection): void {
  const next = tokens[index + 1];
  if (!isSymbol(next, '(') && next?.type !== 'string') return;
  if (args.length === 0 || /^(?:def|function|sub)$/.test(tokens[index - 1]?.text ?? '')) return;
  const receiver = isSymbol(tokens[index - 1], '.>') ? tokens[index - 2] : undefined;
  const isSurelySpawn = !receiver || isSymbol(receiver, ')') || PROCESS_MODULES.has(receiver.text);
  const inspect = () => runsArguments(args, line);
  if (isSurelySpawn) inspect();
  else line.guesses(inspect);
}

const LIBRARIES = wordList('git pygit2 dulwich simple-git isomorphic-git nodegit rugged');
const WRITING_METHODS = wordList(`commit create_commit push pull fetch add checkout reset merge rebase stash
  clone clone_from init create_head delete_head create_tag addTag clean cherry_pick revert restore switch rm mv
  tag execute raw clone_repository init_repository create_branch`);

/** Types are not followed: once a git library is imported, any method of such a name counts. */
function inspectGitLibraries(tokens: Token[], line: Inspection): void {
  const importsLibrary = tokens.some((_, index) => isLibraryImport(tokens, index));
  tokens.forEach(({ text }, index) => {
    if (!isSymbol(tokens[index - 1], '.')) return;
    const next = tokens[index + 1];
    if (importsLibrary && WRITING_METHODS.has(text) && isSymbol(next, '(')) line.writesGit(`${text}()`);
    // Python's `sh` package: sh.git.push() or sh.git('push').
    if (text === 'git' && tokens[index - 2]?.text === 'sh') {
      line.runs([
        'git',
        ...(isSymbol(next, '.') ? [tokens[index + 2]?.text ?? ''] : argumentsOf(tokens, index)),
      ]);
    }
  });
}

function isLibraryImport(tokens: Token[], index: number): boolean {
  if (!LIBRARIES.has(tokens[index]?.text ?? '')) return false;
  const keyword = tokens[index - (isSymbol(tokens[index - 1], '(') ? 2 : 1)];
  return keyword?.type === 'name' && /^(?:import|from|require)$/.test(keyword.text);
}

const CHANGES_FIRST_PATH = wordList(`rmtree remove unlink rmdir rename move chmod rm rm_rf rmSync unlinkSync
  rmdirSync renameSync chmodSync writeFile writeFileSync appendFile appendFileSync file_put_contents`);
const REMOVES_FOLDERS = wordList('rmtree rm rm_rf rmSync rmdirSync');
const CHANGES_SECOND_PATH = wordList(`copy copy2 copyfile copytree copyFile copyFileSync cp cpSync move rename
  renameSync symlink symlinkSync`);
const CHANGES_RECEIVER = wordList('unlink rmdir rename chmod touch write_text write_bytes');
const RECEIVER_TOKENS = 8;

/** The paths that the call at `index` changes, if it is a file function. */
function pathsChangedBy(tokens: Token[], index: number): string[] {
  const name = tokens[index]?.text ?? '';
  const argument = (position: number) => argumentsOf(tokens, index)[position] ?? '';
  const paths: string[] = [];
  if (CHANGES_FIRST_PATH.has(name) || (name === 'open' && /^(?:[wax]|r\+)/.test(argument(1))))
    paths.push(argument(0));
  if (CHANGES_SECOND_PATH.has(name)) paths.push(argument(1));
  if (!CHANGES_RECEIVER.has(name)) return paths;
  if (!isSymbol(tokens[index - 2], ')')) return [...paths, UNKNOWN];
  // As in (Path('.git') / 'HEAD').unlink(), the path may come before the method.
  const receiver = tokens.slice(Math.max(0, index - RECEIVER_TOKENS), index);
  return [...paths, ...receiver.filter(({ type }) => type === 'string').map(({ text }) => text)];
}

/** Settings files that one string names, or two in a row, as in join(home, '.claude', 'settings.json'). */
function hookSettingsNamedIn(tokens: Token[]): string[] {
  const strings = tokens.filter(({ type }) => type === 'string').map(({ text }) => text);
  return strings
    .map((text, index) => (text.includes('/') ? text : `${strings[index - 1] ?? '.'}/${text}`))
    .filter((path) => /^\S+\.\w+$/.test(path.slice(-256)) && !/\/\.\w+$/.test(path) && isHookSettings(path));
}

import type { Inspection } from '../inspection.ts';
import { shellLine } from '../shell/quote.ts';
import { mayBeAnything } from '../unknown.ts';
import { wordList } from '../word-list.ts';
import { argumentsFrom, argumentsOf, commandVariables } from './call-arguments.ts';
import { inspectFileWrite } from './file-writes.ts';
import type { Language } from './languages.ts';
import { isSymbol, type Token, tokenize } from './tokenize.ts';

const PROCESS_MODULES = wordList(
  'subprocess sp os pexpect pty child_process cp Bun Deno shell Kernel IO Open3',
);
const PRINTERS = wordList('print puts printf say die warn Error Exception');
const GIT_LIBRARIES = wordList('git pygit2 dulwich simple-git isomorphic-git nodegit rugged');
const LIBRARY_WRITES = wordList(`commit create_commit push pull fetch add checkout reset merge rebase stash
  clone clone_from init create_head delete_head create_tag addTag clean
  cherry_pick revert restore switch rm mv tag execute raw`);

/** Looks in an interpreter's inline code for processes that it starts and git files that it writes. */
export function inspectCode(code: string, language: Language, line: Inspection): void {
  if (mayBeAnything(code.trim().replace(/^@/, '')))
    line.hides('The code that it runs is known only at run time.');
  line.nested(code.length, () => {
    const tokens = tokenize(code, language);
    const canSpawn = language.canSpawn.test(code);
    const variables = canSpawn ? commandVariables(tokens) : undefined;
    const usesGitLibrary = tokens.some((_, index) => importsGitLibrary(tokens, index));
    tokens.forEach((token, index) => {
      if (token.type === 'command' || (language.pipesRun && isPiped(tokens, index))) {
        line.pipesInto(token.text);
      } else if (canSpawn && token.type === 'string') {
        guessGitCommand(tokens, index, line);
      }
      if (token.type !== 'name') return;
      const isMethod = isSymbol(tokens[index - 1], '.');
      const isCalled = isSymbol(tokens[index + 1], '(');
      if (canSpawn && language.spawners.has(token.text)) {
        const held = isSymbol(tokens[index + 3], ',)')
          ? variables?.get(tokens[index + 2]?.text ?? '')
          : undefined;
        inspectSpawn(tokens, index, held ?? argumentsOf(tokens, index), line);
      } else if (language.evaluators.has(token.text) && isCalled && !isMethod) {
        inspectCode(argumentsOf(tokens, index)[0] ?? '', language, line);
      } else if (usesGitLibrary && isMethod && isCalled && LIBRARY_WRITES.has(token.text)) {
        line.writesGit(`${token.text}()`);
      } else if (
        token.text === 'sh' &&
        tokens[index + 2]?.text === 'git' &&
        isSymbol(tokens[index + 1], '.')
      ) {
        line.runs([
          'git',
          ...(isSymbol(tokens[index + 3], '.')
            ? [tokens[index + 4]?.text ?? '']
            : argumentsOf(tokens, index + 2)),
        ]);
      } else if (isCalled || tokens[index + 1]?.type === 'string') {
        inspectFileWrite(tokens, index, line);
      }
    });
  });
}

function importsGitLibrary(tokens: Token[], index: number): boolean {
  if (!GIT_LIBRARIES.has(tokens[index]?.text ?? '')) return false;
  const keyword = tokens[index - (isSymbol(tokens[index - 1], '(') ? 2 : 1)];
  return keyword?.type === 'name' && /^(?:import|from|require)$/.test(keyword.text);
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

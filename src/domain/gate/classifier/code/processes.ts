import type { Inspection } from '../inspection.ts';
import { shellLine } from '../shell/quote.ts';
import { wordList } from '../word-list.ts';
import { argumentsFrom, argumentsOf, commandVariables } from './call-arguments.ts';
import type { Language } from './languages.ts';
import { isSymbol, type Token } from './tokenize.ts';

const PROCESS_MODULES = wordList(
  'subprocess sp os pexpect pty child_process cp Bun Deno shell Kernel IO Open3',
);
const PRINTERS = wordList('print puts printf say die warn Error Exception');

/** Inspects each process that inline code starts, as if the line had run it directly. */
export function inspectProcesses(code: string, tokens: Token[], language: Language, line: Inspection): void {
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

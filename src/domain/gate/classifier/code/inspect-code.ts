import type { Inspection } from '../inspection.ts';
import { mayBeAnything, UNKNOWN } from '../unknown.ts';
import { wordList } from '../word-list.ts';
import type { Language } from './languages.ts';
import { type Token, tokenize } from './tokenize.ts';

/** How far past a function's name its arguments are read. */
const CALL_TOKENS = 64;
const PROCESS_MODULES = wordList(
  'subprocess sp os pexpect pty child_process cp Bun Deno shell Kernel IO Open3',
);
const OWN_INTERPRETER = /^(?:sys\.executable|process\.execPath)$/;
const GIT_LIBRARIES = wordList('git pygit2 dulwich simple-git isomorphic-git nodegit rugged');
const LIBRARY_WRITES = wordList(`commit create_commit push pull fetch add checkout reset merge rebase stash
  clone clone_from init create_head delete_head create_tag addTag clean`);
const FILE_WRITES =
  wordList(`rmtree remove unlink rmdir rename move chmod write_text write_bytes rm rm_rf rmSync
  unlinkSync rmdirSync renameSync chmodSync writeFile writeFileSync appendFile appendFileSync file_put_contents`);

const isSymbol = (token: Token | undefined, symbols: string) =>
  token?.type === 'symbol' && symbols.includes(token.text);

/** Looks in an interpreter's inline code for processes that it starts and git files that it writes. */
export function inspectCode(code: string, language: Language, line: Inspection): void {
  if (mayBeAnything(code.trim().replace(/^@/, '')))
    line.hides('The code that it runs is known only at run time.');
  line.nested(code.length, () => {
    const tokens = tokenize(code, language);
    const canSpawn = language.canSpawn.test(code);
    const usesGitLibrary = tokens.some((_, index) => importsGitLibrary(tokens, index));
    tokens.forEach((token, index) => {
      if (token.type === 'command' || (language.pipesRun && isPiped(tokens, index))) {
        line.withInput({ text: UNKNOWN, inline: false }, () => line.runsScript(token.text));
      }
      if (token.type !== 'name') return;
      const isMethod = isSymbol(tokens[index - 1], '.');
      const isCalled = isSymbol(tokens[index + 1], '(');
      if (canSpawn && language.spawners.has(token.text)) {
        inspectSpawn(tokens, index, line);
      } else if (language.evaluators.has(token.text) && isCalled && !isMethod) {
        inspectCode(argumentsOf(tokens, index)[0] ?? '', language, line);
      } else if (usesGitLibrary && isMethod && isCalled && LIBRARY_WRITES.has(token.text)) {
        line.writesGit(`${token.text}()`);
      } else if (isCalled) {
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

function inspectSpawn(tokens: Token[], index: number, line: Inspection): void {
  const next = tokens[index + 1];
  if (!isSymbol(next, '(') && next?.type !== 'string') return;
  const [first, ...rest] = argumentsOf(tokens, index);
  if (first === undefined) return;
  const receiver = isSymbol(tokens[index - 1], '.') ? tokens[index - 2] : undefined;
  const isSurelySpawn = !receiver || isSymbol(receiver, ')') || PROCESS_MODULES.has(receiver.text);
  const inspect = () => (/\s/.test(first) ? line.runsScript(first) : line.runs([first, ...rest]));
  if (isSurelySpawn) inspect();
  else line.guesses(inspect);
}

function inspectFileWrite(tokens: Token[], index: number, line: Inspection): void {
  const name = tokens[index]?.text ?? '';
  if (name !== 'open' && !FILE_WRITES.has(name)) return;
  const [path = '', mode = ''] = argumentsOf(tokens, index);
  if (name === 'open' && !/^(?:[wax]|r\+)/.test(mode)) return;
  // As in Path('.git/HEAD').unlink(), the path may come before the method.
  const receiver = isSymbol(tokens[index - 2], ')') ? tokens[index - 3] : undefined;
  line.writesFile(path);
  if (receiver?.type === 'string') line.writesFile(receiver.text);
}

/** The positional arguments of the call at `index`, with lists flattened and expressions UNKNOWN. */
function argumentsOf(tokens: Token[], index: number): string[] {
  const start = index + (isSymbol(tokens[index + 1], '(') ? 2 : 1);
  const groups: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(start, start + CALL_TOKENS)) {
    if (isSymbol(token, '(')) depth++;
    if ((isSymbol(token, ')') && depth-- === 0) || isSymbol(token, ';')) break;
    if (depth === 0 && isSymbol(token, ',')) groups.push([]);
    else if (!isSymbol(token, '[]')) groups.at(-1)?.push(token);
  }
  return groups.flatMap((group, position) => {
    const isKeyword = group.some((token) => isSymbol(token, '={:'));
    const holdsArguments = position === 0 || group.some(({ text }) => text === 'args');
    return group.length === 0 || (isKeyword && !holdsArguments) ? [] : [textOf(group)];
  });
}

function textOf(expression: Token[]): string {
  const source = expression.map(({ text }) => text).join('');
  if (OWN_INTERPRETER.test(source)) return source.startsWith('sys') ? 'python' : 'node';
  const strings = expression.filter(({ type }) => type === 'string').map(({ text }) => text);
  if (expression.length === 1 && strings.length === 1) return strings.join('');
  const startsWithText = expression[0]?.type === 'string' || /^(?:shlex\.split|\{?args[=:])/.test(source);
  if (!startsWithText) return [UNKNOWN, ...strings.map((text) => `${text}/${UNKNOWN}`)].join('/');
  return strings.join(UNKNOWN) + (expression.some((token) => isSymbol(token, '+')) ? UNKNOWN : '') || UNKNOWN;
}

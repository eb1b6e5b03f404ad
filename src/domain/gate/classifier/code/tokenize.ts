import { UNKNOWN, wordList } from '../words.ts';

export interface Language {
  comment: string;
  /** Functions that start a process. */
  spawners: ReadonlySet<string>;
  /** Those functions count only in code that matches this, since `run` and `exec` have other meanings too. */
  canSpawn: RegExp;
  /** Functions that run a string as code. */
  evaluators: ReadonlySet<string>;
  /** A slash can open a regular expression. */
  hasRegexLiterals?: boolean;
  /** A backtick string is a shell command. */
  backticksRun?: boolean;
  /** A string beside a `|` is a shell command. */
  pipesRun?: boolean;
}

export const PYTHON: Language = {
  comment: '#',
  spawners:
    wordList(`run call check_call check_output Popen getoutput getstatusoutput system popen spawn execvp
    execlp create_subprocess_exec create_subprocess_shell`),
  canSpawn: /subprocess|pexpect|\bpty\b|(?<!platform\.)\b(?:system|popen|exec[lv]p)\b/,
  evaluators: wordList('exec eval'),
};

export const JAVASCRIPT: Language = {
  comment: '//',
  spawners: wordList(
    'exec execSync execFile execFileSync spawn spawnSync execa execaSync execaCommand Command $',
  ),
  canSpawn: /child_process|execa|shelljs|\bzx\b|\b(?:Bun|bun|Deno)\b|\$`/,
  evaluators: wordList('eval'),
  hasRegexLiterals: true,
};

/** Perl, Ruby, PHP, Lua and R, which all start processes much as C does. */
export const SHELL_LIKE: Language = {
  comment: '#',
  spawners: wordList(`system system2 exec spawn popen popen3 capture2 capture2e capture3 shell_exec passthru
    proc_open execute script cmd`),
  canSpawn: /(?:)/,
  evaluators: wordList(),
  hasRegexLiterals: true,
  backticksRun: true,
};

export const AWK: Language = {
  comment: '#',
  spawners: wordList('system'),
  canSpawn: /(?:)/,
  evaluators: wordList(),
  hasRegexLiterals: true,
  pipesRun: true,
};

export interface Token {
  /** `command` is a backtick string, or `qx(…)` or `%x(…)`. */
  type: 'name' | 'string' | 'command' | 'symbol';
  text: string;
}

export const isSymbol = (token: Token | undefined, symbols: string) =>
  token?.type === 'symbol' && symbols.includes(token.text);

const NAME = /[\w$]+/y;
const QUOTE_OPERATOR = /(?:q[xwq]|%[xw])[({[/]/y;
const REGEX_LITERAL = /\/(?:[^/\\\n]|\\.){1,200}\//y;
const SUBSTITUTION = /s([/|#])(?:(?:(?!\1)[^\\\n]|\\.){0,200}\1){2}(?![a-df-z]{0,4}e)/y;
const CLOSERS: Record<string, string> = { '(': ')', '{': '}', '[': ']' };
const INTERPOLATION = /[$#]\{[^{}]*\}|\{[^{}]*\}|%s/g;

/** Tells a slash that opens a regular expression from one that divides. */
function expectsValue(previous: Token | undefined): boolean {
  if (previous?.type === 'symbol') return !')]'.includes(previous.text);
  return (
    !previous || (previous.type === 'name' && /^(?:if|unless|while|return|split|grep|m)$/.test(previous.text))
  );
}

/** An approximate lexer, shared by all the languages, that tells names from strings. */
export function tokenize(
  code: string,
  { comment, backticksRun, hasRegexLiterals }: Language,
  step: () => void,
): Token[] {
  const tokens: Token[] = [];
  let position = 0;

  const take = (pattern: RegExp) => {
    pattern.lastIndex = position;
    const text = pattern.exec(code)?.[0];
    position += text?.length ?? 0;
    return text;
  };
  const takeString = (type: Token['type'], closer: string) => {
    // If this quote was misread as opening a string, stopping at the line's end limits the harm.
    const endsWithLine = closer === '"' || closer === "'";
    const start = position;
    while (position < code.length && !code.startsWith(closer, position)) {
      if (endsWithLine && code[position] === '\n') break;
      position += code[position] === '\\' ? 2 : 1;
    }
    const text = code
      .slice(start, position)
      .replace(/\\(["'\\n])/g, (_, letter) => (letter === 'n' ? '\n' : letter));
    tokens.push({ type, text: text.replace(INTERPOLATION, UNKNOWN) });
    position += closer.length;
  };

  while (position < code.length) {
    const character = code.charAt(position);
    if (character !== ' ') step();
    if (code.startsWith(comment, position) && /^\s?$/.test(code.charAt(position - 1))) {
      const end = code.indexOf('\n', position);
      position = end < 0 ? code.length : end;
    } else if ('"\'`'.includes(character)) {
      const quote = code.startsWith(character.repeat(3), position) ? character.repeat(3) : character;
      // The prefix of Python's f"…" is no name.
      if (/^[fbr]{1,2}$/.test(tokens.at(-1)?.text ?? '') && tokens.at(-1)?.type === 'name') tokens.pop();
      position += quote.length;
      takeString(quote === '`' && backticksRun ? 'command' : 'string', quote);
    } else if (backticksRun && take(QUOTE_OPERATOR)) {
      takeString(
        code[position - 2] === 'x' ? 'command' : 'string',
        CLOSERS[code.charAt(position - 1)] ?? '/',
      );
    } else if (
      (backticksRun && take(SUBSTITUTION)) ||
      (hasRegexLiterals && character === '/' && expectsValue(tokens.at(-1)) && take(REGEX_LITERAL))
    ) {
      tokens.push({ type: 'name', text: 'regex' });
    } else {
      const name = take(NAME);
      if (name) tokens.push({ type: 'name', text: name });
      else if (character.trim()) tokens.push({ type: 'symbol', text: character });
      if (!name) position++;
    }
  }
  return tokens;
}

/** How far a call's arguments are read. */
const CALL_TOKENS = 64;
const OWN_INTERPRETER = /^(?:sys\.executable|process\.execPath)$/;

/** The positional arguments of the call at `index`, with lists flattened and expressions UNKNOWN. */
export function argumentsOf(tokens: Token[], index: number): string[] {
  return argumentsFrom(tokens, index + (isSymbol(tokens[index + 1], '(') ? 2 : 1));
}

export function argumentsFrom(tokens: Token[], start: number): string[] {
  const groups: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(start, start + CALL_TOKENS)) {
    if (isSymbol(token, '(')) depth++;
    if ((isSymbol(token, ')') && depth-- === 0) || isSymbol(token, ';')) break;
    if (depth === 0 && isSymbol(token, ',')) groups.push([]);
    else if (!isSymbol(token, '[]')) groups.at(-1)?.push(token);
  }
  return groups.flatMap((group, position) => {
    const isOptions = isSymbol(group[0], '{') || isSymbol(group[1], '=:') || isCallback(group);
    const holdsArguments = position === 0 || group.some(({ text }) => text === 'args');
    return group.length === 0 || (isOptions && !holdsArguments) ? [] : [textOf(group)];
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

const isCallback = (expression: Token[]) =>
  expression[0]?.text === 'function' ||
  expression.some((token, index) => isSymbol(token, '=') && isSymbol(expression[index + 1], '>'));

/** The commands held by names that are assigned once, to a list or a string. More may be appended. */
export function commandVariables(tokens: Token[]): Map<string, string[] | undefined> {
  const commands = new Map<string, string[] | undefined>();
  tokens.forEach(({ type, text }, index) => {
    if (type !== 'name' || !isSymbol(tokens[index + 1], '=+')) return;
    const value = tokens.slice(index + 2, index + CALL_TOKENS);
    const end = isSymbol(value[0], '[') ? value.findIndex((token) => isSymbol(token, ']')) : 1;
    const isLiteral = isSymbol(tokens[index + 1], '=') && value[end === 1 ? 0 : 1]?.type === 'string';
    commands.set(
      text,
      isLiteral && !commands.has(text) ? [...argumentsFrom(value.slice(0, end), 0), UNKNOWN] : undefined,
    );
  });
  return commands;
}

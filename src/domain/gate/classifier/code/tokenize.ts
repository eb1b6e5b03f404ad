import { UNKNOWN } from '../unknown.ts';
import type { Language } from './languages.ts';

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

/** Enough of a lexer to tell names from strings. It is shared by languages, and exact for none. */
export function tokenize(code: string, { comment, backticksRun, hasRegexLiterals }: Language): Token[] {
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

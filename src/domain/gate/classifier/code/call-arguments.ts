import { UNKNOWN } from '../unknown.ts';
import { isSymbol, type Token } from './tokenize.ts';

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

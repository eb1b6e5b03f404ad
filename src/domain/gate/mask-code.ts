import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { findSecrets, MASK, maskSecrets } from '../secrets.ts';

/** Unquoted, any of these can end a word or start another command. */
const SHELL_SYNTAX = /[\s;&|<>()`'"\\]|\$\{/;
/** An option, the body of a git alias that runs a shell, or a path that leads elsewhere. */
const INSTRUCTION = /^--?[A-Za-z][a-z-]*(=|$)|^!\S*\s|\/\.\./;

// What stands just before a secret. Each is tried at the secret's start, and looks back a bounded way.
const ASSIGNMENT = /(?<=(\w{1,100}) ?= ?["']?)/y;
/** In `git push origin secret:main`, what follows the colon is a branch. */
const REFSPEC = /(?<=\b(?:push|fetch|pull)\b[^;&|\n]{0,200} ["']?\+?[\w./-]{1,100}:)/y;
const KEY_HEADER = /(?<=-----)/y;

/** In `token:s3cr3t@host/app`, the mask must end before the host. */
const HOST = /@[\w.-]+[/:]/;
/** In `PASSWORD=s3cr3t;ls`, the shell ends the value at the semicolon. */
const WORD_BEFORE_OPERATOR = /^[^\s;&|<>()`'"\\]+(?=[;&|<>)])/;
/** A variable's use in bash, PowerShell or cmd, or a program's lookup of it. */
const VARIABLE_USE = /(?:\$\{?(?:env:)?|%|printenv |env(?:iron)?\W{1,3})(\w+)[}%]?/g;
/** Stands in for a variable's value. It is no secret by its shape, only by where it stands. */
const STAND_IN = 'q7Zk2xWv9Lp4';
/** A line of a private key. No command is spelled like that. */
const KEY_LINE = /(?<=\s|\\n)[A-Za-z\d+/=]{16,}(?=\s|\\[rn]|$)/g;
/** Parsing is not linear on every input, so longer text goes without it. */
const LONGEST_PARSED = 8192;

/** Where each quoted string without an expansion ends, by where it starts. Both are inside the quotes. */
function quotedLiterals(code: string): Map<number, number> {
  const literals = new Map<number, number>();
  const visit = (node: SyntaxNode) => {
    const isLiteral =
      node.type === 'SingleQuoted' || (node.type === 'DoubleQuoted' && !/[$`]/.test(node.text));
    if (isLiteral && code.startsWith(node.text, node.pos)) literals.set(node.pos + 1, node.end - 1);
    else forEachChild(node, visit);
  };
  try {
    if (code.length <= LONGEST_PARSED) visit(parse(code));
  } catch {
    // What cannot be parsed counts as unquoted.
  }
  return literals;
}

/** Of the named variables, those that are used somewhere other than where a secret goes. */
function usedInTheOpen(code: string, names: ReadonlySet<string | undefined>): Set<string | undefined> {
  const uses: { name: string; start: number }[] = [];
  let growth = 0;
  const filledIn = code.replace(VARIABLE_USE, (use, name: string, index: number) => {
    if (!names.has(name)) return use;
    uses.push({ name, start: index + growth });
    growth += STAND_IN.length - use.length;
    return STAND_IN;
  });
  if (uses.length === 0) return new Set();
  const isSecret = new Uint8Array(filledIn.length);
  for (const { start, end } of findSecrets(filledIn)) isSecret.fill(1, start, end);
  return new Set(uses.filter(({ start }) => !isSecret[start]).map(({ name }) => name));
}

/** Masks only tokens that are known by their own shape, which can stand for nothing else. */
function maskKnownTokens(text: string): string {
  return text.replace(/[\w.+/=-]{20,}/g, (word) => (maskSecrets(word) === MASK ? MASK : word));
}

/**
 * Masks the secrets in a command or in a tool's arguments, except where the mask could hide what runs:
 * `TOKEN="$(git push -f)"` and `SECRET=main; git push origin $SECRET` stay as they are.
 */
export function maskCode(code: string): string {
  const before = (start: number, pattern: RegExp) => Object.assign(pattern, { lastIndex: start }).exec(code);
  const found = findSecrets(code);
  if (found.length === 0) return code;
  const literals = quotedLiterals(code);
  const secrets = found.map(({ start, end }) => {
    const value = code.slice(start, end);
    const isQuoted = /["']/.test(code.charAt(start - 1));
    const word = isQuoted ? value : (WORD_BEFORE_OPERATOR.exec(value)?.[0] ?? value);
    const host = word.search(HOST);
    return { start, end: start + (host > 0 ? host : word.length), variable: before(start, ASSIGNMENT)?.[1] };
  });
  const exposed = usedInTheOpen(code, new Set(secrets.map(({ variable }) => variable)));

  function shown({ start, end, variable }: (typeof secrets)[number]): string {
    const value = code.slice(start, end);
    if (before(start, KEY_HEADER)) return value.replace(KEY_LINE, MASK);
    const isData = !SHELL_SYNTAX.test(value) || literals.get(start) === end;
    const mayAct = INSTRUCTION.test(value) || before(start, REFSPEC) || exposed.has(variable);
    return isData && !mayAct ? MASK : maskKnownTokens(value);
  }

  const masked = secrets.map(
    (secret, index) => code.slice(secrets[index - 1]?.end ?? 0, secret.start) + shown(secret),
  );
  return masked.join('') + code.slice(secrets.at(-1)?.end);
}

import type { Assignment, CommandArgument, HereDoc, Word, WordPart } from 'unbash';
import type { Inspection } from '../inspection.ts';
import { UNKNOWN, UNKNOWN_GIT_PATH, UNKNOWN_OPERAND } from '../unknown.ts';
import { inspectNode } from './inspect-script.ts';
import { standInFor } from './stand-ins.ts';

const MAX_BRACE_WORDS = 32;
const MAX_BRACE_CHARACTERS = 1024;
const PLAIN_ALTERNATIVES = /^\{[^{}\\'"$`]*\}$/;
/** Bash would drop these backslashes, but the line is then meant for a Windows shell. */
const WINDOWS_PATH = /^(?:[a-z]:|\.{1,2})\\|(?:^|\\)\.git\\/i;

/** The arguments that a word becomes. Substitutions in it are inspected on the way. */
export function expandArgument(word: CommandArgument, line: Inspection): string[] {
  if (word.type === 'Assignment') return [`${word.name}=${expandText(word, line)}`];
  if (
    !word.parts?.some((part) => part.type === 'BraceExpansion') ||
    word.text.length > MAX_BRACE_CHARACTERS
  ) {
    return [expandText(word, line)];
  }
  let words = [''];
  for (const part of word.parts) {
    const endings = alternativesOf(part, MAX_BRACE_WORDS / words.length) ?? [expandPart(part, line)];
    words = words.flatMap((start) => endings.map((ending) => start + ending));
  }
  return words.filter(Boolean);
}

function alternativesOf(part: WordPart, most: number): string[] | undefined {
  if (part.type !== 'BraceExpansion' || !PLAIN_ALTERNATIVES.test(part.text)) return undefined;
  const alternatives = part.text.slice(1, -1).split(',');
  if (alternatives.length === 1) return [UNKNOWN_OPERAND];
  return alternatives.length <= most ? alternatives : undefined;
}

/** A word, or the value of an assignment, as one text. */
export function expandText(word: Word | Assignment, line: Inspection): string {
  if (word.type === 'Assignment') {
    if (word.index) inspectNode(word.index, line);
    const values = word.value.type === 'Word' ? [word.value] : word.value.elements;
    return values.map((value) => expandText(value, line)).join(' ');
  }
  if (word.parts) return expandParts(word.parts, line);
  if (WINDOWS_PATH.test(word.text)) return word.text;
  return word.value.endsWith('\r') ? word.value.slice(0, -1) : word.value;
}

export function expandHereDocument(
  { body, delimiter, closing, operator }: HereDoc,
  line: Inspection,
): string {
  if (!closing) line.hides('A here-document in it never ends, so it may have swallowed commands.');
  const literal = () => (delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])/g, '$1'));
  const text = body.parts ? expandParts(body.parts, line) : literal();
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

function expandParts(parts: readonly WordPart[], line: Inspection): string {
  return parts.map((part) => expandPart(part, line)).join('');
}

function expandPart(part: WordPart, line: Inspection): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, line);
    case 'Glob':
      inspectNode(part, line);
      return part.text;
    case 'SimpleExpansion':
      return variable(part.text.slice(1), line);
    case 'ParameterExpansion':
      inspectNode(part, line);
      return part.operation || part.prefix ? UNKNOWN : variable(part.parameter, line);
    case 'CommandExpansion':
      return standInFor([inspectNode(part, line)]);
    case 'ProcessSubstitution':
      inspectNode(part, line);
      return `/dev/fd/${UNKNOWN}`;
    default:
      return inspectNode(part, line);
  }
}

function variable(name: string, line: Inspection): string {
  if (name === 'GIT_DIR') return UNKNOWN_GIT_PATH;
  return line.variables.get(name) ?? (name === 'HOME' ? `/${UNKNOWN}` : UNKNOWN);
}

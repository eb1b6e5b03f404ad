import {
  type Assignment,
  type Command,
  type CommandArgument,
  forEachChild,
  type HereDoc,
  type ParsedScript,
  type Pipeline,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { inspectShellVariable, inspectVariable } from '../git/settings.ts';
import { type Input, type Inspection, standInFor } from '../inspection.ts';
import { outputOf } from '../programs/outputs.ts';
import { UNKNOWN, UNKNOWN_GIT_PATH, UNKNOWN_OPERAND } from '../words.ts';

const DISCARDED = /^\/dev\/(?:null|stdout|stderr|tty)$/;
const SYNTAX_ERROR = 'It is not valid shell syntax, so the text does not show what runs.';
const OPEN_PARENTHESIS = /[ \t]*\(/y;
const DESCRIPTOR = /^(?:\d+-?|-)$/;

export function inspectBash(source: string, line: Inspection): void {
  line.chargeParser(extraParserCost(source));
  inspectParsed(parse(source), source, line);
}

function inspectParsed(script: ParsedScript, source: string, line: Inspection): string {
  if (script.errors?.length) {
    line.hides(SYNTAX_ERROR);
    return UNKNOWN;
  }
  const outerSource = line.source;
  line.source = source;
  const output = script.commands.map((statement) => inspectNode(statement.command, line)).join('\n');
  line.source = outerSource;
  return output;
}

/** Inspects everything under a node, and returns what is known of its output. */
function inspectNode(node: SyntaxNode, line: Inspection): string {
  switch (node.type) {
    case 'Script':
      return inspectParsed(node, node.source ?? line.source, line);
    case 'Command':
      return inspectCommand(node, line);
    case 'Pipeline':
      return inspectPipeline(node, line);
    case 'CommandExpansion':
    case 'ArithmeticCommandExpansion':
    case 'ProcessSubstitution': {
      const fed = node.type === 'ProcessSubstitution' && node.operator === '>';
      return line.withInput(fed ? { text: UNKNOWN, inline: false } : line.input, () =>
        inSubshell(line, node.text.length, () => {
          if (node.script && ')}`'.includes(node.text.slice(-1))) return inspectNode(node.script, line);
          line.hides(SYNTAX_ERROR);
          return UNKNOWN;
        }),
      );
    }
    case 'Subshell':
      return inSubshell(line, 0, () => inspectChildren(node.body, line));
    case 'CompoundList':
      return line.nested(0, () => inspectChildren(node, line));
    case 'ParameterExpansion':
    case 'ArithmeticExpansion':
      return line.nested(node.text.length, () => inspectChildren(node, line));
    case 'Redirected':
      return line.withInput(inspectRedirects(node.redirects, line).input, () =>
        inspectNode(node.command, line),
      );
    case 'For':
    case 'Select': {
      const values = node.wordlist?.flatMap((word) => expandArgument(word, line)) ?? [UNKNOWN];
      line.variables.set(node.name.value, standInFor(values));
      return inspectNode(node.body, line);
    }
    case 'Function':
    case 'Coproc':
      // A shell may outlive the line, so a function's body counts whether or not the line calls it.
      line.doesMore();
      return line.nested(0, () => inspectChildren(node, line));
    default:
      return inspectChildren(node, line);
  }
}

function inspectChildren(node: SyntaxNode, line: Inspection): string {
  forEachChild(node, (child) => inspectNode(child, line));
  return UNKNOWN;
}

function inSubshell(line: Inspection, characters: number, inspect: () => string): string {
  const { gitDirectoryDepth } = line;
  const output = line.nested(characters, inspect);
  line.gitDirectoryDepth = gitDirectoryDepth;
  return output;
}

function inspectPipeline(pipeline: Pipeline, line: Inspection): string {
  if (pipeline.prefixes.some((prefix) => prefix.type === 'Time')) line.doesMore();
  let input = line.input;
  for (const command of pipeline.commands) {
    input = { text: line.withInput(input, () => inspectNode(command, line)), inline: false };
  }
  return input?.text ?? UNKNOWN;
}

function inspectCommand(command: Command, line: Inspection): string {
  // The parser drops the parenthesis of `name (word` and reports nothing.
  OPEN_PARENTHESIS.lastIndex = command.name?.end ?? line.source.length;
  if (OPEN_PARENTHESIS.test(line.source)) line.hides(SYNTAX_ERROR);
  const words = command.name ? [command.name, ...command.args] : command.args;
  const argv = words.flatMap((word) => expandArgument(word, line));
  for (const item of command.prefix) {
    if (item.type !== 'Assignment') continue;
    const inspect = command.name ? inspectVariable : inspectShellVariable;
    inspect(item.name, expandText(item, line), line);
  }
  const { input, files } = inspectRedirects(command.redirects, line);
  if (argv.length === 0) return UNKNOWN;
  line.withInput(input, () => line.runs(argv));
  const output = outputOf(argv, input);
  for (const file of files) line.rememberFile(file, output);
  return output;
}

function inspectRedirects(redirects: readonly Redirection[], line: Inspection) {
  let input: Input | undefined = line.input;
  const files: string[] = [];
  for (const redirect of redirects) {
    const text =
      redirect.type === 'HereDoc'
        ? expandHereDocument(redirect, line)
        : redirect.target
          ? expandText(redirect.target, line)
          : UNKNOWN;
    const { operator, descriptor } = redirect;
    const isStandardInput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 0);
    if (DISCARDED.test(text) || (operator.endsWith('&') && DESCRIPTOR.test(text) && operator !== '<&'))
      continue;
    if (operator.startsWith('<') && isStandardInput) {
      const inline = redirect.type !== 'Redirect';
      input = { text: inline ? text : UNKNOWN, inline };
    }
    if (operator.includes('>')) {
      line.writesFile(text);
      files.push(text);
    }
  }
  return { input, files };
}

const MAX_BRACE_WORDS = 32;
const MAX_BRACE_CHARACTERS = 1024;
const PLAIN_ALTERNATIVES = /^\{[^{}\\'"$`]*\}$/;
/** Bash would drop these backslashes, but the line is then meant for a Windows shell. */
const WINDOWS_PATH = /^(?:[a-z]:|\.{1,2})\\|(?:^|\\)\.git\\/i;

/** The arguments that a word becomes. Substitutions in it are inspected on the way. */
function expandArgument(word: CommandArgument, line: Inspection): string[] {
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
function expandText(word: Word | Assignment, line: Inspection): string {
  if (word.type === 'Assignment') {
    if (word.index) inspectNode(word.index, line);
    const values = word.value.type === 'Word' ? [word.value] : word.value.elements;
    return values.map((value) => expandText(value, line)).join(' ');
  }
  if (word.parts) return expandParts(word.parts, line);
  if (WINDOWS_PATH.test(word.text)) return word.text;
  return word.value.endsWith('\r') ? word.value.slice(0, -1) : word.value;
}

function expandHereDocument({ body, delimiter, closing, operator }: HereDoc, line: Inspection): string {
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

/** A substitution that is not plainly closed before the next parenthesis, and so may be left open. */
const DOUBTFUL_SUBSTITUTION =
  /[$<>]\((?!(?:(?!case\s|\$\[|<<)[^()'"`\\#{]|\{\w+\}|"[^()"`\\{[]*"|'[^()'\\]*'){0,200}\))/g;
/** The parser looks no deeper than this. */
const PARSER_DEPTH = 256;
/** Stepping over an open here-document is this much cheaper than reading a character. */
const HERE_DOCUMENT_STEPS = 32;

/**
 * An upper estimate, in characters read, of the parser's work beyond one pass. It reads to the end
 * again for each unclosed substitution, and walks all open here-documents for each new one. Either
 * would block the event loop for many seconds at 1 MiB, so the cost is estimated before parsing.
 */
function extraParserCost(source: string): number {
  let cost = (source.split('<<').length - 1) ** 2 / HERE_DOCUMENT_STEPS;
  let depth = 0;
  for (const { index } of source.matchAll(DOUBTFUL_SUBSTITUTION)) {
    cost += source.length - index;
    if (++depth === PARSER_DEPTH) break;
  }
  return cost;
}

import {
  type Command,
  forEachChild,
  type ParsedScript,
  type Pipeline,
  parse,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { inspectShellVariable, inspectVariable } from '../git/settings.ts';
import type { Input, Inspection } from '../inspection.ts';
import { UNKNOWN } from '../unknown.ts';
import { expandArgument, expandHereDocument, expandText } from './expand-word.ts';
import { outputOf, standInFor } from './stand-ins.ts';
import { rememberFile } from './written-files.ts';

const DISCARDED = /^\/dev\/(?:null|stdout|stderr|tty)$/;
const SYNTAX_ERROR = 'It is not valid shell syntax, so the text does not show what runs.';
const OPEN_PARENTHESIS = /[ \t]*\(/y;
const DESCRIPTOR = /^(?:\d+-?|-)$/;

export function inspectScript(source: string, line: Inspection): void {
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
export function inspectNode(node: SyntaxNode, line: Inspection): string {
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
  for (const file of files) rememberFile(file, output, line);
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

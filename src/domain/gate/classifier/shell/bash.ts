import {
  type AndOr,
  type Assignment,
  type Command,
  type CommandArgument,
  type For,
  forEachChild,
  type HereDoc,
  type ParameterExpansionPart,
  type ParsedScript,
  type Pipeline,
  parse,
  type Redirection,
  type Select,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { inspectShellVariable, inspectVariable } from '../git/settings.ts';
import { type Input, type Inspection, MAX_STEPS } from '../inspection.ts';
import { ENVIRONMENT_SETUP, presumedOf } from '../presumed.ts';
import { forgetsVariables } from '../programs/filters.ts';
import { outputOf } from '../programs/outputs.ts';
import { isInherited, standInFor, type Value } from '../variables.ts';
import { isKnown, UNKNOWN, UNKNOWN_OPERAND } from '../words.ts';
import { extraParserCost, hasMoreTokensThan } from './parser-cost.ts';

const DISCARDED = /^\/dev\/(?:null|stdout|stderr|tty)$/;
const SYNTAX_ERROR = 'It is not valid shell syntax, so the text does not show what runs.';
const OPEN_PARENTHESIS = /[ \t]*\(/y;
const MAX_UNROLLED_CHARACTERS = 1024;
/** Bash or zsh changes these by itself, whatever the line assigned. */
const SET_BY_THE_SHELL =
  /^(?:_|BASH\w*|(?:OLD)?PWD|S?RANDOM|REPLY|OPT(?:ARG|IND)|MAPFILE|COPROC|SECONDS|LINENO|PIPESTATUS|FUNCNAME|DIRSTACK|GROUPS|HISTCMD|EPOCH\w+|E?UID|PPID|SHELLOPTS|status|argv)$/;
const DESCRIPTOR = /^(?:\d+-?|-)$/;

export function inspectBash(source: string, line: Inspection): void {
  line.chargeParser(extraParserCost(source));
  // The parser cannot be stopped halfway, so a script that is sure to pass the limit is refused before it starts.
  if (hasMoreTokensThan(MAX_STEPS, source)) line.step(MAX_STEPS);
  inspectParsed(parse(source), source, line);
}

function inspectParsed(script: ParsedScript, source: string, line: Inspection): string {
  if (script.errors?.length) {
    line.hides(SYNTAX_ERROR);
    return UNKNOWN;
  }
  const outerSource = line.source;
  line.source = source;
  const output = script.commands.map((statement) => inspectNode(statement, line)).join('\n');
  line.source = outerSource;
  return output;
}

/** Inspects everything under a node, and returns what is known of its output. */
function inspectNode(node: SyntaxNode, line: Inspection): string {
  line.step();
  switch (node.type) {
    case 'Statement':
      if (!node.background) return inspectNode(node.command, line);
      return inSubshell(line, 0, () => inspectNode(node.command, line));
    case 'AndOr':
      return inspectAndOr(node, line);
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
      return line.nested(0, () => line.variables.inBranch(() => inspectChildren(node, line)));
    case 'ParameterExpansion':
      if (node.operation?.type === 'Default' && node.operation.operator.endsWith('=')) {
        if (node.prefix) line.variables.forgetAll();
        line.variables.forget(node.parameter);
      }
      return line.nested(node.text.length, () => line.variables.inBranch(() => inspectChildren(node, line)));
    case 'ArithmeticExpansion':
      return line.nested(node.text.length, () => inspectChildren(node, line));
    case 'ArithmeticWord':
      // It may be the target of an assignment, such as `i++`.
      forgetsVariables([node.value], line, '');
      return inspectChildren(node, line);
    case 'Redirected':
      return line.withInput(inspectRedirects(node.redirects, line).input, () =>
        inspectNode(node.command, line),
      );
    case 'For':
    case 'Select':
      return inspectFor(node, line);
    case 'While':
    case 'ArithmeticFor':
      line.variables.inLoop(() => inspectChildren(node, line));
      return UNKNOWN;
    case 'Function':
    case 'Coproc':
      // A shell may outlive the line, so a function's body counts whether or not the line calls it.
      line.doesMore();
      if (node.name) {
        line.variables.forget(node.name.value);
        line.functions.add(node.name.value);
      }
      return line.nested(0, () => line.variables.inDeferredCode(() => inspectChildren(node, line)));
    default:
      return inspectChildren(node, line);
  }
}

function inspectChildren(node: SyntaxNode, line: Inspection): string {
  forEachChild(node, (child) => inspectNode(child, line));
  return UNKNOWN;
}

function inSubshell(line: Inspection, characters: number, inspect: () => string): string {
  const { directory } = line;
  const output = line.nested(characters, () => line.variables.inBranch(inspect));
  line.directory = directory;
  return output;
}

/** Only the first command surely runs. A later one sees the assignments of those that `&&` joins it to. */
function inspectAndOr({ commands, operators }: AndOr, line: Inspection): string {
  const branches: SyntaxNode[][] = [];
  const outputs: string[] = [];
  commands.forEach((command, index) => {
    if (index === 0) outputs.push(inspectNode(command, line));
    else if (operators[index - 1] === '&&' && operators[index - 2] === '&&') branches.at(-1)?.push(command);
    else branches.push([command]);
  });
  for (const branch of branches) {
    line.variables.inBranch(() => {
      for (const command of branch) outputs.push(inspectNode(command, line));
    });
  }
  return presumedOf(outputs.filter(Boolean)) ?? UNKNOWN;
}

/** A short loop over plain words is read once for each, so that `for t in node npm; do $t -v; done` is clear. */
function inspectFor({ name, wordlist, body }: For | Select, line: Inspection): string {
  const values = wordlist?.flatMap((word) => expandArgument(word, line)) ?? [UNKNOWN];
  const isShort = values.length * (body.end - body.pos) <= MAX_UNROLLED_CHARACTERS;
  const isUnrolled =
    isShort && values.length > 0 && values.every((value) => isKnown(value) && !/[*?[{]/.test(value));
  line.variables.forget(name.value);
  for (const value of isUnrolled ? values : [undefined]) {
    line.variables.inLoop(() => {
      if (value === undefined) line.variables.assignOneOf(name.value, values);
      else assign(name.value, value, line);
      inspectNode(body, line);
    });
  }
  line.variables.assignOneOf(name.value, values);
  return UNKNOWN;
}

function inspectPipeline(pipeline: Pipeline, line: Inspection): string {
  if (pipeline.prefixes.some((prefix) => prefix.type === 'Time')) line.doesMore();
  let input = line.input;
  for (const command of pipeline.commands) {
    const inspect = () => line.variables.inBranch(() => inspectNode(command, line));
    const text = line.withInput(input, inspect);
    const last = line.commands.at(-1);
    input = { text, inline: false, file: last?.program === 'cat' ? last.args.at(-1) : undefined };
  }
  return input?.text ?? UNKNOWN;
}

function assign(name: string, value: Value, line: Inspection): void {
  // Another field separator changes how every later value splits.
  if (name === 'IFS') line.variables.stopFollowingAll();
  if (!SET_BY_THE_SHELL.test(name)) line.variables.assign(name, value);
}

/** An assignment with no command. Its value is followed unless it changes only a part of the variable. */
function inspectAssignment(assignment: Assignment, line: Inspection): void {
  const { name, value, append, index } = assignment;
  if (index) inspectNode(index, line);
  const values =
    value.type === 'Word'
      ? [expandText(value, line)]
      : value.elements.flatMap((word) => expandArgument(word, line));
  inspectShellVariable(name, values.join(' '), line);
  if (append || index || (value.type !== 'Word' && value.elements.some(({ text }) => text.startsWith('[')))) {
    if (name === 'IFS') line.variables.stopFollowingAll();
    line.variables.assignOneOf(name, [`${UNKNOWN}/${values.join(' ')}`]);
  } else {
    assign(name, value.type === 'Word' ? values.join('') : values, line);
  }
}

function inspectCommand(command: Command, line: Inspection): string {
  // The parser drops the parenthesis of `name (word` and reports nothing.
  OPEN_PARENTHESIS.lastIndex = command.name?.end ?? line.source.length;
  if (OPEN_PARENTHESIS.test(line.source)) line.hides(SYNTAX_ERROR);
  const words = command.name ? [command.name, ...command.args] : command.args;
  const expanded = words.map((word) => expandBraces(word, line));
  const argv = expanded.flat().flatMap(splitFields);
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  for (const item of assignments) {
    if (command.name) inspectVariable(item.name, expandText(item, line), line);
    else inspectAssignment(item, line);
  }
  const { input, files } = inspectRedirects(command.redirects, line);
  if (argv.length === 0) return UNKNOWN;
  line.withInput(input, () => {
    line.runs(argv);
    // Zsh does not split a variable's value, so there `-m x --dry-run` is one option and no dry run.
    const unsplit = expanded.flat().map((word) => word.replaceAll(FIELD_BREAK, ' '));
    if (unsplit.length < argv.length && !line.hasWrite) line.guesses(() => line.runs(unsplit));
  });
  if (argv[0] === 'export' && command.redirects.length === 0 && !argv.some((arg) => arg.startsWith('-'))) {
    command.args.forEach((arg, position) => {
      const isPlain = arg.type === 'Assignment' && arg.value.type === 'Word' && !arg.append && !arg.index;
      if (isPlain)
        assign(arg.name, expanded[position + 1]?.join('').slice(arg.name.length + 1) ?? UNKNOWN, line);
    });
  }
  const [program = ''] = argv;
  const output = line.functions.has(program) || line.aliases.has(program) ? UNKNOWN : outputOf(argv, input);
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
    if (descriptor?.type === 'FileDescriptorVariable') line.variables.forget(descriptor.name);
    const isStandardInput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 0);
    if (DISCARDED.test(text) || (operator.endsWith('&') && DESCRIPTOR.test(text) && operator !== '<&'))
      continue;
    if (operator.startsWith('<') && isStandardInput) {
      const inline = redirect.type !== 'Redirect';
      input = inline ? { text, inline } : { text: UNKNOWN, inline, file: text };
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
const WHOLE_ARRAY = /^"\$\{(\w+)\[@\]\}"$/;
const PLAIN_ALTERNATIVES = /^\{[^{}\\'"$`]*\}$/;
/** Bash would drop these backslashes, but the line is then meant for a Windows shell. */
const WINDOWS_PATH = /^(?:[a-z]:|\.{1,2})\\|(?:^|\\)\.git\\/i;

/** Marks where an unquoted value splits. Like UNKNOWN, it is a character that Unicode never assigns. */
const FIELD_BREAK = '\ufffe';

/** The arguments that a word becomes. Substitutions in it are inspected on the way. */
function expandArgument(word: CommandArgument, line: Inspection): string[] {
  return expandBraces(word, line).flatMap(splitFields);
}

const splitFields = (word: string) =>
  word.includes(FIELD_BREAK) ? word.split(FIELD_BREAK).filter(Boolean) : [word];

function expandBraces(word: CommandArgument, line: Inspection): string[] {
  line.step();
  if (word.type === 'Assignment') return [`${word.name}${word.append ? '+' : ''}=${expandText(word, line)}`];
  if (!word.parts) return [expandText(word, line)];
  const array = line.variables.certain(WHOLE_ARRAY.exec(word.text)?.[1] ?? '');
  if (typeof array === 'object') return [...array];
  const hasBraces =
    word.text.length <= MAX_BRACE_CHARACTERS && word.parts.some((part) => part.type === 'BraceExpansion');
  let words = [''];
  for (const part of word.parts) {
    const alternatives = hasBraces ? alternativesOf(part, MAX_BRACE_WORDS / words.length) : undefined;
    const endings = alternatives ?? [expandUnquoted(part, line)];
    words = words.flatMap((start) => endings.map((ending) => start + ending));
  }
  return hasBraces ? words.filter(Boolean) : words;
}

function expandUnquoted(part: WordPart, line: Inspection): string {
  const text = expandPart(part, line);
  if (part.type !== 'SimpleExpansion' && part.type !== 'ParameterExpansion') return text;
  return text.replace(/[ \t\n]+/g, FIELD_BREAK) || FIELD_BREAK;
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
  line.step();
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
      if (part.operation || part.prefix) return withDefault(part, line) ?? UNKNOWN;
      return part.index ? line.variables.placeholder(part.parameter) : variable(part.parameter, line);
    case 'CommandExpansion': {
      const output = inspectNode(part, line);
      return presumedOf([output]) ?? standInFor([output]);
    }
    case 'ProcessSubstitution':
      return `/dev/fd/${inspectNode(part, line) === ENVIRONMENT_SETUP ? ENVIRONMENT_SETUP : UNKNOWN}`;
    default:
      return inspectNode(part, line);
  }
}

/** `${PYTHON:-python3}` is Python either way, and `${XDG_DATA_HOME:-…}` is that folder. */
function withDefault({ parameter, prefix, index, operation }: ParameterExpansionPart, line: Inspection) {
  if (prefix || index || operation?.type !== 'Default' || !operation.operator.endsWith('-')) return undefined;
  if (isInherited(parameter)) return line.variables.placeholder(parameter);
  return presumedOf([variable(parameter, line), operation.operand.text.replaceAll('"', '')]);
}

function variable(name: string, line: Inspection): string {
  const value = line.variables.certain(name);
  if (typeof value !== 'string') return line.variables.placeholder(name);
  // A value can double at each assignment.
  line.chargeText(value.length);
  return value;
}

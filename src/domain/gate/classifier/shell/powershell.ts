import { inspectVariable } from '../git/settings.ts';
import type { Inspection } from '../inspection.ts';
import { inspectCmdlet, inspectMethod } from '../programs/cmdlets.ts';
import { outputOf } from '../programs/outputs.ts';
import { standInFor, type Value } from '../variables.ts';
import { isKnown, programName, UNKNOWN, wordList } from '../words.ts';
import { type Node, parsePowerShell, type Script } from './parse-powershell.ts';

/** Follows a PowerShell script: the values of its expressions, and the commands that it runs. */

const SYNTAX_ERROR = 'It is not valid PowerShell, so the text does not show what runs.';
/** The value of a script block. Its code was inspected where it was written, so running it adds nothing. */
const BLOCK = '{}';
/** Ways to change a variable without an assignment that names it. */
const SETS_VARIABLES =
  /-variable\b|variable:|psvariable|\[ref\]|\s-(?:[oepwi]v|(?:out|error|pipeline)v\w*)\b|(?:^|[\n;{(|&]) {0,16}(?:sv|nv|rv|clv|set|iex|invoke-expression)\b(?!-)/i;
/** Their blocks run in another process or runspace, which has none of the script's variables. */
const RUNS_ELSEWHERE = /^(?:start-job|sajb|start-threadjob|invoke-command|icm|pwsh|powershell)$/;
const AUTOMATIC_VARIABLES = wordList(
  '_ psitem args input matches this error lastexitcode pwd home foreach switch',
);
const PATH_PROPERTY = /^(?:fullname|path|providerpath|source|trim|tostring)$/;

export function inspectPowerShell(source: string, line: Inspection): void {
  let script: Script;
  try {
    script = parsePowerShell(source, line);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    line.hides(SYNTAX_ERROR);
    return;
  }
  // A block may run at any time and any number of times, so only a variable with one assignment is followed.
  const hasHiddenAssignments = SETS_VARIABLES.test(source);
  const isConstant = (name: string) =>
    !hasHiddenAssignments && script.assignments.get(name) === 1 && !AUTOMATIC_VARIABLES.has(name);
  const evaluator = new Evaluator(line, isConstant);
  for (const statement of script.statements) evaluator.evaluate(statement);
}

const listOf = (value: Value): readonly string[] => (typeof value === 'string' ? [value] : value);
const textOf = (value: Value) => listOf(value).join(' ');

/** Environment variables share their names with bash's. PowerShell's own get a prefix. */
const keyOf = (name: string) =>
  /^env:|^home$/.test(name) ? name.replace('env:', '').toUpperCase() : `$${name}`;

class Evaluator {
  readonly #line: Inspection;
  readonly #isConstant: (name: string) => boolean;

  constructor(line: Inspection, isConstant: (name: string) => boolean) {
    this.#line = line;
    this.#isConstant = isConstant;
  }

  /** Inspects everything under a node, and returns what is known of its value. */
  evaluate(node: Node): Value {
    const line = this.#line;
    switch (node.type) {
      case 'text':
        return node.text;
      case 'typeName':
        return UNKNOWN;
      case 'variable':
        return this.#variable(node.name);
      case 'string':
        return this.#each(node.items).map(textOf).join('');
      case 'list':
        return this.#each(node.items).flat();
      case 'sum': {
        const values = this.#each(node.items);
        return typeof values[0] === 'string' ? values.map(textOf).join('') : values.flat();
      }
      case 'table':
        return `${UNKNOWN} ${this.#each(node.items).flat().join(' ')}`;
      case 'group': {
        const values = this.#each(node.items);
        return values.length === 1 && values[0] !== undefined ? values[0] : values.flat();
      }
      case 'block':
      case 'branch':
        line.variables.inBranch(() => this.#each(node.items));
        return node.type === 'block' ? BLOCK : UNKNOWN;
      case 'expression':
        // An operator such as `-and` may skip an operand.
        return this.#derivedFrom(line.variables.inBranch(() => this.#each(node.items).flat()));
      case 'pipeline':
        return this.#pipeline(node.items);
      case 'member':
        return this.#member(node);
      case 'assignment':
        return this.#assign(node.target, this.evaluate(node.value));
      case 'command':
        return this.#command(node.words, node.dotSourced);
      case 'redirected': {
        const output = textOf(this.evaluate(node.source));
        for (const file of node.files) {
          if (file.type === 'variable' && file.name === 'null') continue;
          const path = textOf(this.evaluate(file));
          line.writesFile(path);
          line.rememberFile(path, output);
        }
        return UNKNOWN;
      }
    }
  }

  #each(nodes: Node[]): Value[] {
    return nodes.map((node) => this.evaluate(node));
  }

  /** A computed value may be anything, and a guarded path if it was made from one. */
  #derivedFrom(values: readonly string[]): string {
    return standInFor([UNKNOWN, ...values]);
  }

  #variable(name: string): Value {
    const { variables, input } = this.#line;
    if (name === '_' || name === 'psitem') return this.#derivedFrom([input?.text ?? '']);
    if (name === 'true' || name === 'false') return name;
    const value = variables.certain(keyOf(name)) ?? variables.placeholder(keyOf(name));
    this.#line.chargeText(textOf(value).length);
    return value;
  }

  #assign(target: Node, value: Value): Value {
    const line = this.#line;
    if (target.type !== 'variable') {
      line.doesMore();
      const variable = target.type === 'expression' ? target.items.at(-1) : undefined;
      if (variable?.type === 'variable')
        line.variables.assignOneOf(keyOf(variable.name), [UNKNOWN, ...listOf(value)]);
      this.evaluate(target);
      // The program of a ProcessStartInfo, whose arguments are set elsewhere.
      const isProgram =
        target.type === 'member' && target.name.type === 'text' && /^filename$/i.test(target.name.text);
      if (isProgram && isKnown(textOf(value))) line.runs([textOf(value), UNKNOWN]);
      return value;
    }
    const key = keyOf(target.name);
    if (target.name.startsWith('env:')) inspectVariable(key, textOf(value), line);
    if (target.name.startsWith('alias:')) line.aliases.set(target.name.slice('alias:'.length), textOf(value));
    if (this.#isConstant(target.name)) line.variables.assign(key, value);
    else line.variables.assignOneOf(key, [UNKNOWN, ...listOf(value)]);
    return value;
  }

  #pipeline(elements: Node[]): Value {
    let input = this.#line.input;
    let output: Value = UNKNOWN;
    for (const element of elements) {
      output = this.#line.withInput(input, () => this.evaluate(element));
      // Text that the script itself spells out is as visible as a here-document.
      input = { text: listOf(output).join('\n'), inline: element.type !== 'command' };
    }
    return output;
  }

  #member({ target, name, args }: Extract<Node, { type: 'member' }>): Value {
    const receiver = this.evaluate(target);
    const member = textOf(this.evaluate(name)).toLowerCase();
    if (args) {
      // `f(a, b)` parses as one list. Each of its items is one argument, even if it is a list itself.
      const nodes = args.flatMap((arg) => (arg.type === 'list' ? arg.items : [arg]));
      const typeName = target.type === 'typeName' ? target.name.replace(/^system\./, '') : undefined;
      inspectMethod(
        { typeName, receiver: textOf(receiver), member, args: this.#each(nodes).map(textOf) },
        this.#line,
      );
    }
    const isSamePath =
      PATH_PROPERTY.test(member) &&
      typeof receiver === 'string' &&
      !args?.length &&
      !/\s$|^\s/.test(receiver);
    return isSamePath ? receiver : this.#derivedFrom(listOf(receiver));
  }

  #command([first, ...words]: Node[], dotSourced: boolean): Value {
    const line = this.#line;
    const written = first ? textOf(this.evaluate(first)) : '';
    const path = line.aliases.get(written.toLowerCase()) ?? written;
    const elsewhere = RUNS_ELSEWHERE.test(programName(path)) || words.some(isParallelSwitch);
    const values = words.map((word) => {
      const evaluate = () => this.evaluate(word);
      return elsewhere && word.type === 'block' ? line.variables.inNestedScript(evaluate) : evaluate();
    });
    if (dotSourced) line.variables.forgetAll();
    if (path === BLOCK) return UNKNOWN;
    const output = inspectCmdlet(path, values.map(listOf), line);
    if (output !== undefined) return output;
    const args = values.flatMap((value, index) => {
      // A program gets an array as several arguments, but `--format=%h,%s` as one.
      const isOption = words[index]?.type === 'list' && /^--?\w[^,]*=/.test(listOf(value)[0] ?? '');
      return isOption ? listOf(value).join(',') : value;
    });
    const argv = [path.replaceAll('\\', '/'), ...args];
    line.runs(argv);
    return outputOf(argv, line.input);
  }
}

const isParallelSwitch = (word: Node) =>
  word.type === 'string' && word.items[0]?.type === 'text' && /^-par/i.test(word.items[0].text);

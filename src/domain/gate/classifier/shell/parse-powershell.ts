import { type Inspection, MAX_DEPTH } from '../inspection.ts';
import { UNKNOWN } from '../words.ts';

/**
 * A parser for as much of PowerShell as decides what runs: commands and their arguments, strings, and where
 * blocks begin and end. Operators have no precedence here. It accepts some text that PowerShell would refuse.
 * tree-sitter-powershell is no alternative: it fails on arguments as common as `--flag=value`.
 */

export type Node =
  | { type: 'text'; text: string }
  | { type: 'variable'; name: string }
  | { type: 'typeName'; name: string }
  /** `string` joins its items. `list` is `a, b` or `@(…)`, `sum` is `a + b`, and `table` holds a hash table's values. */
  | { type: 'string' | 'list' | 'sum' | 'table'; items: Node[] }
  /** `group` is `(…)` or `$(…)`. A `block` is `{…}`, and a `branch` is any other code that may not run. */
  | { type: 'group' | 'block' | 'branch' | 'pipeline' | 'expression'; items: Node[] }
  | { type: 'member'; target: Node; name: Node; args?: Node[] }
  | { type: 'assignment'; target: Node; value: Node }
  | { type: 'command'; words: Node[]; dotSourced: boolean }
  | { type: 'redirected'; source: Node; files: Node[] };

export interface Script {
  statements: Node[];
  /** How many places in the script can change each variable. */
  assignments: ReadonlyMap<string, number>;
}

const SPACE = /(?:[^\S\n]|\u0085|`\n|<#.*?#>|#[^\n]*)+/sy;
const BLANK = /(?:[\s\u0085]|`\n|<#.*?#>|#[^\n]*)+/sy;
const KEYWORD =
  /(?:if|while|for|foreach(?=\s*\()|do|switch|try|trap|function|filter|param|begin|process|end|clean|class|enum|return|throw|exit|break|continue)(?=[\s(){};]|$)/iy;
const NEXT_CLAUSE = /(?:elseif|else|catch|finally)(?=[\s({[])/iy;
const NUMBER =
  /(?:0x[\da-f]+|(?:\d+(?:\.\d+)?|\.\d+)(?:e\d+)?)[ld]?(?:[kmgtp]b)?(?=[\s;|&,(){}\]+\-*/%=<>!?:]|\.\.|$)/iy;
const STARTS_EXPRESSION = /[$(@[{'"!,+]|[-–—―](?:[\s\d$(-]|(?:not|bnot|join|[ci]?split)\b)/iy;
const OPERATOR = /[-–—―][a-z]+|\.\.|\?\?|[-–—―+*/%!,?:]/iy;
const ASSIGNS = /(?:[-+*/%]|\?\?)?=/y;
const VARIABLE = /\$(?:\{[^}`]*\}|[\p{L}\p{N}_]+(?::(?!:)[\p{L}\p{N}_]+)?|[$?^])/uy;
const NAME = /[\p{L}\p{N}_]+/uy;
const MEMBER = /(?:\??\.(?!\.)|::)\s*(?=[\p{L}\p{N}_$'"(])/uy;
/** Among a command's arguments, white space after the dot ends the argument. */
const MEMBER_IN_ARGUMENT = /(?:\??\.(?!\.)|::)(?=[\p{L}\p{N}_$'"(])/uy;
const TYPE_NAME = /\[\s*[a-z_][\w.`+]*(?:\[[\w.,\s[\]]*?\](?=\]))?/iy;
const REDIRECTION = /[1-6*]?>>?(?:&[12])?/y;
/** After `-name:` it is only that parameter's value. */
const STOP_PARSING = /--%(?<!:\s+--%)(?=\s)/y;
const ENDS_ELEMENT = /[\n;|&)}\]]|$/y;
const ENDS_COMMAND = /[\n;|&)}]|$/y;
const ENDS_WORD = /[\s\u0085;|&(){},]|$/y;
const PLAIN_WORD = /[^\s\u0085;|&(){},'"`$]+/y;
const ESCAPES: Record<string, string> = {
  n: '\n',
  r: '\n',
  t: '\t',
  a: '',
  b: '',
  e: '',
  f: '',
  v: '',
  0: '',
};

const literal = (value: string): Node => ({ type: 'text', text: value });

/** Throws a SyntaxError for text that is no PowerShell. */
export function parsePowerShell(source: string, line: Inspection): Script {
  // PowerShell takes typographic quotes for plain ones.
  const plain = source.replace(/[‘-‛]/g, "'").replace(/[“-„]/g, '"').replace(/\r\n?/g, '\n');
  const parser = new Parser(plain, line);
  return { statements: parser.statements(''), assignments: parser.assignments };
}

class Parser {
  readonly assignments = new Map<string, number>();
  readonly #source: string;
  readonly #line: Inspection;
  /** The variables read so far, in order. */
  readonly #variables: string[] = [];
  #position = 0;

  constructor(source: string, line: Inspection) {
    this.#source = source;
    this.#line = line;
  }

  /** The statements up to and including `closer`, or up to the end of the text. */
  statements(closer: string): Node[] {
    return this.#until(closer, () => this.#statement());
  }

  #until(closer: string, parseItem: () => Node): Node[] {
    return this.#line.nested(0, () => {
      const items: Node[] = [];
      for (;;) {
        do this.#take(BLANK);
        while (this.#take(';'));
        if (closer ? this.#take(closer) : this.#position >= this.#source.length) return items;
        const start = this.#position;
        items.push(parseItem());
        if (this.#position === start) throw new SyntaxError();
      }
    });
  }

  #statement(): Node {
    this.#take(/:\w+\s+/y);
    const keyword = this.#take(KEYWORD)?.toLowerCase();
    if (keyword) return { type: 'branch', items: this.#line.nested(0, () => this.#afterKeyword(keyword)) };
    return this.#chain();
  }

  /** Pipelines joined by `&&` and `||`. */
  #chain(): Node {
    const first = this.#pipeline();
    const rest: Node[] = [];
    while (this.#take(/&&|\|\|/y)) {
      this.#take(BLANK);
      rest.push({ type: 'branch', items: [this.#pipeline()] });
    }
    // A trailing `&` starts a background job.
    if (this.#take('&')) return { type: 'branch', items: [first, ...rest] };
    return rest.length === 0 ? first : { type: 'group', items: [first, ...rest] };
  }

  #afterKeyword(keyword: string): Node[] {
    this.#take(SPACE);
    if (/^(?:return|throw|exit|break|continue)$/.test(keyword)) {
      return this.#sees(ENDS_COMMAND) ? [] : [this.#chain()];
    }
    if (/^(?:function|filter|class|enum)$/.test(keyword)) {
      this.#take(/[^({#\n]*/y);
      this.#take(BLANK);
    }
    if (keyword === 'class' || keyword === 'enum') return this.#enclosed('{', '}', () => this.#declaration());
    if (keyword === 'param') return this.#parameters();
    if (keyword === 'function' || keyword === 'filter')
      return [...(this.#sees('(') ? this.#parameters() : []), this.#block()];
    if (keyword === 'switch') {
      this.#take(/(?:-\w+\s*)*/y);
      return [this.#argument(), ...this.#enclosed('{', '}', () => this.#argument())];
    }
    if (keyword === 'foreach') {
      this.#expect(/\s*\(\s*/y);
      const target = this.#assigned(() => this.#operand());
      this.#expect(/\s*in\b/iy);
      const value: Node = { type: 'expression', items: this.statements(')') };
      return [{ type: 'assignment', target, value }, this.#block()];
    }
    const clauses = this.#clause();
    while (this.#takeOnLaterLine(NEXT_CLAUSE)) clauses.push(...this.#clause());
    if (keyword === 'do' && this.#takeOnLaterLine(/while|until/iy)) clauses.push(...this.#enclosed('(', ')'));
    return clauses;
  }

  /** A block, after the condition or the exception types that it may have. */
  #clause(): Node[] {
    this.#take(BLANK);
    this.#take(/(?:\[[\w.]+\][\s,]*)+/y);
    return [...(this.#sees('(') ? this.#enclosed('(', ')') : []), this.#block()];
  }

  #block(): Node {
    return { type: 'block', items: this.#enclosed('{', '}') };
  }

  #enclosed(opener: string, closer: string, parseItem = () => this.#statement()): Node[] {
    this.#take(BLANK);
    this.#expect(opener);
    return this.#until(closer, parseItem);
  }

  /** A caller can give a parameter any value, so its default is never its only assignment. */
  #parameters(): Node[] {
    return this.#assigned(() => this.#enclosed('(', ')', () => this.#operatorOrOperand()));
  }

  /** One piece of a class or an attribute, where a bare word is a name and no command. */
  #declaration(): Node {
    return this.#take(NAME) ? literal('') : this.#operatorOrOperand();
  }

  #operatorOrOperand(): Node {
    return this.#take('=') || this.#take(OPERATOR) ? literal('') : this.#operand();
  }

  #pipeline(): Node {
    const items = [this.#element()];
    while (this.#takeOnLaterLine(/\|(?!\|)/y)) {
      this.#take(BLANK);
      items.push(this.#element());
    }
    return items.length === 1 && items[0] ? items[0] : { type: 'pipeline', items };
  }

  #element(): Node {
    const files: Node[] = [];
    if (this.#sees(REDIRECTION)) throw new SyntaxError();
    const isExpression = this.#sees(STARTS_EXPRESSION) || this.#sees(NUMBER);
    const source = isExpression ? this.#assignmentOrExpression() : this.#command(files);
    while (this.#redirection(files));
    return files.length === 0 ? source : { type: 'redirected', source, files };
  }

  #redirection(files: Node[]): boolean {
    this.#take(SPACE);
    const operator = this.#take(REDIRECTION);
    if (operator && !operator.includes('&')) {
      this.#take(SPACE);
      files.push(this.#argument());
    }
    return operator !== undefined;
  }

  #command(files: Node[]): Node {
    const operator = this.#take(/&|\.(?=[\s$'"({])/y);
    this.#take(SPACE);
    const words = [this.#argumentList()];
    for (;;) {
      while (this.#redirection(files));
      if (this.#sees(ENDS_COMMAND)) break;
      if (this.#take(STOP_PARSING)) {
        // The rest of the line goes to the program as it is, but for %VARIABLES%.
        const rest = this.#take(/(?:"[^"\n]*"|[^\n|&])*/y) ?? '';
        for (const word of windowsArguments(rest.replace(/%\w+%/g, UNKNOWN))) words.push(literal(word));
      } else {
        words.push(this.#argumentList());
      }
    }
    return { type: 'command', words, dotSourced: operator === '.' };
  }

  #argumentList(): Node {
    const first = this.#argument();
    const items = [first];
    while (this.#take(/[ \t]*,/y)) {
      this.#take(BLANK);
      items.push(this.#argument());
    }
    return items.length === 1 ? first : { type: 'list', items };
  }

  #argument(): Node {
    this.#take(SPACE);
    if (this.#sees(/[({'"]|\$\(|@[({'"]/y)) return this.#operand(MEMBER_IN_ARGUMENT);
    const splat = this.#take(/@[\w:]+(?=[\s;|&)}]|$)/y);
    if (splat) return this.#variable(splat);
    const items: Node[] = [];
    if (this.#sees(VARIABLE)) {
      const start = this.#position;
      this.#take(VARIABLE);
      const isAlone = this.#sees(/\.[\p{L}_$'"]|\[|::/uy) || this.#sees(ENDS_WORD);
      this.#position = start;
      if (isAlone) return this.#operand(MEMBER_IN_ARGUMENT);
    }
    if (this.#sees(ENDS_WORD) || this.#sees(/<|@\$/y)) throw new SyntaxError();
    while (!this.#sees(ENDS_WORD)) {
      const plain = this.#take(PLAIN_WORD);
      items.push(plain ? literal(plain) : (this.#quoted() ?? this.#expansion()));
    }
    return { type: 'string', items };
  }

  #assignmentOrExpression(): Node {
    const firstVariable = this.#variables.length;
    const target = this.#expression();
    const operator = this.#take(ASSIGNS);
    if (!operator) return target;
    this.#countAssignments(firstVariable);
    this.#take(BLANK);
    const value = this.#line.nested(0, () => this.#statement());
    return {
      type: 'assignment',
      target,
      value: operator === '=' ? value : { type: 'expression', items: [target, value] },
    };
  }

  #expression(): Node {
    const items: Node[] = [];
    const operators = new Set<string>();
    const firstVariable = this.#variables.length;
    let needsOperand = true;
    for (;;) {
      this.#take(needsOperand ? BLANK : SPACE);
      if (this.#sees(ENDS_ELEMENT) || (!needsOperand && (this.#sees(ASSIGNS) || this.#sees(REDIRECTION))))
        break;
      const operator = this.#take(/\+\+|--/y) ?? this.#take(OPERATOR);
      if (operator === '++' || operator === '--') {
        operators.add(operator);
      } else if (operator) {
        operators.add(items.length === 0 ? 'unary' : operator);
        needsOperand = true;
      } else {
        // Only a cast or an attribute stands before an operand with no operator between them.
        if (!needsOperand && items.at(-1)?.type !== 'typeName') throw new SyntaxError();
        // An attribute may stand before `param`, which starts a statement of its own.
        if (!needsOperand && this.#sees(KEYWORD)) break;
        items.push(this.#operand());
        needsOperand = false;
      }
    }
    if (needsOperand) throw new SyntaxError();
    if (operators.has('++') || operators.has('--')) this.#countAssignments(firstVariable);
    const joinedBy = items.some(({ type }) => type === 'typeName') ? 'cast' : [...operators].join(' ');
    if (items.length === 1 && items[0] && operators.size === 0) return items[0];
    return { type: joinedBy === ',' ? 'list' : joinedBy === '+' ? 'sum' : 'expression', items };
  }

  /** A value with the members, calls and indexes that follow it. */
  #operand(member = MEMBER): Node {
    let target = this.#primary();
    for (let length = 0; ; length++) {
      if (length > MAX_DEPTH) throw new SyntaxError();
      if (target.type !== 'typeName' && this.#take(/\??\[/y)) {
        target = { type: 'expression', items: [target, ...this.statements(']')] };
      } else if (this.#take(member)) {
        const word = this.#take(NAME);
        const name = word ? literal(word) : this.#primary();
        const args = this.#take('(') ? this.statements(')') : this.#sees('{') ? [this.#block()] : undefined;
        target = { type: 'member', target, name, ...(args && { args }) };
      } else {
        return target;
      }
    }
  }

  #primary(): Node {
    const string = this.#hereString() ?? this.#quoted();
    if (string) return string;
    if (this.#take(/\$?\(/y)) return { type: 'group', items: this.statements(')') };
    if (this.#take('@(')) return { type: 'list', items: this.statements(')') };
    if (this.#take('@{')) return { type: 'table', items: this.#until('}', () => this.#tableEntry()) };
    if (this.#sees('{')) return this.#block();
    const type = this.#take(TYPE_NAME);
    if (type) {
      const attribute = this.#take('(') ? this.#until(')', () => this.#declaration()) : [];
      this.#expect(/\s*\]/y);
      // An attribute's arguments are constants, but for blocks such as that of ValidateScript.
      const block = attribute.find((node) => node.type === 'block');
      return block ?? { type: 'typeName', name: type.slice(1).trim().toLowerCase() };
    }
    const variable = this.#take(VARIABLE);
    return variable ? this.#variable(variable) : literal(this.#expect(NUMBER));
  }

  #tableEntry(): Node {
    const key = this.#take(/[\p{L}\p{N}_]+/uy) ? [] : [this.#operand()];
    this.#take(SPACE);
    this.#expect('=');
    this.#take(BLANK);
    return { type: 'list', items: [...key, this.#statement()] };
  }

  #quoted(): Node | undefined {
    if (this.#take("'")) {
      let value = this.#upTo("'");
      while (this.#take("'")) value += `'${this.#upTo("'")}`;
      return literal(value);
    }
    if (!this.#take('"')) return undefined;
    const items: Node[] = [];
    while (!this.#take(/"(?!")/y)) items.push(this.#take('""') ? literal('"') : this.#expandable(/[^"`$]+/y));
    return { type: 'string', items };
  }

  #hereString(): Node | undefined {
    // The first line break stays unread, because in an empty string it is also the last one.
    const quote = this.#take(/@['"][ \t]*(?=\n)/y)?.charAt(1);
    if (!quote) return undefined;
    if (quote === "'") return literal(this.#upTo("\n'@").slice(1));
    const items: Node[] = [];
    while (!this.#take('\n"@')) items.push(this.#expandable(/\n|[^\n`$]+|`(?=\n"@)/y));
    return { type: 'string', items: items.slice(1) };
  }

  #expandable(plain: RegExp): Node {
    const value = this.#take(plain);
    return value ? literal(value) : this.#expansion();
  }

  /** What a backtick or a dollar sign starts, inside a word or a double-quoted string. */
  #expansion(): Node {
    if (this.#take('$(')) return { type: 'group', items: this.statements(')') };
    const variable = this.#take(VARIABLE);
    if (variable) return this.#variable(variable);
    if (this.#sees('${')) throw new SyntaxError();
    if (this.#take('$')) return literal('$');
    const codePoint = this.#take(/`u\{[\da-fA-F]{1,5}\}/y);
    if (codePoint) return literal(String.fromCodePoint(Number.parseInt(codePoint.slice(3), 16)));
    const escaped = this.#expect(/`./sy).charAt(1);
    return literal(ESCAPES[escaped] ?? escaped);
  }

  #variable(token: string): Node {
    const name = token.replace(/^[$@]\{?(?:(?:script|global|local|private):)?|\}$/gi, '').toLowerCase();
    this.#variables.push(name);
    return { type: 'variable', name };
  }

  #assigned<Result>(parse: () => Result): Result {
    const firstVariable = this.#variables.length;
    const result = parse();
    this.#countAssignments(firstVariable, 2);
    return result;
  }

  #countAssignments(firstVariable: number, count = 1): void {
    for (const name of this.#variables.splice(firstVariable)) {
      this.assignments.set(name, (this.assignments.get(name) ?? 0) + count);
    }
  }

  #upTo(closer: string): string {
    const start = this.#position;
    const end = this.#source.indexOf(closer, start);
    if (end < 0) throw new SyntaxError();
    this.#line.step();
    this.#position = end + closer.length;
    return this.#source.slice(start, end);
  }

  #peek(pattern: RegExp | string): string | undefined {
    if (typeof pattern === 'string')
      return this.#source.startsWith(pattern, this.#position) ? pattern : undefined;
    pattern.lastIndex = this.#position;
    return pattern.exec(this.#source)?.[0];
  }

  #sees(pattern: RegExp | string): boolean {
    return this.#peek(pattern) !== undefined;
  }

  #take(pattern: RegExp | string): string | undefined {
    const found = this.#peek(pattern);
    if (found && pattern !== SPACE && pattern !== BLANK) this.#line.step();
    this.#position += found?.length ?? 0;
    return found;
  }

  /** Takes what follows on this line or a later one, or else stays on this line. */
  #takeOnLaterLine(pattern: RegExp): boolean {
    this.#take(SPACE);
    const start = this.#position;
    this.#take(BLANK);
    if (this.#take(pattern)) return true;
    this.#position = start;
    return false;
  }

  #expect(pattern: RegExp | string): string {
    const found = this.#take(pattern);
    if (found === undefined) throw new SyntaxError();
    return found;
  }
}

/** How a Windows program splits its command line. */
export function windowsArguments(commandLine: string): string[] {
  return (commandLine.match(/(?:"[^"]*"|[^\s"]+)+/g) ?? []).map((word) => word.replaceAll('"', ''));
}

// Plays a shell line in order. Git's commands go to a rehearsal, and nothing else is run at all.
// The classifier errs towards finding a write. This errs towards "cannot tell": it follows only what it understands.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { type Command, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { isKnown, UNKNOWN, wordList } from '../../domain/gate/classifier/words.ts';
import type { Environment } from '../local-state.ts';
import { statsOf } from './files.ts';
import { cited, type Findings } from './findings.ts';
import type { Rehearsal } from './rehearsal.ts';
import { CannotTell } from './run-git.ts';

/** These change no file and no repository. */
const INERT = wordList('echo printf true : pwd ls cat head tail wc grep sleep date test [ false');
/** What these do to the shell itself is not followed. */
const CHANGES_SHELL =
  /(?:^|[\n;&|({]|\b(?:do|then|else|builtin) )\s*(?:cd|pushd|popd|export|declare|typeset|alias|unset|read|set|shopt|exec|trap)(?:\s|$)|\bGIT_\w+=|\bgit\s*\(\)/;
/** A variable that changes which repository, files or settings git uses. */
const REDIRECTS_GIT =
  /^(?:HOME|PATH|CDPATH|IFS|XDG_CONFIG_HOME|GIT_(?!AUTHOR_|COMMITTER_|EDITOR|SEQUENCE_EDITOR|PAGER|SSH|ASKPASS|TERMINAL_PROMPT|TRACE|OPTIONAL_LOCKS|MERGE_AUTOEDIT).*)$/;
/** The substitutions that are worth running, as agents name branches and roots with them. */
const LOOKUP =
  /^\$\(\s*git (branch --show-current|rev-parse (?:--abbrev-ref HEAD|--show-toplevel)|symbolic-ref --short HEAD|merge-base [\w./]+ [\w./][\w./-]*)\s*\)$/;
const LONGEST_LINE = 200_000;
const MOST_ALIASES = 20;

/** `unknown` counts as success, unless something runs only on failure. */
type Status = 'success' | 'failure' | 'unknown';

class Exit extends Error {}

export class Shell {
  /** Why it stopped early, and the text from that command on. */
  stop: { reason: string; rest: string } | undefined;
  /** The git commands that a failure keeps from running. */
  skipped = '';
  /** The last command that fails, cited. */
  refused = '';
  /** The lines that git's aliases stood for. */
  readonly aliases: string[] = [];
  readonly #rehearsal: Rehearsal;
  readonly #findings: Findings;
  readonly #env: Environment;
  #directory: string;
  #variables = new Map<string, string>();
  /** The script being played, and the text that follows it in the scripts around it. */
  #script = { source: '', after: '' };
  #current = { text: '', rest: '' };
  /** `set -e` is on. */
  #stopsAtFailure = false;

  constructor(cwd: string, env: Environment, rehearsal: Rehearsal) {
    this.#directory = cwd;
    this.#env = env;
    this.#rehearsal = rehearsal;
    this.#findings = rehearsal.findings;
  }

  async play(line: string): Promise<void> {
    this.#current = { text: line, rest: line };
    try {
      await this.#playScript(line, '');
    } catch (error) {
      const { text, rest } = this.#current;
      const why = error instanceof CannotTell ? error.message : 'the rehearsal failed';
      this.stop = { reason: `at ${cited(text)}, ${why}`, rest };
    }
  }

  async #playScript(source: string, after: string): Promise<Status> {
    const script = source.length > LONGEST_LINE ? undefined : parse(source);
    if (!script || script.errors?.length || source.includes('\r'))
      throw new CannotTell('the line cannot be followed');
    const outer = this.#script;
    this.#script = { source, after };
    const status = await this.#inSubshell(() => this.#playList(script.commands));
    this.#script = outer;
    return status;
  }

  async #inSubshell(play: () => Promise<Status>): Promise<Status> {
    const [directory, variables] = [this.#directory, new Map(this.#variables)];
    const status = await play().catch((error): Status => {
      if (error instanceof Exit) return 'unknown';
      throw error;
    });
    [this.#directory, this.#variables] = [directory, variables];
    return status;
  }

  async #playList(nodes: readonly SyntaxNode[]): Promise<Status> {
    let status: Status = 'success';
    for (const node of nodes) status = await this.#playNode(node);
    return status;
  }

  async #playNode(node: SyntaxNode): Promise<Status> {
    const { source, after } = this.#script;
    const text = source.slice(node.pos, node.end);
    this.#current = { text, rest: `${source.slice(node.pos)}\n${after}` };
    switch (node.type) {
      case 'Statement':
        return node.background ? this.#playUnfollowed(text) : this.#playNode(node.command);
      case 'AndOr': {
        let status: Status = 'success';
        for (const [index, command] of node.commands.entries())
          status = await this.#playLinked(command, node.operators[index - 1], status);
        return status;
      }
      case 'Pipeline':
        if (node.prefixes.some(({ type }) => type === 'Negation')) return this.#playUnfollowed(text);
        if (node.commands.length === 1) return this.#playList(node.commands);
        for (const command of node.commands) await this.#inSubshell(() => this.#playNode(command));
        return 'unknown';
      case 'Subshell':
        return this.#inSubshell(() => this.#playList(node.body.commands));
      case 'BraceGroup':
        return this.#playList(node.body.commands);
      case 'Command':
        return this.#playCommand(node, text, `${source.slice(node.end)}\n${after}`);
      default:
        return this.#playUnfollowed(text);
    }
  }

  async #playLinked(node: SyntaxNode, operator: string | undefined, status: Status): Promise<Status> {
    const text = this.#script.source.slice(node.pos, node.end);
    // In doubt, a failure may not happen, so what follows it is shown too.
    const isSure = this.#findings.doubts.size === 0;
    if (operator === '&&' && status === 'failure' && isSure) {
      if (/\bgit\b/.test(text)) this.skipped += `${text}\n`;
      return status;
    }
    if (operator !== '||' || (status === 'failure' && isSure)) return this.#playNode(node);
    if (status === 'success' && isSure) return status;
    if (/\b(?:git|cd)\b/.test(text)) this.#findings.doubts.add(`whether ${cited(text)} runs`);
    await this.#inSubshell(() => this.#playNode(node));
    return 'unknown';
  }

  /** For what is neither rehearsed nor known to be inert. The classifier, which is slow to load, says what it is. */
  async #playUnfollowed(text: string, { mayChangeFiles = true } = {}): Promise<Status> {
    const { classifyCommand } = await import('../../domain/gate/classifier/classify-command.ts');
    const found = classifyCommand(text);
    if (found.writes.length > 0 || found.class === 'OPAQUE')
      throw new CannotTell('git runs in a way that is not rehearsed');
    if (mayChangeFiles && CHANGES_SHELL.test(text))
      throw new CannotTell('the shell changes in a way that is not followed');
    if (mayChangeFiles && found.class !== 'GIT_READ')
      this.#findings.doubts.add(`what ${cited(text)} changes first`);
    return 'unknown';
  }

  async #playCommand(command: Command, text: string, after: string): Promise<Status> {
    const argv: string[] = [];
    for (const word of command.name ? [command.name, ...command.args] : []) {
      if (word.type === 'Word') argv.push(...(await this.#expand(word)));
      else
        argv.push(
          `${word.name}=${word.value.type === 'Word' ? (await this.#expand(word.value, true)).join('') : UNKNOWN}`,
        );
    }
    for (const item of command.prefix) {
      if (item.type !== 'Assignment') continue;
      const isPlain = item.value.type === 'Word' && !item.append && !item.index;
      const value = isPlain ? (await this.#expand(item.value as Word, true)).join('') : UNKNOWN;
      this.#assign(`${item.name}=${value}`, command.name === undefined);
    }
    for (const redirect of command.redirects) {
      if (redirect.type === 'HereDoc') await this.#expandParts(redirect.body.parts ?? []);
      else if (redirect.operator.includes('>') && !/^(?:\/dev\/\w+|\d|-)$/.test(redirect.target?.value ?? ''))
        this.#findings.doubts.add(`what ${cited(text)} writes to a file`);
    }
    return this.#run(argv, text, after);
  }

  #assign(assignment: string, lasts: boolean): void {
    const [name = '', ...value] = assignment.split('=');
    if (REDIRECTS_GIT.test(name)) throw new CannotTell(`${name} changes where git works`);
    if (lasts && value.length > 0) this.#variables.set(name, value.join('='));
  }

  async #run(argv: readonly string[], text: string, after: string): Promise<Status> {
    const [program, ...args] = argv;
    const [first = '', second] = args;
    if (program === undefined) return 'success';
    if (/^(?:\/[\w/]+\/)?git$/.test(program)) return this.#runGit(args, text, after);
    if (INERT.has(program)) {
      if (/^(?:test|\[|grep|false)$/.test(program) && /^\s*&&/.test(after))
        this.#findings.doubts.add(`whether ${cited(text)} succeeds`);
      return /^(?:echo|true|:)$/.test(program) ? 'success' : 'unknown';
    }
    if (program === 'exit') throw new Exit();
    if (program === 'cd' && args.length === 1 && isKnown(first) && !first.startsWith('-')) {
      this.#directory = resolve(this.#directory, first);
      if (!statsOf(`${this.#directory}/.`)) throw new CannotTell('the folder does not exist yet');
      return 'success';
    }
    if (program === 'export' && !first.startsWith('-')) {
      for (const assignment of args) this.#assign(assignment, true);
      return 'success';
    }
    if (program === 'set' && /^[-+][euxo]+$/.test(first)) {
      this.#stopsAtFailure ||= /^-\w*e/.test(first);
      return 'success';
    }
    if (/^(?:command|env)$/.test(program) && !first.startsWith('-')) {
      const start = args.findIndex((arg) => !/^\w+=/.test(arg));
      for (const assignment of args.slice(0, start)) this.#assign(assignment, false);
      return this.#run(start < 0 ? [] : args.slice(start), text, after);
    }
    if (program === 'timeout' && /^[\d.]+[smh]?$/.test(first)) return this.#run(args.slice(1), text, after);
    if (/^(?:\/[\w/]+\/)?(?:ba|z)?sh$/.test(program) && /^-l?c$/.test(first) && second && isKnown(second))
      return this.#playInNewShell(second, after);
    return this.#playUnfollowed(text);
  }

  async #playInNewShell(script: string, after: string): Promise<Status> {
    const variables = this.#variables;
    this.#variables = new Map();
    const status = await this.#playScript(script, after);
    this.#variables = variables;
    return status;
  }

  async #runGit(words: readonly string[], text: string, after: string): Promise<Status> {
    const alias = this.#rehearsal.aliasIn(words, this.#directory);
    if (alias && this.aliases.push(alias) <= MOST_ALIASES) return this.#playInNewShell(alias, after);
    const outcome = this.#rehearsal.run(words, this.#directory, after);
    if (outcome === 'not rehearsed') return this.#playUnfollowed(text, { mayChangeFiles: false });
    if (outcome === 'reads') {
      const isTest = words.some((word) => /^--(?:quiet|exit-code|verify)$/.test(word));
      if (isTest && /^\s*&&/.test(after)) this.#findings.doubts.add(`whether ${cited(text)} succeeds`);
      return 'unknown';
    }
    if (outcome === 'failure') {
      this.refused = cited(text);
      if (this.#stopsAtFailure) this.#findings.doubts.add(`whether the line goes on after ${cited(text)}`);
    }
    return outcome;
  }

  /** The arguments that a word becomes. An assignment's value is neither split nor matched against files. */
  async #expand(word: Word, isAssigned = false): Promise<string[]> {
    const home = this.#env.HOME ?? UNKNOWN;
    const value = word.parts ? await this.#expandParts(word.parts) : word.value;
    const text = word.text.startsWith('~')
      ? value.replace(/^~[^/]*/, (user) => (user === '~' ? home : UNKNOWN))
      : value;
    const types = new Set<string>(word.parts?.map(({ type }) => type));
    if (isAssigned) return [text];
    const splits =
      types.has('SimpleExpansion') || types.has('ParameterExpansion') || types.has('CommandExpansion');
    // Unquoted, such a value can become any number of words, and so options too.
    if (splits && (!isKnown(text) || /^$|[\s*?[]/.test(text))) return [UNKNOWN, UNKNOWN];
    if (!types.has('Glob')) return [text];
    const hasQuotedPattern = word.parts?.some(({ type, text }) => type !== 'Glob' && /[*?[\\]/.test(text));
    return hasQuotedPattern || text.includes('**') || !isKnown(text) ? [UNKNOWN] : this.#matching(text);
  }

  /** A real shell matches the pattern. It gets it as a value, which it never evaluates. */
  #matching(pattern: string): string[] {
    for (const { rewritten } of this.#rehearsal.repositories.values())
      if (rewritten.size > 0) this.#findings.doubts.add(`what ${cited(pattern)} matches by then`);
    const options = { cwd: this.#directory, encoding: 'utf8', timeout: 1000, maxBuffer: 2 ** 24 } as const;
    const { status, stdout } = spawnSync('sh', ['-c', 'IFS=; printf "%s\\0" $1', 'sh', pattern], options);
    return status === 0 ? stdout.split('\0').slice(0, -1) : [UNKNOWN];
  }

  async #expandParts(parts: readonly WordPart[]): Promise<string> {
    let text = '';
    for (const part of parts) text += await this.#expandPart(part);
    return text;
  }

  async #expandPart(part: WordPart): Promise<string> {
    const variable = (name: string) =>
      this.#variables.get(name) ?? { HOME: this.#env.HOME, PWD: this.#directory }[name as 'HOME'] ?? UNKNOWN;
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return part.value;
      case 'Glob':
        return part.text;
      case 'DoubleQuoted':
        return this.#expandParts(part.parts);
      case 'SimpleExpansion':
        return variable(part.text.slice(1));
      case 'BraceExpansion':
        // Without a list or a range, as in `stash@{1}`, braces are plain text.
        return /,|\.\.|[$`'"\\]/.test(part.text) ? UNKNOWN : part.text;
      case 'ParameterExpansion':
        if (part.text === `\${${part.parameter}}`) return variable(part.parameter);
        break;
      case 'CommandExpansion': {
        const message = /^\$\(\s*cat <<-?\s*(['"])(\w+)\1\n(.*?)\n\s*\2\s*\)$/s.exec(part.text);
        if (message && part.script?.commands.length === 1) return message[3] ?? '';
        const lookup = LOOKUP.exec(part.text)?.[1];
        if (lookup) return this.#rehearsal.open(this.#directory).git.text(lookup.split(' '));
      }
    }
    await this.#playUnfollowed(`: "${part.text}"`, { mayChangeFiles: false });
    return UNKNOWN;
  }
}

import { type Classification, changesGitFile, moreSevere, NO_GIT_WRITE, quoted } from './classification.ts';
import { isGitPath } from './paths.ts';
import { mayBeAnything, UNKNOWN, UNKNOWN_GIT_PATH, UNKNOWN_OPERAND } from './words.ts';

/** Levels of substitutions, compound commands, wrappers and scripts within scripts, taken together. */
export const MAX_DEPTH = 64;

// Nested text is read once for each level around it. Capping the total keeps the time linear.
const READINGS_OF_THE_LINE = 6;
const SPARE_CHARACTERS = 256 * 1024;
const EXTRA_PARSER_CHARACTERS = 4 * 1024 * 1024;
const TOO_MUCH_TEXT = 'It nests or repeats too much text to be followed.';

/** Ends an inspection at once; the message is the reason for OPAQUE. */
export class TooComplex extends Error {}

/** A command's standard input: a here-document or here-string is `inline`, a pipe or a file is not. */
export interface Input {
  text: string;
  inline: boolean;
}

const UNKNOWN_INPUT: Input = { text: UNKNOWN, inline: false };

/** What a program does with its arguments. */
export type Rule = (args: readonly string[], line: Inspection, program: string) => void;

/** The readers call each other through an inspection, so that their modules need not import each other. */
interface Readers {
  program(argv: readonly string[], line: Inspection): void;
  bash(source: string, line: Inspection): void;
}

const withoutLeadingDot = (path: string) => path.replace(/^\.\//, '');

/** One pass over one line: what was found so far, and what the line has set up for its later parts. */
export class Inspection {
  readonly variables = new Map<string, string>();
  readonly aliases = new Map<string, string>();
  /** The text that the positions of the current script's nodes refer to. */
  source = '';
  input: Input | undefined;
  gitDirectoryDepth = 0;
  readonly #readers: Readers;
  readonly #writtenFiles = new Map<string, string>();
  #finding: Classification | undefined;
  #depth = 0;
  #allowance: number;
  #parserAllowance = EXTRA_PARSER_CHARACTERS;

  constructor(length: number, readers: Readers) {
    this.#readers = readers;
    this.#allowance = length * READINGS_OF_THE_LINE + SPARE_CHARACTERS;
  }

  get result(): Classification {
    return this.#finding ?? NO_GIT_WRITE;
  }

  readsGit(): void {
    this.#note({ class: 'GIT_READ', reason: 'It only reads a repository.' });
  }

  /** Something that needs no approval, but is more than read-only git and harmless filters. */
  doesMore(): void {
    this.#note(NO_GIT_WRITE);
  }

  hides(reason: string): void {
    this.#note({ class: 'OPAQUE', reason });
  }

  writesGit(what: string): void {
    this.#note({ class: 'GIT_WRITE', reason: `${quoted(what)} can change a repository.` });
  }

  writesFile(path: string): void {
    if (!isGitPath(path, this.gitDirectoryDepth)) this.doesMore();
    else this.#note(changesGitFile(path));
  }

  /** A script that the line writes and then runs can be read, unlike one already on disk. */
  rememberFile(path: string, text: string): void {
    if (text === UNKNOWN) return;
    this.#writtenFiles.set(withoutLeadingDot(path), `${this.recallFile(path) ?? ''}${text}\n`);
  }

  recallFile(path: string): string | undefined {
    return this.#writtenFiles.get(withoutLeadingDot(path));
  }

  runs(argv: readonly string[]): void {
    const size = argv.reduce((sum, arg) => sum + arg.length + 1, this.input?.text.length ?? 0);
    this.nested(size, () => this.#readers.program(argv, this));
  }

  runsScript(source: string): void {
    this.nested(source.length, () => this.#readers.bash(source, this));
  }

  chargeParser(characters: number): void {
    this.#parserAllowance -= characters;
    if (this.#parserAllowance < 0) throw new TooComplex(TOO_MUCH_TEXT);
  }

  /** A script whose input is another program's output, as a pager's is. */
  pipesInto(source: string): void {
    this.withInput(UNKNOWN_INPUT, () => this.runsScript(source));
  }

  /** Tries a reading that may be wrong, and keeps it only if it shows a write. */
  guesses(inspect: () => void): void {
    const before = this.#finding;
    inspect();
    if (this.#finding?.class !== 'GIT_WRITE') this.#finding = before;
  }

  withInput<Result>(input: Input | undefined, inspect: () => Result): Result {
    const outer = this.input;
    this.input = input;
    const result = inspect();
    this.input = outer;
    return result;
  }

  nested<Result>(characters: number, inspect: () => Result): Result {
    this.#allowance -= characters;
    if (this.#allowance < 0) throw new TooComplex(TOO_MUCH_TEXT);
    if (++this.#depth > MAX_DEPTH) throw new TooComplex(`It nests more than ${MAX_DEPTH} levels deep.`);
    const result = inspect();
    this.#depth--;
    return result;
  }

  #note(finding: Classification): void {
    this.#finding = moreSevere(this.#finding, finding);
  }
}

/**
 * A placeholder for a variable or a substitution. It is never the value itself: branches and loops decide
 * that at run time, so `$X` as a command stays OPAQUE whatever the line assigned to it.
 */
export function standInFor(values: readonly string[]): string {
  if (values.some((value) => isGitPath(value))) return UNKNOWN_GIT_PATH;
  const isOperand = (value: string) => !mayBeAnything(value) && !/^-|^$|\s/.test(value);
  return values.every(isOperand) ? UNKNOWN_OPERAND : UNKNOWN;
}

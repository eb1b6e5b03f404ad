import {
  type Classification,
  type Finding,
  type GitWrite,
  gravity,
  type Invocation,
  moreSevere,
  NO_GIT_WRITE,
  quoted,
  type Risk,
  shownCommand,
} from './classification.ts';
import { riskOfWrite } from './git/risk.ts';
import { OwnData } from './own-data.ts';
import { isGitPath, isHookSettings, isInGitDirectory, joinPath } from './paths.ts';
import { Variables } from './variables.ts';
import { isKnown, UNKNOWN } from './words.ts';

/** Levels of substitutions, compound commands, wrappers and scripts within scripts, taken together. */
export const MAX_DEPTH = 64;
/** Words, commands and tokens of inline code. Classifying is synchronous, so this bounds an event loop stall. */
export const MAX_STEPS = 50_000;
export const MAX_LISTED_WRITES = 50;

// Nested text is read once for each level around it. Capping the total keeps the time linear.
const READINGS_OF_THE_LINE = 6;
const SPARE_CHARACTERS = 256 * 1024;
const EXTRA_PARSER_CHARACTERS = 4 * 1024 * 1024;
const TOO_MUCH_TEXT = 'It nests or repeats too much text to be followed.';

const EFFECTS: Record<Risk, string> = {
  ROUTINE: 'can change a repository',
  PUBLISHES: 'publishes to a remote',
  DESTROYS: 'can destroy work',
};

/** Ends an inspection at once; the message is the reason for OPAQUE. */
export class TooComplex extends Error {}

/** A command's standard input: a here-document or here-string is `inline`, a pipe or a file is not. */
export interface Input {
  text: string;
  inline: boolean;
  /** The file that it comes from, if the line shows one. */
  file?: string | undefined;
}

export interface Surroundings {
  readonly cwd: string;
  readonly dataFiles: readonly string[];
}

const UNKNOWN_INPUT: Input = { text: UNKNOWN, inline: false };

/** What a program does with its arguments. */
export type Rule = (args: readonly string[], line: Inspection, program: string) => void;

export type Dialect = 'bash' | 'powershell';

/** The readers call each other through an inspection, so that their modules need not import each other. */
type Readers = Record<Dialect, (source: string, line: Inspection) => void> & {
  program(argv: readonly string[], line: Inspection): void;
};

const fileKey = (path: string) => path.replaceAll('\\', '/').replace(/^\.\//, '');

/** One pass over one call: what was found so far, and what the line has set up for its later parts. */
export class Inspection {
  readonly variables = new Variables();
  readonly aliases = new Map<string, string>();
  readonly functions = new Set<string>();
  readonly commands: Invocation[] = [];
  /** The text that the positions of the current script's nodes refer to. */
  source = '';
  input: Input | undefined;
  /** Where `cd` has led, from the call's directory. */
  directory = '';
  /** The line gives git settings that can turn a light write into any other. */
  reconfiguresGit = false;
  isGuessing = false;
  readonly #cwd: string;
  readonly #data: OwnData;
  readonly #readers: Readers;
  readonly #writtenFiles = new Map<string, string>();
  readonly #writes = new Map<string, GitWrite>();
  #finding: Finding | undefined;
  #gateChange: Finding | undefined;
  #gravest: { reason: string; risk: Risk; gravity: number } | undefined;
  /** Writes and changes to the gate, repeats included. */
  #changes = 0;
  #hasHeavyWrite = false;
  #hasOpaquePart = false;
  #argv: readonly string[] | undefined;
  #depth = 0;
  #steps = 0;
  #allowance: number;
  #parserAllowance = EXTRA_PARSER_CHARACTERS;

  constructor({ cwd, dataFiles }: Surroundings, length: number, readers: Readers) {
    this.#cwd = joinPath('', cwd);
    this.#data = new OwnData(dataFiles);
    this.#readers = readers;
    this.#allowance = length * READINGS_OF_THE_LINE + SPARE_CHARACTERS;
  }

  get result(): Classification {
    const finding = this.#finding ?? NO_GIT_WRITE;
    const writes = [...this.#writes.values()].map((write) => ({
      ...write,
      light: write.light && !this.reconfiguresGit,
    }));
    return {
      class: finding.class,
      reason: (this.#gateChange ?? this.#gravest ?? finding).reason,
      risk: this.#gravest?.risk ?? 'ROUTINE',
      writes,
      onlyLightWrites:
        writes.length > 0 && !(this.#hasHeavyWrite || this.#hasOpaquePart || this.reconfiguresGit),
      isPartlyOpaque: this.#hasOpaquePart,
      changesGate: this.#gateChange !== undefined,
      commands: this.commands,
    };
  }

  get hasWrite(): boolean {
    return this.#writes.size > 0;
  }

  get hasHeavyWrite(): boolean {
    return this.#hasHeavyWrite;
  }

  /** A path as seen from where the line now is. */
  resolve(path: string): string {
    return joinPath(joinPath(this.#cwd, this.directory), path);
  }

  readsGit(reason = 'It only reads a repository.'): void {
    this.#note({ class: 'GIT_READ', reason });
  }

  /** Something that needs no approval, but is more than read-only git and harmless filters. */
  doesMore(): void {
    this.#note(NO_GIT_WRITE);
  }

  hides(reason: string): void {
    this.#hasOpaquePart = true;
    this.#note({ class: 'OPAQUE', reason });
  }

  /** `what` completes the sentence "It …". The call becomes OPAQUE, which needs a card and claims no git write. */
  changesGate(what: string): void {
    const reason = `It ${what}, which only a person may allow.`;
    this.#changes++;
    this.#gateChange ??= { class: 'OPAQUE', reason };
    this.hides(reason);
  }

  /** `args` are those after the subcommand. */
  writesGit(what: string, details: Partial<GitWrite> = {}, args: readonly string[] = []): void {
    const { risk, name } = details.light
      ? ({ risk: 'ROUTINE', name: what } as const)
      : riskOfWrite(what, details.subcommand ?? null, args);
    this.#noteWrite(`${quoted(name)} ${EFFECTS[risk]}.`, this.#argv ?? [what], { ...details, risk });
  }

  writesFile(path: string): void {
    const resolved = this.resolve(path);
    if (isHookSettings(resolved)) this.changesGate(`changes the hook settings in ${quoted(path)}`);
    this.mayOverwrite(path);
    // The directory counts only if it is `.git`: a work tree may itself be called `name.git`.
    if (!isGitPath(path) && !isInGitDirectory(resolved)) this.doesMore();
    else {
      const argv = this.#argv ?? ['write', path];
      const destroys = riskOfWrite(argv[0] ?? '', null, []).risk === 'DESTROYS' && !path.endsWith('.lock');
      const risk = destroys ? 'DESTROYS' : 'ROUTINE';
      this.#noteWrite(`It changes ${quoted(path)}, which belongs to git.`, argv, { risk });
    }
  }

  /** For a file that a copy may make, if its target is a folder. */
  mayOverwrite(path: string): void {
    if (this.#data.includes(this.resolve(path)))
      this.changesGate(`changes the gate's data in ${quoted(path)}`);
  }

  /** Deleting or moving a folder takes all that it holds. With `name`, only the files that match that glob go. */
  removesFrom(path: string, name = '*'): void {
    if (this.#data.liesUnder(this.resolve(path), name))
      this.changesGate(`removes the gate's data under ${quoted(path)}`);
  }

  opensFile(path: string): void {
    if (this.#data.isDatabase(path, (file) => this.resolve(file)))
      this.changesGate("opens the gate's database");
  }

  /** A script that the line writes and then runs can be read, unlike one already on disk. */
  rememberFile(path: string, text: string): void {
    if (text !== UNKNOWN) this.#writtenFiles.set(fileKey(path), `${this.recallFile(path) ?? ''}${text}\n`);
  }

  recallFile(path: string): string | undefined {
    return this.#writtenFiles.get(fileKey(path));
  }

  runs(argv: readonly string[], inspect = () => this.#readers.program(argv, this)): void {
    // Each letter of `-abc` is an option of its own.
    this.step(argv.reduce((sum, arg) => sum + (/^-\w+$/.test(arg) ? arg.length - 1 : 1), 0));
    const size = argv.reduce((sum, arg) => sum + arg.length + 1, this.input?.text.length ?? 0);
    const outer = this.#argv;
    this.#argv = argv;
    this.nested(size, inspect);
    this.#argv = outer;
  }

  runsScript(source: string, dialect: Dialect = 'bash'): void {
    const outer = this.#argv;
    this.#argv = undefined;
    this.nested(source.length, () =>
      this.variables.inNestedScript(() => this.#readers[dialect](source, this)),
    );
    this.#argv = outer;
  }

  /** A script whose input is another program's output, as a pager's is. */
  pipesInto(source: string): void {
    this.withInput(UNKNOWN_INPUT, () => this.runsScript(source));
  }

  /** Tries a reading that may be wrong, and keeps it only if it shows a write or a change to the gate. */
  guesses(inspect: () => void): void {
    const before = { finding: this.#finding, changes: this.#changes, hasOpaquePart: this.#hasOpaquePart };
    const wasGuessing = this.isGuessing;
    this.isGuessing = true;
    inspect();
    this.isGuessing = wasGuessing;
    if (this.#changes > before.changes) return;
    this.#finding = before.finding;
    this.#hasOpaquePart = before.hasOpaquePart;
  }

  withInput<Result>(input: Input | undefined, inspect: () => Result): Result {
    const outer = this.input;
    this.input = input;
    const result = inspect();
    this.input = outer;
    return result;
  }

  nested<Result>(characters: number, inspect: () => Result): Result {
    this.step();
    this.chargeText(characters);
    if (++this.#depth > MAX_DEPTH) throw new TooComplex(`It nests more than ${MAX_DEPTH} levels deep.`);
    try {
      return inspect();
    } finally {
      this.#depth--;
    }
  }

  step(count = 1): void {
    this.#steps += count;
    if (this.#steps > MAX_STEPS) throw new TooComplex('It has too many words and commands to be followed.');
  }

  chargeText(characters: number): void {
    this.#allowance -= characters;
    if (this.#allowance < 0) throw new TooComplex(TOO_MUCH_TEXT);
  }

  chargeParser(characters: number): void {
    this.#parserAllowance -= characters;
    if (this.#parserAllowance < 0) throw new TooComplex(TOO_MUCH_TEXT);
  }

  #noteWrite(reason: string, argv: readonly string[], details: Partial<GitWrite>): void {
    const directory = details.directory ?? this.directory;
    this.#changes++;
    this.#hasHeavyWrite ||= !details.light;
    this.#note({ class: 'GIT_WRITE', reason });
    const write = { subcommand: null, light: false, risk: 'ROUTINE' as const, ...details };
    if (gravity(write) > (this.#gravest?.gravity ?? -1))
      this.#gravest = { reason, risk: write.risk, gravity: gravity(write) };
    if (this.#writes.size === MAX_LISTED_WRITES) return;
    const command = shownCommand(argv);
    this.#writes.set(`${directory}\n${command}`, {
      command,
      ...write,
      directory: isKnown(directory) ? directory : null,
    });
  }

  #note(finding: Finding): void {
    this.#finding = moreSevere(this.#finding, finding);
  }
}

import { isAboveUsualData, isUsualDataPath, UNKNOWN_DATA_FILE, UNKNOWN_DATA_PARENT } from './own-data.ts';
import { isGitPath, isHookSettings } from './paths.ts';
import { presumedOf, toolNamedBy } from './presumed.ts';
import { mayBeAnything, UNKNOWN, UNKNOWN_GIT_PATH, UNKNOWN_HOOK_SETTINGS, UNKNOWN_OPERAND } from './words.ts';

/**
 * A placeholder for a value that is one of `values`, or is made from them. It keeps only what decides a
 * class: whether the value may be one of git's or the gate's files, and whether it may be an option.
 */
export function standInFor(values: readonly string[]): string {
  if (values.some((value) => isGitPath(value))) return UNKNOWN_GIT_PATH;
  if (values.some((value) => isHookSettings(value))) return UNKNOWN_HOOK_SETTINGS;
  if (values.some((value) => isUsualDataPath(value))) return UNKNOWN_DATA_FILE;
  const isOperand = (value: string) => !mayBeAnything(value) && !/^-|^$|\s/.test(value);
  if (!values.every(isOperand)) return UNKNOWN;
  return values.some(isAboveUsualData) ? UNKNOWN_DATA_PARENT : UNKNOWN_OPERAND;
}

/** What is known of variables that are set outside the line. */
const INHERITED = new Map([
  ['GIT_DIR', UNKNOWN_GIT_PATH],
  ['HOME', `/${UNKNOWN}`],
  ['CLAUDE_CONFIG_DIR', `/${UNKNOWN}/.claude`],
  ['COPILOT_HOME', `/${UNKNOWN}/.copilot`],
  ['CODEX_HOME', `/${UNKNOWN}/.codex`],
  ['XDG_CONFIG_HOME', `/${UNKNOWN}/.config`],
  ['XDG_DATA_HOME', `/${UNKNOWN}/.local/share`],
  ['XDG_STATE_HOME', `/${UNKNOWN}/.local/state`],
  ['WORKLOG_DATABASE_URL', UNKNOWN_DATA_FILE],
  ['WORKLOG_URL', `${UNKNOWN}/worklog`],
]);

export const isInherited = (name: string) => INHERITED.has(name);

/** A text, or the elements of an array. */
export type Value = string | readonly string[];

/**
 * The variables that a line sets. A value is *certain* only where every path through the line has
 * assigned it and nothing can have changed it since. Everywhere else a variable reads as a placeholder.
 */
export class Variables {
  readonly #placeholders = new Map<string, string>();
  readonly #certain = new Map<string, { value: Value; position: number }>();
  readonly #neverCertain = new Set<string>();
  /** Those that were taken for the tool that they are named after, and those that may hold something else. */
  readonly #presumed = new Set<string>();
  readonly #doubted = new Set<string>();
  readonly #programsRun = new Set<string | undefined>();
  /** The names assigned so far, in order. */
  readonly #assigned: string[] = [];
  /** Assignments before this position belong to an outer shell. */
  #firstVisible = 0;
  #inDeferredCode = false;
  #stopped = false;

  certain(name: string): Value | undefined {
    const entry = this.#certain.get(name);
    return entry && entry.position >= this.#firstVisible ? entry.value : undefined;
  }

  placeholder(name: string): string {
    if (name === 'GIT_DIR') return UNKNOWN_GIT_PATH;
    const tool = this.#stopped || this.#doubted.has(name) ? undefined : toolNamedBy(name);
    if (tool) this.#presumed.add(name);
    return tool ?? this.#placeholders.get(name) ?? INHERITED.get(name) ?? UNKNOWN;
  }

  noteProgram(path: string): void {
    this.#programsRun.add(path);
  }

  /** A loop or a function can run a value that is assigned further down the line. */
  get presumedWrongly(): boolean {
    return [...this.#presumed].some(
      (name) => this.#programsRun.has(toolNamedBy(name)) && (this.#stopped || this.#doubted.has(name)),
    );
  }

  assign(name: string, value: Value): void {
    this.assignOneOf(name, [value].flat());
    if (this.#stopped || this.#neverCertain.has(name) || name === 'GIT_DIR') return;
    this.#certain.set(name, { value, position: this.#assigned.push(name) - 1 });
  }

  assignOneOf(name: string, values: readonly string[]): void {
    const isTrusted = !this.#doubted.has(name) && presumedOf(values) === toolNamedBy(name);
    this.#placeholders.set(name, standInFor(values));
    this.forget(name);
    if (isTrusted) this.#doubted.delete(name);
  }

  forget(name: string): void {
    this.#doubted.add(name);
    this.#certain.delete(name);
    if (this.#inDeferredCode) this.#neverCertain.add(name);
  }

  /** For code that may assign any variable, such as a sourced file. */
  forgetAll(): void {
    this.#certain.clear();
    this.#stopped ||= this.#inDeferredCode;
  }

  /** For a variable with attributes, whose later assignments may fail or be altered. */
  stopFollowing(name: string): void {
    this.#certain.delete(name);
    this.#neverCertain.add(name);
  }

  stopFollowingAll(): void {
    this.#certain.clear();
    this.#stopped = true;
  }

  /** Code that may not run, or runs in a subshell: what it assigns is certain only inside it. */
  inBranch<Result>(inspect: () => Result): Result {
    const start = this.#assigned.length;
    const result = inspect();
    for (const name of this.#assigned.splice(start)) this.#certain.delete(name);
    return result;
  }

  /** A loop's body is read again if it changed a variable that was certain when it began. */
  inLoop(inspect: () => void): void {
    const state = () => `${this.#certain.size} ${this.#neverCertain.size} ${this.#stopped}`;
    const before = state();
    this.inBranch(inspect);
    if (state() !== before) this.inBranch(inspect);
  }

  /** A script that may run in another shell, which has only the exported variables, or in this one. */
  inNestedScript<Result>(inspect: () => Result): Result {
    const outer = this.#firstVisible;
    this.#firstVisible = this.#assigned.length;
    const result = this.inBranch(inspect);
    this.#firstVisible = outer;
    return result;
  }

  /** A function or a trap can run at any later time, so nothing that it reads or assigns is certain. */
  inDeferredCode<Result>(inspect: () => Result): Result {
    const outer = this.#inDeferredCode;
    this.#inDeferredCode = true;
    const result = this.inNestedScript(inspect);
    this.#inDeferredCode = outer;
    return result;
  }
}

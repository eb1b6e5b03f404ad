/**
 * Stands for text that exists only at run time, such as the value of `$X`. Being a character (one
 * that Unicode never assigns), it survives when an argument is parsed again, as in `sh -c "rm $X"`.
 */
export const UNKNOWN = '\uffff';

/** Unknown text that cannot be an option, such as a commit id or a path that `find` prints. */
export const UNKNOWN_OPERAND = `@${UNKNOWN}`;

export const UNKNOWN_GIT_PATH = `${UNKNOWN}/.git/${UNKNOWN}`;

export const UNKNOWN_HOOK_SETTINGS = `${UNKNOWN}/.claude/${UNKNOWN}`;

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export const mayBeAnything = (text: string): boolean => text.startsWith(UNKNOWN);

/** A set, written as words separated by white space. */
export function wordList(words = ''): ReadonlySet<string> {
  return new Set(words.split(/\s+/).filter(Boolean));
}

/** A look-up table whose keys are written as word lists, so that several names can share a value. */
export function wordTable<Value>(rows: Record<string, Value>): ReadonlyMap<string, Value> {
  return new Map(
    Object.entries(rows).flatMap(([names, value]) =>
      [...wordList(names)].map((name) => [name, value] as const),
    ),
  );
}

/** The shell line that gives exactly these arguments. */
export function shellLine(argv: readonly string[]): string {
  return argv.map((arg) => `'${arg.replaceAll("'", `'\\''`)}'`).join(' ');
}

/** `/usr/bin/git`, `Git.exe`, `python3.12` and `np@10` are `git`, `git`, `python` and `np`. */
export function programName(path: string): string {
  return path
    .slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$|(?<=^python|^pypy)[\d.]+$|(?<=.)@[\w.^~-]{1,40}$/, '');
}

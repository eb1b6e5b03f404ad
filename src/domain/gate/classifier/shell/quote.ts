/** The shell line that gives exactly these arguments. */
export function shellLine(argv: readonly string[]): string {
  return argv.map((arg) => `'${arg.replaceAll("'", `'\\''`)}'`).join(' ');
}

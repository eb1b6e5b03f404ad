import { LIMITS } from '../../limits.ts';
import type { Classification } from './classification.ts';
import { type Dialect, Inspection, type Surroundings, TooComplex } from './inspection.ts';
import { inspectProgram } from './programs/inspect-program.ts';
import { inspectBash } from './shell/bash.ts';
import { inspectPowerShell } from './shell/powershell.ts';

export type { Classification } from './classification.ts';

const READERS = { program: inspectProgram, bash: inspectBash, powershell: inspectPowerShell };

const WINDOWS_DIRECTORY = /^[a-z]:\//i;
const QUOTED_TEXT = /'[^']*'|"[^"]*"/g;
/** A statement that starts with a cmdlet, an assignment or the call operator. */
const POWERSHELL_STATEMENT = /(?:^|[\n;|({]) {0,8}(?:[A-Z][a-z]+-[A-Z]|ForEach-|\$[\w:]+ =|\$env:|& )/;
const MAY_BE_POWERSHELL = /(?:^|\s)[a-z]:\\|-Object ?\{/i;

/** Says what a shell line would do to a git repository, without running it. Never throws. */
export function classifyCommand(command: string, dataFiles: readonly string[] = []): Classification {
  return classify({ cwd: '', dataFiles }, command.length, (line) => inspectLine(command, line));
}

/** The result of one inspection. Whatever ends it early makes it OPAQUE, unless a write was already found. */
export function classify(
  surroundings: Surroundings,
  length: number,
  inspect: (line: Inspection) => void,
): Classification {
  const line = new Inspection(surroundings, length, READERS);
  try {
    inspect(line);
    if (line.variables.presumedWrongly) line.hides('The program that it runs is known only at run time.');
  } catch (error) {
    line.hides(error instanceof TooComplex ? error.message : 'It could not be read.');
  }
  return line.result;
}

/** Reads a line as `dialect`. With none given it is bash, unless it runs on Windows and looks like PowerShell. */
export function inspectLine(command: string, line: Inspection, dialect?: Dialect): void {
  if (command.length > LIMITS.textBytes) throw new TooComplex('It is too long to be read.');
  if (command.includes('\0')) throw new TooComplex('It holds a NUL, which shells read differently.');
  const alsoTry = (source: string, other: Dialect) => {
    if (line.hasHeavyWrite) return;
    line.directory = '';
    line.guesses(() => line.runsScript(source, other));
  };
  // On Windows, some harnesses run PowerShell from a tool called Bash, and others run Git Bash from it.
  const onWindows = WINDOWS_DIRECTORY.test(line.resolve(''));
  const looksLikePowerShell =
    onWindows && !/<<-?['"\w]/.test(command) && POWERSHELL_STATEMENT.test(command.replace(QUOTED_TEXT, ''));
  const source = command.replace(/\r\n?/g, '\n');

  line.runsScript(source, dialect ?? (looksLikePowerShell ? 'powershell' : 'bash'));
  if (dialect) return;
  if (looksLikePowerShell) alsoTry(source, 'bash');
  else if (onWindows || MAY_BE_POWERSHELL.test(command)) alsoTry(source, 'powershell');
  // A carriage return ends a line on Windows and is an ordinary character to bash, so both are tried.
  if (command.includes('\r')) alsoTry(command, 'bash');
}

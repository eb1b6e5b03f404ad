import { LIMITS } from '../../limits.ts';
import type { Classification } from './classification.ts';
import { Inspection, TooComplex } from './inspection.ts';
import { depthInGitDirectory } from './paths.ts';
import { inspectProgram } from './programs/inspect-program.ts';
import { inspectBash } from './shell/bash.ts';

export type { Classification, CommandClass } from './classification.ts';

/** Says what a shell line would do to a git repository, without running it. Never throws. */
export function classifyCommand(command: string): Classification {
  return classifyCommandIn('', command);
}

/** The same for a line that starts in a known directory, which matters if that is inside `.git`. */
export function classifyCommandIn(directory: string, command: string): Classification {
  try {
    if (command.length > LIMITS.textBytes) throw new TooComplex('It is too long to be read.');
    if (command.includes('\0'))
      return { class: 'OPAQUE', reason: 'It holds a NUL, which shells read differently.' };
    const line = new Inspection(command.length, { program: inspectProgram, bash: inspectBash });
    line.gitDirectoryDepth = depthInGitDirectory(directory);
    line.runsScript(command.replace(/\r\n?/g, '\n'));
    // A carriage return ends a line on Windows and is an ordinary character to bash, so both are tried.
    if (command.includes('\r')) line.guesses(() => line.runsScript(command));
    return line.result;
  } catch (error) {
    return { class: 'OPAQUE', reason: error instanceof TooComplex ? error.message : 'It could not be read.' };
  }
}

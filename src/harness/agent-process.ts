// Finds the harness's process among the hook's ancestors, so that the server can tell when the agent has died.
import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { attempt } from './local-state.ts';

const SHELL = /^-?(?:(?:ba|da|a|z|k|c|tc|fi)?sh|busybox|nu|pwsh)$/;
const MOST_WRAPPERS = 8;

interface Ancestor {
  readonly parent: number;
  readonly program: string;
  readonly commandLine: string;
  /** A wrapper hands its own stdin on. The harness holds the other end of that pipe. */
  readonly sharesInput: boolean;
}

function fromProc(pid: number): Ancestor {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const inputOf = (owner: number | 'self') => attempt(() => readlinkSync(`/proc/${owner}/fd/0`));
  return {
    parent: Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[1]),
    program: basename(attempt(() => readlinkSync(`/proc/${pid}/exe`)) ?? ''),
    commandLine: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' '),
    sharesInput: pid !== process.pid && inputOf(pid) === inputOf('self'),
  };
}

function fromPs(pid: number): Ancestor {
  const { execFileSync } = process.getBuiltinModule('node:child_process');
  const line = execFileSync('/bin/ps', ['-ww', '-o', 'ppid=,args=', '-p', String(pid)], { timeout: 2000 });
  const [parent, ...words] = line.toString().trim().split(/\s+/);
  return {
    parent: Number(parent),
    program: basename(words[0] ?? ''),
    commandLine: words.join(' '),
    sharesInput: false,
  };
}

/** Elsewhere it takes a run of `ps` for each ancestor. */
export const isCheapToFind = process.platform === 'linux';

/** Undefined when in doubt. A wrapper ends with the hook, and taking it for the agent would report a death. */
export function harnessPid(parent: number): number | undefined {
  const runsThisHook = (commandLine: string) =>
    commandLine.trim().endsWith(` ${process.argv.slice(2).join(' ')}`);
  let pid = parent;
  for (let wrappers = 0; pid > 1 && wrappers <= MOST_WRAPPERS; wrappers++) {
    const found = attempt(() => (isCheapToFind ? fromProc(pid) : fromPs(pid)));
    if (!found) return undefined;
    if (!found.sharesInput && !SHELL.test(found.program) && !runsThisHook(found.commandLine)) return pid;
    pid = found.parent;
  }
  return undefined;
}

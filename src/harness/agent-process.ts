// Finds the harness's process among the hook's ancestors: the server watches it, and its terminal reaches the person.
import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import type { HarnessProcess } from './event.ts';
import { attempt, namesIn } from './local-state.ts';

const SHELL = /^-?(?:(?:ba|da|a|z|k|c|tc|fi)?sh|busybox|nu|pwsh)$/;
const MOST_WRAPPERS = 8;
const MOST_ANCESTORS = 64;
const TERMINAL = /^\/dev\/(?:pts\/|tty)\w+$/;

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

function ps(fields: string, pid: number): string[] {
  const { execFileSync } = process.getBuiltinModule('node:child_process');
  const line = execFileSync('/bin/ps', ['-ww', '-o', fields, '-p', String(pid)], { timeout: 2000 });
  return line.toString().trim().split(/\s+/);
}

function fromPs(pid: number): Ancestor {
  const [parent, ...words] = ps('ppid=,args=', pid);
  return {
    parent: Number(parent),
    program: basename(words[0] ?? ''),
    commandLine: words.join(' '),
    sharesInput: false,
  };
}

/** Elsewhere it takes a run of `ps` for each ancestor. */
export const isCheapToFind = process.platform === 'linux';

const lookUp = (pid: number) => attempt(() => (isCheapToFind ? fromProc(pid) : fromPs(pid)));

/** Undefined when in doubt. A wrapper ends with the hook, and taking it for the agent would report a death. */
export function harnessPid(parent: number): number | undefined {
  const runsThisHook = (commandLine: string) =>
    commandLine.trim().endsWith(` ${process.argv.slice(2).join(' ')}`);
  let pid = parent;
  for (let wrappers = 0; pid > 1 && wrappers <= MOST_WRAPPERS; wrappers++) {
    const found = lookUp(pid);
    if (!found) return undefined;
    if (!found.sharesInput && !SHELL.test(found.program) && !runsThisHook(found.commandLine)) return pid;
    pid = found.parent;
  }
  return undefined;
}

export function descendsFrom(start: number, ancestor: number): boolean {
  let pid = start;
  for (let depth = 0; pid > 0 && pid !== ancestor && depth < MOST_ANCESTORS; depth++)
    pid = lookUp(pid)?.parent ?? 0;
  return pid > 0 && pid === ancestor;
}

function inspect(pid: number): HarnessProcess {
  if (!isCheapToFind) {
    const [name, ...args] = ps('tty=,args=', pid);
    const terminal = TERMINAL.exec(`/dev/${name}`)?.[0];
    return { args, terminal, isAtTerminal: terminal !== undefined };
  }
  const [input, output, errors] = [0, 1, 2].map(
    (descriptor) => TERMINAL.exec(attempt(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)) ?? '')?.[0],
  );
  return {
    args: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0'),
    terminal: output ?? errors ?? input,
    isAtTerminal: Boolean(input && output),
  };
}

export function harnessProcess(parent: number): HarnessProcess {
  const pid = harnessPid(parent);
  return (pid && attempt(() => inspect(pid))) || { args: [], terminal: undefined, isAtTerminal: false };
}

/** The terminals in which a program runs: those in `cwd` if any is known to be, else all. */
export function terminalsOf(program: string, cwd: string): string[] {
  if (!isCheapToFind) {
    const { execFileSync } = process.getBuiltinModule('node:child_process');
    const lines = execFileSync('/bin/ps', ['-xo', 'tty=,ucomm='], { encoding: 'utf8', timeout: 2000 }).split(
      '\n',
    );
    const rows = lines.map((line) => line.trim().split(/\s+/));
    return rows.flatMap(
      ([name, command]) => (command === program && TERMINAL.exec(`/dev/${name}`)?.[0]) || [],
    );
  }
  const linkOf = (pid: string, name: string) => attempt(() => readlinkSync(`/proc/${pid}/${name}`)) ?? '';
  const running = namesIn('/proc')
    .filter((pid) => /^\d+$/.test(pid) && basename(linkOf(pid, 'exe')) === program)
    .map((pid) => ({ terminal: linkOf(pid, 'fd/1'), isHere: linkOf(pid, 'cwd') === cwd }))
    .filter(({ terminal }) => TERMINAL.test(terminal));
  const here = running.filter(({ isHere }) => isHere);
  return (here.length > 0 ? here : running).map(({ terminal }) => terminal);
}

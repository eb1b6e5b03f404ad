// Names a process so that it can be recognised later, and tells whether it has ended. Hooks and the server share it.
import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { promisify } from 'node:util';
import type { AgentProcess } from '../domain/ledger/thread.ts';

const PS_TIMEOUT_MS = 2000;
/** In /proc/PID/stat, counted from the first field after the program's name. */
const STAT_FIELD = { state: 0, startTicks: 19 };

function orBlank(read: () => string): string {
  try {
    return read().trim();
  } catch {
    return '';
  }
}

const fileText = (path: string) => orBlank(() => readFileSync(path, 'utf8'));

let machine: string | undefined;

/** The same for all processes that see the same pids. A container with its own pid namespace is another machine. */
export function thisMachine(): string {
  machine ??= hash(
    'sha256',
    [hostname(), fileText('/etc/machine-id'), orBlank(() => readlinkSync('/proc/self/ns/pid'))].join('\n'),
  ).slice(0, 16);
  return machine;
}

let boot: string | undefined;

function bootId(): string {
  boot ||= fileText('/proc/sys/kernel/random/boot_id');
  return boot;
}

/** Null if the system does not say. A zombie has ended, though its pid is still taken. */
async function inspect(pid: number): Promise<{ startedAt: string; isZombie: boolean } | null> {
  if (process.platform === 'win32') return null;
  if (process.platform === 'linux') {
    // A sandbox may have its own pid namespace and the host's /proc, where the pid is another process.
    if (orBlank(() => readlinkSync('/proc/self')) !== String(process.pid)) return null;
    const stat = fileText(`/proc/${pid}/stat`);
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const ticks = fields[STAT_FIELD.startTicks];
    return ticks ? { startedAt: `${bootId()}/${ticks}`, isZombie: fields[STAT_FIELD.state] === 'Z' } : null;
  }
  const { stdout } = await promisify(execFile)('/bin/ps', ['-o', 'state=,lstart=', '-p', String(pid)], {
    env: { LC_ALL: 'C', TZ: 'UTC' },
    timeout: PS_TIMEOUT_MS,
  }).catch(() => ({ stdout: '' }));
  const [state, ...start] = stdout.trim().split(/\s+/);
  return state ? { startedAt: start.join(' '), isZombie: state.startsWith('Z') } : null;
}

export const processOf = async (pid: number): Promise<AgentProcess> => ({
  machine: thisMachine(),
  pid,
  startedAt: (await inspect(pid))?.startedAt ?? null,
});

function isPidFree(pid: number): boolean {
  try {
    // Signal 0 is never delivered: the call only checks that the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** False when in doubt, as for a process of another machine. A pid that is used again has another start time. */
export async function isGone(
  { machine, pid, startedAt }: AgentProcess,
  lastSeenAt: number,
): Promise<boolean> {
  if (machine !== thisMachine()) return false;
  // Under another boot id it ran before a restart. If it was seen since then, it runs on a clone of this machine.
  if (startedAt?.includes('/') && !startedAt.startsWith(`${bootId()}/`)) {
    return lastSeenAt < Date.now() - uptime() * 1000;
  }
  if (isPidFree(pid)) return true;
  const found = await inspect(pid);
  return found !== null && (found.isZombie || (startedAt !== null && found.startedAt !== startedAt));
}

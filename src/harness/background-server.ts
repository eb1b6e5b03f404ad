// The server that `worklog init` set up on this machine: starting it when it is down, and stopping it.
import { spawn } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { sleep } from '../client/transport.ts';
import { xdgFolder } from '../client/user-settings.ts';
import { clip, oneLine } from '../domain/text.ts';
import { attempt, type Environment, isRunning } from './local-state.ts';
import { entryPoint } from './own-command.ts';

const POLL_MS = 100;
/** After a start that failed, hooks leave it at that for this long, so that tool calls stay quick. */
const BACKOFF_MS = 30_000;
/** A process that has not come up by then is taken for another one that was given the same id. */
const LONGEST_START_MS = 120_000;
const LONGEST_STOP_MS = 20_000;
const LONGEST_LOG_LINE = 400;
const STARTS_KEPT = 10;
const LOG_BYTES = 1024 * 1024;
const CAME_UP = 'up';
/** The server outlives the agent whose hook started it, and takes none of its keys or its project's settings. */
const INHERITED = /^(?:PATH|HOME|USERPROFILE|SystemRoot|TMPDIR|LANG|TZ|XDG_\w+_HOME|NODE_EXTRA_CA_CERTS)$/i;

export function serverFiles(env: Environment) {
  const folder = join(xdgFolder('STATE', env), 'worklog/server');
  return { folder, log: join(folder, 'log'), pid: join(folder, 'pid'), starts: join(folder, 'starts') };
}

export function isListening(url: string): Promise<boolean> {
  const { hostname, port } = new URL(url);
  return new Promise((resolve) => {
    const socket = connect(Number(port || 80), hostname.replace(/^\[|\]$/g, ''), () => {
      socket.destroy();
      resolve(true);
    }).on('error', () => resolve(false));
  });
}

/**
 * Starts are numbered files, each holding the new process's id. Only one process can create the next number, so
 * of any that race, one starts the server. Unlike a lock, a number never has to be taken from a dead holder.
 */
function latestStart(env: Environment) {
  const { starts } = serverFiles(env);
  mkdirSync(starts, { recursive: true, mode: 0o700 });
  const number = Math.max(0, ...readdirSync(starts).map(Number).filter(Boolean));
  const file = (offset: number) => join(starts, String(number + offset));
  const content = attempt(() => readFileSync(file(0), 'utf8')) ?? CAME_UP;
  const ageMs =
    content === CAME_UP ? Number.POSITIVE_INFINITY : Math.abs(Date.now() - statSync(file(0)).mtimeMs);
  return {
    /** Since it began, unless the server has come up. */
    ageMs,
    isUnderWay: content === '' ? ageMs < BACKOFF_MS : ageMs < LONGEST_START_MS && isRunning(Number(content)),
    /** The next number's file, if this process won it. */
    takeNext(text: string): string | undefined {
      rmSync(file(-STARTS_KEPT), { force: true });
      return attempt(() => writeFileSync(file(1), text, { flag: 'wx' }) ?? file(1));
    },
  };
}

function launch(env: Environment): number | undefined {
  const { folder, log } = serverFiles(env);
  // Earlier starts stay in the log, as one of them may hold the cause of a failure.
  if ((attempt(() => statSync(log).size) ?? 0) > LOG_BYTES) renameSync(log, `${log}.old`);
  const output = openSync(log, 'a', 0o600);
  const child = spawn(process.execPath, [...entryPoint(), 'serve', '--background'], {
    cwd: folder,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => INHERITED.test(name))),
    stdio: ['ignore', output, output],
    detached: true,
    windowsHide: true,
  });
  child.on('error', () => {}).unref();
  closeSync(output);
  return child.pid;
}

/** Starts the server unless it is up or starting, and waits up to `patienceMs` from that start. Says whether it is up. */
export async function ensureServer(
  url: string,
  env: Environment,
  { patienceMs, backsOff }: { patienceMs: number; backsOff: boolean },
): Promise<boolean> {
  // Read before the port is tried: a server that comes up in between takes the next number itself.
  const seen = latestStart(env);
  if (await isListening(url)) return true;
  const file = !seen.isUnderWay && !(backsOff && seen.ageMs < BACKOFF_MS) && seen.takeNext('');
  if (file) writeFileSync(file, String(launch(env)));
  for (;;) {
    const { isUnderWay, ageMs } = latestStart(env);
    if (await isListening(url)) return true;
    if (!isUnderWay || ageMs > patienceMs) return false;
    await sleep(POLL_MS);
  }
}

/** For a server that is down. One that crashed has left its pid file behind. */
export const wasStopped = (env: Environment) => !existsSync(serverFiles(env).pid);

/** The last line of the server's log, which says why it did not start. */
export function lastLogLine(env: Environment): string {
  const lines = attempt(() => readFileSync(serverFiles(env).log, 'utf8').trim().split('\n')) ?? [];
  // After a crash, Node prints stack frames and its version below the error.
  const last = lines.findLast((line) => !/^(?:\s|\}$|$|Node\.js v)/.test(line)) ?? 'Its log is empty.';
  return clip(oneLine(last), LONGEST_LOG_LINE);
}

/** For the server itself, once it listens. It is to stop when `stopRequested` resolves, and then call `leave`. */
export function registerServer(env: Environment) {
  const { pid } = serverFiles(env);
  latestStart(env).takeNext(CAME_UP);
  writeFileSync(pid, `${process.pid}\n`);
  return {
    stopRequested: new Promise<string>((resolve) => {
      setInterval(() => existsSync(pid) || resolve('stop'), 5 * POLL_MS).unref();
    }),
    leave() {
      if (attempt(() => Number(readFileSync(pid, 'utf8'))) === process.pid) rmSync(pid, { force: true });
    },
  };
}

/**
 * Says whether it was running. The server stops itself when its pid file goes. A signal could hit a stranger,
 * since after a crash the id in that file is given to another process.
 */
export async function stopServer(url: string, env: Environment): Promise<boolean> {
  const { pid: file } = serverFiles(env);
  const pid = attempt(() => Number(readFileSync(file, 'utf8')));
  const wasUp = pid !== undefined && isRunning(pid) && (await isListening(url));
  rmSync(file, { force: true });
  const deadline = Date.now() + LONGEST_STOP_MS;
  while (wasUp && (await isListening(url))) {
    if (Date.now() > deadline) throw new Error(`The server at ${url} did not stop.`);
    await sleep(POLL_MS);
  }
  return wasUp;
}

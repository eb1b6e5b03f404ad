// Each event runs in a new process, so what one hook leaves for the next is kept in small files.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type Access, xdgFolder } from '../client/user-settings.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

const KEPT_MS = 30 * 24 * 3600_000;

/** A short, stable name for some values: two 32-bit FNV-style hashes. `node:crypto` takes too long to load. */
export function digest(...parts: unknown[]): string {
  const text = JSON.stringify(parts);
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** For steps that a hook can do without: a full disk or a read-only home must not stop the gate. */
export function attempt<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The files for one server and key, so that nothing meant for one mind is sent to another. */
export class LocalState {
  readonly folder: string;

  constructor({ url, key, file }: Access, env: Environment) {
    // The settings file names its key's mind, so the spool and the conversations outlast a new key.
    const owner = (key === file?.key && file.mind) || key;
    this.folder = join(xdgFolder('STATE', env), 'worklog', digest(url, owner));
  }

  read<Value>(name: string): Value | undefined {
    const path = join(this.folder, name);
    // Most files are usually absent, and making the error costs more than asking first.
    return existsSync(path) ? attempt(() => JSON.parse(readFileSync(path, 'utf8')) as Value) : undefined;
  }

  /** Replaces the file atomically. Says whether it could. */
  write(name: string, value: unknown): boolean {
    const draft = `draft.${process.pid}`;
    const replace = () => {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true, mode: 0o700 });
      writeFileSync(join(this.folder, draft), JSON.stringify(value), { mode: 0o600 });
      renameSync(join(this.folder, draft), join(this.folder, name));
      return true;
    };
    return attempt(replace) ?? false;
  }

  /** Creates the file. False only if another process has it already. */
  create(name: string, value: unknown): boolean {
    try {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true, mode: 0o700 });
      writeFileSync(join(this.folder, name), JSON.stringify(value), { mode: 0o600, flag: 'wx' });
      return true;
    } catch {
      return this.ageMs(name) === undefined;
    }
  }

  remove(name: string): void {
    attempt(() => rmSync(join(this.folder, name)));
  }

  list(subfolder: string): string[] {
    return attempt(() => readdirSync(join(this.folder, subfolder)).sort()) ?? [];
  }

  /** Since the file was last written. Undefined if there is none. */
  ageMs(name: string): number | undefined {
    return attempt(() => Date.now() - statSync(join(this.folder, name)).mtimeMs);
  }

  /** Forgets conversations that have been silent for a month. It looks once a day, and spares the spool. */
  prune(): void {
    if ((this.ageMs('pruned') ?? Number.POSITIVE_INFINITY) < KEPT_MS / 30) return;
    this.write('pruned', true);
    for (const name of this.list('.')) if ((this.ageMs(name) ?? 0) > KEPT_MS) this.remove(name);
  }
}

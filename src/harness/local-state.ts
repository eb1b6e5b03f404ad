// Each event runs in a new process, so what one hook leaves for the next is kept in small files.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Policy } from '../client/gate.ts';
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

/** A steady clock, in milliseconds. The global `performance` would load a dozen of Node's modules. */
export const uptimeMs = () => process.uptime() * 1000;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Undefined if the file is absent or damaged. */
export const readJson = <Value>(path: string) =>
  // Most files are usually absent, and making the error costs more than asking first.
  existsSync(path) ? attempt(() => JSON.parse(readFileSync(path, 'utf8')) as Value) : undefined;

export const namesIn = (folder: string) => (existsSync(folder) && attempt(() => readdirSync(folder))) || [];

export const removeFile = (path: string) => existsSync(path) && attempt(() => unlinkSync(path));

export const makeFolder = (path: string) => mkdirSync(path, { recursive: true, mode: 0o700 });

/** Replaces the file atomically. Says whether it could. */
export function writeWhole(path: string, text: string): boolean {
  const draft = join(dirname(path), `.draft-${process.pid}`);
  try {
    makeFolder(dirname(path));
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, path);
    return true;
  } catch {
    removeFile(draft);
    return false;
  }
}

/** The files that all conversations share. */
interface SharedFiles {
  /** The last that the server sent, for when it is down. */
  policy: Policy;
  /** Whose records these are. The mind is known once the server has accepted the key. */
  owner: { url: string; mind?: string };
  /** When the server last stored a fact. */
  recorded: number;
  /** The key of a fact that the server fails on, and how many hooks have seen that. */
  failing: { suspect: string; times: number };
  /** The last time that records were dropped, and why. */
  refused: { at: number; message: string; isNews?: boolean };
}

/** Release 0.2 kept files for each conversation beside the shared ones, and some hold a request's first words. */
const VERSION_0_2_FILE = /^(?:[0-9a-f]{16}\.\w+|runs|awaited)$/;

/** The files for one server and key, so that nothing meant for one mind is sent to another. */
export class LocalState {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  static of({ url, key, file }: Access, env: Environment): LocalState {
    // The settings file names its key's mind, so the spool and the conversations outlast a new key.
    const owner = (key === file?.key && file.mind) || key;
    return new LocalState(join(xdgFolder('STATE', env), 'worklog', digest(url, owner)));
  }

  path(...names: string[]): string {
    return join(this.folder, ...names);
  }

  read<Name extends keyof SharedFiles>(name: Name): SharedFiles[Name] | undefined {
    return readJson(this.path(name));
  }

  write<Name extends keyof SharedFiles>(name: Name, value: SharedFiles[Name]): void {
    const text = JSON.stringify(value);
    if (text !== JSON.stringify(this.read(name))) writeWhole(this.path(name), text);
  }

  /** Those of this user's other servers and keys. */
  others(): LocalState[] {
    const root = dirname(this.folder);
    return namesIn(root).flatMap((name) =>
      join(root, name) === this.folder ? [] : new LocalState(join(root, name)),
    );
  }

  /** Forgets conversations that have been silent for a month. It looks for those once a day. */
  prune(): void {
    for (const name of namesIn(this.folder))
      if (VERSION_0_2_FILE.test(name)) attempt(() => rmSync(this.path(name), { recursive: true }));
    const ageOf = (path: string) => attempt(() => Date.now() - statSync(path).mtimeMs) ?? KEPT_MS;
    if (Math.abs(ageOf(this.path('pruned'))) < KEPT_MS / 30) return;
    writeWhole(this.path('pruned'), '');
    const paths = ['conversations', 'working'].flatMap((folder) =>
      namesIn(this.path(folder)).map((name) => this.path(folder, name)),
    );
    for (const path of paths) if (ageOf(path) > KEPT_MS) removeFile(path);
  }
}

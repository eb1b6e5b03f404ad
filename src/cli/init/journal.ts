// What `init` has added to other programs' files, so that `--undo` removes that and no more.
import { hash } from 'node:crypto';
import { existsSync, lstatSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { userSettingsPath } from '../../client/user-settings.ts';
import type { Addition } from '../../harness/install/installer.ts';
import { readExactly, replaceFile } from '../../harness/install/settings-file.ts';
import { attempt, type Environment } from '../../harness/local-state.ts';

interface Entry {
  readonly what: string;
  readonly path: string;
  /** The person had it already, and `init` only brought it up to date. */
  readonly wasThere: boolean;
  /** The file's text before, if it existed, and its hash after. While the hash holds, that text can be put back. */
  readonly before: string | undefined;
  after: string | undefined;
  readonly newFolders: readonly string[];
}

const hashOf = async (path: string) => hash('sha256', (await readExactly(path)) ?? '');

/** Innermost first. */
const missingFolders = (folder: string): string[] =>
  existsSync(folder) ? [] : [folder, ...missingFolders(dirname(folder))];

export class Journal {
  readonly #path: string;
  readonly entries: Entry[];

  private constructor(path: string, entries: Entry[]) {
    this.#path = path;
    this.entries = entries;
  }

  static async open(env: Environment): Promise<Journal> {
    const path = join(dirname(userSettingsPath(env)), 'undo.json');
    return new Journal(path, JSON.parse((await readExactly(path)) ?? '[]'));
  }

  async #save(): Promise<void> {
    if (this.entries.length === 0) rmSync(this.#path, { force: true });
    else await replaceFile(this.#path, JSON.stringify(this.entries), 0o600);
  }

  has = ({ what, path }: Addition) =>
    this.entries.some((entry) => entry.what === what && entry.path === path);

  /** The entry is stored first, so that an addition that fails half-way can be undone too. */
  async add(addition: Addition, wasThere: boolean): Promise<void> {
    if (this.has(addition)) return void (await addition.add());
    const { what, path } = addition;
    const newFolders = missingFolders(dirname(path));
    const entry: Entry = {
      what,
      path,
      wasThere,
      before: await readExactly(path),
      after: undefined,
      newFolders,
    };
    this.entries.push(entry);
    await this.#save();
    await addition.add();
    entry.after = await hashOf(path);
    await this.#save();
  }

  /** Takes out the given additions, latest first. */
  async undo(additions: readonly Addition[]): Promise<void> {
    for (const entry of this.entries.toReversed()) {
      const { what, path, before, after, wasThere, newFolders } = entry;
      const addition = additions.find((candidate) => candidate.what === what && candidate.path === path);
      if (!addition) continue;
      await addition.release?.();
      // A file that is gone, or has become a dangling link, holds nothing of ours.
      if (existsSync(path)) {
        if (after === (await hashOf(path))) await replaceFile(path, before ?? '');
        else if (!wasThere) await addition.remove();
        const isEmpty = /^[{}\s]*$/.test((await readExactly(path)) ?? '');
        if (before === undefined && isEmpty && !lstatSync(path).isSymbolicLink()) rmSync(path);
      }
      for (const folder of newFolders) attempt(() => rmdirSync(folder));
      this.entries.splice(this.entries.indexOf(entry), 1);
      await this.#save();
    }
  }
}

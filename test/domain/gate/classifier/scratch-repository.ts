import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { shellLine } from '../../../../src/domain/gate/classifier/words.ts';

/** Leaves something for every write to act on: staged, dirty and untracked files, a stash, stale refs. */
const SET_UP = `
git config --global user.name Dev
git config --global user.email dev@example.com
git config --global init.defaultBranch main
git init --bare --template= ../remote.git
git init --template=
git remote add origin ../remote.git
mkdir src
echo one > src/app.js; echo one > src/util.js; echo one > README.md
git add .; git commit -m first; git tag -a v1.0.0 -m release
git branch develop; git branch old-work
git push -u origin main develop old-work
git --git-dir ../remote.git branch -D old-work
echo two >> src/app.js; git commit -am second; git notes add -m note
echo patched >> src/util.js; git diff > ../fix.patch; git stash
git worktree add ../gone -b gone; rm -r ../gone
echo staged >> README.md; git add README.md
echo dirty >> src/app.js; echo new > untracked.txt
echo dangling | git hash-object -w --stdin
`;

/** A repository with its own HOME, whose only remote is a directory beside it. */
export class ScratchRepository {
  readonly #root = mkdtempSync(join(tmpdir(), 'classifier-'));
  readonly #live = join(this.#root, 'live');
  readonly #pristine = join(this.#root, 'pristine');
  readonly #options = {
    cwd: join(this.#live, 'work'),
    encoding: 'utf8',
    input: '',
    timeout: 20_000,
    env: {
      PATH: process.env.PATH,
      HOME: this.#live,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CEILING_DIRECTORIES: this.#root,
      GIT_ALLOW_PROTOCOL: 'file',
      GIT_EDITOR: 'true',
      FILTER_BRANCH_SQUELCH_WARNING: '1',
    },
  } as const;
  readonly #before: Map<string, string>;

  constructor() {
    mkdirSync(this.#options.cwd, { recursive: true });
    execFileSync('bash', ['-ec', SET_UP], { ...this.#options, stdio: 'pipe' });
    cpSync(this.#live, this.#pristine, { recursive: true });
    this.#before = this.#snapshot();
  }

  output(command: string): string {
    return spawnSync('bash', ['-c', command], this.#options).stdout;
  }

  /** Runs a line, names what it changed, and undoes that. */
  changesBy(command: string): string[] {
    this.output(command);
    const after = this.#snapshot();
    const paths = new Set([...this.#before.keys(), ...after.keys()]);
    const changed = [...paths].filter((path) => this.#before.get(path) !== after.get(path));
    if (changed.length > 0) this.#restore();
    // `git commit --dry-run` stores objects that nothing refers to. Losing an object would count.
    return changed.filter((path) => this.#before.has(path) || !path.startsWith('work/.git/objects/'));
  }

  /** The lines that change something. One shell runs them all, and only a batch that left a trace is split. */
  writersAmong(commands: string[]): string[] {
    if (commands.length === 1) return commands.filter((command) => this.changesBy(command).length > 0);
    const before = this.#traces();
    const script = commands.map((command) => `(${shellLine(['eval', command])}) </dev/null`).join('\n');
    // A batch that was cut short has not shown that its last lines are harmless.
    const { error } = spawnSync('bash', {
      ...this.#options,
      input: script,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    if (!error && this.#traces() === before) return [];
    this.#restore();
    const half = Math.ceil(commands.length / 2);
    return [commands.slice(0, half), commands.slice(half)].flatMap((batch) => this.writersAmong(batch));
  }

  remove(): void {
    rmSync(this.#root, { recursive: true });
  }

  #restore(): void {
    rmSync(this.#live, { recursive: true });
    cpSync(this.#pristine, this.#live, { recursive: true });
  }

  /** Change times, which also show a write that a later line undid. Git's reads touch only the paths left out. */
  #traces(): string {
    const times = readdirSync(this.#live, { recursive: true, encoding: 'utf8' })
      .filter((path) => !/^work\/\.git(?:\/index|\/objects.*)?$/.test(path))
      .map((path) => `${path} ${statSync(join(this.#live, path)).ctimeMs}`);
    const now = this.#snapshot();
    return [...times, ...[...this.#before.keys()].map((path) => now.get(path))].join('\n');
  }

  #snapshot(): Map<string, string> {
    const files = new Map<string, string>();
    for (const entry of readdirSync(this.#live, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile())
        files.set(relative(this.#live, path), `${statSync(path).mode} ${readFileSync(path, 'base64')}`);
    }
    // Even `git status` refreshes the times cached in the index file, so its entries are compared.
    files.set('work/.git/index', spawnSync('git', ['ls-files', '--stage', '-v'], this.#options).stdout);
    return files;
  }
}

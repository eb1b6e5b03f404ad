import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { homeOf } from '../../client/user-settings.ts';
import { gitIn } from '../git.ts';
import type { Harness } from '../harness.ts';
import type { Environment } from '../local-state.ts';
import type { HookFile } from './hook-file.ts';

/** `hook install` writes a timeout to match, so it can give the operator longer than a bare hook does. */
export const INSTALLED_WAIT_SECONDS = 240;

/** A folder in which a harness may be started. */
export interface Project {
  readonly directory: string;
  /** The top of its worktree, and of the repository's main worktree. Outside git, the folder itself. */
  readonly top: string;
  readonly mainTop: string;
  readonly env: Environment;
}

export function projectAt(path: string, env: Environment): Project {
  if (!existsSync(path)) throw new Error(`There is no folder ${resolve(path)}.`);
  const directory = realpathSync(path);
  const paths = gitIn(directory)(
    'rev-parse',
    '--path-format=absolute',
    '--show-toplevel',
    '--git-common-dir',
  );
  const [top, gitFolder = ''] = paths?.split('\n') ?? [];
  // A repository of dotfiles does not make the home folder one project.
  if (!top || top === homeOf(env)) return { directory, top: directory, mainTop: directory, env };
  return { directory, top, mainTop: gitFolder.endsWith('/.git') ? dirname(gitFolder) : top, env };
}

/** Something that `init` adds to a file that belongs to another program. */
export interface Addition {
  /** Also its name in the journal. */
  readonly what: string;
  readonly path: string;
  /** `differs`: something of the kind is there, but not what `add` would write. */
  state(): Promise<'missing' | 'differs' | 'current'>;
  /** One that differs and that `init` did not add is the person's own, and is left alone. */
  readonly yieldsToOwn?: boolean;
  add(): Promise<unknown>;
  /** What `add` would write, for a person who has to add it by hand. */
  text(): string;
  /** Runs before the file is put back as it was, or before `remove`. */
  release?(): Promise<unknown>;
  /** For a file that has changed since. */
  remove(): Promise<unknown>;
}

/** Where a harness keeps its hooks, in what form, and what else it needs in order to run them. */
export interface Installer {
  readonly harness: Harness;
  readonly title: string;
  readonly program: string;
  /** The folder of the user's settings. */
  home(env: Environment): string;
  /** The file that it reads in every project. */
  userFile(env: Environment): string;
  /** What an install in a project writes. */
  projectFiles(project: Project): string[];
  /** Whether it reads the project's files in the folders above the one where it starts. */
  readonly looksUpward: boolean;
  readonly hookFile: HookFile;
  /** Throws the first thing that keeps correct hooks from running. `files` are those that hold ours. */
  checkObstacles(project: Project, files: readonly string[]): Promise<void>;
  /** The check runs the harness's own program, so it cannot be made by someone who only shares the project. */
  readonly checkNeedsProgram?: boolean;
  /** Runs after `hook install` has written `file`, and says what the person has to do before the hooks run. */
  finish(project: Project, file: string, program: string): Promise<string>;
  /** Runs before `hook uninstall` takes the hooks out of `file`. */
  release?(project: Project, file: string): Promise<unknown>;
  /** Its own permission prompt can stand in for a card. */
  readonly hasPrompt?: boolean;
  /** A file that goes with the hooks in `userFile`. */
  companion?(env: Environment): Addition;
  /** What `init` adds beside the hooks, such as the MCP server. */
  additions(env: Environment): Addition[];
}

/** The project's files that the harness reads when it starts in `project.directory`. */
export function filesReadIn(installer: Installer, project: Project): string[] {
  const { directory, top } = project;
  const goesUp = installer.looksUpward && directory !== top && dirname(directory) !== directory;
  const above = goesUp ? filesReadIn(installer, { ...project, directory: dirname(directory) }) : [];
  return [...installer.projectFiles(project), ...above];
}

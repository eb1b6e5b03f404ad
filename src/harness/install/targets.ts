import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { homeOf, xdgFolder } from '../../client/user-settings.ts';
import { gitIn } from '../git.ts';
import type { HarnessName, Moment } from '../harness.ts';
import type { Environment } from '../local-state.ts';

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

/** Where a harness keeps its hooks, and in what form. */
interface Target {
  readonly title: string;
  readonly program: string;
  /** The file that it reads in every project. */
  userFile(env: Environment): string;
  /** What an install in a project writes. */
  projectFiles(project: Project): string[];
  /** Whether it reads the project's files in the folders above the one where it starts. */
  readonly looksUpward: boolean;
  readonly allowsComments: boolean;
  /** The handler field that holds our label, by which a later install finds the handler. */
  readonly labelField: string;
  /** A handler's timeout, and how it is told to fail closed. */
  handlerFields(moment: Moment, timeoutSeconds: number): { timeout: number };
  /** What the person has to do before the harness runs a new hook. */
  readonly nextStep: string;
}

const CLAUDE_CODE_FORM = {
  allowsComments: false,
  labelField: 'statusMessage',
  handlerFields: (moment: Moment, timeout: number) => ({
    timeout,
    ...(moment === 'tool' && { onFailure: 'block' }),
    ...(moment === 'toolResult' && { async: true }),
  }),
};

export const TARGETS: Readonly<Record<HarnessName, Target>> = {
  'claude-code': {
    ...CLAUDE_CODE_FORM,
    title: 'Claude Code',
    program: 'claude',
    userFile: (env) => resolve(env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude'), 'settings.json'),
    // The first is the one that a team can commit. Only the second is read from subfolders and other worktrees.
    // Claude Code runs equal handlers once.
    projectFiles: ({ directory, mainTop }) => [
      join(directory, '.claude/settings.json'),
      join(mainTop, '.claude/settings.local.json'),
    ],
    looksUpward: false,
    nextStep: 'Start Claude Code again.',
  },
  codex: {
    ...CLAUDE_CODE_FORM,
    title: 'Codex',
    program: 'codex',
    // Codex allows these two no more, and warns at every start otherwise. They spool first, so nothing is lost.
    handlerFields: (moment, timeout) =>
      CLAUDE_CODE_FORM.handlerFields(moment, moment === 'end' || moment === 'cutOff' ? 3 : timeout),
    userFile: (env) => resolve(env.CODEX_HOME || join(homeOf(env), '.codex'), 'hooks.json'),
    projectFiles: ({ directory }) => [join(directory, '.codex/hooks.json')],
    looksUpward: true,
    nextStep: 'Start Codex and trust the hooks in /hooks: it skips a new or changed one until you do.',
  },
  gemini: {
    title: 'Gemini CLI',
    program: 'gemini',
    userFile: (env) => resolve(env.GEMINI_CLI_HOME || homeOf(env), '.gemini/settings.json'),
    projectFiles: ({ directory }) => [join(directory, '.gemini/settings.json')],
    looksUpward: false,
    allowsComments: true,
    labelField: 'name',
    handlerFields: (_moment, timeoutSeconds) => ({ timeout: timeoutSeconds * 1000 }),
    nextStep: 'Start Gemini CLI again, and trust the folder if it asks.',
  },
  // Its file is a plugin, which is read as if it were Claude Code's settings.
  opencode: {
    ...CLAUDE_CODE_FORM,
    title: 'OpenCode',
    program: 'opencode',
    userFile: (env) => join(xdgFolder('CONFIG', env), 'opencode/plugins/worklog-ledger.js'),
    projectFiles: ({ directory }) => [join(directory, '.opencode/plugins/worklog-ledger.js')],
    looksUpward: true,
    nextStep: 'Start OpenCode again.',
  },
};

/** The project's files that the harness reads when it starts in `project.directory`. */
export function filesReadIn(name: HarnessName, project: Project): string[] {
  const { projectFiles, looksUpward } = TARGETS[name];
  const { directory, top } = project;
  const goesUp = looksUpward && directory !== top && dirname(directory) !== directory;
  const above = goesUp ? filesReadIn(name, { ...project, directory: dirname(directory) }) : [];
  return [...projectFiles(project), ...above];
}

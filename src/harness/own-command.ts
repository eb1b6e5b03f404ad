// How to start this copy of `worklog` again: from a harness's settings, and from a person's shell.
import { accessSync, constants, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { shellLine } from '../domain/gate/classifier/words.ts';
import { attempt, type Environment } from './local-state.ts';

/** Node's arguments for this copy. */
export const entryPoint = () => [...process.execArgv, realpathSync(process.argv[1] ?? '')];

export const shellWord = (text: string) => (/^[\w/.:@+-]+$/.test(text) ? text : shellLine([text]));

const leadsTo = (link: string, path: string | undefined) => attempt(() => realpathSync(link)) === path;

/** Where a person's shell finds a program. The folders that npm and npx add for one run do not count. */
export function findProgram(name: string, env: Environment): string | undefined {
  return (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder !== '' && !(env.npm_command && /node_modules[\\/]\.bin$/.test(folder)))
    .map((folder) => join(folder, name))
    .find((path) => attempt(() => accessSync(path, constants.X_OK) ?? true));
}

/**
 * The words that follow a search path with this Node's folder first. Once an upgrade has removed that folder,
 * the rest of the path is used. A global package goes with it under a version manager, so that is found by name too.
 */
export function lastingLaunch(): { folder: string; words: string[] } {
  const [folder, entry] = [dirname(process.execPath), entryPoint()];
  return { folder, words: leadsTo(join(folder, 'worklog'), entry[0]) ? ['worklog'] : ['node', ...entry] };
}

/** For hooks. It works whatever a harness's PATH is, and starts neither `npx` nor a wrapper. */
export function installedCommand({ folder, words } = lastingLaunch()): string {
  if (process.platform === 'win32') return shellLine([process.execPath, ...entryPoint()]);
  return `PATH=${shellWord(folder)}:"$PATH" ${words.map(shellWord).join(' ')}`;
}

/** The shortest words that start this copy from the person's shell, in any folder. */
export function typedCommand(env: Environment = process.env): string {
  const entry = entryPoint();
  const isOnPath = (name: string, path: string | undefined) => {
    const found = findProgram(name, env);
    return found !== undefined && leadsTo(found, path);
  };
  if (isOnPath('worklog', entry[0])) return 'worklog';
  return [isOnPath('node', process.execPath) ? 'node' : process.execPath, ...entry].map(shellWord).join(' ');
}

/** Messages quote commands as `worklog …`. This makes them run as shown, however the package was installed. */
export const withRunnableHints = (message: string) =>
  message.replace(/(?<=["`])worklog(?= [a-z])/g, () => typedCommand());

// What `init` adds to files that belong to other programs, and how each addition is taken out again.
import { rm } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { fieldsOf } from '../../client/harness-input.ts';
import { xdgFolder } from '../../client/user-settings.ts';
import type { Environment } from '../local-state.ts';
import { entryPoint, installedCommand } from '../own-command.ts';
import { parseHookCommand } from './hook-file.ts';
import { type Addition, INSTALLED_WAIT_SECONDS, type Installer } from './installer.ts';
import { editFile, readSettingsFile } from './settings-file.ts';
import { parseSettings, withoutValue, withValue } from './settings-text.ts';

export const MCP_NAME = 'worklog';

export function hooksAddition({ harness, title, hookFile }: Installer, path: string): Addition {
  // Flags that the person chose with `hook install --user` stay.
  const edit = (text: string) => {
    const gate = hookFile.handlersIn(text).find(({ event }) => harness.events[event] === 'tool');
    const { waitSeconds = INSTALLED_WAIT_SECONDS, records } = parseHookCommand(gate?.command ?? '');
    return hookFile.withHooks(text, { program: installedCommand(), waitSeconds, records });
  };
  return {
    what: `${title}'s hooks`,
    path,
    async state() {
      if (!(await editFile(path, edit, { dryRun: true }))) return 'current';
      return hookFile.handlersIn(await readSettingsFile(path)).length > 0 ? 'differs' : 'missing';
    },
    add: () => editFile(path, edit),
    text: () => edit(''),
    remove: () => editFile(path, (text) => hookFile.withoutHooks(text)),
  };
}

/** It holds no key: `worklog mcp` reads the settings file. Some harnesses pass on few variables, so it names the folder. */
export function mcpLaunch(env: Environment) {
  const [command = '', ...args] =
    process.platform === 'win32'
      ? [process.execPath, ...entryPoint(), 'mcp']
      : ['/bin/sh', '-c', `${installedCommand()} mcp`];
  return { command, args, env: { XDG_CONFIG_HOME: xdgFolder('CONFIG', env) } };
}

/** A harness may add fields of its own to the entry. */
export function entryState(found: unknown, wanted: object) {
  if (found === undefined) return 'missing';
  return isDeepStrictEqual({ ...fieldsOf(found), ...wanted }, { ...fieldsOf(found) }) ? 'current' : 'differs';
}

export function mcpInJson(title: string, path: string, section: string, entry: object): Addition {
  const parse = (text: string) => parseSettings(text, { allowsComments: true, allowsTrailingCommas: true });
  function edit(text: string): string {
    parse(text);
    return withValue(text.trim() === '' ? '{}\n' : text, [section, MCP_NAME], entry);
  }
  return {
    what: `${title}'s MCP server`,
    path,
    yieldsToOwn: true,
    async state() {
      await editFile(path, edit, { dryRun: true });
      return entryState(fieldsOf(parse(await readSettingsFile(path))[section])[MCP_NAME], entry);
    },
    add: () => editFile(path, edit),
    text: () => edit(''),
    remove: () => editFile(path, (text) => withoutValue(text, [section, MCP_NAME])),
  };
}

/** A file that holds nothing but our text. */
export const wholeFile = (what: string, path: string, text: string): Addition => ({
  what,
  path,
  async state() {
    const found = await readSettingsFile(path);
    return found === text ? 'current' : found === '' ? 'missing' : 'differs';
  },
  add: () => editFile(path, () => text),
  text: () => text,
  remove: () => rm(path, { force: true }),
});

export const additionsFor = (installer: Installer, env: Environment): Addition[] => [
  hooksAddition(installer, installer.userFile(env)),
  ...(installer.companion ? [installer.companion(env)] : []),
  ...installer.additions(env),
];

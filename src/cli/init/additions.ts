// What `init` adds to files that belong to other programs, and how each addition is taken out again.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../client/errors.ts';
import { fieldsOf } from '../../client/harness-input.ts';
import { homeOf, xdgFolder } from '../../client/user-settings.ts';
import { oneLine } from '../../domain/text.ts';
import { HARNESSES } from '../../harness/adapters.ts';
import { serverFiles, stopServer } from '../../harness/background-server.ts';
import type { HarnessName } from '../../harness/harness.ts';
import {
  canAskCodex,
  codexHooks,
  forgetTrust,
  isTrusted,
  readCodexSettings,
  trust,
  writeCodexSettings,
} from '../../harness/install/codex.ts';
import { editFile, readSettingsFile } from '../../harness/install/settings-file.ts';
import {
  installedHandlers,
  parseHookCommand,
  parseSettings,
  withHooks,
  withoutHooks,
  withoutValue,
  withValue,
} from '../../harness/install/settings-text.ts';
import { INSTALLED_WAIT_SECONDS, TARGETS } from '../../harness/install/targets.ts';
import type { Environment } from '../../harness/local-state.ts';
import { entryPoint, installedCommand } from '../../harness/own-command.ts';
import { controlService, SERVICES, type ServiceName, serviceText } from './service.ts';

export interface Addition {
  /** Also its name in the journal. */
  readonly what: string;
  readonly path: string;
  /** `differs`: something of the kind is there, but not what `add` would write. */
  state(): Promise<'missing' | 'differs' | 'current'>;
  /** One that differs and that `init` did not add is the person's own, and is left alone. */
  readonly yieldsToOwn?: boolean;
  add(): Promise<unknown>;
  /** Runs before the file is put back as it was, or before `remove`. */
  release?(): Promise<unknown>;
  /** For a file that has changed since. */
  remove(): Promise<unknown>;
}

const MCP_NAME = 'worklog';

function hooks(name: HarnessName, path: string): Addition {
  const harness = HARNESSES[name];
  // Flags that the person chose with `hook install --user` stay.
  const edit = (text: string) => {
    const gate = installedHandlers(harness, text).find(({ event }) => harness.events[event] === 'tool');
    const { waitSeconds = INSTALLED_WAIT_SECONDS, records } = parseHookCommand(String(gate?.fields.command));
    return withHooks(harness, text, { program: installedCommand(), waitSeconds, records });
  };
  return {
    what: `${TARGETS[name].title}'s hooks`,
    path,
    async state() {
      if (!(await editFile(path, edit, { dryRun: true }))) return 'current';
      return installedHandlers(harness, await readSettingsFile(path)).length > 0 ? 'differs' : 'missing';
    },
    add: () => editFile(path, edit),
    remove: () => editFile(path, (text) => withoutHooks(harness, text)),
  };
}

/** It holds no key: `worklog mcp` reads the settings file. Some harnesses pass on few variables, so it names the folder. */
function mcpLaunch(env: Environment) {
  const [command = '', ...args] =
    process.platform === 'win32'
      ? [process.execPath, ...entryPoint(), 'mcp']
      : ['/bin/sh', '-c', `${installedCommand()} mcp`];
  return { command, args, env: { XDG_CONFIG_HOME: xdgFolder('CONFIG', env) } };
}

/** A harness may add fields of its own to the entry. */
function entryState(found: unknown, wanted: object) {
  if (found === undefined) return 'missing';
  return isDeepStrictEqual({ ...fieldsOf(found), ...wanted }, { ...fieldsOf(found) }) ? 'current' : 'differs';
}

function mcpInJson(name: HarnessName, path: string, section: string, entry: object): Addition {
  const parse = (text: string) => parseSettings(text, { allowsComments: true, allowsTrailingCommas: true });
  function edit(text: string): string {
    parse(text);
    return withValue(text.trim() === '' ? '{}\n' : text, [section, MCP_NAME], entry);
  }
  return {
    what: `${TARGETS[name].title}'s MCP server`,
    path,
    yieldsToOwn: true,
    async state() {
      await editFile(path, edit, { dryRun: true });
      return entryState(fieldsOf(parse(await readSettingsFile(path))[section])[MCP_NAME], entry);
    },
    add: () => editFile(path, edit),
    remove: () => editFile(path, (text) => withoutValue(text, [section, MCP_NAME])),
  };
}

/** Codex edits its own `config.toml`. */
function inCodexSettings(hooksFile: string, env: Environment): Addition[] {
  const path = join(dirname(hooksFile), 'config.toml');
  const key = `mcp_servers.${MCP_NAME}`;
  const ourHooks = () => codexHooks(env, homeOf(env), hooksFile);
  const mcp: Addition = {
    what: "Codex's MCP server",
    path,
    yieldsToOwn: true,
    state: async () =>
      existsSync(path)
        ? entryState(fieldsOf((await readCodexSettings(env)).mcp_servers)[MCP_NAME], mcpLaunch(env))
        : 'missing',
    add: () => writeCodexSettings(env, [[key, mcpLaunch(env)]]),
    remove: () => writeCodexSettings(env, [[key, null]]),
  };
  const trusted: Addition = {
    what: "Codex's trust in those hooks",
    path,
    async state() {
      const hooksState = await hooks('codex', hooksFile).state();
      if (hooksState !== 'current') return hooksState;
      return (await ourHooks()).every(isTrusted) ? 'current' : 'differs';
    },
    add: async () => trust(env, await ourHooks()),
    remove: async () => forgetTrust(env, await ourHooks()),
  };
  return [trusted, mcp];
}

export function additionsFor(name: HarnessName, env: Environment): Addition[] {
  const file = TARGETS[name].userFile(env);
  const launch = mcpLaunch(env);
  const others: Record<HarnessName, () => Addition[]> = {
    'claude-code': () => [
      mcpInJson(name, join(env.CLAUDE_CONFIG_DIR || homeOf(env), '.claude.json'), 'mcpServers', {
        type: 'stdio',
        ...launch,
      }),
    ],
    codex: () => (canAskCodex(env) ? inCodexSettings(file, env) : []),
    gemini: () => [mcpInJson(name, file, 'mcpServers', launch)],
    opencode() {
      const json = join(file, '../../opencode.json');
      const entry = { type: 'local', command: [launch.command, ...launch.args], environment: launch.env };
      return [mcpInJson(name, existsSync(json) || !existsSync(`${json}c`) ? json : `${json}c`, 'mcp', entry)];
    },
  };
  return [hooks(name, file), ...others[name]()];
}

export function serviceAddition(name: ServiceName, url: string, env: Environment): Addition {
  const path = SERVICES[name].path(env);
  const edit = () => serviceText(name, env);
  // It fails for a service that is not loaded, which is the state that we want.
  const release = () => controlService(name, 'disable', env).catch(() => {});
  return {
    what: `${SERVICES[name].title} for the server`,
    path,
    async state() {
      if (!existsSync(path)) return 'missing';
      return (await editFile(path, edit, { dryRun: true })) ? 'differs' : 'current';
    },
    async add() {
      if (existsSync(path)) await release();
      await stopServer(url, env);
      mkdirSync(serverFiles(env).folder, { recursive: true, mode: 0o700 });
      await editFile(path, edit);
      await controlService(name, 'enable', env).catch((cause) => {
        // Containers and some SSH sessions have the program, but no service manager for the user.
        rmSync(path);
        const remedy = 'Run `worklog init --yes` to have hooks start the server.';
        throw new Error(`The service was not set up. ${oneLine(messageOf(cause))}\n${remedy}`, { cause });
      });
    },
    release,
    remove: () => editFile(path, () => ''),
  };
}

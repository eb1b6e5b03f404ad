// The private file that `worklog init` writes. Hooks, MCP and the CLI read it; the library never does.
import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { messageOf } from './errors.ts';
import { fieldsOf } from './harness-input.ts';
import { settingsFrom } from './options.ts';

type Variables = Readonly<Record<string, string | undefined>>;

export interface UserSettings {
  readonly url: string;
  /** Always an agent's: the agent can read this file. */
  readonly key: string;
  readonly mind?: string;
  /** The server's `WORKLOG_*` settings, if it runs on this machine. */
  readonly server?: Readonly<Record<string, string>>;
  /** What keeps that server running. With none, a hook starts it. */
  readonly service?: 'systemd' | 'launchd';
}

const XDG_DEFAULTS = { CONFIG: '.config', DATA: '.local/share', STATE: '.local/state' };

export const homeOf = (env: Variables) => env.HOME || process.getBuiltinModule('node:os').homedir();

export function xdgFolder(kind: keyof typeof XDG_DEFAULTS, env: Variables): string {
  const named = env[`XDG_${kind}_HOME`];
  return named && isAbsolute(named) ? named : join(homeOf(env), XDG_DEFAULTS[kind]);
}

export const userSettingsPath = (env: Variables) => join(xdgFolder('CONFIG', env), 'worklog/settings.json');

/** Undefined if there is no such file. */
export function readUserSettings(env: Variables): UserSettings | undefined {
  const path = userSettingsPath(env);
  try {
    const settings = fieldsOf(JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, '')));
    if (typeof settings.url !== 'string' || typeof settings.key !== 'string')
      throw new Error('It needs a "url" and a "key".');
    return settings as unknown as UserSettings;
  } catch (cause) {
    if (/^(?:ENOENT|ENOTDIR)$/.test((cause as NodeJS.ErrnoException).code ?? '')) return undefined;
    // A syntax error quotes the text around it, which may be the key.
    const fault = cause instanceof SyntaxError ? 'It is not valid JSON.' : messageOf(cause);
    throw new Error(`${path} cannot be used. ${fault}`, { cause });
  }
}

export interface Access {
  readonly url: string;
  readonly key: string;
  /** The settings file, if it is about this server. */
  readonly file?: UserSettings;
}

function accessInVariables(env: Variables): Access {
  const { url, key } = settingsFrom({ url: env.WORKLOG_URL ?? '', key: env.WORKLOG_KEY ?? '' });
  return { url, key };
}

/** `WORKLOG_URL` and `WORKLOG_KEY`, with the file for one that is unset. Its key goes to no server but its own. */
export function accessFrom(env: Variables, readFile = readUserSettings): Access {
  const given = accessInVariables(env);
  const hasUrl = Boolean(env.WORKLOG_URL?.trim());
  const file = hasUrl && given.key ? undefined : readFile(env);
  const stored = file && settingsFrom(file);
  if (!stored || (hasUrl && given.url !== stored.url)) return given;
  return { url: stored.url, key: given.key || stored.key, file };
}

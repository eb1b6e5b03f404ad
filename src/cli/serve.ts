import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readUserSettings } from '../client/user-settings.ts';
import { LIMITS } from '../domain/limits.ts';
import { registerServer } from '../harness/background-server.ts';
import { attempt } from '../harness/local-state.ts';
import { shellWord, typedCommand } from '../harness/own-command.ts';
import { createLog } from '../server/log.ts';
import { startServer } from '../server/server.ts';
import { readSettings, type Settings } from '../server/settings.ts';
import type { FirstAccess } from '../services/access/keys.ts';
import { configuredSettings, configuredSqlitePath } from './admin/database.ts';
import { followLoad } from './server-memory.ts';

const firstKeys = (url: string, { agent, operator }: { agent: string; operator: string }) => `
Made the mind "default". Its keys are shown only this once:

  agent key     ${agent}
  operator key  ${operator}

Open, signed in as the operator:

  GraphiQL      ${url}/graphql#key=${operator}
  console       ${url}/#key=${operator}

`;

const firstLink = (url: string, link: string, worklog: string) => `
Made the mind "default". This output is no terminal and may be kept, so it shows no key.

  sign in once, within ${LIMITS.signInLinkSeconds / 60} minutes:
    ${url}/#key=${link}
  make a key:
    ${worklog} key create --mind default --role agent

`;

function welcome(access: FirstAccess, settings: Settings, url: string): string {
  if (!('link' in access)) return firstKeys(url, access);
  return firstLink(settings.publicUrl ?? url, access.link, databaseVariable(settings) + typedCommand());
}

/** A server in the background makes no database: a missing one means that something is wrong. */
function backgroundSettings(): Settings {
  const server = readUserSettings(process.env)?.server;
  if (!server) throw new Error('No server is set up on this machine. Run `worklog init`.');
  const settings = readSettings(server);
  // The HTTP library reads these from the environment, and a background server inherits little of that.
  for (const [name, value] of Object.entries(server))
    if (/^(?:https?|no)_proxy$/i.test(name)) process.env[name] = value;
  const path = configuredSqlitePath(settings);
  if (path !== null && !existsSync(path))
    throw new Error(`There is no database at ${path}. Run \`worklog init\`.`);
  return settings;
}

/** Points a command at this database from any folder. A PostgreSQL URL may hold a password, so it is left out. */
function databaseVariable(settings: Settings): string {
  const path = configuredSqlitePath(settings);
  return path === null ? '' : `WORKLOG_DATABASE_URL=${shellWord(`file:${resolve(path)}`)} `;
}

/** The line that signs in to this server. */
function signInCommand(settings: Settings, url: string): string {
  const open = `${typedCommand()} open`;
  const own = attempt(() => readUserSettings(process.env));
  if (own?.url === url && own.server?.WORKLOG_DATABASE_URL === settings.databaseUrl) return open;
  return `${databaseVariable(settings)}WORKLOG_PUBLIC_URL=${shellWord(settings.publicUrl ?? url)} ${open}`;
}

const addresses = (url: string, signIn: string) => `
  console       ${url}/
  GraphiQL      ${url}/graphql
  to sign in    ${signIn}

`;

/** Serves until SIGTERM or SIGINT, then finishes the writes in flight. */
export async function serve({ background = false }): Promise<void> {
  const settings = background ? backgroundSettings() : configuredSettings();
  const log = createLog(settings.logLevel);
  // The listeners stay: npm passes on a Ctrl-C that the terminal has sent already.
  const stopSignal = new Promise<string>((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const commandsAt = (url: string) => ({ worklog: typedCommand(), open: signInCommand(settings, url) });
  const server = await startServer(settings, { log, commandsAt });
  followLoad();
  const { url } = server;
  let registration: ReturnType<typeof registerServer> | undefined;
  try {
    registration = background ? registerServer(process.env) : undefined;
    // Only after the port is ours: keys that were made and never shown would be lost.
    const access = background
      ? null
      : await server.services.keys.bootstrap(process.stdout.isTTY ? 'keys' : 'link');
    process.stdout.write(
      `${access ? welcome(access, settings, url) : ''}Worklog Ledger is listening on ${url}\n${addresses(settings.publicUrl ?? url, signInCommand(settings, url))}`,
    );
    log.info({ url }, 'Started');
    log.info(
      { signal: await Promise.race([stopSignal, registration?.stopRequested ?? stopSignal]) },
      'Stopping',
    );
  } finally {
    await server.close();
    registration?.leave();
  }
}

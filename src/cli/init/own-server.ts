// The database and the server of one person: making them, starting and stopping them, and signing in to them.
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { sleep } from '../../client/transport.ts';
import { accessFrom, readUserSettings, type UserSettings, xdgFolder } from '../../client/user-settings.ts';
import type { Caller } from '../../domain/access.ts';
import { LIMITS } from '../../domain/limits.ts';
import { ensureServer, isListening, serverFiles, stopServer } from '../../harness/background-server.ts';
import { attempt } from '../../harness/local-state.ts';
import { createLog } from '../../server/log.ts';
import { readSettings } from '../../server/settings.ts';
import { keyService } from '../../services/access/keys.ts';
import { policyService } from '../../services/gate/gate-settings.ts';
import { isPostgresUrl, sqlitePathOf } from '../../store/open-database.ts';
import type { Store } from '../../store/store.ts';
import { existingSqlitePath, withStore } from '../admin/database.ts';
import { print, remark } from '../client/terminal.ts';
import { controlService } from './service.ts';

type ServerVariables = NonNullable<UserSettings['server']>;

export const OWN_MIND = 'default';
const USUAL_PORT = 4000;
const PATIENCE_MS = 90_000;
/** For one command of the person's own. */
const BORROWED_KEY_SECONDS = 60;

/** What events and cards call the person. */
const personsName = () => attempt(() => userInfo().username) ?? 'operator';

/** The port, or with 0 any port, if nothing listens on it. */
async function freePort(port: number): Promise<number | undefined> {
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch {
    return undefined;
  } finally {
    server.close();
  }
}

export async function newServerVariables(flag: number | undefined): Promise<ServerVariables> {
  const { WORKLOG_PORT } = process.env;
  const askedPort = flag ?? (WORKLOG_PORT?.trim() ? readSettings({ WORKLOG_PORT }).port : undefined);
  const port =
    askedPort === undefined
      ? ((await freePort(USUAL_PORT)) ?? (await freePort(0)))
      : await freePort(askedPort);
  if (port === undefined) throw new Error(`Port ${askedPort} is taken. Give another with --port.`);
  const database = join(xdgFolder('DATA', process.env), 'worklog/worklog.db');
  return { WORKLOG_DATABASE_URL: `file:${database}`, WORKLOG_PORT: String(port) };
}

/** Undefined on PostgreSQL. */
export function databaseFileOf(server: ServerVariables): string | undefined {
  const { databaseUrl } = readSettings(server);
  return isPostgresUrl(databaseUrl) ? undefined : sqlitePathOf(databaseUrl);
}

export function hasDatabase(server: ServerVariables): boolean {
  const file = databaseFileOf(server);
  return file === undefined || existsSync(file);
}

const withOwnStore = <Result>(server: ServerVariables, work: (store: Store) => Promise<Result>) =>
  withStore(work, readSettings(server));

export const liveKey = async (server: ServerVariables, secret: string) =>
  hasDatabase(server) ? withOwnStore(server, (store) => keyService(store).findLive(secret)) : null;

/** Makes the database too, if there is none, with a policy that defers light writes. */
export function makeAgentKey(server: ServerVariables, mindName: string): Promise<string> {
  const newFile = hasDatabase(server) ? undefined : databaseFileOf(server);
  if (newFile) mkdirSync(dirname(newFile), { recursive: true, mode: 0o700 });
  return withOwnStore(server, async (store) => {
    const keys = keyService(store);
    const secret = await keys.create({ mind: mindName, role: 'AGENT', label: 'agent' });
    const mind = newFile && (await keys.findLive(secret))?.mind;
    if (mind) {
      const policy = policyService({ store, log: createLog('silent') });
      await policy.set({ mind, role: 'OPERATOR', actor: personsName() }, { lightWrites: 'DEFER' });
    }
    return secret;
  });
}

async function withOwnPolicy<Result>(
  { server = {}, key }: UserSettings,
  work: (policy: ReturnType<typeof policyService>, caller: Caller) => Promise<Result>,
): Promise<Result | undefined> {
  const mind = (await liveKey(server, key))?.mind;
  if (!mind) return undefined;
  const caller = { mind, role: 'OPERATOR', actor: personsName() } as const;
  return withOwnStore(server, (store) => work(policyService({ store, log: createLog('silent') }), caller));
}

export const ownPolicy = (settings: UserSettings) =>
  withOwnPolicy(settings, (policy, caller) => policy.find(caller));

export const allowPrompts = (settings: UserSettings) =>
  withOwnPolicy(settings, (policy, caller) => policy.set(caller, { decideAtPrompt: true }));

export async function revokeKey(server: ServerVariables, secret: string): Promise<void> {
  if (await liveKey(server, secret)) await withOwnStore(server, (store) => keyService(store).revoke(secret));
}

export async function startOwnServer({ url, service }: UserSettings): Promise<void> {
  const { env } = process;
  if (await isListening(url)) return;
  if (service) {
    // A service manager does not make the log's folder, and fails without it.
    mkdirSync(serverFiles(env).folder, { recursive: true, mode: 0o700 });
    await controlService(service, 'start', env);
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
      if (await isListening(url)) return;
    }
  } else if (await ensureServer(url, env, { patienceMs: PATIENCE_MS, backsOff: false })) return;
  const log = attempt(() => readFileSync(serverFiles(env).log, 'utf8'));
  throw new Error(`The server did not start. ${log?.trim().slice(-2000) ?? ''}`);
}

export async function stop(): Promise<void> {
  const file = readUserSettings(process.env);
  if (!file?.server) throw new Error('There is no server of your own to stop: `worklog init` sets one up.');
  const wasUp = await stopServer(file.url, process.env);
  await print(wasUp ? 'The server has stopped.' : 'The server was not running in the background.');
}

/** Whoever can open the database can make an operator key, so no such key has to be kept anywhere. */
export async function signInLink(
  server: NodeJS.ProcessEnv,
  url: string | undefined,
  mind: string,
): Promise<string> {
  const settings = readSettings(server);
  existingSqlitePath(settings);
  const key = await withStore((store) => keyService(store).createSignInLink(mind, personsName()), settings);
  return `${settings.publicUrl ?? url ?? `http://127.0.0.1:${settings.port}`}/#key=${key}`;
}

export const LINK_TERMS = `It signs you in once, within ${LIMITS.signInLinkSeconds / 60} minutes.`;

export async function open(options: { mind?: string }): Promise<void> {
  const { env } = process;
  const file = env.WORKLOG_DATABASE_URL?.trim() ? undefined : readUserSettings(env);
  if (file && !file.server) {
    return print(`The console is at ${file.url}/. It takes an operator key or your provider's token.`);
  }
  if (file) await startOwnServer(file);
  const link = await signInLink(file?.server ?? env, file?.url, options.mind ?? file?.mind ?? OWN_MIND);
  await print(link);
  remark(LINK_TERMS);
}

/** A key for one operator's command, if the server is the person's own. The caller revokes a `lasting` one. */
export async function borrowOperatorKey({ lasting = false } = {}): Promise<string | undefined> {
  const { key, file } = accessFrom(process.env);
  if (!file?.server || key !== file.key) return undefined;
  const ttlSeconds = lasting ? LIMITS.sessionSeconds : BORROWED_KEY_SECONDS;
  const borrowed = { mind: file.mind ?? OWN_MIND, label: personsName(), ttlSeconds };
  return withOwnStore(file.server, (store) => keyService(store).create({ ...borrowed, role: 'OPERATOR' }));
}

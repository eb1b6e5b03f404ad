// How a hook finds its server, gets it running, and explains why it cannot be used.
import { messageOf, WorklogError } from '../client/errors.ts';
import { settingsFrom } from '../client/options.ts';
import type { Connection, Shortcut } from '../client/transport.ts';
import { type Access, accessFrom } from '../client/user-settings.ts';
import type { Environment } from './local-state.ts';
import { postOnLoopback } from './loopback.ts';

/** A server that hangs counts as down after this long. */
const TIMEOUT_MS = 4000;
/** Short, because every tool call pays it while the server is down. */
const RETRY_MS = 200;
/** Inside the time that `hook install` gives every hook. */
const START_PATIENCE_MS = 20_000;

export interface HookAccess extends Access {
  /** What is wrong with the settings file. */
  readonly fault?: string;
}

/** Failing on a damaged settings file would deny every tool call, so the hook goes on with what can be read of it. */
export async function hookAccess(env: Environment): Promise<HookAccess> {
  try {
    return accessFrom(env);
  } catch (error) {
    const { salvageSettings } = await import('./salvage-settings.ts');
    return { ...accessFrom(env, salvageSettings), fault: messageOf(error) };
  }
}

/** A request that gets no answer starts the person's own server. */
function startingServer(url: string, env: Environment): Shortcut {
  let wasUp = false;
  return async (...request) => {
    const answer = await postOnLoopback(...request);
    wasUp ||= answer !== undefined;
    if (answer !== undefined) return answer;
    const { ensureServer, lastLogLine, serverFiles, wasStopped } = await import('./background-server.ts');
    // A hook that waits for a card would undo `worklog stop` within a moment. After a crash it does start the server.
    if (wasUp && wasStopped(env)) return undefined;
    if (await ensureServer(url, env, { patienceMs: START_PATIENCE_MS, backsOff: true })) return undefined;
    const message = `The server could not start: ${lastLogLine(env)} (from ${serverFiles(env).log})`;
    throw new WorklogError('UNAVAILABLE', message);
  };
}

/** The server's schema lacks a field that this hook asks for or sends. */
const isOlderServer = (error: WorklogError) =>
  error.code === 'GRAPHQL_VALIDATION_FAILED' || /\bis not defined by type\b/.test(error.message);

export function connectionTo(access: HookAccess, env: Environment): Connection {
  const { url, key, file, fault } = access;
  return {
    ...settingsFrom({ url, key, timeoutMs: TIMEOUT_MS, retryForMs: RETRY_MS }),
    shortcut: file?.server && !file.service ? startingServer(url, env) : postOnLoopback,
    explain(error) {
      if (fault && !key) return new WorklogError('UNAUTHENTICATED', fault);
      if (!isOlderServer(error)) return error;
      const remedy = file?.server
        ? 'Run `worklog stop`, and the next hook starts the new one.'
        : 'Upgrade it.';
      const message = `The server at ${url} is older than this hook. ${remedy}`;
      return new WorklogError('GRAPHQL_VALIDATION_FAILED', message, { cause: error });
    },
  };
}

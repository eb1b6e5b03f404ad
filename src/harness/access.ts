// How a hook finds its server, and gets it running.
import type { Shortcut } from '../client/transport.ts';
import { type Access, accessFrom, accessInVariables } from '../client/user-settings.ts';
import { attempt, type Environment } from './local-state.ts';
import { postOnLoopback } from './loopback.ts';

/** Inside the time that `hook install` gives every hook. */
const START_PATIENCE_MS = 20_000;

/** A damaged settings file counts as none. Failing on it would deny every tool call, and not only git writes. */
export const hookAccess = (env: Environment): Access =>
  attempt(() => accessFrom(env)) ?? accessInVariables(env);

/** If the server is the person's own and no service keeps it up, a request that gets no answer starts it. */
export function shortcutTo({ url, file }: Access, env: Environment): Shortcut {
  if (!file?.server || file.service) return postOnLoopback;
  return async (...request) => {
    const answer = await postOnLoopback(...request);
    if (answer !== undefined) return answer;
    const { ensureServer } = await import('./background-server.ts');
    await ensureServer(url, env, { patienceMs: START_PATIENCE_MS, backsOff: true });
    return undefined;
  };
}

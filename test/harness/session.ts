import { HARNESSES } from '../../src/harness/adapters.ts';
import { answerEvent } from '../../src/harness/answer-event.ts';
import type { HarnessName } from '../../src/harness/harness.ts';
import { newClients } from '../client/clients.ts';
import { scratchFolder } from '../client/scratch.ts';
import type { TestServer } from '../support/server.ts';

/** One harness's hook, on a new mind. */
export async function newSession(server: TestServer, name: HarnessName) {
  const clients = await newClients(server);
  const home = scratchFolder();
  const send = (event: object | string, { waitMs = 0, env = {} } = {}): Promise<any> =>
    answerEvent(HARNESSES[name], typeof event === 'string' ? event : JSON.stringify(event), {
      env: { HOME: home, WORKLOG_URL: server.url, WORKLOG_KEY: clients.key, ...env },
      waitMs,
      startedAt: performance.timeOrigin + performance.now(),
      warn() {},
    });
  const contextAfter = async (...args: Parameters<typeof send>): Promise<string> =>
    (await send(...args)).hookSpecificOutput?.additionalContext ?? '';
  return { ...clients, home, send, contextAfter };
}

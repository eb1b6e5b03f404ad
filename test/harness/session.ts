import { join } from 'node:path';
import { answerEvent } from '../../src/harness/answer-event.ts';
import type { HarnessName } from '../../src/harness/harnesses/registry.ts';
import { HARNESSES } from '../../src/harness/harnesses/registry.ts';
import { all, newClients } from '../client/clients.ts';
import { repositoryIn } from '../client/repository.ts';
import { scratchFolder } from '../client/scratch.ts';
import type { TestServer } from '../support/server.ts';
import { PAYLOADS } from './payloads.ts';

const THREAD =
  'query($threadId: String!) { thread(threadId: $threadId) { title state stopReason resetsAt } }';

interface SendOptions {
  waitMs?: number;
  records?: boolean;
  env?: Record<string, string | undefined>;
  /** The process that stands for the harness. */
  parentPid?: number;
}

const contextIn = (answer: any): string =>
  answer.hookSpecificOutput?.additionalContext ?? answer.additionalContext ?? '';

/** A new mind and a home folder, on which any number of conversations can run. */
export async function newMachine(server: TestServer) {
  const clients = await newClients(server);
  const home = scratchFolder();
  const warnings: string[] = [];

  /** One conversation's hook. `fields` go into each of its events. */
  function conversation(name: HarnessName, fields: object = {}, defaults: SendOptions = {}) {
    function send(event: object | string, options: SendOptions = {}): Promise<any> {
      const { waitMs = 0, records = true, env, parentPid = process.pid } = { ...defaults, ...options };
      const input = typeof event === 'string' ? event : JSON.stringify({ ...event, ...fields });
      return answerEvent(HARNESSES[name], input, {
        env: { HOME: home, WORKLOG_URL: server.url, WORKLOG_KEY: clients.key, ...env },
        waitMs,
        records,
        startedAt: performance.timeOrigin + performance.now(),
        parentPid,
        isAbandoned: () => false,
        warn: (message) => warnings.push(message),
      });
    }
    const contextAfter = async (...args: Parameters<typeof send>): Promise<string> =>
      contextIn(await send(...args));
    return { ...PAYLOADS[name], send, contextAfter };
  }

  /** A worklog's entries as "title: content". By default, those of the worklog with the latest activity. */
  async function story(taskId?: string) {
    const id = taskId ?? (await all(clients.agent.worklogs()))[0]!.taskId;
    return (await all(clients.agent.entries(id))).map(
      ({ kind, title, content }) => `${title ?? kind}: ${content}`,
    );
  }

  const thread = async (threadId = 'session'): Promise<any> =>
    ((await clients.agent.request(THREAD, { threadId })) as any).thread;

  return { ...clients, thread, home, warnings, conversation, story };
}

/** One harness's hook, on a new mind. */
export async function newSession(server: TestServer, name: HarnessName) {
  const machine = await newMachine(server);
  return { ...machine, ...machine.conversation(name) };
}

/** The same, in a git repository of its own. */
export async function newProject(server: TestServer, name: HarnessName) {
  const machine = await newMachine(server);
  const root = scratchFolder();
  const repository = repositoryIn(root);
  const beside = (folder: string) => join(root, folder);
  return {
    ...machine,
    ...repository,
    home: machine.home,
    beside,
    ...machine.conversation(name, { cwd: repository.cwd }),
  };
}

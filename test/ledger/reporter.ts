import type { TestMind } from '../support/server.ts';

export const PLACE = { repository: 'github.com/acme/app', branch: 'main', directory: '/src/app' };

const THREAD = `state stopReason stopDetail stopPresumed resetsAt lastSeenAt createdAt title takenBy unfinished
  firstRequest latestRequest ledger { nextAction findings }
  worklog { taskId title status claim { agent generation } }`;

const RECORD = `mutation ($input: RecordFactsInput!) {
  recordFacts(input: $input) {
    recorded refused { key message } notices { audience text }
    resolution { outcome source nextAction context }
    thread { ${THREAD} }
  }
}`;

const ENTRIES = `query ($taskId: String!) {
  worklog(taskId: $taskId) {
    title status claim { agent }
    entries(first: 100) { nodes { recorded kind content createdAt refs { kind value } } }
  }
}`;

/** A client that reports one conversation through `recordFacts`, as a hook does. */
export class Reporter {
  readonly mind: TestMind;
  readonly threadId: string;
  readonly #always: object;
  #keys = 0;

  constructor(mind: TestMind, threadId: string, always: object = {}) {
    this.mind = mind;
    this.threadId = threadId;
    this.#always = { threadId, agent: threadId, place: PLACE, ...always };
  }

  /** A fact with no key gets a new one. */
  async send(facts: object[], fields: object = {}) {
    const keyed = facts.map((fact) => ({ key: `k${++this.#keys}`, ...fact }));
    const input = { ...this.#always, ...fields, facts: keyed };
    return (await this.mind.agent.request<any>(RECORD, { input })).recordFacts;
  }

  say = async (text: string, turnId?: string) => (await this.send([{ prompt: { text }, turnId }])).resolution;

  reply = async (text: string, turnId?: string) => (await this.send([{ reply: { text }, turnId }])).thread;

  async thread() {
    const query = `query ($id: String!) { thread(threadId: $id) { ${THREAD} } }`;
    return (await this.mind.viewer.request<any>(query, { id: this.threadId })).thread;
  }

  async worklog(taskId?: string) {
    const variables = { taskId: taskId ?? (await this.thread()).worklog.taskId };
    const { worklog } = await this.mind.viewer.request<any>(ENTRIES, variables);
    return worklog && { ...worklog, entries: worklog.entries.nodes };
  }

  async toolCall(command = 'ls', fields: object = {}) {
    const mutation = `mutation ($input: AuthorizeToolCallInput!) {
      authorizeToolCall(input: $input) { verdict approval { id } notices { audience text } }
    }`;
    const input = { threadId: this.threadId, tool: 'Bash', command, ...fields };
    return (await this.mind.agent.request<any>(mutation, { input })).authorizeToolCall;
  }
}

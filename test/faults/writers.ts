import type { Api } from '../support/api.ts';

export interface StoredEntry {
  content: string;
  hash: string;
}

/** Sends a writer's nth write, which is safe to send again. Resolves to the entries that it appended. */
type Send = (agent: Api, name: string, contents: string[]) => Promise<StoredEntry[]>;

const SHARED_WORKLOGS = 7;
const inputOf = (content: string, index: number) => ({
  taskId: `shared-${(content.length + index) % SHARED_WORKLOGS}`,
  content,
  idempotencyKey: content,
});

const pushOne: Send = async (agent, _name, contents) => {
  const query = 'mutation ($input: PushEntryInput!) { pushEntry(input: $input) { entry { content hash } } }';
  return [(await agent.request(query, { input: contents.map(inputOf)[0] })).pushEntry.entry];
};

const pushMany: Send = async (agent, _name, contents) => {
  const query = `mutation ($entries: [PushEntryInput!]!) {
    pushEntries(input: { entries: $entries }) { results { entry { content hash } } }
  }`;
  const { results } = (await agent.request(query, { entries: contents.map(inputOf) })).pushEntries;
  return results.map((result: any) => result.entry);
};

/** One commit changes the ledger, appends to its linked worklog and writes the events of both. */
const finishStep: Send = async (agent, name, [content]) => {
  const query = `mutation ($input: UpdateLedgerInput!) {
    updateLedger(input: $input) { ledger { worklog { lastEntry { content hash } } } }
  }`;
  const steps = [{ number: 1, status: 'DONE' }];
  const input = { threadId: name, taskId: name, plan: [content], steps, idempotencyKey: content };
  return [(await agent.request(query, { input })).updateLedger.ledger.worklog.lastEntry];
};

const KINDS = [
  { send: pushOne, entries: 1, prefix: '' },
  { send: pushOne, entries: 1, prefix: '' },
  { send: pushOne, entries: 1, prefix: '' },
  { send: pushMany, entries: 5, prefix: '' },
  { send: finishStep, entries: 1, prefix: 'Step 1 done: ' },
];

/** An agent that writes without pause, and repeats a write until it is acknowledged. */
export class Writer {
  readonly #name: string;
  readonly #kind: (typeof KINDS)[number];
  #acknowledged = 0;

  constructor(index: number) {
    this.#name = `writer-${index}`;
    this.#kind = KINDS[index % KINDS.length]!;
  }

  get #contents() {
    return Array.from(
      { length: this.#kind.entries },
      (_, part) => `${this.#name} ${this.#acknowledged}.${part}`,
    );
  }

  /** The entries of the write that has had no answer yet. */
  get inDoubt() {
    return this.#contents.map((content) => this.#kind.prefix + content);
  }

  async write(agent: Api): Promise<StoredEntry[]> {
    const entries = await this.#kind.send(agent, this.#name, this.#contents);
    this.#acknowledged += 1;
    return entries;
  }
}

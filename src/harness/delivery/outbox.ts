// Sends one conversation's facts, oldest first. Every request starts at the front of the spool and the server skips
// a fact that it has, so hooks that send at the same time keep the order.
import { existsSync } from 'node:fs';
import { messageOf, WorklogError } from '../../client/errors.ts';
import { type Connection, send } from '../../client/transport.ts';
import * as api from '../generated/graphql.ts';
import { holdCacheOf } from '../holds.ts';
import { type LocalState, uptimeMs } from '../local-state.ts';
import { gapAt, type Item, type Sender, Spool, type SpoolFile } from './spool.ts';

/** Inside the server's limits for one request, with room for one more item of any size. */
const BATCH = { facts: 250, characters: 400_000 };
/** How long one hook works on a backlog. The next one carries on. */
const SENDING_MS = 10_000;
/** So many hooks in a row must see the server fail on an item before it is suspected. */
const FAILURES_OF_POISON = 3;

export type Receipt = api.RecordFactsMutation['recordFacts'];

export interface Outlet {
  readonly server: Connection;
  readonly state: LocalState;
  readonly warn: (message: string) => void;
}

interface Pending {
  readonly item: Item;
  /** Called once the server has the item, or has refused it for good. */
  readonly settle?: () => void;
}

const hasCode = (error: unknown, ...codes: string[]): error is WorklogError =>
  error instanceof WorklogError && codes.includes(error.code);

/** The server will never take this input. Any other fault, such as a wrong key, can be mended. */
const isFinal = (error: unknown) =>
  hasCode(error, 'BAD_USER_INPUT', 'LIMIT_EXCEEDED', 'NOT_FOUND', 'TASK_NOT_FOUND', 'CONFLICT') &&
  !error.retryable;

const isServerFault = (error: unknown) => hasCode(error, 'INTERNAL_SERVER_ERROR', 'UNAVAILABLE');

function noteLoss({ state, warn }: Outlet, cause: string): void {
  const message = `Something was not recorded. ${cause}`;
  warn(message);
  const before = state.read('refused');
  const isNews = before?.message !== message || before.isNews;
  state.write('refused', { at: Date.now(), message, isNews });
}

/** Replacing a file makes some file systems flush it, so this is done once a minute, and after a loss. */
function noteRecording(state: LocalState): void {
  const noted = state.read('recorded') ?? 0;
  const isFresh = Math.abs(Date.now() - noted) < 60_000 && noted > (state.read('refused')?.at ?? 0);
  if (!isFresh) state.write('recorded', Date.now());
}

async function sendItems(outlet: Outlet, items: readonly Item[], takesNotices = false): Promise<Receipt> {
  const { server, state } = outlet;
  const sender: Sender = Object.assign({}, ...items.map((item) => item.sender));
  for (const answer of items.flatMap((item) => item.promptAnswers ?? [])) {
    const input = { threadId: sender.threadId, ...answer };
    await send(server, api.RecordPromptDecisionDocument, { input }).catch((error) => {
      if (!isFinal(error)) throw error;
    });
  }
  const input = { ...sender, takesNotices, facts: items.flatMap((item) => item.facts) };
  const { recordFacts: receipt } = await send(server, api.RecordFactsDocument, { input }).catch((error) => {
    if (!isFinal(error) || !input.taskId) throw error;
    // The ledger must go on although WORKLOG_TASK names a worklog that cannot be used.
    noteLoss(outlet, `WORKLOG_TASK cannot be used: ${messageOf(error)}`);
    return send(server, api.RecordFactsDocument, {
      input: { ...input, taskId: undefined, keepsWorklog: false },
    });
  });
  state.write('policy', receipt.policy);
  holdCacheOf(state, sender.threadId).write(receipt.held);
  state.write('owner', { url: server.url, mind: receipt.mind });
  if (receipt.recorded > 0) noteRecording(state);
  for (const { message } of receipt.refused) noteLoss(outlet, message);
  return receipt;
}

/** The items at the front that can share a request. */
function nextBatch(queue: Iterable<Pending>): Pending[] {
  const batch: Pending[] = [];
  const authorOf = ({ sender }: Item) => `${sender.agent} ${sender.taskId} ${sender.keepsWorklog ?? true}`;
  let [facts, characters] = [0, 0];
  for (const pending of queue) {
    facts += pending.item.facts.length;
    characters += JSON.stringify(pending.item).length;
    const fits = facts <= BATCH.facts && characters <= BATCH.characters;
    if (batch[0] && !(fits && authorOf(batch[0].item) === authorOf(pending.item))) break;
    batch.push(pending);
  }
  return batch;
}

export class Outbox {
  readonly #outlet: Outlet;
  readonly #spool: Spool;
  readonly #conversation: string;
  /** Items that the disk would not take. They last as long as this process. */
  readonly #unsaved: Item[] = [];
  /** Files that are sent, in case the disk will not remove them. */
  readonly #sent = new Set<string>();

  constructor(outlet: Outlet, conversation: string, spool = new Spool(outlet.state)) {
    this.#outlet = outlet;
    this.#conversation = conversation;
    this.#spool = spool;
  }

  add(item: Item): void {
    if (this.#unsaved.length > 0 || !this.#spool.add(item)) this.#unsaved.push(item);
  }

  /** Gives up the items that the disk would not take, and says whether there were any. */
  dropUnsaved(): boolean {
    const [lost] = this.#unsaved.splice(0);
    if (lost) this.#spool.markLost(lost);
    return lost !== undefined;
  }

  files(): SpoolFile[] {
    return this.#spool
      .files()
      .filter(({ conversation, name }) => conversation === this.#conversation && !this.#sent.has(name));
  }

  *#queue(live: Item | undefined): Generator<Pending> {
    const files = this.files();
    for (const file of files) {
      const settle = () => {
        this.#sent.add(file.name);
        this.#spool.remove(file);
      };
      const item = this.#spool.read(file);
      if (item) yield { item, settle };
      else if (existsSync(this.#spool.pathOf(file.name))) {
        // An unreadable file was a fact of unknown kind.
        const sender = live?.sender ?? files.map((one) => this.#spool.read(one)?.sender).find(Boolean);
        if (sender) yield { item: gapAt(sender, file.name), settle };
      }
    }
    for (const item of [...this.#unsaved]) yield { item, settle: () => this.#unsaved.shift() };
    if (live) yield { item: live };
  }

  /**
   * An item that the server always fails on must not hold up the rest for ever. It is given up only after the
   * server has just stored something else, the gap that stands for it, and then fails on it again.
   */
  async #sendSuspect(item: Item, error: unknown): Promise<void> {
    const { state } = this.#outlet;
    const suspect = item.facts[0]?.key ?? '';
    const before = state.read('failing');
    const times = before?.suspect === suspect ? before.times + 1 : 1;
    state.write('failing', { suspect, times });
    if (times < FAILURES_OF_POISON) throw error;
    await sendItems(this.#outlet, [gapAt(item.sender, `${suspect}/${times}`)]);
    await sendItems(this.#outlet, [item]).catch((again) => {
      if (!isServerFault(again)) throw again;
      noteLoss(this.#outlet, messageOf(again));
    });
  }

  async #sendAlone({ item, settle }: Pending): Promise<void> {
    await sendItems(this.#outlet, [item]).catch((error) => {
      if (isServerFault(error)) return this.#sendSuspect(item, error);
      if (!isFinal(error)) throw error;
      return noteLoss(this.#outlet, messageOf(error));
    });
    settle?.();
  }

  /** Sends all that waits and then `live`, usually in one request, and gives the answer to `live`. It throws in an outage. */
  async flush(live?: Item, { takesNotices = false } = {}): Promise<Receipt | undefined> {
    const until = uptimeMs() + SENDING_MS;
    for (let batch = nextBatch(this.#queue(live)); batch[0]; batch = nextBatch(this.#queue(live))) {
      if (uptimeMs() > until) throw new WorklogError('UNAVAILABLE', 'Earlier records are still being sent.');
      const items = batch.map(({ item }) => item);
      const isLast = items.at(-1) === live;
      try {
        const receipt = await sendItems(this.#outlet, items, isLast && takesNotices);
        for (const { settle } of batch) settle?.();
        if (isLast) return receipt;
      } catch (error) {
        if (items[0] === live || !(isFinal(error) || isServerFault(error))) throw error;
        // A request is all or nothing, so the item at fault is found by sending one at a time.
        await this.#sendAlone(batch[0]);
      }
    }
    return undefined;
  }
}

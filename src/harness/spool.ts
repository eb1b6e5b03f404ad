// An outbox on disk. Hooks add to it, and one at a time sends a conversation's items, oldest first.
import { sleep } from '../client/transport.ts';
import { LIMITS } from '../domain/limits.ts';
import { isRunning, type LocalState } from './local-state.ts';

/** A file takes at least this much of a disk, which also bounds their number. */
const BLOCK_BYTES = 4096;
const BATCH_ITEMS = 50;
/** The lock is taken anew for each batch, and a server that takes this long counts as down. */
const STALE_LOCK_MS = 8000;
const LOCK_POLL_MS = 15;

/** Sends some items from the front of the list, and says how many. It throws to keep them for later. */
export type Sender<Item> = (items: readonly Item[]) => Promise<number>;

/** An item's file name holds all that is needed to order and evict it without reading it. */
function parseName(name: string) {
  const [time = '', , conversation = '', bytes, rank] = name.split('.');
  return {
    name,
    time,
    conversation,
    bytes: Math.max(Number(bytes) || 0, BLOCK_BYTES),
    isMinor: rank === 'minor',
  };
}

const filesIn = (state: LocalState) => state.list('spool').map(parseName);

export const waitingConversations = (state: LocalState) => [
  ...new Set(filesIn(state).map(({ conversation }) => conversation)),
];

let itemsAdded = 0;

export class Spool<Item> {
  readonly #state: LocalState;
  readonly #conversation: string;
  readonly #lock: string;
  /** Items that the disk would not take. They get one try, in this process. */
  readonly #unsaved: Item[] = [];

  constructor(state: LocalState, conversation: string) {
    this.#state = state;
    this.#conversation = conversation;
    this.#lock = `${conversation}.lock`;
  }

  /** `at` is when the event happened, as background hooks can overtake each other. Minor items are evicted first. */
  add(item: Item, { at, isMinor }: { at: number; isMinor: boolean }): void {
    const bytes = Buffer.byteLength(JSON.stringify(item));
    const order = `${Math.round(at * 1000)}.${String(itemsAdded++).padStart(9, '0')}-${process.pid}`;
    const name = `${order}.${this.#conversation}.${bytes}.${isMinor ? 'minor' : 'major'}`;
    if (!this.#state.write(`spool/${name}`, item)) this.#unsaved.push(item);
    this.#evict();
  }

  #evict(): void {
    const files = filesIn(this.#state);
    let excess = files.reduce((sum, { bytes }) => sum + bytes, 0) - LIMITS.spoolBytes;
    if (excess <= 0) return;
    for (const { name, bytes, conversation } of files.toSorted((a, b) => +b.isMinor - +a.isMinor)) {
      if (excess <= 0) return;
      excess -= bytes;
      this.#state.remove(`spool/${name}`);
      this.#state.write(`${conversation}.overflowed`, Date.now());
    }
  }

  #names = () =>
    filesIn(this.#state).flatMap(({ name, conversation }) =>
      conversation === this.#conversation ? [`spool/${name}`] : [],
    );

  #takeLock(): boolean {
    if (this.#state.create(this.#lock, process.pid)) return true;
    const holder = this.#state.read<number>(this.#lock);
    const isStale = Math.abs(this.#state.ageMs(this.#lock) ?? 0) > STALE_LOCK_MS;
    if (!isStale && (holder === undefined || isRunning(holder))) return false;
    this.#state.remove(this.#lock);
    return this.#state.create(this.#lock, process.pid);
  }

  /** An item is removed only after the server has it, so each must be safe to send twice. */
  async #sendBatch(send: Sender<Item>): Promise<void> {
    const batch = this.#names()
      .slice(0, BATCH_ITEMS)
      .flatMap((name) => {
        const item = this.#state.read<Item>(name);
        // A power cut can leave an empty file.
        if (!item) this.#state.remove(name);
        return item ? [{ name, item }] : [];
      });
    if (batch.length === 0) return;
    const sent = await send(batch.map(({ item }) => item));
    for (const { name } of batch.slice(0, sent)) this.#state.remove(name);
  }

  /**
   * Says whether the spool is empty now. With `waits` false it leaves the work to a sender that is
   * already running, which looks again after it has let go of the lock.
   */
  async drain(send: Sender<Item>, { until, waits }: { until: number; waits: boolean }): Promise<boolean> {
    while (this.#names().length > 0) {
      if (Date.now() >= until) return false;
      if (this.#takeLock()) await this.#sendBatch(send).finally(() => this.#state.remove(this.#lock));
      else if (waits) await sleep(LOCK_POLL_MS);
      else return false;
    }
    while (this.#unsaved.length > 0) this.#unsaved.splice(0, await send(this.#unsaved));
    return true;
  }
}

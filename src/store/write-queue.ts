import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '../domain/activity/event.ts';
import { Refusal, unavailable } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import type { Client, Database } from './database.ts';
import { Transaction } from './transaction.ts';

/** How long a write may wait in the queue and for the lock. */
const DEADLINE_MS = 3000;
const BUSY_RETRY_MS = 15;
/** These bound how long one commit holds the lock and, on SQLite, the event loop. */
const GROUP_WRITES = 256;
const GROUP_BYTES = 1024 * 1024;
const GATHERING_TICKS = 8;
const TRANSACTION_OPTIONS = { maxWait: DEADLINE_MS, timeout: 60_000 };

/**
 * Applies consecutive writes of one kind with shared statements, and gives one result for each.
 * A Refusal in a result's place fails that write alone, so it must have stored nothing.
 */
export type Applier<Input, Result> = (tx: Transaction, inputs: Input[]) => Promise<(Result | Refusal)[]>;

interface Write {
  /** Null for a write outside any mind, such as making one. Its input is then the work itself. */
  readonly mindId: number | null;
  readonly apply: Applier<never, unknown> | null;
  readonly input: unknown;
  readonly bytes: number;
  readonly deadline: number;
  readonly resolve: (result: never) => void;
  readonly reject: (error: unknown) => void;
}

type Settlement = () => void;

export interface WriteQueueOptions {
  readonly clock: () => number;
  readonly onCommit: (mindId: number, events: readonly Event[]) => void;
}

/**
 * Group commit: the writes that arrive during one commit share the next, and its fsync.
 * None is acknowledged before its commit, and one that fails does not take the others with it.
 */
export class WriteQueue {
  readonly #database: Database;
  readonly #options: WriteQueueOptions;
  /** Writes that need the same lock stand in one line. A line exists while it has work. */
  readonly #lines = new Map<number | null, { waiting: Write[]; done: Promise<void> }>();
  #waiting = 0;
  #waitingBytes = 0;
  #isClosed = false;

  constructor(database: Database, options: WriteQueueOptions) {
    this.#database = database;
    this.#options = options;
  }

  get waiting(): number {
    return this.#waiting;
  }

  add<Input, Result>(
    mindId: number,
    apply: Applier<Input, Result>,
    input: Input,
    bytes: number,
  ): Promise<Result> {
    return this.#enqueue({ mindId, apply, input, bytes });
  }

  addUnscoped<Result>(work: (db: Client) => Promise<Result>): Promise<Result> {
    return this.#enqueue({ mindId: null, apply: null, input: work, bytes: 0 });
  }

  /** Finishes the writes in line and refuses new ones. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#lines.values()].map((line) => line.done));
  }

  #enqueue<Result>({ mindId, apply, input, bytes }: Omit<Write, 'deadline' | 'resolve' | 'reject'>) {
    return new Promise<Result>((resolve, reject) => {
      if (this.#isClosed) throw unavailable('The server is shutting down.');
      if (this.#waiting >= LIMITS.waitingWrites || this.#waitingBytes + bytes > LIMITS.waitingWriteBytes) {
        throw overloaded();
      }
      this.#waiting += 1;
      this.#waitingBytes += bytes;
      const write = {
        mindId,
        apply,
        input,
        bytes,
        deadline: performance.now() + DEADLINE_MS,
        resolve,
        reject,
      };
      const lock = this.#database.dialect.locksPerMind ? mindId : null;
      const line = this.#lines.get(lock);
      if (line) {
        line.waiting.push(write);
      } else {
        const waiting = [write];
        this.#lines.set(lock, { waiting, done: this.#work(lock, waiting) });
      }
    });
  }

  async #work(lock: number | null, waiting: Write[]): Promise<void> {
    do {
      await arrivals(waiting);
      const group = takeGroup(waiting);
      try {
        const settlements = await this.#commit(group);
        this.#leave(group);
        for (const settle of settlements) settle();
      } catch (error) {
        await this.#recover(error, group, waiting);
      }
    } while (waiting.length > 0);
    this.#lines.delete(lock);
  }

  async #recover(error: unknown, group: Write[], waiting: Write[]): Promise<void> {
    const trouble = this.#database.dialect.troubleOf(error);
    if (trouble === 'BUSY') waiting.unshift(...group);
    else this.#fail(group, trouble ? unavailable('The database cannot be written to.', error) : error);
    if (!trouble) return;

    const now = performance.now();
    const patient = waiting.findIndex((write) => write.deadline > now);
    const overdue = waiting.splice(0, patient === -1 ? waiting.length : patient);
    const cause =
      trouble === 'BUSY' ? 'Another process holds the write lock.' : 'The database cannot be written to.';
    this.#fail(overdue, unavailable(cause, error));
    if (trouble === 'BUSY') await sleep(BUSY_RETRY_MS);
  }

  #fail(writes: readonly Write[], error: unknown): void {
    this.#leave(writes);
    for (const write of writes) write.reject(error);
  }

  #leave(writes: readonly Write[]): void {
    this.#waiting -= writes.length;
    for (const write of writes) this.#waitingBytes -= write.bytes;
  }

  async #commit(group: readonly Write[]): Promise<Settlement[]> {
    const { writer, dialect } = this.#database;
    const transactions: Transaction[] = [];
    const settlements: Settlement[] = [];
    await writer.$transaction(async (db) => {
      for (const [mindId, writes] of byMind(group)) {
        if (mindId === null) {
          for (const { input, resolve } of writes) {
            const result = await (input as (db: Client) => Promise<never>)(db);
            settlements.push(() => resolve(result));
          }
          continue;
        }
        const tx = await Transaction.begin({ db, dialect, mindId }, this.#options.clock());
        for (const run of runsOf(writes)) settlements.push(...(await applyRun(tx, run)));
        await tx.storeEvents();
        transactions.push(tx);
      }
    }, TRANSACTION_OPTIONS);
    const announcements = transactions
      .filter((tx) => tx.events.length > 0)
      .map((tx) => () => this.#options.onCommit(tx.mindId, tx.events));
    return [...announcements, ...settlements];
  }
}

const overloaded = () =>
  new Refusal(
    'LIMIT_EXCEEDED',
    `Too many writes are waiting: the limit is ${LIMITS.waitingWrites} writes or ` +
      `${LIMITS.waitingWriteBytes} bytes. Nothing was stored. Wait a moment and retry.`,
    { limit: 'waitingWrites', retryable: true },
  );

/** Requests that have already arrived are read first, and join the commit. Nothing waits on a timer. */
async function arrivals(waiting: readonly Write[]): Promise<void> {
  for (let tick = 0, seen = 0; tick < GATHERING_TICKS && waiting.length > seen; tick++) {
    seen = waiting.length;
    await nextTick();
  }
}

/** An unscoped write has no savepoint, so it commits alone. */
function takeGroup(waiting: Write[]): Write[] {
  let bytes = 0;
  const end = waiting.findIndex((write, index) => {
    bytes += write.bytes;
    const isAlone = write.mindId === null || waiting[0]?.mindId === null;
    return index > 0 && (isAlone || index >= GROUP_WRITES || bytes > GROUP_BYTES);
  });
  return waiting.splice(0, end === -1 ? waiting.length : end);
}

function byMind(group: readonly Write[]): Map<number | null, Write[]> {
  const minds = new Map<number | null, Write[]>();
  for (const write of group) {
    const writes = minds.get(write.mindId);
    if (writes) writes.push(write);
    else minds.set(write.mindId, [write]);
  }
  return minds;
}

/** Only consecutive writes are batched, so a mind's writes apply in the order in which they arrived. */
function runsOf(writes: readonly Write[]): Write[][] {
  const runs: Write[][] = [];
  for (const write of writes) {
    const run = runs.at(-1);
    if (run?.[0]?.apply === write.apply) run.push(write);
    else runs.push([write]);
  }
  return runs;
}

async function applyRun(tx: Transaction, run: readonly Write[]): Promise<Settlement[]> {
  const apply = run[0]?.apply as Applier<unknown, never>;
  const inputs = run.map((write) => write.input);
  const outcome = await tx.isolate(() => apply(tx, inputs));
  if ('result' in outcome) {
    return run.map((write, index) => () => {
      const result = outcome.result[index];
      if (result instanceof Refusal) write.reject(result);
      else write.resolve(result as never);
    });
  }
  if (run.length === 1) return run.map((write) => () => write.reject(outcome.error));

  // A shared statement failed. Applied one by one, only the write that caused it fails.
  const settlements: Settlement[] = [];
  for (const write of run) settlements.push(...(await applyRun(tx, [write])));
  return settlements;
}

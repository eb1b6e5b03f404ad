import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '../domain/activity/event.ts';
import { Refusal, unavailable } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import type { MindClocks } from './clock.ts';
import type { Client, Database } from './database.ts';
import { yieldAfter } from './round-robin.ts';
import { Transaction } from './transaction.ts';

/** How long a write may wait in the queue and for the lock. */
const DEADLINE_MS = 3000;
/** With this little of it left, our own background rewrite is abandoned, so that it never fails a write. */
const PATIENCE_LEFT_MS = 1500;
const BUSY_RETRY_MS = 15;
/** These bound how long one commit holds the lock and, on SQLite, the event loop. */
const GROUP_WRITES = 256;
export const GROUP_BYTES = 1536 * 1024;
/** A mind with no more than this waiting is quiet. */
const QUIET_WRITES = 16;
const QUIET_BYTES = 64 * 1024;
/** SQLite never gives up the event loop, so a long commit pauses this often for reads, such as the gate's. */
const SLICE_MS = 4;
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
  deadline: number;
  readonly resolve: (result: never) => void;
  readonly reject: (error: unknown) => void;
}

/** The writes that need one lock, by mind. The map's order is the rotation: a mind that is served goes last. */
type Line = Map<number | null, Write[]>;

/** What is waiting or being committed. */
interface Load {
  writes: number;
  bytes: number;
}

type Settlement = () => void;

export interface WriteQueueOptions {
  readonly clocks: MindClocks;
  readonly onCommit: (mindId: number, events: readonly Event[]) => void;
}

/**
 * Group commit: the writes that arrive during one commit share the next, and its fsync.
 * None is acknowledged before its commit, and one that fails does not take the others with it.
 * A mind's writes apply in order, and minds are served round-robin.
 */
export class WriteQueue {
  readonly #database: Database;
  readonly #options: WriteQueueOptions;
  /** By lock: one for each mind on PostgreSQL, one for all on SQLite. A line exists while it has work. */
  readonly #lines = new Map<number | null, { line: Line; done: Promise<void> }>();
  readonly #total: Load = { writes: 0, bytes: 0 };
  readonly #loads = new Map<number | null, Load>();
  #isClosed = false;

  constructor(database: Database, options: WriteQueueOptions) {
    this.#database = database;
    this.#options = options;
  }

  get waiting(): number {
    return this.#total.writes;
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
      if (!this.#hasRoom(mindId, bytes)) throw overloaded();
      const write = {
        mindId,
        apply,
        input,
        bytes,
        deadline: performance.now() + DEADLINE_MS,
        resolve,
        reject,
      };
      this.#count(write, 1);
      const lock = this.#database.dialect.locksPerMind ? mindId : null;
      const line: Line = this.#lines.get(lock)?.line ?? new Map();
      addTo(line, write);
      if (!this.#lines.has(lock)) this.#lines.set(lock, { line, done: this.#work(lock, line) });
    });
  }

  /** When the queue is full, a mind that holds less than an equal share of it still gets in. */
  #hasRoom(mindId: number | null, bytes: number): boolean {
    const fits = (load: Load, shares: number) =>
      load.writes < LIMITS.waitingWrites / shares && load.bytes + bytes <= LIMITS.waitingWriteBytes / shares;
    if (fits(this.#total, 1)) return true;
    const own = this.#loads.get(mindId);
    return own ? fits(own, this.#loads.size) : fits({ writes: 0, bytes: 0 }, this.#loads.size + 1);
  }

  #count({ mindId, bytes }: Write, sign: 1 | -1): void {
    const own = this.#loads.get(mindId) ?? { writes: 0, bytes: 0 };
    for (const load of [own, this.#total]) {
      load.writes += sign;
      load.bytes += sign * bytes;
    }
    if (own.writes > 0) this.#loads.set(mindId, own);
    else this.#loads.delete(mindId);
  }

  async #work(lock: number | null, line: Line): Promise<void> {
    let wasQuiet = true;
    do {
      await arrivals(line);
      const { minds, areQuiet } = nextMinds(line, wasQuiet);
      wasQuiet = areQuiet;
      const group = takeGroup(line, minds);
      const start = performance.now();
      try {
        const settlements = await this.#commit(group);
        for (const write of group) this.#count(write, -1);
        for (const settle of settlements) settle();
      } catch (error) {
        await this.#recover(error, group, line);
      }
      // Node accepts one connection a tick, and each hook has its own. Without this they would get in one a commit.
      await yieldAfter(start);
    } while (line.size > 0);
    this.#lines.delete(lock);
  }

  /** A busy lock is tried again until each write's deadline. */
  async #recover(error: unknown, group: Write[], line: Line): Promise<void> {
    const trouble = this.#database.dialect.troubleOf(error);
    const cause =
      trouble === 'BUSY' ? 'Another process holds the write lock.' : 'The database cannot be written to.';
    if (trouble !== 'BUSY') this.#fail(group, trouble ? unavailable(cause, error) : error);
    if (!trouble) return;

    const now = performance.now();
    const waiting = [...(trouble === 'BUSY' ? group : []), ...[...line.values()].flat()];
    const { erasure } = this.#database;
    if (erasure?.isInsisting) for (const write of waiting) write.deadline = now + DEADLINE_MS;
    else if (waiting.some((write) => write.deadline - now < PATIENCE_LEFT_MS)) erasure?.giveWay();
    line.clear();
    for (const write of waiting) if (write.deadline > now) addTo(line, write);
    this.#fail(
      waiting.filter((write) => write.deadline <= now),
      unavailable(cause, error),
    );
    if (trouble === 'BUSY') await sleep(BUSY_RETRY_MS);
  }

  #fail(writes: readonly Write[], error: unknown): void {
    for (const write of writes) {
      this.#count(write, -1);
      write.reject(error);
    }
  }

  /** A savepoint copies every page that changes under it. A lone run needs none: it can fail with the commit. */
  async #commit(group: readonly Write[]): Promise<Settlement[]> {
    if (runsOf(group).length > 1) return this.#transact(group, applyInSavepoint);
    let isApplied = false;
    try {
      return await this.#transact(group, async (tx, run) => {
        const settlements = await applyRun(tx, run);
        isApplied = true;
        return settlements;
      });
    } catch (error) {
      // A COMMIT that reports an error may still have happened, so it is never repeated.
      if (isApplied || group.length === 1 || this.#database.dialect.troubleOf(error)) throw error;
      return this.#transact(group, applyInSavepoint);
    }
  }

  async #transact(group: readonly Write[], apply: typeof applyRun): Promise<Settlement[]> {
    const { writer, dialect } = this.#database;
    const byMind: Line = new Map();
    for (const write of group) addTo(byMind, write);
    const transactions: Transaction[] = [];
    const settlements: Settlement[] = [];
    await writer.$transaction(async (db) => {
      let sliceStart = performance.now();
      for (const [mindId, writes] of byMind) {
        if (mindId === null) {
          for (const { input, resolve } of writes) {
            const result = await (input as (db: Client) => Promise<never>)(db);
            settlements.push(() => resolve(result));
          }
          continue;
        }
        const tx = await Transaction.begin({ db, dialect, mindId }, this.#options.clocks);
        for (const run of runsOf(writes)) {
          if (performance.now() - sliceStart > SLICE_MS) {
            await yieldAfter(sliceStart);
            sliceStart = performance.now();
          }
          settlements.push(...(await apply(tx, run)));
        }
        await tx.storeEvents();
        transactions.push(tx);
      }
    }, TRANSACTION_OPTIONS);
    for (const { mindId, reading, events } of transactions) {
      this.#options.clocks.accept(mindId, reading, events.length > 0 ? reading.now : 0);
    }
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

const bytesOf = (writes: readonly Write[]) => writes.reduce((sum, write) => sum + write.bytes, 0);

function addTo(line: Line, write: Write): void {
  const writes = line.get(write.mindId);
  if (writes) writes.push(write);
  else line.set(write.mindId, [write]);
}

/** Requests that have already arrived are read first, and join the commit. Nothing waits on a timer. */
async function arrivals(line: Line): Promise<void> {
  const count = () => [...line.values()].reduce((sum, writes) => sum + writes.length, 0);
  for (let tick = 0, seen = 0; tick < GATHERING_TICKS && count() > seen; tick++) {
    seen = count();
    await nextTick();
  }
}

/**
 * Quiet minds share a commit, and a busy mind has one to itself. Quiet minds follow every busy one, so a
 * small write waits for one large commit at most.
 */
function nextMinds(line: Line, wasQuiet: boolean): { minds: (number | null)[]; areQuiet: boolean } {
  const quiet = [...line]
    .filter(
      ([mindId, writes]) =>
        mindId !== null && writes.length <= QUIET_WRITES && bytesOf(writes) <= QUIET_BYTES,
    )
    .map(([mindId]) => mindId);
  const [first = null] = line.keys();
  const areQuiet = quiet.length > 0 && (!wasQuiet || quiet[0] === first);
  return { minds: areQuiet ? quiet : [first], areQuiet };
}

/** Takes the minds' oldest writes, as many as fit one commit. An unscoped write has no savepoint, so it goes alone. */
function takeGroup(line: Line, minds: readonly (number | null)[]): Write[] {
  const group: Write[] = [];
  let bytes = 0;
  for (const mindId of minds) {
    const writes = line.get(mindId) ?? [];
    const before = group.length;
    for (const write of writes) {
      bytes += write.bytes;
      if (group.length > 0 && (mindId === null || group.length >= GROUP_WRITES || bytes > GROUP_BYTES)) break;
      group.push(write);
    }
    if (group.length === before) break;
    writes.splice(0, group.length - before);
    line.delete(mindId);
    if (writes.length > 0) line.set(mindId, writes);
  }
  return group;
}

/** Only consecutive writes are batched, so a mind's writes apply in the order in which they arrived. */
function runsOf(writes: readonly Write[]): Write[][] {
  const runs: Write[][] = [];
  for (const write of writes) {
    const run = runs.at(-1);
    if (run?.[0]?.apply === write.apply && run[0].mindId === write.mindId) run.push(write);
    else runs.push([write]);
  }
  return runs;
}

async function applyRun(tx: Transaction, run: readonly Write[]): Promise<Settlement[]> {
  const apply = run[0]?.apply as Applier<unknown, never>;
  const results = await apply(
    tx,
    run.map((write) => write.input),
  );
  return run.map((write, index) => () => {
    const result = results[index];
    if (result instanceof Refusal) write.reject(result);
    else write.resolve(result as never);
  });
}

async function applyInSavepoint(tx: Transaction, run: readonly Write[]): Promise<Settlement[]> {
  const outcome = await tx.isolate(() => applyRun(tx, run));
  if ('result' in outcome) return outcome.result;
  if (run.length === 1) return run.map((write) => () => write.reject(outcome.error));

  // A shared statement failed. Applied one by one, only the write that caused it fails.
  const settlements: Settlement[] = [];
  for (const write of run) settlements.push(...(await applyInSavepoint(tx, [write])));
  return settlements;
}

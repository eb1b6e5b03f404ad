import { Budget } from '../domain/budget.ts';
import { limitExceeded, Refusal } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import { ParseQueue } from './parse-queue.ts';

/** A reply up to this size is not counted, so that a mind's small calls never wait for its large ones. */
const SMALL_REPLY_BYTES = 256 * 1024;
/** Past this a read reserves room for the largest reply at once, so an abandoned one has loaded no more. */
const MOST_WASTED_BYTES = 1024 * 1024;
const LONGEST_WAIT_MS = 20_000;
/** Ends a transfer that trickles. One that stops altogether is ended sooner, by the socket's timeout. */
const LONGEST_LEASE_MS = 120_000;

/** The account of callers with no key, who can only read the schema. No mind has this id. */
export const NO_MIND = 0;

/** What the memory is held for: an HTTP response, or a websocket's connection. */
interface Holder {
  readonly closed: boolean;
  readonly writableLength: number;
  once(event: 'close', listener: () => void): unknown;
  off(event: 'close', listener: () => void): unknown;
  destroy(): unknown;
}

const tooBusy = () =>
  new Refusal(
    'LIMIT_EXCEEDED',
    'Too many large uploads or unread replies are in flight. Finish or close some, then retry.',
    { limit: 'bytesInFlight', retryable: true },
  );

const storedButNotSent = () =>
  limitExceeded(
    'bytesInFlight',
    'The write was stored, but its result cannot be sent: too many large replies are unread. Read it with a query.',
  );

/**
 * Counts the bytes of large uploads and replies, which stay in memory for as long as a client takes over them.
 * Each mind has a share, so that one mind's stalled clients leave room for the others.
 */
export class MemoryInFlight {
  readonly #byMind = new Map<number, number>();
  total = 0;
  /** Each is called when memory is freed, in the order of arrival. */
  readonly waiting = new Set<() => void>();
  readonly parseQueue = new ParseQueue();

  /** `overdraft` raises both limits. */
  hasRoom(mindId: number, bytes: number, overdraft = 0): boolean {
    return (
      (this.#byMind.get(mindId) ?? 0) + bytes <= LIMITS.bytesInFlightPerMind + overdraft &&
      this.total + bytes <= LIMITS.bytesInFlight + overdraft
    );
  }

  /** Negative bytes are freed. */
  add(mindId: number, bytes: number): void {
    this.#byMind.set(mindId, (this.#byMind.get(mindId) ?? 0) + bytes);
    this.total += bytes;
    if (bytes < 0) for (const tryAgain of this.waiting) tryAgain();
  }
}

/** The memory that one upload or reply holds. It is freed by `release`, or when the holder closes. */
export class Lease {
  readonly #memory: MemoryInFlight;
  readonly #holder: Holder;
  #mindId = NO_MIND;
  #bytes = 0;
  #deadline: NodeJS.Timeout | undefined;

  constructor(memory: MemoryInFlight, holder: Holder) {
    this.#memory = memory;
    this.#holder = holder;
  }

  /** Waits until the mind has room for this many bytes, and takes it in place of what was held. */
  acquire(mindId: number, bytes: number): Promise<void> {
    this.release();
    this.#mindId = mindId;
    return new Promise((resolve, reject) => {
      const end = (refusal?: Refusal) => {
        this.#memory.waiting.delete(attempt);
        clearTimeout(timeout);
        if (refusal) reject(refusal);
        else resolve();
      };
      const attempt = () => {
        if (this.growTo(bytes)) end();
        else if (this.#holder.closed) end(tooBusy());
      };
      const timeout = setTimeout(() => end(tooBusy()), LONGEST_WAIT_MS).unref();
      this.#memory.waiting.add(attempt);
      attempt();
    });
  }

  /**
   * Runs a call under a budget that also takes memory for its reply, before the text is loaded. A read that finds
   * no room is abandoned, and run again once there is room for the largest reply. A write cannot be run again,
   * so it may overdraw by the mind's share.
   */
  async run<Result>(
    mindId: number,
    { writes }: { writes: boolean },
    call: (budget: MeteredBudget) => Promise<Result>,
  ): Promise<Result> {
    this.#mindId = mindId;
    const reserve = (bytes: number) => {
      if (bytes <= SMALL_REPLY_BYTES) return true;
      if (writes) return this.growTo(bytes, LIMITS.bytesInFlightPerMind);
      return this.growTo(bytes <= MOST_WASTED_BYTES ? bytes : LIMITS.responseBytes);
    };
    for (;;) {
      const budget = new MeteredBudget(reserve);
      try {
        const result = await call(budget);
        if (!budget.foundNoRoom) {
          if (budget.replyBytes < this.#bytes) this.#hold(budget.replyBytes);
          return result;
        }
      } catch (error) {
        if (!budget.foundNoRoom) throw error;
      }
      if (writes) throw storedButNotSent();
      await this.acquire(mindId, LIMITS.responseBytes);
    }
  }

  /** Corrects the estimate to what really waits on the socket: JSON escapes can make that several times as much. */
  readonly settle = () => {
    const { writableLength, closed } = this.#holder;
    this.#hold(writableLength > SMALL_REPLY_BYTES && !closed ? writableLength : 0);
  };

  readonly release = () => this.#hold(0);

  /** For an upload that has arrived whole. Its memory stays counted while it waits. */
  waitToParse(): Promise<void> {
    return this.#memory.parseQueue.admit(this.#mindId);
  }

  /** Takes room for this many bytes in all, if there is any now. */
  growTo(bytes: number, overdraft = 0): boolean {
    if (this.#holder.closed) return false;
    if (bytes <= this.#bytes) return true;
    if (!this.#memory.hasRoom(this.#mindId, bytes - this.#bytes, overdraft)) return false;
    this.#hold(bytes);
    return true;
  }

  #hold(bytes: number): void {
    const before = this.#bytes;
    if (bytes === before) return;
    this.#bytes = bytes;
    if (before === 0) {
      this.#holder.once('close', this.release);
      this.#deadline = setTimeout(() => this.#holder.destroy(), LONGEST_LEASE_MS).unref();
    } else if (bytes === 0) {
      this.#holder.off('close', this.release);
      clearTimeout(this.#deadline);
    }
    this.#memory.add(this.#mindId, bytes - before);
  }
}

export class MeteredBudget extends Budget {
  replyBytes = 0;
  foundNoRoom = false;
  readonly #reserve: (bytes: number) => boolean;
  /** Parsed input counts against the budget, but is no part of the reply. */
  #isReading = false;

  constructor(reserve: (bytes: number) => boolean) {
    super();
    this.#reserve = reserve;
  }

  override spend(bytes: number): void {
    super.spend(bytes);
    if (!this.#isReading) this.expectReplyOf(this.replyBytes + bytes);
  }

  override spendOnReading(text: string): void {
    this.#isReading = true;
    try {
      super.spendOnReading(text);
    } finally {
      this.#isReading = false;
    }
  }

  expectReplyOf(bytes: number): void {
    this.replyBytes = Math.max(this.replyBytes, bytes);
    this.foundNoRoom ||= !this.#reserve(this.replyBytes);
    if (this.foundNoRoom) throw tooBusy();
  }
}

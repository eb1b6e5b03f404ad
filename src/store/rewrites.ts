import type { Logger } from 'pino';
import type { Erasure } from './database.ts';

const QUIET_MS = 5000;
/** A server that is never quiet tries anyway this often. */
const LONGEST_WAIT_MS = 3_600_000;
/** Once it has given way for this long, it runs to its end, and writes wait. */
const LONGEST_YIELDING_MS = 24 * 3_600_000;
/** A rewrite is followed by a rest this many times as long, so steady deleting costs 2% of the time at most. */
const REST_FACTOR = 50;

/** Chooses when a large database is rewritten after a delete. */
export class Rewrites {
  readonly #erasure: Erasure;
  readonly #clock: () => number;
  #activeAt: number;
  #triedAt: number;
  #firstGaveWayAt: number | null = null;
  #restMs = 0;
  #quietMs = QUIET_MS;

  constructor(erasure: Erasure, clock: () => number) {
    this.#erasure = erasure;
    this.#clock = clock;
    this.#activeAt = clock();
    this.#triedAt = clock();
  }

  noteActivity(): void {
    this.#activeAt = this.#clock();
  }

  async runIfDue(log: Logger, stopping: AbortSignal): Promise<void> {
    // A clock that was set back must not postpone it.
    const since = (time: number) => Math.abs(this.#clock() - time);
    const isQuiet = since(this.#activeAt) >= this.#quietMs || since(this.#triedAt) >= LONGEST_WAIT_MS;
    if (!isQuiet || since(this.#triedAt) < this.#restMs) return;
    if (!this.#erasure.needsRewrite()) {
      this.#firstGaveWayAt = null;
      return;
    }
    const insists = this.#firstGaveWayAt !== null && since(this.#firstGaveWayAt) >= LONGEST_YIELDING_MS;

    const start = performance.now();
    const outcome = await this.#erasure.rewrite(stopping, insists).catch((error: Error) => error);
    const ms = Math.round(performance.now() - start);
    this.#triedAt = this.#clock();
    this.#firstGaveWayAt = outcome === true ? null : (this.#firstGaveWayAt ?? this.#triedAt);
    this.#restMs = outcome instanceof Error ? LONGEST_WAIT_MS : REST_FACTOR * ms;
    // After an interruption, only a longer silence is likely to last long enough.
    this.#quietMs = outcome === true ? QUIET_MS : Math.min(2 * this.#quietMs, LONGEST_WAIT_MS);

    if (outcome instanceof Error)
      log.warn({ err: outcome }, 'A vacuum failed, and will be tried again in an hour');
    else if (outcome) log.info({ ms }, 'Vacuumed the database, so no deleted text is left in it');
    else log.info({ ms }, 'A vacuum gave way to other work, and will be tried again');
  }
}

import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';

/** A small call needs about this many ticks of the event loop, from its connection to its answer. */
const TICKS_PER_CALL = 16;
/** After a longer slice the mind rests, since a call that waits on PostgreSQL needs time and not just ticks. */
const LONG_SLICE_MS = 20;
const REST_PER_SLICE = 0.25;

/**
 * Follows heavy work that began at `start`, so that a small call can finish before more of it begins. Idle
 * ticks take microseconds; busy ones are granted for as long as the work took.
 */
export async function yieldAfter(start: number): Promise<void> {
  const until = 2 * performance.now() - start;
  for (let tick = 0; tick < TICKS_PER_CALL && performance.now() < until; tick++) await nextTick();
}

interface Queue {
  length: number;
  /** Settles when the mind may run its next slice. */
  tail: Promise<unknown>;
}

/** Runs slices of heavy work: one at a time for each mind, and the minds in rotation, one a tick. */
export class RoundRobin {
  readonly #queues = new Map<number, Queue>();
  /** Each mind has at most one slice waiting here, so first in, first out is a rotation. */
  #admission: Promise<void> = Promise.resolve();

  async run<Result>(mindId: number, slice: () => Result | Promise<Result>): Promise<Result> {
    const queue = this.#queues.get(mindId) ?? { length: 0, tail: Promise.resolve() };
    if (queue.length >= LIMITS.waitingReads) throw tooManyReads();
    this.#queues.set(mindId, queue);
    queue.length += 1;

    let start = 0;
    const result = queue.tail.then(async () => {
      this.#admission = this.#admission.then(() => nextTick());
      await this.#admission;
      start = performance.now();
      return slice();
    });
    queue.tail = Promise.allSettled([result]).then(async () => {
      const took = performance.now() - start;
      await yieldAfter(start);
      if (took > LONG_SLICE_MS) await sleep(took * REST_PER_SLICE);
      queue.length -= 1;
      if (queue.length === 0) this.#queues.delete(mindId);
    });
    return result;
  }
}

const tooManyReads = () =>
  new Refusal(
    'LIMIT_EXCEEDED',
    `Too many heavy reads of this mind are waiting: the limit is ${LIMITS.waitingReads}. Wait a moment and retry.`,
    { limit: 'waitingReads', retryable: true },
  );

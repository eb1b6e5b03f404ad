import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';

/** After each body, other work gets this many times as long as the body took. */
const REST_PER_BODY = 4;
/** A body's time includes whatever else ran in its tick, which may be a whole commit. */
const LONGEST_REST_MS = 100;

/**
 * Spaces out the parsing and checking of large bodies, which cannot be cut into slices. Without it, a burst
 * of them would run back to back and hold up every small call. Minds are served round-robin.
 */
export class ParseQueue {
  /** By mind: settles when its last body has had its time. */
  readonly #tails = new Map<number, Promise<void>>();
  /** Each mind has at most one body waiting here, so first in, first out is a rotation. */
  #rotation: Promise<void> = Promise.resolve();

  /** Resolves when the caller may parse its body. */
  admit(mindId: number): Promise<void> {
    return new Promise((admit) => {
      const joinRotation = () => {
        this.#rotation = this.#rotation.then(async () => {
          const start = performance.now();
          admit();
          await nextTick();
          await sleep(Math.min(REST_PER_BODY * (performance.now() - start), LONGEST_REST_MS));
        });
        return this.#rotation;
      };
      this.#tails.set(mindId, this.#tails.get(mindId)?.then(joinRotation) ?? joinRotation());
    });
  }
}

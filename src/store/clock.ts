import type { Scope } from './database.ts';
import { type ColumnOf, raw } from './rows.ts';

/** A step back of this server's own clock that is smaller than this is waited out. */
const OWN_STEP_MS = 10_000;
/** So is a stored time that is ahead by less than this: another server's clock may run fast. */
const SKEW_MS = 5 * 60_000;
/** How far the stored time may trail a time at which a read judged a deadline. */
const UNSAVED_MS = 5000;

/** Every column that holds a time at which something expires. */
const DEADLINES: readonly ColumnOf[] = [
  ['Approval', 'expiresAt'],
  ['Worklog', 'claimExpiresAt'],
  ['Worklog', 'claimDueAt'],
  ['Worklog', 'claimQuietUntil'],
  ['DeletedClaim', 'heldUntil'],
  ['Thread', 'lockedUntil'],
  ['Thread', 'yoloExpiresAt'],
  ['Thread', 'cardsUntil'],
];

export interface Reading {
  readonly now: number;
  /** How far the clock was set back since the mind's last reading; usually 0. */
  readonly setBackMs: number;
  readonly wall: number;
  /** The monotonic clock at that moment, which shows how much time has really passed since. */
  readonly monotonic: number;
}

/**
 * Each mind's time. It follows the wall clock, but stands still through a small step back. After a large one
 * it follows at once, and a write first moves the mind's deadlines back by as much: what had expired stays
 * expired, and the rest keeps its remaining time.
 */
export class MindClocks {
  readonly #wallClock: () => number;
  readonly #minds = new Map<number, { last: Reading; savedAt: number }>();

  constructor(wallClock: () => number) {
    this.#wallClock = wallClock;
  }

  /** The minds whose time this process has read. */
  get mindIds(): number[] {
    return [...this.#minds.keys()];
  }

  knows(mindId: number): boolean {
    return this.#minds.has(mindId);
  }

  /** `storedAt` is the time in the mind's row, if the caller has read it. */
  read(mindId: number, storedAt = 0): Reading {
    const [wall, monotonic] = [this.#wallClock(), performance.now()];
    const last = this.#minds.get(mindId)?.last;
    const ownStep = last ? Math.ceil(last.wall + (monotonic - last.monotonic) - wall) : 0;
    const held = Math.max(wall, storedAt, last?.now ?? 0);
    return ownStep > OWN_STEP_MS || held - wall > SKEW_MS
      ? { now: wall, setBackMs: Math.max(ownStep, held - wall), wall, monotonic }
      : { now: held, setBackMs: 0, wall, monotonic };
  }

  /**
   * Makes a reading the mind's latest. One with a step back counts only once its write has committed.
   * `storedAt` is a time that the mind's row is known to hold, or 0.
   */
  accept(mindId: number, reading: Reading, storedAt: number): void {
    const known = reading.setBackMs > 0 ? undefined : this.#minds.get(mindId);
    this.#minds.set(mindId, {
      last: known && known.last.monotonic > reading.monotonic ? known.last : reading,
      savedAt: Math.max(known?.savedAt ?? 0, storedAt),
    });
  }

  /** True at most every few seconds: the caller then stores the time, so that it outlasts a crash. */
  takeSave(mindId: number): boolean {
    const mind = this.#minds.get(mindId);
    if (!mind || mind.last.now - mind.savedAt < UNSAVED_MS) return false;
    mind.savedAt = mind.last.now;
    return true;
  }
}

export async function moveDeadlinesBack({ db, mindId }: Scope, { now, setBackMs }: Reading): Promise<void> {
  for (const [table, name] of DEADLINES) {
    const column = raw(`"${name}"`);
    await db.$executeRaw`
      UPDATE ${raw(`"${table}"`)}
      SET ${column} = CASE WHEN ${column} > ${now + setBackMs} THEN ${column} - ${setBackMs} ELSE ${now} END
      WHERE "mindId" = ${mindId} AND ${column} > ${now}`;
  }
}

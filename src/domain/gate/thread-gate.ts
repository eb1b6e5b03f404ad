import { badInput } from '../errors.ts';
import type { Maybe } from '../input.ts';

export interface YoloWindow {
  readonly threadId: string;
  readonly openedBy: string;
  readonly openedAt: number;
  /** Null: it does not expire. */
  readonly expiresAt: number | null;
}

/** The gate's side of a thread. Turns set the first four facts, and the gate keeps the last two. */
export interface ThreadGate {
  readonly threadId: string;
  readonly latestTurnId: string | null;
  /** How many messages a person has sent. A rejection holds until the next one. */
  readonly personTurns: number;
  /** When the clarify lock ends; 0 if there is none. */
  readonly lockedUntil: number;
  /** The model acts on its own recommendation in this turn, so YOLO does not apply. */
  readonly yoloSuspended: boolean;
  readonly yolo: YoloWindow | null;
  /** When its last card expires. After that the gate need not look for cards. */
  readonly cardsUntil: number;
}

export const newThreadGate = (threadId: string): ThreadGate => ({
  threadId,
  latestTurnId: null,
  personTurns: 0,
  lockedUntil: 0,
  yoloSuspended: false,
  yolo: null,
  cardsUntil: 0,
});

export const isLocked = (thread: ThreadGate, now: number) => now < thread.lockedUntil;

export const openWindow = (window: YoloWindow | null, now: number) =>
  window && (window.expiresAt === null || now < window.expiresAt) ? window : null;

/** `longestSeconds` is both the default and the cap; null is no cap. */
export function windowExpiry(
  ttlSeconds: Maybe<number>,
  longestSeconds: number | null,
  now: number,
): number | null {
  if (ttlSeconds != null && !(Number.isInteger(ttlSeconds) && ttlSeconds > 0)) {
    throw badInput(
      `ttlSeconds is ${ttlSeconds}. Send a positive whole number, or leave it out for the default.`,
    );
  }
  const seconds = Math.min(ttlSeconds ?? Infinity, longestSeconds ?? Infinity);
  return seconds === Infinity ? null : now + seconds * 1000;
}

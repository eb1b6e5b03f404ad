import { badInput } from '../errors.ts';
import type { Maybe } from '../input.ts';
import { quoted } from '../text.ts';

export interface YoloWindow {
  readonly threadId: string;
  readonly openedBy: string;
  readonly openedAt: number;
  /** Null: it does not expire. */
  readonly expiresAt: number | null;
}

/** An operator has stopped a thread's tools. */
export interface Hold {
  readonly heldBy: string;
  readonly heldAt: number;
  readonly reason: string | null;
}

/** What the gate reads of a thread. It writes only `yolo` and `cardsUntil`. */
export interface ThreadGate {
  readonly threadId: string;
  readonly latestTurnId: string | null;
  /** How many messages a person has sent. A rejection holds until the next one. */
  readonly personTurns: number;
  /** When the clarify lock ends; 0 if there is none. */
  readonly lockedUntil: number;
  /** The model acts on its own recommendation in this turn, so YOLO does not apply. */
  readonly yoloSuspended: boolean;
  readonly hold: Hold | null;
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
  hold: null,
  yolo: null,
  cardsUntil: 0,
});

/** For the model, so it never says how a hold is released. */
export const holdReason = ({ heldBy, reason }: Hold) =>
  `The operator ${quoted(heldBy)} has put this conversation on hold${reason === null ? '' : `: ${quoted(reason)}`}. ` +
  'Every tool is denied until they release it, so the turn can only end with a report of where the work stands.';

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

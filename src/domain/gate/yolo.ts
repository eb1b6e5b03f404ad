import { badInput } from '../errors.ts';
import type { Maybe } from '../input.ts';

export interface YoloWindow {
  readonly threadId: string;
  readonly openedBy: string;
  readonly openedAt: number;
  /** Null: it does not expire. */
  readonly expiresAt: number | null;
}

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

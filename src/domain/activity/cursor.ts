import { badInput, Refusal } from '../errors.ts';

/**
 * A point in a mind's activity. The stamp is random, drawn for each commit. It tells this history from
 * another that has the same position: another mind's, or the one that a restored backup left behind.
 */
export interface Bookmark {
  readonly position: number;
  readonly stamp: number;
}

export const STAMP_RANGE = 2 ** 48 - 1;

const CURSOR = /^c(0|[1-9]\d{0,14})-([0-9a-f]{12})$/;

export const cursorOf = ({ position, stamp }: Bookmark) =>
  `c${position}-${stamp.toString(16).padStart(12, '0')}`;

export function parseCursor(cursor: string): Bookmark {
  const [, position, stamp] = CURSOR.exec(cursor) ?? [];
  if (position === undefined || stamp === undefined) {
    throw badInput('The cursor is malformed. Send one exactly as this server gave it.');
  }
  return { position: Number(position), stamp: Number.parseInt(stamp, 16) };
}

export const cursorExpired = () =>
  new Refusal(
    'CURSOR_EXPIRED',
    'The cursor is from a history that this database does not hold, or has pruned. ' +
      'Read the current state again and go on from viewer.cursor.',
  );

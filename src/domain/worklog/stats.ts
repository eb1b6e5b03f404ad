import { badField, fieldOverLimit } from '../errors.ts';
import type { Maybe } from '../input.ts';
import { LIMITS } from '../limits.ts';
import type { EntryKind } from './worklog.ts';

/** Buckets start at whole minutes, hours and days of UTC. */
export const BUCKET_MS = { MINUTE: 60_000, HOUR: 3_600_000, DAY: 86_400_000 } as const;
export type BucketSize = keyof typeof BUCKET_MS;

const DEFAULT_BUCKETS = 24;

/** Someone who has written entries. */
export interface Agent {
  readonly name: string;
  readonly entryCount: number;
  /** Of its latest entry. */
  readonly position: number;
  readonly lastActiveAt: number;
}

export interface TimeBucket {
  readonly start: number;
  readonly counts: Readonly<Partial<Record<EntryKind, number>>>;
}

export interface Period {
  /** Both are inclusive. */
  readonly since?: Maybe<number>;
  readonly until?: Maybe<number>;
}

export const isWithin = ({ since, until }: Period, time: number) =>
  time >= (since ?? time) && time <= (until ?? time);

export const bucketStart = (size: BucketSize, time: number) =>
  Math.floor(time / BUCKET_MS[size]) * BUCKET_MS[size];

/** The start of each bucket that the period touches, oldest first. */
export function bucketStarts(size: BucketSize, { since, until }: Period, now: number): number[] {
  const step = BUCKET_MS[size];
  if (since != null && until != null && since > until) throw badField('since', 'is after until. Swap them.');
  const last = bucketStart(size, until ?? now);
  const first = since == null ? last - (DEFAULT_BUCKETS - 1) * step : bucketStart(size, since);
  const length = (last - first) / step + 1;
  if (length > LIMITS.pageSize) {
    const problem = `makes ${length} buckets; the limit is ${LIMITS.pageSize}. Ask for a larger bucket or less time.`;
    throw fieldOverLimit('since', 'pageSize', problem);
  }
  return Array.from({ length }, (_, index) => first + index * step);
}

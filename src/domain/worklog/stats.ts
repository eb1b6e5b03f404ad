import { TZDate } from '@date-fns/tz';
import { badField, fieldOverLimit } from '../errors.ts';
import type { Maybe } from '../input.ts';
import { LIMITS } from '../limits.ts';
import type { EntryKind } from './worklog.ts';

/** Running totals are kept for whole minutes, hours and days of UTC. */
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

/** From `start` up to, but without, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

function readTimeZone(name: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name.trim() }).resolvedOptions().timeZone;
  } catch {
    throw badField('timeZone', 'is unknown. Send an IANA name, such as "Europe/Berlin".');
  }
}

/** Numbers the buckets, so that neighbours differ by one. A day is 23 or 25 hours long when the clocks change. */
function calendar(size: BucketSize, timeZone: string) {
  const step = BUCKET_MS[size];
  if (size !== 'DAY') {
    return {
      numberAt: (time: number) => Math.floor(time / step),
      startOf: (number: number) => number * step,
    };
  }
  return {
    numberAt: (time: number) =>
      Math.floor((time - new TZDate(time, timeZone).getTimezoneOffset() * BUCKET_MS.MINUTE) / step),
    startOf: (number: number) => new TZDate(1970, 0, 1 + number, timeZone).getTime(),
  };
}

/** Each bucket that the period touches, oldest first. */
export function bucketsOf(size: BucketSize, { since, until }: Period, timeZone: string, now: number): Span[] {
  if (since != null && until != null && since > until) throw badField('since', 'is after until. Swap them.');
  const { numberAt, startOf } = calendar(size, readTimeZone(timeZone));
  const last = numberAt(until ?? now);
  const first = since == null ? last - (DEFAULT_BUCKETS - 1) : numberAt(since);
  const length = last - first + 1;
  if (length > LIMITS.pageSize) {
    const problem = `makes ${length} buckets; the limit is ${LIMITS.pageSize}. Ask for a larger bucket or less time.`;
    throw fieldOverLimit('since', 'pageSize', problem);
  }
  const starts = Array.from({ length: length + 1 }, (_, index) => startOf(first + index));
  return starts.slice(1).map((end, index) => ({ start: starts[index] ?? end, end }));
}

/** The fewest runs of running totals that make up a span. A day in India is 30 minutes, 23 hours and 30 minutes. */
export function runsOf(
  { start, end }: Span,
  sizes: readonly BucketSize[] = ['DAY', 'HOUR', 'MINUTE'],
): (Span & { size: BucketSize })[] {
  const [size, ...smaller] = sizes;
  if (!size || start >= end) return [];
  const whole = { start: bucketStart(size, start + BUCKET_MS[size] - 1), end: bucketStart(size, end) };
  if (whole.start >= whole.end) return runsOf({ start, end }, smaller);
  return [
    ...runsOf({ start, end: whole.start }, smaller),
    { ...whole, size },
    ...runsOf({ start: whole.end, end }, smaller),
  ];
}

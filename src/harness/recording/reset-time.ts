// Loaded on demand, when a usage limit has stopped a turn.
import { tzOffset } from '@date-fns/tz';
import { parseDate } from 'chrono-node/en';

const EPOCH_SECONDS = /\|(\d{10})\b/;
const WHEN = /\b(?:resets?|try again|retry)\b(.{1,80})/i;
const ZONE = /\((\w+\/[\w/+-]+|UTC)\)/;

/** The time in "resets 3pm (Europe/Berlin)" or "try again in 2 days 3 hours". With no zone it is this machine's. */
export function resetTimeIn(message: string, now: Date): Date | undefined {
  const epoch = EPOCH_SECONDS.exec(message)?.[1];
  if (epoch) return new Date(Number(epoch) * 1000);
  const phrase = WHEN.exec(message)?.[1] ?? '';
  const zone = ZONE.exec(phrase)?.[1];
  const offset = zone ? tzOffset(zone, now) : Number.NaN;
  const reference = { instant: now, ...(!Number.isNaN(offset) && { timezone: offset }) };
  return parseDate(phrase.replace(ZONE, ''), reference, { forwardDate: true }) ?? undefined;
}

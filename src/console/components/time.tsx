import { tickingNow } from '../state/clock.ts';

const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'full' });
const SHORT_DAY = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });
const TIME_OF_DAY = new Intl.DateTimeFormat('en', { timeStyle: 'medium', hourCycle: 'h23' });
const RELATIVE = new Intl.RelativeTimeFormat('en', { style: 'narrow' });
const UNIT_SECONDS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

export const dayOf = (time: string) => DAY.format(new Date(time));

export const timeOfDay = (time: string) => TIME_OF_DAY.format(new Date(time));

/** 15:00, with its day unless that is today. */
export function localTime(time: string): string {
  const isToday = dayOf(time) === DAY.format(tickingNow());
  return `${timeOfDay(time).slice(0, 5)}${isToday ? '' : ` on ${SHORT_DAY.format(new Date(time))}`}`;
}

const Time = ({ at, children }: { at: string; children: string }) => (
  <time dateTime={at} title={`${dayOf(at)}, ${timeOfDay(at)}`}>
    {children}
  </time>
);

export const TimeOfDay = ({ at }: { at: string }) => <Time at={at}>{timeOfDay(at)}</Time>;

export function Ago({ at }: { at: string }) {
  const seconds = (tickingNow() - Date.parse(at)) / 1000;
  const unit = UNIT_SECONDS.find(([, length]) => seconds >= length);
  return <Time at={at}>{unit ? RELATIVE.format(-Math.floor(seconds / unit[1]), unit[0]) : 'just now'}</Time>;
}

/** 4:07, or 1:04:07 from an hour on. */
export function Countdown({ until }: { until: string }) {
  const seconds = Math.max(0, Math.ceil((Date.parse(until) - tickingNow()) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count: number) => String(count).padStart(2, '0');
  const start = hours > 0 ? `${hours}:${padded(minutes)}` : minutes;
  return <Time at={until}>{`${start}:${padded(seconds % 60)}`}</Time>;
}

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };
const LONGEST_SECONDS = 2 ** 31 - 1;

/** In seconds, from text like 90s, 15m, 2h or 1d. A bare number is seconds too. Null if malformed. */
export function readDuration(text: string): number | null {
  const [, amount, unit = ''] = /^(\d+) ?([smhd]?)$/.exec(text.trim().toLowerCase()) ?? [];
  const seconds = Number(amount) * (UNIT_SECONDS[unit] ?? 1);
  return seconds <= LONGEST_SECONDS ? seconds : null;
}

export const AGE_FORM = 'a whole number with a unit (s, m, h or d), like 90d';

/** An age to prune at, in milliseconds. It needs a unit: "90" read as seconds would prune nearly everything. */
export function readAge(text: string): number | null {
  const seconds = /\d\s*$/.test(text) ? null : readDuration(text);
  return seconds === null ? null : seconds * 1000;
}

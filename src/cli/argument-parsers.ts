import { InvalidArgumentError } from 'commander';
import { readDuration } from '../domain/duration.ts';
import { REF_FORMS, type Ref, refNamed } from '../domain/worklog/refs.ts';

const LARGEST_INT = 2 ** 31 - 1;
export function count(text: string): number {
  const value = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  if (value < 1 || value > LARGEST_INT) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return value;
}

/** A duration in seconds. A bare number is seconds too. */
export function duration(text: string): number {
  const seconds = readDuration(text);
  if (seconds === null) throw new InvalidArgumentError('Give a duration like 90s, 15m, 2h or 1d.');
  return seconds;
}

export const spelled = (choices: readonly string[]) =>
  choices.map((choice) => choice.toLowerCase()).join(', ');

/** For an option that takes choices with commas between them, and may be repeated. */
export const someOf =
  <const Choice extends string>(choices: readonly Choice[]) =>
  (text: string, earlier: Choice[] = []) => [...earlier, ...text.split(',').map(oneOf(choices))];

/** One of the choices, in any case, with `-` for `_`. */
export const oneOf =
  <const Choice extends string>(choices: readonly Choice[]) =>
  (text: string): Choice => {
    const plain = (name: string) => name.trim().toLowerCase().replaceAll('-', '_');
    const choice = choices.find((candidate) => plain(candidate) === plain(text));
    if (!choice) throw new InvalidArgumentError(`Give one of: ${spelled(choices)}.`);
    return choice;
  };

export function integer(text: string): number {
  const value = /^[+-]?\d+$/.test(text.trim()) ? Number(text) : Infinity;
  if (Math.abs(value) > LARGEST_INT) throw new InvalidArgumentError('Give a whole number.');
  return value;
}

/** Commas may stand between them, and the option may be repeated. */
export const labels = (text: string, earlier: string[] = []) => [...earlier, ...text.split(',')];

export function refs(text: string, earlier: Ref[] = []): Ref[] {
  const ref = refNamed(text);
  if (!ref) throw new InvalidArgumentError(`Write it as ${REF_FORMS}.`);
  return [...earlier, ref];
}

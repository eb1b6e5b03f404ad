// Secrets are masked before a text is spooled, so none is written to this machine's disk either.
import { maskSecrets } from '../../domain/secrets.ts';
import { clip, withoutTerminalCodes } from '../../domain/text.ts';

const LONGEST_TEXT = 16_000;

export const cleaned = (text: string) =>
  maskSecrets(withoutTerminalCodes(text).toWellFormed().replaceAll('\0', '')).trim();

/** Masked before it is cut, since half a secret may not be recognised. */
export const storable = (text: string, characters: number) => clip(cleaned(text), characters);

/** A long text loses its middle. */
export function passage(text: string): string {
  const whole = cleaned(text);
  const half = LONGEST_TEXT / 2 - 1;
  return whole.length > LONGEST_TEXT ? `${clip(whole, half)}\n${whole.slice(-half).toWellFormed()}` : whole;
}

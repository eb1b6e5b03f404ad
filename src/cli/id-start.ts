// The start of an id stands for the id, in every command, unless it could stand for several.
import { badInput } from '../domain/errors.ts';
import { oneLine, quoted } from '../domain/text.ts';

const MOST_NAMED = 8;

export function refuseSeveral(text: string, matches: readonly string[]): void {
  if (matches.length <= 1) return;
  const more = matches.length > MOST_NAMED ? `, and ${matches.length - MOST_NAMED} more` : '';
  const named = matches.slice(0, MOST_NAMED).map(oneLine).join(', ');
  throw badInput(`${quoted(text)} matches more than one: ${named}${more}.`);
}

/** For ids in lower case. Text that begins none comes back as it is. */
export function wholeId(text: string, items: readonly { id: string }[]): string {
  const start = text.trim().toLowerCase();
  const matches = items.map(({ id }) => id).filter((id) => start !== '' && id.startsWith(start));
  refuseSeveral(text, matches);
  return matches[0] ?? text;
}

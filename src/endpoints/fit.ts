import { Budget } from '../domain/budget.ts';
import type { Page } from '../domain/paging.ts';
import { clip } from '../domain/text.ts';
import type { ListedEntry } from '../domain/worklog/worklog.ts';
import type { Call } from './endpoint.ts';
import { entryView, nextCursor } from './views.ts';

// A model's context is small, so a result for one is cut to `Call.maxCharacters`, and says where it was cut.

/** Left free for what surrounds a list or a ledger. */
export const ENVELOPE_CHARACTERS = 2000;
/** However long the page, each entry keeps this much of its content. */
const SHORTEST_CUT = 1000;
const MOST_REFS = 10;
const LONGEST_REF = 300;

export const jsonLength = (value: unknown) => JSON.stringify(value).length;

/** The start of the text that fits in this many characters of JSON, where an escape takes up to six. */
export function startThatFits(text: string, characters: number): string {
  let start = text.slice(0, Math.max(characters, 0));
  for (let length = jsonLength(start) - 2; start && length > characters; length = jsonLength(start) - 2) {
    start = start.slice(0, Math.floor((start.length * characters) / length));
  }
  return start.length < text.length ? start.replace(/[\ud800-\udbff]$/, '') : start;
}

/** An entry may have hundreds of refs. A model gets the first few short ones. */
export const refsWithin = ({ maxCharacters }: Call, { refs }: ListedEntry) =>
  maxCharacters === undefined
    ? refs
    : refs.slice(0, MOST_REFS).filter(({ value }) => value.length < LONGEST_REF);

/** With its content, which is cut if `characters` is given. */
export async function entryWithin(call: Call, entry: ListedEntry, characters?: number) {
  const { services, caller, budget } = call;
  // What is cut off is dropped at once, so it does not count against the request.
  const content = await services.entries.contentOf(
    caller,
    entry,
    characters === undefined ? budget : new Budget(),
  );
  const start = characters === undefined ? content : startThatFits(content, characters);
  return {
    ...entryView({ ...entry, content: start, refs: refsWithin(call, entry) }),
    ...(start !== content && { truncated: true }),
  };
}

/** Views a page's items. For a model, each gets a share of the length, and the page ends early if it must. */
export async function pageWithin<Node, View>(
  { maxCharacters }: Call,
  page: Page<Node>,
  view: (node: Node, characters?: number) => Promise<View>,
): Promise<{ items: View[]; next_cursor: string | null }> {
  if (maxCharacters === undefined) {
    return {
      items: await Promise.all(page.edges.map(({ node }) => view(node))),
      next_cursor: nextCursor(page),
    };
  }
  let room = maxCharacters - ENVELOPE_CHARACTERS;
  const share = Math.max(Math.floor(room / 2 / page.edges.length), SHORTEST_CUT);
  const items: View[] = [];
  for (const { node } of page.edges) {
    const item = await view(node, share);
    room -= jsonLength(item) + 1;
    const last = page.edges[items.length - 1];
    if (room < 0 && last) return { items, next_cursor: last.cursor };
    items.push(item);
  }
  return { items, next_cursor: nextCursor(page) };
}

/** Shortens the texts in lists, evenly, until the value fits. Lists keep all their items, so numbers stay right. */
export function listsWithin<Value extends object>({ maxCharacters = Infinity }: Call, value: Value) {
  const whole = JSON.stringify(value);
  let json = whole;
  for (
    let longest = SHORTEST_CUT / 2;
    json.length > maxCharacters - ENVELOPE_CHARACTERS && longest > 1;
    longest >>= 1
  ) {
    json = JSON.stringify(value, function (this: unknown, name, text: unknown) {
      const isListed = Array.isArray(this) || name === 'text' || name === 'result';
      return isListed && typeof text === 'string' ? clip(text, longest) : text;
    });
  }
  return json === whole ? value : { ...(JSON.parse(json) as Value), truncated: true };
}

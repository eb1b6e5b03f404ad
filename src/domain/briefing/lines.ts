// A briefing is sections of weighted lines. Fitting it to a size shortens or drops the lightest first.
import { quotable } from '../ledger/plan.ts';
import { clip } from '../text.ts';
import { type Emphasis, excerpt, type IsSettled } from './excerpt.ts';
import { type Bid, shareRoom } from './share-room.ts';

/** Its weight is about the room that it gets in a full briefing of 8,000 characters. */
export interface Line extends Bid {
  within(room: number): string;
}

export interface Section {
  readonly heading: string;
  readonly lines: readonly Line[];
  /** Lines that are left out are marked, since their order matters. */
  readonly showsGaps?: boolean;
}

/** Every line is indented, so that Markdown shows stored text as it is. */
const INDENT = '    ';
const FRAME = INDENT.length + 1;
const GAP = `${INDENT}…\n`;
/** The longer a text is, the more of it is needed to make sense of it. */
const shortestQuote = (length: number) => Math.min(120 + length / 8, 350);

/** Stored text inside one of our sentences. */
export const quote = (text: string, longest = 200) => `“${clip(quotable(text), longest)}”`;

/** A line that is shown whole or not at all. Its importance is how many times its own length it weighs. */
export const fact = (text: string, importance: number): Line => ({
  length: text.length + FRAME,
  least: text.length + FRAME,
  weight: (text.length + FRAME) * importance,
  within: () => text,
});

/** A label and stored text. That text can start no line and close no quotation marks, so it cannot pose as ours. */
export function quotation(
  label: string,
  text: string,
  emphasis: Emphasis,
  weight: (length: number) => number,
  isSettled?: IsSettled,
): Line {
  const body = excerpt(text, emphasis, isSettled);
  const frame = `${label}: “”`.length + FRAME;
  return {
    length: frame + body.length,
    least: frame + shortestQuote(body.length),
    weight: weight(frame + body.length),
    within: (room) => `${label}: “${body.within(room - frame)}”`,
  };
}

/** As many items as fit, and a count of the rest. `total` may count some that were never stored. */
export function list(label: string, items: readonly string[], weight: number, total = items.length): Line[] {
  if (items.length === 0) return [];
  const first = (count: number) =>
    `${label}: ${items.slice(0, count).join(', ')}${count < total ? ` and ${total - count} more` : ''}`;
  const within = (room: number) => {
    let count = items.length;
    while (count > 1 && first(count).length + FRAME > room) count--;
    return first(count);
  };
  return [{ length: first(items.length).length + FRAME, least: first(1).length + FRAME, weight, within }];
}

function render(sections: readonly Section[], room: number): string {
  const shares = shareRoom(
    room,
    sections.flatMap(({ lines }) => lines),
  ).values();
  return sections
    .map(({ heading, lines, showsGaps }) => {
      let text = '';
      let isGap = false;
      for (const line of lines) {
        const share = shares.next().value ?? 0;
        if (share > 0) text += `${isGap && showsGaps ? GAP : ''}${INDENT}${line.within(share)}\n`;
        isGap = share === 0;
      }
      return text && `\n## ${heading}\n\n${text}`;
    })
    .join('');
}

const ATTEMPTS = 6;

/** Headings, gap marks and cuts at line ends are only known once it is written, so the room is adjusted until it fits. */
export function fitSections(sections: readonly Section[], room: number): string {
  let best = '';
  let tried = room;
  for (let attempt = 0; tried > 0 && (attempt < ATTEMPTS || best === ''); attempt++) {
    const text = render(sections, tried);
    if (text.length <= room && text.length > best.length) best = text;
    const spare = room - text.length;
    if (spare >= 0 && (attempt === 0 || spare < room / 100 || text === '')) break;
    tried += spare < 0 ? spare - 4 ** attempt : spare;
  }
  return best;
}

// Puts a long text on one line of a given length, and keeps the parts that say most.
import { quotable } from '../ledger/plan.ts';
import { clip, withoutTerminalCodes } from '../text.ts';
import { shareRoom } from './share-room.ts';

/** A request says what it wants at its start. A reply or a summary says what comes next at its end. */
export type Emphasis = 'START' | 'END';

export interface Excerpt {
  readonly length: number;
  within(room: number): string;
}

const LINE_END = ' ⏎ ';
const GAP = ' … ';
const SHORTEST_PART = 100;
/** The start and the end of a text are read first, up to this many characters. */
const EDGE = 350;
const FENCE = /^(?:```|~~~)/;
const HEADING = /^#{1,6} |^(?:\d+\. )?\*\*[^*]+\*\*:?$|^\d+\. [^.]{1,40}:$/;
const TOP_ITEM = /^(?:\d+[.)] |\||[-*] )/;
const FILE_NAME = /\w[/.][\w-]+\.[a-z]{1,5}\b|`[\w-]+\.[a-z]{1,5}\b/;
/** Rules, a table's second row, and the frame of a box. */
const DECORATION = /^[\s`|:*_=─━-]*$|^`?★.{0,40}───/;
const STACK_FRAME = /^at .*:\d+\)?$/;
const BOLD = /(?<![\w*/])\*\*(?=[^\s*/])([^*]{1,200})(?<=[^\s/])\*\*(?![\w*/])/g;

interface Part {
  readonly text: string;
  readonly weight: number;
}

/** Headings, list items and lines that name a file outline a text. Code, stack frames and repeated lines add least. */
function partsOf(text: string): Part[] {
  const seen = new Set<string>();
  let isCode = false;
  let sinceHeading = 0;
  return withoutTerminalCodes(text)
    .split(/\r\n?|\n/)
    .flatMap((written) => {
      const line = written.trim();
      if (FENCE.test(line) && !line.slice(3).includes('```')) {
        isCode = !isCode;
        return [];
      }
      if (DECORATION.test(line)) return [];
      const isHeading = !isCode && HEADING.test(line);
      sinceHeading = isHeading ? 0 : sinceHeading + 1;
      const outline = isHeading ? 3 : (TOP_ITEM.test(written) ? 1.3 : 1) * (FILE_NAME.test(line) ? 1.6 : 1);
      const weight =
        (isCode || seen.has(line) || STACK_FRAME.test(line) || !/\p{L}/u.test(line) ? 0.25 : outline) *
        (1 + 1 / (1 + sinceHeading));
      seen.add(line);
      return { text: quotable(isCode ? line : line.replace(BOLD, '$1')), weight };
    });
}

const startOf = (text: string, room: number) => clip(text, room).replace(/ \S{1,20}…$/, '…');

/** A part that is cut keeps its end too if that is the end of a reply, where the question is. */
function cut(text: string, room: number, keepsEnd: boolean): string {
  if (text.length <= room) return text;
  if (!keepsEnd) return startOf(text, room);
  const start = startOf(text, Math.ceil(room / 2));
  return start + text.slice(start.length - room).replace(/^(?:\S{1,20}(?= )|[\udc00-\udfff])/, '');
}

export function excerpt(text: string, emphasis: Emphasis): Excerpt {
  const parts = partsOf(text);
  const whole = parts.map((part) => part.text).join(LINE_END);
  return {
    length: whole.length,
    within(room) {
      if (whole.length <= room) return whole;
      let offset = 0;
      const bids = parts.map(({ text, weight }) => {
        const length = text.length + LINE_END.length;
        const progress = offset / whole.length;
        const atStart = offset < Math.min(EDGE, room / 2);
        offset += length;
        const atEnd = whole.length - offset < Math.min(EDGE, room / 3);
        const edge = emphasis === 'START' ? (atStart ? 30 : atEnd ? 2 : 1) : atEnd ? 12 : atStart ? 5 : 1;
        const slope = emphasis === 'START' ? 1.2 - 0.4 * progress : 0.7 + 0.6 * progress;
        // A short line must not get in merely because it is cheap.
        return {
          length,
          least: SHORTEST_PART,
          weight: weight * edge * slope * Math.min(length / SHORTEST_PART, 1.5),
        };
      });
      const shares = shareRoom(room - 1, bids);
      let shown = '';
      for (const [index, { text }] of parts.entries()) {
        const share = shares[index] ?? 0;
        if (share === 0) continue;
        const joint = index === 0 ? '' : shares[index - 1] ? LINE_END : GAP;
        shown += joint + cut(text, share - LINE_END.length, emphasis === 'END' && index === parts.length - 1);
      }
      return shown === '' ? clip(whole, room) : (shares.at(-1) ? shown : `${shown}…`).trimStart();
    },
  };
}

// Puts a long text on one line of a given length, and keeps the parts that say most.
import { quotable } from '../ledger/plan.ts';
import { clip, withoutTerminalCodes } from '../text.ts';
import { namedFiles } from './files.ts';
import { shareRoom } from './share-room.ts';

/**
 * A request says what it wants at its start, and a reply what comes next at its end. Both keep their outline.
 * The outline of a summary or a report says little, so it keeps its edges in one piece.
 */
export type Emphasis = 'START' | 'END' | 'EDGES';

/** Whether a passage is only about something that is done with. */
export type IsSettled = (passage: string) => boolean;

export interface Excerpt {
  readonly length: number;
  within(room: number): string;
}

const LINE_END = ' ⏎ ';
const GAP = ' … ';
/** Fewer whole lines say more than many stumps, so only a line longer than this is cut. */
const SHORTEST_PART = 220;
/** The start and the end of a text are read first, up to this many characters. */
const EDGE = 350;
/** A heading this short, such as "Context", says nothing without the line under it. */
const LONGEST_LABEL = 24;
/** A block's first lines are often all there is to it: a command to run, or a signature. */
const OPENING_CODE_LINES = 2;
const SETTLED_SCALE = 0.3;
const FENCE = /^(?:```|~~~)/;
const HEADING = /^#{1,6} |^(?:\d+\. )?\*\*[^*]+\*\*:?$|^\d+\. [^.]{1,40}:$/;
const TOP_ITEM = /^(?:\d+[.)] |\||[-*] )/;
/** Rules, a table's second row, and the frame of a box. */
const DECORATION = /^[\s`|:*_=─━-]*$|^`?★.{0,40}───/;
const STACK_FRAME = /^at .*:\d+\)?$/;
const BOLD = /(?<![\w*/])\*\*(?=[^\s*/])([^*]{1,200})(?<=[^\s/])\*\*(?![\w*/])/g;

interface Part {
  readonly text: string;
  readonly isHeading: boolean;
  /** How much it says, and how much it adds to an outline. */
  readonly substance: number;
  readonly outline: number;
}

/** Headings, list items and lines that name a new file outline a text. Code, stack frames and repeated lines say least. */
function partsOf(text: string): Part[] {
  const seen = new Set<string>();
  let isCode = false;
  let sinceFence = 0;
  let sinceHeading = 0;
  return withoutTerminalCodes(text)
    .split(/\r\n?|\n/)
    .flatMap((written) => {
      const line = written.trim();
      if (FENCE.test(line) && !line.slice(3).includes('```')) {
        isCode = !isCode;
        sinceFence = 0;
        return [];
      }
      if (DECORATION.test(line)) return [];
      const isHeading = !isCode && HEADING.test(line);
      sinceHeading = isHeading ? 0 : sinceHeading + 1;
      const isNoise =
        (isCode && ++sinceFence > OPENING_CODE_LINES) ||
        seen.has(line) ||
        STACK_FRAME.test(line) ||
        !/\p{L}/u.test(line);
      const files = namedFiles(line);
      const namesNewFile = files.some((file) => !seen.has(file));
      for (const each of [line, ...files]) seen.add(each);
      const rank = isHeading ? 3 : (TOP_ITEM.test(written) ? 1.3 : 1) * (namesNewFile ? 1.6 : 1);
      return {
        text: quotable(isCode ? line : line.replace(BOLD, '$1')),
        isHeading,
        substance: isNoise ? 0.25 : isCode ? 0.7 : 1,
        outline: rank * (1 + 1 / (1 + sinceHeading)),
      };
    });
}

/** A settled line loses weight, and so do the lines under a heading if they are settled as a whole. */
function settled(parts: readonly Part[], isSettled: IsSettled): Part[] {
  const sections: Part[][] = [];
  for (const part of parts) {
    if (part.isHeading || sections.length === 0) sections.push([]);
    sections.at(-1)?.push(part);
  }
  return sections.flatMap((section) => {
    const isAllSettled = isSettled(section.map(({ text }) => text).join('\n'));
    return section.map((part) =>
      !part.isHeading && (isAllSettled || isSettled(part.text))
        ? { ...part, substance: part.substance * SETTLED_SCALE }
        : part,
    );
  });
}

/** `progress` runs from 0 at the text's start to 1 at its end. */
function prominence(emphasis: Emphasis, { outline }: Part, progress: number, edge: 'START' | 'END' | null) {
  switch (emphasis) {
    case 'START':
      return outline * (1.2 - 0.4 * progress) * (edge === 'START' ? 30 : edge ? 2 : 1);
    case 'END':
      return outline * (0.7 + 0.6 * progress) * (edge === 'END' ? 12 : edge ? 5 : 1);
    case 'EDGES':
      return edge ? 5 : 0.2 + progress ** 3;
  }
}

const startOf = (text: string, room: number) => clip(text, room).replace(/ \S{1,20}…$/, '…');

/** A part that is cut keeps its end too if that is the end of a reply, where the question is. */
function cut(text: string, room: number, keepsEnd: boolean): string {
  if (text.length <= room) return text;
  if (!keepsEnd) return startOf(text, room);
  const start = startOf(text, Math.ceil(room / 2));
  return start + text.slice(start.length - room).replace(/^(?:\S{1,20}(?= )|[\udc00-\udfff])/, '');
}

export function excerpt(text: string, emphasis: Emphasis, isSettled?: IsSettled): Excerpt {
  const parts = isSettled ? settled(partsOf(text), isSettled) : partsOf(text);
  const whole = parts.map((part) => part.text).join(LINE_END);
  return {
    length: whole.length,
    within(room) {
      if (whole.length <= room) return whole;
      let offset = 0;
      const bids = parts.map((part) => {
        const length = part.text.length + LINE_END.length;
        const progress = offset / whole.length;
        const atStart = offset < Math.min(EDGE, room / 2);
        offset += length;
        const atEnd = whole.length - offset < Math.min(EDGE, room / 3);
        const edge = atStart ? 'START' : atEnd ? 'END' : null;
        // A short line must not get in merely because it is cheap.
        const least = Math.min(length, SHORTEST_PART, room - 1);
        return { length, least, weight: part.substance * prominence(emphasis, part, progress, edge) * least };
      });
      const shares = shareRoom(room - 1, bids);
      let shown = '';
      let isGap = false;
      for (const [index, { text, isHeading }] of parts.entries()) {
        const share = shares[index] ?? 0;
        const isShown = share > 0 && !(isHeading && text.length <= LONGEST_LABEL && shares[index + 1] === 0);
        if (isShown) {
          const joint = index === 0 ? '' : isGap ? GAP : LINE_END;
          shown +=
            joint + cut(text, share - LINE_END.length, emphasis !== 'START' && index === parts.length - 1);
        }
        isGap = !isShown;
      }
      return shown === '' ? clip(whole, room) : (shares.at(-1) ? shown : `${shown}…`).trimStart();
    },
  };
}

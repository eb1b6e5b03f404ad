import { clip } from '../../text.ts';

const LONGEST_PASSAGE = 1500;
/** The part of a longer reply's passage that may go to an outline of what came before its end. */
const LONGEST_OUTLINE = 300;
const LONGEST_OUTLINE_LINE = 100;
const OUTLINED_CHARACTERS = 8000;
const HEADING = /^(?:#{1,6} |\*\*)/;
const TITLE = /^(?:<\w{1,40}>\s{0,8})?# ([^\r\n]+)/;
const FENCE = '```\n';
const FENCE_LINE = /^ {0,8}```/gm;
const OMISSION = '…';

/**
 * What the close of a reply points to: its end, as written. Of a long reply the nearest headings are kept
 * too, since a proposal says at its top what it is about.
 */
export function closingPassage(reply: string): string {
  const text = reply.trim().slice(-OUTLINED_CHARACTERS).replace(/\r\n?/g, '\n');
  if (text.length <= LONGEST_PASSAGE) return text;
  const title = titleOf(reply);
  const headings = outline(text.slice(0, -LONGEST_PASSAGE));
  const top = [...new Set([...(title ? [`# ${title}`] : []), ...headings]), OMISSION, ''].join('\n');
  const end = ending(text, LONGEST_PASSAGE - top.length - FENCE.length);
  const startsInFence = (end.match(FENCE_LINE)?.length ?? 0) % 2 === 1;
  return `${top}${startsInFence ? FENCE : ''}${end}`;
}

/** The top-level heading that a reply opens with, as a written plan does. */
export function titleOf(reply: string): string | null {
  const title = TITLE.exec(reply.trimStart().slice(0, OUTLINED_CHARACTERS))?.[1]?.trim();
  return title ? clip(title, LONGEST_OUTLINE_LINE) : null;
}

function outline(text: string): string[] {
  const kept: string[] = [];
  let room = LONGEST_OUTLINE;
  for (const line of text.split('\n').reverse()) {
    if (!HEADING.test(line)) continue;
    const heading = clip(line, LONGEST_OUTLINE_LINE);
    room -= heading.length + 1;
    if (room < 0) break;
    kept.unshift(heading);
  }
  return kept;
}

/** The last `units` of a text, less any part of a word or of a character. */
function ending(text: string, units: number): string {
  return text.slice(-units).replace(/^(?:\S{0,40}\s|[\udc00-\udfff])/, '');
}

const ELLIPSIS = '…';
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const CONTROL_CHARACTER = /[^\P{Cc}\t]/gu;

/** The UTF-16 length of the first `count` code points. */
function unitsIn(text: string, count: number): number {
  let units = 0;
  for (let seen = 0; seen < count && units < text.length; seen++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return units;
}

export const isLongerThan = (text: string, characters: number) =>
  text.length > characters && unitsIn(text, characters) < text.length;

/** At most `characters` code points, with an ellipsis where text was cut. */
export const shorten = (text: string, characters: number) =>
  isLongerThan(text, characters) ? text.slice(0, unitsIn(text, characters - 1)) + ELLIPSIS : text;

/** Like `shorten`, in UTF-16 units, which are never fewer than the code points that other clients count. */
export function clip(text: string, units: number): string {
  if (text.length <= units) return text;
  if (units < 1) return '';
  return text.slice(0, units - 1).replace(/[\ud800-\udbff]$/, '') + ELLIPSIS;
}

const LONGEST_MARK_RUN = 256;
/** The half-width voicing marks are letters, but decompose to combining marks. */
const MARK_RUN = new RegExp(`[\\p{M}\\uff9e\\uff9f]{1,${LONGEST_MARK_RUN}}`, 'gu');

/**
 * `text.normalize(form)` in linear time. Sorting a run of combining marks is quadratic, so a run far
 * longer than any script needs is normalised in pieces.
 */
export function normalized(text: string, form: 'NFC' | 'NFD' | 'NFKC' | 'NFKD' = 'NFC'): string {
  if (text.length <= LONGEST_MARK_RUN) return text.normalize(form);
  let done = '';
  let start = 0;
  for (const { 0: run, index } of text.matchAll(MARK_RUN)) {
    if (run.length < LONGEST_MARK_RUN) continue;
    done += text.slice(start, index + run.length).normalize(form);
    start = index + run.length;
  }
  return done + text.slice(start).normalize(form);
}

/**
 * ECMA-48 escape sequences: colours and cursor moves, titles and links, character sets.
 * Node's `stripVTControlCharacters` takes quadratic time on some input.
 */
const TERMINAL_CODE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these sequences are made of control characters
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b(?:[()][0-~]|[78=>])/g;

export const withoutTerminalCodes = (text: string) => text.replace(TERMINAL_CODE, '');

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code begins with the escape character
const COLOUR_CODE = /^\x1b\[[\d;]{0,40}m$/;
const LONGEST_COLOURED_LINE = 1000;

/** Gives lines that were taken from a log their colours back. A line that was masked or cut since stays plain. */
export function withColoursOf(log: string, plain: string): string {
  const keyOf = (line: string) => withoutTerminalCodes(line).replace(/\s+/g, ' ').trim();
  const coloured = new Map(
    log
      .split(/[\r\n]/)
      .filter((line) => line.length <= LONGEST_COLOURED_LINE)
      .map((line) => line.replace(TERMINAL_CODE, (code) => (COLOUR_CODE.test(code) ? code : '')).trimEnd())
      .filter((line) => line.includes('\x1b[') && keyOf(line) !== '')
      .map((line) => [keyOf(line), line.endsWith('\x1b[0m') ? line : `${line}\x1b[0m`]),
  );
  return plain.replace(/.+/g, (line) => coloured.get(keyOf(line)) ?? line);
}

/** An entry's text for a terminal or a file. The colours that a hook kept are for the console. */
export const printable = ({ content, recorded }: { content: string; recorded?: string | null }) =>
  recorded ? withoutTerminalCodes(content) : content;

/** Equal for texts that differ only in case, spacing or Unicode form. */
export const comparable = (text: string) => normalized(text).toLowerCase().replace(/\s+/g, ' ').trim();

const showControls = (line: string) =>
  line.replace(CONTROL_CHARACTER, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);

/** Stored text on one line, where it can start no heading and drive no terminal. */
export const oneLine = (text: string) => showControls(text.replace(/[\s\u0085]+/g, ' ').trim());

export const quoted = (text: string) => `“${oneLine(text)}”`;

/** Stored text as an indented block, which Markdown shows as it is and which no line can break out of. */
export const indented = (text: string) =>
  text
    .split(LINE_BREAK)
    .map((line) => `    ${showControls(line)}`)
    .join('\n');

/** Each line in quotation marks that it cannot close, so that none can pass for a line of ours. */
export const quotedLines = (text: string) =>
  text
    .split(LINE_BREAK)
    .map((line) => `“${showControls(line).replace(/[“”]/g, '"')}”`)
    .join('\n');

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;

export const isoTime = (epochMs: number) => new Date(epochMs).toISOString();

/** A block that is never closed runs to the end. */
export const withoutCodeBlocks = (markdown: string) =>
  markdown.replace(/^ *(```|~~~)[^`\n]*\n[\s\S]*?(?:^ *\1.*$|(?![\s\S]))/gm, '');

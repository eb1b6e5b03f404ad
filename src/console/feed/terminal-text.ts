import Anser from 'anser';
import { withoutTerminalCodes } from '../../domain/text.ts';

/** A piece of a log in one style. Colours are `r, g, b`. */
export interface Run {
  readonly text: string;
  readonly colour?: string | null;
  readonly background?: string | null;
  readonly decorations?: readonly string[];
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: terminal codes are made of control characters
const STYLE_CODE = /(\x1b\[[\d;]*m)/;
const ERASE_REST_CODE = /\x1b\[0?K/g;
const ERASE_LINE_CODE = /\x1b\[2K/g;
const FIRST_COLUMN_CODE = /\x1b\[[01]?G/g;
const CURSOR_MOVE = /([\r\n\0])/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/** Stands for the erase code while styles are parsed. Stored text cannot hold it. */
const ERASE = '\0';

function styledRuns(log: string): Run[] {
  const stylesOnly = log
    .replace(ERASE_REST_CODE, ERASE)
    .replace(ERASE_LINE_CODE, `\r${ERASE}`)
    .replace(FIRST_COLUMN_CODE, '\r')
    .split(STYLE_CODE)
    .map((part, index) => (index % 2 === 0 ? withoutTerminalCodes(part).replaceAll('\x1b', '␛') : part))
    .join('');
  return Anser.ansiToJson(stylesOnly, { remove_empty: true }).map(({ content, fg, bg, decorations }) => ({
    text: content,
    colour: fg,
    background: bg,
    decorations,
  }));
}

/** A log as a terminal would leave it: text after a carriage return overwrites the start of its line. */
export function asOnTerminal(log: string): Run[] {
  const lines: Run[][] = [];
  let beforeCursor: Run[] = [];
  /** In reverse, so that overwriting takes from the end of the array. */
  let afterCursor: Run[] = [];

  function write(run: Run): void {
    beforeCursor.push(run);
    for (let covered = run.text.length; covered > 0; ) {
      const old = afterCursor.pop();
      if (!old) return;
      if (old.text.length > covered) afterCursor.push({ ...old, text: old.text.slice(covered) });
      covered -= old.text.length;
    }
  }

  for (const run of styledRuns(log)) {
    for (const text of run.text.split(CURSOR_MOVE)) {
      if (text === '\r') {
        for (const written of beforeCursor.reverse()) afterCursor.push(written);
        beforeCursor = [];
      } else if (text === '\n') {
        lines.push([...beforeCursor, ...afterCursor.reverse(), { text }]);
        [beforeCursor, afterCursor] = [[], []];
      } else if (text === ERASE) afterCursor = [];
      else if (text) write({ ...run, text });
    }
  }
  return [...lines.flat(), ...beforeCursor, ...afterCursor.reverse()];
}

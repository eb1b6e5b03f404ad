import MarkdownIt, { type Token } from 'markdown-it';

/** Plain text, and a copy of the same length in which code and quotations are blanked out. */
export interface PlainText {
  text: string;
  masked: string;
}

/** Reads as one word that no vocabulary knows. */
const BLANK = 'ǂ';

// Escapes and entities stay off, so that a path such as C:\_build comes through as written.
const parser = new MarkdownIt('zero').enable(['backticks', 'emphasis', 'link', 'strikethrough']);
const MARKUP = /[`*_[~]/;

/** A quotation or a code span that is never closed runs to the end of the line. */
const QUOTATION =
  /(?<![\p{L}\p{N}])(?:"[^"]*"?|“[^”]*”?|«[^»]*»?|„[^“]*“?|['‘](?=\S)(?:[^'‘’]|['’](?=\p{L})){1,200}['’])|「[^」]*」?|“[^”]*”?|`.*/gu;

export function plainText(source: string): PlainText {
  let text = '';
  let masked = '';
  const append = (piece: string, isCode = false) => {
    text += piece;
    masked += isCode ? BLANK.repeat(piece.length) : piece;
  };
  const tokens = MARKUP.test(source) ? (parser.parseInline(source, {})[0]?.children ?? []) : null;
  if (!tokens) append(source);
  const keptMarkers: boolean[] = [];
  let isStruckOut = false;
  for (const [index, token] of tokens?.entries() ?? []) {
    if (token.tag === 's') isStruckOut = token.nesting === 1;
    else if (isStruckOut) continue;
    else if (token.nesting === 0) append(token.content, token.type === 'code_inline');
    else if (token.tag === 'em' || token.tag === 'strong') {
      const [inside, , after] = tokens?.slice(index + 1, index + 4) ?? [];
      if (token.nesting === 1) keptMarkers.push(isPartOfName(token, text, inside?.content, after?.content));
      if (token.nesting === 1 ? keptMarkers.at(-1) : keptMarkers.pop()) append(token.markup);
    }
  }
  return { text, masked: masked.replace(QUOTATION, (quotation) => BLANK.repeat(quotation.length)) };
}

/** Markdown takes the marks in `__init__.py` and in globs for emphasis. */
function isPartOfName(opening: Token, before: string, inside = '', after = ''): boolean {
  if (opening.markup.startsWith('_') && /^[./]\w/.test(after)) return true;
  if (opening.markup === '__' && /^[a-z]+$/.test(inside) && before !== '') return true;
  return /[\w/.]/.test(before.at(-1) ?? '') || /^[./]/.test(inside);
}

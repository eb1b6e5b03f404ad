import MarkdownIt, { type Token } from 'markdown-it';

export interface Block {
  /** `fence` is a fence that names no programming language. `other` is any other code, or a table. */
  kind: 'heading' | 'item' | 'text' | 'plan' | 'fence' | 'other';
  /** Still with its inline Markdown. */
  source: string;
  /** False for a fence that was cut off. */
  isClosed?: boolean;
}

// The quote rule takes quadratic time on alternating lines, so it is off and `sentences.ts` drops quotes.
const fullParser = blockParser(['code', 'fence', 'heading', 'hr', 'list', 'table']);

/** Lists and tables cost up to two tokens a byte, so past this length only fences are parsed. */
const LONGEST_FULL_PARSE = 64 * 1024;
const FENCE_OPENING = /^ {0,3}(```|~~~)/;

const fenceParser = blockParser(['fence']);
fenceParser.block.ruler.at('paragraph', (state, startLine, endLine) => {
  const textOf = (first: number, last: number) => state.src.slice(state.bMarks[first], state.eMarks[last]);
  state.line = startLine + 1;
  while (state.line < endLine && !FENCE_OPENING.test(textOf(state.line, state.line))) state.line++;
  state.push('inline', '', 0).content = textOf(startLine, state.line - 1);
  return true;
});

function blockParser(rules: string[]) {
  const parser = new MarkdownIt('zero').enable(rules);
  parser.core.ruler.enableOnly(['normalize', 'block']);
  return parser;
}

/** The explanatory box that Claude Code draws between "★ Insight ───" and a rule. */
const INSIGHT_BOX =
  /^[`*]{0,2}★[^★─]{1,40}─{3}[^★\n]{0,200}\n[^★]{0,3000}?^[`*]{0,2}─{5,200}[`*]{0,2}\r?$/gmu;
/** A last line that asks something as a callout, or in a persona's voice: `Mia (Tester): "Shall we start?"` */
const VOICED_QUESTION =
  /(?<![:：]\s{0,8})\n\r?\n(?:> ?(.{1,600}\?\*{0,2})|.{1,40}\)\*{0,2}:\*{0,2} ["“](.{1,600}\?)["”])$/u;
const LONGEST_LAST_LINE = 700;

/** A reply without its asides, and with its closing question out of any frame. A quote after a colon stays one. */
export function withoutFrames(reply: string): string {
  const text = reply.replace(INSIGHT_BOX, '');
  if (text.trim() === '') return reply;
  const end = text.trimEnd().slice(-LONGEST_LAST_LINE);
  const question = VOICED_QUESTION.exec(end);
  return question ? `${text.trimEnd().slice(0, -question[0].length)}\n\n${question[1] ?? question[2]}` : text;
}

export function splitBlocks(reply: string): Block[] {
  const tokens = (reply.length > LONGEST_FULL_PARSE ? fenceParser : fullParser).parse(reply, {});
  return tokens.flatMap((token, index): Block | [] => {
    if (token.type === 'fence') {
      return { kind: fenceKind(token.info.trim()), source: token.content, isClosed: isClosed(token) };
    }
    if (token.type === 'code_block' || token.type === 'table_open') return { kind: 'other', source: '' };
    const parent = tokens[index - 1];
    if (token.type !== 'inline' || parent?.tag === 'td' || parent?.tag === 'th') return [];
    if (parent?.type === 'heading_open') return { kind: 'heading', source: token.content };
    return { kind: token.level > 1 ? 'item' : 'text', source: token.content };
  });
}

function fenceKind(language: string): Block['kind'] {
  if (/^plan\b(?!-)/i.test(language)) return 'plan';
  return /^(?:te?xt|plain(?:text)?|markdown|md)?$/i.test(language) ? 'fence' : 'other';
}

/** A closed fence spans its content and two more lines. */
function isClosed({ map, content }: Token): boolean {
  const contentLines = content.split('\n').length - (content === '' || content.endsWith('\n') ? 1 : 0);
  return map !== null && map[1] - map[0] === contentLines + 2;
}

/** Plain text, and a copy of the same length in which code and quotations are blanked out. */
export interface PlainText {
  text: string;
  masked: string;
}

/** Reads as one word that no vocabulary knows. */
const BLANK = 'ǂ';

// Escapes and entities stay off, so that a path such as C:\_build comes through as written.
const inlineParser = new MarkdownIt('zero').enable(['backticks', 'emphasis', 'link', 'strikethrough']);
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
  const tokens = MARKUP.test(source) ? (inlineParser.parseInline(source, {})[0]?.children ?? []) : null;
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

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

import type { Block, ProseBlock } from './blocks.ts';
import { type PlainText, plainText } from './inline.ts';
import { findReplyPhrases } from './vocabulary.ts';

export interface Sentence extends PlainText {
  kind: ProseBlock['kind'];
  /** Nothing else is on its line. */
  fillsLine: boolean;
  /** It stops at a line end, or at the end of a piece, that may fall in mid-sentence. */
  mayWrap: boolean;
}

/** Stands for code, a quote or a table between sentences. */
export const NOT_PROSE = null;

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** `Intl.Segmenter` and inline Markdown both slow down on long strings, so a line is read in pieces. */
const LONGEST_PIECE = 2000;
const SHORTEST_WRAPPED_LINE = 60;
const IRREGULAR_SPACE = /\s{2,}|[^\S ]/g;
/** A quote, a table row or an HTML comment. */
const NOT_OWN_WORDS = /^(?:[>|]|<!--)/;
/** Stops inside a name, an address or code: `report.Final.xlsx`, `/search?q=1`, `../[...path]`, `a?.b ?? c`. */
const INNER_STOPS = /[.?!]{1,3}(?=[\w=(/*[$@#{<\\])|(?<= )\?\?(?= \S)|(?<=[#_]\w{1,40})[?!](?= [a-z])/g;
const WORD_BEFORE_STOP = /(?<![\p{L}\p{N}.])[\p{L}.]{1,6}\.(?= )/gu;
const LEADING_NUMBER = /^\p{Nd}{1,3}[.)] /u;

/** The sentences of a reply from last to first. Lazy, since the reader usually stops near the end. */
export function* sentencesFromEnd(blocks: Block[]): Generator<Sentence | typeof NOT_PROSE> {
  for (const block of blocks.toReversed()) {
    if (block.kind === 'plan' || block.kind === 'other') {
      yield NOT_PROSE;
      continue;
    }
    // The reply's very last line may have been about to wrap.
    let continues = block === blocks.at(-1);
    for (const line of block.source.split('\n').reverse()) {
      const source = line.replace(IRREGULAR_SPACE, ' ').trim();
      if (NOT_OWN_WORDS.test(source)) yield NOT_PROSE;
      else if (source) yield* lineFromEnd(source, block.kind, continues);
      continues = source !== '';
    }
  }
}

function* lineFromEnd(source: string, kind: Sentence['kind'], continues: boolean): Generator<Sentence> {
  const pieces = cutIntoPieces(source.replace(LEADING_NUMBER, ''));
  let mayWrap = continues && source.length >= SHORTEST_WRAPPED_LINE;
  for (const piece of pieces.toReversed()) {
    const sentences = segment(plainText(piece));
    for (const sentence of sentences.toReversed()) {
      yield { ...sentence, kind, fillsLine: pieces.length === 1 && sentences.length === 1, mayWrap };
      mayWrap = false;
    }
    mayWrap = true;
  }
}

/** Cuts after a sentence where there is one, else after a word. */
function cutIntoPieces(line: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (line.length - start > LONGEST_PIECE) {
    const window = line.slice(start, start + LONGEST_PIECE);
    const afterSentence = Math.max(...['. ', '? ', '! ', '। ', '。'].map((stop) => window.lastIndexOf(stop)));
    const length = afterSentence + 1 || window.lastIndexOf(' ') + 1 || LONGEST_PIECE;
    pieces.push(window.slice(0, length));
    start += length;
  }
  return [...pieces, line.slice(start)];
}

function segment({ text, masked }: PlainText): PlainText[] {
  // The segmenter knows no abbreviations, and does not break before a lower-case letter.
  const shape = masked
    .replace(WORD_BEFORE_STOP, (word) =>
      findReplyPhrases(word).at(0, ['abbreviation']) ? 'X'.repeat(word.length) : word,
    )
    .replace(INNER_STOPS, (stops) => 'X'.repeat(stops.length))
    .replace(/\p{Lowercase}/gu, (letter) => 'X'.repeat(letter.length));
  return Array.from(segmenter.segment(shape), ({ index, segment }) => {
    const start = index + segment.length - segment.trimStart().length;
    const end = index + segment.trimEnd().length;
    return { text: text.slice(start, end), masked: masked.slice(start, end) };
  }).filter((sentence) => sentence.text !== '');
}

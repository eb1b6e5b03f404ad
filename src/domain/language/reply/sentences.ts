import { findReplyPhrases, type ReplyPhrases } from '../vocabulary.ts';
import { type Block, type PlainText, plainText } from './markdown.ts';

export interface Sentence extends PlainText {
  /** `other` stands for code, a quote or a table, and has no text. */
  kind: 'heading' | 'item' | 'text' | 'other';
  phrases: ReplyPhrases;
  /** Counted from the end of the reply. */
  paragraph: number;
  /** It stands in a fence that ends the reply and asks the user something. */
  isFenced: boolean;
  /** Nothing else is on its line. */
  fillsLine: boolean;
  /** It stops at a line end, or at the end of a piece, that may fall in mid-sentence. */
  mayWrap: boolean;
}

type Origin = Pick<Sentence, 'kind' | 'paragraph' | 'isFenced'>;

/** How far back from its end a reply is read. This also bounds the time that one reply can take. */
const SENTENCES_READ = 60;

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** `Intl.Segmenter` and inline Markdown both slow down on long strings, so a line is read in pieces. */
const LONGEST_PIECE = 2000;
const SHORTEST_WRAPPED_LINE = 60;
const IRREGULAR_SPACE = /\s{2,}|[^\S ]/g;
/** A quote, a table row or an HTML comment. */
const NOT_OWN_WORDS = /^(?:[>|]|<!--)/;
/** Stops inside a name, an address or code: `report.Final.xlsx`, `/search?q=1`, `../[...path]`, `a?.b ?? c`. */
const INNER_STOPS = /[.?!]{1,3}(?=[\w=(/*[$@#{<\\])|(?<= )\?\?(?= \S)|(?<=[#_]\w{1,40})[?!](?= [a-z])/g;
/** The answers that a question lists after its mark: "[y/n]", "(yes / adjust / abort)". */
const ANSWERS = String.raw` ?[[(][^?()[\]/|]{1,20}[/|][^?()[\]]{1,48}[\])]:?`;
const MARK_BEFORE_ANSWERS = new RegExp(`\\?(?=${ANSWERS}$)`, 'u');
const WORD_BEFORE_STOP = /(?<![\p{L}\p{N}.])[\p{L}.]{1,6}\.(?= )/gu;
const LIST_MARKER = /^(?:\p{Nd}{1,3}[.)]|[-*•]) /u;
const QUESTION_END = new RegExp(String.raw`[?؟？](?:${ANSWERS})?[^\p{L}\p{N}]{0,12}$`, 'u');
/** A fence with fewer lines shows a program's prompt, not a proposal. */
const SHORTEST_FENCED_PROPOSAL = 3;
const MENU_LINE = /^(?:[-*] )?\[\p{L}\] /u;

export const withoutAnswers = (text: string) => text.slice(0, MARK_BEFORE_ANSWERS.exec(text)?.index);

export const isQuestion = ({ masked }: Pick<Sentence, 'masked'>) => QUESTION_END.test(masked.slice(-90));

/** The last sentences of a reply, from last to first. */
export function closingSentences(blocks: Block[]): Sentence[] {
  const sentences: Sentence[] = [];
  for (const sentence of sentencesFromEnd(blocks)) {
    if (sentence.kind === 'other' && sentences.at(-1)?.kind === 'other') continue;
    if (sentences.push(sentence) === SENTENCES_READ) break;
  }
  return sentences;
}

function* sentencesFromEnd(blocks: Block[]): Generator<Sentence> {
  const nothing = { text: '', masked: '', phrases: findReplyPhrases(''), fillsLine: true, mayWrap: false };
  let paragraph = 0;
  for (const block of blocks.slice(-SENTENCES_READ).reverse()) {
    const isLast = block === blocks.at(-1);
    const isFenced = isLast && block.kind === 'fence' && asksUser(block.source);
    const kind = isFenced ? 'text' : block.kind;
    const notProse = { ...nothing, kind: 'other', paragraph: paragraph++, isFenced } as const;
    if (kind === 'plan' || kind === 'fence' || kind === 'other') {
      yield notProse;
      continue;
    }
    // The reply's very last line may have been about to wrap.
    let continues = isLast;
    for (const line of block.source.split('\n').reverse()) {
      const source = line.replace(IRREGULAR_SPACE, ' ').trim();
      const origin = {
        kind: kind === 'text' && LIST_MARKER.test(source) ? 'item' : kind,
        paragraph,
        isFenced,
      };
      if (source === '') paragraph++;
      else if (NOT_OWN_WORDS.test(source)) yield notProse;
      else yield* lineFromEnd(source, origin, continues && !isFenced);
      continues = source !== '';
    }
  }
}

/** Whether a fence is a proposal that the agent drew as a panel: it ends in a question or a menu. */
function asksUser(fenced: string): boolean {
  const lines = fenced.slice(-LONGEST_PIECE).split('\n');
  const written = lines.filter((line) => /[\p{L}\p{N}]/u.test(line));
  const last = written.at(-1)?.trim() ?? '';
  return written.length >= SHORTEST_FENCED_PROPOSAL && (isQuestion({ masked: last }) || MENU_LINE.test(last));
}

function* lineFromEnd(source: string, origin: Origin, continues: boolean): Generator<Sentence> {
  const pieces = cutIntoPieces(source.replace(LIST_MARKER, ''));
  let mayWrap = continues && source.length >= SHORTEST_WRAPPED_LINE;
  for (const piece of pieces.toReversed()) {
    const sentences = segment(plainText(piece));
    const fillsLine = pieces.length === 1 && sentences.length === 1;
    for (const sentence of sentences.toReversed()) {
      yield { ...sentence, ...origin, phrases: findReplyPhrases(sentence.masked), fillsLine, mayWrap };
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
    .replace(MARK_BEFORE_ANSWERS, 'X')
    .replace(/\p{Lowercase}/gu, (letter) => 'X'.repeat(letter.length));
  return Array.from(segmenter.segment(shape), ({ index, segment }) => {
    const start = index + segment.length - segment.trimStart().length;
    const end = index + segment.trimEnd().length;
    return { text: text.slice(start, end), masked: masked.slice(start, end) };
  }).filter((sentence) => sentence.text !== '');
}

const SENTENCE_END = /\p{Sentence_Terminal}[)\]]?$/u;
const PLAIN_WORD = /^\p{L}[\p{L}\p{M}]+$/u;
/** Names that are far more often followed by ".ts" or ".json" than by the end of a sentence. */
const FILE_STEMS = new Set(
  `app auth changelog client compose config constants db docker-compose env helpers index layout lib main
  manage models next node package page pyproject readme requirements router routes schema server settings
  setup styles tsconfig types urls utils views vite`.split(/\s+/),
);

export function endsWithStop(sentence: Sentence): boolean {
  return SENTENCE_END.test(sentence.masked);
}

/** The sentences of an interrupted reply, from last to first, without the one that was cut. */
export function wholeSentences(fromEnd: Sentence[], spaceBeforeCut: string): Sentence[] {
  const [last] = fromEnd;
  if (!last || last.kind === 'other' || isFinished(last, spaceBeforeCut)) return fromEnd;
  const start = fromEnd.findIndex((each, index) => index > 0 && (!each.mayWrap || endsWithStop(each)));
  return start === -1 ? [] : fromEnd.slice(start);
}

/**
 * Whether the last sentence of an interrupted reply is whole. `after` is the white space that follows it.
 * A full stop with nothing after it may be the dot of "report_q3.xlsx" or "22.3".
 */
function isFinished(sentence: Sentence, after: string): boolean {
  const lineEnds = after.match(/\r\n?|\n/g)?.length ?? 0;
  if (lineEnds > 1) return true;
  if (!endsWithStop(sentence)) return lineEnds === 1 && !sentence.mayWrap;
  const phrases = findReplyPhrases(sentence.masked.slice(-80));
  if (phrases.at(phrases.length - 2, ['abbreviation'])) return false;
  if (after !== '' || !/[.?!]$/.test(sentence.text)) return true;

  const last = sentence.text.slice(sentence.text.lastIndexOf(' ') + 1, -1);
  if (/[^ -~]$/.test(last)) return true;
  // "Next: read order?" may be the start of `order?.id`.
  const mayBeOperator = sentence.text.endsWith('?') && sentence.phrases.at(0, ['label']) !== undefined;
  if (!PLAIN_WORD.test(last) || mayBeOperator) return false;
  return !sentence.text.endsWith('.') || (!FILE_STEMS.has(last.toLowerCase()) && endsInOrdinaryWord(phrases));
}

/** A file name comes bare ("update billing.ts"). A noun has its article, or is the last of a list. */
function endsInOrdinaryWord(phrases: ReplyPhrases): boolean {
  const last = phrases.length - 2;
  if (phrases.words[last - 1]?.key === ',' || phrases.at(last, ['finalFuture', 'now'])) return true;
  const opener = phrases.all(['determiner', 'preposition', 'joiner'], Math.max(0, last - 3), last).at(-1);
  return opener?.role === 'determiner';
}

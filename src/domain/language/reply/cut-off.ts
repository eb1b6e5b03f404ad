import type { Sentence } from './sentences.ts';
import { findReplyPhrases, type ReplyPhrases } from './vocabulary.ts';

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
  if (!PLAIN_WORD.test(last)) return false;
  return !sentence.text.endsWith('.') || (!FILE_STEMS.has(last.toLowerCase()) && endsInOrdinaryWord(phrases));
}

/** A file name comes bare ("update billing.ts"). A noun has its article, or is the last of a list. */
function endsInOrdinaryWord(phrases: ReplyPhrases): boolean {
  const last = phrases.length - 2;
  if (phrases.words[last - 1]?.key === ',' || phrases.at(last, ['finalFuture', 'now'])) return true;
  const opener = phrases.all(['determiner', 'preposition', 'joiner'], Math.max(0, last - 3), last).at(-1);
  return opener?.role === 'determiner';
}

import type { Sentence } from './sentences.ts';
import { findReplyPhrases } from './vocabulary.ts';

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

/**
 * Whether the last sentence of an interrupted reply is whole. `after` is the white space that follows it.
 * A full stop with nothing after it may be the dot of "report_q3.xlsx" or "22.3".
 */
export function isFinished(sentence: Sentence, after: string): boolean {
  const lineEnds = after.match(/\r\n?|\n/g)?.length ?? 0;
  if (lineEnds > 1) return true;
  if (!endsWithStop(sentence)) return lineEnds === 1 && !sentence.mayWrap;
  const phrases = findReplyPhrases(sentence.masked.slice(-80));
  if (phrases.at(phrases.length - 2, ['abbreviation'])) return false;
  if (after !== '' || !/[.?!]$/.test(sentence.text)) return true;

  const [before = '', last = ''] = sentence.text.slice(0, -1).split(' ').slice(-2);
  if (!PLAIN_WORD.test(last)) return false;
  if (!/^[a-z]+$/i.test(last) || !sentence.text.endsWith('.')) return true;
  const standsBare = findReplyPhrases(before).at(0, ['preposition', 'joiner']) || /[^ -~]/.test(before);
  return !standsBare && !FILE_STEMS.has(last.toLowerCase());
}

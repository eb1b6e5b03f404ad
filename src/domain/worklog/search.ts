import { badField, fieldOverLimit } from '../errors.ts';
import { line, type Maybe } from '../input.ts';
import { LIMITS } from '../limits.ts';
import { clip, withoutTerminalCodes } from '../text.ts';
import {
  bounded,
  folded,
  grams,
  isArabic,
  isHash,
  isUnspaced,
  joinedPairs,
  LONGEST_SHORT_HASH,
  withoutArticle,
  words,
} from './search-terms.ts';

export interface SearchQuery {
  /** The index gives the entries that hold all of these. */
  readonly terms: readonly string[];
  /** What the index cannot tell. Each must then be found in the entry's text. */
  readonly phrases: readonly string[];
  /** The phrases and the other words, for an excerpt to mark. */
  readonly marks: readonly string[];
}

const QUOTED = /"([^"]*)"/g;
/** Words that are joined by ASCII punctuation, other than a list's comma or semicolon. */
const CHUNK = /[\p{L}\p{N}\p{M}_]+(?:[!#-+\-./:<-@[-^`{-~]+[\p{L}\p{N}\p{M}_]+)*/gu;
const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{M}]/u;

const MOST_MARKS = 32;

const singleSpaced = (text: string) => text.replace(/\s+/g, ' ').trim();

function termsOfWord(word: string): string[] {
  if (isUnspaced(word)) return [...word].length > 1 ? grams(word, 2) : [word];
  return [isHash(word) ? word.slice(0, LONGEST_SHORT_HASH) : bounded(withoutArticle(word))];
}

function refuseMoreWords(field: string, count: number): void {
  if (count > LIMITS.searchWords) {
    throw fieldOverLimit(field, 'searchWords', `holds more than the limit of ${LIMITS.searchWords} words.`);
  }
}

export function searchQuery(sent: string, field = 'text'): SearchQuery {
  const text = folded(line(field, sent));
  const found = new Set(words(text));
  if (found.size === 0) throw badField(field, 'holds no word. Search for letters or digits.');
  refuseMoreWords(field, found.size);

  const quotes = Array.from(text.matchAll(QUOTED), ([, inner = '']) => singleSpaced(inner)).filter(Boolean);
  const chunks = text.replace(QUOTED, ' ').match(CHUNK) ?? [];
  const isJoined = (chunk: string) => words(chunk).join('') !== chunk;
  const asWritten = [...new Set([...quotes, ...chunks.filter(isJoined)])];
  const loose = [...new Set(chunks.filter((chunk) => !isJoined(chunk)).flatMap(words))];
  const pairs = asWritten.flatMap(joinedPairs);
  // A pair narrows more than its own words, and each common term slows the index down.
  const paired = new Set(pairs.flatMap(words));
  // A phrase may start or end inside a snake_case word, and the index has that word's parts.
  const phraseWords = asWritten.flatMap((phrase) => words(phrase.replaceAll('_', ' ')));
  const terms = [...loose, ...phraseWords.filter((word) => !paired.has(word))]
    .flatMap(termsOfWord)
    .concat(pairs);
  return {
    terms: [...new Set(terms.length > 0 ? terms : found)],
    phrases: [...asWritten, ...loose.filter((word) => isHash(word) && word.length > LONGEST_SHORT_HASH)],
    marks: [...asWritten, ...loose.map(withoutArticle)],
  };
}

/** The words that a worklog's title or task id must hold. None: no filter. */
export function nameQuery(sent: Maybe<string>): string[] {
  if (!sent?.trim()) return [];
  const found = [...new Set(folded(line('text', sent)).split(/\s+/).filter(Boolean))];
  refuseMoreWords('text', found.length);
  return found;
}

const continuesWord = (character = '') => LETTER_OR_DIGIT.test(character) && !isUnspaced(character);

/** Where folded, single-spaced text has the phrase, as whole words. An Arabic word may have a prefix, and a hash more digits. */
function* placesOf(phrase: string, text: string): Generator<[start: number, end: number]> {
  const startsWord = continuesWord(phrase[0]) && !isArabic(phrase);
  const endsWord = continuesWord(phrase.at(-1)) && !isHash(phrase);
  for (let start = text.indexOf(phrase); start !== -1; start = text.indexOf(phrase, start + 1)) {
    const end = start + phrase.length;
    const isInsideWord =
      (startsWord && continuesWord(text[start - 1])) || (endsWord && continuesWord(text[end]));
    if (!isInsideWord) yield [start, end];
  }
}

export function holdsPhrases({ phrases }: SearchQuery, title: string | null, content: string): boolean {
  const texts = [title ?? '', content].map((text) => singleSpaced(folded(text)));
  return phrases.every((phrase) => texts.some((text) => !placesOf(phrase, text).next().done));
}

export interface ExcerptPart {
  readonly text: string;
  readonly isMatch: boolean;
}

export function excerptSize(maxChars: Maybe<number>): number {
  const size = maxChars ?? LIMITS.defaultExcerptCharacters;
  if (!Number.isInteger(size) || size < 1)
    throw badField('maxChars', `is ${size}. Send a positive whole number.`);
  if (size > LIMITS.excerptCharacters) {
    const problem = `is ${size}; the limit is ${LIMITS.excerptCharacters}. Read the content for more.`;
    throw fieldOverLimit('maxChars', 'excerptCharacters', problem);
  }
  return size;
}

/** Moves an offset forward until it no longer parts a surrogate pair, or a letter from its marks. */
const betweenCharacters = (text: string, offset: number) =>
  offset +
  (/^[\udc00-\udfff]?[\p{M}\u1160-\u11ff\uff9e\uff9f]*/u.exec(text.slice(offset, offset + 16))?.[0].length ??
    0);

/** Folding changes a text's length. This finds the offset in `text` of one in its folded form, by halving. */
function unfoldedOffset(text: string, offset: number): number {
  if (offset <= 0) return 0;
  const middle = [text.length >> 1, 1]
    .map((at) => betweenCharacters(text, at))
    .find((at) => at > 0 && at < text.length);
  if (middle === undefined) return text.length;
  const left = text.slice(0, middle);
  const length = folded(left).length;
  return offset < length
    ? unfoldedOffset(left, offset)
    : middle + unfoldedOffset(text.slice(middle), offset - length);
}

function marked(text: string, marks: readonly string[]): ExcerptPart[] {
  const searched = folded(text);
  const places = marks.flatMap((mark) => [...placesOf(mark, searched)]).sort(([a], [b]) => a - b);
  const parts: ExcerptPart[] = [];
  let done = 0;
  for (const place of places.slice(0, MOST_MARKS)) {
    const [start = 0, end = 0] = place.map((offset) => Math.max(unfoldedOffset(text, offset), done));
    parts.push(
      { text: text.slice(done, start), isMatch: false },
      { text: text.slice(start, end), isMatch: true },
    );
    done = end;
  }
  return [...parts, { text: text.slice(done), isMatch: false }].filter((part) => part.text !== '');
}

/** One line of at most `size` UTF-16 units: around the first match, or else from the start. */
export function excerpt(content: string, query: SearchQuery | null, size: number): ExcerptPart[] {
  const text = singleSpaced(withoutTerminalCodes(content).replace(/\p{Cc}/gu, ' '));
  const marks = query?.marks ?? [];
  const searched = marks.length > 0 && text.length > size ? folded(text) : '';
  const [first] = marks.flatMap((mark) => placesOf(mark, searched).next().value?.[0] ?? []);
  const match = unfoldedOffset(text, first ?? 0);
  const from = betweenCharacters(text, Math.max(Math.min(match - (size >> 2), text.length - size + 1), 0));
  const nextWord = text.indexOf(' ', from - 1) + 1;
  const start = from > 0 && nextWord > 0 && nextWord <= match ? nextWord : from;
  return marked(clip(start > 0 ? `…${text.slice(start)}` : text, size), marks);
}

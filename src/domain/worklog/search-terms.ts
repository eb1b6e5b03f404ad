import { badField, fieldOverLimit } from '../errors.ts';
import { line } from '../input.ts';
import { LIMITS } from '../limits.ts';
import { normalized } from '../text.ts';

/*
 * Words are found here and not by the database, so that every database finds the same ones.
 * Stored indexes hold these terms: a change needs a migration that indexes all entries again.
 */

/** Longer words are matched by their start. */
const LONGEST_TERM = 64;
const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const ASCII_WORD = /\w+/g;
/** Arabic vowel marks, hamza and tatweel; the nukta; Latin accents; joiners, direction marks, selectors. */
const IGNORED =
  /[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed]|\u0640|\u093c|(?<=[a-z])\p{Mn}+|(?!\u200b)\p{DI}/gu;
/** Letters that people and keyboards write for one another. */
const SAME_LETTER: Record<string, string> = {
  ٱ: 'ا',
  ى: 'ي',
  ی: 'ي',
  ک: 'ك',
  ة: 'ه',
  ё: 'е',
  ς: 'σ',
  ß: 'ss',
  ı: 'i',
};
const VARIANT_LETTER = new RegExp(`[${Object.keys(SAME_LETTER).join('')}]`, 'g');
/** Arabic, Persian and Devanagari digits, each from 0 to 9. */
const OTHER_DIGITS = '٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹०१२३४५६७८९';
const OTHER_DIGIT = new RegExp(`[${OTHER_DIGITS}]`, 'g');
const UNSPACED_RUN =
  /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+)/u;
/** Git shortens a hash to seven digits or more, so such a word matches the start of a longer one. */
const COMMIT_HASH = /^[0-9a-f]{7,}$/;

const isAscii = (text: string) => Buffer.byteLength(text) === text.length;

function words(text: string): string[] {
  if (isAscii(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  const folded = normalized(normalized(text, 'NFKD').toLowerCase().replace(IGNORED, ''))
    .replace(VARIANT_LETTER, (letter) => SAME_LETTER[letter] ?? letter)
    .replace(OTHER_DIGIT, (digit) => `${OTHER_DIGITS.indexOf(digit) % 10}`);
  return (folded.match(WORD) ?? []).flatMap((word) => word.split(UNSPACED_RUN).filter(Boolean));
}

const isUnspaced = (word: string) => word > '\u0e00' && UNSPACED_RUN.test(word);

/** Scripts written without spaces are matched by neighbouring pairs of characters. */
const pairs = (characters: string[]) =>
  characters.slice(1).map((second, index) => characters[index] + second);

const bounded = (word: string) =>
  word.length > LONGEST_TERM ? [...word.slice(0, 2 * LONGEST_TERM)].slice(0, LONGEST_TERM).join('') : word;

/** What an entry can be found by. `verify_otp` is found whole, and by `verify` or `otp`. */
export function indexTerms(text: string): string[] {
  const terms: string[] = [];
  for (const word of words(text)) {
    if (isUnspaced(word)) {
      const characters = [...word];
      for (const term of characters.concat(pairs(characters))) terms.push(term);
      continue;
    }
    terms.push(bounded(word));
    if (word.includes('_')) {
      const parts = word.split('_').filter(Boolean);
      for (const part of parts) terms.push(bounded(part));
      // A private `_verify_otp`, or one in Markdown emphasis, is still `verify_otp`.
      const bare = parts.join('_');
      if (parts.length > 1 && bare !== word) terms.push(bounded(bare));
    }
  }
  return terms;
}

/** A term that no text can produce. It narrows a search to one worklog inside the index. */
export const worklogTerm = (worklogId: string) => `§${worklogId}`;

export interface SearchTerm {
  /** Letters, digits, marks, "_" and "§" only, so it is safe inside any index's quotes. */
  readonly text: string;
  readonly isPrefix: boolean;
}

export function searchTerms(text: string): SearchTerm[] {
  const found = [...new Set(words(line('text', text)))];
  if (found.length === 0) throw badField('text', 'holds no word. Search for letters or digits.');
  if (found.length > LIMITS.searchWords) {
    throw fieldOverLimit('text', 'searchWords', `holds more than the limit of ${LIMITS.searchWords} words.`);
  }
  return found.flatMap((word) => {
    const characters = [...word];
    const texts = isUnspaced(word) && characters.length > 1 ? pairs(characters) : [bounded(word)];
    return texts.map((term) => ({ text: term, isPrefix: COMMIT_HASH.test(term) }));
  });
}

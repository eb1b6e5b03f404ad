import { normalized, withoutTerminalCodes } from '../text.ts';
import { type Ref, refKey } from './refs.ts';
import type { Entry, EntryKind } from './worklog.ts';

/*
 * Words are found here and not by the database, so that every database finds the same ones.
 * Stored indexes are built from these terms: a change needs a migration that fills the Reindex table.
 */

/** Longer words are matched by their start. */
const LONGEST_TERM = 64;
const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const ASCII_WORD = /\w+/g;
/** Arabic vowel marks, hamza and tatweel; the nukta; Latin accents; joiners, direction marks, selectors. */
const IGNORED =
  /[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed]|\u0640|\u093c|(?<=[a-z])\p{Mn}+|(?!\u200b)\p{DI}/gu;
/** Characters that people and keyboards write for one another. */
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
  '’': "'",
  '“': '"',
  '”': '"',
  '„': '"',
  '‐': '-',
};
const VARIANT_LETTER = new RegExp(`[${Object.keys(SAME_LETTER).join('')}]`, 'g');
/** Arabic, Persian and Devanagari digits, each from 0 to 9. */
const OTHER_DIGITS = '٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹०१२३४५६७८९';
const OTHER_DIGIT = new RegExp(`[${OTHER_DIGITS}]`, 'g');
/** Scripts in which no space marks the end of a word. Korean attaches its particles. */
const UNSPACED_RUN =
  /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+)/u;
/** Punctuation between two words, and those words. It starts at the punctuation, which is rarer than a letter. */
const JOINT = /[!-/:-@[-^`{-~](?<=([a-z0-9]+).)[!-/:-@[-^`{-~]*(?=([a-z0-9]+))/g;

/** Git shortens a commit hash to 7 to 12 digits. */
const SHORTEST_HASH = 7;
export const LONGEST_SHORT_HASH = 12;
const HASH_START = new RegExp(`^[0-9a-f]{${SHORTEST_HASH},${LONGEST_SHORT_HASH}}`);

/** "The", alone or after "and", "with", "like" or "for", before a word of three letters or more. */
const ARABIC_ARTICLE = /^[وف]?(?:[بك]?ال|لل)(?=...)/;
/** In the order in which they are attached: "and"; "with" or "for"; "the". */
const ARABIC_PREFIXES = [/^(?:و(?=...)|ف(?=ال))/, /^(?:[بل](?=...)|ك(?=ال))/, /^ال(?=..)/];

const isAscii = (text: string) => Buffer.byteLength(text) === text.length;

/** Text as search compares it, with no difference of case, Unicode form, accents or colour. */
export function folded(text: string): string {
  const plain = withoutTerminalCodes(text);
  if (isAscii(plain)) return plain.toLowerCase();
  return normalized(normalized(plain, 'NFKD').toLowerCase().replace(IGNORED, ''))
    .replace(VARIANT_LETTER, (letter) => SAME_LETTER[letter] ?? letter)
    .replace(OTHER_DIGIT, (digit) => `${OTHER_DIGITS.indexOf(digit) % 10}`);
}

/** The functions from here on take folded text. */
export const words = (text: string): string[] =>
  isAscii(text)
    ? (text.match(ASCII_WORD) ?? [])
    : (text.match(WORD) ?? []).flatMap((word) => word.split(UNSPACED_RUN).filter(Boolean));

export const isUnspaced = (word: string) => word.charCodeAt(0) >= 0x0e00 && UNSPACED_RUN.test(word);

export const isArabic = (word: string) => word.charCodeAt(0) >= 0x0600 && word.charCodeAt(0) < 0x0700;

export const isHash = (word: string) => word.length >= SHORTEST_HASH && /^[0-9a-f]+$/.test(word);

/** Every run of `length` neighbouring characters. */
export function grams(text: string, length: number): string[] {
  const characters = [...text];
  return characters.slice(length - 1).map((_, start) => characters.slice(start, start + length).join(''));
}

export const bounded = (word: string) =>
  word.length > LONGEST_TERM ? [...word.slice(0, 2 * LONGEST_TERM)].slice(0, LONGEST_TERM).join('') : word;

/** `src/app` and `app.ts` in `src/app.ts`. */
export function joinedPairs(text: string): string[] {
  const pairs: string[] = [];
  for (let found = JOINT.exec(text); found; found = JOINT.exec(text))
    pairs.push(found[1] + found[0] + found[2]);
  return pairs;
}

export const withoutArticle = (word: string) => word.replace(ARABIC_ARTICLE, '');

/** The word after each prefix is taken off. A prefix may be the word's own letter, so every form is kept. */
function arabicForms(word: string): string[] {
  const forms = [word];
  for (const prefix of ARABIC_PREFIXES) forms.push((forms.at(-1) ?? word).replace(prefix, ''));
  const bare = withoutArticle(word);
  return [...forms, bare, withoutArticle(bare)];
}

/** `verify_otp` is found by `verify` or `otp`. A private `_verify_otp`, or one in emphasis, by `verify_otp`. */
function snakeCaseForms(word: string): string[] {
  const parts = word.split('_').filter(Boolean);
  return parts.length === 0 ? [word] : [word, ...parts, parts.join('_')];
}

/** Terms that no text can produce. They narrow a search inside the index. */
export const worklogTerm = (worklogId: string) => `§worklog ${worklogId}`;
export const kindTerm = (kind: EntryKind) => `§kind ${kind}`;
export const agentTerm = (agent: string) => `§agent ${agent}`;
export const repositoryTerm = (repository: string) => `§repository ${repository}`;
/** With a repository it is one term, since many repositories have a file of the same name. */
export const refTerm = (ref: Ref, repository = '') => `§ref ${repository}\n${refKey(ref)}`;

/** What an entry can be found by. A term may be there more than once. */
export function entryTerms(
  entry: Pick<Entry, 'worklogId' | 'kind' | 'agent' | 'title' | 'content' | 'refs'>,
  repository: string | null,
): string[] {
  const text = folded(entry.title === null ? entry.content : `${entry.title}\n${entry.content}`);
  const terms = [worklogTerm(entry.worklogId), kindTerm(entry.kind)];
  if (entry.agent !== null) terms.push(agentTerm(entry.agent));
  if (repository !== null) terms.push(repositoryTerm(repository));
  for (const ref of entry.refs)
    terms.push(refTerm(ref), ...(repository === null ? [] : [refTerm(ref, repository)]));

  function add(term: string): void {
    terms.push(bounded(term));
    if (isArabic(term)) for (const form of arabicForms(term)) terms.push(bounded(form));
    const hash = term.length > SHORTEST_HASH ? (HASH_START.exec(term)?.[0] ?? '') : '';
    for (let length = SHORTEST_HASH; length <= hash.length; length++) terms.push(hash.slice(0, length));
  }
  for (const word of words(text)) {
    if (isUnspaced(word)) for (const gram of [...word, ...grams(word, 2)]) terms.push(gram);
    else if (word.includes('_')) snakeCaseForms(word).forEach(add);
    else add(word);
  }
  for (const pair of joinedPairs(text)) terms.push(pair);
  return terms;
}

/** What a worklog's title and task id can be found by: any two or three neighbouring characters of a word. */
export const nameTerms = (text: string, lengths: readonly number[] = [2, 3]) =>
  new Set(
    text
      .split(/\s+/)
      .flatMap((word) => lengths.flatMap((length) => grams(word, length).map((gram) => `§name ${gram}`))),
  );

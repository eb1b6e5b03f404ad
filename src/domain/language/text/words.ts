import { normalized } from '../../text.ts';

/** A word, an emoji or a punctuation mark. Chinese and Japanese come one character at a time. */
export interface Word {
  /** The spelling that vocabulary is compared with. */
  key: string;
  isPunctuation: boolean;
  start: number;
  end: number;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}_])`;
const RUN = String.raw`${LETTER}(?:${LETTER}|[\p{M}\u200c\u200d]){0,80}`;
const TOKEN = new RegExp(
  String.raw`(${RUN}(?:['’./]${RUN}){0,12}|[${UNSPACED}]\p{M}{0,2})(?:-(?=\p{L}))?|[^\s\p{M}\p{Cf}\p{Emoji_Modifier}]`,
  'gu',
);
const INVISIBLE = /[\p{Bidi_Control}\u200b\u2060\ufeff\u00ad]/gu;
const ASCII = /^[ -~]*$/;
/** Accents, Arabic vowel signs, hamza and tatweel, Devanagari nasal signs and nukta, joiners. */
const OPTIONAL_SIGN =
  /(?![\u3099\u309a])\p{sc=Inherited}|[\u0656-\u065f]|[\u0900-\u0902]|\u093c|\u200d|[ـء]/gu;
const SAME_AS: Record<string, string> = {
  ...{ ى: 'ي', ی: 'ي', ة: 'ه', ک: 'ك', ٱ: 'ا', '؟': '?', '،': ',', '؛': ';' },
  ...{ 'ी': 'ि', 'ू': 'ु', ई: 'इ', ऊ: 'उ', '।': '.' },
  ...{ ß: 'ss', '’': "'", '。': '.', '、': ',', '–': '—', '¿': '?', '¡': '!' },
};
const VARIANT = new RegExp(Object.keys(SAME_AS).join('|'), 'gu');
const REPEATED_LETTER = /([\p{L}\p{M}])\1+/gu;

/** Removes direction marks and zero-width spaces, which editors add unasked. */
export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '');
}

/** Folds what people vary without changing the word: case, signs, Unicode form, "yesss". */
export function fold(word: string): string {
  const plain = ASCII.test(word)
    ? word.toLowerCase()
    : normalized(word, 'NFKD')
        .toLowerCase()
        .replace(OPTIONAL_SIGN, '')
        .replace(VARIANT, (letter) => SAME_AS[letter] ?? letter);
  return plain.replace(REPEATED_LETTER, '$1');
}

/** The first `limit` words. A hyphen inside a word counts as a space; `next.js` stays whole. */
export function splitWords(text: string, limit: number): Word[] {
  const words: Word[] = [];
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found && words.length < limit; found = TOKEN.exec(text)) {
    const key = fold(found[1] ?? found[0]);
    if (key) words.push({ key, isPunctuation: !found[1], start: found.index, end: TOKEN.lastIndex });
  }
  return words;
}

const CLAUSE_BREAKS = new Set(['.', '...', ',', ';', ':', '!', '?', '-', '—', '~']);

export function breaksClause(word: Word | undefined): boolean {
  return word === undefined || CLAUSE_BREAKS.has(word.key);
}

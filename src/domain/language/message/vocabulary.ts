import { LANGUAGES } from '../languages/index.ts';
import type { MessageRole } from '../languages/language.ts';
import { Lexicon } from '../text/lexicon.ts';
import { Phrases } from '../text/phrases.ts';
import { splitWords, type Word, withoutInvisibles } from '../text/words.ts';

export type MessagePhrases = Phrases<MessageRole>;

/** A message shows what it is in its opening; the rest is never split into words. */
export const WORDS_READ = 120;

const SMILEY = /(?<=^|\s)[:;]-?[)D](?=\s|$)/gi;
/** Emphasis, quotation marks or brackets around the whole message. */
const WRAPPED = /^[*_`"“(]{1,3}([^*_`"“”()]+)[*_`"”)]{1,3}$/;

export const messageLexicon = new Lexicon<MessageRole>(
  LANGUAGES.map(({ code, message, attached }) => ({ language: code, lists: message, attached })),
  (keys) => (keys.some((key) => key.includes("'")) ? [keys.map((key) => key.replaceAll("'", ''))] : []),
);

export function openingWords(text: string): Word[] {
  const plain = withoutInvisibles(text).replace(SMILEY, '').trim();
  return splitWords(plain.replace(WRAPPED, '$1'), WORDS_READ);
}

export function findPhrases(words: readonly Word[]): MessagePhrases {
  return Phrases.of(words, messageLexicon);
}

import { LANGUAGES } from './languages/index.ts';
import type { MessageRole, ReplyRole } from './languages/language.ts';
import { Lexicon } from './text/lexicon.ts';
import { Phrases } from './text/phrases.ts';
import { splitWords, type Word, withoutInvisibles } from './text/words.ts';

export type MessagePhrases = Phrases<MessageRole>;
export type ReplyPhrases = Phrases<ReplyRole>;

/** Only the opening of a message, or of a reply's sentence, is read. That bounds the time for any text. */
export const WORDS_READ = 120;
const SENTENCE_WORDS_READ = 150;

const SMILEY = /(?<=^|\s)[:;]-?[)D](?=\s|$)/gi;
/** Emphasis, quotation marks or brackets around the whole message. */
const WRAPPED = /^[*_`"“(]{1,3}([^*_`"“”()]+)[*_`"”)]{1,3}$/;

export const messageLexicon = new Lexicon<MessageRole>(
  LANGUAGES.map(({ code, message, attached }) => ({ language: code, lists: message, attached })),
  (keys) => (keys.some((key) => key.includes("'")) ? [keys.map((key) => key.replaceAll("'", ''))] : []),
);
const replyLexicon = new Lexicon<ReplyRole>(
  LANGUAGES.map(({ code, reply, attached }) => ({ language: code, lists: reply, attached })),
);

export function openingWords(message: string): Word[] {
  const plain = withoutInvisibles(message).replace(SMILEY, '').trim();
  return splitWords(plain.replace(WRAPPED, '$1'), WORDS_READ);
}

export const findPhrases = (words: readonly Word[]) => Phrases.of(words, messageLexicon);

export const findReplyPhrases = (text: string) =>
  Phrases.of(splitWords(text, SENTENCE_WORDS_READ), replyLexicon);

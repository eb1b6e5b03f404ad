import { LANGUAGES } from '../languages/index.ts';
import type { ReplyRole } from '../languages/language.ts';
import { Lexicon } from '../text/lexicon.ts';
import { Phrases } from '../text/phrases.ts';
import { splitWords } from '../text/words.ts';

export type ReplyPhrases = Phrases<ReplyRole>;

/** A sentence shows whether it declares anything well within this many words. */
const WORDS_READ = 150;

const replyLexicon = new Lexicon<ReplyRole>(
  LANGUAGES.map(({ code, reply, attached }) => ({ language: code, lists: reply, attached })),
);

export function findReplyPhrases(text: string): ReplyPhrases {
  return Phrases.of(splitWords(text, WORDS_READ), replyLexicon);
}

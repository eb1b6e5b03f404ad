// What a text is about, so that a follow-up can be told from a request for other work.
import { isPasted, phrasesOf, sentencesOf, subjectIn, withoutCommand, withShortPaths } from './prose.ts';
import { findReplyPhrases } from './vocabulary.ts';

/** What is done to any piece of work once it is written. Programmers use these English words in every language. */
const ROUTINE = new Set(
  subjectIn(
    'commit push pr pull merge merged rebase branch review comment ci test lint verify run changeset',
  ),
);
const ANY_WORK = new Set(
  subjectIn('add fix update change changes code file this these those them they also not but'),
);
/** Later in a sentence, "it" is as likely to mean something that the sentence has named. */
const POINTING_WORDS = 10;

const ownWords = (text: string) => withShortPaths(sentencesOf(withoutCommand(text)).join('\n'));

/** The stems of the words that set a text's subject apart from that of other work. */
export const topicOf = (text: string) =>
  subjectIn(ownWords(text)).filter((stem) => !ROUTINE.has(stem) && !ANY_WORK.has(stem));

/** Chinese and Japanese stems are overlapping pairs of characters, and a loan word has many. */
const wordCount = (stems: readonly string[]) =>
  stems.reduce(
    (count, stem) =>
      count + (/^\p{sc=Han}/u.test(stem) ? 0.5 : /^[\p{sc=Katakana}ー]/u.test(stem) ? 0.25 : 1),
    0,
  );

/** Whether a text has enough words of its own, and only a small share of known ones. */
export function isNewSubject(
  text: string,
  known: readonly string[],
  { leastWords, mostShared }: { leastWords: number; mostShared: number },
): boolean {
  const stems = topicOf(text);
  const shared = wordCount(stems.filter((stem) => known.includes(stem)));
  return wordCount(stems) - shared >= leastWords && shared <= mostShared * wordCount(stems);
}

/** Such as "push it and open a PR". */
export const isRoutine = (message: string) =>
  subjectIn(ownWords(message))
    .slice(0, 4)
    .filter((stem) => ROUTINE.has(stem)).length > 1;

/** "Fix them all" is a request, but names nothing. */
export const isSpecific = (title: string) => wordCount(topicOf(title)) >= (pointsBack(title) ? 4 : 2);

/** A REACTION opens with a no, a go-ahead or the output of a command. Null: the message stands by itself. */
export function openingOf(message: string): 'YES' | 'REACTION' | null {
  if (isPasted(message.trimStart())) return 'REACTION';
  const phrases = phrasesOf(ownWords(message));
  const opening = phrases.at(phrases.skip(0, ['approval']), ['yes', 'negation', 'go']);
  if (opening?.role === 'yes') return 'YES';
  return opening && phrases.clauseEnd(opening.start) <= opening.end ? 'REACTION' : null;
}

/** Whether a message's first sentence needs what came before it: "make it blue", "also …". */
export function pointsBack(message: string): boolean {
  const phrases = phrasesOf(sentencesOf(message).find((sentence) => subjectIn(sentence).length > 0) ?? '');
  // "Fix the" and "can we" open new work as often as they continue the old.
  return phrases.all(['backReference'], 0, POINTING_WORDS).some((match) => {
    const other = phrases.at(match.start, ['order', 'request', 'wish', 'filler', 'common']);
    return !other || other.end < match.end;
  });
}

/** "Now …" and "Implement …" lean towards other work. "Use …" and "Keep …" lean towards the work in hand. */
export function leaningOf(message: string): 'OTHER_WORK' | 'SAME_WORK' | null {
  const [sentence = ''] = sentencesOf(message).filter((each) => subjectIn(each).length > 0);
  const phrases = phrasesOf(sentence);
  const verb = phrases.skip(0, ['approval', 'filler']);
  if (findReplyPhrases(sentence).has('now', 0, verb + 1) || phrases.at(verb, ['startWork']))
    return 'OTHER_WORK';
  const isOrder = phrases.at(verb, ['order']) && !ANY_WORK.has(subjectIn(sentence)[0] ?? '');
  return isOrder ? 'SAME_WORK' : null;
}

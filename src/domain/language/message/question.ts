import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { type MessagePhrases, WORDS_READ } from './vocabulary.ts';

const PREAMBLE: readonly MessageRole[] = ['approval', 'thanks', 'filler', 'leadIn', 'maybeNewTopic'];

/**
 * Whether a message only asks for information. A set-aside action comes back after such a message, so
 * any sign of an instruction beside the question says no.
 */
export function isSideQuestion(phrases: MessagePhrases): boolean {
  if (phrases.length >= WORDS_READ) return false;
  const sentences = splitAtSentenceEnds(phrases).filter(([from, to]) => !phrases.isOnly(PREAMBLE, from, to));
  return sentences.length > 0 && sentences.every(([from, to]) => asks(phrases, from, to));
}

function splitAtSentenceEnds(phrases: MessagePhrases): [from: number, to: number][] {
  const sentences: [number, number][] = [];
  let from = 0;
  for (const [index, word] of phrases.words.entries()) {
    if (!'.!?'.includes(word.key) || index === from) continue;
    sentences.push([from, index]);
    from = index + 1;
  }
  return [...sentences, [from, phrases.length]];
}

function asks(phrases: MessagePhrases, from: number, to: number): boolean {
  const opens = ({ start }: Match<MessageRole>) =>
    phrases.isOnly(PREAMBLE, phrases.clauseStart(start), start);
  const joinedAt = phrases.all(['joiner'], from, to).map((joiner) => joiner.end);
  if (phrases.all(['order'], from, to).some((order) => opens(order) || joinedAt.includes(order.start)))
    return false;
  if (phrases.has('askToTell', from, to)) return true;
  if (phrases.has('politeOrder', from, to)) return false;
  const opensQuestion = (opener: Match<MessageRole>) =>
    phrases.isOnly(PREAMBLE, from, opener.start) && !phrases.at(opener.start, ['exclamation']);
  return (
    phrases.words[to]?.key === '?' ||
    phrases.all(['questionOpener'], from, to).some(opensQuestion) ||
    phrases.has('questionWord', from, to) ||
    phrases.all(['questionEnding'], from, to).some((ending) => ending.end === to)
  );
}

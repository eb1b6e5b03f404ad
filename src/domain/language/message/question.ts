import type { MessageRole } from '../languages/language.ts';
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
  if (phrases.has('askToTell', from, to)) return true;
  if (phrases.has('politeOrder', from, to)) return false;
  const opens = (start: number) => phrases.isOnly(PREAMBLE, from, start);
  if (phrases.all(['questionOpener'], from, to).some((opener) => opens(opener.start))) return true;
  if (phrases.all(['order'], from, to).some((order) => opens(order.start))) return false;
  return (
    phrases.words[to]?.key === '?' ||
    phrases.has('questionWord', from, to) ||
    phrases.all(['questionEnding'], from, to).some((ending) => ending.end === to)
  );
}

import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { type MessagePhrases, WORDS_READ } from '../vocabulary.ts';

const COURTESY: readonly MessageRole[] = ['filler', 'approval', 'thanks'];
const ORDINALS: readonly MessageRole[] = ['first', 'second', 'third'];
const LONGEST_ANSWER = 16;
/** The digits one to nine in Latin, Arabic, Persian and Devanagari script. */
const DIGITS = '123456789١٢٣٤٥٦٧٨٩۱۲۳۴۵۶۷۸۹१२३४५६७८९';

/** A refusal or a hold that asks for nothing else: "no, stop", "not yet". */
export function isHold(phrases: MessagePhrases): boolean {
  if (phrases.length > LONGEST_ANSWER || phrases.words.at(-1)?.key === '?') return false;
  const around: MessageRole[] = [...COURTESY, 'leadIn', 'padding'];
  const refuses = phrases.has('negation') || phrases.has('hold');
  return refuses && phrases.isOnly(['negation', 'hold', 'holding', ...around], 0, phrases.length);
}

/** The number of the option that a message picks, if that is all it says. The recommended option is 1. */
export function pickedOption(phrases: MessagePhrases): number | null {
  if (phrases.length > LONGEST_ANSWER || phrases.words.some(({ key }) => key === '?')) return null;
  const around: MessageRole[] = [...COURTESY, 'yes', 'go', 'option'];
  const picks = phrases.words.flatMap(({ key }, start) => {
    const ordinal = phrases.at(start, ORDINALS);
    if (ordinal) return { ...ordinal, option: ORDINALS.indexOf(ordinal.role) + 1 };
    const digit = key.length === 1 ? DIGITS.indexOf(key) : -1;
    return digit === -1 ? [] : { start, end: start + 1, option: (digit % 9) + 1 };
  });
  const pick = picks.find(
    ({ start, end }) =>
      phrases.isOnly(around, 0, start) && phrases.isOnly([...around, 'afterPick'], end, phrases.length),
  );
  return pick?.option ?? null;
}

/** May come before a question. */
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

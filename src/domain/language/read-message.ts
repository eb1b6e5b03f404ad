import { readGoAhead } from './message/go-ahead.ts';
import { isHold, isSideQuestion, pickedOption } from './message/kinds.ts';
import type { CurrentTask } from './message/subject.ts';
import { isTopicShift } from './message/topic-shift.ts';
import { findPhrases, openingWords } from './vocabulary.ts';

export type { CurrentTask };

/**
 * BARE_YES is a go-ahead of assent words only. HOLD refuses or pauses, and QUESTION asks for information;
 * neither orders anything.
 */
export type MessageKind = 'BARE_YES' | 'GO_AHEAD' | 'TOPIC_SHIFT' | 'HOLD' | 'QUESTION' | 'OTHER';

const phrasesOf = (message: string) => findPhrases(openingWords(message));

/** A short first line, such as the heading "## New task", is a sentence even without a full stop. */
function withFirstLineEnded(message: string) {
  const line = /^\s{0,8}#{0,6}([^\n]{0,40}[\p{L}\p{M}]) {0,8}\r?\n/u.exec(message);
  return line && phrasesOf(`${line[1]}. ${message.slice(line[0].length)}`);
}

/** What a person's message is. With no task there is nothing to shift from. */
export function readMessage(message: string, task: CurrentTask | null): MessageKind {
  const phrases = phrasesOf(message);
  const goAhead = readGoAhead(phrases);
  if (goAhead) return goAhead.bare ? 'BARE_YES' : 'GO_AHEAD';
  if (task && isTopicShift(withFirstLineEnded(message) ?? phrases, task)) return 'TOPIC_SHIFT';
  if (isHold(phrases)) return 'HOLD';
  return isSideQuestion(phrases) ? 'QUESTION' : 'OTHER';
}

/** Whether a go-ahead is also an order that needs no earlier turn: "Implement the plan". */
export function givesOrder(message: string): boolean {
  const phrases = phrasesOf(message);
  return phrases.has('workVerb') && phrases.has('work');
}

/** The number of the option that a short answer picks: 1 for "the first one" or "the recommended one". */
export const readChoice = (message: string) => pickedOption(phrasesOf(message));

/** Whether a go-ahead says to do what was just described, as "do it" does and "yes" or "continue" does not. */
export const pointsAtWork = (message: string) => phrasesOf(message).has('doThat');

import { readGoAhead } from './message/go-ahead.ts';
import { isSideQuestion } from './message/question.ts';
import { hasPointer, isHold, ordersWork, pickedOption } from './message/short-answers.ts';
import type { CurrentTask } from './message/task-subject.ts';
import { isTopicShift } from './message/topic-shift.ts';
import { findPhrases, openingWords } from './message/vocabulary.ts';

export type { CurrentTask };

/**
 * BARE_YES is a go-ahead of assent words only. HOLD refuses or pauses, and QUESTION asks for information;
 * neither orders anything.
 */
export type MessageKind = 'BARE_YES' | 'GO_AHEAD' | 'TOPIC_SHIFT' | 'HOLD' | 'QUESTION' | 'OTHER';

/** What a person's message is. With no task there is nothing to shift from. */
export function readMessage(message: string, task: CurrentTask | null): MessageKind {
  const phrases = findPhrases(openingWords(message));
  const goAhead = readGoAhead(phrases);
  if (goAhead) return goAhead.bare ? 'BARE_YES' : 'GO_AHEAD';
  if (task && isTopicShift(phrases, task)) return 'TOPIC_SHIFT';
  if (isHold(phrases)) return 'HOLD';
  return isSideQuestion(phrases) ? 'QUESTION' : 'OTHER';
}

/** Whether a go-ahead is also an order that needs no earlier turn: "Implement the plan". */
export const givesOrder = (message: string) => ordersWork(findPhrases(openingWords(message)));

/** The number of the option that a short answer picks: 1 for "the first one" or "the recommended one". */
export const readChoice = (message: string) => pickedOption(findPhrases(openingWords(message)));

/** Whether a go-ahead says to do what was just described, as "do it" does and "yes" or "continue" does not. */
export const pointsAtWork = (message: string) => hasPointer(findPhrases(openingWords(message)));

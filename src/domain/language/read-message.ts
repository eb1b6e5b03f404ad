import { readGoAhead } from './message/go-ahead.ts';
import { isSideQuestion } from './message/question.ts';
import type { CurrentTask } from './message/task-subject.ts';
import { isTopicShift } from './message/topic-shift.ts';
import { findPhrases, openingWords } from './message/vocabulary.ts';

export type { CurrentTask };

/** BARE_YES is a go-ahead of assent words only. QUESTION asks for information and orders nothing. */
export type MessageKind = 'BARE_YES' | 'GO_AHEAD' | 'TOPIC_SHIFT' | 'QUESTION' | 'OTHER';

/** What a person's message is. With no task there is nothing to shift from. */
export function readMessage(message: string, task: CurrentTask | null): MessageKind {
  const phrases = findPhrases(openingWords(message));
  const goAhead = readGoAhead(phrases);
  if (goAhead) return goAhead.bare ? 'BARE_YES' : 'GO_AHEAD';
  if (task && isTopicShift(phrases, task)) return 'TOPIC_SHIFT';
  return isSideQuestion(phrases) ? 'QUESTION' : 'OTHER';
}

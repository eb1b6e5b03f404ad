import { readGoAhead } from './message/go-ahead.ts';
import { isHold, isSideQuestion, pickedOption } from './message/kinds.ts';
import { readResumption, readShortName } from './message/resumption.ts';
import type { CurrentTask } from './message/subject.ts';
import { isTopicShift } from './message/topic-shift.ts';
import { findPhrases, type MessagePhrases, openingWords } from './vocabulary.ts';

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

function kindOf(message: string, phrases: MessagePhrases, task: CurrentTask | null): MessageKind {
  const goAhead = readGoAhead(phrases);
  if (goAhead) return goAhead.bare ? 'BARE_YES' : 'GO_AHEAD';
  if (task && isTopicShift(withFirstLineEnded(message) ?? phrases, task)) return 'TOPIC_SHIFT';
  if (isHold(phrases)) return 'HOLD';
  return isSideQuestion(phrases) ? 'QUESTION' : 'OTHER';
}

/** What a person's message is. With no task there is nothing to shift from. */
export const readMessage = (message: string, task: CurrentTask | null): MessageKind =>
  kindOf(message, phrasesOf(message), task);

/** All that a turn needs to know of a message, from one pass over its words. */
export function readWholeMessage(message: string, task: CurrentTask | null) {
  const phrases = phrasesOf(message);
  return {
    kind: kindOf(message, phrases, task),
    /** The number of the option that a short answer picks: 1 for "the first one" or "the recommended one". */
    choice: pickedOption(phrases),
    /** As a go-ahead, it is also an order that needs no earlier turn: "Implement the plan". */
    givesOrder: phrases.has('workVerb') && phrases.has('work'),
    /** As a go-ahead, it says to do what was just described, as "do it" does and "yes" does not. */
    pointsAtWork: phrases.has('doThat'),
    /** As a go-ahead, it accepts a plan that the last reply wrote out. */
    namesPlan: phrases.has('thePlan'),
    /** The earlier work that it asks to carry on, if it does. */
    resumes: readResumption(phrases),
    /** The work that it would name as an answer to an offer. */
    shortName: readShortName(phrases),
    /** As a bare yes, it may only say that finished work is good: "perfect". */
    praises: phrases.has('praise'),
  };
}

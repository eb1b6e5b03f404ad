import { type Cue, findCues } from './shift-cues.ts';
import { subjectOf, wordsFrom } from './subject.ts';
import { type CurrentTask, TaskSubject } from './task-subject.ts';
import type { MessagePhrases } from './vocabulary.ts';

/** A question with fewer content words leans on what was said before. */
const SMALLEST_OWN_SUBJECT = 3;

/** Whether a message leaves the task. The weaker its cue, the more the rest has to show it. */
export function isTopicShift(message: MessagePhrases, task: CurrentTask): boolean {
  const subject = new TaskSubject(task);
  return findCues(message).some((cue) => leavesTask(cue, subject)) || isUnannouncedShift(message, subject);
}

function leavesTask(cue: Cue, task: TaskSubject): boolean {
  const { names, phrases, language, end } = cue;
  const rest = readRest(phrases, language, end, task);
  const endsInColon = phrases.words[end]?.key === ':';
  if (names === 'the task') {
    if (endsInColon) return true;
    if (cue.opensMessage) return !rest.isMostlyShared;
    if (rest.size === 0) return !phrases.has('order') && !phrases.has('technical');
  }
  if (rest.staysOnTask) return false;
  if (names === 'everything' && cue.opensMessage) return true;
  if (rest.size === 0) return false;

  if (typeof names !== 'string') {
    const named = subjectOf(phrases, names.from, names.to);
    const fromGoal = named.filter((stem) => task.goalHas(stem)).length;
    if (cue.isDecisive && fromGoal > 0) return true;
    if (fromGoal * 2 > named.length) return rest.isRequest || rest.everydayWords > 0;
    return rest.isRequest && rest.everydayWords > 0 && !task.touches('everyday', language);
  }

  // "Forget it" and "different question" are as common inside a task as at its end.
  if (cue.isDecisive && (endsInColon || rest.everydayWords > 0)) return true;
  if (rest.everydayWords > 0) return rest.isRequest || rest.everydayWords > 1;
  const isOutright = cue.isDecisive || phrases.has('turnTo', end);
  if (!isOutright && rest.isTechnical && task.touches('technical', language)) return false;
  return rest.isRequest && (!rest.onlyAsks || rest.size >= SMALLEST_OWN_SUBJECT);
}

/** With no cue, only an everyday request in the middle of technical work is clear enough. */
function isUnannouncedShift(message: MessagePhrases, task: TaskSubject): boolean {
  const languages = new Set(message.all(['request']).map((request) => request.language));
  return (
    languages.size > 0 &&
    [...languages].every((language) => {
      const phrases = message.readAs(language);
      if (wordsFrom('everyday', phrases, language) < 2) return false;
      const rest = readRest(phrases, language, 0, task);
      return (
        !rest.staysOnTask &&
        !rest.isTechnical &&
        rest.sharedWords === 0 &&
        rest.size >= SMALLEST_OWN_SUBJECT &&
        task.touches('technical', language) &&
        !task.touches('everyday', language)
      );
    })
  );
}

/** What the message says from `from` on, measured against the task. */
function readRest(phrases: MessagePhrases, language: string, from: number, task: TaskSubject) {
  let start = from;
  while (!phrases.at(start, ['backReference', 'request'])) {
    if (!phrases.words[start]?.isPunctuation && !phrases.at(start, ['padding', 'joiner'])) break;
    start++;
  }
  const subject = subjectOf(phrases, start, phrases.length);
  const sharedWords = subject.filter((stem) => task.has(stem)).length;
  const everydayWords = wordsFrom('everyday', phrases, language, start);
  const pointsBack = (['order', 'backReference'] as const).some((role) =>
    phrases.has(role, start, phrases.clauseEnd(start), ['common', 'request']),
  );
  const isMostlyShared = sharedWords > 0 && sharedWords * 3 >= subject.length;
  const requests = phrases.all(['request'], start);
  return {
    size: subject.length,
    sharedWords,
    isMostlyShared,
    // One shared word in a longer everyday request is chance.
    staysOnTask: pointsBack || (everydayWords > 0 ? isMostlyShared : sharedWords > 0),
    isRequest: requests.length > 0 || phrases.words.at(-1)?.key === '?',
    onlyAsks: requests.every(
      ({ start, end }) =>
        phrases.at(start, ['questionOpener', 'questionWord']) ||
        phrases.at(start, ['politeOrder'])?.end === end,
    ),
    everydayWords,
    isTechnical: wordsFrom('technical', phrases, language, start) > 0,
  };
}

import type { CurrentTask } from '../read-message.ts';
import { type Cue, findCues } from './shift-cues.ts';
import { stemsOf, subjectOf, touches } from './subject.ts';
import { findPhrases, type MessagePhrases, openingWords } from './vocabulary.ts';

/** Whether a message leaves the task. The weaker its cue, the more the rest has to show it. */
export function isTopicShift(message: MessagePhrases, task: CurrentTask): boolean {
  const cues = findCues(message);
  if (cues.length === 0) return isUnannouncedShift(message, task);
  const taskStems = stemsOfTask(task);
  const goalStems = new Set(stemsOf(openingWords(task.goal ?? '')));
  return cues.some((cue) => leavesTask(cue, taskStems, goalStems));
}

function leavesTask(cue: Cue, taskStems: Set<string>, goalStems: Set<string>): boolean {
  const { names, phrases } = cue;
  if (names === 'the task' && cue.opensMessage) return true;
  const rest = readRest(phrases, cue.language, cue.end, taskStems);
  if (rest.staysOnTask) return false;
  if (names === 'everything' && cue.opensMessage) return true;
  if (names === 'the task' && phrases.words[cue.end]?.key === ':') return true;

  const named = typeof names === 'string' ? [] : subjectOf(phrases, names.from, names.to);
  const namesSomethingElse = named.length > 0 && !named.some((stem) => goalStems.has(stem));
  if (namesSomethingElse) return rest.isRequest && rest.isEveryday;
  return rest.subjectSize > 0 && (rest.isRequest || rest.isEveryday);
}

const SMALLEST_UNANNOUNCED_SUBJECT = 3;

/** With no cue, only an everyday request in the middle of technical work is clear enough. */
function isUnannouncedShift(message: MessagePhrases, task: CurrentTask): boolean {
  const languages = new Set(message.all(['request']).map((request) => request.language));
  const readings = [...languages].map((language) => ({ language, phrases: message.readAs(language) }));
  if (!readings.some(({ phrases, language }) => touches('everyday', phrases, language))) return false;
  const work = findPhrases(openingWords(`${task.goal ?? ''}. ${task.nextAction ?? ''}`));
  const taskStems = stemsOfTask(task);
  return readings.every(({ phrases, language }) => {
    const rest = readRest(phrases, language, 0, taskStems);
    return (
      !rest.staysOnTask &&
      !rest.sharesWords &&
      rest.subjectSize >= SMALLEST_UNANNOUNCED_SUBJECT &&
      !touches('technical', phrases, language) &&
      touches('technical', work.readAs(language), language) &&
      !touches('everyday', work.readAs(language), language)
    );
  });
}

/** What the message says from `from` on, measured against the task. */
function readRest(phrases: MessagePhrases, language: string, from: number, taskStems: Set<string>) {
  let start = from;
  while (phrases.words[start]?.isPunctuation || phrases.at(start, ['padding', 'joiner'])?.end === start + 1) {
    if (phrases.at(start, ['backReference', 'request'])) break;
    start++;
  }
  const subject = subjectOf(phrases, start, phrases.length);
  const shared = subject.filter((stem) => taskStems.has(stem)).length;
  const isEveryday = touches('everyday', phrases, language, start);
  const pointsBack = (['order', 'backReference'] as const).some((role) =>
    phrases.has(role, start, phrases.clauseEnd(start), ['common', 'request']),
  );
  // One shared word in a longer everyday request is chance.
  const sharesSubject = isEveryday ? shared > 0 && shared * 3 >= subject.length : shared > 0;
  return {
    subjectSize: subject.length,
    sharesWords: shared > 0,
    staysOnTask: sharesSubject || pointsBack,
    isRequest: phrases.has('request', start),
    isEveryday,
  };
}

function stemsOfTask({ goal, nextAction, details }: CurrentTask): Set<string> {
  return new Set([goal ?? '', nextAction ?? '', ...details].flatMap((text) => stemsOf(openingWords(text))));
}

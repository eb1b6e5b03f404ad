import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { breaksClause } from '../text/words.ts';
import type { MessagePhrases } from '../vocabulary.ts';
import { type Cue, findCues } from './shift-cues.ts';
import { type CurrentTask, subjectOf, TaskSubject, wordsFrom } from './subject.ts';

/** Points for each sign of a topic shift. A weak cue needs more evidence from the rest of the message. */
const POINTS = {
  // The cue
  namesTask: 21,
  namesEverything: 17,
  namesGoal: 16,
  namesPartOfGoal: 5,
  namesNothing: 6,
  isDecisive: 2,
  isHint: -2,
  // The rest of the message
  requests: 5,
  wishes: 4,
  asks: 3,
  isEveryday: 4,
  leavesTechnicalWork: 3,
  staysTechnical: -1,
  isEmpty: -4,
  onlyStates: -4,
  orders: -4,
  pointsBack: -7,
  sharesWord: -11,
  sharesMuch: -4,
};
const POINTS_NEEDED = 10;

type Sign = keyof typeof POINTS;

export function isTopicShift(message: MessagePhrases, task: CurrentTask): boolean {
  const subject = new TaskSubject(task);
  const isConvincing = (cue: Cue) =>
    isExplicit(cue, subject) || score(signsOf(cue, subject)) >= POINTS_NEEDED;
  return findCues(message).some(isConvincing) || isUnannouncedShift(message, subject);
}

/** "New topic: …" and "Forget that. …" mean what they say. "Forget that, …" may also open a correction. */
function isExplicit({ names, phrases, language, start, end }: Cue, task: TaskSubject): boolean {
  const mark = phrases.words[end];
  if (!phrases.isOnly(['leadIn', 'filler', 'approval', 'yes', 'thanks', 'negation'], 0, start)) return false;
  if (names === 'the task') return breaksClause(mark);
  const forgetsAll = (names === 'nothing' || names === 'everything') && phrases.has('forget', start, end);
  if (!forgetsAll || !mark?.isPunctuation || end + 1 === phrases.length) return false;
  if ('.!:'.includes(mark.key)) return true;
  const verb = phrases.at(end + 1, ['startWork']);
  const work = verb && readRest(phrases, language, verb.end, task);
  return !!work && work.size >= 2 && work.sharedWords === 0 && !work.pointsBack;
}

function score(signs: Record<Sign, boolean>): number {
  return Object.entries(POINTS).reduce((sum, [sign, points]) => sum + (signs[sign as Sign] ? points : 0), 0);
}

function signsOf(cue: Cue, task: TaskSubject): Record<Sign, boolean> {
  const { names, phrases, language, end } = cue;
  const rest = readRest(phrases, language, end, task);
  const named = typeof names === 'string' ? [] : subjectOf(phrases, names.from, names.to);
  const fromGoal = named.filter((stem) => task.goalHas(stem)).length;
  const namesGoal = fromGoal * 2 > named.length;
  return {
    namesTask: names === 'the task',
    namesEverything: names === 'everything',
    namesGoal,
    namesPartOfGoal: fromGoal > 0 && !namesGoal,
    namesNothing: names === 'nothing',
    isDecisive: cue.isDecisive,
    isHint: names === 'hint',
    requests: rest.mood === 'request',
    wishes: rest.mood === 'wish',
    asks: rest.mood === 'question',
    isEveryday: rest.everydayWords > 0,
    leavesTechnicalWork: rest.everydayWords > 0 && task.isOnlyTechnical(language),
    staysTechnical: rest.isTechnical && task.touches('technical', language),
    isEmpty: rest.size === 0,
    onlyStates: rest.size > 0 && rest.mood === 'statement',
    orders: rest.orders && rest.mood !== 'question',
    pointsBack: rest.pointsBack,
    sharesWord: rest.sharedWords > 0,
    sharesMuch: rest.sharedWords > 0 && rest.sharedWords * 3 >= rest.size,
  };
}

/** With no cue, only an everyday request in the middle of technical work is clear enough. */
function isUnannouncedShift(message: MessagePhrases, task: TaskSubject): boolean {
  if (!message.has('request')) return false;
  const language = message.mainLanguage;
  const rest = readRest(message.readAs(language), language, 0, task);
  const staysOnTask = rest.orders || rest.pointsBack || rest.isTechnical || rest.sharedWords > 0;
  const isOwnRequest = rest.mood === 'request' || rest.mood === 'question';
  return (
    isOwnRequest &&
    rest.everydayWords >= 2 &&
    rest.size >= 3 &&
    !staysOnTask &&
    task.isOnlyTechnical(language)
  );
}

const LONGEST_PLAIN_REQUEST = 40;
const CODE_MARK = /["“`_@|=<>{}[\]*#]|\p{L}[./]\p{L}/u;

/** The signs in the part of a message that follows its cue. */
function readRest(phrases: MessagePhrases, language: string, from: number, task: TaskSubject) {
  let start = from;
  while (!phrases.at(start, ['backReference', 'request', 'wish'])) {
    if (!phrases.words[start]?.isPunctuation && !phrases.at(start, ['padding', 'joiner'])) break;
    start++;
  }
  const subject = subjectOf(phrases, start, phrases.length);
  const opensWith = (role: MessageRole) =>
    phrases.has(role, start, phrases.clauseEnd(start), ['common', 'request', 'wish']);
  return {
    size: subject.length,
    sharedWords: subject.filter((stem) => task.has(stem)).length,
    mood: moodOf(phrases, start),
    orders: opensWith('order'),
    pointsBack: opensWith('backReference'),
    everydayWords: isPlainRequest(phrases) ? wordsFrom('everyday', phrases, language, start) : 0,
    isTechnical: wordsFrom('technical', phrases, language, start) > 0,
  };
}

/** In a long message, or beside quotation marks and code, "party" and "story" are as likely words of the work. */
function isPlainRequest({ words }: MessagePhrases): boolean {
  return words.length <= LONGEST_PLAIN_REQUEST && !words.some(({ key }) => CODE_MARK.test(key));
}

function moodOf(phrases: MessagePhrases, from: number): 'request' | 'wish' | 'question' | 'statement' {
  const onlyAsks = ({ start, end }: Match<MessageRole>) =>
    phrases.at(start, ['questionOpener', 'questionWord']) ||
    (phrases.at(start, ['politeOrder'])?.end === end && phrases.words.at(-1)?.key === '?');
  const requests = phrases.all(['request'], from);
  if (!requests.every(onlyAsks)) return 'request';
  if (phrases.has('wish', from)) return 'wish';
  return requests.length > 0 || phrases.words.at(-1)?.key === '?' ? 'question' : 'statement';
}

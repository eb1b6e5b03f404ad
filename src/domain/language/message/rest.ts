import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { subjectOf, wordsFrom } from './subject.ts';
import type { TaskSubject } from './task-subject.ts';
import type { MessagePhrases } from './vocabulary.ts';

const LONGEST_PLAIN_REQUEST = 40;
const CODE_MARK = /["“`_@|=<>{}[\]*#]|\p{L}[./]\p{L}/u;

/** What a message says from `from` on, measured against the task. */
export function readRest(phrases: MessagePhrases, language: string, from: number, task: TaskSubject) {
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

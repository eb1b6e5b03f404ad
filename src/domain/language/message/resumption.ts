// "Pick up the refund work", "Claude hit its limit, please continue": a message that asks for earlier work.
import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { findPhrases, type MessagePhrases, openingWords } from '../vocabulary.ts';
import { stemsIn, subjectOf } from './subject.ts';

/** How a person described the work that they want carried on. */
export interface WorkName {
  /** The harness that was doing it, as the first word of its name: "claude". */
  readonly harness: string | null;
  /** The stems that name it. Work that has too few of them is not meant. */
  readonly subject: readonly string[];
  /** The message's other stems, which only tell two pieces of work apart. */
  readonly hints: readonly string[];
  /** All of the subject must fit, as when no verb says that the words name work. */
  readonly isWhole?: true;
}

const PREAMBLE: readonly MessageRole[] = ['approval', 'yes', 'filler', 'leadIn', 'politeOrder', 'joiner'];
const NAMES_NOTHING: readonly MessageRole[] = ['resume', 'earlier', 'harness', 'anyWork', 'go', 'object'];
/** A request that opens later than this is about something else first. */
const LATEST_CUE = 40;
/** A message with more words of substance than this says more than "continue". */
const MOST_ASIDES = 6;
const LONGEST_SHORT_NAME = 6;

export function readResumption(phrases: MessagePhrases): WorkName | null {
  const opensClause = ({ start }: Match<MessageRole>) => {
    const clause = phrases.clauseStart(start);
    const starts = [clause, ...phrases.all(['joiner'], clause, start).map(({ end }) => end)];
    return starts.some(
      (from) => phrases.isOnly(PREAMBLE, from, start) && !phrases.has('negation', from, start),
    );
  };
  const verbs = phrases.all(['resume'], 0, LATEST_CUE);
  const earlier = phrases.all(['earlier'], 0, LATEST_CUE)[0];
  // "Add a flag, then continue" starts new work, so a late verb needs a word about earlier work before it.
  const followsHistory = ({ start }: Match<MessageRole>) =>
    phrases.has('earlier', 0, start) || phrases.has('harness', 0, start);
  const verb = verbs.find(
    (each) => phrases.isOnly(PREAMBLE, 0, each.start) || (opensClause(each) && followsHistory(each)),
  );
  const cue = verb ?? phrases.all(['wasDoing'], 0, LATEST_CUE).find(opensClause);
  if (!cue || phrases.has('negation', 0, Math.min(cue.start, earlier?.start ?? cue.start))) return null;

  const clauseEnd = phrases.clauseEnd(cue.end);
  const end = phrases.all(['joiner'], cue.end, clauseEnd)[0]?.start ?? clauseEnd;
  const hints = subjectOf(phrases, 0, phrases.length, NAMES_NOTHING);
  const subject = subjectOf(phrases, cue.end, end, NAMES_NOTHING);
  // "Finish this: …" brings its own work along, unless it speaks of an earlier conversation.
  const bringsWork = phrases.words[end]?.key === ':' || hints.length > MOST_ASIDES;
  const isNamedLater = subject.length === 0 && bringsWork && !followsHistory({ ...cue, start: LATEST_CUE });
  return { harness: harnessIn(phrases), subject: isNamedLater ? hints : subject, hints };
}

/** Words that were typed to name work, as after `worklog continue`. */
export function readWorkName(words: string): WorkName {
  const phrases = findPhrases(openingWords(words));
  const subject = subjectOf(phrases, 0, phrases.length, NAMES_NOTHING);
  const harness = harnessIn(phrases, 0);
  // Even common words must fit something: `worklog dismiss list` does not mean any work at all.
  const named = subject.length > 0 || harness ? subject : [...stemsIn([words])];
  return { harness, subject: named, hints: named };
}

/** A few words in answer to an offer, such as "the refund one". An order or a refusal is none. */
export function readShortName(phrases: MessagePhrases): WorkName | null {
  const asksElse =
    phrases.all(['negation', 'hold', 'drop', 'order', 'questionOpener']).length > 0 ||
    phrases.words.at(-1)?.key === '?';
  if (asksElse || phrases.length > LONGEST_SHORT_NAME) return null;
  const subject = subjectOf(phrases, 0, phrases.length, [...NAMES_NOTHING, 'yes', 'approval', 'option']);
  return { harness: harnessIn(phrases, 0), subject, hints: subject, isWhole: true };
}

/** In "Claude, continue" the name is only a form of address. */
function harnessIn(phrases: MessagePhrases, wordsBeside = 1): string | null {
  const named = phrases
    .all(['harness'])
    .find(
      ({ start, end }) => phrases.clauseEnd(end) - end >= wordsBeside || phrases.at(start - 1, ['object']),
    );
  return named ? (phrases.words[named.start]?.key.replace(/'?s$/, '') ?? null) : null;
}

/** How well texts about a piece of work fit a name. 0 rules the work out. */
export function fitOf({ subject, hints, isWhole }: WorkName, texts: readonly (string | null)[]): number {
  const stems = stemsIn(texts);
  const count = (words: readonly string[]) => new Set(words.filter((stem) => stems.has(stem))).size;
  const named = count(subject);
  const all = new Set(subject).size;
  if (named < (isWhole ? all : Math.min(all / 2, 3))) return 0;
  return 1 + named + count(hints);
}

import type { ReplyRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import type { ReplyPhrases } from '../vocabulary.ts';

/** A phrase that may open a declaration. */
export type Opener = Match<ReplyRole>;

export function skipLeadIn(phrases: ReplyPhrases): number {
  let index = 0;
  while (phrases.words[index]?.isPunctuation || phrases.at(index, ['leadIn'])) {
    index = phrases.at(index, ['leadIn'])?.end ?? index + 1;
  }
  return index;
}

/** The position after a remark in brackets, if one starts here: "Next step (2 of 4):". */
export function skipBrackets({ words }: ReplyPhrases, index: number): number {
  if (words[index]?.key !== '(') return index;
  return words.findIndex((word, position) => position > index && word.key === ')') + 1 || index;
}

export function opensSentence(phrases: ReplyPhrases, opener: Opener): boolean {
  return (
    phrases.isOnly(['leadIn', 'now'], 0, opener.start) ||
    ['—', '-'].includes(phrases.words[opener.start - 1]?.key ?? '')
  );
}

export function opensClause(phrases: ReplyPhrases, opener: Opener): boolean {
  const clause = phrases.clauseStart(opener.start);
  const starts = [clause, ...phrases.all(['joiner'], clause, opener.start).map((joiner) => joiner.end)];
  return starts.some((start) => phrases.isOnly(['leadIn', 'now'], start, opener.start));
}

export function followsNow(phrases: ReplyPhrases, opener: Opener): boolean {
  return phrases
    .all(['now'], 0, opener.start)
    .some((now) => opensClause(phrases, now) && phrases.isOnly(['leadIn'], now.end, opener.start));
}

/** Whether the main clause has a verb of its own. After "the" or "for", "failed" and "builds" are none. */
export function statesSomething(phrases: ReplyPhrases, from: number): boolean {
  const end = endOfPart(phrases, from, ['subordinator']);
  const modifiers = phrases.all(['determiner', 'preposition', 'activity'], 0, end);
  const isNoun = (verb: Opener) =>
    modifiers.some(
      (modifier) =>
        modifier.end === verb.start && (modifier.role !== 'activity' || phrases.at(verb.start, ['workNoun'])),
    );
  return phrases.all(['finiteVerb'], from, end).some((verb) => !isNoun(verb));
}

/** "Continuing with this approach would be risky." */
export function isGerundSubject(phrases: ReplyPhrases, opener: Opener): boolean {
  const end = endOfPart(phrases, opener.end, ['subordinator']);
  return phrases.at(opener.start, ['nowVerb']) !== undefined && phrases.has('auxiliary', opener.end, end);
}

/** "Looking at the logs, the job never ran." */
export function introducesStatement(phrases: ReplyPhrases, opener: Opener): boolean {
  const comma = phrases.clauseEnd(opener.end);
  if (phrases.words[comma]?.key !== ',' || phrases.at(comma + 1, ['joiner', 'subordinator'])) return false;
  return statesSomething(phrases, comma + 1);
}

const LONGEST_HEAD = 5;

/** Whether a phrase has no verb. Length, a second article or a verb ending suggests an unlisted one. */
export function isBareNounPhrase(phrases: ReplyPhrases, first: Opener): boolean {
  const headEnd = endOfPart(phrases, first.end, ['preposition', 'subordinator']);
  const mayBeVerb = ({ start, end }: Opener) =>
    !phrases.at(start, ['workNoun']) && !phrases.at(end, ['afterNoun']);
  return (
    headEnd - first.start <= LONGEST_HEAD &&
    !phrases.has('determiner', first.end + 1, headEnd - 1) &&
    !phrases
      .all(['maybeVerb'], first.role === 'determiner' ? first.end + 1 : first.end, headEnd)
      .some(mayBeVerb) &&
    !statesSomething(phrases, first.end)
  );
}

const LONGEST_SUBJECT = 4;

/** A few words that only name something: "the charts", but not "click" or "what comes". */
export function isShortSubject(phrases: ReplyPhrases, from: number, to: number): boolean {
  const others = phrases.all(['will', 'user', 'subordinator', 'negation', 'choose', 'label'], from, to);
  const verbs = phrases.all(['finiteVerb'], from, to).filter(({ start }) => !phrases.at(start, ['workNoun']));
  return from < to && to - from <= LONGEST_SUBJECT && others.length + verbs.length === 0;
}

function endOfPart(phrases: ReplyPhrases, from: number, enders: ReplyRole[]): number {
  const clauseEnd = phrases.clauseEnd(from);
  return phrases.all(enders, from, clauseEnd)[0]?.start ?? clauseEnd;
}

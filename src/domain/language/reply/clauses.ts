import type { ReplyRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import type { ReplyPhrases } from './vocabulary.ts';

/** A phrase that may open a declaration. */
export type Opener = Match<ReplyRole>;

export function skipLeadIn(phrases: ReplyPhrases): number {
  let index = 0;
  while (phrases.words[index]?.isPunctuation || phrases.at(index, ['leadIn'])) {
    index = phrases.at(index, ['leadIn'])?.end ?? index + 1;
  }
  return index;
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

/** "Looking at the logs, the job never ran." */
export function introducesStatement(phrases: ReplyPhrases, opener: Opener): boolean {
  const comma = phrases.clauseEnd(opener.end);
  if (phrases.words[comma]?.key !== ',' || phrases.at(comma + 1, ['joiner', 'subordinator'])) return false;
  return statesSomething(phrases, comma + 1);
}

const LONGEST_HEAD = 5;

/** A long head, a second article or a word shaped like a verb means a verb that the vocabulary lacks. */
export function isBareNounPhrase(phrases: ReplyPhrases, first: Opener): boolean {
  const headEnd = endOfPart(phrases, first.end, ['preposition', 'subordinator']);
  const mayBeVerb = ({ start }: Opener) => !phrases.at(start, ['workNoun']);
  return (
    headEnd - first.start <= LONGEST_HEAD &&
    !phrases.has('determiner', first.end + 1, headEnd - 1) &&
    !phrases
      .all(['maybeVerb'], first.role === 'determiner' ? first.end + 1 : first.end, headEnd)
      .some(mayBeVerb) &&
    !statesSomething(phrases, first.end)
  );
}

function endOfPart(phrases: ReplyPhrases, from: number, enders: ReplyRole[]): number {
  const clauseEnd = phrases.clauseEnd(from);
  return phrases.all(enders, from, clauseEnd)[0]?.start ?? clauseEnd;
}

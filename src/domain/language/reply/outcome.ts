// Whether a reply finished its work or stopped short of it. Statements run from the reply's end backwards.
import { findPhrases, openingWords } from '../vocabulary.ts';
import { isQuestion } from './sentences.ts';
import { isProse, isVague, type Statement, withinReach } from './statements.ts';

/** A reply gives its outcome in this many sentences, at its start or at its end. */
const OUTCOME_SENTENCES = 3;
/** In a longer reply only the end counts: a failure further up is being explained. */
const LONGEST_FAILURE_REPORT = 8;

/** "Anything else?" hands the turn back and asks for no decision. */
export const isSignOff = (statement: Statement) =>
  isQuestion(statement) &&
  statement.phrases.has('signOff') &&
  statement.phrases.all(['alternative', 'beforeWork']).length === 0;

const isAssertion = (statement: Statement) =>
  statement.kind !== 'other' &&
  statement.form === undefined &&
  !isQuestion(statement) &&
  !statement.phrases.has('condition');

/** The reply reports a failure, and does not say that it was mended. */
export function reportsFailure(fromEnd: Statement[]): boolean {
  const isShort = fromEnd.length <= LONGEST_FAILURE_REPORT;
  const told = (isShort ? fromEnd : withinReach(fromEnd, 1)).filter(isAssertion);
  const index = told.findIndex((each) => isProse(each) && failureIn(each));
  const statement = told[index];
  if (!statement) return false;
  const mends = ({ phrases }: Statement, from = 0) =>
    phrases.has('mended', from) && !phrases.has('negation', from);
  if (mends(statement, failureIn(statement)?.end) || told.slice(0, index).some((each) => mends(each)))
    return false;
  // "Fixed. The upload failed because …" explains what was wrong. "Fixed one. Two still fail." does not.
  return (
    !reportsFinishedWork(fromEnd.slice(fromEnd.indexOf(statement) + 1)) || !statement.phrases.has('cause')
  );
}

/** "No test fails" and "when the upload fails" report none. */
function failureIn({ phrases }: Statement) {
  return phrases.all(['failure']).findLast(({ start }) => {
    const clause = phrases.clauseStart(start);
    const isDenied = phrases.words.slice(clause, start).some(({ key }) => key === '0' || key === 'no');
    return !isDenied && !phrases.has('whether', clause, start);
  });
}

export function reportsFinishedWork(fromEnd: Statement[]): boolean {
  const opening = fromEnd
    .filter(({ kind }) => kind === 'text' || kind === 'heading')
    .slice(-OUTCOME_SENTENCES);
  const ending = withinReach(fromEnd, OUTCOME_SENTENCES).filter(isProse);
  return [...opening, ...ending].filter(isAssertion).some(({ phrases }) => {
    // "Patched the README."
    const opensInPast =
      /^\p{sc=Latin}{3,}ed$/u.test(phrases.words[0]?.key ?? '') &&
      !phrases.at(0, ['studied', 'failure', 'plan']);
    const isReport = opensInPast || phrases.has('finished', 0, phrases.length, ['studied']);
    return isReport && !phrases.has('future');
  });
}

/**
 * An offer of something extra: "If you like, I can …" after any reply, or "Want me to …?" after finished work.
 * "Shall I go on with step 2?" asks about the work itself.
 */
export function isCourtesyOffer(closing: Statement[], fromEnd: Statement[]): boolean {
  const offer = closing.find(({ form }) => form === 'offer');
  if (!offer) return !closing.some((each) => isQuestion(each) || each.text.includes('['));
  const { action = '', phrases } = offer;
  if (phrases.has('askToApprove') || phrases.has('thisPlan')) return false;
  const goesOn = isVague(action) || findPhrases(openingWords(action)).at(0, ['go']) !== undefined;
  if (goesOn) return false;
  return (!isQuestion(offer) && phrases.has('can')) || reportsFinishedWork(fromEnd);
}

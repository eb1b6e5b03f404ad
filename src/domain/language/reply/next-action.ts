import { readGoAhead } from '../message/go-ahead.ts';
import { findPhrases, openingWords } from '../message/vocabulary.ts';
import { endsWithStop } from './cut-off.ts';
import { findIntent, type Intent, isOwnWork } from './intent.ts';
import { NOT_PROSE, type Sentence } from './sentences.ts';
import { findReplyPhrases, type ReplyPhrases } from './vocabulary.ts';

/** An offer closes the reply if no more than this many sentences follow it. */
const SENTENCES_AFTER_OFFER = 2;
/** "Send it" still says something; "proceed" does not. */
const SHORTEST_VAGUE_ACTION = 2;
const EDGE_PUNCTUATION = /[\s.,;:!?…،؛؟।。，、：！？—–-]/u;

export function isQuestion(sentence: Sentence): boolean {
  return /[?؟？][^\p{L}\p{N}]{0,12}$/u.test(sentence.masked.slice(-13));
}

/** The last action that the agent declares, given its sentences from last to first. */
export function findNextAction(fromEnd: Iterable<Sentence | typeof NOT_PROSE>): string | null {
  let vague: string | null = null;
  for (const { action, isLabelled } of declaredActions(fromEnd)) {
    // "Shall I go ahead with that?" points at an earlier declaration, if there is one.
    const words = openingWords(action);
    if (!readGoAhead(findPhrases(words))) return action;
    if (isLabelled || words.length >= SHORTEST_VAGUE_ACTION) vague ??= action;
  }
  return vague;
}

function* declaredActions(
  fromEnd: Iterable<Sentence | typeof NOT_PROSE>,
): Generator<{ action: string; isLabelled?: boolean }> {
  let following: Sentence | null = null;
  let sentencesAfter = 0;
  let asksToChoose = false;
  let offer: string | null = null;

  for (const piece of fromEnd) {
    if (piece === NOT_PROSE) {
      following = null;
      continue;
    }
    const sentence = withContinuation(piece, following);
    const phrases = findReplyPhrases(sentence.masked);
    const intent = findIntent(phrases, isQuestion(sentence));
    const action = intent && actionText(sentence, phrases, intent);

    // Two offers in a row are a choice, and a choice declares nothing.
    if (offer && intent?.form === 'offer' && isQuestion(sentence)) asksToChoose = true;
    else if (offer) yield { action: offer };
    offer = null;

    if (action && intent.form === 'offer') {
      if (sentencesAfter <= SENTENCES_AFTER_OFFER && !asksToChoose) offer = action;
    } else if (action) {
      // A list of "Adding …" items is a report or a menu, unless a heading says otherwise.
      const isListed =
        sentence.kind === 'item' && intent.form !== 'label' && (asksToChoose || intent.from === 0);
      if (!isListed) yield { action, isLabelled: intent.form === 'label' };
    } else if (following && !asksToChoose && headsWhatFollows(sentence, phrases)) {
      const headed = actionUnderHeading(following);
      if (headed) yield { action: headed, isLabelled: true };
    }
    asksToChoose ||= offersChoice(sentence, phrases);
    following = sentence;
    sentencesAfter++;
  }
  if (offer) yield { action: offer };
}

/** Joins a sentence that was wrapped over two lines, and "I can add it." to its "Want me to?". */
function withContinuation(sentence: Sentence, following: Sentence | null): Sentence {
  if (!following) return sentence;
  const wraps = sentence.mayWrap && !endsWithStop(sentence) && !sentence.text.endsWith(':');
  if (!wraps && !(isInvitation(following) && findReplyPhrases(sentence.masked).has('can'))) return sentence;
  return {
    ...sentence,
    text: `${sentence.text} ${following.text.slice(0, 1000)}`,
    masked: `${sentence.masked} ${following.masked.slice(0, 1000)}`,
  };
}

function isInvitation(sentence: Sentence): boolean {
  if (!isQuestion(sentence)) return false;
  const phrases = findReplyPhrases(sentence.masked);
  return phrases.at(0, ['ifWanted'])?.end === phrases.length;
}

/** "### Next step", or "Next:" alone on its line. */
function headsWhatFollows(sentence: Sentence, phrases: ReplyPhrases): boolean {
  if (!sentence.fillsLine && !sentence.text.endsWith(':')) return false;
  return !endsWithStop(sentence) && phrases.has('label') && phrases.isOnly(['label'], 0, phrases.length);
}

function actionUnderHeading(sentence: Sentence): string | null {
  const phrases = findReplyPhrases(sentence.masked);
  const isForUser = phrases.has('user') || !isOwnWork(phrases, 0);
  if (sentence.kind === 'heading' || isQuestion(sentence) || isForUser) return null;
  return actionText(sentence, phrases, { form: 'label', from: 0 });
}

function offersChoice(sentence: Sentence, phrases: ReplyPhrases): boolean {
  const opensWithOr = phrases.at(0, ['alternative']) !== undefined;
  return opensWithOr || (isQuestion(sentence) && (phrases.has('choose') || phrases.has('alternative')));
}

function actionText({ text }: Sentence, { words }: ReplyPhrases, { from, to }: Intent): string | null {
  // A word skipped as a lead-in may be the first part of a compound: "just-in-time".
  const isInCompound =
    words[from - 1]?.isPunctuation === false && text[(words[from]?.start ?? 0) - 1] === '-';
  let start = words[isInCompound ? from - 1 : from]?.start ?? text.length;
  let end = to === undefined ? text.length : (words[to]?.start ?? text.length);
  while (start < end && /[\s,:>，、]/.test(text.charAt(start))) start++;
  while (end > start && EDGE_PUNCTUATION.test(text.charAt(end - 1))) end--;
  const action = text.slice(start, end).replace(/^\[ \] /, '');
  return /[\p{L}\p{N}]/u.test(action) ? action : null;
}

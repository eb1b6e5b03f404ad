import type { ReplyRole } from '../languages/language.ts';
import { SHARED_LANGUAGE } from '../text/phrases.ts';
import { breaksClause } from '../text/words.ts';
import type { ReplyPhrases } from '../vocabulary.ts';
import {
  followsNow,
  introducesStatement,
  isBareNounPhrase,
  isGerundSubject,
  isShortSubject,
  type Opener,
  opensClause,
  opensSentence,
  skipBrackets,
  skipLeadIn,
  statesSomething,
} from './clauses.ts';

/** The words of a sentence that state an action. */
export interface Intent {
  /** `narration` is how agents introduce what they do at once: "Let me check", "Checking". */
  form: 'label' | 'promise' | 'narration' | 'offer';
  from: number;
  /** Left out: to the end of the sentence. */
  to?: number;
}

type Rule = (phrases: ReplyPhrases, opener: Opener) => Intent | null;

/** Each opener rereads the sentence, so without a limit the time would be quadratic. */
const OPENERS_TRIED = 12;
const LONGEST_WAY_OUT = 10;
const LONGEST_PREFACE = 12;
const LABEL_ENDS = new Set([':', '—', '-', '→', '←', '=']);

/** The first intent in a sentence. It runs to the sentence's end, so it holds any later one. */
export function findIntent(sentence: ReplyPhrases, isQuestion: boolean): Intent | null {
  const rules = isQuestion ? QUESTION_RULES : STATEMENT_RULES;
  const openers = sentence
    .all(Object.keys(rules) as ReplyRole[])
    .filter((opener) => opener.role !== 'imperative' || opensClause(sentence, opener));
  for (const opener of openers.slice(0, OPENERS_TRIED)) {
    const phrases = sentence.readAs(opener.language);
    const intent = rules[opener.role]?.(phrases, opener);
    if (!intent || isInBrackets(phrases, opener) || isReported(phrases, Math.min(opener.start, intent.from)))
      continue;
    const narrates =
      opener.role === 'activity' ? !followsNow(phrases, opener) : phrases.at(opener.start, ['letMe']);
    return intent.form === 'promise' && narrates ? { ...intent, form: 'narration' } : intent;
  }
  return null;
}

const STATEMENT_RULES: Partial<Record<ReplyRole, Rule>> = {
  // "Next: run lint"
  label(phrases, label) {
    const end = skipBrackets(phrases, label.end);
    if (!opensClause(phrases, label) || !LABEL_ENDS.has(phrases.words[end]?.key ?? '')) return null;
    const from = end + 1;
    // "Now: 120 ms" is a measurement.
    const isFigure =
      phrases.at(label.start, ['now'])?.end === end && /^\d/.test(phrases.words[from]?.key ?? '');
    return !isFigure && isOwnWork(phrases, from) ? { form: 'label', from } : null;
  },

  // "The charts are next"
  finalLabel(phrases, label) {
    const from = phrases.skip(phrases.clauseStart(label.start), ['leadIn']);
    if (!breaksClause(phrases.words[label.end]) || !isShortSubject(phrases, from, label.start)) return null;
    if (!isOwnWork(phrases, from) || isConditional(phrases, from)) return null;
    if (phrases.words[label.end]?.key !== ':') return { form: 'promise', from, to: label.start };
    // "Step 3 is next: …", but not "Click Next: …"
    return label.end - label.start > 1 ? { form: 'label', from: label.end + 1 } : null;
  },

  // "I'll run lint"
  will(phrases, will) {
    const fitsForm = opensClause(phrases, will) || phrases.at(will.start, ['speaker']) !== undefined;
    // "The fix is to debounce it, which I'll do now" names its action first.
    const isRelative = phrases.at(will.start - 1, ['choose']) !== undefined;
    const intent = promise(
      phrases,
      will,
      phrases.skip(will.end, ['now', 'leadIn']),
      fitsForm && !isGerundSubject(phrases, will),
    );
    return intent && isRelative ? { ...intent, from: 0 } : intent;
  },

  // "سأشغّل الاختبارات"
  futureVerb: (phrases, verb) => promise(phrases, verb, verb.start, opensClause(phrases, verb)),

  // "الآن أشغّل الاختبارات"
  presentVerb(phrases, verb) {
    const isNow =
      followsNow(phrases, verb) ||
      (opensClause(phrases, verb) && phrases.at(verb.end, ['now']) !== undefined);
    // Arabic writes "I open" and "open!" alike.
    const isOrder = phrases.all(['user'], 0, phrases.clauseEnd(verb.end)).some(({ end }) => end >= verb.end);
    return promise(phrases, verb, verb.start, isNow && !isOrder && !statesSomething(phrases, verb.end));
  },

  // "Now cross-checking the lists", "Ahora instalaré las dependencias"
  nowVerb(phrases, verb) {
    const isNow =
      followsNow(phrases, verb) && phrases.all(['now']).some((now) => now.language === verb.language);
    return promise(phrases, verb, verb.start, isNow && !statesSomething(phrases, verb.end));
  },

  // "Running the tests", but not "Running the tests takes a minute"
  activity(phrases, verb) {
    // After a long sentence and a dash, "— making it a no-op" gives a result.
    const isEarly = verb.start <= LONGEST_PREFACE || phrases.has('now', verb.end);
    const isPlaced =
      followsNow(phrases, verb) ||
      (opensSentence(phrases, verb) && isEarly && !introducesStatement(phrases, verb));
    return promise(phrases, verb, verb.start, isPlaced && !statesSomething(phrases, verb.end));
  },

  // "Now the social sweep", but not "Now the tests pass"
  determiner: nounPhrasePromise,

  // "Now tests", "Now domain checks for the rest"
  workNoun(phrases, noun) {
    const start = noun.start - 1;
    const isModified =
      start > 0 && isUnknown(phrases, start) && !phrases.at(noun.start, ['finiteVerb', 'nowVerb']);
    const endsHead = breaksClause(phrases.words[noun.end]) || phrases.at(noun.end, ['preposition']);
    return (
      nounPhrasePromise(phrases, noun) ??
      (isModified && endsHead ? nounPhrasePromise(phrases, { ...noun, start }) : null)
    );
  },

  // "main tests chalaunga"
  finalFuture: (phrases, verb) => verbFinalPromise(phrases, verb),

  // "ab tests chalate hain"
  finalPresent(phrases, verb) {
    const clause = phrases.clauseStart(verb.start);
    const isSignalled =
      phrases.has('speaker', clause, verb.start) ||
      phrases.at(skipLeadIn(phrases), ['now']) ||
      phrases.at(clause, ['now']);
    return isSignalled ? verbFinalPromise(phrases, verb) : null;
  },

  // "I can add the index if you like", "Now that it builds, I can add the index"
  can(phrases, can) {
    const isNext = phrases.at(0, ['now']) !== undefined && phrases.words[can.start - 1]?.key === ',';
    return (
      offerIfWanted(phrases, can) ?? promise(phrases, can, can.end, isNext && !phrases.has('alternative'))
    );
  },

  // "Let me know if you'd like me to add the index", "If you want me to add it, say so"
  offerStatement(phrases, opener) {
    const offer = offering(phrases, opener.end);
    const lastClause = phrases.clauseStart(phrases.length - 1);
    const endsInInvitation = phrases.at(opener.start, ['ifWanted']) && lastClause > opener.end;
    return offer && endsInInvitation ? { to: lastClause, ...offer } : offer;
  },

  // "Let me know if you want the logo changed too"
  offerOfThing: (phrases, opener) =>
    phrases.words[opener.end]?.key === 'the' ? offering(phrases, opener.end) : null,

  // "Ready to commit when you are"
  ready(phrases, ready) {
    const waiting = phrases.all(['ifWanted', 'condition'], ready.end)[0];
    const waitsForUser = waiting && (waiting.role === 'ifWanted' || phrases.has('user', waiting.start));
    const offer = waitsForUser && offering(phrases, ready.end);
    if (!offer) return null;
    return goesOnAfter(phrases, waiting) ? offer : { to: waiting.start, ...offer };
  },

  // "Want me to proceed with:" before a list, or an offer whose question mark was left out
  offer: (phrases, offer) =>
    phrases.words.at(-1)?.key === ':' || (offer.start === 0 && offer.end > 2)
      ? (QUESTION_RULES.offer?.(phrases, offer) ?? null)
      : null,

  // "Confirm and I file the report", "Say the word"
  askToApprove: (phrases, ask) => (opensSentence(phrases, ask) ? { form: 'offer', from: ask.start } : null),
};

const QUESTION_RULES: Partial<Record<ReplyRole, Rule>> = {
  // "Want me to add the index?"
  offer: (phrases, offer) =>
    opensOffer(phrases, offer) ? offering(phrases, phrases.skip(offer.end, ['now', 'leadIn'])) : null,

  // "Next up: the loader?"
  label(phrases, label) {
    const next = STATEMENT_RULES.label?.(phrases, label);
    const isPhrase = next && !asksToChoose(phrases) && phrases.all(['finiteVerb', 'user']).length === 0;
    return isPhrase ? offering(phrases, next.from) : null;
  },

  // "Ready to commit?"
  ready: (phrases, ready) => (opensOffer(phrases, ready) ? offering(phrases, ready.end) : null),

  // "Proceed with the review?", "Want these applied?", but not "Merge failed?"
  bareVerb(phrases, verb) {
    const hasObject = phrases.all(['determiner', 'pointer'], verb.start + 1, verb.end + 1).length > 0;
    const isStatement = hasObject ? hasAuxiliary(phrases, verb.end) : statesSomething(phrases, verb.end);
    return opensSentence(phrases, verb) && !isStatement ? offering(phrases, verb.start) : null;
  },

  // "Rebase onto main and force-push?"
  imperative(phrases, verb) {
    const joinsWork = phrases
      .all(['joiner'], verb.end)
      .some(({ end }) => phrases.has('imperative', end, end + 2));
    const isOrder = phrases.clauseEnd(verb.end) >= phrases.length - 1;
    const asksElse = phrases.all(['auxiliary', 'user', 'choose', 'subordinator'], 0, verb.start).length > 0;
    return joinsWork && isOrder && !asksElse && !hasAuxiliary(phrases, verb.end)
      ? offering(phrases, verb.start)
      : null;
  },

  // "Refactor it?", "Squash the commits?"
  pointer: verbBeforeObject,
  determiner: verbBeforeObject,

  // "Any changes before I start?"
  beforeWork: (phrases, before) => (asksToChoose(phrases) ? null : offering(phrases, before.end)),

  // "Does this plan look right?"
  thisPlan: (phrases, plan) =>
    asksToChoose(phrases) ? null : { form: 'offer', from: plan.start, to: plan.end },

  // "هل أضيف الفهرس؟"
  presentVerb: (phrases, verb) => (opensSentence(phrases, verb) ? offering(phrases, verb.start) : null),

  // "index jod doon?"
  finalOffer: (phrases, verb) =>
    breaksClause(phrases.words[verb.end]) ? offering(phrases, skipLeadIn(phrases)) : null,

  // "I can add the index, want that?"
  can: offerIfWanted,

  // "I'll add the index next, OK?"
  will: (phrases, will) =>
    phrases.clauseEnd(will.end) < phrases.length - 1 && !phrases.has('alternative')
      ? (STATEMENT_RULES.will?.(phrases, will) ?? null)
      : null,
};

/** A question that opens with an unlisted word and an object has a verb and no subject, so it is an offer. */
function verbBeforeObject(phrases: ReplyPhrases, object: Opener): Intent | null {
  const verb = skipLeadIn(phrases);
  const isUnlisted = isUnknown(phrases, verb, 'maybeVerb');
  const fitsForm = object.language === SHARED_LANGUAGE && object.start === verb + 1 && isUnlisted;
  return fitsForm && !hasAuxiliary(phrases, object.start) ? offering(phrases, verb) : null;
}

/** Roles that only say what form a word has. */
const FORMS: readonly ReplyRole[] = ['imperative', 'past', 'lookFirst'];

const isUnknown = (phrases: ReplyPhrases, index: number, ...besides: ReplyRole[]) =>
  phrases.allAt(index).every(({ role }) => FORMS.includes(role) || besides.includes(role));

/** Whether the main clause has an "is" or a "will", as "Think this is right?" has. */
function hasAuxiliary(phrases: ReplyPhrases, from: number): boolean {
  const end = phrases.all(['subordinator'], from + 1)[0]?.start ?? phrases.length;
  return phrases.has('auxiliary', from, Math.min(end, phrases.clauseEnd(from)));
}

function offerIfWanted(phrases: ReplyPhrases, can: Opener): Intent | null {
  const ifWanted = phrases.all(['ifWanted'])[0];
  if (!ifWanted || phrases.has('alternative') || phrases.has('negation', can.start, can.end + 1)) return null;
  const isVerbFinal = breaksClause(phrases.words[can.end]);
  const from = isVerbFinal ? ifWanted.end : phrases.skip(can.end, ['now', 'leadIn']);
  if (phrases.at(from, ['noAction'])) return null;
  const endsOffer = ifWanted.start > from && !goesOnAfter(phrases, ifWanted);
  return endsOffer ? { form: 'offer', from, to: ifWanted.start } : { form: 'offer', from };
}

/** More work follows an "if you like" in mid-sentence: "…, and then open the PR". */
function goesOnAfter(phrases: ReplyPhrases, { start, end }: Opener): boolean {
  const next = phrases.clauseEnd(end) + 1;
  const isJoined = phrases.at(next, ['joiner']) ?? phrases.at(start - 2, ['joiner']);
  return isJoined !== undefined && phrases.has('imperative', next);
}

/** "Happy to fix both" and "I can apply that now" are offers when they are a reply's last word. */
export function findVolunteering(phrases: ReplyPhrases): Intent | null {
  const [can] = phrases.all(['can']);
  if (
    !can ||
    !opensSentence(phrases, can) ||
    phrases.all(['indefinite', 'negation', 'alternative']).length > 0
  )
    return null;
  const from = phrases.skip(can.end, ['now', 'leadIn']);
  // "I can reproduce it now" is a report, so after "I can" the verb must be one that offers work by itself.
  const isWilling = phrases.at(can.start, ['ready']) && phrases.at(from + 1, ['determiner', 'pointer']);
  const isWork = (isWilling || phrases.at(from, ['bareVerb'])) && !phrases.at(from, ['telling', 'wayOut']);
  return isWork && !phrases.at(can.start, ['noAction']) ? offering(phrases, from) : null;
}

/** An offer may also follow a remark in brackets or an emoji. */
function opensOffer(phrases: ReplyPhrases, opener: Opener): boolean {
  return opensClause(phrases, opener) || phrases.words[opener.start - 1]?.isPunctuation === true;
}

function offering(phrases: ReplyPhrases, from: number): Intent | null {
  if (phrases.at(phrases.skip(0, ['leadIn']), ['alternative'])) return null;
  if (phrases.has('choose', phrases.clauseStart(from), from) || !isOwnWork(phrases, from)) return null;
  // "Want me to adjust anything?" names no work.
  if (phrases.at(from, ['wayOut']) && phrases.at(from + 1, ['indefinite'])) return null;
  const or = findAlternative(phrases, from);
  if (!or) return { form: 'offer', from };
  // "The small fix, the rewrite, or something else?"
  const isLastOfList = phrases.clauseEnd(from) < or.start - 1 && !phrases.has('joiner', from, or.start);
  const isDefault =
    (isWayOut(phrases, or.start) && !isLastOfList) || phrases.isOnly(['goOn'], from, or.start);
  return isDefault ? { form: 'offer', from, to: or.start } : null;
}

/** Whether what follows an "or" only lets the user decline or amend, and names no rival piece of work. */
function isWayOut(phrases: ReplyPhrases, or: number): boolean {
  // "…, or do you want to test it first?"
  const userTakesOver =
    phrases.has('user', or, or + 3) &&
    phrases.has('pointer', or) &&
    phrases.all(['offer', 'prefer'], or).length === 0;
  const putsOff = phrases.has('lookFirst', or) && phrases.has('first', or);
  return (
    userTakesOver ||
    putsOff ||
    phrases.has('wayOut', or) ||
    phrases.has('indefinite', or, or + LONGEST_WAY_OUT)
  );
}

/** Whether a question leaves the user to choose between courses of action. */
export function asksToChoose(phrases: ReplyPhrases): boolean {
  const or = findAlternative(phrases, 0);
  return phrases.has('choose', 0, phrases.length, ['noChoice']) || (!!or && !isWayOut(phrases, or.start));
}

function isInBrackets({ words }: ReplyPhrases, { start }: Opener): boolean {
  return words.findLast(({ key }, index) => index < start && '()'.includes(key))?.key === '(';
}

/** The first "or" that parts two courses of action, which one in brackets does not. */
function findAlternative(phrases: ReplyPhrases, from: number): Opener | undefined {
  const isIdiom = (or: Opener) => phrases.all(['noChoice'], 0, or.end).some(({ end }) => end >= or.end);
  const isEmbedded = ({ start }: Opener) =>
    phrases.has('whether', Math.max(from, phrases.clauseStart(start)), start);
  return phrases
    .all(['alternative'], from)
    .find((or) => !isInBrackets(phrases, or) && !isIdiom(or) && !isEmbedded(or));
}

function promise(phrases: ReplyPhrases, opener: Opener, from: number, fitsForm: boolean): Intent | null {
  if (!fitsForm || !isOwnWork(phrases, from) || phrases.at(opener.start, ['noAction'])) return null;
  if (phrases.at(from, ['telling'])) return null;
  const changesNothing =
    phrases.has('unchanged', from) && !phrases.has('joiner', from) && !phrases.has('nowVerb', from);
  if (changesNothing) return null;
  // "Let me know when you're ready and I'll push"
  if (phrases.has('ifWanted', 0, opener.start)) return offering(phrases, from);
  return isConditional(phrases, opener.start) ? null : { form: 'promise', from };
}

function nounPhrasePromise(phrases: ReplyPhrases, first: Opener): Intent | null {
  const isInLabel = phrases.all(['label'], 0, first.start).some((label) => label.end > first.start);
  const fitsForm = !isInLabel && followsNow(phrases, first) && isBareNounPhrase(phrases, first);
  return promise(phrases, first, first.start, fitsForm);
}

function verbFinalPromise(phrases: ReplyPhrases, verb: Opener): Intent | null {
  if (!breaksClause(phrases.words[verb.end]) && !phrases.at(verb.end, ['joiner', 'subordinator']))
    return null;
  const clause = phrases.clauseStart(verb.start);
  const inClause = (role: ReplyRole) => phrases.has(role, clause, verb.end);
  if (inClause('negation') || inClause('noAction') || (inClause('user') && !inClause('speaker'))) return null;
  if (isConditional(phrases, verb.start)) return null;
  // A comma may part the items of a list, so the action starts at its "I" or "now" if it has one.
  const from = phrases.all(['speaker', 'now'], 0, verb.start)[0]?.start ?? 0;
  const subject = phrases.skip(from, ['now']);
  return { form: 'promise', from: phrases.skip(phrases.at(subject, ['speaker'])?.end ?? subject, ['now']) };
}

/** Whether the words from here describe work that the agent itself will do. */
export function isOwnWork(phrases: ReplyPhrases, from: number): boolean {
  const start = phrases.skip(from, ['leadIn']);
  return !phrases.at(from, ['noAction']) && !phrases.at(start, ['negation', 'noAction', 'user', 'condition']);
}

function isConditional(phrases: ReplyPhrases, before: number): boolean {
  // A semicolon ends a condition's reach.
  const from = phrases.words.findLastIndex((word, index) => index < before && word.key === ';') + 1;
  return phrases
    .all(['condition'], from, before)
    .some((condition) => opensClause(phrases, condition) && !phrases.at(condition.start, ['ifWanted']));
}

/** "She wrote: I'll pay on Friday." */
function isReported(phrases: ReplyPhrases, start: number): boolean {
  return phrases.all(['reported'], 0, start).some(({ end }) => {
    // The speaker's name may follow the verb: "قال العميل:".
    const colon = phrases.clauseEnd(end);
    const quoteStart = phrases.words[colon]?.key === ':' && colon < start ? colon : end;
    return phrases.isOnly(['now', 'speaker'], quoteStart, start);
  });
}

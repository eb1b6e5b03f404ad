import type { OpenCard } from '../gate/approval.ts';
import { readMessage } from '../language/read-message.ts';
import { plannedWork, suggestedWork } from '../language/read-reply.ts';
import { requestTitle } from '../language/title.ts';
import { isLongerThan, normalized } from '../text.ts';
import { type Action, declared, declaredAction, type Source, setAside } from './ledger.ts';
import { hasInstruction, hasOwnWords, isGoAhead, type Message } from './message.ts';
import {
  defaultAmong,
  fitOfWork,
  isLive,
  isSpecific,
  obviousWork,
  offersAmong,
  type UnfinishedWork,
} from './offers.ts';
import { currentStep } from './plan.ts';
import {
  askedOf,
  type Conversation,
  clarificationOf,
  hasPiece,
  offeredBy,
  openRequest,
  progressOf,
  readUnanswered,
  requestsOf,
  wasCutOff,
} from './thread.ts';
import { hasOwnWork, isUnfinished, nextMove } from './thread-state.ts';

export const OUTCOMES = ['BINDING', 'CLARIFY', 'PROCEED', 'SUPERSEDE', 'PASS'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** From this length on, even a question is work. */
const SHORTEST_LONG = 40;
/** One word alone is a greeting or a name, unless it is a slash command or its script has no spaces. */
const MORE_THAN_A_WORD = /\s|^\/|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{3}/u;

/** What a decision needs from outside the conversation. */
export interface Surroundings {
  /** The thread's cards that are pending, or approved and unused. */
  readonly cards: readonly OpenCard[];
  /** The other conversations' work that the message may be about, in no order. */
  readonly elsewhere: readonly UnfinishedWork[];
  readonly now: number;
}

/**
 * What a person's own words are to the work. A REMARK (a hold or a short choice) asks for nothing, and a
 * GREETING names no work.
 */
type Role = 'REMARK' | 'GREETING' | 'FOLLOW_UP' | 'OPENING';

/** What a turn does to its conversation. */
export type Effect =
  | { readonly type: 'NONE' }
  | { readonly type: 'HEAR'; readonly role: Role }
  /** The accepted work becomes the next action, bound to this turn. */
  | { readonly type: 'ADOPT'; readonly text: string; readonly source: Source }
  /** The model goes on from its own recommendation. */
  | { readonly type: 'IMPROVISE' }
  | { readonly type: 'ASK'; readonly option: string | null; readonly offers: readonly UnfinishedWork[] }
  | { readonly type: 'TAKE_OVER'; readonly work: UnfinishedWork };

/** A row of the resolution table. */
export interface Row {
  readonly outcome: Outcome;
  /** Null unless the message binds or proceeds. */
  readonly source: Source | null;
  /** The work that the message accepts. */
  readonly nextAction: string | null;
  readonly reason: string;
  readonly effect: Effect;
}

/** All that there is to decide about a message. Carrying it out takes no further look at the message. */
export interface Decision extends Row {
  /** How the work in hand ends, if the message leaves it for another topic or for another's work. */
  readonly ends: 'SUPERSEDED' | 'COMPLETED' | null;
  /** What the message leaves of the next action, unless its effect adopts one. */
  readonly action: Action | null;
}

export const callText = (card: OpenCard) => card.command ?? `${card.tool} ${card.arguments ?? ''}`.trim();

const NONE: Effect = { type: 'NONE' };

const unbound = (outcome: Outcome, reason: string, effect: Effect = NONE): Row => ({
  outcome,
  source: null,
  nextAction: null,
  reason,
  effect,
});

const binding = (source: Source, text: string, reason: string): Row => ({
  outcome: 'BINDING',
  source,
  nextAction: text,
  reason,
  effect: { type: 'ADOPT', text, source },
});

/** For a card or the agent's last words. They are stored elsewhere, and stop binding by themselves. */
const passingBinding = (source: Source, text: string, reason: string): Row => ({
  ...binding(source, text, reason),
  effect: NONE,
});

const proceed = (option: string | null): Row => ({
  outcome: 'PROCEED',
  source: 'CLARIFICATION',
  nextAction: option,
  reason: 'The message answers the pending clarification.',
  effect: option === null ? { type: 'IMPROVISE' } : { type: 'ADOPT', text: option, source: 'CLARIFICATION' },
});

const takeOver = (work: UnfinishedWork, reason: string): Row => ({
  outcome: 'PROCEED',
  source: 'HAND_OVER',
  nextAction: nextMove(work),
  reason,
  effect: { type: 'TAKE_OVER', work },
});

export function decide(message: Message, before: Conversation, surroundings: Surroundings): Decision {
  const aboutOthers =
    message.automated || message.topicShift ? null : resolveElsewhere(message, before, surroundings);
  if (aboutOthers) {
    const { effect } = aboutOthers;
    const leavesOwn =
      effect.type === 'TAKE_OVER' && hasOwnWork(before) && effect.work.ledger?.id !== before.ledger?.id;
    const ends = leavesOwn ? (isUnfinished(before) ? 'SUPERSEDED' : 'COMPLETED') : null;
    return { ...aboutOthers, ends, action: actionAfter(message, before) };
  }
  const isShift = message.topicShift ?? (!message.automated && message.kind === 'TOPIC_SHIFT');
  if (!isShift || !hasPiece(before)) {
    return { ...resolve(message, before, surroundings), ends: null, action: actionAfter(message, before) };
  }
  const effect = hasOwnWords(message) ? heard(message, null) : NONE;
  const row = unbound('SUPERSEDE', 'The topic changed, so a new ledger takes over.', effect);
  return { ...row, ends: 'SUPERSEDED', action: null };
}

/** The rows for a person's message that asks for another conversation's work. Null if it does not. */
function resolveElsewhere(
  message: Message,
  before: Conversation,
  { elsewhere, now }: Surroundings,
): Row | null {
  const { thread } = before;
  const { names = null, choice } = message;
  if (message.taskId) {
    const [work] = elsewhere;
    return work
      ? takeOver(work, 'A person names the task to take over.')
      : unbound('PASS', 'The message names a task that is unknown or closed.');
  }

  const named = names ? offersAmong(elsewhere, thread.place, names, now) : [];
  const offered = offeredBy(thread).map((id) => elsewhere.find((work) => work.thread.threadId === id));
  const answers = "A person's answer takes over the work of another conversation.";
  if (offered.length > 0 && (isGoAhead(message) || choice !== null || names)) {
    const isShortName = names?.isWhole === true;
    if (!isSpecific(names)) {
      if (isShortName) return null;
      const work = choice === null ? defaultAmong(offered) : offered[choice - 1];
      return work ? takeOver(work, answers) : proceed(null);
    }
    // The offer showed whether its work is live, so to name that work is to mean it.
    const shown = named.filter((work) => offered.includes(work));
    const [work, ...others] = shown.length > 0 ? shown : named.filter((each) => !isLive(each));
    if (work && others.length === 0) return takeOver(work, answers);
    if (isShortName) return null;
  }

  // "Continue" is about the thread's own work if it has any, and about a declared action before any offer.
  const isFree = !hasOwnWork(before) && !wasCutOff(thread) && !message.declared;
  const isOwn = names && names.subject.length > 0 && hasOwnWork(before) && fitOfWork(names, before) > 0;
  if (isOwn || !(isFree || isSpecific(names))) return null;
  const resumes = names !== null || (message.kind === 'GO_AHEAD' && !message.pointsAtWork);
  const obvious = resumes ? obviousWork(elsewhere, thread, names, now) : null;
  if (obvious) return takeOver(obvious, 'A first message resumes the one conversation that was lost here.');
  const isPlainGoAhead = isGoAhead(message) && !isSpecific(names);
  if (isPlainGoAhead || named.length === 0) return null;
  return unbound('CLARIFY', "The message asks for another conversation's work.", offering(named));
}

/** The resolution table, for a message that stays with the work in hand. The first row that fits decides. */
function resolve(message: Message, before: Conversation, { cards, elsewhere, now }: Surroundings): Row {
  const { thread, ledger } = before;
  const clarification = clarificationOf(thread);
  const asked = askedOf(thread);
  const offers = hasOwnWork(before) ? [] : offersAmong(elsewhere, thread.place, null, now);
  const { unanswered, narration } = progressOf(thread);
  const fromPerson = !message.automated;
  const action = declaredAction(ledger);
  const approved = cards.findLast((card) => card.status === 'APPROVED');
  const cutOff = wasCutOff(thread) ? readUnanswered(thread) : null;
  const isResumable = cutOff?.isHold === false;
  const request = isResumable ? cutOff.request : null;
  const resumes = 'A go-ahead resumes the turn that was cut off.';
  const bindCard = (card: OpenCard) =>
    passingBinding(
      'APPROVAL',
      callText(card),
      'A go-ahead binds to the call that was approved and not yet made.',
    );
  const clarify = (reason: string) =>
    unbound(
      'CLARIFY',
      reason,
      offers.length > 0 ? offering(offers) : { type: 'ASK', offers, option: ownOption(before) },
    );

  if (fromPerson && clarification && message.choice !== null) {
    return proceed(message.choice === 1 ? clarification.option : null);
  }
  if (!isGoAhead(message)) {
    const effect = fromPerson ? heard(message, before) : NONE;
    return unbound('PASS', 'The message is no go-ahead; it speaks for itself.', effect);
  }
  if (hasInstruction(thread))
    return unbound('PASS', "A go-ahead follows an operator's message, which speaks for itself.");
  if (action) return binding(action.source, action.text, 'A go-ahead binds to the declared next action.');
  if (message.declared && !hasOwnWork(before)) {
    return binding(
      'DECLARED',
      message.declared,
      'A go-ahead binds to the action that the environment declares.',
    );
  }
  if (clarification) {
    return fromPerson
      ? proceed(clarification.option)
      : clarify('Only a person can answer the pending clarification.');
  }
  if (approved && approved.turnId === thread.turn.id) return bindCard(approved);
  if (request !== null) return binding('UNFINISHED_TURN', request, resumes);
  if (isResumable && narration !== null) return passingBinding('UNFINISHED_TURN', narration, resumes);
  // After "hi" and "What shall we work on?", "continue" is about the repository's unfinished work.
  const looksElsewhere = message.kind === 'GO_AHEAD' && !message.pointsAtWork && offers.length > 0;
  if (fromPerson && asked !== null && !looksElsewhere) {
    const planned = message.namesPlan ? plannedWork(asked) : null;
    const suggested = planned ?? (message.pointsAtWork ? suggestedWork(asked) : null);
    return suggested === null
      ? unbound('PASS', 'A go-ahead answers the question that closed the last reply.')
      : binding('PROPOSAL', suggested, 'A go-ahead takes up what the last reply suggested.');
  }
  if (approved && unanswered === null) return bindCard(approved);
  if (isResumable) {
    return unbound('PASS', 'A go-ahead follows a turn that was cut off before it said anything.');
  }
  if (message.kind === 'ORDER' && thread.personTurns === 0) {
    const effect = fromPerson ? heard(message, before) : NONE;
    return unbound('PASS', "The thread's first message gives an order of its own.", effect);
  }
  if (fromPerson && message.praises && thread.turn.phase === 'FINISHED' && thread.turn.id !== null) {
    return unbound('PASS', 'The message approves of the last reply, and asks for nothing.');
  }
  return clarify('A go-ahead arrived with no declared next action to bind to.');
}

/** `inHand` is null if the message begins a new piece of work. */
function heard({ text, kind, choice }: Message, inHand: Conversation | null): Effect {
  const as = (role: Role): Effect => ({ type: 'HEAR', role });
  const isLong = isLongerThan(normalized(text), SHORTEST_LONG - 1);
  if (kind === 'HOLD' || choice !== null) return as('REMARK');
  if (!isLong && !MORE_THAN_A_WORD.test(text) && requestTitle(text) === null) return as('GREETING');
  const isBegun = inHand !== null && requestsOf(inHand.thread).first !== null;
  if (isBegun || (!isLong && kind === 'QUESTION')) return as('FOLLOW_UP');
  return as('OPENING');
}

function offering(offers: readonly UnfinishedWork[]): Effect {
  const work = defaultAmong(offers);
  return { type: 'ASK', offers, option: work && (nextMove(work) ?? work.thread.title) };
}

const ownOption = ({ thread, ledger }: Conversation) =>
  (offeredBy(thread).length === 0 ? clarificationOf(thread)?.option : null) ??
  (wasCutOff(thread) ? openRequest(thread) : progressOf(thread).unanswered) ??
  ledger?.action?.text ??
  currentStep(ledger?.steps ?? [])?.text ??
  null;

/** Anything but a go-ahead from a person sets the action aside. Only side questions leave a way back. */
function actionAfter(message: Message, { thread, ledger }: Conversation): Action | null {
  const isSideQuestion = !message.automated && message.kind === 'QUESTION';
  // A person who stops a turn only to ask something still wants its request finished.
  const request = isSideQuestion && wasCutOff(thread) ? openRequest(thread) : null;
  const interrupted: Action | null =
    request === null || readMessage(request, null) === 'QUESTION'
      ? null
      : { ...declared(request, null), source: 'UNFINISHED_TURN', unfinishedTurnId: thread.turn.id };
  const action = declaredAction(ledger) ?? interrupted ?? ledger?.action ?? null;

  if (!action || action.state === 'SET_ASIDE') return action;
  if (isSideQuestion) return { ...action, state: 'PAUSED' };
  return action.state === 'DECLARED' && !hasOwnWords(message) ? action : setAside(action);
}

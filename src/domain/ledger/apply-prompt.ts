import { clarifyingQuestion } from '../language/clarifying-question.ts';
import { clip } from '../text.ts';
import type { Change, Circumstances } from './change.ts';
import { turnContext } from './context.ts';
import { type Decision, decide, type Effect } from './decide.ts';
import type { Prompt } from './facts.ts';
import { handOver } from './hand-over.ts';
import { bound, completed, emptyLedger, type Ledger, superseded } from './ledger.ts';
import { hasOwnWords, interpret, isGoAhead, type Message } from './message.ts';
import { offerNotice, quote, takenNotice, UNATTENDED_HINT } from './offer-text.ts';
import { defaultAmong, offersAmong } from './offers.ts';
import { pieceEventOfPrompt, withPiece } from './pieces.ts';
import { quotable } from './plan.ts';
import { DEGRADED, type Resolution, turnWords } from './resolution.ts';
import {
  askedOf,
  type Clarification,
  type Conversation,
  clarificationOf,
  NO_PROGRESS,
  offeredBy,
  requestsOf,
  type Thread,
} from './thread.ts';
import { hasOwnWork } from './thread-state.ts';
import { asLeft, openLostTurn, openTurn, withoutWork, withProgress } from './turn.ts';

const CLARIFY_LOCK_MS = 15 * 60_000;
/** Three parts of this length leave a question that fits the context. */
const LONGEST_PART = 700;

/** Resolves a prompt, and opens the turn `turnId`. */
export function applyPrompt(
  stored: Conversation,
  prompt: Prompt,
  turnId: string,
  circumstances: Circumstances,
): Change {
  const before = prompt.recordsReplies ? asLeft(stored) : stored;
  const message = interpret(prompt, before);
  const decision = decide(message, before, circumstances);
  const { outcome, source, reason, effect } = decision;

  // The model never saw what a late go-ahead would have bound to, or the question that it would have raised.
  if (prompt.isLate && effect.type !== 'HEAR') {
    return message.automated
      ? { ...stored, thread: openTurn(stored.thread, turnId, true) }
      : openLostTurn(stored, turnId);
  }

  const carriedOut = carryOut(decision, before, message, turnId, circumstances);
  const after = withPiece(
    carriedOut,
    pieceEventOfPrompt(decision, message, before),
    circumstances.newLedgerId,
  );
  const clarification = effect.type === 'ASK' ? clarificationOf(after.thread) : null;
  const nextAction = decision.nextAction ?? clarification?.option ?? null;
  const isRecap = message.automated && prompt.text.trim() === '';
  const { elsewhere, now } = circumstances;
  const showsWork = isRecap && !hasOwnWork(before) && !message.declared;
  const offers =
    effect.type === 'ASK'
      ? effect.offers
      : showsWork
        ? offersAmong(elsewhere, before.thread.place, null, now)
        : [];
  const notice = noticeOf(decision, before, message, offerNotice(offers, before.thread.place, now, !isRecap));
  const resolution: Resolution = {
    outcome,
    source,
    reason,
    nextAction,
    isRequest: effect.type === 'HEAR' && effect.role !== 'REMARK',
    question: clarification?.question ?? null,
    toolsAllowed: !clarification,
    context: turnContext({
      outcome,
      source,
      nextAction,
      cards: circumstances.cards,
      offers,
      message,
      now: circumstances.now,
      before: effect.type === 'TAKE_OVER' ? asLeft(effect.work) : before,
      taken: effect.type === 'TAKE_OVER' ? effect.work : null,
      after,
      said: effect.type === 'HEAR' ? message.text : null,
      isAnswer: isGoAhead(message) || message.choice !== null,
      isRecap,
    }),
    ...(notice && { notice }),
    degraded: false,
  };
  return { ...after, resolved: { resolution, message, words: turnWords(message, resolution) } };
}

/** What the person is shown beside the model's reply. */
function noticeOf({ effect }: Decision, { thread }: Conversation, message: Message, offers: string | null) {
  if (effect.type === 'TAKE_OVER') return takenNotice(effect.work, thread);
  if (message.taskId)
    return `Nothing was taken over: there is no open task ${quote(message.taskId, LONGEST_PART)}.`;
  if (effect.type === 'IMPROVISE' && offeredBy(thread).length > 0) {
    return 'Nothing was taken over: that work is finished, or its agent is live. Say "continue" to see what is left.';
  }
  const hint = effect.type === 'ASK' && isGoAhead(message) ? UNATTENDED_HINT : null;
  return [offers, hint].filter(Boolean).join('\n');
}

/** What a prompt does to a thread whose ledger cannot be read. */
export function applyDegradedPrompt(thread: Thread, prompt: Prompt, turnId: string): Change {
  const message = interpret(prompt, { thread, ledger: null });
  const opened = openTurn(thread, turnId, message.automated);
  return {
    thread: hasOwnWords(message) ? { ...hearing(opened, message), missedMessage: true } : opened,
    ledger: null,
    resolved: { resolution: DEGRADED, message, words: turnWords(message, DEGRADED) },
  };
}

const hearing = (thread: Thread, { text }: Message) =>
  withProgress(thread, { unanswered: text || null, narration: null });

function carryOut(
  decision: Decision,
  before: Conversation,
  message: Message,
  turnId: string,
  { now, newLedgerId }: Circumstances,
): Change {
  const { effect } = decision;
  const fresh = emptyLedger(newLedgerId, before.thread.threadId);
  const opened = opening(decision, before, openTurn(before.thread, turnId, message.automated), fresh);
  const { thread, ledger } = opened;

  switch (effect.type) {
    case 'NONE':
      return opened;
    case 'IMPROVISE':
      return { ...opened, thread: { ...thread, yoloSuspended: true } };
    case 'ADOPT': {
      const action = bound(effect.text, effect.source, before.ledger?.action ?? null, turnId);
      const passage = action.passage ?? (effect.source === 'PROPOSAL' ? askedOf(before.thread) : null);
      // An automated go-ahead that binds leaves a clarification pending, and lifts its lock.
      const pending = clarificationOf(thread);
      const awaited = pending ? { ...pending, lockedUntil: 0 } : thread.awaited;
      return {
        thread: { ...thread, awaited, yoloSuspended: false },
        ledger: { ...(ledger ?? fresh), action: { ...action, passage } },
      };
    }
    case 'ASK':
      return {
        thread: { ...thread, awaited: asking(effect, before, message, now) },
        ledger: ledger ?? fresh,
      };
    case 'TAKE_OVER':
      return { ...opened, ...handOver(effect.work, thread, ledger ?? fresh, turnId) };
    case 'HEAR': {
      const { role } = effect;
      const { text } = message;
      const heard = hearing(thread, message);
      const opens = role === 'OPENING';
      const isWork = opens || (role === 'FOLLOW_UP' && thread.work.owner === 'SELF');
      const requests = { first: opens ? text : requestsOf(thread).first, latest: text };
      return {
        ...opened,
        thread: isWork
          ? { ...heard, title: opens ? null : thread.title, work: { owner: 'SELF', requests } }
          : heard,
      };
    }
  }
}

/** The conversation once the turn is open: with a new piece of work, or with what is left of the next action. */
function opening(
  { ends, action }: Decision,
  { ledger }: Conversation,
  thread: Thread,
  fresh: Ledger,
): Change {
  if (ends === null) {
    const base = ledger ?? (action && fresh);
    return { thread, ledger: base && { ...base, action } };
  }
  return {
    thread: withProgress(withoutWork(thread), NO_PROGRESS),
    ledger: fresh,
    ended: ledger && (ends === 'SUPERSEDED' ? superseded(ledger, fresh.id) : completed(ledger)),
  };
}

function asking(
  { option, offers }: Extract<Effect, { type: 'ASK' }>,
  before: Conversation,
  { text }: Message,
  now: number,
): Clarification {
  const work = defaultAmong(offers);
  const ledger = offers.length > 0 ? work?.ledger : before.ledger;
  const goal = work ? work.thread.title : ledger?.goal;
  // Left at "try again", work is asked about by its title.
  const shown =
    work && goal && option && option.split(/\s+/, 4).length < 4 && !ledger?.action ? goal : option;
  // The context shows the question word for word, so that it is recognised when a reply relays it.
  const brief = (part: string | null | undefined) => (part ? clip(quotable(part), LONGEST_PART) : null);
  return {
    kind: 'CLARIFICATION',
    question: clarifyingQuestion(text, {
      goal: goal === shown ? null : brief(goal),
      openQuestion: brief(ledger?.openQuestions[0]),
      option: brief(shown),
    }),
    option,
    offered: offers.map(({ thread }) => thread.threadId),
    lockedUntil: now + CLARIFY_LOCK_MS,
  };
}

import type { OpenCard } from '../gate/approval.ts';
import { clarifyingQuestion } from '../language/clarifying-question.ts';
import { clip, isLongerThan } from '../text.ts';
import { turnContext } from './context.ts';
import { type Decision, decide, interpret, isGoAhead, type Message, type Said } from './decide.ts';
import { type Action, bound, emptyLedger, type Ledger, setAside } from './ledger.ts';
import { currentStep, extracted, quotable } from './plan.ts';
import {
  type Clarification,
  type Conversation,
  caughtUp,
  openRequest,
  openTurn,
  type Thread,
  withoutTask,
} from './thread.ts';

const CLARIFY_LOCK_MS = 15 * 60_000;
const SHORTEST_GOAL = 40;
/** Three facts of this length leave a question that fits the context. */
const LONGEST_FACT = 700;
/** One word alone is a greeting or a name, unless it is a slash command or its script has no spaces. */
const MORE_THAN_A_WORD = /\s|^\/|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{3}/u;

export interface TurnRequest extends Said {
  readonly turnId: string;
  readonly now: number;
  /** The caller records every reply, so a turn that has none was cut off. */
  readonly recordsReplies: boolean;
  /** For a ledger that this turn may start. */
  readonly newLedgerId: string;
  /** The thread's cards that are pending, or approved and unused. */
  readonly cards: readonly OpenCard[];
}

export interface Resolution extends Decision {
  /** A person asked for something: the message is no go-ahead, choice or hold. */
  readonly isRequest: boolean;
  readonly question: string | null;
  readonly toolsAllowed: boolean;
  readonly context: string;
  readonly degraded: boolean;
}

export interface Turn extends Conversation {
  readonly resolution: Resolution;
  readonly superseded: Ledger | null;
}

export const DEGRADED: Resolution = {
  outcome: 'PASS',
  source: null,
  reason: 'The ledger cannot be read, so the message passes as it is.',
  nextAction: null,
  isRequest: false,
  question: null,
  toolsAllowed: true,
  context: '',
  degraded: true,
};

/** Resolves a message, and gives the state that follows. The query drops that state; `beginTurn` stores it. */
export function takeTurn(stored: Conversation, request: TurnRequest): Turn {
  const isReplyMissing = request.recordsReplies && stored.thread.turnState === 'OPEN';
  const before = caughtUp(
    isReplyMissing ? { ...stored, thread: { ...stored.thread, turnState: 'CUT_OFF' } } : stored,
  );
  const message = interpret(request, before);
  const decision = decide(message, before, request.cards);
  const said = ownWords(before.thread, message, decision, request.text);
  const isRequest = said !== null && message.kind !== 'HOLD' && message.choice === null;

  const moved = evolve(before, decision, message, request);
  const { thread, ledger } = said === null ? moved : hear(moved, said, isRequest, message, request);
  const asked = decision.outcome === 'CLARIFY' ? thread.clarification : null;
  const resolved = { ...decision, nextAction: decision.nextAction ?? asked?.option ?? null };
  const context = turnContext({
    ...resolved,
    before,
    after: { thread, ledger },
    said,
    isAnswer: isGoAhead(message) || message.choice !== null,
    isRecap: message.automated && request.text.trim() === '',
    isLocked: request.now < thread.lockedUntil,
    cards: request.cards,
  });

  return {
    resolution: {
      ...resolved,
      isRequest,
      question: asked?.question ?? null,
      toolsAllowed: !asked,
      context,
      degraded: false,
    },
    thread,
    ledger: ledger && { ...ledger, clarificationPending: thread.clarification !== null },
    superseded:
      decision.outcome === 'SUPERSEDE' && before.ledger
        ? {
            ...before.ledger,
            status: 'SUPERSEDED',
            supersededById: request.newLedgerId,
            clarificationPending: false,
          }
        : null,
  };
}

/** What a turn does to a thread whose ledger cannot be read. */
export function takeDegradedTurn(thread: Thread, said: Said, turnId: string): Thread {
  const message = interpret(said, { thread, ledger: null });
  const opened = openTurn(thread, turnId, message.automated);
  if (message.automated || isGoAhead(message)) return opened;
  return { ...opened, missedMessage: true, unanswered: extracted(said.text) || null, narration: null };
}

/** The text of a person's message that has content of its own, which the next reply owes an answer to. */
function ownWords(thread: Thread, message: Message, { outcome }: Decision, text: string): string | null {
  const isFirstOrder = message.kind === 'ORDER' && outcome === 'PASS' && thread.personTurns === 0;
  if (message.automated || outcome === 'PROCEED' || (isGoAhead(message) && !isFirstOrder)) return null;
  return extracted(text);
}

function evolve(
  before: Conversation,
  { outcome, source, nextAction }: Decision,
  message: Message,
  { turnId, now, text, newLedgerId }: TurnRequest,
): Conversation {
  const thread = openTurn(before.thread, turnId, message.automated);
  const fresh = emptyLedger(newLedgerId, thread.threadId);
  const ledger = before.ledger && { ...before.ledger, action: actionAfter(message, before.ledger.action) };

  switch (outcome) {
    case 'BINDING':
    case 'PROCEED': {
      const unlocked = { ...thread, lockedUntil: 0, yoloSuspended: nextAction === null };
      // A card and a narration are stored elsewhere, and stop binding by themselves.
      const isAdopted = source !== 'APPROVAL' && nextAction !== before.thread.narration;
      if (source === null || nextAction === null || !isAdopted) return { thread: unlocked, ledger };
      const action = bound(nextAction, source, before.ledger?.action ?? null, turnId);
      return { thread: unlocked, ledger: { ...(ledger ?? fresh), action } };
    }
    case 'CLARIFY':
      return {
        thread: { ...thread, clarification: clarify(before, text), lockedUntil: now + CLARIFY_LOCK_MS },
        ledger: ledger ?? fresh,
      };
    case 'SUPERSEDE':
      return { thread: { ...withoutTask(thread), unanswered: null, narration: null }, ledger: fresh };
    case 'PASS':
      return { thread, ledger };
  }
}

/** Only the request that opens a task can become its goal. A later one may be an aside. */
function hear(
  { thread, ledger }: Conversation,
  said: string,
  isRequest: boolean,
  { kind }: Message,
  { newLedgerId }: TurnRequest,
): Conversation {
  const heard = { ...thread, unanswered: said || null, narration: null };
  const isLong = isLongerThan(said.normalize('NFC'), SHORTEST_GOAL - 1);
  if (!isRequest || !(isLong || MORE_THAN_A_WORD.test(said))) return { thread: heard, ledger };

  const opensTask = thread.firstRequest === null && (isLong || kind !== 'QUESTION');
  const isGoal = opensTask && isLong && ledger?.goal == null;
  return {
    thread: { ...heard, firstRequest: opensTask ? said : thread.firstRequest, latestRequest: said },
    ledger: isGoal ? { ...(ledger ?? emptyLedger(newLedgerId, thread.threadId)), goal: said } : ledger,
  };
}

/** Anything but a go-ahead from a person sets the action aside. Only side questions leave a way back. */
function actionAfter(message: Message, action: Action | null): Action | null {
  if (!action || action.state === 'SET_ASIDE') return action;
  if (!message.automated && message.kind === 'QUESTION') return { ...action, state: 'PAUSED' };
  const stands = action.state === 'DECLARED' && (message.automated || isGoAhead(message));
  return stands ? action : setAside(action);
}

function clarify({ thread, ledger }: Conversation, text: string): Clarification {
  const option =
    thread.clarification?.option ??
    (thread.turnState === 'CUT_OFF' ? openRequest(thread) : thread.unanswered) ??
    ledger?.action?.text ??
    currentStep(ledger?.steps ?? [])?.text ??
    null;
  // The context shows the question word for word, so that it is recognised when a reply relays it.
  const brief = (fact: string | null | undefined) => (fact ? clip(quotable(fact), LONGEST_FACT) : null);
  const facts = {
    goal: brief(ledger?.goal),
    openQuestion: brief(ledger?.openQuestions[0]),
    option: brief(option),
  };
  return { option, question: clarifyingQuestion(text, facts) };
}

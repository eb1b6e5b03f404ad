import type { ToolCall } from '../gate/approval.ts';
import { clarifyingQuestion } from '../language/clarifying-question.ts';
import { readMessage } from '../language/read-message.ts';
import { clip, isLongerThan } from '../text.ts';
import { quotable, turnContext } from './context.ts';
import { type Decision, decide, isGoAhead, type Message, type Outcome } from './decide.ts';
import { type Action, bound, emptyLedger, type Ledger, nextActionOf } from './ledger.ts';
import { currentStep, extracted } from './plan.ts';
import { type Clarification, type Conversation, openTurn, withoutOption } from './thread.ts';

const CLARIFY_LOCK_MS = 15 * 60_000;
const SHORTEST_GOAL = 40;
/** Three facts of this length leave a question that fits the context. */
const LONGEST_FACT = 700;

export interface TurnRequest extends Omit<Message, 'kind'> {
  readonly text: string;
  readonly turnId: string;
  readonly now: number;
  /** For a ledger that this turn may start. */
  readonly newLedgerId: string;
  /** Calls that a person approved and that were not made yet. */
  readonly approvedCalls: readonly ToolCall[];
}

export interface Resolution extends Decision {
  readonly nextAction: string | null;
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
  reason: 'The ledger cannot be read, so the message passes as it is.',
  nextAction: null,
  question: null,
  toolsAllowed: true,
  context: '',
  degraded: true,
};

/** Resolves a message, and gives the state that follows. The query drops that state; `beginTurn` stores it. */
export function takeTurn(before: Conversation, request: TurnRequest): Turn {
  const kind = readMessage(request.text, before.ledger && currentTask(before.ledger));
  const message = { kind, automated: request.automated, topicShift: request.topicShift };
  const { outcome, reason } = decide(message, before);
  const { thread, ledger } = evolve(before, outcome, message, request);

  const asked = outcome === 'CLARIFY' ? thread.clarification : null;
  const question = asked?.question ?? null;
  const nextAction =
    outcome === 'BINDING' || outcome === 'PROCEED' ? nextActionOf(ledger) : (asked?.option ?? null);
  const earlier = before.ledger?.action;
  const wasCutOff = earlier?.text === nextAction && earlier.unfinishedTurnId !== null;
  const { approvedCalls } = request;
  const context = turnContext({ outcome, ledger, nextAction, question, wasCutOff, approvedCalls });

  return {
    resolution: { outcome, reason, nextAction, question, toolsAllowed: !asked, context, degraded: false },
    thread,
    ledger: ledger && { ...ledger, clarificationPending: thread.clarification !== null },
    superseded:
      outcome === 'SUPERSEDE' && before.ledger
        ? {
            ...before.ledger,
            status: 'SUPERSEDED',
            supersededById: request.newLedgerId,
            clarificationPending: false,
          }
        : null,
  };
}

const currentTask = (ledger: Ledger) => ({
  goal: ledger.goal,
  nextAction: ledger.action?.text ?? null,
  details: [...ledger.steps.map((step) => step.text), ...ledger.findings, ...ledger.openQuestions],
});

function evolve(
  before: Conversation,
  outcome: Outcome,
  message: Message,
  request: TurnRequest,
): Conversation {
  const { turnId, now, text } = request;
  const thread = openTurn(before.thread, turnId, message.automated);
  const fresh = emptyLedger(request.newLedgerId, thread.threadId);
  const ledger = before.ledger && { ...before.ledger, action: actionAfter(message, before.ledger.action) };
  const adopt = (action: string) => ({ ...(ledger ?? fresh), action: bound(action, turnId) });

  /** A person's message with content of its own is what the next reply owes an answer to. */
  const hear = (heard: Conversation): Conversation => {
    if (message.automated || isGoAhead(message.kind)) return heard;
    const said = extracted(text);
    const isGoal = heard.ledger?.goal == null && isLongerThan(said.normalize('NFC'), SHORTEST_GOAL - 1);
    return {
      thread: { ...heard.thread, unanswered: said || null },
      ledger: isGoal ? { ...(heard.ledger ?? fresh), goal: said } : heard.ledger,
    };
  };

  switch (outcome) {
    case 'BINDING':
      return { thread, ledger: ledger?.action ? adopt(ledger.action.text) : ledger };
    case 'PROCEED': {
      const option = before.thread.clarification?.option ?? null;
      return option === null
        ? { thread: { ...thread, yoloSuspended: true }, ledger }
        : { thread, ledger: adopt(option) };
    }
    case 'CLARIFY':
      return {
        thread: { ...thread, clarification: clarify(before, text), lockedUntil: now + CLARIFY_LOCK_MS },
        ledger: ledger ?? fresh,
      };
    case 'SUPERSEDE':
      return hear({ thread: { ...withoutOption(thread), unanswered: null }, ledger: fresh });
    case 'PASS':
      return hear({ thread, ledger });
  }
}

/** Anything but a go-ahead from a person sets the action aside. Only side questions leave a way back. */
function actionAfter({ kind, automated }: Message, action: Action | null): Action | null {
  if (!action || action.state === 'SET_ASIDE') return action;
  if (!automated && kind === 'QUESTION') return { ...action, state: 'PAUSED' };
  const stands = action.state === 'DECLARED' && (automated || isGoAhead(kind));
  return stands ? action : { ...action, state: 'SET_ASIDE' };
}

function clarify({ thread, ledger }: Conversation, text: string): Clarification {
  const option =
    thread.clarification?.option ??
    thread.unanswered ??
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

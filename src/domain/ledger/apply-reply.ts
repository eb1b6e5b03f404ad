import { type ReplyReading, readReply } from '../language/read-reply.ts';
import { LIMITS } from '../limits.ts';
import { type Action, declared, emptyLedger, hasContent, type Ledger } from './ledger.ts';
import { extracted, replan } from './plan.ts';
import type { Conversation, Thread } from './thread.ts';

export interface Reply {
  readonly text: string;
  /** Null means the latest turn. */
  readonly turnId: string | null;
  readonly interrupted: boolean;
  /** A card from the latest turn is pending, or approved and unused. */
  readonly awaitsCard: boolean;
  readonly now: number;
  readonly newLedgerId: string;
}

export function applyReply(before: Conversation, reply: Reply): Conversation {
  const { thread } = before;
  if (reply.turnId !== null && reply.turnId !== thread.latestTurnId) return before;

  const reading = read(reply, thread);
  const base = before.ledger ?? emptyLedger(reply.newLedgerId, thread.threadId, reply.now);
  const plan = reading.plan
    ?.slice(0, LIMITS.listItems)
    .map(({ text, done }) => ({ text: extracted(text), done }));
  const ledger: Ledger = {
    ...base,
    steps: plan ? replan(base.steps, plan) : base.steps,
    action: actionAfter(base.action, reading, reply, thread),
    clarificationPending: thread.clarification !== null,
  };
  return {
    thread: reply.interrupted
      ? { ...thread, replyAsked: false }
      : { ...thread, replyAsked: reading.endsInQuestion, unanswered: null },
    ledger: before.ledger || hasContent(ledger) ? ledger : null,
  };
}

/** Our own question, passed on to the user, declares nothing, whatever stored text it quotes. */
function read({ text, interrupted }: Reply, { clarification }: Thread): ReplyReading {
  if (!clarification || !text.includes(clarification.question)) return readReply(text, { interrupted });
  return { ...readReply(text.replaceAll(clarification.question, ''), { interrupted }), endsInQuestion: true };
}

/** The life of a next action, as a reply moves it on. */
function actionAfter(
  action: Action | null,
  reading: ReplyReading,
  reply: Reply,
  thread: Thread,
): Action | null {
  if (reading.nextAction !== null) {
    const text = extracted(reading.nextAction);
    const isStillUnfinished = reply.interrupted && action?.text === text;
    return declared(text, isStillUnfinished ? action.boundTurnId : null);
  }
  if (!action || reply.interrupted) return action;

  const wasBound = action.boundTurnId !== null && action.boundTurnId === thread.latestTurnId;
  if (wasBound && !reply.awaitsCard) return null;

  const boundTurnId = wasBound ? null : action.boundTurnId;
  if (reading.endsInQuestion) return { ...action, boundTurnId, state: 'SET_ASIDE' };
  return { ...action, boundTurnId, state: action.state === 'PAUSED' ? 'DECLARED' : action.state };
}

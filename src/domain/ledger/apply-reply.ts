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
  readonly newLedgerId: string;
}

export function applyReply(before: Conversation, reply: Reply): Conversation {
  const { thread } = before;
  if (reply.turnId !== null && reply.turnId !== thread.latestTurnId) return before;

  const reading = read(reply, thread);
  const base = before.ledger ?? emptyLedger(reply.newLedgerId, thread.threadId);
  const plan = reading.plan
    ?.slice(0, LIMITS.listItems)
    .map(({ text, done }) => ({ text: extracted(text), done }));
  const ledger: Ledger = {
    ...base,
    steps: plan ? replan(base.steps, plan) : base.steps,
    action: reply.interrupted
      ? afterCutOffReply(base.action, reading)
      : afterCompleteReply(base.action, reading, thread, reply.awaitsCard),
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

/** A complete reply replaces, spends, sets aside or restores the next action. */
function afterCompleteReply(
  earlier: Action | null,
  { nextAction, endsInQuestion }: ReplyReading,
  { latestTurnId }: Thread,
  awaitsCard: boolean,
): Action | null {
  const action =
    earlier?.unfinishedTurnId === latestTurnId ? { ...earlier, unfinishedTurnId: null } : earlier;
  if (nextAction !== null) return declared(extracted(nextAction), action);
  if (!action) return null;
  if (action.boundTurnId !== null && action.boundTurnId === latestTurnId && !awaitsCard) return null;
  if (endsInQuestion) return { ...action, state: 'SET_ASIDE' };
  return action.state === 'PAUSED' ? { ...action, state: 'DECLARED' } : action;
}

/** A cut-off reply can only declare. One that repeats the action that it was bound to stays bound to it. */
function afterCutOffReply(action: Action | null, { nextAction }: ReplyReading): Action | null {
  if (nextAction === null) return action;
  const text = extracted(nextAction);
  return action?.text === text ? { ...action, state: 'DECLARED' } : declared(text, action);
}

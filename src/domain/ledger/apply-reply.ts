import { type ReplyReading, readReply } from '../language/read-reply.ts';
import { LIMITS } from '../limits.ts';
import { maskSecrets } from '../secrets.ts';
import { type Action, declared, emptyLedger, hasContent, type Ledger, setAside } from './ledger.ts';
import { extracted, replan } from './plan.ts';
import { type Conversation, caughtUp, openTurn, type Thread } from './thread.ts';

/** An action that was set aside is dropped once this many turns have finished without it. */
const TURNS_ASIDE = 2;

export interface Reply {
  readonly text: string;
  readonly interrupted: boolean;
  /** A card from the latest turn is pending, or approved and unused. */
  readonly awaitsCard: boolean;
  /** For a ledger that this reply may start. */
  readonly newLedgerId: string;
}

/** Opens a turn whose message never arrived. It may have cancelled anything, and it lifts no rejection. */
export function openLostTurn({ thread, ledger }: Conversation, turnId: string): Conversation {
  const opened = openTurn({ ...thread, unanswered: null }, turnId, false);
  return caughtUp({ thread: { ...opened, personTurns: thread.personTurns, missedMessage: true }, ledger });
}

/** Applies a reply to the thread's latest turn. */
export function applyReply(stored: Conversation, reply: Reply): Conversation {
  // The turn was still running when its work was taken over.
  if (stored.thread.takenBy !== null && stored.thread.turnState === 'FINISHED') return stored;
  const before = caughtUp(stored);
  const { thread } = before;
  const reading = read(reply, thread);
  const base = before.ledger ?? emptyLedger(reply.newLedgerId, thread.threadId);
  const plan = reading.plan
    ?.slice(0, LIMITS.listItems)
    .map(({ text, status }) => ({ text: extracted(text), status }));
  const ledger: Ledger = {
    ...base,
    steps: plan ? replan(base.steps, plan) : base.steps,
    action: reply.interrupted
      ? afterCutOffReply(base.action, reading)
      : afterCompleteReply(base.action, reading, thread, reply.awaitsCard),
    clarificationPending: thread.clarification !== null,
  };
  return {
    thread: reply.interrupted ? cutOff(thread, reply, reading) : finished(thread, reading),
    ledger: before.ledger || hasContent(ledger) ? ledger : null,
  };
}

/** Our own question, passed on to the user, declares nothing, whatever stored text it quotes. */
function read({ text: raw, interrupted }: Reply, { clarification, offered }: Thread): ReplyReading {
  // However the model words an offer to take work over, only the person's answer to ours can accept it.
  const text = offered.length > 0 ? '' : maskSecrets(raw);
  if (!clarification || !text.includes(clarification.question)) return readReply(text, { interrupted });
  const rest = readReply(text.replaceAll(clarification.question, ''), { interrupted });
  return rest.close === null ? { ...rest, close: 'QUESTION' } : rest;
}

/** A bare report of a cut-off changes nothing once the turn has its complete reply. */
function cutOff(thread: Thread, { text }: Reply, { narration }: ReplyReading): Thread {
  if (thread.turnState === 'FINISHED' && text.trim() === '') return thread;
  if (thread.latestTurnId === null) return { ...thread, asked: null };
  return { ...thread, turnState: 'CUT_OFF', asked: null, narration: narration ?? thread.narration };
}

/** A question stays open through replies that close with nothing, such as one to a background task's report. */
function finished(thread: Thread, { close, nextAction, passage, question }: ReplyReading): Thread {
  const asked = nextAction === null ? (passage ?? question) : null;
  return {
    ...thread,
    turnState: 'FINISHED',
    unanswered: null,
    narration: null,
    answered: null,
    asked: close === null ? thread.asked : asked,
  };
}

function declaredBy(
  { close, passage, question }: ReplyReading,
  text: string,
  earlier: Action | null,
): Action {
  const source = close === 'OFFER' ? 'PROPOSAL' : 'DECLARED';
  return { ...declared(text, earlier), source, passage: passage ?? question };
}

/** A complete reply replaces, spends, sets aside or restores the next action. */
function afterCompleteReply(
  earlier: Action | null,
  reading: ReplyReading,
  { latestTurnId, turnState, clarification }: Thread,
  awaitsCard: boolean,
): Action | null {
  const action =
    earlier?.unfinishedTurnId === latestTurnId ? { ...earlier, unfinishedTurnId: null } : earlier;
  if (reading.nextAction !== null) return declaredBy(reading, extracted(reading.nextAction), action);
  if (!action) return null;
  if (action.boundTurnId !== null && action.boundTurnId === latestTurnId && !awaitsCard) return null;
  if (reading.close === null && action.state !== 'SET_ASIDE') return { ...action, state: 'DECLARED' };

  const finishesTurn = turnState !== 'FINISHED' && clarification === null;
  const turnsAside = action.turnsAside + (finishesTurn ? 1 : 0);
  return turnsAside < TURNS_ASIDE ? setAside({ ...action, turnsAside }) : null;
}

/** A cut-off reply can only declare. One that repeats the action that it was bound to stays bound to it. */
function afterCutOffReply(action: Action | null, reading: ReplyReading): Action | null {
  if (reading.nextAction === null) return action;
  const text = extracted(reading.nextAction);
  return action?.text === text
    ? { ...action, state: 'DECLARED', turnsAside: 0 }
    : declaredBy(reading, text, action);
}

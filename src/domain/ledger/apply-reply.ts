import { type ReplyReading, readReply } from '../language/read-reply.ts';
import { LIMITS } from '../limits.ts';
import { maskSecrets } from '../secrets.ts';
import type { Circumstances } from './change.ts';
import { type Action, declared, emptyLedger, hasContent, type Ledger, setAside } from './ledger.ts';
import { extracted, replan } from './plan.ts';
import {
  type Awaited,
  type Conversation,
  clarificationOf,
  NOTHING,
  progressOf,
  type Stop,
  type Thread,
} from './thread.ts';
import { stopTurn, withProgress } from './turn.ts';

/** An action that was set aside is dropped once this many turns have finished without it. */
const TURNS_ASIDE = 2;

/** Applies a reply to the thread's latest turn. With a `stop`, the reply was cut off. */
export function applyReply(
  before: Conversation,
  text: string,
  stop: Stop | null,
  { cards, newLedgerId }: Circumstances,
): Conversation {
  const { thread } = before;
  if (thread.turn.phase === 'WITHDRAWN') return before;
  const reading = read(text, stop !== null, thread);
  const base = before.ledger ?? emptyLedger(newLedgerId, thread.threadId);
  const plan = reading.plan
    ?.slice(0, LIMITS.listItems)
    .map(({ text, status }) => ({ text: extracted(text), status }));
  const awaitsCard = cards.some((card) => card.turnId === thread.turn.id);
  const ledger: Ledger = {
    ...base,
    steps: plan ? replan(base.steps, plan) : base.steps,
    action: stop
      ? afterCutOffReply(base.action, reading)
      : afterCompleteReply(base.action, reading, thread, awaitsCard),
  };
  return {
    thread: stop ? cutOff(thread, text, stop, reading) : finished(thread, reading),
    ledger: before.ledger || hasContent(ledger) ? ledger : null,
  };
}

/** Our own question, passed on to the user, declares nothing, whatever stored text it quotes. */
function read(raw: string, interrupted: boolean, thread: Thread): ReplyReading {
  const clarification = clarificationOf(thread);
  // However the model words an offer to take work over, only the person's answer to ours can accept it.
  const text = clarification?.offered.length ? '' : maskSecrets(raw);
  if (!clarification || !text.includes(clarification.question)) return readReply(text, { interrupted });
  const rest = readReply(text.replaceAll(clarification.question, ''), { interrupted });
  return rest.close === null ? { ...rest, close: 'QUESTION' } : rest;
}

/** A bare report of a cut-off changes nothing once the turn has its complete reply. */
function cutOff(thread: Thread, text: string, stop: Stop, { narration }: ReplyReading): Thread {
  const { id, phase } = thread.turn;
  if (phase === 'FINISHED' && text.trim() === '') return thread;
  const progress = progressOf(thread);
  const turn = phase === 'FINISHED' && id !== null ? ({ phase: 'OPEN', id, progress } as const) : thread.turn;
  const stopped = stopTurn({ ...thread, turn, awaited: clarificationOf(thread) ?? NOTHING }, stop);
  return withProgress(stopped, { narration: narration ?? progress.narration });
}

const finished = (thread: Thread, reading: ReplyReading): Thread => ({
  ...thread,
  turn: { phase: 'FINISHED', id: thread.turn.id },
  awaited: clarificationOf(thread) ?? awaitedAfter(thread.awaited, reading),
});

/** A question stays open through replies that close with nothing, such as one to a background task's report. */
function awaitedAfter(earlier: Awaited, reading: ReplyReading): Awaited {
  const { close, waits, nextAction } = reading;
  if (close === null) return earlier;
  const passage = nextAction === null ? (reading.passage ?? reading.question) : null;
  if (passage === null) return NOTHING;
  return { kind: waits === 'QUESTION' || waits === 'FAILURE' ? 'ANSWER' : 'COURTESY', passage };
}

function declaredBy(
  { close, waits, passage, question }: ReplyReading,
  text: string,
  earlier: Action | null,
): Action {
  const source = close === 'OFFER' ? 'PROPOSAL' : 'DECLARED';
  const action: Action = { ...declared(text, earlier), source, passage: passage ?? question };
  return waits === 'COURTESY' ? { ...action, isCourtesy: true } : action;
}

/** A complete reply replaces, spends, sets aside or restores the next action. */
function afterCompleteReply(
  earlier: Action | null,
  reading: ReplyReading,
  { turn, awaited }: Thread,
  awaitsCard: boolean,
): Action | null {
  const action = earlier?.unfinishedTurnId === turn.id ? { ...earlier, unfinishedTurnId: null } : earlier;
  if (reading.nextAction !== null) return declaredBy(reading, extracted(reading.nextAction), action);
  if (!action) return null;
  if (action.boundTurnId !== null && action.boundTurnId === turn.id && !awaitsCard) return null;
  if (reading.close === null && action.state !== 'SET_ASIDE') return { ...action, state: 'DECLARED' };

  const finishesTurn = turn.phase !== 'FINISHED' && awaited.kind !== 'CLARIFICATION';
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

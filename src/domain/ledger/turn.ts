// How a turn opens, stops and is withdrawn. These are the arrows of the state diagram in docs/architecture.md.
import { type Ledger, setAside } from './ledger.ts';
import { NO_PIECE } from './piece-rules.ts';
import {
  askedOf,
  type Conversation,
  NO_WORK,
  NOTHING,
  type Progress,
  progressOf,
  type Stop,
  type StopReason,
  type Thread,
  wasCutOff,
} from './thread.ts';

export const stopFor = (reason: StopReason): Stop => ({
  reason,
  resetsAt: null,
  detail: null,
  isPresumed: false,
});

export const SILENCE: Stop = { ...stopFor('KILLED'), isPresumed: true };

/** What any new turn does to a thread. Only a person answers a question or lifts what waits for an answer. */
export function openTurn(thread: Thread, id: string, automated: boolean): Thread {
  const { unanswered, answered, narration, thoughts } = progressOf(thread);
  const progress = {
    unanswered,
    answered: automated ? answered : (askedOf(thread) ?? answered),
    narration: unanswered && narration,
    thoughts: automated ? thoughts : [],
  };
  const opened: Thread = { ...thread, turn: { phase: 'OPEN', id, progress } };
  if (automated) return opened;
  return { ...opened, awaited: NOTHING, personTurns: thread.personTurns + 1, yoloSuspended: false };
}

export const withActionAside = (ledger: Ledger | null) =>
  ledger && { ...ledger, action: setAside(ledger.action) };

/** Opens a turn whose message is unknown. It may have cancelled anything, and it lifts no rejection. */
export function openLostTurn({ thread, ledger }: Conversation, id: string): Conversation {
  const opened = withProgress(openTurn(thread, id, false), { unanswered: null, narration: null });
  return { thread: { ...opened, personTurns: thread.personTurns }, ledger: withActionAside(ledger) };
}

export function withProgress(thread: Thread, change: Partial<Progress>): Thread {
  const { turn } = thread;
  if (!('progress' in turn)) return thread;
  return { ...thread, turn: { ...turn, progress: { ...turn.progress, ...change } } };
}

/** The first known cause stands: a harness that hits its usage limit and then exits was not killed. */
export function stopTurn(thread: Thread, stop: Stop): Thread {
  const { turn } = thread;
  if (!('progress' in turn)) return thread;
  const isExplained = turn.phase === 'STOPPED' && wasCutOff(thread) && turn.stop.reason !== 'KILLED';
  if (isExplained || (wasCutOff(thread) && stop.isPresumed)) return thread;
  return { ...thread, turn: { ...turn, phase: 'STOPPED', stop } };
}

export function resumeTurn(thread: Thread): Thread {
  const { turn } = thread;
  if (turn.phase !== 'STOPPED') return thread;
  return { ...thread, turn: { phase: 'OPEN', id: turn.id, progress: turn.progress } };
}

/** For a reader who knows that the turn will get no reply. */
export const asLeft = ({ thread, ledger }: Conversation): Conversation => ({
  thread: wasCutOff(thread) ? thread : stopTurn(thread, stopFor('INTERRUPTED')),
  ledger,
});

/** When a piece of work ends, a question stays asked, but its option and the requests are stale. */
export function withoutWork(thread: Thread): Thread {
  const { work, awaited } = thread;
  return {
    ...withProgress(thread, { answered: null }),
    work: work.owner === 'SELF' ? NO_WORK : work,
    piece: NO_PIECE,
    awaited: awaited.kind === 'CLARIFICATION' ? { ...awaited, option: null } : awaited,
  };
}

/** Leaves nothing for a go-ahead to bind to, even if the agent is still running and replies later. */
export const withdrawTurn = (thread: Thread): Thread => ({
  ...thread,
  turn: { phase: 'WITHDRAWN', id: thread.turn.id },
  awaited: NOTHING,
});

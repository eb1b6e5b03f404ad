// What follows from a conversation, for every screen, list and offer.
import { declaredAction } from './ledger.ts';
import { currentStep } from './plan.ts';
import { type Conversation, readUnanswered, requestsOf, type Thread } from './thread.ts';

export const THREAD_STATES = ['WORKING', 'WAITING', 'STOPPED', 'DONE'] as const;
export type ThreadState = (typeof THREAD_STATES)[number];

/** What lists filter by. It is stored with the thread at every change. */
export interface Standing {
  readonly state: ThreadState;
  readonly unfinished: boolean;
}

export interface StoredThread extends Thread, Standing {
  /** Events up to this position belong to a deleted thread of the same name. */
  readonly startPosition: number;
  readonly createdAt: number;
  readonly updatedAt: number;
}

/** A link to a worklog is no work, and neither is a greeting or a passing question. */
export const hasOwnWork = ({ thread, ledger }: Conversation) =>
  requestsOf(thread).first !== null ||
  Boolean(ledger && (ledger.goal || ledger.action || ledger.steps.length > 0));

/** An offer that was only a courtesy takes a yes, but is no open work. */
function owedAction({ ledger }: Conversation): string | null {
  const action = declaredAction(ledger);
  return action && !action.isCourtesy ? action.text : null;
}

/** What another agent would start with. Null if the work is finished, or only waits for an answer. */
export function nextMove(conversation: Conversation): string | null {
  const { thread, ledger } = conversation;
  const { latest } = requestsOf(thread);
  const { isHold, request } = readUnanswered(thread);
  const wasLeft = 'progress' in thread.turn && thread.awaited.kind !== 'CLARIFICATION' && !isHold;
  const left = wasLeft && (latest !== null || hasOwnWork(conversation));
  return (
    owedAction(conversation) ??
    (left ? request : null) ??
    currentStep(ledger?.steps ?? [])?.text ??
    (left ? latest : null)
  );
}

export function isUnfinished(conversation: Conversation): boolean {
  const { work, awaited, inbox } = conversation.thread;
  if (work.owner === 'OTHER') return false;
  return (
    nextMove(conversation) !== null ||
    ((awaited.kind === 'ANSWER' || inbox.length > 0) && hasOwnWork(conversation))
  );
}

/** The first row that fits decides. `card` is the status of the thread's open cards: PENDING if any one is. */
export function stateOf(
  { turn, awaited, inbox, hold }: Thread,
  unfinished: boolean,
  card: 'PENDING' | 'APPROVED' | null,
): ThreadState {
  // An agent that waits for a card has reason to be silent.
  if (turn.phase === 'STOPPED' && !(turn.stop.isPresumed && card === 'PENDING')) return 'STOPPED';
  if (card === 'PENDING' || (awaited.kind === 'CLARIFICATION' && awaited.lockedUntil > 0)) return 'WAITING';
  if (turn.phase === 'OPEN') return 'WORKING';
  const isAsked = awaited.kind === 'ANSWER' || awaited.kind === 'CLARIFICATION';
  // Only a person can release a thread, or give an idle agent the prompt that brings its messages.
  const isSteered = hold !== null || (inbox.length > 0 && turn.phase === 'FINISHED');
  return isAsked || isSteered || unfinished || card === 'APPROVED' ? 'WAITING' : 'DONE';
}

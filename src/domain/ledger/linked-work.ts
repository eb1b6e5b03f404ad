// What a conversation makes of things that happen to its worklog, or to work that it was offered.
import { clarifyingQuestion } from '../language/clarifying-question.ts';
import type { Change } from './change.ts';
import type { Fact } from './facts.ts';
import { giveUp } from './hand-over.ts';
import { emptyLedger, type Ledger, superseded } from './ledger.ts';
import { type Conversation, clarificationOf, NO_PROGRESS, newThread, requestsOf } from './thread.ts';
import { hasOwnWork } from './thread-state.ts';
import { withoutWork, withProgress } from './turn.ts';

/** A claim gives the thread the task's ledger as it stands, next action included. */
export function adopt(
  before: Conversation,
  { link, source, holder, agent }: Extract<Fact, { type: 'ADOPTED' }>,
  newLedgerId: string,
): Change {
  const fresh = emptyLedger(newLedgerId, before.thread.threadId);
  // A worker may use one thread for task after task.
  const isOtherWork = before.ledger?.link
    ? before.ledger.link.worklogId !== link.worklogId
    : source !== null && hasOwnWork(before);
  const own = (isOtherWork ? null : before.ledger) ?? fresh;
  const thread = isOtherWork ? withProgress(withoutWork(before.thread), NO_PROGRESS) : before.thread;
  const { goal, steps, action, findings, openQuestions } = source ?? own;
  const ledger: Ledger = {
    ...own,
    link,
    goal,
    // The keys and the turns are those of the other conversation.
    steps: source ? steps.map(({ text, status, result }) => ({ text, status, result })) : steps,
    action: source ? action && { ...action, boundTurnId: null } : action,
    findings: [...new Set([...findings, ...own.findings])],
    openQuestions: [...new Set([...openQuestions, ...own.openQuestions])],
  };
  return {
    thread: {
      ...thread,
      // The thread has work again, so its next reply counts.
      turn: thread.turn.phase === 'WITHDRAWN' ? { phase: 'FINISHED', id: thread.turn.id } : thread.turn,
      work: { owner: 'SELF', requests: requestsOf(holder?.thread ?? thread) },
      piece: holder?.thread.piece ?? thread.piece,
      title: isOtherWork ? null : thread.title,
      claim: null,
    },
    ledger,
    ended: isOtherWork && before.ledger ? superseded(before.ledger, ledger.id) : null,
    ...(holder && { handedOver: { before: holder, after: giveUp(holder, agent, ledger) } }),
  };
}

/** What stays of a ledger whose recorded worklog is deleted: its place in the thread's history. */
export function erased(ledger: Ledger): Ledger {
  const { id, threadId, status, version, supersededById, createdAt, updatedAt } = ledger;
  return {
    ...emptyLedger(id, threadId),
    status: status === 'ACTIVE' ? 'ABANDONED' : status,
    version,
    supersededById,
    createdAt,
    updatedAt,
  };
}

/** It lists what the thread keeps, so that a field which is added later is erased by default. */
export function forgetWork({ thread, ledger }: Conversation, worklogId: string): Conversation {
  if (thread.worklogId !== worklogId) return { thread, ledger };
  // The worklog's own ledgers have ended by now, so this one is of later work.
  if (ledger) return { thread: { ...thread, worklogId: null, title: null, trail: [], notices: [] }, ledger };
  const {
    threadId,
    turn,
    work,
    personTurns,
    yoloSuspended,
    agent,
    place,
    process,
    lastSeenAt,
    backfilledTo,
  } = thread;
  const blank = newThread(threadId);
  const clarification = clarificationOf(thread);
  const kept = { personTurns, yoloSuspended, agent, place, process, lastSeenAt, backfilledTo };
  return {
    thread: withProgress(
      {
        ...blank,
        ...kept,
        hold: thread.hold,
        turn,
        work: work.owner === 'OTHER' ? work : blank.work,
        awaited: clarification
          ? { ...clarification, ...openQuestion(clarification.question) }
          : blank.awaited,
      },
      NO_PROGRESS,
    ),
    ledger: null,
  };
}

/** A question that names no work, in the language of `earlier`. */
const openQuestion = (earlier: string) => ({
  question: clarifyingQuestion(earlier, { goal: null, openQuestion: null, option: null }),
  option: null,
});

/** The pending question may quote work that has been deleted since. It stays pending, with its lock. */
export function forgetOffer({ thread, ledger }: Conversation, threadId: string): Conversation {
  const pending = clarificationOf(thread);
  if (!pending?.offered.includes(threadId)) return { thread, ledger };
  return { thread: { ...thread, awaited: { ...pending, ...openQuestion(pending.question) } }, ledger };
}

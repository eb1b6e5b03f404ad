import { LIMITS } from '../limits.ts';
import { quoted } from '../text.ts';
import type { Change } from './change.ts';
import { bound, type Ledger, superseded } from './ledger.ts';
import { NO_PIECE } from './piece-rules.ts';
import { type Conversation, progressOf, requestsOf, type Thread } from './thread.ts';
import { nextMove } from './thread-state.ts';
import { withdrawTurn, withProgress } from './turn.ts';

/** What is left of a conversation whose work `takenBy` has now. `successor` is the ledger that carries it on. */
export function giveUp({ thread, ledger }: Conversation, takenBy: string, successor: Ledger | null): Change {
  const worklog = ledger?.link ? `, the worklog ${quoted(ledger.link.taskId)}` : '';
  const news = `${quoted(takenBy)} has taken over this conversation's work${worklog}.`;
  const warning =
    'Two agents on one task undo each other, so the user needs to hear this before any more is changed.';
  return {
    thread: {
      ...withdrawTurn(thread),
      work: { owner: 'OTHER', takenBy },
      piece: NO_PIECE,
      claim: null,
      trail: [],
      notices: [
        ...thread.notices,
        { audience: 'MODEL', text: `${news} ${warning}` },
        { audience: 'PERSON', text: news },
      ],
    },
    ledger: null,
    ended: ledger && superseded(ledger, successor?.id ?? null),
  };
}

const merged = (first: readonly string[], second: readonly string[]) =>
  [...new Set([...first, ...second])].slice(-LIMITS.listItems);

/** Moves the work in `from` into `thread`, whose active ledger is `own`. What `own` has learned stays. */
export function handOver(from: Conversation, thread: Thread, own: Ledger, turnId: string | null): Change {
  const { goal, steps, action, findings, openQuestions, link } = from.ledger ?? own;
  const move = nextMove(from);
  const ledger: Ledger = {
    ...own,
    goal,
    // The keys are task numbers in the other harness, which the new one will use again.
    steps: steps.map(({ text, status, result }) => ({ text, status, result })),
    action:
      move === null
        ? null
        : bound(move, action?.text === move ? action.source : 'UNFINISHED_TURN', action, turnId),
    findings: merged(own.findings, findings),
    openQuestions: merged(own.openQuestions, openQuestions),
    link: link ?? own.link,
  };
  return {
    thread: {
      ...withProgress(thread, progressOf(from.thread)),
      work: { owner: 'SELF', requests: requestsOf(from.thread) },
      title: from.thread.title,
      piece: from.thread.piece,
      worklogId: ledger.link?.worklogId ?? null,
      trail: from.thread.trail,
    },
    ledger,
    ...(from.thread.threadId !== thread.threadId && {
      handedOver: { before: from, after: giveUp(from, thread.agent ?? thread.threadId, ledger) },
    }),
  };
}

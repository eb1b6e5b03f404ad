import { LIMITS } from '../limits.ts';
import { quoted } from '../text.ts';
import type { Change } from './change.ts';
import { bound, type Ledger, superseded } from './ledger.ts';
import { type Conversation, type Place, progressOf, requestsOf, type Thread } from './thread.ts';
import { nextMove, type UnfinishedWork } from './thread-state.ts';
import { withdrawTurn, withProgress } from './turn.ts';

const MOST_OFFERS = 3;

/** The same branch counts for more than the same directory, and either for more than being recent. */
export function nearest(works: readonly UnfinishedWork[], here: Place): UnfinishedWork[] {
  const closeness = ({ thread: { place } }: UnfinishedWork) =>
    (place?.branch === here.branch ? 2 : 0) + (place?.directory === here.directory ? 1 : 0);
  return works
    .toSorted((a, b) => closeness(b) - closeness(a) || b.activeAt - a.activeAt)
    .slice(0, MOST_OFFERS);
}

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
      worklogId: ledger.link?.worklogId ?? thread.worklogId,
      trail: from.thread.trail,
    },
    ledger,
    handedOver: { before: from, after: giveUp(from, thread.agent ?? thread.threadId, ledger) },
  };
}

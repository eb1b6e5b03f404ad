import { identifier, isBlank, type Maybe, optionalLine, repositoryName } from '../input.ts';
import { bound, declaredAction, type Ledger, superseded } from './ledger.ts';
import { currentStep } from './plan.ts';
import { type Conversation, isOnHold, openRequest, type Place, type Thread, withoutTask } from './thread.ts';

const MOST_OFFERS = 3;

/** Another conversation in the same repository, with work that is not finished. */
export interface UnfinishedWork extends Conversation {
  /** Its last sign of life, in its thread or in its worklog. */
  readonly activeAt: number;
}

export interface PlaceInput {
  readonly repository: string;
  readonly branch?: Maybe<string>;
  readonly directory?: Maybe<string>;
}

export const readPlace = ({ repository, branch, directory }: PlaceInput): Place => ({
  repository: repositoryName(repository) ?? identifier('place.repository', repository),
  branch: branch == null || isBlank(branch) ? null : identifier('place.branch', branch),
  directory: optionalLine('place.directory', directory, 'pathCharacters'),
});

/** A link to a worklog is no work, and neither is a greeting or a passing question. */
export const hasOwnWork = ({ thread, ledger }: Conversation) =>
  thread.firstRequest !== null ||
  Boolean(ledger && (ledger.goal || ledger.action || ledger.steps.length > 0));

/** What another agent would start with. Null if the work is finished, or only waits for an answer. */
export function nextMove(conversation: Conversation): string | null {
  const { thread, ledger } = conversation;
  const wasLeft = thread.turnState !== 'FINISHED' && !thread.clarification && !isOnHold(thread);
  const left = wasLeft && (thread.latestRequest !== null || hasOwnWork(conversation));
  return (
    declaredAction(ledger)?.text ??
    (left ? openRequest(thread) : null) ??
    currentStep(ledger?.steps ?? [])?.text ??
    (left ? thread.latestRequest : null)
  );
}

const isUnfinished = (conversation: Conversation) =>
  nextMove(conversation) !== null ||
  (conversation.thread.asked !== null && !conversation.thread.clarification && hasOwnWork(conversation));

/** The thread with the fields that lists show and filter by. The title and the worklog outlast a ledger. */
export function described({ thread, ledger }: Conversation): Thread {
  return {
    ...thread,
    title: ledger?.goal ?? thread.firstRequest ?? thread.title ?? thread.latestRequest,
    worklogId: ledger?.link?.worklogId ?? thread.worklogId,
    unfinished:
      thread.takenBy === null &&
      isUnfinished({ thread, ledger: ledger?.status === 'ACTIVE' ? ledger : null }),
  };
}

/** The same branch counts for more than the same directory, and either for more than being recent. */
export function nearest(works: readonly UnfinishedWork[], here: Place): UnfinishedWork[] {
  const closeness = ({ thread: { place } }: UnfinishedWork) =>
    (place?.branch === here.branch ? 2 : 0) + (place?.directory === here.directory ? 1 : 0);
  return works
    .toSorted((a, b) => closeness(b) - closeness(a) || b.activeAt - a.activeAt)
    .slice(0, MOST_OFFERS);
}

/** A killed conversation reports nothing, so its open turn counts as cut off. */
export const asLeft = ({ thread, ledger }: Conversation): Conversation => ({
  thread: thread.turnState === 'OPEN' ? { ...thread, turnState: 'CUT_OFF' } : thread,
  ledger,
});

/** Moves the work in `from` into `thread`, whose active ledger is `own`. Returns both conversations. */
export function handOver(from: Conversation, thread: Thread, own: Ledger, turnId: string) {
  const { firstRequest, latestRequest, unanswered, narration, answered, title } = from.thread;
  const { goal, steps, action, findings, openQuestions, link } = from.ledger ?? own;
  const move = nextMove(from);
  const taken: Conversation = {
    thread: { ...thread, firstRequest, latestRequest, unanswered, narration, answered, title, takenBy: null },
    ledger: {
      ...own,
      goal,
      // The keys are task numbers in the other harness, which the new one will use again.
      steps: steps.map(({ text, status, result }) => ({ text, status, result })),
      action:
        move === null
          ? null
          : bound(move, action?.text === move ? action.source : 'UNFINISHED_TURN', action, turnId),
      findings,
      openQuestions,
      link: link ?? own.link,
    },
  };
  const left: Conversation = {
    thread: {
      ...withoutTask(from.thread),
      turnState: 'FINISHED',
      unanswered: null,
      narration: null,
      asked: null,
      clarification: null,
      takenBy: thread.agent ?? thread.threadId,
    },
    ledger: from.ledger && superseded(from.ledger, own.id),
  };
  return { taken, left };
}

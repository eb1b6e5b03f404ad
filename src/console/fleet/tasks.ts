// What the Fleet view shows, worked out from threads and worklogs.
import type {
  FleetLedgerFragment,
  FleetQuery,
  FleetWorklogFragment,
  ThreadSummaryFragment,
} from '../generated/graphql.ts';

export const QUIET_MINUTES = 15;
/** After a day's silence, a task is left lying. It no longer calls for a person. */
const FORGOTTEN_MS = 24 * 3_600_000;

/** A piece of open work: an unfinished thread, an active worklog, or one of each that are linked. */
export interface Task {
  /** Unique among tasks. */
  readonly name: string;
  readonly thread?: ThreadSummaryFragment | null;
  readonly worklog?: FleetWorklogFragment | null;
  readonly ledger?: FleetLedgerFragment | null;
  readonly repository: string | null;
  readonly agent: string | null;
  readonly lastSignAt: string;
}

/** In the order in which they need a person. */
export const STATES = ['WAITING', 'QUESTION', 'ERROR', 'QUIET', 'WORKING', 'IDLE'] as const;
export type State = (typeof STATES)[number];

function taskOf({ thread, worklog, ledger }: Pick<Task, 'thread' | 'worklog' | 'ledger'>): Task {
  return {
    name: worklog ? `worklog ${worklog.taskId}` : `thread ${thread?.threadId}`,
    thread,
    worklog,
    ledger: ledger?.status === 'ACTIVE' ? ledger : null,
    repository: thread?.place?.repository ?? worklog?.repository ?? null,
    agent: worklog?.claim?.agent ?? thread?.agent ?? worklog?.latestAgent ?? null,
    lastSignAt: [thread?.updatedAt ?? '', worklog?.updatedAt ?? ''].sort().at(-1) ?? '',
  };
}

/** Latest sign of life first. */
export function tasksIn({ threads, worklogs }: Pick<FleetQuery, 'threads' | 'worklogs'>): Task[] {
  const tasks = new Map<string, Task>();
  for (const thread of threads.nodes) {
    if (thread.takenBy || (thread.worklog && thread.worklog.status !== 'ACTIVE')) continue;
    const task = taskOf({ thread, worklog: thread.worklog, ledger: thread.ledger });
    // Several threads may share a worklog.
    const name = tasks.has(task.name) ? `thread ${thread.threadId}` : task.name;
    tasks.set(name, { ...task, name });
  }
  for (const worklog of worklogs.nodes) {
    const { ledger } = worklog;
    const task = taskOf({ worklog, ledger, thread: ledger?.status === 'ACTIVE' ? ledger.thread : null });
    if (!tasks.has(task.name)) tasks.set(task.name, task);
  }
  return [...tasks.values()].sort((one, other) => other.lastSignAt.localeCompare(one.lastSignAt));
}

export const questionOf = ({ thread }: Pick<Task, 'thread'>) =>
  thread?.clarification?.question ?? thread?.lastQuestion;

export function stateOf(task: Task, threadsWithCards: ReadonlySet<string>, now: number): State {
  const { thread, worklog } = task;
  const silenceMs = now - Date.parse(task.lastSignAt);
  if (thread && threadsWithCards.has(thread.threadId)) return 'WAITING';
  if (silenceMs > FORGOTTEN_MS) return 'IDLE';
  if (questionOf(task)) return 'QUESTION';
  if (worklog?.lastEntry?.kind === 'ERROR') return 'ERROR';
  if (silenceMs < QUIET_MINUTES * 60_000) return 'WORKING';
  // An agent that has finished its work is not expected to say more.
  const isAtRest = thread ? !thread.unfinished : worklog?.lastEntry?.kind === 'CLOSE';
  return isAtRest ? 'IDLE' : 'QUIET';
}

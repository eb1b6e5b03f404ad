// Reads the Fleet view's lists. The server says what state each thread is in; this puts each task in one list.
import { largestPage } from '../api/client.ts';
import type { Session } from '../api/session.ts';
import { worklogOf } from '../components/labels.tsx';
import {
  type FleetThreadFragment,
  type FleetWorklogFragment,
  type OpenQuestionFragment,
  OpenQuestionsDocument,
  type PageEndFragment,
  RestOfFleetDocument,
  type ThreadState,
  ThreadsInStateDocument,
} from '../generated/graphql.ts';

const PAGE_SIZE = 200;
const OPEN_WORKLOGS = 100;
const FINISHED_TASKS = 8;
/** Not every thread that is done has finished a task. */
const ENDED_THREADS = 24;

export type FleetThread = FleetThreadFragment & { readonly questions: readonly OpenQuestionFragment[] };
export type Task = FleetThread | FleetWorklogFragment;
export type FleetLists = Awaited<ReturnType<typeof readFleet>>;

async function everyPage<Node>(
  read: (
    size: number,
    after?: string | null,
  ) => Promise<{ page: { nodes: Node[]; pageInfo: PageEndFragment } }>,
  after?: string | null,
): Promise<Node[]> {
  const { nodes, pageInfo } = (await largestPage(PAGE_SIZE, (size) => read(size, after))).page;
  return pageInfo.hasNextPage ? [...nodes, ...(await everyPage(read, pageInfo.endCursor))] : nodes;
}

const latestFirst = (one: Task, other: Task) => other.updatedAt.localeCompare(one.updatedAt);

export async function readFleet(session: Session) {
  const inState = (state: ThreadState) =>
    everyPage((size, after) => session.request(ThreadsInStateDocument, { state, size, after }));
  const [rest, questions, ...unfinished] = await Promise.all([
    session.request(RestOfFleetDocument, { open: OPEN_WORKLOGS, finished: ENDED_THREADS }),
    everyPage((size, after) => session.request(OpenQuestionsDocument, { size, after })),
    inState('STOPPED'),
    inState('WAITING'),
    inState('WORKING'),
  ]);

  const questionsOf = Map.groupBy(questions.toReversed(), ({ thread }) => thread?.threadId);
  const found = [
    ...unfinished.flat(),
    ...rest.done.nodes,
    ...questions.flatMap(({ thread }) => thread ?? []),
  ];
  const threads = [...new Map(found.map((thread) => [thread.threadId, thread])).values()].map(
    (thread): FleetThread => ({ ...thread, questions: questionsOf.get(thread.threadId) ?? [] }),
  );
  // An agent can ask a question through its ledger and go on working.
  const {
    needs = [],
    working = [],
    done = [],
  } = Object.groupBy(threads, ({ state, questions }) =>
    questions.length > 0 || state === 'WAITING' || state === 'STOPPED'
      ? 'needs'
      : state === 'DONE'
        ? 'done'
        : 'working',
  );

  const notAmong = (listed: readonly FleetThread[]) => {
    const taskIds = new Set(listed.map((thread) => worklogOf(thread)?.taskId));
    return ({ taskId }: FleetWorklogFragment) => !taskIds.has(taskId);
  };
  const open = rest.open.nodes.filter(notAmong([...needs, ...working]));
  const completed = new Set(rest.completedLedgers.nodes.map(({ threadId }) => threadId));
  // Work that was taken over or dismissed is not finished, and neither is a worklog that its program still fills.
  const ended = done.filter((thread) => {
    const worklog = worklogOf(thread);
    const hadTask = thread.ledger || (completed.has(thread.threadId) && worklog?.status !== 'ABANDONED');
    return hadTask && !thread.takenBy && !open.some(({ taskId }) => taskId === worklog?.taskId);
  });
  const finished: Task[] = [...ended, ...rest.completed.nodes.filter(notAmong(ended))];

  return {
    needs: needs.sort(
      (one, other) =>
        Math.sign(other.questions.length) - Math.sign(one.questions.length) || latestFirst(one, other),
    ),
    working,
    open,
    hasMoreOpen: rest.open.pageInfo.hasNextPage,
    finished: finished.sort(latestFirst).slice(0, FINISHED_TASKS),
    stats: rest.stats,
  };
}

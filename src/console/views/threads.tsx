import { chosen, Pager, SearchField, Tabs } from '../components/controls.tsx';
import { Badge, Tagged, threadName, wordsFor } from '../components/labels.tsx';
import { LedgerRow, Next, Progress } from '../components/ledger.tsx';
import { Empty, Loaded } from '../components/notices.tsx';
import { SteadyList } from '../components/steady-list.tsx';
import { Ago } from '../components/time.tsx';
import {
  EarlierTasksDocument,
  type ThreadState,
  type ThreadSummaryFragment,
  ThreadsDocument,
} from '../generated/graphql.ts';
import { useLiveQuery } from '../state/requests.ts';
import { hrefOf, hrefWith, param } from '../state/route.ts';

const CHOICES: Record<string, { label: string; state?: ThreadState }> = {
  all: { label: 'All' },
  working: { label: 'Working', state: 'WORKING' },
  waiting: { label: 'Waiting', state: 'WAITING' },
  stopped: { label: 'Stopped', state: 'STOPPED' },
  done: { label: 'Done', state: 'DONE' },
  earlier: { label: 'Earlier tasks' },
};

const ThreadRow = ({ thread }: { thread: ThreadSummaryFragment }) => (
  <a class="item" data-row={thread.threadId} href={hrefOf('threads', { id: thread.threadId })}>
    <div>
      <p class="text strong" dir="auto">
        {threadName(thread)}
      </p>
      <p class="meta">
        {thread.agent && <bdi>{thread.agent}</bdi>}
        <Tagged icon="repository" text={thread.place?.repository} />
        {thread.stopReason && <span>{thread.stopPresumed ? 'Silent' : wordsFor(thread.stopReason)}</span>}
        {thread.takenBy && <bdi>taken over by {thread.takenBy}</bdi>}
        {thread.ledger && <Progress steps={thread.ledger.steps} />}
        <Next action={thread.ledger?.nextAction} />
      </p>
    </div>
    <Badge label={thread.state} />
    <Ago at={thread.updatedAt} />
  </a>
);

export const ThreadRows = ({ threads }: { threads: readonly ThreadSummaryFragment[] }) => (
  <SteadyList class="list" items={threads} nameOf={({ threadId }) => threadId}>
    {(thread) => <ThreadRow key={thread.threadId} thread={thread} />}
  </SteadyList>
);

function ThreadList({ state }: { state?: ThreadState }) {
  const query = useLiveQuery(
    ThreadsDocument,
    { text: param('search'), state, size: 50, after: param('after') },
    ({ threadId }) => threadId != null,
  );
  return (
    <Loaded query={query}>
      {({ page }) => (
        <>
          {page.nodes.length === 0 && <Empty>No threads to show.</Empty>}
          <ThreadRows threads={page.nodes} />
          <Pager pageInfo={page.pageInfo} />
        </>
      )}
    </Loaded>
  );
}

interface EarlierTasksProps {
  readonly threadId?: string;
  /** It stands under a list of threads, which has the address's page. */
  readonly isPreview?: boolean;
}

/** A thread outlives its tasks. Each one that has ended keeps its ledger. */
export function EarlierTasks({ threadId, isPreview }: EarlierTasksProps) {
  const query = useLiveQuery(
    EarlierTasksDocument,
    { threadId, text: param('search'), size: 25, after: isPreview ? null : param('after') },
    ({ type }) => type === 'LEDGER_CHANGED',
  );
  if (isPreview && !query.data?.page.nodes.length) return null;
  return (
    <Loaded query={query}>
      {({ page }) => (
        <section class="stack" aria-label="Earlier tasks">
          {isPreview && <h2>Earlier tasks</h2>}
          {page.nodes.length === 0 && <Empty>No earlier tasks to show.</Empty>}
          <SteadyList class="list" items={page.nodes} nameOf={({ id }) => id}>
            {(ledger) => <LedgerRow key={ledger.id} ledger={ledger} />}
          </SteadyList>
          {isPreview ? (
            page.pageInfo.hasNextPage && (
              <a href={hrefWith({ show: 'earlier', after: null })}>See all that match</a>
            )
          ) : (
            <Pager pageInfo={page.pageInfo} />
          )}
        </section>
      )}
    </Loaded>
  );
}

export function Threads() {
  const choice = chosen('show', CHOICES);
  return (
    <>
      <header class="heading">
        <h1>Threads</h1>
        <Tabs label="State" name="show" choices={CHOICES} />
      </header>
      <search class="filters">
        <SearchField label="Search threads and their earlier tasks" />
      </search>
      {choice === CHOICES.earlier ? <EarlierTasks /> : <ThreadList state={choice?.state} />}
      {choice === CHOICES.all && param('search') && <EarlierTasks isPreview />}
    </>
  );
}

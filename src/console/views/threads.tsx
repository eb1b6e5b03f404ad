import { chosen, Pager, SearchField, Tabs } from '../components/controls.tsx';
import { Badge, nameOf, Tagged } from '../components/labels.tsx';
import { LedgerRow, Next, Progress } from '../components/ledger.tsx';
import { Empty, Loaded } from '../components/notices.tsx';
import { SteadyList } from '../components/steady-list.tsx';
import { Ago } from '../components/time.tsx';
import {
  type LedgerStatus,
  LedgersDocument,
  ThreadsDocument,
  type ThreadsQuery,
} from '../generated/graphql.ts';
import { useLiveQuery } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';

const CHOICES: Record<string, { label: string; unfinished?: boolean; ledgers?: LedgerStatus }> = {
  all: { label: 'All' },
  unfinished: { label: 'Unfinished', unfinished: true },
  completed: { label: 'Completed', ledgers: 'COMPLETED' },
  superseded: { label: 'Superseded', ledgers: 'SUPERSEDED' },
};

type ListedThread = ThreadsQuery['page']['nodes'][number];

export const statusOfThread = ({ clarification, lastQuestion, unfinished }: Omit<ListedThread, 'ledger'>) =>
  clarification || lastQuestion ? 'QUESTION' : unfinished ? 'ACTIVE' : 'IDLE';

const ThreadRow = ({ thread }: { thread: ListedThread }) => (
  <a class="item" data-row={thread.threadId} href={hrefOf('threads', { id: thread.threadId })}>
    <div>
      <p class="text strong" dir="auto">
        {nameOf(thread.threadId, thread.title)}
      </p>
      <p class="meta">
        {thread.agent && <bdi>{thread.agent}</bdi>}
        <Tagged icon="repository" text={thread.place?.repository} />
        {thread.ledger && <Progress steps={thread.ledger.steps} />}
        <Next action={thread.ledger?.nextAction} />
      </p>
    </div>
    <Badge label={statusOfThread(thread)} />
    <Ago at={thread.updatedAt} />
  </a>
);

export const ThreadRows = ({ threads }: { threads: readonly ListedThread[] }) => (
  <SteadyList class="list" items={threads} nameOf={({ threadId }) => threadId}>
    {(thread) => <ThreadRow key={thread.threadId} thread={thread} />}
  </SteadyList>
);

function ThreadList({ unfinished }: { unfinished?: boolean }) {
  const query = useLiveQuery(
    ThreadsDocument,
    { text: param('search'), unfinished, size: 50, after: param('after') },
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

/** A thread outlives its tasks, so those that have ended are listed as ledgers. */
function EndedLedgers({ status }: { status: LedgerStatus }) {
  const query = useLiveQuery(
    LedgersDocument,
    { status, size: 50, after: param('after') },
    ({ type }) => type === 'LEDGER_CHANGED',
  );
  return (
    <Loaded query={query}>
      {({ page }) => (
        <>
          {page.nodes.length === 0 && <Empty>No thread has such a ledger yet.</Empty>}
          <SteadyList class="list" items={page.nodes} nameOf={({ id }) => id}>
            {(ledger) => <LedgerRow key={ledger.id} ledger={ledger} />}
          </SteadyList>
          <Pager pageInfo={page.pageInfo} />
        </>
      )}
    </Loaded>
  );
}

export function Threads() {
  const { unfinished, ledgers } = chosen('show', CHOICES) ?? {};
  return (
    <>
      <header class="heading">
        <h1>Threads</h1>
        <Tabs label="Status" name="show" choices={CHOICES} />
      </header>
      {ledgers ? (
        <EndedLedgers status={ledgers} />
      ) : (
        <>
          <search class="filters">
            <SearchField label="Search threads by title or id" />
          </search>
          <ThreadList unfinished={unfinished} />
        </>
      )}
    </>
  );
}

import { chosen, onSubmitOf, Pager, Tabs } from '../components/controls.tsx';
import { ThreadLink } from '../components/labels.tsx';
import { Empty, Loaded } from '../components/notices.tsx';
import { type LedgerStatus, LedgersDocument, RecentThreadsDocument } from '../generated/graphql.ts';
import { useLiveQuery } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';
import { LedgerRow } from './ledger.tsx';

const RECENT_THREADS = 8;

const CHOICES: Record<string, { label: string; status: LedgerStatus }> = {
  active: { label: 'Active', status: 'ACTIVE' },
  completed: { label: 'Completed', status: 'COMPLETED' },
  superseded: { label: 'Superseded', status: 'SUPERSEDED' },
};

/** A thread need not have a ledger, so the list of ledgers does not reach them all. */
function RecentThreads() {
  const { data } = useLiveQuery(RecentThreadsDocument, {}, ({ threadId }) => threadId != null);
  const ids = [...new Set(data?.events.nodes.flatMap(({ threadId }) => threadId ?? []))];
  return (
    ids.length > 0 && (
      <p class="meta recent">
        Recent:
        {ids.slice(0, RECENT_THREADS).map((id) => (
          <ThreadLink key={id} id={id} />
        ))}
      </p>
    )
  );
}

export function Threads() {
  const query = useLiveQuery(
    LedgersDocument,
    { status: chosen('show', CHOICES)?.status, size: 50, after: param('after') },
    ({ type }) => type === 'LEDGER_CHANGED',
  );
  const open = (id: string) => location.assign(hrefOf('threads', { id: id.trim() }));
  return (
    <>
      <header class="heading">
        <h1>Threads</h1>
        <Tabs label="Status of the ledger" name="show" choices={CHOICES} />
      </header>
      <form class="inline-form" onSubmit={onSubmitOf('id', open)}>
        <input name="id" required dir="auto" aria-label="Thread id" placeholder="Open a thread by its id" />
        <button type="submit">Open</button>
      </form>
      <RecentThreads />
      <Loaded query={query}>
        {({ page }) => (
          <>
            {page.nodes.length === 0 && <Empty>No thread has such a ledger yet.</Empty>}
            <div class="list">
              {page.nodes.map((ledger) => (
                <LedgerRow key={ledger.id} ledger={ledger} />
              ))}
            </div>
            <Pager pageInfo={page.pageInfo} />
          </>
        )}
      </Loaded>
    </>
  );
}

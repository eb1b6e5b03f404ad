import { counted, isoTime } from '../../domain/text.ts';
import { serverNow } from '../api/client.ts';
import { chosen, Pager, SearchField, Tabs } from '../components/controls.tsx';
import { Badge, standingOf, Tagged, worklogName } from '../components/labels.tsx';
import { Empty, Loaded } from '../components/notices.tsx';
import { SteadyList } from '../components/steady-list.tsx';
import { Ago } from '../components/time.tsx';
import { type WorklogStatus, WorklogsDocument, type WorklogsQuery } from '../generated/graphql.ts';
import { useLive, useSession } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';

const QUIET_MINUTES = 15;

const CHOICES: Record<string, { label: string; status?: WorklogStatus }> = {
  all: { label: 'All' },
  active: { label: 'Active', status: 'ACTIVE' },
  quiet: { label: 'Gone quiet', status: 'ACTIVE' },
  completed: { label: 'Completed', status: 'COMPLETED' },
  abandoned: { label: 'Abandoned', status: 'ABANDONED' },
};

const Row = ({ worklog }: { worklog: WorklogsQuery['page']['nodes'][number] }) => (
  <a class="item" data-row={worklog.id} href={hrefOf('worklogs', { id: worklog.taskId })}>
    <div>
      <p class="text strong" dir="auto">
        {worklogName(worklog)}
      </p>
      <p class="meta">
        {worklogName(worklog) !== worklog.taskId && <bdi class="id">{worklog.taskId}</bdi>}
        {worklog.latestAgent && <bdi>{worklog.latestAgent}</bdi>}
        <Tagged icon="repository" text={worklog.repository} />
        <span>{counted(worklog.entryCount, 'entry', 'entries')}</span>
      </p>
    </div>
    <Badge label={standingOf(worklog)} />
    <Ago at={worklog.updatedAt} />
  </a>
);

export function Worklogs() {
  const choice = chosen('show', CHOICES);
  const isQuiet = choice === CHOICES.quiet;
  const session = useSession();
  const filter = { status: choice?.status, text: param('search'), after: param('after') };
  // The time is no part of the list's name, so the rows stay while they are read again.
  const read = () => {
    const quietSince = isQuiet ? isoTime(serverNow() - QUIET_MINUTES * 60_000) : null;
    return session.request(WorklogsDocument, { ...filter, quietSince, unfinished: isQuiet, size: 50 });
  };
  const query = useLive(
    `worklogs ${isQuiet} ${JSON.stringify(filter)}`,
    read,
    ({ taskId, type }) => taskId != null || type === 'THREAD_CHANGED',
  );
  return (
    <>
      <header class="heading">
        <h1>Worklogs</h1>
        <Tabs label="Status" name="show" choices={CHOICES} />
      </header>
      <search class="filters">
        <SearchField label="Search worklogs by title or id" />
      </search>
      {isQuiet && <p class="hint">Unfinished, with no activity for {QUIET_MINUTES} minutes.</p>}
      <Loaded query={query}>
        {({ page }) => (
          <>
            {page.nodes.length === 0 && <Empty>No worklogs to show.</Empty>}
            <SteadyList class="list" items={page.nodes} nameOf={({ id }) => id}>
              {(worklog) => <Row key={worklog.id} worklog={worklog} />}
            </SteadyList>
            <Pager pageInfo={page.pageInfo} />
          </>
        )}
      </Loaded>
    </>
  );
}

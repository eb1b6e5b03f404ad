import { counted, isoTime } from '../../domain/text.ts';
import { chosen, Pager, Tabs } from '../components/controls.tsx';
import { Badge } from '../components/labels.tsx';
import { Empty, Loaded } from '../components/notices.tsx';
import { Ago } from '../components/time.tsx';
import { type WorklogStatus, WorklogsDocument, type WorklogsQuery } from '../generated/graphql.ts';
import { tickingNow } from '../state/clock.ts';
import { useLiveQuery } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';

const QUIET_MINUTES = 15;
const MINUTE_MS = 60_000;

const CHOICES: Record<string, { label: string; status?: WorklogStatus }> = {
  all: { label: 'All' },
  active: { label: 'Active', status: 'ACTIVE' },
  quiet: { label: 'Gone quiet', status: 'ACTIVE' },
  completed: { label: 'Completed', status: 'COMPLETED' },
  abandoned: { label: 'Abandoned', status: 'ABANDONED' },
};

const Row = ({ worklog }: { worklog: WorklogsQuery['page']['nodes'][number] }) => (
  <a class="item" data-row href={hrefOf('worklogs', { id: worklog.taskId })}>
    <div>
      <p class="text strong" dir="auto">
        {worklog.title ?? worklog.taskId}
      </p>
      <p class="meta">
        {worklog.title && <bdi class="id">{worklog.taskId}</bdi>}
        {worklog.agent && <bdi>{worklog.agent}</bdi>}
        <span>{counted(worklog.entryCount, 'entry', 'entries')}</span>
        {worklog.lastEntry?.kind === 'ERROR' && <span class="failing">last entry is an error</span>}
      </p>
    </div>
    <Badge label={worklog.status} />
    <Ago at={worklog.updatedAt} />
  </a>
);

export function Worklogs() {
  const choice = chosen('show', CHOICES);
  const isQuiet = choice === CHOICES.quiet;
  const quietSince = isQuiet
    ? isoTime((Math.floor(tickingNow() / MINUTE_MS) - QUIET_MINUTES) * MINUTE_MS)
    : null;
  const query = useLiveQuery(
    WorklogsDocument,
    { status: choice?.status, quietSince, size: 50, after: param('after') },
    ({ taskId }) => taskId != null,
  );
  return (
    <>
      <header class="heading">
        <h1>Worklogs</h1>
        <Tabs label="Status" name="show" choices={CHOICES} />
      </header>
      {isQuiet && <p class="hint">Active, with no entry for {QUIET_MINUTES} minutes.</p>}
      <Loaded query={query}>
        {({ page }) => (
          <>
            {page.nodes.length === 0 && <Empty>No worklogs to show.</Empty>}
            <div class="list">
              {page.nodes.map((worklog) => (
                <Row key={worklog.id} worklog={worklog} />
              ))}
            </div>
            <Pager pageInfo={page.pageInfo} />
          </>
        )}
      </Loaded>
    </>
  );
}

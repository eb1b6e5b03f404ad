import { counted } from '../../domain/text.ts';
import { CopyButton, chosen, SearchField, Tabs } from '../components/controls.tsx';
import { Badge, standingOf, Tagged, ThreadLink, worklogName } from '../components/labels.tsx';
import { Next, Progress } from '../components/ledger.tsx';
import { Empty, Loaded, Problem } from '../components/notices.tsx';
import { Ago } from '../components/time.tsx';
import { Feed } from '../feed/feed.tsx';
import { entryFilter, KindAndAgent } from '../feed/filters.tsx';
import type { FeedFilter } from '../feed/sources.ts';
import { WorklogActions } from '../fleet/actions.tsx';
import {
  BriefingDocument,
  IntegrityDocument,
  type IntegrityQuery,
  WorklogDocument,
  type WorklogQuery,
} from '../generated/graphql.ts';
import { useAction, useLiveQuery, useSession } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';

const CHOICES = {
  timeline: { label: 'Timeline' },
  errors: { label: 'Errors' },
  briefing: { label: 'Briefing' },
};

const SAVE_WITHIN_MS = 60_000;

/** Events name a task by its stored id, and the address may hold another case of a UUID. */
const isAbout = (taskId: string) => (change: { taskId?: string | null }) =>
  change.taskId?.toLowerCase() === taskId.toLowerCase();

function Briefing({ taskId }: { taskId: string }) {
  const query = useLiveQuery(BriefingDocument, { taskId }, isAbout(taskId));
  return (
    <Loaded query={query}>
      {({ worklog }) => (
        <div class="panel briefing">
          <CopyButton label="Copy briefing" text={worklog?.briefing ?? ''} />
          <pre class="text">{worklog?.briefing}</pre>
        </div>
      )}
    </Loaded>
  );
}

function Download({ taskId }: { taskId: string }) {
  const session = useSession();
  const { run, isBusy, error } = useAction<void>();

  async function save(): Promise<void> {
    const transcript = await session.download(`worklog/${encodeURIComponent(taskId)}?format=md`);
    const href = URL.createObjectURL(transcript);
    Object.assign(document.createElement('a'), { href, download: `${taskId}.md` }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVE_WITHIN_MS);
  }

  return (
    <>
      <button type="button" onClick={() => run(save)}>
        {isBusy ? 'Downloading…' : 'Download transcript'}
      </button>
      <Problem message={error} />
    </>
  );
}

function Timeline({ taskId, onlyErrors }: { taskId: string; onlyErrors: boolean }) {
  const typed = entryFilter();
  const filter: FeedFilter = {
    ...typed,
    taskId,
    onlyEntries: true,
    kind: onlyErrors ? 'ERROR' : typed.kind,
    at: param('at'),
  };
  return (
    <>
      <search class="filters">
        <SearchField label="Search this worklog" />
        <KindAndAgent kind={filter.kind} />
      </search>
      <Feed label="Timeline" filter={filter}>
        No {onlyErrors ? 'errors' : 'entries'} to show.
      </Feed>
    </>
  );
}

function IntegrityCheck({ taskId }: { taskId: string }) {
  const session = useSession();
  const { run, isBusy, result, error } = useAction<IntegrityQuery>();
  const integrity = result?.worklog?.integrity;
  return (
    <>
      <span role="status" class={integrity?.intact ? 'passing' : 'failing'}>
        {integrity &&
          (integrity.intact
            ? 'The chain is intact.'
            : `The chain breaks at #${integrity.firstBrokenNumber}.`)}
      </span>
      <button type="button" onClick={() => run(() => session.request(IntegrityDocument, { taskId }))}>
        {isBusy ? 'Verifying…' : 'Verify hashes'}
      </button>
      <Problem message={error} />
    </>
  );
}

function Found({ worklog }: { worklog: NonNullable<WorklogQuery['worklog']> }) {
  const { taskId, latestAgent, claim, closedAt, ledger } = worklog;
  const choice = chosen('show', CHOICES);
  return (
    <>
      <header class="title">
        <h1 dir="auto">{worklogName(worklog)}</h1>
        <p class="meta">
          <Badge label={standingOf(worklog)} />
          {worklogName(worklog) !== taskId && <bdi class="id">{taskId}</bdi>}
          {claim ? <bdi>claimed by {claim.agent}</bdi> : latestAgent && <bdi>{latestAgent}</bdi>}
          <Tagged icon="repository" text={worklog.repository} />
          <span>{counted(worklog.entryCount, 'entry', 'entries')}</span>
          <span>
            {closedAt ? 'closed' : 'started'} <Ago at={closedAt ?? worklog.createdAt} />
          </span>
        </p>
      </header>
      {ledger && (
        <p class="meta">
          <ThreadLink id={ledger.threadId} name="Its conversation" />
          <Progress steps={ledger.steps} />
          <Next action={ledger.nextAction} />
        </p>
      )}
      <div class="heading">
        <Tabs label="Views of the worklog" name="show" choices={CHOICES} />
        <div class="actions">
          <IntegrityCheck taskId={taskId} />
          <Download taskId={taskId} />
          <WorklogActions worklog={worklog} />
        </div>
      </div>
      {choice === CHOICES.briefing ? (
        <Briefing taskId={taskId} />
      ) : (
        <Timeline taskId={taskId} onlyErrors={choice === CHOICES.errors} />
      )}
    </>
  );
}

export function Worklog({ taskId }: { taskId: string }) {
  const query = useLiveQuery(
    WorklogDocument,
    { taskId },
    (change) => isAbout(taskId)(change) || change.type === 'THREAD_CHANGED',
  );
  return (
    <>
      <a class="up" href={hrefOf('worklogs')}>
        Worklogs
      </a>
      <Loaded query={query}>
        {({ worklog }) =>
          worklog ? (
            <Found key={worklog.id} worklog={worklog} />
          ) : (
            <Empty>
              There is no worklog “<bdi>{taskId}</bdi>”. It may have been deleted.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

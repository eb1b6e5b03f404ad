import { counted } from '../../domain/text.ts';
import { chosen, Tabs } from '../components/controls.tsx';
import { Badge } from '../components/labels.tsx';
import { Empty, Loaded, Problem } from '../components/notices.tsx';
import { Ago } from '../components/time.tsx';
import { Feed } from '../feed/feed.tsx';
import {
  BriefingDocument,
  IntegrityDocument,
  type IntegrityQuery,
  WorklogDocument,
  type WorklogQuery,
} from '../generated/graphql.ts';
import { useAction, useLiveQuery } from '../state/requests.ts';
import { hrefOf } from '../state/route.ts';
import { useSession } from '../state/sign-in.ts';
import { LedgerRow } from './ledger.tsx';

const CHOICES = {
  timeline: { label: 'Timeline' },
  errors: { label: 'Errors' },
  briefing: { label: 'Briefing' },
};

/** Events name a task by its stored id, and the address may hold another case of a UUID. */
const isAbout = (taskId: string) => (change: { taskId?: string | null }) =>
  change.taskId?.toLowerCase() === taskId.toLowerCase();

function Briefing({ taskId }: { taskId: string }) {
  const query = useLiveQuery(BriefingDocument, { taskId }, isAbout(taskId));
  return <Loaded query={query}>{({ worklog }) => <pre class="panel text">{worklog?.briefing}</pre>}</Loaded>;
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
  const { taskId, title, agent, closedAt, ledger } = worklog;
  const choice = chosen('show', CHOICES);
  return (
    <>
      <header class="title">
        <h1 dir="auto">{title ?? taskId}</h1>
        <p class="meta">
          <Badge label={worklog.status} />
          {title && <bdi class="id">{taskId}</bdi>}
          {agent && <bdi>{agent}</bdi>}
          <span>{counted(worklog.entryCount, 'entry', 'entries')}</span>
          <span>
            {closedAt ? 'closed' : 'started'} <Ago at={closedAt ?? worklog.createdAt} />
          </span>
        </p>
      </header>
      {ledger && (
        <div class="list">
          <LedgerRow ledger={ledger} />
        </div>
      )}
      <div class="heading">
        <Tabs label="Views of the worklog" name="show" choices={CHOICES} />
        <IntegrityCheck taskId={taskId} />
      </div>
      {choice === CHOICES.briefing ? (
        <Briefing taskId={taskId} />
      ) : (
        <Feed label="Timeline" filter={{ taskId, onlyEntries: true, onlyErrors: choice === CHOICES.errors }}>
          No {choice === CHOICES.errors ? 'errors' : 'entries'} yet.
        </Feed>
      )}
    </>
  );
}

export function Worklog({ taskId }: { taskId: string }) {
  const query = useLiveQuery(WorklogDocument, { taskId }, isAbout(taskId));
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

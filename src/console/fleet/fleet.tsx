import { useState } from 'preact/hooks';
import { counted } from '../../domain/text.ts';
import { Snippet } from '../components/controls.tsx';
import { Icon } from '../components/icon.tsx';
import { Badge, nameOf, Tagged, toneOf } from '../components/labels.tsx';
import { Next, Progress } from '../components/ledger.tsx';
import { Loaded } from '../components/notices.tsx';
import { SteadyList } from '../components/steady-list.tsx';
import { Ago } from '../components/time.tsx';
import type { Desk } from '../gate/desk.ts';
import { ClearButton, DeskCards } from '../gate/rail.tsx';
import { OpenWindows, windowOf } from '../gate/yolo.tsx';
import { FleetDocument, type FleetQuery } from '../generated/graphql.ts';
import { hasPassed, tickingNow } from '../state/clock.ts';
import { cli, SERVER_URL } from '../state/commands.ts';
import { useLiveQuery } from '../state/requests.ts';
import { hrefOf } from '../state/route.ts';
import { Chart } from './chart.tsx';
import { HandOver } from './hand-over.tsx';
import { questionOf, STATES, type State, stateOf, type Task, tasksIn } from './tasks.ts';

const LISTED_TASKS = 100;
const FIRST_ROWS = 6;
const NEEDS: readonly State[] = ['QUESTION', 'ERROR', 'QUIET'];

type Placed = Task & { readonly state: State };

const nameOfTask = ({ name }: Task) => name;

function TaskLink({ task: { thread, worklog, state } }: { task: Placed }) {
  const title = thread?.title ?? worklog?.title;
  const [section, id = ''] =
    thread && state !== 'ERROR' ? ['threads', thread.threadId] : ['worklogs', worklog?.taskId];
  return (
    <a class="quote strong" data-opens href={hrefOf(section, { id })} title={title ?? id}>
      <bdi>{nameOf(id, title)}</bdi>
    </a>
  );
}

const HandOverOf = ({ task: { thread, worklog } }: { task: Task }) => (
  <HandOver taskId={worklog?.taskId} repository={thread?.unfinished ? thread.place?.repository : undefined} />
);

function Need({ task }: { task: Placed }) {
  const { state, agent, worklog, ledger } = task;
  const detail =
    state === 'QUESTION' ? questionOf(task) : state === 'ERROR' ? worklog?.lastEntry?.excerpt : null;
  return (
    <article class="need" data-row={`need ${task.name}`} tabIndex={-1}>
      <header>
        <Badge label={state} />
        <TaskLink task={task} />
        <Ago at={task.lastSignAt} />
      </header>
      <p class="detail" dir="auto">
        {detail ??
          `No sign of ${agent ?? 'its agent'}${ledger?.nextAction ? `. Next: ${ledger.nextAction}` : '.'}`}
      </p>
    </article>
  );
}

function TaskRow({ task }: { task: Placed }) {
  const { state, agent, thread, worklog, ledger } = task;
  const claim = worklog?.claim && !hasPassed(worklog.claim.expiresAt) ? worklog.claim : null;
  return (
    <article class="task" data-row={task.name} data-tone={toneOf(state)} tabIndex={-1}>
      <header>
        <TaskLink task={task} />
        {thread && windowOf(thread) && <Badge label="YOLO" />}
        <Badge label={state} />
        <Ago at={task.lastSignAt} />
      </header>
      <p class="meta">
        {agent && <bdi class="agent">{agent}</bdi>}
        {worklog && <span>{claim ? 'holds the claim' : 'unclaimed'}</span>}
        <Tagged icon="branch" text={thread?.place?.branch} />
        {ledger && <Progress steps={ledger.steps} />}
      </p>
      <p class="hint latest">
        {ledger?.nextAction ? (
          <Next action={ledger.nextAction} />
        ) : (
          <bdi class="quote">{worklog?.lastEntry?.excerpt}</bdi>
        )}
      </p>
      <HandOverOf task={task} />
    </article>
  );
}

/** The first few tasks, and the rest on request. */
function TaskList({ tasks, Row }: { tasks: readonly Placed[]; Row: typeof TaskRow }) {
  const [isWhole, setIsWhole] = useState(false);
  const shown = isWhole ? tasks : tasks.slice(0, FIRST_ROWS);
  return (
    <>
      <SteadyList class="list" items={shown} nameOf={nameOfTask}>
        {(task) => <Row key={task.name} task={task} />}
      </SteadyList>
      {tasks.length > FIRST_ROWS && (
        <button type="button" class="more" aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Show fewer' : `Show ${tasks.length - FIRST_ROWS} more`}
        </button>
      )}
    </>
  );
}

function Repository({ name, tasks }: { name: string | null; tasks: readonly Placed[] }) {
  const agents = new Set(tasks.flatMap(({ agent }) => agent ?? []));
  return (
    <section class="repository" aria-label={name ?? 'No repository'}>
      <header class="section-heading">
        <Icon name="repository" />
        <h2 class="quote">
          <bdi>{name ?? 'No repository'}</bdi>
        </h2>
        <span class="hint">
          {counted(tasks.length, 'task')}
          {agents.size > 0 && `, ${counted(agents.size, 'agent')}`}
        </span>
      </header>
      <TaskList tasks={tasks} Row={TaskRow} />
    </section>
  );
}

const Connect = ({ hasHistory }: { hasHistory: boolean }) => (
  <section class="panel stack connect" aria-label="Connect an agent">
    <h2>{hasHistory ? 'No agent has open work' : 'Connect an agent'}</h2>
    <p>
      If you ran <code>init</code> already, just start Claude Code, Codex or Gemini CLI. Otherwise put an
      agent’s key in <code>WORKLOG_KEY</code>, and run this on the agents’ machine:
    </p>
    <Snippet text={`${cli.value} init --url ${SERVER_URL}`} />
    <p>Their work then appears here. Any other program can push an entry too:</p>
    <Snippet text={`${cli.value} push first-task "Started on the first task"`} />
  </section>
);

function Work({ fleet, tasks }: { fleet: FleetQuery; tasks: readonly Placed[] }) {
  // By name, so that a repository keeps its place. Work with none goes last.
  const repositories = [...Map.groupBy(tasks, ({ repository }) => repository)].sort(
    ([one], [other]) =>
      Number(one === null) - Number(other === null) || (one ?? '').localeCompare(other ?? ''),
  );
  const isPartial = [fleet.threads, fleet.worklogs].some(
    ({ nodes, totalCount }) => totalCount > nodes.length,
  );
  return (
    <>
      {fleet.stats.worklogs > 0 && <Chart hours={fleet.stats.byTime} />}
      {tasks.length === 0 && <Connect hasHistory={fleet.stats.worklogs > 0} />}
      {repositories.map(([name, members]) => (
        <Repository key={name ?? ''} name={name} tasks={members} />
      ))}
      {isPartial && (
        <p class="hint">
          Only the latest work is shown. The rest is among the{' '}
          <a href={hrefOf('worklogs', { show: 'active' })}>active worklogs</a> and the{' '}
          <a href={hrefOf('threads', { show: 'unfinished' })}>unfinished threads</a>.
        </p>
      )}
    </>
  );
}

export function Fleet({ desk }: { desk: Desk }) {
  const query = useLiveQuery(FleetDocument, { size: LISTED_TASKS }, () => true);
  const threadsWithCards = new Set(desk.pending.map(({ threadId }) => threadId));
  const now = tickingNow();
  const tasks = (query.data ? tasksIn(query.data) : []).map((task) => ({
    ...task,
    state: stateOf(task, threadsWithCards, now),
  }));
  const needs = tasks
    .filter(({ state }) => NEEDS.includes(state))
    .sort((one, other) => STATES.indexOf(one.state) - STATES.indexOf(other.state));
  const needCount = desk.waitingCount + needs.length;

  return (
    <>
      <header class="heading">
        <h1>Fleet</h1>
      </header>
      <div class="fleet">
        <div class="column">
          <section aria-label="Needs you">
            <header class="section-heading">
              <h2>Needs you</h2>
              {needCount > 0 && <span class="count">{needCount}</span>}
              <ClearButton desk={desk} />
            </header>
            <DeskCards desk={desk} />
            <TaskList tasks={needs} Row={Need} />
            {query.data && desk.isLoaded && needCount === 0 && (
              <p class="calm">
                Nothing waits. Cards, questions, errors and agents that go quiet appear here.
              </p>
            )}
          </section>
          <OpenWindows />
        </div>
        <div class="column">
          <Loaded query={query}>{(fleet) => <Work fleet={fleet} tasks={tasks} />}</Loaded>
        </div>
      </div>
    </>
  );
}

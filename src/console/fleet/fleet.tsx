import type { ComponentChildren } from 'preact';
import { Snippet } from '../components/controls.tsx';
import { toneOf } from '../components/labels.tsx';
import { Loaded } from '../components/notices.tsx';
import { SteadyList } from '../components/steady-list.tsx';
import type { Desk } from '../gate/desk.ts';
import { ClearButton, DeskCards } from '../gate/rail.tsx';
import { OpenWindows } from '../gate/yolo.tsx';
import { cli, SERVER_URL } from '../state/commands.ts';
import { useLive, useSession } from '../state/requests.ts';
import { hrefOf } from '../state/route.ts';
import { Chart } from './chart.tsx';
import { type FleetLists, type FleetThread, readFleet, type Task } from './read-fleet.ts';
import { keyOf, TaskRow } from './rows.tsx';

interface ListProps {
  readonly tasks: readonly Task[];
  readonly desk: Desk;
}

const cardsOf = (task: Task, { pending }: Desk) =>
  pending.filter(({ threadId }) => 'threadId' in task && threadId === task.threadId).length;

const TaskList = ({ tasks, desk }: ListProps) => (
  <SteadyList class="list" items={tasks} nameOf={keyOf}>
    {(task) => <TaskRow key={keyOf(task)} task={task} cardCount={cardsOf(task, desk)} />}
  </SteadyList>
);

const Section = ({ name, children, ...list }: ListProps & { name: string; children?: ComponentChildren }) =>
  list.tasks.length > 0 && (
    <section aria-label={name}>
      <header class="section-heading">
        <h2>{name}</h2>
        <span class="hint">{children}</span>
      </header>
      <TaskList {...list} />
    </section>
  );

const Connect = () => (
  <section class="panel stack connect" aria-label="Connect an agent">
    <h2>Connect an agent</h2>
    <p>
      If you ran <code>init</code> already, just start Claude Code, Codex or Gemini CLI. Otherwise put an
      agent’s key in <code>WORKLOG_KEY</code>, and run this on the agents’ machine:
    </p>
    <Snippet text={`${cli.value} init --url ${SERVER_URL}`} />
    <p>Their work then appears here. Any other program can push an entry too:</p>
    <Snippet text={`${cli.value} push first-task "Started on the first task"`} />
  </section>
);

function Work({ fleet, desk }: { fleet: FleetLists; desk: Desk }) {
  const { needs, working, open, hasMoreOpen, finished, stats } = fleet;
  const isNew = stats.worklogs + needs.length + working.length + finished.length === 0;
  if (isNew) return <Connect />;
  return (
    <>
      <Section name="Working" tasks={working} desk={desk}>
        {working.length}
      </Section>
      {working.length + open.length === 0 && <p class="calm">No agent is working.</p>}
      <OpenWindows />
      <Section name="Other open worklogs" tasks={open} desk={desk}>
        {hasMoreOpen ? <a href={hrefOf('worklogs', { show: 'active' })}>See all</a> : open.length}
      </Section>
      <Section name="Finished" tasks={finished} desk={desk}>
        <a href={hrefOf('worklogs')}>See all worklogs</a>
      </Section>
      {stats.worklogs > 0 && <Chart hours={stats.byTime} />}
    </>
  );
}

const Tally = ({ threads }: { threads: readonly FleetThread[] }) => (
  <p class="meta tally">
    {['WORKING', 'WAITING', 'STOPPED'].map((name) => {
      const count = threads.filter(({ state }) => state === name).length;
      return (
        count > 0 && (
          <a key={name} href={hrefOf('threads', { show: name.toLowerCase() })} data-tone={toneOf(name)}>
            {count} {name.toLowerCase()}
          </a>
        )
      );
    })}
  </p>
);

export function Fleet({ desk }: { desk: Desk }) {
  const session = useSession();
  const query = useLive(
    'fleet',
    () => readFleet(session),
    ({ type }) => type !== 'CLAIM_RENEWED',
  );
  const { needs = [], working = [] } = query.data ?? {};
  // A thread whose card is shown above goes last, and the two count once.
  const withCards = needs.filter((thread) => cardsOf(thread, desk) > 0);
  const others = needs.filter((thread) => !withCards.includes(thread));
  const needCount = desk.waitingCount + others.length;

  return (
    <>
      <header class="heading">
        <h1>Fleet</h1>
        <Tally threads={[...needs, ...working]} />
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
            <TaskList tasks={[...others, ...withCards]} desk={desk} />
            {query.data && desk.isLoaded && needCount === 0 && (
              <p class="calm">Nothing waits. Cards, questions and agents that have stopped appear here.</p>
            )}
          </section>
        </div>
        <div class="column">
          <Loaded query={query}>{(fleet) => <Work fleet={fleet} desk={desk} />}</Loaded>
        </div>
      </div>
    </>
  );
}

import type { ComponentChildren } from 'preact';
import { Badge, Tagged, threadName, worklogName } from '../components/labels.tsx';
import { Next, Progress } from '../components/ledger.tsx';
import { InlineMarkdown, isMarkdown } from '../components/markdown.tsx';
import { Ago } from '../components/time.tsx';
import { windowOf } from '../gate/yolo.tsx';
import type { FleetWorklogFragment, LastWordsFragment } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import { ThreadActions, WorklogActions } from './actions.tsx';
import type { FleetThread, Task } from './read-fleet.ts';
import { Standing } from './standing.tsx';

export const keyOf = (task: Task) =>
  'threadId' in task ? `thread ${task.threadId}` : `worklog ${task.taskId}`;

interface RowProps {
  readonly task: Task;
  readonly name: string;
  readonly href: string;
  readonly label: string;
  readonly at: string;
  readonly children: ComponentChildren;
}

const Row = ({ task, name, href, label, at, children }: RowProps) => (
  <article class="task" data-row={keyOf(task)} tabIndex={-1} aria-label={name}>
    <header>
      <a class="strong" data-opens href={href}>
        <bdi>{name}</bdi>
      </a>
      <Badge label={label} />
      <Ago at={at} />
    </header>
    {children}
  </article>
);

/** An excerpt is on one line, where a heading, a fence or a table cannot be drawn. */
const NEXT_BLOCK = / (?:#{1,6} |```|\| )/;

/** The row names the request already. */
const LastWords = ({ entry }: { entry: LastWordsFragment | null | undefined }) =>
  entry && entry.recorded !== 'REQUEST' ? (
    <p class="hint quote" dir="auto">
      {isMarkdown(entry.recorded) ? (
        <InlineMarkdown text={entry.excerpt.replace(/^#+ /, '').split(NEXT_BLOCK, 1).join()} />
      ) : (
        `${entry.recorded ? `${entry.title}: ` : entry.kind === 'ERROR' ? 'Error: ' : ''}${entry.excerpt}`
      )}
    </p>
  ) : null;

function ThreadRow({ thread, cardCount }: { thread: FleetThread; cardCount: number }) {
  const { threadId, state, agent, place, ledger, worklog, questions } = thread;
  const isFinished = state === 'DONE' && questions.length === 0;
  const href = hrefOf('threads', { id: threadId });
  return (
    <Row task={thread} name={threadName(thread)} href={href} label={state} at={thread.lastSeenAt}>
      <p class="meta">
        {agent && <bdi class="agent">{agent}</bdi>}
        <Tagged icon="repository" text={place?.repository} />
        {!isFinished && <Tagged icon="branch" text={place?.branch} />}
        {ledger && <Progress steps={ledger.steps} />}
        {windowOf(thread) && <Badge label="YOLO" />}
      </p>
      {state === 'WORKING' && ledger?.nextAction ? (
        <p class="hint quote">
          <Next action={ledger.nextAction} />
        </p>
      ) : (
        (state === 'WORKING' || isFinished) && <LastWords entry={worklog?.lastEntry} />
      )}
      <Standing thread={thread} questions={questions} cardCount={cardCount} />
      {!isFinished && (
        <footer>
          <ThreadActions thread={thread} />
        </footer>
      )}
    </Row>
  );
}

function WorklogRow({ worklog }: { worklog: FleetWorklogFragment }) {
  const { taskId, status, claim, latestAgent, repository, lastEntry } = worklog;
  const agent = claim?.agent ?? latestAgent;
  const label = status === 'COMPLETED' ? 'DONE' : claim ? 'CLAIMED' : 'UNCLAIMED';
  const href = hrefOf('worklogs', { id: taskId });
  return (
    <Row task={worklog} name={worklogName(worklog)} href={href} label={label} at={worklog.updatedAt}>
      <p class="meta">
        {agent && <bdi class="agent">{agent}</bdi>}
        <Tagged icon="repository" text={repository} />
      </p>
      <LastWords entry={lastEntry} />
      <footer>
        <WorklogActions worklog={worklog} />
      </footer>
    </Row>
  );
}

export const TaskRow = ({ task, cardCount }: { task: Task; cardCount: number }) =>
  'threadId' in task ? <ThreadRow thread={task} cardCount={cardCount} /> : <WorklogRow worklog={task} />;

import { comparable } from '../../domain/text.ts';
import { chosen, onSubmitOf, Tabs } from '../components/controls.tsx';
import { DialogButton, FormDialog } from '../components/dialog.tsx';
import { Badge, Tagged, threadName, WorklogLink, worklogOf } from '../components/labels.tsx';
import { Ledger, ledgerName } from '../components/ledger.tsx';
import { Empty, Loaded, Problem } from '../components/notices.tsx';
import { Text } from '../components/text.tsx';
import { Ago } from '../components/time.tsx';
import { Feed } from '../feed/feed.tsx';
import { ThreadActions } from '../fleet/actions.tsx';
import { Standing } from '../fleet/standing.tsx';
import { useDesk } from '../gate/desk.ts';
import { DeskCards } from '../gate/rail.tsx';
import { YoloPanel } from '../gate/yolo.tsx';
import {
  DeleteThreadDocument,
  EarlierTaskDocument,
  type EventType,
  PreviewDocument,
  type PreviewQuery,
  ThreadDocument,
  type ThreadQuery,
  ThreadsDocument,
} from '../generated/graphql.ts';
import { useAction, useLive, useLiveQuery, useSession } from '../state/requests.ts';
import { hrefOf } from '../state/route.ts';
import { EarlierTasks, ThreadRows } from './threads.tsx';

const CHOICES: Record<string, { label: string; types?: EventType[] }> = {
  story: { label: 'Story', types: ['ENTRY_ADDED', 'MESSAGE_SENT', 'HOLD_CHANGED', 'APPROVAL_CHANGED'] },
  turns: { label: 'Turns', types: ['TURN_RESOLVED'] },
  activity: { label: 'All events' },
  history: { label: 'Earlier tasks' },
  preview: { label: 'Try a message' },
};

const NEAR_MATCHES = 5;

interface ThreadProps {
  readonly threadId: string;
}

function Preview({ threadId }: ThreadProps) {
  const session = useSession();
  const { run, result, error } = useAction<PreviewQuery>();
  const resolution = result?.resolveContinuation;
  const resolve = (message: string) => run(() => session.request(PreviewDocument, { threadId, message }));
  return (
    <div class="panel stack">
      <p class="hint">See how a message would be resolved now. Nothing is sent to the agent or stored.</p>
      <form class="inline-form" onSubmit={onSubmitOf('message', resolve)}>
        <input name="message" required dir="auto" aria-label="Message" placeholder="continue" />
        <button type="submit">Resolve</button>
      </form>
      <Problem message={error} />
      {resolution && (
        <div role="status">
          <p class="meta">
            <Badge label={resolution.outcome} />
            {resolution.reason}
          </p>
          <Text text={resolution.question ?? resolution.nextAction ?? ''} />
        </div>
      )}
    </div>
  );
}

function Details({ threadId, choices }: ThreadProps & { choices: typeof CHOICES }) {
  const choice = chosen('show', choices);
  if (choice === CHOICES.history) return <EarlierTasks threadId={threadId} />;
  if (choice === CHOICES.preview) return <Preview threadId={threadId} />;
  return (
    <Feed label="Thread activity" filter={{ threadId, types: choice?.types }}>
      Nothing yet.
    </Feed>
  );
}

function DeleteThread({ threadId }: ThreadProps) {
  const session = useSession();
  const remove = async () => {
    await session.request(DeleteThreadDocument, { threadId });
    location.replace(hrefOf('threads'));
  };
  return (
    <DialogButton label="Delete" class="danger">
      <FormDialog heading="Delete this thread?" submit="Delete for good" isDangerous act={remove}>
        <p>Its turns, ledgers and cards are destroyed, and cannot be brought back. Its worklog stays.</p>
      </FormDialog>
    </DialogButton>
  );
}

function Found({ thread }: { thread: NonNullable<ThreadQuery['thread']> }) {
  const { threadId, agent, place, takenBy, ledger, questions } = thread;
  const { role } = useSession().viewer;
  const desk = useDesk(threadId);
  const worklog = worklogOf(thread);
  // A client that only sends turns has no story to tell.
  const { story: _, ...withoutStory } = CHOICES;
  const choices = worklog ? CHOICES : withoutStory;
  return (
    <>
      <header class="title">
        <h1 dir="auto">{threadName(thread)}</h1>
        <p class="meta">
          <Badge label={thread.state} />
          {thread.locked && <Badge label="LOCKED" />}
          {agent && <bdi>{agent}</bdi>}
          <Tagged icon="repository" text={place?.repository} />
          <Tagged icon="branch" text={place?.branch} />
          {worklog && <WorklogLink id={worklog.taskId} name="Its worklog" />}
          {takenBy && (
            <span>
              taken over by <bdi>{takenBy}</bdi>
            </span>
          )}
          <span>
            last seen <Ago at={thread.lastSeenAt} />
          </span>
        </p>
        <bdi class="id hint">{threadId}</bdi>
      </header>
      <div class="actions">
        <ThreadActions thread={thread} />
        {role === 'OPERATOR' && <DeleteThread threadId={threadId} />}
      </div>
      <DeskCards desk={desk} />
      <div class="panel stack standing">
        <Standing thread={thread} questions={questions.nodes.toReversed()} cardCount={desk.waitingCount} />
      </div>
      {ledger && <Ledger ledger={ledger} />}
      <YoloPanel thread={thread} />
      <div class="heading">
        <Tabs label="Views of the thread" name="show" choices={choices} />
      </div>
      <Details threadId={threadId} choices={choices} />
    </>
  );
}

/** Search finds parts of ids. A slip in typing or copying leaves one half of an id whole, or else its start. */
function partsOf(id: string): string[] {
  const characters = [...id];
  const middle = Math.ceil(characters.length / 2);
  const parts = [characters, characters.slice(0, middle), characters.slice(middle), characters.slice(0, 3)];
  return [...new Set(parts.map((part) => part.join('').trim()))].filter((part) => part.length > 1);
}

function Missing({ threadId }: ThreadProps) {
  const session = useSession();
  const search = async () => {
    const answers = await Promise.all(
      partsOf(threadId).map((text) => session.request(ThreadsDocument, { text, size: NEAR_MATCHES })),
    );
    const byId = new Map(
      answers.flatMap(({ page }) => page.nodes).map((thread) => [thread.threadId, thread]),
    );
    return [...byId.values()].slice(0, NEAR_MATCHES);
  };
  const { data: near = [] } = useLive(`near ${threadId}`, search, () => false);
  return (
    <>
      <h1>No such thread</h1>
      <p>
        No thread has the id “<bdi>{threadId}</bdi>”.{' '}
        {near.length > 0 ? 'These are near it:' : 'It may have been deleted.'}
      </p>
      <ThreadRows threads={near} />
    </>
  );
}

/** A task that its thread has ended or left behind. */
export function EarlierTask({ threadId, id }: ThreadProps & { id: string }) {
  const query = useLiveQuery(EarlierTaskDocument, { id }, ({ type }) => type === 'LEDGER_CHANGED');
  return (
    <>
      <a class="up" href={hrefOf('threads', { id: threadId, show: 'history' })}>
        Its thread
      </a>
      <Loaded query={query}>
        {({ node: ledger }) =>
          ledger?.__typename === 'Ledger' ? (
            <>
              <header class="title">
                <h1 dir="auto">{ledgerName(ledger)}</h1>
                <p class="meta">
                  <Badge label={ledger.status} />
                  {ledger.worklog && <WorklogLink id={ledger.worklog.taskId} name="Its worklog" />}
                </p>
              </header>
              <Ledger ledger={ledger} />
              {ledger.worklog && (
                <Feed label="Timeline" filter={{ taskId: ledger.worklog.taskId, onlyEntries: true }}>
                  No entries to show.
                </Feed>
              )}
            </>
          ) : (
            <Empty>There is no such task. It may have been deleted.</Empty>
          )
        }
      </Loaded>
    </>
  );
}

export function Thread({ threadId }: ThreadProps) {
  const query = useLiveQuery(
    ThreadDocument,
    { threadId },
    (change) => comparable(change.threadId ?? '') === comparable(threadId),
  );
  return (
    <>
      <a class="up" href={hrefOf('threads')}>
        Threads
      </a>
      <Loaded query={query}>
        {({ thread }) => (thread ? <Found thread={thread} /> : <Missing threadId={threadId} />)}
      </Loaded>
    </>
  );
}

import { comparable } from '../../domain/text.ts';
import type { Change } from '../api/session.ts';
import { chosen, onSubmitOf, Pager, Tabs } from '../components/controls.tsx';
import { DialogButton } from '../components/dialog.tsx';
import { Badge, nameOf, Tagged, WorklogLink } from '../components/labels.tsx';
import { Ledger } from '../components/ledger.tsx';
import { Empty, Loaded, Problem } from '../components/notices.tsx';
import { Text } from '../components/text.tsx';
import { Ago } from '../components/time.tsx';
import { Feed } from '../feed/feed.tsx';
import { HandOver } from '../fleet/hand-over.tsx';
import { questionOf } from '../fleet/tasks.ts';
import { useDesk } from '../gate/desk.ts';
import { DeskCards } from '../gate/rail.tsx';
import { YoloPanel } from '../gate/yolo.tsx';
import {
  DeleteThreadDocument,
  type EventType,
  LedgerHistoryDocument,
  PreviewDocument,
  type PreviewQuery,
  ThreadDocument,
  type ThreadQuery,
  ThreadsDocument,
} from '../generated/graphql.ts';
import { useAction, useLive, useLiveQuery, useSession } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';
import { statusOfThread, ThreadRows } from './threads.tsx';

const CHOICES: Record<string, { label: string; types?: EventType[] }> = {
  turns: { label: 'Turns', types: ['TURN_RESOLVED'] },
  activity: { label: 'Activity' },
  history: { label: 'Earlier ledgers' },
  preview: { label: 'Try a message' },
};

const NEAR_MATCHES = 5;

interface ThreadProps {
  readonly threadId: string;
}

const changesLedgerOf = (threadId: string) => (change: Change) =>
  change.type === 'LEDGER_CHANGED' && change.threadId === threadId;

function EarlierLedgers({ threadId }: ThreadProps) {
  const query = useLiveQuery(
    LedgerHistoryDocument,
    { threadId, size: 10, after: param('after') },
    changesLedgerOf(threadId),
  );
  return (
    <Loaded query={query}>
      {({ page }) => {
        const earlier = page.nodes.filter((ledger) => ledger.status !== 'ACTIVE');
        return (
          <div class="stack">
            {earlier.length === 0 && <Empty>No ledger has been completed or superseded here.</Empty>}
            {earlier.map((ledger) => (
              <Ledger key={ledger.id} ledger={ledger} />
            ))}
            <Pager pageInfo={page.pageInfo} />
          </div>
        );
      }}
    </Loaded>
  );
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

function Details({ threadId }: ThreadProps) {
  const choice = chosen('show', CHOICES);
  if (choice === CHOICES.history) return <EarlierLedgers threadId={threadId} />;
  if (choice === CHOICES.preview) return <Preview threadId={threadId} />;
  return (
    <Feed label="Thread activity" filter={{ threadId, types: choice?.types }}>
      Nothing yet.
    </Feed>
  );
}

function DeleteThread({ threadId }: ThreadProps) {
  const session = useSession();
  const { run, error } = useAction<void>();
  const remove = async () => {
    await session.request(DeleteThreadDocument, { threadId });
    location.replace(hrefOf('threads'));
  };
  const action = (
    <button type="button" class="danger" onClick={() => run(remove)}>
      Delete for good
    </button>
  );
  return (
    <DialogButton label="Delete" class="danger" heading="Delete this thread?" action={action}>
      <p>Its turns, ledgers and cards are destroyed, and cannot be brought back. Its worklog stays.</p>
      <Problem message={error} />
    </DialogButton>
  );
}

function Found({ thread }: { thread: NonNullable<ThreadQuery['thread']> }) {
  const { threadId, title, agent, place, takenBy, worklog, ledger } = thread;
  const { role } = useSession().viewer;
  const desk = useDesk(threadId);
  const question = questionOf({ thread });
  return (
    <>
      <header class="title">
        <h1 dir="auto">{nameOf(threadId, title)}</h1>
        <p class="meta">
          <Badge label={thread.locked ? 'LOCKED' : statusOfThread(thread)} />
          {agent && <bdi>{agent}</bdi>}
          <Tagged icon="repository" text={place?.repository} />
          <Tagged icon="branch" text={place?.branch} />
          {worklog && !ledger?.worklog && <WorklogLink id={worklog.taskId} title={worklog.title} />}
          {takenBy && (
            <span>
              taken over by <bdi>{takenBy}</bdi>
            </span>
          )}
          <Ago at={thread.updatedAt} />
        </p>
        <bdi class="id hint">{threadId}</bdi>
      </header>
      <DeskCards desk={desk} />
      {question && (
        <div class="next-action" data-tone="waiting">
          <h3>Waits for an answer in the conversation</h3>
          <Text text={question} />
        </div>
      )}
      <YoloPanel thread={thread} />
      {ledger ? <Ledger ledger={ledger} /> : <Empty>This thread has no active ledger.</Empty>}
      <div class="heading">
        <Tabs label="Views of the thread" name="show" choices={CHOICES} />
        <HandOver taskId={worklog?.taskId} repository={thread.unfinished ? place?.repository : undefined} />
        {role === 'OPERATOR' && <DeleteThread threadId={threadId} />}
      </div>
      <Details threadId={threadId} />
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

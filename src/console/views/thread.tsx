import type { Change } from '../api/session.ts';
import { chosen, onSubmitOf, Pager, Tabs } from '../components/controls.tsx';
import { Badge } from '../components/labels.tsx';
import { Empty, Loaded, Problem } from '../components/notices.tsx';
import { Text } from '../components/text.tsx';
import { Feed } from '../feed/feed.tsx';
import { YoloPanel } from '../gate/yolo.tsx';
import {
  ActiveLedgerDocument,
  type EventType,
  LedgerHistoryDocument,
  PreviewDocument,
  type PreviewQuery,
} from '../generated/graphql.ts';
import { useAction, useLiveQuery } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';
import { useSession } from '../state/sign-in.ts';
import { Ledger } from './ledger.tsx';

const CHOICES: Record<string, { label: string; types?: EventType[] }> = {
  turns: { label: 'Turns', types: ['TURN_RESOLVED'] },
  activity: { label: 'Activity' },
  history: { label: 'Earlier ledgers' },
  preview: { label: 'Try a message' },
};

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

export function Thread({ threadId }: ThreadProps) {
  const query = useLiveQuery(ActiveLedgerDocument, { threadId }, changesLedgerOf(threadId));
  return (
    <>
      <a class="up" href={hrefOf('threads')}>
        Threads
      </a>
      <header class="title">
        <h1 dir="auto">{threadId}</h1>
      </header>
      <YoloPanel threadId={threadId} />
      <Loaded query={query}>
        {({ ledger }) =>
          ledger ? <Ledger ledger={ledger} /> : <Empty>This thread has no active ledger.</Empty>
        }
      </Loaded>
      <div class="heading">
        <Tabs label="Views of the thread" name="show" choices={CHOICES} />
      </div>
      <Details threadId={threadId} />
    </>
  );
}

import { clip } from '../../domain/text.ts';
import { Badge, ThreadLink, threadName, toneOf, WorklogLink, worklogName } from '../components/labels.tsx';
import { Revealed, Text } from '../components/text.tsx';
import { TimeOfDay } from '../components/time.tsx';
import type { Outcome } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import { describeEvent } from './describe-event.ts';
import { EntryText } from './entry-text.tsx';
import { type FeedEntry, type FeedEvent, type FeedFilter, timeIn } from './sources.ts';

const COMMAND_PREVIEW_UNITS = 200;
const ACTION_NAMES: Partial<Record<Outcome, string>> = { BINDING: 'Bound to', CLARIFY: 'Recommended' };

interface RowProps {
  readonly event: FeedEvent;
  readonly filter: FeedFilter;
}

/** The worklog or thread that a row is about, unless the whole list is about it. */
function Subject({ event: { type, taskId, threadId, thread, worklog }, filter }: RowProps) {
  const taskName = worklog ? worklogName(worklog) : undefined;
  if (threadId && type !== 'ENTRY_ADDED') {
    // The thread may have gone on to another task since.
    const name = taskName ?? (thread ? threadName(thread) : undefined);
    return filter.threadId ? null : <ThreadLink id={threadId} name={name} />;
  }
  return taskId && !filter.taskId ? <WorklogLink id={taskId} name={taskName} /> : null;
}

function EntryBody({ entry, filter }: { entry: FeedEntry; filter: FeedFilter }) {
  const size = entry.cursor === filter.at ? 'whole' : filter.taskId || filter.threadId ? 'roomy' : 'short';
  return (
    <>
      {entry.title && !entry.recorded && (
        <p class="text strong" dir="auto">
          {entry.title}
        </p>
      )}
      {'content' in entry ? (
        <EntryText cursor={entry.cursor} content={entry.content} recorded={entry.recorded} size={size} />
      ) : (
        <a
          class="text hit"
          dir="auto"
          data-opens
          href={hrefOf('worklogs', { id: entry.taskId, at: entry.cursor })}
        >
          {entry.excerptParts.map(({ text, isMatch }) => (isMatch ? <mark>{text}</mark> : text))}
        </a>
      )}
    </>
  );
}

function TurnBody({ event: { turn, outcome } }: Pick<RowProps, 'event'>) {
  const facts = [
    ['Message', turn?.message],
    ['Question', turn?.question],
    [(outcome && ACTION_NAMES[outcome]) ?? 'Adopted', turn?.nextAction],
  ];
  return (
    <dl class="facts">
      {facts.map(
        ([name, text]) =>
          text && (
            <>
              <dt>{name}</dt>
              <dd>
                <Text text={text} />
              </dd>
            </>
          ),
      )}
    </dl>
  );
}

export function EventRow({ event, filter, heading }: RowProps & { heading: string | null }) {
  const { label, tone = toneOf(label), summary, quote } = describeEvent(event);
  const { cursor, entry, approval, turn } = event;
  return (
    <>
      {heading && <h3 class="day">{heading}</h3>}
      <article
        class="event"
        data-row={cursor}
        data-tone={tone}
        aria-current={cursor === filter.at || undefined}
        tabIndex={-1}
      >
        <TimeOfDay at={timeIn(filter, event)} />
        <Badge label={label} tone={tone} />
        <div class="event-body">
          <p class="meta">
            <Subject event={event} filter={filter} />
            {entry && <span title={`Hash ${entry.hash}`}>#{entry.number}</span>}
            {entry?.agent && <bdi>{entry.agent}</bdi>}
            {entry?.recorded === 'CHECK' && <span>{entry.kind === 'ERROR' ? 'failed' : 'passed'}</span>}
            {summary && <span>{summary}</span>}
            {quote && <bdi class="quote">{quote}</bdi>}
          </p>
          {entry && <EntryBody entry={entry} filter={filter} />}
          {turn && <TurnBody event={event} />}
          {approval && (
            <a class="command-line" dir="ltr" data-opens href={hrefOf('approvals', { id: approval.id })}>
              <code>
                <Revealed text={clip(approval.command ?? approval.tool, COMMAND_PREVIEW_UNITS)} isCode />
              </code>
            </a>
          )}
        </div>
      </article>
    </>
  );
}

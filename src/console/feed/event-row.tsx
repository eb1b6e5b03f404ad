import { clip } from '../../domain/text.ts';
import { Badge, ThreadLink, toneOf, WorklogLink } from '../components/labels.tsx';
import { LongText, Revealed } from '../components/text.tsx';
import { TimeOfDay } from '../components/time.tsx';
import { describeEvent } from './describe-event.ts';
import type { FeedEvent, FeedFilter } from './sources.ts';

const COMMAND_PREVIEW_UNITS = 200;

interface EventRowProps {
  readonly event: FeedEvent;
  readonly filter: FeedFilter;
  readonly heading: string | null;
}

/** The worklog or thread that a row is about, unless the whole list is about it. */
function Subject({ event: { type, taskId, threadId }, filter }: Omit<EventRowProps, 'heading'>) {
  if (threadId && type !== 'ENTRY_ADDED') return filter.threadId ? null : <ThreadLink id={threadId} />;
  return taskId && !filter.taskId ? <WorklogLink id={taskId} /> : null;
}

export function EventRow({ event, filter, heading }: EventRowProps) {
  const { label, summary, quote } = describeEvent(event);
  const { entry, approval } = event;
  return (
    <>
      {heading && <h3 class="day">{heading}</h3>}
      <article class="event" data-row data-tone={toneOf(label)} tabIndex={-1}>
        <TimeOfDay at={event.at} />
        <Badge label={label} />
        <div class="event-body">
          <p class="meta">
            <Subject event={event} filter={filter} />
            {entry && <span title={`Hash ${entry.hash}`}>#{entry.number}</span>}
            {entry?.agent && <bdi>{entry.agent}</bdi>}
            {summary && <span>{summary}</span>}
            {quote && <bdi class="quote">{quote}</bdi>}
          </p>
          {entry?.title && (
            <p class="text strong" dir="auto">
              {entry.title}
            </p>
          )}
          {entry && <LongText text={entry.content} isRoomy={Boolean(filter.taskId)} />}
          {approval && (
            <code class="command-line" dir="ltr">
              <Revealed text={clip(approval.command ?? approval.tool, COMMAND_PREVIEW_UNITS)} isCode />
            </code>
          )}
        </div>
      </article>
    </>
  );
}

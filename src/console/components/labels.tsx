import { hrefOf } from '../state/route.ts';
import { Icon } from './icon.tsx';
import { Revealed } from './text.tsx';

const LABELS_BY_TONE = {
  good: ['CLOSE', 'COMPLETED', 'DONE', 'APPROVED', 'BINDING'],
  busy: ['PROGRESS', 'ACTIVE', 'RUNNING', 'PROCEED'],
  marked: ['START', 'SUMMARY', 'SUPERSEDE'],
  waiting: ['ASKED', 'PENDING', 'CLARIFY', 'YOLO'],
  bad: ['ERROR', 'FAILED', 'REJECTED', 'ABANDONED', 'DELETED'],
};

export const toneOf = (label: string) =>
  Object.entries(LABELS_BY_TONE).find(([, labels]) => labels.includes(label))?.[0] ?? 'plain';

const wordFor = (label: string) => (label === 'YOLO' ? label : label[0] + label.slice(1).toLowerCase());

/** A status, kind or outcome, in its colour. */
export const Badge = ({ label }: { label: string }) => (
  <span class="badge" data-tone={toneOf(label)}>
    {wordFor(label)}
  </span>
);

const linkTo =
  (section: 'worklogs' | 'threads', noun: string) =>
  ({ id }: { id: string }) => (
    <a class="subject" href={hrefOf(section, { id })} title={`${noun} ${id}`}>
      <Icon name={section} />
      <bdi>
        <Revealed text={id} />
      </bdi>
    </a>
  );

export const WorklogLink = linkTo('worklogs', 'Worklog');
export const ThreadLink = linkTo('threads', 'Thread');

import { hrefOf } from '../state/route.ts';
import { Icon } from './icon.tsx';
import { Revealed } from './text.tsx';

const LABELS_BY_TONE = {
  good: ['CLOSE', 'COMPLETED', 'DONE', 'APPROVED', 'BINDING'],
  busy: ['PROGRESS', 'ACTIVE', 'RUNNING', 'PROCEED', 'WORKING'],
  marked: ['START', 'SUMMARY', 'SUPERSEDE'],
  waiting: ['ASKED', 'PENDING', 'CLARIFY', 'YOLO', 'QUESTION', 'WAITING', 'LOCKED'],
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

const UUID = /([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** What a thread or worklog goes by. An id serves if someone chose it, and a UUID does not. */
export function nameOf(id: string, title: string | null | undefined): string {
  const start = UUID.exec(id)?.[1];
  return title ?? (start ? `Untitled (${start})` : id);
}

const linkTo =
  (section: 'worklogs' | 'threads', noun: string) =>
  ({ id, title }: { id: string; title?: string | null }) => (
    <a class="subject" href={hrefOf(section, { id })} title={`${noun} ${id}`}>
      <Icon name={section} />
      <bdi>{title ?? <Revealed text={nameOf(id, null)} />}</bdi>
    </a>
  );

export const WorklogLink = linkTo('worklogs', 'Worklog');
export const ThreadLink = linkTo('threads', 'Thread');

export const Tagged = ({ icon, text }: { icon: 'repository' | 'branch'; text: string | null | undefined }) =>
  text ? (
    <span class="tagged" title={icon}>
      <Icon name={icon} />
      <bdi>
        <Revealed text={text} />
      </bdi>
    </span>
  ) : null;

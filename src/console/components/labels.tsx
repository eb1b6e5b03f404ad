import { oneLine, shorten } from '../../domain/text.ts';
import type {
  ThreadNameFragment,
  WorklogNameFragment,
  WorklogSummaryFragment,
} from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import { Icon } from './icon.tsx';
import { Revealed } from './text.tsx';

const LABELS_BY_TONE = {
  good: ['CLOSE', 'COMPLETED', 'DONE', 'APPROVED', 'BINDING', 'ANSWERED'],
  busy: ['PROGRESS', 'ACTIVE', 'RUNNING', 'PROCEED', 'WORKING', 'CLAIMED'],
  marked: ['START', 'SUMMARY', 'SUPERSEDE', 'MESSAGE'],
  waiting: ['ASKED', 'PENDING', 'CLARIFY', 'YOLO', 'QUESTION', 'WAITING', 'LOCKED', 'HOLD', 'PUBLISHES'],
  bad: ['ERROR', 'FAILED', 'REJECTED', 'ABANDONED', 'DELETED', 'STOPPED', 'DESTROYS'],
};

export const toneOf = (label: string) =>
  Object.entries(LABELS_BY_TONE).find(([, labels]) => labels.includes(label))?.[0] ?? 'plain';

export const wordsFor = (label: string) =>
  label === 'YOLO' ? label : label[0] + label.slice(1).toLowerCase().replaceAll('_', ' ');

/** A status, kind or outcome, in its colour. */
export const Badge = ({ label, tone = toneOf(label) }: { label: string; tone?: string }) => (
  <span class="badge" data-tone={tone}>
    {wordsFor(label)}
  </span>
);

const UUID = /([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const LONGEST_NAME = 100;

/** One short line, as a title can be a pasted log. An id serves if someone chose it, and a UUID does not. */
export function nameOf(id: string, title: string | null | undefined): string {
  const start = UUID.exec(id)?.[1];
  return shorten(oneLine(title ?? (start ? `Untitled (${start})` : id)), LONGEST_NAME);
}

/** The worklog of a thread's present task. */
export const worklogOf = ({ ledger, worklog }: ThreadNameFragment) => (ledger ? ledger.worklog : worklog);

// A task has one name: its worklog's title, or else its goal.
export const threadName = (thread: ThreadNameFragment) =>
  nameOf(worklogOf(thread)?.taskId ?? thread.threadId, worklogOf(thread)?.title ?? thread.title);
export const worklogName = ({ taskId, title, ledger }: WorklogNameFragment) =>
  nameOf(taskId, title ?? ledger?.goal);

/** A recorded worklog stays active until its conversation ends, so its thread says more about it. */
export const standingOf = ({ status, recorded, ledger }: WorklogSummaryFragment) =>
  (status === 'ACTIVE' && recorded && ledger?.status === 'ACTIVE' && ledger.thread?.state) || status;

const linkTo =
  (section: 'worklogs' | 'threads', noun: string) =>
  ({ id, name = nameOf(id, null) }: { id: string; name?: string }) => (
    <a class="subject" href={hrefOf(section, { id })} title={`${noun} ${id}`}>
      <Icon name={section} />
      <bdi>{name === id ? <Revealed text={name} /> : name}</bdi>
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

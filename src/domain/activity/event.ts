import type { ApprovalStatus } from '../gate/approval.ts';
import type { Outcome } from '../ledger/decide.ts';
import type { LedgerStatus } from '../ledger/ledger.ts';
import type { WorklogStatus } from '../worklog/worklog.ts';
import type { Bookmark } from './cursor.ts';

export const EVENT_TYPES = [
  'WORKLOG_CREATED',
  'ENTRY_ADDED',
  'WORKLOG_CLOSED',
  'WORKLOG_REOPENED',
  'WORKLOG_DELETED',
  'WORKLOG_UPDATED',
  'WORKLOG_CLAIMED',
  'WORKLOG_RELEASED',
  'TURN_RESOLVED',
  'LEDGER_CHANGED',
  'APPROVAL_CHANGED',
  'YOLO_CHANGED',
  'GATE_POLICY_CHANGED',
  'THREAD_DELETED',
  'KEY_CHANGED',
  'CLAIM_RENEWED',
  'CLAIM_EXPIRED',
  'TASK_REGISTERED',
  'THREAD_CHANGED',
  'QUESTION_CHANGED',
  'MESSAGE_SENT',
  'MESSAGE_DELIVERED',
  'HOLD_CHANGED',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** The actor of what happens because time has passed, such as an expiry. */
export const CLOCK = 'clock';

/** An event points at its subject and holds none of its text, so deleting a worklog empties replays too. */
export interface Event extends Bookmark {
  readonly type: EventType;
  readonly at: number;
  readonly actor: string;
  /** By its own word. Null for ENTRY_ADDED, whose entry names it. */
  readonly agent: string | null;
  /** For the events of a claim. */
  readonly claimGeneration: number | null;
  readonly taskId: string | null;
  readonly threadId: string | null;
  readonly worklogId: string | null;
  readonly ledgerId: string | null;
  readonly approvalId: string | null;
  /** The question or message that it concerns. */
  readonly subjectId: string | null;
  readonly outcome: Outcome | null;
  readonly reason: string | null;
  /** Just after the event: of its card if it has one, else of its ledger, worklog, thread or question. */
  readonly status: string | null;
  /** The size of the subject's text, by which a feed bounds what it loads at once. */
  readonly bytes: number;
}

/** An event's `status`, under the subject that it belongs to. */
export function statusesIn({ type, status, approvalId, ledgerId }: Event) {
  const isOwn = approvalId === null && type !== 'THREAD_CHANGED' && type !== 'QUESTION_CHANGED';
  return {
    approval: approvalId === null ? null : (status as ApprovalStatus | null),
    ledger: isOwn && ledgerId !== null ? (status as LedgerStatus | null) : null,
    worklog: isOwn && ledgerId === null ? (status as WorklogStatus | null) : null,
  };
}

export type EventDraft = Pick<Event, 'type' | 'actor'> & Partial<Omit<Event, keyof Bookmark | 'at'>>;

/** Null leaves a field unfiltered. */
export interface EventFilter {
  readonly types: readonly EventType[] | null;
  readonly taskId: string | null;
  readonly threadId: string | null;
}

export const EVERY_EVENT: EventFilter = { types: null, taskId: null, threadId: null };

export const matches = (filter: EventFilter, event: Event) =>
  (filter.types === null || filter.types.includes(event.type)) &&
  (filter.taskId === null || filter.taskId === event.taskId) &&
  (filter.threadId === null || filter.threadId === event.threadId);

/** A deletion may give a worklog's events another task id. */
export const withTaskName = (event: Event, worklogId: string | null, taskId: string | null): Event =>
  event.worklogId === worklogId && event.taskId && event.taskId !== taskId ? { ...event, taskId } : event;

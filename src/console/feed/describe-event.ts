import { toneOf, wordsFor } from '../components/labels.tsx';
import { timeOfDay } from '../components/time.tsx';
import type { ApprovalStatus } from '../generated/graphql.ts';
import type { FeedEvent } from './sources.ts';

export interface Description {
  readonly label: string;
  /** By default, the label's. */
  readonly tone?: string;
  /** What happened, in the server's or the console's words. */
  readonly summary?: string | null;
  /** What an agent or a person wrote. */
  readonly quote?: string | null;
}

const CARD_STATUSES: readonly ApprovalStatus[] = ['PENDING', 'APPROVED', 'REJECTED', 'USED'];
const UTC_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/;

/** An event from version 0.1 has the card's status only in its reason. */
function describeCardChange({ approvalStatus, reason, actor }: FeedEvent): Description {
  const status = approvalStatus ?? CARD_STATUSES.find((name) => reason?.includes(name));
  if (!status) return { label: 'CARD', summary: reason };
  return { label: status === 'PENDING' ? 'ASKED' : status, summary: `by ${actor}` };
}

export function describeEvent(event: FeedEvent): Description {
  const { entry, reason, actor, agent, question, message, detail } = event;
  switch (event.type) {
    case 'ENTRY_ADDED':
      return { label: entry?.recorded ?? entry?.kind ?? 'ENTRY', tone: toneOf(entry?.kind ?? '') };
    case 'WORKLOG_CREATED':
      return { label: 'WORKLOG', summary: 'created' };
    case 'WORKLOG_CLOSED':
      return { label: 'WORKLOG', summary: `${event.worklogStatus?.toLowerCase() ?? 'closed'} by ${actor}` };
    case 'WORKLOG_REOPENED':
      return { label: 'WORKLOG', summary: `reopened by ${actor}` };
    case 'WORKLOG_UPDATED':
      return { label: 'WORKLOG', summary: 'updated' };
    case 'WORKLOG_CLAIMED':
      return { label: 'CLAIM', summary: `taken by ${agent ?? actor}` };
    case 'WORKLOG_RELEASED':
      return { label: 'CLAIM', summary: `released by ${agent ?? actor}` };
    case 'CLAIM_RENEWED':
      return { label: 'CLAIM', summary: `renewed by ${agent ?? actor}` };
    case 'CLAIM_EXPIRED':
      return { label: 'CLAIM', summary: agent ? `of ${agent} expired` : 'expired' };
    case 'TASK_REGISTERED':
      return { label: 'TASK', summary: `registered by ${actor}` };
    case 'THREAD_CHANGED':
      return detail && 'state' in detail
        ? { label: detail.state, summary: detail.stopReason && wordsFor(detail.stopReason) }
        : { label: 'THREAD' };
    case 'QUESTION_CHANGED': {
      const status = detail && 'questionStatus' in detail ? detail.questionStatus : 'OPEN';
      return { label: status === 'OPEN' ? 'QUESTION' : status, quote: question?.text };
    }
    case 'MESSAGE_SENT':
      return { label: 'MESSAGE', summary: `sent by ${actor}`, quote: message?.text };
    case 'MESSAGE_DELIVERED':
      return { label: 'MESSAGE', summary: 'delivered', quote: message?.text };
    case 'HOLD_CHANGED':
      return { label: 'HOLD', summary: reason };
    case 'WORKLOG_DELETED':
      return { label: 'DELETED', summary: `worklog deleted by ${actor}` };
    case 'THREAD_DELETED':
      return { label: 'DELETED', summary: `thread deleted by ${actor}` };
    case 'TURN_RESOLVED':
      return { label: event.outcome ?? 'TURN', summary: reason };
    case 'LEDGER_CHANGED':
      return { label: 'LEDGER', summary: 'updated' };
    case 'APPROVAL_CHANGED':
      return describeCardChange(event);
    case 'KEY_CHANGED':
      return { label: 'KEY', quote: reason };
    case 'GATE_POLICY_CHANGED':
      return { label: 'POLICY', summary: `set by ${actor}`, quote: reason };
    case 'YOLO_CHANGED':
      return { label: 'YOLO', summary: reason?.replace(UTC_TIME, timeOfDay) };
  }
}

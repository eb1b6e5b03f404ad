import type { Thread } from '../ledger/thread.ts';
import { quoted } from '../text.ts';
import type { Approval, ApprovalStatus } from './approval.ts';
import type { Classification } from './classifier/classify-command.ts';
import { openWindow } from './yolo.ts';

export const VERDICTS = ['ALLOW', 'ASK', 'DENY', 'DEFER'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface GateFacts {
  readonly thread: Thread;
  /** The thread's unexpired cards for this very call. */
  readonly cards: readonly Approval[];
  readonly classification: Classification;
  readonly sensitive: boolean;
  readonly callId: string | null;
  readonly now: number;
}

export interface Ruling {
  readonly verdict: Verdict;
  readonly reason: string;
  /** The card that the verdict rests on. An ASK without one needs a new card. */
  readonly card: Approval | null;
}

/** The gate's table. The first row that fits decides. */
export function rule({ thread, cards, classification, sensitive, callId, now }: GateFacts): Ruling {
  const card = (status: ApprovalStatus, fits: (card: Approval) => boolean = () => true) =>
    cards.find((candidate) => candidate.status === status && fits(candidate)) ?? null;
  const approved =
    card('USED', (used) => callId !== null && used.usedByCallId === callId) ?? card('APPROVED');
  const rejected = card('REJECTED', (refused) => refused.decidedAtPersonTurn === thread.personTurns);

  if (now < thread.lockedUntil) {
    const reason = 'Tools are off until the user answers the clarifying question.';
    return { verdict: 'DENY', reason, card: null };
  }
  if (approved) {
    return { verdict: 'ALLOW', reason: `${approved.decidedBy} approved this call.`, card: approved };
  }
  if (rejected) {
    const note = rejected.note === null ? '.' : `: ${quoted(rejected.note)}`;
    return { verdict: 'DENY', reason: `${rejected.decidedBy} rejected this call${note}`, card: rejected };
  }
  if (classification.class === 'GIT_WRITE' || classification.class === 'OPAQUE') {
    return { verdict: 'ASK', reason: classification.reason, card: card('PENDING') };
  }
  if (openWindow(thread.yolo, now) && !thread.yoloSuspended) {
    return { verdict: 'ALLOW', reason: 'A YOLO window is open.', card: null };
  }
  if (sensitive && classification.class !== 'GIT_READ') {
    return { verdict: 'ASK', reason: 'The caller marked this call as sensitive.', card: card('PENDING') };
  }
  return {
    verdict: 'DEFER',
    reason: "The gate has no objection; the harness's own policy decides.",
    card: null,
  };
}

/** Whether acting on a ruling stores something: a new card, a card's use, or the turn that waits on it. */
export const changesState = ({ verdict, card }: Ruling, thread: Thread) =>
  verdict === 'ASK' ? !card || card.turnId !== thread.latestTurnId : card?.status === 'APPROVED';

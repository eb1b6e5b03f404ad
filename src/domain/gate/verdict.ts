import { quoted } from '../text.ts';
import { type Approval, type ApprovalStatus, type GateRequest, newCard } from './approval.ts';
import type { Classification } from './classifier/classify-command.ts';
import { openWindow, type ThreadGate } from './thread-gate.ts';

export type Verdict = 'ALLOW' | 'ASK' | 'DENY' | 'DEFER';

export interface GateFacts extends GateRequest {
  readonly thread: ThreadGate;
  /** The thread's unexpired cards for this exact call. */
  readonly cards: readonly Approval[];
  readonly classification: Classification;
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

/** The card that a ruling makes, spends, or moves to the current turn. Null if there is nothing to store. */
export function changedCard(
  { verdict, reason, card }: Ruling,
  facts: GateFacts,
  { newId, actor, ttlMs }: { newId: () => string; actor: string; ttlMs: number },
): Approval | null {
  const { thread, callId, now } = facts;
  const turnId = thread.latestTurnId;
  if (card?.status === 'APPROVED') return { ...card, status: 'USED', usedByCallId: callId };
  if (verdict !== 'ASK') return null;
  if (card) return card.turnId === turnId ? null : { ...card, turnId };
  const times = { createdAt: now, expiresAt: now + ttlMs };
  return newCard(facts, { id: newId(), reason: reason.toWellFormed(), requestedBy: actor, turnId, ...times });
}

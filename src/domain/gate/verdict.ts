import { quoted } from '../text.ts';
import { type Approval, type ApprovalStatus, UNDECIDED } from './approval.ts';
import type { CardText } from './card-text.ts';
import type { Classification } from './classifier/classify-command.ts';
import { type GatePolicy, needOf } from './policy.ts';
import { isLocked, openWindow, type ThreadGate } from './thread-gate.ts';
import { argumentsHashOf, fingerprintOf, type GateRequest } from './tool-call.ts';

export type Verdict = 'ALLOW' | 'ASK' | 'DENY' | 'DEFER';

export interface GateFacts extends GateRequest {
  readonly thread: ThreadGate;
  readonly policy: GatePolicy;
  /** The thread's unexpired cards that have this call's fingerprint. */
  readonly cards: readonly Approval[];
  readonly classification: Classification;
  readonly now: number;
}

export interface Ruling {
  readonly verdict: Verdict;
  /** The model reads this, so it never says how a card is approved. */
  readonly reason: string;
  /** The card that the verdict rests on. An ASK without one needs a new card. */
  readonly card: Approval | null;
  /** The card is made only once the caller asks again with its report. */
  readonly needsReport?: boolean;
  /** The harness may put the question to the person itself. */
  readonly askAtPrompt?: boolean;
}

export const LOCKED: Ruling = {
  verdict: 'DENY',
  reason: 'Tools are off until the user answers the clarifying question.',
  card: null,
};

const withNote = (sentence: string, { note }: Approval) =>
  note === null ? `${sentence}.` : `${sentence}: ${quoted(note)}`;

/** The cards that bear on a call. A rejection holds for every agent in the thread, an approval for one. */
function cardsFor({ cards, call, subagent, callId, thread }: GateFacts) {
  const argumentsHash = cards.length > 0 && argumentsHashOf(call);
  const find = (status: ApprovalStatus, fits: (card: Approval) => boolean) =>
    cards.find((card) => card.status === status && card.argumentsHash === argumentsHash && fits(card)) ??
    null;
  const isOwn = (card: Approval) => card.subagent === subagent;
  const isRetry = (card: Approval) => isOwn(card) && callId !== null && card.usedByCallId === callId;
  return {
    approved: find('USED', isRetry) ?? find('APPROVED', isOwn),
    rejected: find('REJECTED', (card) => card.decidedAtPersonTurn === thread.personTurns),
    pending: find('PENDING', isOwn),
  };
}

/** The gate's table. The first row that fits decides. */
export function rule(facts: GateFacts): Ruling {
  const { thread, now } = facts;
  const { need, reason } = needOf(facts);
  const { approved, rejected, pending } = cardsFor(facts);

  if (isLocked(thread, now)) return LOCKED;
  if (need === 'FORBIDDEN') return { verdict: 'DENY', reason, card: null };
  if (approved) {
    return {
      verdict: 'ALLOW',
      reason: withNote(`${approved.decidedBy} approved this call`, approved),
      card: approved,
    };
  }
  if (rejected) {
    return {
      verdict: 'DENY',
      reason: withNote(`${rejected.decidedBy} rejected this call`, rejected),
      card: rejected,
    };
  }
  if (need === 'PERSON') return ask(facts, reason, pending);
  if (openWindow(thread.yolo, now) && !thread.yoloSuspended) {
    return { verdict: 'ALLOW', reason: 'A YOLO window is open.', card: null };
  }
  if (need === 'PERSON_OR_YOLO') return ask(facts, reason, pending);
  return { verdict: 'DEFER', reason, card: null };
}

function ask(facts: GateFacts, reason: string, card: Approval | null): Ruling {
  const { canReport, report, canPrompt, callId, policy, classification } = facts;
  const needsReport = !card && canReport && !report;
  // Whoever sits at the harness may be no operator, so changes to the gate itself always wait for one.
  const mayPrompt = policy.decideAtPrompt && !classification.changesGate;
  const askAtPrompt = canPrompt && callId !== null && mayPrompt && !needsReport;
  return { verdict: 'ASK', reason, card, needsReport, askAtPrompt };
}

export const needsNewCard = ({ verdict, card, needsReport }: Ruling) =>
  verdict === 'ASK' && !card && !needsReport;

export function newCard(
  { call, threadId, agent, subagent, callId, thread, now }: GateFacts,
  { askAtPrompt }: Ruling,
  { text, id, actor, ttlMs }: { text: CardText; id: string; actor: string; ttlMs: number },
): Approval {
  return {
    ...text,
    ...UNDECIDED,
    id,
    threadId,
    fingerprint: fingerprintOf(call),
    argumentsHash: argumentsHashOf(call),
    agent,
    subagent,
    requestedBy: actor,
    turnId: thread.latestTurnId,
    promptCallId: askAtPrompt ? callId : null,
    createdAt: now,
    expiresAt: now + ttlMs,
  };
}

/** The ruling's card once it is spent, or moved to this turn and prompt. Null if it stays as it is. */
export function changedCard({ callId, thread }: GateFacts, { card, askAtPrompt }: Ruling): Approval | null {
  if (card?.status === 'APPROVED') return { ...card, status: 'USED', usedByCallId: callId };
  if (card?.status !== 'PENDING') return null;
  const turnId = thread.latestTurnId;
  const promptCallId = askAtPrompt ? callId : card.promptCallId;
  return turnId === card.turnId && promptCallId === card.promptCallId
    ? null
    : { ...card, turnId, promptCallId };
}

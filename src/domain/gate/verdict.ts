import { isDeepStrictEqual } from 'node:util';
import { quoted } from '../text.ts';
import { type Approval, type ApprovalStatus, UNDECIDED } from './approval.ts';
import type { CardText } from './card-text.ts';
import type { Classification } from './classifier/classify-command.ts';
import { type GatePolicy, needOf } from './policy.ts';
import { holdReason, isLocked, openWindow, type ThreadGate } from './thread-gate.ts';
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
  /** A card is made, refreshed or spent only once the caller asks again with its report. */
  readonly needsReport?: boolean;
  /** The harness may put the question to the person itself. */
  readonly askAtPrompt?: boolean;
  /** An operator holds the thread. A caller remembers that, for when the gate is away. */
  readonly held?: boolean;
  /** An approved card that shows what the call no longer does. The new card replaces it. */
  readonly outdated?: Approval | null;
}

/** The denial of every call in a thread that is held or locked; null if it is neither. */
export function toolsOff(thread: ThreadGate, now: number): Ruling | null {
  if (thread.hold) return { verdict: 'DENY', reason: holdReason(thread.hold), card: null, held: true };
  if (!isLocked(thread, now)) return null;
  return {
    verdict: 'DENY',
    reason: 'Tools are off until the user answers the clarifying question.',
    card: null,
  };
}

const withNote = (sentence: string, { note }: Approval) =>
  note === null ? `${sentence}.` : `${sentence}: ${quoted(note)}`;

/** The cards that bear on a call. A rejection holds for every agent in the thread, an approval for one. */
function cardsFor({ cards, call, subagent, callId, thread, canReport, reportHash }: GateFacts) {
  const argumentsHash = cards.length > 0 && argumentsHashOf(call);
  const find = (status: ApprovalStatus, fits: (card: Approval) => boolean) =>
    cards.find((card) => card.status === status && card.argumentsHash === argumentsHash && fits(card)) ??
    null;
  const isOwn = (card: Approval) => card.subagent === subagent;
  const isRetry = (card: Approval) => isOwn(card) && callId !== null && card.usedByCallId === callId;
  // A caller that can report must show that nothing has changed. Of any other, nothing more can be known.
  const covers = ({ purpose }: Approval) =>
    purpose.reportHash === null || (reportHash === null ? !canReport : reportHash === purpose.reportHash);
  return {
    approved: find('USED', isRetry) ?? find('APPROVED', (card) => isOwn(card) && covers(card)),
    outdated: find('APPROVED', (card) => isOwn(card) && !covers(card)),
    rejected: find('REJECTED', (card) => card.decidedAtPersonTurn === thread.personTurns),
    pending: find('PENDING', isOwn),
  };
}

const ONLY_GIT = /^(?:git|cd|cat|echo|printf|head|tail|true)$/;

/** ALLOW skips a harness's own prompt. A grant speaks only for git, so any other program is left to the harness. */
export function permit(card: Approval, { classification }: GateFacts): Ruling {
  if (!card.grantedBy)
    return { verdict: 'ALLOW', reason: withNote(`${card.decidedBy} approved this call`, card), card };
  const isOnlyGit =
    card.purpose.report?.exact && classification.commands.every(({ program }) => ONLY_GIT.test(program));
  const reason = `${card.decidedBy} approved such git writes ahead.`;
  return { verdict: isOnlyGit ? 'ALLOW' : 'DEFER', reason, card };
}

/** The gate's table. The first row that fits decides. */
export function rule(facts: GateFacts): Ruling {
  const { thread, now } = facts;
  const { need, reason } = needOf(facts);
  const { approved, rejected, ...open } = cardsFor(facts);

  const denial = toolsOff(thread, now);
  if (denial) return denial;
  if (need === 'FORBIDDEN') return { verdict: 'DENY', reason, card: null };
  if (approved) return permit(approved, facts);
  if (rejected) {
    return {
      verdict: 'DENY',
      reason: withNote(`${rejected.decidedBy} rejected this call`, rejected),
      card: rejected,
    };
  }
  if (need === 'PERSON') return ask(facts, reason, open);
  if (openWindow(thread.yolo, now) && !thread.yoloSuspended) {
    return { verdict: 'ALLOW', reason: 'A YOLO window is open.', card: null };
  }
  if (need === 'PERSON_OR_YOLO') return ask(facts, reason, open);
  return { verdict: 'DEFER', reason, card: null };
}

function ask(
  facts: GateFacts,
  reason: string,
  { pending: card, outdated }: Record<'pending' | 'outdated', Approval | null>,
): Ruling {
  const { canReport, report, canPrompt, callId, policy, classification } = facts;
  const needsReport = canReport && !report;
  // Whoever sits at the harness may be no operator, so changes to the gate itself always wait for one.
  const mayPrompt = policy.decideAtPrompt && !classification.changesGate;
  const askAtPrompt = canPrompt && callId !== null && mayPrompt && !needsReport;
  return { verdict: 'ASK', reason: card?.reason ?? reason, card, needsReport, askAtPrompt, outdated };
}

/** Whether the ruling makes a card, refreshes a pending one whose report or turn has changed, or may use a run's grant. */
export function needsText(
  { reportHash, thread, run }: GateFacts,
  { verdict, card, needsReport }: Ruling,
): boolean {
  if (verdict !== 'ASK' || needsReport) return false;
  if (!card) return true;
  // A caller that sends no report must not wipe the one on the card.
  if (reportHash === null && card.purpose.reportHash !== null) return false;
  return run !== null || reportHash !== card.purpose.reportHash || card.turnId !== thread.latestTurnId;
}

const awaitedUntil = ({ waitSeconds, now }: GateFacts, { askAtPrompt }: Ruling) =>
  waitSeconds === null || askAtPrompt ? null : now + waitSeconds * 1000;

const OUTDATED = 'The branch, files or commits changed after this call was approved, so it asks again.';

export function newCard(
  facts: GateFacts,
  ruling: Ruling,
  { text, id, actor, ttlMs }: { text: CardText; id: string; actor: string; ttlMs: number },
): Approval {
  const { call, threadId, agent, subagent, callId, thread, now } = facts;
  const { askAtPrompt, outdated } = ruling;
  return {
    ...text,
    reason: outdated ? `${text.reason} ${OUTDATED}` : text.reason,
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
    awaitedUntil: awaitedUntil(facts, ruling),
    createdAt: now,
    expiresAt: now + ttlMs,
  };
}

/** The ruling's card once it is spent, or moved to this turn, prompt and wait. Null if it stays as it is. */
export function changedCard(facts: GateFacts, ruling: Ruling): Approval | null {
  const { callId, thread } = facts;
  const { card, askAtPrompt, needsReport } = ruling;
  if (card?.status === 'APPROVED') return { ...card, status: 'USED', usedByCallId: callId };
  if (card?.status !== 'PENDING') return null;
  const moved = {
    turnId: needsReport ? card.turnId : thread.latestTurnId,
    promptCallId: askAtPrompt ? callId : card.promptCallId,
    awaitedUntil: awaitedUntil(facts, ruling),
  };
  const isSame = Object.entries(moved).every(([field, value]) => card[field as keyof typeof moved] === value);
  return isSame ? null : { ...card, ...moved };
}

/** A pending card with new text, as its next revision. Null if it would read the same. */
export function refreshedCard(card: Approval, { reason, purpose }: CardText): Approval | null {
  const { revision } = card.purpose;
  if (isDeepStrictEqual({ ...purpose, revision }, card.purpose)) return null;
  return { ...card, reason, purpose: { ...purpose, revision: revision + 1 } };
}

import { Refusal } from '../errors.ts';

export const APPROVAL_STATUSES = ['PENDING', 'APPROVED', 'REJECTED', 'EXPIRED', 'USED'] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

/** A card in one of these reads as EXPIRED once its time is up, whether or not that is stored yet. */
export const OPEN_STATUSES: readonly ApprovalStatus[] = ['PENDING', 'APPROVED'];

export interface ToolCall {
  readonly tool: string;
  readonly command: string | null;
  readonly arguments: string | null;
  readonly cwd: string | null;
}

/** What the agent's machine says about its repository. The server cannot check any of it. */
export type Report = Readonly<Record<'repository' | 'branch' | 'diffstat' | 'commits', string | null>>;

/** What a call is for, as it stood when its card was made. */
export interface Purpose {
  /** The goal of the thread's ledger. */
  readonly task: string | null;
  /** The person's latest request. */
  readonly request: string | null;
  /** Every git write in the call. */
  readonly writes: readonly string[];
  readonly report: Report | null;
}

export const NO_PURPOSE: Purpose = { task: null, request: null, writes: [], report: null };

/** A card: one tool call that waits for a person. Its call has secrets masked, and its hashes do not. */
export interface Approval extends ToolCall {
  readonly id: string;
  readonly threadId: string;
  readonly fingerprint: string;
  readonly argumentsHash: string;
  readonly agent: string | null;
  /** Only this subagent can spend it. Null: only the main agent can. */
  readonly subagent: string | null;
  readonly reason: string;
  readonly purpose: Purpose;
  readonly status: ApprovalStatus;
  readonly requestedBy: string;
  /** The latest turn that asked for it. */
  readonly turnId: string | null;
  /** The call for which the harness was told to show its own prompt. */
  readonly promptCallId: string | null;
  readonly decidedBy: string | null;
  readonly decidedAt: number | null;
  readonly decidedAtPrompt: boolean;
  /** The thread's `personTurns` when it was decided. */
  readonly decidedAtPersonTurn: number | null;
  readonly note: string | null;
  readonly usedByCallId: string | null;
  readonly createdAt: number;
  readonly expiresAt: number;
}

/** What a turn needs to know of a card that is pending, or approved and not yet used. */
export type OpenCard = ToolCall & Pick<Approval, 'id' | 'status' | 'turnId' | 'note' | 'decidedAt'>;

export const UNDECIDED = {
  status: 'PENDING',
  decidedBy: null,
  decidedAt: null,
  decidedAtPrompt: false,
  decidedAtPersonTurn: null,
  note: null,
  usedByCallId: null,
} as const;

export const asOf = (card: Approval, now: number): Approval =>
  OPEN_STATUSES.includes(card.status) && now >= card.expiresAt ? { ...card, status: 'EXPIRED' } : card;

export interface Decision {
  readonly approve: boolean;
  readonly note: string | null;
  readonly by: string;
  readonly personTurns: number;
  readonly now: number;
  readonly ttlMs: number;
}

const decided = (card: Approval, { approve, note, by, personTurns, now, ttlMs }: Decision): Approval => ({
  ...card,
  status: approve ? 'APPROVED' : 'REJECTED',
  decidedBy: by,
  decidedAt: now,
  decidedAtPersonTurn: personTurns,
  note,
  expiresAt: now + ttlMs,
});

export function decideCard(card: Approval, decision: Decision): Approval {
  const { status } = asOf(card, decision.now);
  if (status !== 'PENDING') {
    throw new Refusal(
      'CONFLICT',
      `The card is already ${status}; only a PENDING one can be decided. The agent gets a new card by asking again.`,
    );
  }
  return decided(card, decision);
}

/**
 * Records an answer at the harness's prompt; null if it changes nothing. An agent's key reports it, so it
 * must allow nothing: a yes goes straight to USED, and an operator's rejection stands. The prompt has no
 * time limit, so an expired card takes the answer too.
 */
export function decideCardAtPrompt(card: Approval, decision: Decision): Approval | null {
  if (card.status === 'USED' || card.status === 'REJECTED') return null;
  const answered = { ...decided(card, { ...decision, note: card.note }), decidedAtPrompt: true };
  return decision.approve ? { ...answered, status: 'USED' } : answered;
}

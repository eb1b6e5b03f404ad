import { Refusal } from '../errors.ts';
import type { AgentProcess } from '../ledger/thread.ts';
import type { Risk } from './classifier/classification.ts';
import type { RepositoryReport } from './report.ts';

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

/** What a call is for and what it would do, as of the card's latest revision. */
export interface Purpose {
  /** Counts from 1. A pending card gets a new one when it is asked for again and something has changed. */
  readonly revision: number;
  /** The goal of the thread's ledger. */
  readonly task: string | null;
  /** The person's latest request. */
  readonly request: string | null;
  /** Every git write in the call. */
  readonly writes: readonly string[];
  readonly risk: Risk;
  readonly warnings: readonly string[];
  /** A passing test run, and what changed after it. */
  readonly tests: string | null;
  readonly report: RepositoryReport | null;
  /** Of the report as it was sent. An approval covers only a call whose report has the same hash. */
  readonly reportHash: string | null;
}

export const GRANTED_WRITES = ['COMMIT', 'PUSH'] as const;
export type GrantedWrite = (typeof GRANTED_WRITES)[number];

export interface GrantTerms {
  readonly repository: string;
  readonly branch: string;
  readonly allows: readonly GrantedWrite[];
  /** The person named the branch, so pushes to it are covered even if it is the default branch. */
  readonly namesBranch: boolean;
  /** It was ended before its time. */
  readonly ended: boolean;
}

/** An approval of later commits and pushes (see grant.ts), kept on the card that gave it. A run's lasts until that card's `expiresAt`. */
export type Grant = GrantTerms &
  (
    | { readonly scope: 'TURN' }
    | {
        readonly scope: 'RUN';
        readonly tokenHash: string;
        readonly process: AgentProcess;
        /** The agent key that was made for the run, if it needed one. */
        readonly keyId: string | null;
      }
  );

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
  /** Until when its caller said that it would wait. Null if it did not say. */
  readonly awaitedUntil: number | null;
  /** What the person approved ahead on this card. */
  readonly grant?: Grant | undefined;
  /** The card whose grant let this call through. */
  readonly grantedBy?: string | undefined;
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

/** Nobody waits for the open card any more, so an approval runs nothing until the agent asks again. */
export const hasLostCaller = (card: Approval, now: number) =>
  OPEN_STATUSES.includes(asOf(card, now).status) && card.awaitedUntil !== null && now >= card.awaitedUntil;

export interface CardDecision {
  readonly approve: boolean;
  readonly note: string | null;
  readonly by: string;
  readonly personTurns: number;
  readonly now: number;
  readonly ttlMs: number;
}

const decided = (card: Approval, { approve, note, by, personTurns, now, ttlMs }: CardDecision): Approval => ({
  ...card,
  status: approve ? 'APPROVED' : 'REJECTED',
  decidedBy: by,
  decidedAt: now,
  decidedAtPersonTurn: personTurns,
  note,
  expiresAt: now + ttlMs,
});

/** `seen` is the revision that the person read, if their client says. `forbidden` is why the policy now denies the call. */
export function decideCard(
  card: Approval,
  decision: CardDecision,
  { seen, forbidden }: { seen: number | null; forbidden: string | null },
): Approval {
  const { status } = asOf(card, decision.now);
  if (status !== 'PENDING') {
    throw new Refusal(
      'CONFLICT',
      `The card is already ${status}; only a PENDING one can be decided. The agent gets a new card by asking again.`,
      { reason: 'NOT_PENDING' },
    );
  }
  if (decision.approve && forbidden) {
    throw new Refusal('CONFLICT', `${forbidden} Reject the card, or remove the rule first.`, {
      reason: 'DENIED',
    });
  }
  if (decision.approve && seen !== null && seen !== card.purpose.revision) {
    throw new Refusal(
      'CONFLICT',
      'The card has changed since it was read. Read it again before approving it.',
      { reason: 'STALE_VERSION' },
    );
  }
  return decided(card, decision);
}

/**
 * Records an answer at the harness's prompt; null if it changes nothing. An agent's key reports it, so it
 * must allow nothing: a yes goes straight to USED, and an operator's rejection stands. The prompt has no
 * time limit, so an expired card takes the answer too.
 */
export function decideCardAtPrompt(card: Approval, decision: CardDecision): Approval | null {
  if (card.status === 'USED' || card.status === 'REJECTED') return null;
  const answered = { ...decided(card, { ...decision, note: card.note }), decidedAtPrompt: true };
  return decision.approve ? { ...answered, status: 'USED' } : answered;
}

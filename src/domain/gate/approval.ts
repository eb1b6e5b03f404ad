import { hash } from 'node:crypto';
import { Refusal } from '../errors.ts';
import { identifier, isBlank, type Maybe, optionalLine, verbatim } from '../input.ts';

export const APPROVAL_STATUSES = ['PENDING', 'APPROVED', 'REJECTED', 'EXPIRED', 'USED'] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

/** The statuses that time ends. EXPIRED itself is never stored, so no restart can miss or undo it. */
export const EXPIRING_STATUSES: readonly ApprovalStatus[] = ['PENDING', 'APPROVED'];

export interface ToolCall {
  readonly tool: string;
  readonly command: string | null;
  readonly arguments: string | null;
  readonly cwd: string | null;
}

/** A card: one tool call that waits for a person. */
export interface Approval extends ToolCall {
  readonly id: string;
  readonly threadId: string;
  readonly fingerprint: string;
  readonly agent: string | null;
  readonly reason: string;
  readonly status: ApprovalStatus;
  readonly requestedBy: string;
  /** The latest turn that asked for it. */
  readonly turnId: string | null;
  readonly decidedBy: string | null;
  readonly decidedAt: number | null;
  /** The thread's `personTurns` when it was decided. */
  readonly decidedAtPersonTurn: number | null;
  readonly note: string | null;
  readonly usedByCallId: string | null;
  readonly createdAt: number;
  readonly expiresAt: number;
}

export type ToolCallInput = { readonly tool: string } & {
  readonly [K in 'command' | 'arguments' | 'cwd']?: Maybe<string>;
};

export function readToolCall(input: ToolCallInput): ToolCall {
  const exact = (field: string, text: Maybe<string>) =>
    text == null || isBlank(text) ? null : verbatim(field, text, 'textBytes');
  return {
    tool: identifier('tool', input.tool),
    command: exact('command', input.command),
    arguments: exact('arguments', input.arguments),
    cwd: optionalLine('cwd', input.cwd, 'pathCharacters'),
  };
}

/** Equal within a thread exactly for "the same call". Nothing is normalised: the person approved these bytes. */
export const fingerprintOf = (call: ToolCall) =>
  hash(
    'sha256',
    JSON.stringify([call.tool, call.cwd, call.command, call.command === null ? call.arguments : null]),
  );

export const asOf = (card: Approval, now: number): Approval =>
  EXPIRING_STATUSES.includes(card.status) && now >= card.expiresAt ? { ...card, status: 'EXPIRED' } : card;

export interface CardDecision {
  readonly approve: boolean;
  readonly note: string | null;
  readonly by: string;
  readonly personTurns: number;
  readonly now: number;
  readonly ttlMs: number;
}

export function decideCard(
  card: Approval,
  { approve, note, by, personTurns, now, ttlMs }: CardDecision,
): Approval {
  const { status } = asOf(card, now);
  if (status !== 'PENDING') {
    throw new Refusal(
      'CONFLICT',
      `The card is already ${status}; only a PENDING one can be decided. The agent gets a new card by asking again.`,
    );
  }
  return {
    ...card,
    status: approve ? 'APPROVED' : 'REJECTED',
    decidedBy: by,
    decidedAt: now,
    decidedAtPersonTurn: personTurns,
    note,
    expiresAt: now + ttlMs,
  };
}

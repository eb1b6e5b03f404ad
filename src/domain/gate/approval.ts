import { hash } from 'node:crypto';
import { Refusal } from '../errors.ts';
import {
  agentName,
  identifier,
  isBlank,
  type Maybe,
  optionalIdentifier,
  optionalLine,
  verbatim,
} from '../input.ts';

export const APPROVAL_STATUSES = ['PENDING', 'APPROVED', 'REJECTED', 'EXPIRED', 'USED'] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

/** A card in one of these statuses reads as EXPIRED once its time is up. */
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

/** What a turn needs to know of a card that is pending, or approved and not yet used. */
export type OpenCard = ToolCall & Pick<Approval, 'id' | 'status' | 'turnId' | 'note' | 'decidedAt'>;

export interface GateInput extends Partial<Record<'command' | 'arguments' | 'cwd', Maybe<string>>> {
  readonly threadId: string;
  readonly tool: string;
  readonly agent?: Maybe<string>;
  readonly sensitive?: Maybe<boolean>;
  readonly callId?: Maybe<string>;
}

export type GateRequest = ReturnType<typeof readGateRequest>;

export function readGateRequest(input: GateInput) {
  const exact = (field: string, text: Maybe<string>) =>
    text == null || isBlank(text) ? null : verbatim(field, text, 'textBytes');
  const call: ToolCall = {
    tool: identifier('tool', input.tool),
    command: exact('command', input.command),
    arguments: exact('arguments', input.arguments),
    cwd: optionalLine('cwd', input.cwd, 'pathCharacters'),
  };
  return {
    call,
    threadId: identifier('threadId', input.threadId),
    agent: agentName(input.agent),
    callId: optionalIdentifier('callId', input.callId),
    sensitive: input.sensitive ?? false,
  };
}

/** Identifies a call within its thread. Nothing is normalised, because the person approved these bytes. */
export const fingerprintOf = (call: ToolCall) =>
  hash(
    'sha256',
    JSON.stringify([call.tool, call.cwd, call.command, call.command === null ? call.arguments : null]),
  );

export const newCard = (
  { call, threadId, agent }: GateRequest,
  made: Pick<Approval, 'id' | 'reason' | 'requestedBy' | 'turnId' | 'createdAt' | 'expiresAt'>,
): Approval => ({
  ...call,
  ...made,
  threadId,
  agent,
  fingerprint: fingerprintOf(call),
  status: 'PENDING',
  decidedBy: null,
  decidedAt: null,
  decidedAtPersonTurn: null,
  note: null,
  usedByCallId: null,
});

export const asOf = (card: Approval, now: number): Approval =>
  EXPIRING_STATUSES.includes(card.status) && now >= card.expiresAt ? { ...card, status: 'EXPIRED' } : card;

export function decideCard(
  card: Approval,
  { approve, note, by }: { approve: boolean; note: string | null; by: string },
  { personTurns, now, ttlMs }: { personTurns: number; now: number; ttlMs: number },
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

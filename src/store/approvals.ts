import {
  type Approval,
  type ApprovalStatus,
  EXPIRING_STATUSES,
  type OpenCard,
  type ToolCall,
} from '../domain/gate/approval.ts';
import type { Range } from '../domain/paging.ts';
import type { Scope } from './database.ts';
import type { Approval as ApprovalModel, Prisma } from './generated/sqlite/client.ts';
import { inRange, keyedBy, select, sql, withNumbers } from './rows.ts';

/** A turn's context has no room for more cards than this, or for more of each call. */
const LISTED_CALLS = 50;
const LISTED_CHARACTERS = 500;

const toApproval = ({ mindId: _mindId, position: _position, bytes: _bytes, ...card }: ApprovalModel) =>
  withNumbers(card) as Approval;

export const bytesOf = (call: ToolCall) =>
  Buffer.byteLength(call.command ?? '') + Buffer.byteLength(call.arguments ?? '');

export async function findApprovals(
  { db, mindId }: Scope,
  ids: readonly string[],
): Promise<Map<string, Approval>> {
  const rows = await db.approval.findMany({ where: { mindId, id: { in: [...ids] } } });
  return keyedBy('id', rows.map(toApproval));
}

export async function findApprovalSizes({ db, mindId }: Scope, ids: readonly string[]) {
  const where = { mindId, id: { in: [...ids] } };
  return keyedBy('id', await db.approval.findMany({ where, select: { id: true, bytes: true } }));
}

interface CallName {
  readonly threadId: string;
  readonly fingerprint: string;
  readonly now: number;
}

/** The unexpired cards for each call, newest first. */
export async function findLiveCards(
  scope: Scope,
  calls: readonly CallName[],
): Promise<Map<CallName, Approval[]>> {
  const items = scope.dialect.items(
    calls.map((call, index) => [index, call.threadId, call.fingerprint, call.now]),
  );
  const rows = await select<ApprovalModel & { call: number }>(
    scope,
    sql`SELECT CAST(value->>0 AS INTEGER) AS "call", a.* FROM ${items} CROSS JOIN "Approval" a
        WHERE a."mindId" = ${scope.mindId} AND a."threadId" = value->>1 AND a."fingerprint" = value->>2
          AND a."expiresAt" > CAST(value->>3 AS BIGINT)`,
  );
  const cards = calls.map((): Approval[] => []);
  for (const { call, ...row } of rows.sort((a, b) => Number(b.position) - Number(a.position))) {
    cards[call]?.push(toApproval(row));
  }
  return new Map(calls.map((call, index) => [call, cards[index] ?? []]));
}

/** The thread's pending and approved cards, oldest first, with the start of each call. */
export function listOpenCards(scope: Scope, threadId: string, now: number): Promise<OpenCard[]> {
  const characters = sql`CAST(${LISTED_CHARACTERS} AS INTEGER)`;
  return select<OpenCard>(
    scope,
    sql`SELECT "id", "status", "turnId", "note", "decidedAt", "tool", "cwd",
          substr("command", 1, ${characters}) AS "command", substr("arguments", 1, ${characters}) AS "arguments"
        FROM "Approval"
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "expiresAt" > ${now}
          AND "status" IN ('PENDING', 'APPROVED')
        ORDER BY "position" LIMIT ${LISTED_CALLS}`,
  );
}

interface ApprovalFilter {
  readonly threadId: string | null;
  readonly status: ApprovalStatus | null;
  readonly now: number;
}

function hasStatus(status: ApprovalStatus | null, now: number): Prisma.ApprovalWhereInput {
  if (status === null) return {};
  if (status === 'EXPIRED') return { status: { in: [...EXPIRING_STATUSES] }, expiresAt: { lte: now } };
  return EXPIRING_STATUSES.includes(status) ? { status, expiresAt: { gt: now } } : { status };
}

export async function listApprovalIds(
  { db, mindId }: Scope,
  { threadId, status, now }: ApprovalFilter,
  range: Range,
) {
  const rows = await db.approval.findMany({
    ...inRange(range, { mindId, threadId: threadId ?? undefined, ...hasStatus(status, now) }),
    select: { id: true, position: true },
  });
  return rows.map(withNumbers);
}

export async function insertApproval({ db, mindId }: Scope, card: Approval, position: number): Promise<void> {
  await db.approval.create({
    data: { ...card, mindId, position, bytes: bytesOf(card) },
    select: { id: true },
  });
}

/** The call on a card never changes. */
export async function updateApproval({ db, mindId }: Scope, card: Approval): Promise<void> {
  const { id, status, turnId, decidedBy, decidedAt, decidedAtPersonTurn, note, usedByCallId, expiresAt } =
    card;
  await db.approval.updateMany({
    where: { mindId, id },
    data: { status, turnId, decidedBy, decidedAt, decidedAtPersonTurn, note, usedByCallId, expiresAt },
  });
}

import {
  APPROVAL_STATUSES,
  type Approval,
  type ApprovalStatus,
  OPEN_STATUSES,
  type OpenCard,
  type ToolCall,
} from '../domain/gate/approval.ts';
import type { Range } from '../domain/paging.ts';
import type { Scope } from './database.ts';
import { direction, empty, join, keyedBy, type Row, select, sql, withNumbers } from './rows.ts';

/** A turn's context has no room for more cards than this, or for more of each call. */
const LISTED_CALLS = 50;
const LISTED_CHARACTERS = 500;

type ApprovalRow = Row<'Approval'> & { readonly mindId: number };

const newestFirst = (a: ApprovalRow, b: ApprovalRow) => b.position - a.position;

function toApproval({ mindId: _mindId, position: _position, bytes: _bytes, ...card }: ApprovalRow): Approval {
  const { awaitedUntil = null, grant, grantedBy, ...purpose } = JSON.parse(card.purpose ?? '');
  return {
    ...card,
    status: card.status as ApprovalStatus,
    argumentsHash: card.argumentsHash ?? '',
    purpose,
    awaitedUntil,
    grant,
    grantedBy,
  };
}

/** Fields that need no index share the JSON column. */
function toRow({ purpose, awaitedUntil, grant, grantedBy, ...card }: Approval) {
  return {
    ...card,
    purpose: JSON.stringify({ ...purpose, awaitedUntil, grant, grantedBy }),
    bytes: bytesOf({ ...card, purpose }),
  };
}

export const bytesOf = (card: ToolCall & Partial<Pick<Approval, 'purpose'>>) =>
  [card.command, card.arguments, JSON.stringify(card.purpose)].reduce(
    (sum, text) => sum + Buffer.byteLength(text ?? ''),
    0,
  );

export async function findApprovals(
  { db, mindId }: Scope,
  ids: readonly string[],
): Promise<Map<string, Approval>> {
  const rows = await db.approval.findMany({ where: { mindId, id: { in: [...ids] } } });
  return keyedBy('id', rows.map(withNumbers).map(toApproval));
}

export async function findPromptedCard(
  scope: Scope,
  threadId: string,
  callId: string,
): Promise<Approval | null> {
  const rows = await select<ApprovalRow>(
    scope,
    sql`SELECT * FROM "Approval"
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "promptCallId" = ${callId}`,
  );
  return rows.sort(newestFirst).map(toApproval)[0] ?? null;
}

/** The cards on which a person approved the rest of a turn, or still could. Inside a JSON string, these quotes would be escaped. */
export async function listGrantingCards(scope: Scope, threadId: string, turnId: string): Promise<Approval[]> {
  const rows = await select<ApprovalRow>(
    scope,
    sql`SELECT * FROM "Approval"
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "status" IN ('PENDING', 'APPROVED', 'USED', 'EXPIRED')
          AND "turnId" = ${turnId} AND ("status" = 'PENDING' OR "purpose" LIKE '%"grant":{%')`,
  );
  return rows.sort(newestFirst).map(toApproval);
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
  const rows = await select<ApprovalRow & { call: number }>(
    scope,
    sql`SELECT CAST(value->>0 AS INTEGER) AS "call", a.* FROM ${items} CROSS JOIN "Approval" a
        WHERE a."mindId" = ${scope.mindId} AND a."threadId" = value->>1 AND a."fingerprint" = value->>2
          AND a."expiresAt" > CAST(value->>3 AS BIGINT)`,
  );
  const cards = calls.map((): Approval[] => []);
  for (const { call, ...row } of rows.sort(newestFirst)) {
    cards[call]?.push(toApproval(row));
  }
  return new Map(calls.map((call, index) => [call, cards[index] ?? []]));
}

/** The main agent's pending and approved cards, the first to expire first, with the start of each call. */
export function listOpenCards(scope: Scope, threadId: string, now: number): Promise<OpenCard[]> {
  const characters = sql`CAST(${LISTED_CHARACTERS} AS INTEGER)`;
  return select<OpenCard>(
    scope,
    sql`SELECT "id", "status", "turnId", "note", "decidedAt", "tool", "cwd",
          substr("command", 1, ${characters}) AS "command", substr("arguments", 1, ${characters}) AS "arguments"
        FROM "Approval"
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "expiresAt" > ${now}
          AND "status" IN ('PENDING', 'APPROVED') AND "subagent" IS NULL
        ORDER BY "expiresAt", "position" LIMIT ${LISTED_CALLS}`,
  );
}

export const hasRejectedCard = async ({ db, mindId }: Scope, threadId: string, turnId: string | null) =>
  (await db.approval.findFirst({
    where: { mindId, threadId, turnId, status: 'REJECTED' },
    select: { id: true },
  })) !== null;

/** Open cards whose time is up. */
export async function listOverdueCardIds(scope: Scope, now: number, limit: number): Promise<string[]> {
  const rows = await select<Pick<ApprovalRow, 'id'>>(
    scope,
    sql`SELECT "id" FROM "Approval"
        WHERE "mindId" = ${scope.mindId} AND "status" IN (${join([...OPEN_STATUSES])}) AND "expiresAt" <= ${now} LIMIT ${limit}`,
  );
  return rows.map(({ id }) => id);
}

/** The worklog that the card's first event names. For a new card, the one that its thread's last ledger event names. */
export async function taskOfCard(scope: Scope, { id, threadId }: Approval) {
  const { mindId } = scope;
  const [task] = await select<{ worklogId: string; taskId: string }>(
    scope,
    sql`SELECT w."id" AS "worklogId", w."taskId" FROM "Worklog" w
        WHERE w."mindId" = ${mindId} AND w."taskId" || '' IS NOT NULL AND w."id" = COALESCE(
          (SELECT "worklogId" FROM "Event" WHERE "mindId" = ${mindId}
            AND "position" = (SELECT "position" FROM "Approval" WHERE "mindId" = ${mindId} AND "id" = ${id})),
          (SELECT "worklogId" FROM "Event" WHERE "mindId" = ${mindId} AND "position" = (
            SELECT MAX("position") FROM "Event"
            WHERE "mindId" = ${mindId} AND "threadId" = ${threadId} AND "type" = 'LEDGER_CHANGED')))`,
  );
  return task;
}

/** By the stored status. */
interface ApprovalFilter {
  readonly threadId?: string | undefined;
  readonly status?: ApprovalStatus | undefined;
}

/**
 * A thread's cards are read as one index range per status. With an index on the thread alone, PostgreSQL
 * would also walk that one in search of a rare status.
 */
export function listApprovalIds(scope: Scope, { threadId, status }: ApprovalFilter, range: Range) {
  const ordered = sql`ORDER BY "position" ${direction(range)} LIMIT ${range.take}`;
  const statuses = threadId !== undefined && !status ? APPROVAL_STATUSES : [status];
  const ranges = statuses.map(
    (status) => sql`SELECT * FROM (
      SELECT "id", "position" FROM "Approval"
      WHERE "mindId" = ${scope.mindId} AND "position" > ${range.above} AND "position" < ${range.below}
        ${threadId === undefined ? empty : sql`AND "threadId" = ${threadId}`}
        ${status === undefined ? empty : sql`AND "status" = ${status}`}
      ${ordered}) AS cards`,
  );
  return select<Pick<ApprovalRow, 'id' | 'position'>>(scope, sql`${join(ranges, ' UNION ALL ')} ${ordered}`);
}

export async function countApprovals({ db, mindId }: Scope, { threadId = '', status }: ApprovalFilter) {
  const rows = await db.approvalCount.findMany({
    where: { mindId, threadId, status },
    select: { count: true },
  });
  return rows.reduce((sum, { count }) => sum + count, 0);
}

export async function insertApproval({ db, mindId }: Scope, card: Approval, position: number): Promise<void> {
  await db.approval.create({
    data: { ...toRow(card), mindId, position },
    select: { id: true },
  });
}

/** The call on a card never changes. */
export async function updateApproval({ db, mindId }: Scope, card: Approval): Promise<void> {
  const { id, status, turnId, promptCallId, usedByCallId, expiresAt } = card;
  const { decidedBy, decidedAt, decidedAtPrompt, decidedAtPersonTurn, note } = card;
  const decision = { decidedBy, decidedAt, decidedAtPrompt, decidedAtPersonTurn, note };
  const { reason, purpose, bytes } = toRow(card);
  await db.approval.updateMany({
    where: { mindId, id },
    data: { status, turnId, promptCallId, usedByCallId, expiresAt, ...decision, reason, purpose, bytes },
  });
}

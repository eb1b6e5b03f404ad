import { DEFAULT_POLICY, type GatePolicy } from '../domain/gate/policy.ts';
import { newThreadGate, type ThreadGate } from '../domain/gate/thread-gate.ts';
import type { Scope } from './database.ts';
import { type Row, raw, select, sql, texts } from './rows.ts';
import { holdOf } from './thread-codec.ts';
import { touchThread } from './threads.ts';
import type { Transaction } from './transaction.ts';

/** What a tool call needs to know to count as a sign of life. */
export type Pulse = Pick<Row<'Thread'>, 'state' | 'lastSeenAt' | 'hasNotices'>;

const COLUMNS = [
  'threadId',
  'latestTurnId',
  'personTurns',
  'lockedUntil',
  'cardsUntil',
  'yoloSuspended',
  'yoloOpenedBy',
  'yoloOpenedAt',
  'yoloExpiresAt',
  'state',
  'lastSeenAt',
  'hasNotices',
  'hold',
] as const;
const SELECTED = raw(COLUMNS.map((name) => `t."${name}"`).join(', '));

type GateRow = Pick<Row<'Thread'>, (typeof COLUMNS)[number]>;

function toThreadGate(row: GateRow): ThreadGate {
  const { threadId, latestTurnId, personTurns, lockedUntil, yoloSuspended, cardsUntil } = row;
  const { yoloOpenedBy: openedBy, yoloOpenedAt: openedAt, yoloExpiresAt: expiresAt } = row;
  const yolo = openedBy === null || openedAt === null ? null : { threadId, openedBy, openedAt, expiresAt };
  return {
    threadId,
    latestTurnId,
    personTurns,
    lockedUntil,
    yoloSuspended,
    hold: holdOf(row),
    yolo,
    cardsUntil,
  };
}

const toPolicy = (json: string | null | undefined): GatePolicy =>
  json ? { ...DEFAULT_POLICY, ...JSON.parse(json) } : DEFAULT_POLICY;

export const newGate = (threadId: string) => ({
  thread: newThreadGate(threadId),
  policy: DEFAULT_POLICY,
  pulse: null as Pulse | null,
});

/** Each thread's state with the mind's policy. Every tool call reads them, so it is one statement. */
export async function findGates(scope: Scope, threadIds: readonly string[]) {
  const rows = await select<Pick<Row<'Mind'>, 'gatePolicy'> & (GateRow | { threadId: null })>(
    scope,
    sql`SELECT m."gatePolicy", ${SELECTED} FROM "Mind" m
        LEFT JOIN "Thread" t ON t."mindId" = ${scope.mindId} AND t."threadId" IN (${texts(scope, threadIds)})
        WHERE m."id" = ${scope.mindId}`,
  );
  const policy = toPolicy(rows[0]?.gatePolicy);
  const gates = new Map(threadIds.map((threadId) => [threadId, { ...newGate(threadId), policy }]));
  for (const row of rows) {
    if (row.threadId !== null) gates.set(row.threadId, { thread: toThreadGate(row), policy, pulse: row });
  }
  return gates;
}

export const threadGateOf = async (scope: Scope, threadId: string) =>
  ((await findGates(scope, [threadId])).get(threadId) ?? newGate(threadId)).thread;

export async function policyOf(scope: Scope): Promise<GatePolicy> {
  const query = sql`SELECT "gatePolicy" FROM "Mind" WHERE "id" = ${scope.mindId}`;
  return toPolicy((await select<Pick<Row<'Mind'>, 'gatePolicy'>>(scope, query))[0]?.gatePolicy);
}

export async function savePolicy({ db, mindId }: Scope, policy: GatePolicy): Promise<void> {
  await db.mind.updateMany({ where: { id: mindId }, data: { gatePolicy: JSON.stringify(policy) } });
}

/** Writes only the gate's own columns. Call it after recording the event, which moves the thread up its list. */
export async function saveThreadGate(tx: Transaction, { threadId, yolo, cardsUntil }: ThreadGate) {
  await touchThread(tx, threadId);
  await tx.db.$executeRaw`
    UPDATE "Thread" SET "cardsUntil" = ${cardsUntil}, "yoloOpenedBy" = ${yolo?.openedBy ?? null},
      "yoloOpenedAt" = ${yolo?.openedAt ?? null}, "yoloExpiresAt" = ${yolo?.expiresAt ?? null}
    WHERE "mindId" = ${tx.mindId} AND "threadId" = ${threadId}`;
}

const overdueWindows = ({ mindId }: Scope, now: number, limit: number) => sql`
  SELECT "threadId" FROM "Thread"
  WHERE "mindId" = ${mindId} AND "yoloOpenedBy" IS NOT NULL AND "yoloExpiresAt" <= ${now} LIMIT ${limit}`;

export const hasOverdueWindows = async (scope: Scope, now: number) =>
  (await select(scope, overdueWindows(scope, now, 1))).length > 0;

/** Closes YOLO windows whose time is up, and gives their threads. It is no activity in them. */
export const closeOverdueWindows = (tx: Transaction, limit: number) =>
  select<Pick<Row<'Thread'>, 'threadId'>>(
    tx,
    sql`UPDATE "Thread" SET "yoloOpenedBy" = NULL, "yoloOpenedAt" = NULL, "yoloExpiresAt" = NULL
        WHERE "mindId" = ${tx.mindId} AND "threadId" IN (${overdueWindows(tx, tx.now, limit)}) RETURNING "threadId"`,
  );

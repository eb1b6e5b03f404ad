import { z } from 'zod';
import {
  ACTION_STATES,
  LEDGER_STATUSES,
  type Ledger,
  type LedgerStatus,
  SOURCES,
  STEP_STATUSES,
} from '../domain/ledger/ledger.ts';
import { type Conversation, newConversation } from '../domain/ledger/thread.ts';
import type { Standing } from '../domain/ledger/thread-state.ts';
import type { Range } from '../domain/paging.ts';
import { folded } from '../domain/worklog/search-terms.ts';
import type { Scope } from './database.ts';
import { yieldAfter } from './round-robin.ts';
import { inRange, keyedBy, type Row, select, sql, texts, withNumbers } from './rows.ts';
import { decodeStanding, decodeThread } from './thread-codec.ts';
import { selectThreads } from './threads.ts';

const text = z.string();
const columns = z.object({
  id: text,
  threadId: text,
  status: z.enum(LEDGER_STATUSES),
  version: z.number(),
  createdAt: z.number(),
  updatedAt: z.number(),
});
const action = z.object({
  text,
  source: z.enum(SOURCES),
  passage: text.nullable(),
  isCourtesy: z.literal(true).exactOptional(),
  state: z.enum(ACTION_STATES),
  turnsAside: z.number(),
  boundTurnId: text.nullable(),
  unfinishedTurnId: text.nullable(),
});
const body = z.object({
  goal: text.nullable(),
  steps: z.array(
    z.object({ text, status: z.enum(STEP_STATUSES), result: text.nullable(), key: text.optional() }),
  ),
  action: action.nullable(),
  findings: z.array(text),
  openQuestions: z.array(text),
  clarificationPending: z.boolean(),
  supersededById: text.nullable(),
  link: z.object({ worklogId: text, taskId: text }).nullable(),
});

interface LedgerRow {
  readonly id: string;
  readonly body: string;
}

/** A corrupt row is returned, not thrown, so that it fails only those who asked for it in a shared query. */
function toLedger(row: LedgerRow): Ledger | Error {
  try {
    return Object.assign(columns.parse(row), body.parse(JSON.parse(row.body)));
  } catch {
    // The parser's own message would carry stored text into the log.
    return new Error(`The row of ledger ${row.id} is corrupt.`);
  }
}

export interface StoredConversation extends Conversation {
  /** Null if the thread was never stored. */
  readonly standing: Standing | null;
  /** When its last card expires. After that there is no need to look for cards. */
  readonly cardsUntil: number;
}

export const unstored = (threadId: string): StoredConversation => ({
  ...newConversation(threadId),
  standing: null,
  cardsUntil: 0,
});

const stored = (row: Row<'Thread'>, ledger: Ledger | null): StoredConversation => ({
  thread: decodeThread(row),
  ledger,
  standing: decodeStanding(row),
  cardsUntil: row.cardsUntil,
});

/** For what must work while the ledger cannot be read. */
export async function threadWithoutLedger(scope: Scope, threadId: string): Promise<StoredConversation> {
  const [row] = await selectThreads(scope, [threadId]);
  return row ? stored(row, null) : unstored(threadId);
}

/** One statement, so that the thread and its ledger are from the same moment. */
export async function findConversations(
  scope: Scope,
  threadIds: readonly string[],
): Promise<Map<string, StoredConversation | Error>> {
  const rows = await select<Row<'Thread'> & (LedgerRow | { id: null })>(
    scope,
    sql`SELECT t.*, l."id", l."status", l."version", l."createdAt", l."updatedAt", l."body"
        FROM "Thread" t LEFT JOIN "Ledger" l
          ON l."mindId" = t."mindId" AND l."threadId" = t."threadId" AND l."status" = 'ACTIVE'
        WHERE t."mindId" = ${scope.mindId} AND t."threadId" IN (${texts(scope, threadIds)})`,
  );
  return new Map(
    rows.map((row) => {
      const ledger = row.id === null ? null : toLedger(row);
      return [row.threadId, ledger instanceof Error ? ledger : stored(row, ledger)];
    }),
  );
}

export async function conversationOf(scope: Scope, threadId: string): Promise<StoredConversation> {
  const found = (await findConversations(scope, [threadId])).get(threadId);
  if (found instanceof Error) throw found;
  return found ?? unstored(threadId);
}

export async function findLedgers(
  scope: Scope,
  ids: readonly string[],
): Promise<Map<string, Ledger | Error>> {
  const rows = await select<Row<'Ledger'>>(
    scope,
    sql`SELECT * FROM "Ledger" WHERE "mindId" = ${scope.mindId} AND "id" IN (${texts(scope, ids)})`,
  );
  return new Map(rows.map((row) => [row.id, toLedger(row)]));
}

export async function findLedgerSizes({ db, mindId }: Scope, ids: readonly string[]) {
  const where = { mindId, id: { in: [...ids] } };
  return keyedBy('id', await db.ledger.findMany({ where, select: { id: true, bytes: true } }));
}

export async function findActiveLedgerIds(scope: Scope, threadIds: readonly string[]) {
  const rows = await select<Pick<Row<'Ledger'>, 'threadId' | 'id'>>(
    scope,
    sql`SELECT "threadId", "id" FROM "Ledger"
        WHERE "mindId" = ${scope.mindId} AND "status" = 'ACTIVE' AND "threadId" IN (${texts(scope, threadIds)})`,
  );
  return new Map(rows.map(({ threadId, id }) => [threadId, id]));
}

export async function listLinkedLedgerIds({ db, mindId }: Scope, worklogId: string): Promise<string[]> {
  const rows = await db.ledger.findMany({ where: { mindId, worklogId }, select: { id: true } });
  return rows.map((row) => row.id);
}

/** For each worklog, the id of the ledger that was linked to it last. */
export async function findLinkedLedgerIds(
  scope: Scope,
  worklogIds: readonly string[],
): Promise<Map<string, string>> {
  const rows = await select<{ worklogId: string; id: string | null }>(
    scope,
    sql`SELECT value->>0 AS "worklogId", (
          SELECT "id" FROM "Ledger" WHERE "mindId" = ${scope.mindId} AND "worklogId" = value->>0
          ORDER BY "linkPosition" DESC LIMIT 1
        ) AS "id"
        FROM ${scope.dialect.items(worklogIds.map((id) => [id]))}`,
  );
  return new Map(rows.flatMap(({ worklogId, id }) => (id === null ? [] : [[worklogId, id]])));
}

export interface LedgerFilter {
  readonly threadId: string | null;
  readonly status: LedgerStatus | null;
  /** Only those that are no longer active. */
  readonly ended?: boolean;
}

export async function listLedgerIds(
  { db, mindId }: Scope,
  { threadId, status, ended }: LedgerFilter,
  range: Range,
) {
  const rows = await db.ledger.findMany({
    ...inRange(range, {
      mindId,
      threadId: threadId ?? undefined,
      status: { equals: status ?? undefined, not: ended ? 'ACTIVE' : undefined },
    }),
    select: { id: true, position: true },
  });
  return rows.map(withNumbers);
}

const SEARCHED_AT_ONCE = 100;

/** The ledgers whose goal holds all the words. Goals have no index, so other calls are served between slices. */
export async function searchLedgerIds(
  scope: Scope,
  filter: LedgerFilter,
  words: readonly string[],
  range: Range,
) {
  const found: Awaited<ReturnType<typeof listLedgerIds>> = [];
  let rest = { ...range, take: SEARCHED_AT_ONCE };
  while (found.length < range.take) {
    const start = performance.now();
    const slice = await listLedgerIds(scope, filter, rest);
    const last = slice.at(-1);
    if (!last) break;
    const ledgers = await findLedgers(
      scope,
      slice.map(({ id }) => id),
    );
    for (const row of slice) {
      const ledger = ledgers.get(row.id);
      const goal = ledger instanceof Error ? '' : folded(ledger?.goal ?? '');
      if (words.every((word) => goal.includes(word))) found.push(row);
    }
    rest = { ...rest, [range.order === 'asc' ? 'above' : 'below']: last.position };
    await yieldAfter(start);
  }
  return found.slice(0, range.take);
}

export const ledgerBytes = (ledger: Ledger | null) =>
  ledger ? Buffer.byteLength(JSON.stringify(ledger)) : 0;

/** `position` orders the ledger among others if it is new, and among a worklog's ledgers if its link is. */
export async function saveLedger(
  { db, mindId }: Scope,
  before: Ledger | null,
  ledger: Ledger,
  position: number,
) {
  const json = JSON.stringify(body.parse(ledger));
  const worklogId = ledger.link?.worklogId ?? null;
  const data = {
    ...columns.parse(ledger),
    worklogId,
    linkPosition: worklogId === (before?.link?.worklogId ?? null) ? undefined : position,
    bytes: Buffer.byteLength(json),
    body: json,
  };
  if (before) await db.ledger.updateMany({ where: { mindId, id: ledger.id }, data });
  else await db.ledger.create({ data: { ...data, mindId, position }, select: { id: true } });
}

/** The latest ledgers that are linked to a worklog, or that a thread had before a position and linked to any. */
export async function listLedgerLinks(
  { db, mindId }: Scope,
  of: { worklogId: string } | { threadId: string; below: number },
  take: number,
) {
  const isByWorklog = 'worklogId' in of;
  const rows = await db.ledger.findMany({
    where: { mindId, ...(isByWorklog ? of : { threadId: of.threadId, position: { lt: of.below } }) },
    orderBy: isByWorklog ? { linkPosition: 'desc' } : { position: 'desc' },
    select: { threadId: true, worklogId: true, status: true, position: true },
    take,
  });
  return rows
    .map(withNumbers)
    .flatMap(({ worklogId, ...row }) => (worklogId === null ? [] : { ...row, worklogId }));
}

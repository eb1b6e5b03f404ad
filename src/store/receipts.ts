import type { Resolution } from '../domain/ledger/resolution.ts';
import type { DeletedWorklog } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { bulkInsert, type Row, type Sql, select, sql, texts } from './rows.ts';
import type { Chore } from './upkeep.ts';

/** Far longer than any client retries. A turn's receipt holds its whole context, so it must not stay for good. */
const KEPT_MS = 7 * 24 * 60 * 60_000;
/** A receipt has up to 16 KB. */
const CHUNK = 100;

interface Receipts {
  TURN: { readonly resolution: Resolution; readonly ledgerId: string | null };
  UPDATE: { readonly fingerprint: string; readonly ledgerId: string | null };
  /** Only that the fact was recorded. */
  FACT: null;
  /** The thread's work was offered to another, in the turn at `position`. It lasts as long as the thread. */
  OFFER: { readonly threadId: string; readonly position: number };
  /** A run whose end has had no event yet. Its key is the run's card. */
  RUN: null;
  /** Its name holds a hash of the task id in place of a thread's. */
  DELETE: Omit<DeletedWorklog, 'taskId'>;
}

export interface ReceiptName<Kind extends keyof Receipts> {
  readonly threadId: string;
  readonly kind: Kind;
  readonly key: string;
}

export async function findReceipt<Kind extends keyof Receipts>(
  scope: Scope,
  { threadId, kind, key }: ReceiptName<Kind>,
) {
  const [row] = await select<Pick<Row<'Receipt'>, 'body'>>(
    scope,
    sql`SELECT "body" FROM "Receipt"
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "kind" = ${kind} AND "key" = ${key}`,
  );
  return row ? (JSON.parse(row.body) as Receipts[Kind]) : null;
}

const saveReceipts = bulkInsert(
  'Receipt',
  { threadId: 'TEXT', kind: 'TEXT', key: 'TEXT', createdAt: 'BIGINT', body: 'TEXT' },
  { key: ['threadId', 'kind', 'key'], fixed: ['createdAt'] },
);

export const insertReceipt = <Kind extends keyof Receipts>(
  scope: Scope & { now: number },
  name: ReceiptName<Kind>,
  receipt: Receipts[Kind],
) => saveReceipts(scope, [{ ...name, createdAt: scope.now, body: JSON.stringify(receipt) }]);

/** Those of the keys under which the thread has recorded a fact. */
export async function findFactKeys(scope: Scope, threadId: string, keys: readonly string[]) {
  const rows = await select<Pick<Row<'Receipt'>, 'key'>>(
    scope,
    sql`SELECT "key" FROM "Receipt"
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "kind" = 'FACT' AND "key" IN (${texts(scope, keys)})`,
  );
  return new Set(rows.map((row) => row.key));
}

export const insertFactKeys = (scope: Scope & { now: number }, threadId: string, keys: readonly string[]) =>
  saveReceipts(
    scope,
    keys.map((key) => ({ threadId, kind: 'FACT', key, createdAt: scope.now, body: 'null' })),
  );

/** Returns whether more may be left. */
async function deleteChunk({ db, mindId }: Scope, where: Sql): Promise<boolean> {
  const deleted = await db.$executeRaw`
    DELETE FROM "Receipt" WHERE ("mindId", "threadId", "kind", "key") IN (
      SELECT "mindId", "threadId", "kind", "key" FROM "Receipt" WHERE "mindId" = ${mindId} AND ${where} LIMIT ${CHUNK})`;
  return deleted === CHUNK;
}

export const deleteReceiptsOf = (scope: Scope, threadId: string) =>
  deleteChunk(scope, sql`"threadId" = ${threadId} AND "kind" <> 'DELETE'`);

export const insertOffer = (scope: Scope & { now: number }, offeredId: string, offer: Receipts['OFFER']) =>
  insertReceipt(
    scope,
    { threadId: offeredId, kind: 'OFFER', key: `${offer.position} ${offer.threadId}` },
    offer,
  );

/** Release 0.2 forgot whose work an answered question had offered. It may be anyone's. */
export const UNKNOWN_THREAD = '';

/** Where a thread's work was, or may have been, offered. It is forgotten, since the caller erases those copies. */
export async function takeOffersOf(scope: Scope, threadId: string): Promise<Receipts['OFFER'][]> {
  const rows = await select<Pick<Row<'Receipt'>, 'body'>>(
    scope,
    sql`DELETE FROM "Receipt" WHERE "mindId" = ${scope.mindId} AND "threadId" IN (${threadId}, ${UNKNOWN_THREAD}) AND "kind" = 'OFFER'
        RETURNING "body"`,
  );
  return rows.map((row) => JSON.parse(row.body));
}

export const insertLiveRun = (scope: Scope & { now: number }, cardId: string) =>
  insertReceipt(scope, { threadId: '', kind: 'RUN', key: cardId }, null);

const LIVE_RUNS = sql`"threadId" = '' AND "kind" = 'RUN'`;

export async function listLiveRuns(scope: Scope): Promise<string[]> {
  const query = sql`SELECT "key" FROM "Receipt" WHERE "mindId" = ${scope.mindId} AND ${LIVE_RUNS}`;
  return (await select<Pick<Row<'Receipt'>, 'key'>>(scope, query)).map(({ key }) => key);
}

export const deleteLiveRun = (scope: Scope, cardId: string) =>
  deleteChunk(scope, sql`${LIVE_RUNS} AND "key" = ${cardId}`);

const expired = (now: number) => sql`"createdAt" < ${now - KEPT_MS} AND "kind" <> 'OFFER'`;

export const EXPIRE_RECEIPTS: Chore = {
  name: 'expire receipts',
  async isDue(scope, now) {
    const query = sql`SELECT 1 FROM "Receipt" WHERE "mindId" = ${scope.mindId} AND ${expired(now)} LIMIT 1`;
    return (await select(scope, query)).length > 0;
  },
  step: (tx) => deleteChunk(tx, expired(tx.now)),
};

/** Empties a thread's stored contexts that hold `text`, or with none all their words. A retry still gets its outcome. */
export async function eraseContexts(scope: Scope, threadId: string, text = ''): Promise<void> {
  const blank = text ? { context: '' } : { context: '', nextAction: null, question: null, notice: null };
  for (let after = ''; ; ) {
    const rows = await select<Row<'Receipt'>>(
      scope,
      sql`SELECT * FROM "Receipt"
          WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "kind" = 'TURN' AND "key" > ${after}
            AND "body" LIKE ${`%${text}%`} ORDER BY "key" LIMIT ${CHUNK}`,
    );
    const last = rows.at(-1);
    if (!last) return;
    const erased = rows.map((row) => {
      const receipt = JSON.parse(row.body) as Receipts['TURN'];
      return {
        ...row,
        body: JSON.stringify({ ...receipt, resolution: { ...receipt.resolution, ...blank } }),
      };
    });
    await saveReceipts(scope, erased);
    after = last.key;
  }
}

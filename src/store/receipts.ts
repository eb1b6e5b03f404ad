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
  /** Its name holds the task id in place of a thread's. */
  DELETE: DeletedWorklog;
}

export interface ReceiptName<Kind extends keyof Receipts> {
  readonly threadId: string;
  readonly kind: Kind;
  readonly key: string;
}

export async function findReceipt<Kind extends keyof Receipts>(
  { db, mindId }: Scope,
  name: ReceiptName<Kind>,
) {
  const row = await db.receipt.findUnique({ where: { mindId_threadId_kind_key: { ...name, mindId } } });
  return row && (JSON.parse(row.body) as Receipts[Kind]);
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

export const EXPIRE_RECEIPTS: Chore = {
  name: 'expire receipts',
  async isDue(scope, now) {
    const query = sql`SELECT 1 FROM "Receipt" WHERE "mindId" = ${scope.mindId} AND "createdAt" < ${now - KEPT_MS} LIMIT 1`;
    return (await select(scope, query)).length > 0;
  },
  step: (tx) => deleteChunk(tx, sql`"createdAt" < ${tx.now - KEPT_MS}`),
};

/** Empties the stored contexts of a thread that hold `text`. A retry still gets its first outcome. */
export async function eraseContexts(scope: Scope, threadId: string, text: string): Promise<void> {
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
        body: JSON.stringify({ ...receipt, resolution: { ...receipt.resolution, context: '' } }),
      };
    });
    await saveReceipts(scope, erased);
    after = last.key;
  }
}

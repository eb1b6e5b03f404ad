import type { Resolution } from '../domain/ledger/take-turn.ts';
import type { DeletedWorklog } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';

interface Receipts {
  TURN: { readonly resolution: Resolution; readonly ledgerId: string | null };
  UPDATE: { readonly fingerprint: string; readonly ledgerId: string | null };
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

export async function insertReceipt<Kind extends keyof Receipts>(
  { db, mindId, now }: Scope & { now: number },
  name: ReceiptName<Kind>,
  receipt: Receipts[Kind],
): Promise<void> {
  const data = { ...name, mindId, createdAt: now, body: JSON.stringify(receipt) };
  await db.receipt.create({ data, select: { mindId: true } });
}

// What closing or deleting a worklog does to the conversations that are linked to it.
import { RESULT_MARK } from '../../domain/ledger/context.ts';
import type { Ledger } from '../../domain/ledger/ledger.ts';
import type { Worklog } from '../../domain/worklog/worklog.ts';
import { findLedgers, listLinkedLedgerIds } from '../../store/ledgers.ts';
import { eraseContexts } from '../../store/receipts.ts';
import type { Transaction } from '../../store/transaction.ts';
import { ConversationWrite } from './conversation-write.ts';
import { storeLedger } from './ledger-changes.ts';

/** One at a time, since a ledger can be large. A corrupt one is passed over. */
async function* ledgersLinkedTo(tx: Transaction, worklogId: string): AsyncGenerator<Ledger> {
  for (const id of await listLinkedLedgerIds(tx, worklogId)) {
    const ledger = (await findLedgers(tx, [id])).get(id);
    if (ledger && !(ledger instanceof Error)) yield ledger;
  }
}

/** A go-ahead no longer binds to work that someone has closed. */
export async function endLinkedWork(tx: Transaction, actor: string, worklog: Worklog): Promise<void> {
  for await (const { status, threadId } of ledgersLinkedTo(tx, worklog.id)) {
    if (status !== 'ACTIVE') continue;
    const write = await ConversationWrite.begin(tx, actor, threadId);
    await write.apply({ type: 'WORKLOG_CLOSED', isAbandoned: worklog.status === 'ABANDONED' });
    await write.save();
  }
}

/** A deleted worklog's step results leave its ledgers too, and the contexts that quoted them. */
export async function forgetWorklog(tx: Transaction, actor: string, worklogId: string): Promise<void> {
  const threadIds = new Set<string>();
  for await (const ledger of ledgersLinkedTo(tx, worklogId)) {
    await storeLedger(tx, actor, ledger, {
      ...ledger,
      steps: ledger.steps.map((step) => ({ ...step, result: null })),
    });
    threadIds.add(ledger.threadId);
  }
  for (const threadId of threadIds) await eraseContexts(tx, threadId, RESULT_MARK);
}

import { isDeepStrictEqual } from 'node:util';
import { RESULT_MARK } from '../../domain/ledger/context.ts';
import { described } from '../../domain/ledger/hand-over.ts';
import { type Ledger, revised } from '../../domain/ledger/ledger.ts';
import { linkedEntries } from '../../domain/ledger/plan.ts';
import type { Conversation } from '../../domain/ledger/thread.ts';
import { pushCommand } from '../../domain/worklog/commands.ts';
import type { Scope } from '../../store/database.ts';
import { findLedgers, ledgerBytes, listLinkedLedgerIds, saveLedger } from '../../store/ledgers.ts';
import { eraseContexts } from '../../store/receipts.ts';
import { saveThread } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import { changeWorklog } from '../worklog/worklog-changes.ts';

/** Stores what changed, with its events. Returns the ledger at its new version. */
export async function storeConversation(
  tx: Transaction,
  actor: string,
  before: Conversation,
  after: Conversation,
): Promise<Ledger | null> {
  const earlier = before.ledger?.id === after.ledger?.id ? before.ledger : null;
  const ledger = after.ledger && (await storeLedger(tx, actor, earlier, after.ledger));
  const isUnchanged =
    isDeepStrictEqual(before.thread, after.thread) && isDeepStrictEqual(before.ledger, ledger);
  if (!isUnchanged) await saveThread(tx, described(after));
  return ledger;
}

/** For a reply or an update. A turn ends no steps: those that it takes over are in the worklog already. */
export async function storeProgress(
  tx: Transaction,
  actor: string,
  before: Conversation,
  after: Conversation,
) {
  const ledger = await storeConversation(tx, actor, before, after);
  if (ledger) await appendToLinkedWorklog(tx, actor, before.ledger, ledger);
  return ledger;
}

export async function storeLedger(
  tx: Transaction,
  actor: string,
  before: Ledger | null,
  after: Ledger,
): Promise<Ledger> {
  if (isDeepStrictEqual(before, after)) return after;
  const ledger = revised(before, after, tx.now);
  if (ledger.version !== before?.version) {
    const { id: ledgerId, threadId, status, link } = ledger;
    tx.record({
      type: 'LEDGER_CHANGED',
      actor,
      threadId,
      ledgerId,
      status,
      ...link,
      bytes: ledgerBytes(ledger),
    });
  }
  await saveLedger(tx, before, ledger, tx.head.position);
  return ledger;
}

/** A deleted worklog's step results leave its ledgers too, and the contexts that quoted them. */
export async function forgetWorklog(tx: Transaction, actor: string, worklogId: string): Promise<void> {
  const threadIds = new Set<string>();
  for (const id of await listLinkedLedgerIds(tx, worklogId)) {
    const ledger = (await findLedgers(tx, [id])).get(id);
    if (!ledger || ledger instanceof Error) continue;
    await storeLedger(tx, actor, ledger, {
      ...ledger,
      steps: ledger.steps.map((step) => ({ ...step, result: null })),
    });
    threadIds.add(ledger.threadId);
  }
  for (const threadId of threadIds) await eraseContexts(tx, threadId, RESULT_MARK);
}

async function appendToLinkedWorklog(tx: Transaction, actor: string, before: Ledger | null, ledger: Ledger) {
  const { link, threadId } = ledger;
  const entries = link ? linkedEntries(before, ledger) : [];
  // A deleted worklog stays deleted.
  if (!link || entries.length === 0 || (await findWorklogs(tx, [link.worklogId])).size === 0) return;
  const commands = entries.map((entry) => pushCommand({ ...entry, taskId: link.taskId }));
  await changeWorklog(tx, { actor, threadId, commands });
}

/** For a retried call, which answers with the ledger as it is now. */
export async function ledgerNamed(scope: Scope, id: string | null): Promise<Ledger | null> {
  const found = id === null ? null : (await findLedgers(scope, [id])).get(id);
  if (found instanceof Error) throw found;
  return found ?? null;
}

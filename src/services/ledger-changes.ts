import { isDeepStrictEqual } from 'node:util';
import { type Ledger, revised } from '../domain/ledger/ledger.ts';
import { linkedEntries } from '../domain/ledger/plan.ts';
import type { Conversation } from '../domain/ledger/thread.ts';
import { pushCommand } from '../domain/worklog/commands.ts';
import type { Scope } from '../store/database.ts';
import { findLedgers, ledgerBytes, saveLedger } from '../store/ledgers.ts';
import { saveThread } from '../store/threads.ts';
import type { Transaction } from '../store/transaction.ts';
import { findWorklogs } from '../store/worklogs.ts';
import { changeWorklog } from './worklog-changes.ts';

/** Stores what changed, with its events and linked entries. Returns the ledger at its new version. */
export async function storeConversation(
  tx: Transaction,
  actor: string,
  before: Conversation,
  after: Conversation,
): Promise<Ledger | null> {
  const earlier = before.ledger?.id === after.ledger?.id ? before.ledger : null;
  // A ledger is found through its thread's row, so a new one needs the row even if nothing in it changed.
  if (!isDeepStrictEqual(before.thread, after.thread) || (after.ledger && !earlier))
    await saveThread(tx, after.thread);
  return after.ledger && storeLedger(tx, actor, earlier, after.ledger);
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
    const { id: ledgerId, threadId, link } = ledger;
    tx.record({ type: 'LEDGER_CHANGED', actor, threadId, ledgerId, ...link, bytes: ledgerBytes(ledger) });
  }
  await saveLedger(tx, before, ledger, tx.head.position);
  await appendToLinkedWorklog(tx, actor, before, ledger);
  return ledger;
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

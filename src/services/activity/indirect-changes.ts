// An object can change through a write to another one. These events tell a client's cache to read it again.
import type { Approval } from '../../domain/gate/approval.ts';
import { bytesOf } from '../../store/approvals.ts';
import type { Transaction } from '../../store/transaction.ts';
import { findWorklogs } from '../../store/worklogs.ts';

/** For worklogs whose `ledger` has been linked elsewhere, or deleted. */
export async function announceLostLedger(
  tx: Transaction,
  actor: string,
  worklogIds: readonly string[],
): Promise<void> {
  for (const { id: worklogId, taskId, status } of (await findWorklogs(tx, worklogIds)).values()) {
    tx.record({ type: 'WORKLOG_UPDATED', actor, taskId, worklogId, status, reason: 'It lost its ledger.' });
  }
}

/** The event has no status, since the card got none. So no webhook takes it for a new card. */
export function announceCard(tx: Transaction, actor: string, card: Approval, reason: string): void {
  const { id: approvalId, threadId } = card;
  tx.record({ type: 'APPROVAL_CHANGED', actor, threadId, approvalId, reason, bytes: bytesOf(card) });
}

// An object can change through a write to another one. These events tell a client's cache to read it again.
import type { Approval } from '../../domain/gate/approval.ts';
import { isStillInTurn, turnOffer } from '../../domain/gate/grant.ts';
import type { Thread } from '../../domain/ledger/thread.ts';
import { bytesOf, listGrantingCards } from '../../store/approvals.ts';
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

/** A card's `grant.active` and `restOfTurn` hold only while its turn is open. */
export async function announceCardsOfTurn(tx: Transaction, actor: string, before: Thread, after: Thread) {
  const { id, phase } = before.turn;
  const isSame =
    id === after.turn.id && phase === after.turn.phase && before.personTurns === after.personTurns;
  if (isSame || id === null) return;
  for (const card of await listGrantingCards(tx, before.threadId, id)) {
    const holds = (thread: Thread) =>
      card.grant ? !card.grant.ended && isStillInTurn(card, thread) : turnOffer(card, thread) !== null;
    if (holds(before) !== holds(after))
      announceCard(tx, actor, card, holds(after) ? 'Its turn goes on.' : 'Its turn is over.');
  }
}

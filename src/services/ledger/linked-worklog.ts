// What claiming, closing or deleting work does to the conversations that are linked to it, or were offered it.
import { RESULT_MARK } from '../../domain/ledger/context.ts';
import { NO_PRESENCE } from '../../domain/ledger/facts.ts';
import type { Ledger } from '../../domain/ledger/ledger.ts';
import { erased } from '../../domain/ledger/linked-work.ts';
import type { Worklog } from '../../domain/worklog/worklog.ts';
import { eraseOffers, eraseRequestsOf } from '../../store/erasure.ts';
import {
  conversationOf,
  findLedgers,
  findLinkedLedgerIds,
  listLinkedLedgerIds,
} from '../../store/ledgers.ts';
import { deleteReceiptsOf, eraseContexts, takeOffersOf } from '../../store/receipts.ts';
import { removeThread } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import { announceCard, announceLostLedger } from '../activity/indirect-changes.ts';
import { ConversationWrite } from './conversation-write.ts';
import { ledgerNamed, storeLedger, storeRevision } from './ledger-changes.ts';
import { eraseSteering } from './steering-changes.ts';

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

/** Gives a thread the ledger that was linked last to the worklog which its agent has just claimed. */
export async function adoptLedger(write: ConversationWrite, worklog: Worklog, agent: string): Promise<void> {
  const { tx, thread } = write;
  const source = await ledgerNamed(tx, (await findLinkedLedgerIds(tx, [worklog.id])).get(worklog.id) ?? null);
  // The call is a heartbeat.
  if (source?.threadId === thread.threadId && source.status !== 'SUPERSEDED') return;
  const holder = source?.status === 'ACTIVE' ? await conversationOf(tx, source.threadId) : null;
  const link = { worklogId: worklog.id, taskId: worklog.taskId };
  await write.apply({ type: 'SEEN', presence: { ...NO_PRESENCE, agent: thread.agent ?? agent }, line: null });
  await write.apply({ type: 'ADOPTED', link, source, holder, agent }, { agent });
}

/** Takes a thread's work out of the conversations that were only offered it. */
async function forgetOffersOf(tx: Transaction, actor: string, offeredId: string): Promise<void> {
  const offers = await takeOffersOf(tx, offeredId);
  if (offers.length === 0) return;
  await eraseOffers(
    tx,
    offers.map(({ position }) => position),
  );
  for (const threadId of new Set(offers.map((offer) => offer.threadId))) {
    await eraseContexts(tx, threadId);
    const write = await ConversationWrite.beginDespiteLedger(tx, actor, threadId);
    await write.apply({ type: 'OFFER_DELETED', threadId: offeredId });
    await write.save();
  }
}

/** A recorded worklog takes its work with it: the ledgers, the requests, and all that quotes them. */
async function forgetRecordedWork(tx: Transaction, actor: string, worklog: Worklog): Promise<void> {
  for await (const ledger of ledgersLinkedTo(tx, worklog.id)) {
    const { threadId } = ledger;
    for (const card of await eraseRequestsOf(tx, ledger))
      announceCard(tx, actor, card, 'Its task was deleted.');
    await storeLedger(tx, actor, ledger, erased(ledger));
    await eraseSteering(tx, actor, ledger);
    await eraseContexts(tx, threadId);
    await forgetOffersOf(tx, actor, threadId);
    const write = await ConversationWrite.beginDespiteLedger(tx, actor, threadId);
    await write.apply({ type: 'WORKLOG_DELETED', worklogId: worklog.id });
    await write.save();
  }
}

/** Any other worklog's step results leave its ledgers, and the contexts that quoted them. */
export async function forgetWorklog(tx: Transaction, actor: string, worklog: Worklog): Promise<void> {
  if (worklog.recorded) return forgetRecordedWork(tx, actor, worklog);
  const threadIds = new Set<string>();
  for await (const ledger of ledgersLinkedTo(tx, worklog.id)) {
    // It gets a new version even with no results to lose, as its `worklog` becomes null.
    await storeRevision(tx, actor, ledger, {
      ...ledger,
      version: ledger.version + 1,
      updatedAt: tx.now,
      steps: ledger.steps.map((step) => ({ ...step, result: null })),
    });
    threadIds.add(ledger.threadId);
  }
  for (const threadId of threadIds) await eraseContexts(tx, threadId, RESULT_MARK);
}

/** Deletes a thread, and returns false if it has more receipts than one commit should take. Call it again then. */
export async function deleteThreadChunk(tx: Transaction, actor: string, threadId: string): Promise<boolean> {
  await forgetOffersOf(tx, actor, threadId);
  if (await deleteReceiptsOf(tx, threadId)) return false;
  await announceLostLedger(tx, actor, await removeThread(tx, threadId));
  tx.record({ type: 'THREAD_DELETED', actor, threadId });
  return true;
}

// What a decision needs from outside its conversation.
import { nearest } from '../../domain/ledger/hand-over.ts';
import { type Conversation, offeredBy } from '../../domain/ledger/thread.ts';
import { hasOwnWork, type UnfinishedWork } from '../../domain/ledger/thread-state.ts';
import { listOpenCards } from '../../store/approvals.ts';
import type { Scope } from '../../store/database.ts';
import { findConversations, type StoredConversation } from '../../store/ledgers.ts';
import { listUnfinishedThreadIds } from '../../store/thread-lists.ts';
import { findWorklogs } from '../../store/worklogs.ts';

export const cardsOf = async (scope: Scope, { thread, cardsUntil }: StoredConversation, now: number) =>
  now < cardsUntil ? listOpenCards(scope, thread.threadId, now) : [];

/** Work whose worklog is closed is finished, whatever its thread says. */
async function unfinishedAmong(scope: Scope, threadIds: readonly string[]): Promise<UnfinishedWork[]> {
  if (threadIds.length === 0) return [];
  const found = await findConversations(scope, threadIds);
  const conversations = threadIds.flatMap((threadId) => {
    const conversation = found.get(threadId);
    return conversation instanceof Error || !conversation?.standing?.unfinished ? [] : [conversation];
  });
  const worklogs = await findWorklogs(
    scope,
    conversations.flatMap(({ ledger }) => ledger?.link?.worklogId ?? []),
  );
  return conversations.flatMap(({ thread, ledger }) => {
    const worklog = worklogs.get(ledger?.link?.worklogId ?? '');
    if (worklog && worklog.status !== 'ACTIVE') return [];
    return [{ thread, ledger, activeAt: Math.max(thread.lastSeenAt, worklog?.updatedAt ?? 0) }];
  });
}

/** The work that a pending clarification offers, or that a thread with none of its own could be offered. */
export async function workElsewhere(scope: Scope, conversation: Conversation) {
  const { thread } = conversation;
  const { place } = thread;
  if (offeredBy(thread).length > 0) return unfinishedAmong(scope, offeredBy(thread));
  if (!place || hasOwnWork(conversation)) return [];
  const threadIds = await listUnfinishedThreadIds(scope, place.repository, place.branch);
  const others = threadIds.filter((threadId) => threadId !== thread.threadId);
  return nearest(await unfinishedAmong(scope, others), place);
}

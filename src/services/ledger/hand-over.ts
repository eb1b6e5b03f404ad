import { hasOwnWork, nearest, type UnfinishedWork } from '../../domain/ledger/hand-over.ts';
import type { Conversation, Place } from '../../domain/ledger/thread.ts';
import { LIMITS } from '../../domain/limits.ts';
import { shorten } from '../../domain/text.ts';
import type { Scope } from '../../store/database.ts';
import { findConversations } from '../../store/ledgers.ts';
import { listUnfinishedThreadIds } from '../../store/thread-lists.ts';
import { findThreads } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import { takeOverClaim } from '../worklog/worklog-changes.ts';

/** Work whose worklog is closed is finished, whatever its thread says. */
async function unfinishedAmong(scope: Scope, threadIds: readonly string[]): Promise<UnfinishedWork[]> {
  if (threadIds.length === 0) return [];
  const threads = await findThreads(scope, threadIds);
  const conversations = await findConversations(scope, threadIds);
  const worklogs = await findWorklogs(
    scope,
    [...threads.values()].flatMap(({ worklogId }) => worklogId ?? []),
  );
  return threadIds.flatMap((threadId) => {
    const conversation = conversations.get(threadId);
    if (!conversation || conversation instanceof Error || !conversation.thread.unfinished) return [];
    const worklog = worklogs.get(conversation.ledger?.link?.worklogId ?? '');
    if (worklog && worklog.status !== 'ACTIVE') return [];
    return [
      { ...conversation, activeAt: Math.max(threads.get(threadId)?.updatedAt ?? 0, worklog?.updatedAt ?? 0) },
    ];
  });
}

/** The work that a pending clarification offers, or that a thread with none of its own could be offered. */
export async function workElsewhere(scope: Scope, conversation: Conversation, sent: Place | null) {
  const { thread } = conversation;
  const place = sent ?? thread.place;
  if (thread.offered.length > 0) return unfinishedAmong(scope, thread.offered);
  if (!place || hasOwnWork(conversation)) return [];
  const threadIds = await listUnfinishedThreadIds(scope, place.repository, place.branch);
  const others = threadIds.filter((threadId) => threadId !== thread.threadId);
  return nearest(await unfinishedAmong(scope, others), place);
}

/** Gives the claim on a conversation's worklog to its agent. A deleted worklog stays deleted. */
export async function claimFor(
  tx: Transaction,
  actor: string,
  { thread, ledger }: Conversation,
): Promise<void> {
  const [worklog] = ledger?.link ? (await findWorklogs(tx, [ledger.link.worklogId])).values() : [];
  const agent = thread.agent ?? shorten(thread.threadId, LIMITS.agentCharacters);
  if (worklog) await takeOverClaim(tx, { actor, threadId: thread.threadId, taskId: worklog.taskId, agent });
}

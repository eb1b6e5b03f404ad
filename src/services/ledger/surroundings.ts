// What a decision needs from outside its conversation.
import type { Surroundings } from '../../domain/ledger/decide.ts';
import { type Said, workSought } from '../../domain/ledger/message.ts';
import { type UnfinishedWork, workInWorklog } from '../../domain/ledger/offers.ts';
import { type Conversation, offeredBy, type Place, stopOf } from '../../domain/ledger/thread.ts';
import { hasRejectedCard, listOpenCards } from '../../store/approvals.ts';
import type { Scope } from '../../store/database.ts';
import {
  findConversations,
  findLedgers,
  findLinkedLedgerIds,
  type StoredConversation,
} from '../../store/ledgers.ts';
import { listUnfinishedThreadIds } from '../../store/thread-lists.ts';
import { findWorklogs, findWorklogsByTaskId } from '../../store/worklogs.ts';

/** How many of a repository's latest unfinished threads are weighed, and as many of its branch's. */
const WEIGHED_THREADS = 20;
const WEIGHED_BY_NAME = 500;

export const cardsOf = async (scope: Scope, { thread, cardsUntil }: StoredConversation, now: number) =>
  now < cardsUntil ? listOpenCards(scope, thread.threadId, now) : [];

/** Work whose worklog is closed is finished, whatever its thread says. */
export async function unfinishedAmong(scope: Scope, threadIds: readonly string[]): Promise<UnfinishedWork[]> {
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
  const works: UnfinishedWork[] = [];
  for (const { thread, ledger } of conversations) {
    const worklog = worklogs.get(ledger?.link?.worklogId ?? '');
    if (worklog && worklog.status !== 'ACTIVE') continue;
    const wasRefused =
      stopOf(thread) !== null && (await hasRejectedCard(scope, thread.threadId, thread.turn.id));
    works.push({
      thread,
      ledger,
      wasRefused,
      activeAt: Math.max(thread.lastSeenAt, worklog?.updatedAt ?? 0),
    });
  }
  return works;
}

export const threadIdsAt = (scope: Scope, { repository, branch }: Place, isNamed: boolean) =>
  listUnfinishedThreadIds(scope, repository, branch, isNamed ? WEIGHED_BY_NAME : WEIGHED_THREADS);

/** The work of an active worklog, with the conversation that has it. Work that has no worklog goes by its thread's id. */
export async function workWithId(scope: Scope, id: string, takerId: string): Promise<UnfinishedWork | null> {
  const worklog = (await findWorklogsByTaskId(scope, [id])).get(id);
  if (worklog?.status !== 'ACTIVE') return (await unfinishedAmong(scope, [id]))[0] ?? null;
  const ledgerId = (await findLinkedLedgerIds(scope, [worklog.id])).get(worklog.id);
  const found = ledgerId ? (await findLedgers(scope, [ledgerId])).get(ledgerId) : null;
  const ledger = found instanceof Error ? null : (found ?? null);
  const holder =
    ledger?.status === 'ACTIVE' && (await findConversations(scope, [ledger.threadId])).get(ledger.threadId);
  if (!holder || holder instanceof Error) return workInWorklog(takerId, worklog, ledger);
  return { thread: holder.thread, ledger, activeAt: worklog.updatedAt, wasRefused: false };
}

/** Most messages ask for no other conversation's work, and read none. */
export async function workElsewhere(
  scope: Scope,
  conversation: Conversation,
  said: Said,
): Promise<Surroundings['elsewhere']> {
  const { thread } = conversation;
  const sought = workSought(said, conversation);
  if (sought === null) return [];
  if ('taskId' in sought)
    return [await workWithId(scope, sought.taskId, thread.threadId)].flatMap((work) => work ?? []);
  const nearby = thread.place ? await threadIdsAt(scope, thread.place, sought.isNamed) : [];
  const threadIds = new Set([...offeredBy(thread), ...nearby]);
  threadIds.delete(thread.threadId);
  return unfinishedAmong(scope, [...threadIds]);
}

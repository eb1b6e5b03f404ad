import { type Caller, requireRole } from '../../domain/access.ts';
import { EVERY_EVENT, type Event } from '../../domain/activity/event.ts';
import type { Budget } from '../../domain/budget.ts';
import { Refusal, unavailable } from '../../domain/errors.ts';
import { identifier, type Maybe, repositoryName } from '../../domain/input.ts';
import { described } from '../../domain/ledger/hand-over.ts';
import type { TurnWords } from '../../domain/ledger/take-turn.ts';
import type { StoredThread } from '../../domain/ledger/thread.ts';
import { type CountedPage, newest, type Page, type PageRequest } from '../../domain/paging.ts';
import { nameQuery } from '../../domain/worklog/search.ts';
import type { Scope } from '../../store/database.ts';
import { listEvents } from '../../store/events.ts';
import { findLedgers, listLedgerIds } from '../../store/ledgers.ts';
import { deleteReceiptsOf } from '../../store/receipts.ts';
import { countThreads, listThreadIds, listUndescribedThreadIds } from '../../store/thread-lists.ts';
import { findThreads, findTurnWords, removeThread, saveThread } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Chore } from '../../store/upkeep.ts';
import type { Environment } from '../environment.ts';
import { readPage } from '../pages.ts';

const DESCRIBED_AT_ONCE = 25;

export interface ThreadListing extends PageRequest {
  readonly text?: Maybe<string>;
  readonly repository?: Maybe<string>;
  readonly unfinished?: Maybe<boolean>;
  readonly yoloOpen?: Maybe<boolean>;
}

/** A turn from the first release has no words. */
export interface ListedTurn {
  readonly event: Event;
  readonly words: TurnWords | null;
}

/** A thread from the first release gets its title from its newest ledger. */
async function withTitle(scope: Scope, thread: StoredThread): Promise<StoredThread> {
  if (thread.title !== null) return thread;
  const listed = await listLedgerIds(scope, { threadId: thread.threadId, status: null }, newest(1));
  const [found] = (
    await findLedgers(
      scope,
      listed.map(({ id }) => id),
    )
  ).values();
  const ledger = found instanceof Error ? null : (found ?? null);
  return { ...thread, ...described({ thread: { ...thread, title: thread.unanswered }, ledger }) };
}

/** A migration cannot do this: SQL alone does not fold text for search. */
export const DESCRIBE_THREADS: Chore = {
  name: 'index migrated and imported threads',
  isDue: async (scope) => (await listUndescribedThreadIds(scope, 1)).length > 0,
  async step(tx) {
    const threadIds = await listUndescribedThreadIds(tx, DESCRIBED_AT_ONCE);
    for (const thread of (await findThreads(tx, threadIds)).values()) {
      await saveThread(tx, await withTitle(tx, thread), { isActivity: false });
    }
    return threadIds.length === DESCRIBED_AT_ONCE;
  },
};

export function threadService({ store }: Environment) {
  async function find({ mind }: Caller, threadId: string, budget: Budget): Promise<StoredThread | null> {
    const thread = await store.load(mind.id, findThreads, identifier('threadId', threadId));
    if (!thread) return null;
    budget.spend(JSON.stringify(thread).length);
    return thread.searchText === null ? store.read(mind.id, (scope) => withTitle(scope, thread)) : thread;
  }

  const turnOf = async ({ mind }: Caller, event: Event): Promise<ListedTurn> => ({
    event,
    words: (await store.load(mind.id, findTurnWords, event.position)) ?? null,
  });

  return {
    find,
    turnOf,

    /** Whether the gate denies every tool now. */
    isLocked: async ({ mind }: Caller, thread: StoredThread) =>
      (await store.now(mind.id)) < thread.lockedUntil,

    /** Latest activity first. */
    async list(caller: Caller, listing: ThreadListing, budget: Budget): Promise<CountedPage<StoredThread>> {
      const { mind } = caller;
      const filter = {
        words: nameQuery(listing.text),
        repository: repositoryName(listing.repository),
        unfinished: listing.unfinished ?? null,
        windowOpenAt: listing.yoloOpen ? await store.now(mind.id) : null,
      };
      const needsIndex = filter.words.length > 0 || filter.unfinished !== null;
      if (needsIndex && (await store.read(mind.id, (scope) => DESCRIBE_THREADS.isDue(scope, 0)))) {
        await store.upkeep.run(mind.id, DESCRIBE_THREADS);
      }
      const page = await readPage(store, mind, listing, {
        order: 'desc',
        fetch: (range) => store.read(mind.id, (scope) => listThreadIds(scope, filter, range)),
        node: ({ threadId }) => find(caller, threadId, budget),
      });
      return { ...page, count: () => store.read(mind.id, (scope) => countThreads(scope, filter)) };
    },

    /** Newest first. */
    turns(
      caller: Caller,
      { threadId, startPosition }: StoredThread,
      request: PageRequest,
    ): Promise<Page<ListedTurn>> {
      const filter = { ...EVERY_EVENT, threadId, types: ['TURN_RESOLVED' as const] };
      return readPage(store, caller.mind, request, {
        order: 'desc',
        fetch: (range) =>
          store.read(caller.mind.id, (scope) =>
            listEvents(scope, filter, { ...range, above: Math.max(range.above, startPosition) }),
          ),
        node: (event) => turnOf(caller, event),
        isHistory: true,
      });
    },

    /** Receipts go first, in chunks. The thread stays until the last commit, so a failed call can be repeated. */
    async delete(caller: Caller, rawThreadId: string): Promise<string> {
      requireRole(caller, 'OPERATOR', 'delete threads');
      const { mind, actor } = caller;
      const threadId = identifier('threadId', rawThreadId);
      let isGone = false;
      async function step(tx: Transaction): Promise<boolean> {
        if ((await findThreads(tx, [threadId])).size === 0) {
          throw new Refusal(
            'NOT_FOUND',
            `There is no thread "${threadId}". List the threads to check the id.`,
          );
        }
        if (await deleteReceiptsOf(tx, threadId)) return true;
        await removeThread(tx, threadId);
        tx.record({ type: 'THREAD_DELETED', actor, threadId });
        isGone = true;
        return false;
      }
      await store.upkeep.finish(mind.id, {
        name: 'delete a thread',
        erases: true,
        isDue: async () => false,
        step,
      });
      if (!isGone) throw unavailable('The server is stopping, and the thread is not deleted yet.');
      return threadId;
    },
  };
}

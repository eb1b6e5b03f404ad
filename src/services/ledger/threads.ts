import { type Caller, requireRole } from '../../domain/access.ts';
import { EVERY_EVENT, type Event } from '../../domain/activity/event.ts';
import type { Budget } from '../../domain/budget.ts';
import { Refusal, unavailable } from '../../domain/errors.ts';
import { identifier, type Maybe, repositoryName } from '../../domain/input.ts';
import type { TurnWords } from '../../domain/ledger/resolution.ts';
import { clarificationOf } from '../../domain/ledger/thread.ts';
import type { StoredThread, ThreadState } from '../../domain/ledger/thread-state.ts';
import type { CountedPage, Page, PageRequest } from '../../domain/paging.ts';
import { nameQuery } from '../../domain/worklog/search.ts';
import { listEvents } from '../../store/events.ts';
import { countThreads, listThreadIds } from '../../store/thread-lists.ts';
import { findThreads, findTurnWords } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Environment } from '../environment.ts';
import { readPage } from '../pages.ts';
import { deleteThreadChunk } from './linked-worklog.ts';

export interface ThreadListing extends PageRequest {
  readonly text?: Maybe<string>;
  readonly repository?: Maybe<string>;
  readonly unfinished?: Maybe<boolean>;
  readonly state?: Maybe<ThreadState>;
  readonly yoloOpen?: Maybe<boolean>;
}

/** A turn has no words if its thread was deleted, or if the first release stored it. */
export interface ListedTurn {
  readonly event: Event;
  readonly words: TurnWords | null;
}

export function threadService({ store }: Environment) {
  async function find({ mind }: Caller, threadId: string, budget: Budget): Promise<StoredThread | null> {
    const thread = await store.load(mind.id, findThreads, identifier('threadId', threadId));
    if (!thread) return null;
    budget.spend(JSON.stringify(thread).length);
    return thread;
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
      (await store.now(mind.id)) < (clarificationOf(thread)?.lockedUntil ?? 0),

    /** Latest activity first. */
    async list(caller: Caller, listing: ThreadListing, budget: Budget): Promise<CountedPage<StoredThread>> {
      const { mind } = caller;
      const filter = {
        words: nameQuery(listing.text),
        repository: repositoryName(listing.repository),
        unfinished: listing.unfinished ?? null,
        state: listing.state ?? null,
        windowOpenAt: listing.yoloOpen ? await store.now(mind.id) : null,
      };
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
        isGone = await deleteThreadChunk(tx, actor, threadId);
        return !isGone;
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

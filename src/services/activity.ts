import type { Caller, Mind } from '../domain/access.ts';
import { cursorOf, type Place, parseCursor } from '../domain/activity/cursor.ts';
import type { Event, EventFilter, EventType } from '../domain/activity/event.ts';
import { identifier, type Maybe, optionalIdentifier } from '../domain/input.ts';
import { newest, type Page, type PageRequest, type Range } from '../domain/paging.ts';
import { optionalTaskId } from '../domain/worklog/task-id.ts';
import { findEvents, listEvents } from '../store/events.ts';
import { headOf } from '../store/minds.ts';
import type { Environment } from './environment.ts';
import { Feed, LiveTail } from './feed.ts';
import type { LedgerService } from './ledgers.ts';
import { itself, readPage, requireInHistory } from './pages.ts';

export interface ActivityFilter {
  readonly types?: Maybe<readonly EventType[]>;
  readonly taskId?: Maybe<string>;
  readonly threadId?: Maybe<string>;
}

const checkFilter = ({ types, taskId, threadId }: ActivityFilter): EventFilter => ({
  types: types ? [...new Set(types)] : null,
  taskId: optionalTaskId(taskId),
  threadId: optionalIdentifier('threadId', threadId),
});

export function activityService(environment: Environment, ledgers: LedgerService) {
  const { store } = environment;
  const tails = new Map<number, LiveTail>();
  store.on('commit', (mindId, events) => tails.get(mindId)?.accept(events));
  store.on('announcement', (mindId) => void tails.get(mindId)?.refresh());

  const history = (mind: Mind, filter: EventFilter) => (range: Range) =>
    store.read(mind.id, (scope) => listEvents(scope, filter, range));

  function openFeed(mind: Mind, filter: EventFilter, head: Place, start: number, opening?: Event[]): Feed {
    const known = tails.get(mind.id);
    const tail = known && !known.isUndone ? known : new LiveTail(environment, mind.id, head);
    tails.set(mind.id, tail);
    const onClose = () => {
      if (tail.followers.size > 0) return;
      tail.close();
      if (tails.get(mind.id) === tail) tails.delete(mind.id);
    };
    const feed = new Feed({ tail, filter, readHistory: history(mind, filter), onClose }, start, opening);
    // Race: a commit since the head was read may have come before the tail existed.
    if (tail !== known || tail.head < head.position) void tail.refresh();
    return feed;
  }

  return {
    /** The end of the mind's activity now. */
    cursor: async ({ mind }: Caller) => cursorOf(await store.read(mind.id, headOf)),

    async find({ mind }: Caller, cursor: string): Promise<Event | null> {
      const { position, stamp } = parseCursor(cursor);
      const event = await store.load(mind.id, findEvents, position);
      return event?.stamp === stamp ? event : null;
    },

    /** Newest first. */
    list: async ({ mind }: Caller, listing: ActivityFilter & PageRequest): Promise<Page<Event>> =>
      readPage(store, mind, listing, {
        order: 'desc',
        fetch: history(mind, checkFilter(listing)),
        node: itself,
      }),

    /** Every event after the cursor, or from now, once and in order. The feed must be closed. */
    async follow({ mind }: Caller, request: ActivityFilter & { after?: Maybe<string> }): Promise<Feed> {
      const filter = checkFilter(request);
      const after = request.after == null ? null : parseCursor(request.after);
      if (after) await requireInHistory(store, mind, after);
      const head = await store.read(mind.id, headOf);
      return openFeed(mind, filter, head, (after ?? head).position);
    },

    /** The change that left the thread's active ledger as it is, if there is one, then every later change. */
    async followLedger(caller: Caller, rawThreadId: string): Promise<Feed> {
      const { mind } = caller;
      const threadId = identifier('threadId', rawThreadId);
      const filter = checkFilter({ types: ['LEDGER_CHANGED'], threadId });
      const head = await store.read(mind.id, headOf);
      const latest = await history(mind, filter)({ ...newest(1), below: head.position + 1 });
      const active = await ledgers.active(caller, threadId);
      const opening = latest.filter((event) => event.ledgerId === active?.id);
      return openFeed(mind, filter, head, head.position, opening);
    },

    openFeeds: () => [...tails.values()].reduce((sum, tail) => sum + tail.followers.size, 0),
  };
}

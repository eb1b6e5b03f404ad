import type { Caller, Mind } from '../../domain/access.ts';
import { type Bookmark, cursorOf, parseCursor } from '../../domain/activity/cursor.ts';
import type { Event, EventFilter, EventType } from '../../domain/activity/event.ts';
import { agentName, identifier, type Maybe, optionalIdentifier } from '../../domain/input.ts';
import { newest, type Page, type PageRequest, type Range } from '../../domain/paging.ts';
import { eventTypesOf } from '../../domain/webhook.ts';
import type { Period } from '../../domain/worklog/stats.ts';
import { optionalTaskId } from '../../domain/worklog/task-id.ts';
import type { ListedEntry } from '../../domain/worklog/worklog.ts';
import { findEvents, listEvents } from '../../store/events.ts';
import { headOf } from '../../store/minds.ts';
import { webhooksOf } from '../../store/webhooks.ts';
import type { Environment } from '../environment.ts';
import type { LedgerService } from '../ledger/ledgers.ts';
import { itself, readPage, requireInHistory } from '../pages.ts';
import type { EntryFilter, entryService } from '../worklog/entries.ts';
import { Feed, type FeedSource, LiveTail, type LoadedEntry } from './feed.ts';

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

export function activityService(
  environment: Environment,
  ledgers: LedgerService,
  entries: ReturnType<typeof entryService>,
) {
  const { store } = environment;
  const tails = new Map<number, LiveTail>();
  /** By mind, the open feeds of those who can decide cards. */
  const operatorFeeds = new Map<number, Map<Feed, EventFilter>>();
  store.on('commit', (mindId, events) => tails.get(mindId)?.accept(events));
  store.on('announcement', (mindId) => void tails.get(mindId)?.refresh());

  const history = (mind: Mind, filter: EventFilter, period?: Period) => (range: Range) =>
    store.read(mind.id, (scope) => listEvents(scope, filter, range, period));

  /** Null for another type of event, or once the entry is deleted. */
  function entryOf(caller: Caller, event: Event): LoadedEntry {
    if (event.type !== 'ENTRY_ADDED') return null;
    const known = tails.get(caller.mind.id)?.entries;
    if (!known) return entries.at(caller, event.position);
    const entry = known.get(event);
    if (entry !== undefined) return entry;
    const loading = entries.at(caller, event.position);
    known.set(event, loading);
    loading.then(
      (loaded) => known.set(event, loaded),
      () => known.delete(event),
    );
    return loading;
  }

  async function placeOf(mind: Mind, cursor: Maybe<string>): Promise<Bookmark | null> {
    if (cursor == null) return null;
    const place = parseCursor(cursor);
    await requireInHistory(store, mind, place);
    return place;
  }

  /** With no `after`, it starts from now. */
  async function openFeed(
    mind: Mind,
    source: Omit<FeedSource, 'after'>,
    after: Bookmark | null,
  ): Promise<Feed> {
    const head = await store.read(mind.id, headOf);
    const known = tails.get(mind.id);
    const tail = known && !known.isUndone ? known : new LiveTail(environment, mind.id, head);
    tails.set(mind.id, tail);
    const feed = new Feed(tail, { ...source, after: after ?? head }, () => {
      operatorFeeds.get(mind.id)?.delete(feed);
      if (tail.followers.size > 0) return;
      tail.close();
      if (tails.get(mind.id) === tail) tails.delete(mind.id);
    });
    // Race: a commit since the head was read may have come before the tail existed.
    if (tail !== known || tail.head < head.position) void tail.refresh();
    return feed;
  }

  /** Every event after the cursor, or from now, once and in order. The feed must be closed. */
  async function follow(
    { mind, role }: Caller,
    request: ActivityFilter,
    after: Maybe<string>,
  ): Promise<Feed> {
    const filter = checkFilter(request);
    const source = { filter, readHistory: history(mind, filter) };
    const feed = await openFeed(mind, source, await placeOf(mind, after));
    if (role === 'OPERATOR')
      operatorFeeds.set(mind.id, (operatorFeeds.get(mind.id) ?? new Map()).set(feed, filter));
    return feed;
  }

  return {
    entryOf,
    follow,

    /** Like `follow`, for a caller that picks the events itself. */
    followWith: async ({ mind }: Caller, source: Omit<FeedSource, 'after'>, after: string) =>
      openFeed(mind, source, await placeOf(mind, after)),

    /** The end of the mind's activity now. */
    cursor: async ({ mind }: Caller) => cursorOf(await store.read(mind.id, headOf)),

    async find({ mind }: Caller, cursor: string): Promise<Event | null> {
      const { position, stamp } = parseCursor(cursor);
      const event = await store.load(mind.id, findEvents, position);
      return event?.stamp === stamp ? event : null;
    },

    /** Newest first. */
    list: async ({ mind }: Caller, listing: ActivityFilter & Period & PageRequest): Promise<Page<Event>> =>
      readPage(store, mind, listing, {
        order: 'desc',
        isHistory: true,
        fetch: history(mind, checkFilter(listing), listing),
        node: itself,
      }),

    /** Like `follow`, for entries. Such an event holds no kind or agent, so these filters look at its entry. */
    async followEntries(
      caller: Caller,
      request: Pick<EntryFilter, 'taskId' | 'kinds' | 'agent'>,
      after: Maybe<string>,
    ): Promise<Feed> {
      const { mind } = caller;
      const { taskId, kinds } = request;
      const agent = agentName(request.agent);
      const added = { taskId, types: ['ENTRY_ADDED' as const] };
      if (!kinds && agent === null) return follow(caller, added, after);

      const isWanted = (entry: ListedEntry | null) =>
        entry !== null && (!kinds || kinds.includes(entry.kind)) && (agent === null || entry.agent === agent);
      const keeps = (event: Event) => {
        const entry = entryOf(caller, event);
        return entry instanceof Promise ? entry.then(isWanted) : isWanted(entry);
      };
      const readHistory = async (range: Range) => {
        const listed = await entries.inRange(caller, { taskId, kinds, agent }, range);
        const positions = listed.map(({ position }) => position);
        const events = await store.read(mind.id, (scope) => findEvents(scope, positions));
        return positions.flatMap((position) => events.get(position) ?? []);
      };
      return openFeed(mind, { filter: checkFilter(added), keeps, readHistory }, await placeOf(mind, after));
    },

    /** The change that left the thread's active ledger as it is, if there is one, then every later change. */
    async followLedger(caller: Caller, rawThreadId: string, after: Maybe<string>): Promise<Feed> {
      const { mind } = caller;
      const threadId = identifier('threadId', rawThreadId);
      const filter = checkFilter({ types: ['LEDGER_CHANGED'], threadId });
      if (after != null) return follow(caller, filter, after);
      const readHistory = history(mind, filter);
      const head = await store.read(mind.id, headOf);
      const latest = await readHistory({ ...newest(1), below: head.position + 1 });
      const active = await ledgers.active(caller, threadId);
      const opening = latest.filter((event) => event.ledgerId === active?.id);
      return openFeed(mind, { filter, readHistory, opening }, head);
    },

    /** Whether a new card in the thread would reach someone who can decide it. Other servers' feeds are not known. */
    async hearsOfCards({ mind }: Caller, threadId: string): Promise<boolean> {
      const isFollowed = [...(operatorFeeds.get(mind.id)?.values() ?? [])].some(
        (filter) =>
          (filter.types?.includes('APPROVAL_CHANGED') ?? true) && (filter.threadId ?? threadId) === threadId,
      );
      if (isFollowed) return true;
      return (await store.read(mind.id, webhooksOf)).some(
        (webhook) => eventTypesOf(webhook, 'cards').length > 0,
      );
    },

    openFeeds: () => [...tails.values()].reduce((sum, tail) => sum + tail.followers.size, 0),
  };
}

import { signal } from '@preact/signals';
import { messageOf } from '../../client/errors.ts';
import { type Change, isDeletion, type Session } from '../api/session.ts';
import type { PageEndFragment } from '../generated/graphql.ts';
import { type FeedEvent, type FeedFilter, type Source, sourceFor } from './sources.ts';

/** What a page that stays open all day keeps in memory. Older events are read again on demand. */
export const CAPACITY = { events: 20_000, characters: 32_000_000 };
const FLUSH_MS = 60;
/** In a flood each flush replaces a whole screen of rows, so it is done less often. */
const FLOOD = { events: 10, flushMs: 500, endsAfterMs: 2000 };
/** How many newer entries stand above the one at which a list opens. */
const CONTEXT_ROWS = 20;

export interface Row {
  /** Higher is newer. It never changes, so rows can be grouped without moving between groups. */
  readonly place: number;
  readonly event: FeedEvent;
}

export interface ListState {
  /** Newest first, with no gap. */
  readonly rows: readonly Row[];
  /** How many newer events are held back. */
  readonly heldCount: number;
  readonly hasOlder: boolean;
  /** Set if the list opened in the past, and so is not live: the cursor of the next newer entry. */
  readonly newerAt?: string;
  readonly isLoading: boolean;
  readonly error: string | null;
}

const lengthOf = ({ entry, approval }: FeedEvent) =>
  entry && 'content' in entry ? entry.content.length : (approval?.command?.length ?? 0);

/** An event as the server would send it after a deletion. */
function afterDeletion(event: FeedEvent, { type, taskId, threadId, at }: Change): FeedEvent {
  if (event.at > at) return event;
  if (type === 'WORKLOG_DELETED')
    return event.taskId === taskId
      ? { ...event, entry: null, worklog: null, question: null, message: null }
      : event;
  return event.threadId === threadId
    ? { ...event, thread: null, turn: null, approval: null, question: null, message: null }
    : event;
}

/** Of a deleted worklog's events, only the deletion is shown. */
export const isShown = ({ event: { type, worklog } }: Row) =>
  Boolean(worklog) || type === 'WORKLOG_DELETED' || !(type === 'ENTRY_ADDED' || type.startsWith('WORKLOG_'));

/** The newest rows that fit the capacity. */
function fitting(rows: readonly Row[], capacity: typeof CAPACITY): readonly Row[] {
  let characters = 0;
  const end = rows.findIndex(({ event }, index) => {
    characters += lengthOf(event);
    return index >= capacity.events || characters > capacity.characters;
  });
  return end === -1 ? rows : rows.slice(0, end);
}

/** A window on a mind's activity: new events arrive live, and older ones load a page at a time. */
export class LiveList {
  readonly state = signal<ListState>({
    rows: [],
    heldCount: 0,
    hasOlder: true,
    isLoading: false,
    error: null,
  });
  readonly #session: Session;
  readonly #source: Source;
  readonly #capacity: typeof CAPACITY;
  readonly #at: string | undefined;
  readonly #unwatch: () => void;
  /** A page or an event that was on its way during one of these may still hold the text. */
  readonly #deletions: Change[] = [];
  #unfollow: (() => void) | null = null;
  #olderThan: string | null = null;
  #newestPlace = 0;
  #shownPlace = 0;
  /** Oldest first, since the last flush. */
  #arrived: Row[] = [];
  /** Newest first. On overflow there is a gap between these and the rows on screen. */
  #held: readonly Row[] = [];
  #floodedAt = Number.NEGATIVE_INFINITY;
  #isHolding = false;
  #isClosed = false;

  constructor(session: Session, filter: FeedFilter, capacity = CAPACITY) {
    this.#session = session;
    this.#source = sourceFor(session, filter);
    this.#capacity = capacity;
    this.#at = filter.at;
    this.#unwatch = session.watch((change) => isDeletion(change) && this.#forget(change));
  }

  /** Reads the next older page. The first call reads the page that the list opens on. */
  async loadOlder(): Promise<void> {
    const { isLoading, hasOlder, newerAt } = this.state.peek();
    if (isLoading || !hasOlder) return;
    this.#update({ isLoading: true });
    try {
      if (this.#unfollow || newerAt) await this.#readOlder();
      else await this.#open();
    } catch (error) {
      this.#update({ error: messageOf(error) });
    } finally {
      this.#update({ isLoading: false });
    }
  }

  /** While paused, new events are counted and not shown, so that nothing moves under the reader. */
  hold(isHolding: boolean): void {
    this.#isHolding = isHolding;
    this.#flush();
  }

  close(): void {
    this.#isClosed = true;
    this.#unwatch();
    this.#unfollow?.();
  }

  async #open(): Promise<void> {
    const context = this.#at ? await this.#source.newer(this.#at, CONTEXT_ROWS) : undefined;
    const newerAt = context?.pageInfo.hasPreviousPage && context.nodes[0]?.cursor;
    if (newerAt) {
      this.#olderThan = newerAt;
      this.#update({ newerAt });
      return this.#readOlder();
    }

    const now = this.#session.cursor;
    const { nodes, pageInfo } = await this.#source.older(null);
    // The newest match may be long ago, and following from it would go through all that came since.
    // It serves only if the page may have run ahead of `now`.
    const isAhead = nodes.length > 0 && (await this.#source.newer(now, 1)).nodes.length > 0;
    if (this.#isClosed) return;
    this.#unfollow = this.#source.follow((isAhead && nodes[0]?.cursor) || now, this.#onEvent);
    this.#append(nodes, pageInfo);
  }

  async #readOlder(): Promise<void> {
    const olderThan = this.#olderThan;
    const { nodes, pageInfo } = await this.#source.older(olderThan);
    // If the list was trimmed meanwhile, this page would leave a gap.
    if (olderThan === this.#olderThan) this.#append(nodes, pageInfo);
  }

  #append(events: readonly FeedEvent[], { endCursor, hasNextPage }: PageEndFragment): void {
    this.#olderThan = endCursor ?? this.#olderThan;
    const { rows } = this.state.peek();
    const oldestPlace = rows.at(-1)?.place ?? 1;
    const older = events.map((event, index) => this.#rowAt(oldestPlace - 1 - index, event));
    this.#update({ rows: [...rows, ...older], hasOlder: hasNextPage, error: null });
  }

  #rowAt(place: number, event: FeedEvent): Row {
    return { place, event: this.#deletions.reduce(afterDeletion, event) };
  }

  readonly #onEvent = (event: FeedEvent) => {
    if (this.#arrived.length === 0) {
      const isFlood = performance.now() - this.#floodedAt < FLOOD.endsAfterMs;
      setTimeout(() => this.#flush(), isFlood ? FLOOD.flushMs : FLUSH_MS);
    }
    this.#arrived.push(this.#rowAt(++this.#newestPlace, event));
  };

  #flush(): void {
    const heldCount = this.#newestPlace - this.#shownPlace;
    if (heldCount === 0) return;
    if (this.#arrived.length >= FLOOD.events) this.#floodedAt = performance.now();
    this.#held = fitting([...this.#arrived.reverse(), ...this.#held], this.#capacity);
    this.#arrived = [];
    if (this.#isHolding) {
      this.#update({ heldCount: heldCount - this.#held.filter((row) => !isShown(row)).length });
      return;
    }

    const { rows: shown, hasOlder } = this.state.peek();
    const joinsShown = this.#held.length === heldCount;
    const rows = joinsShown ? fitting([...this.#held, ...shown], this.#capacity) : this.#held;
    const isCut = rows.length < heldCount + shown.length;
    if (isCut) this.#olderThan = rows.at(-1)?.event.cursor ?? null;
    this.#held = [];
    this.#shownPlace = this.#newestPlace;
    this.#update({ rows, heldCount: 0, hasOlder: hasOlder || isCut });
  }

  /** Deleted text leaves the screen, as it has left the server. */
  #forget(deletion: Change): void {
    this.#deletions.push(deletion);
    const emptied = (row: Row) => ({ ...row, event: afterDeletion(row.event, deletion) });
    this.#arrived = this.#arrived.map(emptied);
    this.#held = this.#held.map(emptied);
    this.#update({ rows: this.state.peek().rows.map(emptied) });
  }

  #update(change: Partial<ListState>): void {
    this.state.value = { ...this.state.peek(), ...change };
  }
}

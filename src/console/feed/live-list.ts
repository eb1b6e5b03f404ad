import { signal } from '@preact/signals';
import { messageOf } from '../api/api-error.ts';
import type { Change, Session } from '../api/session.ts';
import { type FeedEvent, type FeedFilter, type Source, sourceFor } from './sources.ts';

/** What a page that stays open all day keeps in memory. Older events are read again on demand. */
export const CAPACITY = { events: 20_000, characters: 32_000_000 };
const FLUSH_MS = 60;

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
  readonly isLoading: boolean;
  readonly error: string | null;
}

/** The newest rows that fit the capacity. */
function fitting(rows: readonly Row[], capacity: typeof CAPACITY): readonly Row[] {
  let characters = 0;
  const end = rows.findIndex(({ event }, index) => {
    characters += event.entry?.content.length ?? event.approval?.command?.length ?? 0;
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
  readonly #unwatch: () => void;
  #unfollow: (() => void) | null = null;
  #olderThan: string | null = null;
  #newestPlace = 0;
  #shownPlace = 0;
  /** Oldest first, since the last flush. */
  #arrived: Row[] = [];
  /** Newest first. On overflow there is a gap between these and the rows on screen. */
  #held: readonly Row[] = [];
  #isHolding = false;
  #isClosed = false;

  constructor(session: Session, filter: FeedFilter, capacity = CAPACITY) {
    this.#session = session;
    this.#source = sourceFor(session, filter);
    this.#capacity = capacity;
    this.#unwatch = session.watch((change) => change.type === 'WORKLOG_DELETED' && this.#forget(change));
  }

  /** Reads the next older page. The first call reads the newest page, and follows on from it. */
  async loadOlder(): Promise<void> {
    const { isLoading, hasOlder } = this.state.peek();
    if (isLoading || !hasOlder) return;
    const olderThan = this.#olderThan;
    const cursorBeforeReading = this.#session.cursor;
    this.#update({ isLoading: true });
    try {
      const { nodes, pageInfo } = await this.#source.read(olderThan);
      // The list was trimmed meanwhile, so this page would leave a gap.
      if (this.#isClosed || olderThan !== this.#olderThan) return;
      this.#unfollow ??= this.#source.follow(nodes[0]?.cursor ?? cursorBeforeReading, this.#onEvent);
      this.#olderThan = pageInfo.endCursor ?? olderThan;
      const { rows } = this.state.peek();
      const oldestPlace = rows.at(-1)?.place ?? 1;
      const older = nodes
        .filter(this.#source.keeps)
        .map((event, index) => ({ place: oldestPlace - 1 - index, event }));
      this.#update({ rows: [...rows, ...older], hasOlder: pageInfo.hasNextPage, error: null });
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

  readonly #onEvent = (event: FeedEvent) => {
    if (!this.#source.keeps(event)) return;
    if (this.#arrived.length === 0) setTimeout(() => this.#flush(), FLUSH_MS);
    this.#arrived.push({ place: ++this.#newestPlace, event });
  };

  #flush(): void {
    const heldCount = this.#newestPlace - this.#shownPlace;
    if (heldCount === 0) return;
    this.#held = fitting([...this.#arrived.reverse(), ...this.#held], this.#capacity);
    this.#arrived = [];
    if (this.#isHolding) {
      this.#update({ heldCount });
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

  /** A deleted worklog's text leaves the screen, as it has left the server. */
  #forget({ taskId, at }: Change): void {
    const emptied = (row: Row) =>
      row.event.taskId === taskId && row.event.at <= at
        ? { ...row, event: { ...row.event, entry: null, worklog: null } }
        : row;
    this.#arrived = this.#arrived.map(emptied);
    this.#held = this.#held.map(emptied);
    this.#update({ rows: this.state.peek().rows.map(emptied) });
  }

  #update(change: Partial<ListState>): void {
    this.state.value = { ...this.state.peek(), ...change };
  }
}

import { type Bookmark, cursorExpired } from '../../domain/activity/cursor.ts';
import {
  EVERY_EVENT,
  type Event,
  type EventFilter,
  matches,
  withTaskName,
} from '../../domain/activity/event.ts';
import { NO_UPPER_BOUND, type Range } from '../../domain/paging.ts';
import type { ListedEntry } from '../../domain/worklog/worklog.ts';
import { listEvents } from '../../store/events.ts';
import { historyStartOf } from '../../store/minds.ts';
import type { Environment } from '../environment.ts';
import { requireUnpruned } from '../pages.ts';

/** These bound what one subscriber holds in memory, however far behind it is. */
export const PAGE_EVENTS = 200;
const PAGE_BYTES = 256 * 1024;

export type LoadedEntry = ListedEntry | null | Promise<ListedEntry | null>;

export interface FeedPage {
  readonly events: readonly Event[];
  /** Pages with the same epoch may share rendered results. Null for a page read from the table. */
  readonly epoch: object | null;
}

/** Sends a page at once if it can, and returns whether it did. */
export type SendNow = (page: FeedPage) => boolean;

export interface FeedSource {
  readonly filter: EventFilter;
  /** The rest of the filter, which needs more than the event itself. */
  readonly keeps?: (event: Event) => boolean | Promise<boolean>;
  /** Applies the whole filter. */
  readonly readHistory: (range: Range) => Promise<Event[]>;
  /** It delivers what follows this place. */
  readonly after: Bookmark;
  /** Delivered first. */
  readonly opening?: readonly Event[];
}

/**
 * One subscriber's place in a mind's activity. It only ever asks "what follows my position?", of memory or
 * of the table, so there is no switch from history to live at which an event could be lost or repeated.
 */
export class Feed implements AsyncIterable<Event> {
  /** Null if it has an opening, which resuming from here would skip. */
  readonly start: Bookmark | null;
  readonly #tail: LiveTail;
  readonly #source: FeedSource;
  readonly #onClose: () => void;
  #position: number;
  #opening: readonly Event[];
  #isClosed = false;
  /** Set while `nextPage` waits, for a commit and then for this feed's turn. */
  #waiter: { readonly resume: () => void; readonly most: number; readonly sendNow?: SendNow } | null = null;
  #isQueued = false;

  constructor(tail: LiveTail, source: FeedSource, onClose: () => void) {
    this.#tail = tail;
    this.#source = source;
    this.#onClose = onClose;
    this.#position = source.after.position;
    this.#opening = source.opening ?? [];
    this.start = this.#opening.length > 0 ? null : source.after;
    tail.followers.add(this.#onCommit);
  }

  /** A waiting feed sleeps through events that it does not want, so idle subscribers cost a commit very little. */
  readonly #onCommit = (events: readonly Event[]) => {
    if (!this.#waiter || this.#isQueued) return;
    const tail = this.#tail;
    // A feed that began ahead of the tail has already passed some of these.
    const isWanted = (event: Event) => event.position > this.#position && matches(this.#source.filter, event);
    if (tail.isUndone || events.some(isWanted)) this.#queue();
    else this.#position = Math.max(this.#position, tail.head);
  };

  #queue(): void {
    this.#isQueued = true;
    this.#tail.roundRobin.add(this.#turn);
  }

  readonly #turn: Turn = {
    lag: () => this.#tail.head - this.#position,
    take: () => {
      this.#isQueued = false;
      if (!this.#catchUpNow()) this.#resume();
    },
  };

  #resume(): void {
    this.#waiter?.resume();
    this.#waiter = null;
  }

  /** Offers the waiter all that it lacks. If that is sent, it goes on waiting, and the delivery cost no promise. */
  #catchUpNow(): boolean {
    const tail = this.#tail;
    const waiter = this.#waiter;
    const { filter, keeps } = this.#source;
    if (!waiter?.sendNow || keeps || tail.isUndone || tail.head - this.#position > waiter.most) return false;
    const events = tail.after(this.#position, waiter.most)?.filter((event) => matches(filter, event));
    if (!events || !waiter.sendNow({ events, epoch: tail.epoch })) return false;
    this.#position = tail.head;
    return true;
  }

  /** Waits for at least one event that `sendNow` has not sent. Null once the feed is closed. */
  async nextPage(most = PAGE_EVENTS, sendNow?: SendNow): Promise<FeedPage | null> {
    const tail = this.#tail;
    const { filter, keeps, readHistory } = this.#source;
    if (this.#opening.length > 0) {
      const events = this.#opening;
      this.#opening = [];
      return { events, epoch: null };
    }
    while (!this.#isClosed) {
      await new Promise<void>((resume) => {
        this.#waiter = { resume, most, sendNow };
        if (tail.isUndone || this.#position < tail.head) this.#queue();
      });
      if (this.#isClosed) break;
      if (tail.isUndone) throw cursorExpired();
      const { head } = tail;
      const kept = tail.after(this.#position, PAGE_EVENTS);
      if (kept) {
        let wanted = kept.filter((event) => matches(filter, event));
        if (keeps) {
          const asked = wanted.map(keeps);
          const verdicts = asked.some((verdict) => verdict instanceof Promise)
            ? await Promise.all(asked)
            : asked;
          wanted = wanted.filter((_, index) => verdicts[index]);
        }
        const events = this.#take(wanted, most, this.#position + kept.length);
        if (events.length > 0) return { events, epoch: tail.epoch };
      } else {
        const stored = await readHistory({
          above: this.#position,
          below: head + 1,
          order: 'asc',
          take: most,
        });
        await tail.requireUnpruned(this.#position);
        const events = this.#take(stored, most, stored[most - 1]?.position ?? head);
        if (events.length > 0) return { events, epoch: null };
      }
    }
    return null;
  }

  /** Cuts the events to one page and advances the position past it, or to `searchedTo` if all fit. */
  #take(events: readonly Event[], most: number, searchedTo: number): readonly Event[] {
    let bytes = 0;
    const end = events.findIndex((event, index) => {
      bytes += event.bytes;
      return index >= most || (index > 0 && bytes > PAGE_BYTES);
    });
    const next = events[end];
    this.#position = next ? next.position - 1 : searchedTo;
    return next ? events.slice(0, end) : events;
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#tail.followers.delete(this.#onCommit);
    this.#onClose();
    this.#resume();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Event> {
    try {
      for (let page = await this.nextPage(); page; page = await this.nextPage()) yield* page.events;
    } finally {
      this.close();
    }
  }
}

const KEPT_EVENTS = 4096;
/** The size of the text that kept events refer to. It bounds the rendered results of one epoch. */
const KEPT_BYTES = 16 * 1024 * 1024;
const READ_EVENTS = 1000;
const POLL_MS = 1000;

/**
 * The end of one mind's activity, kept in memory while anyone follows it, so that one commit or one read
 * serves all subscribers. It is a cache of the event table: a subscriber that is further behind reads the table.
 */
export class LiveTail {
  /** Every event up to this position is committed. */
  head: number;
  /** A cache key, replaced whenever stored state may have changed. Rendered results are valid within it. */
  epoch: object = {};
  /** The entries of kept events, loaded once for all subscribers. Only a deletion can outdate one. */
  entries = new WeakMap<Event, LoadedEntry>();
  /** The table no longer holds the head: a restore or a failover has undone it. */
  isUndone = false;
  readonly followers = new Set<(events: readonly Event[]) => void>();
  /** Spreads a fan-out over ticks, so that other calls are served meanwhile and their events are batched. */
  readonly roundRobin = new RoundRobin();
  readonly #environment: Environment;
  readonly #mindId: number;
  readonly #poll: NodeJS.Timeout;
  #events: Event[] = [];
  #headStamp: number;
  #bytes = 0;
  #isReading = false;
  #isStale = false;

  constructor(environment: Environment, mindId: number, head: Bookmark) {
    this.#environment = environment;
    this.#mindId = mindId;
    this.head = head.position;
    this.#headStamp = head.stamp;
    // Polling covers a lost announcement, and another process on the same file.
    this.#poll = setInterval(() => {
      this.epoch = {};
      this.entries = new WeakMap();
      void this.refresh();
    }, POLL_MS).unref();
  }

  /** The kept events after a position, or null if some of them are no longer kept. */
  after(position: number, most: number): Event[] | null {
    const start = this.#events.length - (this.head - position);
    return start < 0 ? null : this.#events.slice(start, start + most);
  }

  /** Takes committed events. If they do not join up with the head, the gap is read from the table. */
  accept(events: readonly Event[]): void {
    if (events.some(({ position, stamp }) => position === this.head && stamp !== this.#headStamp))
      this.#undo();
    const fresh = events.filter((event) => event.position > this.head);
    if (fresh.length === 0 || this.isUndone) return;
    if (fresh[0]?.position !== this.head + 1) {
      void this.refresh();
      return;
    }
    for (const event of fresh) {
      this.#events.push(event);
      this.#bytes += event.bytes;
      this.#headStamp = event.stamp;
    }
    this.head += fresh.length;
    this.epoch = {};
    for (const event of fresh) if (event.type === 'WORKLOG_DELETED') this.#forget(event);
    this.#trim();
    for (const follower of this.followers) follower(fresh);
  }

  requireUnpruned(position: number): Promise<void> {
    return requireUnpruned(this.#environment.store, this.#mindId, position);
  }

  async refresh(): Promise<void> {
    this.#isStale = true;
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      while (this.#isStale && !this.isUndone) {
        this.#isStale = false;
        if (await this.#readOn()) this.#isStale = true;
      }
    } catch (error) {
      this.#environment.log.warn({ err: error }, 'The live feed is delayed');
    } finally {
      this.#isReading = false;
    }
  }

  close(): void {
    clearInterval(this.#poll);
  }

  /** Reads from the head itself, to notice a restore that undid it. Returns whether more may follow. */
  async #readOn(): Promise<boolean> {
    const { head } = this;
    const stamp = this.#headStamp;
    const range = { above: head - 1, below: NO_UPPER_BOUND, order: 'asc', take: READ_EVENTS } as const;
    const events = await this.#environment.store.read(this.#mindId, (scope) =>
      listEvents(scope, EVERY_EVENT, range),
    );
    // The head is no stored event in a new mind, or once it is pruned.
    const stored =
      events[0]?.position === head
        ? events[0]
        : await this.#environment.store.read(this.#mindId, historyStartOf);
    const later = events.filter((event) => event.position > head);
    const isWhole = later.every((event, index) => event.position === head + 1 + index);
    if (isWhole && stored.position === head && stored.stamp === stamp) this.accept(events);
    else this.#undo();
    return events.length === READ_EVENTS;
  }

  #forget({ worklogId, taskId }: Event): void {
    this.entries = new WeakMap();
    this.#events = this.#events.map((event) => withTaskName(event, worklogId, taskId));
  }

  #undo(): void {
    this.isUndone = true;
    for (const follower of this.followers) follower([]);
  }

  #trim(): void {
    let dropped = 0;
    for (const event of this.#events) {
      if (this.#events.length - dropped <= KEPT_EVENTS && this.#bytes <= KEPT_BYTES) break;
      this.#bytes -= event.bytes;
      dropped += 1;
    }
    if (dropped > 0) this.#events.splice(0, dropped);
  }
}

const GROUP_SIZE = 16;
const FAR_BEHIND_EVENTS = 64;
const MS_PER_EVENT_BEHIND = 0.25;
const LONGEST_TICK_MS = 100;

const tickMsFor = (lag: number) => Math.min((lag - FAR_BEHIND_EVENTS) * MS_PER_EVENT_BEHIND, LONGEST_TICK_MS);

interface Turn {
  /** How many events the subscriber is behind. */
  lag(): number;
  take(): void;
}

/**
 * Serves waiting subscribers in order, a few on each tick of the event loop. One that is far behind extends
 * the tick in proportion, which slows writers to the pace of the fan-out but never shuts other calls out.
 */
class RoundRobin {
  readonly #waiting: Turn[] = [];
  #isScheduled = false;

  add(turn: Turn): void {
    if (!this.#isScheduled) setImmediate(this.#tick);
    this.#isScheduled = true;
    this.#waiting.push(turn);
  }

  readonly #tick = async () => {
    const start = performance.now();
    do {
      for (const turn of this.#takeGroup()) turn.take();
      // Lets them render and send before the next ones start, so that their time is counted and their garbage dies young.
      await new Promise((resolve) => process.nextTick(resolve));
    } while (performance.now() - start < tickMsFor(this.#waiting[0]?.lag() ?? 0));
    this.#isScheduled = this.#waiting.length > 0;
    if (this.#isScheduled) setImmediate(this.#tick);
  };

  /** A subscriber that is far behind has a long page to render, so it goes alone. */
  #takeGroup() {
    const farBehind = this.#waiting.slice(0, GROUP_SIZE).findIndex(({ lag }) => lag() >= FAR_BEHIND_EVENTS);
    return this.#waiting.splice(0, farBehind < 0 ? GROUP_SIZE : Math.max(farBehind, 1));
  }
}

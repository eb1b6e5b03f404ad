import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { cursorExpired } from '../domain/activity/cursor.ts';
import { type Event, type EventFilter, matches } from '../domain/activity/event.ts';
import type { Range } from '../domain/paging.ts';
import type { LiveTail } from './live-tail.ts';

/** These bound what one subscriber holds in memory, however far behind it is. */
export const PAGE_EVENTS = 200;
const PAGE_BYTES = 256 * 1024;
/** A subscriber this far behind gives way no longer, or writers would outrun it. */
const URGENT_EVENTS = 32;

export interface FeedPage {
  readonly events: readonly Event[];
  /** Pages read at the same moment may share what is rendered for them. Null: this one is the reader's alone. */
  readonly moment: object | null;
}

export interface FeedSource {
  readonly tail: LiveTail;
  readonly filter: EventFilter;
  readonly readHistory: (range: Range) => Promise<Event[]>;
  readonly onClose: () => void;
}

/**
 * One subscriber's place in a mind's activity. It only ever asks "what follows my position?", of memory or
 * of the table, so there is no switch from history to live at which an event could be lost or repeated.
 */
export class Feed implements AsyncIterable<Event> {
  readonly #source: FeedSource;
  #position: number;
  #opening: readonly Event[];
  #isClosed = false;
  #wake: (() => void) | null = null;
  readonly #onCommit = () => this.#wake?.();

  /** `opening` is delivered before anything that follows `position`. */
  constructor(source: FeedSource, position: number, opening: readonly Event[] = []) {
    this.#source = source;
    this.#position = position;
    this.#opening = opening;
    source.tail.followers.add(this.#onCommit);
  }

  /** Waits for at least one event. Null once the feed is closed. */
  async nextPage(most = PAGE_EVENTS): Promise<FeedPage | null> {
    const { tail, filter, readHistory } = this.#source;
    if (this.#opening.length > 0) {
      const events = this.#opening;
      this.#opening = [];
      return { events, moment: null };
    }
    while (!this.#isClosed) {
      if (tail.isUndone) throw cursorExpired();
      if (this.#position >= tail.head) {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
        continue;
      }
      if (tail.head - this.#position < URGENT_EVENTS) await tail.turnstile.pass();
      const { head } = tail;
      const kept = tail.after(this.#position, PAGE_EVENTS);
      if (kept) {
        const events = this.#take(
          kept.filter((event) => matches(filter, event)),
          most,
          this.#position + kept.length,
        );
        if (events.length > 0) return { events, moment: tail.moment };
      } else {
        // SQLite answers without leaving the event loop, so a long replay would otherwise starve all others.
        await nextLoopTurn();
        const stored = await readHistory({
          above: this.#position,
          below: head + 1,
          order: 'asc',
          take: most,
        });
        const events = this.#take(stored, most, stored[most - 1]?.position ?? head);
        if (events.length > 0) return { events, moment: null };
      }
    }
    return null;
  }

  /** Takes what fits a page, and moves past it: as far as `searchedTo` if everything fits. */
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
    this.#source.tail.followers.delete(this.#onCommit);
    this.#source.onClose();
    this.#wake?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Event> {
    try {
      for (let page = await this.nextPage(); page; page = await this.nextPage()) yield* page.events;
    } finally {
      this.close();
    }
  }
}

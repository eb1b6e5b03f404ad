import type { Place } from '../domain/activity/cursor.ts';
import { EVERY_EVENT, type Event } from '../domain/activity/event.ts';
import { NO_UPPER_BOUND } from '../domain/paging.ts';
import { listEvents } from '../store/events.ts';
import type { Environment } from './environment.ts';
import { Turnstile } from './turnstile.ts';

const KEPT_EVENTS = 4096;
/** Of the text that the kept events point at. It bounds what is rendered for subscribers at one moment. */
const KEPT_BYTES = 16 * 1024 * 1024;
const READ_EVENTS = 1000;
const FOLLOWERS_PER_TURN = 32;
const POLL_MS = 1000;

/**
 * The end of one mind's activity, kept in memory while anyone follows it, so that one commit or one read
 * serves all subscribers. It is a cache of the event table: whoever falls off its start reads the table.
 */
export class LiveTail {
  /** Every event up to this position is committed. */
  head: number;
  /** Replaced whenever stored state may have changed. What was rendered at one moment may be shared within it. */
  moment: object = {};
  /** The table no longer holds the head: a restore or a failover has undone it. */
  isUndone = false;
  readonly followers = new Set<() => void>();
  /** Calls are served between its turns, and what they commit joins the pages of those who still wait. */
  readonly turnstile = new Turnstile(FOLLOWERS_PER_TURN);
  readonly #environment: Environment;
  readonly #mindId: number;
  readonly #poll: NodeJS.Timeout;
  #events: Event[] = [];
  #headStamp: number;
  #bytes = 0;
  #isReading = false;
  #isStale = false;

  constructor(environment: Environment, mindId: number, head: Place) {
    this.#environment = environment;
    this.#mindId = mindId;
    this.head = head.position;
    this.#headStamp = head.stamp;
    // Polling covers a lost announcement, and another process on the same file.
    this.#poll = setInterval(() => {
      this.moment = {};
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
    this.moment = {};
    this.#trim();
    for (const wake of this.followers) wake();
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

  /** Starts at the head itself, to see that it is still there. Returns whether more may follow. */
  async #readOn(): Promise<boolean> {
    const { head } = this;
    const stamp = this.#headStamp;
    const range = { above: head - 1, below: NO_UPPER_BOUND, order: 'asc', take: READ_EVENTS } as const;
    const events = await this.#environment.store.read(this.#mindId, (scope) =>
      listEvents(scope, EVERY_EVENT, range),
    );
    const start = Math.max(head, 1);
    const isWhole = events.every((event, index) => event.position === start + index);
    if (isWhole && (head === 0 || events[0]?.stamp === stamp)) this.accept(events);
    else this.#undo();
    return events.length === READ_EVENTS;
  }

  #undo(): void {
    this.isUndone = true;
    for (const wake of this.followers) wake();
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

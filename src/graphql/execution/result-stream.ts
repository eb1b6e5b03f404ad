import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecutionResult } from 'graphql';
import type { Event } from '../../domain/activity/event.ts';
import { Budget } from '../../domain/budget.ts';
import { Refusal } from '../../domain/errors.ts';
import type { Feed, FeedPage } from '../../services/feed.ts';
import { isTooLarge } from './run.ts';

const RETRY_MS = 500;
const LONGEST_KEPT_JSON = 512 * 1024;

/** One event as one operation shows it. It is serialised once, however many subscribers get it. */
export class Delivery {
  readonly result: ExecutionResult;
  #json: string | undefined;

  constructor(result: ExecutionResult) {
    this.result = result;
  }

  get json(): string {
    const json = this.#json ?? JSON.stringify(this.result);
    if (json.length <= LONGEST_KEPT_JSON) this.#json = json;
    return json;
  }
}

export interface Rendering {
  /** Equal only where the mind, role, operation and variables are. */
  readonly shareKey: string;
  readonly eventsPerPage: number;
  readonly render: (event: Event, budget: Budget) => Promise<ExecutionResult>;
}

/** By moment, then share key, then position. It is dropped with the moment. */
const rendered = new WeakMap<object, Map<string, Map<number, Promise<Delivery>>>>();

const isRetryable = ({ errors }: ExecutionResult) =>
  errors?.some((error) => error.extensions.retryable) ?? false;

const lostItsSubject = ({ data, errors }: ExecutionResult) =>
  !data && errors?.[0]?.extensions.code === 'NOT_FOUND';

/**
 * A subscription's results. Nothing is read or rendered until the transport asks for the next batch,
 * so a slow subscriber holds one page and its place, and delays nobody.
 */
export class ResultStream {
  readonly #feed: Feed;
  readonly #rendering: Rendering;
  readonly #onClose: () => void;
  /** Events that could not be rendered together, and are now rendered one at a time. */
  #singles: Event[] = [];
  #isClosed = false;
  #failure: Refusal | undefined;

  constructor(feed: Feed, rendering: Rendering, onClose: () => void) {
    this.#feed = feed;
    this.#rendering = rendering;
    this.#onClose = onClose;
  }

  /** Null once it is closed. Throws the refusal that it was closed with. */
  async nextBatch(): Promise<Delivery[] | null> {
    while (!this.#isClosed) {
      const batch = await (this.#singles.length > 0 ? this.#nextSingle() : this.#nextPage());
      if (batch.length > 0 && !this.#isClosed) return batch;
    }
    if (this.#failure) throw this.#failure;
    return null;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  close(failure?: Refusal): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#failure = failure;
    this.#feed.close();
    this.#onClose();
  }

  async #nextPage(): Promise<Delivery[]> {
    let page: FeedPage | null;
    try {
      page = await this.#feed.nextPage(this.#rendering.eventsPerPage);
    } catch (error) {
      if (!(error instanceof Refusal && error.details.retryable)) throw error;
      return sleep(RETRY_MS, []);
    }
    if (!page) return [];

    const batch = await Promise.all(this.#renderShared(page));
    if (batch.every(({ result }) => !result.errors)) return batch;
    if (!batch.some(({ result }) => isTooLarge(result) || isRetryable(result))) {
      return batch.filter(({ result }) => !lostItsSubject(result));
    }
    this.#singles = [...page.events];
    return [];
  }

  /** While the database is away the event waits: delivering it with an error would lose it. */
  async #nextSingle(): Promise<Delivery[]> {
    const result = await this.#rendering.render(this.#singles[0] as Event, new Budget());
    if (isRetryable(result)) return sleep(RETRY_MS, []);
    this.#singles.shift();
    return lostItsSubject(result) ? [] : [new Delivery(result)];
  }

  #renderShared({ events, moment }: FeedPage): Promise<Delivery>[] {
    const { shareKey, render } = this.#rendering;
    const byKey = (moment && rendered.get(moment)) ?? new Map<string, Map<number, Promise<Delivery>>>();
    let byPosition = byKey.get(shareKey);
    if (!byPosition) {
      byPosition = new Map();
      byKey.set(shareKey, byPosition);
      if (moment) rendered.set(moment, byKey);
    }
    const budget = new Budget();
    return events.map((event) => {
      let delivery = byPosition.get(event.position);
      if (!delivery) {
        delivery = render(event, budget).then((result) => new Delivery(result));
        byPosition.set(event.position, delivery);
      }
      return delivery;
    });
  }
}

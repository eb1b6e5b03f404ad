import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ExecutionArgs, type ExecutionResult, print, visit } from 'graphql';
import type { Caller } from '../../domain/access.ts';
import type { Event } from '../../domain/activity/event.ts';
import { Budget } from '../../domain/budget.ts';
import { Refusal } from '../../domain/errors.ts';
import type { Feed, FeedPage } from '../../services/feed.ts';
import { isTooLarge } from './errors.ts';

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

interface Rendering {
  /** Equal only where the mind, role, operation and variables are. */
  readonly shareKey: string;
  readonly eventsPerPage: number;
  readonly render: (event: Event, budget: Budget) => Promise<ExecutionResult>;
}

/** Shared results, by the tail's epoch, then share key, then position. They are collected with the epoch. */
const rendered = new WeakMap<object, Map<string, Map<number, Promise<Delivery>>>>();

const isRetryable = ({ errors }: ExecutionResult) =>
  errors?.some((error) => error.extensions.retryable) ?? false;

const lostItsSubject = ({ data, errors }: ExecutionResult) =>
  !data && errors?.[0]?.extensions.code === 'NOT_FOUND';

/**
 * Turns a feed's events into GraphQL results. It gives backpressure: nothing is read or rendered until the
 * transport asks for the next batch, so a slow subscriber holds one page and delays nobody.
 */
export class Subscription {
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

  /** During a database outage the event is retried, since delivering it with an error would lose it. */
  async #nextSingle(): Promise<Delivery[]> {
    const result = await this.#rendering.render(this.#singles[0] as Event, new Budget());
    if (isRetryable(result)) return sleep(RETRY_MS, []);
    this.#singles.shift();
    return lostItsSubject(result) ? [] : [new Delivery(result)];
  }

  #renderShared({ events, epoch }: FeedPage): Promise<Delivery>[] {
    const { shareKey, render } = this.#rendering;
    const byKey = (epoch && rendered.get(epoch)) ?? new Map<string, Map<number, Promise<Delivery>>>();
    let byPosition = byKey.get(shareKey);
    if (!byPosition) {
      byPosition = new Map();
      byKey.set(shareKey, byPosition);
      if (epoch) rendered.set(epoch, byKey);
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

/**
 * Subscriptions with equal keys render an event identically, so they can share the result. `after` is left
 * out: it only selects events, and it differs between all subscribers that have reconnected.
 */
export function shareKeyOf(
  { mind, role }: Caller,
  { document, operationName, variableValues }: ExecutionArgs,
): string {
  const values: unknown[] = [];
  let depth = 0;
  const shaping = visit(document, {
    VariableDefinition: () => false,
    Field: {
      enter: () => void depth++,
      leave: () => void depth--,
    },
    Argument: ({ name }, _key, _parent, _path, ancestors) =>
      // A fragment's first level may be anywhere in the result, so only the operation's own counts.
      depth === 1 &&
      name.value === 'after' &&
      (ancestors[2] as { kind: string }).kind === 'OperationDefinition'
        ? null
        : undefined,
    Variable: ({ name }) => void values.push({ value: variableValues?.[name.value] }),
  });
  return hash('sha256', JSON.stringify([mind.id, role, operationName, print(shaping), values]));
}

import { hash } from 'node:crypto';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ASTNode,
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  GraphQLList,
  GraphQLObjectType,
  GraphQLSchema,
  getOperationAST,
  Kind,
  type OperationDefinitionNode,
  OperationTypeNode,
  print,
  visit,
} from 'graphql';
import type { Caller } from '../../domain/access.ts';
import { type Bookmark, cursorOf } from '../../domain/activity/cursor.ts';
import type { Event } from '../../domain/activity/event.ts';
import type { Budget } from '../../domain/budget.ts';
import { Refusal } from '../../domain/errors.ts';
import { type Lease, MeteredBudget } from '../../http/in-flight.ts';
import { drained } from '../../http/response.ts';
import type { Feed, FeedPage, SendNow } from '../../services/activity/feed.ts';
import { schema } from '../schema/index.ts';
import { isTooLarge } from './errors.ts';

const RETRY_MS = 500;
const LONGEST_KEPT_JSON = 512 * 1024;
const BATCH_BYTES = 64 * 1024;
/** A page that needs more text than this is rendered one event at a time, in leased memory. */
const UNLEASED_BYTES = 512 * 1024;

const pageBudget = () => new MeteredBudget((bytes) => bytes <= UNLEASED_BYTES);

/** One event as one operation shows it. It is serialised once, however many subscribers get it. */
export class Delivery {
  readonly result: ExecutionResult;
  readonly #place: Bookmark;
  #json: string | undefined;

  constructor(place: Bookmark, result: ExecutionResult) {
    this.#place = place;
    this.result = result;
  }

  get cursor(): string {
    return cursorOf(this.#place);
  }

  get json(): string {
    const json = this.#json ?? JSON.stringify(this.result);
    if (json.length <= LONGEST_KEPT_JSON) this.#json = json;
    return json;
  }
}

type Eventually<Value> = Value | Promise<Value>;

/** Like `then`, with no promise for a value that is ready. A fan-out cannot afford one for each delivery. */
export const whenReady = <Value, Next>(value: Eventually<Value>, next: (ready: Value) => Eventually<Next>) =>
  value instanceof Promise ? value.then(next) : next(value);

interface Rendering {
  /** See `shareKeyOf`. */
  readonly shareKey: string;
  readonly mindId: number;
  readonly lease: Lease;
  readonly eventsPerPage: number;
  /** The client asked for each result's cursor in its extensions. */
  readonly sendsCursors: boolean;
  /** Gives null if any event fails. They are then rendered singly, which gives each its own errors. */
  readonly renderPage: (events: readonly Event[], budget: Budget) => Eventually<ExecutionResult[] | null>;
  readonly render: (event: Event, budget: Budget) => Eventually<ExecutionResult>;
}

/** The subscriptions that have one share key, and what they have rendered, by the tail's epoch and position. */
interface Group {
  members: number;
  readonly rendered: WeakMap<object, Map<number, Eventually<Delivery>>>;
}

const groups = new Map<string, Group>();

const isRetryable = ({ errors }: ExecutionResult) =>
  errors?.some((error) => error.extensions.retryable) ?? false;

const lostItsSubject = ({ data, errors }: ExecutionResult) =>
  !data && errors?.[0]?.extensions.code === 'NOT_FOUND';

/**
 * Turns a feed's events into GraphQL results. It gives backpressure: nothing is read or rendered until the
 * connection has room, so a slow subscriber holds one page and delays nobody.
 */
export class Subscription implements AsyncIterable<ExecutionResult> {
  readonly #feed: Feed;
  readonly #rendering: Rendering;
  readonly #group: Group;
  readonly #onClose: () => void;
  /** Events that could not be rendered together, and are now rendered one at a time. */
  #singles: Event[] = [];
  #isClosed = false;
  #failure: Refusal | undefined;

  constructor(feed: Feed, rendering: Rendering, onClose: () => void) {
    this.#feed = feed;
    this.#rendering = rendering;
    this.#onClose = onClose;
    this.#group = groups.get(rendering.shareKey) ?? { members: 0, rendered: new WeakMap() };
    this.#group.members += 1;
    groups.set(rendering.shareKey, this.#group);
  }

  /** Where to resume if the connection drops before the first result. Null if starting afresh loses nothing. */
  get startCursor(): string | null {
    return this.#feed.start && cursorOf(this.#feed.start);
  }

  /**
   * Sends results until it is closed, and throws the refusal that it was closed with. `send` must write to
   * `wire`, which is corked so that a batch goes out in one system call.
   */
  async pump(wire: Writable, send: (json: string, delivery?: Delivery) => void): Promise<void> {
    const { sendsCursors } = this.#rendering;
    const extensions = (cursor: string | null) => `"extensions":${JSON.stringify({ cursor })}`;
    if (sendsCursors) send(`{${extensions(this.startCursor)}}`);
    const deliver = (delivery: Delivery) => {
      const { json } = delivery;
      send(sendsCursors ? `${json.slice(0, -1)},${extensions(delivery.cursor)}}` : json, delivery);
    };
    const sendNow: SendNow = (page) => {
      const batch = wire.writableNeedDrain ? null : this.#alreadyRendered(page);
      if (!batch) return false;
      wire.cork();
      for (const delivery of batch) deliver(delivery);
      wire.uncork();
      return true;
    };
    for (;;) {
      if (wire.writableNeedDrain) await drained(wire);
      const batch = await this.#nextBatch(sendNow);
      if (!batch) return;
      wire.cork();
      for (const delivery of batch) {
        if (wire.writableLength > BATCH_BYTES) {
          wire.uncork();
          await drained(wire);
          wire.cork();
        }
        if (this.#isClosed) break;
        deliver(delivery);
      }
      wire.uncork();
    }
  }

  /** The results one by one, for a transport that does its own writing. */
  async *[Symbol.asyncIterator](): AsyncGenerator<ExecutionResult> {
    for (let batch = await this.#nextBatch(); batch; batch = await this.#nextBatch()) {
      for (const { result } of batch) if (!this.#isClosed) yield result;
    }
  }

  close(failure?: Refusal): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#failure = failure;
    if (--this.#group.members === 0) groups.delete(this.#rendering.shareKey);
    this.#feed.close();
    this.#onClose();
  }

  async #nextBatch(sendNow?: SendNow): Promise<Delivery[] | null> {
    for (;;) {
      // The last batch has been sent, or was empty.
      this.#rendering.lease.release();
      if (this.#isClosed) break;
      const batch = await (this.#singles.length > 0 ? this.#nextSingle() : this.#nextPage(sendNow));
      if (batch.length > 0 && !this.#isClosed) return batch;
    }
    if (this.#failure) throw this.#failure;
    return null;
  }

  async #nextPage(sendNow?: SendNow): Promise<Delivery[]> {
    let page: FeedPage | null;
    try {
      page = await this.#feed.nextPage(this.#rendering.eventsPerPage, sendNow);
    } catch (error) {
      if (!(error instanceof Refusal && error.details.retryable)) throw error;
      return sleep(RETRY_MS, []);
    }
    if (!page) return [];

    const renderings = this.#renderShared(page);
    const batch = renderings.every((one) => one instanceof Delivery)
      ? renderings
      : await Promise.all(renderings);
    if (batch.every(({ result }) => !result.errors)) return batch;
    if (!batch.some(({ result }) => isTooLarge(result) || isRetryable(result))) {
      return batch.filter(({ result }) => !lostItsSubject(result));
    }
    this.#singles = [...page.events];
    return [];
  }

  /** With no database or no memory the event is retried, since delivering it with an error would lose it. */
  async #nextSingle(): Promise<Delivery[]> {
    const event = this.#singles[0] as Event;
    const { lease, mindId, render } = this.#rendering;
    const result = await lease
      .run(mindId, { writes: false }, async (budget) => render(event, budget))
      .catch((error: unknown) => {
        if (error instanceof Refusal && error.details.retryable) return null;
        throw error;
      });
    if (!result || isRetryable(result)) return sleep(RETRY_MS, []);
    this.#singles.shift();
    return lostItsSubject(result) ? [] : [new Delivery(event, result)];
  }

  /** The page as other subscribers have rendered it. Null unless it is all there, free of errors, and small. */
  #alreadyRendered({ events, epoch }: FeedPage): Delivery[] | null {
    const shared = epoch && this.#group.rendered.get(epoch);
    const batch: Delivery[] = [];
    let bytes = 0;
    for (const event of events) {
      const delivery = shared?.get(event.position);
      if (!(delivery instanceof Delivery) || delivery.result.errors) return null;
      bytes += delivery.json.length;
      if (bytes > BATCH_BYTES) return null;
      batch.push(delivery);
    }
    return batch;
  }

  #renderShared({ events, epoch }: FeedPage): Eventually<Delivery>[] {
    const { members, rendered } = this.#group;
    // Keeping results that nobody else will ask for only makes work for the garbage collector.
    const shared = epoch && members > 1 ? (rendered.get(epoch) ?? new Map()) : undefined;
    if (epoch && shared) rendered.set(epoch, shared);
    const missing = shared ? events.filter(({ position }) => !shared.has(position)) : events;
    const results = missing.length > 0 ? this.#render(missing) : [];
    const fresh = missing.map((event, index) =>
      whenReady(results, (ready) => {
        const delivery = new Delivery(event, ready[index] as ExecutionResult);
        // It replaces its own promise, so that later subscribers need not wait.
        shared?.set(event.position, delivery);
        return delivery;
      }),
    );
    if (!shared) return fresh;
    for (const [index, { position }] of missing.entries()) shared.set(position, fresh[index]);
    return events.map(({ position }) => shared.get(position));
  }

  #render(events: readonly Event[]): Eventually<ExecutionResult[]> {
    const { renderPage, render } = this.#rendering;
    return whenReady(renderPage(events, pageBudget()), (results) => {
      const budget = pageBudget();
      return results ?? Promise.all(events.map((event) => render(event, budget)));
    });
  }
}

/**
 * A schema whose one field lists events under the Subscription type. With it a page of events is one execution,
 * and graphql-js sets up and collects the fields once, which is most of the cost of a small result.
 */
export const pageSchema = new GraphQLSchema({
  query: new GraphQLObjectType({
    name: 'EventPage',
    fields: { events: { type: new GraphQLList(schema.getSubscriptionType() as GraphQLObjectType) } },
  }),
  types: Object.values(schema.getTypeMap()),
  assumeValid: true,
});

/** The subscription as a query on `pageSchema`. */
export function pageDocumentOf({ document, operationName }: ExecutionArgs): DocumentNode {
  const operation = getOperationAST(document, operationName) as OperationDefinitionNode;
  const events = {
    kind: Kind.FIELD,
    name: { kind: Kind.NAME, value: 'events' },
    selectionSet: operation.selectionSet,
  } as const;
  const selectionSet = { kind: Kind.SELECTION_SET, selections: [events] } as const;
  return {
    kind: Kind.DOCUMENT,
    definitions: [
      { ...operation, operation: OperationTypeNode.QUERY, selectionSet },
      ...fragmentsIn(document),
    ],
  };
}

const fragmentsIn = ({ definitions }: DocumentNode) =>
  definitions.filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);

/**
 * Subscriptions with equal keys render an event identically, so they can share the result. The operation's name
 * and the root field's arguments are left out: `after` and the filters select events, and shape none.
 */
export function shareKeyOf(
  { mind, role }: Caller,
  { document, operationName, variableValues }: ExecutionArgs,
): string {
  const operation = getOperationAST(document, operationName);
  const roots = operation?.selectionSet.selections.map((root) =>
    root.kind === Kind.FIELD ? { ...root, arguments: [] } : root,
  );
  const shaping: ASTNode[] = [...(roots ?? []), ...fragmentsIn(document)];

  const values: unknown[] = [];
  for (const node of shaping) {
    visit(node, {
      Variable({ name }) {
        const definition = operation?.variableDefinitions?.find(
          ({ variable }) => variable.name.value === name.value,
        );
        values.push({ definition: definition && print(definition), value: variableValues?.[name.value] });
      },
    });
  }
  return hash('sha256', JSON.stringify([mind.id, role, shaping.map(print), values]));
}

import { randomBytes } from 'node:crypto';
import querystring from 'node:querystring';
import { isDeepStrictEqual } from 'node:util';
import type { Event } from '../../domain/activity/event.ts';
import { Refusal } from '../../domain/errors.ts';
import { asOf } from '../../domain/gate/approval.ts';
import { identifier, type Maybe, optionalIdentifier } from '../../domain/input.ts';
import { NO_UPPER_BOUND } from '../../domain/paging.ts';
import {
  afterAttempt,
  type Delivery,
  eventTypesOf,
  type Failure,
  LANES,
  type Lane,
  maySend,
  type Notice,
  noticeOf,
  readWebhookUrl,
  SECRET_PREFIX,
  signedRequest,
  testNotice,
  topicOf,
  type Webhook,
  type WebhookFormat,
  type WebhookTopic,
  withProgress,
} from '../../domain/webhook.ts';
import { findApprovals } from '../../store/approvals.ts';
import { listEvents } from '../../store/events.ts';
import { findMind } from '../../store/minds.ts';
import type { Store } from '../../store/store.ts';
import {
  deleteWebhook,
  findWebhook,
  insertWebhook,
  listWebhooks,
  type StoredWebhook,
  saveDelivery,
} from '../../store/webhooks.ts';
import type { Environment } from '../environment.ts';
import { type OutboundFetch, outboundFetch } from '../outbound.ts';

/** Polling finds new webhooks, due retries and other servers' events. A new card here goes out at once. */
const POLL_MS = 1000;
const TIMEOUT_MS = 10_000;
/** Long enough to send one message and store the result. If the server dies, another takes over after it. */
const LEASE_MS = 20_000;
const SHUTDOWN_GRACE_MS = 2000;
const EVENTS_PER_READ = 100;

/** One attempt. Null is success. A failure's message never holds the address, which may be a secret. */
async function post(
  fetch: OutboundFetch,
  webhook: Webhook,
  notice: Notice,
  now: number,
  abort = new AbortController(),
): Promise<Failure | null> {
  const { headers, body } = signedRequest(webhook, notice, now);
  const { origin, pathname, search, username, password } = new URL(webhook.url);
  if (username || password) {
    headers.authorization = `Basic ${Buffer.from(querystring.unescape(`${username}:${password}`)).toString('base64')}`;
  }
  const timeout = setTimeout(
    () => abort.abort(new Error(`nothing came in ${TIMEOUT_MS / 1000} s`)),
    TIMEOUT_MS,
  );
  try {
    // A redirect would lead to an address that the administrator did not choose.
    const options = { method: 'POST', headers, body, redirect: 'manual', signal: abort.signal } as const;
    const reply = await fetch(origin + pathname + search, options);
    await reply.body?.cancel();
    const { ok, status } = reply;
    return ok
      ? null
      : {
          status,
          retryAfter: reply.headers.get('retry-after'),
          message: `The receiver answered with status ${status}.`,
        };
  } catch (error) {
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    return { message: `The receiver did not answer: ${code ?? message}.` };
  } finally {
    clearTimeout(timeout);
  }
}

export interface NewWebhook {
  readonly mind: string;
  readonly url: string;
  readonly format: WebhookFormat;
  readonly topics: readonly WebhookTopic[];
}

/** For the administrator's terminal. No API sets an address, so no caller can aim the server's requests. */
export function webhookService(store: Store) {
  async function named(id: string): Promise<StoredWebhook> {
    const found = (await store.readUnscoped(listWebhooks)).find(
      (webhook) => webhook.id === id.trim().toLowerCase(),
    );
    if (!found)
      throw new Refusal('NOT_FOUND', 'There is no such webhook. "worklog webhook list" shows the ids.');
    return found;
  }

  return {
    /** It is sent what happens from now on. */
    async add({ mind: rawName, url, format, topics }: NewWebhook): Promise<Webhook> {
      const name = identifier('mind', rawName);
      const mind = await store.readUnscoped((db) => findMind(db, name));
      if (!mind)
        throw new Refusal('NOT_FOUND', `There is no mind "${name}". "worklog key list" shows the minds.`);
      const target = { url: readWebhookUrl(url), format, topics: [...new Set(topics)] };
      return store.write(mind.id, async (tx) => {
        const start = { position: tx.head.position, failures: 0, leaseUntil: 0 };
        const webhook = {
          ...target,
          id: randomBytes(6).toString('hex'),
          secret: SECRET_PREFIX + randomBytes(32).toString('base64'),
          cards: start,
          others: start,
          lastError: null,
          deliveredAt: null,
          pausedUntil: 0,
          stoppedAt: null,
          createdAt: tx.now,
        };
        await insertWebhook(tx, webhook);
        return webhook;
      });
    },

    async list(mind: Maybe<string>): Promise<StoredWebhook[]> {
      const name = optionalIdentifier('mind', mind);
      return (await store.readUnscoped(listWebhooks)).filter(
        (webhook) => name === null || webhook.mind === name,
      );
    },

    async remove(id: string): Promise<StoredWebhook> {
      const webhook = await named(id);
      await store.write(webhook.mindId, (tx) => deleteWebhook(tx, webhook.id));
      return webhook;
    },

    /** Sends one sample message, with no retry. */
    async test(id: string, consoleUrl: string): Promise<Failure | null> {
      const webhook = await named(id);
      const now = store.clock();
      return post(outboundFetch(), webhook, testNotice({ mind: webhook.mind, consoleUrl }, now), now);
    },
  };
}

/**
 * Sends each webhook its events at least once, and in order within a lane. Its place in the activity is stored, so nothing
 * is lost over a restart, and a lease on each attempt keeps several servers from sending the same event.
 */
export function startWebhookDelivery({ store, log }: Environment, consoleUrl: string) {
  const busy = new Map<string, Promise<void>>();
  const inFlight = new Set<AbortController>();
  let isStopping = false;

  const fetch = outboundFetch();

  /**
   * Changes the stored state, which the other lane changes too. Null if the webhook is gone, another server
   * has moved this lane on, or `change` declines.
   */
  function advance(seen: StoredWebhook, lane: Lane, change: (current: Delivery) => Delivery | null) {
    return store.write(seen.mindId, async (tx): Promise<StoredWebhook | null> => {
      const current = await findWebhook(tx, seen.id);
      const next = current && isDeepStrictEqual(current[lane], seen[lane]) ? change(current) : null;
      if (next) await saveDelivery(tx, seen.id, next);
      return next && { ...seen, ...next };
    });
  }

  const passOver = (seen: StoredWebhook, lane: Lane, { position }: Event) =>
    advance(seen, lane, (current) => withProgress(current, lane, { position }));

  /** Returns the webhook's new state; null if there is nothing more for this server to do now. */
  async function attempt(seen: StoredWebhook, lane: Lane, event: Event, topic: WebhookTopic) {
    const { mindId, mind } = seen;
    const card = event.approvalId && (await store.load(mindId, findApprovals, event.approvalId));
    // The card was deleted with its thread, or pruned.
    if (event.approvalId && !card) return passOver(seen, lane, event);
    const notice = noticeOf(topic, event, card ? asOf(card, await store.now(mindId)) : null, {
      mind,
      consoleUrl,
    });
    const leased = await advance(seen, lane, (current) => {
      const now = store.clock();
      return maySend(current, lane, now) ? withProgress(current, lane, { leaseUntil: now + LEASE_MS }) : null;
    });
    if (!leased) return null;

    const abort = new AbortController();
    inFlight.add(abort);
    const failure = await post(fetch, leased, notice, store.clock(), abort);
    inFlight.delete(abort);
    if (failure && abort.signal.aborted && isStopping)
      return advance(leased, lane, (current) => withProgress(current, lane, seen[lane]));
    const after = await advance(leased, lane, (current) =>
      afterAttempt(current, lane, event, failure, store.clock()),
    );
    if (failure) {
      const isGivenUp = after?.[lane].position === event.position;
      const message = after?.stoppedAt
        ? 'A webhook was stopped, because its receiver is gone'
        : isGivenUp
          ? 'A webhook event was given up'
          : 'A webhook failed';
      log.warn({ webhook: seen.id, position: event.position, cause: failure.message }, message);
    }
    return after;
  }

  async function drain(first: StoredWebhook, lane: Lane): Promise<void> {
    const filter = { types: eventTypesOf(first, lane), taskId: null, threadId: null };
    let webhook: StoredWebhook | null = first;
    while (webhook && !isStopping && maySend(webhook, lane, store.clock())) {
      const seen: StoredWebhook = webhook;
      const range = {
        above: seen[lane].position,
        below: NO_UPPER_BOUND,
        order: 'asc',
        take: EVENTS_PER_READ,
      } as const;
      const events = await store.read(seen.mindId, (scope) => listEvents(scope, filter, range));
      const event = events.find((candidate) => topicOf(seen, candidate)) ?? events.at(-1);
      if (!event) return;
      const topic = topicOf(seen, event);
      webhook = await (topic ? attempt(seen, lane, event, topic) : passOver(seen, lane, event));
    }
  }

  const warn = (error: unknown) => {
    if (!isStopping) log.warn({ err: error }, 'Webhook delivery was interrupted, and will resume');
  };

  /** Each lane of each webhook drains by itself, so a slow one holds up no other. */
  async function poll(): Promise<void> {
    for (const webhook of await store.readUnscoped(listWebhooks)) {
      for (const lane of LANES) {
        const name = `${webhook.id} ${lane}`;
        if (isStopping || webhook[lane].position >= webhook.lastPosition || busy.has(name)) continue;
        const draining = drain(webhook, lane).catch(warn);
        busy.set(
          name,
          draining.finally(() => busy.delete(name)),
        );
      }
    }
  }

  const wake = () => void poll().catch(warn);
  const onCommit = (_: number, events: readonly Event[]) => {
    if (events.some((event) => event.type === 'APPROVAL_CHANGED')) wake();
  };
  const timer = setInterval(wake, POLL_MS).unref();
  store.on('commit', onCommit);

  return {
    /** Lets messages in flight finish for a moment, then hands them back for the next server. */
    async stop(): Promise<void> {
      isStopping = true;
      clearInterval(timer);
      store.off('commit', onCommit);
      const grace = setTimeout(() => {
        for (const abort of inFlight) abort.abort();
      }, SHUTDOWN_GRACE_MS);
      await Promise.all(busy.values());
      clearTimeout(grace);
    },
  };
}

import { signal } from '@preact/signals';
import { type Client, CloseCode, createClient } from 'graphql-ws/client';
import { type ApiError, failureIn, hasCode } from './api-error.ts';
import type { Endpoint, Operation } from './http.ts';

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 5000;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;

/** The jitter keeps the consoles of a restarted server from all coming back at once. */
export const retryDelay = (failures: number) =>
  Math.min(FIRST_RETRY_MS * 2 ** failures, SLOWEST_RETRY_MS) * (0.5 + Math.random() / 2);

export interface SocketListener {
  /** The server rejected the key. */
  onRefused(): void;
  /** The database no longer holds the history that a stream was reading. */
  onCursorExpired(): void;
}

/** One websocket that carries every stream of a session. */
export class Socket {
  readonly status = signal<'connecting' | 'live' | 'disconnected'>('connecting');
  readonly #client: Client;
  readonly #listener: SocketListener;
  #isClosed = false;

  constructor({ url, key }: Endpoint, listener: SocketListener) {
    let deadline: ReturnType<typeof setTimeout> | undefined;
    this.#listener = listener;
    this.#client = createClient({
      url: url.href.replace(/^http/, 'ws'),
      connectionParams: { authorization: `Bearer ${key}` },
      // The library would subscribe again with the first cursor. `follow` does so with the last.
      retryAttempts: 0,
      keepAlive: PING_EVERY_MS,
      connectionAckWaitTimeout: ANSWER_WITHIN_MS,
      on: {
        connected: () => {
          this.status.value = 'live';
        },
        // A link that dies without closing, as when a laptop sleeps, shows only as silence after a ping.
        ping: (isReceived) => {
          if (!isReceived) deadline = setTimeout(() => this.drop(), ANSWER_WITHIN_MS);
        },
        pong: (isReceived) => {
          if (isReceived) clearTimeout(deadline);
        },
        closed: (event) => {
          clearTimeout(deadline);
          this.status.value = 'disconnected';
          if ((event as CloseEvent).code === CloseCode.Forbidden) listener.onRefused();
        },
      },
    });
  }

  /** Delivers every event after the cursor, once and in order, across reconnects. Returns how to stop. */
  follow<Event extends { cursor: string }, Variables extends { after: string }>(
    operation: Operation<{ activity: Event }, Variables>,
    variables: NoInfer<Variables>,
    onEvent: (event: Event) => void,
  ): () => void {
    let { after } = variables;
    let isStopped = false;
    let failures = 0;

    const subscribe = () => {
      let hasEnded = false;
      const retry = (error?: ApiError) => {
        if (hasEnded || isStopped || this.#isClosed) return;
        hasEnded = true;
        unsubscribe();
        if (hasCode(error, 'CURSOR_EXPIRED')) this.#listener.onCursorExpired();
        if (hasCode(error, 'UNAUTHENTICATED')) this.#listener.onRefused();
        const timer = setTimeout(() => {
          if (!this.#isClosed) cancel = subscribe();
        }, retryDelay(failures++));
        cancel = () => clearTimeout(timer);
      };
      const unsubscribe = this.#client.subscribe<{ activity: Event }>(
        { query: String(operation), variables: { ...variables, after } },
        {
          next: ({ data, errors }) => {
            if (hasEnded || isStopped) return;
            const failure = failureIn(errors);
            if (!data?.activity || failure?.isRetryable) return retry(failure);
            after = data.activity.cursor;
            failures = 0;
            onEvent(data.activity);
          },
          error: (error) => retry(Array.isArray(error) ? failureIn(error) : undefined),
          complete: retry,
        },
      );
      return unsubscribe;
    };

    let cancel = subscribe();
    return () => {
      isStopped = true;
      cancel();
    };
  }

  /** Drops the connection. The streams then reconnect. */
  drop(): void {
    this.#client.terminate();
  }

  close(): void {
    this.#isClosed = true;
    // It rejects when a connection attempt was under way and fails, which no longer matters.
    Promise.resolve(this.#client.dispose()).catch(() => {});
  }
}

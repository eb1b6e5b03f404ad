// `worklog-ledger/client/web`: the client for browsers. Nothing here may import from Node.
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { type DocumentNode, type FormattedExecutionResult, type GraphQLFormattedError, print } from 'graphql';
import { type Client, CloseCode, createClient, type Sink, type SubscribePayload } from 'graphql-ws/client';
import { backoff, WorklogError, type WorklogErrorCode } from './errors.ts';

export { WorklogError, type WorklogErrorCode };

export type ConnectionStatus = 'connecting' | 'live' | 'disconnected';

export interface WebClientOptions {
  /** The server's origin, or its `/graphql` URL. */
  readonly url: string | URL;
  /** A mind key or a JWT. A function is called for each request and connection, so it can renew a JWT. */
  readonly key: string | (() => string | Promise<string>);
  readonly onStatus?: (status: ConnectionStatus) => void;
  /** Called with each HTTP response, for its headers. */
  readonly onResponse?: (response: Response) => void;
  /** Picks the errors that `request` may pass over, so that it returns the data around a field that failed. */
  readonly toleratesError?: (error: GraphQLFormattedError) => boolean;
  /** Where there is no global `WebSocket`, as in Node 20: the `ws` package's. */
  readonly webSocketImpl?: unknown;
}

/** A graphql-ws client whose subscriptions resume, so it fits wherever one of those does. */
export interface WebClient extends Client {
  /** Sends a query or mutation over HTTP, once. Throws a `WorklogError`. */
  request<Data = Record<string, unknown>, Variables = Record<string, unknown>>(
    operation: string | DocumentTypeDecoration<Data, Variables> | DocumentNode,
    variables?: NoInfer<Variables>,
    options?: { signal?: AbortSignal },
  ): Promise<Data>;
}

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 5000;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;
/** How often `key` is asked again after the server has refused what it gave. */
const MOST_RENEWALS = 5;
/** Close codes that a new connection would only meet again. */
const FATAL_CLOSE_CODES: unknown[] = [CloseCode.BadRequest, CloseCode.SubprotocolNotAcceptable];

/** How many milliseconds to wait after this many failures. */
export const retryDelay = backoff(FIRST_RETRY_MS, SLOWEST_RETRY_MS);

export function createWebClient(options: WebClientOptions): WebClient {
  const { key, onStatus, onResponse, toleratesError, webSocketImpl } = options;
  const url = `${String(options.url).replace(/\/+(?:graphql\/*)?$/, '')}/graphql`;
  const authorization = async () => `Bearer ${typeof key === 'string' ? key : await key()}`;
  const running = new Set<() => void>();
  let pongDeadline: ReturnType<typeof setTimeout> | undefined;
  let renewals = 0;

  const socket: Client = createClient({
    url: url.replace(/^http/i, 'ws'),
    webSocketImpl,
    connectionParams: async () => ({ authorization: await authorization() }),
    // graphql-ws would subscribe again from the first cursor, so `subscribe` does the retrying.
    retryAttempts: 0,
    keepAlive: PING_EVERY_MS,
    connectionAckWaitTimeout: ANSWER_WITHIN_MS,
    on: {
      connecting: () => onStatus?.('connecting'),
      connected: () => onStatus?.('live'),
      // A link that dies without closing, as when a laptop sleeps, shows only as silence after a ping.
      ping(isReceived) {
        if (!isReceived) pongDeadline = setTimeout(socket.terminate, ANSWER_WITHIN_MS);
      },
      message: () => clearTimeout(pongDeadline),
      closed() {
        clearTimeout(pongDeadline);
        onStatus?.('disconnected');
      },
    },
  });

  /** Whether a subscription that the server refused or ended is worth another try. */
  function prepareRetry([error]: readonly GraphQLFormattedError[]): boolean {
    if (error?.extensions?.code !== 'UNAUTHENTICATED') return error?.extensions?.retryable === true;
    if (typeof key === 'string' || renewals++ >= MOST_RENEWALS) return false;
    // A socket keeps the key that it was opened with.
    socket.terminate();
    return true;
  }

  /**
   * Delivers every event once and in order, across reconnects. `resumeAfter` asks the server to put a cursor on
   * each result, and to send the starting one first, so the operation itself need not mention cursors.
   */
  function subscribe(payload: SubscribePayload, sink: Sink<FormattedExecutionResult>): () => void {
    let cursor: unknown = payload.extensions?.resumeAfter ?? null;
    let failures = 0;
    let cancel = () => {};

    function finish(error?: unknown): void {
      if (!running.delete(stop)) return;
      cancel();
      if (error === undefined) sink.complete();
      else sink.error(error);
    }

    function connect(): void {
      let isOver = false;
      const end = (cause?: unknown) => {
        if (isOver) return;
        cancel();
        const isFatal = Array.isArray(cause)
          ? !prepareRetry(cause)
          : FATAL_CLOSE_CODES.includes((cause as { code?: unknown } | undefined)?.code);
        if (isFatal) return finish(cause);
        const timer = setTimeout(connect, retryDelay(failures++));
        cancel = () => clearTimeout(timer);
      };
      const next = (result: FormattedExecutionResult) => {
        if (isOver) return;
        if (result.extensions?.cursor === undefined) return end(result.errors);
        cursor = result.extensions.cursor;
        failures = 0;
        renewals = 0;
        if (result.data !== undefined || result.errors) sink.next(result);
      };
      const unsubscribe = socket.subscribe(
        { ...payload, extensions: { ...payload.extensions, resumeAfter: cursor } },
        { next: next as Sink['next'], error: end, complete: end },
      );
      cancel = () => {
        isOver = true;
        unsubscribe();
      };
    }

    const stop = () => finish();
    running.add(stop);
    connect();
    return stop;
  }

  function iterate(payload: SubscribePayload): AsyncIterableIterator<FormattedExecutionResult> {
    const pending: FormattedExecutionResult[] = [];
    let ending: { error?: unknown } | undefined;
    let wake = () => {};
    const end = (how: { error?: unknown }) => {
      ending = how;
      wake();
    };
    const stop = subscribe(payload, {
      next(result) {
        pending.push(result);
        wake();
      },
      error: (error) => end({ error }),
      complete: () => end({}),
    });
    const iterator: AsyncIterableIterator<FormattedExecutionResult> = {
      [Symbol.asyncIterator]: () => iterator,
      async next() {
        while (pending.length === 0 && !ending) await new Promise<void>((resolve) => (wake = resolve));
        const value = pending.shift();
        if (value) return { value };
        if (ending?.error !== undefined) throw ending.error;
        return { done: true, value: undefined };
      },
      async return() {
        stop();
        return { done: true, value: undefined };
      },
    };
    return iterator;
  }

  return {
    on: socket.on,
    terminate: socket.terminate,
    subscribe: subscribe as Client['subscribe'],
    iterate: iterate as Client['iterate'],

    async dispose() {
      for (const stop of running) stop();
      // It rejects if a connection attempt was under way and fails, which no longer matters.
      await Promise.resolve(socket.dispose()).catch(() => {});
    },

    async request<Data>(operation: unknown, variables?: unknown, { signal }: { signal?: AbortSignal } = {}) {
      const isDocument = typeof operation === 'object' && operation !== null && 'kind' in operation;
      const body = JSON.stringify({
        query: isDocument ? print(operation as DocumentNode) : String(operation),
        variables,
      });
      const headers = { authorization: await authorization(), 'content-type': 'application/json' };
      const { data, errors } = await fetch(url, { method: 'POST', headers, body, signal })
        .then((response) => {
          onResponse?.(response);
          return response.json() as Promise<FormattedExecutionResult<Data>>;
        })
        .catch((cause: unknown) => {
          signal?.throwIfAborted();
          throw new WorklogError('UNREACHABLE', `No GraphQL answer from ${url}. Check the server.`, {
            cause,
          });
        });
      const error = errors?.find((candidate) => !toleratesError?.(candidate));
      if (!error && data) return data;
      const { code = 'INTERNAL_SERVER_ERROR', ...details } = error?.extensions ?? {};
      throw new WorklogError(code as WorklogErrorCode, error?.message ?? 'The server sent no data.', details);
    },
  };
}

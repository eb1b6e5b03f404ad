import { signal } from '@preact/signals';
import type { GraphQLFormattedError } from 'graphql';
import { CloseCode } from 'graphql-ws/client';
import type { ConnectionStatus, WebClient } from '../../client/web.ts';
import {
  ChangesDocument,
  type ChangesSubscription,
  type TypedDocumentString,
  ViewerDocument,
  type ViewerQuery,
} from '../generated/graphql.ts';
import { clientFor, type Endpoint, hasCode, withTimeout } from './client.ts';

export type Operation<Result, Variables> = TypedDocumentString<Result, Variables>;
export type Change = ChangesSubscription['activity'];

/** A key that the server has accepted. */
export interface Caller extends Endpoint {
  readonly viewer: ViewerQuery['viewer'];
}

export interface SessionListener {
  /** The key was revoked or the token expired. The session is closed. */
  onSignedOut(reason: string): void;
  /** The database was restored or replaced, so loaded data may be stale. The session is closed. */
  onHistoryChanged(): void;
}

export async function identify(endpoint: Endpoint): Promise<Caller> {
  const { viewer } = await clientFor(endpoint).request(ViewerDocument, {}, withTimeout());
  return { ...endpoint, viewer };
}

export const isDeletion = ({ type }: Change) => type === 'WORKLOG_DELETED' || type === 'THREAD_DELETED';

/** One key's connection to the server. One websocket carries all its streams. */
export class Session {
  readonly viewer: Caller['viewer'];
  readonly status = signal<ConnectionStatus>('connecting');
  /** A cursor taken before any read, so following from it misses nothing. */
  cursor: string;
  readonly #endpoint: Endpoint;
  readonly #client: WebClient;
  readonly #listener: SessionListener;
  readonly #watchers = new Set<(change: Change) => void>();
  #isClosed = false;

  constructor({ viewer, ...endpoint }: Caller, listener: SessionListener) {
    this.viewer = viewer;
    this.cursor = viewer.cursor;
    this.#endpoint = endpoint;
    this.#listener = listener;
    this.#client = clientFor(endpoint, (status) => {
      // An attempt to reconnect is no news, and would make the notice flicker.
      if (status !== 'connecting') this.status.value = status;
    });
    this.#client.on('closed', (event) => {
      if ((event as CloseEvent).code === CloseCode.Forbidden) this.#checkKey();
    });
    this.follow(ChangesDocument, { after: viewer.cursor }, ({ activity }) => {
      this.cursor = activity.cursor;
      for (const watcher of this.#watchers) watcher(activity);
    });
  }

  async request<Result, Variables>(operation: Operation<Result, Variables>, variables: NoInfer<Variables>) {
    try {
      return await this.#client.request<Result, Variables>(operation, variables, withTimeout());
    } catch (error) {
      if (hasCode(error, 'UNAUTHENTICATED')) this.#end(() => this.#listener.onSignedOut(error.message));
      throw error;
    }
  }

  /** A REST reply, for what is too long for GraphQL. */
  async download(path: string): Promise<Blob> {
    const { url, key } = this.#endpoint;
    const response = await fetch(new URL(path, url), { headers: { authorization: `Bearer ${key}` } });
    if (!response.ok) throw new Error((await response.json()).message);
    return response.blob();
  }

  /** Delivers every result once and in order, across reconnects. Returns how to stop. */
  follow<Result, Variables extends { after: string }>(
    operation: Operation<Result, Variables>,
    variables: NoInfer<Variables>,
    onResult: (result: Result) => void,
  ): () => void {
    return this.#client.subscribe<Result>(
      { query: String(operation), variables },
      {
        next: ({ data }) => data && onResult(data),
        error: (errors) => {
          const code = (errors as GraphQLFormattedError[])[0]?.extensions?.code;
          if (code === 'CURSOR_EXPIRED') this.#end(() => this.#listener.onHistoryChanged());
          if (code === 'UNAUTHENTICATED') this.#checkKey();
        },
        complete() {},
      },
    );
  }

  /** Calls the listener on every change in the mind. Returns an unsubscribe function. */
  watch(watcher: (change: Change) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  reconnect(): void {
    this.#client.terminate();
  }

  close(): void {
    this.#isClosed = true;
    void this.#client.dispose();
  }

  /** A socket is refused both for a bad key and in an outage. An HTTP call shows which. */
  #checkKey(): void {
    this.request(ViewerDocument, {}).catch(() => {});
  }

  #end(tell: () => void): void {
    if (this.#isClosed) return;
    this.close();
    tell();
  }
}

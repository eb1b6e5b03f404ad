import {
  ChangesDocument,
  type ChangesSubscription,
  ViewerDocument,
  type ViewerQuery,
} from '../generated/graphql.ts';
import { hasCode } from './api-error.ts';
import { type Endpoint, type Operation, request } from './http.ts';
import { Socket } from './socket.ts';

export type Change = ChangesSubscription['activity'];
export type Viewer = ViewerQuery['viewer'];

export interface SessionListener {
  /** The key was revoked or the token expired. The session is closed. */
  onSignedOut(reason: string): void;
  /** The database was restored or replaced, so loaded data may be stale. The session is closed. */
  onHistoryChanged(): void;
}

/** One key's connection to the server. */
export class Session {
  readonly viewer: Viewer;
  readonly socket: Socket;
  /** A cursor taken before any read, so following from it misses nothing. */
  cursor: string;
  readonly #endpoint: Endpoint;
  readonly #listener: SessionListener;
  readonly #watchers = new Set<(change: Change) => void>();
  #isClosed = false;

  static async open(endpoint: Endpoint, listener: SessionListener): Promise<Session> {
    const { viewer } = await request(endpoint, ViewerDocument, {});
    return new Session(endpoint, viewer, listener);
  }

  private constructor(endpoint: Endpoint, viewer: Viewer, listener: SessionListener) {
    this.viewer = viewer;
    this.cursor = viewer.cursor;
    this.#endpoint = endpoint;
    this.#listener = listener;
    this.socket = new Socket(endpoint, {
      // A socket is refused both for a bad key and in an outage. An HTTP call shows which.
      onRefused: () => void this.request(ViewerDocument, {}).catch(() => {}),
      onCursorExpired: () => this.#end(() => listener.onHistoryChanged()),
    });
    this.socket.follow(ChangesDocument, { after: viewer.cursor }, (change) => {
      this.cursor = change.cursor;
      for (const watcher of this.#watchers) watcher(change);
    });
  }

  async request<Result, Variables>(operation: Operation<Result, Variables>, variables: NoInfer<Variables>) {
    try {
      return await request(this.#endpoint, operation, variables);
    } catch (error) {
      if (hasCode(error, 'UNAUTHENTICATED')) this.#end(() => this.#listener.onSignedOut(error.message));
      throw error;
    }
  }

  /** Calls the listener on every change in the mind. Returns an unsubscribe function. */
  watch(watcher: (change: Change) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  close(): void {
    this.#isClosed = true;
    this.socket.close();
  }

  #end(tell: () => void): void {
    if (this.#isClosed) return;
    this.close();
    tell();
  }
}

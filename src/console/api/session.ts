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
  /** The database was restored or replaced, so all that was read is in doubt. The session is closed. */
  onHistoryChanged(): void;
}

/** One key's connection to the server. */
export class Session {
  readonly viewer: Viewer;
  readonly socket: Socket;
  /** A place in the mind's activity that is not ahead of anything read from now on. */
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
      // A socket is also turned away when the key cannot be checked. HTTP tells the two apart.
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

  /** Tells of every change in the mind. Returns how to stop. */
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

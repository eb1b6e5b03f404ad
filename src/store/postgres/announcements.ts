import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { CONNECT_TIMEOUT_MS, type Connector, disconnect, ignoreError } from './connection.ts';

const CHANNEL = 'worklog_ledger';
/** Commits within this time share a notification. */
const GAP_MS = 10;
/** A payload must stay under 8,000 bytes. */
const MINDS_PER_NOTIFICATION = 500;
const CHECK_MS = 1000;

/**
 * Tells other servers which minds have new events, and hears the same from them. A payload is the sender's
 * name, then mind ids. Nothing here has to arrive: feeds read by position, and poll.
 *
 * NOTIFY is kept out of the commit, where it would take a lock that all minds share.
 */
export class Announcements extends EventEmitter<{ heard: [mindId: number] }> {
  readonly #connector: Connector;
  readonly #name = randomUUID();
  readonly #unsent = new Set<number>();
  readonly #closing = new AbortController();
  #client: pg.Client | null = null;
  #sending: Promise<void> | null = null;

  constructor(connector: Connector) {
    super();
    this.#connector = connector;
  }

  /** Only this first connection must succeed, so that a wrong URL is noticed at start. */
  async open(): Promise<void> {
    await this.#listen();
    void this.#keepListening();
  }

  send(mindId: number): void {
    this.#unsent.add(mindId);
    this.#sending ??= this.#sendAll();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#sending;
    this.#drop();
  }

  async #sendAll(): Promise<void> {
    do {
      const mindIds = [...this.#unsent].slice(0, MINDS_PER_NOTIFICATION);
      for (const mindId of mindIds) this.#unsent.delete(mindId);
      const payload = [this.#name, ...mindIds].join(' ');
      // A broken connection is replaced by `keepListening`.
      await this.#client?.query('SELECT pg_notify($1, $2)', [CHANNEL, payload]).catch(ignoreError);
      await sleep(GAP_MS);
    } while (this.#unsent.size > 0);
    this.#sending = null;
  }

  async #listen(): Promise<void> {
    this.#client = await this.#connector.connect({ query_timeout: CONNECT_TIMEOUT_MS });
    this.#client.on('notification', ({ payload = '' }) => {
      const [sender, ...mindIds] = payload.split(' ');
      if (sender !== this.#name) for (const mindId of mindIds) this.emit('heard', Number(mindId));
    });
    await this.#client.query(`LISTEN ${CHANNEL}`);
  }

  /** A connection that only listens would not notice a dead peer, so it is pinged. */
  async #keepListening(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      try {
        await sleep(CHECK_MS, null, { signal, ref: false });
        await (this.#client ? this.#client.query('SELECT') : this.#listen());
      } catch {
        if (!signal.aborted) this.#drop();
      }
    }
    // Closes a connection that was still being made when `close` was called.
    await this.close();
  }

  #drop(): void {
    if (this.#client) disconnect(this.#client);
    this.#client = null;
  }
}

import type pg from 'pg';
import { CONNECT_TIMEOUT_MS, leaveToQueries } from './connection.ts';
import type { TransactionSettings } from './transaction-settings.ts';
import { OUTAGE_STATES, queryFailure } from './trouble.ts';

const SAVEPOINT = /^(RELEASE )?SAVEPOINT /;
const NO_ROWS = { rowCount: 0 };

/**
 * One transaction's hold on a pooled connection. BEGIN and savepoints have nothing to say, so they share a
 * round trip with the next statement. If one of them fails, so does all that follows, and no COMMIT is sent.
 */
export class Lease {
  readonly #client: pg.PoolClient;
  readonly #settings: TransactionSettings;
  #sentAhead: Promise<unknown> = Promise.resolve();
  #isSuspect = false;

  constructor(client: pg.PoolClient, settings: TransactionSettings) {
    this.#client = client.on('error', leaveToQueries);
    this.#settings = settings;
  }

  async query(query: pg.QueryConfig): Promise<object> {
    if (query.text === 'BEGIN') return this.#goOnWithout(this.#begin());
    if (SAVEPOINT.test(query.text)) return this.#goOnWithout(this.#send(query));
    if (query.text === 'COMMIT') return this.#sentAhead.then(() => this.#commit());
    return (await Promise.all([this.#sentAhead, this.#send(query)]))[1];
  }

  /** A statement in a transaction of its own. The three are sent together, so it is one round trip. */
  async queryAlone(query: pg.QueryConfig): Promise<pg.QueryResult> {
    const socket = this.#client.connection.stream;
    socket.cork();
    const answers = [this.#send({ text: this.#settings.begin }), this.#send(query), this.#commit()] as const;
    socket.uncork();
    await Promise.allSettled(answers);
    return (await Promise.all(answers))[1];
  }

  /** A connection that met an outage is closed: after a failover it may still lead to the old primary. */
  release(error?: Error): void {
    this.#client.off('error', leaveToQueries);
    this.#client.release(error ?? (this.#isSuspect || this.#client.getTransactionStatus() !== 'I'));
  }

  /** Prisma's adapter listens for errors, which this class already does. */
  on(): void {}
  removeListener(): void {}

  #goOnWithout(answer: Promise<unknown>): object {
    this.#sentAhead = Promise.all([this.#sentAhead, answer]);
    this.#sentAhead.catch(() => {
      this.#isSuspect = true;
    });
    return NO_ROWS;
  }

  /** It waits for no lock, so silence means that the server is gone. */
  #begin(): Promise<unknown> {
    return this.#send({ text: this.#settings.begin }, CONNECT_TIMEOUT_MS);
  }

  /** PostgreSQL answers the COMMIT of a failed transaction with "ROLLBACK" and no error. */
  async #commit(): Promise<pg.QueryResult> {
    const result = await this.#send({ text: 'COMMIT' });
    if (result.command !== 'COMMIT') throw new Error('The transaction had failed, and was rolled back.');
    return result;
  }

  async #send(query: pg.QueryConfig, timeoutMs = this.#settings.answerTimeoutMs): Promise<pg.QueryResult> {
    const timed = { ...query, query_timeout: timeoutMs };
    try {
      return await this.#client.query(timed);
    } catch (error) {
      const failure = queryFailure(error);
      this.#isSuspect ||= OUTAGE_STATES.test(failure.code);
      throw failure;
    }
  }
}

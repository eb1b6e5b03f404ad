import pg from 'pg';
import { CONNECT_TIMEOUT_MS, connectionConfig, leaveToQueries } from './connection.ts';
import type { PostgresSettings } from './settings.ts';
import type { PoolSettings, TransactionSettings } from './transaction-settings.ts';
import { connectionFailure, OUTAGE_STATES, queryFailure } from './trouble.ts';

const IDLE_TIMEOUT_MS = 60_000;

/** One transaction's hold on a pooled connection. */
class Lease {
  readonly #client: pg.PoolClient;
  readonly #settings: TransactionSettings;
  #hasMetOutage = false;

  constructor(client: pg.PoolClient, settings: TransactionSettings) {
    this.#client = client.on('error', leaveToQueries);
    this.#settings = settings;
  }

  query(query: pg.QueryConfig): Promise<unknown> {
    if (query.text === 'BEGIN') return this.#begin();
    return query.text === 'COMMIT' ? this.#commit() : this.#send(query);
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
    this.#client.release(error ?? (this.#hasMetOutage || this.#client.getTransactionStatus() !== 'I'));
  }

  /** Prisma's adapter listens for errors, which this class already does. */
  on(): void {}
  removeListener(): void {}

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
      this.#hasMetOutage ||= OUTAGE_STATES.test(failure.code);
      throw failure;
    }
  }
}

/**
 * A pool for Prisma's adapter, which calls only `query` and `connect`. Every statement runs under the given
 * settings, and every failure carries a SQLSTATE.
 */
export function createPool({ url, poolSize }: PostgresSettings, settings: PoolSettings): pg.Pool {
  const pool = new pg.Pool({
    ...connectionConfig(url),
    max: poolSize,
    idleTimeoutMillis: IDLE_TIMEOUT_MS,
    allowExitOnIdle: true,
  });
  // An idle connection broke. The pool has dropped it, and makes another when one is needed.
  pool.on('error', () => {});
  const checkOut: () => Promise<pg.PoolClient> = pool.connect.bind(pool);

  async function take(transaction: TransactionSettings): Promise<Lease> {
    try {
      return new Lease(await checkOut(), transaction);
    } catch (error) {
      throw connectionFailure(error);
    }
  }

  async function query(config: pg.QueryConfig): Promise<pg.QueryResult> {
    const lease = await take(settings.statement);
    try {
      return await lease.queryAlone(config);
    } finally {
      lease.release();
    }
  }

  return Object.assign(pool, { query, connect: () => take(settings.transaction) });
}

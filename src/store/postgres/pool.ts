import pg from 'pg';
import { connectionConfig } from './connection.ts';
import { Lease } from './lease.ts';
import type { PostgresSettings } from './settings.ts';
import type { PoolSettings, TransactionSettings } from './transaction-settings.ts';
import { connectionFailure } from './trouble.ts';

const IDLE_TIMEOUT_MS = 60_000;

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

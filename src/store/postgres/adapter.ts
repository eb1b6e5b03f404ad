import {
  ColumnTypeEnum,
  DriverAdapterError,
  type SqlDriverAdapterFactory,
  type SqlQuery,
  type SqlQueryable,
  type Transaction,
} from '@prisma/driver-adapter-utils';
import pg from 'pg';
import { CONNECT_TIMEOUT_MS, ignoreError, reasonOf } from './connection.ts';
import type { PoolSettings, PostgresSettings, TransactionSettings } from './settings.ts';

const IDLE_TIMEOUT_MS = 60_000;
const NAMES = { provider: 'postgres', adapterName: 'worklog-postgres' } as const;
const CONNECTION_FAILURE = '08006';
/** SQLSTATEs: connection, resources, shutdown or timeout, disk; a standby after a failover; an idle timeout. */
export const OUTAGE_STATES = /^(08|53|57|58|25006|25P03)/;

/** Every 64-bit value in the data model stays below 2^53, so it is read as a number. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** Gives every failure a SQLSTATE. The error's detail is left out: it can quote a row, and would be logged. */
function driverError(error: unknown): DriverAdapterError {
  const code = (error instanceof pg.DatabaseError && error.code) || CONNECTION_FAILURE;
  const message = reasonOf(error);
  const unknown = { detail: undefined, column: undefined, hint: undefined };
  return new DriverAdapterError({
    kind: 'postgres',
    severity: 'ERROR',
    code,
    originalCode: code,
    message,
    ...unknown,
  });
}

const queries = (run: (query: SqlQuery) => Promise<pg.QueryArrayResult>): SqlQueryable => ({
  ...NAMES,
  async queryRaw(query) {
    const { fields, rows } = await run(query);
    // pg has parsed the values, and Prisma passes a column of unknown type through as it is.
    const columnTypes = fields.map(() => ColumnTypeEnum.UnknownNumber);
    return { rows, columnTypes, columnNames: fields.map(({ name }) => name) };
  },
  executeRaw: async (query) => (await run(query)).rowCount ?? 0,
});

/**
 * One transaction on a pooled connection. BEGIN and savepoints return nothing, so they are pipelined with the
 * next statement. If one of them fails, so does all that follows, and no COMMIT is sent.
 */
class PipelinedTransaction {
  readonly #client: pg.PoolClient;
  readonly #settings: TransactionSettings;
  #pipelined: Promise<unknown> = Promise.resolve();
  #metOutage = false;

  constructor(client: pg.PoolClient, settings: TransactionSettings) {
    this.#client = client.on('error', ignoreError);
    this.#settings = settings;
  }

  forPrisma(): Transaction {
    // BEGIN waits for no lock, so silence means that the server is gone.
    this.#pipeline(this.#settings.begin, CONNECT_TIMEOUT_MS);
    return {
      ...queries(async ({ sql, args }) => (await Promise.all([this.#pipelined, this.#send(sql, args)]))[1]),
      // Prisma leaves COMMIT and ROLLBACK to the adapter.
      options: { usePhantomQuery: true },
      commit: () => this.#pipelined.then(() => this.#commit()).finally(() => this.#release()),
      rollback: () =>
        this.#send('ROLLBACK')
          .then(ignoreError, ignoreError)
          .finally(() => this.#release()),
      createSavepoint: async (name) => this.#pipeline(`SAVEPOINT ${name}`),
      rollbackToSavepoint: async (name) => this.#pipeline(`ROLLBACK TO SAVEPOINT ${name}`),
      releaseSavepoint: async (name) => this.#pipeline(`RELEASE SAVEPOINT ${name}`),
    };
  }

  /** BEGIN, the statement and COMMIT, in one round trip. */
  async runAlone({ sql, args }: SqlQuery): Promise<pg.QueryArrayResult> {
    const socket = this.#client.connection.stream;
    socket.cork();
    const answers = [this.#send(this.#settings.begin), this.#send(sql, args), this.#commit()] as const;
    socket.uncork();
    await Promise.allSettled(answers);
    this.#release();
    return (await Promise.all(answers))[1];
  }

  /** A connection that met an outage is closed: after a failover it may still lead to the old primary. */
  #release(): void {
    this.#client.off('error', ignoreError);
    this.#client.release(this.#metOutage || this.#client.getTransactionStatus() !== 'I');
  }

  #pipeline(text: string, timeoutMs?: number): void {
    this.#pipelined = Promise.all([this.#pipelined, this.#send(text, [], timeoutMs)]);
    this.#pipelined.catch(ignoreError);
  }

  /** PostgreSQL answers the COMMIT of a failed transaction with "ROLLBACK" and no error. */
  async #commit(): Promise<void> {
    const { command } = await this.#send('COMMIT');
    if (command !== 'COMMIT') throw new Error('The transaction had failed, and was rolled back.');
  }

  async #send(text: string, values: unknown[] = [], timeoutMs = this.#settings.answerTimeoutMs) {
    const query = { text, values, types, rowMode: 'array' as const, query_timeout: timeoutMs };
    try {
      return await this.#client.query(query);
    } catch (error) {
      const failure = driverError(error);
      this.#metOutage ||= OUTAGE_STATES.test(failure.cause.originalCode ?? '');
      throw failure;
    }
  }
}

/**
 * A Prisma driver adapter with a pool of its own. Unlike Prisma's, it runs every statement under the given
 * settings without extra round trips, and without session state, which a transaction pooler would not keep.
 */
export function postgresAdapter(
  { connector, poolSize }: PostgresSettings,
  settings: PoolSettings,
): SqlDriverAdapterFactory {
  const config = {
    max: poolSize,
    idleTimeoutMillis: IDLE_TIMEOUT_MS,
    allowExitOnIdle: true,
  };
  // The pool drops an idle connection that breaks, and makes another when one is needed.
  const pool = connector.pool(config).on('error', ignoreError);

  async function checkOut(transaction: TransactionSettings): Promise<PipelinedTransaction> {
    try {
      return new PipelinedTransaction(await pool.connect(), transaction);
    } catch (error) {
      connector.searchAgain();
      // Whatever the server said, as of a wrong password, the database is out of reach.
      throw driverError(new Error(reasonOf(error)));
    }
  }
  const runAlone = async (query: SqlQuery) => (await checkOut(settings.statement)).runAlone(query);

  return {
    ...NAMES,
    connect: async () => ({
      ...queries(runAlone),
      executeScript: async (sql) => void (await runAlone({ sql, args: [], argTypes: [] })),
      startTransaction: async () => (await checkOut(settings.transaction)).forPrisma(),
      getConnectionInfo: () => ({ schemaName: settings.schema, supportsRelationJoins: true }),
      dispose: () => pool.end(),
    }),
  };
}

import pg from 'pg';
import { Connector } from './connection.ts';
import { parsePostgresUrl } from './url.ts';

const DEFAULT_POOL_SIZE = 8;

export interface PostgresSettings {
  readonly connector: Connector;
  /** LISTEN needs a session of its own, which a transaction pooler does not give. */
  readonly listenConnector: Connector;
  /** Null: the role's search path decides. */
  readonly schema: string | null;
  /** Reads and writes each have a pool of this size. */
  readonly poolSize: number;
}

export function readPostgresSettings(databaseUrl: string, env: NodeJS.ProcessEnv): PostgresSettings {
  const { hosts, schema } = parsePostgresUrl('WORKLOG_DATABASE_URL', databaseUrl, env);
  const listenUrl = env.WORKLOG_DATABASE_LISTEN_URL?.trim() || databaseUrl;
  const listenHosts = parsePostgresUrl('WORKLOG_DATABASE_LISTEN_URL', listenUrl, env).hosts;
  const poolSize = Number(env.WORKLOG_DATABASE_POOL_SIZE?.trim() || DEFAULT_POOL_SIZE);
  if (!Number.isInteger(poolSize) || poolSize < 1) {
    throw new Error('WORKLOG_DATABASE_POOL_SIZE must be a whole number of connections, 1 or more.');
  }
  return { connector: new Connector(hosts), listenConnector: new Connector(listenHosts), schema, poolSize };
}

/** How a transaction begins, and how long the server may take to answer in it. */
export interface TransactionSettings {
  readonly begin: string;
  /** 0: as long as it needs. */
  readonly answerTimeoutMs: number;
}

export interface PoolSettings {
  readonly schema: string;
  /** For a statement that Prisma sends outside any transaction. */
  readonly statement: TransactionSettings;
  readonly transaction: TransactionSettings;
}

/** PostgreSQL ends a slow statement itself. We give up this much later, in case it is dead. */
const GRACE_MS = 1000;

/**
 * Every query was written for an index, so the planner is steered to it. Statistics know nothing of a mind or
 * worklog made since the last ANALYZE: the planner would take it for empty, and read and sort all of it.
 */
const PLANNER = {
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  enable_sort: 'off',
  enable_incremental_sort: 'off',
  // With sorts disabled, an unavoidable one looks so costly that it would trigger JIT compilation.
  jit: 'off',
};

/** Set in each transaction and never on the session, which a transaction pooler shares with others. */
function transactionSettings(
  begin: string,
  schema: string,
  own: { statement_timeout: number; [name: string]: string | number },
): TransactionSettings {
  const all = { search_path: pg.escapeIdentifier(schema), ...PLANNER, ...own };
  const statements = Object.entries(all).map(([name, value]) => `SET LOCAL ${name} = ${value}`);
  return {
    begin: [begin, ...statements].join('; '),
    answerTimeoutMs: own.statement_timeout === 0 ? 0 : own.statement_timeout + GRACE_MS,
  };
}

export const readerSettings = (schema: string): PoolSettings => ({
  schema,
  statement: transactionSettings('BEGIN READ ONLY', schema, { statement_timeout: 4000, lock_timeout: 1000 }),
  // A snapshot for `worklog export` or `verify`, which read a whole mind and may wait on a pipe.
  transaction: transactionSettings('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', schema, {
    statement_timeout: 0,
    lock_timeout: 10_000,
    idle_in_transaction_session_timeout: 0,
  }),
});

export function writerSettings(schema: string): PoolSettings {
  // At READ COMMITTED, the statements that follow the mind's lock see all that its last holder wrote.
  const transaction = transactionSettings('BEGIN ISOLATION LEVEL READ COMMITTED', schema, {
    statement_timeout: 8000,
    // Short, so that a mind that is stuck gives its connection back. The write queue tries again.
    lock_timeout: 250,
    // Frees the mind's lock if the server that holds it freezes or drops off the network.
    idle_in_transaction_session_timeout: 5000,
    synchronous_commit: 'on',
  });
  return { schema, statement: transaction, transaction };
}

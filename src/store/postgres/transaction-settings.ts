import pg from 'pg';

/** How a transaction begins, and how long the server may take to answer in it. */
export interface TransactionSettings {
  readonly begin: string;
  /** 0: as long as it needs. */
  readonly answerTimeoutMs: number;
}

export interface PoolSettings {
  /** For a statement that Prisma sends outside any transaction. */
  readonly statement: TransactionSettings;
  readonly transaction: TransactionSettings;
}

/** PostgreSQL ends a slow statement itself. We give up this much later, in case it is dead. */
const GRACE_MS = 1000;

/**
 * Every query was written for an index. Statistics are a poor guide here, as they know nothing of a mind or
 * worklog that is newer than they are: the planner would take it for empty, and read and sort all of it.
 */
const PLANNER = {
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  enable_sort: 'off',
  enable_incremental_sort: 'off',
  // A sort that cannot be avoided now looks costly enough to compile.
  jit: 'off',
};

/** Set in each transaction and never on the session, which a transaction pooler shares with others. */
function settings(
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
  statement: settings('BEGIN READ ONLY', schema, { statement_timeout: 4000, lock_timeout: 1000 }),
  // A snapshot for `worklog export` or `verify`, which read a whole mind and may wait on a pipe.
  transaction: settings('BEGIN READ ONLY', schema, {
    statement_timeout: 0,
    lock_timeout: 10_000,
    idle_in_transaction_session_timeout: 0,
  }),
});

export function writerSettings(schema: string): PoolSettings {
  // At READ COMMITTED, the statements that follow the mind's lock see all that its last holder wrote.
  const transaction = settings('BEGIN ISOLATION LEVEL READ COMMITTED', schema, {
    statement_timeout: 8000,
    // Short, so that a mind that is stuck gives its connection back. The write queue tries again.
    lock_timeout: 250,
    // Frees the mind's lock if the server that holds it freezes or drops off the network.
    idle_in_transaction_session_timeout: 5000,
    synchronous_commit: 'on',
  });
  return { statement: transaction, transaction };
}

import pg from 'pg';

/** Shorter than a write's deadline, so that callers learn the real cause. */
export const CONNECT_TIMEOUT_MS = 2500;

export const connectionConfig = (url: string) =>
  ({
    connectionString: url,
    fallback_application_name: 'worklog-ledger',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    // Statements are sent without waiting for earlier answers, and `query_timeout` closes the connection.
    pipeline: true,
  }) satisfies pg.ClientConfig;

/** Without a listener, a connection's "error" event ends the process. Its queries fail with the same error. */
export const ignoreError = () => {};

/** When every address of a host refuses, Node throws one AggregateError with no message. */
export const reasonOf = (error: unknown): string =>
  error instanceof AggregateError ? reasonOf(error.errors[0]) : (error as Error).message;

export async function connect(url: string, config: pg.ClientConfig = {}): Promise<pg.Client> {
  const client = new pg.Client({ ...connectionConfig(url), ...config }).on('error', ignoreError);
  try {
    return await client.connect().then(() => client);
  } catch (error) {
    disconnect(client);
    throw new Error(`Cannot connect to PostgreSQL at ${client.host}:${client.port}: ${reasonOf(error)}`);
  }
}

/** Ends the session without waiting for the server, which may be dead. */
export function disconnect(client: pg.Client): void {
  void client.end();
  client.connection.stream.destroy();
}

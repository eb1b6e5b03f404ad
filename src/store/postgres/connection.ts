import pg from 'pg';
import { requireChannelBinding } from './channel-binding.ts';
import type { Host, Way } from './url.ts';

/** Shorter than a write's deadline, so that callers learn the real cause. */
export const CONNECT_TIMEOUT_MS = 2500;

const CONFIG = {
  fallback_application_name: 'worklog-ledger',
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  keepAlive: true,
  // Statements are sent without waiting for earlier answers, and `query_timeout` closes the connection.
  pipeline: true,
} satisfies pg.ClientConfig;

/** pg's message when the server declines TLS. It has no code. */
const NO_TLS = 'The server does not support SSL connections';
/** Node's codes for a certificate that is not trusted, or is for another name. */
const BAD_CERTIFICATE = /CERT|UNABLE_TO_VERIFY/;

/** Without a listener, a connection's "error" event ends the process. Its queries fail with the same error. */
export const ignoreError = () => {};

/** When every address of a host refuses, Node throws one AggregateError with no message. */
export const reasonOf = (error: unknown): string =>
  error instanceof AggregateError ? reasonOf(error.errors[0]) : (error as Error).message;

const codeOf = (error: unknown) => (error as { code?: string }).code ?? '';

function adviceFor(error: unknown, host: Host): string {
  if (reasonOf(error) === NO_TLS) return '. Turn on ssl in PostgreSQL, or write sslmode=disable';
  if (BAD_CERTIFICATE.test(codeOf(error))) {
    return ". Use the host name on the server's certificate, and name its authority with sslrootcert=FILE";
  }
  return host.name.startsWith('localhost:') ? '. For a Unix socket, add ?host=FOLDER to the URL' : '';
}

/** Ends the session without waiting for the server, which may be dead. */
export function disconnect(client: pg.Client): void {
  void client.end();
  client.connection.stream.destroy();
}

/** Connects to the first of a URL's hosts that takes writes, and finds the new primary after a failover. */
export class Connector {
  readonly #hosts: readonly Host[];
  /** The way that worked last. */
  #current: Way | undefined;
  #search: Promise<void> | undefined;

  constructor(hosts: readonly Host[]) {
    this.#hosts = hosts;
    this.#current = hosts[0]?.ways[0];
  }

  async connect(config: pg.ClientConfig = {}): Promise<pg.Client> {
    const failures: string[] = [];
    for (const host of this.#hosts) {
      try {
        return await this.#connectTo(host, config);
      } catch (error) {
        failures.push(`${host.name}: ${reasonOf(error)}${adviceFor(error, host)}`);
      }
    }
    throw new Error(`Cannot connect to PostgreSQL at ${failures.join('; nor at ')}`);
  }

  /** Its connections go wherever the latest `connect` succeeded. */
  pool(config: pg.PoolConfig): pg.Pool {
    const current = () => ({ ...CONFIG, ...this.#current });
    class Client extends pg.Client {
      constructor() {
        const way = current();
        super(way);
        if (way.requiresChannelBinding) requireChannelBinding(this);
      }
    }
    const onConnect = (client: pg.ClientBase) => this.#requirePrimary(client);
    const { connectionTimeoutMillis } = current();
    return new pg.Pool({ ...CONFIG, connectionTimeoutMillis, ...config, Client, onConnect });
  }

  /** For when a pool cannot connect. It runs in the background, since each dead host costs a timeout. */
  searchAgain(): void {
    if (this.#hosts.flatMap((host) => host.ways).length === 1) return;
    this.#search ??= this.connect()
      .then(disconnect, ignoreError)
      .finally(() => {
        this.#search = undefined;
      });
  }

  async #connectTo({ ways }: Host, config: pg.ClientConfig): Promise<pg.Client> {
    const errors: unknown[] = [];
    for (const way of ways) {
      const client = new pg.Client({ ...CONFIG, ...way, ...config }).on('error', ignoreError);
      if (way.requiresChannelBinding) requireChannelBinding(client);
      try {
        await client.connect();
        await this.#requirePrimary(client);
        this.#current = way;
        return client;
      } catch (error) {
        disconnect(client);
        errors.push(error);
        // Only a server that answered may take the other way, with or without TLS.
        const hasAnswered =
          error instanceof pg.DatabaseError || reasonOf(error) === NO_TLS || /CERT|SSL/.test(codeOf(error));
        if (!hasAnswered) break;
      }
    }
    throw errors.find((error) => reasonOf(error) !== NO_TLS) ?? errors[0];
  }

  /** A standby would answer reads, with stale cards and locks. */
  async #requirePrimary(client: pg.ClientBase): Promise<void> {
    if (this.#hosts.length === 1) return;
    const query = { text: 'SHOW transaction_read_only', query_timeout: CONNECT_TIMEOUT_MS };
    const { rows } = await client.query(query);
    if (rows[0].transaction_read_only === 'on') throw new Error('it is read-only');
  }
}

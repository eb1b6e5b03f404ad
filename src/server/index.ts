// `worklog-ledger/server`: the server, started inside another program.
import type { Logger } from 'pino';
import type { Role } from '../domain/access.ts';
import * as server from './server.ts';
import { readSettings } from './settings.ts';

export interface StartOptions {
  /** `file:<path>`, or a PostgreSQL URL. */
  readonly databaseUrl?: string;
  readonly host?: string;
  /** 0 takes a free one. */
  readonly port?: number;
  /** The `WORKLOG_*` settings; the options above override them. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Default: JSON lines on stderr. */
  readonly log?: Logger;
}

export interface WorklogServer {
  /** Its origin, such as `http://127.0.0.1:4000`. */
  readonly url: string;
  /** Returns a new key, which is stored only as a hash. Default: an agent's, in the mind "default". */
  createKey(key?: { mind?: string; role?: Role; label?: string }): Promise<string>;
  /** Stops listening, answers the calls in flight, and closes the database. */
  close(): Promise<void>;
}

/** Migrates the database and listens. Unlike `worklog serve`, it makes no keys and handles no signals. */
export async function startServer(options: StartOptions = {}): Promise<WorklogServer> {
  const { env = process.env, databaseUrl, host, port, log } = options;
  const settings = readSettings({
    ...env,
    WORKLOG_DATABASE_URL: databaseUrl ?? env.WORKLOG_DATABASE_URL,
    WORKLOG_HOST: host ?? env.WORKLOG_HOST,
    WORKLOG_PORT: port?.toString() ?? env.WORKLOG_PORT,
  });
  const { url, services, close } = await server.startServer(settings, { log });
  return {
    url,
    createKey: ({ mind = 'default', role = 'AGENT', label } = {}) =>
      services.keys.create({ mind, role, label }),
    close,
  };
}

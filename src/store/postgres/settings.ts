const DEFAULT_POOL_SIZE = 8;

export interface PostgresSettings {
  readonly url: string;
  /** LISTEN needs a session of its own, which a transaction pooler does not give. */
  readonly listenUrl: string;
  /** From `?schema=`, as in Prisma's URLs. Null: the role's search path decides. */
  readonly schema: string | null;
  /** Reads and writes each have a pool of this size. */
  readonly poolSize: number;
}

/** The message never holds the URL, since the URL holds the password. */
function parseUrl(setting: string, text: string): URL {
  const url = URL.parse(text);
  if (url && /^postgres(ql)?:$/.test(url.protocol)) return url;
  throw new Error(
    `${setting} is not a PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, ` +
      'with any "/", "?" or "#" in the password percent-encoded.',
  );
}

export function readPostgresSettings(databaseUrl: string, env: NodeJS.ProcessEnv): PostgresSettings {
  const url = parseUrl('WORKLOG_DATABASE_URL', databaseUrl);
  const listenUrl = parseUrl(
    'WORKLOG_DATABASE_LISTEN_URL',
    env.WORKLOG_DATABASE_LISTEN_URL?.trim() || url.href,
  );
  const poolSize = Number(env.WORKLOG_DATABASE_POOL_SIZE?.trim() || DEFAULT_POOL_SIZE);
  if (!Number.isInteger(poolSize) || poolSize < 1) {
    throw new Error('WORKLOG_DATABASE_POOL_SIZE must be a whole number of connections, 1 or more.');
  }
  return {
    url: url.href,
    listenUrl: listenUrl.href,
    schema: url.searchParams.get('schema') || null,
    poolSize,
  };
}

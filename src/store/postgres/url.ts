import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { unescape as decode } from 'node:querystring';
import type { ConnectionOptions, SecureVersion } from 'node:tls';
import type pg from 'pg';
import { defaultPasswordFile, passwordInFile } from './password-file.ts';

/* PostgreSQL URLs as libpq, and so psql, reads them. pg's own parser knows one host, and other TLS modes. */

export type Way = pg.ClientConfig & { readonly requiresChannelBinding?: boolean };

/** One server of a URL, with the ways to connect to it in order: `sslmode=prefer` has two. */
export interface Host {
  readonly name: string;
  readonly ways: readonly Way[];
}

export interface PostgresUrl {
  readonly hosts: readonly Host[];
  /** From `?schema=`, as in Prisma's URLs. Null: the role's search path decides. */
  readonly schema: string | null;
}

type Parameters = Partial<Record<string, string>>;

const URL_PARTS = /^postgres(?:ql)?:\/\/(?:([^:/?]*)(?::([^/?]*))?@)?([^/?@]*)(?:\/([^?@]*))?(?:\?(.*))?$/i;
const HOST_AND_PORT = /^(?:\[(.*)\]|([^:]*))(?::(.*))?$/;
const FORM =
  'is not a PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, ' +
  'with any "/" or "?" in the password percent-encoded.';

/** The variables that stand in for a missing parameter. */
const VARIABLES = {
  host: 'PGHOST',
  port: 'PGPORT',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  dbname: 'PGDATABASE',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  channel_binding: 'PGCHANNELBINDING',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
};

const HONOURED = `host hostaddr port user password passfile dbname options application_name connect_timeout
  ssl requiressl sslmode sslrootcert sslcert sslkey sslpassword sslcrl sslnegotiation
  ssl_min_protocol_version ssl_max_protocol_version schema`;
/** libpq knows these too. Passing over them weakens no check. */
const IGNORED = `client_encoding fallback_application_name keepalives keepalives_idle keepalives_interval
  keepalives_count tcp_user_timeout sslcompression sslsni krbsrvname gsslib gssdelegation load_balance_hosts`;

const UNSUPPORTED: readonly [name: string, values: RegExp, advice: string][] = [
  ['service', /./, 'Service files are not read. Write the host, database and user in the URL.'],
  ['channel_binding', /^(?!(?:disable|prefer|require)$)./, 'Use disable, prefer or require.'],
  ['sslcrldir', /./, 'Name one file with sslcrl.'],
  ['sslcertmode', /^(?!allow$)./, 'A client certificate is sent if sslcert names one.'],
  ['require_auth', /./, 'That check is not supported. Use sslmode=verify-full.'],
  ['requirepeer', /./, "That check is not supported. Restrict who may write to the socket's folder."],
  ['replication', /^(?!(?:0|false|off|no)$)./, 'The server needs an ordinary connection.'],
  ['gssencmode', /^require$/, 'GSSAPI is not supported. Use sslmode=verify-full.'],
  [
    'target_session_attrs',
    /standby|read-only/,
    'The server writes, so it needs the primary. Use read-write.',
  ],
];

const KNOWN = new Set([...`${HONOURED} ${IGNORED}`.split(/\s+/), ...UNSUPPORTED.map(([name]) => name)]);

/** pg's own `ssl` parameter, as an `sslmode`. */
const SSL_SHORTHANDS: Parameters = {
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
  'no-verify': 'no-verify',
};

/** Each part of the URL under the name of the parameter that can replace it. */
function parametersOf(url: string, env: NodeJS.ProcessEnv): Parameters {
  const [whole, user, password, authority = '', dbname, query = ''] = URL_PARTS.exec(url) ?? [];
  if (!whole) throw new Error(FORM);
  const addresses = authority.split(',').map((address) => HOST_AND_PORT.exec(address) ?? []);
  const host = addresses.map(([, ipv6, name]) => ipv6 ?? name).join(',');
  const port = addresses.map(([, , , number]) => number).join(',');
  const inQuery = query
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [encodedName = '', ...value] = pair.split('=');
      const name = decode(encodedName);
      // A typo such as `ssl_mode` would silently switch a check off. After a stray `?`, a name may be part of the password.
      if (!KNOWN.has(name))
        throw new Error(
          user === undefined && query.includes('@')
            ? FORM
            : `has the unknown parameter "${name}". Correct or remove it.`,
        );
      if (value.length === 0) throw new Error(`has no "=" after the parameter "${name}".`);
      // To libpq a plus sign is itself, but pg's users write one for the spaces in `options`.
      return [name, name === 'options' ? value.join('=').replaceAll('+', ' ') : value.join('=')] as const;
    });

  const parameters: Parameters = {};
  for (const [name, value] of [...Object.entries({ user, password, host, port, dbname }), ...inQuery]) {
    if (value) parameters[name] = decode(value);
  }
  parameters.sslmode ??= parameters.requiressl === '1' ? 'require' : SSL_SHORTHANDS[parameters.ssl ?? ''];
  if (parameters.ssl !== undefined && !parameters.sslmode)
    throw new Error('has an unknown value for ssl. Use sslmode.');
  for (const [name, variable] of Object.entries(VARIABLES)) parameters[name] ??= env[variable] || undefined;
  return parameters;
}

function tlsVersion(parameters: Parameters, name: string): SecureVersion | undefined {
  const value = parameters[name];
  if (value !== undefined && !/^TLSv1(\.[123])?$/i.test(value))
    throw new Error(`has an unknown ${name}. Use TLSv1.2 or TLSv1.3.`);
  return value?.replace(/^tlsv/i, 'TLSv') as SecureVersion | undefined;
}

/** The TLS options to try, in order. False is a plain connection. */
function tlsChoices(parameters: Parameters): (ConnectionOptions | false)[] {
  const trustsSystem = parameters.sslrootcert === 'system';
  const namesFiles = parameters.sslrootcert ?? parameters.sslcert;
  const mode = parameters.sslmode?.toLowerCase() ?? (namesFiles ? 'verify-full' : 'prefer');
  if (mode === 'disable') return [false];

  function file(name: string): Buffer | undefined {
    try {
      return parameters[name] === undefined ? undefined : readFileSync(parameters[name]);
    } catch (error) {
      throw new Error(`has an ${name} that cannot be read: ${(error as Error).message}.`);
    }
  }
  const ca = trustsSystem ? undefined : file('sslrootcert');
  const full = {
    ca,
    cert: file('sslcert'),
    key: file('sslkey'),
    crl: file('sslcrl'),
    passphrase: parameters.sslpassword,
    minVersion: tlsVersion(parameters, 'ssl_min_protocol_version'),
    maxVersion: tlsVersion(parameters, 'ssl_max_protocol_version'),
  };
  const anyName = { ...full, checkServerIdentity: () => undefined };
  const unverified = { ...full, rejectUnauthorized: false };
  // Anyone can get a certificate from a public authority, so with those the host's name is always checked.
  if (mode === 'verify-full' || (trustsSystem && /^(verify-ca|require|prefer|allow)$/.test(mode)))
    return [full];
  if (mode === 'verify-ca') return [ca ? anyName : full];
  if (mode === 'require') return [ca ? anyName : unverified];
  if (mode === 'no-verify') return [unverified];
  if (mode === 'prefer') return [ca ? anyName : unverified, false];
  if (mode === 'allow') return [false, unverified];
  throw new Error('has an unknown sslmode. Use disable, allow, prefer, require, verify-ca or verify-full.');
}

/** The account's name from the system, as libpq takes it. `USER` is often unset in a service or a container. */
function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    throw new Error('names no user, and this account has no name. Write the user in the URL.');
  }
}

/** In whole seconds. Zero or less means no limit. */
function connectTimeout({ connect_timeout: seconds }: Parameters): pg.ClientConfig {
  if (seconds === undefined) return {};
  if (!/^\s*[+-]?\d{1,6}\s*$/.test(seconds))
    throw new Error('has a connect_timeout that is no whole number of seconds.');
  return { connectionTimeoutMillis: Math.max(Number(seconds), 0) * 1000 };
}

function hostsOf(parameters: Parameters, env: NodeJS.ProcessEnv): Host[] {
  const [names, addresses, ports] = [parameters.host, parameters.hostaddr, parameters.port].map((list = '') =>
    list.split(','),
  ) as [string[], string[], string[]];
  const count = Math.max(names.length, addresses.length);
  if (ports.some((port) => !/^\d{0,5}$/.test(port) || Number(port) > 65_535)) throw new Error(FORM);
  if (ports.length !== 1 && ports.length !== count) {
    throw new Error(`has ${ports.length} ports for ${count} hosts. Give one port for all, or one for each.`);
  }

  const choices = tlsChoices(parameters);
  const user = parameters.user ?? accountName();
  const database = parameters.dbname ?? user;
  const passwordFile = parameters.passfile ?? defaultPasswordFile(env);
  const shared = {
    user,
    database,
    ...connectTimeout(parameters),
    options: parameters.options,
    application_name: parameters.application_name,
    enableChannelBinding: /^(require|prefer)$/.test(parameters.channel_binding ?? ''),
    requiresChannelBinding: parameters.channel_binding === 'require',
  };
  return Array.from({ length: count }, (_, index) => {
    const host = addresses[index] || names[index] || 'localhost';
    const port = Number(ports[ports.length === 1 ? 0 : index] || 5432);
    const isSocket = host.startsWith('/');
    const servername = (addresses[index] && names[index]) || undefined;
    const login = { host: names[index] || host, port, database, user };
    return {
      name: isSocket ? `${host}/.s.PGSQL.${port}` : `${host}:${port}`,
      ways: (isSocket ? [false as const] : choices).map((tls) => ({
        ...shared,
        host,
        port,
        password: parameters.password ?? (() => passwordInFile(passwordFile, login)),
        ssl: tls && { ...tls, servername },
        ...(tls && { sslnegotiation: parameters.sslnegotiation as pg.ClientConfig['sslnegotiation'] }),
      })),
    };
  });
}

/** An error names the setting and never holds the URL, since the URL holds the password. */
export function parsePostgresUrl(setting: string, url: string, env: NodeJS.ProcessEnv): PostgresUrl {
  try {
    const parameters = parametersOf(url, env);
    for (const [name, values, advice] of UNSUPPORTED) {
      if (values.test(parameters[name] ?? '')) throw new Error(`has ${name}=${parameters[name]}. ${advice}`);
    }
    return { hosts: hostsOf(parameters, env), schema: parameters.schema ?? null };
  } catch (error) {
    throw new Error(`${setting} ${(error as Error).message}`);
  }
}

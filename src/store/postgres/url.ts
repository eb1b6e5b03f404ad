import { readFileSync } from 'node:fs';
import { unescape as decode } from 'node:querystring';
import type { ConnectionOptions } from 'node:tls';
import type pg from 'pg';

/* PostgreSQL URLs as libpq, and so psql, reads them. pg's own parser knows one host, and other TLS modes. */

/** One server of a URL, with the ways to connect to it in order: `sslmode=prefer` has two. */
export interface Host {
  readonly name: string;
  readonly ways: readonly pg.ClientConfig[];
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

/** The variables that stand in for a missing parameter. pg reads those for the user, password and database. */
const VARIABLES = {
  host: 'PGHOST',
  port: 'PGPORT',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
};

const UNSUPPORTED: readonly [name: string, values: RegExp, advice: string][] = [
  ['service', /./, 'Service files are not read. Write the host, database and user in the URL.'],
  ['gssencmode', /^require$/, 'GSSAPI is not supported. Use sslmode=verify-full.'],
  [
    'target_session_attrs',
    /standby|read-only/,
    'The server writes, so it needs the primary. Use read-write.',
  ],
];

/** pg's own `ssl` parameter, as an `sslmode`. */
const SSL_SHORTHANDS: Parameters = {
  true: 'verify-full',
  1: 'verify-full',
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
  const inQuery = query.split('&').map((pair) => {
    const [name = '', ...value] = pair.split('=');
    // To libpq a plus sign is itself, but pg's users write one for the spaces in `options`.
    return [name, name === 'options' ? value.join('=').replaceAll('+', ' ') : value.join('=')] as const;
  });

  const parameters: Parameters = {};
  for (const [name, value] of [...Object.entries({ user, password, host, port, dbname }), ...inQuery]) {
    if (value) parameters[name] = decode(value);
  }
  parameters.sslmode ??= SSL_SHORTHANDS[parameters.ssl ?? ''];
  for (const [name, variable] of Object.entries(VARIABLES)) parameters[name] ??= env[variable] || undefined;
  return parameters;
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

function hostsOf(parameters: Parameters): Host[] {
  const [names, addresses, ports] = [parameters.host, parameters.hostaddr, parameters.port].map((list = '') =>
    list.split(','),
  ) as [string[], string[], string[]];
  const count = Math.max(names.length, addresses.length);
  if (ports.some((port) => !/^\d{0,5}$/.test(port) || Number(port) > 65_535)) throw new Error(FORM);
  if (ports.length !== 1 && ports.length !== count) {
    throw new Error(`has ${ports.length} ports for ${count} hosts. Give one port for all, or one for each.`);
  }

  const choices = tlsChoices(parameters);
  const shared = {
    user: parameters.user,
    password: parameters.password,
    database: parameters.dbname,
    options: parameters.options,
    application_name: parameters.application_name,
    enableChannelBinding: /^(require|prefer)$/.test(parameters.channel_binding ?? ''),
  };
  return Array.from({ length: count }, (_, index) => {
    const host = addresses[index] || names[index] || 'localhost';
    const port = Number(ports[ports.length === 1 ? 0 : index] || 5432);
    const isSocket = host.startsWith('/');
    const servername = (addresses[index] && names[index]) || undefined;
    return {
      name: isSocket ? `${host}/.s.PGSQL.${port}` : `${host}:${port}`,
      ways: (isSocket ? [false as const] : choices).map((tls) => ({
        ...shared,
        host,
        port,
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
    return { hosts: hostsOf(parameters), schema: parameters.schema ?? null };
  } catch (error) {
    throw new Error(`${setting} ${(error as Error).message}`);
  }
}

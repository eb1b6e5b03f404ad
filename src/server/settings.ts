import { z } from 'zod';
import { roleNamed } from '../domain/access.ts';
import { AGE_FORM, readAge } from '../domain/duration.ts';
import type { ServiceSettings } from '../services/services.ts';

const SHORTEST_SECRET_BYTES = 32;
const LONGEST_TTL_SECONDS = 2 ** 31 - 1;
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export interface Settings extends ServiceSettings {
  readonly databaseUrl: string;
  readonly host: string;
  readonly port: number;
  /** Where people reach the console, for links. Null means the address that the server listens on. */
  readonly publicUrl: string | null;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  /** REST routes take `?key=`. */
  readonly allowsQueryKey: boolean;
  /** The origins whose pages may call, or "*". Null means any for GraphQL, and none for the rest. */
  readonly corsOrigins: readonly string[] | null;
  /** Null: /metrics is off. */
  readonly metricsToken: string | null;
}

const trimmed = z.string().trim();
const word = trimmed.toLowerCase();

const wholeNumber = (least: number, most: number, error: string) =>
  trimmed
    .regex(/^\d+$/, error)
    .transform(Number)
    .refine((value) => value >= least && value <= most, error);

/** As a browser sends it: in lower case, with no default port and no slash. */
function originIn(text: string): string | null {
  if (text === '*') return text;
  const url = URL.parse(text);
  const isOrigin = url?.host && !url.host.includes('*') && /^\/?$/.test(url.pathname);
  return isOrigin ? `${url.protocol}//${url.host}` : null;
}

const ENVIRONMENT = z.object({
  WORKLOG_DATABASE_URL: trimmed
    .regex(/^(file:.|postgres(ql)?:\/\/)/, 'must start with "file:" or "postgresql://"')
    .refine((url) => !/^file:(:memory:|.*\?)/.test(url), 'must name a file on disk, with no "?" options')
    .default('file:./data/worklog.db'),
  WORKLOG_HOST: trimmed.default('127.0.0.1'),
  WORKLOG_PORT: wholeNumber(0, 65_535, 'must be a port from 0 to 65535').default(4000),
  WORKLOG_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .transform((text) => new URL(text))
    .transform(({ origin, pathname }) => origin + pathname.replace(/\/+$/, ''))
    .optional(),
  WORKLOG_JWT_SECRET: z
    .string()
    .refine(
      (secret) => Buffer.byteLength(secret) >= SHORTEST_SECRET_BYTES,
      `must be at least ${SHORTEST_SECRET_BYTES} bytes long`,
    )
    .optional(),
  WORKLOG_JWKS_URL: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
  WORKLOG_JWT_ISSUER: trimmed.optional(),
  WORKLOG_JWT_AUDIENCE: trimmed.optional(),
  WORKLOG_JWT_ROLE_CLAIM: trimmed.optional(),
  WORKLOG_JWT_MIND_CLAIM: trimmed.default('mind'),
  WORKLOG_JWT_DEFAULT_ROLE: word
    .pipe(z.enum(['viewer', 'agent', 'operator', 'none'], 'must be viewer, agent, operator or none'))
    .transform((name) => roleNamed(name) ?? null)
    .optional(),
  WORKLOG_CORS_ORIGINS: trimmed
    .transform((list) => (list.match(/[^\s,]+/g) ?? []).map(originIn))
    .pipe(z.array(z.string()).catch([]))
    .refine(
      (origins) => origins.length > 0,
      'must be "*", or origins such as https://app.example.com with commas between',
    )
    .optional(),
  WORKLOG_YOLO_TTL_SECONDS: word
    .transform((text) => (text === 'off' ? '0' : text))
    .pipe(wholeNumber(0, LONGEST_TTL_SECONDS, 'must be whole seconds, or "off" for no expiry'))
    .default(3600),
  WORKLOG_APPROVAL_TTL_SECONDS: wholeNumber(
    1,
    LONGEST_TTL_SECONDS,
    'must be whole seconds, 1 or more',
  ).default(900),
  WORKLOG_PRUNE_OLDER_THAN: word
    .refine((text) => text === 'off' || readAge(text), `must be "off", or ${AGE_FORM}`)
    .default('off'),
  WORKLOG_LOG_LEVEL: word.pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`)).default('info'),
  WORKLOG_ALLOW_QUERY_KEY: word.pipe(z.stringbool('must be true or false')).default(false),
  WORKLOG_METRICS_TOKEN: trimmed.optional(),
});

function jwtSettings(values: z.infer<typeof ENVIRONMENT>): Settings['jwt'] {
  const { WORKLOG_JWT_SECRET: secret, WORKLOG_JWKS_URL: jwksUrl } = values;
  const expected = {
    issuer: values.WORKLOG_JWT_ISSUER,
    audience: values.WORKLOG_JWT_AUDIENCE,
    roleClaim: values.WORKLOG_JWT_ROLE_CLAIM,
    mindClaim: values.WORKLOG_JWT_MIND_CLAIM,
    defaultRole: values.WORKLOG_JWT_DEFAULT_ROLE,
  };
  if (secret && jwksUrl) throw new Error('WORKLOG_JWT_SECRET and WORKLOG_JWKS_URL are both set. Choose one.');
  if (secret) return { secret, ...expected };
  if (!jwksUrl) return null;
  // A provider signs tokens for many applications with the same keys.
  if (!expected.issuer || !expected.audience) {
    throw new Error('WORKLOG_JWKS_URL needs WORKLOG_JWT_ISSUER and WORKLOG_JWT_AUDIENCE as well.');
  }
  return { jwksUrl, ...expected };
}

/** A blank variable counts as unset. An error names each bad one, and never its value. */
export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const parsed = ENVIRONMENT.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, text]) => text?.trim())),
  );
  if (!parsed.success) {
    throw new Error(
      parsed.error.issues.map(({ path, message }) => `${path.join('')} ${message}.`).join('\n'),
    );
  }
  const values = parsed.data;
  return {
    databaseUrl: values.WORKLOG_DATABASE_URL,
    host: values.WORKLOG_HOST,
    port: values.WORKLOG_PORT,
    publicUrl: values.WORKLOG_PUBLIC_URL ?? null,
    jwt: jwtSettings(values),
    yoloTtlSeconds: values.WORKLOG_YOLO_TTL_SECONDS || null,
    approvalTtlSeconds: values.WORKLOG_APPROVAL_TTL_SECONDS,
    pruneOlderThanMs: readAge(values.WORKLOG_PRUNE_OLDER_THAN),
    logLevel: values.WORKLOG_LOG_LEVEL,
    allowsQueryKey: values.WORKLOG_ALLOW_QUERY_KEY,
    corsOrigins: values.WORKLOG_CORS_ORIGINS ?? null,
    metricsToken: values.WORKLOG_METRICS_TOKEN ?? null,
  };
}

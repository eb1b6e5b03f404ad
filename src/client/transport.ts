import type { IncomingMessage } from 'node:http';
import type { RefusalDetails } from '../domain/errors.ts';
import { backoff, isRetryable, messageOf, WorklogError, type WorklogErrorCode } from './errors.ts';
import type { Settings } from './options.ts';
import type { Operation } from './types.ts';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3000;

interface GraphQLResult<Data> {
  readonly data?: Data | null;
  readonly errors?: readonly { message: string; extensions?: RefusalDetails & { code?: WorklogErrorCode } }[];
}

/** Checked per call and not when a client is made, so that wrong settings still leave the gate closed. */
function endpointOf({ url, key }: Settings): URL {
  const endpoint = URL.parse(`${url}/graphql`);
  if (endpoint?.protocol !== 'http:' && endpoint?.protocol !== 'https:') {
    const message = `"${url}" is no http or https address. Set WORKLOG_URL to one like http://127.0.0.1:4000.`;
    throw new WorklogError('BAD_USER_INPUT', message);
  }
  if (!/^[!-~]+$/.test(key)) {
    const fault = key ? 'The key holds a space or another character that no key has.' : 'There is no key.';
    throw new WorklogError('UNAUTHENTICATED', `${fault} Set WORKLOG_KEY, or run \`worklog init\`.`);
  }
  return endpoint;
}

/** Uses node:http because loading `fetch` costs half as much as starting Node, on every run of a hook. */
export async function post(
  settings: Settings,
  body: { query: string; variables: unknown },
  accept: string,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const endpoint = endpointOf(settings);
  const { request } =
    endpoint.protocol === 'https:'
      ? process.getBuiltinModule('node:https')
      : process.getBuiltinModule('node:http');
  const headers = { accept, authorization: `Bearer ${settings.key}`, 'content-type': 'application/json' };
  return new Promise((resolve, reject) => {
    request(endpoint, { method: 'POST', headers, signal }, resolve)
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

export function unreachable({ url }: Settings, why: string, cause?: unknown): WorklogError {
  const message = `No answer from ${url} (${why}). Check WORKLOG_URL, and that \`worklog serve\` is running.`;
  return new WorklogError('UNREACHABLE', message, { cause });
}

/** When every address of a host refuses, Node's error has a code and no message. */
export const asWorklogError = (settings: Settings, error: unknown) =>
  error instanceof WorklogError
    ? error
    : unreachable(settings, messageOf(error) || String((error as NodeJS.ErrnoException).code), error);

/** Throws the result's first error, if it has any. */
export function dataOf<Data>({ data, errors }: GraphQLResult<Data>): Data {
  const [error] = errors ?? [];
  if (!error && data) return data;
  const { code = 'INTERNAL_SERVER_ERROR', ...details } = error?.extensions ?? {};
  throw new WorklogError(code, error?.message ?? 'The server sent no data.', details);
}

export async function readResult<Data>(settings: Settings, response: IncomingMessage): Promise<Data> {
  const { json } = process.getBuiltinModule('node:stream/consumers');
  const isJson = response.headers['content-type']?.includes('json');
  const result = isJson ? ((await json(response)) as GraphQLResult<Data> | null) : null;
  if (result?.data || Array.isArray(result?.errors)) return dataOf(result);
  response.destroy();
  if (response.statusCode === 413) {
    throw new WorklogError('LIMIT_EXCEEDED', 'The request is too large for the server. Send less at once.');
  }
  throw unreachable(settings, `HTTP ${response.statusCode} with no GraphQL result`);
}

/** A quicker way to post. It gives the JSON of the answer, or undefined to leave the request to `node:http`. */
export type Shortcut = (endpoint: URL, settings: Settings, body: string) => Promise<string | undefined>;

export type Connection = Settings & {
  readonly shortcut?: Shortcut;
  /** Replaces an error with one that names its cause, for a caller that knows more. */
  readonly explain?: (error: WorklogError) => WorklogError;
};

export async function sendOnce<Data, Variables>(
  settings: Connection,
  operation: Operation<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const body = { query: operation.toString(), variables };
  let timeout: AbortSignal | undefined;
  try {
    const answer = await settings.shortcut?.(endpointOf(settings), settings, JSON.stringify(body));
    if (answer !== undefined) return dataOf(JSON.parse(answer));
    timeout = AbortSignal.timeout(Math.ceil(settings.timeoutMs));
    return await readResult<Data>(settings, await post(settings, body, 'application/json', timeout));
  } catch (error) {
    if (timeout?.aborted) throw unreachable(settings, `nothing within ${settings.timeoutMs} ms`, error);
    const failure = asWorklogError(settings, error);
    throw settings.explain?.(failure) ?? failure;
  }
}

/** An idempotency key. `node:crypto` loads on first use, as most runs of a hook need none. */
export const randomId = () => process.getBuiltinModule('node:crypto').randomUUID();

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export const pauseAfter = backoff(FIRST_PAUSE_MS, LONGEST_PAUSE_MS);

/** Only for operations that are safe to repeat: reads, and writes with an idempotency key. */
export async function send<Data, Variables>(
  settings: Connection,
  operation: Operation<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const lastStart = Date.now() + settings.retryForMs;
  for (let failures = 0; ; failures++) {
    try {
      return await sendOnce(settings, operation, variables);
    } catch (error) {
      const timeLeft = lastStart - Date.now();
      if (!isRetryable(error) || timeLeft <= 0) throw error;
      await sleep(Math.min(pauseAfter(failures), timeLeft));
    }
  }
}

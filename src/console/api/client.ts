import type { GraphQLFormattedError } from 'graphql';
import {
  createWebClient,
  type WebClientOptions,
  WorklogError,
  type WorklogErrorCode,
} from '../../client/web.ts';

export interface Endpoint {
  /** The server's root, with a final slash. */
  readonly url: URL;
  readonly key: string;
}

const TIMEOUT_MS = 30_000;
/** The Date header counts whole seconds, so a smaller difference says nothing. */
const CLOCK_TOLERANCE_MS = 3000;

let serverAheadMs = 0;

/** Cards and windows expire by the server's clock, and a phone's may be minutes off. */
export const serverNow = () => Date.now() + serverAheadMs;

function noteServerTime({ headers }: Response): void {
  const ahead = Date.parse(headers.get('date') ?? '') - Date.now();
  serverAheadMs = Math.abs(ahead) > CLOCK_TOLERANCE_MS ? ahead : 0;
}

/** An error in a nested ledger is ignored, so the feed or worklog around it still shows. */
const isBrokenLedger = ({ path = [], extensions }: GraphQLFormattedError) =>
  path.length > 1 && path.at(-1) === 'ledger' && extensions?.code === 'INTERNAL_SERVER_ERROR';

export const clientFor = ({ url, key }: Endpoint, onStatus?: WebClientOptions['onStatus']) =>
  createWebClient({ url, key, onStatus, onResponse: noteServerTime, toleratesError: isBrokenLedger });

export const withTimeout = () => ({ signal: AbortSignal.timeout(TIMEOUT_MS) });

export const hasCode = (error: unknown, code: WorklogErrorCode): error is WorklogError =>
  error instanceof WorklogError && error.code === code;

const isTooLarge = (error: unknown) => hasCode(error, 'LIMIT_EXCEEDED') && error.limit === 'responseBytes';

/** A page of long entries or commands can pass the response limit. A smaller one then fits. */
export async function largestPage<Page>(size: number, read: (size: number) => Promise<Page>): Promise<Page> {
  try {
    return await read(size);
  } catch (error) {
    if (size === 1 || !isTooLarge(error)) throw error;
    return largestPage(Math.ceil(size / 4), read);
  }
}

import type { FormattedExecutionResult } from 'graphql';
import type { TypedDocumentString } from '../generated/graphql.ts';
import { failureIn, hasCode } from './api-error.ts';

export type Operation<Result, Variables> = TypedDocumentString<Result, Variables>;

export interface Endpoint {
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

async function post({ url, key }: Endpoint, body: string): Promise<FormattedExecutionResult<unknown>> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    noteServerTime(response);
    return await response.json();
  } catch (cause) {
    throw new Error('The server cannot be reached. Check that it is running.', { cause });
  }
}

export async function request<Result, Variables>(
  endpoint: Endpoint,
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
): Promise<Result> {
  const { data, errors } = await post(endpoint, JSON.stringify({ query: String(operation), variables }));
  const failure = failureIn(errors);
  if (failure) throw failure;
  if (!data) throw new Error('The server did not answer in GraphQL. Check the proxy in front of it.');
  return data as Result;
}

/** A page of long entries or commands can pass the response limit. A smaller one then fits. */
export async function largestPage<Page>(size: number, read: (size: number) => Promise<Page>): Promise<Page> {
  try {
    return await read(size);
  } catch (error) {
    if (size === 1 || !hasCode(error, 'LIMIT_EXCEEDED') || error.limit !== 'responseBytes') throw error;
    return largestPage(Math.ceil(size / 4), read);
  }
}

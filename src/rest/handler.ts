import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { Logger } from 'pino';
import { Budget } from '../domain/budget.ts';
import { Refusal } from '../domain/errors.ts';
import { failureOf } from '../endpoints/failure.ts';
import { guard, sendJson } from '../http/response.ts';
import type { Services } from '../services/services.ts';
import { Document } from './documents.ts';
import { openApiDocument } from './openapi.ts';
import { bodyPairs, formPairs, idempotencyKeyPairs, merged, splitOnce } from './request-fields.ts';
import { findRoute, methodNotAllowed } from './routes.ts';

/** A client that reads nothing for this long is dropped, which frees the chunk that waits for it. */
const STALLED_MS = 60_000;

export interface RestOptions {
  readonly services: Services;
  readonly log: Logger;
  /** Whether `?key=` may stand in for the Authorization header. */
  readonly allowsQueryKey: boolean;
}

/** Serves /worklog, everything under it, and /openapi.json. */
export function createRestHandler({ services, log, allowsQueryKey }: RestOptions) {
  const openApi = openApiDocument({ allowsQueryKey });

  function credentialOf(request: IncomingMessage, queryKey: unknown): string | undefined {
    if (request.headers.authorization || queryKey === undefined) return request.headers.authorization;
    if (allowsQueryKey) return `Bearer ${queryKey}`;
    throw new Refusal(
      'UNAUTHENTICATED',
      'This server takes no key in the URL. Send "Authorization: Bearer <key>", ' +
        'or have the operator set WORKLOG_ALLOW_QUERY_KEY.',
    );
  }

  async function stream(response: ServerResponse, document: Document, credential: string | undefined) {
    response.writeHead(200, { 'Content-Type': `${document.mediaType}; charset=utf-8` });
    if (response.req.method === 'HEAD') return void response.end();
    response.setTimeout(STALLED_MS, () => response.destroy());
    const stopWatching = services.authentication.watch(credential, () => response.destroy());
    await pipeline(document.parts, response).finally(stopWatching);
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '' } = request;
    const [path, queryText] = splitOnce(url, '?');
    if (path === '/openapi.json') {
      if (method !== 'GET' && method !== 'HEAD') throw methodNotAllowed(['GET']);
      return sendJson(response, { body: openApi });
    }

    // "_" is free for the client to vary, to get past a cache of its own that ignores no-store.
    const { key, _, ...query } = merged(formPairs(queryText, 'The query'));
    const credential = credentialOf(request, key);
    const caller = await services.authentication.authenticate(credential);
    const { route, pairs } = findRoute(method, path);
    const sent = merged([
      ...pairs,
      ...Object.entries(query),
      ...(await bodyPairs(request)),
      ...(route.writes ? idempotencyKeyPairs(request) : []),
    ]);
    const result = await route.endpoint.perform({ services, caller, budget: new Budget() }, sent);
    if (result instanceof Document) await stream(response, result, credential);
    else sendJson(response, { body: result });
  }

  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    guard(response);
    try {
      await serve(request, response);
    } catch (error) {
      if (isDisconnection(error)) return;
      const failure = failureOf(error, log);
      // Once the status is out, only a broken connection tells the client that the reply is not whole.
      if (response.headersSent) response.destroy();
      else sendJson(response, failure);
    }
  };
}

const isDisconnection = (error: unknown) =>
  error instanceof Error && 'code' in error && error.code === 'ERR_STREAM_PREMATURE_CLOSE';

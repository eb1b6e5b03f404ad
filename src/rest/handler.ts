import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { Refusal } from '../domain/errors.ts';
import { failureOf } from '../endpoints/failure.ts';
import { Lease, type MemoryInFlight } from '../http/in-flight.ts';
import { readBodyText } from '../http/request.ts';
import { drained, guard, sendJson } from '../http/response.ts';
import type { Services } from '../services/services.ts';
import { Document } from './documents.ts';
import { openApiDocument } from './openapi.ts';
import { bodyPairs, formPairs, idempotencyKeyPairs, merged, splitOnce } from './request-fields.ts';
import { findRoute, methodNotAllowed, takesIdempotencyKey } from './routes.ts';

/** About the size of the chunks that a worklog is read in. */
const PART_BYTES = 1024 * 1024;

interface RestOptions {
  readonly services: Services;
  readonly memory: MemoryInFlight;
  readonly log: Logger;
  /** Whether `?key=` may stand in for the Authorization header. */
  readonly allowsQueryKey: boolean;
}

/** Serves /worklog, everything under it, and /openapi.json. */
export function createRestHandler({ services, memory, log, allowsQueryKey }: RestOptions) {
  let openApi: object | undefined;

  function credentialOf(request: IncomingMessage, queryKey: unknown): string | undefined {
    if (request.headers.authorization || queryKey === undefined) return request.headers.authorization;
    if (allowsQueryKey) return `Bearer ${queryKey}`;
    throw new Refusal(
      'UNAUTHENTICATED',
      'This server takes no key in the URL. Send "Authorization: Bearer <key>", ' +
        'or have the operator set WORKLOG_ALLOW_QUERY_KEY.',
    );
  }

  /** Memory is leased for one part at a time, so a document of any size can be read at any steady pace. */
  async function stream(response: ServerResponse, document: Document, mindId: number) {
    response.setHeader('Content-Type', `${document.mediaType}; charset=utf-8`);
    if (response.req.method === 'HEAD') return void response.end();
    const lease = new Lease(memory, response);
    await lease.acquire(mindId, PART_BYTES);
    for await (const part of document.parts) {
      response.write(part);
      lease.settle();
      await drained(response);
      if (response.destroyed) return;
      await lease.acquire(mindId, PART_BYTES);
    }
    response.end();
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '' } = request;
    const [path, queryText] = splitOnce(url, '?');
    if (path === '/openapi.json') {
      if (method !== 'GET' && method !== 'HEAD') throw methodNotAllowed(['GET']);
      openApi ??= openApiDocument({ allowsQueryKey });
      return sendJson(response, { body: openApi });
    }

    // "_" is free for the client to vary, to get past a cache of its own that ignores no-store.
    const { key, _, ...query } = merged(formPairs(queryText, 'The query'));
    const credential = credentialOf(request, key);
    const caller = await services.authentication.authenticate(credential);
    const { route, pairs } = findRoute(method, path);
    const mindId = caller.mind.id;
    const lease = new Lease(memory, response);
    const body = await readBodyText(request, lease, () => mindId);
    const sent = merged([
      ...pairs,
      ...Object.entries(query),
      ...(await bodyPairs(body, request.headers['content-type'])),
      ...(takesIdempotencyKey(route) ? idempotencyKeyPairs(request) : []),
    ]);
    const result = await lease.run(mindId, route, (budget) =>
      route.endpoint.perform({ services, caller, budget }, sent),
    );
    if (result instanceof Document) {
      const stopWatching = services.authentication.watch(credential, () => response.destroy());
      return stream(response, result, mindId).finally(stopWatching);
    }
    sendJson(response, { body: result });
    lease.settle();
  }

  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    guard(response);
    try {
      await serve(request, response);
    } catch (error) {
      const failure = failureOf(error, log);
      // Once the status is out, only a broken connection tells the client that the reply is not whole.
      if (response.headersSent) response.destroy();
      else sendJson(response, failure);
    }
  };
}

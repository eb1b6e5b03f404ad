import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { failureOf } from '../endpoints/failure.ts';
import { guard, sendJson } from '../http/response.ts';
import { createMcpHandler } from '../mcp/handler.ts';
import { createRestHandler } from '../rest/handler.ts';
import type { Services } from '../services/services.ts';
import { createConsoleHandler } from './console-files.ts';
import { createMetrics } from './metrics.ts';
import type { Settings } from './settings.ts';

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<unknown>;

export function routeOf({ url = '' }: IncomingMessage) {
  const [path = ''] = url.split('?', 1);
  if (path === '/graphql' || path === '/graphql/') return 'graphql';
  if (path === '/worklog' || path.startsWith('/worklog/') || path === '/openapi.json') return 'rest';
  if (path === '/mcp') return 'mcp';
  if (path === '/healthz') return 'health';
  return path === '/metrics' ? 'metrics' : 'console';
}

/** Everything that the one port answers over HTTP. */
export function createRoutes(
  services: Services,
  log: Logger,
  { allowsQueryKey, metricsToken }: Settings,
  graphql: Handler,
): RequestListener {
  const metrics = metricsToken === null ? null : createMetrics(services, metricsToken);
  const pages = createConsoleHandler();
  const handlers: Record<ReturnType<typeof routeOf>, Handler> = {
    graphql,
    rest: createRestHandler({ services, log, allowsQueryKey }),
    mcp: createMcpHandler({ services, log }),
    console: pages,
    metrics: metrics?.handler ?? pages,
    async health(_, response) {
      guard(response);
      if (await services.status.canReadDatabase()) sendJson(response, { body: { status: 'ok' } });
      else sendJson(response, { status: 503, body: { status: 'unavailable' } });
    },
  };

  return (request, response) => {
    const route = routeOf(request);
    if (metrics || log.isLevelEnabled('debug')) {
      const start = performance.now();
      response.once('close', () => {
        const seconds = (performance.now() - start) / 1000;
        metrics?.observe(route, response.statusCode, seconds);
        // Never the URL: it can hold content or a key.
        log.debug({ route, method: request.method, status: response.statusCode, seconds }, 'A request ended');
      });
    }
    handlers[route](request, response).catch((error: unknown) => {
      const failure = failureOf(error, log);
      if (response.headersSent) response.destroy();
      else sendJson(response, failure);
    });
  };
}

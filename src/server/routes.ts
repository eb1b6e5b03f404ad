import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { createMcpHandler } from '../mcp/handler.ts';
import { createRestHandler } from '../rest/handler.ts';
import type { Environment } from '../services/environment.ts';
import type { Services } from '../services/services.ts';
import { hasMinds } from '../store/minds.ts';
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

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
  response.end(JSON.stringify(body));
}

/** Everything that the one port answers over HTTP. */
export function createRoutes(
  { store, log }: Environment,
  services: Services,
  { allowsQueryKey, metricsToken }: Settings,
  graphql: Handler,
): RequestListener {
  const metrics = metricsToken === null ? null : createMetrics({ services, store, token: metricsToken });
  const pages = createConsoleHandler();
  const handlers: Record<ReturnType<typeof routeOf>, Handler> = {
    graphql,
    rest: createRestHandler({ services, log, allowsQueryKey }),
    mcp: createMcpHandler({ services, log }),
    console: pages,
    metrics: metrics?.handler ?? pages,
    health: (_, response) =>
      store.readUnscoped(hasMinds).then(
        () => sendJson(response, 200, { status: 'ok' }),
        () => sendJson(response, 503, { status: 'unavailable' }),
      ),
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
      log.error({ err: error, route }, 'A request failed');
      if (response.headersSent) response.destroy();
      else
        sendJson(response, 500, {
          error: 'internal_server_error',
          message: "The server's log has the cause.",
        });
    });
  };
}

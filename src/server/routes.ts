import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { failureOf } from '../endpoints/failure.ts';
import type { MemoryInFlight } from '../http/in-flight.ts';
import { guard, sendJson } from '../http/response.ts';
import { createRestHandler } from '../rest/handler.ts';
import type { Services } from '../services/services.ts';
import { type Commands, commandsFor } from './commands.ts';
import { createConsoleHandler } from './console-files.ts';
import { allowsOrigin, answerCors } from './cors.ts';
import type { Settings } from './settings.ts';

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<unknown>;

export function routeOf({ url = '' }: IncomingMessage) {
  const [path = ''] = url.split('?', 1);
  if (path === '/graphql' || path === '/graphql/') return 'graphql';
  if (path === '/worklog' || path.startsWith('/worklog/') || path === '/openapi.json') return 'rest';
  if (path === '/mcp') return 'mcp';
  if (path === '/healthz') return 'health';
  if (path === '/commands.json') return 'commands';
  return path === '/metrics' ? 'metrics' : 'console';
}

interface Parts {
  readonly services: Services;
  readonly memory: MemoryInFlight;
  readonly log: Logger;
  readonly commands: () => Commands | undefined;
}

/** Everything that the one port answers over HTTP. */
export async function createRoutes(
  { services, memory, log, commands }: Parts,
  { allowsQueryKey, metricsToken, corsOrigins }: Settings,
  graphql: Handler,
): Promise<RequestListener> {
  // Loading the libraries for metrics and MCP would add a sixth to every start, so each waits until it is needed.
  const metrics =
    metricsToken === null
      ? null
      : (await import('./metrics.ts')).createMetrics(services, memory, metricsToken);
  const loadMcp = async () =>
    (await import('../mcp/handler.ts')).createMcpHandler({
      services,
      memory,
      log,
      allowsOrigin: (origin) => allowsOrigin(corsOrigins ?? [], origin),
    });
  let mcp: Promise<Handler> | undefined;
  const pages = createConsoleHandler();
  const handlers: Record<ReturnType<typeof routeOf>, Handler> = {
    graphql,
    rest: createRestHandler({ services, memory, log, allowsQueryKey }),
    async mcp(request, response) {
      mcp ??= loadMcp();
      return (await mcp)(request, response);
    },
    console: pages,
    metrics: metrics?.handler ?? pages,
    async commands(request, response) {
      guard(response);
      sendJson(response, { body: await commandsFor(request, services, commands()) });
    },
    async health(_, response) {
      guard(response);
      if (await services.status.canReadDatabase()) sendJson(response, { body: { status: 'ok' } });
      else sendJson(response, { status: 503, body: { status: 'unavailable' } });
    },
  };

  function serve(request: IncomingMessage, response: ServerResponse): void {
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
    // Keys travel in a header that no browser adds by itself, so by default any page may call GraphQL.
    if (answerCors(request, response, corsOrigins ?? (route === 'graphql' ? ['*'] : []))) return;
    handlers[route](request, response).catch((error: unknown) => {
      const failure = failureOf(error, log);
      if (response.headersSent) response.destroy();
      else sendJson(response, failure);
    });
  }

  return (request, response) => {
    // The socket has been silent for a while. That is the client's doing only if it owes or is owed bytes.
    response.on('timeout', () => {
      if (!request.complete || response.writableLength > 0) response.destroy();
    });
    // A pipelined request waits for the replies before it, or they would all be held in memory unread.
    if (response.socket) serve(request, response);
    else response.once('socket', () => setImmediate(serve, request, response));
  };
}

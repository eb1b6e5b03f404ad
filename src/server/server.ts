import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { LIMITS } from '../domain/limits.ts';
import { createExecutor } from '../graphql/execution/executor.ts';
import { createHttpTransport } from '../graphql/http.ts';
import { createWebsocketTransport } from '../graphql/websocket.ts';
import { MemoryInFlight } from '../http/in-flight.ts';
import { limitLongHeaders } from '../http/request.ts';
import { refuseUnreadableRequest } from '../http/response.ts';
import { startWebhookDelivery } from '../services/activity/webhooks.ts';
import { serverChores } from '../services/chores.ts';
import { createServices, type Services } from '../services/services.ts';
import { openDatabase } from '../store/open-database.ts';
import { Store } from '../store/store.ts';
import type { Commands } from './commands.ts';
import { createLog } from './log.ts';
import { createRoutes, routeOf } from './routes.ts';
import type { Settings } from './settings.ts';

const HEARTBEAT_MS = 30_000;
const SHUTDOWN_MS = 5000;
const IDLE_POLL_MS = 20;

const HTTP_OPTIONS = {
  maxHeaderSize: LIMITS.headerBytes,
  headersTimeout: 10_000,
  requestTimeout: 150_000,
  connectionsCheckingInterval: 1000,
  // Longer than load balancers' idle timeouts, so that we never close a connection that they are reusing.
  keepAliveTimeout: 75_000,
  // TCP probes find a dead reader of server-sent events.
  keepAlive: true,
  keepAliveInitialDelay: HEARTBEAT_MS,
};

export interface ServerOptions {
  readonly clock?: () => number;
  readonly log?: Logger;
  /** The commands that the console's hints show, given the server's address. */
  readonly commandsAt?: (url: string) => Commands;
  /** How often websockets are pinged, and how long an upload or reply may stall before it is dropped. */
  readonly heartbeatMs?: number;
}

export interface RunningServer {
  readonly url: string;
  readonly services: Services;
  /** Stops listening, answers the calls in flight, and closes the database. */
  close(): Promise<void>;
}

/** Migrates the database, then serves everything on one port. */
export async function startServer(settings: Settings, options: ServerOptions = {}): Promise<RunningServer> {
  const { clock, log = createLog(settings.logLevel), heartbeatMs = HEARTBEAT_MS } = options;
  const store = new Store(await openDatabase(settings.databaseUrl), clock);
  const services = createServices({ store, log }, settings);
  const { authentication } = services;
  const executor = createExecutor(services, log);
  const memory = new MemoryInFlight();
  const graphql = createHttpTransport({ executor, authentication, memory, log });
  const websockets = createWebsocketTransport({ executor, authentication, memory, log, heartbeatMs });

  const server = createServer(
    HTTP_OPTIONS,
    await createRoutes({ services, memory, log, commands: () => commands }, settings, graphql.handle),
  );
  limitLongHeaders(server, memory);
  server.setTimeout(heartbeatMs);
  server.on('clientError', refuseUnreadableRequest);
  server.on('upgrade', (request, wire, head) => {
    if (routeOf(request) === 'graphql') websockets.upgrade(request, wire, head);
    else wire.on('error', () => {}).end('HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n');
  });

  async function shutDown(stopping?: Promise<void>): Promise<void> {
    const deadline = AbortSignal.timeout(SHUTDOWN_MS);
    graphql.endSubscriptions();
    await Promise.all([closeHttp(server, deadline), websockets.close(deadline), stopping]);
    authentication.close();
    await store.close();
  }

  try {
    await once(server.listen({ port: settings.port, host: settings.host, backlog: 4096 }), 'listening');
  } catch (error) {
    await shutDown();
    throw new Error(`${(error as Error).message}. Set another WORKLOG_PORT or WORKLOG_HOST.`);
  }

  store.upkeep.start(serverChores(settings), log);
  const url = originOf(server.address() as AddressInfo);
  const commands: Commands | undefined = options.commandsAt?.(url);
  const webhooks = startWebhookDelivery({ store, log }, settings.publicUrl ?? url);

  let closing: Promise<void> | undefined;
  return {
    url,
    services,
    close() {
      closing ??= shutDown(webhooks.stop());
      return closing;
    },
  };
}

async function closeHttp(server: Server, deadline: AbortSignal): Promise<void> {
  server.prependListener('request', (_, response) => response.setHeader('Connection', 'close'));
  const sweep = setInterval(() => {
    if (deadline.aborted) server.closeAllConnections();
    else server.closeIdleConnections();
  }, IDLE_POLL_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
}

/** An address that a browser on this machine can open. */
function originOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

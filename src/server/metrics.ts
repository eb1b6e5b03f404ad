import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { EVENT_TYPES } from '../domain/activity/event.ts';
import type { MemoryInFlight } from '../http/in-flight.ts';
import type { Services } from '../services/services.ts';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** Hashing gives both sides one length, which the constant-time comparison needs. */
const isSameSecret = (a: string, b: string) =>
  timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));

/** Every label comes from a closed set. None names a mind, a task or a caller. */
export function createMetrics(services: Services, memory: MemoryInFlight, token: string) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  gauge('worklog_waiting_writes', 'Writes that wait for their commit.', services.status.waitingWrites);
  gauge('worklog_bytes_in_flight', 'Bytes held for large uploads and replies.', () => memory.total);
  gauge(
    'worklog_waiting_transfers',
    'Large uploads and reads that wait for memory.',
    () => memory.waiting.size,
  );
  gauge('worklog_open_subscriptions', 'Subscriptions that are open.', services.activity.openFeeds);

  const requests = new Histogram({
    name: 'worklog_http_request_duration_seconds',
    help: 'Time from a request to the end of its response.',
    labelNames: ['route', 'status'],
    buckets: SECONDS,
    registers,
  });
  const commits = new Counter({
    name: 'worklog_commits_total',
    help: 'Commits that stored events, counted once for each mind in them.',
    registers,
  });
  const events = new Counter({
    name: 'worklog_events_total',
    help: 'Events that this server committed.',
    labelNames: ['type'],
    registers,
  });
  const turns = new Counter({
    name: 'worklog_turns_total',
    help: 'Turns that this server stored.',
    labelNames: ['outcome'],
    registers,
  });

  // A series that starts at zero lets rate() see its first event.
  for (const type of EVENT_TYPES) events.inc({ type }, 0);
  services.status.onCommit((committed) => {
    commits.inc();
    for (const { type, outcome } of committed) {
      events.inc({ type });
      if (outcome) turns.inc({ outcome });
    }
  });

  return {
    async handler(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const sent = /^\s*bearer\s+(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
      response.setHeader('cache-control', 'no-store');
      if (sent === undefined || !isSameSecret(sent, token)) {
        response.writeHead(401, { 'www-authenticate': 'Bearer', 'content-type': 'text/plain' });
        response.end('Send "Authorization: Bearer <WORKLOG_METRICS_TOKEN>".\n');
        return;
      }
      const text = await registry.metrics();
      response.writeHead(200, { 'content-type': registry.contentType }).end(text);
    },

    /** `route` must be the name of a route, never a request's own path. */
    observe(route: string, status: number, seconds: number): void {
      requests.observe({ route, status }, seconds);
    },
  };
}

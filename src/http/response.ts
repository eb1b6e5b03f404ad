import { type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex, Writable } from 'node:stream';
import { Refusal } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';

/** Replies hold users' text. No cache may keep one, and no browser may run one or guess its type. */
const GUARDS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'; sandbox",
  'Referrer-Policy': 'no-referrer',
};

export function guard(response: ServerResponse): void {
  for (const [name, value] of Object.entries(GUARDS)) response.setHeader(name, value);
}

export function sendJson(
  response: ServerResponse,
  { status = 200, headers, body }: { status?: number; headers?: Record<string, string>; body: unknown },
): void {
  const text = `${JSON.stringify(body)}\n`;
  response.writeHead(status, {
    ...headers,
    'Content-Type': 'application/json; charset=utf-8',
    'Content-Length': Buffer.byteLength(text),
  });
  response.end(text);
}

/** Resolves once the connection has room, or is gone. */
export function drained(wire: Writable): Promise<void> | undefined {
  if (!wire.writableNeedDrain || wire.destroyed) return undefined;
  return new Promise((resolve) => {
    const done = () => {
      wire.off('drain', done).off('close', done);
      resolve();
    };
    wire.on('drain', done).on('close', done);
  });
}

/** Bad input for which HTTP has a status of its own. */
export class HttpRefusal extends Refusal {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super('BAD_USER_INPUT', message);
    this.status = status;
    this.headers = headers;
  }
}

type Answer = readonly [status: number, error: string, message: string];

const MALFORMED: Answer = [400, 'bad_user_input', 'The request is not valid HTTP.'];

const ANSWERS: Record<string, Answer> = {
  HPE_INVALID_URL: [400, 'bad_user_input', 'The URL holds a raw space or non-ASCII text. Percent-encode it.'],
  HPE_HEADER_OVERFLOW: [
    431,
    'limit_exceeded',
    `The URL and headers are over the limit of ${LIMITS.headerBytes} bytes. Send the text in a POST body.`,
  ],
  HEADERS_IN_FLIGHT: [
    429,
    'limit_exceeded',
    'Too many long URLs are in flight. Retry, or send the text in a POST body.',
  ],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'bad_user_input', 'The request took too long to arrive. Send it again.'],
};

/** Node refuses these before any route sees them, and by itself names no cause. */
export function refuseUnreadableRequest({ code = '' }: { code?: string }, wire: Duplex): void {
  if (!wire.writable) {
    wire.destroy();
    return;
  }
  const [status, error, message] = ANSWERS[code] ?? MALFORMED;
  const body = JSON.stringify({ error, message });
  const headers = ['Connection: close', 'Content-Type: application/json', `Content-Length: ${body.length}`];
  wire.end([`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headers, '', body].join('\r\n'), () =>
    wire.destroy(),
  );
}

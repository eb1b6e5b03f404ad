import type { IncomingMessage, ServerResponse } from 'node:http';

const PREFLIGHT_SECONDS = 7200;

export const allowsOrigin = (allowed: readonly string[], origin: string) =>
  allowed.includes('*') || allowed.includes(origin);

/**
 * Adds the CORS headers for an allowed origin. Returns true if the request was a preflight, which is answered
 * here: a browser sends no key with one. Cookies are never used, so credentials are not allowed.
 */
export function answerCors(
  { method, headers }: IncomingMessage,
  response: ServerResponse,
  allowed: readonly string[],
): boolean {
  const isPreflight = method === 'OPTIONS';
  const isOpen = allowed.includes('*');
  if (allowed.length > 0 && !isOpen) response.setHeader('Vary', 'Origin');
  if (headers.origin !== undefined && allowsOrigin(allowed, headers.origin)) {
    response.setHeader('Access-Control-Allow-Origin', isOpen ? '*' : headers.origin);
    response.setHeader('Access-Control-Expose-Headers', 'Date, Retry-After, WWW-Authenticate');
    if (isPreflight) {
      response.setHeader('Access-Control-Allow-Methods', 'GET, HEAD, POST, DELETE');
      response.setHeader(
        'Access-Control-Allow-Headers',
        headers['access-control-request-headers'] ?? 'Authorization, Content-Type',
      );
      response.setHeader('Access-Control-Max-Age', PREFLIGHT_SECONDS);
    }
  }
  if (isPreflight) response.writeHead(204).end();
  return isPreflight;
}

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILT_CONSOLE = fileURLToPath(new URL('../../dist/console', import.meta.url));

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** With no Trusted Types policy allowed, the browser refuses every way of turning a string into markup. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

interface Reply {
  readonly status: number;
  readonly headers: OutgoingHttpHeaders;
  readonly body: Buffer;
}

const fileReply = (path: string, cacheControl: string): Reply => ({
  status: 200,
  headers: {
    'content-type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
    'cache-control': cacheControl,
  },
  body: readFileSync(path),
});

const errorReply = (status: number, error: string, message: string, headers = {}): Reply => ({
  status,
  headers: { 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store', ...headers },
  body: Buffer.from(JSON.stringify({ error, message })),
});

const NOT_FOUND = errorReply(
  404,
  'not_found',
  'Nothing is served at this path. The console is at /, and the API at /graphql, /worklog and /mcp.',
);
const NOT_BUILT = errorReply(404, 'not_found', 'The console is not built. Run "npm run build" and restart.');
const READ_ONLY = errorReply(
  405,
  'method_not_allowed',
  'This path only serves the console. Send API calls to /graphql, /worklog or /mcp.',
  { allow: 'GET, HEAD' },
);

/** The build is a few small files. Holding them by URL means that no request ever names a path on disk. */
function readBuild(directory: string): Map<string, Reply> {
  const page = join(directory, 'index.html');
  if (!existsSync(page)) return new Map([['/', NOT_BUILT]]);
  const replies = new Map([
    ['/', fileReply(page, 'no-cache')],
    ['/explorer.js', fileReply(join(directory, 'explorer.js'), 'no-cache')],
  ]);
  for (const name of readdirSync(join(directory, 'assets'))) {
    // An asset's name holds a hash of its content.
    replies.set(`/assets/${name}`, fileReply(join(directory, 'assets', name), 'max-age=31536000, immutable'));
  }
  return replies;
}

/** Serves the console, and a JSON 404 for every other path. */
export function createConsoleHandler(directory = BUILT_CONSOLE) {
  const replies = readBuild(directory);

  function replyTo({ url = '/', method }: IncomingMessage): Reply {
    const reply = replies.get(url.replace(/\?.*/s, ''));
    if (!reply) return NOT_FOUND;
    return method === 'GET' || method === 'HEAD' ? reply : READ_ONLY;
  }

  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { status, headers, body } = replyTo(request);
    response.writeHead(status, {
      ...headers,
      'content-length': body.length,
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'cross-origin-opener-policy': 'same-origin',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    });
    response.end(body);
  };
}

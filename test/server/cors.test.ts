import { expect, test } from 'vitest';
import { readSettings } from '../../src/server/settings.ts';
import { http, json } from '../rest/http.ts';
import { type TestServer, useTestServer } from '../support/server.ts';

const APP = 'https://app.example.com';
const PATHS = ['/graphql', '/worklog/t', '/openapi.json', '/mcp', '/healthz', '/metrics'];
const unset = useTestServer();
const listed = useTestServer({
  env: { WORKLOG_CORS_ORIGINS: 'http://localhost:5173, HTTPS://App.Example.com:443/' },
});

const preflight = (server: TestServer, path: string, origin: string) =>
  http(server.api(), path, {
    method: 'OPTIONS',
    headers: {
      origin,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization,idempotency-key',
    },
  });

const allowedOrigin = ({ headers }: { headers: Headers }) => headers.get('access-control-allow-origin');

test.each(PATHS)('%s answers a preflight with no key, and allows only listed origins', async (path) => {
  const { status, headers } = await preflight(listed, path, APP);
  expect({ status, ...Object.fromEntries(headers) }).toMatchObject({
    status: 204,
    vary: 'Origin',
    'access-control-allow-origin': APP,
    'access-control-allow-headers': 'authorization,idempotency-key',
    'access-control-allow-methods': expect.stringContaining('DELETE'),
  });
  for (const origin of [`${APP}.evil.test`, 'http://app.example.com', 'null']) {
    expect(allowedOrigin(await preflight(listed, path, origin))).toBeNull();
  }
  // A page can read a refusal too.
  expect(allowedOrigin(await http(listed.api(), path, { headers: { origin: APP } }))).toBe(APP);
});

test.each(PATHS)('with no setting, any page may call GraphQL and nothing else: %s', async (path) => {
  expect(allowedOrigin(await preflight(unset, path, APP))).toBe(path === '/graphql' ? '*' : null);
});

test('a listed origin may call MCP', async () => {
  const { agent } = await listed.newMind();
  const { headers, ...init } = json({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
  const from = (origin: string) =>
    http(agent, '/mcp', {
      ...init,
      headers: { ...headers, origin, accept: 'application/json, text/event-stream' },
    });
  const allowed = await from(APP);
  expect([allowed.status, allowedOrigin(allowed)]).toEqual([200, APP]);
  expect((await from('https://other.example.com')).status).toBe(403);
});

test.each([
  'app.example.com',
  'localhost:3000',
  `${APP}/dashboard`,
  'https://*.example.com',
  `${APP}, oops`,
  ',',
])('%s is refused at start', (origins) =>
  expect(() => readSettings({ WORKLOG_CORS_ORIGINS: origins })).toThrow(/WORKLOG_CORS_ORIGINS must be/),
);

import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, get, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createConsoleHandler } from '../../src/server/console-files.ts';

const folder = mkdtempSync(join(tmpdir(), 'worklog-console-'));
const servers: Server[] = [];
let origin: string;

async function serve(directory: string) {
  const server = createServer(createConsoleHandler(directory)).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

beforeAll(async () => {
  const root = fileURLToPath(new URL('../../src/console', import.meta.url));
  await build({ root, logLevel: 'silent', build: { outDir: folder } });
  origin = await serve(folder);
});

afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

test('the page may run only its own files, and cannot be framed', async () => {
  const { status, headers } = await fetch(`${origin}/?from=bookmark`);
  expect([status, headers.get('content-type'), headers.get('cache-control')]).toEqual([
    200,
    'text/html; charset=utf-8',
    'no-cache',
  ]);
  const policy = headers.get('content-security-policy')!;
  expect(policy.split('; ')).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
  );
  expect(policy).not.toMatch(/unsafe|\*|http/);
});

test('every file that the page names is served from here, with its type', async () => {
  const page = await (await fetch(origin)).text();
  const types: string[] = [];
  for (const [, path] of page.matchAll(/(?:src|href)="([^"]+)"/g)) {
    expect(path).toMatch(/^\.\/assets\//);
    const { headers } = await fetch(new URL(path!, origin));
    expect(headers.get('cache-control')).toContain('immutable');
    types.push(headers.get('content-type')!.split(';')[0]!);
  }
  expect([...new Set(types)].sort()).toEqual(['image/svg+xml', 'text/css', 'text/javascript']);
});

test('GraphiQL’s script has a fixed name, so it is checked on each visit', async () => {
  const { status, headers } = await fetch(`${origin}/explorer.js`);
  expect([status, headers.get('cache-control')]).toEqual([200, 'no-cache']);
});

test.each(['/nothing', '/assets/', '/assets/../licenses.md', '/assets/%2e%2e/licenses.md', '//', '/%'])(
  '%s is a JSON 404',
  async (path) => {
    const [response] = await once(get(origin, { path }), 'response');
    const body = JSON.parse(Buffer.concat(await response.toArray()).toString());
    expect([response.statusCode, body.error]).toEqual([404, 'not_found']);
  },
);

test('an API call sent to / is told where to go', async () => {
  const response = await fetch(origin, { method: 'POST', body: '{}' });
  expect([response.status, response.headers.get('allow')]).toEqual([405, 'GET, HEAD']);
  expect((await response.json()).message).toContain('/graphql');
});

test('a missing build names the remedy', async () => {
  const response = await fetch(await serve(join(folder, 'missing')));
  expect([response.status, (await response.json()).message]).toEqual([
    404,
    expect.stringContaining('npm run build'),
  ]);
});

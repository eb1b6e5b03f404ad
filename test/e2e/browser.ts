// Drives the built console and GraphiQL in Chromium: npm run test:browser [-- WORDS OF A CHECK'S NAME]
import assert from 'node:assert/strict';
import { startTestServer } from '../support/server.ts';
import { accessChecks } from './browser/access-checks.ts';
import { launchChromium } from './browser/chromium.ts';
import { feedChecks } from './browser/feed-checks.ts';
import { gateChecks } from './browser/gate-checks.ts';
import { graphiqlChecks } from './browser/graphiql-checks.ts';
import { type Check, PATIENCE_MS } from './browser/scene.ts';
import { viewChecks } from './browser/view-checks.ts';

const wanted = process.argv.slice(2).join(' ');
const checks = Object.entries({
  ...accessChecks,
  ...feedChecks,
  ...gateChecks,
  ...viewChecks,
  ...graphiqlChecks,
}).filter(([name]) => name.includes(wanted));

const browser = await launchChromium();
const server = await startTestServer();

/** Every check also fails on a request to another origin, a policy violation or an uncaught error. */
async function run(check: Check) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults: string[] = [];
  const watchAddress = (address: string) => {
    const { protocol, host } = new URL(address);
    if (/^(http|ws)/.test(protocol) && host !== new URL(server.url).host) faults.push(`It asked ${address}`);
    if (address.includes('wl_')) faults.push('A key was sent in an address');
  };
  context.on('request', (request) => watchAddress(request.url()));
  page.on('websocket', (socket) => watchAddress(socket.url()));
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (message) => {
    if (/Content Security Policy|TrustedHTML/i.test(message.text())) faults.push(message.text());
  });
  try {
    const mind = await server.newMind();
    const open = async ({ key } = mind.operator, fragment?: string) => {
      await page.goto(`${server.url}/#key=${key}`);
      await page.getByText('Live', { exact: true }).waitFor();
      if (fragment) await page.goto(`${server.url}/${fragment}`);
    };
    await check({ page, server, mind, open });
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

let failed = 0;
for (const [name, check] of checks) {
  try {
    await run(check);
    console.log(`ok      ${name}`);
  } catch (error) {
    failed++;
    console.log(`FAILED  ${name}\n`, error);
  }
}
await browser.close();
await server.close();
console.log(`${checks.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || checks.length === 0 ? 1 : 0;

// Drives the built console and GraphiQL in Chromium: npm run test:browser [-- PATTERN FOR A CHECK'S NAME]
import assert from 'node:assert/strict';
import type { Browser } from 'playwright-core';
import { startTestServer, type TestServer } from '../support/server.ts';
import { accessChecks } from './browser/access-checks.ts';
import { launchChromium } from './browser/chromium.ts';
import { feedChecks } from './browser/feed-checks.ts';
import { fleetChecks } from './browser/fleet-checks.ts';
import { gateChecks } from './browser/gate-checks.ts';
import { graphiqlChecks } from './browser/graphiql-checks.ts';
import { readingChecks } from './browser/reading-checks.ts';
import { type Check, PATIENCE_MS, type Scene } from './browser/scene.ts';
import { viewChecks } from './browser/view-checks.ts';

/**
 * Checks spend much of their time waiting. Each lane has its own server, as some checks restart it,
 * and its own browser, as a browser's contexts share one clipboard.
 */
const LANES = 3;

const wanted = new RegExp(process.argv.slice(2).join(' '));
const checks = Object.entries({
  ...graphiqlChecks,
  ...accessChecks,
  ...fleetChecks,
  ...feedChecks,
  ...readingChecks,
  ...gateChecks,
  ...viewChecks,
}).filter(([name]) => wanted.test(name));

/** Every check also fails on a request to another origin, a policy violation or an uncaught error. */
async function run(check: Check, browser: Browser, server: TestServer) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write', 'notifications'],
  });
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
    const earlier: Scene['earlier'] = async (minutes, play) => {
      server.advanceClock(-minutes * 60_000);
      await play().finally(() => server.advanceClock(minutes * 60_000));
    };
    await check({ page, server, mind, open, earlier });
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

let failed = 0;
const queue = checks.values();

async function runLane() {
  const browser = await launchChromium();
  const server = await startTestServer();
  for (const [name, check] of queue) {
    try {
      await run(check, browser, server);
      console.log(`ok      ${name}`);
    } catch (error) {
      failed++;
      console.log(`FAILED  ${name}\n`, error);
    }
  }
  await browser.close();
  await server.close();
}

await Promise.all(checks.slice(0, LANES).map(runLane));
console.log(`${checks.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || checks.length === 0 ? 1 : 0;

// Takes docs/console.png again: npm run build:console && npx tsx test/e2e/browser/screenshot.ts
import { fileURLToPath } from 'node:url';
import { startTestServer } from '../../support/server.ts';
import { launchChromium } from './chromium.ts';
import { agentsOf, playFleet } from './fleet.ts';

const browser = await launchChromium();
const server = await startTestServer();
const mind = await server.newMind('default');
const agents = agentsOf(server, mind);
try {
  await playFleet(server, agents);
  const viewport = { width: 1400, height: 1140 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, colorScheme: 'dark' });
  await page.goto(`${server.url}/#key=${mind.operator.key}`);
  await page.getByText('Killed').waitFor();
  await page.getByRole('button', { name: 'Approve', exact: true, disabled: false }).waitFor();
  await page.screenshot({ path: fileURLToPath(new URL('../../../docs/console.png', import.meta.url)) });
} finally {
  await agents.close();
  await browser.close();
  await server.close();
}

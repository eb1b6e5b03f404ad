// Takes docs/console.png again: npm run build:console && npx tsx test/e2e/browser/screenshot.ts
import { fileURLToPath } from 'node:url';
import { startTestServer } from '../../support/server.ts';
import { launchChromium } from './chromium.ts';
import { playFleet } from './fleet.ts';

const browser = await launchChromium();
const server = await startTestServer();
try {
  const { operator } = await playFleet(server);
  const viewport = { width: 1400, height: 910 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, colorScheme: 'dark' });
  await page.goto(`${server.url}/#key=${operator.key}`);
  await page.getByRole('button', { name: 'Approve', disabled: false }).waitFor();
  await page.getByText('Last 24 hours').waitFor();
  await page.screenshot({ path: fileURLToPath(new URL('../../../docs/console.png', import.meta.url)) });
} finally {
  await browser.close();
  await server.close();
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The headless shell takes a third less CPU. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
/** The browser makes no connection of its own. */
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // This replaces Playwright's own list. Drawing the address bar's popups costs a second in each new profile.
  `--disable-features=${[
    'AimEnabled',
    'AutofillServerCommunication',
    'HttpsUpgrades',
    'MediaRouter',
    'NetworkTimeServiceQuerying',
    'OptimizationHints',
    'PaintHolding',
    'PreconnectToSearch',
    'Translate',
    'SpareRendererForSitePerProcess',
    'WebUIOmniboxAimPopup',
    'WebUIOmniboxPopup',
  ]}`,
];

export function launchChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath =
    process.env.WORKLOG_TEST_CHROMIUM ??
    NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) {
    throw new Error('No Chromium is on PATH. Install it, or name its executable in WORKLOG_TEST_CHROMIUM.');
  }
  return chromium.launch({ executablePath, args: FLAGS });
}

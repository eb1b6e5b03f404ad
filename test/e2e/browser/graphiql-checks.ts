import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { button, type Check, eventually, push, say } from './scene.ts';

const textOf = async (page: Page, selector: string) =>
  (await page.locator(selector).innerText()).replace(/\s+/g, ' ');

const resultMatches = (page: Page, pattern: RegExp) =>
  eventually(async () => assert.match(await textOf(page, '.result-window'), pattern));

const editorShows = (page: Page, text: string) =>
  page.locator('.graphiql-query-editor').getByText(text).first().waitFor();

const run = (page: Page) => page.locator('.graphiql-execute-button').click();

const signedInAs = (page: Page, role: string) =>
  page.locator('.caller').getByText(role, { exact: true }).waitFor();

async function replaceText(page: Page, editor: string, text: string) {
  await page.locator(`${editor} .view-lines:visible`).click();
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  for (const keys of ['Control+A', 'Control+V']) await page.keyboard.press(keys);
}

async function openTab(page: Page, name: string, text: string) {
  await page.locator('.graphiql-tab-button', { hasText: name }).press('Enter');
  await editorShows(page, text);
  // GraphiQL debounces reading the editor, and until then sends the last tab's operation name. Timers fire in order.
  await page.evaluate('new Promise((resolve) => setTimeout(resolve, 200))');
}

async function startLive(page: Page) {
  await openTab(page, 'Live', 'activity');
  await run(page);
  await resultMatches(page, /Waiting for events/);
}

export const graphiqlChecks: Record<string, Check> = {
  async 'GraphiQL, signed in by its link, lists a subscription’s events and keeps them in their tab'({
    page,
    server,
    mind,
  }) {
    await page.setViewportSize({ width: 1280, height: 2000 });
    await page.goto(`${server.url}/graphql#key=${mind.operator.key}`);
    await editorShows(page, 'Overview');
    assert.ok(!page.url().includes('wl_'));
    assert.match(await textOf(page, '.caller'), new RegExp(`Mind ${mind.name}, role operator`));
    await run(page);
    await resultMatches(page, new RegExp(`"mind": "${mind.name}"`));

    const opening = page.waitForEvent('websocket');
    await startLive(page);
    await say(mind.agent, 'go on');
    await push(mind.agent, ['seen in GraphiQL']);
    await resultMatches(page, /seen in GraphiQL.*CLARIFY/);

    const closing = (await opening).waitForEvent('close');
    await page.locator('.graphiql-tab-add').click();
    await closing;
    assert.doesNotMatch(await textOf(page, '.result-window'), /events/);
  },

  async 'GraphiQL shares the console’s sign-in, and each browser tab keeps its own queries'({
    page,
    server,
    open,
  }) {
    await open();
    const [first, second] = [await page.context().newPage(), await page.context().newPage()];
    await first.goto(`${server.url}/graphql`);
    await signedInAs(first, 'operator');
    await editorShows(first, 'Overview');
    const tabCount = await first.locator('.graphiql-tab').count();
    // GraphiQL stores its tabs half a second after it starts.
    await first.waitForTimeout(600);
    await first.reload();
    await editorShows(first, 'Overview');
    assert.equal(await first.locator('.graphiql-tab').count(), tabCount);

    await second.goto(`${server.url}/graphql/`);
    for (const [tab, name] of [
      [first, 'Mine'],
      [second, 'Yours'],
    ] as const) {
      await tab.bringToFront();
      await replaceText(tab, '.graphiql-query-editor', `query ${name} { viewer { role } }`);
      await tab.locator('.graphiql-tab-button', { hasText: name }).waitFor();
    }
    await second.close();

    // Signing out reloads the page.
    await startLive(first);
    await button(page, 'Sign out').click();
    await first.getByText('Not signed in').waitFor();
    await first.locator('.graphiql-tab-button', { hasText: 'Mine' }).waitFor();
    assert.equal(await first.locator('.graphiql-tab').count(), tabCount);
    assert.doesNotMatch(await textOf(first, '.result-window'), /Waiting/);
  },

  async 'GraphiQL stores no pasted key, and a later link replaces it and ends its subscription'({
    page,
    server,
    mind,
  }) {
    const stored = JSON.stringify({ Authorization: `Bearer ${mind.operator.key}` });
    await page.goto(server.url);
    await page.evaluate((headers) => localStorage.setItem('graphiql:headers', headers), stored);
    await page.goto(`${server.url}/graphql`);
    await page.getByText('Not signed in').waitFor();
    await button(page, 'Headers').click();
    await replaceText(
      page,
      '.graphiql-editor-tool',
      JSON.stringify({ Authorization: `Bearer ${mind.agent.key}` }),
    );
    await run(page);
    await resultMatches(page, /"role": "AGENT"/);
    await signedInAs(page, 'agent');
    await startLive(page);
    assert.doesNotMatch(await page.evaluate('JSON.stringify(localStorage)'), /wl_/);

    await Promise.all([page.waitForEvent('load'), page.evaluate(`location.hash = 'key=${mind.viewer.key}'`)]);
    await signedInAs(page, 'viewer');
    await editorShows(page, 'activity');
    assert.doesNotMatch(await textOf(page, '.result-window'), /Waiting/);
    await openTab(page, 'Overview', 'Overview');
    await run(page);
    await resultMatches(page, /"role": "VIEWER"/);
  },
};

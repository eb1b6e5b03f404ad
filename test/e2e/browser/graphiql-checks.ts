import assert from 'node:assert/strict';
import type { Page, Route } from 'playwright-core';
import { button, type Check, eventually, numbered, push, say } from './scene.ts';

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
}

async function startLive(page: Page) {
  await openTab(page, 'Live', 'activity');
  await run(page);
  await resultMatches(page, /Waiting for events/);
}

async function runWithKey(page: Page, key: string | null | undefined) {
  await replaceText(page, '.graphiql-editor-tool', JSON.stringify({ authorization: `Bearer ${key}` }));
  await run(page);
}

export const graphiqlChecks: Record<string, Check> = {
  async 'GraphiQL, signed in by its link, keeps each query tab’s operation running and its result'({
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

    await startLive(page);
    await say(mind.agent, 'go on');
    await resultMatches(page, /CLARIFY/);

    // The mutation's answer is held back until its tab has been left.
    await openTab(page, 'Push', 'pushEntry');
    const sent: Route[] = [];
    await page.route('**/graphql', (route) => sent.push(route));
    await run(page);
    await eventually(async () => assert.equal(sent.length, 1));
    await page.locator('.graphiql-tab-add').click();
    await sent[0]!.continue();
    await page
      .locator('.listening')
      .getByText(/\d events/)
      .waitFor();
    await eventually(async () => assert.doesNotMatch(await textOf(page, '.result-window'), /\w/));
    await openTab(page, 'Live', 'activity');
    await resultMatches(page, /Waiting for events.*Three domains/);
    await openTab(page, 'Push', 'pushEntry');
    await resultMatches(page, /"number": 1,.*"briefing"/);
    assert.equal(sent.length, 1);

    // A burst is drawn a few times, not once for each event.
    await openTab(page, 'Live', 'activity');
    await page.evaluate(`globalThis.draws = 0;
      __MONACO.editor.getModels().find(({ uri }) => uri.path.endsWith('response.json')).onDidChangeContent(() => draws++)`);
    await push(mind.agent, numbered(500));
    await resultMatches(page, /the newest 200 of 5\d\d events.*"entry 500"/);
    assert.ok((await page.evaluate<number>('draws')) < 100);

    await page.getByRole('button', { name: /^Stop query/ }).click();
    await resultMatches(page, /Stopped.*"entry 500"/);
    assert.equal(await page.locator('.listening').count(), 0);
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

    await startLive(first);
    await button(page, 'Sign out').click();
    await first.getByText('Not signed in').waitFor();
    await first.locator('.graphiql-tab-button', { hasText: 'Mine' }).waitFor();
    assert.equal(await first.locator('.graphiql-tab').count(), tabCount);
    await resultMatches(first, /ended when the sign-in changed/);
  },

  async 'GraphiQL acts as the caller in its bar, whatever became of a key, and explains a failure'({
    page,
    server,
    mind,
  }) {
    const stored = JSON.stringify({ Authorization: `Bearer ${mind.operator.key}` });
    await page.goto(server.url);
    await page.evaluate((headers) => localStorage.setItem('graphiql:headers', headers), stored);
    await page.goto(`${server.url}/graphql`);
    await page.getByText('Not signed in. Run worklog open').waitFor();
    await openTab(page, 'Live', 'activity');
    await run(page);
    await resultMatches(page, /"You are not signed in[^"]*" }/);

    // A link under Headers is redeemed, and a later key in another query tab replaces it in this one too.
    const link = await server.services.keys.createSignInLink(mind.name, 'open');
    await button(page, 'Headers').click();
    await openTab(page, 'Overview', 'Overview');
    await runWithKey(page, link);
    await resultMatches(page, /"role": "OPERATOR"/);
    await openTab(page, 'Push', 'pushEntry');
    await runWithKey(page, mind.operator.key);
    await resultMatches(page, /"number": 1/);
    await openTab(page, 'Clarify', 'resolveContinuation');
    await runWithKey(page, mind.viewer.key);
    await signedInAs(page, 'viewer');
    await openTab(page, 'Push', 'pushEntry');
    assert.doesNotMatch(await textOf(page, '#graphiql-session'), /wl_|"number"/);
    await run(page);
    await resultMatches(page, /FORBIDDEN/);
    assert.doesNotMatch(await page.evaluate('JSON.stringify(localStorage)'), /wl_/);

    await runWithKey(page, link);
    await resultMatches(page, /nothing ran\. This link was used/);
    await signedInAs(page, 'viewer');

    await page.route('**/graphql', (route) => route.abort(), { times: 1 });
    await run(page);
    await resultMatches(page, /"No answer from[^"]*may have been stored\." }/);

    await server.services.keys.revoke(mind.viewer.key!);
    await page.getByText('Not signed in').waitFor();
    assert.match(await textOf(page, '.caller'), /revoked/);
  },
};

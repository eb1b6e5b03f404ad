import assert from 'node:assert/strict';
import { askGate, button, type Check, eventually, push } from './scene.ts';

export const accessChecks: Record<string, Check> = {
  async 'the link signs in, leaves the address bar and survives a reload'({ page, server, mind, open }) {
    await open();
    assert.equal(page.url(), `${server.url}/`);
    await page.reload();
    await page.getByText(mind.name, { exact: true }).waitFor();
    assert.doesNotMatch(await page.evaluate('JSON.stringify(localStorage)'), /wl_/);
  },

  async 'the form explains a wrong key, remembers a right one and forgets it'({ page, server, mind }) {
    await page.goto(server.url);
    await page.getByText('worklog open', { exact: true }).waitFor();
    await page.getByLabel('Key or token').fill('wl_wrong');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText(/key/).waitFor();

    await page.getByLabel('Key or token').fill(` Bearer ${mind.viewer.key} `);
    await page.getByLabel('Stay signed in').check();
    await button(page, 'Sign in').click();
    await button(page, 'Sign out').waitFor();
    const tab = await page.context().newPage();
    await tab.goto(server.url);
    await button(tab, 'Sign out').click();
    await tab.getByLabel('Key or token').waitFor();
    assert.equal(await tab.evaluate('localStorage.length + sessionStorage.length'), 0);
  },

  async 'another mind’s link leaves nothing of the first on screen'({ page, server, mind, open }) {
    await push(mind.agent, ['of the first mind']);
    await open();
    await page.getByText('of the first mind').first().waitFor();
    await open((await server.newMind()).viewer);
    await page.getByText('Connect an agent').waitFor();
    assert.equal(await page.getByText('of the first mind').count(), 0);
    assert.ok(!page.url().includes('key='));
  },

  async 'a new tab shares the sign-in, and signing out ends it in every tab, asleep or not'({
    page,
    server,
    mind,
    open,
  }) {
    await open();
    const [tab, away] = [await page.context().newPage(), await page.context().newPage()];
    for (const other of [tab, away]) {
      await other.goto(`${server.url}/#/approvals`);
      await other.getByText(mind.name, { exact: true }).waitFor();
    }
    await away.goto(`${server.url}/healthz`);
    await button(page, 'Sign out').click();
    await tab.getByLabel('Key or token').waitFor();
    await Promise.all([page.reload(), tab.reload(), away.goBack()]);
    for (const each of [page, tab, away]) {
      await each.getByLabel('Key or token').waitFor();
      assert.equal(await each.evaluate('localStorage.length + sessionStorage.length'), 0);
    }
  },

  async 'signing out after a link also ends a key that was remembered before it'({
    page,
    server,
    mind,
    open,
  }) {
    await page.goto(server.url);
    await page.evaluate(`localStorage.setItem('worklog-ledger:key', '${mind.operator.key}')`);
    await page.reload();
    await page.getByText('operator', { exact: true }).waitFor();
    await open(mind.viewer);
    await page.getByText('viewer', { exact: true }).waitFor();
    await button(page, 'Sign out').click();
    await page.reload();
    await page.getByLabel('Key or token').waitFor();
  },

  async 'a short-lived link works once, and its sign-in outlasts the tab, until signing out revokes it'({
    page,
    server,
    mind,
  }) {
    const address = `${server.url}/#key=${await server.services.keys.createSignInLink(mind.name, 'open')}`;
    const first = await page.context().newPage();
    await first.goto(address);
    await first.getByText('Live', { exact: true }).waitFor();
    await first.close();
    await page.goto(server.url);
    const key = await page.evaluate(`localStorage.getItem('worklog-ledger:key')`);
    const signedOut = page.waitForResponse((response) => /signOut/.test(response.request().postData() ?? ''));
    await button(page, 'Sign out').click();
    await signedOut;
    await page.goto(`${server.url}/#key=${key}`);
    await page.getByRole('alert').getByText('The key was revoked').waitFor();
    await page.goto(address);
    await page.getByRole('alert').getByText('This link was used or has expired').waitFor();
  },

  async 'hints name the command as it was installed, and the next sign-in page still does'({ page, open }) {
    await page.route('**/commands.json', (route) =>
      route.fulfill({
        json: route.request().headers().authorization
          ? { worklog: 'node main.js', open: 'node main.js open' }
          : { worklog: 'worklog', open: null },
      }),
    );
    await open();
    await page.getByText('node main.js init --url').waitFor();
    await button(page, 'Sign out').click();
    await page.reload();
    await page.getByText('node main.js open').waitFor();
  },

  async 'a spent or wrong link says so, and leaves every tab signed in'({ page, server, mind }) {
    const link = await server.services.keys.createSignInLink(mind.name, 'open');
    await page.goto(`${server.url}/#key=${link}`);
    await button(page, 'Sign out').waitFor();
    const tab = await page.context().newPage();
    await tab.goto(`${server.url}/#key=${link}`);
    await tab.getByText('This link was used or has expired. You are still signed in').waitFor();
    await button(tab, 'Sign out').waitFor();
    await page.goto(`${server.url}/#key=wl_wrong`);
    await button(page.getByRole('alert'), 'Dismiss').click();
    assert.equal(await page.getByRole('alert').count(), 0);
    assert.ok(await button(page, 'Sign out').isVisible());
  },

  async 'a revoked key signs out with the reason'({ page, server, mind, open }) {
    await open();
    await server.services.keys.revoke(mind.operator.key!);
    await page
      .getByRole('alert')
      .getByText(/revoked/)
      .waitFor();
    await page.getByLabel('Key or token').waitFor();
  },

  async 'an agent’s key sees a card and is told why it cannot approve'({ page, mind, open }) {
    await askGate(mind.agent, 'git push');
    await open(mind.agent, '#/threads?id=chat');
    await page.getByText('Only an operator can approve').waitFor();
    assert.equal(await button(page, 'Approve').count(), 0);
    assert.ok(await page.getByRole('switch').isDisabled());
  },

  async 'a connection that goes silent is noticed and replaced'({ page, mind, open }) {
    let links = 0;
    let silencedLink = 0;
    await page.routeWebSocket(/graphql/, (socket) => {
      const link = ++links;
      socket.connectToServer().onMessage((message) => link !== silencedLink && socket.send(message));
    });
    await page.clock.install();
    await open(mind.operator, '#/activity');
    await page.getByText('No activity yet').waitFor();
    silencedLink = links;
    await push(mind.agent, ['sent into the silence']);
    await eventually(async () => {
      if (links === silencedLink) await page.clock.runFor(5000);
      assert.ok(await page.getByText('sent into the silence').isVisible());
    });
    assert.ok(links > silencedLink);
  },
};

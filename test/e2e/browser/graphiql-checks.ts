import assert from 'node:assert/strict';
import { type Check, eventually, push } from './scene.ts';

export const graphiqlChecks: Record<string, Check> = {
  async 'GraphiQL, signed in by its link, runs a query and a subscription'({ page, server, mind }) {
    const result = async () => (await page.locator('.result-window').innerText()).replace(/\s/g, ' ');
    const run = () => page.locator('.graphiql-execute-button').click();
    await page.goto(`${server.url}/graphql#key=${mind.operator.key}`);
    await page.locator('.graphiql-query-editor').getByText('Overview').waitFor();
    assert.ok(!page.url().includes('wl_'));
    await run();
    await eventually(async () => assert.match(await result(), new RegExp(`"mind": "${mind.name}"`)));

    await page.locator('.graphiql-tab-button', { hasText: 'Live' }).press('Enter');
    await page.locator('.graphiql-query-editor').getByText('activity').waitFor();
    await run();
    // Nothing says when the subscription is open, so entries are pushed until one arrives.
    await eventually(async () => {
      await push(mind.agent, ['seen in GraphiQL']);
      assert.match(await result(), /seen in GraphiQL/);
    });
  },
};

import assert from 'node:assert/strict';
import { playFleet } from './fleet.ts';
import { askGate, button, type Check, clipboardOf, eventually, push, say, updateLedger } from './scene.ts';

export const fleetChecks: Record<string, Check> = {
  async 'an empty fleet says how to connect an agent, and then shows its work'({ page, mind, open }) {
    await open();
    await page.getByRole('region', { name: 'Connect an agent' }).getByText('push first-task').waitFor();
    await push(mind.agent, ['Started'], { agent: 'scout', repository: 'github.com/acme/app' });
    await page.getByRole('region', { name: 'github.com/acme/app' }).getByText('scout').waitFor();
    assert.equal(await page.getByText('Connect an agent').count(), 0);
  },

  async 'the fleet puts what needs a person first, and lists the work by repository'({ page, server, open }) {
    await open((await playFleet(server, 'fleet')).operator);
    const needs = page.getByRole('region', { name: 'Needs you' });
    await needs.locator('.need').first().waitFor();
    await needs.locator('.card').getByText('2 files changed').waitFor();
    assert.deepEqual(await needs.locator('.badge').allTextContents(), ['Question', 'Error', 'Quiet']);
    assert.deepEqual(await page.locator('.repository h2').allTextContents(), [
      'github.com/acme/help-center',
      'github.com/acme/shop',
    ]);
    const task = await page.locator('.task', { hasText: 'Speed up the orders report' }).innerText();
    for (const part of [
      'Working',
      '2m ago',
      'codex 91d2',
      'holds the claim',
      '2 of 4 steps',
      'Next: Build the index',
    ]) {
      assert.ok(task.includes(part), `${part} in ${task}`);
    }
    assert.equal(await page.locator('.bars > div').count(), 24);
    await page
      .locator('.chart')
      .getByText(/^[1-9]\d* errors$/)
      .waitFor();
    assert.doesNotMatch(await page.locator('body').innerText(), /[\da-f]{8}-[\da-f]{4}-/);
  },

  async 'a task is handed over by a copied prompt, in which its id stays one word'({ page, mind, open }) {
    await say(mind.agent, 'Fix the build', { place: { repository: 'shop' } });
    await updateLedger(mind.agent, { taskId: "it's $(late)", nextAction: 'Run the tests' });
    await open();
    await button(page, 'Hand over').press('Enter');
    await page.getByRole('dialog').getByText('continue', { exact: true }).waitFor();
    await button(page, 'Copy').first().press('Enter');
    await button(page, 'Copied').waitFor();
    assert.ok((await clipboardOf(page)).endsWith(String.raw` briefing 'it'\''s $(late)'`));
    await page.keyboard.press('Escape');
    await page.locator('.hand-over:focus').waitFor();
  },

  async 'an agent is seen to go quiet with no event, and a thread with no title hides its UUID'({
    page,
    mind,
    open,
  }) {
    await page.clock.install();
    await push(mind.agent, ['Started'], { agent: 'scout' });
    await askGate(mind.agent, 'git push', { threadId: '29140fb0-1111-4222-8333-444455556666' });
    await open();
    await page.locator('.task').getByText('Working').waitFor();
    await page.locator('.card').getByText('Untitled (29140fb0)').waitFor();
    // Each answer would set the console's clock back to the server's.
    await page.route('**/graphql', (route) => route.abort());
    await eventually(async () => {
      await page.clock.fastForward('16:00');
      assert.ok(await page.locator('.need').getByText('No sign of scout').isVisible());
    });
  },
};

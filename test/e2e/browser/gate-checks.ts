import assert from 'node:assert/strict';
import { OpenYoloWindowDocument } from '../../support/generated/graphql.ts';
import { askGate, button, type Check, eventually, link } from './scene.ts';

export const gateChecks: Record<string, Check> = {
  async 'a card appears live, and approving it lets the call through'({ page, mind, open }) {
    await open();
    assert.equal((await askGate(mind.agent, 'git push')).verdict, 'ASK');
    await eventually(async () => assert.equal(await page.title(), '(1) Worklog Ledger'));
    await button(page, 'Approve').click();
    await page.locator('.event').getByText('Approved').waitFor();
    await page.getByText('Nothing waits').waitFor();
    assert.equal((await askGate(mind.agent, 'git push')).verdict, 'ALLOW');
    await page.locator('.event').getByText('Used').waitFor();
    assert.deepEqual(await page.locator('.event .badge').allTextContents(), ['Used', 'Approved', 'Asked']);
  },

  async 'a rejection by keyboard carries its note to the agent'({ page, mind, open }) {
    await askGate(mind.agent, 'git push --force');
    await open(mind.operator, '#/approvals');
    await page.locator('main .card').waitFor();
    for (const key of ['j', 'Tab', 'Tab']) await page.keyboard.press(key);
    await page.keyboard.type('just rebase / 1');
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    await page.getByText('Nothing waits').waitFor();
    const { verdict, reason } = await askGate(mind.agent, 'git push --force');
    assert.deepEqual([verdict, reason.includes('just rebase / 1')], ['DENY', true]);
    await link(page, 'History').click();
    await page.locator('.card').getByText('just rebase / 1').waitFor();
  },

  async 'a card shows hidden characters, and must be read whole'({ page, mind, open }) {
    await askGate(mind.agent, `git\u200b status #\u202e${'\n'.repeat(30)}git push --force`);
    await open();
    const card = page.locator('.card');
    await card.getByText('2 hidden characters').waitFor();
    assert.deepEqual(await card.locator('pre mark').allTextContents(), ['<U+200B>', '<U+202E>']);
    assert.doesNotMatch((await page.locator('body').textContent())!, /[\u200b\u202e]/);
    // A later card becomes ready, so the first is not merely waiting to settle.
    await askGate(mind.agent, 'git commit');
    await card.getByRole('button', { name: 'Approve', exact: true, disabled: false }).waitFor();
    assert.ok(await button(page, 'Approve').first().isDisabled());
    await button(page, 'Read the whole call before approving').click();
    await card.locator('pre').getByText('git push --force').waitFor();
    assert.ok(await button(page, 'Approve').first().isEnabled());
  },

  async 'the YOLO switch opens a window, counts it down and closes it'({ page, mind, open }) {
    await open(mind.operator, '#/threads?id=chat');
    const panel = page.getByRole('region', { name: 'YOLO' });
    await panel.getByLabel('Length of the window').selectOption('5 minutes');
    await panel.getByRole('switch', { checked: false }).click();
    await panel.getByText(/^4:\d\d left/).waitFor();
    assert.equal((await askGate(mind.agent, 'npm test')).verdict, 'ALLOW');
    await page.getByRole('complementary').getByRole('switch').click();
    await panel.getByText('YOLO is off').waitFor();
    assert.equal((await askGate(mind.agent, 'npm test')).verdict, 'DEFER');
  },

  async 'cards and windows expire by the server’s clock, with no event'({ page, mind, open }) {
    await page.clock.install({ time: Date.now() + 2 * 3_600_000 });
    await askGate(mind.agent, 'git push');
    await mind.operator.request(OpenYoloWindowDocument, { input: { threadId: 'chat', ttlSeconds: 600 } });
    await open();
    await page.getByText(/expires in 14:\d\d/).waitFor();
    await page.getByRole('switch').waitFor();
    await page.waitForLoadState('networkidle');
    await page.clock.fastForward('16:00');
    await page.getByText('Nothing waits').waitFor();
    await page.getByText('None is open').waitFor();
  },
};

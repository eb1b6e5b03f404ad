import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import { BeginTurnDocument, UpdateLedgerDocument } from '../../support/generated/graphql.ts';
import { askGate, button, type Check, entryTexts, eventually, link, push } from './scene.ts';

const styleOf = (element: Locator, name: string) =>
  element.evaluate((node, property) => getComputedStyle(node).getPropertyValue(property), name);

export const viewChecks: Record<string, Check> = {
  async 'the keyboard leads to a worklog, whose timeline is live'({ page, mind, open }) {
    await push(mind.agent, ['claimed'], { kind: 'START' });
    await open();
    await page.keyboard.press('2');
    await page.locator('.item').waitFor();
    for (const key of ['j', 'Enter']) await page.keyboard.press(key);
    await page.getByRole('region', { name: 'Timeline' }).getByText('claimed').waitFor();
    await push(mind.agent, ['halfway']);
    await eventually(async () => assert.deepEqual(await entryTexts(page), ['halfway', 'claimed']));
    await page.getByText('2 entries').waitFor();
    await button(page, 'Verify hashes').click();
    await page.getByText('The chain is intact').waitFor();
    await link(page, 'Briefing').click();
    await page.locator('pre').getByText('halfway').waitFor();
    await page.keyboard.press('/');
    await page.locator('#search:focus').waitFor();
  },

  async 'a thread shows its ledger, its turns and its history'({ page, mind, open }) {
    const threadId = 'chat';
    await open(mind.operator, '#/threads?id=chat');
    await page.getByText('no active ledger').waitFor();
    await mind.agent.request(UpdateLedgerDocument, {
      input: {
        threadId,
        goal: 'Pick a name',
        plan: ['Domains', 'Handles'],
        steps: [{ number: 1, status: 'DONE', result: 'All free' }],
        nextAction: 'the social sweep',
      },
    });
    await mind.agent.request(BeginTurnDocument, { input: { threadId, message: 'كمّل التالي' } });
    for (const text of ['Pick a name', '1 of 2 steps', 'All free', 'the social sweep', 'Binding']) {
      await page.getByText(text, { exact: true }).waitFor();
    }
    await link(page, 'Try a message').click();
    await page.getByLabel('Message').fill('go on');
    await button(page, 'Resolve').click();
    await page.getByRole('status').getByText('the social sweep').waitFor();

    await mind.agent.request(BeginTurnDocument, { input: { threadId, message: 'Taxes', topicShift: true } });
    await link(page, 'Earlier ledgers').click();
    await page.locator('.ledger', { hasText: 'Superseded' }).getByText('Pick a name').waitFor();
  },

  async 'Arabic runs right to left, beside English'({ page, mind, open }) {
    await push(mind.agent, ['أنهيت المهمة.', 'Finished.']);
    await open();
    assert.equal(await styleOf(page.getByText('أنهيت المهمة.'), 'direction'), 'rtl');
    assert.equal(await styleOf(page.getByText('Finished.'), 'direction'), 'ltr');
  },

  async 'the theme follows the system until one is chosen'({ page, open }) {
    const background = () => styleOf(page.locator('body'), 'background-color');
    await open();
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.notEqual(await background(), light);
    await button(page, 'Theme: system').click();
    await page.reload();
    await button(page, 'Theme: light').waitFor();
    assert.equal(await background(), light);
  },

  async 'no view scrolls sideways on a phone, and a card can be approved'({ page, mind, open }) {
    const [id, long] = ['w'.repeat(120), 'w'.repeat(300)];
    await push(mind.agent, [long], { taskId: id, title: long, agent: id });
    await mind.agent.request(UpdateLedgerDocument, {
      input: { threadId: id, taskId: id, goal: long, nextAction: long, plan: [long], addFindings: [long] },
    });
    await askGate(mind.agent, `git push ${long}`, { threadId: id, cwd: long });
    await page.setViewportSize({ width: 320, height: 640 });
    await open();
    for (const view of [
      'activity',
      'worklogs',
      `worklogs?id=${id}`,
      'threads',
      `threads?id=${id}`,
      'approvals',
    ]) {
      await page.goto(new URL(`#/${view}`, page.url()).href);
      await page.reload();
      await page.locator('main [data-row], main .ledger').first().waitFor();
      assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), view);
    }
    await button(page, 'Approve').click();
    await page.getByText('Nothing waits').waitFor();
  },
};

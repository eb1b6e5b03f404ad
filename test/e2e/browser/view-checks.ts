import assert from 'node:assert/strict';
import { BeginTurnDocument, UpdateLedgerDocument } from '../../support/generated/graphql.ts';
import {
  askGate,
  button,
  type Check,
  entryTexts,
  eventually,
  link,
  push,
  say,
  styleOf,
  updateLedger,
} from './scene.ts';

export const viewChecks: Record<string, Check> = {
  async 'the keyboard leads to a worklog, whose timeline is live'({ page, mind, open }) {
    await push(mind.agent, ['claimed'], { kind: 'START' });
    await open();
    await page.keyboard.press('3');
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
    await page.getByText('No such thread').waitFor();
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
      await page.getByText(text, { exact: true }).first().waitFor();
    }
    await page.locator('.event', { hasText: /Message.*كمّل التالي.*Bound to.*the social sweep/ }).waitFor();
    await link(page, 'Try a message').click();
    await page.getByLabel('Message').fill('go on');
    await button(page, 'Resolve').click();
    await page.getByRole('status').getByText('the social sweep').waitFor();

    await mind.agent.request(BeginTurnDocument, {
      input: { threadId, message: 'File the taxes', topicShift: true },
    });
    await link(page, 'Earlier tasks').click();
    await page.locator('.item', { hasText: 'Superseded' }).getByText('Pick a name').waitFor();
    await page.goto(new URL('#/threads?search=NAME', page.url()).href);
    await page.getByText('No threads to show').waitFor();
    await page.getByRole('region', { name: 'Earlier tasks' }).getByText('Pick a name').click();
    await page.getByRole('heading', { name: 'Pick a name' }).waitFor();
    await page.getByText('All free').waitFor();
  },

  async 'a task has one name on every screen'({ page, mind, open }) {
    await push(mind.agent, ['started'], { title: 'Checkout race' });
    await updateLedger(mind.agent, { taskId: 'task', goal: 'Find out why the test fails' });
    await askGate(mind.agent, 'git push');
    await open();
    for (const view of ['fleet', 'activity', 'worklogs', 'threads', 'approvals']) {
      await page.goto(new URL(`#/${view}`, page.url()).href);
      await page
        .locator(`[data-section=${view}] main [data-row]`)
        .getByText('Checkout race')
        .first()
        .waitFor();
      const names = await page.locator('.subject, .task header a, .item .strong').allTextContents();
      assert.deepEqual([...new Set(names)], ['Checkout race'], view);
    }
  },

  async 'a thread that does not exist has no switch, and offers near matches'({ page, mind, open }) {
    await say(mind.agent, 'Fix the checkout test', { threadId: 'fix-checkout' });
    await say(mind.agent, 'Write the notes', { threadId: 'release-notes' });
    await open(mind.operator, '#/threads?id=fix-chekcout');
    await page.getByText('No such thread').waitFor();
    await page.locator('.item').waitFor();
    assert.deepEqual(await page.locator('.item .strong').allTextContents(), ['Fix the checkout test']);
    assert.equal(await page.getByRole('switch').count(), 0);
    await page.locator('.item').click();
    await page.getByRole('switch').waitFor();
  },

  async 'worklogs and threads can be searched'({ page, mind, open }) {
    const lists = (titles: string[]) =>
      eventually(async () => assert.deepEqual(await page.locator('.item .strong').allTextContents(), titles));
    for (const title of ['Rotate the keys', 'Paint the shed']) {
      await push(mind.agent, ['started'], { taskId: title.slice(0, 1), title });
      await say(mind.agent, title, { threadId: crypto.randomUUID() });
    }
    await open();
    for (const section of ['Worklogs', 'Threads']) {
      await link(page, section).click();
      await lists(['Paint the shed', 'Rotate the keys']);
      await page.getByLabel(`Search ${section.toLowerCase()}`).fill('ROTA');
      await lists(['Rotate the keys']);
    }
  },

  async 'an operator deletes a thread, after being asked'({ page, mind, open }) {
    await updateLedger(mind.agent, { goal: 'Private words' });
    await askGate(mind.agent, 'git push private');
    await open(mind.operator, '#/threads?id=chat');
    await button(page, 'Delete').click();
    await button(page, 'Cancel').click();
    await button(page, 'Delete').click();
    await button(page, 'Delete for good').click();
    await page.getByText('No threads to show').waitFor();
    await link(page, 'Activity').click();
    await page.getByText('thread deleted by operator').waitFor();
    assert.doesNotMatch(await page.locator('body').innerText(), /private/i);
  },

  async 'Arabic runs right to left, beside English'({ page, mind, open }) {
    await push(mind.agent, ['أنهيت المهمة.', 'Finished.']);
    await open(mind.operator, '#/activity');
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
      'fleet',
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

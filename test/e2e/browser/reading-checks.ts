import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { DeleteWorklogDocument } from '../../support/generated/graphql.ts';
import {
  button,
  type Check,
  clipboardOf,
  entryTexts,
  eventually,
  link,
  numbered,
  push,
  shows,
  styleOf,
  topOf,
} from './scene.ts';

const entryRow = (page: Page, text: string) =>
  page.locator('.event', { has: page.getByText(text, { exact: true }) });

const focusedText = (page: Page) => page.locator(':focus').innerText();

export const readingChecks: Record<string, Check> = {
  async 'the briefing is copied and the whole transcript downloaded, by keyboard'({ page, mind, open }) {
    await push(mind.agent, numbered(300), { taskId: 'ci/run #1' });
    await open(mind.viewer, '#/worklogs?id=ci%2Frun+%231&show=briefing');
    await button(page, 'Copy briefing').press('Enter');
    await button(page, 'Copied').waitFor();
    assert.equal(await clipboardOf(page), await page.locator('.briefing pre').textContent());

    const downloading = page.waitForEvent('download');
    await button(page, 'Download transcript').press('Enter');
    const download = await downloading;
    assert.match(download.suggestedFilename(), /^ci.run #1\.md$/);
    assert.deepEqual((await readFile(await download.path(), 'utf8')).match(/entry \d+/g), numbered(300));
  },

  async 'a log is in a fixed-width font, with its colours and carriage returns applied'({
    page,
    mind,
    open,
  }) {
    await push(mind.agent, [
      '10%\r100%\r\n\x1b[31mFAIL <b>\x1b[0m \x1b[8;37;47mwhite\x1b[0m',
      'Plain words.',
    ]);
    await open(mind.viewer, '#/activity');
    await shows(page, ['Plain words.', '100%\nFAIL <b> white']);
    assert.match(await styleOf(page.locator('.log'), 'font-family'), /monospace/);
    assert.doesNotMatch(await styleOf(page.getByText('Plain words.'), 'font-family'), /monospace/);
    const [lightness, chroma] = (await styleOf(page.getByText('FAIL <b>'), 'color'))
      .match(/[\d.]+/g)!
      .map(Number);
    assert.ok(lightness! < 0.6 && chroma! > 0.1);
    assert.match(await styleOf(page.getByText('white', { exact: true }), 'color'), /^oklch\(0\.52 /);
  },

  async 'a search hit shows its excerpt, and opens the worklog at that entry'({ page, mind, open }) {
    await push(mind.agent, [
      ...numbered(150),
      `${'filler\n'.repeat(500)}the Needle is here`,
      ...numbered(300, 152),
    ]);
    await open(mind.viewer, '#/activity?search=needle');
    assert.equal(await page.locator('.hit mark').innerText(), 'Needle');
    for (const key of ['j', 'Enter']) await page.keyboard.press(key);
    const opened = page.getByRole('region', { name: 'Timeline' }).locator('.event:focus');
    assert.match(await opened.innerText(), /#151.*the Needle is here/s);
    assert.ok(Math.abs((await topOf(opened)) - 160) < 2);
    await entryRow(page, 'entry 152').waitFor();
    await link(page, 'Newer entries').click();
    await entryRow(page, 'entry 185').waitFor();
    await link(page, 'Back to the newest').click();
    await entryRow(page, 'entry 451').waitFor();
  },

  async 'the server filters by kind and agent, and the feed follows from now'({ page, mind, open }) {
    const frames: string[] = [];
    page.on('websocket', (socket) => {
      socket.on('framesent', ({ payload }) => frames.push(String(payload)));
      socket.on('framereceived', ({ payload }) => frames.push(String(payload)));
    });
    const { pushEntries } = await push(mind.agent, ['old summary'], { kind: 'SUMMARY', agent: 'scout' });
    await push(mind.agent, ['by another'], { kind: 'SUMMARY', agent: 'medic' });
    await push(mind.agent, numbered(200), { agent: 'scout' });
    await open(mind.viewer, '#/activity');
    await page.getByLabel('Kind', { exact: true }).selectOption('Summary');
    await shows(page, ['by another', 'old summary']);
    await page.getByLabel('Agent', { exact: true }).selectOption('scout');
    await shows(page, ['old summary']);
    await push(mind.agent, ['new summary'], { kind: 'SUMMARY', agent: 'scout' });
    await shows(page, ['new summary', 'old summary']);
    const traffic = frames.join();
    assert.doesNotMatch(traffic, /entry \d/);
    assert.ok(!traffic.includes(pushEntries.results[0]!.entry.cursor));
  },

  async 'a worklog that is deleted while a page loads leaves no text, and one row'({ page, mind, open }) {
    await push(mind.agent, ['kept'], { taskId: 'other' });
    await push(mind.agent, ['a secret', 'another secret'], { title: 'secret title' });
    const told = new Promise<void>((resolve) =>
      page.on('websocket', (socket) =>
        socket.on('framereceived', ({ payload }) => payload.includes('WORKLOG_DELETED') && resolve()),
      ),
    );
    let isDeleted = false;
    await page.route('**/graphql', async (route) => {
      if (isDeleted || !route.request().postData()?.includes('query EventPage')) return route.continue();
      isDeleted = true;
      const response = await route.fetch();
      await mind.agent.request(DeleteWorklogDocument, { input: { taskId: 'task' } });
      await told;
      await route.fulfill({ response });
    });
    await open(mind.viewer, '#/activity');
    for (const isReloaded of [false, true]) {
      if (isReloaded) await page.reload();
      await page.getByText('worklog deleted by agent').waitFor();
      assert.deepEqual(await page.locator('.event .badge').allTextContents(), ['Deleted', 'Note', 'Worklog']);
      assert.doesNotMatch(await page.locator('body').innerText(), /secret/);
    }
  },

  async 'Back returns to the same row, far down the feed, with its focus'({ page, mind, open }) {
    await push(
      mind.agent,
      numbered(300).map((text, index) => text + (index % 7 === 0 ? '\nmore\nlines' : '')),
    );
    await open(mind.viewer, '#/activity');
    const row = entryRow(page, 'entry 100')
      .or(page.locator('.event', { hasText: '#100' }))
      .first();
    await eventually(async () => {
      await page.mouse.move(600, 400);
      await page.mouse.wheel(0, 900);
      assert.ok(await row.isVisible());
    });
    await row.scrollIntoViewIfNeeded();
    await row.getByRole('link').hover();
    const top = await topOf(row);
    await row.getByRole('link').click();
    await page.getByRole('region', { name: 'Timeline' }).waitFor();
    await push(mind.agent, ['meanwhile']);
    await page.goBack();
    await button(page, 'Show 1 new event').waitFor();
    await eventually(async () => {
      assert.match(await focusedText(page), /#100\b/);
      assert.ok(Math.abs((await topOf(row)) - top) < 2);
    });
  },

  async 'a list keeps its place and focus on Back, and when Gone quiet refreshes'({
    page,
    mind,
    open,
    earlier,
  }) {
    await earlier(20, async () => {
      for (const taskId of numbered(30)) await push(mind.agent, ['started'], { taskId });
    });
    await page.clock.install();
    await open(mind.viewer, '#/worklogs?show=quiet');
    const row = page.locator('.item', { hasText: 'entry 5' });
    await row.focus();
    const top = await topOf(row);
    const isKept = async () => {
      assert.match(await focusedText(page), /^entry 5/);
      assert.equal(await topOf(row), top);
    };
    const refreshed = page.waitForResponse((response) =>
      /query Worklogs/.test(response.request().postData() ?? ''),
    );
    await page.clock.runFor('01:01');
    await refreshed;
    await isKept();
    await page.keyboard.press('Enter');
    await page.getByRole('region', { name: 'Timeline' }).waitFor();
    await page.goBack();
    await eventually(isKept);
  },

  async 'the focused row stays put when rows arrive, in a list and in the feed'({ page, mind, open }) {
    for (const taskId of ['a', 'b']) await push(mind.agent, [`of ${taskId}`], { taskId });
    await open(mind.viewer, '#/worklogs');
    await page.locator('.item').first().waitFor();
    await page.keyboard.press('j');
    for (const taskId of ['a', 'c']) await push(mind.agent, ['later'], { taskId });
    await eventually(async () =>
      assert.deepEqual(await page.locator('.item .strong').allTextContents(), ['b', 'a', 'c']),
    );
    assert.match(await focusedText(page), /^b/);

    await link(page, 'Activity').click();
    const row = entryRow(page, 'of b');
    await row.focus();
    const top = await topOf(row);
    await push(mind.agent, numbered(100), { taskId: 'a' });
    await button(page, 'Show 100 new events').waitFor();
    assert.deepEqual([await topOf(row), /of b/.test(await focusedText(page))], [top, true]);
    await button(page, 'Show 100 new events').click();
    await eventually(async () => assert.equal((await entryTexts(page))[0], 'entry 100'));
  },

  async 'Show less leaves its button under the pointer'({ page, mind, open }) {
    await push(mind.agent, [...numbered(40), 'line\n'.repeat(400), ...numbered(20)]);
    await open(mind.viewer, '#/activity');
    await button(page, 'Show all').click();
    await button(page, 'Show less').hover();
    const top = await topOf(button(page, 'Show less'));
    await button(page, 'Show less').click();
    await eventually(async () => assert.ok(Math.abs((await topOf(button(page, 'Show all'))) - top) < 2));
    assert.equal(await focusedText(page), 'Show all');
  },
};

import assert from 'node:assert/strict';
import { UpdateLedgerDocument } from '../../support/generated/graphql.ts';
import { startTestServer } from '../../support/server.ts';
import { askGate, button, type Check, entryTexts, eventually, link, numbered, push, shows } from './scene.ts';

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b> [link](javascript:alert(1))';
const MOST_ELEMENTS = 3000;

export const feedChecks: Record<string, Check> = {
  async 'a pushed entry appears'({ page, mind, open }) {
    await open(mind.operator, '#/activity');
    await page.getByText('No activity yet').waitFor();
    await push(mind.agent, ['The build is green.']);
    await shows(page, ['The build is green.']);
  },

  async 'filters and search narrow the feed, and stay live'({ page, mind, open }) {
    await push(mind.agent, ['the disk is full'], { kind: 'ERROR' });
    await push(mind.agent, ['a new disk', 'all done'], { taskId: 'other' });
    await open(mind.operator, '#/activity');
    await link(page, 'Errors').click();
    await shows(page, ['the disk is full']);
    await link(page, 'All').click();
    await page.getByLabel('Search entries').fill('Disk');
    await shows(page, ['a new disk', 'the disk is full']);
    await page.getByLabel('Worklog id').fill('other');
    await shows(page, ['a new disk']);
    await push(mind.agent, ['unrelated', 'disk mounted'], { taskId: 'other' });
    await shows(page, ['disk mounted', 'a new disk']);
  },

  async 'a paused feed counts what it holds back'({ page, mind, open }) {
    await push(mind.agent, ['one']);
    await open(mind.operator, '#/activity');
    await shows(page, ['one']);
    await button(page, 'Pause').click();
    await push(mind.agent, ['two', 'three']);
    await button(page, 'Show 2 new events').waitFor();
    assert.deepEqual(await entryTexts(page), ['one']);
    await button(page, 'Show 2 new events').click();
    await shows(page, ['three', 'two', 'one']);
  },

  async 'markup in stored text stays text in every view'({ page, mind, open }) {
    const [taskId, threadId] = [MARKUP, MARKUP];
    await push(mind.agent, [MARKUP], { taskId, title: MARKUP, agent: MARKUP });
    await mind.agent.request(UpdateLedgerDocument, {
      input: { threadId, taskId, goal: MARKUP, nextAction: MARKUP, plan: [MARKUP], addFindings: [MARKUP] },
    });
    await askGate(mind.agent, `git commit -m '${MARKUP}'`, { threadId, cwd: MARKUP });
    await open(mind.operator, '#/activity');
    const id = `?${new URLSearchParams({ id: MARKUP })}`;
    for (const view of [
      'fleet',
      'activity',
      'worklogs',
      `worklogs${id}`,
      'threads',
      `threads${id}`,
      'approvals',
    ]) {
      await page.goto(new URL(`#/${view}`, page.url()).href);
      await page.reload();
      await page.locator('main [data-row], main .ledger').getByText(MARKUP).first().waitFor();
      assert.equal(await page.locator('img[src="x"], b, a[href^="javascript"]').count(), 0);
    }
  },

  async 'it says when it is disconnected, and resumes with no gap'({ page, server, mind, open }) {
    await open(mind.operator, '#/activity');
    await push(mind.agent, ['one']);
    await shows(page, ['one']);
    const { port } = new URL(server.url);
    await server.stop();
    try {
      await page.getByRole('alert').getByText('Disconnected').waitFor();
      const other = await startTestServer({ database: server.database });
      await push(other.api(mind.agent.key), ['two', 'three']);
      await askGate(other.api(mind.agent.key), 'git push');
      await other.close();
    } finally {
      await server.start(port);
    }
    await button(page, 'Approve').waitFor();
    await push(mind.agent, ['four']);
    await shows(page, ['four', 'three', 'two', 'one']);
    assert.equal(await page.getByRole('alert').count(), 0);
  },

  async 'it reads everything again when the database holds another history'({ page, server, mind, open }) {
    await push(mind.agent, ['one'], { taskId: 'restored' });
    await open(mind.operator, '#/activity');
    await shows(page, ['one']);
    await server.database.sql(`UPDATE "Event" SET "stamp" = "stamp" + 1 WHERE "taskId" = 'restored'`);
    await server.restart({ samePort: true });
    await eventually(async () => void (await push(mind.agent, ['two'], { idempotencyKey: 'two' })));
    await shows(page, ['two', 'one']);
  },

  async 'the document stays small with 10,000 events'({ page, mind, open }) {
    const isSmall = async () => assert.ok((await page.locator('*').count()) < MOST_ELEMENTS);
    const entry = (number: number) => page.getByText(`entry ${number}`, { exact: true });
    await open(mind.operator, '#/activity');
    await page.getByText('No activity yet').waitFor();
    for (let done = 0; done < 10_000; done += 500) {
      await push(mind.agent, numbered(500, done + 1));
    }
    await entry(10_000).waitFor();
    await isSmall();

    // On a busy machine, Chromium's animated scroll can stop short while rows are drawn on its way.
    await eventually(async () => {
      await page.keyboard.press('End');
      await entry(1).waitFor({ timeout: 2000 });
    });
    await isSmall();
    await push(mind.agent, ['entry 10001']);
    await button(page, 'Show 1 new event').click();
    await entry(10_001).waitFor();
    await isSmall();
  },

  async 'scrolling down pages back to the first event'({ page, mind, open }) {
    await push(mind.agent, numbered(350));
    await open(mind.operator, '#/activity');
    await page.getByText('entry 350').waitFor();
    await eventually(async () => {
      await page.mouse.wheel(0, 3000);
      assert.equal((await entryTexts(page)).at(-1), 'entry 1');
    });
  },

  async 'a tab that is not being drawn reads one page, not the whole history'({ page, mind, open }) {
    await push(mind.agent, numbered(350));
    await page.addInitScript('IntersectionObserver.prototype.observe = () => {}');
    let pagesRead = 0;
    page.on('request', (request) => {
      if (/query EventPage.*"first":100/.test(request.postData() ?? '')) pagesRead++;
    });
    await open(mind.operator, '#/activity');
    await page.getByText('entry 350').waitFor();
    await askGate(mind.agent, 'git push');
    await button(page, 'Approve').click();
    assert.equal(pagesRead, 1);
  },
};

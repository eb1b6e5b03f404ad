import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { DeleteWorklogDocument } from '../../support/generated/graphql.ts';
import { type Agents, agentsOf, EXPECTED, playFleet } from './fleet.ts';
import {
  askGate,
  button,
  type Check,
  clipboardOf,
  eventually,
  link,
  push,
  type Scene,
  styleOf,
} from './scene.ts';

const withAgents =
  (check: (scene: Scene, agents: Agents) => Promise<void>): Check =>
  async (scene) => {
    const agents = agentsOf(scene.server, scene.mind);
    await check(scene, agents).finally(agents.close);
  };

const row = (page: Page, list: string, name: string) =>
  page.getByRole('region', { name: list, exact: true }).getByRole('article', { name, exact: true });

const fitsWidth = (page: Page) => page.evaluate('document.documentElement.scrollWidth <= innerWidth');

async function submit(page: Page, action: string, text?: string) {
  const dialog = page.getByRole('dialog');
  if (text) await dialog.getByRole('textbox').fill(text);
  await button(dialog, action).click();
  await dialog.waitFor({ state: 'detached' });
}

export const fleetChecks: Record<string, Check> = {
  async 'an empty fleet says how to connect an agent, and then shows its work'({ page, mind, open }) {
    await open();
    await page.getByRole('region', { name: 'Connect an agent' }).getByText('push first-task').waitFor();
    await push(mind.agent, ['Started'], { agent: 'scout', repository: 'github.com/acme/app' });
    await row(page, 'Other open worklogs', 'task').getByText('scout').waitFor();
    assert.equal(await page.getByText('Connect an agent').count(), 0);
    await askGate(mind.agent, 'git push', { threadId: '29140fb0-1111-4222-8333-444455556666' });
    await page.locator('.card').getByText('Untitled (29140fb0)').waitFor();
  },

  'a dozen agents that report through the hook each read right, on a phone too': withAgents(
    async ({ page, server, open }, agents) => {
      await playFleet(server, agents);
      await open();
      await row(page, 'Needs you', 'Migrate the invoices table').waitFor();
      await row(page, 'Needs you', 'Fix the flaky checkout test').getByText('1 card').waitFor();
      for (const width of [1280, 360]) {
        await page.setViewportSize({ width, height: 740 });
        assert.equal(await page.locator('.task:visible').count(), EXPECTED.length);
        for (const [name, list, state, says = /./] of EXPECTED) {
          const text = await row(page, list, name).innerText();
          assert.ok(text.startsWith(`${name}\n${state}\n`), text);
          assert.match(text, says);
          assert.match(text, /(claude-code|codex|gemini)\/\w+\s+github.com\/acme\/(shop|docs)/);
        }
        assert.ok(await fitsWidth(page));
      }
      assert.doesNotMatch(await page.locator('body').innerText(), /[\da-f]{8}-[\da-f]{4}-/);

      await page.goto(new URL('#/worklogs?show=quiet', page.url()).href);
      await page.locator('.item', { hasText: 'Mend the broken links' }).waitFor();
      assert.deepEqual((await page.locator('.item .strong').allTextContents()).sort(), [
        'Mend the broken links',
        'Move the build to Node 24',
        'Upgrade the payment client',
      ]);

      await page.goto(new URL('#/worklogs?search=orders', page.url()).href);
      await page.locator('.item', { hasText: /Speed up.*Done/ }).click();
      await page.getByRole('cell', { name: '9.4 s' }).waitFor();
      assert.match(await styleOf(page.getByText('FAIL', { exact: true }), 'color'), /^oklch\(\S+ 0\.[12]/);
      assert.ok(await fitsWidth(page));
    },
  ),

  async 'a backfilled story has its own days'({ page, mind, open }) {
    const facts = [{ key: '1', line: 1, at: '2020-03-04T12:00:00Z', prompt: { text: 'Move the importer' } }];
    await mind.agent.request(
      'mutation ($input: RecordFactsInput!) { recordFacts(input: $input) { recorded } }',
      {
        input: { threadId: 'past', backfill: true, facts },
      },
    );
    await open(mind.operator, '#/threads?id=past');
    await page.getByRole('heading', { name: /2020/ }).waitFor();
  },

  'the hand-over line takes that very task, and its dialog outlasts the row': withAgents(
    async ({ page, mind, open }, { start }) => {
      const name = 'Migrate the invoices table';
      const first = await start('claude-code', 'shop first', name);
      await open();
      await button(row(page, 'Working', name), 'Hand over').click();
      await first.fail('server_error', 'API Error: 500');
      await page.locator('.task', { hasText: 'API Error: 500' }).waitFor();
      await button(page.getByRole('dialog'), 'Copy').click();
      await button(page, 'Copied').waitFor();
      await page.keyboard.press('Escape');

      await start('codex', 'shop second', await clipboardOf(page));
      await row(page, 'Working', name).getByText('codex/').waitFor();
      await eventually(async () => assert.equal(await page.locator('.task').count(), 1));
      const { worklogs } = await mind.viewer.request<any>('{ worklogs { nodes { claim { agent } } } }');
      assert.match(JSON.stringify(worklogs.nodes), /^\[{"claim":{"agent":"codex\/\w+"}}]$/);
    },
  ),

  'an agent is answered, messaged, held and dismissed from its row': withAgents(
    async ({ page, open }, { start }) => {
      const name = 'Mend the broken links';
      const { on, send, fail } = await start('claude-code', 'docs links', name);
      const told = async (event: object) => JSON.stringify(await send(event));
      const report = `I read every page.\n\n${'- One more link is dead.\n'.repeat(14)}`;
      await send(on.reply(`${report}\nShould they be removed, or point to the archive?`));
      await open();
      const task = page.getByRole('article', { name });
      await task.getByText('Should they be removed').waitFor();
      assert.equal(await task.getByRole('listitem').count(), 0);
      await button(task, 'Show what it said before').click();
      await task.getByText('I read every page.').waitFor();
      await button(task, 'Answer').click();
      await submit(page, 'Send', 'Point to the archive');
      await task.getByText('cannot be woken').waitFor();
      assert.match(await told(on.prompt('go on')), /Point to the archive/);

      await button(row(page, 'Working', name), 'Message').click();
      await submit(page, 'Send', 'Leave the blog alone');
      assert.match(await told(on.shell('ls')), /Leave the blog alone/);
      await button(task, 'Hold').click();
      await submit(page, 'Hold', 'A release is under way');
      await task.getByText('On hold').waitFor();
      assert.match(await told(on.shell('ls')), /deny.*A release is under way/);
      await button(task, 'Release').click();
      await button(task, 'Hold').waitFor();
      assert.doesNotMatch(await told(on.shell('ls')), /deny/);

      await fail('server_error', 'API Error: 500');
      await button(task, 'Dismiss').click();
      await submit(page, 'Dismiss');
      await task.waitFor({ state: 'detached' });
    },
  ),

  'a reply is Markdown that runs nothing and fetches nothing, and its deletion shows at once': withAgents(
    async ({ page, mind, open }, { start }) => {
      const { on, send } = await start('codex', 'docs notes', 'Write the release notes');
      const parts = [
        '**Done.** <b onclick=x()>raw</b>',
        '[a](javascript:x()) [b](#/approvals) [c](data:text/html,x)',
      ];
      await send(
        on.reply([...parts, '![chart](https://example.com/a.png) [docs](https://example.com/)'].join('\n\n')),
      );
      await open(mind.operator, '#/worklogs');
      await page.locator('.item').click();
      const reply = page.locator('.markdown');
      await reply.getByText('<b onclick=x()>raw</b>').waitFor();
      assert.equal(await reply.locator('strong').innerText(), 'Done.');
      assert.equal(await reply.locator('img, b').count(), 0);
      assert.deepEqual(await reply.locator('a').allTextContents(), ['Image: chart', 'docs']);
      assert.equal(await link(reply, 'docs').getAttribute('rel'), 'noopener noreferrer');

      const taskId = await page.locator('.title .id').innerText();
      await mind.operator.request(DeleteWorklogDocument, { input: { taskId } });
      await page.getByText('It may have been deleted').waitFor();
    },
  ),
};

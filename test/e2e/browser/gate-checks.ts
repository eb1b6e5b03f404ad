import assert from 'node:assert/strict';
import type { Locator, Page } from 'playwright-core';
import type { Api } from '../../support/api.ts';
import {
  ApprovalsDocument,
  DecideApprovalDocument,
  GatePolicyDocument,
  OpenYoloWindowDocument,
  RecordPromptDecisionDocument,
  SetGatePolicyDocument,
} from '../../support/generated/graphql.ts';
import { TestServer } from '../../support/server.ts';
import {
  askGate,
  button,
  type Check,
  eventually,
  link,
  numbered,
  say,
  topOf,
  updateLedger,
} from './scene.ts';

const ready = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true, disabled: false });

const reject = (operator: Api, id: string, note?: string) =>
  operator.request(DecideApprovalDocument, { input: { id, approve: false, note } });

/** Oldest first. */
const statuses = async (caller: Api) =>
  (await caller.request(ApprovalsDocument, {})).approvals.nodes.map(({ status }) => status).reverse();

async function middleOf(element: Locator) {
  const { x, y, width, height } = (await element.boundingBox())!;
  return [x + width / 2, y + height / 2] as const;
}

/** Two clicks that the browser does not join into a double click, as from a slow hand. */
async function clickTwice(page: Page, element: Locator) {
  const point = await middleOf(element);
  await page.mouse.click(...point);
  await page.mouse.click(...point, { clickCount: 1 });
}

export const gateChecks: Record<string, Check> = {
  async 'a card that another operator decides stays in place, and a late click approves nothing'({
    page,
    server,
    mind,
    open,
  }) {
    const other = server.api(
      await server.services.keys.create({ mind: mind.name, role: 'OPERATOR', label: 'night-shift' }),
    );
    await page.setViewportSize({ width: 1280, height: 1200 });
    await open();
    for (const [round, view] of ['fleet', 'activity', 'approvals', 'threads?id=chat'].entries()) {
      const first = await askGate(mind.agent, `git commit -m ${round}`);
      const second = await askGate(mind.agent, `git push --force origin ${round}`);
      await page.goto(new URL(`#/${view}`, page.url()).href);
      const card = page.locator('.card', { hasText: `commit -m ${round}` });
      const next = page.locator('.card', { hasText: `origin ${round}` });
      await ready(next, 'Approve').waitFor();
      await card.getByLabel('Note for the agent').fill('squash it first');
      const [point, top] = [await middleOf(button(card, 'Approve')), await topOf(next)];

      const note = 'not today '.repeat(round * 30 + 1).trim();
      await reject(other, first.approval!.id, note);
      await card.getByText('Rejected by night-shift').waitFor();
      await page.mouse.click(...point);
      assert.ok((await topOf(next)) >= top, view);
      assert.ok((await card.innerText()).includes(`${note}\n\nYour note was not sent.`));
      await reject(other, second.approval!.id);
      await next.getByText('Rejected by night-shift').waitFor();
    }
    assert.deepEqual(await statuses(other), Array(8).fill('REJECTED'));
  },

  async 'the operator who loses a race is told so, for good'({ page, mind, open }) {
    const { approval } = await askGate(mind.agent, 'git push');
    await page.route('**/graphql', async (route) => {
      if (route.request().postData()?.includes('mutation Decide')) await reject(mind.operator, approval!.id);
      await route.continue();
    });
    await open();
    await button(page, 'Approve').click();
    await page.getByText('Rejected by operator').waitFor();
    await askGate(mind.agent, 'git commit');
    await ready(page, 'Approve').waitFor();
    await page.getByRole('alert').getByText('Your approval came too late').waitFor();
    await button(page, 'Clear decided').click();
    await eventually(async () => assert.equal(await page.locator('.card').count(), 1));
  },

  async 'a double click on Reject, or on the YOLO switch, acts once'({ page, mind, open }) {
    for (const command of ['git commit', 'git push']) await askGate(mind.agent, command);
    for (const threadId of ['chat', 'other', 'third']) {
      await mind.operator.request(OpenYoloWindowDocument, { input: { threadId } });
    }
    const sent: string[] = [];
    page.on('request', (request) => sent.push(...(/(?<=mutation )\w+/.exec(request.postData() ?? '') ?? [])));
    await open(mind.operator, '#/threads?id=chat');
    await ready(page, 'Reject').first().dblclick({ delay: 150 });
    await page.getByText('Rejected by operator').waitFor();

    const panel = page.getByRole('region', { name: 'YOLO' });
    await panel.getByRole('switch').dblclick({ delay: 150 });
    await panel.getByRole('switch', { checked: false, disabled: false }).waitFor();
    const listed = page.getByRole('complementary').getByRole('switch', { disabled: false });
    await eventually(async () => assert.equal(await listed.count(), 2));
    await clickTwice(page, listed.first());
    await eventually(async () => assert.equal(await page.locator('.window').count(), 1));
    assert.deepEqual(sent, ['Decide', 'CloseYolo', 'CloseYolo']);
    assert.deepEqual(await statuses(mind.viewer), ['REJECTED', 'PENDING']);
  },

  async 'a card says what it is for, and is decided at its own link after signing in'({
    page,
    server,
    mind,
  }) {
    const threadId = crypto.randomUUID();
    await updateLedger(mind.agent, { threadId, goal: 'Fix the checkout' });
    await say(mind.agent, 'Please commit and push the fix', { threadId, topicShift: false });
    const { approval } = await askGate(mind.agent, 'git commit -m fix && git push', {
      threadId,
      subagent: 'reviewer',
      arguments: '{"sandbox":false}',
      report: {
        repository: 'shop',
        branch: 'fix/race',
        diffstat: 'cart.ts | 4 ++--',
        commits: '1a2b3c4 Wait',
      },
    });
    await page.goto(`${server.url}/#/approvals?id=${approval!.id}`);
    await page.getByLabel('Key or token').fill(mind.operator.key!);
    await page.keyboard.press('Enter');
    const text = await page.locator('.card').innerText();
    for (const part of [
      /^Fix the checkout.*Publishes git push/s,
      /Request\s+Please commit and push the fix/,
      /Subagent\s+reviewer/,
      /"sandbox":false/,
      /Reported by the agent’s machine\s+shop\s+fix\/race\s+cart.ts \| 4 \+\+--\s+Commits to push\s+1a2b3c4 Wait/,
    ]) {
      assert.match(text, part);
    }
    assert.ok(!text.includes(threadId));
    await button(page, 'Approve').click();
    await page.getByText('Approved by operator').waitFor();
    await page.goto(`${server.url}/#/approvals?id=nothing`);
    await page.getByText('There is no such card').waitFor();
  },

  async 'on a phone a card leads with what could go wrong, and clips nothing without a sign'({
    page,
    mind,
    open,
  }) {
    const listing = (heading: string, count: number) =>
      [heading, ...numbered(count).map((item) => `  ${item}`)].join('\n');
    await say(mind.agent, `Why does this fail?\n${'ERROR at line 12\n'.repeat(16)}`);
    await askGate(mind.agent, 'git commit -am wip && git reset --hard HEAD~2', {
      report: {
        files: ['id_rsa'],
        diffstat: listing('30 files changed:', 30),
        loses: listing('20 commits:', 20),
      },
    });
    await page.setViewportSize({ width: 360, height: 740 });
    await open();
    const card = page.locator('.card');
    assert.match(
      await card.innerText(),
      /^[^\n]+\nexpires.*Destroys.*20 commits:.*entry 20\n.*id_rsa.*git commit -am.*30 files changed:.*entry 12\nShow 18 more lines/s,
    );
    assert.ok((await card.innerText()).split('ERROR at').length < 4);
    await button(card, 'Show 18 more lines').click();
    await card.getByText('entry 30').waitFor();
    const clipped = `[...document.querySelectorAll('.card *')].filter((each) => each.scrollHeight > each.clientHeight + 2 && each.clientHeight > 0).length`;
    assert.equal(await page.evaluate(clipped), 0);
  },

  async 'a card that changes must be read again, and one that a new rule forbids cannot be approved'({
    page,
    mind,
    open,
  }) {
    const ask = (diffstat: string) => askGate(mind.agent, 'git commit -a', { report: { diffstat } });
    await ask('1 file changed');
    // The card changes while the click is on its way.
    await page.route('**/graphql', async (route) => {
      if (route.request().postData()?.includes('mutation Decide')) await ask('9 files changed');
      await route.continue();
    });
    await open();
    await button(page, 'Approve').click();
    await page.locator('.card .problem').waitFor();
    await ready(page, 'I have read it again').waitFor();
    assert.ok(await button(page, 'Approve').isDisabled());
    assert.deepEqual(await statuses(mind.viewer), ['PENDING']);
    await button(page, 'I have read it again').click();
    await ready(page, 'Approve').waitFor();

    await mind.operator.request(SetGatePolicyDocument, { input: { deny: ['git commit'] } });
    await page.getByText('This cannot be approved').waitFor();
    await ready(page, 'Reject').waitFor();
    assert.ok(await button(page, 'Approve').isDisabled());
  },

  async 'a card approves the rest of a turn, until that is ended'({ page, mind, open }) {
    const updates = [{ ref: 'refs/heads/fix', commits: 1, isDefault: false, forced: false }];
    const report = { repository: 'shop', branch: 'fix', exact: true, followed: true, updates };
    const commit = async (subject: string) =>
      (await askGate(mind.agent, `git commit -m ${subject}`, { report })).verdict;
    await say(mind.agent, 'Fix the cart and commit each step', { recordsReplies: true });
    await commit('one');
    await open();
    await button(page, 'Approve, and this turn’s commits and pushes on fix').click();
    await page.getByText('It also covers this turn’s commits and pushes on fix').waitFor();
    assert.deepEqual([await commit('one'), await commit('two')], ['ALLOW', 'ALLOW']);
    await button(page, 'End that now').click();
    await page.getByText('It also covered').waitFor();
    assert.equal(await commit('three'), 'ASK');
  },

  async 'a new card raises a notification, once that is asked for'({ page, mind, open }) {
    await page.addInitScript(`
      window.raised = [];
      window.Notification = class {
        static permission = 'default';
        static requestPermission = async () => 'granted';
        constructor(title, { body }) { raised.push(Object.assign(this, { text: title + ' / ' + body })); }
      };`);
    await updateLedger(mind.agent, { goal: 'Ship it' });
    await askGate(mind.agent, 'git commit');
    await open();
    await page.locator('.card').waitFor();
    await button(page, 'Notify me of new cards').click();
    await page.getByRole('button', { pressed: true }).waitFor();
    const { approval } = await askGate(mind.agent, 'git push');
    await eventually(async () =>
      assert.deepEqual(await page.evaluate('raised.map((one) => one.text)'), [
        'Approval needed: Ship it / git push',
      ]),
    );
    await page.evaluate('raised[0].onclick()');
    await page.waitForURL(`**/#/approvals?id=${approval!.id}`);
  },

  async 'an operator sets the policy, and a card tells of an answer at the prompt'({ page, mind, open }) {
    await open(mind.operator, '#/approvals?show=policy');
    await page.getByLabel('Let light writes through').check();
    await page.getByLabel('Allow an answer').check();
    await page.getByLabel('Never run').pressSequentially('git push --force\n\nrm -rf 1 ');
    await mind.operator.request(SetGatePolicyDocument, {
      input: { ask: ['npm publish'], deny: ['send_email'] },
    });
    await button(page, 'Save').click();
    await page.getByText('Saved.').waitFor();
    assert.deepEqual((await mind.viewer.request(GatePolicyDocument, {})).gatePolicy, {
      lightWrites: 'DEFER',
      ask: ['npm publish'],
      deny: ['send_email', 'git push --force', 'rm -rf 1'],
    });

    await askGate(mind.agent, 'git commit', { canPrompt: true, callId: 'call' });
    await mind.agent.request(RecordPromptDecisionDocument, {
      input: { threadId: 'chat', callId: 'call', approve: true },
    });
    await link(page, 'History').click();
    await page.getByText('Approved at the agent’s own prompt').waitFor();
    await open(mind.agent, '#/approvals?show=policy');
    await page.getByText('Only an operator can change the policy').waitFor();
    assert.ok(await page.getByLabel('Never run').isDisabled());
  },

  async 'the YOLO panel offers no length above the cap, and tells when the thread is locked'({
    page,
    server,
    mind,
    open,
  }) {
    const env = { WORKLOG_YOLO_TTL_SECONDS: '600' };
    const { port } = new URL(server.url);
    await server.stop();
    const capped = await new TestServer({ env, database: server.database }).start(port);
    try {
      await eventually(async () => void (await say(mind.agent, 'go on', { turnId: 'first' })));
      await open(mind.operator, '#/threads?id=chat');
      const panel = page.getByRole('region', { name: 'YOLO' });
      await panel.waitFor();
      assert.deepEqual(await panel.locator('option').allTextContents(), ['5 minutes', '10 minutes']);
      await panel.getByRole('switch').click();
      await panel.getByText('YOLO is on').waitFor();
      assert.match(await panel.innerText(), /no tool runs/);
      assert.doesNotMatch(await panel.innerText(), /without asking/);
      await page.locator('.event', { hasText: /Message.*go on.*Question.+/ }).waitFor();
    } finally {
      await capped.close();
      await server.start();
    }
  },

  async 'a card appears live, and approving it lets the call through'({ page, mind, open }) {
    await open(mind.operator, '#/activity');
    assert.equal((await askGate(mind.agent, 'git push')).verdict, 'ASK');
    await eventually(async () => assert.equal(await page.title(), '(1) Worklog Ledger'));
    await button(page, 'Approve').click();
    await page.locator('.event').getByText('Approved').waitFor();
    await page.getByText('Nothing waits').waitFor();
    assert.equal((await askGate(mind.agent, 'git push')).verdict, 'ALLOW');
    await page.locator('.event').getByText('Used').waitFor();
    await eventually(async () =>
      assert.deepEqual(await page.locator('.event .badge').allTextContents(), [
        'Done',
        'Used',
        'Approved',
        'Waiting',
        'Asked',
      ]),
    );
    await page.goto(new URL('#/approvals?show=history', page.url()).href);
    await page.getByText('Approved by operator, and used').waitFor();
  },

  async 'a rejection by keyboard carries its note to the agent'({ page, mind, open }) {
    await askGate(mind.agent, 'git push --force');
    await open(mind.operator, '#/approvals');
    await ready(page, 'Reject').waitFor();
    for (const key of ['j', 'Tab', 'Tab', 'Tab']) await page.keyboard.press(key);
    await page.keyboard.type('just rebase / 1');
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    await page.getByText('Nothing waits').waitFor();
    await page.locator('.card:focus').waitFor();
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
    await ready(card.first(), 'Approve').waitFor();
  },

  async 'the YOLO switch opens a window, counts it down and closes it'({ page, mind, open }) {
    await say(mind.agent, 'Fix the build');
    await open(mind.operator, '#/threads?id=chat');
    const panel = page.getByRole('region', { name: 'YOLO' });
    await mind.operator.request(SetGatePolicyDocument, {
      input: { lightWrites: 'DEFER', ask: ['npm publish'] },
    });
    await panel
      .getByText(/still ask: git writes other than light ones, commands whose text .* “npm publish”/)
      .waitFor();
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
    await open(mind.operator, '#/activity');
    await page.getByText(/expires in 14:\d\d/).waitFor();
    await page.getByRole('switch').waitFor();
    await page.waitForLoadState('networkidle');
    // Each answer would set the console's clock back to the server's.
    await page.route('**/graphql', (route) => route.abort());
    await page.clock.fastForward('16:00');
    await page.getByText('Nothing waits').waitFor();
    await page.getByText('Expired with no decision').waitFor();
    await page.getByText('None is open').waitFor();
  },
};

// A dozen agents in two git repositories, each reporting through the hook as its harness would.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { answerEvent } from '../../../src/harness/answer-event.ts';
import { HARNESSES, type HarnessName } from '../../../src/harness/harnesses/registry.ts';
import { PAYLOADS, toolResult } from '../../harness/payloads.ts';
import type { TestMind, TestServer } from '../../support/server.ts';

const FAILED_TEST =
  '\x1b[31mFAIL\x1b[0m checkout.spec.ts\n\x1b[1;31mTimeoutError:\x1b[0m waiting for \x1b[36m#cart-total\x1b[0m';
const REPLY = `The report now takes **180 ms**, down from 9.4 s.

## What changed
- Added an index on \`(customer_id, created_at)\`
- Dropped a second sort, as [the manual](https://example.com/indexes) advises

| Query | Before | After |
|---|---|---|
| by customer | 9.4 s | 180 ms |

All 212 tests pass.`;

export type Agents = ReturnType<typeof agentsOf>;

/** Call `close` when the scene is over. */
export function agentsOf(server: TestServer, mind: TestMind) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'fleet-')));
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1' };
  const run = (line: string, cwd = root) => execSync(line, { cwd, env, stdio: 'pipe' });
  run(`git config --global user.name Dev && git config --global user.email dev@example.com
    for name in shop docs; do
      git init -qb main $name && git -C $name commit -qm Start --allow-empty
      git -C $name remote add origin https://github.com/acme/$name.git
    done`);
  const running: Promise<unknown>[] = [];
  let isOver = false;

  /** A conversation in a worktree of its own, which has been given its first prompt. */
  async function start(harness: HarnessName, place: string, prompt: string, parentPid = process.pid) {
    const [repository, branch] = place.split(' ') as [string, string];
    const cwd = join(root, branch.replace('/', '-'));
    run(`git -C ${repository} worktree add -qb ${branch} ${cwd}`);
    const on = PAYLOADS[harness];
    const session_id = crypto.randomUUID();
    function send(event: object, waitMs = 0): Promise<any> {
      const answer = answerEvent(HARNESSES[harness], JSON.stringify({ ...event, session_id, cwd }), {
        env: { ...env, WORKLOG_URL: server.url, WORKLOG_KEY: mind.agent.key },
        waitMs,
        records: true,
        startedAt: performance.timeOrigin + performance.now(),
        parentPid,
        isAbandoned: () => isOver,
        warn: () => {},
      });
      running.push(answer);
      return answer;
    }
    await send(on.prompt(prompt));
    return {
      on,
      send,
      write(path: string, content: string) {
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), content);
      },
      plan: (done: number, steps: string[]) =>
        send(
          on.planned(
            steps.map((step, at) => [
              step,
              at < done ? 'completed' : at === done ? 'in_progress' : 'pending',
            ]),
          ),
        ),
      fail: (error: string, last_assistant_message: string) =>
        send({ ...on.end(), hook_event_name: 'StopFailure', error, last_assistant_message }),
    };
  }

  async function close() {
    isOver = true;
    await Promise.allSettled(running);
    rmSync(root, { recursive: true, force: true });
  }

  return { start, close };
}

/** What each task's row must say: its list, its state, and why. */
export const EXPECTED: [name: string, list: string, state: string, says?: RegExp][] = [
  ['Speed up the orders report', 'Finished', 'Done', /now takes 180 ms/],
  ['Document the refund webhook', 'Finished', 'Done'],
  ['Rename the billing module', 'Finished', 'Done'],
  ['Move the build to Node 24', 'Needs you', 'Waiting', /does not compile/],
  ['Mend the broken links', 'Needs you', 'Waiting', /point to the archive\?/],
  [
    'Translate the billing articles into Arabic',
    'Needs you',
    'Stopped',
    /Usage limit It resets at \d\d:\d\d/,
  ],
  ['Upgrade the payment client', 'Needs you', 'Stopped', /Error API Error: 500/],
  ['Migrate the invoices table', 'Needs you', 'Stopped', /Killed/],
  ['Audit the session handling', 'Working', 'Working'],
  ['Add gift cards to the cart', 'Working', 'Working', /1 of 3 steps/],
  ['Rebuild the search index', 'Working', 'Working', /2 of 4 steps/],
  ['Fix the flaky checkout test', 'Needs you', 'Waiting', /waits for 1 card/],
];

export async function playFleet(server: TestServer, { start }: Agents) {
  let minutesAgo = 0;
  const at = (minutes: number) => {
    server.advanceClock((minutesAgo - minutes) * 60_000);
    minutesAgo = minutes;
  };
  const harness = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  try {
    at(30 * 60);
    const links = await start('claude-code', 'docs fix/links', 'Mend the broken links');
    await links.send(
      links.on.reply(
        '14 links go to the old forum, which is gone. Should they be removed, or point to the archive?',
      ),
    );

    at(9 * 60);
    const renamed = await start('gemini', 'shop chore/billing', 'Rename the billing module');
    await renamed.send(renamed.on.reply('It is now `payments`, and every import is updated.'));
    await renamed.send(renamed.on.end());
    at(4 * 60);
    const refunds = await start('codex', 'docs docs/refunds', 'Document the refund webhook');
    await refunds.send(refunds.on.reply('The page is written. Let me know if you need anything else!'));
    at(95);
    const orders = await start('claude-code', 'shop perf/orders', 'Speed up the orders report');
    await orders.send(orders.on.ran('npm test', FAILED_TEST, 1));
    await orders.send(orders.on.ran('npm test', '212 passed'));
    await orders.send(orders.on.reply(REPLY));

    at(48);
    const node = await start('codex', 'shop chore/node-24', 'Move the build to Node 24');
    await node.send(node.on.ran('npm rebuild', 'gyp ERR! build error', 1));
    await node.send(
      node.on.reply(
        'I could not finish the move: `sharp` does not compile against Node 24, and the build still fails.',
      ),
    );
    at(21);
    const payments = await start('claude-code', 'shop chore/payments', 'Upgrade the payment client');
    await payments.fail('server_error', 'API Error: 500');

    at(0);
    const arabic = await start('claude-code', 'docs i18n/ar', 'Translate the billing articles into Arabic');
    await arabic.fail('rate_limit', "You've hit your limit · resets 3am (UTC)");
    const invoices = await start(
      'claude-code',
      'shop db/invoices',
      'Migrate the invoices table',
      harness.pid,
    );
    await invoices.plan(1, ['Copy the table', 'Fill the new column', 'Switch over']);
  } finally {
    at(0);
    harness.kill('SIGKILL');
    await once(harness, 'exit');
  }

  const audit = await start('claude-code', 'shop audit/sessions', 'Audit the session handling');
  await audit.send(audit.on.tool('Read', { file_path: 'src/session.ts' }));
  await audit.send(toolResult('Read', { file_path: 'src/session.ts' }, {}));
  const search = await start('gemini', 'docs search/index', 'Rebuild the search index');
  await search.plan(2, ['Crawl the site', 'Split the pages', 'Build the index', 'Compare results']);
  // A red test is part of healthy work.
  const gifts = await start('codex', 'shop feat/gift-cards', 'Add gift cards to the cart');
  await gifts.plan(1, ['Write a failing test', 'Apply the balance', 'Show it at checkout']);
  await gifts.send(gifts.on.ran('npm test', 'FAIL gift-card.spec.ts', 1));

  const checkout = await start('claude-code', 'shop fix/checkout', 'Fix the flaky checkout test');
  checkout.write('test/checkout.spec.ts', 'await session.ready();\n'.repeat(6));
  checkout.write('.env', 'MODE=test\n');
  void checkout.send(checkout.on.shell('git add -A && git commit -m "Wait for the session"'), 120_000);
}

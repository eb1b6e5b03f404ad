import { randomUUID } from 'node:crypto';
import {
  ClaimWorklogDocument,
  CloseWorklogDocument,
  type EntryKind,
  OpenYoloWindowDocument,
  RecordReplyDocument,
} from '../../support/generated/graphql.ts';
import type { TestServer } from '../../support/server.ts';
import { askGate, push, say, updateLedger } from './scene.ts';

const SHOP = 'github.com/acme/shop';
const HELP = 'github.com/acme/help-center';
/** Entries and errors in each of the 23 hours before the last. */
const ENTRIES_BY_HOUR = [9, 14, 21, 17, 11, 6, 3, 2, 2, 4, 3, 2, 5, 4, 8, 15, 24, 31, 22, 27, 34, 26, 19];
const ERRORS_BY_HOUR = [0, 1, 2, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 4, 1, 0, 2, 1, 0];

/** Plays a day of five agents' work through the API, ending now. */
export async function playFleet(server: TestServer, name = 'default') {
  let minutesAgo = 0;
  const at = (minutes: number) => {
    server.advanceClock((minutesAgo - minutes) * 60_000);
    minutesAgo = minutes;
  };
  at(24 * 60);
  const mind = await server.newMind(name);

  async function start(
    taskId: string,
    agent: string,
    repository: string,
    branch: string,
    goal: string,
    plan: string[],
  ) {
    const threadId = randomUUID();
    await say(mind.agent, goal, { threadId, agent, place: { repository, branch } });
    await push(mind.agent, [goal], { taskId, agent, repository, title: goal, kind: 'START' });
    await updateLedger(mind.agent, { threadId, taskId, goal, plan });
    return {
      threadId,
      agent,
      claim: () => mind.agent.request(ClaimWorklogDocument, { input: { taskId, agent } }),
      log: (kind: EntryKind, content: string) => push(mind.agent, [content], { taskId, agent, kind }),
      reply: (reply: string) => mind.agent.request(RecordReplyDocument, { input: { threadId, reply } }),
      finishSteps: (count: number, nextAction: string) =>
        updateLedger(mind.agent, {
          threadId,
          nextAction,
          steps: plan
            .slice(0, count + 1)
            .map((_, index) => ({ number: index + 1, status: index < count ? 'DONE' : 'RUNNING' })),
        }),
    };
  }

  const nightly = {
    taskId: 'dependency-updates',
    agent: 'ci-medic',
    repository: SHOP,
    title: 'Update the dependencies',
  };
  for (const [hour, count] of ENTRIES_BY_HOUR.entries()) {
    at((ENTRIES_BY_HOUR.length - hour) * 60);
    const errors = Array(ERRORS_BY_HOUR[hour]).fill('The suite fails after the update. Reverted.');
    await push(mind.agent, Array(count).fill('Updated one package; the suite passes.'), {
      ...nightly,
      kind: 'PROGRESS',
    });
    if (errors.length > 0) await push(mind.agent, errors, { ...nightly, kind: 'ERROR' });
  }
  await mind.agent.request(CloseWorklogDocument, { input: { taskId: nightly.taskId } });

  at(55);
  const arabic = await start(
    'help-center-ar',
    'gemini 5c0e',
    HELP,
    'i18n/ar',
    'Translate the help center into Arabic',
    ['Agree the glossary', 'Translate the account articles', 'Translate the billing articles'],
  );
  const checkout = await start(
    'run-145-ci-27',
    'claude 7f3a',
    SHOP,
    'fix/checkout-race',
    'Fix the flaky checkout test',
    ['Reproduce the failure', 'Find the cause', 'Fix it', 'Commit and push'],
  );
  const orders = await start(
    'orders-index',
    'codex 91d2',
    SHOP,
    'perf/orders-index',
    'Speed up the orders report',
    ['Read the query plan', 'Try an index on a copy', 'Build the index', 'Measure again'],
  );
  const node = await start('node-24', 'codex e48b', SHOP, 'chore/node-24', 'Move the build to Node 24', [
    'Update the images',
    'Rebuild the native modules',
    'Run the suite',
  ]);
  const links = await start('broken-links', 'claude 2b6c', HELP, 'fix/links', 'Mend the broken links', [
    'Crawl the site',
    'Redirect moved pages',
    'Deal with the rest',
  ]);

  at(41);
  await arabic.log('PROGRESS', 'أنهيت ١٨ مقالة من ٢٤. التالي: مقالات الفوترة في billing.md.');
  await arabic.finishSteps(2, 'Translate the six billing articles');
  await checkout.log(
    'ERROR',
    '\x1b[31m✗\x1b[0m checkout.spec.ts \x1b[2m(4 of 30 runs)\x1b[0m\n  \x1b[1;31mTimeoutError\x1b[0m: waiting for \x1b[36m#cart-total\x1b[0m',
  );
  await mind.operator.request(OpenYoloWindowDocument, { input: { threadId: orders.threadId } });
  at(9);
  await links.finishSteps(2, 'Decide on the 14 links to the old forum');
  await links.reply(
    'The redirects are in. 14 links point to the old forum, which is gone. Should they be removed, or point to the archive?',
  );
  at(6);
  await node.claim();
  await node.finishSteps(1, 'Try sharp 0.34, which ships a Node 24 binary');
  await node.log('ERROR', 'sharp 0.32 does not compile against Node 24.');
  at(2.2);
  await orders.claim();
  await orders.log(
    'SUMMARY',
    'On a copy, an index on (customer_id, created_at) takes the report from 9.4 s to 180 ms.',
  );
  await orders.finishSteps(2, 'Build the index concurrently, then measure again');
  at(0.3);
  await checkout.claim();
  await checkout.log(
    'PROGRESS',
    'The test now waits for the session before it fills the cart: 200 of 200 runs pass.',
  );
  await checkout.finishSteps(3, 'Commit the fix and push the branch');
  await askGate(mind.agent, 'git commit -m "Wait for the session" && git push', {
    threadId: checkout.threadId,
    agent: checkout.agent,
    cwd: '/srv/shop',
    report: {
      repository: SHOP,
      branch: 'fix/checkout-race',
      diffstat:
        'test/checkout.spec.ts | 9 ++++++---\ntest/session.ts       | 4 ++++\n2 files changed, 10 insertions(+), 3 deletions(-)',
    },
  });
  at(0);
  return mind;
}

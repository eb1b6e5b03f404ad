import {
  AuthorizeToolCallDocument,
  BeginTurnDocument,
  CloseWorklogDocument,
  CreateWorklogDocument,
  type EntryKind,
  OpenYoloWindowDocument,
  PushEntryDocument,
  RecordReplyDocument,
  UpdateLedgerDocument,
  type UpdateLedgerInput,
} from '../../support/generated/graphql.ts';
import type { TestServer } from '../../support/server.ts';

const WORKLOGS = {
  'run-145-ci-27': { agent: 'ci-medic', title: 'Flaky checkout test on main' },
  'brand-check': { agent: 'scout', title: 'Check three brand names' },
  'orders-index': { agent: 'db-tuner', title: 'Speed up the orders report' },
  'help-center-ar': { agent: 'translator', title: 'ترجمة مركز المساعدة' },
};

/** Plays half an hour of four agents' work through the API, ending now. */
export async function playFleet(server: TestServer) {
  server.advanceClock(-1878_000);
  const mind = await server.newMind('default');
  const after = <Result>(seconds: number, act: () => Result) => {
    server.advanceClock(seconds * 1000);
    return act();
  };
  const push = (seconds: number, taskId: keyof typeof WORKLOGS, kind: EntryKind, content: string) => {
    const { agent } = WORKLOGS[taskId];
    return after(seconds, () =>
      mind.agent.request(PushEntryDocument, { input: { taskId, kind, content, agent } }),
    );
  };
  const say = (seconds: number, threadId: string, message: string) =>
    after(seconds, () => mind.agent.request(BeginTurnDocument, { input: { threadId, message } }));
  const reply = (threadId: string, text: string, interrupted = false) =>
    mind.agent.request(RecordReplyDocument, { input: { threadId, reply: text, interrupted } });
  const update = (input: UpdateLedgerInput) => mind.agent.request(UpdateLedgerDocument, { input });

  for (const [taskId, worklog] of Object.entries(WORKLOGS)) {
    await mind.agent.request(CreateWorklogDocument, { input: { taskId, ...worklog } });
  }
  await push(4, 'orders-index', 'START', 'The orders report takes 9.4 s. Reading the query plan first.');
  await push(95, 'run-145-ci-27', 'START', 'Claimed run 145: checkout.spec.ts fails about one run in six.');
  await say(40, 'brand-names', 'Check whether potensfit, acerfit and voimfit are free to use as a brand');
  await update({
    threadId: 'brand-names',
    taskId: 'brand-check',
    plan: [
      'Look up the .com and .app domains',
      'Search the trademark registers',
      'Sweep the social handles',
      'Recommend one name',
    ],
  });
  await push(6, 'brand-check', 'START', 'Checking domains, trademarks and handles for three names.');
  await push(131, 'help-center-ar', 'START', 'بدأت ترجمة مركز المساعدة: ٢٤ مقالة، والمسرد جاهز.');
  await after(217, () =>
    update({
      threadId: 'brand-names',
      steps: [
        { number: 1, status: 'DONE', result: 'All three .app domains are free; acerfit.com is taken.' },
        { number: 2, status: 'DONE', result: 'No live mark in classes 9 or 41.' },
        { number: 3, status: 'RUNNING' },
      ],
      addFindings: ['acerfit is close to an existing hardware brand.'],
      addOpenQuestions: ['Is a .com domain required?'],
    }),
  );
  await reply(
    'brand-names',
    'The registers are clear. Now the social sweep for potensfit, acerfit, voimfit.',
  );
  await say(203, 'fix-checkout', 'Find out why the checkout test is flaky and fix it on a branch');
  await mind.operator.request(OpenYoloWindowDocument, { input: { threadId: 'fix-checkout' } });
  await push(
    388,
    'orders-index',
    'SUMMARY',
    'The report scans all of orders.\nAn index on (customer_id, created_at) removes the scan.\nNext: build it concurrently and measure again.',
  );
  await push(
    297,
    'run-145-ci-27',
    'ERROR',
    'Raising the timeout did not help: 4 of 30 runs still fail.\nThe cart request races with the session cookie.',
  );
  await push(
    122,
    'help-center-ar',
    'PROGRESS',
    'أنهيت ١٨ مقالة من ٢٤. التالي: مقالات الفوترة في billing.md.',
  );
  await push(
    71,
    'orders-index',
    'CLOSE',
    'The report now takes 180 ms, down from 9.4 s. All 212 tests pass.',
  );
  await mind.agent.request(CloseWorklogDocument, { input: { taskId: 'orders-index' } });
  await reply('brand-names', 'Starting with the handles on', true);
  await say(58, 'brand-names', 'كمّل التالي');
  await push(
    83,
    'brand-check',
    'PROGRESS',
    'potensfit and voimfit are free on all five networks; acerfit is taken on two.',
  );
  await say(47, 'release-notes', 'ok go on');
  await push(
    92,
    'run-145-ci-27',
    'PROGRESS',
    'The test now waits for the session before it fills the cart: 200 of 200 runs pass.',
  );
  await after(19, () =>
    mind.agent.request(AuthorizeToolCallDocument, {
      input: {
        threadId: 'fix-checkout',
        tool: 'Bash',
        agent: 'ci-medic',
        cwd: '/srv/shop',
        command: 'git commit -am "Wait for the session" && git push origin fix/checkout-race',
      },
    }),
  );
  return mind;
}

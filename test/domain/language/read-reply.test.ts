import { describe, expect, test } from 'vitest';
import { readReply } from '../../../src/domain/language/read-reply.ts';

const complete = (reply: string) => readReply(reply, { interrupted: false });
const cutOff = (reply: string) => readReply(reply, { interrupted: true });
const WRAPPED = "Now I'll move the retry logic out of the upload handler and into the\nshared client.";

describe('the next action', () => {
  test.each([
    ['Now the social sweep for potensfit, acerfit.', 'the social sweep for potensfit, acerfit'],
    ['**Next:** run `npm test`', 'run npm test'],
    ['Want me to add the index?', 'add the index'],
    ["I'll add the index. Shall I go ahead?", 'add the index'],
    ['Next: edit pkg/__init__.py and C:\\_build\\a_b.txt', 'edit pkg/__init__.py and C:\\_build\\a_b.txt'],
    ['Next: open /search?q=1 and Report.Final.xlsx', 'open /search?q=1 and Report.Final.xlsx'],
    ['Next: call Dr. Rao, e.g. by phone. She is away.', 'call Dr. Rao, e.g. by phone'],
    ['~~Next: delete the table~~', null],
    ['Shall I proceed?', null],
    ["I wrote the tests, and now I'll deploy.", 'deploy'],
    ["I checked if the port is free, so I'll start nginx.", 'start nginx'],
    ['Next: add app/[[...path]]/page.tsx', 'add app/[[...path]]/page.tsx'],
    ["I'll copy ../shared/.env.$STAGE here.", 'copy ../shared/.env.$STAGE here'],
    ['Let me diff HEAD~4..HEAD^ for it.', 'diff HEAD~4..HEAD^ for it'],
    ['Next: rename _draft_notes_.md', 'rename _draft_notes_.md'],
    ['Next: use order?.total ?? 0', 'use order?.total ?? 0'],
    ["I'll test Plan#lapsed? and its callers.", 'test Plan#lapsed? and its callers'],
    ["Option 1: I'll pin it.\nOption 2: I'll port it.", null],
    ['| Next: a | b |\n|---|---|\n| Next: c | d |', null],
    ['- step\n  ```\n  Next: inside\n  ```', null],
    [WRAPPED, 'move the retry logic out of the upload handler and into the shared client'],
  ])('of %j', (reply, action) => {
    expect(complete(reply).nextAction).toBe(action);
  });

  test('is found, with the plan, in a reply too long for a full parse', () => {
    const log = 'Next: a line of the log\n'.repeat(40_000);
    const reading = complete(`\`\`\`plan\n- One\n\`\`\`\n- Next: read the log\n\n\`\`\`\n${log}\`\`\``);
    expect(reading).toMatchObject({ nextAction: 'read the log', plan: [{ text: 'One' }] });
  });
});

describe('an interrupted reply', () => {
  test.each([
    ['Next: run lint\n\nNow I will comm', 'run lint'],
    ['Next: run lint\n', 'run lint'],
    ['Next: run li', null],
    ["Now I'll run the migration.", 'run the migration'],
    ["Now I'll merge report_q3.", null],
    ["Now I'll update package.", null],
    ["Now I'll update billing.", null],
    ['Now the social sweep for potensfit, acerfit.', 'the social sweep for potensfit, acerfit'],
    ["Now I'll upgrade to Node 22.", null],
    [WRAPPED.slice(0, -4), null],
  ])('%j declares %j', (reply, action) => {
    expect(cutOff(reply).nextAction).toBe(action);
  });

  test('drops the whole of an unfinished sentence, however long', () => {
    expect(cutOff(`Next: ${'rename the column and '.repeat(200)}`).nextAction).toBeNull();
  });

  test('keeps the last plan whose fence was closed', () => {
    const reply = '```plan\n- Old\n```\n```plan\n- New\n';
    expect(cutOff(reply).plan).toEqual([{ text: 'Old', status: null }]);
    expect(cutOff(`${reply}\`\`\``).plan).toEqual([{ text: 'New', status: null }]);
    expect(complete(reply).plan).toEqual([{ text: 'New', status: null }]);
  });
});

describe('the plan', () => {
  test('loses its markers and keeps numbers that belong to a step', () => {
    const reply = '```plan\n1. [x] 301 redirects\n\n  - [ ] 2.5x faster\n٣. الخطوة\n3D model\n-\n```';
    expect(complete(reply).plan).toEqual([
      { text: '301 redirects', status: 'DONE' },
      { text: '2.5x faster', status: null },
      { text: 'الخطوة', status: null },
      { text: '3D model', status: null },
    ]);
  });

  test.each([
    '```planner\n- a\n```',
    '````md\n```plan\n- a\n```\n````',
    '> ```plan\n> - a\n> ```',
    '```plan\n```',
  ])('is absent from %j', (reply) => {
    expect(complete(reply).plan).toBeNull();
  });
});

test.each([
  ['Done. Is the name right?', true],
  ['**هل هذا مناسب؟** 🙂', true],
  ['Which do you prefer?\n\n1. Squash\n2. Keep', true],
  ['Is the name right? Let me know.', true],
  ['Why did it fail? The cache was stale.', false],
  ['The prompt reads "Continue?"', false],
  ['Run:\n```\nok?\n```', false],
  ['', false],
])('whether %j ends in a question: %s', (reply, expected) => {
  expect(complete(reply).question !== null).toBe(expected);
});

test("a plan copied from the ledger's context keeps its statuses, and loses its quotes and results", () => {
  const steps = [
    'Steps:',
    '1. [done] “Check domains” → “3 free”',
    '2. [Running] Sweep -> "half"',
    '3. [pending] "Pick"',
  ];
  expect(
    complete(['```plan', ...steps, '4. [failed] a → b', '(2 more not shown)', '```'].join('\n')).plan,
  ).toEqual([
    { text: 'Check domains', status: 'DONE' },
    { text: 'Sweep', status: 'RUNNING' },
    { text: 'Pick', status: 'PENDING' },
    { text: 'a → b', status: 'FAILED' },
  ]);
});

import { beforeEach, expect, test } from 'vitest';
import { http } from '../rest/http.ts';
import { overGraphql } from '../scenarios/interfaces.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { entryNumbers, FORGERIES, foreignElements, parsed } from './markdown.ts';

const server = useTestServer();
let mind: TestMind;
beforeEach(async () => {
  mind = await server.newMind();
});

const pushAll = (entries: object[]) =>
  mind.agent.request('mutation ($input: PushEntriesInput!) { pushEntries(input: $input) { __typename } }', {
    input: { entries: entries.map((entry) => ({ taskId: 't', ...entry })) },
  });
const link = (update: object) =>
  overGraphql(mind.agent).updateLedger({ thread_id: 'chat', task_id: 't', ...update });
const brief = async (max_chars?: number): Promise<string> =>
  (await overGraphql(mind.viewer).briefing({ task_id: 't', max_chars })).briefing;
const many = (count: number, kind: string) =>
  Array.from({ length: count }, (_, at) => ({ kind, content: `Routine work, part ${at + 1}` }));

test('it holds the status, the open plan, the latest summary and what followed', async () => {
  await link({
    goal: 'Ship',
    plan: ['Build', 'Test'],
    next_action: 'Run the tests',
    add_findings: ['CI is slow'],
  });
  await link({ steps: [{ number: 1, status: 'done' }] });
  await pushAll([
    { kind: 'SUMMARY', content: 'Old summary' },
    { kind: 'ERROR', content: 'Old error' },
    { kind: 'SUMMARY', content: 'Built.\nTests are left.' },
    { kind: 'PROGRESS', content: 'Half way', agent: 'a1' },
  ]);
  expect((await brief()).replace(/\d{4}-\S+Z/g, 'TIME').split('\n')).toEqual([
    ...['# Worklog `t`', '', 'Status: active · 5 entries · started by `a1` · last activity TIME', ''],
    ...['## Ledger (active)', '', '    Goal: Ship', '    Next action: Run the tests', '    Thread: chat'],
    ...['    Step 2 (pending): Test', '    Steps done: 1 of 2', '    Finding: CI is slow', ''],
    ...['## 4. summary · TIME', '', '    Built.', '    Tests are left.', ''],
    ...['## 5. progress · TIME · `a1`', '', '    Half way', ''],
    ...['Left out: 3 entries. The transcript has every entry.', ''],
  ]);
});

test('an old error outlasts hundreds of newer entries, and the newest fill the rest', async () => {
  await pushAll([
    { kind: 'SUMMARY', content: 'So far' },
    { kind: 'ERROR', content: 'Disk full' },
  ]);
  await pushAll(many(500, 'PROGRESS'));
  for (const size of [undefined, 600]) {
    const text = await brief(size);
    const [summary, error, ...newest] = entryNumbers(text);
    expect(text.length).toBeLessThanOrEqual(size ?? 8000);
    expect(text.length).toBeGreaterThan((size ?? 8000) - 250);
    expect([summary, error, newest.at(-1)]).toEqual([1, 2, 502]);
    expect(text).toContain(`Left out: ${500 - newest.length} entries`);
  }
});

test('a long entry is cut only when the room is needed', async () => {
  await pushAll([...many(3, 'NOTE'), { content: `${'word '.repeat(1200)}END` }]);
  expect(await brief()).toMatch(/END\n$/);

  await pushAll([{ kind: 'ERROR', content: 'trace\n'.repeat(40_000), title: 'T'.repeat(1000) }]);
  const text = await brief();
  expect(entryNumbers(text)).toEqual([1, 2, 3, 4, 5]);
  expect(text).toContain('Left out: part of 2 entries.');
});

test('a huge ledger leaves room for the summary and says what it lost', async () => {
  const plan = Array.from({ length: 200 }, (_, at) => `Task ${at} ${'x'.repeat(900)}`);
  await link({ goal: 'Ship', next_action: 'Begin', plan });
  await pushAll([{ kind: 'SUMMARY', content: 'So far' }]);
  expect(await brief()).toMatch(
    /Goal: Ship.*Next action: Begin.*Step 1 .*So far.*Left out: \d+ ledger lines/s,
  );
});

test('with a corrupt ledger it still shows the entries, and says so', async () => {
  await link({ thread_id: 'corrupt', goal: 'Ship' });
  await pushAll([{ content: 'Still readable' }]);
  await server.database.sql(`UPDATE "Ledger" SET "status" = 'NONSENSE' WHERE "threadId" = 'corrupt'`);
  expect(await brief()).toMatch(/Still readable.*Left out: the ledger, which cannot be read/s);
});

test('after 500 entries with recorded titles it holds the request, the last reply and what was done', async () => {
  const calls = Array.from({ length: 500 }, (_, at) => {
    if (at % 50 === 7)
      return { kind: 'PROGRESS', title: 'Commit', content: `abc${1000 + at} Commit number ${at}` };
    if (at % 3 > 0) return { kind: 'NOTE', title: 'Files changed', content: `src/file${at % 40}.ts` };
    return {
      kind: 'ERROR',
      title: 'Command failed',
      content: `npm test ${at}\n${'\x1b[2mnoise\x1b[0m\n'.repeat(80)}\x1b[31mFAIL\x1b[0m case ${at}`,
    };
  });
  await pushAll([
    { kind: 'START', title: 'Request', content: 'Move billing to the new API' },
    { kind: 'ERROR', content: 'Staging is down' },
  ]);
  await pushAll(calls.slice(0, 400));
  await pushAll([
    { kind: 'PROGRESS', title: 'Reply', content: 'Invoices are moved. Refunds are next.' },
    { kind: 'START', title: 'Request', content: 'go on' },
  ]);
  await pushAll(calls.slice(400));

  const text = await brief(4000);
  expect(text).toMatch(
    /Move billing.*Staging is down.*Refunds are next.*go on.*npm test 498.*FAIL case 498/s,
  );
  expect(text).toMatch(/Commits, latest first: abc1457 “Commit number 457”.*src\/file19\.ts/s);
  expect(text).not.toContain('x1b');

  await pushAll([{ kind: 'SUMMARY', title: 'Compaction', content: 'What happened so far. '.repeat(900) }]);
  expect(await brief(3000)).toMatch(/Move billing.*Refunds are next.*go on.*What happened so far/s);
});

test('its size is checked', async () => {
  await pushAll(many(1, 'NOTE'));
  await expect(brief(0)).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  await expect(brief(100_001)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test('stored text forges no heading and adds no markup, in a briefing or a transcript', async () => {
  await link({ goal: FORGERIES[0], plan: FORGERIES });
  await pushAll(FORGERIES.map((text) => ({ content: text, title: text, agent: text })));
  const numbers = FORGERIES.map((_, at) => at + 1);
  const transcript = (await http(mind.viewer, '/worklog/t?format=md')).text;
  const plain = (await http(mind.viewer, '/worklog/t?format=text')).text;

  for (const [text, otherHeadings] of [
    [await brief(), 2],
    [transcript, 1],
  ] as const) {
    expect(entryNumbers(text)).toEqual(numbers);
    expect(parsed(text).headings).toHaveLength(numbers.length + otherHeadings);
    expect(foreignElements(text)).toEqual([]);
    expect(text).not.toMatch(/[^\P{Cc}\n\t]|^Left out/mu);
  }
  expect(plain.match(/^\S+/gm)).toEqual(['Worklog', 'Status:', ...numbers.map((number) => `${number}.`)]);
});

test('a transcript that outgrows the response limit through indentation is refused, and still streams', async () => {
  const content = `x${'\n'.repeat(262_143)}`;
  for (let at = 0; at < 13; at++) await pushAll([{ content }]);
  await expect(mind.viewer.request('{ worklog(taskId: "t") { transcript } }')).rejects.toMatchObject({
    limit: 'responseBytes',
  });
  expect((await http(mind.viewer, '/worklog/t?format=md')).text.match(/^## /gm)).toHaveLength(13);
});

import { expect, test } from 'vitest';
import { UpdateLedgerDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { Reporter } from './reporter.ts';

const server = useTestServer();

test('unfinished worklogs leave out what is done and was never closed', async () => {
  const mind = await server.newMind();
  const [done, working] = [new Reporter(mind, 'done'), new Reporter(mind, 'working')];
  await done.say('Fix the flaky checkout test');
  await done.reply('The test is fixed, and the suite passes.');
  await working.say('Move the importer to streams');
  await mind.agent.request(`mutation {
    pushEntries(input: { entries: [
      { taskId: "a", title: "Closed in words", content: "Done", kind: CLOSE }
      { taskId: "b", title: "Crashed", content: "Started" }
    ] }) { results { duplicate } }
    updateLedger(input: { threadId: "b", taskId: "b", goal: "Crashed" }) { degraded }
  }`);
  const { worklogs } = await mind.viewer.request<any>(
    '{ worklogs(unfinished: true) { totalCount nodes { title } } }',
  );
  expect(worklogs).toEqual({
    totalCount: 2,
    nodes: [{ title: 'Crashed' }, { title: 'Move the importer to streams' }],
  });
});

test("a thread's earlier tasks are found by their goals, a page at a time", async () => {
  const { agent, viewer } = await server.newMind();
  const goals = [
    'Rotate the Café keys',
    ...Array.from({ length: 101 }, (_, index) => `Chore ${index}`),
    'Paint the cafe',
  ];
  for (const goal of goals)
    await agent.request(UpdateLedgerDocument, { input: { threadId: 'chat', goal, complete: true } });
  await agent.request(UpdateLedgerDocument, { input: { threadId: 'chat', goal: 'Open the cafe' } });
  const search = async (after?: string) =>
    (
      await viewer.request<any>(
        `query ($after: String) {
      ledgers(text: "CAF", ended: true, first: 1, after: $after) { nodes { goal } pageInfo { hasNextPage endCursor } }
    }`,
        { after },
      )
    ).ledgers;
  const first = await search();
  expect(first).toMatchObject({ nodes: [{ goal: 'Paint the cafe' }], pageInfo: { hasNextPage: true } });
  expect(await search(first.pageInfo.endCursor)).toMatchObject({
    nodes: [{ goal: goals[0] }],
    pageInfo: { hasNextPage: false },
  });
});

test('a failed command keeps its colours, but no other code, and no secret that they split', async () => {
  const chat = new Reporter(await server.newMind(), 'chat');
  await chat.say('Deploy the site');
  const output = `\x1b[2J\x1b[31mrefused\ntoken ghp_${'a1B2'.repeat(4)}\x1b[1m${'c3D4'.repeat(5)}`;
  await chat.send([{ call: { tool: 'Bash', summary: './deploy', failed: true, output } }]);
  const { content } = (await chat.worklog()).entries.at(-1);
  expect(content).toBe('./deploy\n\x1b[31mrefused\x1b[0m\ntoken [masked]');
});

import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { isPostgres } from '../support/database.ts';
import { AuthorizeToolCallDocument, UpdateLedgerDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { push } from '../support/worklogs.ts';

const server = useTestServer();

const LISTS = `query ($size: Int) {
  worklogs(first: $size) { nodes { entries(last: 2) { nodes { content } } lastEntry { content } ledger { goal } } }
  entries(first: $size) { nodes { content worklog { title } } }
  ledgers(first: $size) { nodes { goal worklog { title } } }
  approvals(first: $size) { nodes { command } }
  events(first: $size) { nodes { entry { content } worklog { title } ledger { goal } approval { command } } }
}`;

test.skipIf(isPostgres)('lists make no query per row', async () => {
  const { agent } = await server.newMind();
  for (let index = 0; index < 60; index++) {
    const name = `t${index}`;
    await push(agent, name, 'long enough to be loaded apart '.repeat(50));
    await agent.request(UpdateLedgerDocument, { input: { threadId: name, taskId: name, goal: 'g' } });
    await agent.request(AuthorizeToolCallDocument, {
      input: { threadId: name, tool: 'Bash', command: 'git push' },
    });
  }

  const probe = new Sqlite(':memory:');
  const reads = vi.spyOn(Object.getPrototypeOf(probe.prepare('SELECT 1')), 'all');
  const data = await agent.request(LISTS, { size: 60 });
  const count = reads.mock.calls.length;
  reads.mockRestore();
  probe.close();

  expect(Object.values<any>(data).map(({ nodes }) => nodes.length)).toEqual([60, 60, 60, 60, 60]);
  expect(count).toBeGreaterThan(5);
  expect(count).toBeLessThan(30);
});

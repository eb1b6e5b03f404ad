import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import { http } from '../rest/http.ts';
import { useTestServer } from '../support/server.ts';
import { numbered, push, pushAll } from '../support/worklogs.ts';
import { CLIENT_INFO, callTool, connectMcp, mcpUrl } from './client.ts';

const server = useTestServer();
/** Escapes make it longer as JSON, and a careless cut would split a pair of surrogates. */
const LONG = 'needle "😀"\u0001\n'.repeat(12_000);

async function bounded(client: Client, name: string, input: object) {
  const result = await callTool(client, name, input);
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(LIMITS.toolResultCharacters);
  return result;
}

test('a list or search cuts long entries, ends a page early, and loses no item', async () => {
  const { agent } = await server.newMind();
  const taskIds = Array.from({ length: 90 }, (_, index) => `task-${index}`);
  for (let at = 0; at < taskIds.length; at += 10) {
    await pushAll(
      agent,
      taskIds.slice(at, at + 10).map((taskId) => ({ taskId, content: LONG })),
    );
  }
  const client = await connectMcp(agent);
  for (const [tool, input] of [
    ['worklog_list', {}],
    ['worklog_search', { text: 'needle' }],
  ] as const) {
    const entries: any[] = [];
    for (let after = null; ; ) {
      const page = await bounded(client, tool, { ...input, limit: 500, after });
      entries.push(...(page.entries ?? page.tasks.map((task) => task.last_entry)));
      after = page.next_cursor;
      if (!after) break;
    }
    expect(entries.map((entry) => entry.task_id)).toEqual(taskIds.toReversed());
    for (const { content, truncated } of entries) {
      expect([truncated, LONG.startsWith(content), content.isWellFormed()]).toEqual([true, true, true]);
    }
  }
  expect((await http(agent, '/worklog/list?limit=1')).body.tasks[0].last_entry.content).toBe(LONG);
});

test('a search hit that is cut before its match shows the match in an excerpt', async () => {
  const { agent } = await server.newMind();
  await push(agent, 't', `${LONG} TypeError at the very end`);
  const { entries } = await bounded(await connectMcp(agent), 'worklog_search', { text: 'typeerror' });
  expect(entries).toMatchObject([{ truncated: true, excerpt: expect.stringContaining('TypeError at the') }]);
});

test('worklog_read gives every character of every entry, from any number', async () => {
  const { agent } = await server.newMind();
  const entries = [...numbered('t', 60), { taskId: 't', content: LONG }, ...numbered('t', 2)];
  await pushAll(agent, entries);
  const client = await connectMcp(agent);
  const contents: string[] = [];
  for (let next = {}; next; ) {
    const page = await bounded(client, 'worklog_read', { task_id: 't', ...next });
    for (const { number, content } of page.entries)
      contents[number - 1] = (contents[number - 1] ?? '') + content;
    next = page.next;
  }
  expect(contents).toEqual(entries.map(({ content }) => content));

  const read = (input: object) => callTool(client, 'worklog_read', { task_id: 't', ...input });
  expect(await read({ from: 7, limit: 1 })).toMatchObject({ entries: [{ content: '7' }], next: { from: 8 } });
  expect(await read({ from: 99 })).toEqual({ entries: [], next: null });
  await expect(read({ from: 0 })).rejects.toMatchObject({ field: 'from' });
  await expect(read({ task_id: 'other' })).rejects.toMatchObject({ code: 'TASK_NOT_FOUND' });
});

test('the largest ledger fits, with all its steps', async () => {
  const client = await connectMcp((await server.newMind()).agent);
  const lines = Array.from({ length: LIMITS.listItems }, (_, index) => `${index} `.padEnd(1000, '"'));
  const steps = lines.map((result, index) => ({ number: index + 1, status: 'done', result }));
  const update = { goal: lines[0], plan: lines, steps, add_findings: lines, add_open_questions: lines };
  await bounded(client, 'task_ledger_update', { thread_id: 'c', ...update, next_action: 'Report' });
  const { ledger, truncated } = await bounded(client, 'task_ledger_read', { thread_id: 'c' });
  expect([truncated, ledger.goal, ledger.steps.length]).toEqual([true, lines[0], LIMITS.listItems]);
});

test('a harness that would show the structured briefing to its model gets the text alone', async () => {
  const { agent } = await server.newMind();
  await push(agent, 't', 'Hello');
  const client = new Client(CLIENT_INFO);
  const headers = { authorization: `Bearer ${agent.key}`, 'user-agent': 'claude-code/2.1.358 (cli)' };
  await client.connect(new StreamableHTTPClientTransport(mcpUrl(agent), { requestInit: { headers } }));
  const briefing = { name: 'worklog_briefing', arguments: { task_id: 't' } };
  expect(await client.callTool(briefing)).toEqual({
    content: [{ type: 'text', text: expect.stringMatching(/^# Worklog.*Hello/s) }],
  });
  expect((await callTool(await connectMcp(agent), briefing.name, briefing.arguments)).briefing).toContain(
    'Hello',
  );
});

test('a viewer is offered no tool that writes, and only tools that replace or end are destructive', async () => {
  const { viewer, agent } = await server.newMind();
  const toolsOf = async (api) => (await (await connectMcp(api)).listTools()).tools;
  const all = await toolsOf(agent);
  expect(await toolsOf(viewer)).toEqual(all.filter(({ annotations }) => annotations?.readOnlyHint));
  expect(all.filter(({ annotations }) => annotations?.destructiveHint).map(({ name }) => name)).toEqual([
    'worklog_close',
    'worklog_release',
    'task_ledger_update',
  ]);
});

import { beforeEach, describe, expect, test } from 'vitest';
import { http } from '../rest/http.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { overGraphql, overMcp } from './interfaces.ts';

const server = useTestServer();
const thread_id = 'chat';
const step = (number: number, status: string, result?: string) => ({ steps: [{ number, status, result }] });

describe.each(Object.entries({ GraphQL: overGraphql, MCP: overMcp }))('over %s', (_, over) => {
  let mind: TestMind;
  let agent: ReturnType<typeof over>;
  beforeEach(async () => {
    mind = await server.newMind();
    agent = over(mind.agent);
  });

  const update = async (input: object) => (await agent.updateLedger({ thread_id, ...input })).ledger;
  const read = async () => (await agent.readLedger({ thread_id })).ledger;
  const logged = async () =>
    (await http(mind.viewer, '/worklog')).body.entries.reverse().map(({ kind, content }) => [kind, content]);
  const say = (message: string, topicShift = false) =>
    mind.agent.request(
      'mutation ($input: BeginTurnInput!) { beginTurn(input: $input) { resolution { outcome nextAction } } }',
      { input: { threadId: thread_id, message, topicShift } },
    );

  test('an absent field stays, null clears, and a go-ahead binds to the next action', async () => {
    expect(await read()).toBeNull();
    await update({ goal: 'G', next_action: 'Run it', plan: ['A'], add_open_questions: ['Q1', 'Q2'] });
    await update({ add_findings: ['F'], resolve_open_questions: ['Q1'], ...step(1, 'running') });
    expect(await read()).toMatchObject({
      status: 'active',
      version: 2,
      goal: 'G',
      next_action: 'Run it',
      steps: [{ number: 1, text: 'A', status: 'running', result: null }],
      findings: ['F'],
      open_questions: ['Q2'],
    });
    expect((await say('continue')).beginTurn.resolution).toEqual({
      outcome: 'BINDING',
      nextAction: 'Run it',
    });
    expect(await update({ next_action: null })).toMatchObject({ goal: 'G', next_action: null });
  });

  test('a linked worklog gets each ended step once, and the completion', async () => {
    await update({ task_id: 't', goal: 'Ship', plan: ['Build', 'Test'] });
    await update(step(1, 'running'));
    expect((await agent.list({})).tasks).toMatchObject([{ task_id: 't', entry_count: 0, last_entry: null }]);

    await update(step(1, 'done', 'Built in 3 s'));
    await update(step(1, 'done', 'Built in 3 s'));
    await update(step(2, 'failed', 'Timeout'));
    const last = { ...step(2, 'done', 'Green'), complete: true, idempotency_key: 'end' };
    expect([(await update(last)).status, (await update(last)).status]).toEqual(['completed', 'completed']);
    expect(await logged()).toEqual([
      ['progress', 'Step 1 done: Build\nBuilt in 3 s'],
      ['error', 'Step 2 failed: Test\nTimeout'],
      ['progress', 'Step 2 done: Test\nGreen'],
      ['close', 'Ledger completed: Ship'],
    ]);
    expect(await read()).toBeNull();
  });

  test('a refused update changes neither the ledger nor any worklog', async () => {
    const before = await update({ plan: ['A'] });
    const change = { task_id: 't', goal: 'New', ...step(1, 'done') };
    for (const [fault, code] of [
      [{ steps: [...change.steps, { number: 2, status: 'done' }] }, 'BAD_USER_INPUT'],
      [step(1, 'finished'), 'BAD_USER_INPUT'],
      [{ expected_version: 7 }, 'CONFLICT'],
      [{ task_id: '29140fb0-1b2c-4d3e-8f90-a1b2c3d4e5f6' }, 'TASK_NOT_FOUND'],
      [{ task_id: 'push' }, 'BAD_USER_INPUT'],
      [{ add_findings: ['x'.repeat(1001)] }, 'LIMIT_EXCEEDED'],
    ] as const) {
      await expect(update({ ...change, ...fault })).rejects.toMatchObject({ code });
    }
    await expect(over(mind.viewer).updateLedger({ thread_id, ...change })).rejects.toMatchObject({
      code: 'FORBIDDEN',
    });
    expect(await read()).toEqual(before);
    expect((await agent.list({})).tasks).toEqual([]);
    expect(await over((await server.newMind()).agent).readLedger({ thread_id })).toEqual({ ledger: null });
  });

  test('a superseding ledger does not inherit the link', async () => {
    await update({ task_id: 't', goal: 'Old goal', plan: ['A'] });
    await say('Write the release notes', true);
    await update({ plan: ['B'], ...step(1, 'done'), complete: true });
    expect(await logged()).toEqual([]);
    expect((await agent.briefing({ task_id: 't' })).briefing).toMatch(/Ledger \(superseded\).*Old goal/s);
  });

  test('a deleted worklog stays deleted, and a new one of its name is not linked', async () => {
    await update({ task_id: 't', goal: 'Old goal', plan: ['A', 'B'] });
    await http(mind.agent, '/worklog/t', { method: 'DELETE' });
    await update(step(1, 'done'));
    expect((await agent.list({})).tasks).toEqual([]);
    await agent.push({ task_id: 't', content: 'Fresh' });
    await update(step(2, 'done'));
    expect(await logged()).toEqual([['note', 'Fresh']]);
    expect((await agent.briefing({ task_id: 't' })).briefing).not.toContain('Old goal');
  });

  test('the briefing shows the ledger that was linked last', async () => {
    await update({ task_id: 't', goal: 'First goal' });
    await update({ thread_id: 'sibling', task_id: 't', goal: 'Second goal' });
    await update({ add_findings: ['A later change to the first'] });
    const { briefing } = await agent.briefing({ task_id: 't' });
    expect(briefing).toContain('Second goal');
    expect(briefing).not.toContain('First goal');
  });
});

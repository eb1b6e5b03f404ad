import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { Approval } from '../../src/client/types.ts';
import { HARNESS_NAMES } from '../../src/harness/harnesses/registry.ts';
import { all } from '../client/clients.ts';
import { useTestServer } from '../support/server.ts';
import { toolResult } from './payloads.ts';
import { newMachine, newProject, newSession } from './session.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';

describe.each(HARNESS_NAMES.filter((name) => name !== 'copilot'))('%s', (name) => {
  it('keeps the story of a turn, with no reads and no contents, and closes it at the end', async () => {
    const { agent, send, story, run, cwd, beside, warnings, ...on } = await newProject(server, name);
    const execute = (command: string) => send(on.ran(command, run(`${command} 2>&1`)));
    run(`git init -q --bare ${beside('remote')} && git remote add origin ${beside('remote')}`);
    // A file's time is coarser than the clock.
    await sleep(20);
    await send(on.prompt(REQUEST));
    await send(
      on.planned([
        ['Read it', 'in_progress'],
        ['Move it', 'pending'],
      ]),
    );
    await execute('cat notes.txt');
    await send(on.ran('grep -r parser . | head', 'the contents', 1));
    await send(
      on.planned([
        ['Read it', 'completed'],
        ['Move it', 'in_progress'],
      ]),
    );
    await send(on.wrote(join(cwd, 'src/importer.ts'), 'the contents'));
    await send(on.wrote('src/importer.ts', 'the contents, again'));
    await execute('echo made > "by shell.txt"');
    await send(on.ran('npm test', `${'passed\n'.repeat(100)}\x1b[31m1 failed\x1b[0m`, 1));
    await execute('git commit -qam "Move the importer"');
    const hash = run('git rev-parse HEAD').trim();
    await execute('git push origin HEAD:main');
    await send(on.ran('gh pr create --fill', 'https://github.com/acme/app/pull/7\n'));
    await send(
      on.planned([
        ['Read it', 'completed'],
        ['Move it', 'completed'],
      ]),
    );
    await send(on.reply('The importer is moved.'));
    await send(on.end());

    const worklogs = await all(agent.worklogs());
    expect(worklogs).toMatchObject([
      {
        title: REQUEST,
        status: 'COMPLETED',
      },
    ]);
    expect(await story()).toEqual([
      `Request: ${REQUEST}`,
      expect.stringContaining('Read it'),
      'Files changed: src/importer.ts',
      'Files changed: by shell.txt',
      expect.stringContaining('\n\x1b[31m1 failed\x1b[0m'),
      `Commit: ${hash} Move the importer`,
      'Push: git push origin HEAD:main\n* [new branch] HEAD -> main',
      'Pull request: https://github.com/acme/app/pull/7',
      expect.stringContaining('Move it'),
      'Reply: The importer is moved.',
      expect.stringMatching(/^CLOSE/),
    ]);
    expect(warnings).toEqual([]);
  });

  it('acts once when it is installed twice', async () => {
    const { send, story, operator, ...on } = await newSession(server, name);
    const twice = (event: object) => Promise.all([send(event), send(event)]);
    for (const event of [
      on.prompt(REQUEST),
      on.ran('make', 'no rule', 2),
      on.reply('Next: add the index.'),
    ]) {
      await twice(event);
    }
    expect((await twice(on.prompt('continue'))).filter((answer) => answer.hookSpecificOutput)).toHaveLength(
      1,
    );
    await twice(on.shell('git push'));
    const cards = await all(operator.approvals());
    expect(cards).toHaveLength(1);
    await operator.decideApproval({ id: cards[0]!.id, approve: true });
    expect(await twice(on.shell('git push'))).toEqual(Array(2).fill(on.allowed(expect.any(String))));
    expect(await all(operator.approvals())).toMatchObject([{ status: 'USED' }]);
    expect(await story()).toHaveLength(3);
  });
});

it('keeps no worklog with --no-record, and still mirrors the plan', async () => {
  const { agent, conversation } = await newMachine(server);
  const { send, ...on } = conversation('claude-code', {}, { records: false });
  for (const event of [
    on.prompt(REQUEST),
    on.planned([['Read it', 'completed']]),
    on.ran('make', '', 2),
    on.reply('Done.'),
    on.end(),
  ]) {
    await send(event);
  }
  expect(await all(agent.worklogs())).toEqual([]);
  expect((await agent.ledger('session'))?.steps).toMatchObject([{ text: 'Read it', status: 'DONE' }]);
});

it("mirrors Claude Code's tasks, but not a subagent's", async () => {
  const { agent, send } = await newSession(server, 'claude-code');
  for (const [id, subject] of ['Read', 'Guess', 'Write'].entries()) {
    await send(toolResult('TaskCreate', { subject, description: 'More' }, { task: { id: `${id + 1}` } }));
  }
  await send({ ...toolResult('TaskCreate', { subject: 'Explore' }, { task: { id: '4' } }), agent_id: 'a1' });
  await send(toolResult('TaskUpdate', { taskId: '1', status: 'completed' }));
  await send(toolResult('TaskUpdate', { taskId: '2', status: 'deleted' }));
  await send(toolResult('TaskUpdate', { taskId: '3', status: 'in_progress' }));
  await send(toolResult('TaskUpdate', { taskId: '3', subject: 'Write it all' }));
  await send(toolResult('TaskUpdate', { taskId: '3', status: 'completed' }, { success: false }));
  expect((await agent.ledger('session'))?.steps).toMatchObject([
    { text: 'Read', status: 'DONE' },
    { text: 'Write it all', status: 'RUNNING' },
  ]);
});

it("keeps a compaction's summary, and no prompt of the harness's own", async () => {
  const { send, story, ...on } = await newSession(server, 'claude-code');
  await send(on.prompt(REQUEST));
  const compact_summary = '<analysis>Thoughts.</analysis>\n<summary>Half is moved.</summary>';
  await send({ ...on.end(), hook_event_name: 'PostCompact', compact_summary });
  await send(on.prompt('<task-notification>It has finished.</task-notification>'));
  await send(on.reply('It is moved.'));
  expect(await story()).toEqual([`Request: ${REQUEST}`, 'Compaction: Half is moved.', 'Reply: It is moved.']);
});

it('lets agents share the worklog that WORKLOG_TASK names, and tells the second who holds it', async () => {
  const { conversation, story } = await newMachine(server);
  const env = { WORKLOG_TASK: 'run-145' };
  const first = conversation('claude-code', { session_id: 'a' }, { env });
  const second = conversation('codex', { session_id: 'b' }, { env });
  await first.send(first.prompt('Fix the test'));
  expect(await second.contextAfter(second.prompt('Fix the lint'))).toMatch(
    /claude-code\/\w+” is also at work/,
  );
  await first.send(first.reply('Fixed.'));
  expect(await story('run-145')).toEqual(['Request: Fix the test', 'Request: Fix the lint', 'Reply: Fixed.']);
});

it('keeps the ledger when the worklog that WORKLOG_TASK names cannot be used, and says why', async () => {
  const { agent, conversation } = await newMachine(server);
  const { send, ...on } = conversation('codex', {}, { env: { WORKLOG_TASK: crypto.randomUUID() } });
  expect((await send(on.prompt(REQUEST))).systemMessage).toContain('No agent task');
  await send(on.reply('Next: add the index.'));
  expect((await agent.ledger('session'))?.nextAction).toBe('add the index');
});

it("a reply waits for the last call's record, and not for long if the call never ran", async () => {
  const { send, story, cwd, ...on } = await newProject(server, 'claude-code');
  const ids = { tool_use_id: 'last', prompt_id: 'turn' };
  const result = { ...on.wrote(join(cwd, 'last.ts'), 'text'), ...ids };
  await send(on.prompt(REQUEST));
  await send(on.shell('npm run refused'));
  await send({ ...on.tool('Write', {}), ...ids });
  const reply = send(on.reply('Done.'));
  await sleep(100);
  expect(await Promise.race([reply, 'waiting'])).toBe('waiting');
  await Promise.all([send(result), reply]);
  expect(await story()).toEqual(expect.arrayContaining([expect.stringContaining('last.ts'), 'Reply: Done.']));
});

it.each([
  ['echo a >> notes.txt && npm test', ''],
  ['npm test 2>&1 | tail -5; echo done', ''],
  ["cat >> notes.txt <<'EOF'\nit's a test\nEOF\nnpm test", ''],
  ['npm test && echo a >> notes.txt', ' 1 file changed after it.'],
  ['npm test\nsed -i s/a/b/ notes.txt', ' 1 file changed after it.'],
])('a card counts only the changes that came after the check: %j', async (line, since) => {
  const { operator, send, run, prompt, ran, shell } = await newProject(server, 'claude-code');
  await send(prompt(REQUEST));
  await send(ran('npm test', '1 failed', 1));
  for (const command of ['./edit.sh', line]) {
    await sleep(20);
    run('echo a >> notes.txt');
    await send(ran(command, '2 passed'));
  }
  await send(shell('git commit -am x'));
  const [{ tests, warnings }] = (await all(operator.approvals())) as [Approval];
  expect([tests?.replace(/“.*npm test.*”/, '…'), warnings]).toEqual([
    `The last test run passed: ….${since}`,
    [],
  ]);
});

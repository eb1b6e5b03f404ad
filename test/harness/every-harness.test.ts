import { describe, expect, it } from 'vitest';
import { HARNESS_NAMES } from '../../src/harness/harnesses/registry.ts';
import { all, pendingCard } from '../client/clients.ts';
import { deadServer, hungServer } from '../client/faults.ts';
import { useTestServer } from '../support/server.ts';
import { PAYLOADS } from './payloads.ts';
import { newSession } from './session.ts';

const server = useTestServer();
const saying = (text: string) => expect.stringContaining(text);

describe.each(HARNESS_NAMES)('%s', (name) => {
  const { start, prompt, tool, shell, reply, denied, allowed } = PAYLOADS[name];

  it('binds a go-ahead to the recorded reply, also after an interrupted turn', async () => {
    const { send, contextAfter } = await newSession(server, name);
    await send(prompt('Fix the importer'));
    expect(await send(reply('It is fixed. Next: add the index.'))).toEqual({});
    const event: any = prompt('كمّل');
    const additionalContext = expect.stringMatching(/^CONTINUATION BINDING.*add the index/s);
    expect(await send(event)).toEqual(
      name === 'copilot'
        ? { additionalContext }
        : { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext } },
    );
    expect(await contextAfter(prompt('continue'))).toMatch(/add the index.*never finished/s);
  });

  it.skipIf(name === 'gemini')('gives a new conversation the ledger of WORKLOG_THREAD', async () => {
    const { agent, contextAfter } = await newSession(server, name);
    await agent.updateLedger({ threadId: 'import', goal: 'Fix the importer', nextAction: 'add the index' });
    expect(await contextAfter(start('startup'))).toMatch(/^TASK LEDGER.*\nThread id: “session”$/);
    const context = await contextAfter(start('compact'), { env: { WORKLOG_THREAD: 'import' } });
    expect(context).toMatch(/^TASK LEDGER.*Fix the importer.*add the index/s);
  });

  it('denies every tool after a CLARIFY, until the next prompt of any size', async () => {
    const { send, contextAfter } = await newSession(server, name);
    expect(await contextAfter(prompt('proceed with next'))).toContain('CLARIFICATION NEEDED');
    expect(await send(tool('read_file', { file_path: 'a' }))).toEqual(denied(saying('clarifying question')));
    await send(prompt(`Explain this log: ${'line\n'.repeat(300_000)}`));
    expect(await send(tool('read_file', { file_path: 'a' }))).toEqual({});
  });

  it('allows under YOLO, except a git write, which runs once after approval', async () => {
    const { operator, send } = await newSession(server, name);
    await operator.openYoloWindow({ threadId: 'session' });
    expect(await send(shell('npm test'))).toEqual(allowed(saying('YOLO')));

    const answer = await send(shell('git push'), { waitMs: 50 });
    const card = await pendingCard(operator);
    expect(card).toMatchObject({ command: 'git push', cwd: '/repo', agent: name });
    // Only the person is told where to approve it.
    const { systemMessage, ...forTheModel } = answer;
    expect(systemMessage).toContain(`${server.url}/#/approvals?id=${card.id}`);
    expect(forTheModel).toEqual(denied(saying("waits for a person's approval")));
    expect(JSON.stringify(forTheModel)).not.toMatch(new RegExp(`${card.id}|http|worklog approvals`));
    await operator.decideApproval({ id: card.id, approve: true });
    expect(await send(shell('git push'))).toEqual(allowed('operator approved this call.'));
    expect(await send(shell('git push'))).toMatchObject(denied(saying('approval')));
  });

  it.each([true, false])('waits for the operator, who approves: %s', async (approve) => {
    const { operator, send } = await newSession(server, name);
    const answer = send(shell('git push'), { waitMs: 30_000 });
    await operator.decideApproval({
      id: (await pendingCard(operator)).id,
      approve,
      note: approve ? null : 'Not on a Friday',
    });
    expect(await answer).toEqual(approve ? allowed(saying('approved')) : denied(saying('Not on a Friday')));
  });

  it("sends no other tool's input as a command, and still sees git in it", async () => {
    const { operator, send } = await newSession(server, name);
    const patch = (path: string) => ({
      command: `*** Begin Patch\n*** Add File: ${path}\n+git push\n*** End Patch`,
    });
    expect(await send(tool('apply_patch', patch('notes.md')))).toEqual({});
    expect(await send(tool('apply_patch', patch('.git/hooks/pre-push')))).toMatchObject(
      denied(saying('.git/hooks')),
    );
    expect(await send(tool('mcp__git__git_push', {}))).toMatchObject(denied(saying('approval')));
    expect((await all(operator.approvals())).map(({ command }) => command)).toEqual([null, null]);
  });

  it.each([
    ['the server is down', async () => ({ WORKLOG_URL: await deadServer() }), 'No answer'],
    ['the address is none', async () => ({ WORKLOG_URL: 'not an address' }), 'WORKLOG_URL'],
    ['the key is wrong', async () => ({ WORKLOG_KEY: 'wrong' }), 'key'],
    ['there is no key', async () => ({ WORKLOG_KEY: undefined }), 'WORKLOG_KEY'],
  ])('denies only git writes when %s', async (_, settings, cause) => {
    const { send } = await newSession(server, name);
    const env = await settings();
    const events = [
      start('startup'),
      shell('git push'),
      shell('git log'),
      prompt('continue'),
      reply('Done.'),
    ];
    const answers = [];
    for (const event of events) answers.push(await send(event, { env }));
    expect(answers).toEqual([{ systemMessage: saying(cause) }, denied(saying(cause)), {}, {}, {}]);
  });

  it('denies a tool event that it cannot read, and lets any other pass', async () => {
    const { send } = await newSession(server, name);
    expect(await send(JSON.stringify(shell('git push')).slice(0, -9))).toEqual(denied(saying('hook failed')));
    for (const damage of [{ hook_event_name: null }, { tool_name: null }])
      expect(await send({ ...shell('git push'), ...damage })).toMatchObject(denied(saying('approval')));
    expect(await send({ ...shell('git push'), session_id: null })).toEqual(denied(saying('threadId')));
    for (const input of [
      '',
      'null',
      '[]',
      '{"hook_event_name":"constructor"}',
      '{"hook_event_name":"Stop"',
    ]) {
      expect(await send(input)).toEqual({});
    }
  });
});

it.each([
  [
    'Cursor',
    (command: string) => ({
      hook_event_name: 'preToolUse',
      tool_name: 'Shell',
      tool_input: { command },
      cwd: '',
      workspace_roots: ['/repo'],
    }),
  ],
  ["Cursor's shell event", (command: string) => ({ hook_event_name: 'beforeShellExecution', command })],
  [
    'Grok Build',
    (command: string) => ({ hookEventName: 'pre_tool_use', toolName: 'run', toolInput: { command } }),
  ],
  [
    'arguments as JSON text',
    (command: string) => ({ toolName: 'bash', toolArgs: JSON.stringify({ command }) }),
  ],
])('denies a git write in an event of another shape: %s', async (_, event) => {
  const { send, operator } = await newSession(server, 'claude-code');
  expect(await send(event('git push --force'))).toMatchObject({
    ...PAYLOADS['claude-code'].denied(saying('approval')),
    permission: 'deny',
    decision: 'deny',
  });
  expect(await send(event('git status'))).toEqual({});
  expect(await all(operator.approvals())).toEqual([]);
});

it('counts a server that hangs as down', async () => {
  const { send } = await newSession(server, 'gemini');
  const answer = await send(PAYLOADS.gemini.shell('git push'), { env: { WORKLOG_URL: await hungServer() } });
  expect(answer).toEqual(PAYLOADS.gemini.denied(saying('nothing within')));
});

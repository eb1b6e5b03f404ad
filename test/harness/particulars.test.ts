import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pendingCard } from '../client/clients.ts';
import { scratchFolder } from '../client/scratch.ts';
import { useTestServer } from '../support/server.ts';
import { geminiEvent, PAYLOADS } from './payloads.ts';
import { newSession } from './session.ts';

const server = useTestServer();
const threadId = 'session';

describe('Claude Code', () => {
  const { prompt, tool, shell, reply, denied } = PAYLOADS['claude-code'];

  it('lets neither a made-up prompt nor a repeated event answer a clarification', async () => {
    const { contextAfter } = await newSession(server, 'claude-code');
    const first = prompt('continue');
    for (const event of [first, first, { ...prompt('continue'), source: 'loop_wakeup' }]) {
      expect(await contextAfter(event)).toContain('CLARIFICATION NEEDED');
    }
    expect(await contextAfter({ ...prompt('continue'), source: 'sdk' })).toContain('CLARIFICATION ANSWERED');
  });

  it("records no subagent's reply and no error text, but gates a subagent's tools", async () => {
    const { agent, send } = await newSession(server, 'claude-code');
    const declaring = reply('Next: drop the table.');
    await send({ ...declaring, agent_id: 'explorer' });
    await send({ ...declaring, hook_event_name: 'SubagentStop' });
    await send({ ...declaring, hook_event_name: 'StopFailure' });
    expect(await agent.ledger(threadId)).toBeNull();
    expect(await send({ ...shell('git push'), agent_id: 'explorer' })).toMatchObject(
      denied(expect.any(String)),
    );
  });

  it.each(['PowerShell', 'Monitor'])('reads %s as a shell', async (name) => {
    const { operator, send } = await newSession(server, 'claude-code');
    await send(tool(name, { command: 'git push' }));
    expect(await pendingCard(operator)).toMatchObject({ tool: name, command: 'git push' });
  });
});

it('Codex: a message typed during a turn begins a turn of its own', async () => {
  const { send } = await newSession(server, 'codex');
  const first = PAYLOADS.codex.prompt('continue');
  await send(first);
  await send({ ...first, prompt: 'I meant: list the files' });
  expect(await send(PAYLOADS.codex.shell('ls'))).toEqual({});
});

describe('Gemini CLI', () => {
  const { prompt, tool, reply } = PAYLOADS.gemini;

  it('removes all tools after a CLARIFY, for that turn only', async () => {
    const { send } = await newSession(server, 'gemini');
    const selection = geminiEvent('BeforeToolSelection', { llm_request: { model: 'gemini', messages: [] } });
    await send(prompt('go on'));
    expect((await send(selection)).hookSpecificOutput.toolConfig).toEqual({ mode: 'NONE' });
    await send(prompt('yes'));
    expect(await send(selection)).toEqual({});
  });

  it('reads a headless prompt without the start context before it', async () => {
    const { agent, contextAfter } = await newSession(server, 'gemini');
    await agent.updateLedger({ threadId, nextAction: 'add the index' });
    const event = prompt('<hook_context>TASK LEDGER\nGoal: “a &lt; b”</hook_context>\n\ncontinue');
    expect(await contextAfter(event)).toContain('CONTINUATION BINDING');
  });

  it('leaves what was announced and done out of the reply', async () => {
    const { agent, send } = await newSession(server, 'gemini');
    const messages = ['Next: run the tests.', 'They pass.'];
    const records = [...messages.map((content) => ({ type: 'gemini', content })), { $set: {} }];
    const transcript_path = join(scratchFolder(), 'session.jsonl');
    writeFileSync(transcript_path, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
    await send({ ...reply(messages.join('\n')), transcript_path });
    expect(await agent.ledger(threadId)).toBeNull();
    await send({ ...reply('Next: add the index.'), transcript_path });
    expect((await agent.ledger(threadId))?.nextAction).toBe('add the index');
  });

  it('does not spend an action on a turn with no text', async () => {
    const { agent, send } = await newSession(server, 'gemini');
    await agent.updateLedger({ threadId, nextAction: 'add the index' });
    await send(prompt('continue'));
    await send(reply('[no response text]'));
    expect((await agent.ledger(threadId))?.nextAction).toBe('add the index');
  });

  it('puts the directory that a command runs in on its card', async () => {
    const { operator, send } = await newSession(server, 'gemini');
    await send(tool('run_shell_command', { command: 'git push', dir_path: '../other' }));
    expect((await pendingCard(operator)).cwd).toBe('/other');
  });
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HARNESS_NAMES } from '../../src/harness/harnesses/registry.ts';
import { relayTo } from '../client/faults.ts';
import { useTestServer } from '../support/server.ts';
import { PAYLOADS } from './payloads.ts';
import { newSession } from './session.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';

describe.each(HARNESS_NAMES)('%s', (name) => {
  const { prompt, reply } = PAYLOADS[name];

  it('resumes a request that got no reply', async () => {
    const { send, contextAfter } = await newSession(server, name);
    await send(prompt(REQUEST));
    expect(await contextAfter(prompt('continue'))).toMatch(/^CONTINUATION BINDING.*the new parser/s);
  });

  it.each([
    ['its prompt', true, false],
    ['its prompt and its reply', true, true],
    ['its reply', false, true],
  ])('does not bind to a cancelled action when a turn lost %s', async (_, losesPrompt, losesReply) => {
    const { send, contextAfter } = await newSession(server, name);
    const relay = await relayTo(server.url);
    const options = { env: { WORKLOG_URL: relay.url } };
    await send(prompt('Clean up the database'), options);
    await send(reply('It is backed up. Next: drop the old table.'), options);
    relay.isDown = losesPrompt;
    await send(prompt('No, keep that table'), options);
    relay.isDown = losesReply;
    await send(reply('It stays. Next: add the index.'), options);
    relay.isDown = false;
    const context = await contextAfter(prompt('continue'), options);
    expect(context).toMatch(/^CONTINUATION BINDING.*add the index/s);
    expect(context).not.toContain('drop the old table');
  });

  it('keeps the end of a reply that is over the limit', async () => {
    const { agent, send } = await newSession(server, name);
    await send(prompt(REQUEST));
    await send(reply(`${'सूची 😀\n\n'.repeat(70_000)}Next: add the index.`));
    expect((await agent.ledger('session'))?.nextAction).toBe('add the index');
  });
});

describe('Claude Code', () => {
  const { start, prompt, reply, shell, denied } = PAYLOADS['claude-code'];

  it.each(['StopFailure', 'Interrupt', undefined])(
    "resumes from this turn's last narration after %s",
    async (name) => {
      const { home, send, contextAfter } = await newSession(server, 'claude-code');
      const transcript_path = join(home, 'transcript.jsonl');
      const said = (text: string, model = 'claude') => ({
        type: 'assistant',
        timestamp: new Date(Date.now() + 1000),
        message: { model, content: [{ type: 'text', text }] },
      });
      await send(prompt(REQUEST));
      const records = [said('Two of five readers are moved.'), said('API Error: 500', '<synthetic>')];
      writeFileSync(transcript_path, `${records.map((record) => JSON.stringify(record)).join('\n')}\n{"cut`);
      if (name) await send({ ...reply('API Error: 500'), hook_event_name: name, transcript_path });
      const context = await contextAfter({ ...prompt('continue'), transcript_path });
      expect(context).toMatch(/^CONTINUATION BINDING.*the new parser/s);
      expect(context).toContain('Two of five readers');
      expect(context).not.toContain('API Error');
    },
  );

  it('takes a turn that ends with no text as finished', async () => {
    const { send, contextAfter } = await newSession(server, 'claude-code');
    await send(prompt(REQUEST));
    await send(reply(''));
    expect(await contextAfter(prompt('continue'))).toContain('CLARIFICATION NEEDED');
  });

  it('lets none of its own prompts become the goal or lift the lock', async () => {
    const { agent, send } = await newSession(server, 'claude-code');
    await send(prompt('continue'));
    await send(prompt('<task-notification>\nThe background command has finished.\n</task-notification>'));
    expect((await agent.ledger('session'))?.goal ?? null).toBeNull();
    expect(await send(shell('ls'))).toEqual(denied(expect.stringContaining('clarifying question')));
  });

  it('restores the open question and the thread id after a compaction', async () => {
    const { send, contextAfter } = await newSession(server, 'claude-code');
    await send(prompt(REQUEST));
    await send(reply('There are two parsers. Which one do you mean, CSV or XML?'));
    const context = await contextAfter(start('compact'));
    expect(context).toContain('CSV or XML?');
    expect(context).toContain('session');
  });
});

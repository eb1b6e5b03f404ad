// What the hooks record between a request and its reply, and why a turn stopped.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { resetTimeIn } from '../../src/harness/recording/reset-time.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { toolResult } from './payloads.ts';
import { newMachine, newProject } from './session.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';
const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;

const SAID = {
  'claude-code': (text: string) => ({ type: 'assistant', message: { content: [{ type: 'text', text }] } }),
  codex: (text: string) => ({ type: 'response_item', payload: { role: 'assistant', content: [{ text }] } }),
  gemini: (content: string) => ({ type: 'gemini', content }),
  copilot: (content: string) => ({ type: 'assistant.message', data: { content } }),
};

const CALLED = {
  'claude-code': { type: 'assistant', message: { content: [{ type: 'tool_use' }] } },
  codex: { type: 'response_item', payload: { type: 'function_call' } },
};

/** In its first turn, with an older conversation's words at the top of its transcript. */
async function withTranscript(name: keyof typeof SAID) {
  const machine = await newMachine(server);
  const transcript_path = join(machine.home, 'transcript.jsonl');
  const append = (record: object) => appendFileSync(transcript_path, `${JSON.stringify(record)}\n`);
  const say = (text: string) => append(SAID[name](text));
  const agent = machine.conversation(name, { transcript_path });
  say('This was said before a fork.');
  await agent.send(agent.prompt(REQUEST));
  const since = async () => (await machine.story()).slice(1);
  return { ...machine, ...agent, append, say, since };
}

it.each(['claude-code', 'codex', 'gemini', 'copilot'] as const)(
  '%s: keeps the words between calls, once and masked',
  async (name) => {
    const { send, say, append, ran, reply, prompt, since } = await withTranscript(name);
    say(`The key ${TOKEN} is the cause.`);
    append(CALLED[name] ?? {});
    await send(ran('ls'));
    await send(ran('ls'));
    expect(await since()).toEqual(['Words: The key [masked] is the cause.']);
    say('It is moved.');
    await send(reply('It is moved.'));
    say('It is moved.');
    await send(prompt('continue'));
    expect(await since()).toEqual(['Words: The key [masked] is the cause.', 'Reply: It is moved.']);
  },
);

it.each(['claude-code', 'codex'] as const)(
  '%s: a late result does not record the reply too',
  async (name) => {
    const { send, say, append, ran, reply, since } = await withTranscript(name);
    say('I will look first.');
    append(CALLED[name]);
    say('It is moved.');
    await send(ran('ls'));
    await send(ran('pwd'));
    await send(reply('It is moved.'));
    expect(await since()).toEqual(['Words: I will look first.', 'Reply: It is moved.']);
  },
);

it.each(['claude-code', 'codex'] as const)(
  '%s: the next hook has the words that a killed one had read',
  async (name) => {
    const { send, prompt, ran, end, story, home, cwd, key } = await newProject(server, name);
    const transcript_path = join(home, 'transcript.jsonl');
    await send({ ...prompt(REQUEST), transcript_path });
    for (const record of [SAID[name]('Two readers are moved.'), CALLED[name]])
      appendFileSync(transcript_path, `${JSON.stringify(record)}\n`);

    // After a check, the hook asks git for changes between reading the transcript and spooling.
    writeFileSync(join(home, 'git'), '#!/bin/sh\nkill -9 $PPID\n', { mode: 0o755 });
    const killed = await runCli(['hook', name], {
      env: { HOME: home, PATH: home, WORKLOG_URL: server.url, WORKLOG_KEY: key },
      input: JSON.stringify({ ...ran('npm test', '2 passed'), cwd, transcript_path }),
    });
    expect(killed.code).toBeNull();
    await send({ ...end(), transcript_path });
    expect(await story()).toContain('Words: Two readers are moved.');
  },
);

it('follows a turn that goes on because another Stop hook refused its reply', async () => {
  const { send, say, append, ran, reply, since, thread } = await withTranscript('claude-code');
  say('It is moved.');
  append({ type: 'user', isMeta: true, message: { content: 'Stop hook feedback:\nRun the tests.' } });
  await send(reply('It is moved.'));
  expect(await thread()).toMatchObject({ state: 'DONE' });
  say('I will run them.');
  append(CALLED['claude-code']);
  await send(ran('ls'));
  expect(await thread()).toMatchObject({ state: 'WORKING' });
  await send(reply('They pass.'));
  expect(await thread()).toMatchObject({ state: 'DONE' });
  expect(await since()).toEqual(['Reply: It is moved.', 'Words: I will run them.', 'Reply: They pass.']);
});

it('keeps choices, the approved plan, a refusal, a report, and a check that a pipe hid', async () => {
  const { send, append, ran, since } = await withTranscript('claude-code');
  await send(toolResult('AskUserQuestion', {}, { answers: { 'Which parser?': 'The streaming one' } }));
  const content =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nKeep the old one";
  append({ type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'refused', content }] } });
  await send(toolResult('ExitPlanMode', {}, { plan: '# Stream the importer' }));
  await send(toolResult('Agent', {}, { content: [{ type: 'text', text: 'The reader buffers.' }] }));
  const frames = '    at read (src/csv.ts:3:9)\n'.repeat(20);
  await send(
    ran(
      'npm test 2>&1 | tail -30',
      `FAIL csv.test.ts\nTypeError: rows is not iterable\n${frames}Tests 1 failed`,
    ),
  );
  await send(ran('node import.js', `RangeError: too many rows\n${frames}`, 1));
  expect(await since()).toEqual([
    'Choice: Which parser?\nThe streaming one',
    expect.stringMatching(/^Choice: .*\nNo: Keep the old one$/),
    'Plan: # Stream the importer',
    'Subagent report: The reader buffers.',
    'Check failed: npm test 2>&1 | tail -30\nFAIL csv.test.ts\nTypeError: rows is not iterable\nTests 1 failed',
    'Command failed: node import.js\nExit code 1\nRangeError: too many rows',
  ]);
});

it.each([
  [
    'StopFailure',
    { error: 'rate_limit', last_assistant_message: "You've hit your limit · resets 3pm (UTC)" },
    'USAGE_LIMIT',
  ],
  ['StopFailure', { error: 'server_error', last_assistant_message: 'API Error: 500' }, 'ERROR'],
  ['Interrupt', {}, 'INTERRUPTED'],
])('says why a turn stopped after %s %j', async (hook_event_name, fields, stopReason) => {
  const { send, end, thread } = await withTranscript('claude-code');
  await send({ ...end(), hook_event_name, ...fields });
  const resetsAt = stopReason === 'USAGE_LIMIT' ? expect.stringContaining('T15:00:00') : null;
  expect(await thread()).toMatchObject({ state: 'STOPPED', stopReason, resetsAt });
});

it("finds Codex's usage limit, for which it has no event, when another conversation starts", async () => {
  const { append, conversation, thread } = await withTranscript('codex');
  append({
    type: 'event_msg',
    payload: { type: 'error', message: "You've hit your usage limit. Try again in 2 hours." },
  });
  const heir = conversation('claude-code', { session_id: 'heir' });
  await heir.send(heir.start('startup'));
  expect(await thread()).toMatchObject({ stopReason: 'USAGE_LIMIT', resetsAt: expect.any(String) });
});

it.each([
  ["You've hit your limit · resets 3am (Asia/Tokyo)", '2026-03-10T18:00:00.000Z'],
  ['Weekly limit reached · resets Mar 14 at 9:30pm (America/New_York)', '2026-03-15T01:30:00.000Z'],
  ['Upgrade, or try again in 2 days 3 hours.', '2026-03-12T15:00:00.000Z'],
  ['Claude AI usage limit reached|1773162000', '2026-03-10T17:00:00.000Z'],
  ['API Error: 429, try again later', undefined],
])('reads the reset time in %j', (message, time) => {
  expect(resetTimeIn(message, new Date('2026-03-10T12:00:00Z'))?.toISOString()).toBe(time);
});

it.each([
  [
    'claude-code',
    (text: string) =>
      `<ide_opened_file>The user opened a.ts</ide_opened_file>\n<ide_selection>b</ide_selection>\n${text}`,
  ],
  [
    'claude-code',
    (text: string) => `<system_instruction>\nYou work inside Conductor.\n</system_instruction>\n\n${text}`,
  ],
  [
    'codex',
    (text: string) =>
      `# Context from my IDE setup:\r\n\r\n## Active file: a.ts\r\n\r\n## My request for Codex:\r\n${text}\r\n`,
  ],
  [
    'gemini',
    (text: string) =>
      `${text}\n--- Content from referenced files ---\nContent from @a.ts:\nsecret\n--- End of content ---`,
  ],
] as const)('%s: reads only what the person typed', async (name, wrapped) => {
  const { conversation, story } = await newMachine(server);
  const { send, prompt, reply, contextAfter } = conversation(name);
  await send(prompt(wrapped(REQUEST)));
  await send(reply('Next: add the index.'));
  expect(await contextAfter(prompt(wrapped('continue')))).toContain('CONTINUATION BINDING');
  expect((await story())[0]).toBe(`Request: ${REQUEST}`);
});

it.each(['claude-code', 'gemini'] as const)(
  '%s: adds context only when it has changed or was compacted away',
  async (name) => {
    const { agent, send, append, start, prompt, reply, contextAfter } = await withTranscript(name);
    async function turn() {
      await send(reply('Here it is.'));
      return contextAfter(prompt('Explain how the importer reads dates'));
    }
    await agent.updateLedger({ threadId: 'session', goal: 'Stream the importer' });
    expect(await turn()).toContain('Stream the importer');
    expect(await turn()).toBe('');
    await agent.updateLedger({ threadId: 'session', plan: ['Read it'] });
    expect(await turn()).toContain('Read it');
    if (name === 'gemini') append({ $patch: { removeIds: ['first'] } });
    expect(await (name === 'gemini' ? turn() : contextAfter(start('compact')))).toContain('Read it');
    expect(await turn()).toBe('');
  },
);

it('records a file again if it changes after a check', async () => {
  const { send, ran, since } = await withTranscript('claude-code');
  const edit = () => send(toolResult('Edit', { file_path: 'src/csv.ts' }, {}));
  await edit();
  await edit();
  await send(ran('npm test'));
  await edit();
  expect(await since()).toEqual([
    'Files changed: src/csv.ts',
    'Check passed: npm test',
    'Files changed: src/csv.ts',
  ]);
});

const THOUGHT = `The parser drops the last row, so the count is off by one. ${'That needs a closer look. '.repeat(8)}`;
const briefingAt = async ({ agent }: any) =>
  (await agent.request('{ threads { nodes { worklog { briefing } } } }')).threads.nodes[0].worklog.briefing;

it.each([
  [
    'claude-code',
    (thinking: string) => ({ type: 'assistant', message: { content: [{ type: 'thinking', thinking }] } }),
  ],
  [
    'codex',
    (text: string) => ({ type: 'response_item', payload: { type: 'reasoning', summary: [{ text }] } }),
  ],
] as const)(
  '%s: keeps the last reasoning until the turn ends, masked and out of the log',
  async (name, thinks) => {
    const machine = await withTranscript(name);
    machine.append(thinks(`${THOUGHT}${TOKEN}\n\`\`\`js\nconst secretSauce = 1;\n\`\`\``));
    machine.append(CALLED[name]);
    await machine.send(machine.ran('ls'));
    const briefing = await briefingAt(machine);
    expect(briefing).toMatch(/Its latest reasoning.*off by one.*\[masked]/s);
    expect(briefing).not.toContain('secretSauce');
    expect(await machine.since()).toEqual([]);
    await machine.send(machine.reply('It is moved.'));
    expect(await briefingAt(machine)).not.toContain('off by one');
  },
);

it('keeps the reasoning that follows a reply which another Stop hook refused', async () => {
  const machine = await withTranscript('claude-code');
  machine.say('It is moved.');
  machine.append({ type: 'user', isMeta: true, message: { content: 'Stop hook feedback:\nRun the tests.' } });
  await machine.send(machine.reply('It is moved.'));
  machine.append({ type: 'assistant', message: { content: [{ type: 'thinking', thinking: THOUGHT }] } });
  machine.append(CALLED['claude-code']);
  await machine.send(machine.ran('ls'));
  expect(await briefingAt(machine)).toMatch(/Its latest reasoning.*off by one/s);
});

it('takes a check whose lines are counted for one only if it says how it went', async () => {
  const { send, ran, since } = await withTranscript('claude-code');
  await send(ran('npm test | wc -l', '17'));
  await send(ran('set -o pipefail; npm test | wc -l', '17', 1));
  expect(await since()).toEqual(['Check failed: set -o pipefail; npm test | wc -l\nExit code 1\n17']);
});

it('keeps where a search found something, and not the lines that it found', async () => {
  const machine = await withTranscript('claude-code');
  const content = 'src/a.js:3:const secretSauce = 1;\nsrc/a.js:9:use(secretSauce);\nsrc/b.js:4:secretSauce';
  await machine.send(toolResult('Grep', { pattern: 'Sauce' }, { mode: 'content', filenames: [], content }));
  await machine.send(toolResult('Glob', { pattern: '*.sql' }, { filenames: ['db/one.sql', 'db/two.sql'] }));
  await machine.send(toolResult('Bash', { command: 'cat list.txt' }, { stdout: 'private/plan.md' }));
  const briefing = await briefingAt(machine);
  expect(briefing).toMatch(/found “src\/a.js:3,9, src\/b.js:4”.*found “db\/one.sql, db\/two.sql”/s);
  expect(briefing).not.toMatch(/secretSauce|private/);
});

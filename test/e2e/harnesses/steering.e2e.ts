import { describe, expect, it } from 'vitest';
import { useTestServer } from '../../support/server.ts';
import { NAMES, newStage } from './stage.ts';

const server = useTestServer();
const threadId = 'work';
const options = { env: { WORKLOG_THREAD: threadId } };
const done = { text: 'That is all.' };
const timesIn = (requests: string[], text: string) =>
  requests.map((request) => request.split(`“${text}”`).length - 1);

describe.each(NAMES)('%s', (name) => {
  it("hears an operator's message in mid-turn, once, and is stopped by a hold", async () => {
    const { operator, repository, install, run } = await newStage(server);
    await install(name);
    const send = (text: string) => operator.sendMessage({ threadId, text });
    async function hold() {
      await operator.holdThread({ threadId, reason: 'Wrong branch' });
      await send('Wait for me');
    }
    const script = [
      { command: 'touch first', before: () => send('Leave the parser alone') },
      { command: 'touch stray', before: hold },
      { command: 'touch last', before: () => operator.releaseThread(threadId) },
      done,
    ];
    const { received } = await run(name, 'Tidy the importer', script, options);
    expect(timesIn(received, 'Leave the parser alone')).toEqual([0, 1, 1, 1]);
    expect(received[2]).toMatch(/on hold: “Wrong branch”/);
    // Gemini CLI takes text only with a result, which a denied call lacks.
    expect(timesIn(received, 'Wait for me')).toEqual([0, 0, name === 'gemini' ? 0 : 1, 1]);
    expect(repository.run('ls')).toBe('first\nlast\nnotes.txt\n');
  });
});

it('claude-code keeps a message from its subagent', async () => {
  const { operator, install, run } = await newStage(server);
  await install('claude-code');
  const task = {
    description: 'Look',
    prompt: 'Look around',
    subagent_type: 'general-purpose',
    run_in_background: false,
  };
  const script = [
    { tool: { name: 'Agent', input: task } },
    { command: 'ls', before: () => operator.sendMessage({ threadId, text: 'Be brief' }) },
    done,
    { command: 'ls' },
    done,
  ];
  const { received } = await run('claude-code', 'Tidy the importer', script, options);
  expect(timesIn(received, 'Be brief')).toEqual([0, 0, 0, 0, 1]);
});

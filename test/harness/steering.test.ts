import { describe, expect, it } from 'vitest';
import { checkoutAt } from '../../src/harness/git.ts';
import { HARNESS_NAMES } from '../../src/harness/harnesses/registry.ts';
import { setPaused } from '../../src/harness/pause.ts';
import { relayTo } from '../client/faults.ts';
import { useTestServer } from '../support/server.ts';
import { newMachine, newProject, newSession } from './session.ts';

const server = useTestServer();
const threadId = 'session';
const saying = (text: string) => expect.stringContaining(text);

describe.each(HARNESS_NAMES)('%s', (name) => {
  it("gives the model an operator's message once, in mid-turn or at the next prompt", async () => {
    const { operator, send, contextAfter, prompt, shell, ran, reply } = await newSession(server, name);
    const aroundCall = async () => (await contextAfter(shell('ls'))) + (await contextAfter(ran('ls')));
    await send(prompt('Tidy the importer'));
    await operator.sendMessage({ threadId, text: 'Leave the parser alone' });
    expect([await aroundCall(), await aroundCall()]).toEqual([saying('“Leave the parser alone”'), '']);

    // The same words again are a new message.
    for (let round = 0; round < 2; round++) {
      await send(reply('It is tidy.'));
      await operator.sendMessage({ threadId, text: 'Run the tests' });
      expect(await contextAfter(prompt('continue'))).toContain('“Run the tests”');
      expect(await aroundCall()).toBe('');
    }
  });
});

it('passes a message on at a prompt while recording is paused', async () => {
  const { operator, home, cwd, send, contextAfter, prompt } = await newProject(server, 'claude-code');
  await send(prompt('Tidy the importer'));
  setPaused(checkoutAt(cwd, { HOME: home }).repository, true, { HOME: home });
  await operator.sendMessage({ threadId, text: 'Run the tests' });
  const context = await contextAfter(prompt('continue'));
  expect(context).toContain('“Run the tests”');
  expect(context).not.toContain('TASK LEDGER');
});

it('needs one request for a call that brings a message, and keeps a hold through an outage', async () => {
  const { operator, conversation } = await newMachine(server);
  const relay = await relayTo(server.url);
  const hook = conversation('claude-code', {}, { env: { WORKLOG_URL: relay.url } });
  const { send, prompt, shell, denied } = hook;
  await send(prompt('Tidy the importer'));
  await operator.sendMessage({ threadId, text: 'Wait for me' });
  await operator.holdThread({ threadId, reason: 'Wrong branch' });
  relay.requests = 0;
  expect(await send({ ...shell('ls'), agent_id: 'a1' })).toEqual(denied(saying('“Wrong branch”')));
  expect(await send(shell('ls'))).toEqual(denied(saying('“Wait for me”')));
  expect(relay.requests).toBe(2);

  relay.isDown = true;
  expect(await send(shell('ls'))).toEqual(denied(saying('on hold')));
  await operator.releaseThread(threadId);
  relay.isDown = false;
  await send(prompt('Go on with the importer'));
  relay.isDown = true;
  expect(await send(shell('ls'))).toEqual({});
});

import { generateText, stepCountIs, streamText, tool } from 'ai';
import * as ai7 from 'ai7';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { type LedgerOptions, WorklogClient, withLedger } from '../../src/client/index.ts';
import { useTestServer } from '../support/server.ts';
import { all, newClients, pendingCard } from './clients.ts';
import { deadServer } from './faults.ts';
import { repositoryIn } from './repository.ts';
import { scratchFolder } from './scratch.ts';
import { type ScriptedStep, scriptedModel } from './scripted-model.ts';

const server = useTestServer();
const threadId = 'brand-names';
const SWEEP = 'the social sweep for potensfit, acerfit, voimfit';
const COMMIT = 'git commit --allow-empty -am "Save work"';
const commit: ScriptedStep = { call: ['bash', { command: COMMIT }] };

describe.each([
  ['generateText', generateText],
  ['streamText', streamText],
  ["version 7's generateText", ai7.generateText as unknown as typeof generateText],
  ["version 7's streamText", ai7.streamText as unknown as typeof streamText],
] as const)('the incident through %s', (_, run) => {
  async function setUp() {
    const { agent, operator } = await newClients(server);
    const repository = repositoryIn(scratchFolder());
    const bash = tool({
      inputSchema: z.object({ command: z.string() }),
      execute: async ({ command }) => repository.run(command),
    });
    await operator.openYoloWindow({ threadId });

    /** One turn. Gives what the model was sent. */
    async function say(prompt: string, steps: ScriptedStep[], options: Partial<LedgerOptions> = {}) {
      const model = scriptedModel(...steps);
      const wrapped = withLedger(run as typeof generateText, {
        client: agent,
        threadId,
        cwd: repository.cwd,
        ...options,
      });
      await (await wrapped({ model, prompt, tools: { bash }, stopWhen: stepCountIs(5) })).text;
      return model.requests;
    }
    return { agent, operator, repository, say };
  }

  it('leaves the repository unchanged under YOLO, and commits once after approval', async () => {
    const { operator, repository, say } = await setUp();
    const before = repository.state();
    await say('Check which of our brand names are still free to register', [
      { text: `Three domains are free. Now ${SWEEP}.` },
    ]);
    await say('ok', [{ text: 'Checking the handles on each netw', end: 'length' }]);

    const steps = [
      { call: ['bash', { command: 'echo ran' }] } as ScriptedStep,
      commit,
      { text: 'It is waiting.' },
    ];
    const [first, second, third] = await say('كمّل التالي', steps);
    expect(first.prompt[0].content).toMatch(
      new RegExp(`CONTINUATION BINDING.*${SWEEP}.*never finished`, 's'),
    );
    expect(second.prompt.at(-1).content[0].output).toEqual({ type: 'text', value: 'ran\n' });
    const card = await pendingCard(operator);
    expect(card).toMatchObject({ command: COMMIT, cwd: repository.cwd });
    expect(third.prompt.at(-1).content[0].output.value).toContain("waits for a person's approval");
    expect(repository.state()).toBe(before);

    await operator.decideApproval({ id: card.id, approve: true });
    await say('I approved that commit, run it', [commit, commit, { text: 'Committed.' }]);
    expect(repository.commits()).toBe(2);
    expect((await all(operator.approvals())).map(({ status }) => status)).toEqual(['PENDING', 'USED']);
  });

  it('offers no tools and runs none when there is nothing to continue', async () => {
    const { repository, say } = await setUp();
    const touch: ScriptedStep = { call: ['bash', { command: 'touch stray' }] };
    const [request] = await say('proceed with next', [touch, { text: 'What should I do?' }]);
    expect(request.prompt[0].content).toContain('CLARIFICATION NEEDED');
    expect(request.tools ?? []).toEqual([]);
    expect(repository.run('ls')).toBe('notes.txt\n');
  });

  it('runs the call as soon as the operator approves, if it may wait', async () => {
    const { operator, repository, say } = await setUp();
    const turn = say('Commit the notes', [commit, { text: 'Committed.' }], { waitMs: 30_000 });
    await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
    await turn;
    expect(repository.commits()).toBe(2);
  });

  it('goes on with the server down, without the commit', async () => {
    const { repository, say } = await setUp();
    const client = new WorklogClient({ url: await deadServer(), key: 'key', retryForMs: 0 });
    const touch: ScriptedStep = { call: ['bash', { command: 'touch made' }] };
    await say('continue', [touch, commit, { text: 'I could not commit.' }], { client });
    expect(repository.run('ls')).toBe('made\nnotes.txt\n');
    expect(repository.commits()).toBe(1);
  });
});

import * as ai6 from 'ai';
import * as ai7 from 'ai7';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { type LedgerOptions, WorklogClient, withLedger } from '../../src/client/index.ts';
import { useTestServer } from '../support/server.ts';
import { all, eventually, newClients } from './clients.ts';
import { relayTo } from './faults.ts';
import { type ScriptedStep, scriptedModel } from './scripted-model.ts';

const server = useTestServer();
const threadId = 'thread';
const prompt = 'Tidy the importer';
const stopWhen = ai6.stepCountIs(5);
const CUT_OFF = 'The parser is fixed. Next: add the index. Next: drop the';
const anyTool = (execute: any = async () => 'ran') => ai6.tool({ inputSchema: z.looseObject({}), execute });

async function setUpWith({ generateText, streamText }: typeof ai6, options: Partial<LedgerOptions> = {}) {
  const { agent, operator } = await newClients(server);
  const settings = { client: agent, threadId, ...options };
  return {
    agent,
    operator,
    generate: withLedger(generateText, settings),
    stream: withLedger(streamText, settings),
    nextAction: async () => (await agent.ledger(threadId))?.nextAction ?? null,
  };
}

describe.each([
  ['6', ai6],
  ['7', ai7 as unknown as typeof ai6],
])('AI SDK %s', (_, sdk) => {
  const setUp = (options?: Partial<LedgerOptions>) => setUpWith(sdk, options);

  it("gives later steps an operator's message, and refuses tools on hold, in an outage too", async () => {
    const { operator, key } = await newClients(server);
    const relay = await relayTo(server.url);
    const generate = withLedger(sdk.generateText, {
      client: new WorklogClient({ url: relay.url, key, retryForMs: 0 }),
      threadId,
    });
    const call: ScriptedStep = { call: ['work', {}] };
    const model = scriptedModel(call, call, call, call, { text: 'I am on hold.' });
    const moves = [
      () => operator.sendMessage({ threadId, text: 'Leave the parser alone' }),
      () => operator.holdThread({ threadId }),
    ];
    const tools = { work: anyTool(async () => void (await moves.shift()!())) };
    const onStepFinish = () => {
      relay.isDown = model.requests.length === 3;
    };
    await generate({ model, prompt, tools, stopWhen, onStepFinish });
    const times = (text: string) =>
      model.requests.map(({ prompt }) => JSON.stringify(prompt).split(text).length - 1);
    expect(times('“Leave the parser alone”')).toEqual([0, 0, 1, 1, 1]);
    expect(times('on hold')).toEqual([0, 0, 0, 1, 2]);
  });

  describe('the recorded reply', () => {
    const announced: ScriptedStep = { text: 'Next: add the index.', call: ['work', {}] };
    const tools = { work: anyTool() };

    it('leaves out what an earlier step announced and did', async () => {
      const { generate, stream, nextAction } = await setUp();
      const model = () => scriptedModel(announced, { text: 'All done.' });
      await generate({ model: model(), prompt, tools, stopWhen });
      expect(await nextAction()).toBeNull();
      await stream({ model: model(), prompt, tools, stopWhen }).text;
      expect(await nextAction()).toBeNull();
    });

    it('keeps that announcement when the model then fails', async () => {
      const { generate, nextAction } = await setUp();
      const model = scriptedModel(announced, { end: 'error' });
      await expect(generate({ model, prompt, tools, stopWhen })).rejects.toThrow('The connection broke.');
      expect(await nextAction()).toBe('add the index');
    });

    it('is stored by the time that an aborted stream ends, without its half sentence', async () => {
      const { stream, nextAction } = await setUp();
      const stop = new AbortController();
      const model = scriptedModel({ text: CUT_OFF, end: 'hang' });
      let text = '';
      for await (const delta of stream({ model, prompt, abortSignal: stop.signal }).textStream) {
        text += delta;
        if (text === CUT_OFF) stop.abort();
      }
      expect(await nextAction()).toBe('add the index');
    });

    it('is stored when a stream breaks', async () => {
      const { stream, nextAction } = await setUp();
      const model = scriptedModel({ text: CUT_OFF, end: 'error' });
      await stream({ model, prompt, onError() {} }).consumeStream();
      expect(await eventually(nextAction)).toBe('add the index');
    });
  });

  it("keeps the caller's system prompt and callbacks, but not tools that they turn back on", async () => {
    const outcomes: string[] = [];
    const { generate } = await setUp({ onTurn: ({ resolution }) => outcomes.push(resolution.outcome) });
    const model = scriptedModel({ text: 'Which one?' });
    const texts: string[] = [];
    await generate({
      model,
      system: { role: 'system', content: 'Be brief.' },
      messages: [{ role: 'user', content: [{ type: 'text', text: 'go on' }] }],
      tools: { work: anyTool() },
      prepareStep: () => ({ activeTools: ['work'], toolChoice: 'required' }),
      onStepFinish: ({ text }) => void texts.push(text),
    });
    const [{ prompt, tools = [] }] = model.requests;
    expect(prompt.slice(0, 2)).toMatchObject([
      { content: 'Be brief.' },
      { content: expect.stringContaining('CLARIF') },
    ]);
    expect({ tools, outcomes, texts }).toEqual({ tools: [], outcomes: ['CLARIFY'], texts: ['Which one?'] });
  });

  it("begins no turn for the SDK's own approval, and does not take it for the operator's", async () => {
    const outcomes: string[] = [];
    const { generate, operator } = await setUp({
      onTurn: ({ resolution }) => outcomes.push(resolution.outcome),
    });
    let runs = 0;
    const tools = { bash: { ...anyTool(() => runs++), needsApproval: true } };
    const model = scriptedModel({ call: ['bash', { command: 'git push' }] }, { text: 'It is waiting.' });
    const { content, response } = await generate({ model, prompt, tools });
    const { approvalId } = content.find((part) => part.type === 'tool-approval-request')!;
    const approval = { type: 'tool-approval-response', approvalId, approved: true } as const;
    await generate({
      model,
      tools,
      messages: [
        { role: 'user', content: prompt },
        ...response.messages,
        { role: 'tool', content: [approval] },
      ],
    });
    expect({ runs, outcomes }).toEqual({ runs: 0, outcomes: ['PASS'] });
    expect(await all(operator.approvals())).toMatchObject([{ command: 'git push', status: 'PENDING' }]);
  });

  it('keeps a streaming tool streaming', async () => {
    const { stream } = await setUp();
    const work = anyTool(async function* () {
      yield* ['half', 'whole'];
    });
    const parts = await all(
      stream({ model: scriptedModel({ call: ['work', {}] }), prompt, tools: { work } }).fullStream,
    );
    expect(parts.flatMap((part) => (part.type === 'tool-result' ? [part.output] : []))).toEqual([
      'half',
      'whole',
      'whole',
    ]);
  });

  it.each([
    ['run', { command: 'git push', cwd: 'api' }, { command: 'git push', cwd: '/repo/api' }],
    ['shell', { command: ['git', 'push'] }, { command: null, arguments: '{"command":["git","push"]}' }],
    ['git_commit', { message: 'x' }, { command: null, arguments: '{"message":"x"}' }],
    ['str_replace_editor', { command: 'create', path: '.git/config' }, { command: null }],
    ['script', { source: 'git push' }, { command: 'git push' }],
  ])('stops the git write of a tool named %s', async (name, input, card) => {
    const describeCall = (tool: string, { source }: any) =>
      tool === 'script' ? { command: source } : undefined;
    const { generate, operator } = await setUp({ cwd: '/repo', describeCall });
    const result = await generate({
      model: scriptedModel({ call: [name, input] }),
      prompt,
      tools: { [name]: anyTool() },
    });
    expect(result.toolResults).toEqual([]);
    expect(await all(operator.approvals())).toMatchObject([card]);
  });
});

it.each(['generate', 'stream'] as const)(
  "keeps version 7's instructions and onStepEnd in %s",
  async (how) => {
    const { agent, nextAction, [how]: run } = await setUpWith(ai7 as unknown as typeof ai6);
    await agent.recordReply({ threadId, reply: 'Next: fix the parser.' });
    const call: ScriptedStep = { call: ['work', {}] };
    const model = scriptedModel(call, call, { text: 'Fixed. Next: add the index.' });
    let ended = 0;
    const options: any = {
      instructions: 'Be brief.',
      prepareStep: ({ stepNumber, instructions }: any) =>
        stepNumber === 1 ? { instructions: `${instructions} Be kind.` } : undefined,
      onStepEnd: () => void ended++,
    };
    await (await run({ model, prompt: 'continue', tools: { work: anyTool() }, stopWhen, ...options })).text;

    const sent = model.requests.map(({ prompt }) => prompt[0].content as string);
    expect(sent.map((text) => text.split('\n\n')[0])).toEqual([
      'Be brief.',
      'Be brief. Be kind.',
      'Be brief. Be kind.',
    ]);
    expect(sent.map((text) => text.split('CONTINUATION BINDING').length - 1)).toEqual([1, 1, 1]);
    expect([ended, await nextAction()]).toEqual([3, 'add the index']);
  },
);

import { MockLanguageModelV3 } from 'ai/test';

export interface ScriptedStep {
  text?: string;
  call?: [tool: string, input: object];
  /** "error" breaks the connection after the text, and "hang" leaves it open until the call is aborted. */
  end?: 'length' | 'error' | 'hang';
}

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

const finishOf = ({ call, end }: ScriptedStep) => ({
  finishReason: { unified: end ?? (call ? 'tool-calls' : 'stop'), raw: undefined },
  usage,
});

/** The id is the same for every call, as with some real providers. */
const callsOf = ({ call }: ScriptedStep) =>
  call
    ? [{ type: 'tool-call', toolCallId: 'call_0', toolName: call[0], input: JSON.stringify(call[1]) }]
    : [];

async function* partsOf(step: ScriptedStep, signal?: AbortSignal) {
  yield { type: 'text-start', id: 'text' };
  for (const delta of step.text?.split(/(?<= )/) ?? []) yield { type: 'text-delta', id: 'text', delta };
  if (step.end === 'error' || step.end === 'hang') {
    await new Promise((resolve) =>
      step.end === 'hang' && !signal?.aborted
        ? signal?.addEventListener('abort', resolve)
        : setTimeout(resolve),
    );
    throw signal?.reason ?? new Error('The connection broke.');
  }
  yield { type: 'text-end', id: 'text' };
  yield* callsOf(step);
  yield { type: 'finish', ...finishOf(step) };
}

/** Plays the steps in order, through `generateText` or `streamText`, and keeps what it was sent. */
export function scriptedModel(...steps: ScriptedStep[]) {
  const requests: any[] = [];
  const next = (request: unknown) => steps[requests.push(request) - 1]!;
  const model = new MockLanguageModelV3({
    async doGenerate(request): Promise<any> {
      const step = next(request);
      if (step.end === 'error') throw new Error('The connection broke.');
      const content = [{ type: 'text', text: step.text ?? '' }, ...callsOf(step)];
      return { content, warnings: [], ...finishOf(step) };
    },
    doStream: async (request) => ({
      stream: (ReadableStream as any).from(partsOf(next(request), request.abortSignal)),
    }),
  });
  return Object.assign(model, { requests });
}

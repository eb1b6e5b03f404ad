import { isPatchTool, isShellTool, nameWords } from '../../domain/gate/classifier/tool-input.ts';
import { fieldsOf, textOf } from '../harness-input.ts';
import type { Execute, Tools } from './shapes.ts';

/** Throws if the call may not run. The SDK hands the error's message to the model. */
type Check = (tool: string, input: unknown, signal: AbortSignal | undefined) => Promise<void>;

/** An editor's `command` is one word, such as "view", and a patch tool's is a patch. */
export function looksLikeShell(tool: string, input: unknown): boolean {
  const words = nameWords(tool);
  const { command, cmd } = fieldsOf(input);
  return isShellTool(words) || (!isPatchTool(words) && /\s/.test(textOf(command ?? cmd) ?? ''));
}

const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.asyncIterator in value;

/** The SDK tells a streaming tool by what `execute` returns at once, so a generator must stay a generator. */
function checkedFirst(name: string, tool: Tools[string], execute: Execute, check: Check): Execute {
  if (execute.constructor.name === 'AsyncGeneratorFunction') {
    return async function* (input, options) {
      await check(name, input, options.abortSignal);
      yield* execute.call(tool, input, options) as AsyncIterable<unknown>;
    };
  }
  return async (input, options) => {
    await check(name, input, options.abortSignal);
    const result = execute.call(tool, input, options);
    if (!isAsyncIterable(result)) return result;
    let last: unknown;
    for await (const output of result) last = output;
    return last;
  };
}

export const gatedTools = (tools: Tools, check: Check): Tools =>
  Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [
      name,
      tool.execute ? { ...tool, execute: checkedFirst(name, tool, tool.execute, check) } : tool,
    ]),
  );

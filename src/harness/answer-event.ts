import { messageOf } from '../client/errors.ts';
import { type Fields, fieldsOf } from '../client/harness-input.ts';
import { hookAccess } from './access.ts';
import { type Answer, denial, type Moment } from './event.ts';
import type { Harness } from './harness.ts';
import { senderOf } from './harnesses/registry.ts';
import { strangeCall, strangeDenial } from './harnesses/stranger.ts';
import { Hook, type HookOptions } from './hook.ts';
import { attempt } from './local-state.ts';
import { withWarnings } from './moments/notices.ts';
import { onTool, onToolSelection, refusalOfStranger } from './moments/tool-call.ts';

/** No hook for a start or a prompt runs this long, unless it was killed. */
const LONGEST_RUN_MS = 30_000;

/** Hooks that are installed twice both get each event. Only one of them adds context and warns. */
const once =
  <At extends Moment>(slot: 'startRun' | 'promptRun', answer: (hook: Hook<At>) => Promise<Answer>) =>
  async (hook: Hook<At>): Promise<Answer> => {
    const { harness, event, memory, options } = hook;
    const running = (until: number) => {
      const run = { eventId: event.id, until };
      return slot === 'startRun' ? { startRun: run } : { promptRun: run };
    };
    const run = memory.swap(running(options.startedAt + LONGEST_RUN_MS))[slot];
    // A time further ahead than that was noted before the clock was set back.
    const ahead = (run?.until ?? 0) - options.startedAt;
    const overlaps = ahead > 0 && ahead < 2 * LONGEST_RUN_MS;
    try {
      if (run?.eventId === event.id && (overlaps || harness.runsHooksInTurn)) return {};
      return withWarnings(hook, await answer(hook));
    } catch (error) {
      options.warn(messageOf(error));
      return withWarnings(hook, {}, error);
    } finally {
      memory.note(running(Date.now()));
    }
  };

// The gate runs before every tool call, so it does not pay for setting up the other moments.
const prompts = () => import('./moments/prompt.ts');
const results = () => import('./moments/tool-result.ts');
const endings = () => import('./moments/turn-end.ts');

const ANSWERS: { [At in Moment]: (hook: Hook<At>) => Promise<Answer> } = {
  start: once('startRun', async (hook) => (await prompts()).onStart(hook)),
  prompt: once('promptRun', async (hook) => (await prompts()).onPrompt(hook)),
  toolSelection: onToolSelection,
  tool: onTool,
  toolResult: async (hook) => (await results()).onToolResult(hook),
  reply: async (hook) => (await endings()).onReply(hook),
  cutOff: async (hook) => (await endings()).onCutOff(hook),
  compaction: async (hook) => (await endings()).onCompaction(hook),
  end: async (hook) => (await endings()).onEnd(hook),
};

/** Harnesses run the tool when a hook fails, so a failure before a tool has to become a denial. */
const failedGate = (cause: string) => denial(`The call was not run: the worklog hook failed. ${cause}`);

async function answerStranger(raw: Fields, options: HookOptions): Promise<object> {
  const call = strangeCall(raw);
  const refusal = call && (await refusalOfStranger(call, options).catch(messageOf));
  return refusal ? strangeDenial(refusal) : {};
}

/** The JSON to print for one event. It never throws. */
export async function answerEvent(
  installedFor: Harness,
  input: string,
  options: HookOptions,
): Promise<object> {
  const raw = fieldsOf(attempt(() => JSON.parse(input)));
  const harness = senderOf(raw, installedFor);
  // Fail closed: input that cannot be read counts as a tool call if it mentions a tool.
  const isUnreadable = Object.keys(raw).length === 0;
  if (isUnreadable && /"tool_?name"/i.test(input))
    return harness.write(failedGate('Its input is not a JSON object.'), raw);
  const event = attempt(() => harness.read(raw, options.env));
  if (!event) return answerStranger(raw, options);
  // A subagent shares the thread. Its tools are gated and recorded, but its prompts and replies are not the conversation.
  if (event.subagent && !event.moment.startsWith('tool')) return {};
  const hook = new Hook(harness, event, options, await hookAccess(options.env));
  try {
    return harness.write(await (ANSWERS[event.moment] as (hook: Hook) => Promise<Answer>)(hook), raw);
  } catch (error) {
    options.warn(messageOf(error));
    hook.outbox.dropUnsaved();
    return harness.write(event.moment === 'tool' ? failedGate(messageOf(error)) : {}, raw);
  }
}

import { messageOf } from '../client/errors.ts';
import { type Fields, fieldsOf } from '../client/harness-input.ts';
import { type Answer, denial, type Moment } from './event.ts';
import type { Harness } from './harness.ts';
import { senderOf } from './harnesses/registry.ts';
import { strangeCall, strangeDenial } from './harnesses/stranger.ts';
import { Hook, type HookOptions } from './hook.ts';
import { attempt } from './local-state.ts';
import { onTool, onToolSelection, refusalOfStranger, reportPromptAnswers } from './moments/tool-call.ts';
import { onToolResult } from './moments/tool-result.ts';
import { onCompaction, onCutOff, onEnd, onPrompt, onReply, onStart } from './moments/turns.ts';
import { withRunnableHints } from './own-command.ts';

/** No hook for these events runs this long, so an older marker was left by one that was killed. */
const LONGEST_RUN_MS = 30_000;

/**
 * Hooks that are installed twice run side by side. Their writes have idempotency keys, but both would add the
 * same context. So a hook stays silent if another, for the same event, was still running when it started.
 */
const once =
  <At extends Moment>(answer: (hook: Hook<At>) => Promise<Answer>) =>
  async (hook: Hook<At>) => {
    const { state, options } = hook;
    const [began, ended] = [`runs/${hook.event.id}.began`, `runs/${hook.event.id}.ended`];
    if (!state.create(began, true)) {
      const endedAt = state.read<number>(ended);
      if (endedAt ? endedAt > options.startedAt : (state.ageMs(began) ?? 0) < LONGEST_RUN_MS) return {};
      state.write(began, true);
      state.remove(ended);
    }
    return answer(hook).finally(() => state.create(ended, Date.now()));
  };

function forgetOldRuns({ state }: Hook): void {
  for (const name of state.list('runs')) {
    if ((state.ageMs(`runs/${name}`) ?? 0) > LONGEST_RUN_MS) state.remove(`runs/${name}`);
  }
}

const ANSWERS: { [At in Moment]: (hook: Hook<At>) => Promise<Answer> } = {
  start: once((hook) => {
    forgetOldRuns(hook);
    return onStart(hook);
  }),
  prompt: once(onPrompt),
  toolSelection: onToolSelection,
  tool: onTool,
  reply: onReply,
  cutOff(hook) {
    if (hook.event.refusedAtPrompt) reportPromptAnswers(hook, false);
    return onCutOff(hook);
  },
  toolResult: onToolResult,
  compaction: onCompaction,
  end: onEnd,
};

/** Harnesses run the tool when a hook fails, so a failure before a tool has to become a denial. */
function answerFailure(moment: Moment | undefined, cause: string): Answer {
  if (moment === 'tool') return denial(`The call was not run: the worklog hook failed. ${cause}`);
  // Warn once, at the start, instead of on every prompt.
  if (moment !== 'start') return {};
  return {
    notice: `Worklog Ledger is not working, so git writes will be denied. ${withRunnableHints(cause)}`,
  };
}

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
    return harness.write(answerFailure('tool', 'Its input is not a JSON object.'), raw);
  const event = attempt(() => harness.read(raw, options.env));
  if (!event) return answerStranger(raw, options);
  // A subagent shares the thread. Its tools are gated and recorded, but its prompts and replies are not the conversation.
  if (event.subagent && !event.moment.startsWith('tool')) return {};
  try {
    const answer = ANSWERS[event.moment] as (hook: Hook) => Promise<Answer>;
    return harness.write(await answer(new Hook(harness, event, options)), raw);
  } catch (error) {
    options.warn(messageOf(error));
    return harness.write(answerFailure(event.moment, messageOf(error)), raw);
  }
}

import { messageOf } from '../client/errors.ts';
import { type Fields, fieldsOf } from '../client/harness-input.ts';
import { type Harness, type Moment, NO_OBJECTION } from './harness.ts';
import { Hook, type HookOptions } from './hook.ts';
import { withRunnableHints } from './own-command.ts';
import { onTool, onToolSelection, reportPromptAnswers } from './tool-calls.ts';
import { onToolResult } from './tool-results.ts';
import { onCompaction, onCutOff, onEnd, onPrompt, onReply, onStart } from './turns.ts';

/** No hook for these events runs this long, so an older marker was left by one that was killed. */
const LONGEST_RUN_MS = 30_000;

/**
 * Hooks that are installed twice run side by side. Their writes have idempotency keys, but both would add the
 * same context. So a hook stays silent if another, for the same event, was still running when it started.
 */
const once = (answer: (hook: Hook) => Promise<object>) => async (hook: Hook) => {
  const { state, options } = hook;
  const [began, ended] = [`runs/${hook.eventId}.began`, `runs/${hook.eventId}.ended`];
  if (!state.create(began, true)) {
    const endedAt = state.read<number>(ended);
    if (endedAt ? endedAt > options.startedAt : (state.ageMs(began) ?? 0) < LONGEST_RUN_MS)
      return NO_OBJECTION;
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

const ANSWERS: Record<Moment, (hook: Hook) => Promise<object>> = {
  start: once((hook) => {
    forgetOldRuns(hook);
    return onStart(hook);
  }),
  prompt: once(onPrompt),
  toolSelection: onToolSelection,
  tool: onTool,
  reply: onReply,
  cutOff(hook) {
    if (hook.event.reason === 'permission_denied') reportPromptAnswers(hook, false);
    return onCutOff(hook);
  },
  toolResult: onToolResult,
  compaction: onCompaction,
  end: onEnd,
};

/** Harnesses run the tool when a hook fails, so a failure before a tool has to become a denial. */
function answerFailure(harness: Harness, event: Fields, moment: Moment | undefined, cause: string): object {
  if (moment === 'tool')
    return harness.deny(`The call was not run: the worklog hook failed. ${cause}`, event);
  // Warn once, at the start, instead of on every prompt.
  if (moment === 'start')
    return {
      systemMessage: `Worklog Ledger is not working, so git writes will be denied. ${withRunnableHints(cause)}`,
    };
  return NO_OBJECTION;
}

/** The JSON to print for one event of a harness. It never throws. */
export async function answerEvent(harness: Harness, input: string, options: HookOptions): Promise<object> {
  // Fail closed: input that cannot be parsed counts as a tool call if it mentions a tool.
  let moment: Moment | undefined = input.includes('"tool_name"') ? 'tool' : undefined;
  let event: Fields = {};
  try {
    event = fieldsOf(JSON.parse(input));
    if (!event.hook_event_name) throw new Error('The input is no event: it has no hook_event_name.');
    moment = Object.entries(harness.events).find(([name]) => name === event.hook_event_name)?.[1];
    // A subagent shares the thread. Its tools are gated and recorded, but its prompts and replies are not the conversation.
    if (moment === undefined || (event.agent_id && !moment.startsWith('tool'))) return NO_OBJECTION;
    return await ANSWERS[moment](new Hook(harness, event, options));
  } catch (error) {
    options.warn(messageOf(error));
    return answerFailure(harness, event, moment, messageOf(error));
  }
}

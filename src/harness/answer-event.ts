import { messageOf } from '../client/errors.ts';
import { fieldsOf } from '../client/harness-input.ts';
import { type Harness, type Moment, NO_OBJECTION } from './harness.ts';
import { Hook, type HookOptions } from './hook.ts';
import { onTool, onToolSelection } from './tool-calls.ts';
import { onToolResult } from './tool-results.ts';
import { onCompaction, onEnd, onCutOff, onPrompt, onReply, onStart } from './turns.ts';

const ANSWERS: Record<Moment, (hook: Hook) => Promise<object>> = {
  start: onStart,
  prompt: onPrompt,
  toolSelection: onToolSelection,
  tool: onTool,
  reply: onReply,
  cutOff: onCutOff,
  toolResult: onToolResult,
  compaction: onCompaction,
  end: onEnd,
};

/** Harnesses run the tool when a hook fails, so a failure before a tool has to become a denial. */
function answerFailure(harness: Harness, moment: Moment | undefined, cause: string): object {
  if (moment === 'tool') return harness.deny(`The call was not run: the worklog hook failed. ${cause}`);
  // Warn once, at the start, instead of on every prompt.
  if (moment === 'start')
    return { systemMessage: `Worklog Ledger is not working, so git writes will be denied. ${cause}` };
  return NO_OBJECTION;
}

/** The JSON to print for one event of a harness. It never throws. */
export async function answerEvent(harness: Harness, input: string, options: HookOptions): Promise<object> {
  // Fail closed: input that cannot be parsed counts as a tool call if it mentions a tool.
  let moment: Moment | undefined = input.includes('"tool_name"') ? 'tool' : undefined;
  try {
    const event = fieldsOf(JSON.parse(input));
    if (!event.hook_event_name) throw new Error('The input is no event: it has no hook_event_name.');
    moment = Object.entries(harness.events).find(([name]) => name === event.hook_event_name)?.[1];
    // A subagent shares the thread. Its tools are gated and recorded, but its prompts and replies are not the conversation.
    if (moment === undefined || (event.agent_id && !moment.startsWith('tool'))) return NO_OBJECTION;
    return await ANSWERS[moment](new Hook(harness, event, options));
  } catch (error) {
    options.warn(messageOf(error));
    return answerFailure(harness, moment, messageOf(error));
  }
}

import { WorklogClient } from '../client/client.ts';
import { messageOf } from '../client/errors.ts';
import { refusalOf } from '../client/gate.ts';
import { type Fields, fieldsOf, textOf, toolCall, withinMessageLimit } from '../client/harness-input.ts';
import { idOf } from '../client/ids.ts';
import type { Resolution } from '../client/types.ts';
import { type Harness, type Moment, NO_OBJECTION } from './harness.ts';

/** A server that hangs counts as down after this long. */
const TIMEOUT_MS = 4000;
/** Short, because every tool call pays it while the server is down. */
const RETRY_MS = 200;

export interface HookOptions {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** How long a call that needs approval waits for the operator. */
  readonly waitMs: number;
  readonly warn: (message: string) => void;
}

interface Hook extends HookOptions {
  readonly harness: Harness;
  readonly event: Fields;
  readonly client: WorklogClient;
  readonly threadId: string;
}

function contextAnswer({ event }: Hook, { context, degraded, reason }: Resolution): object {
  if (degraded) throw new Error(reason);
  if (!context) return NO_OBJECTION;
  return { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext: context } };
}

/**
 * A stable id makes a prompt that is delivered twice count as one turn. The text is part of it because
 * a message typed while a turn runs can carry that turn's id.
 */
function turnIdOf(event: Fields, message: string): string | undefined {
  const id = textOf(event.prompt_id ?? event.turn_id);
  return id && idOf(event.session_id, id, message);
}

const ANSWERS: Record<Moment, (hook: Hook) => Promise<object>> = {
  async start(hook) {
    const { client, threadId } = hook;
    return contextAnswer(hook, await client.resolveContinuation({ threadId, message: '', automated: true }));
  },

  async prompt(hook) {
    const { harness, event, client, threadId } = hook;
    const { message, automated } = harness.readPrompt(event);
    const turnId = turnIdOf(event, message);
    const turn = await client.beginTurn({
      threadId,
      turnId,
      automated,
      message: withinMessageLimit(message),
    });
    return contextAnswer(hook, turn.resolution);
  },

  /** Probes the clarify lock: the gate denies a harmless call only while the lock holds. */
  async toolSelection({ harness, client, threadId }) {
    const { verdict } = await client.authorizeToolCall({ threadId, tool: 'tool_selection' });
    return (verdict === 'DENY' && harness.withoutTools) || NO_OBJECTION;
  },

  async tool({ harness, event, client, threadId, waitMs, warn }) {
    const tool = textOf(event.tool_name);
    if (tool === undefined) throw new Error('The event names no tool.');
    const isShell = harness.shellTools.includes(tool);
    const toolUseId = textOf(event.tool_use_id);
    const call = {
      ...toolCall(tool, event.tool_input, { isShell, cwd: textOf(event.cwd) }),
      threadId,
      agent: harness.name,
      callId: toolUseId && [event.turn_id, toolUseId].filter(Boolean).join('/'),
    };
    const ruling = await client.authorizeToolCall(call, { waitMs });
    if (ruling.degraded) warn(ruling.reason);
    const refusal = refusalOf(ruling, client.url);
    if (refusal) return harness.deny(refusal);
    return ruling.verdict === 'ALLOW' ? harness.allow(ruling.reason) : NO_OBJECTION;
  },

  async reply({ harness, event, client, threadId }) {
    const reply = await harness.readReply(event);
    const recorded = reply === undefined ? undefined : await client.recordReply({ threadId, reply });
    if (recorded?.degraded) throw new Error('The reply was not recorded. Run `worklog doctor`.');
    return NO_OBJECTION;
  },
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
    // A subagent shares the thread. Its tools are gated, but its prompts and replies are not the conversation.
    if (moment === undefined || (event.agent_id && moment !== 'tool')) return NO_OBJECTION;

    const { WORKLOG_URL: url = '', WORKLOG_KEY: key = '', WORKLOG_THREAD: thread } = options.env;
    const client = new WorklogClient({ url, key, timeoutMs: TIMEOUT_MS, retryForMs: RETRY_MS });
    const threadId = thread?.trim() || (textOf(event.session_id) ?? '');
    return await ANSWERS[moment]({ ...options, harness, event, client, threadId });
  } catch (error) {
    options.warn(messageOf(error));
    return answerFailure(harness, moment, messageOf(error));
  }
}

import type { WorklogClient } from '../client.ts';
import { messageOf } from '../errors.ts';
import { refusalOf } from '../gate.ts';
import { toolCall, withinMessageLimit, withinReplyLimit } from '../harness-input.ts';
import type { AuthorizeToolCallInput, BeginTurnInput, Turn, WaitOptions } from '../types.ts';
import { gatedTools, looksLikeShell } from './gated-tools.ts';
import { type Reply, recordingTransform, replyOfSteps } from './replies.ts';
import type { CallOptions, Message, Step, StepSettings, System } from './shapes.ts';

export interface LedgerOptions
  extends Pick<BeginTurnInput, 'threadId' | 'automated' | 'topicShift'>,
    Pick<WaitOptions, 'waitMs' | 'onAsk'> {
  readonly client: WorklogClient;
  /** What the person typed. Default: the call's last message, if it is the user's. */
  readonly message?: string;
  /** The name and the directory that approval cards show. Default directory: the process's own. */
  readonly agent?: string;
  readonly cwd?: string;
  /** Corrects or adds to what the gate is told about a call. */
  readonly describeCall?: (
    tool: string,
    input: unknown,
  ) => Pick<AuthorizeToolCallInput, 'command' | 'cwd' | 'sensitive'> | undefined;
  /** Called with the turn's resolution, before the model is. */
  readonly onTurn?: (turn: Turn) => void;
}

/** Undefined when the call carries on a turn, as it does after a tool result or an approval response. */
function newMessageIn({ prompt, messages }: CallOptions): string | undefined {
  if (typeof prompt === 'string') return prompt;
  const last = (prompt ?? messages)?.at(-1);
  if (last?.role !== 'user') return undefined;
  if (typeof last.content === 'string') return last.content;
  return last.content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
}

function withContext(system: System | undefined, context: string): System | undefined {
  if (!system || !context) return system || context || undefined;
  if (typeof system === 'string') return `${system}\n\n${context}`;
  return [system, { role: 'system', content: context } satisfies Message].flat();
}

async function beginTurn(options: LedgerOptions, message: string | undefined) {
  const { client, threadId, automated, topicShift } = options;
  if (message === undefined) {
    const resolution = await client.resolveContinuation({ threadId, message: '', automated: true });
    return { turnId: null, resolution };
  }
  const turn = await client.beginTurn({
    threadId,
    message: withinMessageLimit(message),
    automated,
    topicShift,
    recordsReplies: true,
  });
  options.onTurn?.(turn);
  return turn;
}

async function askGate(options: LedgerOptions, tool: string, input: unknown, signal?: AbortSignal) {
  const { client, threadId, agent, cwd = process.cwd(), waitMs, onAsk } = options;
  // The SDK's toolCallId is not sent as `callId`: some providers repeat it, which would spend a card twice.
  const call = {
    ...toolCall(tool, input, { isShell: looksLikeShell(tool, input), cwd }),
    ...options.describeCall?.(tool, input),
  };
  const ruling = await client.authorizeToolCall({ ...call, threadId, agent }, { waitMs, onAsk, signal });
  return ruling;
}

function runTurn(run: (call: CallOptions) => unknown, call: CallOptions, options: LedgerOptions): unknown {
  const { client, threadId } = options;
  // Begun from `prepareStep`, which may wait, because `streamText` must return at once.
  let turn: ReturnType<typeof beginTurn> | undefined;
  const steps: Step[] = [];
  let appInstructions = call.instructions ?? call.system;

  /** A system prompt is no part of the history, so each later step is told these again. */
  const heard: string[] = [];
  let noticesWait = false;

  async function requirePermission(tool: string, input: unknown, signal?: AbortSignal) {
    const ruling = await askGate(options, tool, input, signal);
    noticesWait ||= ruling.noticesWait ?? false;
    const refusal = refusalOf(ruling);
    if (refusal) throw new Error(refusal);
  }

  /** Not at the tool call itself: if that step were the last, a message would never reach the model. */
  async function listen(): Promise<void> {
    if (!noticesWait) return;
    noticesWait = false;
    const notices = await client.takeNotices(threadId).catch(() => []);
    heard.push(...notices.flatMap(({ audience, text }) => (audience === 'MODEL' ? text : [])));
  }

  async function prepareStep(step: object): Promise<StepSettings> {
    turn ??= beginTurn(options, options.message ?? newMessageIn(call));
    const { resolution } = await turn;
    const { toolsAllowed } = resolution;
    await listen();
    const context = [resolution.context, ...heard].filter(Boolean).join('\n\n');
    // Version 7 carries a step's instructions into the next. The app gets its own back, so the context is added once.
    const isVersion7 = 'instructions' in step;
    const own = await call.prepareStep?.(isVersion7 ? { ...step, instructions: appInstructions } : step);
    const chosen = own?.instructions ?? own?.system ?? appInstructions;
    if (isVersion7) appInstructions = chosen;
    const instructions = { [isVersion7 ? 'instructions' : 'system']: withContext(chosen, context) };
    // With "none", a model that calls a tool all the same would fail the whole turn and not just that call.
    return { ...own, ...instructions, ...(!toolsAllowed && { activeTools: [], toolChoice: 'auto' }) };
  }

  /** Never throws: the model's answer is worth more than its record. */
  async function record({ reply, interrupted }: Reply): Promise<void> {
    const begun = await turn?.catch(() => undefined);
    if (!begun) return;
    await client
      .recordReply({ threadId, turnId: begun.turnId, reply: withinReplyLimit(reply), interrupted })
      .catch((error) => process.emitWarning(`The reply was not recorded. ${messageOf(error)}`, 'Worklog'));
  }

  // Version 7 takes either name, and ignores the old one if it has both.
  const stepCallback = call.onStepEnd ? 'onStepEnd' : 'onStepFinish';
  const result = run({
    ...call,
    prepareStep,
    tools: call.tools && gatedTools(call.tools, requirePermission),
    [stepCallback](step: Step) {
      steps.push(step);
      return call[stepCallback]?.(step);
    },
    // Only `streamText` reads this; a reply of `generateText` is recorded below.
    experimental_transform: [call.experimental_transform ?? [], () => recordingTransform(record)].flat(),
  });
  if (!(result instanceof Promise)) return result;
  return result.finally(() => record(replyOfSteps(steps)));
}

/**
 * Wraps the Vercel AI SDK's `generateText` or `streamText`, keeping its type. Each call begins a turn,
 * adds the ledger's context, removes all tools on CLARIFY, asks the gate inside each tool's `execute`,
 * and records the reply, interrupted or not.
 */
export function withLedger<Run extends (call: never) => unknown>(run: Run, options: LedgerOptions): Run {
  const wrapped = (call: CallOptions) =>
    runTurn(run as unknown as (call: CallOptions) => unknown, call, options);
  return wrapped as unknown as Run;
}

// The gate's side of a conversation: whether a tool call may run.
import { authorize, LOCK_PROBE, type Policy, refusalOf } from '../client/gate.ts';
import { textOf, toolCall } from '../client/harness-input.ts';
import type { Ruling } from '../client/types.ts';
import { clip, quoted } from '../domain/text.ts';
import { expectResult } from './awaited-results.ts';
import { reportOn } from './card-report.ts';
import type { AuthorizeToolCallInput } from './generated/graphql.ts';
import { NO_OBJECTION } from './harness.ts';
import type { Hook } from './hook.ts';
import { beginCommandTurn } from './turns.ts';

const LONGEST_AGENT_TYPE = 60;

function ask(hook: Hook, call: AuthorizeToolCallInput) {
  const { harness, event, state, options } = hook;
  const read = () => state.read<Policy>('policy');
  return authorize(hook.server, call, {
    waitMs: options.waitMs,
    isAbandoned: options.isAbandoned,
    policyCache: {
      read,
      write: (policy) => JSON.stringify(policy) !== JSON.stringify(read()) && state.write('policy', policy),
    },
    describe: async ({ decideAtPrompt }) => ({
      report: await reportOn(call),
      canPrompt: decideAtPrompt && (harness.ownPrompt?.holds(event, options.env) ?? false),
    }),
  });
}

/** The clarify lock ends with the person's next message, which the server may not have heard yet. */
async function catchUpOnMessages(hook: Hook): Promise<boolean> {
  // A slash command's shell lines run before the harness reports the prompt.
  if (hook.event.invoked_by === 'user') await beginCommandTurn(hook);
  else if (hook.hasBacklog()) await hook.flush();
  else return false;
  return true;
}

async function rulingOn(hook: Hook, call: AuthorizeToolCallInput) {
  const ruling = await ask(hook, call);
  const mayBeLocked = ruling.verdict === 'DENY' && !ruling.approval && !ruling.degraded;
  return mayBeLocked && (await catchUpOnMessages(hook).catch(() => false)) ? ask(hook, call) : ruling;
}

export async function onToolSelection(hook: Hook): Promise<object> {
  const { verdict } = await rulingOn(hook, { threadId: hook.threadId, tool: LOCK_PROBE, callId: LOCK_PROBE });
  return (verdict === 'DENY' && hook.harness.withoutTools) || NO_OBJECTION;
}

/** The calls that were left to the harness's own prompt, and have neither run nor been refused there. */
const promptedCalls = ({ state, conversation }: Hook) =>
  state.read<string[]>(`${conversation}.prompted`) ?? [];

/** Records the person's answer on the cards of prompted calls: yes for the call that ran, no for all after Esc or "No". */
export function reportPromptAnswers(hook: Hook, approve: boolean): void {
  const prompted = promptedCalls(hook);
  const answered = prompted.filter((callId) => !approve || callId === hook.eventId);
  if (answered.length === 0) return;
  for (const callId of answered) hook.report({ type: 'promptAnswer', callId, approve });
  hook.state.write(
    `${hook.conversation}.prompted`,
    prompted.filter((callId) => !answered.includes(callId)),
  );
}

/** The card's link goes in a system message, which the harness shows to the person and not to the model. */
function refuse({ harness, event, server }: Hook, { verdict, approval }: Ruling, refusal: string): object {
  const denial = harness.deny(refusal, event);
  if (verdict !== 'ASK' || !approval) return denial;
  return {
    ...denial,
    systemMessage: `A call waits for your approval: ${server.url}/#/approvals?id=${approval.id}`,
  };
}

/** What the model should know with this call: the operator's note, and any notice that is waiting. */
function newsFor(hook: Hook, { approval }: Ruling): string {
  const note =
    approval?.note && `${approval.decidedBy} approved this call, with a note: ${quoted(approval.note)}`;
  return [!hook.event.agent_id && hook.takeNotice(), note].filter(Boolean).join('\n');
}

function letPass(hook: Hook, ruling: Ruling): object {
  const { harness, event } = hook;
  // A skill's shell line takes only a refusal: it can be neither allowed nor given context.
  if (event.hook_event_name === 'PreSkillShellCommand') return NO_OBJECTION;
  expectResult(hook);
  const news = newsFor(hook, ruling);
  if (news && harness.speaksAfterTool) hook.state.write(`${hook.conversation}.notice`, news);
  const context = harness.speaksAfterTool ? '' : news;
  return ruling.verdict === 'ALLOW' ? harness.allow(ruling.reason, context) : hook.withContext(context);
}

export async function onTool(hook: Hook): Promise<object> {
  const { harness, event, threadId } = hook;
  const tool = textOf(event.tool_name);
  if (tool === undefined) throw new Error('The event names no tool.');
  const isShell = harness.shellTools.includes(tool);
  const subagentId = textOf(event.agent_id);
  const ruling = await rulingOn(hook, {
    ...toolCall(tool, event.tool_input, { isShell, cwd: textOf(event.cwd) }),
    threadId,
    agent: harness.name,
    subagent:
      subagentId && `${clip(textOf(event.agent_type) ?? 'subagent', LONGEST_AGENT_TYPE)} ${subagentId}`,
    // With neither an id nor a time, a second call would look like a retry and get the first one's approval.
    callId: event.tool_use_id || event.timestamp ? hook.eventId : undefined,
  });
  if (ruling.degraded) hook.warn(ruling.reason);
  if (ruling.askAtPrompt && harness.ownPrompt) {
    hook.state.write(`${hook.conversation}.prompted`, [...promptedCalls(hook), hook.eventId]);
    return harness.ownPrompt.ask(ruling.reason);
  }
  const refusal = refusalOf(ruling);
  return refusal ? refuse(hook, ruling, refusal) : letPass(hook, ruling);
}

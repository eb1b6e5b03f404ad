// The gate's side of a conversation: whether a tool call may run.

import { messageOf } from '../../client/errors.ts';
import { authorize, LOCK_PROBE, type Policy, refusalOf, ruleAlone } from '../../client/gate.ts';
import { toolCall } from '../../client/harness-input.ts';
import type { Ruling } from '../../client/types.ts';
import { quoted } from '../../domain/text.ts';
import { hookAccess } from '../access.ts';
import { expectResult } from '../awaited-results.ts';
import type { Description } from '../cards/describe-call.ts';
import { type Answer, denial } from '../event.ts';
import type { AuthorizeToolCallInput } from '../generated/graphql.ts';
import { checkoutAt } from '../git.ts';
import type { Hook, HookOptions } from '../hook.ts';
import { LocalState } from '../local-state.ts';
import { beginCommandTurn } from './turns.ts';

async function describe(hook: Hook, call: AuthorizeToolCallInput): Promise<Description> {
  const { describeCall } = await import('../cards/describe-call.ts');
  const here = hook.checkout();
  return describeCall(call, {
    env: hook.options.env,
    repositoryAt: (root) => (root === here.root ? here : checkoutAt(root)).repository,
  });
}

/** The person approved a card that promised a snapshot, so without one the call does not run. */
function withSnapshot<Answered extends Ruling>(
  ruling: Answered,
  description: Description | undefined,
): Answered {
  try {
    description?.keep();
    return ruling;
  } catch (error) {
    const reason = `The snapshot that its card promised could not be taken: ${messageOf(error)}`;
    return { ...ruling, verdict: 'DENY', reason, askAtPrompt: undefined };
  }
}

async function ask(hook: Hook, call: AuthorizeToolCallInput) {
  const { event, state, options } = hook;
  const read = () => state.read<Policy>('policy');
  let description: Description | undefined;
  const ruling = await authorize(hook.server, call, {
    waitMs: options.waitMs,
    isAbandoned: options.isAbandoned,
    policyCache: {
      read,
      write: (policy) => JSON.stringify(policy) !== JSON.stringify(read()) && state.write('policy', policy),
    },
    async describe({ decideAtPrompt }) {
      description = await describe(hook, call);
      const canPrompt = decideAtPrompt && event.moment === 'tool' && (event.canPrompt?.() ?? false);
      return { report: description.report, canPrompt };
    },
  });
  // After a yes at the harness's own prompt, no hook runs before the tool.
  return ruling.verdict === 'ALLOW' || ruling.askAtPrompt ? withSnapshot(ruling, description) : ruling;
}

/** The clarify lock ends with the person's next message, which the server may not have heard yet. */
async function catchUpOnMessages(hook: Hook): Promise<boolean> {
  // A slash command's shell lines run before the harness reports the prompt.
  if (hook.event.moment === 'tool' && hook.event.isTypedCommand) await beginCommandTurn(hook);
  else if (hook.hasBacklog()) await hook.flush();
  else return false;
  return true;
}

async function rulingOn(hook: Hook, call: AuthorizeToolCallInput) {
  const ruling = await ask(hook, call);
  const mayBeLocked = ruling.verdict === 'DENY' && !ruling.approval && !ruling.degraded;
  return mayBeLocked && (await catchUpOnMessages(hook).catch(() => false)) ? ask(hook, call) : ruling;
}

export async function onToolSelection(hook: Hook): Promise<Answer> {
  const { verdict } = await rulingOn(hook, { threadId: hook.threadId, tool: LOCK_PROBE, callId: LOCK_PROBE });
  return { withoutTools: verdict === 'DENY' };
}

/** The calls that were left to the harness's own prompt, and have neither run nor been refused there. */
const promptedCalls = ({ state, conversation }: Hook) =>
  state.read<string[]>(`${conversation}.prompted`) ?? [];

/** Records the person's answer on the cards of prompted calls: yes for the call that ran, no for all after Esc or "No". */
export function reportPromptAnswers(hook: Hook, approve: boolean): void {
  const prompted = promptedCalls(hook);
  const answered = prompted.filter((callId) => !approve || callId === hook.event.id);
  if (answered.length === 0) return;
  for (const callId of answered) hook.report({ type: 'promptAnswer', callId, approve });
  hook.state.write(
    `${hook.conversation}.prompted`,
    prompted.filter((callId) => !answered.includes(callId)),
  );
}

/** The card's link goes in a system message, which the harness shows to the person and not to the model. */
function refuse({ server }: Hook, { verdict, approval }: Ruling, refusal: string): Answer {
  if (verdict !== 'ASK' || !approval) return denial(refusal);
  return {
    ...denial(refusal),
    notice: `A call waits for your approval: ${server.url}/#/approvals?id=${approval.id}`,
  };
}

/** What the model should know with this call: the operator's note, and any notice that is waiting. */
function newsFor(hook: Hook, { approval }: Ruling): string {
  const note =
    approval?.note && `${approval.decidedBy} approved this call, with a note: ${quoted(approval.note)}`;
  return [!hook.event.subagent && hook.takeNotice(), note].filter(Boolean).join('\n');
}

function letPass(hook: Hook<'tool'>, ruling: Ruling): Answer {
  if (hook.event.takesOnlyDenial) return {};
  expectResult(hook);
  const news = newsFor(hook, ruling);
  const speaks = hook.harness.speaksAt.includes('tool');
  if (news && !speaks) hook.state.write(`${hook.conversation}.notice`, news);
  const decision =
    ruling.verdict === 'ALLOW' ? ({ kind: 'allow', reason: ruling.reason } as const) : undefined;
  return { decision, context: speaks ? news : undefined };
}

export async function onTool(hook: Hook<'tool'>): Promise<Answer> {
  const { harness, event, threadId } = hook;
  const { tool, input, kind } = event.call;
  const ruling = await rulingOn(hook, {
    ...toolCall(tool, input, { isShell: kind === 'shell', cwd: event.cwd }),
    threadId,
    agent: harness.name,
    subagent: event.subagent,
    // Otherwise a second call would look like a retry, and get the first one's approval.
    callId: event.isUnique ? event.id : undefined,
  });
  if (ruling.degraded) hook.warn(ruling.reason);
  if (ruling.askAtPrompt) {
    hook.state.write(`${hook.conversation}.prompted`, [...promptedCalls(hook), event.id]);
    return { decision: { kind: 'ask', reason: ruling.reason } };
  }
  const refusal = refusalOf(ruling);
  return refusal ? refuse(hook, ruling, refusal) : letPass(hook, ruling);
}

/** For a call from a program that the hook does not know. It gets no card, as its conversation cannot be followed. */
export async function refusalOfStranger(call: ReturnType<typeof toolCall>, { env }: HookOptions) {
  const policy = new LocalState(hookAccess(env), env).read<Policy>('policy');
  const cause = "Worklog Ledger does not know this program's events, so the user has to make the call.";
  return refusalOf(await ruleAlone({ ...call, threadId: '' }, policy, cause));
}

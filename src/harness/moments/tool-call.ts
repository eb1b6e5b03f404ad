// The gate's side of a conversation: whether a tool call may run.

import { messageOf } from '../../client/errors.ts';
import { authorize, type HookRuling, LOCK_PROBE, refusalOf, ruleAlone } from '../../client/gate.ts';
import { toolCall } from '../../client/harness-input.ts';
import { send } from '../../client/transport.ts';
import type { Ruling } from '../../client/types.ts';
import { homeOf } from '../../client/user-settings.ts';
import { pathsTo } from '../../domain/gate/classifier/own-data.ts';
import { quoted } from '../../domain/text.ts';
import { hookAccess } from '../access.ts';
import type { Description } from '../cards/describe-call.ts';
import { type Answer, denial } from '../event.ts';
import { ApprovalNoteDocument, type AuthorizeToolCallInput } from '../generated/graphql.ts';
import { checkoutAt } from '../git.ts';
import { holdCacheOf } from '../holds.ts';
import type { Hook, HookOptions } from '../hook.ts';
import { LocalState } from '../local-state.ts';
import { expectResult } from './awaited-results.ts';
import { type Notice, withNotices } from './notices.ts';

// Only a call that needs a card pays for setting these up.
const waiting = () => import('./waiting.ts');
const promptTexts = () => import('./prompt-text.ts');

async function describe(hook: Hook, call: AuthorizeToolCallInput): Promise<Description> {
  const { describeCall } = await import('../cards/describe-call.ts');
  const here = hook.checkout();
  return describeCall(call, {
    env: hook.options.env,
    repositoryAt: (root) => (root === here.root ? here : checkoutAt(root, hook.options.env)).repository,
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

/** The person's own database, which stays guarded while its server is down. */
function dataFilesOf({ access, options }: Hook): string[] {
  const path = /^file:([^?]+)/.exec(access.file?.server?.WORKLOG_DATABASE_URL ?? '')?.[1];
  return path ? pathsTo(path, homeOf(options.env)) : [];
}

async function ask(hook: Hook, call: AuthorizeToolCallInput, onNotice?: (notice: Notice) => void) {
  const { state, options } = hook;
  let description: Description | undefined;
  const ruling = await authorize(hook.server, call, {
    waitMs: options.waitMs,
    isAbandoned: options.isAbandoned,
    dataFiles: dataFilesOf(hook),
    onNotice,
    holdCache: holdCacheOf(state, hook.threadId),
    policyCache: { read: () => state.read('policy'), write: (policy) => state.write('policy', policy) },
    async describe({ decideAtPrompt }) {
      description = await describe(hook, call);
      const { canPrompt, runTokenOf } = await waiting();
      return {
        report: description.report,
        canPrompt: decideAtPrompt && canPrompt(hook),
        run: runTokenOf(hook),
      };
    },
    beforeWait: async (card) => (await waiting()).summonPerson(hook, card),
  });
  // After a yes at the harness's own prompt, no hook runs before the tool.
  return ruling.verdict === 'ALLOW' || ruling.askAtPrompt ? withSnapshot(ruling, description) : ruling;
}

/** The clarify lock ends with the person's next message, which the server may not have heard yet. */
async function catchUpOnMessages(hook: Hook): Promise<boolean> {
  const { event, outbox } = hook;
  // A slash command's shell lines run before the harness reports the prompt.
  if (event.moment === 'tool' && event.isTypedCommand) hook.report({ key: `typed:${event.id}`, prompt: {} });
  else if (outbox.files().length === 0) return false;
  await outbox.flush();
  return true;
}

async function rulingOn(hook: Hook, call: AuthorizeToolCallInput, onNotice?: (notice: Notice) => void) {
  const ruling = await ask(hook, call, onNotice);
  const mayBeLocked = ruling.verdict === 'DENY' && !ruling.approval && !ruling.degraded && !ruling.held;
  return mayBeLocked && (await catchUpOnMessages(hook).catch(() => false))
    ? ask(hook, call, onNotice)
    : ruling;
}

export async function onToolSelection(hook: Hook): Promise<Answer> {
  const { verdict, held } = await rulingOn(hook, {
    threadId: hook.threadId,
    tool: LOCK_PROBE,
    callId: LOCK_PROBE,
  });
  // A held model keeps its tools, since only a denial can tell it why they do not run.
  return { withoutTools: verdict === 'DENY' && !held };
}

/** Records on their cards what the person answered to calls that were left to the harness's own prompt. */
export function reportPromptAnswers(hook: Hook, callIds: readonly string[], approve: boolean): void {
  hook.spool({ ...hook.itemOf([]), promptAnswers: callIds.map((callId) => ({ callId, approve })) });
  if (!approve) for (const id of callIds) hook.memory.noteCall(id, null);
}

/**
 * A call that was asked about and has no result by the end of its turn was refused. Claude Code hides only a refusal
 * with feedback, and reports results in the background, so there this waits for the person's next step.
 */
export function reportHiddenRefusals(hook: Hook): void {
  const { harness, event, memory } = hook;
  const isNextStep = event.moment === 'end' || (event.moment === 'prompt' && !event.automated);
  if (harness.hidesRefusals || (isNextStep && memory.known.turn?.hasReply))
    reportPromptAnswers(hook, memory.callsAt('prompted'), false);
}

/** A headless run shows only what the model says, so the model is asked to pass this on. An agent can run neither command. */
function whyUnheard({ options }: Hook, warnings: readonly string[]): string {
  const remedy = options.env.WORKLOG_RUN
    ? `What the user approved ahead with \`worklog run\` does not cover it. ${warnings.join(' ')}`.trimEnd()
    : 'The user can start the run with `worklog run --allow commit -- …` (or `commit,push`), which covers plain commits.';
  return `This run is headless, and no console, inbox or webhook listens, so it did not wait. ${remedy} With \`worklog approve --watch\` open, such a call waits for them.`;
}

/** The card's link goes in a system message, which the harness shows to the person and not to the model. */
function refuse(hook: Hook, { verdict, approval, isUnheard }: HookRuling, refusal: string): Answer {
  if (verdict !== 'ASK' || !approval) return denial(refusal);
  return {
    ...denial(isUnheard ? `${refusal} ${whyUnheard(hook, approval.warnings)}` : refusal),
    notice: `A call waits for your approval: run \`worklog approve\`, or open ${hook.server.url}/#/approvals?id=${approval.id}`,
  };
}

const noteOn = (card: Pick<NonNullable<Ruling['approval']>, 'note' | 'decidedBy'> | null | undefined) =>
  card?.note ? `${card.decidedBy} approved this call, with a note: ${quoted(card.note)}` : undefined;

/** For a harness that takes no text before a call. The note is fetched again, so that it is not kept on disk. */
export async function noteOnCard({ memory, server }: Hook): Promise<string | undefined> {
  const { notedCard: id } = memory.known;
  if (!id) return undefined;
  memory.note({ notedCard: null });
  return noteOn((await send(server, ApprovalNoteDocument, { id })).approval);
}

function letPass(hook: Hook<'tool'>, { verdict, reason, approval }: Ruling): Answer {
  if (hook.event.takesOnlyDenial) return {};
  expectResult(hook);
  const speaks = hook.harness.speaksAt.includes('tool');
  if (approval?.note && !speaks) hook.memory.note({ notedCard: approval.id });
  const decision = verdict === 'ALLOW' ? ({ kind: 'allow', reason } as const) : undefined;
  return { decision, context: speaks ? noteOn(approval) : undefined };
}

async function answerTo(hook: Hook<'tool'>, ruling: HookRuling): Promise<Answer> {
  if (ruling.askAtPrompt && ruling.approval) {
    hook.memory.noteCall(hook.event.id, 'prompted');
    return { decision: { kind: 'ask', reason: (await promptTexts()).promptText(ruling.approval) } };
  }
  const refusal = refusalOf(ruling);
  return refusal ? refuse(hook, ruling, refusal) : letPass(hook, ruling);
}

export async function onTool(hook: Hook<'tool'>): Promise<Answer> {
  const { harness, event, threadId } = hook;
  const { tool, input, kind } = event.call;
  const call = {
    ...toolCall(tool, input, { isShell: kind === 'shell', cwd: event.cwd }),
    threadId,
    agent: harness.name,
    subagent: event.subagent,
    // Otherwise a second call would look like a retry, and get the first one's approval.
    callId: event.isUnique ? event.id : undefined,
  };
  // The server gives a notice once, so only a hook that can pass it on to the main agent takes it.
  const notices: Notice[] = [];
  const speaks = harness.speaksAt.includes('tool') && !event.subagent && !event.takesOnlyDenial;
  const ruling = await rulingOn(hook, call, speaks ? (notice) => notices.push(notice) : undefined);
  if (ruling.degraded) hook.warn(ruling.reason);
  return withNotices(await answerTo(hook, ruling), notices);
}

/** For a call from a program that the hook does not know. It gets no card, as its conversation cannot be followed. */
export async function refusalOfStranger(call: ReturnType<typeof toolCall>, { env }: HookOptions) {
  const policy = LocalState.of(await hookAccess(env), env).read('policy');
  const cause = "Worklog Ledger does not know this program's events, so the user has to make the call.";
  return refusalOf(await ruleAlone({ ...call, threadId: '' }, policy, cause));
}

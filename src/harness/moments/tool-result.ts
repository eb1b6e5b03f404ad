// What the hooks keep of a finished tool call. Claude Code and Codex run this in the background.
import type { Answer, ToolResult } from '../event.ts';
import type { FactInput } from '../generated/graphql.ts';
import type { Hook } from '../hook.ts';
import {
  callFact,
  endsWithCheck,
  outcomeFacts,
  pullRequestFacts,
  stepDetailFacts,
  stepsFact,
} from '../recording/calls.ts';
import { gitWriteFacts, pushFacts } from '../recording/git-writes.ts';
import { NO_TRAIL, readTrail, wordsFact } from '../recording/trail.ts';
import { callSummary, changedAt, fileFacts, pathsEditedBy, scan } from '../recording/working-tree.ts';
import { spoolResult } from './awaited-results.ts';
import { withNotices } from './notices.ts';
import { reportOtherAgents } from './other-agents.ts';
import { noteOnCard, reportPromptAnswers } from './tool-call.ts';

const LONGEST_PUSH_MS = 10 * 60_000;

type ResultHook = Hook<'toolResult'>;

const turnStart = ({ memory, options }: Hook) => memory.known.turn?.startedAt ?? options.startedAt;

/** The call, the words that its event brings, and what the person or a subagent said through it. */
function callFacts(hook: ResultHook, result: ToolResult): FactInput[] {
  const { event } = hook;
  const { call, id } = event;
  const fact = {
    key: `call:${id}`,
    ...callFact(call, callSummary(call, hook.cwd, hook.home()), result, hook.home().directory),
  };
  // A subagent's checks and failures count. The rest of its steps would crowd out the main agent's.
  if (event.subagent) return fact.check || fact.call?.output !== undefined ? [fact] : [];
  return [
    ...(event.words ? [wordsFact(event.words, hook.turnKey)] : []),
    ...(call.kind === 'steps' ? stepDetailFacts(call, result, id) : [fact]),
    ...outcomeFacts(result, id),
  ];
}

/** A push that was left running in the background is looked for again after each later call, and at the reply. */
export function backgroundPushFacts(hook: Hook): FactInput[] {
  const { pushing } = hook.memory.known;
  const facts = pushing ? pushFacts(pushing.directory, pushing) : [];
  if (pushing && (facts.length > 0 || pushing.since < turnStart(hook) - LONGEST_PUSH_MS))
    hook.memory.note({ pushing: null });
  return facts;
}

async function gitFacts(hook: ResultHook, { status, output }: ToolResult): Promise<FactInput[]> {
  const { call, id } = hook.event;
  if (call.command === undefined || status === 'refused') return backgroundPushFacts(hook);
  const since = turnStart(hook);
  const { facts, pushedIn } = await gitWriteFacts({
    ...call,
    command: call.command,
    cwd: hook.cwd,
    output,
    id,
    since,
  });
  const earlier = backgroundPushFacts(hook);
  if (pushedIn && (status === 'running' || /&\s*(?:$|disown)/.test(call.command)))
    hook.memory.note({ pushing: { directory: pushedIn, since } });
  return [...facts, ...earlier];
}

/** A shell line can change any file, so git is asked which were touched since the last look. */
function lookAtTree(hook: ResultHook, { status }: ToolResult) {
  const { event, memory, options } = hook;
  const isShell = event.call.kind === 'shell';
  if (!isShell && !(event.call.kind === 'edit' && status === 'done')) return { touched: [], git: undefined };
  const since = Math.max(turnStart(hook), memory.known.scannedAt ?? 0);
  if (isShell) memory.note({ scannedAt: options.startedAt });
  const { uncommitted, git } = scan(hook.home(), hook.checkout().root);
  const touched = isShell
    ? uncommitted.filter((path) => changedAt(path) >= since)
    : pathsEditedBy(event.call, hook.cwd);
  return { touched, git };
}

const changeFacts = (hook: Hook, paths: readonly string[]) =>
  fileFacts(paths, hook.home(), hook.turnKey + (hook.memory.known.milestone ?? ''));

async function reportResult(hook: ResultHook, prompted: string | undefined): Promise<void> {
  const { harness, event, memory, options } = hook;
  const result = await event.result();
  if (prompted) {
    reportPromptAnswers(hook, [prompted], result.status !== 'refused');
    if (prompted !== event.id) memory.noteCall(prompted, null);
  }
  // A subagent's to-do list is its own, and a call that failed changed none.
  const steps = !event.subagent && result.status === 'done' && result.steps;
  const earlier =
    options.records && !event.subagent
      ? readTrail(harness, memory, event.transcriptPath, { upTo: event.callId })
      : NO_TRAIL;
  const trail = options.records ? [...earlier.facts, ...callFacts(hook, result)] : [];
  // The changes that a check saw are recorded before it, or they would pass for unchecked ones.
  const isChecked = trail.some(({ check }) => check) && endsWithCheck(event.call.command ?? '');
  const checkedTree = isChecked ? lookAtTree(hook, result) : undefined;
  const checked = new Set(checkedTree?.touched.filter((path) => changedAt(path) <= options.startedAt));
  // What is known at once is spooled at once, as the harness may exit and end this hook.
  hook.report(
    ...(checked.size > 0 ? changeFacts(hook, [...checked]) : []),
    ...trail,
    ...(steps ? [stepsFact(steps, event.id)] : []),
  );
  earlier.markRead();
  if (!options.records) return;
  const writes = await gitFacts(hook, result);
  if ([...trail, ...writes].some(({ check, commit }) => check ?? commit))
    memory.note({ milestone: event.id });
  const { touched, git } = checkedTree ?? lookAtTree(hook, result);
  hook.report(
    ...writes,
    ...pullRequestFacts(event.call, result),
    ...changeFacts(
      hook,
      touched.filter((path) => !checked.has(path)),
    ),
    ...(git ? [{ key: `git:${event.id}`, git }] : []),
  );
}

export async function onToolResult(hook: ResultHook): Promise<Answer> {
  const { harness, event, memory } = hook;
  const callIn = (id: string) => id.split('.')[0];
  const prompted = memory.callsAt('prompted').findLast((id) => callIn(id) === callIn(event.id));
  await spoolResult(hook, () => reportResult(hook, prompted));
  await reportOtherAgents(hook, { thorough: false });
  const takesNotices = harness.speaksAt.includes('toolResult') && !event.subagent;
  const receipt = await hook.flush(takesNotices ? hook.itemOf([]) : undefined, { takesNotices });
  return takesNotices ? withNotices({ context: await noteOnCard(hook) }, receipt?.notices ?? []) : {};
}

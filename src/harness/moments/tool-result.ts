// What the hooks keep of a finished tool call. Most harnesses run this in the background.
import { resolve } from 'node:path';
import { spoolResult } from '../awaited-results.ts';
import type { Answer, ToolResult } from '../event.ts';
import { filesChangedSince } from '../git.ts';
import type { Hook } from '../hook.ts';
import { worklogMemory } from '../recorder.ts';
import { fileRecords, filesEditedBy, recordsOfCall, type WorkRecord } from '../records.ts';
import { reportPromptAnswers } from './tool-call.ts';

/** Far inside a claim's life, and soon enough for an agent that only reads to learn of a take-over. */
const RENEW_AFTER_MS = 60_000;

/** A shell line can change any file, so git is asked which were touched since the last look. */
function filesChangedByShell(hook: Hook, turnStart: number): string[] {
  const { root } = hook.checkout();
  if (!root) return [];
  const since = Math.max(turnStart, hook.state.read<number>(`${hook.conversation}.scanned`) ?? 0);
  hook.state.write(`${hook.conversation}.scanned`, hook.options.startedAt);
  return filesChangedSince(root, since).map((path) => resolve(root, path));
}

async function recordCall(hook: Hook<'toolResult'>, { output, status }: ToolResult): Promise<void> {
  const { event, cwd } = hook;
  const { tool, command, kind, input } = event.call;
  const [result, eventId] = [{ output, failed: status === 'failed' }, event.id];
  const turn = hook.readTurn();
  const since = turn?.startedAt ?? hook.options.startedAt;
  const report = (records: WorkRecord[]) => {
    for (const record of records) hook.report({ type: 'record', record });
  };

  // What is known at once is spooled at once, as the harness may exit and end this hook.
  report(await recordsOfCall({ ...result, tool, command, cwd, eventId, since }));
  const edited = result.failed || kind !== 'edit' ? [] : filesEditedBy(tool, input);
  const paths = command === undefined ? edited : filesChangedByShell(hook, since);
  if (paths.length > 0) report(fileRecords(paths, hook.checkout(), turn?.turnId ?? ''));

  const { claim } = worklogMemory(hook.state, hook.threadId);
  if (claim && Date.now() - claim.renewedAt > RENEW_AFTER_MS) hook.report({ type: 'renewal' });
}

async function reportResult(hook: Hook<'toolResult'>): Promise<void> {
  const { event } = hook;
  reportPromptAnswers(hook, true);
  const result = await event.result();
  // A subagent's to-do list is its own, and a call that failed changed none.
  if (result.steps && !event.subagent && result.status === 'done')
    hook.report({ type: 'plan', update: result.steps, idempotencyKey: event.id });
  if (hook.options.records) await recordCall(hook, result);
}

export async function onToolResult(hook: Hook<'toolResult'>): Promise<Answer> {
  await spoolResult(hook, () => reportResult(hook));
  await hook.flush({ waits: false }).catch(() => {});
  return hook.harness.speaksAt.includes('toolResult') ? { context: hook.takeNotice() } : {};
}

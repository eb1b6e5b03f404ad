// What the hooks keep of a finished tool call. Most harnesses run this in the background.
import { resolve } from 'node:path';
import { fieldsOf, textOf } from '../client/harness-input.ts';
import { spoolResult } from './awaited-results.ts';
import { filesChangedSince } from './git.ts';
import { NO_OBJECTION } from './harness.ts';
import type { Hook } from './hook.ts';
import { planUpdateOf } from './plans.ts';
import { worklogMemory } from './recorder.ts';
import { fileRecords, filesEditedBy, recordsOfCall, type WorkRecord } from './records.ts';
import { reportPromptAnswers } from './tool-calls.ts';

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

async function recordCall(hook: Hook): Promise<void> {
  const { harness, event, cwd, eventId } = hook;
  const tool = textOf(event.tool_name) ?? '';
  const command = harness.shellTools.includes(tool) ? textOf(fieldsOf(event.tool_input).command) : undefined;
  const result = await harness.readResult(event);
  const turn = hook.readTurn();
  const since = turn?.startedAt ?? hook.options.startedAt;
  const report = (records: WorkRecord[]) => {
    for (const record of records) hook.report({ type: 'record', record });
  };

  // What is known at once is spooled at once, as the harness may exit and end this hook.
  report(await recordsOfCall({ ...result, tool, command, cwd, eventId, since }));
  const edited = result.failed || !harness.editTools.test(tool) ? [] : filesEditedBy(tool, event.tool_input);
  const paths = command === undefined ? edited : filesChangedByShell(hook, since);
  if (paths.length > 0) report(fileRecords(paths, hook.checkout(), turn?.turnId ?? ''));

  const { claim } = worklogMemory(hook.state, hook.threadId);
  if (claim && Date.now() - claim.renewedAt > RENEW_AFTER_MS) hook.report({ type: 'renewal' });
}

async function reportResult(hook: Hook): Promise<void> {
  const { harness, event } = hook;
  reportPromptAnswers(hook, true);
  // A subagent's to-do list is its own, and a call that failed changed none.
  const update = event.agent_id ? undefined : planUpdateOf(event, hook.agent);
  if (update && !(await harness.readResult(event)).failed) {
    hook.report({ type: 'plan', update, idempotencyKey: hook.eventId });
  }
  if (hook.options.records) await recordCall(hook);
}

export async function onToolResult(hook: Hook): Promise<object> {
  await spoolResult(hook, () => reportResult(hook));
  await hook.flush({ waits: false }).catch(() => {});
  return hook.harness.speaksAfterTool ? hook.withContext(hook.takeNotice()) : NO_OBJECTION;
}

// The gate's side of a conversation: whether a tool call may run.
import { authorize, refusalOf } from '../client/gate.ts';
import { textOf, toolCall } from '../client/harness-input.ts';
import { NO_OBJECTION } from './harness.ts';
import type { Hook } from './hook.ts';

/** Probes the clarify lock: the gate denies a harmless call only while the lock holds. */
export async function onToolSelection({ harness, server, threadId }: Hook): Promise<object> {
  const { verdict } = await authorize(server, { threadId, tool: 'tool_selection' }, {});
  return (verdict === 'DENY' && harness.withoutTools) || NO_OBJECTION;
}

export async function onTool({ harness, event, server, threadId, options, warn }: Hook): Promise<object> {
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
  const ruling = await authorize(server, call, { waitMs: options.waitMs });
  if (ruling.degraded) warn(ruling.reason);
  const refusal = refusalOf(ruling, server.url);
  if (refusal) return harness.deny(refusal);
  return ruling.verdict === 'ALLOW' ? harness.allow(ruling.reason) : NO_OBJECTION;
}

// Cursor, Grok Build and others run the hooks in Claude Code's settings, with events of their own shape. The hook
// cannot follow such a conversation, so a call that needs a person is denied, in every form that they are known to read.
import { type Fields, fieldsOf, textOf, toolCall } from '../../client/harness-input.ts';
import { attempt } from '../local-state.ts';

const NOT_BEFORE_A_CALL = /post|after|permission/i;

/** The call that an event of unknown shape is about to make, if it is about one. */
export function strangeCall(raw: Fields) {
  if (NOT_BEFORE_A_CALL.test(String(raw.hook_event_name ?? raw.hookEventName))) return undefined;
  const given = raw.tool_input ?? raw.toolInput ?? raw.toolArgs ?? raw.tool_args ?? raw.arguments;
  const input = typeof given === 'string' ? (attempt(() => JSON.parse(given)) ?? { command: given }) : given;
  const tool = textOf(raw.tool_name ?? raw.toolName);
  if (tool === undefined && input === undefined && raw.command === undefined) return undefined;
  const fields = input ?? { command: raw.command };
  const isShell = !/patch/i.test(tool ?? '') && textOf(fieldsOf(fields).command) !== undefined;
  const cwd = textOf(raw.cwd) ?? textOf([raw.workspace_roots ?? raw.workspaceRoot].flat()[0]);
  return toolCall(tool ?? 'shell', fields, { isShell, cwd });
}

export const strangeDenial = (reason: string) => ({
  hookSpecificOutput: {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: reason,
  },
  // Copilot CLI's own events.
  permissionDecision: 'deny',
  permissionDecisionReason: reason,
  // Cursor.
  permission: 'deny',
  user_message: reason,
  agent_message: reason,
  // Grok Build and Gemini CLI.
  decision: 'deny',
  reason,
});

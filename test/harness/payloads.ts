import type { HarnessName } from '../../src/harness/harness.ts';

/** Events and answers in the shapes that each harness documents. */
export interface Payloads {
  start(source: string): object;
  prompt(text: string): object;
  tool(name: string, input: object): object;
  shell(command: string): object;
  reply(text: string): object;
  denied(reason: unknown): object;
  allowed(reason: unknown): object;
}

const common = { session_id: 'session', transcript_path: '/nowhere/transcript.jsonl', cwd: '/repo' };

const permission = (permissionDecision: string) => (permissionDecisionReason: unknown) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

function claudeLike(own: object, turnField: string): Payloads {
  const event = (hook_event_name: string, fields: object) => ({
    ...common,
    ...own,
    hook_event_name,
    ...fields,
  });
  const tool = (tool_name: string, tool_input: object) =>
    event('PreToolUse', { tool_name, tool_input, tool_use_id: crypto.randomUUID() });
  return {
    start: (source) => event('SessionStart', { source }),
    prompt: (prompt) => event('UserPromptSubmit', { prompt, [turnField]: crypto.randomUUID() }),
    tool,
    shell: (command) => tool('Bash', { command, description: crypto.randomUUID() }),
    reply: (last_assistant_message) => event('Stop', { stop_hook_active: false, last_assistant_message }),
    denied: permission('deny'),
    allowed: permission('allow'),
  };
}

export const geminiEvent = (hook_event_name: string, fields: object) => ({
  ...common,
  timestamp: '2026-01-31T09:30:00.000Z',
  hook_event_name,
  ...fields,
});

export const PAYLOADS: Record<HarnessName, Payloads> = {
  'claude-code': claudeLike({ permission_mode: 'bypassPermissions' }, 'prompt_id'),
  codex: {
    ...claudeLike({ model: 'gpt', permission_mode: 'default', transcript_path: null }, 'turn_id'),
    allowed: () => ({}),
  },
  gemini: {
    start: (source) => geminiEvent('SessionStart', { source }),
    prompt: (prompt) => geminiEvent('BeforeAgent', { prompt }),
    tool: (tool_name, tool_input) => geminiEvent('BeforeTool', { tool_name, tool_input }),
    shell: (command) =>
      PAYLOADS.gemini.tool('run_shell_command', { command, description: crypto.randomUUID() }),
    reply: (prompt_response) =>
      geminiEvent('AfterAgent', { prompt: '', prompt_response, stop_hook_active: false }),
    denied: (reason) => ({ decision: 'deny', reason }),
    allowed: (reason) => ({ decision: 'allow', reason }),
  },
};

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HarnessName } from '../../src/harness/harnesses/registry.ts';
import { scratchFolder } from '../client/scratch.ts';

/** Events and answers in the shapes that each harness documents. */
export interface Payloads {
  start(source: string): object;
  prompt(text: string): object;
  tool(name: string, input: object): object;
  shell(command: string): object;
  /** A shell call that has finished. */
  ran(command: string, output?: string, exitCode?: number): object;
  wrote(path: string, content: string): object;
  planned(steps: [text: string, status: string][]): object;
  reply(text: string): object;
  end(): object;
  denied(reason: unknown): object;
  allowed(reason: unknown): object;
}

const common = { session_id: 'session', transcript_path: '/nowhere/transcript.jsonl', cwd: '/repo' };

const permission = (permissionDecision: string) => (permissionDecisionReason: unknown) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

export const toolResult = (tool_name: string, tool_input: object, tool_response?: unknown) => ({
  ...common,
  hook_event_name: 'PostToolUse',
  tool_use_id: crypto.randomUUID(),
  tool_name,
  tool_input,
  tool_response,
});

function claudeLike(own: object, turnField: string, shellTool = 'Bash'): Payloads {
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
    shell: (command) => tool(shellTool, { command, description: crypto.randomUUID() }),
    reply: (last_assistant_message) => event('Stop', { stop_hook_active: false, last_assistant_message }),
    ran: (command, output = '', exitCode = 0) =>
      exitCode === 0
        ? toolResult('Bash', { command }, { stdout: output, stderr: '' })
        : {
            ...toolResult('Bash', { command }),
            hook_event_name: 'PostToolUseFailure',
            error: `Exit code ${exitCode}\n${output}`,
          },
    wrote: (file_path, content) => toolResult('Write', { file_path, content }, { content }),
    planned: (steps) =>
      toolResult('TodoWrite', { todos: steps.map(([content, status]) => ({ content, status })) }),
    end: () => event('SessionEnd', { reason: 'other' }),
    denied: permission('deny'),
    allowed: permission('allow'),
  };
}

let geminiEvents = 0;

export const geminiEvent = (hook_event_name: string, fields: object) => ({
  ...common,
  timestamp: new Date(Date.UTC(2026, 0, 31) + geminiEvents++).toISOString(),
  hook_event_name,
  ...fields,
});

const copilotEvent = (hook_event_name: string, fields: object) =>
  geminiEvent(hook_event_name, { transcript_path: undefined, ...fields });

const copilotResult = (tool_name: string, tool_input: object, text_result_for_llm: string) =>
  copilotEvent('PostToolUse', { tool_name, tool_input, tool_result: { text_result_for_llm } });

const geminiResult = (tool_name: string, tool_input: object, tool_response = {}) =>
  geminiEvent('AfterTool', { tool_name, tool_input, tool_response });

export const PAYLOADS: Record<HarnessName, Payloads> = {
  'claude-code': claudeLike({ permission_mode: 'bypassPermissions' }, 'prompt_id'),
  codex: {
    ...claudeLike({ model: 'gpt', permission_mode: 'default', transcript_path: null }, 'turn_id'),
    ran: (command, output = '', exitCode = 0) =>
      toolResult('Bash', { command }, `Exit code: ${exitCode}\n${output}`),
    wrote: (path, content) =>
      toolResult(
        'apply_patch',
        { command: `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch` },
        'Exit code: 0\n',
      ),
    planned: (steps) =>
      toolResult('update_plan', { plan: steps.map(([step, status]) => ({ step, status })) }, 'Plan updated'),
    allowed: () => ({}),
  },
  opencode: {
    ...claudeLike({}, 'prompt_id', 'bash'),
    ran: (command, output = '', exit = 0) => toolResult('bash', { command }, { output, exit }),
    wrote: (filePath, content) =>
      toolResult('write', { filePath, content }, { output: 'Wrote file successfully.' }),
    planned: (steps) =>
      toolResult('todowrite', { todos: steps.map(([content, status]) => ({ content, status })) }),
  },
  copilot: {
    ...claudeLike({}, ''),
    start: (source) => copilotEvent('SessionStart', { source }),
    prompt: (prompt) => copilotEvent('UserPromptSubmit', { prompt }),
    tool: (tool_name, tool_input) => copilotEvent('PreToolUse', { tool_name, tool_input }),
    shell: (command) => PAYLOADS.copilot.tool('Bash', { command, description: crypto.randomUUID() }),
    reply(content) {
      const transcript_path = join(scratchFolder(), 'events.jsonl');
      const event = copilotEvent('Stop', { transcript_path });
      const records = [
        { type: 'assistant.message', data: { content } },
        { type: 'hook.start', data: { input: { timestamp: Date.parse(event.timestamp) } } },
      ];
      // As the real one does, it writes its transcript after the hook has started.
      setTimeout(
        () => writeFileSync(transcript_path, records.map((record) => `${JSON.stringify(record)}\n`).join('')),
        10,
      );
      return event;
    },
    ran: (command, output = '', exitCode = 0) =>
      copilotResult('Bash', { command }, `${output}\n<shellId: 0 completed with exit code ${exitCode}>`),
    wrote: (path, file_text) => copilotResult('Write', { path, file_text }, 'Created file'),
    // It keeps its to-do list in a database, through SQL.
    planned: () => copilotResult('sql', { description: 'Plan' }, ''),
    end: () => copilotEvent('SessionEnd', { reason: 'complete' }),
  },
  gemini: {
    start: (source) => geminiEvent('SessionStart', { source }),
    prompt: (prompt) => geminiEvent('BeforeAgent', { prompt }),
    tool: (tool_name, tool_input) => geminiEvent('BeforeTool', { tool_name, tool_input }),
    shell: (command) =>
      PAYLOADS.gemini.tool('run_shell_command', { command, description: crypto.randomUUID() }),
    reply: (prompt_response) =>
      geminiEvent('AfterAgent', { prompt: '', prompt_response, stop_hook_active: false }),
    ran: (command, output = '', exitCode = 0) =>
      geminiResult(
        'run_shell_command',
        { command },
        {
          llmContent: `Output: ${output}${exitCode ? `\nExit Code: ${exitCode}` : ''}`,
          returnDisplay: output,
        },
      ),
    wrote: (file_path, content) =>
      geminiResult('write_file', { file_path, content }, { llmContent: content }),
    planned: (steps) =>
      geminiResult('write_todos', { todos: steps.map(([description, status]) => ({ description, status })) }),
    end: () => geminiEvent('SessionEnd', { reason: 'exit' }),
    denied: (reason) => ({ decision: 'deny', reason }),
    allowed: (reason) => ({ decision: 'allow', reason }),
  },
};

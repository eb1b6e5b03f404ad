import { readFileSync } from 'node:fs';
import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import type { ToolResult } from '../../event.ts';
import type { Harness } from '../../harness.ts';
import { attempt, digest } from '../../local-state.ts';
import { textIn } from '../../transcript.ts';
import { asText, callOf, commonAnswer, eventsOf, stopAfter, typedText } from '../common-form.ts';
import { oneStep, wholeList } from '../to-do-list.ts';
import { claudePromptHolds } from './own-prompt.ts';
import { claudeTranscript, REFUSED, summaryIn } from './transcript.ts';

export const TOOLS = {
  shell: /^(?:Bash|PowerShell|Monitor)$/,
  edit: /^(?:Write|Edit|MultiEdit|NotebookEdit)$|^mcp__.*_(?:write|edit|move)_file$/,
  steps: /^(?:TodoWrite|TaskCreate|TaskUpdate)$/,
};

/** `claude -p` reports "sdk" whoever typed the prompt, so it counts as a person. */
const PERSON_SOURCES: readonly unknown[] = ['user', 'sdk'];

/** What a successful call of one of Claude Code's own tools says about the work. */
function meaningOf({ session_id, tool_name, tool_input, tool_response }: Fields): Partial<ToolResult> {
  const [input, response] = [fieldsOf(tool_input), fieldsOf(tool_response)];
  switch (tool_name) {
    case 'TodoWrite':
      return { steps: wholeList(input.todos, 'content') };
    case 'TaskCreate':
    case 'TaskUpdate': {
      const id = input.taskId ?? fieldsOf(response.task).id;
      // Task ids start at 1 in every conversation, and conversations can share a ledger.
      const key = `claude-code/${digest(session_id).slice(0, 8)}/${id}`;
      const isStored = id !== undefined && response.success !== false;
      const [subject, description] = [textOf(input.subject), textOf(input.description)];
      const stepDetails = subject && description && `${subject}: ${description}`;
      return isStored ? { steps: oneStep(key, input.subject, input.status), stepDetails } : {};
    }
    case 'AskUserQuestion': {
      const answers = Object.entries(fieldsOf(response.answers ?? input.answers));
      return { choices: answers.map(([question, answer]) => ({ question, answer: asText(answer) })) };
    }
    case 'ExitPlanMode': {
      const file = textOf(response.filePath ?? input.planFilePath);
      return {
        plan: textOf(response.plan ?? input.plan) ?? (file && attempt(() => readFileSync(file, 'utf8'))),
      };
    }
    case 'Grep':
    case 'Glob':
      return {
        output: textOf(response.content) || [response.filenames ?? response.stdout ?? []].flat().join('\n'),
      };
    case 'Agent':
    case 'Task':
      return { report: textIn(response.content) };
    default:
      return {};
  }
}

export function resultOf(raw: Fields): ToolResult {
  const { stdout, stderr, backgroundTaskId, interrupted } = fieldsOf(raw.tool_response);
  const output = stdout === undefined ? asText(raw.error ?? raw.tool_response) : `${stdout}\n${stderr ?? ''}`;
  if (raw.hook_event_name === 'PostToolUseFailure')
    return { status: output.startsWith(REFUSED) ? 'refused' : 'failed', output };
  // A background command is reported when it is launched.
  const isRunning =
    backgroundTaskId || fieldsOf(raw.tool_input).run_in_background || raw.tool_name === 'Monitor';
  return { status: isRunning ? 'running' : interrupted ? 'failed' : 'done', output, ...meaningOf(raw) };
}

export const claudeCode: Harness<'claude-code'> = {
  name: 'claude-code',
  ...eventsOf(
    {
      SessionStart: 'start',
      UserPromptSubmit: 'prompt',
      PreToolUse: 'tool',
      Stop: 'reply',
      PreSkillShellCommand: 'tool',
      StopFailure: 'cutOff',
      Interrupt: 'cutOff',
      PostToolUse: 'toolResult',
      PostToolUseFailure: 'toolResult',
      PostCompact: 'compaction',
      SessionEnd: 'end',
    },
    {
      prompt: ({ prompt, source }) => ({
        message: typedText(prompt),
        automated: !PERSON_SOURCES.includes(source ?? 'user'),
      }),
      tool: (raw, env) => ({
        call: callOf(raw, TOOLS),
        isTypedCommand: raw.invoked_by === 'user',
        takesOnlyDenial: raw.hook_event_name === 'PreSkillShellCommand',
        canPrompt: (harness) => claudePromptHolds(raw, env, harness),
        isHeadless: () => env.CLAUDE_CODE_ENTRYPOINT === 'sdk-cli',
      }),
      toolResult: (raw) => ({
        call: callOf(raw, TOOLS),
        callId: textOf(raw.tool_use_id),
        result: async () => resultOf(raw),
      }),
      reply: (raw) => ({ text: textOf(raw.last_assistant_message) ?? '' }),
      cutOff({ hook_event_name, reason, error, error_details, last_assistant_message }) {
        if (hook_event_name === 'Interrupt')
          return { stop: { reason: 'INTERRUPTED' }, refusedAtPrompt: reason === 'permission_denied' };
        // After an API error, the "last message" is the error's text.
        const detail = textOf(last_assistant_message) ?? textOf(error_details) ?? textOf(error);
        return { stop: stopAfter(detail, error === 'billing_error' ? 'quota' : textOf(error)) };
      },
      compaction: (raw) => ({ summary: summaryIn(textOf(raw.compact_summary) ?? '') }),
    },
  ),
  write: commonAnswer,
  transcript: claudeTranscript,
  speaksAt: ['start', 'prompt', 'tool'],
  greets: true,
  killsBackgroundHooks: true,
};

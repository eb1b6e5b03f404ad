// These events come from our own plugin, in Claude Code's form.
import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import type { ToolResult } from '../../event.ts';
import type { Harness } from '../../harness.ts';
import { asText, callOf, commonAnswer, eventsOf, stopAfter, typedText } from '../common-form.ts';
import { wholeList } from '../to-do-list.ts';

const TOOLS = { shell: /^bash$/, edit: /^(?:write|edit|multiedit|patch|apply_patch)$/, steps: /^todowrite$/ };

/** `opencode run` puts quotes around an argument that has a space in it. */
const QUOTED_ARGUMENT = /^"(.*)"$/s;

function resultOf({ tool_name, tool_input, tool_response }: Fields): ToolResult {
  const { output, exit = 0 } = fieldsOf(tool_response);
  return {
    status: exit === 0 ? 'done' : 'failed',
    output: asText(output),
    steps: tool_name === 'todowrite' ? wholeList(fieldsOf(tool_input).todos, 'content') : undefined,
    report: tool_name === 'task' ? asText(output) : undefined,
  };
}

export const opencode: Harness<'opencode'> = {
  name: 'opencode',
  ...eventsOf(
    {
      SessionStart: 'start',
      UserPromptSubmit: 'prompt',
      PreToolUse: 'tool',
      Stop: 'reply',
      Interrupt: 'cutOff',
      PostToolUse: 'toolResult',
      SessionEnd: 'end',
      PostCompact: 'compaction',
    },
    {
      context: (raw) => ({ words: textOf(raw.narration) }),
      prompt({ prompt, source }) {
        const message = typedText(prompt);
        const unquoted = QUOTED_ARGUMENT.exec(message)?.[1]?.replaceAll('\\"', '"');
        return { message: unquoted ?? message, automated: source === 'system' };
      },
      tool: (raw) => ({
        call: callOf(raw, TOOLS),
        isTypedCommand: raw.invoked_by === 'user',
        takesOnlyDenial: raw.invoked_by === 'user',
        isHeadless: ({ args }) => args.includes('run'),
      }),
      toolResult: (raw) => ({
        call: callOf(raw, TOOLS),
        callId: undefined,
        result: async () => resultOf(raw),
      }),
      reply: (raw) => ({ text: textOf(raw.last_assistant_message) ?? '' }),
      cutOff: ({ error }) => ({ stop: error ? stopAfter(asText(error)) : { reason: 'INTERRUPTED' } }),
      compaction: (raw) => ({ summary: textOf(raw.compact_summary) ?? '' }),
    },
  ),
  write: commonAnswer,
  speaksAt: ['start', 'prompt', 'tool'],
};

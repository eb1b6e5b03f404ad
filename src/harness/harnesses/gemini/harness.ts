import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import type { EventDetail, HarnessProcess, ToolResult } from '../../event.ts';
import type { Harness } from '../../harness.ts';
import type { Environment } from '../../local-state.ts';
import { readTranscript } from '../../transcript.ts';
import { asText, callOf, commonAnswer, eventsOf, hasFlag } from '../common-form.ts';
import { wholeList } from '../to-do-list.ts';
import { apartFromInline } from './inline-commands.ts';
import { geminiPrompt, geminiTranscript } from './transcript.ts';

const TOOLS = { shell: /^run_shell_command$/, edit: /^(?:write_file|replace)$/, steps: /^write_todos$/ };

const EXIT_CODE = /^Exit Code: [1-9]/m;
const NO_REPLY = '[no response text]';

/**
 * `prompt_response` joins all that the model said in the turn. An "I'll run the tests" from before a tool
 * call would pass for the next action, so only the last message is kept, if the transcript shows it.
 */
function endOfTurn({ prompt_response, transcript_path }: Fields): EventDetail {
  const whole = textOf(prompt_response);
  if (whole === undefined || whole === NO_REPLY) return { moment: 'cutOff', stop: { reason: 'INTERRUPTED' } };
  const said = readTranscript(textOf(transcript_path), geminiTranscript).items;
  const last = said.flatMap((item) => (item.kind === 'words' ? item.text.trim() : [])).at(-1);
  return { moment: 'reply', text: last !== undefined && whole.trimEnd().endsWith(last) ? last : whole };
}

function resultOf({ tool_name, tool_input, tool_response }: Fields): ToolResult {
  const { llmContent, returnDisplay, error } = fieldsOf(tool_response);
  const { todos, is_background } = fieldsOf(tool_input);
  const failed = error || (tool_name === 'run_shell_command' && EXIT_CODE.test(asText(llmContent)));
  return {
    status: failed ? 'failed' : is_background ? 'running' : 'done',
    output: textOf(returnDisplay) ?? asText(llmContent),
    steps: tool_name === 'write_todos' ? wholeList(todos, 'description') : undefined,
  };
}

const IN_EDITOR = /--acp|--experimental-acp/;

const isHeadless = (harness: HarnessProcess, { CI, GITHUB_ACTIONS }: Environment) =>
  hasFlag(harness, /-[a-z]{0,2}p|--prompt/) || CI === 'true' || GITHUB_ACTIONS === 'true';

const WITHOUT_TOOLS = {
  hookSpecificOutput: { hookEventName: 'BeforeToolSelection', toolConfig: { mode: 'NONE' } },
};

/** Gemini CLI reads the file that an `@path` names into the conversation, unless the `@` is escaped. */
const withoutFileReferences = (text: string | undefined) => text?.replace(/(?<!\\)@/g, '\\@');

export const gemini: Harness<'gemini'> = {
  name: 'gemini',
  ...eventsOf(
    {
      SessionStart: 'start',
      BeforeAgent: 'prompt',
      BeforeToolSelection: 'toolSelection',
      BeforeTool: 'tool',
      AfterTool: 'toolResult',
      AfterAgent: 'reply',
      SessionEnd: 'end',
    },
    {
      prompt: (raw) => ({ message: geminiPrompt(textOf(raw.prompt) ?? ''), automated: false }),
      tool: (raw, env) => ({
        call: callOf(raw, TOOLS),
        // In real runs its prompt held in every mode, YOLO included. A headless run would hang on it.
        canPrompt: (harness) =>
          harness.isAtTerminal && !isHeadless(harness, env) && !hasFlag(harness, IN_EDITOR),
        isHeadless: (harness) => isHeadless(harness, env),
      }),
      toolResult: (raw) => ({
        call: callOf(raw, TOOLS),
        callId: undefined,
        result: async () => resultOf(raw),
      }),
      reply: endOfTurn,
    },
  ),
  write: ({ decision, withoutTools, context, notice }, raw) => ({
    ...commonAnswer({ context: withoutFileReferences(context), notice }, raw),
    ...(decision && { decision: decision.kind, reason: decision.reason }),
    // Its prompt shows the system message, and not the reason.
    ...(decision?.kind === 'ask' && { systemMessage: [notice, decision.reason].filter(Boolean).join('\n') }),
    ...((!decision || decision.kind === 'allow') && apartFromInline(raw)),
    ...(withoutTools && WITHOUT_TOOLS),
  }),
  transcript: geminiTranscript,
  hidesRefusals: true,
  // Not at the start: with `-p` that text is put before the prompt, where it keeps a slash command from expanding.
  speaksAt: ['prompt', 'toolResult'],
};

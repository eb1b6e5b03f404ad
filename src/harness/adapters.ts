import { type Fields, fieldsOf, textOf } from '../client/harness-input.ts';
import { sleep } from '../client/transport.ts';
import { type Harness, type HarnessName, NO_OBJECTION, type ToolResult } from './harness.ts';
import { claudePromptHolds } from './own-prompt.ts';
import { findLatest, textIn } from './transcript.ts';

/** `claude -p` reports "sdk" whoever typed the prompt, so it counts as a person. */
const PERSON_SOURCES: readonly unknown[] = ['user', 'sdk'];

const textFrom = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value ?? ''));

const beforeTool = (fields: object) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });

const decision = (
  permissionDecision: 'allow' | 'deny' | 'ask',
  permissionDecisionReason: string,
  fields = {},
) => beforeTool({ permissionDecision, permissionDecisionReason, ...fields });

/** Claude Code also files its own error texts as the assistant's, under the model "<synthetic>". */
function claudeMessage({ type, message, isSidechain }: Fields): string | undefined {
  const { model, content } = fieldsOf(message);
  return type === 'assistant' && !isSidechain && model !== '<synthetic>' ? textIn(content) : undefined;
}

const claudeCode: Harness = {
  name: 'claude-code',
  events: {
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
  shellTools: ['Bash', 'PowerShell', 'Monitor'],
  killsBackgroundHooks: true,
  editTools: /^(?:Write|Edit|MultiEdit|NotebookEdit)$|^mcp__.*_(?:write|edit|move)_file$/,

  readPrompt: (event) => ({
    message: textOf(event.prompt) ?? '',
    automated: !PERSON_SOURCES.includes(event.source ?? 'user'),
  }),
  readReply: (event) => textOf(event.last_assistant_message) ?? '',
  readNarration: (event, since) => findLatest(event, claudeMessage, since),
  async readResult({ hook_event_name, tool_response, error }) {
    const failed = hook_event_name === 'PostToolUseFailure';
    const { stdout, stderr } = fieldsOf(tool_response);
    return {
      failed,
      output: stdout === undefined ? textFrom(error ?? tool_response) : `${stdout}\n${stderr ?? ''}`,
    };
  },
  deny: (reason, { hook_event_name }) =>
    decision(
      'deny',
      reason,
      hook_event_name === 'PreSkillShellCommand' ? { hookEventName: hook_event_name } : {},
    ),
  allow: (reason, context) => decision('allow', reason, context ? { additionalContext: context } : {}),
  ownPrompt: { holds: claudePromptHolds, ask: (reason) => decision('ask', reason) },
};

const CODEX_EXIT_CODE =
  /^(?:Chunk ID: .*\nWall time: .*\n)?(?:Exit code:|Process exited with code) (-?\d+)\n/;
const TRANSCRIPT_PAUSES_MS = [0, 20, 100, 400];

function codexMessage({ payload }: Fields): string | undefined {
  const { role, content } = fieldsOf(payload);
  return role === 'assistant' ? textIn(content) : undefined;
}

/** Codex's event gives a command's output without its exit code. The transcript has that, a moment later. */
async function readCodexResult(event: Fields): Promise<ToolResult> {
  const output = textFrom(event.tool_response);
  const exitCodeIn = ({ payload }: Fields) => {
    const { id, exit_code } = fieldsOf(fieldsOf(payload).item);
    return id === event.tool_use_id ? (exit_code ?? 0) : undefined;
  };
  let exitCode: unknown = CODEX_EXIT_CODE.exec(output)?.[1];
  for (const pause of event.tool_name === 'Bash' && event.transcript_path ? TRANSCRIPT_PAUSES_MS : []) {
    if (exitCode !== undefined) break;
    await sleep(pause);
    exitCode = findLatest(event, exitCodeIn);
  }
  return { output, failed: Number(exitCode ?? 0) !== 0 };
}

/** Codex uses the same events and answers as Claude Code. */
const codex: Harness = {
  ...claudeCode,
  name: 'codex',
  events: {
    SessionStart: 'start',
    UserPromptSubmit: 'prompt',
    PreToolUse: 'tool',
    Stop: 'reply',
    Interrupt: 'cutOff',
    PostToolUse: 'toolResult',
    SessionEnd: 'end',
  },
  editTools: /^apply_patch$/,
  readResult: readCodexResult,
  readNarration: (event, since) => findLatest(event, codexMessage, since),
  // Not `apply_patch`, although its patch arrives in `tool_input.command` too.
  shellTools: ['Bash'],
  // Codex reports a bare "allow" as a failed hook, so its own prompt cannot be skipped.
  allow: (_reason, context) => (context ? beforeTool({ additionalContext: context }) : NO_OBJECTION),
  ownPrompt: undefined,
};

/** With `-p`, Gemini CLI puts the start hooks' context before the prompt, with every `<` in it escaped. */
const START_CONTEXT = /^<hook_context>[^<]*<\/hook_context>\s*/;
const GEMINI_EXIT_CODE = /^Exit Code: [1-9]/m;
const NO_REPLY = '[no response text]';

const geminiMessage = ({ type, content }: Fields) =>
  type === 'gemini' ? (textIn(content)?.trim() ?? '') : undefined;

/**
 * `prompt_response` joins all that the model said in the turn. An "I'll run the tests" from before a tool
 * call would pass for the next action, so only the last message is kept, if the transcript shows it.
 */
function readGeminiReply(event: Fields): string | undefined {
  const whole = textOf(event.prompt_response);
  if (whole === undefined || whole === NO_REPLY) return undefined;
  const last = findLatest(event, geminiMessage);
  return last !== undefined && whole.trimEnd().endsWith(last) ? last : whole;
}

const gemini: Harness = {
  name: 'gemini',
  events: {
    SessionStart: 'start',
    BeforeAgent: 'prompt',
    BeforeToolSelection: 'toolSelection',
    BeforeTool: 'tool',
    AfterTool: 'toolResult',
    AfterAgent: 'reply',
    SessionEnd: 'end',
  },
  shellTools: ['run_shell_command'],
  editTools: /^(?:write_file|replace)$/,
  speaksAfterTool: true,

  readPrompt: (event) => ({
    message: (textOf(event.prompt) ?? '').replace(START_CONTEXT, ''),
    automated: false,
  }),
  readReply: readGeminiReply,
  readNarration: (event, since) => findLatest(event, (record) => geminiMessage(record) || undefined, since),
  async readResult({ tool_name, tool_response }) {
    const { llmContent, returnDisplay, error } = fieldsOf(tool_response);
    const hasExitCode = tool_name === 'run_shell_command' && GEMINI_EXIT_CODE.test(textFrom(llmContent));
    return { output: textOf(returnDisplay) ?? textFrom(llmContent), failed: Boolean(error) || hasExitCode };
  },
  deny: (reason) => ({ decision: 'deny', reason }),
  allow: (reason) => ({ decision: 'allow', reason }),
  withoutTools: {
    hookSpecificOutput: { hookEventName: 'BeforeToolSelection', toolConfig: { mode: 'NONE' } },
  },
};

/** `opencode run` puts quotes around an argument that has a space in it. */
const QUOTED_ARGUMENT = /^"(.*)"$/s;

/** These events come from our plugin, in Claude Code's form. */
const opencode: Harness = {
  ...claudeCode,
  name: 'opencode',
  events: { ...codex.events, PostCompact: 'compaction' },
  shellTools: ['bash'],
  killsBackgroundHooks: false,
  ownPrompt: undefined,
  editTools: /^(?:write|edit|multiedit|patch|apply_patch)$/,
  readPrompt(event) {
    const { message, automated } = claudeCode.readPrompt(event);
    return { message: QUOTED_ARGUMENT.exec(message)?.[1]?.replaceAll('\\"', '"') ?? message, automated };
  },
  readNarration: (event) => textOf(event.narration),
  async readResult({ tool_response }) {
    const { output, exit = 0 } = fieldsOf(tool_response);
    return { output: textFrom(output), failed: exit !== 0 };
  },
};

export const HARNESSES: Readonly<Record<HarnessName, Harness>> = {
  'claude-code': claudeCode,
  codex,
  gemini,
  opencode,
};

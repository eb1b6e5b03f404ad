import { type Fields, fieldsOf, textOf } from '../client/harness-input.ts';
import { type Harness, type HarnessName, NO_OBJECTION } from './harness.ts';
import { findLatest, textIn } from './transcript.ts';

/** `claude -p` reports "sdk" whoever typed the prompt, so it counts as a person. */
const PERSON_SOURCES: readonly unknown[] = ['user', 'sdk'];

const decision = (permissionDecision: 'allow' | 'deny') => (permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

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
    StopFailure: 'cutOff',
    Interrupt: 'cutOff',
  },
  shellTools: ['Bash', 'PowerShell', 'Monitor'],

  readPrompt: (event) => ({
    message: textOf(event.prompt) ?? '',
    automated: !PERSON_SOURCES.includes(event.source ?? 'user'),
  }),
  readReply: (event) => textOf(event.last_assistant_message) ?? '',
  readNarration: (event, since) => findLatest(event, claudeMessage, since),
  deny: decision('deny'),
  allow: decision('allow'),
};

function codexMessage({ payload }: Fields): string | undefined {
  const { role, content } = fieldsOf(payload);
  return role === 'assistant' ? textIn(content) : undefined;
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
  },
  readNarration: (event, since) => findLatest(event, codexMessage, since),
  // Not `apply_patch`, although its patch arrives in `tool_input.command` too.
  shellTools: ['Bash'],
  // Codex reports a bare "allow" as a failed hook, so its own prompt cannot be skipped.
  allow: () => NO_OBJECTION,
};

/** With `-p`, Gemini CLI puts the start hooks' context before the prompt, with every `<` in it escaped. */
const START_CONTEXT = /^<hook_context>[^<]*<\/hook_context>\s*/;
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
    AfterAgent: 'reply',
  },
  shellTools: ['run_shell_command'],

  readPrompt: (event) => ({
    message: (textOf(event.prompt) ?? '').replace(START_CONTEXT, ''),
    automated: false,
  }),
  readReply: readGeminiReply,
  readNarration: (event, since) => findLatest(event, (record) => geminiMessage(record) || undefined, since),
  deny: (reason) => ({ decision: 'deny', reason }),
  allow: (reason) => ({ decision: 'allow', reason }),
  withoutTools: {
    hookSpecificOutput: { hookEventName: 'BeforeToolSelection', toolConfig: { mode: 'NONE' } },
  },
};

export const HARNESSES: Readonly<Record<HarnessName, Harness>> = { 'claude-code': claudeCode, codex, gemini };

import { type Fields, fieldsOf, textOf } from '../client/harness-input.ts';
import { type Harness, type HarnessName, NO_OBJECTION } from './harness.ts';

/** `claude -p` reports "sdk" whoever typed the prompt, so it counts as a person. */
const PERSON_SOURCES: readonly unknown[] = ['user', 'sdk'];

const decision = (permissionDecision: 'allow' | 'deny') => (permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

const claudeCode: Harness = {
  name: 'claude-code',
  events: { SessionStart: 'start', UserPromptSubmit: 'prompt', PreToolUse: 'tool', Stop: 'reply' },
  shellTools: ['Bash', 'PowerShell', 'Monitor'],

  readPrompt: (event) => ({
    message: textOf(event.prompt) ?? '',
    automated: !PERSON_SOURCES.includes(event.source ?? 'user'),
  }),
  readReply: async (event) => textOf(event.last_assistant_message),
  deny: decision('deny'),
  allow: decision('allow'),
};

/** Codex uses the same events and answers as Claude Code. */
const codex: Harness = {
  ...claudeCode,
  name: 'codex',
  // Not `apply_patch`, although its patch arrives in `tool_input.command` too.
  shellTools: ['Bash'],
  // Codex reports a bare "allow" as a failed hook, so its own prompt cannot be skipped.
  allow: () => NO_OBJECTION,
};

/** With `-p`, Gemini CLI puts the start hooks' context before the prompt, with every `<` in it escaped. */
const START_CONTEXT = /^<hook_context>[^<]*<\/hook_context>\s*/;
const NO_REPLY = '[no response text]';

/** The transcript is JSON Lines, and holds each of the model's messages on its own. */
async function lastMessageIn(transcriptPath: string): Promise<string | undefined> {
  const { readFile } = await import('node:fs/promises');
  const lines = (await readFile(transcriptPath, 'utf8')).trimEnd().split('\n');
  for (const line of lines.reverse()) {
    const { type, content } = fieldsOf(JSON.parse(line));
    if (type === 'gemini') return textOf(content)?.trim() ?? '';
  }
  return undefined;
}

/**
 * `prompt_response` joins all that the model said in the turn. An "I'll run the tests" from before a tool
 * call would pass for the next action, so only the last message is kept, if the transcript shows it.
 */
async function readReply(event: Fields): Promise<string | undefined> {
  const whole = textOf(event.prompt_response);
  if (whole === undefined || whole === NO_REPLY) return undefined;
  const last = await lastMessageIn(textOf(event.transcript_path) ?? '').catch(() => undefined);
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
  readReply,
  deny: (reason) => ({ decision: 'deny', reason }),
  allow: (reason) => ({ decision: 'allow', reason }),
  withoutTools: {
    hookSpecificOutput: { hookEventName: 'BeforeToolSelection', toolConfig: { mode: 'NONE' } },
  },
};

export const HARNESSES: Readonly<Record<HarnessName, Harness>> = { 'claude-code': claudeCode, codex, gemini };

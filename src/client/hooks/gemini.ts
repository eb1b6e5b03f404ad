import { type Fields, fieldsOf, textOf } from '../harness-input.ts';
import type { Harness } from './harness.ts';

/** With `-p`, what start hooks said is put before the prompt. Gemini escapes every `<` inside it. */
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

export const gemini: Harness = {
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

  settings: {
    file: '.gemini/settings.json',
    allowsComments: true,
    labelField: 'name',
    handlerFields: (_moment, timeoutSeconds) => ({ timeout: timeoutSeconds * 1000 }),
    turnsHooksOff: (settings) => fieldsOf(settings.hooksConfig).enabled === false,
    nextStep: 'Start Gemini CLI again, and trust this folder if it asks.',
  },
};

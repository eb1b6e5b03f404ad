import { textOf } from '../harness-input.ts';
import type { Harness } from './harness.ts';

/** `claude -p` reports "sdk" whoever typed the prompt, so it counts as a person. */
const PERSON_SOURCES: readonly unknown[] = ['user', 'sdk'];

const decision = (permissionDecision: 'allow' | 'deny') => (permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

export const claudeCode: Harness = {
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

  settings: {
    file: '.claude/settings.json',
    allowsComments: false,
    labelField: 'statusMessage',
    handlerFields: (moment, timeout) => ({ timeout, ...(moment === 'tool' && { onFailure: 'block' }) }),
    turnsHooksOff: (settings) => settings.disableAllHooks === true,
    nextStep: 'Start Claude Code again.',
  },
};

import { claudeCode } from './claude-code.ts';
import { type Harness, NO_OBJECTION } from './harness.ts';

/** Codex took over Claude Code's events and answers. */
export const codex: Harness = {
  ...claudeCode,
  name: 'codex',
  // Not `apply_patch`, although its patch arrives in `tool_input.command` too.
  shellTools: ['Bash'],
  // Codex reports a bare "allow" as a failed hook, so its own prompt cannot be skipped.
  allow: () => NO_OBJECTION,

  settings: {
    ...claudeCode.settings,
    file: '.codex/hooks.json',
    turnsHooksOff: () => false,
    nextStep: 'Start Codex and trust the hooks in /hooks: it skips them until you do.',
  },
};

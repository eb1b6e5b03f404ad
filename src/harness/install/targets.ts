import { type Fields, fieldsOf } from '../../client/harness-input.ts';
import type { HarnessName, Moment } from '../harness.ts';

/** Where a harness keeps its hooks, and in what form. */
interface Target {
  /** Relative to the project. */
  readonly file: string;
  readonly allowsComments: boolean;
  /** The handler field that holds our label, by which a later install finds the handler. */
  readonly labelField: string;
  /** A handler's timeout, and how it is told to fail closed. */
  handlerFields(moment: Moment, timeoutSeconds: number): object;
  turnsHooksOff(settings: Fields): boolean;
  /** What the person has to do before the harness runs a new hook. */
  readonly nextStep: string;
}

const claudeCode: Target = {
  file: '.claude/settings.json',
  allowsComments: false,
  labelField: 'statusMessage',
  handlerFields: (moment, timeout) => ({
    timeout,
    ...(moment === 'tool' && { onFailure: 'block' }),
    ...(moment === 'toolResult' && { async: true }),
  }),
  turnsHooksOff: (settings) => settings.disableAllHooks === true,
  nextStep: 'Start Claude Code again.',
};

export const TARGETS: Readonly<Record<HarnessName, Target>> = {
  // The whole file is ours, so only `file` and `nextStep` apply.
  opencode: { ...claudeCode, file: '.opencode/plugins/worklog-ledger.js', nextStep: 'Start OpenCode again.' },
  'claude-code': claudeCode,
  codex: {
    ...claudeCode,
    file: '.codex/hooks.json',
    turnsHooksOff: () => false,
    nextStep: 'Start Codex and trust the hooks in /hooks: it skips them until you do.',
  },
  gemini: {
    file: '.gemini/settings.json',
    allowsComments: true,
    labelField: 'name',
    handlerFields: (_moment, timeoutSeconds) => ({ timeout: timeoutSeconds * 1000 }),
    turnsHooksOff: (settings) => fieldsOf(settings.hooksConfig).enabled === false,
    nextStep: 'Start Gemini CLI again, and trust this folder if it asks.',
  },
};

import type { Fields } from '../client/harness-input.ts';
import type { Answer, HarnessProcess, HookEvent, Moment } from './event.ts';
import type { Environment } from './local-state.ts';
import type { TranscriptReader } from './transcript.ts';

export const HARNESS_TITLES = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
  copilot: 'Copilot CLI',
} as const;

/** All that the rest of the code knows of a harness. `raw` is the JSON object that it writes to the hook's stdin. */
export interface Harness<Name extends string = string> {
  readonly name: Name;
  /** The harness's event names, each with its moment. A hook is installed on each. */
  readonly events: Readonly<Record<string, Moment>>;
  /** Undefined for an event that means nothing to the hook. */
  read(raw: Fields, env: Environment): HookEvent | undefined;
  /** The JSON to print. */
  write(answer: Answer, raw: Fields): object;
  readonly transcript?: TranscriptReader;
  /** Whether an event is this harness's, although it came to the hook that was installed for `installedFor`. */
  claims?(raw: Fields, installedFor: string): boolean;
  /** The moments at which text reaches the model safely. */
  readonly speaksAt: readonly Moment[];
  /** It runs and shows the start's hook before the person types, so advice on what to type is in time. */
  readonly greets?: boolean;
  /** Hooks that are installed twice run one after the other, and not side by side. */
  readonly runsHooksInTurn?: boolean;
  /** For a harness that runs its hooks in a background server: the program that the person then sits at. */
  clientOf?(harness: HarnessProcess): string | undefined;
  /** It sends no event when the person refuses a call at its own prompt. */
  readonly hidesRefusals?: boolean;
  /** A headless run exits after its reply, and kills the hooks that still run in the background. */
  readonly killsBackgroundHooks?: boolean;
}

import type { Fields } from '../client/harness-input.ts';
import type { Environment } from './local-state.ts';

export const HARNESS_NAMES = ['claude-code', 'codex', 'gemini', 'opencode'] as const;
export type HarnessName = (typeof HARNESS_NAMES)[number];

/** The moments at which a hook acts, whatever a harness calls them. */
export type Moment =
  'start' | 'prompt' | 'toolSelection' | 'tool' | 'toolResult' | 'reply' | 'cutOff' | 'compaction' | 'end';

export interface ToolResult {
  readonly output: string;
  readonly failed: boolean;
}

/** How to read one harness's events and answer them. An `event` is the JSON object that it writes to the hook's stdin. */
export interface Harness {
  readonly name: HarnessName;
  /** The harness's event names, each with its moment. */
  readonly events: Readonly<Record<string, Moment>>;
  readonly shellTools: readonly string[];
  /** The names of the tools that change files in the project. */
  readonly editTools: RegExp;
  /** Text for the model goes with a tool's result, as this harness takes none before the call. */
  readonly speaksAfterTool?: boolean;
  /** A headless run exits after its reply, and kills the hooks that still run in the background. */
  readonly killsBackgroundHooks?: boolean;

  readPrompt(event: Fields): { message: string; automated: boolean };
  /** Undefined when the turn was cut off. */
  readReply(event: Fields): string | undefined;
  /** The last thing that the model said after `since`, from the transcript. */
  readNarration(event: Fields, since: number): string | undefined;
  readResult(event: Fields): Promise<ToolResult>;
  deny(reason: string, event: Fields): object;
  /** `context` is for the model, which no harness shows the reason. */
  allow(reason: string, context: string): object;
  /** The harness's permission prompt, where a real run has shown that a hook can rely on it. */
  readonly ownPrompt?:
    | { holds(event: Fields, env: Environment): boolean; ask(reason: string): object }
    | undefined;
  /** The answer that takes all tools from the model, where there is one. */
  readonly withoutTools?: object;
}

/** Every harness reads this as "no objection", and leaves the call to its own policy. */
export const NO_OBJECTION = {};

import type { Fields } from '../client/harness-input.ts';

export const HARNESS_NAMES = ['claude-code', 'codex', 'gemini'] as const;
export type HarnessName = (typeof HARNESS_NAMES)[number];

/** The moments at which a hook acts, whatever a harness calls them. */
export type Moment = 'start' | 'prompt' | 'toolSelection' | 'tool' | 'reply';

/** How to read one harness's events and answer them. An `event` is the JSON object that it writes to the hook's stdin. */
export interface Harness {
  readonly name: HarnessName;
  /** The harness's event names, each with its moment. */
  readonly events: Readonly<Record<string, Moment>>;
  readonly shellTools: readonly string[];

  readPrompt(event: Fields): { message: string; automated: boolean };
  /** Undefined when the turn left no reply. */
  readReply(event: Fields): Promise<string | undefined>;
  deny(reason: string): object;
  allow(reason: string): object;
  /** The answer that takes all tools from the model, where there is one. */
  readonly withoutTools?: object;
}

/** Every harness reads this as "no objection", and leaves the call to its own policy. */
export const NO_OBJECTION = {};

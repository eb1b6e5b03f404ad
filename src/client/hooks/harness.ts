import type { Fields } from '../harness-input.ts';

export const HARNESS_NAMES = ['claude-code', 'codex', 'gemini'] as const;
export type HarnessName = (typeof HARNESS_NAMES)[number];

/** The moments at which a hook acts, whatever a harness calls them. */
export type Moment = 'start' | 'prompt' | 'toolSelection' | 'tool' | 'reply';

/** All that differs between harnesses. An `event` is the JSON object that one writes to the hook's stdin. */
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

  readonly settings: {
    /** Relative to the project. */
    readonly file: string;
    readonly allowsComments: boolean;
    /** The field of a handler that carries our name, by which a later install knows it. */
    readonly labelField: string;
    /** A handler's timeout, and how it is told to fail closed. */
    handlerFields(moment: Moment, timeoutSeconds: number): object;
    turnsHooksOff(settings: Fields): boolean;
    /** What the person has to do before the harness runs a new hook. */
    readonly nextStep: string;
  };
}

/** Every harness reads this as "no objection", and leaves the call to its own policy. */
export const NO_OBJECTION = {};

// The parts of the AI SDK's types that the helper touches, spelled out so that `ai` is no dependency.

export type Execute = (input: unknown, options: { abortSignal?: AbortSignal }) => unknown;

export type Tools = Record<string, { execute?: Execute }>;

export interface Message {
  readonly role: string;
  readonly content: string | readonly { type: string; text?: string }[];
}

export type System = string | Message | readonly Message[];

export interface StepSettings {
  /** Version 7's name for `system`. */
  instructions?: System;
  system?: System;
  activeTools?: string[];
  toolChoice?: unknown;
}

export interface Step {
  readonly text: string;
  readonly finishReason: string;
}

export interface StreamPart {
  readonly type: string;
  readonly text?: string;
  readonly finishReason?: string;
}

type Transform = () => TransformStream<StreamPart, StreamPart>;

export interface CallOptions extends StepSettings {
  prompt?: string | readonly Message[];
  messages?: readonly Message[];
  tools?: Tools;
  prepareStep?(step: object): StepSettings | undefined | PromiseLike<StepSettings | undefined>;
  /** Version 7's name for `onStepFinish`. */
  onStepEnd?(step: Step): unknown;
  onStepFinish?(step: Step): unknown;
  experimental_transform?: Transform | Transform[];
}

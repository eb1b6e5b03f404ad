// The one form in which the hook sees what any harness tells it, and the one form in which it answers.
import type { UpdateLedgerInput } from './generated/graphql.ts';

export interface ToolCall {
  readonly tool: string;
  /** As the model wrote it. Only the gate looks inside. */
  readonly input: unknown;
  readonly kind: 'shell' | 'edit' | 'steps' | 'other';
  /** A shell tool's line. */
  readonly command: string | undefined;
  /** What any other tool is about: a path, a pattern, an address or a description. */
  readonly target: string | undefined;
}

export type StepsUpdate = Pick<UpdateLedgerInput, 'plan' | 'steps' | 'putSteps'>;

/** What the person answered in one of the harness's dialogs. */
export interface Choice {
  readonly question: string;
  readonly answer: string;
}

export interface ToolResult {
  /** `running` is a command that was left in the background, and `refused` one that never began. */
  readonly status: 'done' | 'failed' | 'running' | 'refused';
  readonly output: string;
  readonly steps?: StepsUpdate | undefined;
  /** A new step's name and what it involves, as "name: details". */
  readonly stepDetails?: string | undefined;
  readonly choices?: readonly Choice[];
  /** A plan that the person approved. */
  readonly plan?: string | undefined;
  /** A subagent's final report. */
  readonly report?: string | undefined;
}

/** Why a turn ended with no reply. */
export interface Stop {
  readonly reason: 'USAGE_LIMIT' | 'ERROR' | 'INTERRUPTED';
  /** The harness's own message, which may say when a limit resets. */
  readonly detail?: string | undefined;
}

export interface EventContext {
  /** The same in two hooks that get the same event. */
  readonly id: string;
  /** False if nothing in the event tells it from a later one with the same content. */
  readonly isUnique: boolean;
  readonly sessionId: string;
  /** The harness's id for the turn, if it has one. A message typed in mid-turn shares it. */
  readonly turnId: string | undefined;
  readonly cwd: string | undefined;
  readonly transcriptPath: string | undefined;
  /** Its type and id, if the event is a subagent's. */
  readonly subagent: string | undefined;
  /** The agent's latest words, from a harness that has no transcript to read them in. */
  readonly words?: string | undefined;
}

/** The harness's own process. Its arguments are empty if it was not found. */
export interface HarnessProcess {
  readonly args: readonly string[];
  /** The device of the terminal that it runs in. */
  readonly terminal: string | undefined;
  /** It both reads that terminal and draws on it. */
  readonly isAtTerminal: boolean;
}

export type EventDetail =
  | { readonly moment: 'start' }
  | { readonly moment: 'prompt'; readonly message: string; readonly automated: boolean }
  | { readonly moment: 'toolSelection' }
  | {
      readonly moment: 'tool';
      readonly call: ToolCall;
      /** A slash command's shell line, which runs before the harness reports the prompt. */
      readonly isTypedCommand?: boolean;
      /** The harness takes a denial here and no other answer, and reports no result. */
      readonly takesOnlyDenial?: boolean;
      /** Whether a person is sure to see the harness's own permission prompt. */
      readonly canPrompt?: (harness: HarnessProcess) => boolean;
      /** Whether the run is known to have no person at it. */
      readonly isHeadless?: (harness: HarnessProcess) => boolean;
    }
  | {
      readonly moment: 'toolResult';
      readonly call: ToolCall;
      /** The call's id in the transcript. */
      readonly callId: string | undefined;
      /** It may have to wait for the transcript. */
      readonly result: () => Promise<ToolResult>;
    }
  /** The text may have to wait for the transcript. */
  | { readonly moment: 'reply'; readonly text: string | Promise<string> }
  | { readonly moment: 'cutOff'; readonly stop: Stop; readonly refusedAtPrompt?: boolean }
  | { readonly moment: 'compaction'; readonly summary: string }
  | { readonly moment: 'end' };

export type Moment = EventDetail['moment'];

type EventsByMoment = { [Detail in EventDetail as Detail['moment']]: EventContext & Detail };

export type HookEvent<At extends Moment = Moment> = EventsByMoment[At];

/** An empty answer means "no objection", and leaves a call to the harness's own policy. */
export interface Answer {
  /** `ask` hands the call to the harness's permission prompt. */
  readonly decision?: { readonly kind: 'allow' | 'deny' | 'ask'; readonly reason: string } | undefined;
  /** For the model. */
  readonly context?: string | undefined;
  /** For the person. */
  readonly notice?: string | undefined;
  /** Takes all tools from the model for one request. */
  readonly withoutTools?: boolean;
}

export const denial = (reason: string): Answer => ({ decision: { kind: 'deny', reason } });

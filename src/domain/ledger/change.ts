// What goes into a transition beside its fact, and what comes out.
import type { Surroundings } from './decide.ts';
import type { Ledger } from './ledger.ts';
import type { Message } from './message.ts';
import type { Resolution, TurnWords } from './resolution.ts';
import type { Conversation } from './thread.ts';

/** What a transition needs to know beside the conversation and the fact. */
export interface Circumstances extends Surroundings {
  /** The turn that the fact opens or belongs to. Null is the latest. */
  readonly turnId: string | null;
  /** The thread has had a turn with that id. */
  readonly isKnownTurn: boolean;
  /** For a ledger that the fact may start. */
  readonly newLedgerId: string;
  /** How many entries the thread's worklog has. */
  readonly entryCount: number;
}

/** The conversation after a fact, and what else the fact brought about. */
export interface Change extends Conversation {
  /** The ledger that went into history. */
  readonly ended?: Ledger | null;
  /** For a prompt that counted. */
  readonly resolved?: {
    readonly resolution: Resolution;
    readonly message: Message;
    readonly words: TurnWords;
  };
  /** The conversation whose work this one took over. */
  readonly handedOver?: { readonly before: Conversation; readonly after: Change };
}

// Everything that can happen to a conversation. `transition` says what each fact does to it.
import type { Hold } from '../gate/thread-gate.ts';
import type { LedgerUpdate } from './apply-update.ts';
import type { Ledger } from './ledger.ts';
import type { Said } from './message.ts';
import type { AgentProcess, Conversation, GitState, Stop, Thread, WaitingMessage } from './thread.ts';

export interface Prompt extends Said {
  readonly type: 'PROMPT';
  /** The caller records every reply, so a turn that has none was cut off. */
  readonly recordsReplies: boolean;
  /** It arrives after the model has read it, so the model never sees its resolution. */
  readonly isLate: boolean;
}

/** What the agent does in the course of a turn. */
export type WorkFact =
  | { readonly type: 'WORDS' | 'THOUGHT' | 'PLAN' | 'REPORT' | 'COMPACTION'; readonly text: string }
  | {
      readonly type: 'CALL';
      readonly tool: string;
      readonly summary: string | null;
      readonly failed: boolean;
      readonly output: string | null;
      readonly found?: string | undefined;
    }
  | {
      readonly type: 'CHECK';
      readonly command: string;
      readonly passed: boolean;
      readonly output: string | null;
    }
  | { readonly type: 'CHOICE'; readonly question: string; readonly answer: string }
  | { readonly type: 'STEPS'; readonly update: Pick<LedgerUpdate, 'plan' | 'steps' | 'putSteps'> }
  | { readonly type: 'FILES'; readonly paths: readonly string[]; readonly total: number }
  | { readonly type: 'COMMIT'; readonly hash: string; readonly subject: string }
  | { readonly type: 'PUSH'; readonly text: string; readonly commits: readonly string[] }
  | { readonly type: 'PULL_REQUEST'; readonly url: string }
  | { readonly type: 'GIT'; readonly git: GitState };

/** Who speaks for a thread, and from where. Null keeps what the thread has. */
export type Presence = Pick<Thread, 'agent' | 'place' | 'process' | 'transcriptPath'>;

/** A question that waits for a person, and where it was asked. */
export interface Asked {
  readonly source: 'LEDGER' | 'REPLY';
  readonly text: string;
}

/** How a message reaches its agent. */
export type Channel = 'TOOL_CALL' | 'PROMPT' | 'SUBSCRIPTION';

/** What an operator does to a conversation from outside, and a message's arrival. */
export type SteeringFact =
  | { readonly type: 'MESSAGE'; readonly message: WaitingMessage; readonly answers: Asked | null }
  | { readonly type: 'DELIVERED'; readonly ids: readonly string[]; readonly by: Channel }
  | { readonly type: 'HELD'; readonly hold: Hold }
  | { readonly type: 'RELEASED' };

export type Fact =
  | Prompt
  | WorkFact
  | SteeringFact
  /** A person typed something whose text never arrived. */
  | { readonly type: 'UNHEARD' }
  /** A prompt that arrives while the ledger cannot be read. */
  | { readonly type: 'DEGRADED'; readonly prompt: Prompt }
  /** Records were lost, and a person's message may have been among them. */
  | { readonly type: 'GAP' }
  | { readonly type: 'REPLY'; readonly text: string; readonly interrupted: boolean }
  | { readonly type: 'STOP'; readonly stop: Stop; readonly words: string }
  | { readonly type: 'UPDATE'; readonly update: LedgerUpdate; readonly link: Ledger['link'] }
  /** The harness starts or resumes the conversation, or has just compacted it. */
  | { readonly type: 'START'; readonly process: AgentProcess | null }
  | { readonly type: 'END' }
  /** A client speaks for the thread. `line` is set if it reads from an old transcript. */
  | { readonly type: 'SEEN'; readonly presence: Presence; readonly line: number | null }
  /** The agent, or a subagent of its, is about to call a tool. */
  | { readonly type: 'ACTING'; readonly isSubagent: boolean }
  | { readonly type: 'GONE'; readonly process: AgentProcess }
  | { readonly type: 'SILENT' }
  | { readonly type: 'NOTICES_TAKEN' }
  /** A person does not want the work in hand finished. */
  | { readonly type: 'DISMISSED' }
  /** The server has given the thread a worklog to write to. `rival` holds its claim, if the thread does not. */
  | {
      readonly type: 'LINKED';
      readonly link: NonNullable<Ledger['link']>;
      readonly generation: number | null;
      readonly rival: string | null;
    }
  /** Another agent has claimed the thread's worklog. */
  | { readonly type: 'CLAIM_LOST'; readonly to: string }
  /** The thread's agent has claimed a task. `source` is its ledger, and `holder` has that as its active one. */
  | {
      readonly type: 'ADOPTED';
      readonly link: NonNullable<Ledger['link']>;
      readonly agent: string;
      readonly source: Ledger | null;
      readonly holder: Conversation | null;
    }
  /** A recorded worklog was deleted, or the work that another thread offered to this one. */
  | { readonly type: 'WORKLOG_DELETED'; readonly worklogId: string }
  | { readonly type: 'OFFER_DELETED'; readonly threadId: string }
  /** Someone closed the worklog that the ledger is linked to. */
  | { readonly type: 'WORKLOG_CLOSED'; readonly isAbandoned: boolean };

export const NO_PRESENCE: Presence = { agent: null, place: null, process: null, transcriptPath: null };

export const SIGN_OF_LIFE: Fact = { type: 'SEEN', presence: NO_PRESENCE, line: null };

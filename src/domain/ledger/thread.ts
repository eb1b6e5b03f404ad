import type { Hold } from '../gate/thread-gate.ts';
import { readWholeMessage } from '../language/read-message.ts';
import type { Ledger } from './ledger.ts';
import { NO_PIECE, type Piece } from './piece-rules.ts';

/** Where a conversation works. */
export interface Place {
  readonly repository: string;
  readonly branch: string | null;
  readonly directory: string | null;
}

/** The process that runs an agent. `startedAt` is opaque, and tells it from a later one with the same pid. */
export interface AgentProcess {
  readonly machine: string;
  readonly pid: number;
  readonly startedAt: string | null;
}

export const STOP_REASONS = ['KILLED', 'USAGE_LIMIT', 'ERROR', 'INTERRUPTED'] as const;
export type StopReason = (typeof STOP_REASONS)[number];

/** Why a turn never finished. */
export interface Stop {
  readonly reason: StopReason;
  /** When a usage limit ends. */
  readonly resetsAt: number | null;
  /** The line that the harness gave for it. */
  readonly detail: string | null;
  /** Only silence says so: the agent is not known to be dead. */
  readonly isPresumed: boolean;
}

/** What a turn with no complete reply leaves for whoever resumes it. */
export interface Progress {
  /** The person's last message that was no go-ahead. */
  readonly unanswered: string | null;
  /** The question that the person was answering. */
  readonly answered: string | null;
  /** The agent's last whole sentences. */
  readonly narration: string | null;
  /** The model's last reasoning, for a hand-over. It ends with the turn, and reaches no worklog. */
  readonly thoughts: readonly string[];
}

/** A thread's latest turn. WITHDRAWN: its work was taken over or abandoned, so its reply counts for nothing. */
export type Turn =
  | { readonly phase: 'FINISHED' | 'WITHDRAWN'; readonly id: string | null }
  | { readonly phase: 'OPEN'; readonly id: string; readonly progress: Progress }
  | { readonly phase: 'STOPPED'; readonly id: string; readonly progress: Progress; readonly stop: Stop };

export interface Clarification {
  readonly kind: 'CLARIFICATION';
  readonly question: string;
  /** What a go-ahead will adopt. */
  readonly option: string | null;
  /** The threads whose work it offers to take over, the recommended one first. */
  readonly offered: readonly string[];
  /** Until when the gate denies every tool; 0 if it does not. */
  readonly lockedUntil: number;
}

/** What the person is to answer. A COURTESY, such as a suggestion, takes an answer but needs none. */
export type Awaited =
  | { readonly kind: 'NOTHING' }
  | { readonly kind: 'ANSWER' | 'COURTESY'; readonly passage: string }
  | Clarification;

/** The first and the latest thing that the person asked for in the work in hand. */
export interface Requests {
  readonly first: string | null;
  readonly latest: string | null;
}

/** Who has the thread's work. It stays with OTHER until the thread has new work. */
export type Work =
  | { readonly owner: 'SELF'; readonly requests: Requests }
  | { readonly owner: 'OTHER'; readonly takenBy: string };

/** A tool call, in one line. */
export interface TrailCall {
  readonly tool: string;
  readonly summary: string | null;
  readonly failed: boolean;
  /** The files that a search found, with line numbers. */
  readonly found?: string | undefined;
  /** How many entries the worklog had at the time, which orders calls among them. */
  readonly after: number;
}

/** Taken off `after` for a call that was made before its piece of work got a worklog of its own. */
export const IN_EARLIER_WORKLOG = 1e9;

export interface GitState {
  readonly branch: string | null;
  readonly head: string | null;
  readonly upstream: string | null;
  /** How many commits the upstream lacks. */
  readonly ahead: number | null;
  /** The first of `uncommittedTotal` paths. */
  readonly uncommitted: readonly string[];
  readonly uncommittedTotal: number;
}

export interface Notice {
  readonly audience: 'PERSON' | 'MODEL';
  readonly text: string;
}

/** An operator's words, on their way to the agent. */
export interface WaitingMessage {
  readonly id: string;
  readonly text: string;
  readonly sentBy: string;
  readonly sentAt: number;
  /** The question that it answers. */
  readonly question: string | null;
}

/** What a conversation remembers across its ledgers. Only `transition` changes it. */
export interface Thread {
  readonly threadId: string;
  readonly turn: Turn;
  readonly awaited: Awaited;
  readonly work: Work;
  readonly piece: Piece;

  /** How many messages a person has sent. A rejected card holds until this moves. */
  readonly personTurns: number;
  /** The model acts on its own recommendation, so YOLO does not apply until the person's next message. */
  readonly yoloSuspended: boolean;
  /** A person said something while the ledger could not be read, so its next action may be cancelled. */
  readonly missedMessage: boolean;
  /** What the agent's next hook passes on, once. */
  readonly notices: readonly Notice[];
  /** What operators have sent and the agent has not been given, oldest first. */
  readonly inbox: readonly WaitingMessage[];
  readonly hold: Hold | null;

  readonly agent: string | null;
  readonly place: Place | null;
  readonly process: AgentProcess | null;
  readonly transcriptPath: string | null;
  readonly lastSeenAt: number;
  /** The last line that was read from its transcript. Null once the thread is heard live. */
  readonly backfilledTo: number | null;
  readonly git: GitState | null;
  /** The latest calls of the work in hand. */
  readonly trail: readonly TrailCall[];

  /** The title and the worklog are those of the latest piece of work, and outlast it. */
  readonly title: string | null;
  readonly worklogId: string | null;
  /** The claim that it took last. A later generation means that another agent has had the work. */
  readonly claim: { readonly worklogId: string; readonly generation: number } | null;
}

export interface Conversation {
  readonly thread: Thread;
  /** The active one. */
  readonly ledger: Ledger | null;
}

export const NOTHING: Awaited = { kind: 'NOTHING' };
const NO_REQUESTS: Requests = { first: null, latest: null };
export const NO_WORK: Work = { owner: 'SELF', requests: NO_REQUESTS };
export const NO_PROGRESS: Progress = { unanswered: null, answered: null, narration: null, thoughts: [] };

export const newThread = (threadId: string): Thread => ({
  threadId,
  turn: { phase: 'FINISHED', id: null },
  awaited: NOTHING,
  work: NO_WORK,
  piece: NO_PIECE,
  personTurns: 0,
  yoloSuspended: false,
  missedMessage: false,
  notices: [],
  inbox: [],
  hold: null,
  agent: null,
  place: null,
  process: null,
  transcriptPath: null,
  lastSeenAt: 0,
  backfilledTo: null,
  git: null,
  trail: [],
  title: null,
  worklogId: null,
  claim: null,
});

export const newConversation = (threadId: string): Conversation => ({
  thread: newThread(threadId),
  ledger: null,
});

export const progressOf = ({ turn }: Thread) => ('progress' in turn ? turn.progress : NO_PROGRESS);

export const stopOf = ({ turn }: Thread) => (turn.phase === 'STOPPED' ? turn.stop : null);

/** The turn is known to have ended with no complete reply. */
export const wasCutOff = (thread: Thread) => stopOf(thread)?.isPresumed === false;

/** The passage that the last reply closed with, if it named no single piece of work. */
export const askedOf = ({ awaited }: Thread) => ('passage' in awaited ? awaited.passage : null);

export const clarificationOf = ({ awaited }: Thread) => (awaited.kind === 'CLARIFICATION' ? awaited : null);

export const offeredBy = (thread: Thread) => clarificationOf(thread)?.offered ?? [];

export const requestsOf = ({ work }: Thread) => (work.owner === 'SELF' ? work.requests : NO_REQUESTS);

export const takenByOf = ({ work }: Thread) => (work.owner === 'OTHER' ? work.takenBy : null);

/** Reads the person's message that has had no complete reply. */
export function readUnanswered(thread: Thread): { isHold: boolean; request: string | null } {
  const { unanswered } = progressOf(thread);
  if (unanswered === null) return { isHold: false, request: null };
  const { kind, choice } = readWholeMessage(unanswered, null);
  const isHold = kind === 'HOLD';
  return { isHold, request: isHold || choice !== null ? null : unanswered };
}

/** The person's last word was "no, stop" or the like. */
export const isOnHold = (thread: Thread) => readUnanswered(thread).isHold;

/** What the person asked for and has had no complete reply to. A hold or a bare "2" asks for nothing. */
export const openRequest = (thread: Thread) => readUnanswered(thread).request;

/** A short first request starts a piece of work without starting a ledger. */
export const hasPiece = ({ thread, ledger }: Conversation) =>
  ledger !== null || requestsOf(thread).first !== null;

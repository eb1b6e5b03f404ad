import { readChoice, readMessage } from '../language/read-message.ts';
import { type Ledger, setAside } from './ledger.ts';

export interface Clarification {
  readonly question: string;
  /** What a go-ahead will adopt. */
  readonly option: string | null;
}

/** Where a conversation works. */
export interface Place {
  readonly repository: string;
  readonly branch: string | null;
  readonly directory: string | null;
}

/** OPEN has no reply yet. CUT_OFF is known to have ended without a complete one. */
export const TURN_STATES = ['OPEN', 'CUT_OFF', 'FINISHED'] as const;

/** What a conversation remembers across its ledgers. */
export interface Thread {
  readonly threadId: string;
  readonly place: Place | null;
  readonly agent: string | null;
  /** These three are derived, for lists: see `described`. */
  readonly title: string | null;
  readonly worklogId: string | null;
  readonly unfinished: boolean;
  readonly latestTurnId: string | null;
  readonly turnState: (typeof TURN_STATES)[number];
  /** How many messages a person has sent. A rejected card holds until this moves. */
  readonly personTurns: number;
  /** The first and the latest thing that the person asked for since the task began. */
  readonly firstRequest: string | null;
  readonly latestRequest: string | null;
  /** The person's last message that was no go-ahead, until a complete reply follows it. */
  readonly unanswered: string | null;
  /** The last whole sentences of a reply that was cut off. */
  readonly narration: string | null;
  /** The question or suggestion that the last reply closed with, if it named no single piece of work. */
  readonly asked: string | null;
  /** What `asked` was when the person last spoke, until a complete reply follows. */
  readonly answered: string | null;
  /** A person said something while the ledger could not be read, so its next action may be cancelled. */
  readonly missedMessage: boolean;
  readonly clarification: Clarification | null;
  /** The threads whose work the pending clarification offers to take over, the recommended one first. */
  readonly offered: readonly string[];
  /** The agent or thread that took this one's work over, until it has new work. */
  readonly takenBy: string | null;
  /** Until when the gate denies every tool; 0 if it does not. */
  readonly lockedUntil: number;
  /** The model acts on its own recommendation in this turn, so YOLO does not apply. */
  readonly yoloSuspended: boolean;
}

export interface StoredThread extends Thread {
  /** Its id and title as search compares them. Null until a migrated or imported thread is indexed. */
  readonly searchText: string | null;
  /** Events up to this position belong to a deleted thread of the same name. */
  readonly startPosition: number;
  readonly createdAt: number;
  readonly updatedAt: number;
}

export interface Conversation {
  readonly thread: Thread;
  /** The active one. */
  readonly ledger: Ledger | null;
}

export function newThread(threadId: string): Thread {
  return {
    threadId,
    place: null,
    agent: null,
    title: null,
    worklogId: null,
    unfinished: false,
    latestTurnId: null,
    turnState: 'FINISHED',
    personTurns: 0,
    firstRequest: null,
    latestRequest: null,
    unanswered: null,
    narration: null,
    asked: null,
    answered: null,
    missedMessage: false,
    clarification: null,
    offered: [],
    takenBy: null,
    lockedUntil: 0,
    yoloSuspended: false,
  };
}

export const newConversation = (threadId: string): Conversation => ({
  thread: newThread(threadId),
  ledger: null,
});

/** What any new turn does to a thread. Only a person answers a question or lifts what waits for an answer. */
export function openTurn(thread: Thread, turnId: string, automated: boolean): Thread {
  const opened: Thread = {
    ...thread,
    latestTurnId: turnId,
    turnState: 'OPEN',
    narration: thread.unanswered && thread.narration,
  };
  if (automated) return opened;
  return {
    ...opened,
    personTurns: thread.personTurns + 1,
    asked: null,
    answered: thread.asked ?? thread.answered,
    clarification: null,
    offered: [],
    lockedUntil: 0,
    yoloSuspended: false,
  };
}

/** Applies what a degraded turn could not: its message sets the next action aside. */
export function caughtUp({ thread, ledger }: Conversation): Conversation {
  if (!thread.missedMessage) return { thread, ledger };
  return {
    thread: { ...thread, missedMessage: false },
    ledger: ledger && { ...ledger, action: setAside(ledger.action) },
  };
}

/** When a task ends, a question stays asked, but its option and the requests are stale. */
export const withoutTask = (thread: Thread): Thread => ({
  ...thread,
  firstRequest: null,
  latestRequest: null,
  answered: null,
  clarification: thread.clarification && { ...thread.clarification, option: null },
});

/** The person's last word was "no, stop" or the like. */
export const isOnHold = ({ unanswered }: Thread) =>
  unanswered !== null && readMessage(unanswered, null) === 'HOLD';

/** What the person asked for and has had no complete reply to. A hold or a bare "2" asks for nothing. */
export function openRequest(thread: Thread): string | null {
  const { unanswered } = thread;
  return unanswered === null || isOnHold(thread) || readChoice(unanswered) !== null ? null : unanswered;
}

/** The process that runs an agent. `startedAt` is opaque, and tells it from a later one with the same pid. */
export interface AgentProcess {
  readonly machine: string;
  readonly pid: number;
  readonly startedAt: string | null;
}

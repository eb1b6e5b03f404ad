import type { YoloWindow } from '../gate/thread-gate.ts';
import type { Ledger } from './ledger.ts';

export interface Clarification {
  readonly question: string;
  /** What a go-ahead will adopt. */
  readonly option: string | null;
}

/** What a conversation remembers across its ledgers. */
export interface Thread {
  readonly threadId: string;
  readonly latestTurnId: string | null;
  /** How many messages a person has sent. A rejected card holds until this moves. */
  readonly personTurns: number;
  /** The latest turn's reply was complete and ended in a question. */
  readonly replyAsked: boolean;
  /** The person's last message that was no go-ahead, until a complete reply follows it. */
  readonly unanswered: string | null;
  readonly clarification: Clarification | null;
  /** Until when the gate denies every tool; 0 if it does not. */
  readonly lockedUntil: number;
  readonly yolo: YoloWindow | null;
  /** The model acts on its own recommendation in this turn, so YOLO does not apply. */
  readonly yoloSuspended: boolean;
  /** When its last card expires. After that the gate need not look for cards. */
  readonly cardsUntil: number;
}

export interface Conversation {
  readonly thread: Thread;
  /** The active one. */
  readonly ledger: Ledger | null;
}

export function newThread(threadId: string): Thread {
  return {
    threadId,
    latestTurnId: null,
    personTurns: 0,
    replyAsked: false,
    unanswered: null,
    clarification: null,
    lockedUntil: 0,
    yolo: null,
    yoloSuspended: false,
    cardsUntil: 0,
  };
}

/** What any new turn does to a thread, even one whose ledger cannot be read. */
export function openTurn(thread: Thread, turnId: string, automated: boolean): Thread {
  return {
    ...thread,
    latestTurnId: turnId,
    personTurns: thread.personTurns + (automated ? 0 : 1),
    replyAsked: false,
    clarification: automated ? thread.clarification : null,
    lockedUntil: 0,
    yoloSuspended: false,
  };
}

/** A question stays asked when its ledger ends, but the option that came from that ledger is stale. */
export const withoutOption = (thread: Thread): Thread =>
  thread.clarification ? { ...thread, clarification: { ...thread.clarification, option: null } } : thread;

import { isDeepStrictEqual } from 'node:util';

export const LEDGER_STATUSES = ['ACTIVE', 'COMPLETED', 'SUPERSEDED', 'ABANDONED'] as const;
export type LedgerStatus = (typeof LEDGER_STATUSES)[number];

export const STEP_STATUSES = ['PENDING', 'RUNNING', 'DONE', 'FAILED'] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

export interface Step {
  readonly text: string;
  readonly status: StepStatus;
  readonly result: string | null;
  /** A harness's own id for it, if it came from a plan tool that has ids. */
  readonly key?: string;
}

/** PAUSED is set aside by a side question: a plain answer to it makes the action DECLARED again. */
export const ACTION_STATES = ['DECLARED', 'SET_ASIDE', 'PAUSED'] as const;

/** What a binding came from. */
export const SOURCES = [
  'DECLARED',
  'PROPOSAL',
  'UNFINISHED_TURN',
  'APPROVAL',
  'CLARIFICATION',
  'HAND_OVER',
] as const;
export type Source = (typeof SOURCES)[number];

/** A next action. Once it is carried out (spent) it is removed from the ledger. */
export interface Action {
  readonly text: string;
  readonly source: Source;
  /** The end of the reply that proposed it, which says what "this" or "both" means. */
  readonly passage: string | null;
  /** It was offered after finished work. A yes binds to it, but nothing waits for one. */
  readonly isCourtesy?: true;
  readonly state: (typeof ACTION_STATES)[number];
  /** How many turns have finished since it was set aside. */
  readonly turnsAside: number;
  /** The turn whose complete reply spends it: the last one bound to it since it was declared. */
  readonly boundTurnId: string | null;
  /** The last turn bound to it, while that turn has no complete reply. It survives declaring the action again. */
  readonly unfinishedTurnId: string | null;
}

export interface Ledger {
  readonly id: string;
  readonly threadId: string;
  readonly status: LedgerStatus;
  /** 0 until it is first stored, as are its times. */
  readonly version: number;
  readonly goal: string | null;
  readonly steps: readonly Step[];
  readonly action: Action | null;
  readonly findings: readonly string[];
  readonly openQuestions: readonly string[];
  /** Derived from the thread's clarification, which outlives any one ledger. */
  readonly clarificationPending: boolean;
  readonly supersededById: string | null;
  readonly link: { readonly worklogId: string; readonly taskId: string } | null;
  readonly createdAt: number;
  readonly updatedAt: number;
}

export function emptyLedger(id: string, threadId: string): Ledger {
  return {
    id,
    threadId,
    status: 'ACTIVE',
    version: 0,
    goal: null,
    steps: [],
    action: null,
    findings: [],
    openQuestions: [],
    clarificationPending: false,
    supersededById: null,
    link: null,
    createdAt: 0,
    updatedAt: 0,
  };
}

export const declared = (text: string, earlier: Action | null): Action => ({
  text,
  source: 'DECLARED',
  passage: null,
  state: 'DECLARED',
  turnsAside: 0,
  boundTurnId: null,
  unfinishedTurnId: earlier?.text === text ? earlier.unfinishedTurnId : null,
});

export const bound = (
  text: string,
  source: Source,
  earlier: Action | null,
  turnId: string | null,
): Action => ({
  ...declared(text, null),
  source,
  passage: earlier?.text === text ? earlier.passage : null,
  boundTurnId: turnId,
  unfinishedTurnId: turnId,
});

export const setAside = (action: Action | null): Action | null => action && { ...action, state: 'SET_ASIDE' };

export const declaredAction = (ledger: Ledger | null) =>
  ledger?.action?.state === 'DECLARED' ? ledger.action : null;

export const nextActionOf = (ledger: Ledger | null) => declaredAction(ledger)?.text ?? null;

export const superseded = (ledger: Ledger, supersededById: string | null): Ledger => ({
  ...ledger,
  status: 'SUPERSEDED',
  supersededById,
});

export const completed = (ledger: Ledger): Ledger => ({ ...ledger, status: 'COMPLETED', action: null });

export const hasContent = (ledger: Ledger) =>
  ledger.goal !== null ||
  ledger.action !== null ||
  ledger.link !== null ||
  ledger.steps.length + ledger.findings.length + ledger.openQuestions.length > 0;

/** Raises the version if a client could see a difference. Bookkeeping alone must not cause a CONFLICT. */
export function revised(before: Ledger | null, after: Ledger, now: number): Ledger {
  const visible = (ledger: Ledger) => ({ ...ledger, action: nextActionOf(ledger) });
  if (before && isDeepStrictEqual(visible(before), visible(after))) return after;
  return { ...after, version: after.version + 1, createdAt: before?.createdAt ?? now, updatedAt: now };
}

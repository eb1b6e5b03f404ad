import { type Bookmark, cursorOf } from '../activity/cursor.ts';
import { LIMITS } from '../limits.ts';
import { normalized } from '../text.ts';
import type { Ref } from './refs.ts';

export const WORKLOG_STATUSES = ['ACTIVE', 'COMPLETED', 'ABANDONED'] as const;
export type WorklogStatus = (typeof WORKLOG_STATUSES)[number];
export type ClosedStatus = Exclude<WorklogStatus, 'ACTIVE'>;

export const ENTRY_KINDS = ['START', 'PROGRESS', 'NOTE', 'ERROR', 'SUMMARY', 'CLOSE'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** What a hook saw in a conversation. */
export const RECORDED_KINDS = [
  'REQUEST',
  'HOLD',
  'CHOICE',
  'WORDS',
  'REPLY',
  'PLAN',
  'REPORT',
  'CHECK',
  'FAILURE',
  'FILES',
  'COMMIT',
  'PUSH',
  'PULL_REQUEST',
  'COMPACTION',
  'GAP',
] as const;
export type RecordedKind = (typeof RECORDED_KINDS)[number];

/** Times throughout the domain are epoch milliseconds. */
export interface Worklog {
  readonly id: string;
  readonly taskId: string;
  readonly title: string | null;
  /** The first agent that was named. */
  readonly agent: string | null;
  readonly latestAgent: string | null;
  readonly repository: string | null;
  readonly status: WorklogStatus;
  readonly entryCount: number;
  /** The size of all its entries' content. */
  readonly bytes: number;
  readonly lastHash: string | null;
  /** The position of its latest event. */
  readonly position: number;
  readonly createdAt: number;
  readonly updatedAt: number;
  readonly closedAt: number | null;
  /** Whether it holds a recorded conversation. */
  readonly recorded: boolean;
  /** Whether `updatedAt` is from before the commit that stored it. */
  readonly backdated: boolean;
  readonly labels: readonly string[];
  /** The higher, the more urgent. */
  readonly priority: number;
  /** The position at which it joined the queue. Null for a recorded conversation, which is no task for a fleet. */
  readonly queuePosition: number | null;
  /** Of the task's last claim. The other claim fields are null while it has no claim. */
  readonly claimGeneration: number;
  readonly claimAgent: string | null;
  readonly claimTtlMs: number | null;
  readonly claimExpiresAt: number | null;
  /** When the claim owes its next event: an expiry, or a renewal that has had none. Null after the expiry's. */
  readonly claimDueAt: number | null;
  /** Heartbeats before this time make no event of their own. */
  readonly claimQuietUntil: number | null;
}

export const emptyWorklog = (id: string, taskId: string, now: number): Worklog => ({
  id,
  taskId,
  title: null,
  agent: null,
  latestAgent: null,
  repository: null,
  status: 'ACTIVE',
  entryCount: 0,
  bytes: 0,
  lastHash: null,
  position: 0,
  createdAt: now,
  updatedAt: now,
  closedAt: null,
  recorded: false,
  backdated: false,
  labels: [],
  priority: 0,
  queuePosition: null,
  claimGeneration: 0,
  claimAgent: null,
  claimTtlMs: null,
  claimExpiresAt: null,
  claimDueAt: null,
  claimQuietUntil: null,
});

/** All that is remembered of a deleted worklog. */
export type DeletedWorklog = Pick<Worklog, 'id' | 'taskId' | 'entryCount'>;

export interface Entry extends Bookmark {
  readonly worklogId: string;
  readonly taskId: string;
  readonly number: number;
  readonly kind: EntryKind;
  readonly agent: string | null;
  readonly title: string | null;
  readonly content: string;
  readonly bytes: number;
  readonly hash: string;
  readonly refs: readonly Ref[];
  /** Null for an entry that was pushed. */
  readonly recorded: RecordedKind | null;
  readonly idempotencyKey: string | null;
  readonly createdAt: number;
  /** Whether `createdAt` is from before the commit that stored it. */
  readonly backdated: boolean;
}

/** An entry as lists hold it: long content is left in the database until someone asks for it. */
export type ListedEntry = Omit<Entry, 'content'> & { readonly content: string | null };

export interface AgentTask {
  readonly id: string;
  readonly uuid: string;
  readonly title: string;
  readonly createdAt: number;
}

/** Case, width, spaces and punctuation do not matter: "Progress." is PROGRESS. */
export function kindNamed(name: string): EntryKind | undefined {
  if (name.length > LIMITS.lineCharacters) return undefined;
  const word = normalized(name, 'NFKC')
    .replace(/[\s\p{P}\p{Cf}]/gu, '')
    .toUpperCase();
  return ENTRY_KINDS.find((kind) => kind === word);
}

/** Never reused: after a restore from a backup, the same position gets another stamp. */
export const entryId = (entry: Bookmark) => `e${cursorOf(entry).slice(1)}`;

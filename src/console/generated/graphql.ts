import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type Maybe<T> = T | null;
export type InputMaybe<T> = Maybe<T>;
export type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
export type MakeOptional<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]?: Maybe<T[SubKey]> };
export type MakeMaybe<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]: Maybe<T[SubKey]> };
export type MakeEmpty<T extends { [key: string]: unknown }, K extends keyof T> = { [_ in K]?: never };
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  /** A time in RFC 3339 form, such as `2026-01-31T09:30:00Z`. Always UTC on the way out. */
  DateTime: { input: string; output: string; }
};

/** What the caller sees in its repository, for the card. Long text is clipped. */
export type ApprovalReportInput = {
  /** The branch that is checked out. */
  branch?: InputMaybe<Scalars['String']['input']>;
  /** The commits that a push would send, one a line. */
  commits?: InputMaybe<Scalars['String']['input']>;
  /** The changes that a commit would hold. */
  diffstat?: InputMaybe<Scalars['String']['input']>;
  /** The repository. */
  repository?: InputMaybe<Scalars['String']['input']>;
};

/** Where a card stands. */
export type ApprovalStatus =
  /** The call may run once. */
  | 'APPROVED'
  /** Its time ran out before it was decided or used. */
  | 'EXPIRED'
  /** It waits for a person. */
  | 'PENDING'
  /** A person refused the call. */
  | 'REJECTED'
  /** The approved call was allowed. */
  | 'USED';

/** What `authorizeToolCall` takes. */
export type AuthorizeToolCallInput = {
  /** Who is calling, shown on the card. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** The tool's other arguments, as JSON text. */
  arguments?: InputMaybe<Scalars['String']['input']>;
  /** A retry with the same id gets the same ALLOW. */
  callId?: InputMaybe<Scalars['String']['input']>;
  /** The harness can ask the person itself. Needs `callId`. */
  canPrompt?: InputMaybe<Scalars['Boolean']['input']>;
  /** Before making a card, answer with `needsReport`. */
  canReport?: InputMaybe<Scalars['Boolean']['input']>;
  /** A shell tool's command line. */
  command?: InputMaybe<Scalars['String']['input']>;
  /** Where it runs. A card holds for this directory only. */
  cwd?: InputMaybe<Scalars['String']['input']>;
  /** Shown on a new card. */
  report?: InputMaybe<ApprovalReportInput>;
  /** Asks a person even if it is no git write, unless YOLO is on. */
  sensitive?: InputMaybe<Scalars['Boolean']['input']>;
  /** The subagent that calls, if one does. It has cards of its own. */
  subagent?: InputMaybe<Scalars['String']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** The tool's name. */
  tool: Scalars['String']['input'];
};

/** What `beginTurn` takes. */
export type BeginTurnInput = {
  /** Who answers. A hand-over claims the worklog under this name. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** A harness made the message up; no person typed it. */
  automated?: InputMaybe<Scalars['Boolean']['input']>;
  /** What the user sent. */
  message: Scalars['String']['input'];
  /** Where the conversation works. One with no work of its own is offered the unfinished work there. */
  place?: InputMaybe<PlaceInput>;
  /** The caller records every reply, so a turn that has none was cut off. */
  recordsReplies?: InputMaybe<Scalars['Boolean']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** True supersedes the ledger and false forbids it. Absent leaves it to the message. */
  topicShift?: InputMaybe<Scalars['Boolean']['input']>;
  /** Makes a retry safe: the same id gives the first resolution again. */
  turnId?: InputMaybe<Scalars['String']['input']>;
};

/** The length of a time bucket. */
export type BucketSize =
  /** A day, from midnight UTC. */
  | 'DAY'
  /** An hour. */
  | 'HOUR'
  /** A minute. */
  | 'MINUTE';

/** What `claimWorklog` takes. */
export type ClaimWorklogInput = {
  /** A name that no other running agent has. */
  agent: Scalars['String']['input'];
  /** Takes it from its holder, and reopens a closed worklog. Needs the OPERATOR role. */
  takeOver?: InputMaybe<Scalars['Boolean']['input']>;
  /** The task. */
  taskId: Scalars['String']['input'];
  /** How long it lasts after each write; 900 by default. */
  ttlSeconds?: InputMaybe<Scalars['Int']['input']>;
};

/** What `closeWorklog` takes. */
export type CloseWorklogInput = {
  /** Who is writing. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** The proof, appended as a CLOSE entry in the same transaction. */
  content?: InputMaybe<Scalars['String']['input']>;
  /** Makes a retry safe: the same key on the same worklog gives the first entry again. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** COMPLETED by default. */
  status?: InputMaybe<ClosedStatus>;
  /** Any name, such as `run-145-ci-27`. One in UUID form must be a registered agent task. */
  taskId: Scalars['String']['input'];
};

/** What `closeYoloWindow` takes. */
export type CloseYoloWindowInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** How a task ended. */
export type ClosedStatus =
  /** Unfinished. */
  | 'ABANDONED'
  /** Done. */
  | 'COMPLETED';

/** What a shell line does to git. */
export type CommandClass =
  /** Read-only git and harmless filters, and nothing else. */
  | 'GIT_READ'
  /** Some part changes refs, the index, the work tree, the stash, config or a remote. */
  | 'GIT_WRITE'
  /** All the rest. */
  | 'NOT_GIT'
  /** The text does not show what runs. */
  | 'OPAQUE';

/** What `createWorklog` takes. */
export type CreateWorklogInput = {
  /** Who is writing. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** Also appends this as an entry. */
  content?: InputMaybe<Scalars['String']['input']>;
  /** Makes a retry safe: the same key on the same worklog gives the first entry again. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** NOTE by default. */
  kind?: InputMaybe<EntryKind>;
  /** The kind as free text, in any case; unknown is NOTE. `kind` wins. */
  kindName?: InputMaybe<Scalars['String']['input']>;
  /** Makes a closed worklog ACTIVE again. */
  reopen?: InputMaybe<Scalars['Boolean']['input']>;
  /** Where the work is done, such as `github.com/acme/shop`. The worklog keeps the first one. */
  repository?: InputMaybe<Scalars['String']['input']>;
  /** Any name, such as `run-145-ci-27`. One in UUID form must be a registered agent task. */
  taskId: Scalars['String']['input'];
  /** A short heading. The first one also becomes the worklog's title. */
  title?: InputMaybe<Scalars['String']['input']>;
};

/** What `decideApproval` takes. */
export type DecideApprovalInput = {
  /** False rejects it. */
  approve: Scalars['Boolean']['input'];
  /** The card's id. */
  id: Scalars['ID']['input'];
  /** Given to the agent with the verdict. */
  note?: InputMaybe<Scalars['String']['input']>;
};

/** What `deleteThread` takes. */
export type DeleteThreadInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** What `deleteWorklog` takes. */
export type DeleteWorklogInput = {
  /** Makes a retry safe: the same key gives the first answer, and spares a worklog made since. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** The task. */
  taskId: Scalars['String']['input'];
};

/** An entry's part in the story of a task. */
export type EntryKind =
  /** The end, with its proof. By itself it does not change the worklog's status. */
  | 'CLOSE'
  /** Something failed, with what was tried. */
  | 'ERROR'
  /** Anything else. A missing or unknown kind is stored as this. */
  | 'NOTE'
  /** A milestone was reached. */
  | 'PROGRESS'
  /** The task was claimed. */
  | 'START'
  /** The state so far. A briefing starts from the latest one. */
  | 'SUMMARY';

/** What changed. */
export type EventType =
  /** A card was made, decided or used. */
  | 'APPROVAL_CHANGED'
  /** An entry was appended. */
  | 'ENTRY_ADDED'
  /** An operator changed the gate's policy. `reason` says what it became. */
  | 'GATE_POLICY_CHANGED'
  /** A key was made or revoked. `reason` says which. */
  | 'KEY_CHANGED'
  /** A ledger started, changed or ended. */
  | 'LEDGER_CHANGED'
  /** A thread was destroyed, with its ledgers and cards. */
  | 'THREAD_DELETED'
  /** A user's message was resolved. */
  | 'TURN_RESOLVED'
  /** An agent claimed a worklog, or took it over. */
  | 'WORKLOG_CLAIMED'
  /** A worklog was completed or abandoned. */
  | 'WORKLOG_CLOSED'
  /** A task got its worklog. */
  | 'WORKLOG_CREATED'
  /** A worklog was destroyed. */
  | 'WORKLOG_DELETED'
  /** A claim was released. */
  | 'WORKLOG_RELEASED'
  /** A closed worklog became active again. */
  | 'WORKLOG_REOPENED'
  /** A worklog got the title, agent or repository that it lacked. */
  | 'WORKLOG_UPDATED'
  /** A YOLO window was opened or closed. */
  | 'YOLO_CHANGED';

/** A step that a plan tool names by an id of its own. */
export type KeyedStepInput = {
  /** The tool's id. A new one appends a step, if it has text. */
  key: Scalars['String']['input'];
  /** Removes the step. */
  remove?: InputMaybe<Scalars['Boolean']['input']>;
  /** How far it has come. Absent stays. */
  status?: InputMaybe<StepStatus>;
  /** What to do. Absent stays. */
  text?: InputMaybe<Scalars['String']['input']>;
};

/** A ledger's place in its thread's history. */
export type LedgerStatus =
  /** The current one. A thread has at most one. */
  | 'ACTIVE'
  /** The agent ended it. */
  | 'COMPLETED'
  /** A new topic took over. */
  | 'SUPERSEDED';

/** What the gate does with git writes that lose nothing and publish nothing, such as `git add`. */
export type LightWrites =
  /** They need a person, like any git write. */
  | 'ASK'
  /** They count as calls that write nothing to git. */
  | 'DEFER';

/** What `openYoloWindow` takes. */
export type OpenYoloWindowInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** How long it lasts. The server's setting is the default and the cap. */
  ttlSeconds?: InputMaybe<Scalars['Int']['input']>;
};

/** What a message means for the task under way. */
export type Outcome =
  /** A go-ahead for one stored piece of work, and nothing else. It is never an approval. */
  | 'BINDING'
  /** A go-ahead with nothing to bind to. The reply is one question, and tools are off. */
  | 'CLARIFY'
  /** The message speaks for itself. */
  | 'PASS'
  /** A go-ahead that answers that question. The recommended option becomes the next action. */
  | 'PROCEED'
  /** A new topic. The ledger is kept as history and a new one starts. */
  | 'SUPERSEDE';

/** Where a conversation works. */
export type PlaceInput = {
  /** The checked-out branch. */
  branch?: InputMaybe<Scalars['String']['input']>;
  /** The working directory. */
  directory?: InputMaybe<Scalars['String']['input']>;
  /** A remote's URL, which is stored as `host/path`, or any name that all its worktrees share. */
  repository: Scalars['String']['input'];
};

/** What `pushEntries` takes. */
export type PushEntriesInput = {
  /** They may name different tasks. */
  entries: Array<PushEntryInput>;
};

/** What `pushEntry` takes. */
export type PushEntryInput = {
  /** Who is writing. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** The text: up to 262144 bytes, not blank. */
  content: Scalars['String']['input'];
  /** Makes a retry safe: the same key on the same worklog gives the first entry again. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** NOTE by default. */
  kind?: InputMaybe<EntryKind>;
  /** The kind as free text, in any case; unknown is NOTE. `kind` wins. */
  kindName?: InputMaybe<Scalars['String']['input']>;
  /** Where the work is done, such as `github.com/acme/shop`. The worklog keeps the first one. */
  repository?: InputMaybe<Scalars['String']['input']>;
  /** Any name, such as `run-145-ci-27`. One in UUID form must be a registered agent task. */
  taskId: Scalars['String']['input'];
  /** A short heading. The first one also becomes the worklog's title. */
  title?: InputMaybe<Scalars['String']['input']>;
};

/** What `recordPromptDecision` takes. */
export type RecordPromptDecisionInput = {
  /** True: the call ran, and its card is USED. */
  approve: Scalars['Boolean']['input'];
  /** As sent to `authorizeToolCall`. */
  callId: Scalars['String']['input'];
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** What `recordReply` takes. */
export type RecordReplyInput = {
  /** The turn was cut off: a go-ahead resumes it, and the unfinished end of the reply is ignored. */
  interrupted?: InputMaybe<Scalars['Boolean']['input']>;
  /** What the agent said. */
  reply: Scalars['String']['input'];
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** A reply to an earlier turn changes nothing. An unknown id is a lost turn: the next action is set aside, and the reply counts. */
  turnId?: InputMaybe<Scalars['String']['input']>;
};

/** What `redeemSignInLink` takes. */
export type RedeemSignInLinkInput = {
  /** The key in the link, which begins with `wl_link_`. */
  key: Scalars['String']['input'];
};

/** What `registerAgentTask` takes. */
export type RegisterAgentTaskInput = {
  /** What the task is. */
  title: Scalars['String']['input'];
  /** Without it, one is made. */
  uuid?: InputMaybe<Scalars['String']['input']>;
};

/** What `releaseWorklog` takes. */
export type ReleaseWorklogInput = {
  /** The claim's generation. Only an OPERATOR may leave it out. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** The task. */
  taskId: Scalars['String']['input'];
};

/** What a binding came from. */
export type ResolutionSource =
  /** A call that a person approved and that was not made yet. */
  | 'APPROVAL'
  /** The answer to a clarifying question. */
  | 'CLARIFICATION'
  /** A next action that a reply stated, or that `updateLedger` set. */
  | 'DECLARED'
  /** Another conversation's unfinished work, which a person's answer took over. */
  | 'HAND_OVER'
  /** The offer that closed a reply. The context quotes the passage that it points to. */
  | 'PROPOSAL'
  /** A turn that was cut off: its request, or else its last words. */
  | 'UNFINISHED_TURN';

/** What a caller may do. Each role includes the ones before it. */
export type Role =
  /** Also writes worklogs and ledgers, asks the gate and closes YOLO windows. */
  | 'AGENT'
  /** Also decides approvals and opens YOLO windows. */
  | 'OPERATOR'
  /** Reads and subscribes. */
  | 'VIEWER';

/** What `setGatePolicy` takes. */
export type SetGatePolicyInput = {
  /** Rules, such as `npm publish`, for calls that always need a person. They replace the stored ones. */
  ask?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Whether a person may answer a card at the harness's own prompt. */
  decideAtPrompt?: InputMaybe<Scalars['Boolean']['input']>;
  /** Rules, such as `git push --force`, for calls that never run. They replace the stored ones. */
  deny?: InputMaybe<Array<Scalars['String']['input']>>;
  /** What to do with light writes. */
  lightWrites?: InputMaybe<LightWrites>;
};

/** How far a step has come. */
export type StepStatus =
  /** Finished. */
  | 'DONE'
  /** Tried, and it did not work. */
  | 'FAILED'
  /** Not started. */
  | 'PENDING'
  /** Under way. */
  | 'RUNNING';

/** A new status for one step. */
export type StepUpdateInput = {
  /** Counted from 1, in the new plan if one is sent. */
  number: Scalars['Int']['input'];
  /** What came of it. Absent stays; null clears. */
  result?: InputMaybe<Scalars['String']['input']>;
  /** How far it has come. */
  status: StepStatus;
};

/** How a transcript is laid out. */
export type TranscriptFormat =
  /** A heading for each entry, with its text in an indented block. */
  | 'MARKDOWN'
  /** The same without markup. */
  | 'TEXT';

/** What `updateLedger` takes. */
export type UpdateLedgerInput = {
  /** Findings to add. */
  addFindings?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Questions to add. */
  addOpenQuestions?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Ends the ledger as COMPLETED. */
  complete?: InputMaybe<Scalars['Boolean']['input']>;
  /** CONFLICT unless the ledger is at this version; 0 if there is none. */
  expectedVersion?: InputMaybe<Scalars['Int']['input']>;
  /** What the user wants. Null clears it. */
  goal?: InputMaybe<Scalars['String']['input']>;
  /** Makes a retry safe: the same key in a thread applies once. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** What a go-ahead will bind to. Null clears it. */
  nextAction?: InputMaybe<Scalars['String']['input']>;
  /** Replaces the steps. One whose text is unchanged keeps its status. */
  plan?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Adds, changes or removes steps by key, after `plan`. */
  putSteps?: InputMaybe<Array<KeyedStepInput>>;
  /** Questions to remove, by their text. */
  resolveOpenQuestions?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Changes to single steps. */
  steps?: InputMaybe<Array<StepUpdateInput>>;
  /** Links the ledger to this task's worklog, creating the worklog if needed. */
  taskId?: InputMaybe<Scalars['String']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** The gate's answer to a tool call. */
export type Verdict =
  /** Run it: a person approved it, or a YOLO window is open. */
  | 'ALLOW'
  /** Wait for a person to decide the card, then ask again. */
  | 'ASK'
  /** No objection: the harness's own policy decides. */
  | 'DEFER'
  /** Do not run it. */
  | 'DENY';

/** Whether a task is still going on. */
export type WorklogStatus =
  /** Closed unfinished. */
  | 'ABANDONED'
  /** Open. */
  | 'ACTIVE'
  /** Closed as done. */
  | 'COMPLETED';

export type EntryHeadFragment = { cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string };

export type FeedEntryFragment = { content: string, cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { title?: string | null } | null };

export type FeedEventFragment = { cursor: string, type: EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Outcome | null, reason?: string | null, approvalStatus?: ApprovalStatus | null, worklogStatus?: WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { title?: string | null } | null, thread?: { title?: string | null } | null, turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null };

export type FeedPageInfoFragment = { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null };

export type EventPageQueryVariables = Exact<{
  types?: InputMaybe<Array<EventType> | EventType>;
  taskId?: InputMaybe<Scalars['String']['input']>;
  threadId?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
}>;


export type EventPageQuery = { page: { nodes: Array<{ cursor: string, type: EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Outcome | null, reason?: string | null, approvalStatus?: ApprovalStatus | null, worklogStatus?: WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { title?: string | null } | null, thread?: { title?: string | null } | null, turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type EventsSubscriptionVariables = Exact<{
  types?: InputMaybe<Array<EventType> | EventType>;
  taskId?: InputMaybe<Scalars['String']['input']>;
  threadId?: InputMaybe<Scalars['String']['input']>;
  after: Scalars['String']['input'];
}>;


export type EventsSubscription = { activity: { cursor: string, type: EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Outcome | null, reason?: string | null, approvalStatus?: ApprovalStatus | null, worklogStatus?: WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { title?: string | null } | null, thread?: { title?: string | null } | null, turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null } };

export type EntryPageQueryVariables = Exact<{
  taskId?: InputMaybe<Scalars['String']['input']>;
  kinds?: InputMaybe<Array<EntryKind> | EntryKind>;
  agent?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
}>;


export type EntryPageQuery = { page: { nodes: Array<{ content: string, cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { title?: string | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type EntriesSubscriptionVariables = Exact<{
  taskId?: InputMaybe<Scalars['String']['input']>;
  kinds?: InputMaybe<Array<EntryKind> | EntryKind>;
  agent?: InputMaybe<Scalars['String']['input']>;
  after: Scalars['String']['input'];
}>;


export type EntriesSubscription = { entryAdded: { content: string, cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { title?: string | null } | null } };

export type HitFragment = { cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, excerptParts: Array<{ text: string, isMatch: boolean }>, worklog?: { title?: string | null } | null };

export type SearchPageQueryVariables = Exact<{
  text: Scalars['String']['input'];
  taskId?: InputMaybe<Scalars['String']['input']>;
  kinds?: InputMaybe<Array<EntryKind> | EntryKind>;
  agent?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
}>;


export type SearchPageQuery = { page: { nodes: Array<{ cursor: string, taskId: string, number: number, kind: EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, excerptParts: Array<{ text: string, isMatch: boolean }>, worklog?: { title?: string | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type AgentsQueryVariables = Exact<{ [key: string]: never; }>;


export type AgentsQuery = { agents: { nodes: Array<{ name: string }> } };

export type FleetLedgerFragment = { status: LedgerStatus, nextAction?: string | null, steps: Array<{ status: StepStatus }> };

export type FleetWorklogFragment = { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { kind: EntryKind, excerpt: string } | null, claim?: { agent: string, expiresAt: string } | null };

export type FleetQueryVariables = Exact<{
  size: Scalars['Int']['input'];
}>;


export type FleetQuery = { threads: { totalCount: number, nodes: Array<{ threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, ledger?: { status: LedgerStatus, nextAction?: string | null, steps: Array<{ status: StepStatus }> } | null, worklog?: { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { kind: EntryKind, excerpt: string } | null, claim?: { agent: string, expiresAt: string } | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }> }, worklogs: { totalCount: number, nodes: Array<{ id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, ledger?: { status: LedgerStatus, nextAction?: string | null, thread?: { threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null } | null, steps: Array<{ status: StepStatus }> } | null, lastEntry?: { kind: EntryKind, excerpt: string } | null, claim?: { agent: string, expiresAt: string } | null }> }, stats: { worklogs: number, byTime: Array<{ start: string, count: number, errors: number }> } };

export type CardFragment = { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null };

export type PendingCardsQueryVariables = Exact<{
  threadId?: InputMaybe<Scalars['String']['input']>;
  size: Scalars['Int']['input'];
}>;


export type PendingCardsQuery = { page: { totalCount: number, nodes: Array<{ id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null }> } };

export type CardOutcomeFragment = { id: string, status: ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string };

export type CardOutcomesQueryVariables = Exact<{
  ids: Array<Scalars['ID']['input']> | Scalars['ID']['input'];
}>;


export type CardOutcomesQuery = { nodes: Array<
    | { id: string, status: ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string }
    | Record<PropertyKey, never>
   | null> };

export type OneCardQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type OneCardQuery = { approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } | null };

export type CardsQueryVariables = Exact<{
  size: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type CardsQuery = { page: { nodes: Array<{ id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type DecideMutationVariables = Exact<{
  input: DecideApprovalInput;
}>;


export type DecideMutation = { decideApproval: { approval: { status: ApprovalStatus } } };

export type YoloFragment = { openedBy: string, openedAt: string, expiresAt?: string | null };

export type OpenWindowsQueryVariables = Exact<{ [key: string]: never; }>;


export type OpenWindowsQuery = { threads: { nodes: Array<{ threadId: string, title?: string | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }> } };

export type OpenYoloMutationVariables = Exact<{
  input: OpenYoloWindowInput;
}>;


export type OpenYoloMutation = { openYoloWindow: { yoloWindow?: { threadId: string } | null } };

export type CloseYoloMutationVariables = Exact<{
  input: CloseYoloWindowInput;
}>;


export type CloseYoloMutation = { closeYoloWindow: { yoloWindow?: { threadId: string } | null } };

export type PolicyFragment = { lightWrites: LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean };

export type GatePolicyQueryVariables = Exact<{ [key: string]: never; }>;


export type GatePolicyQuery = { gatePolicy: { lightWrites: LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } };

export type SetPolicyMutationVariables = Exact<{
  input: SetGatePolicyInput;
}>;


export type SetPolicyMutation = { setGatePolicy: { policy: { lightWrites: LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } } };

export type ViewerQueryVariables = Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { mind: string, role: Role, cursor: string, yoloCapSeconds?: number | null } };

export type ChangesSubscriptionVariables = Exact<{
  after: Scalars['String']['input'];
}>;


export type ChangesSubscription = { activity: { cursor: string, type: EventType, at: string, taskId?: string | null, threadId?: string | null } };

export type PageEndFragment = { hasNextPage: boolean, endCursor?: string | null };

export type RedeemLinkMutationVariables = Exact<{
  key: Scalars['String']['input'];
}>;


export type RedeemLinkMutation = { redeemSignInLink: { key: string } };

export type LedgerSummaryFragment = { id: string, threadId: string, status: LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: StepStatus }> };

export type LedgerDetailFragment = { version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null };

export type ThreadSummaryFragment = { threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null };

export type ThreadsQueryVariables = Exact<{
  text?: InputMaybe<Scalars['String']['input']>;
  unfinished?: InputMaybe<Scalars['Boolean']['input']>;
  size: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ThreadsQuery = { page: { nodes: Array<{ threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, ledger?: { id: string, threadId: string, status: LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: StepStatus }> } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type ThreadQueryVariables = Exact<{
  threadId: Scalars['String']['input'];
}>;


export type ThreadQuery = { thread?: { threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, ledger?: { version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null } | null, worklog?: { taskId: string, title?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null } | null };

export type LedgersQueryVariables = Exact<{
  status?: InputMaybe<LedgerStatus>;
  size: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type LedgersQuery = { page: { nodes: Array<{ id: string, threadId: string, status: LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: StepStatus }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type LedgerHistoryQueryVariables = Exact<{
  threadId: Scalars['String']['input'];
  size: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type LedgerHistoryQuery = { page: { nodes: Array<{ version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type PreviewQueryVariables = Exact<{
  threadId: Scalars['String']['input'];
  message: Scalars['String']['input'];
}>;


export type PreviewQuery = { resolveContinuation: { outcome: Outcome, reason: string, nextAction?: string | null, question?: string | null } };

export type DeleteThreadMutationVariables = Exact<{
  threadId: Scalars['String']['input'];
}>;


export type DeleteThreadMutation = { deleteThread: { deletedThreadId: string } };

export type WorklogSummaryFragment = { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, expiresAt: string } | null };

export type WorklogsQueryVariables = Exact<{
  status?: InputMaybe<WorklogStatus>;
  quietSince?: InputMaybe<Scalars['DateTime']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  size: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type WorklogsQuery = { page: { nodes: Array<{ id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { kind: EntryKind } | null, claim?: { agent: string, expiresAt: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type WorklogQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
}>;


export type WorklogQuery = { worklog?: { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, ledger?: { id: string, threadId: string, status: LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: StepStatus }> } | null, claim?: { agent: string, expiresAt: string } | null } | null };

export type BriefingQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
}>;


export type BriefingQuery = { worklog?: { briefing?: string | null } | null };

export type IntegrityQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
}>;


export type IntegrityQuery = { worklog?: { integrity?: { intact: boolean, firstBrokenNumber?: number | null } | null } | null };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const EntryHeadFragmentDoc = new TypedDocumentString(`
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}
    `, {"fragmentName":"EntryHead"}) as unknown as TypedDocumentString<EntryHeadFragment, unknown>;
export const FeedEntryFragmentDoc = new TypedDocumentString(`
    fragment FeedEntry on Entry {
  ...EntryHead
  content
  worklog {
    title
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}`, {"fragmentName":"FeedEntry"}) as unknown as TypedDocumentString<FeedEntryFragment, unknown>;
export const FeedEventFragmentDoc = new TypedDocumentString(`
    fragment FeedEvent on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  approvalStatus
  worklogStatus
  entry {
    ...EntryHead
    content
  }
  worklog {
    title
  }
  thread {
    title
  }
  turn {
    message
    nextAction
    question
  }
  approval {
    id
    tool
    command
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}`, {"fragmentName":"FeedEvent"}) as unknown as TypedDocumentString<FeedEventFragment, unknown>;
export const FeedPageInfoFragmentDoc = new TypedDocumentString(`
    fragment FeedPageInfo on PageInfo {
  hasNextPage
  hasPreviousPage
  endCursor
}
    `, {"fragmentName":"FeedPageInfo"}) as unknown as TypedDocumentString<FeedPageInfoFragment, unknown>;
export const HitFragmentDoc = new TypedDocumentString(`
    fragment Hit on Entry {
  ...EntryHead
  excerptParts(maxChars: 300) {
    text
    isMatch
  }
  worklog {
    title
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}`, {"fragmentName":"Hit"}) as unknown as TypedDocumentString<HitFragment, unknown>;
export const FleetLedgerFragmentDoc = new TypedDocumentString(`
    fragment FleetLedger on Ledger {
  status
  nextAction
  steps {
    status
  }
}
    `, {"fragmentName":"FleetLedger"}) as unknown as TypedDocumentString<FleetLedgerFragment, unknown>;
export const WorklogSummaryFragmentDoc = new TypedDocumentString(`
    fragment WorklogSummary on Worklog {
  id
  taskId
  title
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  claim {
    agent
    expiresAt
  }
}
    `, {"fragmentName":"WorklogSummary"}) as unknown as TypedDocumentString<WorklogSummaryFragment, unknown>;
export const FleetWorklogFragmentDoc = new TypedDocumentString(`
    fragment FleetWorklog on Worklog {
  ...WorklogSummary
  lastEntry {
    kind
    excerpt
  }
}
    fragment WorklogSummary on Worklog {
  id
  taskId
  title
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  claim {
    agent
    expiresAt
  }
}`, {"fragmentName":"FleetWorklog"}) as unknown as TypedDocumentString<FleetWorklogFragment, unknown>;
export const CardFragmentDoc = new TypedDocumentString(`
    fragment Card on Approval {
  id
  threadId
  thread {
    title
  }
  tool
  command
  arguments
  cwd
  agent
  subagent
  reason
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  status
  requestedBy
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  createdAt
  expiresAt
}
    `, {"fragmentName":"Card"}) as unknown as TypedDocumentString<CardFragment, unknown>;
export const CardOutcomeFragmentDoc = new TypedDocumentString(`
    fragment CardOutcome on Approval {
  id
  status
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  expiresAt
}
    `, {"fragmentName":"CardOutcome"}) as unknown as TypedDocumentString<CardOutcomeFragment, unknown>;
export const PolicyFragmentDoc = new TypedDocumentString(`
    fragment Policy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}
    `, {"fragmentName":"Policy"}) as unknown as TypedDocumentString<PolicyFragment, unknown>;
export const PageEndFragmentDoc = new TypedDocumentString(`
    fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"PageEnd"}) as unknown as TypedDocumentString<PageEndFragment, unknown>;
export const LedgerSummaryFragmentDoc = new TypedDocumentString(`
    fragment LedgerSummary on Ledger {
  id
  threadId
  status
  goal
  nextAction
  clarificationPending
  updatedAt
  steps {
    status
  }
}
    `, {"fragmentName":"LedgerSummary"}) as unknown as TypedDocumentString<LedgerSummaryFragment, unknown>;
export const LedgerDetailFragmentDoc = new TypedDocumentString(`
    fragment LedgerDetail on Ledger {
  ...LedgerSummary
  version
  findings
  openQuestions
  steps {
    number
    text
    status
    result
  }
  worklog {
    taskId
    title
  }
}
    fragment LedgerSummary on Ledger {
  id
  threadId
  status
  goal
  nextAction
  clarificationPending
  updatedAt
  steps {
    status
  }
}`, {"fragmentName":"LedgerDetail"}) as unknown as TypedDocumentString<LedgerDetailFragment, unknown>;
export const YoloFragmentDoc = new TypedDocumentString(`
    fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}
    `, {"fragmentName":"Yolo"}) as unknown as TypedDocumentString<YoloFragment, unknown>;
export const ThreadSummaryFragmentDoc = new TypedDocumentString(`
    fragment ThreadSummary on Thread {
  threadId
  title
  agent
  unfinished
  locked
  takenBy
  lastQuestion
  updatedAt
  place {
    repository
    branch
  }
  clarification {
    question
  }
  yoloWindow {
    ...Yolo
  }
}
    fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}`, {"fragmentName":"ThreadSummary"}) as unknown as TypedDocumentString<ThreadSummaryFragment, unknown>;
export const EventPageDocument = new TypedDocumentString(`
    query EventPage($types: [EventType!], $taskId: String, $threadId: String, $first: Int, $last: Int, $after: String, $before: String) {
  page: events(
    types: $types
    taskId: $taskId
    threadId: $threadId
    first: $first
    last: $last
    after: $after
    before: $before
  ) {
    nodes {
      ...FeedEvent
    }
    pageInfo {
      ...FeedPageInfo
    }
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}
fragment FeedEvent on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  approvalStatus
  worklogStatus
  entry {
    ...EntryHead
    content
  }
  worklog {
    title
  }
  thread {
    title
  }
  turn {
    message
    nextAction
    question
  }
  approval {
    id
    tool
    command
  }
}
fragment FeedPageInfo on PageInfo {
  hasNextPage
  hasPreviousPage
  endCursor
}`) as unknown as TypedDocumentString<EventPageQuery, EventPageQueryVariables>;
export const EventsDocument = new TypedDocumentString(`
    subscription Events($types: [EventType!], $taskId: String, $threadId: String, $after: String!) {
  activity(types: $types, taskId: $taskId, threadId: $threadId, after: $after) {
    ...FeedEvent
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}
fragment FeedEvent on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  approvalStatus
  worklogStatus
  entry {
    ...EntryHead
    content
  }
  worklog {
    title
  }
  thread {
    title
  }
  turn {
    message
    nextAction
    question
  }
  approval {
    id
    tool
    command
  }
}`) as unknown as TypedDocumentString<EventsSubscription, EventsSubscriptionVariables>;
export const EntryPageDocument = new TypedDocumentString(`
    query EntryPage($taskId: String, $kinds: [EntryKind!], $agent: String, $first: Int, $last: Int, $after: String, $before: String) {
  page: entries(
    taskId: $taskId
    kinds: $kinds
    agent: $agent
    first: $first
    last: $last
    after: $after
    before: $before
  ) {
    nodes {
      ...FeedEntry
    }
    pageInfo {
      ...FeedPageInfo
    }
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}
fragment FeedEntry on Entry {
  ...EntryHead
  content
  worklog {
    title
  }
}
fragment FeedPageInfo on PageInfo {
  hasNextPage
  hasPreviousPage
  endCursor
}`) as unknown as TypedDocumentString<EntryPageQuery, EntryPageQueryVariables>;
export const EntriesDocument = new TypedDocumentString(`
    subscription Entries($taskId: String, $kinds: [EntryKind!], $agent: String, $after: String!) {
  entryAdded(taskId: $taskId, kinds: $kinds, agent: $agent, after: $after) {
    ...FeedEntry
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}
fragment FeedEntry on Entry {
  ...EntryHead
  content
  worklog {
    title
  }
}`) as unknown as TypedDocumentString<EntriesSubscription, EntriesSubscriptionVariables>;
export const SearchPageDocument = new TypedDocumentString(`
    query SearchPage($text: String!, $taskId: String, $kinds: [EntryKind!], $agent: String, $first: Int, $last: Int, $after: String, $before: String) {
  page: searchEntries(
    text: $text
    taskId: $taskId
    kinds: $kinds
    agent: $agent
    first: $first
    last: $last
    after: $after
    before: $before
  ) {
    nodes {
      ...Hit
    }
    pageInfo {
      ...FeedPageInfo
    }
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  agent
  title
  hash
  createdAt
}
fragment FeedPageInfo on PageInfo {
  hasNextPage
  hasPreviousPage
  endCursor
}
fragment Hit on Entry {
  ...EntryHead
  excerptParts(maxChars: 300) {
    text
    isMatch
  }
  worklog {
    title
  }
}`) as unknown as TypedDocumentString<SearchPageQuery, SearchPageQueryVariables>;
export const AgentsDocument = new TypedDocumentString(`
    query Agents {
  agents(first: 500) {
    nodes {
      name
    }
  }
}
    `) as unknown as TypedDocumentString<AgentsQuery, AgentsQueryVariables>;
export const FleetDocument = new TypedDocumentString(`
    query Fleet($size: Int!) {
  threads(unfinished: true, first: $size) {
    nodes {
      ...ThreadSummary
      ledger {
        ...FleetLedger
      }
      worklog {
        ...FleetWorklog
      }
    }
    totalCount
  }
  worklogs(status: ACTIVE, first: $size) {
    nodes {
      ...FleetWorklog
      ledger {
        ...FleetLedger
        thread {
          ...ThreadSummary
        }
      }
    }
    totalCount
  }
  stats {
    worklogs
    byTime {
      start
      count
      errors
    }
  }
}
    fragment FleetLedger on Ledger {
  status
  nextAction
  steps {
    status
  }
}
fragment FleetWorklog on Worklog {
  ...WorklogSummary
  lastEntry {
    kind
    excerpt
  }
}
fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}
fragment ThreadSummary on Thread {
  threadId
  title
  agent
  unfinished
  locked
  takenBy
  lastQuestion
  updatedAt
  place {
    repository
    branch
  }
  clarification {
    question
  }
  yoloWindow {
    ...Yolo
  }
}
fragment WorklogSummary on Worklog {
  id
  taskId
  title
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  claim {
    agent
    expiresAt
  }
}`) as unknown as TypedDocumentString<FleetQuery, FleetQueryVariables>;
export const PendingCardsDocument = new TypedDocumentString(`
    query PendingCards($threadId: String, $size: Int!) {
  page: approvals(status: PENDING, threadId: $threadId, last: $size) {
    nodes {
      ...Card
    }
    totalCount
  }
}
    fragment Card on Approval {
  id
  threadId
  thread {
    title
  }
  tool
  command
  arguments
  cwd
  agent
  subagent
  reason
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  status
  requestedBy
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<PendingCardsQuery, PendingCardsQueryVariables>;
export const CardOutcomesDocument = new TypedDocumentString(`
    query CardOutcomes($ids: [ID!]!) {
  nodes(ids: $ids) {
    ...CardOutcome
  }
}
    fragment CardOutcome on Approval {
  id
  status
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  expiresAt
}`) as unknown as TypedDocumentString<CardOutcomesQuery, CardOutcomesQueryVariables>;
export const OneCardDocument = new TypedDocumentString(`
    query OneCard($id: ID!) {
  approval(id: $id) {
    ...Card
  }
}
    fragment Card on Approval {
  id
  threadId
  thread {
    title
  }
  tool
  command
  arguments
  cwd
  agent
  subagent
  reason
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  status
  requestedBy
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<OneCardQuery, OneCardQueryVariables>;
export const CardsDocument = new TypedDocumentString(`
    query Cards($size: Int!, $after: String) {
  page: approvals(first: $size, after: $after) {
    nodes {
      ...Card
    }
    pageInfo {
      ...PageEnd
    }
  }
}
    fragment Card on Approval {
  id
  threadId
  thread {
    title
  }
  tool
  command
  arguments
  cwd
  agent
  subagent
  reason
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  status
  requestedBy
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  createdAt
  expiresAt
}
fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<CardsQuery, CardsQueryVariables>;
export const DecideDocument = new TypedDocumentString(`
    mutation Decide($input: DecideApprovalInput!) {
  decideApproval(input: $input) {
    approval {
      status
    }
  }
}
    `) as unknown as TypedDocumentString<DecideMutation, DecideMutationVariables>;
export const OpenWindowsDocument = new TypedDocumentString(`
    query OpenWindows {
  threads(yoloOpen: true, first: 500) {
    nodes {
      threadId
      title
      yoloWindow {
        ...Yolo
      }
    }
  }
}
    fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}`) as unknown as TypedDocumentString<OpenWindowsQuery, OpenWindowsQueryVariables>;
export const OpenYoloDocument = new TypedDocumentString(`
    mutation OpenYolo($input: OpenYoloWindowInput!) {
  openYoloWindow(input: $input) {
    yoloWindow {
      threadId
    }
  }
}
    `) as unknown as TypedDocumentString<OpenYoloMutation, OpenYoloMutationVariables>;
export const CloseYoloDocument = new TypedDocumentString(`
    mutation CloseYolo($input: CloseYoloWindowInput!) {
  closeYoloWindow(input: $input) {
    yoloWindow {
      threadId
    }
  }
}
    `) as unknown as TypedDocumentString<CloseYoloMutation, CloseYoloMutationVariables>;
export const GatePolicyDocument = new TypedDocumentString(`
    query GatePolicy {
  gatePolicy {
    ...Policy
  }
}
    fragment Policy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}`) as unknown as TypedDocumentString<GatePolicyQuery, GatePolicyQueryVariables>;
export const SetPolicyDocument = new TypedDocumentString(`
    mutation SetPolicy($input: SetGatePolicyInput!) {
  setGatePolicy(input: $input) {
    policy {
      ...Policy
    }
  }
}
    fragment Policy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}`) as unknown as TypedDocumentString<SetPolicyMutation, SetPolicyMutationVariables>;
export const ViewerDocument = new TypedDocumentString(`
    query Viewer {
  viewer {
    mind
    role
    cursor
    yoloCapSeconds
  }
}
    `) as unknown as TypedDocumentString<ViewerQuery, ViewerQueryVariables>;
export const ChangesDocument = new TypedDocumentString(`
    subscription Changes($after: String!) {
  activity(after: $after) {
    cursor
    type
    at
    taskId
    threadId
  }
}
    `) as unknown as TypedDocumentString<ChangesSubscription, ChangesSubscriptionVariables>;
export const RedeemLinkDocument = new TypedDocumentString(`
    mutation RedeemLink($key: String!) {
  redeemSignInLink(input: {key: $key}) {
    key
  }
}
    `) as unknown as TypedDocumentString<RedeemLinkMutation, RedeemLinkMutationVariables>;
export const ThreadsDocument = new TypedDocumentString(`
    query Threads($text: String, $unfinished: Boolean, $size: Int!, $after: String) {
  page: threads(text: $text, unfinished: $unfinished, first: $size, after: $after) {
    nodes {
      ...ThreadSummary
      ledger {
        ...LedgerSummary
      }
    }
    pageInfo {
      ...PageEnd
    }
  }
}
    fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}
fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}
fragment LedgerSummary on Ledger {
  id
  threadId
  status
  goal
  nextAction
  clarificationPending
  updatedAt
  steps {
    status
  }
}
fragment ThreadSummary on Thread {
  threadId
  title
  agent
  unfinished
  locked
  takenBy
  lastQuestion
  updatedAt
  place {
    repository
    branch
  }
  clarification {
    question
  }
  yoloWindow {
    ...Yolo
  }
}`) as unknown as TypedDocumentString<ThreadsQuery, ThreadsQueryVariables>;
export const ThreadDocument = new TypedDocumentString(`
    query Thread($threadId: String!) {
  thread(threadId: $threadId) {
    ...ThreadSummary
    ledger {
      ...LedgerDetail
    }
    worklog {
      taskId
      title
    }
  }
}
    fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}
fragment LedgerSummary on Ledger {
  id
  threadId
  status
  goal
  nextAction
  clarificationPending
  updatedAt
  steps {
    status
  }
}
fragment LedgerDetail on Ledger {
  ...LedgerSummary
  version
  findings
  openQuestions
  steps {
    number
    text
    status
    result
  }
  worklog {
    taskId
    title
  }
}
fragment ThreadSummary on Thread {
  threadId
  title
  agent
  unfinished
  locked
  takenBy
  lastQuestion
  updatedAt
  place {
    repository
    branch
  }
  clarification {
    question
  }
  yoloWindow {
    ...Yolo
  }
}`) as unknown as TypedDocumentString<ThreadQuery, ThreadQueryVariables>;
export const LedgersDocument = new TypedDocumentString(`
    query Ledgers($status: LedgerStatus, $size: Int!, $after: String) {
  page: ledgers(status: $status, first: $size, after: $after) {
    nodes {
      ...LedgerSummary
    }
    pageInfo {
      ...PageEnd
    }
  }
}
    fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}
fragment LedgerSummary on Ledger {
  id
  threadId
  status
  goal
  nextAction
  clarificationPending
  updatedAt
  steps {
    status
  }
}`) as unknown as TypedDocumentString<LedgersQuery, LedgersQueryVariables>;
export const LedgerHistoryDocument = new TypedDocumentString(`
    query LedgerHistory($threadId: String!, $size: Int!, $after: String) {
  page: ledgers(threadId: $threadId, first: $size, after: $after) {
    nodes {
      ...LedgerDetail
    }
    pageInfo {
      ...PageEnd
    }
  }
}
    fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}
fragment LedgerSummary on Ledger {
  id
  threadId
  status
  goal
  nextAction
  clarificationPending
  updatedAt
  steps {
    status
  }
}
fragment LedgerDetail on Ledger {
  ...LedgerSummary
  version
  findings
  openQuestions
  steps {
    number
    text
    status
    result
  }
  worklog {
    taskId
    title
  }
}`) as unknown as TypedDocumentString<LedgerHistoryQuery, LedgerHistoryQueryVariables>;
export const PreviewDocument = new TypedDocumentString(`
    query Preview($threadId: String!, $message: String!) {
  resolveContinuation(threadId: $threadId, message: $message) {
    outcome
    reason
    nextAction
    question
  }
}
    `) as unknown as TypedDocumentString<PreviewQuery, PreviewQueryVariables>;
export const DeleteThreadDocument = new TypedDocumentString(`
    mutation DeleteThread($threadId: String!) {
  deleteThread(input: {threadId: $threadId}) {
    deletedThreadId
  }
}
    `) as unknown as TypedDocumentString<DeleteThreadMutation, DeleteThreadMutationVariables>;
export const WorklogsDocument = new TypedDocumentString(`
    query Worklogs($status: WorklogStatus, $quietSince: DateTime, $text: String, $size: Int!, $after: String) {
  page: worklogs(
    status: $status
    quietSince: $quietSince
    text: $text
    first: $size
    after: $after
  ) {
    nodes {
      ...WorklogSummary
      lastEntry {
        kind
      }
    }
    pageInfo {
      ...PageEnd
    }
  }
}
    fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}
fragment WorklogSummary on Worklog {
  id
  taskId
  title
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  claim {
    agent
    expiresAt
  }
}`) as unknown as TypedDocumentString<WorklogsQuery, WorklogsQueryVariables>;
export const WorklogDocument = new TypedDocumentString(`
    query Worklog($taskId: String!) {
  worklog(taskId: $taskId) {
    ...WorklogSummary
    ledger {
      ...LedgerSummary
    }
  }
}
    fragment LedgerSummary on Ledger {
  id
  threadId
  status
  goal
  nextAction
  clarificationPending
  updatedAt
  steps {
    status
  }
}
fragment WorklogSummary on Worklog {
  id
  taskId
  title
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  claim {
    agent
    expiresAt
  }
}`) as unknown as TypedDocumentString<WorklogQuery, WorklogQueryVariables>;
export const BriefingDocument = new TypedDocumentString(`
    query Briefing($taskId: String!) {
  worklog(taskId: $taskId) {
    briefing
  }
}
    `) as unknown as TypedDocumentString<BriefingQuery, BriefingQueryVariables>;
export const IntegrityDocument = new TypedDocumentString(`
    query Integrity($taskId: String!) {
  worklog(taskId: $taskId) {
    integrity {
      intact
      firstBrokenNumber
    }
  }
}
    `) as unknown as TypedDocumentString<IntegrityQuery, IntegrityQueryVariables>;
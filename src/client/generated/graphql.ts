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

export type WorklogFragment = { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null };

export type ClaimFragment = { agent: string, generation: number, expiresAt: string };

export type AgentTaskFragment = { id: string, uuid: string, title: string, createdAt: string };

export type AgentFragment = { name: string, entryCount: number, lastActiveAt: string };

export type ThreadFragment = { id: string, threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, clarification?: { question: string, option?: string | null } | null };

export type NextPageFragment = { hasNextPage: boolean, endCursor?: string | null };

export type EntryFragment = { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string };

export type PushedFragment = { duplicate: boolean, entry: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } };

export type LedgerFragment = { id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> };

export type ResolutionFragment = { outcome: Outcome, source?: ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean };

export type ApprovalFragment = { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null };

export type YoloWindowFragment = { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null };

export type EventFragment = { cursor: string, type: EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Outcome | null, reason?: string | null, worklogId?: string | null, worklogStatus?: WorklogStatus | null, ledgerStatus?: LedgerStatus | null, approvalStatus?: ApprovalStatus | null, entry?: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } | null, worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null, ledger?: { id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> } | null, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } | null };

export type ViewerQueryVariables = Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { mind: string, role: Role, actor: string, cursor: string } };

export type PushEntryMutationVariables = Exact<{
  input: PushEntryInput;
}>;


export type PushEntryMutation = { pushEntry: { duplicate: boolean, entry: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } } };

export type PushEntriesMutationVariables = Exact<{
  entries: Array<PushEntryInput> | PushEntryInput;
}>;


export type PushEntriesMutation = { pushEntries: { results: Array<{ duplicate: boolean, entry: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } }> } };

export type CreateWorklogMutationVariables = Exact<{
  input: CreateWorklogInput;
}>;


export type CreateWorklogMutation = { createWorklog: { created: boolean, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null }, entry?: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } | null } };

export type CloseWorklogMutationVariables = Exact<{
  input: CloseWorklogInput;
}>;


export type CloseWorklogMutation = { closeWorklog: { worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } } };

export type WorklogQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
}>;


export type WorklogQuery = { worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null };

export type BriefingQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
  maxChars?: InputMaybe<Scalars['Int']['input']>;
}>;


export type BriefingQuery = { worklog?: { briefing?: string | null } | null };

export type WorklogsQueryVariables = Exact<{
  status?: InputMaybe<WorklogStatus>;
  quietSince?: InputMaybe<Scalars['DateTime']['input']>;
  agent?: InputMaybe<Scalars['String']['input']>;
  repository?: InputMaybe<Scalars['String']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  unclaimed?: InputMaybe<Scalars['Boolean']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type WorklogsQuery = { worklogs: { nodes: Array<{ id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } | null, claim?: { agent: string, generation: number, expiresAt: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type EntriesQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
  kinds?: InputMaybe<Array<EntryKind> | EntryKind>;
  agent?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type EntriesQuery = { worklog?: { entries: { nodes: Array<{ id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type RecentEntriesQueryVariables = Exact<{
  taskId?: InputMaybe<Scalars['String']['input']>;
  kinds?: InputMaybe<Array<EntryKind> | EntryKind>;
  agent?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type RecentEntriesQuery = { entries: { nodes: Array<{ id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type SearchEntriesQueryVariables = Exact<{
  text: Scalars['String']['input'];
  taskId?: InputMaybe<Scalars['String']['input']>;
  kinds?: InputMaybe<Array<EntryKind> | EntryKind>;
  agent?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type SearchEntriesQuery = { searchEntries: { nodes: Array<{ excerpt: string, id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type TranscriptQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
  format?: InputMaybe<TranscriptFormat>;
}>;


export type TranscriptQuery = { worklog?: { transcript?: string | null } | null };

export type IntegrityQueryVariables = Exact<{
  taskId: Scalars['String']['input'];
}>;


export type IntegrityQuery = { worklog?: { integrity?: { intact: boolean, firstBrokenNumber?: number | null } | null } | null };

export type DeleteWorklogMutationVariables = Exact<{
  input: DeleteWorklogInput;
}>;


export type DeleteWorklogMutation = { deleteWorklog: { taskId: string, deletedId: string, deletedEntries: number } };

export type ClaimWorklogMutationVariables = Exact<{
  input: ClaimWorklogInput;
}>;


export type ClaimWorklogMutation = { claimWorklog: { claim: { agent: string, generation: number, expiresAt: string } } };

export type ReleaseWorklogMutationVariables = Exact<{
  input: ReleaseWorklogInput;
}>;


export type ReleaseWorklogMutation = { releaseWorklog: { worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } } };

export type RegisterAgentTaskMutationVariables = Exact<{
  input: RegisterAgentTaskInput;
}>;


export type RegisterAgentTaskMutation = { registerAgentTask: { agentTask: { id: string, uuid: string, title: string, createdAt: string } } };

export type AgentTaskQueryVariables = Exact<{
  uuid: Scalars['String']['input'];
}>;


export type AgentTaskQuery = { agentTask?: { id: string, uuid: string, title: string, createdAt: string } | null };

export type AgentTasksQueryVariables = Exact<{
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type AgentTasksQuery = { agentTasks: { nodes: Array<{ id: string, uuid: string, title: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type AgentsQueryVariables = Exact<{
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type AgentsQuery = { agents: { nodes: Array<{ name: string, entryCount: number, lastActiveAt: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type StatsQueryVariables = Exact<{
  bucket?: InputMaybe<BucketSize>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
}>;


export type StatsQuery = { stats: { worklogs: number, entries: number, byStatus: Array<{ status: WorklogStatus, count: number }>, byKind: Array<{ kind: EntryKind, count: number }>, byAgent: Array<{ agent: string, count: number }>, byTime: Array<{ start: string, count: number, errors: number }> } };

export type EventsQueryVariables = Exact<{
  types?: InputMaybe<Array<EventType> | EventType>;
  taskId?: InputMaybe<Scalars['String']['input']>;
  threadId?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type EventsQuery = { events: { nodes: Array<{ cursor: string, type: EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Outcome | null, reason?: string | null, worklogId?: string | null, worklogStatus?: WorklogStatus | null, ledgerStatus?: LedgerStatus | null, approvalStatus?: ApprovalStatus | null, entry?: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } | null, worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null, ledger?: { id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> } | null, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type ThreadQueryVariables = Exact<{
  threadId: Scalars['String']['input'];
}>;


export type ThreadQuery = { thread?: { id: string, threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, clarification?: { question: string, option?: string | null } | null } | null };

export type ThreadsQueryVariables = Exact<{
  repository?: InputMaybe<Scalars['String']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  unfinished?: InputMaybe<Scalars['Boolean']['input']>;
  yoloOpen?: InputMaybe<Scalars['Boolean']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ThreadsQuery = { threads: { nodes: Array<{ id: string, threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, clarification?: { question: string, option?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type DeleteThreadMutationVariables = Exact<{
  input: DeleteThreadInput;
}>;


export type DeleteThreadMutation = { deleteThread: { deletedThreadId: string } };

export type LedgersQueryVariables = Exact<{
  threadId?: InputMaybe<Scalars['String']['input']>;
  status?: InputMaybe<LedgerStatus>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type LedgersQuery = { ledgers: { nodes: Array<{ id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type LedgerQueryVariables = Exact<{
  threadId: Scalars['String']['input'];
}>;


export type LedgerQuery = { ledger?: { id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> } | null };

export type ResolveContinuationQueryVariables = Exact<{
  threadId: Scalars['String']['input'];
  message: Scalars['String']['input'];
  topicShift?: InputMaybe<Scalars['Boolean']['input']>;
  automated?: InputMaybe<Scalars['Boolean']['input']>;
  recordsReplies?: InputMaybe<Scalars['Boolean']['input']>;
  place?: InputMaybe<PlaceInput>;
}>;


export type ResolveContinuationQuery = { resolveContinuation: { outcome: Outcome, source?: ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean } };

export type BeginTurnMutationVariables = Exact<{
  input: BeginTurnInput;
}>;


export type BeginTurnMutation = { beginTurn: { turnId: string, resolution: { outcome: Outcome, source?: ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean } } };

export type RecordReplyMutationVariables = Exact<{
  input: RecordReplyInput;
}>;


export type RecordReplyMutation = { recordReply: { degraded: boolean, ledger?: { id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> } | null } };

export type UpdateLedgerMutationVariables = Exact<{
  input: UpdateLedgerInput;
}>;


export type UpdateLedgerMutation = { updateLedger: { ledger?: { id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> } | null } };

export type AuthorizeToolCallMutationVariables = Exact<{
  input: AuthorizeToolCallInput;
}>;


export type AuthorizeToolCallMutation = { authorizeToolCall: { needsReport: boolean, askAtPrompt: boolean, verdict: Verdict, reason: string, policy: { lightWrites: LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean }, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } | null } };

export type ApprovalStatusQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type ApprovalStatusQuery = { approval?: { status: ApprovalStatus } | null };

export type ClassifyCommandQueryVariables = Exact<{
  command: Scalars['String']['input'];
}>;


export type ClassifyCommandQuery = { classifyCommand: { class: CommandClass, reason: string } };

export type ApprovalQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type ApprovalQuery = { approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } | null };

export type ApprovalsQueryVariables = Exact<{
  threadId?: InputMaybe<Scalars['String']['input']>;
  status?: InputMaybe<ApprovalStatus>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ApprovalsQuery = { approvals: { nodes: Array<{ id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type GatePolicyFragment = { lightWrites: LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean };

export type GatePolicyQueryVariables = Exact<{ [key: string]: never; }>;


export type GatePolicyQuery = { gatePolicy: { lightWrites: LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } };

export type SetGatePolicyMutationVariables = Exact<{
  input: SetGatePolicyInput;
}>;


export type SetGatePolicyMutation = { setGatePolicy: { policy: { lightWrites: LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } } };

export type DecideApprovalMutationVariables = Exact<{
  input: DecideApprovalInput;
}>;


export type DecideApprovalMutation = { decideApproval: { approval: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } } };

export type YoloWindowQueryVariables = Exact<{
  threadId: Scalars['String']['input'];
}>;


export type YoloWindowQuery = { yoloWindow?: { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null } | null };

export type OpenYoloWindowMutationVariables = Exact<{
  input: OpenYoloWindowInput;
}>;


export type OpenYoloWindowMutation = { openYoloWindow: { yoloWindow?: { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null } | null } };

export type CloseYoloWindowMutationVariables = Exact<{
  threadId: Scalars['String']['input'];
}>;


export type CloseYoloWindowMutation = { closeYoloWindow: { yoloWindow?: { threadId: string } | null } };

export type ActivitySubscriptionVariables = Exact<{
  after?: InputMaybe<Scalars['String']['input']>;
  types?: InputMaybe<Array<EventType> | EventType>;
  taskId?: InputMaybe<Scalars['String']['input']>;
  threadId?: InputMaybe<Scalars['String']['input']>;
}>;


export type ActivitySubscription = { activity: { cursor: string, type: EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Outcome | null, reason?: string | null, worklogId?: string | null, worklogStatus?: WorklogStatus | null, ledgerStatus?: LedgerStatus | null, approvalStatus?: ApprovalStatus | null, entry?: { id: string, taskId: string, number: number, cursor: string, kind: EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } | null, worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, status: WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null, ledger?: { id: string, threadId: string, status: LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: StepStatus, result?: string | null }> } | null, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, decidedAtPrompt: boolean, reason: string, status: ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } | null } };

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
export const AgentTaskFragmentDoc = new TypedDocumentString(`
    fragment AgentTask on AgentTask {
  id
  uuid
  title
  createdAt
}
    `, {"fragmentName":"AgentTask"}) as unknown as TypedDocumentString<AgentTaskFragment, unknown>;
export const AgentFragmentDoc = new TypedDocumentString(`
    fragment Agent on Agent {
  name
  entryCount
  lastActiveAt
}
    `, {"fragmentName":"Agent"}) as unknown as TypedDocumentString<AgentFragment, unknown>;
export const ThreadFragmentDoc = new TypedDocumentString(`
    fragment Thread on Thread {
  id
  threadId
  title
  agent
  place {
    repository
    branch
    directory
  }
  unfinished
  locked
  clarification {
    question
    option
  }
  createdAt
  updatedAt
}
    `, {"fragmentName":"Thread"}) as unknown as TypedDocumentString<ThreadFragment, unknown>;
export const NextPageFragmentDoc = new TypedDocumentString(`
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"NextPage"}) as unknown as TypedDocumentString<NextPageFragment, unknown>;
export const EntryFragmentDoc = new TypedDocumentString(`
    fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}
    `, {"fragmentName":"Entry"}) as unknown as TypedDocumentString<EntryFragment, unknown>;
export const ClaimFragmentDoc = new TypedDocumentString(`
    fragment Claim on Claim {
  agent
  generation
  expiresAt
}
    `, {"fragmentName":"Claim"}) as unknown as TypedDocumentString<ClaimFragment, unknown>;
export const WorklogFragmentDoc = new TypedDocumentString(`
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
    fragment Claim on Claim {
  agent
  generation
  expiresAt
}`, {"fragmentName":"Worklog"}) as unknown as TypedDocumentString<WorklogFragment, unknown>;
export const PushedFragmentDoc = new TypedDocumentString(`
    fragment Pushed on PushEntryPayload {
  entry {
    ...Entry
  }
  worklog {
    ...Worklog
  }
  duplicate
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}`, {"fragmentName":"Pushed"}) as unknown as TypedDocumentString<PushedFragment, unknown>;
export const ResolutionFragmentDoc = new TypedDocumentString(`
    fragment Resolution on Resolution {
  outcome
  source
  isRequest
  reason
  nextAction
  question
  toolsAllowed
  context
  degraded
}
    `, {"fragmentName":"Resolution"}) as unknown as TypedDocumentString<ResolutionFragment, unknown>;
export const YoloWindowFragmentDoc = new TypedDocumentString(`
    fragment YoloWindow on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}
    `, {"fragmentName":"YoloWindow"}) as unknown as TypedDocumentString<YoloWindowFragment, unknown>;
export const LedgerFragmentDoc = new TypedDocumentString(`
    fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}
    `, {"fragmentName":"Ledger"}) as unknown as TypedDocumentString<LedgerFragment, unknown>;
export const ApprovalFragmentDoc = new TypedDocumentString(`
    fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}
    `, {"fragmentName":"Approval"}) as unknown as TypedDocumentString<ApprovalFragment, unknown>;
export const EventFragmentDoc = new TypedDocumentString(`
    fragment Event on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  worklogId
  worklogStatus
  ledgerStatus
  approvalStatus
  entry {
    ...Entry
  }
  worklog {
    ...Worklog
  }
  ledger {
    ...Ledger
  }
  approval {
    ...Approval
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}
fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}
fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`, {"fragmentName":"Event"}) as unknown as TypedDocumentString<EventFragment, unknown>;
export const GatePolicyFragmentDoc = new TypedDocumentString(`
    fragment GatePolicy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}
    `, {"fragmentName":"GatePolicy"}) as unknown as TypedDocumentString<GatePolicyFragment, unknown>;
export const ViewerDocument = new TypedDocumentString(`
    query Viewer {
  viewer {
    mind
    role
    actor
    cursor
  }
}
    `) as unknown as TypedDocumentString<ViewerQuery, ViewerQueryVariables>;
export const PushEntryDocument = new TypedDocumentString(`
    mutation PushEntry($input: PushEntryInput!) {
  pushEntry(input: $input) {
    ...Pushed
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}
fragment Pushed on PushEntryPayload {
  entry {
    ...Entry
  }
  worklog {
    ...Worklog
  }
  duplicate
}`) as unknown as TypedDocumentString<PushEntryMutation, PushEntryMutationVariables>;
export const PushEntriesDocument = new TypedDocumentString(`
    mutation PushEntries($entries: [PushEntryInput!]!) {
  pushEntries(input: {entries: $entries}) {
    results {
      ...Pushed
    }
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}
fragment Pushed on PushEntryPayload {
  entry {
    ...Entry
  }
  worklog {
    ...Worklog
  }
  duplicate
}`) as unknown as TypedDocumentString<PushEntriesMutation, PushEntriesMutationVariables>;
export const CreateWorklogDocument = new TypedDocumentString(`
    mutation CreateWorklog($input: CreateWorklogInput!) {
  createWorklog(input: $input) {
    worklog {
      ...Worklog
    }
    entry {
      ...Entry
    }
    created
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}`) as unknown as TypedDocumentString<CreateWorklogMutation, CreateWorklogMutationVariables>;
export const CloseWorklogDocument = new TypedDocumentString(`
    mutation CloseWorklog($input: CloseWorklogInput!) {
  closeWorklog(input: $input) {
    worklog {
      ...Worklog
    }
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}`) as unknown as TypedDocumentString<CloseWorklogMutation, CloseWorklogMutationVariables>;
export const WorklogDocument = new TypedDocumentString(`
    query Worklog($taskId: String!) {
  worklog(taskId: $taskId) {
    ...Worklog
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}`) as unknown as TypedDocumentString<WorklogQuery, WorklogQueryVariables>;
export const BriefingDocument = new TypedDocumentString(`
    query Briefing($taskId: String!, $maxChars: Int) {
  worklog(taskId: $taskId) {
    briefing(maxChars: $maxChars)
  }
}
    `) as unknown as TypedDocumentString<BriefingQuery, BriefingQueryVariables>;
export const WorklogsDocument = new TypedDocumentString(`
    query Worklogs($status: WorklogStatus, $quietSince: DateTime, $agent: String, $repository: String, $text: String, $unclaimed: Boolean, $first: Int, $after: String) {
  worklogs(
    status: $status
    quietSince: $quietSince
    agent: $agent
    repository: $repository
    text: $text
    unclaimed: $unclaimed
    first: $first
    after: $after
  ) {
    nodes {
      ...Worklog
      lastEntry {
        ...Entry
      }
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}`) as unknown as TypedDocumentString<WorklogsQuery, WorklogsQueryVariables>;
export const EntriesDocument = new TypedDocumentString(`
    query Entries($taskId: String!, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime, $first: Int, $after: String) {
  worklog(taskId: $taskId) {
    entries(
      kinds: $kinds
      agent: $agent
      since: $since
      until: $until
      first: $first
      after: $after
    ) {
      nodes {
        ...Entry
      }
      pageInfo {
        ...NextPage
      }
    }
  }
}
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}`) as unknown as TypedDocumentString<EntriesQuery, EntriesQueryVariables>;
export const RecentEntriesDocument = new TypedDocumentString(`
    query RecentEntries($taskId: String, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime, $first: Int, $after: String) {
  entries(
    taskId: $taskId
    kinds: $kinds
    agent: $agent
    since: $since
    until: $until
    first: $first
    after: $after
  ) {
    nodes {
      ...Entry
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}`) as unknown as TypedDocumentString<RecentEntriesQuery, RecentEntriesQueryVariables>;
export const SearchEntriesDocument = new TypedDocumentString(`
    query SearchEntries($text: String!, $taskId: String, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime, $first: Int, $after: String) {
  searchEntries(
    text: $text
    taskId: $taskId
    kinds: $kinds
    agent: $agent
    since: $since
    until: $until
    first: $first
    after: $after
  ) {
    nodes {
      ...Entry
      excerpt
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}`) as unknown as TypedDocumentString<SearchEntriesQuery, SearchEntriesQueryVariables>;
export const TranscriptDocument = new TypedDocumentString(`
    query Transcript($taskId: String!, $format: TranscriptFormat) {
  worklog(taskId: $taskId) {
    transcript(format: $format)
  }
}
    `) as unknown as TypedDocumentString<TranscriptQuery, TranscriptQueryVariables>;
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
export const DeleteWorklogDocument = new TypedDocumentString(`
    mutation DeleteWorklog($input: DeleteWorklogInput!) {
  deleteWorklog(input: $input) {
    taskId
    deletedId
    deletedEntries
  }
}
    `) as unknown as TypedDocumentString<DeleteWorklogMutation, DeleteWorklogMutationVariables>;
export const ClaimWorklogDocument = new TypedDocumentString(`
    mutation ClaimWorklog($input: ClaimWorklogInput!) {
  claimWorklog(input: $input) {
    claim {
      ...Claim
    }
  }
}
    fragment Claim on Claim {
  agent
  generation
  expiresAt
}`) as unknown as TypedDocumentString<ClaimWorklogMutation, ClaimWorklogMutationVariables>;
export const ReleaseWorklogDocument = new TypedDocumentString(`
    mutation ReleaseWorklog($input: ReleaseWorklogInput!) {
  releaseWorklog(input: $input) {
    worklog {
      ...Worklog
    }
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}`) as unknown as TypedDocumentString<ReleaseWorklogMutation, ReleaseWorklogMutationVariables>;
export const RegisterAgentTaskDocument = new TypedDocumentString(`
    mutation RegisterAgentTask($input: RegisterAgentTaskInput!) {
  registerAgentTask(input: $input) {
    agentTask {
      ...AgentTask
    }
  }
}
    fragment AgentTask on AgentTask {
  id
  uuid
  title
  createdAt
}`) as unknown as TypedDocumentString<RegisterAgentTaskMutation, RegisterAgentTaskMutationVariables>;
export const AgentTaskDocument = new TypedDocumentString(`
    query AgentTask($uuid: String!) {
  agentTask(uuid: $uuid) {
    ...AgentTask
  }
}
    fragment AgentTask on AgentTask {
  id
  uuid
  title
  createdAt
}`) as unknown as TypedDocumentString<AgentTaskQuery, AgentTaskQueryVariables>;
export const AgentTasksDocument = new TypedDocumentString(`
    query AgentTasks($first: Int, $after: String) {
  agentTasks(first: $first, after: $after) {
    nodes {
      ...AgentTask
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment AgentTask on AgentTask {
  id
  uuid
  title
  createdAt
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<AgentTasksQuery, AgentTasksQueryVariables>;
export const AgentsDocument = new TypedDocumentString(`
    query Agents($first: Int, $after: String) {
  agents(first: $first, after: $after) {
    nodes {
      ...Agent
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment Agent on Agent {
  name
  entryCount
  lastActiveAt
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<AgentsQuery, AgentsQueryVariables>;
export const StatsDocument = new TypedDocumentString(`
    query Stats($bucket: BucketSize, $since: DateTime, $until: DateTime) {
  stats {
    worklogs
    entries
    byStatus {
      status
      count
    }
    byKind {
      kind
      count
    }
    byAgent {
      agent
      count
    }
    byTime(bucket: $bucket, since: $since, until: $until) {
      start
      count
      errors
    }
  }
}
    `) as unknown as TypedDocumentString<StatsQuery, StatsQueryVariables>;
export const EventsDocument = new TypedDocumentString(`
    query Events($types: [EventType!], $taskId: String, $threadId: String, $first: Int, $after: String) {
  events(
    types: $types
    taskId: $taskId
    threadId: $threadId
    first: $first
    after: $after
  ) {
    nodes {
      ...Event
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}
fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}
fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}
fragment Event on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  worklogId
  worklogStatus
  ledgerStatus
  approvalStatus
  entry {
    ...Entry
  }
  worklog {
    ...Worklog
  }
  ledger {
    ...Ledger
  }
  approval {
    ...Approval
  }
}`) as unknown as TypedDocumentString<EventsQuery, EventsQueryVariables>;
export const ThreadDocument = new TypedDocumentString(`
    query Thread($threadId: String!) {
  thread(threadId: $threadId) {
    ...Thread
  }
}
    fragment Thread on Thread {
  id
  threadId
  title
  agent
  place {
    repository
    branch
    directory
  }
  unfinished
  locked
  clarification {
    question
    option
  }
  createdAt
  updatedAt
}`) as unknown as TypedDocumentString<ThreadQuery, ThreadQueryVariables>;
export const ThreadsDocument = new TypedDocumentString(`
    query Threads($repository: String, $text: String, $unfinished: Boolean, $yoloOpen: Boolean, $first: Int, $after: String) {
  threads(
    repository: $repository
    text: $text
    unfinished: $unfinished
    yoloOpen: $yoloOpen
    first: $first
    after: $after
  ) {
    nodes {
      ...Thread
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment Thread on Thread {
  id
  threadId
  title
  agent
  place {
    repository
    branch
    directory
  }
  unfinished
  locked
  clarification {
    question
    option
  }
  createdAt
  updatedAt
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<ThreadsQuery, ThreadsQueryVariables>;
export const DeleteThreadDocument = new TypedDocumentString(`
    mutation DeleteThread($input: DeleteThreadInput!) {
  deleteThread(input: $input) {
    deletedThreadId
  }
}
    `) as unknown as TypedDocumentString<DeleteThreadMutation, DeleteThreadMutationVariables>;
export const LedgersDocument = new TypedDocumentString(`
    query Ledgers($threadId: String, $status: LedgerStatus, $first: Int, $after: String) {
  ledgers(threadId: $threadId, status: $status, first: $first, after: $after) {
    nodes {
      ...Ledger
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}`) as unknown as TypedDocumentString<LedgersQuery, LedgersQueryVariables>;
export const LedgerDocument = new TypedDocumentString(`
    query Ledger($threadId: String!) {
  ledger(threadId: $threadId) {
    ...Ledger
  }
}
    fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}`) as unknown as TypedDocumentString<LedgerQuery, LedgerQueryVariables>;
export const ResolveContinuationDocument = new TypedDocumentString(`
    query ResolveContinuation($threadId: String!, $message: String!, $topicShift: Boolean, $automated: Boolean, $recordsReplies: Boolean, $place: PlaceInput) {
  resolveContinuation(
    threadId: $threadId
    message: $message
    topicShift: $topicShift
    automated: $automated
    recordsReplies: $recordsReplies
    place: $place
  ) {
    ...Resolution
  }
}
    fragment Resolution on Resolution {
  outcome
  source
  isRequest
  reason
  nextAction
  question
  toolsAllowed
  context
  degraded
}`) as unknown as TypedDocumentString<ResolveContinuationQuery, ResolveContinuationQueryVariables>;
export const BeginTurnDocument = new TypedDocumentString(`
    mutation BeginTurn($input: BeginTurnInput!) {
  beginTurn(input: $input) {
    turnId
    resolution {
      ...Resolution
    }
  }
}
    fragment Resolution on Resolution {
  outcome
  source
  isRequest
  reason
  nextAction
  question
  toolsAllowed
  context
  degraded
}`) as unknown as TypedDocumentString<BeginTurnMutation, BeginTurnMutationVariables>;
export const RecordReplyDocument = new TypedDocumentString(`
    mutation RecordReply($input: RecordReplyInput!) {
  recordReply(input: $input) {
    ledger {
      ...Ledger
    }
    degraded
  }
}
    fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}`) as unknown as TypedDocumentString<RecordReplyMutation, RecordReplyMutationVariables>;
export const UpdateLedgerDocument = new TypedDocumentString(`
    mutation UpdateLedger($input: UpdateLedgerInput!) {
  updateLedger(input: $input) {
    ledger {
      ...Ledger
    }
  }
}
    fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}`) as unknown as TypedDocumentString<UpdateLedgerMutation, UpdateLedgerMutationVariables>;
export const AuthorizeToolCallDocument = new TypedDocumentString(`
    mutation AuthorizeToolCall($input: AuthorizeToolCallInput!) {
  authorizeToolCall(input: $input) {
    needsReport
    askAtPrompt
    policy {
      lightWrites
      ask
      deny
      decideAtPrompt
    }
    verdict
    reason
    approval {
      ...Approval
    }
  }
}
    fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<AuthorizeToolCallMutation, AuthorizeToolCallMutationVariables>;
export const ApprovalStatusDocument = new TypedDocumentString(`
    query ApprovalStatus($id: ID!) {
  approval(id: $id) {
    status
  }
}
    `) as unknown as TypedDocumentString<ApprovalStatusQuery, ApprovalStatusQueryVariables>;
export const ClassifyCommandDocument = new TypedDocumentString(`
    query ClassifyCommand($command: String!) {
  classifyCommand(command: $command) {
    class
    reason
  }
}
    `) as unknown as TypedDocumentString<ClassifyCommandQuery, ClassifyCommandQueryVariables>;
export const ApprovalDocument = new TypedDocumentString(`
    query Approval($id: ID!) {
  approval(id: $id) {
    ...Approval
  }
}
    fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<ApprovalQuery, ApprovalQueryVariables>;
export const ApprovalsDocument = new TypedDocumentString(`
    query Approvals($threadId: String, $status: ApprovalStatus, $first: Int, $after: String) {
  approvals(threadId: $threadId, status: $status, first: $first, after: $after) {
    nodes {
      ...Approval
    }
    pageInfo {
      ...NextPage
    }
  }
}
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<ApprovalsQuery, ApprovalsQueryVariables>;
export const GatePolicyDocument = new TypedDocumentString(`
    query GatePolicy {
  gatePolicy {
    ...GatePolicy
  }
}
    fragment GatePolicy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}`) as unknown as TypedDocumentString<GatePolicyQuery, GatePolicyQueryVariables>;
export const SetGatePolicyDocument = new TypedDocumentString(`
    mutation SetGatePolicy($input: SetGatePolicyInput!) {
  setGatePolicy(input: $input) {
    policy {
      ...GatePolicy
    }
  }
}
    fragment GatePolicy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}`) as unknown as TypedDocumentString<SetGatePolicyMutation, SetGatePolicyMutationVariables>;
export const DecideApprovalDocument = new TypedDocumentString(`
    mutation DecideApproval($input: DecideApprovalInput!) {
  decideApproval(input: $input) {
    approval {
      ...Approval
    }
  }
}
    fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<DecideApprovalMutation, DecideApprovalMutationVariables>;
export const YoloWindowDocument = new TypedDocumentString(`
    query YoloWindow($threadId: String!) {
  yoloWindow(threadId: $threadId) {
    ...YoloWindow
  }
}
    fragment YoloWindow on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}`) as unknown as TypedDocumentString<YoloWindowQuery, YoloWindowQueryVariables>;
export const OpenYoloWindowDocument = new TypedDocumentString(`
    mutation OpenYoloWindow($input: OpenYoloWindowInput!) {
  openYoloWindow(input: $input) {
    yoloWindow {
      ...YoloWindow
    }
  }
}
    fragment YoloWindow on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}`) as unknown as TypedDocumentString<OpenYoloWindowMutation, OpenYoloWindowMutationVariables>;
export const CloseYoloWindowDocument = new TypedDocumentString(`
    mutation CloseYoloWindow($threadId: String!) {
  closeYoloWindow(input: {threadId: $threadId}) {
    yoloWindow {
      threadId
    }
  }
}
    `) as unknown as TypedDocumentString<CloseYoloWindowMutation, CloseYoloWindowMutationVariables>;
export const ActivityDocument = new TypedDocumentString(`
    subscription Activity($after: String, $types: [EventType!], $taskId: String, $threadId: String) {
  activity(after: $after, types: $types, taskId: $taskId, threadId: $threadId) {
    ...Event
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  claim {
    ...Claim
  }
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment Claim on Claim {
  agent
  generation
  expiresAt
}
fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  hash
  createdAt
}
fragment Ledger on Ledger {
  id
  threadId
  status
  version
  goal
  steps {
    number
    text
    status
    result
  }
  nextAction
  findings
  openQuestions
  clarificationPending
}
fragment Approval on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  subagent
  task
  request
  writes
  report {
    repository
    branch
    diffstat
    commits
  }
  decidedAtPrompt
  reason
  status
  requestedBy
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}
fragment Event on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  worklogId
  worklogStatus
  ledgerStatus
  approvalStatus
  entry {
    ...Entry
  }
  worklog {
    ...Worklog
  }
  ledger {
    ...Ledger
  }
  approval {
    ...Approval
  }
}`) as unknown as TypedDocumentString<ActivitySubscription, ActivitySubscriptionVariables>;
import type * as Schema from './../../client/generated/schema.ts';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type * from './../../client/generated/schema.ts';
export type EntryHeadFragment = { cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string };

export type FeedEntryFragment = { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null };

export type FeedEventFragment = { cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, approvalStatus?: Schema.ApprovalStatus | null, worklogStatus?: Schema.WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null, thread?: { threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null } | null, question?: { text: string } | null, message?: { text: string } | null, detail:
    | { questionStatus: Schema.QuestionStatus }
    | { state: Schema.ThreadState, stopReason?: Schema.StopReason | null }
    | Record<PropertyKey, never>
  , turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null };

export type FeedPageInfoFragment = { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null };

export type EventPageQueryVariables = Schema.Exact<{
  types?: Schema.InputMaybe<Array<Schema.EventType> | Schema.EventType>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  last?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  before?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EventPageQuery = { page: { nodes: Array<{ cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, approvalStatus?: Schema.ApprovalStatus | null, worklogStatus?: Schema.WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null, thread?: { threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null } | null, question?: { text: string } | null, message?: { text: string } | null, detail:
        | { questionStatus: Schema.QuestionStatus }
        | { state: Schema.ThreadState, stopReason?: Schema.StopReason | null }
        | Record<PropertyKey, never>
      , turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type EventsSubscriptionVariables = Schema.Exact<{
  types?: Schema.InputMaybe<Array<Schema.EventType> | Schema.EventType>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  after: Schema.Scalars['String']['input'];
}>;


export type EventsSubscription = { activity: { cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, approvalStatus?: Schema.ApprovalStatus | null, worklogStatus?: Schema.WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null, thread?: { threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null } | null, question?: { text: string } | null, message?: { text: string } | null, detail:
      | { questionStatus: Schema.QuestionStatus }
      | { state: Schema.ThreadState, stopReason?: Schema.StopReason | null }
      | Record<PropertyKey, never>
    , turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null } };

export type EntryPageQueryVariables = Schema.Exact<{
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  last?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  before?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EntryPageQuery = { page: { nodes: Array<{ content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type EntriesSubscriptionVariables = Schema.Exact<{
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  after: Schema.Scalars['String']['input'];
}>;


export type EntriesSubscription = { entryAdded: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null } };

export type HitFragment = { cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string, excerptParts: Array<{ text: string, isMatch: boolean }>, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null };

export type SearchPageQueryVariables = Schema.Exact<{
  text: Schema.Scalars['String']['input'];
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  last?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  before?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type SearchPageQuery = { page: { nodes: Array<{ cursor: string, taskId: string, number: number, kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, agent?: string | null, title?: string | null, hash: string, createdAt: string, excerptParts: Array<{ text: string, isMatch: boolean }>, worklog?: { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type AgentsQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type AgentsQuery = { agents: { nodes: Array<{ name: string }> } };

export type FleetThreadFragment = { agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null } | null, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null };

export type LastWordsFragment = { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string };

export type FleetWorklogFragment = { id: string, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, recorded: boolean, taskId: string, title?: string | null, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null, ledger?: { status: Schema.LedgerStatus, goal?: string | null, thread?: { state: Schema.ThreadState } | null } | null, claim?: { agent: string, expiresAt: string } | null };

export type ThreadPageFragment = { nodes: Array<{ agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null } | null, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } };

export type OpenQuestionFragment = { id: string, text: string };

export type ThreadsInStateQueryVariables = Schema.Exact<{
  state: Schema.ThreadState;
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ThreadsInStateQuery = { page: { nodes: Array<{ agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null } | null, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type OpenQuestionsQueryVariables = Schema.Exact<{
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type OpenQuestionsQuery = { page: { nodes: Array<{ id: string, text: string, thread?: { agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null } | null, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type RestOfFleetQueryVariables = Schema.Exact<{
  open: Schema.Scalars['Int']['input'];
  finished: Schema.Scalars['Int']['input'];
}>;


export type RestOfFleetQuery = { done: { nodes: Array<{ agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null } | null, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }> }, completedLedgers: { nodes: Array<{ threadId: string }> }, open: { nodes: Array<{ id: string, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, recorded: boolean, taskId: string, title?: string | null, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null, ledger?: { status: Schema.LedgerStatus, goal?: string | null, thread?: { state: Schema.ThreadState } | null } | null, claim?: { agent: string, expiresAt: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } }, completed: { nodes: Array<{ id: string, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, recorded: boolean, taskId: string, title?: string | null, lastEntry?: { kind: Schema.EntryKind, recorded?: Schema.RecordedKind | null, title?: string | null, excerpt: string } | null, ledger?: { status: Schema.LedgerStatus, goal?: string | null, thread?: { state: Schema.ThreadState } | null } | null, claim?: { agent: string, expiresAt: string } | null }> }, stats: { worklogs: number, byTime: Array<{ start: string, count: number, errors: number }> } };

export type AnswerQuestionMutationVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
  text: Schema.Scalars['String']['input'];
}>;


export type AnswerQuestionMutation = { sent: { maskedSecrets: number } };

export type SendMessageMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  text: Schema.Scalars['String']['input'];
}>;


export type SendMessageMutation = { sent: { maskedSecrets: number } };

export type HoldThreadMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  reason?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type HoldThreadMutation = { holdThread: { __typename: 'HoldPayload' } };

export type ReleaseThreadMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type ReleaseThreadMutation = { releaseThread: { __typename: 'HoldPayload' } };

export type DismissThreadMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type DismissThreadMutation = { dismissThread: { __typename: 'DismissThreadPayload' } };

export type AbandonWorklogMutationVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
}>;


export type AbandonWorklogMutation = { closeWorklog: { __typename: 'WorklogPayload' } };

export type CardFragment = { threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, forbidden?: string | null, callerGone: boolean, atPrompt: boolean, requestedBy: string, createdAt: string, id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string, grantedBy?: string | null, thread?: { agent?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null };

export type PendingCardsQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  size: Schema.Scalars['Int']['input'];
}>;


export type PendingCardsQuery = { page: { totalCount: number, nodes: Array<{ threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, forbidden?: string | null, callerGone: boolean, atPrompt: boolean, requestedBy: string, createdAt: string, id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string, grantedBy?: string | null, thread?: { agent?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null }> } };

export type CardOutcomeFragment = { id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string, grantedBy?: string | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null };

export type CardOutcomesQueryVariables = Schema.Exact<{
  ids: Array<Schema.Scalars['ID']['input']> | Schema.Scalars['ID']['input'];
}>;


export type CardOutcomesQuery = { nodes: Array<
    | { id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string, grantedBy?: string | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null }
    | Record<PropertyKey, never>
   | null> };

export type OneCardQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type OneCardQuery = { approval?: { threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, forbidden?: string | null, callerGone: boolean, atPrompt: boolean, requestedBy: string, createdAt: string, id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string, grantedBy?: string | null, thread?: { agent?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null } | null };

export type CardsQueryVariables = Schema.Exact<{
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type CardsQuery = { page: { nodes: Array<{ threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, forbidden?: string | null, callerGone: boolean, atPrompt: boolean, requestedBy: string, createdAt: string, id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string, grantedBy?: string | null, thread?: { agent?: string | null, threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type DecideMutationVariables = Schema.Exact<{
  input: Schema.DecideApprovalInput;
}>;


export type DecideMutation = { decideApproval: { approval: { status: Schema.ApprovalStatus } } };

export type EndGrantMutationVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type EndGrantMutation = { endGrant: { __typename: 'EndGrantPayload' } };

export type YoloFragment = { openedBy: string, openedAt: string, expiresAt?: string | null };

export type OpenWindowsQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type OpenWindowsQuery = { threads: { nodes: Array<{ threadId: string, title?: string | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null }> } };

export type OpenYoloMutationVariables = Schema.Exact<{
  input: Schema.OpenYoloWindowInput;
}>;


export type OpenYoloMutation = { openYoloWindow: { yoloWindow?: { threadId: string } | null } };

export type CloseYoloMutationVariables = Schema.Exact<{
  input: Schema.CloseYoloWindowInput;
}>;


export type CloseYoloMutation = { closeYoloWindow: { yoloWindow?: { threadId: string } | null } };

export type PolicyFragment = { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean };

export type GatePolicyQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type GatePolicyQuery = { gatePolicy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } };

export type SetPolicyMutationVariables = Schema.Exact<{
  input: Schema.SetGatePolicyInput;
}>;


export type SetPolicyMutation = { setGatePolicy: { policy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } } };

export type ViewerQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { mind: string, role: Schema.Role, cursor: string, yoloCapSeconds?: number | null } };

export type ChangesSubscriptionVariables = Schema.Exact<{
  after: Schema.Scalars['String']['input'];
}>;


export type ChangesSubscription = { activity: { cursor: string, type: Schema.EventType, at: string, taskId?: string | null, threadId?: string | null } };

export type PageEndFragment = { hasNextPage: boolean, endCursor?: string | null };

export type RedeemLinkMutationVariables = Schema.Exact<{
  key: Schema.Scalars['String']['input'];
}>;


export type RedeemLinkMutation = { redeemSignInLink: { key: string } };

export type SignOutMutationVariables = Schema.Exact<{ [key: string]: never; }>;


export type SignOutMutation = { signOut: { revoked: boolean } };

export type LedgerSummaryFragment = { id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null } | null };

export type LedgerDetailFragment = { version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null };

export type ThreadNameFragment = { threadId: string, title?: string | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null, ledger?: { worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null };

export type LinkedWorklogFragment = { taskId: string, title?: string | null, status: Schema.WorklogStatus };

export type ThreadSummaryFragment = { agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null };

export type ThreadsQueryVariables = Schema.Exact<{
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  state?: Schema.InputMaybe<Schema.ThreadState>;
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ThreadsQuery = { page: { nodes: Array<{ agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type ThreadQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type ThreadQuery = { thread?: { agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopDetail?: string | null, stopPresumed: boolean, resetsAt?: string | null, unfinished: boolean, locked: boolean, yoloSuspended: boolean, takenBy?: string | null, lastSeenAt: string, updatedAt: string, waitingMessages: number, messageNotice?: string | null, threadId: string, title?: string | null, ledger?: { nextAction?: string | null, version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null, questions: { nodes: Array<{ id: string, text: string }> }, hold?: { heldBy: string, reason?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null, worklog?: { taskId: string, title?: string | null, status: Schema.WorklogStatus } | null } | null };

export type EarlierTasksQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EarlierTasksQuery = { page: { nodes: Array<{ id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type EarlierTaskQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type EarlierTaskQuery = { node?:
    | { __typename: 'Agent' }
    | { __typename: 'AgentTask' }
    | { __typename: 'Approval' }
    | { __typename: 'Entry' }
    | { __typename: 'Event' }
    | { __typename: 'Ledger', version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null }
    | { __typename: 'Message' }
    | { __typename: 'Question' }
    | { __typename: 'Step' }
    | { __typename: 'Thread' }
    | { __typename: 'Turn' }
    | { __typename: 'Viewer' }
    | { __typename: 'Worklog' }
    | { __typename: 'YoloWindow' }
   | null };

export type PreviewQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  message: Schema.Scalars['String']['input'];
}>;


export type PreviewQuery = { resolveContinuation: { outcome: Schema.Outcome, reason: string, nextAction?: string | null, question?: string | null } };

export type DeleteThreadMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type DeleteThreadMutation = { deleteThread: { deletedThreadId: string } };

export type WorklogNameFragment = { taskId: string, title?: string | null, ledger?: { goal?: string | null } | null };

export type WorklogSummaryFragment = { id: string, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, recorded: boolean, taskId: string, title?: string | null, ledger?: { status: Schema.LedgerStatus, goal?: string | null, thread?: { state: Schema.ThreadState } | null } | null, claim?: { agent: string, expiresAt: string } | null };

export type WorklogsQueryVariables = Schema.Exact<{
  status?: Schema.InputMaybe<Schema.WorklogStatus>;
  quietSince?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  unfinished?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type WorklogsQuery = { page: { nodes: Array<{ id: string, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, recorded: boolean, taskId: string, title?: string | null, ledger?: { status: Schema.LedgerStatus, goal?: string | null, thread?: { state: Schema.ThreadState } | null } | null, claim?: { agent: string, expiresAt: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type WorklogQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
}>;


export type WorklogQuery = { worklog?: { id: string, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, recorded: boolean, taskId: string, title?: string | null, ledger?: { status: Schema.LedgerStatus, goal?: string | null, id: string, threadId: string, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, thread?: { state: Schema.ThreadState } | null, steps: Array<{ status: Schema.StepStatus }>, worklog?: { taskId: string, title?: string | null } | null } | null, claim?: { agent: string, expiresAt: string } | null } | null };

export type BriefingQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
}>;


export type BriefingQuery = { worklog?: { briefing?: string | null } | null };

export type IntegrityQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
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
export const EntryHeadFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  recorded
  agent
  title
  hash
  createdAt
}
    `, {"fragmentName":"EntryHead"}) as unknown as TypedDocumentString<EntryHeadFragment, unknown>;
export const WorklogNameFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}
    `, {"fragmentName":"WorklogName"}) as unknown as TypedDocumentString<WorklogNameFragment, unknown>;
export const FeedEntryFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment FeedEntry on Entry {
  ...EntryHead
  content
  worklog {
    ...WorklogName
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  recorded
  agent
  title
  hash
  createdAt
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`, {"fragmentName":"FeedEntry"}) as unknown as TypedDocumentString<FeedEntryFragment, unknown>;
export const LinkedWorklogFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
    `, {"fragmentName":"LinkedWorklog"}) as unknown as TypedDocumentString<LinkedWorklogFragment, unknown>;
export const ThreadNameFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
    fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}`, {"fragmentName":"ThreadName"}) as unknown as TypedDocumentString<ThreadNameFragment, unknown>;
export const FeedEventFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment FeedEvent on Event {
  cursor
  type
  at
  actor
  agent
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
    ...WorklogName
  }
  thread {
    ...ThreadName
  }
  question {
    text
  }
  message {
    text
  }
  detail {
    ... on ThreadChanged {
      state
      stopReason
    }
    ... on QuestionChanged {
      questionStatus
    }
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
  recorded
  agent
  title
  hash
  createdAt
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`, {"fragmentName":"FeedEvent"}) as unknown as TypedDocumentString<FeedEventFragment, unknown>;
export const FeedPageInfoFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment FeedPageInfo on PageInfo {
  hasNextPage
  hasPreviousPage
  endCursor
}
    `, {"fragmentName":"FeedPageInfo"}) as unknown as TypedDocumentString<FeedPageInfoFragment, unknown>;
export const HitFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Hit on Entry {
  ...EntryHead
  excerptParts(maxChars: 300) {
    text
    isMatch
  }
  worklog {
    ...WorklogName
  }
}
    fragment EntryHead on Entry {
  cursor
  taskId
  number
  kind
  recorded
  agent
  title
  hash
  createdAt
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`, {"fragmentName":"Hit"}) as unknown as TypedDocumentString<HitFragment, unknown>;
export const WorklogSummaryFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment WorklogSummary on Worklog {
  ...WorklogName
  id
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  recorded
  ledger {
    status
    thread {
      state
    }
  }
  claim {
    agent
    expiresAt
  }
}
    fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`, {"fragmentName":"WorklogSummary"}) as unknown as TypedDocumentString<WorklogSummaryFragment, unknown>;
export const LastWordsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment LastWords on Entry {
  kind
  recorded
  title
  excerpt
}
    `, {"fragmentName":"LastWords"}) as unknown as TypedDocumentString<LastWordsFragment, unknown>;
export const FleetWorklogFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment FleetWorklog on Worklog {
  ...WorklogSummary
  lastEntry {
    ...LastWords
  }
}
    fragment LastWords on Entry {
  kind
  recorded
  title
  excerpt
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}
fragment WorklogSummary on Worklog {
  ...WorklogName
  id
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  recorded
  ledger {
    status
    thread {
      state
    }
  }
  claim {
    agent
    expiresAt
  }
}`, {"fragmentName":"FleetWorklog"}) as unknown as TypedDocumentString<FleetWorklogFragment, unknown>;
export const YoloFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}
    `, {"fragmentName":"Yolo"}) as unknown as TypedDocumentString<YoloFragment, unknown>;
export const ThreadSummaryFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}
    fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}`, {"fragmentName":"ThreadSummary"}) as unknown as TypedDocumentString<ThreadSummaryFragment, unknown>;
export const FleetThreadFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment FleetThread on Thread {
  ...ThreadSummary
  worklog {
    lastEntry {
      ...LastWords
    }
  }
}
    fragment LastWords on Entry {
  kind
  recorded
  title
  excerpt
}
fragment Yolo on YoloWindow {
  openedBy
  openedAt
  expiresAt
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}`, {"fragmentName":"FleetThread"}) as unknown as TypedDocumentString<FleetThreadFragment, unknown>;
export const PageEndFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"PageEnd"}) as unknown as TypedDocumentString<PageEndFragment, unknown>;
export const ThreadPageFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment ThreadPage on ThreadConnection {
  nodes {
    ...FleetThread
  }
  pageInfo {
    ...PageEnd
  }
}
    fragment FleetThread on Thread {
  ...ThreadSummary
  worklog {
    lastEntry {
      ...LastWords
    }
  }
}
fragment LastWords on Entry {
  kind
  recorded
  title
  excerpt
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
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}`, {"fragmentName":"ThreadPage"}) as unknown as TypedDocumentString<ThreadPageFragment, unknown>;
export const OpenQuestionFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment OpenQuestion on Question {
  id
  text
}
    `, {"fragmentName":"OpenQuestion"}) as unknown as TypedDocumentString<OpenQuestionFragment, unknown>;
export const CardOutcomeFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment CardOutcome on Approval {
  id
  status
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  expiresAt
  grantedBy
  grant {
    scope
    branch
    allows
    active
  }
}
    `, {"fragmentName":"CardOutcome"}) as unknown as TypedDocumentString<CardOutcomeFragment, unknown>;
export const CardFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Card on Approval {
  ...CardOutcome
  threadId
  thread {
    ...ThreadName
    agent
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
    loses
    snapshot
    updates {
      remote
      ref
      commits
      forced
      isDefault
      restore
    }
  }
  risk
  warnings
  tests
  revision
  forbidden
  callerGone
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  requestedBy
  createdAt
}
    fragment CardOutcome on Approval {
  id
  status
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  expiresAt
  grantedBy
  grant {
    scope
    branch
    allows
    active
  }
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}`, {"fragmentName":"Card"}) as unknown as TypedDocumentString<CardFragment, unknown>;
export const PolicyFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Policy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}
    `, {"fragmentName":"Policy"}) as unknown as TypedDocumentString<PolicyFragment, unknown>;
export const LedgerSummaryFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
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
  worklog {
    taskId
    title
  }
}
    `, {"fragmentName":"LedgerSummary"}) as unknown as TypedDocumentString<LedgerSummaryFragment, unknown>;
export const LedgerDetailFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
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
  worklog {
    taskId
    title
  }
}`, {"fragmentName":"LedgerDetail"}) as unknown as TypedDocumentString<LedgerDetailFragment, unknown>;
export const EventPageDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  recorded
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
  agent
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
    ...WorklogName
  }
  thread {
    ...ThreadName
  }
  question {
    text
  }
  message {
    text
  }
  detail {
    ... on ThreadChanged {
      state
      stopReason
    }
    ... on QuestionChanged {
      questionStatus
    }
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
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`) as unknown as TypedDocumentString<EventPageQuery, EventPageQueryVariables>;
export const EventsDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  recorded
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
  agent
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
    ...WorklogName
  }
  thread {
    ...ThreadName
  }
  question {
    text
  }
  message {
    text
  }
  detail {
    ... on ThreadChanged {
      state
      stopReason
    }
    ... on QuestionChanged {
      questionStatus
    }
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
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`) as unknown as TypedDocumentString<EventsSubscription, EventsSubscriptionVariables>;
export const EntryPageDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  recorded
  agent
  title
  hash
  createdAt
}
fragment FeedEntry on Entry {
  ...EntryHead
  content
  worklog {
    ...WorklogName
  }
}
fragment FeedPageInfo on PageInfo {
  hasNextPage
  hasPreviousPage
  endCursor
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`) as unknown as TypedDocumentString<EntryPageQuery, EntryPageQueryVariables>;
export const EntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  recorded
  agent
  title
  hash
  createdAt
}
fragment FeedEntry on Entry {
  ...EntryHead
  content
  worklog {
    ...WorklogName
  }
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`) as unknown as TypedDocumentString<EntriesSubscription, EntriesSubscriptionVariables>;
export const SearchPageDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  recorded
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
    ...WorklogName
  }
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}`) as unknown as TypedDocumentString<SearchPageQuery, SearchPageQueryVariables>;
export const AgentsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Agents {
  agents(first: 500) {
    nodes {
      name
    }
  }
}
    `) as unknown as TypedDocumentString<AgentsQuery, AgentsQueryVariables>;
export const ThreadsInStateDocument = /*#__PURE__*/ new TypedDocumentString(`
    query ThreadsInState($state: ThreadState!, $size: Int!, $after: String) {
  page: threads(state: $state, first: $size, after: $after) {
    ...ThreadPage
  }
}
    fragment FleetThread on Thread {
  ...ThreadSummary
  worklog {
    lastEntry {
      ...LastWords
    }
  }
}
fragment LastWords on Entry {
  kind
  recorded
  title
  excerpt
}
fragment ThreadPage on ThreadConnection {
  nodes {
    ...FleetThread
  }
  pageInfo {
    ...PageEnd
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
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}`) as unknown as TypedDocumentString<ThreadsInStateQuery, ThreadsInStateQueryVariables>;
export const OpenQuestionsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query OpenQuestions($size: Int!, $after: String) {
  page: questions(status: OPEN, first: $size, after: $after) {
    nodes {
      ...OpenQuestion
      thread {
        ...FleetThread
      }
    }
    pageInfo {
      ...PageEnd
    }
  }
}
    fragment FleetThread on Thread {
  ...ThreadSummary
  worklog {
    lastEntry {
      ...LastWords
    }
  }
}
fragment LastWords on Entry {
  kind
  recorded
  title
  excerpt
}
fragment OpenQuestion on Question {
  id
  text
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
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}`) as unknown as TypedDocumentString<OpenQuestionsQuery, OpenQuestionsQueryVariables>;
export const RestOfFleetDocument = /*#__PURE__*/ new TypedDocumentString(`
    query RestOfFleet($open: Int!, $finished: Int!) {
  done: threads(state: DONE, first: $finished) {
    nodes {
      ...FleetThread
    }
  }
  completedLedgers: ledgers(status: COMPLETED, first: $finished) {
    nodes {
      threadId
    }
  }
  open: worklogs(unfinished: true, first: $open) {
    nodes {
      ...FleetWorklog
    }
    pageInfo {
      ...PageEnd
    }
  }
  completed: worklogs(status: COMPLETED, first: $finished) {
    nodes {
      ...FleetWorklog
    }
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
    fragment FleetThread on Thread {
  ...ThreadSummary
  worklog {
    lastEntry {
      ...LastWords
    }
  }
}
fragment LastWords on Entry {
  kind
  recorded
  title
  excerpt
}
fragment FleetWorklog on Worklog {
  ...WorklogSummary
  lastEntry {
    ...LastWords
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
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}
fragment WorklogSummary on Worklog {
  ...WorklogName
  id
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  recorded
  ledger {
    status
    thread {
      state
    }
  }
  claim {
    agent
    expiresAt
  }
}`) as unknown as TypedDocumentString<RestOfFleetQuery, RestOfFleetQueryVariables>;
export const AnswerQuestionDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation AnswerQuestion($id: ID!, $text: String!) {
  sent: answerQuestion(input: {id: $id, answer: $text}) {
    maskedSecrets
  }
}
    `) as unknown as TypedDocumentString<AnswerQuestionMutation, AnswerQuestionMutationVariables>;
export const SendMessageDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation SendMessage($threadId: String!, $text: String!) {
  sent: sendMessage(input: {threadId: $threadId, text: $text}) {
    maskedSecrets
  }
}
    `) as unknown as TypedDocumentString<SendMessageMutation, SendMessageMutationVariables>;
export const HoldThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation HoldThread($threadId: String!, $reason: String) {
  holdThread(input: {threadId: $threadId, reason: $reason}) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<HoldThreadMutation, HoldThreadMutationVariables>;
export const ReleaseThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation ReleaseThread($threadId: String!) {
  releaseThread(input: {threadId: $threadId}) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<ReleaseThreadMutation, ReleaseThreadMutationVariables>;
export const DismissThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DismissThread($threadId: String!) {
  dismissThread(input: {threadId: $threadId}) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<DismissThreadMutation, DismissThreadMutationVariables>;
export const AbandonWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation AbandonWorklog($taskId: String!) {
  closeWorklog(input: {taskId: $taskId, status: ABANDONED, content: "Dismissed."}) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<AbandonWorklogMutation, AbandonWorklogMutationVariables>;
export const PendingCardsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query PendingCards($threadId: String, $size: Int!) {
  page: approvals(status: PENDING, threadId: $threadId, last: $size) {
    nodes {
      ...Card
    }
    totalCount
  }
}
    fragment Card on Approval {
  ...CardOutcome
  threadId
  thread {
    ...ThreadName
    agent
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
    loses
    snapshot
    updates {
      remote
      ref
      commits
      forced
      isDefault
      restore
    }
  }
  risk
  warnings
  tests
  revision
  forbidden
  callerGone
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  requestedBy
  createdAt
}
fragment CardOutcome on Approval {
  id
  status
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  expiresAt
  grantedBy
  grant {
    scope
    branch
    allows
    active
  }
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}`) as unknown as TypedDocumentString<PendingCardsQuery, PendingCardsQueryVariables>;
export const CardOutcomesDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  grantedBy
  grant {
    scope
    branch
    allows
    active
  }
}`) as unknown as TypedDocumentString<CardOutcomesQuery, CardOutcomesQueryVariables>;
export const OneCardDocument = /*#__PURE__*/ new TypedDocumentString(`
    query OneCard($id: ID!) {
  approval(id: $id) {
    ...Card
  }
}
    fragment Card on Approval {
  ...CardOutcome
  threadId
  thread {
    ...ThreadName
    agent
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
    loses
    snapshot
    updates {
      remote
      ref
      commits
      forced
      isDefault
      restore
    }
  }
  risk
  warnings
  tests
  revision
  forbidden
  callerGone
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  requestedBy
  createdAt
}
fragment CardOutcome on Approval {
  id
  status
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  expiresAt
  grantedBy
  grant {
    scope
    branch
    allows
    active
  }
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}`) as unknown as TypedDocumentString<OneCardQuery, OneCardQueryVariables>;
export const CardsDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  ...CardOutcome
  threadId
  thread {
    ...ThreadName
    agent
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
    loses
    snapshot
    updates {
      remote
      ref
      commits
      forced
      isDefault
      restore
    }
  }
  risk
  warnings
  tests
  revision
  forbidden
  callerGone
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  requestedBy
  createdAt
}
fragment CardOutcome on Approval {
  id
  status
  decidedBy
  decidedAt
  decidedAtPrompt
  note
  expiresAt
  grantedBy
  grant {
    scope
    branch
    allows
    active
  }
}
fragment PageEnd on PageInfo {
  hasNextPage
  endCursor
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}`) as unknown as TypedDocumentString<CardsQuery, CardsQueryVariables>;
export const DecideDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation Decide($input: DecideApprovalInput!) {
  decideApproval(input: $input) {
    approval {
      status
    }
  }
}
    `) as unknown as TypedDocumentString<DecideMutation, DecideMutationVariables>;
export const EndGrantDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation EndGrant($id: ID!) {
  endGrant(input: {id: $id}) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<EndGrantMutation, EndGrantMutationVariables>;
export const OpenWindowsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query OpenWindows {
  threads(yoloOpen: true, first: 500) {
    nodes {
      ...ThreadName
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
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}`) as unknown as TypedDocumentString<OpenWindowsQuery, OpenWindowsQueryVariables>;
export const OpenYoloDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation OpenYolo($input: OpenYoloWindowInput!) {
  openYoloWindow(input: $input) {
    yoloWindow {
      threadId
    }
  }
}
    `) as unknown as TypedDocumentString<OpenYoloMutation, OpenYoloMutationVariables>;
export const CloseYoloDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation CloseYolo($input: CloseYoloWindowInput!) {
  closeYoloWindow(input: $input) {
    yoloWindow {
      threadId
    }
  }
}
    `) as unknown as TypedDocumentString<CloseYoloMutation, CloseYoloMutationVariables>;
export const GatePolicyDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const SetPolicyDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const ViewerDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Viewer {
  viewer {
    mind
    role
    cursor
    yoloCapSeconds
  }
}
    `) as unknown as TypedDocumentString<ViewerQuery, ViewerQueryVariables>;
export const ChangesDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const RedeemLinkDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation RedeemLink($key: String!) {
  redeemSignInLink(input: {key: $key}) {
    key
  }
}
    `) as unknown as TypedDocumentString<RedeemLinkMutation, RedeemLinkMutationVariables>;
export const SignOutDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation SignOut {
  signOut {
    revoked
  }
}
    `) as unknown as TypedDocumentString<SignOutMutation, SignOutMutationVariables>;
export const ThreadsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Threads($text: String, $state: ThreadState, $size: Int!, $after: String) {
  page: threads(text: $text, state: $state, first: $size, after: $after) {
    nodes {
      ...ThreadSummary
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
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}`) as unknown as TypedDocumentString<ThreadsQuery, ThreadsQueryVariables>;
export const ThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Thread($threadId: String!) {
  thread(threadId: $threadId) {
    ...ThreadSummary
    ledger {
      ...LedgerDetail
    }
    questions(status: OPEN, last: 50) {
      nodes {
        ...OpenQuestion
      }
    }
  }
}
    fragment OpenQuestion on Question {
  id
  text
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
  worklog {
    taskId
    title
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
}
fragment ThreadName on Thread {
  threadId
  title
  worklog {
    ...LinkedWorklog
  }
  ledger {
    worklog {
      ...LinkedWorklog
    }
  }
}
fragment LinkedWorklog on Worklog {
  taskId
  title
  status
}
fragment ThreadSummary on Thread {
  ...ThreadName
  agent
  state
  stopReason
  stopDetail
  stopPresumed
  resetsAt
  unfinished
  locked
  yoloSuspended
  takenBy
  lastSeenAt
  updatedAt
  waitingMessages
  messageNotice
  hold {
    heldBy
    reason
  }
  place {
    repository
    branch
  }
  clarification {
    question
  }
  ledger {
    nextAction
    steps {
      text
      status
    }
  }
  yoloWindow {
    ...Yolo
  }
}`) as unknown as TypedDocumentString<ThreadQuery, ThreadQueryVariables>;
export const EarlierTasksDocument = /*#__PURE__*/ new TypedDocumentString(`
    query EarlierTasks($threadId: String, $text: String, $size: Int!, $after: String) {
  page: ledgers(
    threadId: $threadId
    text: $text
    ended: true
    first: $size
    after: $after
  ) {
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
  worklog {
    taskId
    title
  }
}`) as unknown as TypedDocumentString<EarlierTasksQuery, EarlierTasksQueryVariables>;
export const EarlierTaskDocument = /*#__PURE__*/ new TypedDocumentString(`
    query EarlierTask($id: ID!) {
  node(id: $id) {
    __typename
    ...LedgerDetail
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
  worklog {
    taskId
    title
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
}`) as unknown as TypedDocumentString<EarlierTaskQuery, EarlierTaskQueryVariables>;
export const PreviewDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Preview($threadId: String!, $message: String!) {
  resolveContinuation(threadId: $threadId, message: $message) {
    outcome
    reason
    nextAction
    question
  }
}
    `) as unknown as TypedDocumentString<PreviewQuery, PreviewQueryVariables>;
export const DeleteThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DeleteThread($threadId: String!) {
  deleteThread(input: {threadId: $threadId}) {
    deletedThreadId
  }
}
    `) as unknown as TypedDocumentString<DeleteThreadMutation, DeleteThreadMutationVariables>;
export const WorklogsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Worklogs($status: WorklogStatus, $quietSince: DateTime, $unfinished: Boolean, $text: String, $size: Int!, $after: String) {
  page: worklogs(
    status: $status
    quietSince: $quietSince
    unfinished: $unfinished
    text: $text
    first: $size
    after: $after
  ) {
    nodes {
      ...WorklogSummary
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
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}
fragment WorklogSummary on Worklog {
  ...WorklogName
  id
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  recorded
  ledger {
    status
    thread {
      state
    }
  }
  claim {
    agent
    expiresAt
  }
}`) as unknown as TypedDocumentString<WorklogsQuery, WorklogsQueryVariables>;
export const WorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  worklog {
    taskId
    title
  }
}
fragment WorklogName on Worklog {
  taskId
  title
  ledger {
    goal
  }
}
fragment WorklogSummary on Worklog {
  ...WorklogName
  id
  latestAgent
  repository
  status
  entryCount
  createdAt
  updatedAt
  closedAt
  recorded
  ledger {
    status
    thread {
      state
    }
  }
  claim {
    agent
    expiresAt
  }
}`) as unknown as TypedDocumentString<WorklogQuery, WorklogQueryVariables>;
export const BriefingDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Briefing($taskId: String!) {
  worklog(taskId: $taskId) {
    briefing
  }
}
    `) as unknown as TypedDocumentString<BriefingQuery, BriefingQueryVariables>;
export const IntegrityDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Integrity($taskId: String!) {
  worklog(taskId: $taskId) {
    integrity {
      intact
      firstBrokenNumber
    }
  }
}
    `) as unknown as TypedDocumentString<IntegrityQuery, IntegrityQueryVariables>;
import type * as Schema from './../../../src/client/generated/schema.ts';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type * from './../../../src/client/generated/schema.ts';
export type ThreadFieldsFragment = { id: string, threadId: string, title?: string | null, firstRequest?: string | null, latestRequest?: string | null, agent?: string | null, unfinished: boolean, takenBy?: string | null, locked: boolean, lastQuestion?: string | null, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, ledger?: { id: string, steps: Array<{ id: string }> } | null, worklog?: { taskId: string } | null, yoloWindow?: { openedBy: string } | null, pendingApprovals: { nodes: Array<{ command?: string | null, thread?: { threadId: string } | null }> }, clarification?: { question: string, option?: string | null } | null, turns: { nodes: Array<{ id: string, outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, automated: boolean, message?: string | null, nextAction?: string | null, question?: string | null }> } };

export type ThreadQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type ThreadQuery = { thread?: { id: string, threadId: string, title?: string | null, firstRequest?: string | null, latestRequest?: string | null, agent?: string | null, unfinished: boolean, takenBy?: string | null, locked: boolean, lastQuestion?: string | null, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, ledger?: { id: string, steps: Array<{ id: string }> } | null, worklog?: { taskId: string } | null, yoloWindow?: { openedBy: string } | null, pendingApprovals: { nodes: Array<{ command?: string | null, thread?: { threadId: string } | null }> }, clarification?: { question: string, option?: string | null } | null, turns: { nodes: Array<{ id: string, outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, automated: boolean, message?: string | null, nextAction?: string | null, question?: string | null }> } } | null };

export type ThreadsQueryVariables = Schema.Exact<{
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  repository?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  unfinished?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  yoloOpen?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ThreadsQuery = { threads: { totalCount: number, nodes: Array<{ threadId: string, title?: string | null }>, pageInfo: { endCursor?: string | null } } };

export type UnfinishedWorkQueryVariables = Schema.Exact<{
  words?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type UnfinishedWorkQuery = { unfinishedWork: Array<{ title?: string | null }> };

export type DismissThreadMutationVariables = Schema.Exact<{
  input: Schema.DismissThreadInput;
}>;


export type DismissThreadMutation = { dismissThread: { thread?: { state: Schema.ThreadState } | null } };

export type DeleteThreadMutationVariables = Schema.Exact<{
  input: Schema.DeleteThreadInput;
}>;


export type DeleteThreadMutation = { deleteThread: { deletedThreadId: string } };

export type RecordFactsMutationVariables = Schema.Exact<{
  input: Schema.RecordFactsInput;
}>;


export type RecordFactsMutation = { recordFacts: { recorded: number, thread?: { title?: string | null } | null } };

export type NodeQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type NodeQuery = { node?:
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
   | null };

export type NodesQueryVariables = Schema.Exact<{
  ids: Array<Schema.Scalars['ID']['input']> | Schema.Scalars['ID']['input'];
}>;


export type NodesQuery = { nodes: Array<
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
   | null> };

export type WorklogFieldsFragment = { id: string, taskId: string, title?: string | null, agent?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null };

export type EntryFieldsFragment = { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string };

export type PageFieldsFragment = { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null };

export type LedgerFieldsFragment = { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null };

export type ResolutionFieldsFragment = { outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null } | null };

export type ApprovalFieldsFragment = { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, requestedBy: string, reason: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string };

export type YoloFieldsFragment = { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null };

export type EventFieldsFragment = { cursor: string, type: Schema.EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, entry?: { number: number, kind: Schema.EntryKind, content: string, cursor: string } | null, worklog?: { id: string, status: Schema.WorklogStatus } | null, ledger?: { id: string, status: Schema.LedgerStatus, nextAction?: string | null } | null, approval?: { id: string, status: Schema.ApprovalStatus } | null };

export type ViewerQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { mind: string, role: Schema.Role, actor: string, cursor: string } };

export type WorklogQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  last?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  before?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type WorklogQuery = { worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, entries: { nodes: Array<{ id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null } } } | null };

export type TranscriptQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
  format?: Schema.InputMaybe<Schema.TranscriptFormat>;
}>;


export type TranscriptQuery = { worklog?: { transcript?: string | null } | null };

export type IntegrityQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
}>;


export type IntegrityQuery = { worklog?: { integrity?: { intact: boolean, firstBrokenNumber?: number | null } | null } | null };

export type BriefingQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
  maxChars?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
}>;


export type BriefingQuery = { worklog?: { briefing?: string | null } | null };

export type WorklogsQueryVariables = Schema.Exact<{
  status?: Schema.InputMaybe<Schema.WorklogStatus>;
  quietSince?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type WorklogsQuery = { worklogs: { nodes: Array<{ id: string, taskId: string, title?: string | null, agent?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { kind: Schema.EntryKind, content: string } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null } } };

export type EntriesQueryVariables = Schema.Exact<{
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  since?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EntriesQuery = { entries: { nodes: Array<{ id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null } } };

export type SearchEntriesQueryVariables = Schema.Exact<{
  text: Schema.Scalars['String']['input'];
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type SearchEntriesQuery = { searchEntries: { nodes: Array<{ id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null } } };

export type AgentTaskQueryVariables = Schema.Exact<{
  uuid: Schema.Scalars['String']['input'];
}>;


export type AgentTaskQuery = { agentTask?: { id: string, uuid: string, title: string, createdAt: string } | null };

export type EventsQueryVariables = Schema.Exact<{
  types?: Schema.InputMaybe<Array<Schema.EventType> | Schema.EventType>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EventsQuery = { events: { nodes: Array<{ cursor: string, type: Schema.EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, entry?: { number: number, kind: Schema.EntryKind, content: string, cursor: string } | null, worklog?: { id: string, status: Schema.WorklogStatus } | null, ledger?: { id: string, status: Schema.LedgerStatus, nextAction?: string | null } | null, approval?: { id: string, status: Schema.ApprovalStatus } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null } } };

export type LedgerQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type LedgerQuery = { ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null } | null };

export type LedgersQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  status?: Schema.InputMaybe<Schema.LedgerStatus>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type LedgersQuery = { ledgers: { nodes: Array<{ id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null } } };

export type ResolveContinuationQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  message: Schema.Scalars['String']['input'];
  topicShift?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  automated?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  place?: Schema.InputMaybe<Schema.PlaceInput>;
}>;


export type ResolveContinuationQuery = { resolveContinuation: { outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null } | null } };

export type ClassifyCommandQueryVariables = Schema.Exact<{
  command: Schema.Scalars['String']['input'];
}>;


export type ClassifyCommandQuery = { classifyCommand: { class: Schema.CommandClass, reason: string } };

export type ApprovalQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type ApprovalQuery = { approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, requestedBy: string, reason: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string } | null };

export type ApprovalsQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  status?: Schema.InputMaybe<Schema.ApprovalStatus>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ApprovalsQuery = { approvals: { nodes: Array<{ id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, requestedBy: string, reason: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor?: string | null, endCursor?: string | null } } };

export type YoloWindowQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type YoloWindowQuery = { yoloWindow?: { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null } | null };

export type PushEntryMutationVariables = Schema.Exact<{
  input: Schema.PushEntryInput;
}>;


export type PushEntryMutation = { pushEntry: { duplicate: boolean, entry: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string }, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null } } };

export type PushEntriesMutationVariables = Schema.Exact<{
  input: Schema.PushEntriesInput;
}>;


export type PushEntriesMutation = { pushEntries: { results: Array<{ duplicate: boolean, entry: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } }> } };

export type CreateWorklogMutationVariables = Schema.Exact<{
  input: Schema.CreateWorklogInput;
}>;


export type CreateWorklogMutation = { createWorklog: { created: boolean, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null }, entry?: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } | null } };

export type CloseWorklogMutationVariables = Schema.Exact<{
  input: Schema.CloseWorklogInput;
}>;


export type CloseWorklogMutation = { closeWorklog: { worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null } } };

export type DeleteWorklogMutationVariables = Schema.Exact<{
  input: Schema.DeleteWorklogInput;
}>;


export type DeleteWorklogMutation = { deleteWorklog: { deletedId: string, taskId: string, deletedEntries: number } };

export type RegisterAgentTaskMutationVariables = Schema.Exact<{
  input: Schema.RegisterAgentTaskInput;
}>;


export type RegisterAgentTaskMutation = { registerAgentTask: { agentTask: { id: string, uuid: string, title: string, createdAt: string } } };

export type BeginTurnMutationVariables = Schema.Exact<{
  input: Schema.BeginTurnInput;
}>;


export type BeginTurnMutation = { beginTurn: { turnId: string, resolution: { outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null } | null } } };

export type RecordReplyMutationVariables = Schema.Exact<{
  input: Schema.RecordReplyInput;
}>;


export type RecordReplyMutation = { recordReply: { degraded: boolean, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null } | null } };

export type UpdateLedgerMutationVariables = Schema.Exact<{
  input: Schema.UpdateLedgerInput;
}>;


export type UpdateLedgerMutation = { updateLedger: { degraded: boolean, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null } | null } };

export type AuthorizeToolCallMutationVariables = Schema.Exact<{
  input: Schema.AuthorizeToolCallInput;
}>;


export type AuthorizeToolCallMutation = { authorizeToolCall: { verdict: Schema.Verdict, reason: string, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, requestedBy: string, reason: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string } | null } };

export type RecordPromptDecisionMutationVariables = Schema.Exact<{
  input: Schema.RecordPromptDecisionInput;
}>;


export type RecordPromptDecisionMutation = { recordPromptDecision: { approval?: { decidedAtPrompt: boolean, id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, requestedBy: string, reason: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string } | null } };

export type GatePolicyQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type GatePolicyQuery = { gatePolicy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string> } };

export type SetGatePolicyMutationVariables = Schema.Exact<{
  input: Schema.SetGatePolicyInput;
}>;


export type SetGatePolicyMutation = { setGatePolicy: { policy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string> } } };

export type DecideApprovalMutationVariables = Schema.Exact<{
  input: Schema.DecideApprovalInput;
}>;


export type DecideApprovalMutation = { decideApproval: { approval: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, requestedBy: string, reason: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string } } };

export type OpenYoloWindowMutationVariables = Schema.Exact<{
  input: Schema.OpenYoloWindowInput;
}>;


export type OpenYoloWindowMutation = { openYoloWindow: { yoloWindow?: { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null } | null } };

export type CloseYoloWindowMutationVariables = Schema.Exact<{
  input: Schema.CloseYoloWindowInput;
}>;


export type CloseYoloWindowMutation = { closeYoloWindow: { yoloWindow?: { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null } | null } };

export type StartRunMutationVariables = Schema.Exact<{
  input: Schema.StartRunInput;
}>;


export type StartRunMutation = { startRun: { token: string } };

export type EndGrantMutationVariables = Schema.Exact<{
  input: Schema.EndGrantInput;
}>;


export type EndGrantMutation = { endGrant: { __typename: 'EndGrantPayload' } };

export type ActivitySubscriptionVariables = Schema.Exact<{
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  types?: Schema.InputMaybe<Array<Schema.EventType> | Schema.EventType>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ActivitySubscription = { activity: { cursor: string, type: Schema.EventType, at: string, actor: string, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, entry?: { number: number, kind: Schema.EntryKind, content: string, cursor: string } | null, worklog?: { id: string, status: Schema.WorklogStatus } | null, ledger?: { id: string, status: Schema.LedgerStatus, nextAction?: string | null } | null, approval?: { id: string, status: Schema.ApprovalStatus } | null } };

export type EntryAddedSubscriptionVariables = Schema.Exact<{
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EntryAddedSubscription = { entryAdded: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, hash: string, createdAt: string } };

export type LedgerChangedSubscriptionVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type LedgerChangedSubscription = { ledgerChanged: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, createdAt: string, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, supersededBy?: { id: string } | null, worklog?: { taskId: string } | null } };

export type ClaimWorklogMutationVariables = Schema.Exact<{
  input: Schema.ClaimWorklogInput;
}>;


export type ClaimWorklogMutation = { claimWorklog: { claim: { agent: string, generation: number, expiresAt: string } } };

export type ReleaseWorklogMutationVariables = Schema.Exact<{
  input: Schema.ReleaseWorklogInput;
}>;


export type ReleaseWorklogMutation = { releaseWorklog: { worklog: { taskId: string } } };

export type AgentTasksQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type AgentTasksQuery = { agentTasks: { nodes: Array<{ title: string }> } };

export type AgentsQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type AgentsQuery = { agents: { nodes: Array<{ name: string }> } };

export type StatsQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type StatsQuery = { stats: { worklogs: number, entries: number, byAgent: Array<{ agent: string, count: number }> } };

export type UpdateWorklogMutationVariables = Schema.Exact<{
  input: Schema.UpdateWorklogInput;
}>;


export type UpdateWorklogMutation = { updateWorklog: { worklog: { title?: string | null } } };

export type ClaimNextWorklogMutationVariables = Schema.Exact<{
  input: Schema.ClaimNextWorklogInput;
}>;


export type ClaimNextWorklogMutation = { claimNextWorklog?: { worklog: { taskId: string, title?: string | null } } | null };

export type QuestionsQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type QuestionsQuery = { questions: { nodes: Array<{ text: string }> } };

export type AnswerQuestionMutationVariables = Schema.Exact<{
  input: Schema.AnswerQuestionInput;
}>;


export type AnswerQuestionMutation = { answerQuestion: { __typename: 'MessagePayload' } };

export type SendMessageMutationVariables = Schema.Exact<{
  input: Schema.SendMessageInput;
}>;


export type SendMessageMutation = { sendMessage: { __typename: 'MessagePayload' } };

export type HoldThreadMutationVariables = Schema.Exact<{
  input: Schema.HoldThreadInput;
}>;


export type HoldThreadMutation = { holdThread: { __typename: 'HoldPayload' } };

export type ReleaseThreadMutationVariables = Schema.Exact<{
  input: Schema.ReleaseThreadInput;
}>;


export type ReleaseThreadMutation = { releaseThread: { __typename: 'HoldPayload' } };

export type MessageReceivedSubscriptionVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type MessageReceivedSubscription = { messageReceived: { text: string } };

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
export const ThreadFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment ThreadFields on Thread {
  id
  threadId
  title
  firstRequest
  latestRequest
  agent
  place {
    repository
    branch
    directory
  }
  unfinished
  takenBy
  ledger {
    id
    steps {
      id
    }
  }
  worklog {
    taskId
  }
  yoloWindow {
    openedBy
  }
  pendingApprovals(first: 5) {
    nodes {
      command
      thread {
        threadId
      }
    }
  }
  clarification {
    question
    option
  }
  locked
  lastQuestion
  turns(first: 20) {
    nodes {
      id
      outcome
      source
      automated
      message
      nextAction
      question
    }
  }
  createdAt
  updatedAt
}
    `, {"fragmentName":"ThreadFields"}) as unknown as TypedDocumentString<ThreadFieldsFragment, unknown>;
export const WorklogFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment WorklogFields on Worklog {
  id
  taskId
  title
  agent
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
    `, {"fragmentName":"WorklogFields"}) as unknown as TypedDocumentString<WorklogFieldsFragment, unknown>;
export const EntryFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment EntryFields on Entry {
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
    `, {"fragmentName":"EntryFields"}) as unknown as TypedDocumentString<EntryFieldsFragment, unknown>;
export const PageFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}
    `, {"fragmentName":"PageFields"}) as unknown as TypedDocumentString<PageFieldsFragment, unknown>;
export const LedgerFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}
    `, {"fragmentName":"LedgerFields"}) as unknown as TypedDocumentString<LedgerFieldsFragment, unknown>;
export const ResolutionFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment ResolutionFields on Resolution {
  outcome
  source
  isRequest
  reason
  nextAction
  question
  toolsAllowed
  context
  degraded
  ledger {
    ...LedgerFields
  }
}
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}`, {"fragmentName":"ResolutionFields"}) as unknown as TypedDocumentString<ResolutionFieldsFragment, unknown>;
export const ApprovalFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment ApprovalFields on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  requestedBy
  reason
  status
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}
    `, {"fragmentName":"ApprovalFields"}) as unknown as TypedDocumentString<ApprovalFieldsFragment, unknown>;
export const YoloFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment YoloFields on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}
    `, {"fragmentName":"YoloFields"}) as unknown as TypedDocumentString<YoloFieldsFragment, unknown>;
export const EventFieldsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment EventFields on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  entry {
    number
    kind
    content
    cursor
  }
  worklog {
    id
    status
  }
  ledger {
    id
    status
    nextAction
  }
  approval {
    id
    status
  }
}
    `, {"fragmentName":"EventFields"}) as unknown as TypedDocumentString<EventFieldsFragment, unknown>;
export const ThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Thread($threadId: String!) {
  thread(threadId: $threadId) {
    ...ThreadFields
  }
}
    fragment ThreadFields on Thread {
  id
  threadId
  title
  firstRequest
  latestRequest
  agent
  place {
    repository
    branch
    directory
  }
  unfinished
  takenBy
  ledger {
    id
    steps {
      id
    }
  }
  worklog {
    taskId
  }
  yoloWindow {
    openedBy
  }
  pendingApprovals(first: 5) {
    nodes {
      command
      thread {
        threadId
      }
    }
  }
  clarification {
    question
    option
  }
  locked
  lastQuestion
  turns(first: 20) {
    nodes {
      id
      outcome
      source
      automated
      message
      nextAction
      question
    }
  }
  createdAt
  updatedAt
}`) as unknown as TypedDocumentString<ThreadQuery, ThreadQueryVariables>;
export const ThreadsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Threads($text: String, $repository: String, $unfinished: Boolean, $yoloOpen: Boolean, $first: Int, $after: String) {
  threads(
    text: $text
    repository: $repository
    unfinished: $unfinished
    yoloOpen: $yoloOpen
    first: $first
    after: $after
  ) {
    totalCount
    nodes {
      threadId
      title
    }
    pageInfo {
      endCursor
    }
  }
}
    `) as unknown as TypedDocumentString<ThreadsQuery, ThreadsQueryVariables>;
export const UnfinishedWorkDocument = /*#__PURE__*/ new TypedDocumentString(`
    query UnfinishedWork($words: String) {
  unfinishedWork(words: $words) {
    title
  }
}
    `) as unknown as TypedDocumentString<UnfinishedWorkQuery, UnfinishedWorkQueryVariables>;
export const DismissThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DismissThread($input: DismissThreadInput!) {
  dismissThread(input: $input) {
    thread {
      state
    }
  }
}
    `) as unknown as TypedDocumentString<DismissThreadMutation, DismissThreadMutationVariables>;
export const DeleteThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DeleteThread($input: DeleteThreadInput!) {
  deleteThread(input: $input) {
    deletedThreadId
  }
}
    `) as unknown as TypedDocumentString<DeleteThreadMutation, DeleteThreadMutationVariables>;
export const RecordFactsDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation RecordFacts($input: RecordFactsInput!) {
  recordFacts(input: $input) {
    recorded
    thread {
      title
    }
  }
}
    `) as unknown as TypedDocumentString<RecordFactsMutation, RecordFactsMutationVariables>;
export const NodeDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Node($id: ID!) {
  node(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<NodeQuery, NodeQueryVariables>;
export const NodesDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Nodes($ids: [ID!]!) {
  nodes(ids: $ids) {
    id
  }
}
    `) as unknown as TypedDocumentString<NodesQuery, NodesQueryVariables>;
export const ViewerDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Viewer {
  viewer {
    mind
    role
    actor
    cursor
  }
}
    `) as unknown as TypedDocumentString<ViewerQuery, ViewerQueryVariables>;
export const WorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Worklog($taskId: String!, $first: Int, $after: String, $last: Int, $before: String) {
  worklog(taskId: $taskId) {
    ...WorklogFields
    entries(first: $first, after: $after, last: $last, before: $before) {
      nodes {
        ...EntryFields
      }
      pageInfo {
        ...PageFields
      }
    }
  }
}
    fragment WorklogFields on Worklog {
  id
  taskId
  title
  agent
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment EntryFields on Entry {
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
fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<WorklogQuery, WorklogQueryVariables>;
export const TranscriptDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Transcript($taskId: String!, $format: TranscriptFormat) {
  worklog(taskId: $taskId) {
    transcript(format: $format)
  }
}
    `) as unknown as TypedDocumentString<TranscriptQuery, TranscriptQueryVariables>;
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
export const BriefingDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Briefing($taskId: String!, $maxChars: Int) {
  worklog(taskId: $taskId) {
    briefing(maxChars: $maxChars)
  }
}
    `) as unknown as TypedDocumentString<BriefingQuery, BriefingQueryVariables>;
export const WorklogsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Worklogs($status: WorklogStatus, $quietSince: DateTime, $first: Int, $after: String) {
  worklogs(status: $status, quietSince: $quietSince, first: $first, after: $after) {
    nodes {
      ...WorklogFields
      lastEntry {
        kind
        content
      }
    }
    pageInfo {
      ...PageFields
    }
  }
}
    fragment WorklogFields on Worklog {
  id
  taskId
  title
  agent
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<WorklogsQuery, WorklogsQueryVariables>;
export const EntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Entries($taskId: String, $since: DateTime, $kinds: [EntryKind!], $agent: String, $first: Int, $after: String) {
  entries(
    taskId: $taskId
    since: $since
    kinds: $kinds
    agent: $agent
    first: $first
    after: $after
  ) {
    nodes {
      ...EntryFields
    }
    pageInfo {
      ...PageFields
    }
  }
}
    fragment EntryFields on Entry {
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
fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<EntriesQuery, EntriesQueryVariables>;
export const SearchEntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
    query SearchEntries($text: String!, $taskId: String, $first: Int, $after: String) {
  searchEntries(text: $text, taskId: $taskId, first: $first, after: $after) {
    nodes {
      ...EntryFields
    }
    pageInfo {
      ...PageFields
    }
  }
}
    fragment EntryFields on Entry {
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
fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<SearchEntriesQuery, SearchEntriesQueryVariables>;
export const AgentTaskDocument = /*#__PURE__*/ new TypedDocumentString(`
    query AgentTask($uuid: String!) {
  agentTask(uuid: $uuid) {
    id
    uuid
    title
    createdAt
  }
}
    `) as unknown as TypedDocumentString<AgentTaskQuery, AgentTaskQueryVariables>;
export const EventsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Events($types: [EventType!], $taskId: String, $threadId: String, $first: Int, $after: String) {
  events(
    types: $types
    taskId: $taskId
    threadId: $threadId
    first: $first
    after: $after
  ) {
    nodes {
      ...EventFields
    }
    pageInfo {
      ...PageFields
    }
  }
}
    fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}
fragment EventFields on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  entry {
    number
    kind
    content
    cursor
  }
  worklog {
    id
    status
  }
  ledger {
    id
    status
    nextAction
  }
  approval {
    id
    status
  }
}`) as unknown as TypedDocumentString<EventsQuery, EventsQueryVariables>;
export const LedgerDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Ledger($threadId: String!) {
  ledger(threadId: $threadId) {
    ...LedgerFields
  }
}
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}`) as unknown as TypedDocumentString<LedgerQuery, LedgerQueryVariables>;
export const LedgersDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Ledgers($threadId: String, $status: LedgerStatus, $first: Int, $after: String) {
  ledgers(threadId: $threadId, status: $status, first: $first, after: $after) {
    nodes {
      ...LedgerFields
    }
    pageInfo {
      ...PageFields
    }
  }
}
    fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}
fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}`) as unknown as TypedDocumentString<LedgersQuery, LedgersQueryVariables>;
export const ResolveContinuationDocument = /*#__PURE__*/ new TypedDocumentString(`
    query ResolveContinuation($threadId: String!, $message: String!, $topicShift: Boolean, $automated: Boolean, $place: PlaceInput) {
  resolveContinuation(
    place: $place
    threadId: $threadId
    message: $message
    topicShift: $topicShift
    automated: $automated
  ) {
    ...ResolutionFields
  }
}
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}
fragment ResolutionFields on Resolution {
  outcome
  source
  isRequest
  reason
  nextAction
  question
  toolsAllowed
  context
  degraded
  ledger {
    ...LedgerFields
  }
}`) as unknown as TypedDocumentString<ResolveContinuationQuery, ResolveContinuationQueryVariables>;
export const ClassifyCommandDocument = /*#__PURE__*/ new TypedDocumentString(`
    query ClassifyCommand($command: String!) {
  classifyCommand(command: $command) {
    class
    reason
  }
}
    `) as unknown as TypedDocumentString<ClassifyCommandQuery, ClassifyCommandQueryVariables>;
export const ApprovalDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Approval($id: ID!) {
  approval(id: $id) {
    ...ApprovalFields
  }
}
    fragment ApprovalFields on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  requestedBy
  reason
  status
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<ApprovalQuery, ApprovalQueryVariables>;
export const ApprovalsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Approvals($threadId: String, $status: ApprovalStatus, $first: Int, $after: String) {
  approvals(threadId: $threadId, status: $status, first: $first, after: $after) {
    nodes {
      ...ApprovalFields
    }
    pageInfo {
      ...PageFields
    }
  }
}
    fragment PageFields on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}
fragment ApprovalFields on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  requestedBy
  reason
  status
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<ApprovalsQuery, ApprovalsQueryVariables>;
export const YoloWindowDocument = /*#__PURE__*/ new TypedDocumentString(`
    query YoloWindow($threadId: String!) {
  yoloWindow(threadId: $threadId) {
    ...YoloFields
  }
}
    fragment YoloFields on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}`) as unknown as TypedDocumentString<YoloWindowQuery, YoloWindowQueryVariables>;
export const PushEntryDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation PushEntry($input: PushEntryInput!) {
  pushEntry(input: $input) {
    entry {
      ...EntryFields
    }
    worklog {
      ...WorklogFields
    }
    duplicate
  }
}
    fragment WorklogFields on Worklog {
  id
  taskId
  title
  agent
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment EntryFields on Entry {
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
}`) as unknown as TypedDocumentString<PushEntryMutation, PushEntryMutationVariables>;
export const PushEntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation PushEntries($input: PushEntriesInput!) {
  pushEntries(input: $input) {
    results {
      entry {
        ...EntryFields
      }
      duplicate
    }
  }
}
    fragment EntryFields on Entry {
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
}`) as unknown as TypedDocumentString<PushEntriesMutation, PushEntriesMutationVariables>;
export const CreateWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation CreateWorklog($input: CreateWorklogInput!) {
  createWorklog(input: $input) {
    worklog {
      ...WorklogFields
    }
    entry {
      ...EntryFields
    }
    created
  }
}
    fragment WorklogFields on Worklog {
  id
  taskId
  title
  agent
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}
fragment EntryFields on Entry {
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
export const CloseWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation CloseWorklog($input: CloseWorklogInput!) {
  closeWorklog(input: $input) {
    worklog {
      ...WorklogFields
    }
  }
}
    fragment WorklogFields on Worklog {
  id
  taskId
  title
  agent
  status
  entryCount
  createdAt
  updatedAt
  closedAt
}`) as unknown as TypedDocumentString<CloseWorklogMutation, CloseWorklogMutationVariables>;
export const DeleteWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DeleteWorklog($input: DeleteWorklogInput!) {
  deleteWorklog(input: $input) {
    deletedId
    taskId
    deletedEntries
  }
}
    `) as unknown as TypedDocumentString<DeleteWorklogMutation, DeleteWorklogMutationVariables>;
export const RegisterAgentTaskDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation RegisterAgentTask($input: RegisterAgentTaskInput!) {
  registerAgentTask(input: $input) {
    agentTask {
      id
      uuid
      title
      createdAt
    }
  }
}
    `) as unknown as TypedDocumentString<RegisterAgentTaskMutation, RegisterAgentTaskMutationVariables>;
export const BeginTurnDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation BeginTurn($input: BeginTurnInput!) {
  beginTurn(input: $input) {
    turnId
    resolution {
      ...ResolutionFields
    }
  }
}
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}
fragment ResolutionFields on Resolution {
  outcome
  source
  isRequest
  reason
  nextAction
  question
  toolsAllowed
  context
  degraded
  ledger {
    ...LedgerFields
  }
}`) as unknown as TypedDocumentString<BeginTurnMutation, BeginTurnMutationVariables>;
export const RecordReplyDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation RecordReply($input: RecordReplyInput!) {
  recordReply(input: $input) {
    ledger {
      ...LedgerFields
    }
    degraded
  }
}
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}`) as unknown as TypedDocumentString<RecordReplyMutation, RecordReplyMutationVariables>;
export const UpdateLedgerDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation UpdateLedger($input: UpdateLedgerInput!) {
  updateLedger(input: $input) {
    ledger {
      ...LedgerFields
    }
    degraded
  }
}
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}`) as unknown as TypedDocumentString<UpdateLedgerMutation, UpdateLedgerMutationVariables>;
export const AuthorizeToolCallDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation AuthorizeToolCall($input: AuthorizeToolCallInput!) {
  authorizeToolCall(input: $input) {
    verdict
    reason
    approval {
      ...ApprovalFields
    }
  }
}
    fragment ApprovalFields on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  requestedBy
  reason
  status
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<AuthorizeToolCallMutation, AuthorizeToolCallMutationVariables>;
export const RecordPromptDecisionDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation RecordPromptDecision($input: RecordPromptDecisionInput!) {
  recordPromptDecision(input: $input) {
    approval {
      ...ApprovalFields
      decidedAtPrompt
    }
  }
}
    fragment ApprovalFields on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  requestedBy
  reason
  status
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<RecordPromptDecisionMutation, RecordPromptDecisionMutationVariables>;
export const GatePolicyDocument = /*#__PURE__*/ new TypedDocumentString(`
    query GatePolicy {
  gatePolicy {
    lightWrites
    ask
    deny
  }
}
    `) as unknown as TypedDocumentString<GatePolicyQuery, GatePolicyQueryVariables>;
export const SetGatePolicyDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation SetGatePolicy($input: SetGatePolicyInput!) {
  setGatePolicy(input: $input) {
    policy {
      lightWrites
      ask
      deny
    }
  }
}
    `) as unknown as TypedDocumentString<SetGatePolicyMutation, SetGatePolicyMutationVariables>;
export const DecideApprovalDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DecideApproval($input: DecideApprovalInput!) {
  decideApproval(input: $input) {
    approval {
      ...ApprovalFields
    }
  }
}
    fragment ApprovalFields on Approval {
  id
  threadId
  tool
  command
  arguments
  cwd
  agent
  requestedBy
  reason
  status
  decidedBy
  decidedAt
  note
  createdAt
  expiresAt
}`) as unknown as TypedDocumentString<DecideApprovalMutation, DecideApprovalMutationVariables>;
export const OpenYoloWindowDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation OpenYoloWindow($input: OpenYoloWindowInput!) {
  openYoloWindow(input: $input) {
    yoloWindow {
      ...YoloFields
    }
  }
}
    fragment YoloFields on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}`) as unknown as TypedDocumentString<OpenYoloWindowMutation, OpenYoloWindowMutationVariables>;
export const CloseYoloWindowDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation CloseYoloWindow($input: CloseYoloWindowInput!) {
  closeYoloWindow(input: $input) {
    yoloWindow {
      ...YoloFields
    }
  }
}
    fragment YoloFields on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}`) as unknown as TypedDocumentString<CloseYoloWindowMutation, CloseYoloWindowMutationVariables>;
export const StartRunDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation StartRun($input: StartRunInput!) {
  startRun(input: $input) {
    token
  }
}
    `) as unknown as TypedDocumentString<StartRunMutation, StartRunMutationVariables>;
export const EndGrantDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation EndGrant($input: EndGrantInput!) {
  endGrant(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<EndGrantMutation, EndGrantMutationVariables>;
export const ActivityDocument = /*#__PURE__*/ new TypedDocumentString(`
    subscription Activity($after: String, $types: [EventType!], $taskId: String, $threadId: String) {
  activity(after: $after, types: $types, taskId: $taskId, threadId: $threadId) {
    ...EventFields
  }
}
    fragment EventFields on Event {
  cursor
  type
  at
  actor
  taskId
  threadId
  outcome
  reason
  entry {
    number
    kind
    content
    cursor
  }
  worklog {
    id
    status
  }
  ledger {
    id
    status
    nextAction
  }
  approval {
    id
    status
  }
}`) as unknown as TypedDocumentString<ActivitySubscription, ActivitySubscriptionVariables>;
export const EntryAddedDocument = /*#__PURE__*/ new TypedDocumentString(`
    subscription EntryAdded($after: String, $taskId: String) {
  entryAdded(after: $after, taskId: $taskId) {
    ...EntryFields
  }
}
    fragment EntryFields on Entry {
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
}`) as unknown as TypedDocumentString<EntryAddedSubscription, EntryAddedSubscriptionVariables>;
export const LedgerChangedDocument = /*#__PURE__*/ new TypedDocumentString(`
    subscription LedgerChanged($threadId: String!) {
  ledgerChanged(threadId: $threadId) {
    ...LedgerFields
  }
}
    fragment LedgerFields on Ledger {
  id
  threadId
  status
  version
  goal
  nextAction
  findings
  openQuestions
  clarificationPending
  createdAt
  updatedAt
  steps {
    number
    text
    status
    result
  }
  supersededBy {
    id
  }
  worklog {
    taskId
  }
}`) as unknown as TypedDocumentString<LedgerChangedSubscription, LedgerChangedSubscriptionVariables>;
export const ClaimWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation ClaimWorklog($input: ClaimWorklogInput!) {
  claimWorklog(input: $input) {
    claim {
      agent
      generation
      expiresAt
    }
  }
}
    `) as unknown as TypedDocumentString<ClaimWorklogMutation, ClaimWorklogMutationVariables>;
export const ReleaseWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation ReleaseWorklog($input: ReleaseWorklogInput!) {
  releaseWorklog(input: $input) {
    worklog {
      taskId
    }
  }
}
    `) as unknown as TypedDocumentString<ReleaseWorklogMutation, ReleaseWorklogMutationVariables>;
export const AgentTasksDocument = /*#__PURE__*/ new TypedDocumentString(`
    query AgentTasks {
  agentTasks {
    nodes {
      title
    }
  }
}
    `) as unknown as TypedDocumentString<AgentTasksQuery, AgentTasksQueryVariables>;
export const AgentsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Agents {
  agents {
    nodes {
      name
    }
  }
}
    `) as unknown as TypedDocumentString<AgentsQuery, AgentsQueryVariables>;
export const StatsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Stats {
  stats {
    worklogs
    entries
    byAgent {
      agent
      count
    }
  }
}
    `) as unknown as TypedDocumentString<StatsQuery, StatsQueryVariables>;
export const UpdateWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation UpdateWorklog($input: UpdateWorklogInput!) {
  updateWorklog(input: $input) {
    worklog {
      title
    }
  }
}
    `) as unknown as TypedDocumentString<UpdateWorklogMutation, UpdateWorklogMutationVariables>;
export const ClaimNextWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation ClaimNextWorklog($input: ClaimNextWorklogInput!) {
  claimNextWorklog(input: $input) {
    worklog {
      taskId
      title
    }
  }
}
    `) as unknown as TypedDocumentString<ClaimNextWorklogMutation, ClaimNextWorklogMutationVariables>;
export const QuestionsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Questions {
  questions {
    nodes {
      text
    }
  }
}
    `) as unknown as TypedDocumentString<QuestionsQuery, QuestionsQueryVariables>;
export const AnswerQuestionDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation AnswerQuestion($input: AnswerQuestionInput!) {
  answerQuestion(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<AnswerQuestionMutation, AnswerQuestionMutationVariables>;
export const SendMessageDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation SendMessage($input: SendMessageInput!) {
  sendMessage(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<SendMessageMutation, SendMessageMutationVariables>;
export const HoldThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation HoldThread($input: HoldThreadInput!) {
  holdThread(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<HoldThreadMutation, HoldThreadMutationVariables>;
export const ReleaseThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation ReleaseThread($input: ReleaseThreadInput!) {
  releaseThread(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<ReleaseThreadMutation, ReleaseThreadMutationVariables>;
export const MessageReceivedDocument = /*#__PURE__*/ new TypedDocumentString(`
    subscription MessageReceived($threadId: String!) {
  messageReceived(threadId: $threadId) {
    text
  }
}
    `) as unknown as TypedDocumentString<MessageReceivedSubscription, MessageReceivedSubscriptionVariables>;
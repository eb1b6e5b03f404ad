import type * as Schema from './schema.ts';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type * from './schema.ts';
export type WorklogFragment = { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null };

export type ClaimFragment = { agent: string, generation: number, expiresAt: string };

export type AgentTaskFragment = { id: string, uuid: string, title: string, createdAt: string };

export type AgentFragment = { name: string, entryCount: number, lastActiveAt: string };

export type ThreadFragment = { id: string, threadId: string, title?: string | null, agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopPresumed: boolean, unfinished: boolean, locked: boolean, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, clarification?: { question: string, option?: string | null } | null };

export type NextPageFragment = { hasNextPage: boolean, endCursor?: string | null };

export type EntryFragment = { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> };

export type PushedFragment = { duplicate: boolean, maskedSecrets: number, entry: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> }, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } };

export type LedgerFragment = { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> };

export type ResolutionFragment = { outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean };

export type ApprovalFragment = { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null };

export type YoloWindowFragment = { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null };

export type EventFragment = { cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, worklogId?: string | null, worklogStatus?: Schema.WorklogStatus | null, ledgerStatus?: Schema.LedgerStatus | null, approvalStatus?: Schema.ApprovalStatus | null, entry?: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> } | null, worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> } | null, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null } | null };

export type ViewerQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { mind: string, role: Schema.Role, actor: string, cursor: string } };

export type PushEntryMutationVariables = Schema.Exact<{
  input: Schema.PushEntryInput;
}>;


export type PushEntryMutation = { pushEntry: { duplicate: boolean, maskedSecrets: number, entry: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> }, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } } };

export type PushEntriesMutationVariables = Schema.Exact<{
  entries: Array<Schema.PushEntryInput> | Schema.PushEntryInput;
}>;


export type PushEntriesMutation = { pushEntries: { results: Array<{ duplicate: boolean, maskedSecrets: number, entry: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> }, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } }> } };

export type CreateWorklogMutationVariables = Schema.Exact<{
  input: Schema.CreateWorklogInput;
}>;


export type CreateWorklogMutation = { createWorklog: { created: boolean, maskedSecrets: number, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null }, entry?: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> } | null } };

export type CloseWorklogMutationVariables = Schema.Exact<{
  input: Schema.CloseWorklogInput;
}>;


export type CloseWorklogMutation = { closeWorklog: { maskedSecrets: number, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } } };

export type WorklogQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
}>;


export type WorklogQuery = { worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null };

export type BriefingQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
  maxChars?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
}>;


export type BriefingQuery = { worklog?: { briefing?: string | null } | null };

export type WorklogsQueryVariables = Schema.Exact<{
  status?: Schema.InputMaybe<Schema.WorklogStatus>;
  quietSince?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  repository?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  unclaimed?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  since?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  until?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type WorklogsQuery = { worklogs: { nodes: Array<{ id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> } | null, claim?: { agent: string, generation: number, expiresAt: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type EntriesQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  since?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  until?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  ref?: Schema.InputMaybe<Schema.RefInput>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EntriesQuery = { worklog?: { entries: { nodes: Array<{ id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type RecentEntriesQueryVariables = Schema.Exact<{
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  since?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  until?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  ref?: Schema.InputMaybe<Schema.RefInput>;
  repository?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type RecentEntriesQuery = { entries: { nodes: Array<{ id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type SearchEntriesQueryVariables = Schema.Exact<{
  text: Schema.Scalars['String']['input'];
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  since?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  until?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  ref?: Schema.InputMaybe<Schema.RefInput>;
  repository?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type SearchEntriesQuery = { searchEntries: { nodes: Array<{ excerpt: string, id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type TranscriptQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
  format?: Schema.InputMaybe<Schema.TranscriptFormat>;
}>;


export type TranscriptQuery = { worklog?: { transcript?: string | null } | null };

export type IntegrityQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
}>;


export type IntegrityQuery = { worklog?: { integrity?: { intact: boolean, firstBrokenNumber?: number | null } | null } | null };

export type DeleteWorklogMutationVariables = Schema.Exact<{
  input: Schema.DeleteWorklogInput;
}>;


export type DeleteWorklogMutation = { deleteWorklog: { taskId: string, deletedId: string, deletedEntries: number } };

export type ClaimWorklogMutationVariables = Schema.Exact<{
  input: Schema.ClaimWorklogInput;
}>;


export type ClaimWorklogMutation = { claimWorklog: { claim: { agent: string, generation: number, expiresAt: string } } };

export type ClaimNextWorklogMutationVariables = Schema.Exact<{
  input: Schema.ClaimNextWorklogInput;
}>;


export type ClaimNextWorklogMutation = { claimNextWorklog?: { worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null }, claim: { agent: string, generation: number, expiresAt: string } } | null };

export type UpdateWorklogMutationVariables = Schema.Exact<{
  input: Schema.UpdateWorklogInput;
}>;


export type UpdateWorklogMutation = { updateWorklog: { maskedSecrets: number, worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } } };

export type ReleaseWorklogMutationVariables = Schema.Exact<{
  input: Schema.ReleaseWorklogInput;
}>;


export type ReleaseWorklogMutation = { releaseWorklog: { worklog: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } } };

export type RegisterAgentTaskMutationVariables = Schema.Exact<{
  input: Schema.RegisterAgentTaskInput;
}>;


export type RegisterAgentTaskMutation = { registerAgentTask: { agentTask: { id: string, uuid: string, title: string, createdAt: string } } };

export type AgentTaskQueryVariables = Schema.Exact<{
  uuid: Schema.Scalars['String']['input'];
}>;


export type AgentTaskQuery = { agentTask?: { id: string, uuid: string, title: string, createdAt: string } | null };

export type AgentTasksQueryVariables = Schema.Exact<{
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type AgentTasksQuery = { agentTasks: { nodes: Array<{ id: string, uuid: string, title: string, createdAt: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type AgentsQueryVariables = Schema.Exact<{
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type AgentsQuery = { agents: { nodes: Array<{ name: string, entryCount: number, lastActiveAt: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type StatsQueryVariables = Schema.Exact<{
  bucket?: Schema.InputMaybe<Schema.BucketSize>;
  since?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  until?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  timeZone?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type StatsQuery = { stats: { worklogs: number, entries: number, byStatus: Array<{ status: Schema.WorklogStatus, count: number }>, byKind: Array<{ kind: Schema.EntryKind, count: number }>, byAgent: Array<{ agent: string, count: number }>, byTime: Array<{ start: string, count: number, errors: number }> } };

export type EventsQueryVariables = Schema.Exact<{
  types?: Schema.InputMaybe<Array<Schema.EventType> | Schema.EventType>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  since?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  until?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EventsQuery = { events: { nodes: Array<{ cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, worklogId?: string | null, worklogStatus?: Schema.WorklogStatus | null, ledgerStatus?: Schema.LedgerStatus | null, approvalStatus?: Schema.ApprovalStatus | null, entry?: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> } | null, worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> } | null, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type ThreadQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type ThreadQuery = { thread?: { id: string, threadId: string, title?: string | null, agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopPresumed: boolean, unfinished: boolean, locked: boolean, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, clarification?: { question: string, option?: string | null } | null } | null };

export type ThreadsQueryVariables = Schema.Exact<{
  repository?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  unfinished?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  yoloOpen?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ThreadsQuery = { threads: { nodes: Array<{ id: string, threadId: string, title?: string | null, agent?: string | null, state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopPresumed: boolean, unfinished: boolean, locked: boolean, createdAt: string, updatedAt: string, place?: { repository: string, branch?: string | null, directory?: string | null } | null, clarification?: { question: string, option?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type UnfinishedWorkQueryVariables = Schema.Exact<{
  place?: Schema.InputMaybe<Schema.PlaceInput>;
  words?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type UnfinishedWorkQuery = { unfinishedWork: Array<{ state: Schema.ThreadState, stopReason?: Schema.StopReason | null, stopPresumed: boolean, lastSeenAt: string, id: string, threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, createdAt: string, updatedAt: string, worklog?: { taskId: string } | null, place?: { repository: string, branch?: string | null, directory?: string | null } | null, clarification?: { question: string, option?: string | null } | null }> };

export type DismissThreadMutationVariables = Schema.Exact<{
  input: Schema.DismissThreadInput;
}>;


export type DismissThreadMutation = { dismissThread: { thread?: { threadId: string } | null } };

export type DeleteThreadMutationVariables = Schema.Exact<{
  input: Schema.DeleteThreadInput;
}>;


export type DeleteThreadMutation = { deleteThread: { deletedThreadId: string } };

export type LedgersQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  status?: Schema.InputMaybe<Schema.LedgerStatus>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type LedgersQuery = { ledgers: { nodes: Array<{ id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type LedgerQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type LedgerQuery = { ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> } | null };

export type ResolveContinuationQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  message: Schema.Scalars['String']['input'];
  topicShift?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  automated?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  recordsReplies?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  place?: Schema.InputMaybe<Schema.PlaceInput>;
}>;


export type ResolveContinuationQuery = { resolveContinuation: { outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean } };

export type BeginTurnMutationVariables = Schema.Exact<{
  input: Schema.BeginTurnInput;
}>;


export type BeginTurnMutation = { beginTurn: { turnId: string, resolution: { outcome: Schema.Outcome, source?: Schema.ResolutionSource | null, isRequest: boolean, reason: string, nextAction?: string | null, question?: string | null, toolsAllowed: boolean, context: string, degraded: boolean } } };

export type RecordReplyMutationVariables = Schema.Exact<{
  input: Schema.RecordReplyInput;
}>;


export type RecordReplyMutation = { recordReply: { degraded: boolean, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> } | null } };

export type UpdateLedgerMutationVariables = Schema.Exact<{
  input: Schema.UpdateLedgerInput;
}>;


export type UpdateLedgerMutation = { updateLedger: { maskedSecrets: number, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> } | null } };

export type AuthorizeToolCallMutationVariables = Schema.Exact<{
  input: Schema.AuthorizeToolCallInput;
}>;


export type AuthorizeToolCallMutation = { authorizeToolCall: { needsReport: boolean, askAtPrompt: boolean, held: boolean, noticesWait: boolean, verdict: Schema.Verdict, reason: string, notices: Array<{ audience: Schema.NoticeAudience, text: string }>, policy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean }, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null } | null } };

export type ApprovalStatusQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
  waitMs: Schema.Scalars['Int']['input'];
}>;


export type ApprovalStatusQuery = { approval?: { status: Schema.ApprovalStatus } | null };

export type ClassifyCommandQueryVariables = Schema.Exact<{
  command: Schema.Scalars['String']['input'];
}>;


export type ClassifyCommandQuery = { classifyCommand: { class: Schema.CommandClass, reason: string } };

export type ApprovalQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type ApprovalQuery = { approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null } | null };

export type ApprovalsQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  status?: Schema.InputMaybe<Schema.ApprovalStatus>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ApprovalsQuery = { approvals: { nodes: Array<{ id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type GatePolicyFragment = { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean };

export type GatePolicyQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type GatePolicyQuery = { gatePolicy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } };

export type SetGatePolicyMutationVariables = Schema.Exact<{
  input: Schema.SetGatePolicyInput;
}>;


export type SetGatePolicyMutation = { setGatePolicy: { policy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } } };

export type DecideApprovalMutationVariables = Schema.Exact<{
  input: Schema.DecideApprovalInput;
}>;


export type DecideApprovalMutation = { decideApproval: { approval: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null } } };

export type StartRunMutationVariables = Schema.Exact<{
  input: Schema.StartRunInput;
}>;


export type StartRunMutation = { startRun: { token: string, key?: string | null, approval: { id: string, reason: string, expiresAt: string } } };

export type EndGrantMutationVariables = Schema.Exact<{
  input: Schema.EndGrantInput;
}>;


export type EndGrantMutation = { endGrant: { __typename: 'EndGrantPayload' } };

export type YoloWindowQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type YoloWindowQuery = { yoloWindow?: { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null } | null };

export type OpenYoloWindowMutationVariables = Schema.Exact<{
  input: Schema.OpenYoloWindowInput;
}>;


export type OpenYoloWindowMutation = { openYoloWindow: { yoloWindow?: { threadId: string, openedBy: string, openedAt: string, expiresAt?: string | null } | null } };

export type CloseYoloWindowMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type CloseYoloWindowMutation = { closeYoloWindow: { yoloWindow?: { threadId: string } | null } };

export type ActivitySubscriptionVariables = Schema.Exact<{
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  types?: Schema.InputMaybe<Array<Schema.EventType> | Schema.EventType>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ActivitySubscription = { activity: { cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, worklogId?: string | null, worklogStatus?: Schema.WorklogStatus | null, ledgerStatus?: Schema.LedgerStatus | null, approvalStatus?: Schema.ApprovalStatus | null, entry?: { id: string, taskId: string, number: number, cursor: string, kind: Schema.EntryKind, agent?: string | null, title?: string | null, content: string, recorded?: Schema.RecordedKind | null, hash: string, createdAt: string, refs: Array<{ kind: Schema.RefKind, value: string }> } | null, worklog?: { id: string, taskId: string, title?: string | null, agent?: string | null, latestAgent?: string | null, repository?: string | null, labels: Array<string>, priority: number, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, generation: number, expiresAt: string } | null } | null, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, version: number, goal?: string | null, nextAction?: string | null, findings: Array<string>, openQuestions: Array<string>, clarificationPending: boolean, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }> } | null, approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, task?: string | null, request?: string | null, writes: Array<string>, risk: Schema.Risk, warnings: Array<string>, tests?: string | null, revision: number, callerGone: boolean, forbidden?: string | null, atPrompt: boolean, grantedBy?: string | null, decidedAtPrompt: boolean, reason: string, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, note?: string | null, createdAt: string, expiresAt: string, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null, loses?: string | null, snapshot?: string | null, exact: boolean, updates: Array<{ remote?: string | null, ref: string, commits: number, forced: boolean, isDefault: boolean, before?: string | null, restore?: string | null }> } | null, restOfTurn?: { branch: string, isDefault: boolean } | null, grant?: { scope: Schema.GrantScope, branch: string, allows: Array<Schema.GrantedWrite>, active: boolean } | null } | null } };

export type QuestionFragment = { id: string, threadId: string, agent?: string | null, source: Schema.QuestionSource, text: string, status: Schema.QuestionStatus, askedAt: string, answer?: string | null, answeredBy?: string | null, answeredAt?: string | null };

export type SentFragment = { maskedSecrets: number, message: { id: string, threadId: string, text: string, sentBy: string, sentAt: string }, thread?: { messageNotice?: string | null } | null };

export type QuestionsQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  status?: Schema.InputMaybe<Schema.QuestionStatus>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type QuestionsQuery = { questions: { nodes: Array<{ id: string, threadId: string, agent?: string | null, source: Schema.QuestionSource, text: string, status: Schema.QuestionStatus, askedAt: string, answer?: string | null, answeredBy?: string | null, answeredAt?: string | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type AnswerQuestionMutationVariables = Schema.Exact<{
  input: Schema.AnswerQuestionInput;
}>;


export type AnswerQuestionMutation = { answerQuestion: { maskedSecrets: number, message: { id: string, threadId: string, text: string, sentBy: string, sentAt: string }, thread?: { messageNotice?: string | null } | null } };

export type SendMessageMutationVariables = Schema.Exact<{
  input: Schema.SendMessageInput;
}>;


export type SendMessageMutation = { sendMessage: { maskedSecrets: number, message: { id: string, threadId: string, text: string, sentBy: string, sentAt: string }, thread?: { messageNotice?: string | null } | null } };

export type HoldThreadMutationVariables = Schema.Exact<{
  input: Schema.HoldThreadInput;
}>;


export type HoldThreadMutation = { holdThread: { __typename: 'HoldPayload' } };

export type ReleaseThreadMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type ReleaseThreadMutation = { releaseThread: { __typename: 'HoldPayload' } };

export type TakeNoticesMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type TakeNoticesMutation = { recordFacts: { notices: Array<{ audience: Schema.NoticeAudience, text: string }> } };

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
export const AgentTaskFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment AgentTask on AgentTask {
  id
  uuid
  title
  createdAt
}
    `, {"fragmentName":"AgentTask"}) as unknown as TypedDocumentString<AgentTaskFragment, unknown>;
export const AgentFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Agent on Agent {
  name
  entryCount
  lastActiveAt
}
    `, {"fragmentName":"Agent"}) as unknown as TypedDocumentString<AgentFragment, unknown>;
export const ThreadFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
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
  state
  stopReason
  stopPresumed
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
export const NextPageFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"NextPage"}) as unknown as TypedDocumentString<NextPageFragment, unknown>;
export const EntryFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Entry on Entry {
  id
  taskId
  number
  cursor
  kind
  agent
  title
  content
  refs {
    kind
    value
  }
  recorded
  hash
  createdAt
}
    `, {"fragmentName":"Entry"}) as unknown as TypedDocumentString<EntryFragment, unknown>;
export const ClaimFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Claim on Claim {
  agent
  generation
  expiresAt
}
    `, {"fragmentName":"Claim"}) as unknown as TypedDocumentString<ClaimFragment, unknown>;
export const WorklogFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  labels
  priority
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
export const PushedFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Pushed on PushEntryPayload {
  entry {
    ...Entry
  }
  worklog {
    ...Worklog
  }
  duplicate
  maskedSecrets
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
  hash
  createdAt
}`, {"fragmentName":"Pushed"}) as unknown as TypedDocumentString<PushedFragment, unknown>;
export const ResolutionFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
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
export const YoloWindowFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment YoloWindow on YoloWindow {
  threadId
  openedBy
  openedAt
  expiresAt
}
    `, {"fragmentName":"YoloWindow"}) as unknown as TypedDocumentString<YoloWindowFragment, unknown>;
export const LedgerFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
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
export const ApprovalFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
export const EventFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Event on Event {
  cursor
  type
  at
  actor
  agent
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
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
export const GatePolicyFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment GatePolicy on GatePolicy {
  lightWrites
  ask
  deny
  decideAtPrompt
}
    `, {"fragmentName":"GatePolicy"}) as unknown as TypedDocumentString<GatePolicyFragment, unknown>;
export const QuestionFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Question on Question {
  id
  threadId
  agent
  source
  text
  status
  askedAt
  answer
  answeredBy
  answeredAt
}
    `, {"fragmentName":"Question"}) as unknown as TypedDocumentString<QuestionFragment, unknown>;
export const SentFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment Sent on MessagePayload {
  message {
    id
    threadId
    text
    sentBy
    sentAt
  }
  thread {
    messageNotice
  }
  maskedSecrets
}
    `, {"fragmentName":"Sent"}) as unknown as TypedDocumentString<SentFragment, unknown>;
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
export const PushEntryDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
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
  maskedSecrets
}`) as unknown as TypedDocumentString<PushEntryMutation, PushEntryMutationVariables>;
export const PushEntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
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
  maskedSecrets
}`) as unknown as TypedDocumentString<PushEntriesMutation, PushEntriesMutationVariables>;
export const CreateWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation CreateWorklog($input: CreateWorklogInput!) {
  createWorklog(input: $input) {
    worklog {
      ...Worklog
    }
    entry {
      ...Entry
    }
    created
    maskedSecrets
  }
}
    fragment Worklog on Worklog {
  id
  taskId
  title
  agent
  latestAgent
  repository
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
  hash
  createdAt
}`) as unknown as TypedDocumentString<CreateWorklogMutation, CreateWorklogMutationVariables>;
export const CloseWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation CloseWorklog($input: CloseWorklogInput!) {
  closeWorklog(input: $input) {
    maskedSecrets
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
  labels
  priority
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
export const WorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  labels
  priority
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
export const BriefingDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Briefing($taskId: String!, $maxChars: Int) {
  worklog(taskId: $taskId) {
    briefing(maxChars: $maxChars)
  }
}
    `) as unknown as TypedDocumentString<BriefingQuery, BriefingQueryVariables>;
export const WorklogsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Worklogs($status: WorklogStatus, $quietSince: DateTime, $agent: String, $repository: String, $text: String, $unclaimed: Boolean, $since: DateTime, $until: DateTime, $first: Int, $after: String) {
  worklogs(
    status: $status
    quietSince: $quietSince
    agent: $agent
    repository: $repository
    text: $text
    unclaimed: $unclaimed
    since: $since
    until: $until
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
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
  hash
  createdAt
}`) as unknown as TypedDocumentString<WorklogsQuery, WorklogsQueryVariables>;
export const EntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Entries($taskId: String!, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime, $ref: RefInput, $first: Int, $after: String) {
  worklog(taskId: $taskId) {
    entries(
      kinds: $kinds
      agent: $agent
      since: $since
      until: $until
      ref: $ref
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
  refs {
    kind
    value
  }
  recorded
  hash
  createdAt
}`) as unknown as TypedDocumentString<EntriesQuery, EntriesQueryVariables>;
export const RecentEntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
    query RecentEntries($taskId: String, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime, $ref: RefInput, $repository: String, $first: Int, $after: String) {
  entries(
    taskId: $taskId
    kinds: $kinds
    agent: $agent
    since: $since
    until: $until
    ref: $ref
    repository: $repository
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
  refs {
    kind
    value
  }
  recorded
  hash
  createdAt
}`) as unknown as TypedDocumentString<RecentEntriesQuery, RecentEntriesQueryVariables>;
export const SearchEntriesDocument = /*#__PURE__*/ new TypedDocumentString(`
    query SearchEntries($text: String!, $taskId: String, $kinds: [EntryKind!], $agent: String, $since: DateTime, $until: DateTime, $ref: RefInput, $repository: String, $first: Int, $after: String) {
  searchEntries(
    text: $text
    taskId: $taskId
    kinds: $kinds
    agent: $agent
    since: $since
    until: $until
    ref: $ref
    repository: $repository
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
  refs {
    kind
    value
  }
  recorded
  hash
  createdAt
}`) as unknown as TypedDocumentString<SearchEntriesQuery, SearchEntriesQueryVariables>;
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
export const DeleteWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DeleteWorklog($input: DeleteWorklogInput!) {
  deleteWorklog(input: $input) {
    taskId
    deletedId
    deletedEntries
  }
}
    `) as unknown as TypedDocumentString<DeleteWorklogMutation, DeleteWorklogMutationVariables>;
export const ClaimWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const ClaimNextWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation ClaimNextWorklog($input: ClaimNextWorklogInput!) {
  claimNextWorklog(input: $input) {
    worklog {
      ...Worklog
    }
    claim {
      ...Claim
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
  labels
  priority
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
}`) as unknown as TypedDocumentString<ClaimNextWorklogMutation, ClaimNextWorklogMutationVariables>;
export const UpdateWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation UpdateWorklog($input: UpdateWorklogInput!) {
  updateWorklog(input: $input) {
    maskedSecrets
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
  labels
  priority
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
}`) as unknown as TypedDocumentString<UpdateWorklogMutation, UpdateWorklogMutationVariables>;
export const ReleaseWorklogDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  labels
  priority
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
export const RegisterAgentTaskDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const AgentTaskDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const AgentTasksDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const AgentsDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const StatsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Stats($bucket: BucketSize, $since: DateTime, $until: DateTime, $timeZone: String) {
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
    byTime(bucket: $bucket, since: $since, until: $until, timeZone: $timeZone) {
      start
      count
      errors
    }
  }
}
    `) as unknown as TypedDocumentString<StatsQuery, StatsQueryVariables>;
export const EventsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Events($types: [EventType!], $taskId: String, $threadId: String, $since: DateTime, $until: DateTime, $first: Int, $after: String) {
  events(
    types: $types
    taskId: $taskId
    threadId: $threadId
    since: $since
    until: $until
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
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
  agent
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
export const ThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  state
  stopReason
  stopPresumed
  unfinished
  locked
  clarification {
    question
    option
  }
  createdAt
  updatedAt
}`) as unknown as TypedDocumentString<ThreadQuery, ThreadQueryVariables>;
export const ThreadsDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  state
  stopReason
  stopPresumed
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
export const UnfinishedWorkDocument = /*#__PURE__*/ new TypedDocumentString(`
    query UnfinishedWork($place: PlaceInput, $words: String) {
  unfinishedWork(place: $place, words: $words) {
    ...Thread
    state
    stopReason
    stopPresumed
    lastSeenAt
    worklog {
      taskId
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
  state
  stopReason
  stopPresumed
  unfinished
  locked
  clarification {
    question
    option
  }
  createdAt
  updatedAt
}`) as unknown as TypedDocumentString<UnfinishedWorkQuery, UnfinishedWorkQueryVariables>;
export const DismissThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation DismissThread($input: DismissThreadInput!) {
  dismissThread(input: $input) {
    thread {
      threadId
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
export const LedgersDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const LedgerDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const ResolveContinuationDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const BeginTurnDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const RecordReplyDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const UpdateLedgerDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation UpdateLedger($input: UpdateLedgerInput!) {
  updateLedger(input: $input) {
    maskedSecrets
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
export const AuthorizeToolCallDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation AuthorizeToolCall($input: AuthorizeToolCallInput!) {
  authorizeToolCall(input: $input) {
    needsReport
    askAtPrompt
    held
    noticesWait
    notices {
      audience
      text
    }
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
export const ApprovalStatusDocument = /*#__PURE__*/ new TypedDocumentString(`
    query ApprovalStatus($id: ID!, $waitMs: Int!) {
  approval(id: $id, waitMs: $waitMs) {
    status
  }
}
    `) as unknown as TypedDocumentString<ApprovalStatusQuery, ApprovalStatusQueryVariables>;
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
export const ApprovalsDocument = /*#__PURE__*/ new TypedDocumentString(`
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
export const GatePolicyDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const SetGatePolicyDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const DecideApprovalDocument = /*#__PURE__*/ new TypedDocumentString(`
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
export const StartRunDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation StartRun($input: StartRunInput!) {
  startRun(input: $input) {
    token
    key
    approval {
      id
      reason
      expiresAt
    }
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
export const YoloWindowDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const OpenYoloWindowDocument = /*#__PURE__*/ new TypedDocumentString(`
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
export const CloseYoloWindowDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation CloseYoloWindow($threadId: String!) {
  closeYoloWindow(input: {threadId: $threadId}) {
    yoloWindow {
      threadId
    }
  }
}
    `) as unknown as TypedDocumentString<CloseYoloWindowMutation, CloseYoloWindowMutationVariables>;
export const ActivityDocument = /*#__PURE__*/ new TypedDocumentString(`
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
  labels
  priority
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
  refs {
    kind
    value
  }
  recorded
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
    loses
    snapshot
    exact
    updates {
      remote
      ref
      commits
      forced
      isDefault
      before
      restore
    }
  }
  risk
  warnings
  tests
  revision
  callerGone
  forbidden
  atPrompt
  restOfTurn {
    branch
    isDefault
  }
  grant {
    scope
    branch
    allows
    active
  }
  grantedBy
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
  agent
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
export const QuestionsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Questions($threadId: String, $status: QuestionStatus, $first: Int, $after: String) {
  questions(threadId: $threadId, status: $status, first: $first, after: $after) {
    nodes {
      ...Question
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment Question on Question {
  id
  threadId
  agent
  source
  text
  status
  askedAt
  answer
  answeredBy
  answeredAt
}`) as unknown as TypedDocumentString<QuestionsQuery, QuestionsQueryVariables>;
export const AnswerQuestionDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation AnswerQuestion($input: AnswerQuestionInput!) {
  answerQuestion(input: $input) {
    ...Sent
  }
}
    fragment Sent on MessagePayload {
  message {
    id
    threadId
    text
    sentBy
    sentAt
  }
  thread {
    messageNotice
  }
  maskedSecrets
}`) as unknown as TypedDocumentString<AnswerQuestionMutation, AnswerQuestionMutationVariables>;
export const SendMessageDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation SendMessage($input: SendMessageInput!) {
  sendMessage(input: $input) {
    ...Sent
  }
}
    fragment Sent on MessagePayload {
  message {
    id
    threadId
    text
    sentBy
    sentAt
  }
  thread {
    messageNotice
  }
  maskedSecrets
}`) as unknown as TypedDocumentString<SendMessageMutation, SendMessageMutationVariables>;
export const HoldThreadDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation HoldThread($input: HoldThreadInput!) {
  holdThread(input: $input) {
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
export const TakeNoticesDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation TakeNotices($threadId: String!) {
  recordFacts(
    input: {threadId: $threadId, facts: [], takesNotices: true, keepsWorklog: false}
  ) {
    notices {
      audience
      text
    }
  }
}
    `) as unknown as TypedDocumentString<TakeNoticesMutation, TakeNoticesMutationVariables>;
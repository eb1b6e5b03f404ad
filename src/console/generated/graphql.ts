import type * as Schema from './../../client/generated/schema.ts';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type * from './../../client/generated/schema.ts';
export type EntryHeadFragment = { cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string };

export type FeedEntryFragment = { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { title?: string | null } | null };

export type FeedEventFragment = { cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, approvalStatus?: Schema.ApprovalStatus | null, worklogStatus?: Schema.WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { title?: string | null } | null, thread?: { title?: string | null } | null, turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null };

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


export type EventPageQuery = { page: { nodes: Array<{ cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, approvalStatus?: Schema.ApprovalStatus | null, worklogStatus?: Schema.WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { title?: string | null } | null, thread?: { title?: string | null } | null, turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type EventsSubscriptionVariables = Schema.Exact<{
  types?: Schema.InputMaybe<Array<Schema.EventType> | Schema.EventType>;
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  after: Schema.Scalars['String']['input'];
}>;


export type EventsSubscription = { activity: { cursor: string, type: Schema.EventType, at: string, actor: string, agent?: string | null, taskId?: string | null, threadId?: string | null, outcome?: Schema.Outcome | null, reason?: string | null, approvalStatus?: Schema.ApprovalStatus | null, worklogStatus?: Schema.WorklogStatus | null, entry?: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string } | null, worklog?: { title?: string | null } | null, thread?: { title?: string | null } | null, turn?: { message?: string | null, nextAction?: string | null, question?: string | null } | null, approval?: { id: string, tool: string, command?: string | null } | null } };

export type EntryPageQueryVariables = Schema.Exact<{
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  last?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  before?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type EntryPageQuery = { page: { nodes: Array<{ content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { title?: string | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type EntriesSubscriptionVariables = Schema.Exact<{
  taskId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  kinds?: Schema.InputMaybe<Array<Schema.EntryKind> | Schema.EntryKind>;
  agent?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  after: Schema.Scalars['String']['input'];
}>;


export type EntriesSubscription = { entryAdded: { content: string, cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, worklog?: { title?: string | null } | null } };

export type HitFragment = { cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, excerptParts: Array<{ text: string, isMatch: boolean }>, worklog?: { title?: string | null } | null };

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


export type SearchPageQuery = { page: { nodes: Array<{ cursor: string, taskId: string, number: number, kind: Schema.EntryKind, agent?: string | null, title?: string | null, hash: string, createdAt: string, excerptParts: Array<{ text: string, isMatch: boolean }>, worklog?: { title?: string | null } | null }>, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, endCursor?: string | null } } };

export type AgentsQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type AgentsQuery = { agents: { nodes: Array<{ name: string }> } };

export type FleetLedgerFragment = { status: Schema.LedgerStatus, nextAction?: string | null, steps: Array<{ status: Schema.StepStatus }> };

export type FleetWorklogFragment = { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { kind: Schema.EntryKind, excerpt: string } | null, claim?: { agent: string, expiresAt: string } | null };

export type FleetQueryVariables = Schema.Exact<{
  size: Schema.Scalars['Int']['input'];
}>;


export type FleetQuery = { threads: { totalCount: number, nodes: Array<{ threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, ledger?: { status: Schema.LedgerStatus, nextAction?: string | null, steps: Array<{ status: Schema.StepStatus }> } | null, worklog?: { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { kind: Schema.EntryKind, excerpt: string } | null, claim?: { agent: string, expiresAt: string } | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }> }, worklogs: { totalCount: number, nodes: Array<{ id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, ledger?: { status: Schema.LedgerStatus, nextAction?: string | null, thread?: { threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null } | null, steps: Array<{ status: Schema.StepStatus }> } | null, lastEntry?: { kind: Schema.EntryKind, excerpt: string } | null, claim?: { agent: string, expiresAt: string } | null }> }, stats: { worklogs: number, byTime: Array<{ start: string, count: number, errors: number }> } };

export type CardFragment = { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null };

export type PendingCardsQueryVariables = Schema.Exact<{
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  size: Schema.Scalars['Int']['input'];
}>;


export type PendingCardsQuery = { page: { totalCount: number, nodes: Array<{ id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null }> } };

export type CardOutcomeFragment = { id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string };

export type CardOutcomesQueryVariables = Schema.Exact<{
  ids: Array<Schema.Scalars['ID']['input']> | Schema.Scalars['ID']['input'];
}>;


export type CardOutcomesQuery = { nodes: Array<
    | { id: string, status: Schema.ApprovalStatus, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, expiresAt: string }
    | Record<PropertyKey, never>
   | null> };

export type OneCardQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type OneCardQuery = { approval?: { id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null } | null };

export type CardsQueryVariables = Schema.Exact<{
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type CardsQuery = { page: { nodes: Array<{ id: string, threadId: string, tool: string, command?: string | null, arguments?: string | null, cwd?: string | null, agent?: string | null, subagent?: string | null, reason: string, task?: string | null, request?: string | null, writes: Array<string>, status: Schema.ApprovalStatus, requestedBy: string, decidedBy?: string | null, decidedAt?: string | null, decidedAtPrompt: boolean, note?: string | null, createdAt: string, expiresAt: string, thread?: { title?: string | null } | null, report?: { repository?: string | null, branch?: string | null, diffstat?: string | null, commits?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type DecideMutationVariables = Schema.Exact<{
  input: Schema.DecideApprovalInput;
}>;


export type DecideMutation = { decideApproval: { approval: { status: Schema.ApprovalStatus } } };

export type YoloFragment = { openedBy: string, openedAt: string, expiresAt?: string | null };

export type OpenWindowsQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type OpenWindowsQuery = { threads: { nodes: Array<{ threadId: string, title?: string | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }> } };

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

export type LedgerSummaryFragment = { id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: Schema.StepStatus }> };

export type LedgerDetailFragment = { version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null };

export type ThreadSummaryFragment = { threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null };

export type ThreadsQueryVariables = Schema.Exact<{
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  unfinished?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type ThreadsQuery = { page: { nodes: Array<{ threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: Schema.StepStatus }> } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type ThreadQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type ThreadQuery = { thread?: { threadId: string, title?: string | null, agent?: string | null, unfinished: boolean, locked: boolean, takenBy?: string | null, lastQuestion?: string | null, updatedAt: string, ledger?: { version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null } | null, worklog?: { taskId: string, title?: string | null } | null, place?: { repository: string, branch?: string | null } | null, clarification?: { question: string } | null, yoloWindow?: { openedBy: string, openedAt: string, expiresAt?: string | null } | null } | null };

export type LedgersQueryVariables = Schema.Exact<{
  status?: Schema.InputMaybe<Schema.LedgerStatus>;
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type LedgersQuery = { page: { nodes: Array<{ id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: Schema.StepStatus }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type LedgerHistoryQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type LedgerHistoryQuery = { page: { nodes: Array<{ version: number, findings: Array<string>, openQuestions: Array<string>, id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ number: number, text: string, status: Schema.StepStatus, result?: string | null }>, worklog?: { taskId: string, title?: string | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type PreviewQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  message: Schema.Scalars['String']['input'];
}>;


export type PreviewQuery = { resolveContinuation: { outcome: Schema.Outcome, reason: string, nextAction?: string | null, question?: string | null } };

export type DeleteThreadMutationVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type DeleteThreadMutation = { deleteThread: { deletedThreadId: string } };

export type WorklogSummaryFragment = { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, claim?: { agent: string, expiresAt: string } | null };

export type WorklogsQueryVariables = Schema.Exact<{
  status?: Schema.InputMaybe<Schema.WorklogStatus>;
  quietSince?: Schema.InputMaybe<Schema.Scalars['DateTime']['input']>;
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  size: Schema.Scalars['Int']['input'];
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type WorklogsQuery = { page: { nodes: Array<{ id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, lastEntry?: { kind: Schema.EntryKind } | null, claim?: { agent: string, expiresAt: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type WorklogQueryVariables = Schema.Exact<{
  taskId: Schema.Scalars['String']['input'];
}>;


export type WorklogQuery = { worklog?: { id: string, taskId: string, title?: string | null, latestAgent?: string | null, repository?: string | null, status: Schema.WorklogStatus, entryCount: number, createdAt: string, updatedAt: string, closedAt?: string | null, ledger?: { id: string, threadId: string, status: Schema.LedgerStatus, goal?: string | null, nextAction?: string | null, clarificationPending: boolean, updatedAt: string, steps: Array<{ status: Schema.StepStatus }> } | null, claim?: { agent: string, expiresAt: string } | null } | null };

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
export const SignOutDocument = new TypedDocumentString(`
    mutation SignOut {
  signOut {
    revoked
  }
}
    `) as unknown as TypedDocumentString<SignOutMutation, SignOutMutationVariables>;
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
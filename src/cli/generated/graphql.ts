import type * as Schema from './../../client/generated/schema.ts';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type * from './../../client/generated/schema.ts';
export type NextIdsFragment = { hasNextPage: boolean, endCursor?: string | null };

export type ThreadIdsFragment = { threadId: string, worklog?: { taskId: string } | null };

export type WorklogIdsFragment = { taskId: string, ledger?: { threadId: string } | null };

export type WholeIdQueryVariables = Schema.Exact<{
  text: Schema.Scalars['String']['input'];
  id: Schema.Scalars['ID']['input'];
}>;


export type WholeIdQuery = { worklog?: { taskId: string, ledger?: { threadId: string } | null } | null, thread?: { threadId: string, worklog?: { taskId: string } | null } | null, node?:
    | { __typename: 'Agent' }
    | { __typename: 'AgentTask' }
    | { __typename: 'Approval', threadId: string }
    | { __typename: 'Entry', taskId: string }
    | { __typename: 'Event' }
    | { __typename: 'Ledger', threadId: string }
    | { __typename: 'Message' }
    | { __typename: 'Question', threadId: string }
    | { __typename: 'Step' }
    | { __typename: 'Thread', threadId: string, worklog?: { taskId: string } | null }
    | { __typename: 'Turn' }
    | { __typename: 'Viewer' }
    | { __typename: 'Worklog', taskId: string, ledger?: { threadId: string } | null }
    | { __typename: 'YoloWindow' }
   | null };

export type NamedTasksQueryVariables = Schema.Exact<{
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type NamedTasksQuery = { worklogs: { nodes: Array<{ id: string, taskId: string, recorded: boolean }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type NamedThreadsQueryVariables = Schema.Exact<{
  text?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type NamedThreadsQuery = { threads: { nodes: Array<{ threadId: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type CardIdsQueryVariables = Schema.Exact<{
  status?: Schema.InputMaybe<Schema.ApprovalStatus>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type CardIdsQuery = { approvals: { nodes: Array<{ id: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type QuestionIdsQueryVariables = Schema.Exact<{
  status?: Schema.InputMaybe<Schema.QuestionStatus>;
  threadId?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type QuestionIdsQuery = { questions: { nodes: Array<{ id: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type StatusThreadFragment = { title?: string | null, agent?: string | null, state: Schema.ThreadState, unfinished: boolean, stopReason?: Schema.StopReason | null, stopPresumed: boolean, stopDetail?: string | null, resetsAt?: string | null, lastSeenAt: string, takenBy?: string | null, waitingMessages: number, threadId: string, place?: { repository: string, branch?: string | null } | null, hold?: { reason?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }> } | null, worklog?: { status: Schema.WorklogStatus, taskId: string } | null };

export type StatusThreadsQueryVariables = Schema.Exact<{
  state: Schema.ThreadState;
  repository?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type StatusThreadsQuery = { threads: { nodes: Array<{ title?: string | null, agent?: string | null, state: Schema.ThreadState, unfinished: boolean, stopReason?: Schema.StopReason | null, stopPresumed: boolean, stopDetail?: string | null, resetsAt?: string | null, lastSeenAt: string, takenBy?: string | null, waitingMessages: number, threadId: string, place?: { repository: string, branch?: string | null } | null, hold?: { reason?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }> } | null, worklog?: { status: Schema.WorklogStatus, taskId: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type StatusCardsQueryVariables = Schema.Exact<{
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type StatusCardsQuery = { approvals: { nodes: Array<{ id: string, tool: string, command?: string | null, createdAt: string, thread?: { title?: string | null, agent?: string | null, state: Schema.ThreadState, unfinished: boolean, stopReason?: Schema.StopReason | null, stopPresumed: boolean, stopDetail?: string | null, resetsAt?: string | null, lastSeenAt: string, takenBy?: string | null, waitingMessages: number, threadId: string, place?: { repository: string, branch?: string | null } | null, hold?: { reason?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }> } | null, worklog?: { status: Schema.WorklogStatus, taskId: string } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type StatusQuestionsQueryVariables = Schema.Exact<{
  first?: Schema.InputMaybe<Schema.Scalars['Int']['input']>;
  after?: Schema.InputMaybe<Schema.Scalars['String']['input']>;
}>;


export type StatusQuestionsQuery = { questions: { nodes: Array<{ id: string, text: string, askedAt: string, thread?: { title?: string | null, agent?: string | null, state: Schema.ThreadState, unfinished: boolean, stopReason?: Schema.StopReason | null, stopPresumed: boolean, stopDetail?: string | null, resetsAt?: string | null, lastSeenAt: string, takenBy?: string | null, waitingMessages: number, threadId: string, place?: { repository: string, branch?: string | null } | null, hold?: { reason?: string | null } | null, clarification?: { question: string } | null, ledger?: { nextAction?: string | null, steps: Array<{ text: string, status: Schema.StepStatus }> } | null, worklog?: { status: Schema.WorklogStatus, taskId: string } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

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
export const NextIdsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"NextIds"}) as unknown as TypedDocumentString<NextIdsFragment, unknown>;
export const WorklogIdsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment WorklogIds on Worklog {
  taskId
  ledger {
    threadId
  }
}
    `, {"fragmentName":"WorklogIds"}) as unknown as TypedDocumentString<WorklogIdsFragment, unknown>;
export const ThreadIdsFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment ThreadIds on Thread {
  threadId
  worklog {
    taskId
  }
}
    `, {"fragmentName":"ThreadIds"}) as unknown as TypedDocumentString<ThreadIdsFragment, unknown>;
export const StatusThreadFragmentDoc = /*#__PURE__*/ new TypedDocumentString(`
    fragment StatusThread on Thread {
  ...ThreadIds
  title
  agent
  place {
    repository
    branch
  }
  state
  unfinished
  stopReason
  stopPresumed
  stopDetail
  resetsAt
  lastSeenAt
  takenBy
  waitingMessages
  hold {
    reason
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
  worklog {
    status
  }
}
    fragment ThreadIds on Thread {
  threadId
  worklog {
    taskId
  }
}`, {"fragmentName":"StatusThread"}) as unknown as TypedDocumentString<StatusThreadFragment, unknown>;
export const WholeIdDocument = /*#__PURE__*/ new TypedDocumentString(`
    query WholeId($text: String!, $id: ID!) {
  worklog(taskId: $text) {
    ...WorklogIds
  }
  thread(threadId: $text) {
    ...ThreadIds
  }
  node(id: $id) {
    __typename
    ...WorklogIds
    ...ThreadIds
    ... on Entry {
      taskId
    }
    ... on Ledger {
      threadId
    }
    ... on Approval {
      threadId
    }
    ... on Question {
      threadId
    }
  }
}
    fragment ThreadIds on Thread {
  threadId
  worklog {
    taskId
  }
}
fragment WorklogIds on Worklog {
  taskId
  ledger {
    threadId
  }
}`) as unknown as TypedDocumentString<WholeIdQuery, WholeIdQueryVariables>;
export const NamedTasksDocument = /*#__PURE__*/ new TypedDocumentString(`
    query NamedTasks($text: String, $first: Int, $after: String) {
  worklogs(text: $text, first: $first, after: $after) {
    nodes {
      id
      taskId
      recorded
    }
    pageInfo {
      ...NextIds
    }
  }
}
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<NamedTasksQuery, NamedTasksQueryVariables>;
export const NamedThreadsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query NamedThreads($text: String, $first: Int, $after: String) {
  threads(text: $text, first: $first, after: $after) {
    nodes {
      threadId
    }
    pageInfo {
      ...NextIds
    }
  }
}
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<NamedThreadsQuery, NamedThreadsQueryVariables>;
export const CardIdsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query CardIds($status: ApprovalStatus, $threadId: String, $first: Int, $after: String) {
  approvals(status: $status, threadId: $threadId, first: $first, after: $after) {
    nodes {
      id
    }
    pageInfo {
      ...NextIds
    }
  }
}
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<CardIdsQuery, CardIdsQueryVariables>;
export const QuestionIdsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query QuestionIds($status: QuestionStatus, $threadId: String, $first: Int, $after: String) {
  questions(status: $status, threadId: $threadId, first: $first, after: $after) {
    nodes {
      id
    }
    pageInfo {
      ...NextIds
    }
  }
}
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}`) as unknown as TypedDocumentString<QuestionIdsQuery, QuestionIdsQueryVariables>;
export const StatusThreadsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query StatusThreads($state: ThreadState!, $repository: String, $first: Int, $after: String) {
  threads(state: $state, repository: $repository, first: $first, after: $after) {
    nodes {
      ...StatusThread
    }
    pageInfo {
      ...NextIds
    }
  }
}
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}
fragment ThreadIds on Thread {
  threadId
  worklog {
    taskId
  }
}
fragment StatusThread on Thread {
  ...ThreadIds
  title
  agent
  place {
    repository
    branch
  }
  state
  unfinished
  stopReason
  stopPresumed
  stopDetail
  resetsAt
  lastSeenAt
  takenBy
  waitingMessages
  hold {
    reason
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
  worklog {
    status
  }
}`) as unknown as TypedDocumentString<StatusThreadsQuery, StatusThreadsQueryVariables>;
export const StatusCardsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query StatusCards($first: Int, $after: String) {
  approvals(status: PENDING, first: $first, after: $after) {
    nodes {
      id
      tool
      command
      createdAt
      thread {
        ...StatusThread
      }
    }
    pageInfo {
      ...NextIds
    }
  }
}
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}
fragment ThreadIds on Thread {
  threadId
  worklog {
    taskId
  }
}
fragment StatusThread on Thread {
  ...ThreadIds
  title
  agent
  place {
    repository
    branch
  }
  state
  unfinished
  stopReason
  stopPresumed
  stopDetail
  resetsAt
  lastSeenAt
  takenBy
  waitingMessages
  hold {
    reason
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
  worklog {
    status
  }
}`) as unknown as TypedDocumentString<StatusCardsQuery, StatusCardsQueryVariables>;
export const StatusQuestionsDocument = /*#__PURE__*/ new TypedDocumentString(`
    query StatusQuestions($first: Int, $after: String) {
  questions(status: OPEN, first: $first, after: $after) {
    nodes {
      id
      text
      askedAt
      thread {
        ...StatusThread
      }
    }
    pageInfo {
      ...NextIds
    }
  }
}
    fragment NextIds on PageInfo {
  hasNextPage
  endCursor
}
fragment ThreadIds on Thread {
  threadId
  worklog {
    taskId
  }
}
fragment StatusThread on Thread {
  ...ThreadIds
  title
  agent
  place {
    repository
    branch
  }
  state
  unfinished
  stopReason
  stopPresumed
  stopDetail
  resetsAt
  lastSeenAt
  takenBy
  waitingMessages
  hold {
    reason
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
  worklog {
    status
  }
}`) as unknown as TypedDocumentString<StatusQuestionsQuery, StatusQuestionsQueryVariables>;
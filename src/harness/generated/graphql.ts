import type * as Schema from './../../client/generated/schema.ts';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type * from './../../client/generated/schema.ts';
export type RecapQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  place?: Schema.InputMaybe<Schema.PlaceInput>;
}>;


export type RecapQuery = { resolveContinuation: { reason: string, context: string, degraded: boolean } };

export type IsRequestQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
  message: Schema.Scalars['String']['input'];
  automated?: Schema.InputMaybe<Schema.Scalars['Boolean']['input']>;
}>;


export type IsRequestQuery = { resolveContinuation: { isRequest: boolean, degraded: boolean } };

export type BeginTurnMutationVariables = Schema.Exact<{
  input: Schema.BeginTurnInput;
}>;


export type BeginTurnMutation = { beginTurn: { resolution: { reason: string, context: string, degraded: boolean, isRequest: boolean, source?: Schema.ResolutionSource | null, ledger?: { worklog?: { taskId: string } | null } | null } } };

export type RecordReplyMutationVariables = Schema.Exact<{
  input: Schema.RecordReplyInput;
}>;


export type RecordReplyMutation = { recordReply: { degraded: boolean } };

export type UpdateLedgerMutationVariables = Schema.Exact<{
  input: Schema.UpdateLedgerInput;
}>;


export type UpdateLedgerMutation = { updateLedger: { __typename: 'LedgerPayload' } };

export type LinkedWorklogQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type LinkedWorklogQuery = { ledger?: { worklog?: { taskId: string } | null } | null };

export type ThreadUnfinishedQueryVariables = Schema.Exact<{
  threadId: Schema.Scalars['String']['input'];
}>;


export type ThreadUnfinishedQuery = { thread?: { unfinished: boolean } | null };

export type OpenWorklogMutationVariables = Schema.Exact<{
  input: Schema.CreateWorklogInput;
}>;


export type OpenWorklogMutation = { createWorklog: { __typename: 'CreateWorklogPayload' } };

export type PushEntriesMutationVariables = Schema.Exact<{
  entries: Array<Schema.PushEntryInput> | Schema.PushEntryInput;
}>;


export type PushEntriesMutation = { pushEntries: { __typename: 'PushEntriesPayload' } };

export type CloseWorklogMutationVariables = Schema.Exact<{
  input: Schema.CloseWorklogInput;
}>;


export type CloseWorklogMutation = { closeWorklog: { __typename: 'WorklogPayload' } };

export type ClaimWorklogMutationVariables = Schema.Exact<{
  input: Schema.ClaimWorklogInput;
}>;


export type ClaimWorklogMutation = { claimWorklog: { claim: { generation: number } } };

export type ReleaseWorklogMutationVariables = Schema.Exact<{
  input: Schema.ReleaseWorklogInput;
}>;


export type ReleaseWorklogMutation = { releaseWorklog: { __typename: 'WorklogPayload' } };

export type RecordPromptDecisionMutationVariables = Schema.Exact<{
  input: Schema.RecordPromptDecisionInput;
}>;


export type RecordPromptDecisionMutation = { recordPromptDecision: { __typename: 'RecordPromptDecisionPayload' } };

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

export const RecapDocument = new TypedDocumentString(`
    query Recap($threadId: String!, $place: PlaceInput) {
  resolveContinuation(
    threadId: $threadId
    message: ""
    automated: true
    recordsReplies: true
    place: $place
  ) {
    reason
    context
    degraded
  }
}
    `) as unknown as TypedDocumentString<RecapQuery, RecapQueryVariables>;
export const IsRequestDocument = new TypedDocumentString(`
    query IsRequest($threadId: String!, $message: String!, $automated: Boolean) {
  resolveContinuation(
    threadId: $threadId
    message: $message
    automated: $automated
    recordsReplies: true
  ) {
    isRequest
    degraded
  }
}
    `) as unknown as TypedDocumentString<IsRequestQuery, IsRequestQueryVariables>;
export const BeginTurnDocument = new TypedDocumentString(`
    mutation BeginTurn($input: BeginTurnInput!) {
  beginTurn(input: $input) {
    resolution {
      reason
      context
      degraded
      isRequest
      source
      ledger {
        worklog {
          taskId
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<BeginTurnMutation, BeginTurnMutationVariables>;
export const RecordReplyDocument = new TypedDocumentString(`
    mutation RecordReply($input: RecordReplyInput!) {
  recordReply(input: $input) {
    degraded
  }
}
    `) as unknown as TypedDocumentString<RecordReplyMutation, RecordReplyMutationVariables>;
export const UpdateLedgerDocument = new TypedDocumentString(`
    mutation UpdateLedger($input: UpdateLedgerInput!) {
  updateLedger(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<UpdateLedgerMutation, UpdateLedgerMutationVariables>;
export const LinkedWorklogDocument = new TypedDocumentString(`
    query LinkedWorklog($threadId: String!) {
  ledger(threadId: $threadId) {
    worklog {
      taskId
    }
  }
}
    `) as unknown as TypedDocumentString<LinkedWorklogQuery, LinkedWorklogQueryVariables>;
export const ThreadUnfinishedDocument = new TypedDocumentString(`
    query ThreadUnfinished($threadId: String!) {
  thread(threadId: $threadId) {
    unfinished
  }
}
    `) as unknown as TypedDocumentString<ThreadUnfinishedQuery, ThreadUnfinishedQueryVariables>;
export const OpenWorklogDocument = new TypedDocumentString(`
    mutation OpenWorklog($input: CreateWorklogInput!) {
  createWorklog(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<OpenWorklogMutation, OpenWorklogMutationVariables>;
export const PushEntriesDocument = new TypedDocumentString(`
    mutation PushEntries($entries: [PushEntryInput!]!) {
  pushEntries(input: {entries: $entries}) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<PushEntriesMutation, PushEntriesMutationVariables>;
export const CloseWorklogDocument = new TypedDocumentString(`
    mutation CloseWorklog($input: CloseWorklogInput!) {
  closeWorklog(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<CloseWorklogMutation, CloseWorklogMutationVariables>;
export const ClaimWorklogDocument = new TypedDocumentString(`
    mutation ClaimWorklog($input: ClaimWorklogInput!) {
  claimWorklog(input: $input) {
    claim {
      generation
    }
  }
}
    `) as unknown as TypedDocumentString<ClaimWorklogMutation, ClaimWorklogMutationVariables>;
export const ReleaseWorklogDocument = new TypedDocumentString(`
    mutation ReleaseWorklog($input: ReleaseWorklogInput!) {
  releaseWorklog(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<ReleaseWorklogMutation, ReleaseWorklogMutationVariables>;
export const RecordPromptDecisionDocument = new TypedDocumentString(`
    mutation RecordPromptDecision($input: RecordPromptDecisionInput!) {
  recordPromptDecision(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<RecordPromptDecisionMutation, RecordPromptDecisionMutationVariables>;
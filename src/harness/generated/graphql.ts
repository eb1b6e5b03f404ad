import type * as Schema from './../../client/generated/schema.ts';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type * from './../../client/generated/schema.ts';
export type RecordFactsMutationVariables = Schema.Exact<{
  input: Schema.RecordFactsInput;
}>;


export type RecordFactsMutation = { recordFacts: { mind: string, recorded: number, held: boolean, resolution?: { outcome: Schema.Outcome, context: string } | null, notices: Array<{ audience: Schema.NoticeAudience, text: string }>, refused: Array<{ message: string }>, policy: { lightWrites: Schema.LightWrites, ask: Array<string>, deny: Array<string>, decideAtPrompt: boolean } } };

export type RecordPromptDecisionMutationVariables = Schema.Exact<{
  input: Schema.RecordPromptDecisionInput;
}>;


export type RecordPromptDecisionMutation = { recordPromptDecision: { __typename: 'RecordPromptDecisionPayload' } };

export type ApprovalNoteQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type ApprovalNoteQuery = { approval?: { note?: string | null, decidedBy?: string | null } | null };

export type ApprovalWatchedQueryVariables = Schema.Exact<{
  id: Schema.Scalars['ID']['input'];
}>;


export type ApprovalWatchedQuery = { approval?: { watched: boolean } | null };

export type MindQueryVariables = Schema.Exact<{ [key: string]: never; }>;


export type MindQuery = { viewer: { mind: string } };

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

export const RecordFactsDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation RecordFacts($input: RecordFactsInput!) {
  recordFacts(input: $input) {
    mind
    recorded
    held
    resolution {
      outcome
      context
    }
    notices {
      audience
      text
    }
    refused {
      message
    }
    policy {
      lightWrites
      ask
      deny
      decideAtPrompt
    }
  }
}
    `) as unknown as TypedDocumentString<RecordFactsMutation, RecordFactsMutationVariables>;
export const RecordPromptDecisionDocument = /*#__PURE__*/ new TypedDocumentString(`
    mutation RecordPromptDecision($input: RecordPromptDecisionInput!) {
  recordPromptDecision(input: $input) {
    __typename
  }
}
    `) as unknown as TypedDocumentString<RecordPromptDecisionMutation, RecordPromptDecisionMutationVariables>;
export const ApprovalNoteDocument = /*#__PURE__*/ new TypedDocumentString(`
    query ApprovalNote($id: ID!) {
  approval(id: $id) {
    note
    decidedBy
  }
}
    `) as unknown as TypedDocumentString<ApprovalNoteQuery, ApprovalNoteQueryVariables>;
export const ApprovalWatchedDocument = /*#__PURE__*/ new TypedDocumentString(`
    query ApprovalWatched($id: ID!) {
  approval(id: $id) {
    watched
  }
}
    `) as unknown as TypedDocumentString<ApprovalWatchedQuery, ApprovalWatchedQueryVariables>;
export const MindDocument = /*#__PURE__*/ new TypedDocumentString(`
    query Mind {
  viewer {
    mind
  }
}
    `) as unknown as TypedDocumentString<MindQuery, MindQueryVariables>;
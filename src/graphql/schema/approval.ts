import type { Approval, ApprovalStatus } from '../../domain/gate/approval.ts';
import { builder, describedEnum } from './builder.ts';
import { pageArguments } from './connection.ts';
import { mutation } from './mutation.ts';
import { ApprovalConnection, ApprovalType } from './refs.ts';

export const ApprovalStatusEnum = describedEnum<ApprovalStatus>('ApprovalStatus', 'Where a card stands.', {
  PENDING: 'It waits for a person.',
  APPROVED: 'The call may run once.',
  REJECTED: 'A person refused the call.',
  EXPIRED: 'Its time ran out before it was decided or used.',
  USED: 'The approved call was allowed.',
});

ApprovalType.implement({
  description: 'A card: one exact tool call that waits for a person.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Opaque, and never used again.' }),
    threadId: t.exposeString('threadId', { description: 'The conversation.' }),
    tool: t.exposeString('tool', { description: "The tool's name." }),
    command: t.exposeString('command', { nullable: true, description: 'The shell line, exactly as sent.' }),
    arguments: t.exposeString('arguments', {
      nullable: true,
      description: 'The arguments, exactly as sent.',
    }),
    cwd: t.exposeString('cwd', { nullable: true, description: 'Where it would run.' }),
    agent: t.exposeString('agent', { nullable: true, description: 'Who called, by their own word.' }),
    requestedBy: t.exposeString('requestedBy', { description: 'The key label or JWT subject that asked.' }),
    reason: t.exposeString('reason', { description: 'Why it needs a person.' }),
    status: t.expose('status', { type: ApprovalStatusEnum, description: 'Where it stands now.' }),
    decidedBy: t.exposeString('decidedBy', { nullable: true, description: 'The operator who decided.' }),
    decidedAt: t.expose('decidedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When it was decided.',
    }),
    note: t.exposeString('note', { nullable: true, description: "The operator's note." }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was made.' }),
    expiresAt: t.expose('expiresAt', {
      type: 'DateTime',
      description: 'Its end. A decision starts the time again.',
    }),
  }),
});

builder.queryFields((t) => ({
  approval: t.field({
    type: ApprovalType,
    nullable: true,
    description: 'One card; null if there is none.',
    args: { id: t.arg.id({ required: true, description: "The card's id." }) },
    resolve: (_, { id }, { services, caller, budget }) => services.approvals.find(caller, id, budget),
  }),
  approvals: t.field({
    type: ApprovalConnection,
    description: 'Cards, newest first.',
    args: {
      threadId: t.arg.string({ description: 'Only this conversation.' }),
      status: t.arg({ type: ApprovalStatusEnum, description: 'Only this status.' }),
      ...pageArguments(t.arg),
    },
    resolve: (_, listing, { services, caller, budget }) => services.approvals.list(caller, listing, budget),
  }),
}));

mutation('decideApproval', {
  description: 'Approves or rejects a pending card. Only an operator may.',
  input: (t) => ({
    id: t.id({ required: true, description: "The card's id." }),
    approve: t.boolean({ required: true, description: 'False rejects it.' }),
    note: t.string({ description: 'Given to the agent with a rejection.' }),
  }),
  payload: builder.objectRef<Approval>('ApprovalPayload').implement({
    description: 'A card after its decision.',
    fields: (t) => ({
      approval: t.field({ type: ApprovalType, description: 'The card.', resolve: (card) => card }),
    }),
  }),
  resolve: (input, { services, caller }) => services.approvals.decide(caller, input),
});

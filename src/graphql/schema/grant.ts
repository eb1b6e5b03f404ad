import type { Approval, Grant, GrantedWrite } from '../../domain/gate/approval.ts';
import type { GrantingCard, TurnOffer } from '../../domain/gate/grant.ts';
import { LIMITS } from '../../domain/limits.ts';
import type { StartedRun } from '../../services/gate/grants.ts';
import { builder, describedEnum } from './builder.ts';
import { AgentProcessInput } from './facts.ts';
import { mutation } from './mutation.ts';
import { ApprovalType } from './refs.ts';

const NAMES_BRANCH = 'The person named the branch, so pushes are covered even if it is the default branch.';

const GrantScope = describedEnum<Grant['scope']>('GrantScope', 'How long a grant lasts.', {
  TURN: 'Until the turn ends, or the person sends another message.',
  RUN: 'While the process of `worklog run` lives.',
});

const GrantedWriteEnum = describedEnum<GrantedWrite>('GrantedWrite', 'What a grant can approve ahead.', {
  COMMIT: 'Plain commits.',
  PUSH: 'Pushes that are not forced.',
});

const GrantType = builder.objectRef<GrantingCard>('Grant').implement({
  description:
    'An approval of later plain commits and pushes on one branch. It covers no call that destroys or has a warning.',
  fields: (t) => ({
    scope: t.field({
      type: GrantScope,
      description: 'How long it lasts.',
      resolve: ({ grant }) => grant.scope,
    }),
    repository: t.string({ description: 'As reports name it.', resolve: ({ grant }) => grant.repository }),
    branch: t.string({ description: 'The one branch.', resolve: ({ grant }) => grant.branch }),
    allows: t.field({
      type: [GrantedWriteEnum],
      description: 'What it covers, beside staging.',
      resolve: ({ grant }) => grant.allows,
    }),
    namesBranch: t.boolean({ description: NAMES_BRANCH, resolve: ({ grant }) => grant.namesBranch }),
    endsAt: t.field({
      type: 'DateTime',
      nullable: true,
      description: "A run's latest end.",
      resolve: ({ grant, expiresAt }) => (grant.scope === 'RUN' ? expiresAt : null),
    }),
    active: t.boolean({
      description: 'It still covers calls.',
      resolve: (card, _, { services, caller }) => services.grants.isActive(caller, card),
    }),
  }),
});

const TurnOfferType = builder.objectRef<TurnOffer>('TurnOffer').implement({
  description: 'The branch on which the rest of a turn can be approved.',
  fields: (t) => ({
    branch: t.exposeString('branch', { description: 'Its name.' }),
    isDefault: t.exposeBoolean('isDefault', {
      description: 'It is the default branch, so pushes to it are covered only if the decision names it.',
    }),
  }),
});

builder.objectFields(ApprovalType, (t) => ({
  restOfTurn: t.field({
    type: TurnOfferType,
    nullable: true,
    description: 'Set while this card can be approved with `restOfTurn`.',
    resolve: (card, _, { services, caller }) => services.grants.turnOffer(caller, card),
  }),
  grant: t.field({
    type: GrantType,
    nullable: true,
    description: 'What was approved ahead on this card.',
    resolve: (card) => card.grant && { ...card, grant: card.grant },
  }),
  grantedBy: t.exposeID('grantedBy', {
    nullable: true,
    description: 'The card whose grant let this call through. `decidedBy` is who gave that grant.',
  }),
  watched: t.boolean({
    description: "An operator's subscription to this server, or a webhook, hears of this thread's cards.",
    resolve: (card, _, { services, caller }) => services.activity.hearsOfCards(caller, card.threadId),
  }),
}));

mutation('startRun', {
  takes: 'A command that is to run unattended, and the git writes that it asks for.',
  description: 'Approves the plain commits and pushes of one process ahead. Only an operator may.',
  input: (t) => ({
    command: t.string({ required: true, description: 'What runs, for the card.' }),
    cwd: t.string({ description: 'Where it runs.' }),
    repository: t.string({ required: true, description: 'As reports name it.' }),
    branch: t.string({ required: true, description: 'The one branch.' }),
    namesBranch: t.boolean({ description: NAMES_BRANCH }),
    allows: t.field({ type: [GrantedWriteEnum], required: true, description: 'What it may do.' }),
    ttlSeconds: t.int({ description: 'A day at most.', defaultValue: LIMITS.defaultRunSeconds }),
    process: t.field({ type: AgentProcessInput, required: true, description: 'The grant ends with it.' }),
    needsKey: t.boolean({ description: 'Makes an agent key, which is revoked when the grant is ended.' }),
  }),
  payload: builder.objectRef<StartedRun>('StartRunPayload').implement({
    description: 'A run that has begun.',
    fields: (t) => ({
      approval: t.expose('card', { type: ApprovalType, description: 'The card that holds its grant.' }),
      token: t.exposeString('token', { description: 'Sent as `run` with each tool call. It is shown once.' }),
      key: t.exposeString('key', { nullable: true, description: 'With `needsKey`. It is shown once.' }),
    }),
  }),
  resolve: (input, { services, caller }) => services.grants.startRun(caller, input),
});

mutation('endGrant', {
  takes: 'The grant to end.',
  description: 'Ends a grant before its time.',
  input: (t) => ({ id: t.id({ required: true, description: 'The card that holds it.' }) }),
  payload: builder.objectRef<Approval>('EndGrantPayload').implement({
    description: 'A card after its grant has ended.',
    fields: (t) => ({
      approval: t.field({ type: ApprovalType, description: 'The card.', resolve: (card) => card }),
    }),
  }),
  resolve: ({ id }, { services, caller }) => services.grants.end(caller, id),
});

import { LIMITS } from '../../domain/limits.ts';
import type { Claim } from '../../domain/worklog/claim.ts';
import type { Claimed } from '../../services/worklog/worklogs.ts';
import { builder } from './builder.ts';
import { mutation } from './mutation.ts';
import { WorklogType } from './refs.ts';
import { WorklogPayload } from './worklog-mutations.ts';

const ClaimType = builder.objectRef<Claim>('Claim').implement({
  description: 'A lease that gives a worklog to one agent.',
  fields: (t) => ({
    agent: t.exposeString('agent', { description: 'Its holder.' }),
    generation: t.exposeInt('generation', {
      description: '1, 2, 3… each time the worklog is claimed. The holder sends it as `claimGeneration`.',
    }),
    expiresAt: t.expose('expiresAt', {
      type: 'DateTime',
      description: 'When others may claim the worklog, unless a write renews it first.',
    }),
  }),
});

builder.objectField(WorklogType, 'claim', (t) =>
  t.field({
    type: ClaimType,
    nullable: true,
    description: 'Who holds it now; null if nobody does.',
    resolve: (worklog, _, { services, caller }) => services.worklogs.liveClaim(caller, worklog),
  }),
);

mutation('claimWorklog', {
  description:
    'Gives a worklog to one agent, creating it if it is missing. A rival gets CONFLICT, with `extensions.holder`. ' +
    "The holder's own call renews the claim.",
  input: (t) => ({
    taskId: t.string({ required: true, description: 'The task.' }),
    agent: t.string({ required: true, description: 'A name that no other running agent has.' }),
    ttlSeconds: t.int({
      description: `How long it lasts after each write; ${LIMITS.defaultClaimSeconds} by default.`,
    }),
    takeOver: t.boolean({
      description: 'Takes it from its holder, and reopens a closed worklog. Needs the OPERATOR role.',
    }),
  }),
  payload: builder.objectRef<Claimed>('ClaimWorklogPayload').implement({
    description: 'A claim that the agent holds.',
    fields: (t) => ({
      claim: t.expose('claim', { type: ClaimType, description: 'The claim.' }),
      worklog: t.expose('worklog', { type: WorklogType, description: 'Its worklog.' }),
    }),
  }),
  resolve: (input, { services, caller }) => services.worklogs.claim(caller, input),
});

mutation('releaseWorklog', {
  description:
    'Ends a claim, so that another agent can take the worklog at once. With no claim it changes nothing.',
  input: (t) => ({
    taskId: t.string({ required: true, description: 'The task.' }),
    claimGeneration: t.int({ description: "The claim's generation. Only an OPERATOR may leave it out." }),
  }),
  payload: WorklogPayload,
  resolve: (input, { services, caller }) => services.worklogs.release(caller, input),
});

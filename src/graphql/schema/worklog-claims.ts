import { LIMITS } from '../../domain/limits.ts';
import type { Claim } from '../../domain/worklog/claim.ts';
import type { Claimed } from '../../services/worklog/queue.ts';
import { builder } from './builder.ts';
import { type InputFields, mutation } from './mutation.ts';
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

const ClaimWorklogPayload = builder.objectRef<Claimed>('ClaimWorklogPayload').implement({
  description: 'A claim that the agent holds.',
  fields: (t) => ({
    claim: t.expose('claim', { type: ClaimType, description: 'The claim.' }),
    worklog: t.expose('worklog', { type: WorklogType, description: 'Its worklog.' }),
  }),
});

const leaseFields = (t: InputFields) => ({
  agent: t.string({ required: true, description: 'A name that no other running agent has.' }),
  ttlSeconds: t.int({
    defaultValue: LIMITS.defaultClaimSeconds,
    description: 'How long the claim lasts after each renewal.',
  }),
});

mutation('claimNextWorklog', {
  description: 'Claims the most urgent free task, and of those the oldest. Null if there is none.',
  takes: 'A worker that wants a task, and which tasks it can do.',
  input: (t) => ({
    ...leaseFields(t),
    labels: t.stringList({ description: 'Only a task that has all of these labels.' }),
  }),
  payload: ClaimWorklogPayload,
  nullable: true,
  resolve: (input, { services, caller }) => services.queue.claimNext(caller, input),
});

mutation('claimWorklog', {
  description:
    'Gives a worklog to one agent, creating it if it is missing. A rival gets CONFLICT, with `holder` and ' +
    "`expiresAt` in its extensions. The holder's own call renews the claim.",
  takes: 'A task, the agent that wants it, and for how long.',
  input: (t) => ({
    taskId: t.string({ required: true, description: 'The task.' }),
    ...leaseFields(t),
    claimGeneration: t.int({
      description: 'For a heartbeat: renews this claim or fails with CONFLICT, and never takes a new one.',
    }),
    threadId: t.string({
      description:
        "The claimant's conversation. It adopts the task's ledger, so that it goes on where the last one stopped.",
    }),
    takeOver: t.boolean({
      defaultValue: false,
      description: 'Takes it from its holder, and reopens a closed worklog. Needs the OPERATOR role.',
    }),
  }),
  payload: ClaimWorklogPayload,
  resolve: (input, { services, caller }) => services.worklogs.claim(caller, input),
});

mutation('releaseWorklog', {
  description:
    'Ends a claim, so that another agent can take the worklog at once. With no claim it changes nothing.',
  takes: 'The claim to end.',
  input: (t) => ({
    taskId: t.string({ required: true, description: 'The task.' }),
    claimGeneration: t.int({ description: "The claim's generation. Only an OPERATOR may leave it out." }),
  }),
  payload: WorklogPayload,
  resolve: (input, { services, caller }) => services.worklogs.release(caller, input),
});

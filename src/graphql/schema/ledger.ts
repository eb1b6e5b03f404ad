import { hash } from 'node:crypto';
import { type Ledger, type LedgerStatus, nextActionOf, type StepStatus } from '../../domain/ledger/ledger.ts';
import { comparable } from '../../domain/text.ts';
import { builder, describedEnum } from './builder.ts';
import { pageArguments } from './connection.ts';
import { type InputFields, mutation } from './mutation.ts';
import { keyedNode, RANDOM_ID } from './node.ts';
import { LedgerConnection, LedgerType, WorklogType } from './refs.ts';
import { keepSecrets, MASKED_SECRETS } from './worklog-mutations.ts';

const TYPICAL_STEPS = 10;

export const threadId = (t: InputFields) => t.string({ required: true, description: 'The conversation.' });

export const LedgerStatusEnum = describedEnum<LedgerStatus>(
  'LedgerStatus',
  "A ledger's place in its thread's history.",
  {
    ACTIVE: 'The current one. A thread has at most one.',
    COMPLETED: 'The agent ended it.',
    SUPERSEDED: 'A new topic, or another agent, took over.',
    ABANDONED: 'Its worklog was closed as abandoned, or was recorded and then deleted.',
  },
);

const StepStatusEnum = describedEnum<StepStatus>('StepStatus', 'How far a step has come.', {
  PENDING: 'Not started.',
  RUNNING: 'Under way.',
  DONE: 'Finished.',
  FAILED: 'Tried, and it did not work.',
});

/** A step is known by its harness's key, or else by its text, as a new plan knows it. So it keeps its id when it moves. */
function numberedSteps({ id, steps }: Ledger) {
  const names = steps.map(({ key, text }) => key ?? comparable(text));
  return steps.map((step, index) => {
    const namesakes = names.slice(0, index).filter((name) => name === names[index]).length;
    return {
      ...step,
      number: index + 1,
      nodeKey: `${id}:${hash('sha256', `${namesakes} ${names[index]}`).slice(0, 12)}`,
    };
  });
}

const StepType = builder.objectRef<ReturnType<typeof numberedSteps>[number]>('Step').implement({
  description: 'One step of a plan.',
  fields: (t) => ({
    number: t.exposeInt('number', { description: 'Counted from 1.' }),
    text: t.exposeString('text', { description: 'What to do.' }),
    status: t.expose('status', { type: StepStatusEnum, description: 'How far it has come.' }),
    result: t.exposeString('result', { nullable: true, description: 'What came of it.' }),
  }),
});

keyedNode(StepType, {
  keyOf: ({ nodeKey }) => nodeKey,
  async find(key, { services, caller, budget }) {
    const [id = ''] = key.split(':');
    const ledger = RANDOM_ID.test(id) ? await services.ledgers.byId(caller, id, budget) : null;
    return (ledger && numberedSteps(ledger).find(({ nodeKey }) => nodeKey === key)) ?? null;
  },
});

LedgerType.implement({
  description: 'The stored state of a task in a conversation, against which "continue" is resolved.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Opaque, and never used again.' }),
    threadId: t.exposeString('threadId', { description: 'The conversation.' }),
    status: t.expose('status', { type: LedgerStatusEnum, description: 'Whether it is the current one.' }),
    version: t.exposeInt('version', { description: 'Rises with each change. See `expectedVersion`.' }),
    goal: t.exposeString('goal', { nullable: true, description: 'What the user wants.' }),
    steps: t.field({
      type: [StepType],
      description: 'The plan.',
      extensions: { repeats: TYPICAL_STEPS },
      resolve: numberedSteps,
    }),
    nextAction: t.string({
      nullable: true,
      description: 'What a go-ahead would bind to. Null once it is spent or set aside.',
      resolve: nextActionOf,
    }),
    findings: t.exposeStringList('findings', { description: 'What was learned.' }),
    openQuestions: t.exposeStringList('openQuestions', { description: 'What is still unknown.' }),
    clarificationPending: t.exposeBoolean('clarificationPending', {
      description: 'The user was asked a question and has not answered.',
    }),
    supersededBy: t.field({
      type: LedgerType,
      nullable: true,
      description: 'The ledger that took over.',
      resolve: ({ supersededById }, _, { services, caller, budget }) =>
        supersededById === null ? null : services.ledgers.byId(caller, supersededById, budget),
    }),
    worklog: t.field({
      type: WorklogType,
      nullable: true,
      description: 'The worklog that its ended steps are appended to.',
      resolve: ({ link }, _, { services, caller }) => link && services.worklogs.byId(caller, link.worklogId),
    }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it started.' }),
    updatedAt: t.expose('updatedAt', { type: 'DateTime', description: 'Its latest change.' }),
  }),
});

export const LedgerPayload = builder
  .objectRef<{ ledger: Ledger | null; degraded: boolean; maskedSecrets?: number }>('LedgerPayload')
  .implement({
    description: 'A ledger after a write.',
    fields: (t) => ({
      ledger: t.expose('ledger', {
        type: LedgerType,
        nullable: true,
        description: 'Null if there is none and the write had nothing to store, or when degraded.',
      }),
      degraded: t.exposeBoolean('degraded', { description: 'The ledger is broken, and nothing was stored.' }),
      maskedSecrets: t.int({
        description: `${MASKED_SECRETS} Only \`updateLedger\` counts them.`,
        resolve: ({ maskedSecrets }) => maskedSecrets ?? 0,
      }),
    }),
  });

builder.queryFields((t) => ({
  ledger: t.field({
    type: LedgerType,
    nullable: true,
    description: "A thread's active ledger; null if it has none.",
    args: { threadId: t.arg.string({ required: true, description: 'The conversation.' }) },
    resolve: (_, args, { services, caller }) => services.ledgers.active(caller, args.threadId),
  }),
  ledgers: t.field({
    type: LedgerConnection,
    description: 'Ledgers, past ones too, newest first.',
    args: {
      threadId: t.arg.string({ description: 'Only this conversation.' }),
      status: t.arg({ type: LedgerStatusEnum, description: 'Only this status.' }),
      ended: t.arg.boolean({
        description: "True: only a thread's earlier tasks, which are no longer ACTIVE.",
      }),
      text: t.arg.string({
        description: 'Only those with each of these words, or parts of words, in their goal.',
      }),
      ...pageArguments(t.arg),
    },
    resolve: (_, listing, { services, caller, budget }) => services.ledgers.list(caller, listing, budget),
  }),
}));

export const StepUpdateInput = builder.inputType('StepUpdateInput', {
  description: 'A new status for one step.',
  fields: (t) => ({
    number: t.int({ required: true, description: 'Counted from 1, in the new plan if one is sent.' }),
    status: t.field({ type: StepStatusEnum, required: true, description: 'How far it has come.' }),
    result: t.string({ description: 'What came of it. Absent stays; null clears.' }),
  }),
});

export const KeyedStepInput = builder.inputType('KeyedStepInput', {
  description: 'A step that a plan tool names by an id of its own.',
  fields: (t) => ({
    key: t.string({
      required: true,
      description: "The tool's id. A new one appends a step, if it has text.",
    }),
    text: t.string({ description: 'What to do. Absent stays.' }),
    status: t.field({ type: StepStatusEnum, description: 'How far it has come. Absent stays.' }),
    remove: t.boolean({ description: 'Removes the step.' }),
  }),
});

mutation('updateLedger', {
  takes: "The changes to a thread's ledger. A field that is left out keeps its value.",
  description: "The agent's deliberate change to its ledger, all or nothing. An absent field stays as it is.",
  input: (t) => ({
    threadId: threadId(t),
    goal: t.string({ description: 'What the user wants. Null clears it.' }),
    nextAction: t.string({ description: 'What a go-ahead will bind to. Null clears it.' }),
    plan: t.stringList({ description: 'Replaces the steps. One whose text is unchanged keeps its status.' }),
    putSteps: t.field({
      type: [KeyedStepInput],
      description: 'Adds, changes or removes steps by key, after `plan`.',
    }),
    steps: t.field({ type: [StepUpdateInput], description: 'Changes to single steps.' }),
    addFindings: t.stringList({ description: 'Findings to add.' }),
    addOpenQuestions: t.stringList({ description: 'Questions to add.' }),
    resolveOpenQuestions: t.stringList({ description: 'Questions to remove, by their text.' }),
    complete: t.boolean({ description: 'Ends the ledger as COMPLETED.' }),
    expectedVersion: t.int({
      description: 'CONFLICT unless the ledger is at this version; 0 if there is none.',
    }),
    taskId: t.string({
      description: "Links the ledger to this task's worklog, creating the worklog if needed.",
    }),
    agent: t.string({ description: 'Who writes. The entries of ended steps get this name.' }),
    claimGeneration: t.int({
      description:
        'CONFLICT unless this is the generation of the claim on the linked worklog, which it renews.',
    }),
    idempotencyKey: t.string({ description: 'Makes a retry safe: the same key in a thread applies once.' }),
    keepSecrets: keepSecrets(t),
  }),
  payload: LedgerPayload,
  resolve: async (input, { services, caller }) => ({
    ...(await services.ledgers.update(caller, input)),
    degraded: false,
  }),
});

import { LIMITS } from '../../domain/limits.ts';
import type { WorklogChange } from '../../domain/worklog/apply-command.ts';
import type { ClosedStatus, DeletedWorklog } from '../../domain/worklog/worklog.ts';
import type { Pushed } from '../../services/worklog/worklogs.ts';
import { builder, describedEnum } from './builder.ts';
import { EntryKindEnum, RefInputType } from './entry.ts';
import { type InputFields, mutation } from './mutation.ts';
import { EntryType, WorklogType } from './refs.ts';

const taskId = (t: InputFields) =>
  t.string({
    required: true,
    description: 'Any name, such as `run-145-ci-27`. One in UUID form must be a registered agent task.',
  });

const agent = (t: InputFields) => t.string({ description: 'Who is writing.' });

const idempotencyKey = (t: InputFields) =>
  t.string({
    description: 'Makes a retry safe: the same key on the same worklog gives the first entry again.',
  });

const claimGeneration = (t: InputFields) =>
  t.int({
    description:
      'Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked.',
  });

const refs = (t: InputFields) =>
  t.field({
    type: [RefInputType],
    description: 'What the entry is about, by which `entries(ref:)` finds it.',
  });

export const keepSecrets = (t: InputFields) =>
  t.boolean({
    defaultValue: false,
    description: 'Stores tokens and private keys as they are sent, and not masked.',
  });

export const MASKED_SECRETS = 'How many tokens and private keys in the input were stored as `[masked]`.';

export const WorklogPayload = builder.objectRef<WorklogChange>('WorklogPayload').implement({
  description: 'A worklog after a change.',
  fields: (t) => ({
    worklog: t.expose('worklog', { type: WorklogType, description: 'The worklog.' }),
    maskedSecrets: t.exposeInt('maskedSecrets', { description: MASKED_SECRETS }),
  }),
});

const entryFields = (t: InputFields) => ({
  taskId: taskId(t),
  kind: t.field({
    type: EntryKindEnum,
    description: 'Its part in the story. Without it `kindName` decides, and without both it is NOTE.',
  }),
  kindName: t.string({ description: 'The kind as free text, in any case; unknown is NOTE. `kind` wins.' }),
  agent: agent(t),
  title: t.string({ description: "A short heading. The first one also becomes the worklog's title." }),
  repository: t.string({
    description: 'Where the work is done, such as `github.com/acme/shop`. The worklog keeps the first one.',
  }),
  refs: refs(t),
  idempotencyKey: idempotencyKey(t),
  claimGeneration: claimGeneration(t),
  keepSecrets: keepSecrets(t),
});

const PushEntryPayload = builder.objectRef<Pushed>('PushEntryPayload').implement({
  description: 'An entry that is on disk.',
  fields: (t) => ({
    entry: t.expose('entry', { type: EntryType, description: 'The entry.' }),
    worklog: t.expose('worklog', {
      type: WorklogType,
      description: 'Its worklog, just after the push or the whole batch.',
    }),
    duplicate: t.exposeBoolean('duplicate', {
      description: 'The idempotency key was known, so nothing was added.',
    }),
    maskedSecrets: t.exposeInt('maskedSecrets', { description: MASKED_SECRETS }),
  }),
});

const PushEntryInput = mutation('pushEntry', {
  description: 'Appends an entry, creating the worklog if it is missing. A closed worklog stays closed.',
  takes: 'An entry, and the task that it belongs to.',
  input: (t) => ({
    ...entryFields(t),
    content: t.string({
      required: true,
      description: `The text: up to ${LIMITS.contentBytes} bytes, not blank.`,
    }),
  }),
  payload: PushEntryPayload,
  resolve: (input, { services, caller }) => services.worklogs.push(caller, input),
});

mutation('pushEntries', {
  description: `Appends up to ${LIMITS.batchEntries} entries in order, all or nothing.`,
  takes: 'A batch of entries.',
  input: (t) => ({
    entries: t.field({
      type: [PushEntryInput],
      required: true,
      description: 'They may name different tasks.',
    }),
  }),
  payload: builder.objectRef<{ results: Pushed[] }>('PushEntriesPayload').implement({
    description: 'Entries that are on disk.',
    fields: (t) => ({
      results: t.expose('results', {
        type: [PushEntryPayload],
        description: 'One for each entry, in order.',
      }),
    }),
  }),
  extensions: { repeats: (args) => (args as { input?: { entries?: unknown[] } }).input?.entries?.length },
  resolve: async ({ entries }, { services, caller }) => ({
    results: await services.worklogs.pushMany(caller, entries),
  }),
});

const labels = (t: InputFields, description: string) =>
  t.stringList({ description: `${description} Up to ${LIMITS.labels}; case does not matter.` });

mutation('updateWorklog', {
  description: "Changes a worklog's title, labels or priority.",
  takes: 'A task and its new values. A field that is left out keeps its value.',
  input: (t) => ({
    taskId: t.string({ required: true, description: 'The task.' }),
    title: t.string({ description: 'Its new title.' }),
    labels: labels(t, 'All its labels, in place of those that it has.'),
    priority: t.int({ description: 'The higher, the more urgent.' }),
    agent: agent(t),
    claimGeneration: claimGeneration(t),
    keepSecrets: keepSecrets(t),
  }),
  payload: WorklogPayload,
  resolve: (input, { services, caller }) => services.worklogs.update(caller, input),
});

mutation('createWorklog', {
  description:
    'Creates a worklog, or opens the one that the task has and fills in the title, agent, repository, labels and priority that it lacks.',
  takes: 'A task, how it is queued, and perhaps its first entry.',
  input: (t) => ({
    ...entryFields(t),
    content: t.string({ description: 'Also appends this as an entry.' }),
    labels: labels(t, 'What `claimNextWorklog` picks it by.'),
    priority: t.int({ description: 'The higher, the more urgent. A worklog starts at 0.' }),
    reopen: t.boolean({ defaultValue: false, description: 'Makes a closed worklog ACTIVE again.' }),
  }),
  payload: builder.objectRef<WorklogChange>('CreateWorklogPayload').implement({
    description: 'A worklog that now exists.',
    fields: (t) => ({
      worklog: t.expose('worklog', { type: WorklogType, description: 'The worklog.' }),
      entry: t.expose('entry', {
        type: EntryType,
        nullable: true,
        description: 'The entry, if content was sent.',
      }),
      created: t.exposeBoolean('created', { description: 'False if it was there before.' }),
      duplicate: t.exposeBoolean('duplicate', {
        description: 'The idempotency key was known, so nothing was added.',
      }),
      maskedSecrets: t.exposeInt('maskedSecrets', { description: MASKED_SECRETS }),
    }),
  }),
  resolve: (input, { services, caller }) => services.worklogs.create(caller, input),
});

const ClosedStatusEnum = describedEnum<ClosedStatus>('ClosedStatus', 'How a task ended.', {
  COMPLETED: 'Done.',
  ABANDONED: 'Unfinished.',
});

mutation('closeWorklog', {
  description:
    'Closes a worklog and keeps it. Closing again with the same status changes and appends nothing.',
  takes: 'A task, how it ended, and the proof.',
  input: (t) => ({
    taskId: taskId(t),
    status: t.field({ type: ClosedStatusEnum, defaultValue: 'COMPLETED', description: 'How it ended.' }),
    content: t.string({ description: 'The proof, appended as a CLOSE entry in the same transaction.' }),
    refs: refs(t),
    agent: agent(t),
    idempotencyKey: idempotencyKey(t),
    claimGeneration: claimGeneration(t),
    keepSecrets: keepSecrets(t),
  }),
  payload: WorklogPayload,
  resolve: (input, { services, caller }) => services.worklogs.close(caller, input),
});

mutation('deleteWorklog', {
  description:
    'Destroys a worklog. Its content goes from replays and search too; the event says who did it. Only an OPERATOR can delete a recorded one.',
  takes: 'The task whose worklog is to go.',
  input: (t) => ({
    taskId: t.string({ required: true, description: 'The task.' }),
    claimGeneration: t.int({
      description: 'Of its live claim, if it has one. Only an OPERATOR may leave it out.',
    }),
    idempotencyKey: t.string({
      description:
        'Makes a retry safe: the same key gives the first answer, and spares a worklog made since.',
    }),
  }),
  payload: builder.objectRef<DeletedWorklog>('DeleteWorklogPayload').implement({
    description: 'What was deleted.',
    fields: (t) => ({
      deletedId: t.exposeID('id', { description: "The worklog's id, for a client's cache." }),
      taskId: t.exposeString('taskId', { description: 'Its task, which is free to use again.' }),
      deletedEntries: t.exposeInt('entryCount', { description: 'How many entries it had.' }),
    }),
  }),
  resolve: (input, { services, caller }) => services.worklogs.delete(caller, input),
});

import { LIMITS } from '../../domain/limits.ts';
import type { Integrity } from '../../domain/worklog/hash-chain.ts';
import type { TranscriptFormat } from '../../domain/worklog/transcript.ts';
import type { WorklogStatus } from '../../domain/worklog/worklog.ts';
import { REPORT_COST } from '../execution/cost.ts';
import { builder, describedEnum } from './builder.ts';
import { pageArguments, periodArguments } from './connection.ts';
import { entryFilterArguments } from './entry.ts';
import { EntryConnection, EntryType, LedgerType, WorklogConnection, WorklogType } from './refs.ts';

export const WorklogStatusEnum = describedEnum<WorklogStatus>(
  'WorklogStatus',
  'Whether a task is still going on.',
  {
    ACTIVE: 'Open.',
    COMPLETED: 'Closed as done.',
    ABANDONED: 'Closed unfinished.',
  },
);

const TranscriptFormatEnum = describedEnum<TranscriptFormat>(
  'TranscriptFormat',
  'How a transcript is laid out.',
  {
    MARKDOWN: 'A heading for each entry, with its text in an indented block.',
    TEXT: 'The same without markup.',
  },
);

const IntegrityType = builder.objectRef<Integrity>('Integrity').implement({
  description: "The result of recomputing a worklog's hash chain.",
  fields: (t) => ({
    intact: t.exposeBoolean('intact', { description: 'Whether every entry is there and unchanged.' }),
    firstBrokenNumber: t.exposeInt('firstBrokenNumber', {
      nullable: true,
      description: 'The first entry that is changed or missing.',
    }),
  }),
});

WorklogType.implement({
  description: 'The append-only story of one task, from which any agent can carry on.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Opaque, and never used again.' }),
    taskId: t.exposeString('taskId', { description: 'The name that its writers chose.' }),
    title: t.exposeString('title', {
      nullable: true,
      description: 'The first title that was sent, or the one from `updateWorklog`.',
    }),
    agent: t.exposeString('agent', { nullable: true, description: 'The first agent that was named.' }),
    latestAgent: t.exposeString('latestAgent', {
      nullable: true,
      description: 'The last agent that wrote to it or claimed it.',
    }),
    repository: t.exposeString('repository', {
      nullable: true,
      description: 'The first repository that was named.',
    }),
    status: t.expose('status', {
      type: WorklogStatusEnum,
      description: 'Whether the task is still going on.',
    }),
    labels: t.exposeStringList('labels', { description: 'What `claimNextWorklog` picks it by.' }),
    priority: t.exposeInt('priority', {
      description: 'The higher, the sooner `claimNextWorklog` gives it out.',
    }),
    recorded: t.exposeBoolean('recorded', {
      description: 'Whether it holds a recorded conversation. Only an OPERATOR can then delete it.',
    }),
    entryCount: t.exposeInt('entryCount', { description: 'How many entries it has.' }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was created.' }),
    updatedAt: t.expose('updatedAt', { type: 'DateTime', description: 'Its latest activity.' }),
    closedAt: t.expose('closedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'Null while it is active.',
    }),
    entries: t.field({
      type: EntryConnection,
      description: 'Its entries, oldest first.',
      args: { ...entryFilterArguments(t.arg), ...pageArguments(t.arg) },
      resolve: (worklog, page, { services, caller }) => services.entries.ofWorklog(caller, worklog, page),
    }),
    lastEntry: t.field({
      type: EntryType,
      nullable: true,
      description: 'Its newest entry.',
      resolve: (worklog, _, { services, caller }) => services.entries.lastOf(caller, worklog),
    }),
    transcript: t.string({
      nullable: true,
      description:
        'Every entry as one text. `GET /worklog/:task_id` streams one that is too long for a reply.',
      args: {
        format: t.arg({ type: TranscriptFormatEnum, defaultValue: 'MARKDOWN', description: 'Its layout.' }),
      },
      extensions: { cost: REPORT_COST },
      resolve: (worklog, { format }, { services, caller, budget }) =>
        services.reports.transcript(caller, worklog, format ?? 'MARKDOWN', budget),
    }),
    integrity: t.field({
      type: IntegrityType,
      nullable: true,
      description: 'Recomputes the hash chain.',
      extensions: { cost: REPORT_COST },
      resolve: (worklog, _, { services, caller }) => services.reports.integrity(caller, worklog),
    }),
    briefing: t.string({
      nullable: true,
      description:
        "What a sibling reads to carry on: the status, the ledger's open steps, the latest summary and what followed.",
      args: {
        maxChars: t.arg.int({
          defaultValue: LIMITS.defaultBriefingCharacters,
          description: 'Its greatest length.',
        }),
      },
      extensions: { cost: REPORT_COST },
      resolve: (worklog, { maxChars }, { services, caller, budget }) =>
        services.reports.briefing(caller, worklog, maxChars, budget),
    }),
    ledger: t.field({
      type: LedgerType,
      nullable: true,
      description: 'The ledger that was linked to it last.',
      resolve: (worklog, _, { services, caller, budget }) =>
        services.ledgers.linkedTo(caller, worklog, budget),
    }),
  }),
});

builder.queryFields((t) => ({
  worklog: t.field({
    type: WorklogType,
    nullable: true,
    description: "A task's worklog; null if it has none.",
    args: { taskId: t.arg.string({ required: true, description: 'The task.' }) },
    resolve: (_, { taskId }, { services, caller }) => services.worklogs.find(caller, taskId),
  }),
  worklogs: t.field({
    type: WorklogConnection,
    description: 'Worklogs, latest activity first.',
    args: {
      status: t.arg({ type: WorklogStatusEnum, description: 'Only this status.' }),
      quietSince: t.arg({
        type: 'DateTime',
        description: 'Only those with no activity after this time: active ones, unless `status` is given.',
      }),
      ...periodArguments(t.arg, 'Only those whose latest activity is'),
      unclaimed: t.arg.boolean({
        description: 'True: only those with no live claim; active ones, unless `status` is given.',
      }),
      unfinished: t.arg.boolean({
        description:
          'True: only active ones with work left. It leaves out those whose last entry is a CLOSE, or whose recorded conversation is DONE.',
      }),
      agent: t.arg.string({ description: 'Only those whose first or latest agent this is.' }),
      repository: t.arg.string({ description: 'Only this repository.' }),
      text: t.arg.string({
        description: 'Only those that have each of these words, or parts of words, in the title or task id.',
      }),
      ...pageArguments(t.arg),
    },
    resolve: (_, listing, { services, caller }) => services.worklogs.list(caller, listing),
  }),
}));

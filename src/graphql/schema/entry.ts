import type { ArgBuilder } from '@pothos/core';
import { cursorOf } from '../../domain/activity/cursor.ts';
import { LIMITS } from '../../domain/limits.ts';
import { type Ref, type RefKind, refBytes } from '../../domain/worklog/refs.ts';
import type { ExcerptPart } from '../../domain/worklog/search.ts';
import { type EntryKind, entryId, type RecordedKind } from '../../domain/worklog/worklog.ts';
import { builder, describedEnum, type Types } from './builder.ts';
import { pageArguments, periodArguments } from './connection.ts';
import { EntryConnection, EntryType, WorklogType } from './refs.ts';

export const EntryKindEnum = describedEnum<EntryKind>(
  'EntryKind',
  "An entry's part in the story of a task.",
  {
    START: 'The task was claimed.',
    PROGRESS: 'A milestone was reached.',
    NOTE: 'Anything else. A missing or unknown kind is stored as this.',
    ERROR: 'Something failed, with what was tried.',
    SUMMARY: 'The state so far. A briefing starts from the latest one.',
    CLOSE: "The end, with its proof. By itself it does not change the worklog's status.",
  },
);

const RecordedKindEnum = describedEnum<RecordedKind>('RecordedKind', 'What a hook saw in a conversation.', {
  REQUEST: 'A person asked for something.',
  HOLD: 'A person told the agent to stop or wait.',
  CHOICE: "A person answered the agent's question.",
  WORDS: 'The agent said something between tool calls.',
  REPLY: "The agent's reply at the end of a turn.",
  PLAN: 'A person approved a plan.',
  CHECK: 'A test, build or lint command ran.',
  FAILURE: 'Another command failed.',
  FILES: 'Files were changed.',
  COMMIT: 'A commit was made.',
  PUSH: 'Commits were pushed.',
  PULL_REQUEST: 'A pull request was opened.',
  COMPACTION: 'The harness summed the conversation up.',
  REPORT: "A subagent's final report.",
  GAP: 'Records were lost.',
});

const RefKindEnum = describedEnum<RefKind>('RefKind', 'What a ref names.', {
  FILE: "A file, by its path from the repository's root.",
  COMMIT:
    'A commit, by 7 or more digits of its hash. A short hash and a longer one that starts with it match.',
  PULL_REQUEST: 'A pull request, usually by its URL.',
  URL: 'Any other address.',
});

const RefType = builder.objectRef<Ref>('Ref').implement({
  description: 'Something outside the worklog that an entry is about.',
  fields: (t) => ({
    kind: t.expose('kind', { type: RefKindEnum, description: 'What it names.' }),
    value: t.exposeString('value', { description: 'The path, hash or address.' }),
  }),
});

export const RefInputType = builder.inputType('RefInput', {
  description: 'A file, a commit, a pull request or an address.',
  fields: (t) => ({
    kind: t.field({ type: RefKindEnum, required: true, description: 'What it names.' }),
    value: t.string({ required: true, description: 'The path, hash or address.' }),
  }),
});

export const entryFilterArguments = (arg: ArgBuilder<Types>) => ({
  ...periodArguments(arg),
  kinds: arg({ type: [EntryKindEnum], description: 'Only these kinds.' }),
  agent: arg.string({ description: 'Only this agent.' }),
  ref: arg({ type: RefInputType, description: 'Only those that are about this.' }),
});

const worklogArguments = (arg: ArgBuilder<Types>) => ({
  taskId: arg.string({ description: 'Only this task.' }),
  repository: arg.string({ description: 'Only the worklogs of this repository.' }),
});

/** An excerpt may have to read a long entry. */
const EXCERPT_COST = 20;

const excerptArguments = (arg: ArgBuilder<Types>) => ({
  maxChars: arg.int({ defaultValue: LIMITS.defaultExcerptCharacters, description: 'Its greatest length.' }),
  around: arg.string({
    description:
      'The words to look for; by default those of the search. Send them if your client caches entries by id.',
  }),
});

const ExcerptPartType = builder.objectRef<ExcerptPart>('ExcerptPart').implement({
  description: 'A run of an excerpt.',
  fields: (t) => ({
    text: t.exposeString('text', { description: 'Plain text.' }),
    isMatch: t.exposeBoolean('isMatch', { description: 'Whether the search matched it.' }),
  }),
});

EntryType.implement({
  description: 'One thing that an agent wrote down. It never changes.',
  fields: (t) => ({
    id: t.id({ description: 'Opaque, and never used again.', resolve: entryId }),
    taskId: t.exposeString('taskId', { description: 'The task of its worklog.' }),
    number: t.exposeInt('number', { description: '1, 2, 3… within its worklog.' }),
    cursor: t.string({ description: "Its place in the mind's activity.", resolve: cursorOf }),
    kind: t.expose('kind', { type: EntryKindEnum, description: 'Its part in the story.' }),
    agent: t.exposeString('agent', { nullable: true, description: 'Who wrote it, by their own word.' }),
    title: t.exposeString('title', { nullable: true, description: 'A short heading.' }),
    content: t.string({
      description: 'The text, exactly as it was sent.',
      resolve: (entry, _, { services, caller, budget }) => services.entries.contentOf(caller, entry, budget),
    }),
    refs: t.field({
      type: [RefType],
      description: 'The files, commits, pull requests and addresses that it is about.',
      resolve({ refs }, _, { budget }) {
        budget.spend(refBytes(refs));
        return refs;
      },
    }),
    recorded: t.expose('recorded', {
      type: RecordedKindEnum,
      nullable: true,
      description: 'What a hook saw; null for an entry that was pushed.',
    }),
    excerpt: t.string({
      description:
        'A short line of its content, without terminal codes: around the match in a search, or else from its start.',
      args: excerptArguments(t.arg),
      extensions: { cost: EXCERPT_COST },
      resolve: async (entry, options, { services, caller, budget }) =>
        (await services.entries.excerpt(caller, entry, budget, options)).map((part) => part.text).join(''),
    }),
    excerptParts: t.field({
      type: [ExcerptPartType],
      description: 'The excerpt, split so that the matches can be highlighted.',
      args: excerptArguments(t.arg),
      extensions: { cost: EXCERPT_COST },
      resolve: (entry, options, { services, caller, budget }) =>
        services.entries.excerpt(caller, entry, budget, options),
    }),
    hash: t.exposeString('hash', { description: "SHA-256 over its fields and the previous entry's hash." }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was stored.' }),
    worklog: t.field({
      type: WorklogType,
      nullable: true,
      description: 'Its worklog as it is now; null once deleted.',
      resolve: (entry, _, { services, caller }) => services.worklogs.byId(caller, entry.worklogId),
    }),
  }),
});

builder.queryFields((t) => ({
  entries: t.field({
    type: EntryConnection,
    description: 'Recent entries across worklogs, newest first.',
    args: {
      ...worklogArguments(t.arg),
      ...entryFilterArguments(t.arg),
      ...pageArguments(t.arg),
    },
    resolve: (_, listing, { services, caller }) => services.entries.recent(caller, listing),
  }),
  searchEntries: t.field({
    type: EntryConnection,
    description: 'Entries whose title or content holds all the words, newest first.',
    args: {
      text: t.arg.string({
        required: true,
        description:
          'Words in any script; case and accents are ignored. A "quoted phrase", or a word with punctuation inside, must match as written.',
      }),
      ...worklogArguments(t.arg),
      ...entryFilterArguments(t.arg),
      ...pageArguments(t.arg),
    },
    resolve: (_, search, { services, caller }) => services.entries.search(caller, search),
  }),
}));

import { cursorOf } from '../../domain/activity/cursor.ts';
import { type EntryKind, entryId } from '../../domain/worklog/worklog.ts';
import { builder, describedEnum } from './builder.ts';
import { pageArguments } from './connection.ts';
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
      taskId: t.arg.string({ description: 'Only this task.' }),
      since: t.arg({ type: 'DateTime', description: 'Only from this time on.' }),
      kinds: t.arg({ type: [EntryKindEnum], description: 'Only these kinds.' }),
      agent: t.arg.string({ description: 'Only this agent.' }),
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
        description: 'Words in any script, never query syntax. Case and Arabic diacritics are ignored.',
      }),
      taskId: t.arg.string({ description: 'Only this task.' }),
      ...pageArguments(t.arg),
    },
    resolve: (_, search, { services, caller }) => services.entries.search(caller, search),
  }),
}));

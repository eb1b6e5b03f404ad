import type { ArgBuilder } from '@pothos/core';
import { cursorOf } from '../../domain/activity/cursor.ts';
import { deletedWhileReading } from '../../services/worklog/entries.ts';
import { builder, type Types } from './builder.ts';
import { pageArguments, periodArguments } from './connection.ts';
import { EntryKindEnum } from './entry.ts';
import { EventDetailType, EventTypeEnum, entryOf, ledgerOf, subjectFields } from './event-kinds.ts';
import { keyedNode } from './node.ts';
import { EntryType, EventConnection, EventType, LedgerType } from './refs.ts';

/** A subscription leaves out an event whose subject has gone. */
export function stillThere<Subject>(
  subject: Subject | null | Promise<Subject | null>,
): Subject | Promise<Subject> {
  if (subject instanceof Promise) return subject.then((loaded) => stillThere(loaded));
  if (subject === null) throw deletedWhileReading();
  return subject;
}

EventType.implement({
  description:
    "One change in a mind. A mind's events have one order. Its own fields say what was true when it " +
    'happened; the objects that it points to show their state at delivery.',
  fields: (t) => ({
    cursor: t.string({ description: 'Its place in that order, to resume from.', resolve: cursorOf }),
    type: t.expose('type', { type: EventTypeEnum, description: 'What changed.' }),
    at: t.expose('at', { type: 'DateTime', description: 'When it was stored.' }),
    actor: t.exposeString('actor', {
      description:
        "Who did it: the key's label or the JWT's subject, or `clock` for what happened by itself.",
    }),
    ...subjectFields(t),
    detail: t.field({
      type: EventDetailType,
      description: 'The fields that this type of event has, and no others.',
      resolve: (event) => event,
    }),
  }),
});

keyedNode(EventType, {
  keyOf: cursorOf,
  find: (cursor, { services, caller }) => services.activity.find(caller, cursor),
});

const filterArguments = (arg: ArgBuilder<Types>) => ({
  types: arg({ type: [EventTypeEnum], description: 'Only these types.' }),
  taskId: arg.string({ description: 'Only this task.' }),
  threadId: arg.string({ description: 'Only this conversation.' }),
});

const afterArgument = (arg: ArgBuilder<Types>) =>
  arg.string({ description: 'A cursor: all that came after it, then live. Without one: live from now.' });

/** The cursor of a client that has reconnected, which the executor passes as the root value. */
export const resumeAfter = (root: unknown) => (root as { resumeAfter: string | null }).resumeAfter;

builder.queryField('events', (t) =>
  t.field({
    type: EventConnection,
    description: 'The history that `activity` streams, newest first.',
    args: { ...filterArguments(t.arg), ...periodArguments(t.arg), ...pageArguments(t.arg) },
    resolve: (_, listing, { services, caller }) => services.activity.list(caller, listing),
  }),
);

builder.subscriptionFields((t) => ({
  activity: t.field({
    type: EventType,
    description: 'Every event once, in order.',
    args: { after: afterArgument(t.arg), ...filterArguments(t.arg) },
    subscribe: (root, request, { services, caller }) =>
      services.activity.follow(caller, request, resumeAfter(root) ?? request.after),
    resolve: (event) => event,
  }),
  entryAdded: t.field({
    type: EntryType,
    description: 'Every entry once, in order. Deleted ones are left out.',
    args: {
      after: afterArgument(t.arg),
      taskId: t.arg.string({ description: 'Only this task.' }),
      kinds: t.arg({ type: [EntryKindEnum], description: 'Only these kinds.' }),
      agent: t.arg.string({ description: 'Only this agent.' }),
    },
    subscribe: (root, request, { services, caller }) =>
      services.activity.followEntries(caller, request, resumeAfter(root) ?? request.after),
    resolve: (event, args, context) => stillThere(entryOf(event, args, context)),
  }),
  ledgerChanged: t.field({
    type: LedgerType,
    description: "A thread's active ledger now, if it has one, then the ledger that changed on each change.",
    args: { threadId: t.arg.string({ required: true, description: 'The conversation.' }) },
    subscribe: (root, { threadId }, { services, caller }) =>
      services.activity.followLedger(caller, threadId, resumeAfter(root)),
    resolve: (event, args, context) => stillThere(ledgerOf(event, args, context)),
  }),
}));

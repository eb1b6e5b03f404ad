import type { ArgBuilder } from '@pothos/core';
import { cursorOf } from '../../domain/activity/cursor.ts';
import { type Event, statusesIn } from '../../domain/activity/event.ts';
import { deletedWhileReading } from '../../services/worklog/entries.ts';
import { ApprovalStatusEnum } from './approval.ts';
import { builder, type Context, describedEnum, type Types } from './builder.ts';
import { pageArguments } from './connection.ts';
import { EntryKindEnum } from './entry.ts';
import { LedgerStatusEnum } from './ledger.ts';
import { keyedNode } from './node.ts';
import {
  ApprovalType,
  EntryType,
  EventConnection,
  EventType,
  LedgerType,
  WorklogType,
  YoloWindowType,
} from './refs.ts';
import { OutcomeEnum } from './turn.ts';
import { WorklogStatusEnum } from './worklog.ts';

const EventTypeEnum = describedEnum<Event['type']>('EventType', 'What changed.', {
  WORKLOG_CREATED: 'A task got its worklog.',
  ENTRY_ADDED: 'An entry was appended.',
  WORKLOG_CLOSED: 'A worklog was completed or abandoned.',
  WORKLOG_REOPENED: 'A closed worklog became active again.',
  WORKLOG_DELETED: 'A worklog was destroyed.',
  WORKLOG_UPDATED: 'A worklog got the title, agent or repository that it lacked.',
  WORKLOG_CLAIMED: 'An agent claimed a worklog, or took it over.',
  WORKLOG_RELEASED: 'A claim was released.',
  TURN_RESOLVED: "A user's message was resolved.",
  LEDGER_CHANGED: 'A ledger started, changed or ended.',
  APPROVAL_CHANGED: 'A card was made, decided or used.',
  YOLO_CHANGED: 'A YOLO window was opened or closed.',
  KEY_CHANGED: 'A key was made or revoked. `reason` says which.',
  GATE_POLICY_CHANGED: "An operator changed the gate's policy. `reason` says what it became.",
  THREAD_DELETED: 'A thread was destroyed, with its ledgers and cards.',
});

const entryOf = (event: Event, _: unknown, { services, caller }: Context) =>
  services.activity.entryOf(caller, event);

const ledgerOf = ({ ledgerId }: Event, _: unknown, { services, caller, budget }: Context) =>
  ledgerId === null ? null : services.ledgers.byId(caller, ledgerId, budget);

/** A subscription leaves out an event whose subject has gone. */
function stillThere<Subject>(subject: Subject | null | Promise<Subject | null>): Subject | Promise<Subject> {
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
    actor: t.exposeString('actor', { description: "Who did it: the key's label or the JWT's subject." }),
    taskId: t.exposeString('taskId', { nullable: true, description: 'The task that it concerns.' }),
    threadId: t.exposeString('threadId', {
      nullable: true,
      description: 'The conversation that it concerns.',
    }),
    outcome: t.expose('outcome', { type: OutcomeEnum, nullable: true, description: 'For TURN_RESOLVED.' }),
    reason: t.exposeString('reason', {
      nullable: true,
      description: 'The rule that resolved a turn, or what became of a card or window.',
    }),
    worklogId: t.exposeID('worklogId', {
      nullable: true,
      description: 'The id of the worklog that it concerns, also once that is deleted.',
    }),
    worklogStatus: t.field({
      type: WorklogStatusEnum,
      nullable: true,
      description: "For a worklog's own events: its status just after this one.",
      resolve: (event) => statusesIn(event).worklog,
    }),
    ledgerStatus: t.field({
      type: LedgerStatusEnum,
      nullable: true,
      description: "For LEDGER_CHANGED and TURN_RESOLVED: the ledger's status just after it.",
      resolve: (event) => statusesIn(event).ledger,
    }),
    approvalStatus: t.field({
      type: ApprovalStatusEnum,
      nullable: true,
      description: 'For APPROVAL_CHANGED: the status that the card got.',
      resolve: (event) => statusesIn(event).approval,
    }),
    entry: t.field({
      type: EntryType,
      nullable: true,
      description: 'For ENTRY_ADDED; null once deleted.',
      resolve: entryOf,
    }),
    worklog: t.field({
      type: WorklogType,
      nullable: true,
      description: 'The worklog that it concerns; null once deleted.',
      resolve: ({ worklogId }, _, { services, caller }) =>
        worklogId === null ? null : services.worklogs.byId(caller, worklogId),
    }),
    ledger: t.field({
      type: LedgerType,
      nullable: true,
      description: 'For LEDGER_CHANGED and TURN_RESOLVED.',
      resolve: ledgerOf,
    }),
    approval: t.field({
      type: ApprovalType,
      nullable: true,
      description: 'For APPROVAL_CHANGED.',
      resolve: ({ approvalId }, _, { services, caller, budget }) =>
        approvalId === null ? null : services.approvals.find(caller, approvalId, budget),
    }),
    yoloWindow: t.field({
      type: YoloWindowType,
      nullable: true,
      description: "For YOLO_CHANGED: the thread's window, if one is open.",
      resolve: ({ type, threadId }, _, { services, caller }) =>
        type === 'YOLO_CHANGED' && threadId !== null ? services.yolo.find(caller, threadId) : null,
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
const resumeAfter = (root: unknown) => (root as { resumeAfter: string | null }).resumeAfter;

builder.queryField('events', (t) =>
  t.field({
    type: EventConnection,
    description: 'The history that `activity` streams, newest first.',
    args: { ...filterArguments(t.arg), ...pageArguments(t.arg) },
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

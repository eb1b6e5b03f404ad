import type { FieldRef, ObjectFieldBuilder, ObjectRef } from '@pothos/core';
import { EVENT_TYPES, type Event, type EventType, statusesIn } from '../../domain/activity/event.ts';
import { AgentTaskType } from './agent-task.ts';
import { ApprovalStatusEnum } from './approval.ts';
import { builder, type Context, describedEnum, type Types } from './builder.ts';
import { LedgerStatusEnum } from './ledger.ts';
import { ApprovalType, EntryType, LedgerType, WorklogType, YoloWindowType } from './refs.ts';
import { OutcomeEnum } from './turn.ts';
import { WorklogStatusEnum } from './worklog.ts';

type Field =
  | 'agent'
  | 'taskId'
  | 'threadId'
  | 'outcome'
  | 'reason'
  | 'claimGeneration'
  | 'worklogId'
  | 'entry'
  | 'agentTask'
  | 'yoloWindow'
  | `${'worklog' | 'ledger' | 'approval'}${'' | 'Status'}`;

const WORKLOG: Field[] = ['taskId', 'worklogId', 'worklog', 'worklogStatus', 'agent'];
const CLAIM: Field[] = [...WORKLOG, 'claimGeneration'];
const THREAD: Field[] = ['threadId', 'taskId', 'agent'];
const LEDGER: Field[] = ['threadId', 'taskId', 'ledger', 'ledgerStatus', 'agent'];

/** For each type of event: what it means, and the fields of its `detail`. */
const KINDS: Record<EventType, readonly [description: string, fields: Field[]]> = {
  WORKLOG_CREATED: ['A task got its worklog.', WORKLOG],
  ENTRY_ADDED: ['An entry was appended.', [...WORKLOG, 'entry']],
  WORKLOG_CLOSED: ['A worklog was completed or abandoned, which ends its claim.', WORKLOG],
  WORKLOG_REOPENED: ['A closed worklog became active again.', WORKLOG],
  WORKLOG_DELETED: ['A worklog was destroyed.', ['taskId', 'worklogId']],
  WORKLOG_UPDATED: [
    "A worklog's title, agent, repository, labels or priority changed, or it lost its ledger.",
    WORKLOG,
  ],
  WORKLOG_CLAIMED: ['An agent claimed a worklog, or took it over.', CLAIM],
  WORKLOG_RELEASED: ['A claim was released.', CLAIM],
  CLAIM_RENEWED: ['A claim was renewed. The heartbeats in half a lease share one event.', CLAIM],
  CLAIM_EXPIRED: ['A claim ran out, so others may take the worklog.', CLAIM],
  TASK_REGISTERED: ['A UUID was registered as a task.', ['taskId', 'agentTask']],
  TURN_RESOLVED: ["A user's message was resolved.", [...LEDGER, 'outcome', 'reason']],
  LEDGER_CHANGED: ['A ledger started, changed or ended.', LEDGER],
  THREAD_CHANGED: [
    "A thread's state changed, or something in it that no other event tells of.",
    ['threadId', 'agent'],
  ],
  QUESTION_CHANGED: ['A question was asked, answered or dropped.', THREAD],
  MESSAGE_SENT: ['An operator sent a message or an answer to an agent.', THREAD],
  MESSAGE_DELIVERED: ['An agent was given a message.', THREAD],
  HOLD_CHANGED: ['An operator held or released a thread.', [...THREAD, 'reason']],
  THREAD_DELETED: ['A thread was destroyed, with its ledgers and cards.', ['threadId']],
  APPROVAL_CHANGED: [
    'A card was made, decided or used, expired, or shows something new.',
    ['threadId', 'taskId', 'approval', 'approvalStatus', 'agent'],
  ],
  YOLO_CHANGED: ['A YOLO window was opened or closed, or it expired.', ['threadId', 'yoloWindow', 'reason']],
  GATE_POLICY_CHANGED: ["An operator changed the gate's policy. `reason` says what it became.", ['reason']],
  KEY_CHANGED: ['A key was made or revoked. `reason` says which.', ['reason']],
};

const forEachKind = <Value>(make: (type: EventType) => Value) =>
  Object.fromEntries(EVENT_TYPES.map((type) => [type, make(type)])) as Record<EventType, Value>;

export const EventTypeEnum = describedEnum(
  'EventType',
  'What changed.',
  forEachKind((type) => KINDS[type][0]),
);

/** WORKLOG_CREATED becomes WorklogCreated. */
const typeNameOf = (type: EventType) =>
  type.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());

export const DETAIL_TYPES = forEachKind((type): ObjectRef<Types, Event> => {
  const [description, fields] = KINDS[type];
  return builder.objectRef<Event>(typeNameOf(type)).implement({
    description,
    fields(t) {
      const all = subjectFields(t);
      return Object.fromEntries(fields.map((name) => [name, all[name]]));
    },
  });
});

export const EventDetailType = builder.unionType('EventDetail', {
  description:
    'One type for each `EventType`. A later release may add more, so give a client a default case.',
  types: Object.values(DETAIL_TYPES),
  resolveType: (event) => DETAIL_TYPES[event.type].name,
});

export const entryOf = (event: Event, _: unknown, { services, caller }: Context) =>
  services.activity.entryOf(caller, event);

export const ledgerOf = ({ ledgerId }: Event, _: unknown, { services, caller, budget }: Context) =>
  ledgerId === null ? null : services.ledgers.byId(caller, ledgerId, budget);

function agentOf(event: Event, args: unknown, context: Context) {
  const entry = entryOf(event, args, context);
  return entry instanceof Promise ? entry.then((loaded) => loaded?.agent) : (entry ?? event).agent;
}

/** `Event` has all of these, and each type of detail has some. */
export function subjectFields(t: ObjectFieldBuilder<Types, Event>): Record<Field, FieldRef<Types>> {
  return {
    agent: t.string({
      nullable: true,
      description:
        'The agent that acted, or whose claim or card it is, by its own word. Null once its worklog is deleted.',
      resolve: agentOf,
    }),
    taskId: t.exposeString('taskId', { nullable: true, description: 'The task that it concerns.' }),
    threadId: t.exposeString('threadId', {
      nullable: true,
      description: 'The conversation that it concerns.',
    }),
    outcome: t.expose('outcome', {
      type: OutcomeEnum,
      nullable: true,
      description: 'How a turn was resolved.',
    }),
    reason: t.exposeString('reason', {
      nullable: true,
      description: 'The rule that resolved a turn, or what became of a card, window, key or policy.',
    }),
    claimGeneration: t.exposeInt('claimGeneration', {
      nullable: true,
      description: 'Of the claim that it concerns.',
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
      description: 'For APPROVAL_CHANGED: the status that the card got, if it got one.',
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
    agentTask: t.field({
      type: AgentTaskType,
      nullable: true,
      description: 'For TASK_REGISTERED.',
      resolve: ({ type, taskId }, _, { services, caller }) =>
        type === 'TASK_REGISTERED' && taskId !== null ? services.worklogs.findTask(caller, taskId) : null,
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
  };
}

import { cursorOf } from '../../domain/activity/cursor.ts';
import {
  askedOf,
  type Clarification,
  clarificationOf,
  type Place,
  requestsOf,
  type StopReason,
  stopOf,
  takenByOf,
} from '../../domain/ledger/thread.ts';
import type { StoredThread, ThreadState } from '../../domain/ledger/thread-state.ts';
import type { ListedTurn } from '../../services/ledger/threads.ts';
import { builder, type Context, describedEnum } from './builder.ts';
import { connectionOf, countedConnectionOf, pageArguments } from './connection.ts';
import { DETAIL_TYPES } from './event-kinds.ts';
import { threadId } from './ledger.ts';
import { mutation } from './mutation.ts';
import { keyedNode } from './node.ts';
import {
  ApprovalConnection,
  ApprovalType,
  EventType,
  LedgerType,
  WorklogType,
  YoloWindowType,
} from './refs.ts';
import { OutcomeEnum, PlaceInput, SourceEnum } from './turn.ts';

const ThreadStateEnum = describedEnum<ThreadState>('ThreadState', 'Where a conversation stands.', {
  WORKING: 'A turn is open, and the agent is not known to have gone.',
  WAITING: 'It needs a person: for a card, a question, a next step, or a failure that it stopped at.',
  STOPPED: 'Its turn never finished. `stopReason` says why.',
  DONE: 'Nothing is open.',
});

export const StopReasonEnum = describedEnum<StopReason>('StopReason', 'Why a turn never finished.', {
  KILLED: "The agent's process has gone.",
  USAGE_LIMIT: "The model's usage limit was reached.",
  ERROR: 'The harness or the model failed.',
  INTERRUPTED: 'A person stopped it, or ended the conversation.',
});

/** A silent agent that waits for a card is not stopped. */
const shownStop = (thread: StoredThread) => (thread.state === 'STOPPED' ? stopOf(thread) : null);

const PlaceType = builder.objectRef<Place>('Place').implement({
  description: 'Where a conversation works.',
  fields: (t) => ({
    repository: t.exposeString('repository', {
      description: 'The same across clones and worktrees, such as `github.com/acme/app`.',
    }),
    branch: t.exposeString('branch', { nullable: true, description: 'The branch at its latest turn.' }),
    directory: t.exposeString('directory', { nullable: true, description: 'The working directory.' }),
  }),
});

const ClarificationType = builder.objectRef<Clarification>('Clarification').implement({
  description: "A question that waits for a person's answer.",
  fields: (t) => ({
    question: t.exposeString('question', { description: 'What was asked.' }),
    option: t.exposeString('option', { nullable: true, description: 'What a yes will adopt.' }),
  }),
});

const TurnType = builder.objectRef<ListedTurn>('Turn').implement({
  description:
    'A message and how it was resolved. Its texts are shortened, and null for a turn stored by 0.1.',
  fields: (t) => ({
    at: t.field({ type: 'DateTime', description: 'When it began.', resolve: ({ event }) => event.at }),
    actor: t.string({ description: 'The caller that began it.', resolve: ({ event }) => event.actor }),
    outcome: t.field({
      type: OutcomeEnum,
      description: 'What the message meant.',
      resolve: ({ event }) => event.outcome ?? 'PASS',
    }),
    reason: t.string({ description: 'Which rule decided.', resolve: ({ event }) => event.reason ?? '' }),
    source: t.field({
      type: SourceEnum,
      nullable: true,
      description: 'What its binding came from.',
      resolve: ({ words }) => words?.source,
    }),
    automated: t.boolean({
      description: 'A harness made the message up.',
      resolve: ({ words }) => words?.automated ?? false,
    }),
    message: t.string({
      nullable: true,
      description: 'What was sent.',
      resolve: ({ words }) => words?.message,
    }),
    nextAction: t.string({
      nullable: true,
      description: 'The action that was bound, adopted or recommended.',
      resolve: ({ words }) => words?.nextAction,
    }),
    question: t.string({
      nullable: true,
      description: 'CLARIFY only: what was asked.',
      resolve: ({ words }) => words?.question,
    }),
  }),
});

keyedNode(TurnType, {
  keyOf: ({ event }) => cursorOf(event),
  async find(cursor, { services, caller }) {
    const event = await services.activity.find(caller, cursor);
    return event?.type === 'TURN_RESOLVED' ? services.threads.turnOf(caller, event) : null;
  },
});

const TurnConnection = connectionOf(TurnType);

export const ThreadType = builder.objectRef<StoredThread>('Thread').implement({
  description: 'A conversation.',
  fields: (t) => ({
    threadId: t.exposeString('threadId', { description: 'The name that its client gave it.' }),
    title: t.exposeString('title', { nullable: true, description: 'Its goal, or else its first request.' }),
    state: t.expose('state', { type: ThreadStateEnum, description: 'Where it stands.' }),
    stopReason: t.field({
      type: StopReasonEnum,
      nullable: true,
      description: 'STOPPED only: why.',
      resolve: (thread) => shownStop(thread)?.reason,
    }),
    stopDetail: t.string({
      nullable: true,
      description: 'STOPPED only: the line that the harness gave for it.',
      resolve: (thread) => shownStop(thread)?.detail,
    }),
    stopPresumed: t.boolean({
      description: 'It reads KILLED only because it has been silent for an hour. It is not known to be dead.',
      resolve: (thread) => shownStop(thread)?.isPresumed ?? false,
    }),
    resetsAt: t.field({
      type: 'DateTime',
      nullable: true,
      description: 'USAGE_LIMIT only: when the limit ends, if the harness said.',
      resolve: (thread) => shownStop(thread)?.resetsAt,
    }),
    lastSeenAt: t.expose('lastSeenAt', {
      type: 'DateTime',
      description: "Its agent's latest sign of life, tool calls included. A change makes no event.",
    }),
    firstRequest: t.string({
      nullable: true,
      description: 'What the person asked for first in the current task.',
      resolve: (thread) => requestsOf(thread).first,
    }),
    latestRequest: t.string({
      nullable: true,
      description: 'What they asked for last.',
      resolve: (thread) => requestsOf(thread).latest,
    }),
    agent: t.exposeString('agent', { nullable: true, description: 'The agent that its latest turn named.' }),
    place: t.expose('place', { type: PlaceType, nullable: true, description: 'Where it works.' }),
    unfinished: t.exposeBoolean('unfinished', {
      description: 'Work is open: a turn with no complete reply, a next action, a step or a question.',
    }),
    takenBy: t.string({
      nullable: true,
      description: 'The agent, or else the thread, that took its work over. Null again once it has new work.',
      resolve: takenByOf,
    }),
    ledger: t.field({
      type: LedgerType,
      nullable: true,
      description: 'Its active ledger.',
      resolve: (thread, _, { services, caller, budget }) =>
        services.ledgers.activeWithin(caller, thread.threadId, budget),
    }),
    worklog: t.field({
      type: WorklogType,
      nullable: true,
      description: 'The worklog that a ledger of its was linked to last.',
      resolve: ({ worklogId }, _, { services, caller }) =>
        worklogId === null ? null : services.worklogs.byId(caller, worklogId),
    }),
    yoloWindow: t.field({
      type: YoloWindowType,
      nullable: true,
      description: 'Its open window.',
      resolve: (thread, _, { services, caller }) => services.yolo.find(caller, thread.threadId),
    }),
    yoloSuspended: t.exposeBoolean('yoloSuspended', {
      description: 'No window covers this turn, since it went ahead with no stored option.',
    }),
    pendingApprovals: t.field({
      type: ApprovalConnection,
      description: 'Its cards that wait for a person, newest first.',
      args: pageArguments(t.arg),
      resolve: ({ threadId }, page, { services, caller, budget }) =>
        services.approvals.list(caller, { ...page, threadId, status: 'PENDING' }, budget),
    }),
    clarification: t.field({
      type: ClarificationType,
      nullable: true,
      description: 'The clarifying question that is pending.',
      resolve: clarificationOf,
    }),
    locked: t.boolean({
      description: 'The gate denies every tool until that question is answered.',
      resolve: (thread, _, { services, caller }) => services.threads.isLocked(caller, thread),
    }),
    lastQuestion: t.string({
      nullable: true,
      description: 'The passage with which the last reply asked something, until a person answers.',
      resolve: (thread) => askedOf(thread) || null,
    }),
    turns: t.field({
      type: TurnConnection,
      description: 'Its turns, newest first.',
      args: pageArguments(t.arg),
      resolve: (thread, page, { services, caller }) => services.threads.turns(caller, thread, page),
    }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it started.' }),
    updatedAt: t.expose('updatedAt', {
      type: 'DateTime',
      description: 'Its latest turn, reply, card or change.',
    }),
  }),
});

export const findThread = (id: string | null, { services, caller, budget }: Context) =>
  id === null ? null : services.threads.find(caller, id, budget);

keyedNode(ThreadType, { keyOf: (thread) => thread.threadId, find: findThread });

export const threadField = {
  type: ThreadType,
  nullable: true,
  description: 'Its conversation; null once that is deleted.',
  resolve: (subject: { threadId: string | null }, _: unknown, context: Context) =>
    findThread(subject.threadId, context),
} as const;

builder.objectField(ApprovalType, 'thread', (t) => t.field(threadField));
builder.objectField(LedgerType, 'thread', (t) => t.field(threadField));
const { TURN_RESOLVED, LEDGER_CHANGED, THREAD_CHANGED, APPROVAL_CHANGED, YOLO_CHANGED } = DETAIL_TYPES;
for (const type of [
  EventType,
  TURN_RESOLVED,
  LEDGER_CHANGED,
  THREAD_CHANGED,
  APPROVAL_CHANGED,
  YOLO_CHANGED,
]) {
  builder.objectField(type, 'thread', (t) => t.field(threadField));
}
for (const type of [EventType, TURN_RESOLVED]) {
  builder.objectField(type, 'turn', (t) =>
    t.field({
      type: TurnType,
      nullable: true,
      description: 'For TURN_RESOLVED.',
      resolve: (event, _, { services, caller }) =>
        event.type === 'TURN_RESOLVED' ? services.threads.turnOf(caller, event) : null,
    }),
  );
}

builder.objectFields(THREAD_CHANGED, (t) => ({
  state: t.field({
    type: ThreadStateEnum,
    description: "The thread's state just after it.",
    resolve: ({ status }) => status as ThreadState,
  }),
  stopReason: t.field({
    type: StopReasonEnum,
    nullable: true,
    description: 'STOPPED only: why.',
    resolve: ({ reason }) => reason as StopReason | null,
  }),
}));

const ThreadConnection = countedConnectionOf(ThreadType);

builder.queryFields((t) => ({
  thread: t.field({
    type: ThreadType,
    nullable: true,
    description: 'A conversation; null if nothing was ever stored for it.',
    args: { threadId: t.arg.string({ required: true, description: 'The conversation.' }) },
    resolve: (_, args, context) => findThread(args.threadId, context),
  }),
  threads: t.field({
    type: ThreadConnection,
    description: 'Conversations, latest activity first.',
    args: {
      text: t.arg.string({ description: 'Only those with each of these words in their id or title.' }),
      repository: t.arg.string({ description: 'Only this repository.' }),
      state: t.arg({ type: ThreadStateEnum, description: 'Only those in this state.' }),
      unfinished: t.arg.boolean({ description: 'Only those with open work, or only those without.' }),
      yoloOpen: t.arg.boolean({ description: 'If true, only those with an open YOLO window.' }),
      ...pageArguments(t.arg),
    },
    resolve: (_, listing, { services, caller, budget }) => services.threads.list(caller, listing, budget),
  }),
  unfinishedWork: t.field({
    type: [ThreadType],
    description:
      'Up to 20 conversations whose work a new one could take over, in the order in which it is offered.',
    args: {
      place: t.arg({ type: PlaceInput, description: 'Where the new conversation works.' }),
      words: t.arg.string({
        description: 'Only the work that these words fit best, or that has this thread id or task id.',
      }),
    },
    async resolve(_, args, context) {
      const threadIds = await context.services.offers.list(context.caller, args);
      return (await Promise.all(threadIds.map((id) => findThread(id, context)))).flatMap(
        (thread) => thread ?? [],
      );
    },
  }),
}));

mutation('dismissThread', {
  description:
    "Gives up a conversation's open work, so that it is not offered again. Its ledger and its recorded worklog end as ABANDONED.",
  takes: 'The conversation whose work to give up.',
  input: (t) => ({ threadId: threadId(t) }),
  payload: builder.objectRef<{ threadId: string }>('DismissThreadPayload').implement({
    description: 'A conversation with no open work.',
    fields: (t) => ({ thread: t.field(threadField) }),
  }),
  resolve: async (input, { services, caller }) => ({
    threadId: await services.offers.dismiss(caller, input.threadId),
  }),
});

mutation('deleteThread', {
  takes: 'The conversation to destroy.',
  description:
    'Destroys a thread with its turns, ledgers, cards and receipts. Its worklog stays. Only an operator may.',
  input: (t) => ({ threadId: threadId(t) }),
  payload: builder.objectRef<{ deletedThreadId: string }>('DeleteThreadPayload').implement({
    description: 'A thread that is gone.',
    fields: (t) => ({
      deletedThreadId: t.exposeString('deletedThreadId', { description: 'Its `threadId`.' }),
    }),
  }),
  resolve: async (input, { services, caller }) => ({
    deletedThreadId: await services.threads.delete(caller, input.threadId),
  }),
});

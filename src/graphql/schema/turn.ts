import type { Outcome } from '../../domain/ledger/decide.ts';
import type { Source } from '../../domain/ledger/ledger.ts';
import type { ResolvedTurn } from '../../services/ledger/turns.ts';
import { builder, describedEnum } from './builder.ts';
import { LedgerPayload, threadId } from './ledger.ts';
import { mutation } from './mutation.ts';
import { LedgerType } from './refs.ts';

const MESSAGE = 'What the user sent.';
const TOPIC_SHIFT = 'True supersedes the ledger and false forbids it. Absent leaves it to the message.';
const AUTOMATED = 'A harness made the message up; no person typed it.';
const PLACE =
  'Where the conversation works. One with no work of its own is offered the unfinished work there.';
const RECORDS_REPLIES = 'The caller records every reply, so a turn that has none was cut off.';

export const OutcomeEnum = describedEnum<Outcome>('Outcome', 'What a message means for the task under way.', {
  BINDING: 'A go-ahead for one stored piece of work, and nothing else. It is never an approval.',
  CLARIFY: 'A go-ahead with nothing to bind to. The reply is one question, and tools are off.',
  PROCEED: 'A go-ahead that answers that question. The recommended option becomes the next action.',
  SUPERSEDE: 'A new topic. The ledger is kept as history and a new one starts.',
  PASS: 'The message speaks for itself.',
});

export const SourceEnum = describedEnum<Source>('ResolutionSource', 'What a binding came from.', {
  DECLARED: 'A next action that a reply stated, or that `updateLedger` set.',
  PROPOSAL: 'The offer that closed a reply. The context quotes the passage that it points to.',
  UNFINISHED_TURN: 'A turn that was cut off: its request, or else its last words.',
  APPROVAL: 'A call that a person approved and that was not made yet.',
  CLARIFICATION: 'The answer to a clarifying question.',
  HAND_OVER: "Another conversation's unfinished work, which a person's answer took over.",
});

export const PlaceInput = builder.inputType('PlaceInput', {
  description: 'Where a conversation works.',
  fields: (t) => ({
    repository: t.string({
      required: true,
      description:
        "A remote's URL, which is stored as `host/path`, or any name that all its worktrees share.",
    }),
    branch: t.string({ description: 'The checked-out branch.' }),
    directory: t.string({ description: 'The working directory.' }),
  }),
});

export const Resolution = builder.objectRef<ResolvedTurn>('Resolution').implement({
  description: "How a user's message was resolved against the ledger.",
  fields: (t) => ({
    outcome: t.expose('outcome', { type: OutcomeEnum, description: 'What the message means.' }),
    source: t.expose('source', {
      type: SourceEnum,
      nullable: true,
      description: 'BINDING and PROCEED only: what the next action came from.',
    }),
    isRequest: t.exposeBoolean('isRequest', {
      description: 'A person asked for something: the message is no go-ahead, short choice or hold.',
    }),
    reason: t.exposeString('reason', { description: 'Which rule decided, for a person to read.' }),
    nextAction: t.exposeString('nextAction', {
      nullable: true,
      description: 'BINDING: the work that is accepted. CLARIFY and PROCEED: the recommended option, if any.',
    }),
    question: t.exposeString('question', {
      nullable: true,
      description: 'CLARIFY only: what to ask the user.',
    }),
    toolsAllowed: t.exposeBoolean('toolsAllowed', { description: 'False exactly for CLARIFY.' }),
    context: t.exposeString('context', {
      description: "The block to put in the model's prompt; empty when there is nothing to say.",
    }),
    degraded: t.exposeBoolean('degraded', {
      description: 'The ledger could not be read, so the message passes.',
    }),
    ledger: t.expose('ledger', {
      type: LedgerType,
      nullable: true,
      description: "The thread's active ledger.",
    }),
  }),
});

builder.queryField('resolveContinuation', (t) =>
  t.field({
    type: Resolution,
    description: 'Decides as `beginTurn` would, and changes nothing. Do not cache the answer.',
    args: {
      threadId: t.arg.string({ required: true, description: 'The conversation.' }),
      message: t.arg.string({ required: true, description: MESSAGE }),
      topicShift: t.arg.boolean({ description: TOPIC_SHIFT }),
      automated: t.arg.boolean({ description: AUTOMATED }),
      recordsReplies: t.arg.boolean({ description: RECORDS_REPLIES }),
      place: t.arg({ type: PlaceInput, description: PLACE }),
    },
    resolve(_, input, { services, caller, budget }) {
      budget.spendOnReading(input.message);
      return services.turns.resolve(caller, input);
    },
  }),
);

mutation('beginTurn', {
  takes: "A user's message, and the conversation that it is in.",
  description:
    "Resolves a user's message and applies the decision. Call it before each model call that answers one.",
  input: (t) => ({
    threadId: threadId(t),
    message: t.string({ required: true, description: MESSAGE }),
    turnId: t.string({ description: 'Makes a retry safe: the same id gives the first resolution again.' }),
    topicShift: t.boolean({ description: TOPIC_SHIFT }),
    automated: t.boolean({ description: AUTOMATED }),
    recordsReplies: t.boolean({ description: RECORDS_REPLIES }),
    place: t.field({ type: PlaceInput, description: PLACE }),
    agent: t.string({ description: 'Who answers. A hand-over claims the worklog under this name.' }),
  }),
  payload: builder.objectRef<{ turnId: string; resolution: ResolvedTurn }>('BeginTurnPayload').implement({
    description: 'A turn that has begun.',
    fields: (t) => ({
      turnId: t.exposeString('turnId', {
        description: 'The one given, or a new one. Pass it to `recordReply`.',
      }),
      resolution: t.expose('resolution', { type: Resolution, description: 'What was decided.' }),
    }),
  }),
  resolve: (input, { services, caller }) => services.turns.begin(caller, input),
});

mutation('recordReply', {
  takes: "An agent's reply, and the turn that it ends.",
  description: "Reads the agent's reply for a `plan` block, and its close for a next action or a question.",
  input: (t) => ({
    threadId: threadId(t),
    reply: t.string({ required: true, description: 'What the agent said.' }),
    turnId: t.string({
      description:
        'A reply to an earlier turn changes nothing. An unknown id is a lost turn: the next action is set aside, and the reply counts.',
    }),
    interrupted: t.boolean({
      description:
        'The turn was cut off: a go-ahead resumes it, and the unfinished end of the reply is ignored.',
    }),
  }),
  payload: LedgerPayload,
  resolve: (input, { services, caller }) => services.turns.recordReply(caller, input),
});

import type { ArgBuilder } from '@pothos/core';
import type { Event } from '../../domain/activity/event.ts';
import type { Hold } from '../../domain/gate/thread-gate.ts';
import type { Channel } from '../../domain/ledger/facts.ts';
import type { Question, QuestionStatus } from '../../domain/ledger/questions.ts';
import { messageContext, messageNotice, type SentMessage } from '../../domain/ledger/steering.ts';
import type { Sent } from '../../services/ledger/steering.ts';
import { resumeAfter, stillThere } from './activity.ts';
import { builder, type Context, describedEnum, type Types } from './builder.ts';
import { connectionOf, countedConnectionOf, pageArguments } from './connection.ts';
import { DETAIL_TYPES } from './event-kinds.ts';
import { threadId } from './ledger.ts';
import { mutation } from './mutation.ts';
import { storedNode } from './node.ts';
import { EventType } from './refs.ts';
import { findThread, ThreadType, threadField } from './thread.ts';

const QuestionStatusEnum = describedEnum<QuestionStatus>('QuestionStatus', 'Where a question stands.', {
  OPEN: 'It waits for an answer.',
  ANSWERED: 'An operator answered it, a person typed their next prompt, or the agent resolved it.',
  DROPPED: 'The conversation went on without an answer.',
});

const QuestionSourceEnum = describedEnum<Question['source']>(
  'QuestionSource',
  'Where a question was asked.',
  {
    LEDGER: "Among a ledger's open questions.",
    REPLY:
      'At the close of a reply: a question, an offer that the work waits for, or a failure that it stopped at.',
  },
);

const ChannelEnum = describedEnum<Channel>('MessageChannel', 'How a message reached its agent.', {
  TOOL_CALL: 'With a tool call, in mid-turn.',
  PROMPT: "In a prompt's context.",
  SUBSCRIPTION: 'Through `messageReceived`.',
});

const QuestionType = builder.objectRef<Question>('Question');
const MessageType = builder.objectRef<SentMessage>('Message');

const findQuestion = (id: string | null, { services, caller, budget }: Context) =>
  services.steering.question(caller, id, budget);
const findMessage = (id: string | null, { services, caller, budget }: Context) =>
  services.steering.message(caller, id, budget);

QuestionType.implement({
  description: 'Something that an agent asks of a person.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'What `answerQuestion` takes.' }),
    threadId: t.exposeString('threadId', { description: 'The conversation.' }),
    thread: t.field(threadField),
    agent: t.exposeString('agent', { nullable: true, description: "The thread's agent at the time." }),
    source: t.expose('source', { type: QuestionSourceEnum, description: 'Where it was asked.' }),
    text: t.exposeString('text', { description: 'What is asked.' }),
    status: t.expose('status', { type: QuestionStatusEnum, description: 'Where it stands.' }),
    askedAt: t.expose('askedAt', { type: 'DateTime', description: 'When it was asked.' }),
    answer: t.exposeString('answer', {
      nullable: true,
      description: 'What the person said. Null too if the agent resolved it.',
    }),
    answeredBy: t.exposeString('answeredBy', {
      nullable: true,
      description: 'The operator, or the caller that reported the prompt or resolved it.',
    }),
    answeredAt: t.field({
      type: 'DateTime',
      nullable: true,
      description: 'When it was answered.',
      resolve: ({ status, closedAt }) => (status === 'ANSWERED' ? closedAt : null),
    }),
    message: t.field({
      type: MessageType,
      nullable: true,
      description: "The message that takes an operator's answer to the agent.",
      resolve: ({ messageId }, _, context) => findMessage(messageId, context),
    }),
  }),
});

MessageType.implement({
  description: "An operator's words to the main agent of a thread. It gets them once. They approve nothing.",
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Opaque. `node` finds the object by it.' }),
    threadId: t.exposeString('threadId', { description: 'The conversation.' }),
    thread: t.field(threadField),
    text: t.exposeString('text', { description: 'What was sent, with secrets masked.' }),
    context: t.string({
      description: "The block to put in the model's prompt, which quotes the text.",
      resolve: (message) => messageContext([message]),
    }),
    sentBy: t.exposeString('sentBy', { description: 'The operator.' }),
    sentAt: t.expose('sentAt', { type: 'DateTime', description: 'When it was sent.' }),
    question: t.field({
      type: QuestionType,
      nullable: true,
      description: 'The question that it answers.',
      resolve: ({ questionId }, _, context) => findQuestion(questionId, context),
    }),
    deliveredAt: t.expose('deliveredAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When the agent was given it. Null while it waits.',
    }),
    deliveredBy: t.expose('deliveredBy', {
      type: ChannelEnum,
      nullable: true,
      description: 'How it arrived.',
    }),
  }),
});

storedNode(QuestionType, findQuestion);
storedNode(MessageType, findMessage);

const HoldType = builder.objectRef<Hold>('Hold').implement({
  description: 'While a thread is held, the gate denies every tool in it.',
  fields: (t) => ({
    heldBy: t.exposeString('heldBy', { description: 'The operator.' }),
    heldAt: t.expose('heldAt', { type: 'DateTime', description: 'Since when.' }),
    reason: t.exposeString('reason', { nullable: true, description: 'What the model is told of why.' }),
  }),
});

const QuestionConnection = countedConnectionOf(QuestionType);
const MessageConnection = connectionOf(MessageType);

const questionArguments = (arg: ArgBuilder<Types>) => ({
  status: arg({ type: QuestionStatusEnum, description: 'Only those with this status.' }),
  ...pageArguments(arg),
});

builder.queryField('questions', (t) =>
  t.field({
    type: QuestionConnection,
    description: 'What agents have asked of a person, newest first.',
    args: { threadId: t.arg.string({ description: 'Only this conversation.' }), ...questionArguments(t.arg) },
    resolve: (_, listing, { services, caller, budget }) =>
      services.steering.questions(caller, listing, budget),
  }),
);

builder.objectFields(ThreadType, (t) => ({
  hold: t.expose('hold', { type: HoldType, nullable: true, description: 'Null unless it is held.' }),
  questions: t.field({
    type: QuestionConnection,
    description: 'Its questions, newest first.',
    args: questionArguments(t.arg),
    resolve: ({ threadId }, listing, { services, caller, budget }) =>
      services.steering.questions(caller, { ...listing, threadId }, budget),
  }),
  messages: t.field({
    type: MessageConnection,
    description: "Operators' messages and answers, newest first.",
    args: pageArguments(t.arg),
    resolve: ({ threadId }, page, { services, caller, budget }) =>
      services.steering.messages(caller, threadId, page, budget),
  }),
  waitingMessages: t.int({
    description: 'How many of them its agent has not been given yet.',
    resolve: ({ inbox }) => inbox.length,
  }),
  messageNotice: t.string({
    nullable: true,
    description: 'A sentence for a person, while messages wait for an idle agent that cannot be woken.',
    resolve: messageNotice,
  }),
}));

const eventsQuestion = {
  type: QuestionType,
  nullable: true,
  description: 'For QUESTION_CHANGED; null once deleted.',
  resolve: ({ type, subjectId }: Event, _: unknown, context: Context) =>
    type === 'QUESTION_CHANGED' ? findQuestion(subjectId, context) : null,
} as const;

const eventsMessage = {
  type: MessageType,
  nullable: true,
  description: 'For MESSAGE_SENT and MESSAGE_DELIVERED; null once deleted.',
  resolve: ({ type, subjectId }: Event, _: unknown, context: Context) =>
    type.startsWith('MESSAGE_') ? findMessage(subjectId, context) : null,
} as const;

builder.objectFields(EventType, (t) => ({
  question: t.field(eventsQuestion),
  message: t.field(eventsMessage),
}));
builder.objectField(DETAIL_TYPES.MESSAGE_SENT, 'message', (t) => t.field(eventsMessage));
builder.objectField(DETAIL_TYPES.MESSAGE_DELIVERED, 'message', (t) => t.field(eventsMessage));
builder.objectFields(DETAIL_TYPES.QUESTION_CHANGED, (t) => ({
  question: t.field(eventsQuestion),
  questionId: t.exposeID('subjectId', { nullable: true, description: 'Its id, also once it is deleted.' }),
  questionStatus: t.field({
    type: QuestionStatusEnum,
    description: 'The status that it got.',
    resolve: ({ status }) => status as QuestionStatus,
  }),
}));
builder.objectField(DETAIL_TYPES.HOLD_CHANGED, 'hold', (t) =>
  t.field({
    type: HoldType,
    nullable: true,
    description: "The thread's hold, if it is held.",
    resolve: async (event, _, context) => (await findThread(event.threadId, context))?.hold,
  }),
);

const MessagePayload = builder.objectRef<Sent>('MessagePayload').implement({
  description: 'A message that is stored, and waits for its agent.',
  fields: (t) => ({
    message: t.expose('message', { type: MessageType, description: 'The message.' }),
    question: t.field({
      type: QuestionType,
      nullable: true,
      description: 'The question that it answers.',
      resolve: ({ message }, _, context) => findQuestion(message.questionId, context),
    }),
    thread: t.field({
      ...threadField,
      resolve: ({ message }, _, context) => findThread(message.threadId, context),
    }),
    maskedSecrets: t.exposeInt('maskedSecrets', { description: 'How many secrets were masked in its text.' }),
  }),
});

mutation('sendMessage', {
  description:
    "Sends words to a thread's main agent, at its next tool call or prompt. " +
    'They set the next action aside, and are never an approval. Only an operator may.',
  takes: 'A message for an agent.',
  input: (t) => ({
    threadId: threadId(t),
    text: t.string({ required: true, description: 'What to say. The model gets it as quoted text.' }),
  }),
  payload: MessagePayload,
  resolve: (input, { services, caller }) => services.steering.send(caller, input),
});

mutation('answerQuestion', {
  description: 'Closes an open question, and sends the answer as `sendMessage` would. Only an operator may.',
  takes: 'An open question, and its answer.',
  input: (t) => ({
    id: t.id({ required: true, description: 'The question.' }),
    answer: t.string({ required: true, description: 'The model gets it as quoted text, with the question.' }),
  }),
  payload: MessagePayload,
  resolve: (input, { services, caller }) => services.steering.answer(caller, input),
});

const HoldPayload = builder.objectRef<{ threadId: string }>('HoldPayload').implement({
  description: 'A thread that was held or released.',
  fields: (t) => ({ thread: t.field(threadField) }),
});

mutation('holdThread', {
  description:
    'Denies every tool in a thread until `releaseThread`, whatever YOLO or a card says. Only an operator may.',
  takes: 'The thread to hold, and why.',
  input: (t) => ({
    threadId: threadId(t),
    reason: t.string({ description: 'The model is told it, in quotes.' }),
  }),
  payload: HoldPayload,
  resolve: async (input, { services, caller }) => ({ threadId: await services.steering.hold(caller, input) }),
});

mutation('releaseThread', {
  description: "Ends a thread's hold, if it has one. Only an operator may.",
  takes: 'The thread to release.',
  input: (t) => ({ threadId: threadId(t) }),
  payload: HoldPayload,
  resolve: async (input, { services, caller }) => ({
    threadId: await services.steering.release(caller, input.threadId),
  }),
});

builder.subscriptionField('messageReceived', (t) =>
  t.field({
    type: MessageType,
    description:
      "For a thread's own agent: the messages that wait, then each new one at once. It counts as their delivery, " +
      'so anyone who only watches uses `activity`.',
    args: { threadId: t.arg.string({ required: true, description: 'The conversation.' }) },
    subscribe: (root, { threadId }, { services, caller }) =>
      services.steering.receive(caller, threadId, resumeAfter(root)),
    resolve: (event, _, context) => stillThere(findMessage(event.subjectId, context)),
  }),
);

import type { Classification } from '../../domain/gate/classifier/classify-command.ts';
import type { GatePolicy } from '../../domain/gate/policy.ts';
import type { YoloWindow } from '../../domain/gate/thread-gate.ts';
import type { Verdict } from '../../domain/gate/verdict.ts';
import type { GateAnswer } from '../../services/gate/gate.ts';
import { ReportInputType } from './approval-report.ts';
import { builder, describedEnum } from './builder.ts';
import { threadId } from './ledger.ts';
import { mutation } from './mutation.ts';
import { keyedNode } from './node.ts';
import { ApprovalType, NoticeType, YoloWindowType } from './refs.ts';

const CommandClass = describedEnum<Classification['class']>(
  'CommandClass',
  'What a shell line does to git.',
  {
    GIT_WRITE: 'Some part changes refs, the index, the work tree, the stash, config or a remote.',
    GIT_READ: 'Read-only git and harmless filters, and nothing else.',
    NOT_GIT: 'All the rest.',
    OPAQUE: 'The text does not show what runs.',
  },
);

const VerdictEnum = describedEnum<Verdict>('Verdict', "The gate's answer to a tool call.", {
  ALLOW: 'Run it: a person approved it, or a YOLO window is open.',
  ASK: 'Wait for a person to decide the card, then ask again.',
  DENY: 'Do not run it.',
  DEFER: "No objection: the harness's own policy decides.",
});

const CommandClassification = builder.objectRef<Classification>('CommandClassification').implement({
  description: 'What a shell line was found to be.',
  fields: (t) => ({
    class: t.expose('class', { type: CommandClass, description: 'Its class.' }),
    reason: t.exposeString('reason', { description: 'Why, for a person to read.' }),
  }),
});

builder.queryField('classifyCommand', (t) =>
  t.field({
    type: CommandClassification,
    description: 'Parses a shell line, and never runs it.',
    args: { command: t.arg.string({ required: true, description: 'The line.' }) },
    resolve(_, { command }, { services, caller, budget }) {
      budget.spendOnReading(command);
      return services.gate.classify(caller, command);
    },
  }),
);

const LightWrites = describedEnum<GatePolicy['lightWrites']>(
  'LightWrites',
  'What the gate does with git writes that lose nothing and publish nothing, such as `git add`.',
  { ASK: 'They need a person, like any git write.', DEFER: 'They count as calls that write nothing to git.' },
);

const ASK_RULES =
  'Rules, such as `npm publish` or the tool `send_email`, for calls that always need a person.';
const DENY_RULES = 'Rules, such as `git push --force`, for calls that never run.';
const WHOLE_LIST = 'They replace the stored ones. Leaving out a rule that someone else added is CONFLICT.';
const DECIDE_AT_PROMPT = "Whether a person may answer a card at the harness's own prompt.";

export const GatePolicyType = builder.objectRef<GatePolicy>('GatePolicy').implement({
  description: "What an operator has set for the mind's gate.",
  fields: (t) => ({
    lightWrites: t.expose('lightWrites', { type: LightWrites, description: 'ASK by default.' }),
    ask: t.exposeStringList('ask', { description: ASK_RULES }),
    deny: t.exposeStringList('deny', { description: DENY_RULES }),
    decideAtPrompt: t.exposeBoolean('decideAtPrompt', { description: DECIDE_AT_PROMPT }),
  }),
});

builder.queryField('gatePolicy', (t) =>
  t.field({
    type: GatePolicyType,
    description: "The mind's policy.",
    resolve: (_, __, { services, caller }) => services.policy.find(caller),
  }),
);

mutation('setGatePolicy', {
  takes: 'The changes to the policy. A field that is left out keeps its value.',
  description: 'Sets the fields that are given, and keeps the others. Only an operator may.',
  input: (t) => ({
    lightWrites: t.field({ type: LightWrites, description: 'What to do with light writes.' }),
    ask: t.stringList({ description: `${ASK_RULES} ${WHOLE_LIST}` }),
    deny: t.stringList({ description: `${DENY_RULES} ${WHOLE_LIST}` }),
    addAsk: t.stringList({ description: 'Rules to add to `ask`.' }),
    addDeny: t.stringList({ description: 'Rules to add to `deny`.' }),
    removeAsk: t.stringList({ description: 'Rules to take out of `ask`, whoever added them.' }),
    removeDeny: t.stringList({ description: 'Rules to take out of `deny`, whoever added them.' }),
    decideAtPrompt: t.boolean({ description: DECIDE_AT_PROMPT }),
  }),
  payload: builder.objectRef<GatePolicy>('GatePolicyPayload').implement({
    description: 'The policy after a change.',
    fields: (t) => ({
      policy: t.field({ type: GatePolicyType, description: 'The policy.', resolve: (policy) => policy }),
    }),
  }),
  resolve: (input, { services, caller }) => services.policy.set(caller, input),
});

mutation('authorizeToolCall', {
  takes: 'A tool call that an agent is about to make, and what its harness can do.',
  description:
    'Asks the gate before a tool runs. A git write always needs a person; an error allows nothing.',
  input: (t) => ({
    threadId: threadId(t),
    tool: t.string({ required: true, description: "The tool's name." }),
    command: t.string({ description: "A shell tool's command line." }),
    arguments: t.string({ description: "The tool's other arguments, as JSON text." }),
    cwd: t.string({ description: 'Where it runs. A card holds for this directory only.' }),
    agent: t.string({ description: 'Who is calling, shown on the card.' }),
    sensitive: t.boolean({ description: 'Asks a person even if it is no git write, unless YOLO is on.' }),
    callId: t.string({ description: 'A retry with the same id gets the same ALLOW.' }),
    subagent: t.string({ description: 'The subagent that calls, if one does. It has cards of its own.' }),
    canReport: t.boolean({
      description: 'Before making, refreshing or spending a card, answer with `needsReport`.',
    }),
    report: t.field({
      type: ReportInputType,
      description: 'Shown on the card. An approval covers only the same report.',
    }),
    waitSeconds: t.int({
      description:
        'How long the caller will wait before it asks again. After that the card has `callerGone`.',
    }),
    takesNotices: t.boolean({
      defaultValue: false,
      description: "The caller passes notices on, operators' messages among them. Each is given once.",
    }),
    run: t.string({ description: 'The token of the run that the caller is part of, from `startRun`.' }),
    canPrompt: t.boolean({ description: 'The harness can ask the person itself. Needs `callId`.' }),
  }),
  payload: builder.objectRef<GateAnswer>('AuthorizeToolCallPayload').implement({
    description: "The gate's ruling.",
    fields: (t) => ({
      verdict: t.expose('verdict', { type: VerdictEnum, description: 'What to do.' }),
      reason: t.exposeString('reason', { description: 'Why, for the model and the person.' }),
      approval: t.expose('card', {
        type: ApprovalType,
        nullable: true,
        description: 'The card that it rests on.',
      }),
      note: t.string({
        nullable: true,
        description: "The operator's note on that card, for the model.",
        resolve: ({ card }) => card?.note,
      }),
      needsReport: t.boolean({
        description: 'With ASK: ask again with a fresh `report`.',
        resolve: ({ needsReport }) => needsReport ?? false,
      }),
      askAtPrompt: t.boolean({
        description: "With ASK: show the harness's own prompt, then call `recordPromptDecision`.",
        resolve: ({ askAtPrompt }) => askAtPrompt ?? false,
      }),
      notices: t.expose('notices', { type: [NoticeType], description: 'Empty without `takesNotices`.' }),
      noticesWait: t.boolean({
        description:
          'Notices or messages wait that this call did not take. `recordFacts` with no facts takes them.',
        resolve: ({ noticesWait }) => noticesWait ?? false,
      }),
      held: t.boolean({
        description: 'An operator holds the thread. Keep denying its tools while the gate cannot be reached.',
        resolve: ({ held }) => held ?? false,
      }),
      policy: t.expose('policy', {
        type: GatePolicyType,
        description: 'The policy that was applied, for a client to keep for an outage.',
      }),
    }),
  }),
  resolve: (input, { services, caller }) => services.gate.authorize(caller, input),
});

YoloWindowType.implement({
  description: "A time in which a thread's tool calls are allowed without asking. Git writes still ask.",
  fields: (t) => ({
    threadId: t.exposeString('threadId', { description: 'The conversation.' }),
    openedBy: t.exposeString('openedBy', { description: 'The operator who opened it.' }),
    openedAt: t.expose('openedAt', { type: 'DateTime', description: 'When it was opened.' }),
    expiresAt: t.expose('expiresAt', {
      type: 'DateTime',
      nullable: true,
      description: 'Null: it does not expire.',
    }),
  }),
});

keyedNode(YoloWindowType, {
  keyOf: (window) => window.threadId,
  find: (threadId, { services, caller }) => services.yolo.find(caller, threadId),
});

const YoloWindowPayload = builder
  .objectRef<{ yoloWindow: YoloWindow | null }>('YoloWindowPayload')
  .implement({
    description: "A thread's YOLO window after a change.",
    fields: (t) => ({
      yoloWindow: t.expose('yoloWindow', {
        type: YoloWindowType,
        nullable: true,
        description: 'Null once closed.',
      }),
    }),
  });

builder.queryField('yoloWindow', (t) =>
  t.field({
    type: YoloWindowType,
    nullable: true,
    description: "A thread's open window; null if there is none or it has expired.",
    args: { threadId: t.arg.string({ required: true, description: 'The conversation.' }) },
    resolve: (_, args, { services, caller }) => services.yolo.find(caller, args.threadId),
  }),
);

mutation('openYoloWindow', {
  takes: 'A thread, and how long its calls may run without asking.',
  description: "Opens a window, replacing the thread's open one. Only an operator may.",
  input: (t) => ({
    threadId: threadId(t),
    ttlSeconds: t.int({ description: "How long it lasts. The server's setting is the default and the cap." }),
  }),
  payload: YoloWindowPayload,
  resolve: async (input, { services, caller }) => ({ yoloWindow: await services.yolo.open(caller, input) }),
});

mutation('closeYoloWindow', {
  takes: 'The thread whose window is to end.',
  description: "Closes a thread's window, if it has one.",
  input: (t) => ({ threadId: threadId(t) }),
  payload: YoloWindowPayload,
  async resolve(input, { services, caller }) {
    await services.yolo.close(caller, input.threadId);
    return { yoloWindow: null };
  },
});

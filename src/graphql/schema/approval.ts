import type { Approval, ApprovalStatus } from '../../domain/gate/approval.ts';
import type { Risk } from '../../domain/gate/classifier/classification.ts';
import { ReportType } from './approval-report.ts';
import { builder, describedEnum } from './builder.ts';
import { pageArguments } from './connection.ts';
import { threadId } from './ledger.ts';
import { mutation } from './mutation.ts';
import { ApprovalConnection, ApprovalType } from './refs.ts';

export const ApprovalStatusEnum = describedEnum<ApprovalStatus>('ApprovalStatus', 'Where a card stands.', {
  PENDING: 'It waits for a person.',
  APPROVED: 'The call may run once.',
  REJECTED: 'A person refused the call.',
  EXPIRED: 'Before it was used, its time ran out or what it showed changed.',
  USED: 'The approved call was allowed.',
});

const RiskEnum = describedEnum<Risk>('Risk', 'The gravest thing that a call is seen to do.', {
  ROUTINE: 'Nothing that the gate can see in it publishes or destroys.',
  PUBLISHES: 'It sends something to a remote or a forge.',
  DESTROYS: 'It can discard uncommitted files, commits or remote commits.',
});

ApprovalType.implement({
  description: 'A card: one exact tool call that waits for a person.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Opaque, and never used again.' }),
    threadId: t.exposeString('threadId', { description: 'The conversation.' }),
    risk: t.field({
      type: RiskEnum,
      description: 'By its gravest write. A report of losses raises it, and no report lowers it.',
      resolve: (card) => card.purpose.risk,
    }),
    warnings: t.stringList({
      description: 'What the person should know before approving, a sentence or two each.',
      resolve: (card) => card.purpose.warnings,
    }),
    tests: t.string({
      nullable: true,
      description:
        'The last test run if it passed, and how many files changed after it. A failed one is a warning.',
      resolve: (card) => card.purpose.tests,
    }),
    revision: t.int({
      description: 'Rises when a pending card is asked for again and shows something new.',
      resolve: (card) => card.purpose.revision,
    }),
    callerGone: t.boolean({
      description:
        'Nobody waits for this open card. If it is approved, the call runs only when the agent asks again.',
      resolve: (card, _, { services, caller }) => services.approvals.hasLostCaller(caller, card),
    }),
    atPrompt: t.boolean({
      description:
        "The harness's own prompt shows this pending card, and only an answer there runs the call.",
      resolve: (card) =>
        card.status === 'PENDING' && card.promptCallId !== null && card.awaitedUntil === null,
    }),
    forbidden: t.string({
      nullable: true,
      description: "Why the policy now denies this open card's call, which then cannot be approved.",
      resolve: (card, _, { services, caller, budget }) => services.approvals.forbidden(caller, card, budget),
    }),
    tool: t.exposeString('tool', { description: "The tool's name." }),
    command: t.exposeString('command', {
      nullable: true,
      description: 'The shell line as sent, with secrets masked.',
    }),
    arguments: t.exposeString('arguments', {
      nullable: true,
      description: 'The arguments as sent, with secrets masked.',
    }),
    cwd: t.exposeString('cwd', { nullable: true, description: 'Where it would run.' }),
    agent: t.exposeString('agent', { nullable: true, description: 'Who called, by their own word.' }),
    subagent: t.exposeString('subagent', {
      nullable: true,
      description: 'The subagent that asked, and alone can spend it.',
    }),
    task: t.string({
      nullable: true,
      description: "The ledger's goal, as of this revision.",
      resolve: (card) => card.purpose.task,
    }),
    request: t.string({
      nullable: true,
      description: "The person's latest request, as of this revision.",
      resolve: (card) => card.purpose.request,
    }),
    writes: t.stringList({
      description: 'Every git write that was found in the call, in order.',
      resolve: (card) => card.purpose.writes,
    }),
    report: t.field({
      type: ReportType,
      nullable: true,
      description: "As reported by the agent's machine; null if it sent nothing.",
      resolve: (card) => card.purpose.report,
    }),
    requestedBy: t.exposeString('requestedBy', { description: 'The key label or JWT subject that asked.' }),
    reason: t.exposeString('reason', { description: 'Why it needs a person. It names the gravest write.' }),
    status: t.expose('status', { type: ApprovalStatusEnum, description: 'Where it stands now.' }),
    decidedBy: t.exposeString('decidedBy', {
      nullable: true,
      description: 'The operator who decided, or the key that reported an answer at the prompt.',
    }),
    decidedAtPrompt: t.exposeBoolean('decidedAtPrompt', {
      description: "The person answered at the harness's own prompt, as reported by the agent's machine.",
    }),
    decidedAt: t.expose('decidedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When it was decided.',
    }),
    note: t.exposeString('note', { nullable: true, description: "The operator's note." }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was made.' }),
    expiresAt: t.expose('expiresAt', {
      type: 'DateTime',
      description: 'Its end. A decision starts the time again.',
    }),
  }),
});

builder.queryFields((t) => ({
  approval: t.field({
    type: ApprovalType,
    nullable: true,
    description: 'One card; null if there is none.',
    args: {
      id: t.arg.id({ required: true, description: "The card's id." }),
      waitMs: t.arg.int({
        description: 'A pending card is answered when it changes, or after this long: a second at most.',
      }),
    },
    resolve: (_, { id, waitMs }, { services, caller, budget }) =>
      waitMs
        ? services.approvals.findAfterWait(caller, id, waitMs, budget)
        : services.approvals.find(caller, id, budget),
  }),
  approvals: t.field({
    type: ApprovalConnection,
    description: 'Cards, newest first.',
    args: {
      threadId: t.arg.string({ description: 'Only this conversation.' }),
      status: t.arg({ type: ApprovalStatusEnum, description: 'Only this status.' }),
      ...pageArguments(t.arg),
    },
    resolve: (_, listing, { services, caller, budget }) => services.approvals.list(caller, listing, budget),
  }),
}));

mutation('decideApproval', {
  takes: "A card, and a person's answer to it.",
  description: 'Approves or rejects a pending card. Only an operator may.',
  input: (t) => ({
    id: t.id({ required: true, description: "The card's id." }),
    approve: t.boolean({ required: true, description: 'False rejects it.' }),
    note: t.string({ description: 'Given to the agent with the verdict.' }),
    revision: t.int({ description: 'The revision that the person read. Approving another is CONFLICT.' }),
    restOfTurn: t.boolean({
      description: "Also approves this turn's later plain commits and pushes on the card's branch.",
    }),
    branch: t.string({
      description:
        "With `restOfTurn`, the card's branch. Pushes to the default branch are covered only if it is named.",
    }),
  }),
  payload: builder.objectRef<Approval>('ApprovalPayload').implement({
    description: 'A card after its decision.',
    fields: (t) => ({
      approval: t.field({ type: ApprovalType, description: 'The card.', resolve: (card) => card }),
    }),
  }),
  resolve: (input, { services, caller }) => services.approvals.decide(caller, input),
});

mutation('recordPromptDecision', {
  takes: "A call that the harness asked about, and the person's answer.",
  description: "Records the person's answer at the harness's prompt, after `askAtPrompt`. It allows nothing.",
  input: (t) => ({
    threadId: threadId(t),
    callId: t.string({ required: true, description: 'As sent to `authorizeToolCall`.' }),
    approve: t.boolean({ required: true, description: 'True: the call ran, and its card is USED.' }),
  }),
  payload: builder.objectRef<{ card: Approval | null }>('RecordPromptDecisionPayload').implement({
    description: 'A card after an answer at the prompt.',
    fields: (t) => ({
      approval: t.expose('card', {
        type: ApprovalType,
        nullable: true,
        description: 'Null if the gate did not send this call to the prompt.',
      }),
    }),
  }),
  resolve: async (input, { services, caller }) => ({
    card: await services.approvals.recordPromptDecision(caller, input),
  }),
});

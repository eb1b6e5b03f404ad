import type { Notice } from '../../domain/ledger/thread.ts';
import type { RecordedFacts, RefusedFact } from '../../services/ledger/facts.ts';
import { builder, describedEnum } from './builder.ts';
import { GatePolicyType } from './gate.ts';
import { KeyedStepInput, StepUpdateInput, threadId } from './ledger.ts';
import { type InputFields, mutation } from './mutation.ts';
import { NoticeType } from './refs.ts';
import { findThread, StopReasonEnum, ThreadType } from './thread.ts';
import { PlaceInput, Resolution } from './turn.ts';

const required = (t: InputFields, description: string) => t.string({ required: true, description });

export const AgentProcessInput = builder.inputType('AgentProcessInput', {
  description: 'The process that runs an agent.',
  fields: (t) => ({
    machine: required(t, 'Equal for all processes that see the same process ids.'),
    pid: t.int({ required: true, description: 'Its process id.' }),
    startedAt: t.string({ description: 'Opaque. It tells the process from a later one with the same id.' }),
  }),
});

const PromptFactInput = builder.inputType('PromptFactInput', {
  description: 'A message to the agent. It opens a turn, and ends one that is still open.',
  fields: (t) => ({
    text: t.string({ description: 'Absent if a person typed something whose text is not known.' }),
    automated: t.boolean({ description: 'A harness made it up.' }),
    topicShift: t.boolean({ description: 'True supersedes the ledger and false forbids it.' }),
    late: t.boolean({
      description: 'The model has read it already. A late request counts, and a late go-ahead binds nothing.',
    }),
  }),
});

const TextFactInput = builder.inputType('TextFactInput', {
  description: 'Something that the agent wrote.',
  fields: (t) => ({ text: required(t, 'All of it. The server masks and shortens it.') }),
});

const CallFactInput = builder.inputType('CallFactInput', {
  description: 'A finished tool call.',
  fields: (t) => ({
    tool: required(t, "The tool's name."),
    summary: t.string({ description: "One line, such as a path or a command's first line." }),
    failed: t.boolean({ description: 'It failed.' }),
    output: t.string({ description: "The end of a failed command's output, which makes it an entry." }),
    found: t.string({ description: 'The files that a search found, on one line.' }),
  }),
});

const CheckFactInput = builder.inputType('CheckFactInput', {
  description: 'A run of tests, a build or a linter.',
  fields: (t) => ({
    command: required(t, 'What was run.'),
    passed: t.boolean({ required: true, description: 'By its output, as a pipe can hide the exit code.' }),
    output: t.string({ description: 'The lines that say how it went.' }),
  }),
});

const ChoiceFactInput = builder.inputType('ChoiceFactInput', {
  description: "A person's answer in one of the harness's dialogs.",
  fields: (t) => ({ question: required(t, 'What was asked.'), answer: required(t, 'What they chose.') }),
});

const StepsFactInput = builder.inputType('StepsFactInput', {
  description: "A change to the agent's to-do list, in the terms of `updateLedger`.",
  fields: (t) => ({
    plan: t.stringList({ description: 'Replaces the steps.' }),
    putSteps: t.field({ type: [KeyedStepInput], description: 'Adds, changes or removes steps by key.' }),
    steps: t.field({ type: [StepUpdateInput], description: 'Changes to single steps.' }),
  }),
});

const FilesFactInput = builder.inputType('FilesFactInput', {
  description: 'Files that the agent changed.',
  fields: (t) => ({
    paths: t.stringList({ required: true, description: "From the repository's root." }),
    total: t.int({ description: 'How many there are, if more than are listed.' }),
  }),
});

const CommitFactInput = builder.inputType('CommitFactInput', {
  description: 'A commit that was made.',
  fields: (t) => ({ hash: required(t, 'Its hash.'), subject: required(t, "Its message's first line.") }),
});

const PushFactInput = builder.inputType('PushFactInput', {
  description: 'A push that git confirmed.',
  fields: (t) => ({
    text: required(t, 'What was pushed, one ref a line.'),
    commits: t.stringList({ description: 'The hashes that the refs now point at.' }),
  }),
});

const PullRequestFactInput = builder.inputType('PullRequestFactInput', {
  description: 'A pull request that was opened.',
  fields: (t) => ({ url: required(t, 'Its address.') }),
});

const GitFactInput = builder.inputType('GitFactInput', {
  description: "The state of the agent's checkout. It replaces the one before.",
  fields: (t) => ({
    branch: t.string({ description: 'The checked-out branch.' }),
    head: t.string({ description: "The checked-out commit's hash." }),
    upstream: t.string({ description: 'The branch that it tracks.' }),
    ahead: t.int({ description: 'How many commits the upstream lacks.' }),
    uncommitted: t.stringList({ required: true, description: 'Paths with uncommitted changes.' }),
    uncommittedTotal: t.int({ description: 'How many there are, if more than are listed.' }),
  }),
});

const CompactionFactInput = builder.inputType('CompactionFactInput', {
  description: 'The harness replaced the transcript with a summary.',
  fields: (t) => ({ summary: t.string({ description: 'The summary, if the harness shows it.' }) }),
});

const StopFactInput = builder.inputType('StopFactInput', {
  description: 'The turn ended with no complete reply. It changes nothing once the turn has one.',
  fields: (t) => ({
    reason: t.field({ type: StopReasonEnum, required: true, description: 'Why.' }),
    resetsAt: t.field({ type: 'DateTime', description: 'When the usage limit ends.' }),
    detail: t.string({ description: "The error's line." }),
    words: t.string({ description: "The agent's last whole sentences, if they were not sent yet." }),
  }),
});

const FactInput = builder.inputType('FactInput', {
  description: 'One thing that happened in a conversation. Send exactly one of the fields after `line`.',
  fields: (t) => ({
    key: required(t, 'Names the fact in its thread. One that is sent again is skipped.'),
    at: t.field({ type: 'DateTime', description: 'When it happened. It never decides the order.' }),
    turnId: t.string({
      description:
        "Its turn: by default a prompt's own key, and otherwise the latest. A fact of an earlier turn reaches only the worklog.",
    }),
    line: t.int({ description: 'In a backfill, a number that grows with its place in the transcript.' }),
    start: t.boolean({ description: 'The conversation starts, resumes, or was just compacted.' }),
    prompt: t.field({ type: PromptFactInput, description: 'A message to the agent.' }),
    words: t.field({ type: TextFactInput, description: "The agent's words between tool calls." }),
    thought: t.field({
      type: TextFactInput,
      description: "The model's reasoning. Only the last two are kept, until the turn ends.",
    }),
    call: t.field({ type: CallFactInput, description: 'A tool call that is no check.' }),
    check: t.field({ type: CheckFactInput, description: 'A run of tests, a build or a linter.' }),
    choice: t.field({ type: ChoiceFactInput, description: "A person's answer in a dialog." }),
    plan: t.field({ type: TextFactInput, description: 'A plan that a person approved.' }),
    report: t.field({ type: TextFactInput, description: "A subagent's final report." }),
    steps: t.field({ type: StepsFactInput, description: 'A change to the to-do list.' }),
    files: t.field({ type: FilesFactInput, description: 'Changed files.' }),
    commit: t.field({ type: CommitFactInput, description: 'A commit.' }),
    push: t.field({ type: PushFactInput, description: 'A push.' }),
    pullRequest: t.field({ type: PullRequestFactInput, description: 'A pull request.' }),
    git: t.field({ type: GitFactInput, description: "The checkout's state." }),
    compaction: t.field({ type: CompactionFactInput, description: 'A compaction.' }),
    reply: t.field({ type: TextFactInput, description: 'The complete reply, which ends the turn.' }),
    stop: t.field({ type: StopFactInput, description: 'The turn was cut off.' }),
    end: t.boolean({
      description: 'The conversation ends. Its worklog is closed, or released if work is open.',
    }),
    gone: t.field({
      type: AgentProcessInput,
      description: "This process has ended. It is ignored unless it is the thread's.",
    }),
    gap: t.boolean({ description: 'Facts were lost here, so the next action is set aside.' }),
  }),
});

const RefusedFactType = builder.objectRef<RefusedFact>('RefusedFact').implement({
  description: 'A fact that was not recorded. Sending it again will not help.',
  fields: (t) => ({
    key: t.exposeString('key', { description: 'As it was sent.' }),
    message: t.exposeString('message', { description: 'What is wrong with it.' }),
  }),
});

const NoticeAudienceEnum = describedEnum<Notice['audience']>('NoticeAudience', 'Whom a notice is for.', {
  PERSON: 'Show it to the person at the harness.',
  MODEL: "Add it to the model's context.",
});

NoticeType.implement({
  description: 'News for a conversation, such as that another agent has taken its work over.',
  fields: (t) => ({
    audience: t.expose('audience', { type: NoticeAudienceEnum, description: 'Whom it is for.' }),
    text: t.exposeString('text', { description: 'Stored text in it is quoted.' }),
  }),
});

const RecordFactsPayload = builder.objectRef<RecordedFacts>('RecordFactsPayload').implement({
  description: 'A conversation after its facts.',
  fields: (t) => ({
    resolution: t.expose('resolution', {
      type: Resolution,
      nullable: true,
      description: 'For the last fact, if it is a start or a prompt that is not late.',
    }),
    notices: t.expose('notices', { type: [NoticeType], description: 'Empty without `takesNotices`.' }),
    thread: t.field({
      type: ThreadType,
      nullable: true,
      description: 'Null if nothing is stored for it: a start alone stores nothing.',
      resolve: ({ threadId }, _, context) => findThread(threadId, context),
    }),
    held: t.exposeBoolean('held', { description: 'An operator holds the thread.' }),
    recorded: t.exposeInt('recorded', { description: 'How many of the facts were new.' }),
    refused: t.expose('refused', {
      type: [RefusedFactType],
      description: 'The others are recorded all the same.',
    }),
    mind: t.string({ description: "The mind's name.", resolve: (_, __, { caller }) => caller.mind.name }),
    policy: t.field({
      type: GatePolicyType,
      description: "The gate's policy, for a client to keep through an outage.",
      resolve: (_, __, { services, caller }) => services.policy.find(caller),
    }),
  }),
});

mutation('recordFacts', {
  description:
    'Records what happened in a conversation, in one transaction. The server keeps its ledger and its state, and names, links, claims and closes its worklog.',
  takes: 'A conversation, who speaks for it, and its new facts.',
  input: (t) => ({
    threadId: threadId(t),
    facts: t.field({ type: [FactInput], required: true, description: 'In order. None is a sign of life.' }),
    agent: t.string({ description: 'The name under which it writes entries and holds the claim.' }),
    place: t.field({ type: PlaceInput, description: 'Where it works.' }),
    taskId: t.string({ description: 'Records into this worklog, which other agents may share.' }),
    nextAction: t.string({
      description: 'What a go-ahead means as the first message of a new conversation.',
    }),
    process: t.field({
      type: AgentProcessInput,
      description: "The agent's process, which the server watches.",
    }),
    transcriptPath: t.string({ description: "Where the transcript is on the agent's machine." }),
    keepsWorklog: t.boolean({
      defaultValue: true,
      description: 'False keeps only the ledger and the state.',
    }),
    takesNotices: t.boolean({
      defaultValue: false,
      description: 'The caller passes notices on. Each is given once.',
    }),
    backfill: t.boolean({
      defaultValue: false,
      description:
        'The facts come from an old transcript and keep their times. Lines that were read before are skipped, as is a thread that was recorded live or deleted.',
    }),
  }),
  payload: RecordFactsPayload,
  resolve: (input, { services, caller }) => services.facts.record(caller, input),
});

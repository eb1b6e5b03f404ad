import type { DocumentNode } from 'graphql';
import { isOutage } from './errors.ts';
import { follow } from './follow.ts';
import { authorize } from './gate.ts';
import * as api from './generated/graphql.ts';
import { type ClientOptions, type Settings, settingsFrom } from './options.ts';
import { paged } from './paged.ts';
import { randomId, send, sendOnce } from './transport.ts';
import type { FollowOptions, Operation, Resolution, Ruling, Turn, WaitOptions } from './types.ts';

/** Turns and gate calls retry only briefly: a person is waiting, and both have a fallback for an outage. */
const TURN_RETRY_MS = 1000;

/** A list's arguments, less the paging that the client does itself. */
type Filter<Variables> = Omit<Variables, 'first' | 'after'>;

const keyed = <Input extends { idempotencyKey?: string | null | undefined }>(input: Input): Input => ({
  ...input,
  idempotencyKey: input.idempotencyKey ?? randomId(),
});

/** For a method that returns the changed thing alone: it gains `maskedSecrets` if the write had any. */
const noteMasks = <Changed>(
  changed: Changed,
  maskedSecrets: number,
): Changed & { maskedSecrets?: number } => ({
  ...changed,
  ...(maskedSecrets > 0 && { maskedSecrets }),
});

function degradedResolution(error: unknown): Resolution {
  if (!isOutage(error)) throw error;
  const nothing = { source: null, isRequest: false, nextAction: null, question: null, context: '' };
  return { ...nothing, outcome: 'PASS', reason: error.message, toolsAllowed: true, degraded: true };
}

/** Methods are named after the GraphQL fields that they call. A refusal is thrown as a `WorklogError`. */
export class WorklogClient {
  readonly url: string;
  readonly #settings: Settings;
  readonly #turnSettings: Settings;

  constructor(options: ClientOptions = {}) {
    const settings = settingsFrom(options);
    this.url = settings.url;
    this.#settings = settings;
    this.#turnSettings = { ...settings, retryForMs: Math.min(settings.retryForMs, TURN_RETRY_MS) };
  }

  /** Any other operation. It is sent once, as the client cannot know that repeating it is safe. */
  async request<Data = unknown, Variables = object>(
    operation: Operation<Data, Variables>,
    variables: Variables,
  ) {
    // graphql is loaded only for a parsed document, so that importing the client stays light.
    const isParsed = typeof operation === 'object' && 'definitions' in operation;
    const text = isParsed ? (await import('graphql')).print(operation as DocumentNode) : operation;
    return sendOnce<Data, Variables>(this.#settings, text, variables);
  }

  async viewer() {
    return (await send(this.#settings, api.ViewerDocument, {})).viewer;
  }

  async pushEntry(input: api.PushEntryInput) {
    return (await send(this.#settings, api.PushEntryDocument, { input: keyed(input) })).pushEntry;
  }

  /** In order, all or nothing. */
  async pushEntries(inputs: readonly api.PushEntryInput[]) {
    const entries = inputs.map(keyed);
    return (await send(this.#settings, api.PushEntriesDocument, { entries })).pushEntries.results;
  }

  async createWorklog(input: api.CreateWorklogInput) {
    return (await send(this.#settings, api.CreateWorklogDocument, { input: keyed(input) })).createWorklog;
  }

  async updateWorklog(input: api.UpdateWorklogInput) {
    const { updateWorklog } = await send(this.#settings, api.UpdateWorklogDocument, { input });
    return noteMasks(updateWorklog.worklog, updateWorklog.maskedSecrets);
  }

  async closeWorklog(input: api.CloseWorklogInput) {
    const { closeWorklog } = await send(this.#settings, api.CloseWorklogDocument, { input: keyed(input) });
    return noteMasks(closeWorklog.worklog, closeWorklog.maskedSecrets);
  }

  async worklog(taskId: string) {
    return (await send(this.#settings, api.WorklogDocument, { taskId })).worklog ?? null;
  }

  async briefing(taskId: string, { maxChars }: { maxChars?: number | undefined } = {}) {
    return (await send(this.#settings, api.BriefingDocument, { taskId, maxChars })).worklog?.briefing ?? null;
  }

  async transcript(taskId: string, { format }: Pick<api.TranscriptQueryVariables, 'format'> = {}) {
    return (
      (await send(this.#settings, api.TranscriptDocument, { taskId, format })).worklog?.transcript ?? null
    );
  }

  async integrity(taskId: string) {
    return (await send(this.#settings, api.IntegrityDocument, { taskId })).worklog?.integrity ?? null;
  }

  async deleteWorklog(input: api.DeleteWorklogInput) {
    return (await send(this.#settings, api.DeleteWorklogDocument, { input: keyed(input) })).deleteWorklog;
  }

  /** Pass the claim's `generation` as `claimGeneration` on later writes. A rival's claim is a CONFLICT. */
  async claimWorklog(input: api.ClaimWorklogInput) {
    return (await send(this.#settings, api.ClaimWorklogDocument, { input })).claimWorklog.claim;
  }

  /** Null if no task is free. If a reply is lost, the retry takes another task, and the first claim expires unused. */
  async claimNextWorklog(input: api.ClaimNextWorklogInput) {
    return (await send(this.#settings, api.ClaimNextWorklogDocument, { input })).claimNextWorklog ?? null;
  }

  /** Sent once: a repeat could release the claim that another agent has taken since. */
  async releaseWorklog(input: api.ReleaseWorklogInput) {
    return (await this.request(api.ReleaseWorklogDocument, { input })).releaseWorklog.worklog;
  }

  /** Latest activity first. */
  worklogs(filter: Filter<api.WorklogsQueryVariables> = {}) {
    return paged(this.#settings, api.WorklogsDocument, filter, (data) => data.worklogs);
  }

  /** One worklog's entries, oldest first. */
  entries(taskId: string, filter: Filter<Omit<api.EntriesQueryVariables, 'taskId'>> = {}) {
    return paged(this.#settings, api.EntriesDocument, { ...filter, taskId }, (data) => data.worklog?.entries);
  }

  /** The entries of all worklogs, newest first. */
  recentEntries(filter: Filter<api.RecentEntriesQueryVariables> = {}) {
    return paged(this.#settings, api.RecentEntriesDocument, filter, (data) => data.entries);
  }

  searchEntries(search: Filter<api.SearchEntriesQueryVariables>) {
    return paged(this.#settings, api.SearchEntriesDocument, search, (data) => data.searchEntries);
  }

  /** The UUID is chosen here if none is given, so that a retry registers one task. */
  async registerAgentTask({ uuid, ...rest }: api.RegisterAgentTaskInput) {
    const input = { ...rest, uuid: uuid ?? randomId() };
    return (await send(this.#settings, api.RegisterAgentTaskDocument, { input })).registerAgentTask.agentTask;
  }

  async agentTask(uuid: string) {
    return (await send(this.#settings, api.AgentTaskDocument, { uuid })).agentTask ?? null;
  }

  agentTasks() {
    return paged(this.#settings, api.AgentTasksDocument, {}, (data) => data.agentTasks);
  }

  /** Latest activity first. */
  agents() {
    return paged(this.#settings, api.AgentsDocument, {}, (data) => data.agents);
  }

  /** The options are those of `byTime`. */
  async stats(options: api.StatsQueryVariables = {}) {
    return (await send(this.#settings, api.StatsDocument, options)).stats;
  }

  /** Past events, newest first. */
  events(filter: Filter<api.EventsQueryVariables> = {}) {
    return paged(this.#settings, api.EventsDocument, filter, (data) => data.events);
  }

  /** Every event once and in order, from `after` or from the first read, across any number of outages. */
  follow(options: FollowOptions = {}) {
    return follow(this.#settings, options);
  }

  async ledger(threadId: string) {
    return (await send(this.#settings, api.LedgerDocument, { threadId })).ledger ?? null;
  }

  /** Newest first. */
  ledgers(filter: Filter<api.LedgersQueryVariables> = {}) {
    return paged(this.#settings, api.LedgersDocument, filter, (data) => data.ledgers);
  }

  async thread(threadId: string) {
    return (await send(this.#settings, api.ThreadDocument, { threadId })).thread ?? null;
  }

  /** Latest activity first. */
  threads(filter: Filter<api.ThreadsQueryVariables> = {}) {
    return paged(this.#settings, api.ThreadsDocument, filter, (data) => data.threads);
  }

  /** What a new conversation in the place could take over, best first. */
  async unfinishedWork(filter: api.UnfinishedWorkQueryVariables) {
    return (await send(this.#settings, api.UnfinishedWorkDocument, filter)).unfinishedWork;
  }

  async dismissThread(threadId: string): Promise<void> {
    await send(this.#settings, api.DismissThreadDocument, { input: { threadId } });
  }

  /** Sent once: a repeat would report that there is no such thread. */
  async deleteThread(threadId: string): Promise<void> {
    await this.request(api.DeleteThreadDocument, { input: { threadId } });
  }

  /** Newest first. */
  questions(filter: Filter<api.QuestionsQueryVariables> = {}) {
    return paged(this.#settings, api.QuestionsDocument, filter, (data) => data.questions);
  }

  /** Sent once: a repeat would find the question answered and report a conflict. */
  async answerQuestion(input: api.AnswerQuestionInput) {
    return (await this.request(api.AnswerQuestionDocument, { input })).answerQuestion;
  }

  /** Sent once: a repeat would be a second message. */
  async sendMessage(input: api.SendMessageInput) {
    return (await this.request(api.SendMessageDocument, { input })).sendMessage;
  }

  /** For an agent whose ruling said `noticesWait`. Each notice is given once, so pass it on. */
  async takeNotices(threadId: string) {
    return (await this.request(api.TakeNoticesDocument, { threadId })).recordFacts.notices;
  }

  async holdThread(input: api.HoldThreadInput): Promise<void> {
    await send(this.#settings, api.HoldThreadDocument, { input });
  }

  async releaseThread(threadId: string): Promise<void> {
    await send(this.#settings, api.ReleaseThreadDocument, { threadId });
  }

  async updateLedger(input: api.UpdateLedgerInput) {
    const { updateLedger } = await send(this.#settings, api.UpdateLedgerDocument, { input: keyed(input) });
    return updateLedger.ledger ? noteMasks(updateLedger.ledger, updateLedger.maskedSecrets) : null;
  }

  /** Decides as `beginTurn` would, and changes nothing. */
  resolveContinuation(input: api.ResolveContinuationQueryVariables): Promise<Resolution> {
    return send(this.#turnSettings, api.ResolveContinuationDocument, input).then(
      (data) => data.resolveContinuation,
      degradedResolution,
    );
  }

  /** In an outage the turn goes on: the resolution is a degraded PASS. */
  beginTurn(input: api.BeginTurnInput): Promise<Turn> {
    const turnId = input.turnId ?? randomId();
    return send(this.#turnSettings, api.BeginTurnDocument, { input: { ...input, turnId } }).then(
      (data) => data.beginTurn,
      (error) => ({ turnId, resolution: degradedResolution(error) }),
    );
  }

  async recordReply(input: api.RecordReplyInput): Promise<api.RecordReplyMutation['recordReply']> {
    try {
      return (await send(this.#turnSettings, api.RecordReplyDocument, { input })).recordReply;
    } catch (error) {
      if (!isOutage(error)) throw error;
      return { ledger: null, degraded: true };
    }
  }

  /** Fails closed: if the gate gives no verdict, for any reason, a git write gets DENY. */
  authorizeToolCall(call: api.AuthorizeToolCallInput, wait: WaitOptions = {}): Promise<Ruling> {
    return authorize(this.#turnSettings, call, wait);
  }

  async classifyCommand(command: string) {
    return (await send(this.#settings, api.ClassifyCommandDocument, { command })).classifyCommand;
  }

  async approval(id: string) {
    return (await send(this.#settings, api.ApprovalDocument, { id })).approval ?? null;
  }

  /** Newest first. */
  approvals(filter: Filter<api.ApprovalsQueryVariables> = {}) {
    return paged(this.#settings, api.ApprovalsDocument, filter, (data) => data.approvals);
  }

  /** Sent once: a repeat would find the card decided and report a conflict. */
  async decideApproval(input: api.DecideApprovalInput) {
    return (await this.request(api.DecideApprovalDocument, { input })).decideApproval.approval;
  }

  async gatePolicy() {
    return (await send(this.#settings, api.GatePolicyDocument, {})).gatePolicy;
  }

  /** A field that is left out stays as it is. */
  async setGatePolicy(input: api.SetGatePolicyInput) {
    return (await send(this.#settings, api.SetGatePolicyDocument, { input })).setGatePolicy.policy;
  }

  async yoloWindow(threadId: string) {
    return (await send(this.#settings, api.YoloWindowDocument, { threadId })).yoloWindow ?? null;
  }

  async openYoloWindow(input: api.OpenYoloWindowInput) {
    return (
      (await send(this.#settings, api.OpenYoloWindowDocument, { input })).openYoloWindow.yoloWindow ?? null
    );
  }

  async closeYoloWindow(threadId: string): Promise<void> {
    await send(this.#settings, api.CloseYoloWindowDocument, { threadId });
  }
}

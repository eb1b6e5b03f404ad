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

const keyed = <Input extends { idempotencyKey?: string | null | undefined }>(input: Input): Input => ({
  ...input,
  idempotencyKey: input.idempotencyKey ?? randomId(),
});

function degradedResolution(error: unknown): Resolution {
  if (!isOutage(error)) throw error;
  const nothing = { nextAction: null, question: null, context: '' };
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
  request<Data = unknown, Variables = object>(operation: Operation<Data, Variables>, variables: Variables) {
    return sendOnce(this.#settings, operation, variables);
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

  async closeWorklog(input: api.CloseWorklogInput) {
    return (await send(this.#settings, api.CloseWorklogDocument, { input: keyed(input) })).closeWorklog
      .worklog;
  }

  async worklog(taskId: string) {
    return (await send(this.#settings, api.WorklogDocument, { taskId })).worklog ?? null;
  }

  async briefing(taskId: string, { maxChars }: { maxChars?: number | undefined } = {}) {
    return (await send(this.#settings, api.BriefingDocument, { taskId, maxChars })).worklog?.briefing ?? null;
  }

  /** Latest activity first. */
  worklogs(filter: Pick<api.WorklogsQueryVariables, 'status' | 'quietSince'> = {}) {
    return paged(this.#settings, api.WorklogsDocument, filter, (data) => data.worklogs);
  }

  /** One worklog's entries, oldest first. */
  entries(taskId: string) {
    return paged(this.#settings, api.EntriesDocument, { taskId }, (data) => data.worklog?.entries);
  }

  searchEntries(search: Pick<api.SearchEntriesQueryVariables, 'text' | 'taskId'>) {
    return paged(this.#settings, api.SearchEntriesDocument, search, (data) => data.searchEntries);
  }

  /** Every event once and in order, from `after` or from the first read, across any number of outages. */
  follow(options: FollowOptions = {}) {
    return follow(this.#settings, options);
  }

  async ledger(threadId: string) {
    return (await send(this.#settings, api.LedgerDocument, { threadId })).ledger ?? null;
  }

  async updateLedger(input: api.UpdateLedgerInput) {
    const { updateLedger } = await send(this.#settings, api.UpdateLedgerDocument, { input: keyed(input) });
    return updateLedger.ledger ?? null;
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

  /** Newest first. */
  approvals(filter: Pick<api.ApprovalsQueryVariables, 'threadId' | 'status'> = {}) {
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

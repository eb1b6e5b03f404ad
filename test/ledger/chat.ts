import { expect } from 'vitest';
import * as op from '../support/generated/graphql.ts';
import type { TestMind, TestServer } from '../support/server.ts';

export const MINUTE = 60_000;

type Fields<Input> = Partial<Omit<Input, 'threadId'>>;

/** One thread, as its agent and its operator reach it over HTTP. */
export class Chat {
  readonly mind: TestMind;
  readonly threadId: string;
  readonly #everyTurn: Fields<op.BeginTurnInput>;

  constructor(mind: TestMind, threadId = 'thread', everyTurn: Fields<op.BeginTurnInput> = {}) {
    this.#everyTurn = everyTurn;
    this.mind = mind;
    this.threadId = threadId;
  }

  #input<const Input>(fields: Input) {
    return { input: { threadId: this.threadId, ...fields } };
  }

  async resolve(message: string, flags: Fields<op.ResolveContinuationQueryVariables> = {}) {
    const { place } = this.#everyTurn;
    const variables = { threadId: this.threadId, message, place, ...flags };
    return (await this.mind.viewer.request(op.ResolveContinuationDocument, variables)).resolveContinuation;
  }

  /** The context that a harness gets at a start, or after a compaction. */
  async recap() {
    return (await this.resolve('', { automated: true })).context;
  }

  async say(message: string, fields: Fields<op.BeginTurnInput> = {}) {
    const { beginTurn } = await this.mind.agent.request(
      op.BeginTurnDocument,
      this.#input({ message, ...this.#everyTurn, ...fields }),
    );
    return { turnId: beginTurn.turnId, ...beginTurn.resolution };
  }

  async reply(reply: string, fields: Fields<op.RecordReplyInput> = {}) {
    return (await this.mind.agent.request(op.RecordReplyDocument, this.#input({ reply, ...fields })))
      .recordReply;
  }

  async update(fields: Fields<op.UpdateLedgerInput>) {
    return (await this.mind.agent.request(op.UpdateLedgerDocument, this.#input(fields))).updateLedger.ledger;
  }

  async ledger() {
    return (await this.mind.viewer.request(op.LedgerDocument, { threadId: this.threadId })).ledger;
  }

  async thread() {
    return (await this.mind.viewer.request(op.ThreadDocument, { threadId: this.threadId })).thread;
  }

  async history() {
    return (await this.mind.viewer.request(op.LedgersDocument, { threadId: this.threadId })).ledgers.nodes;
  }

  /** Oldest first, without the changes of state that go with most of them. */
  async events() {
    const { events } = await this.mind.viewer.request(op.EventsDocument, { threadId: this.threadId });
    return events.nodes.filter(({ type }) => type !== 'THREAD_CHANGED').toReversed();
  }

  async ask(command: string | null, fields: Fields<op.AuthorizeToolCallInput> = {}) {
    const input = this.#input({ tool: 'Bash', command, ...fields });
    return (await this.mind.agent.request(op.AuthorizeToolCallDocument, input)).authorizeToolCall;
  }

  async verdict(command: string | null, fields: Fields<op.AuthorizeToolCallInput> = {}) {
    return (await this.ask(command, fields)).verdict;
  }

  async decide(id: string, approve: boolean, note?: string) {
    const input = { id, approve, note };
    return (await this.mind.operator.request(op.DecideApprovalDocument, { input })).decideApproval.approval;
  }

  /** Asks for a gated call, and approves its card. */
  async approved(command: string | null, fields: Fields<op.AuthorizeToolCallInput> = {}) {
    return this.decide((await this.ask(command, fields)).approval!.id, true);
  }

  async card(id: string) {
    return (await this.mind.viewer.request(op.ApprovalDocument, { id })).approval;
  }

  async openYolo(ttlSeconds?: number) {
    const opened = await this.mind.operator.request(op.OpenYoloWindowDocument, this.#input({ ttlSeconds }));
    return opened.openYoloWindow.yoloWindow!;
  }

  async closeYolo() {
    return (await this.mind.agent.request(op.CloseYoloWindowDocument, this.#input({}))).closeYoloWindow;
  }

  async yolo() {
    return (await this.mind.viewer.request(op.YoloWindowDocument, { threadId: this.threadId })).yoloWindow;
  }
}

/** A thread in a mind of its own. */
export const newChat = async (server: TestServer) => new Chat(await server.newMind());

export const refusal = (code: string, cause: string) => ({ code, message: expect.stringContaining(cause) });

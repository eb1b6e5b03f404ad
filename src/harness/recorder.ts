// Keeps one conversation's worklog on the server: names it, links it to the ledger, holds its claim and closes it.
// It runs only under the spool's lock, so one process at a time changes what it remembers.
import { WorklogError } from '../client/errors.ts';
import { type Connection, send } from '../client/transport.ts';
import { clip, quoted } from '../domain/text.ts';
import { RECORDED } from '../domain/worklog/recorded.ts';
import * as api from './generated/graphql.ts';
import { digest, type LocalState } from './local-state.ts';
import type { WorkRecord } from './records.ts';

const LONGEST_TITLE = 80;
const WORDS_IN_ID = 5;
const OVERFLOW_NOTE =
  'Some records were lost here: the spool filled up while the server could not be reached.';

/** Who is writing. Every spooled item carries this, as any conversation's hook may send it. */
export interface Author {
  readonly threadId: string;
  /** The harness and the conversation, such as `codex/3fa2c19b`. Claims tell rivals apart by it. */
  readonly agent: string;
  /** From `WORKLOG_TASK`. */
  readonly namedTask: string | undefined;
  readonly repository: string | undefined;
}

/** A prompt that the server has resolved. */
export interface Turn {
  /** Undefined for a go-ahead, an answer or a harness's own prompt. */
  readonly request: WorkRecord | undefined;
  /** The worklog that the ledger names. */
  readonly linked: string | undefined;
  readonly isHandOver: boolean;
}

interface WorklogMemory {
  readonly taskId?: string | undefined;
  readonly claim?:
    | { readonly agent: string; readonly generation: number; readonly renewedAt: number }
    | undefined;
  /** A worklog that another agent took over. This conversation no longer writes to it. */
  readonly lostTaskId?: string | undefined;
}

export const worklogMemory = (state: LocalState, threadId: string) =>
  state.read<WorklogMemory>(`${digest(threadId)}.worklog`) ?? {};

const isConflict = (error: unknown): error is WorklogError =>
  error instanceof WorklogError && error.code === 'CONFLICT';

const slugOf = (title: string) =>
  (title.toLowerCase().match(/[\p{L}\p{M}\p{N}]{1,16}/gu) ?? ['work']).slice(0, WORDS_IN_ID).join('-');

export class Recorder {
  readonly #server: Connection;
  readonly #state: LocalState;
  readonly #author: Author;
  readonly #conversation: string;
  #memory: WorklogMemory;

  constructor(server: Connection, state: LocalState, author: Author) {
    this.#server = server;
    this.#state = state;
    this.#author = author;
    this.#conversation = digest(author.threadId);
    this.#memory = worklogMemory(state, author.threadId);
  }

  #remember(change: WorklogMemory): void {
    this.#memory = { ...this.#memory, ...change };
    this.#state.write(`${this.#conversation}.worklog`, this.#memory);
  }

  /** The next hook that can speak to the model passes this on. */
  #tell(notice: string): void {
    this.#state.write(`${this.#conversation}.notice`, notice);
  }

  #loseClaim(holder: string | undefined): void {
    const { taskId = '' } = this.#memory;
    this.#remember({ taskId: undefined, claim: undefined, lostTaskId: taskId });
    if (!holder) return;
    this.#tell(
      `${quoted(holder)} has taken over this conversation's work, the worklog ${quoted(taskId)}. ` +
        'Two agents on one task undo each other, so the user needs to hear this before any more is changed.',
    );
  }

  async #claim(taskId: string): Promise<void> {
    const { agent } = this.#author;
    const { claimWorklog } = await send(this.#server, api.ClaimWorklogDocument, { input: { taskId, agent } });
    this.#remember({ claim: { agent, generation: claimWorklog.claim.generation, renewedAt: Date.now() } });
  }

  async #release(): Promise<void> {
    const { taskId, claim } = this.#memory;
    if (!taskId || !claim) return;
    const input = { taskId, claimGeneration: claim.generation };
    await send(this.#server, api.ReleaseWorklogDocument, { input }).catch((error) => {
      if (!isConflict(error)) throw error;
    });
    this.#remember({ claim: undefined });
  }

  /** The worklog to write to, if there is one yet. `linked` is the one that the ledger names. */
  #existing(linked: string | undefined): string | undefined {
    const { taskId, lostTaskId } = this.#memory;
    return [this.#author.namedTask, linked, taskId].find((id) => id !== undefined && id !== lostTaskId);
  }

  /** Creates or reopens the worklog, claims it and links it, as far as that is not done yet. */
  async #open(linked: string | undefined, subject: string): Promise<string> {
    const { threadId, agent, namedTask, repository } = this.#author;
    const title = clip(subject.split('\n', 1)[0]?.trim() ?? '', LONGEST_TITLE);
    const taskId =
      this.#existing(linked) ?? `${slugOf(title)}-${digest(threadId, this.#memory.lostTaskId).slice(0, 8)}`;
    // With WORKLOG_THREAD, the claim may be that of the thread's previous conversation.
    if (taskId !== this.#memory.taskId || agent !== this.#memory.claim?.agent) await this.#release();

    if (!this.#memory.claim) {
      const input = { taskId, title, agent, repository, reopen: true };
      await send(this.#server, api.OpenWorklogDocument, { input });
      const isNew = taskId !== this.#memory.taskId;
      this.#remember({ taskId });
      try {
        await this.#claim(taskId);
      } catch (error) {
        if (!isConflict(error)) throw error;
        if (taskId !== namedTask) {
          this.#loseClaim(error.holder);
          return this.#open(linked, subject);
        }
        // Agents that were given the same WORKLOG_TASK all record into it, and one of them holds the claim.
        if (isNew)
          this.#tell(`${quoted(error.holder ?? 'Another agent')} is also at work on ${quoted(taskId)}.`);
      }
    }
    if (linked !== taskId)
      await send(this.#server, api.UpdateLedgerDocument, { input: { threadId, taskId } });
    return taskId;
  }

  /** After a prompt. A bare go-ahead opens no worklog of its own, but it does carry on an existing one. */
  async beginTurn({ request, linked, isHandOver }: Turn): Promise<void> {
    if (isHandOver && linked === this.#memory.lostTaskId) this.#remember({ lostTaskId: undefined });
    // The ledger is no longer linked to our worklog after a new topic, and also after someone took it over.
    if (linked !== this.#memory.taskId) await this.renew();
    if (!request && !this.#existing(linked)) return;
    await this.#open(linked, request?.content ?? '');
    if (request) await this.append([request]);
  }

  /** A reply alone opens no worklog: it may only be the question that a bare "continue" got. */
  async #worklogFor(records: readonly WorkRecord[]): Promise<string | undefined> {
    if (this.#memory.taskId) return this.#memory.taskId;
    const { threadId, repository } = this.#author;
    const linked = (await send(this.#server, api.LinkedWorklogDocument, { threadId })).ledger?.worklog
      ?.taskId;
    if (!this.#existing(linked) && records.every(({ sort }) => sort === 'reply')) return undefined;
    return this.#open(linked, `Work in ${repository?.split(/[\\/]/).at(-1) ?? threadId}`);
  }

  async append(records: readonly WorkRecord[]): Promise<void> {
    const taskId = await this.#worklogFor(records);
    if (!taskId) return;
    const { claim } = this.#memory;
    const common = { taskId, agent: this.#author.agent, claimGeneration: claim?.generation };
    const overflowedAt = this.#state.read<number>(`${this.#conversation}.overflowed`);
    const entries = [
      ...(overflowedAt ? [{ content: OVERFLOW_NOTE, idempotencyKey: `overflow:${overflowedAt}` }] : []),
      ...records.map(({ sort, content, key }) => ({ ...RECORDED[sort], content, idempotencyKey: key })),
    ].map((entry) => ({ ...entry, ...common }));
    try {
      await send(this.#server, api.PushEntriesDocument, { entries });
    } catch (error) {
      if (!isConflict(error) || !error.field?.endsWith('claimGeneration')) throw error;
      this.#loseClaim(error.holder);
      return this.append(records);
    }
    if (overflowedAt) this.#state.remove(`${this.#conversation}.overflowed`);
    this.#state.write('recorded', Date.now());
  }

  async renew(): Promise<void> {
    const { taskId, claim } = this.#memory;
    if (!taskId || claim?.agent !== this.#author.agent) return;
    try {
      await this.#claim(taskId);
    } catch (error) {
      if (!isConflict(error)) throw error;
      return this.#loseClaim(error.holder);
    }
    // Taking our own expired claim again adds one. More means that another agent has had the work meanwhile.
    if ((this.#memory.claim?.generation ?? 0) <= claim.generation + 1) return;
    await this.#release();
    this.#loseClaim(undefined);
  }

  /** Unfinished work stays open and unclaimed, for the next conversation to take. */
  async end(): Promise<void> {
    const { taskId, claim } = this.#memory;
    if (!taskId || !claim) return;
    const { threadId, agent } = this.#author;
    const { thread } = await send(this.#server, api.ThreadUnfinishedDocument, { threadId });
    if (thread?.unfinished) return this.#release();
    const content = 'The conversation ended with nothing open.';
    const input = { taskId, agent, content, claimGeneration: claim.generation };
    try {
      await send(this.#server, api.CloseWorklogDocument, { input });
      this.#remember({ claim: undefined });
    } catch (error) {
      if (!isConflict(error)) throw error;
      this.#loseClaim(error.holder);
    }
  }
}

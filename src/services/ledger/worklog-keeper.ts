import type { Fact } from '../../domain/ledger/facts.ts';
import {
  entryOf,
  newTaskId,
  opensWorklog,
  type RecordedEntry,
  worklogTitle,
} from '../../domain/ledger/recording.ts';
import type { Conversation, Thread } from '../../domain/ledger/thread.ts';
import { isUnfinished } from '../../domain/ledger/thread-state.ts';
import { lastClaim, liveClaim } from '../../domain/worklog/claim.ts';
import {
  claimCommand,
  closeCommand,
  createCommand,
  pushCommand,
  releaseCommand,
} from '../../domain/worklog/commands.ts';
import { usableRefs } from '../../domain/worklog/refs.ts';
import type { Worklog } from '../../domain/worklog/worklog.ts';
import { newId } from '../../store/rows.ts';
import { findWorklogsByTaskId } from '../../store/worklogs.ts';
import { agentOf, type ConversationWrite, type Moment } from './conversation-write.ts';

/** Far inside a claim's life, and soon enough for an agent that only reads to learn of a take-over. */
export const RENEW_AFTER_MS = 60_000;

/** The worklog that a thread has written to last. */
const worklogIdOf = (thread: Thread) => thread.claim?.worklogId ?? thread.worklogId;

/** No other agent has claimed the worklog since the thread did. */
const isOurs = (worklog: Worklog, thread: Thread) =>
  worklog.claimAgent === agentOf(thread) ||
  (thread.claim?.worklogId === worklog.id
    ? thread.claim.generation === worklog.claimGeneration
    : thread.backfilledTo !== null && worklog.claimGeneration === 0);

/** Keeps a conversation's worklog as its facts come in: names it, links it, holds its claim and closes it. */
export class WorklogKeeper {
  readonly #write: ConversationWrite;
  /** A worklog that the client names. Several agents may record into it, and one of them holds the claim. */
  readonly #namedTask: string | null;

  constructor(write: ConversationWrite, namedTask: string | null = null) {
    this.#write = write;
    this.#namedTask = namedTask;
  }

  /** Call it first. An agent that has claimed the worklog since this thread did has taken the work. */
  async checkClaim(): Promise<void> {
    const write = this.#write;
    const { thread, ledger } = write;
    const worklog = await write.worklog(thread.claim?.worklogId);
    if (!worklog || isOurs(worklog, thread) || worklog.id !== ledger?.link?.worklogId) return;
    // Between this thread's turns its claim lapses, and passes to another agent that shares the worklog.
    if (worklog.taskId === this.#namedTask && thread.turn.phase !== 'OPEN') return;
    await write.apply({
      type: 'CLAIM_LOST',
      to: worklog.claimAgent ?? worklog.latestAgent ?? 'another agent',
    });
  }

  async apply(fact: Fact, moment: Moment = {}) {
    const write = this.#write;
    const before: Conversation = { thread: write.thread, ledger: write.ledger };
    const change = await write.apply(fact, moment);
    const entry = entryOf(fact, before, change);
    const at = write.thread.backfilledTo === null ? null : (moment.at ?? null);
    const resolution = change.resolved?.resolution;

    if (entry || (resolution && resolution.outcome !== 'CLARIFY')) await this.#record(entry, at);
    if (worklogIdOf(write.thread) !== worklogIdOf(before.thread)) {
      const isFinished = change.ended?.status === 'COMPLETED' || !isUnfinished(before);
      await this.#leave(before.thread, isFinished ? 'The conversation went on to other work.' : null, at);
    }
    if (fact.type === 'END' || (fact.type === 'GONE' && write.thread.turn.phase === 'STOPPED')) {
      const isFinished = write.thread.turn.phase !== 'STOPPED' && !isUnfinished(write);
      await this.#leave(write.thread, isFinished ? 'The conversation ended with nothing open.' : null, at);
    }
    return change;
  }

  /** Keeps the claim of a thread that is at work. */
  async renewClaim(): Promise<void> {
    const { thread, ledger } = this.#write;
    if (thread.turn.phase !== 'OPEN' || thread.claim?.worklogId !== ledger?.link?.worklogId) return;
    const worklog = await this.#write.worklog(thread.claim?.worklogId);
    if (worklog?.claimAgent === agentOf(thread)) await this.#link(worklog, null);
  }

  /** With no entry, a turn has begun: that carries an existing worklog on, and opens none. */
  async #record(entry: RecordedEntry | null, at: number | null): Promise<void> {
    const write = this.#write;
    const { thread } = write;
    const agent = agentOf(thread);
    const isRequest = entry?.recorded === 'REQUEST';
    const namedTask = thread.work.owner === 'SELF' ? this.#namedTask : null;
    let worklog = await this.#current(namedTask);

    // What follows the end of a ledger, such as the reply that reports it, still belongs to its worklog.
    const isAfterEnd = !write.ledger && !isRequest && thread.work.owner === 'SELF';
    const last = isAfterEnd ? await write.worklog(thread.worklogId) : null;
    const isResumed = isRequest || (!entry && worklog?.status === 'COMPLETED');
    if (!last) {
      if (!worklog && !(entry && opensWorklog(entry, write))) return;
      if (!worklog || (isResumed && worklog.status !== 'ACTIVE')) {
        worklog = await write.change(
          createCommand({
            taskId: worklog?.taskId ?? namedTask ?? newTaskId(thread, newId()),
            title: worklogTitle(thread),
            agent,
            repository: thread.place?.repository,
            reopen: true,
            recorded: true,
            at,
          }),
        );
      }
      await this.#link(worklog, at);
    }
    const taskId = (last ?? worklog)?.taskId;
    if (entry && taskId)
      write.append(pushCommand({ ...entry, refs: usableRefs(entry.refs), taskId, agent, at }));
  }

  async #current(namedTask: string | null): Promise<Worklog | null> {
    const write = this.#write;
    const linked = await write.worklog(write.ledger?.link?.worklogId);
    if (namedTask === null || linked?.taskId === namedTask) return linked;
    return (await findWorklogsByTaskId(write.tx, [namedTask])).get(namedTask) ?? null;
  }

  /** Links the ledger. While a live turn is open, it also takes or renews the claim, unless a rival holds it. */
  async #link(worklog: Worklog, at: number | null): Promise<void> {
    const write = this.#write;
    const { thread, ledger, tx } = write;
    const { id: worklogId, taskId, claimTtlMs } = worklog;
    const agent = agentOf(thread);
    const held = liveClaim(worklog, tx.now);
    const rival = held && !isOurs(worklog, thread) ? held.agent : null;
    const isAtWork =
      thread.turn.phase === 'OPEN' && thread.backfilledTo === null && worklog.status === 'ACTIVE';
    let generation = isOurs(worklog, thread) && worklog.claimGeneration > 0 ? worklog.claimGeneration : null;

    if (isAtWork && !rival) {
      const last = lastClaim(worklog);
      const command =
        last?.agent === agent
          ? tx.now > last.expiresAt - (claimTtlMs ?? 0) + RENEW_AFTER_MS &&
            createCommand({ taskId, claimGeneration: last.generation })
          : // A thread that outlives its conversations takes the claim over from the previous one.
            claimCommand({ taskId, agent, takeOver: true });
      if (command) generation = (await write.change(command)).claimGeneration;
    }
    const isLinked = ledger?.link?.worklogId === worklogId;
    if (isLinked && generation === (thread.claim?.generation ?? null)) return;
    await write.apply(
      { type: 'LINKED', link: { worklogId, taskId }, generation, rival },
      { at: at ?? tx.now },
    );
  }

  /** With no closing words the work is unfinished: it stays open and unclaimed, for another conversation to take. */
  async #leave(thread: Thread, closingWords: string | null, at: number | null): Promise<void> {
    const write = this.#write;
    const worklog = await write.worklog(worklogIdOf(thread));
    if (worklog?.status !== 'ACTIVE' || thread.work.owner === 'OTHER' || !isOurs(worklog, thread)) return;
    const { taskId, claimAgent } = worklog;
    if (closingWords)
      await write.change(closeCommand({ taskId, agent: agentOf(thread), content: closingWords, at }));
    else if (claimAgent !== null) await write.change(releaseCommand({ taskId }));
  }
}

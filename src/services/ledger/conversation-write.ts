import { isDeepStrictEqual } from 'node:util';
import type { Change } from '../../domain/ledger/change.ts';
import type { Fact } from '../../domain/ledger/facts.ts';
import type { Ledger } from '../../domain/ledger/ledger.ts';
import { linkedEntries } from '../../domain/ledger/plan.ts';
import { isOwnTitle } from '../../domain/ledger/recording.ts';
import { DEGRADED } from '../../domain/ledger/resolution.ts';
import { type Conversation, offeredBy, type Thread } from '../../domain/ledger/thread.ts';
import { isUnfinished } from '../../domain/ledger/thread-state.ts';
import { transition } from '../../domain/ledger/transition.ts';
import { LIMITS } from '../../domain/limits.ts';
import { shorten } from '../../domain/text.ts';
import {
  claimCommand,
  pushCommand,
  updateCommand,
  type WorklogCommand,
} from '../../domain/worklog/commands.ts';
import type { Worklog } from '../../domain/worklog/worklog.ts';
import {
  conversationOf,
  findConversations,
  ledgerBytes,
  type StoredConversation,
  threadWithoutLedger,
} from '../../store/ledgers.ts';
import { findReceipt, insertOffer, insertReceipt } from '../../store/receipts.ts';
import { newId } from '../../store/rows.ts';
import { insertTurn } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import { changeWorklog } from '../worklog/worklog-changes.ts';
import { storeLedger, storeThread } from './ledger-changes.ts';
import { storeSteering } from './steering-changes.ts';
import { cardsOf, workElsewhere } from './surroundings.ts';

export const turnReceipt = (threadId: string, key: string) => ({ threadId, kind: 'TURN' as const, key });

/** The name under which a thread writes entries and holds claims. */
export const agentOf = ({ agent, threadId }: Thread) => agent ?? shorten(threadId, LIMITS.agentCharacters);

/** Where a fact stands in its conversation. */
export interface Moment {
  /** The default is now. */
  readonly at?: number;
  /** The default is the latest turn. */
  readonly turnId?: string | null;
  /** What a retry of a prompt names it by. The default is its turn's id. */
  readonly key?: string;
  /** Who writes the entries of ended steps. The default is the thread's agent. */
  readonly agent?: string | null;
}

/** Takes one conversation through facts within a commit, and stores what they change, with its events. */
export class ConversationWrite implements Conversation {
  readonly tx: Transaction;
  readonly actor: string;
  readonly stored: StoredConversation;
  thread: Thread;
  ledger: Ledger | null;
  #span: [firstAt: number, lastAt: number] | undefined;
  #isLedgerUnread = false;
  readonly #firstEvent: number;
  readonly #worklogs = new Map<string, Worklog | null>();
  /** Entries wait here, so that a run of them shares its statements. */
  #appends: WorklogCommand[] = [];

  constructor(tx: Transaction, actor: string, stored: StoredConversation) {
    this.tx = tx;
    this.actor = actor;
    this.stored = stored;
    this.thread = stored.thread;
    this.ledger = stored.ledger;
    this.#firstEvent = tx.events.length;
  }

  static async begin(tx: Transaction, actor: string, threadId: string): Promise<ConversationWrite> {
    return new ConversationWrite(tx, actor, await conversationOf(tx, threadId));
  }

  /** For what must not be held up by a corrupt ledger. The thread then counts as having none. */
  static async beginDespiteLedger(
    tx: Transaction,
    actor: string,
    threadId: string,
  ): Promise<ConversationWrite> {
    const found = (await findConversations(tx, [threadId])).get(threadId);
    const stored = !found || found instanceof Error ? await threadWithoutLedger(tx, threadId) : found;
    return new ConversationWrite(tx, actor, stored);
  }

  /** Returns the change with its ledgers at their stored versions. A Refusal leaves everything as it was. */
  async apply(fact: Fact, { at = this.tx.now, turnId = null, key, agent }: Moment = {}): Promise<Change> {
    const { tx, actor, thread, ledger } = this;
    const isPrompt = fact.type === 'PROMPT';
    const isKnownTurn =
      turnId === null ||
      turnId === thread.turn.id ||
      (await findReceipt(tx, turnReceipt(thread.threadId, turnId))) !== null;
    const worklog = fact.type === 'CALL' ? await this.worklog(thread.worklogId) : null;
    const change = transition({ thread, ledger }, fact, {
      now: at,
      turnId,
      isKnownTurn: isKnownTurn && turnId !== null,
      newLedgerId: newId(),
      entryCount: worklog ? worklog.entryCount + this.#appends.length : 0,
      cards: isPrompt || fact.type === 'REPLY' ? await cardsOf(tx, this.stored, tx.now) : [],
      elsewhere: isPrompt && !fact.isLate ? await workElsewhere(tx, this, fact) : [],
    });
    this.#span = [this.#span?.[0] ?? at, Math.max(this.#span?.[1] ?? at, at)];
    this.#isLedgerUnread ||= fact.type === 'DEGRADED';

    if (turnId !== null && change.thread.turn.id === turnId) {
      await this.#recordTurn(change, turnId, key ?? turnId, isKnownTurn);
    }
    const ended =
      change.ended &&
      (await storeLedger(
        tx,
        actor,
        earlier(ledger, change.ended),
        change.ended,
        at,
        agent ?? change.thread.agent,
      ));
    if (change.handedOver) await this.#storeGiver(fact, change.handedOver.before, change.handedOver.after);
    this.thread = change.thread;
    this.ledger =
      change.ledger &&
      (await storeLedger(
        tx,
        actor,
        earlier(ledger, change.ledger),
        change.ledger,
        at,
        agent ?? change.thread.agent,
      ));

    await storeSteering(tx, actor, { before: { thread, ledger }, fact, after: change, at });

    // Steps that are taken over are in the worklog already.
    const progressed = isPrompt || fact.type === 'ADOPTED' ? null : (ended ?? this.ledger);
    if (progressed) await this.#appendProgress(ledger, progressed, at, agent ?? this.thread.agent);
    if (change.resolved?.resolution.source === 'HAND_OVER') await this.#takeClaim();
    if (this.ledger?.id === ledger?.id && this.thread.title !== thread.title) await this.#retitle(thread, at);
    return { ...change, thread: this.thread, ledger: this.ledger, ended: ended ?? null };
  }

  /** A turn that opened with no resolution gets a receipt too, by which a late reply to it is recognised. */
  async #recordTurn({ resolved, thread, ledger }: Change, turnId: string, key: string, isKnownTurn: boolean) {
    const { tx, actor } = this;
    const { threadId } = this.thread;
    if (!isKnownTurn && !(resolved && key === turnId)) {
      await insertReceipt(tx, turnReceipt(threadId, turnId), { resolution: DEGRADED, ledgerId: null });
    }
    if (!resolved) return;
    const { resolution, words } = resolved;
    const ledgerId = ledger?.id ?? null;
    const position = tx.record({
      type: 'TURN_RESOLVED',
      actor,
      agent: this.thread.agent,
      outcome: resolution.outcome,
      reason: resolution.reason,
      status: ledger?.status,
      threadId,
      ledgerId,
      ...ledger?.link,
      bytes: ledgerBytes(ledger),
    });
    await insertTurn(tx, position, words);
    for (const offeredId of resolution.outcome === 'CLARIFY' ? offeredBy(thread) : []) {
      await insertOffer(tx, offeredId, { threadId, position });
    }
    await insertReceipt(tx, turnReceipt(threadId, key), { resolution, ledgerId });
  }

  async #storeGiver(fact: Fact, before: Conversation, after: Change): Promise<void> {
    const { tx, actor } = this;
    const stored = await conversationOf(tx, before.thread.threadId);
    if (after.ended) await storeLedger(tx, actor, stored.ledger, after.ended, tx.now);
    await storeSteering(tx, actor, { before: stored, fact, after, at: tx.now });
    await storeThread(tx, actor, stored, after.thread, { unfinished: false, firstEvent: this.#firstEvent });
  }

  /** The old holder's next write is refused. A deleted worklog stays deleted. */
  async #takeClaim(): Promise<void> {
    const link = this.ledger?.link;
    if (!link || !(await this.worklog(link.worklogId))) return;
    const { taskId } = link;
    const { claimGeneration: generation } = await this.change(
      claimCommand({ taskId, agent: agentOf(this.thread), takeOver: true }),
    );
    await this.apply({ type: 'LINKED', link, generation, rival: null });
  }

  /** A recorded worklog goes by the name of its work, unless someone has given it another. */
  async #retitle(before: Thread, at: number): Promise<void> {
    const worklog = await this.worklog(this.ledger?.link?.worklogId);
    if (!worklog?.recorded || !isOwnTitle(worklog.title, before) || this.thread.title === null) return;
    const command = updateCommand({ taskId: worklog.taskId, title: this.thread.title });
    await this.change({ ...command, at: this.thread.backfilledTo === null ? null : at });
  }

  async #appendProgress(
    before: Ledger | null,
    ledger: Ledger,
    at: number,
    agent: string | null,
  ): Promise<void> {
    const { link } = ledger;
    const entries = link ? linkedEntries(before, ledger) : [];
    // A deleted worklog stays deleted.
    if (!link || entries.length === 0 || !(await this.worklog(link.worklogId))) return;
    const { backfilledTo } = this.thread;
    for (const entry of entries) {
      this.append(
        pushCommand({ ...entry, taskId: link.taskId, agent, at: backfilledTo === null ? null : at }),
      );
    }
  }

  /** Null if there is no id, or the worklog was deleted. */
  async worklog(id: string | null | undefined): Promise<Worklog | null> {
    if (id == null) return null;
    if (!this.#worklogs.has(id)) this.#worklogs.set(id, (await findWorklogs(this.tx, [id])).get(id) ?? null);
    return this.#worklogs.get(id) ?? null;
  }

  append(command: WorklogCommand): void {
    this.#appends.push(command);
  }

  /** Carries out a command at once, after the entries that wait. */
  async change(command: WorklogCommand): Promise<Worklog> {
    this.append(command);
    return (await this.#flush()) as Worklog;
  }

  async #flush(): Promise<Worklog | undefined> {
    const { tx, actor } = this;
    const commands = this.#appends;
    if (commands.length === 0) return undefined;
    this.#appends = [];
    const changes = await changeWorklog(tx, { actor, threadId: this.thread.threadId, commands });
    for (const { worklog } of changes) this.#worklogs.set(worklog.id, worklog);
    return changes.at(-1)?.worklog;
  }

  /** Call it once, at the end. A sign of life alone does not make a thread. */
  async save(): Promise<void> {
    const { tx, actor, stored, thread } = this;
    await this.#flush();
    const isNothing = stored.standing === null && tx.events.length === this.#firstEvent;
    if (isNothing && isDeepStrictEqual({ ...thread, lastSeenAt: 0 }, stored.thread)) return;
    await storeThread(tx, actor, stored, thread, {
      unfinished: this.#isLedgerUnread ? (stored.standing?.unfinished ?? false) : isUnfinished(this),
      firstEvent: this.#firstEvent,
      span: thread.backfilledTo === null ? undefined : this.#span,
    });
  }
}

const earlier = (before: Ledger | null, after: Ledger) => (before?.id === after.id ? before : null);

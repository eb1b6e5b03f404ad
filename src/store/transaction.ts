import type { Bookmark } from '../domain/activity/cursor.ts';
import type { Event, EventDraft } from '../domain/activity/event.ts';
import { keyMindBlocks } from './block-keys.ts';
import { type MindClocks, moveDeadlinesBack, type Reading } from './clock.ts';
import type { Client, Dialect, Scope } from './database.ts';
import { insertEvents } from './events.ts';
import { newStamp } from './minds.ts';
import { type Row, select, sql } from './rows.ts';

/** One mind's part of a commit. It holds the mind's lock, and gives its events their positions. */
export class Transaction implements Scope {
  readonly db: Client;
  readonly dialect: Dialect;
  readonly mindId: number;
  /** The mind's time, which every event in the commit has and every deadline is judged by. */
  readonly now: number;
  readonly reading: Reading;
  readonly events: Event[] = [];
  readonly #start: Bookmark;

  private constructor({ db, dialect, mindId }: Scope, start: Bookmark, reading: Reading) {
    this.db = db;
    this.dialect = dialect;
    this.mindId = mindId;
    this.now = reading.now;
    this.reading = reading;
    this.#start = start;
  }

  /** The UPDATE takes the mind's row lock on PostgreSQL. On SQLite, BEGIN has locked the whole file. */
  static async begin(scope: Scope, clocks: MindClocks): Promise<Transaction> {
    const [mind] = await select<Pick<Row<'Mind'>, 'lastPosition' | 'lastAt'>>(
      scope,
      sql`UPDATE "Mind" SET "lastAt" = "lastAt" WHERE "id" = ${scope.mindId} RETURNING "lastPosition", "lastAt"`,
    );
    if (!mind) throw new Error(`Mind ${scope.mindId} does not exist.`);
    const reading = clocks.read(scope.mindId, mind.lastAt);
    const tx = new Transaction(scope, { position: mind.lastPosition, stamp: newStamp() }, reading);
    if (reading.setBackMs > 0) {
      await moveDeadlinesBack(tx, reading);
      await tx.storeTime();
    }
    return tx;
  }

  /** The position of the latest event, with this commit's stamp. */
  get head(): Bookmark {
    return { position: this.#start.position + this.events.length, stamp: this.#start.stamp };
  }

  /** Returns the event's position. */
  record(draft: EventDraft): number {
    const position = this.#start.position + this.events.length + 1;
    this.events.push({
      position,
      stamp: this.#start.stamp,
      type: draft.type,
      at: this.now,
      actor: draft.actor,
      agent: draft.agent ?? null,
      claimGeneration: draft.claimGeneration ?? null,
      taskId: draft.taskId ?? null,
      threadId: draft.threadId ?? null,
      worklogId: draft.worklogId ?? null,
      ledgerId: draft.ledgerId ?? null,
      approvalId: draft.approvalId ?? null,
      subjectId: draft.subjectId ?? null,
      outcome: draft.outcome ?? null,
      reason: draft.reason ?? null,
      status: draft.status ?? null,
      bytes: draft.bytes ?? 0,
    });
    return position;
  }

  /** Undoes the rows and events of `work` if it throws, and leaves the rest of the commit alone. */
  async isolate<Result>(work: () => Promise<Result>): Promise<{ result: Result } | { error: unknown }> {
    const recorded = this.events.length;
    try {
      // A nested transaction is a savepoint.
      return { result: await this.db.$transaction(work) };
    } catch (error) {
      // A lost connection, a full disk or a busy lock fails the whole commit.
      if (this.dialect.troubleOf(error)) throw error;
      this.events.length = recorded;
      return { error };
    }
  }

  /** Storing events does this too. */
  async storeTime(): Promise<void> {
    await this.db.$executeRaw`UPDATE "Mind" SET "lastAt" = ${this.now} WHERE "id" = ${this.mindId}`;
  }

  async storeEvents(): Promise<void> {
    if (this.events.length === 0) return;
    await insertEvents(this, this.events);
    const { position, stamp } = this.head;
    await keyMindBlocks(this, this.#start.position, position);
    await this.db.$executeRaw`
      UPDATE "Mind" SET "lastPosition" = ${position}, "lastStamp" = ${stamp}, "lastAt" = ${this.now}
      WHERE "id" = ${this.mindId}`;
  }
}

import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Client, Database, Scope } from './database.ts';
import { Rewrites } from './rewrites.ts';
import { listWholeMinds } from './staged-minds.ts';
import type { Transaction } from './transaction.ts';
import { GROUP_BYTES } from './write-queue.ts';

const ROUND_MS = 60_000;
const CHECK_MS = 1000;
/** A command shares no queue with a server on the same database, so it leaves the lock free between steps. */
const COMMAND_PAUSE_MS = 20;
/** The write queue schedules a step as a write of this size, behind other minds' small ones. */
const STEP_BYTES = GROUP_BYTES / 4;

/** Background work on one mind. It keeps no state, so after a failure or a restart it simply runs again. */
export interface Chore {
  /** For the log. */
  readonly name: string;
  /** Whether it deletes text, which must then leave the database's files too. */
  readonly erases?: true;
  /** How often to ask whether it is due. The default is once a minute. */
  readonly everyMs?: number;
  /** A cheap read, which spares an idle mind the write lock. */
  isDue(scope: Scope, now: number): Promise<boolean>;
  /** Does one small chunk, in a commit of its own. Returns whether more may be left. */
  step(tx: Transaction): Promise<boolean>;
}

/** What upkeep needs of the store. */
interface Access {
  clock(): number;
  read<Result>(mindId: number, query: (scope: Scope) => Promise<Result>): Promise<Result>;
  readUnscoped<Result>(query: (db: Client) => Promise<Result>): Promise<Result>;
  write<Result>(mindId: number, work: (tx: Transaction) => Promise<Result>, bytes: number): Promise<Result>;
}

/** Runs chores in chunks: for every mind at start and then at intervals, or for one mind on request. */
export class Upkeep {
  readonly #store: Access;
  readonly #database: Database;
  readonly #rewrites: Rewrites | null;
  readonly #stopping = new AbortController();
  #log: Logger | null = null;
  #rounds: Promise<void>[] = [];
  /** True at first, since an earlier process may have died between deleting and erasing. */
  #owesErasure = true;

  constructor(store: Access, database: Database) {
    this.#store = store;
    this.#database = database;
    this.#rewrites = database.erasure && new Rewrites(database.erasure, store.clock);
  }

  get hasStarted(): boolean {
    return this.#log !== null;
  }

  /** Chores with one interval run in the given order. A long one does not delay those with another interval. */
  start(chores: readonly Chore[], log: Logger): void {
    this.#log = log;
    const intervalOf = (chore: Chore) => chore.everyMs ?? ROUND_MS;
    this.#rounds = [...new Set(chores.map(intervalOf))].map((ms) =>
      this.#every(ms, () => this.round(chores.filter((chore) => intervalOf(chore) === ms))),
    );
    this.#rounds.push(
      this.#every(CHECK_MS, async () => this.#rewrites?.runIfDue(log, this.#stopping.signal)),
    );
    void this.#every(CHECK_MS, async () => {
      const warning = this.#database.takeWarning();
      if (warning) log.warn(warning);
    });
  }

  /** A large database is only rewritten while callers are quiet. */
  noteActivity(): void {
    this.#rewrites?.noteActivity();
  }

  /** Waits for the step in progress. What is left is done after the next start. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#rounds);
  }

  /** Runs those of the chores that are due. */
  async round(chores: readonly Chore[]): Promise<void> {
    for (const { id } of await this.#store.readUnscoped(listWholeMinds)) {
      for (const chore of chores) {
        if (this.#stopping.signal.aborted) return;
        await this.#logFailure(id, chore, async () => {
          const isDue = await this.#store.read(id, (scope) => chore.isDue(scope, this.#store.clock()));
          if (isDue) await this.#runSteps(id, chore);
        });
      }
      await nextTick();
    }
    if (this.#owesErasure && chores.some((chore) => chore.erases)) await this.#erase();
  }

  /** Runs a chore to its end. A failure is logged, and a later round tries again. */
  run(mindId: number, chore: Chore): Promise<void> {
    return this.#logFailure(mindId, chore, () => this.finish(mindId, chore));
  }

  /** Like `run`, but a failure is thrown. */
  async finish(mindId: number, chore: Chore): Promise<void> {
    await this.#runSteps(mindId, chore);
    if (chore.erases) await this.#erase();
  }

  async #runSteps(mindId: number, chore: Chore): Promise<void> {
    const step = async (tx: Transaction) => {
      if (chore.erases) await this.#database.erasure?.noteDelete(tx);
      return chore.step(tx);
    };
    for (let hasMore = true; hasMore && !this.#stopping.signal.aborted; ) {
      hasMore = await this.#store.write(mindId, step, STEP_BYTES);
      if (chore.erases) this.#owesErasure = true;
      if (hasMore && !this.hasStarted) await sleep(COMMAND_PAUSE_MS);
    }
  }

  async #erase(): Promise<void> {
    this.#owesErasure = false;
    if ((await this.#database.erasure?.eraseDeleted()) === false) this.#owesErasure = true;
  }

  async #logFailure(mindId: number, { name }: Chore, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#log?.warn({ err: error, mindId, chore: name }, 'A chore failed, and will be tried again');
    }
  }

  async #every(ms: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      await work().catch((error: unknown) =>
        this.#log?.warn({ err: error }, 'Upkeep failed, and will be tried again'),
      );
      await sleep(ms, null, { signal, ref: false }).catch(() => {});
    }
  }
}

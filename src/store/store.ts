import { EventEmitter } from 'node:events';
import DataLoader from 'dataloader';
import type { Event } from '../domain/activity/event.ts';
import { unavailable } from '../domain/errors.ts';
import { MindClocks } from './clock.ts';
import type { Client, Database, Scope } from './database.ts';
import { storedTimeOf } from './minds.ts';
import { RoundRobin } from './round-robin.ts';
import type { Transaction } from './transaction.ts';
import { Upkeep } from './upkeep.ts';
import { type Applier, WriteQueue } from './write-queue.ts';

const LARGEST_BATCH = 500;

/** Looks up many keys with one query. A key that names nothing is absent from the map. */
export type Finder<Key, Value> = (scope: Scope, keys: readonly Key[]) => Promise<ReadonlyMap<Key, Value>>;

interface StoreEvents {
  /** This server committed these events. */
  commit: [mindId: number, events: readonly Event[]];
  /** Another server may have committed some. */
  announcement: [mindId: number];
}

/** How services reach the database. It gives repositories a connection and a mind. */
export class Store extends EventEmitter<StoreEvents> {
  /** The wall clock. A mind's deadlines are judged by `now`, or in a write by `tx.now`. */
  readonly clock: () => number;
  readonly upkeep: Upkeep;
  readonly #clocks: MindClocks;
  readonly #roundRobin = new RoundRobin();
  readonly #database: Database;
  readonly #queue: WriteQueue;
  readonly #loaders = new Map<unknown, Map<number, unknown>>();

  constructor(database: Database, clock: () => number = Date.now) {
    super();
    this.clock = clock;
    this.#database = database;
    this.#clocks = new MindClocks(clock);
    this.upkeep = new Upkeep(this, database);
    this.#queue = new WriteQueue(database, {
      clocks: this.#clocks,
      onCommit: (mindId, events) => {
        this.upkeep.noteActivity();
        this.emit('commit', mindId, events);
        database.announce(mindId);
      },
    });
    database.onAnnouncement((mindId) => this.emit('announcement', mindId));
  }

  get waitingWrites(): number {
    return this.#queue.waiting;
  }

  /** The mind's time. Ask before reading the deadlines to judge by it, since asking may move them. */
  async now(mindId: number): Promise<number> {
    const storedAt = this.#clocks.knows(mindId) ? 0 : await this.read(mindId, storedTimeOf);
    const reading = this.#clocks.read(mindId, storedAt);
    if (reading.setBackMs > 0) return this.write(mindId, async (tx) => tx.now);
    this.#clocks.accept(mindId, reading, storedAt);
    if (this.#clocks.takeSave(mindId)) void this.#saveTime(mindId);
    return reading.now;
  }

  /** No caller waits for this, and a later call makes up for a failure. */
  #saveTime(mindId: number): Promise<void> {
    return this.write(mindId, (tx) => tx.storeTime()).catch(() => {});
  }

  /** Runs one slice of heavy work, of about 10 ms at most, in rotation with other minds' slices. Never nest it. */
  roundRobin<Result>(mindId: number, slice: () => Result | Promise<Result>): Promise<Result> {
    return this.#roundRobin.run(mindId, slice);
  }

  read<Result>(mindId: number, query: (scope: Scope) => Promise<Result>): Promise<Result> {
    return this.readUnscoped((db) => query({ db, dialect: this.#database.dialect, mindId }));
  }

  /** For what stands outside any mind: the minds themselves, and keys. */
  async readUnscoped<Result>(query: (db: Client) => Promise<Result>): Promise<Result> {
    try {
      return await query(this.#database.reader);
    } catch (error) {
      throw this.#database.dialect.troubleOf(error)
        ? unavailable('The database cannot be read.', error)
        : error;
    }
  }

  /**
   * Looks up one key. Lookups made in one tick of the event loop share a query, across requests too.
   * Nothing is cached, and the query runs after the call, so the answer is as fresh as a read of its own.
   */
  load<Key, Value>(mindId: number, finder: Finder<Key, Value>, key: Key): Promise<Value | undefined> {
    let byMind = this.#loaders.get(finder) as Map<number, DataLoader<Key, Value | undefined>> | undefined;
    if (!byMind) {
      byMind = new Map();
      this.#loaders.set(finder, byMind);
    }
    let loader = byMind.get(mindId);
    if (!loader) {
      const find = async (keys: readonly Key[]) => {
        const found = await this.read(mindId, (scope) => finder(scope, [...new Set(keys)]));
        return keys.map((wanted) => found.get(wanted));
      };
      loader = new DataLoader(find, {
        cache: false,
        maxBatchSize: LARGEST_BATCH,
        batchScheduleFn: setImmediate,
      });
      byMind.set(mindId, loader);
    }
    return loader.load(key);
  }

  /** All or nothing. `bytes` is roughly the memory that the write holds while it waits. */
  write<Result>(mindId: number, work: (tx: Transaction) => Promise<Result>, bytes = 0): Promise<Result> {
    return this.#queue.add(mindId, async (tx) => [await work(tx)], null, bytes);
  }

  /** Like `write`, but consecutive writes with the same `apply` are batched into shared statements. */
  writeTogether<Input, Result>(mindId: number, apply: Applier<Input, Result>, input: Input, bytes: number) {
    return this.#queue.add(mindId, apply, input, bytes);
  }

  /** For the minds themselves, and keys. */
  writeUnscoped<Result>(work: (db: Client) => Promise<Result>): Promise<Result> {
    return this.#queue.addUnscoped(work);
  }

  async close(): Promise<void> {
    await this.upkeep.stop();
    // A server records how far time got, in case the clock is set back before its next start.
    if (this.upkeep.hasStarted) for (const mindId of this.#clocks.mindIds) void this.#saveTime(mindId);
    await this.#queue.close();
    await this.#database.close();
  }
}

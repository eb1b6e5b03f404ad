import { isDriverAdapterError } from '@prisma/driver-adapter-utils';
import type { Range } from '../domain/paging.ts';
import type { Prisma, PrismaClient } from './generated/sqlite/client.ts';

export type Client = Prisma.TransactionClient;

/** What a repository works in: one connection, and one mind whose rows it may touch. */
export interface Scope {
  readonly db: Client;
  readonly dialect: Dialect;
  readonly mindId: number;
}

export interface SearchDocument {
  readonly position: number;
  readonly terms: string;
}

/** BUSY: another process holds a lock, and nothing was written. OUTAGE: the disk or connection failed. */
export type Trouble = 'BUSY' | 'OUTAGE';

/** An inverted index. Its terms are letters and digits only, and are passed with a space between them. */
export interface SearchIndex {
  index(scope: Scope, documents: readonly SearchDocument[]): Promise<void>;
  unindex(scope: Scope, positions: readonly number[]): Promise<void>;
  /** The positions of the documents that hold all the terms. */
  search(scope: Scope, terms: string, range: Range): Promise<number[]>;
  /** Whether it still holds the terms of documents that were removed. */
  needsCompaction(scope: Scope): Promise<boolean>;
  /** Does one small step of dropping them. Returns whether more is left. */
  compact(scope: Scope): Promise<boolean>;
}

/** The parts of an INSERT, as SQL. */
export interface InsertTarget {
  /** With its columns. The first is "mindId", which the scope fills. */
  readonly table: string;
  /** For each of the other columns, the expression that reads it from a JSON list named `value`. */
  readonly casts: readonly string[];
  readonly onConflict: string;
}

/** Everything that differs between databases. */
export interface Dialect extends SearchIndex {
  /** Whether different minds can have write transactions open at once. */
  readonly locksPerMind: boolean;
  /** A table with one JSON `value` per item. As one parameter, it keeps a statement's text the same at any size. */
  items(items: readonly unknown[]): Prisma.Sql;
  /** The same for a JSON array that the database holds, as text. */
  itemsIn(json: Prisma.Sql): Prisma.Sql;
  /** Inserts a row for each list of values. If it throws, some may be stored: roll back. */
  insert(scope: Scope, into: InsertTarget, lists: readonly unknown[][]): Promise<unknown>;
  troubleOf(error: unknown): Trouble | null;
}

/** Removes the copies of deleted rows that the database's files still hold. */
export interface Erasure {
  /** Call it in each transaction that deletes text. */
  noteDelete(tx: Scope): Promise<void>;
  /** Does what is quick, which for a small database is all of it. False: try again later. */
  eraseDeleted(): Promise<boolean>;
  /** Whether the rest is still to be done, by `rewrite`. */
  needsRewrite(): boolean;
  /** Rewrites the whole database in the background, and holds the write lock meanwhile. False if it gave way. */
  rewrite(signal: AbortSignal, insists?: boolean): Promise<boolean>;
  /** Abandons a rewrite that is running, to free the lock. */
  giveWay(): void;
  /** A rewrite is running that will not give way, so writes must outwait it. */
  readonly isInsisting: boolean;
}

export interface Database {
  /** Sees committed data only. */
  readonly reader: PrismaClient;
  /** Belongs to the write queue: on SQLite, any other query on it would join the open transaction. */
  readonly writer: PrismaClient;
  readonly dialect: Dialect;
  /** Tells other servers that a mind has new events. It is only a hint: feeds also poll. */
  announce(mindId: number): void;
  onAnnouncement(listener: (mindId: number) => void): void;
  readonly erasure: Erasure | null;
  /** What the operator should hear about the database's state, once. */
  takeWarning(): string | null;
  close(): Promise<void>;
}

/** The database's own error code. Prisma wraps a query's error, and throws that of BEGIN or COMMIT bare. */
export function driverCodeOf(error: unknown): string {
  const driverError =
    (error as { meta?: { driverAdapterError?: unknown } } | null)?.meta?.driverAdapterError ?? error;
  return driverError && isDriverAdapterError(driverError) ? (driverError.cause.originalCode ?? '') : '';
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type Snapshot = Omit<Scope, 'mindId'>;

/**
 * Every read in `work` sees the same moment, and no writer waits for it. It is for commands that open the
 * database themselves: on SQLite, any other read on the same connection would join the snapshot.
 */
export function readSnapshot<Result>(
  { reader, dialect }: Database,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  return reader.$transaction((db) => work({ db, dialect }), { timeout: LONGEST_TIMER_MS });
}

import type { Range } from '../domain/paging.ts';
import type { SearchTerm } from '../domain/worklog/search-terms.ts';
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
  readonly terms: readonly string[];
}

/** BUSY: another process holds a lock, and nothing was written. OUTAGE: the disk or connection failed. */
export type Trouble = 'BUSY' | 'OUTAGE';

/** Everything that differs between databases. */
export interface Dialect {
  /** Whether different minds can have write transactions open at once. */
  readonly locksPerMind: boolean;
  /** A table with one JSON `value` per item. As one parameter, it keeps a statement's text the same at any size. */
  items(items: readonly unknown[]): Prisma.Sql;
  index(scope: Scope, documents: readonly SearchDocument[]): Promise<void>;
  unindex(scope: Scope, positions: readonly number[]): Promise<void>;
  /** The positions of the entries that hold all the terms. */
  search(scope: Scope, terms: readonly SearchTerm[], range: Range): Promise<number[]>;
  troubleOf(error: unknown): Trouble | null;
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
  close(): Promise<void>;
}

import type { Database, Scope } from './database.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type Snapshot = Omit<Scope, 'mindId'>;

/**
 * Every read in `work` sees the same moment, and no writer waits for it. It is for commands with a
 * database of their own: on SQLite, any other read on the same connection would join the snapshot.
 */
export function readSnapshot<Result>(
  { reader, dialect }: Database,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  return reader.$transaction((db) => work({ db, dialect }), {
    isolationLevel: 'Serializable',
    timeout: LONGEST_TIMER_MS,
  });
}

// The reads behind a card's warnings. Each is a bounded range of an index.
import type { RecordedWork, SpokenTurn } from '../domain/gate/circumstances.ts';
import type { StoredThread } from '../domain/ledger/thread-state.ts';
import { newest } from '../domain/paging.ts';
import type { Scope } from './database.ts';
import { positionsInWorklog } from './entry-positions.ts';
import { type Row, select, sql } from './rows.ts';
import { decodeStoredThread } from './thread-codec.ts';

const TURNS = 10;
const THREADS = 30;
const ENTRIES = 1000;

/** Newest first. */
export const listLatestTurns = (scope: Scope, threadId: string) =>
  select<SpokenTurn>(
    scope,
    sql`SELECT t."message", t."automated", t."nextAction" FROM (
          SELECT "position" FROM "Event"
          WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "type" = 'TURN_RESOLVED'
          ORDER BY "position" DESC LIMIT ${TURNS}) AS e
        JOIN "Turn" t ON t."mindId" = ${scope.mindId} AND t."position" = e."position"
        ORDER BY e."position" DESC`,
  );

export async function listLatestThreadsIn(scope: Scope, repository: string): Promise<StoredThread[]> {
  const rows = await select<Row<'Thread'>>(
    scope,
    sql`SELECT * FROM "Thread" WHERE "mindId" = ${scope.mindId} AND "repository" = ${repository}
        ORDER BY "position" DESC LIMIT ${THREADS}`,
  );
  return rows.map(decodeStoredThread);
}

/** The checks, changed files and commits among a worklog's latest entries, newest first. */
export const listRecordedWork = (scope: Scope, worklogId: string) =>
  select<RecordedWork>(
    scope,
    sql`SELECT e."position", "number", "agent", "recorded", "kind", "content"
        FROM (${positionsInWorklog(scope, worklogId, { range: newest(ENTRIES) })}) AS latest CROSS JOIN "Entry" e
        WHERE e."mindId" = ${scope.mindId} AND e."position" = latest."position"
          AND "recorded" IN ('CHECK', 'FILES', 'COMMIT') ORDER BY e."position" + 0 DESC`,
  );

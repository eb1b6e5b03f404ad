// A deleted conversation's words were copied to other rows. These statements take them out again.
import { withTaskName } from '../domain/activity/event.ts';
import type { Approval } from '../domain/gate/approval.ts';
import type { Ledger } from '../domain/ledger/ledger.ts';
import { NO_UPPER_BOUND } from '../domain/paging.ts';
import type { Worklog } from '../domain/worklog/worklog.ts';
import { findApprovals, updateApproval } from './approvals.ts';
import type { Scope } from './database.ts';
import { renameStoredTask } from './events.ts';
import { integers, type Row, select, sql } from './rows.ts';
import type { Transaction } from './transaction.ts';

/** The positions over which a ledger was its thread's, from the turn that began its work. */
async function spanOf(scope: Scope, { id, threadId }: Ledger) {
  const { mindId } = scope;
  const [span] = await select<{ first: number; next: number | null }>(
    scope,
    sql`SELECT
          COALESCE((SELECT MAX("position") FROM "Event" WHERE "mindId" = ${mindId} AND "threadId" = ${threadId}
            AND "type" = 'TURN_RESOLVED' AND "position" < l."position"), l."position") AS "first",
          (SELECT MIN("position") FROM "Ledger" WHERE "mindId" = ${mindId} AND "threadId" = ${threadId}
            AND "position" > l."position") AS "next"
        FROM "Ledger" l WHERE l."mindId" = ${mindId} AND l."id" = ${id}`,
  );
  return { first: span?.first ?? 0, next: span?.next ?? NO_UPPER_BOUND };
}

/** Removes the words of the turns that belong to a ledger, and what its cards quote of them. Returns those cards. */
export async function eraseRequestsOf(scope: Scope, ledger: Ledger): Promise<Approval[]> {
  const { db, mindId } = scope;
  const { first, next } = await spanOf(scope, ledger);
  const inSpan = sql`"mindId" = ${mindId} AND "threadId" = ${ledger.threadId} AND "position" >= ${first} AND "position" < ${next}`;
  await db.$executeRaw`
    DELETE FROM "Turn" WHERE "mindId" = ${mindId} AND "position" IN (
      SELECT "position" FROM "Event"
      WHERE ${inSpan} AND "type" = 'TURN_RESOLVED' AND COALESCE("ledgerId", ${ledger.id}) = ${ledger.id})`;

  const cards: Approval[] = [];
  for (const { id } of await select<Pick<Row<'Approval'>, 'id'>>(
    scope,
    sql`SELECT "id" FROM "Approval" WHERE ${inSpan}`,
  )) {
    for (const card of (await findApprovals(scope, [id])).values()) {
      const warnings = card.purpose.warnings.filter((warning) => !warning.includes('“'));
      await updateApproval(scope, {
        ...card,
        purpose: { ...card.purpose, task: null, request: null, warnings },
      });
      cards.push(card);
    }
  }
  return cards;
}

/** For turns that offered another conversation's work. Their own messages stay. */
export async function eraseOffers(scope: Scope, positions: readonly number[]): Promise<void> {
  await scope.db.$executeRaw`
    UPDATE "Turn" SET "nextAction" = NULL, "question" = NULL
    WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`;
}

/** Also in those that the commit has yet to store. */
export async function renameTaskInEvents(tx: Transaction, worklog: Worklog, name: string) {
  for (const [index, event] of tx.events.entries()) tx.events[index] = withTaskName(event, worklog.id, name);
  await renameStoredTask(tx, worklog, name);
}

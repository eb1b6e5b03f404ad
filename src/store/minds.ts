import { randomInt } from 'node:crypto';
import type { Mind } from '../domain/access.ts';
import { type Bookmark, STAMP_RANGE } from '../domain/activity/cursor.ts';
import type { Client, Scope } from './database.ts';
import { select, sql, withNumbers } from './rows.ts';

const MIND = { id: true, name: true, stamp: true } as const;

export const newStamp = () => randomInt(STAMP_RANGE);

export async function findMind(db: Client, name: string): Promise<Mind | null> {
  const row = await db.mind.findUnique({ where: { name }, select: MIND });
  return row && withNumbers(row);
}

export const hasMinds = async (db: Client) => (await db.mind.findFirst({ select: { id: true } })) !== null;

/** `created` is true for exactly one of several processes that race to make the same mind. */
export async function ensureMind(
  db: Client,
  name: string,
  now: number,
): Promise<{ mind: Mind; created: boolean }> {
  const stamp = newStamp();
  const inserted = await db.$executeRaw`
    INSERT INTO "Mind" ("name", "stamp", "lastPosition", "lastStamp", "lastAt", "createdAt")
    VALUES (${name}, ${stamp}, 0, ${stamp}, 0, ${now}) ON CONFLICT ("name") DO NOTHING`;
  return {
    mind: withNumbers(await db.mind.findUniqueOrThrow({ where: { name }, select: MIND })),
    created: inserted > 0,
  };
}

export async function headOf(scope: Scope): Promise<Bookmark> {
  const [head] = await select<Bookmark>(
    scope,
    sql`SELECT "lastPosition" AS "position", "lastStamp" AS "stamp" FROM "Mind" WHERE "id" = ${scope.mindId}`,
  );
  if (!head) throw new Error(`Mind ${scope.mindId} does not exist.`);
  return head;
}

/** The place that the mind's oldest event follows: its very start, or the last event that was pruned. */
export async function historyStartOf(scope: Scope): Promise<Bookmark> {
  const [start] = await select<Bookmark>(
    scope,
    sql`SELECT "prunedPosition" AS "position", COALESCE("prunedStamp", "stamp") AS "stamp"
        FROM "Mind" WHERE "id" = ${scope.mindId}`,
  );
  if (!start) throw new Error(`Mind ${scope.mindId} does not exist.`);
  return start;
}

/** The latest time that the mind is known to have reached. */
export async function storedTimeOf({ db, mindId }: Scope): Promise<number> {
  const { lastAt } = await db.mind.findUniqueOrThrow({ where: { id: mindId }, select: { lastAt: true } });
  return Number(lastAt);
}

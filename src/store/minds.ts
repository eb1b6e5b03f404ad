import type { Mind, Role } from '../domain/access.ts';
import type { Place } from '../domain/activity/cursor.ts';
import type { Client, Scope } from './database.ts';
import { newStamp } from './random.ts';
import { select, sql, withNumbers } from './rows.ts';

export interface ApiKey {
  readonly id: string;
  readonly mind: Mind;
  readonly label: string;
  readonly role: Role;
  readonly createdAt: number;
  readonly revokedAt: number | null;
}

const MIND = { id: true, name: true, stamp: true } as const;
const KEY = {
  id: true,
  label: true,
  role: true,
  createdAt: true,
  revokedAt: true,
  mind: { select: MIND },
} as const;

type KeyRow = Awaited<ReturnType<typeof keyRows>>[number];

const keyRows = (db: Client, where: { hash?: string; id?: string; mind?: { name: string } }) =>
  db.apiKey.findMany({ where, select: KEY, orderBy: [{ mindId: 'asc' }, { createdAt: 'asc' }] });

const toKey = (row: KeyRow): ApiKey => ({
  ...withNumbers(row),
  role: row.role as Role,
  mind: withNumbers(row.mind),
});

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

export async function headOf(scope: Scope): Promise<Place> {
  const [head] = await select<Place>(
    scope,
    sql`SELECT "lastPosition" AS "position", "lastStamp" AS "stamp" FROM "Mind" WHERE "id" = ${scope.mindId}`,
  );
  if (!head) throw new Error(`Mind ${scope.mindId} does not exist.`);
  return head;
}

/** The place that the mind's oldest event follows: its very start, or the last event that was pruned. */
export async function historyStartOf(scope: Scope): Promise<Place> {
  const [start] = await select<Place>(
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

export async function insertKey(db: Client, { mind, ...key }: ApiKey, hash: string): Promise<void> {
  await db.apiKey.create({ data: { ...key, mindId: mind.id, hash } });
}

export async function findKey(db: Client, where: { hash: string } | { id: string }): Promise<ApiKey | null> {
  return (await keyRows(db, where)).map(toKey)[0] ?? null;
}

export async function listKeys(db: Client, mindName: string | null): Promise<ApiKey[]> {
  return (await keyRows(db, mindName === null ? {} : { mind: { name: mindName } })).map(toKey);
}

export async function revokeKey(db: Client, id: string, now: number): Promise<void> {
  await db.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: now } });
}

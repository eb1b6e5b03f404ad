import type { Mind, Role } from '../domain/access.ts';
import type { Client, Scope } from './database.ts';
import { type Row, withNumbers } from './rows.ts';

export interface ApiKey extends Omit<Row<'ApiKey'>, 'hash' | 'role'> {
  readonly mind: Mind;
  readonly role: Role;
}

type KeyName = { hash: string } | { id: string };

async function findKeys(db: Client, where: KeyName | { mind?: { name: string } }): Promise<ApiKey[]> {
  const rows = await db.apiKey.findMany({
    where,
    omit: { hash: true, mindId: true },
    include: { mind: { select: { id: true, name: true, stamp: true } } },
    orderBy: [{ mindId: 'asc' }, { createdAt: 'asc' }],
  });
  return rows.map((row) => ({ ...withNumbers(row), role: row.role as Role, mind: withNumbers(row.mind) }));
}

export const findKey = async (db: Client, name: KeyName) => (await findKeys(db, name))[0] ?? null;

export const listKeys = (db: Client, mindName: string | null) =>
  findKeys(db, mindName === null ? {} : { mind: { name: mindName } });

export async function insertKey(db: Client, { mind, ...key }: ApiKey, hash: string): Promise<void> {
  await db.apiKey.create({ data: { ...key, mindId: mind.id, hash } });
}

/** False if it was revoked already. */
export async function revokeKey({ db }: Scope, id: string, now: number): Promise<boolean> {
  const { count } = await db.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: now } });
  return count > 0;
}

export async function saveLastUse({ db }: Scope, id: string, now: number): Promise<void> {
  await db.apiKey.updateMany({ where: { id }, data: { lastUsedAt: now } });
}

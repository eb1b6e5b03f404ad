import type { Mind, Role } from '../domain/access.ts';
import type { Client, Scope } from './database.ts';
import { type Row, type Sql, select, sql } from './rows.ts';

export interface ApiKey extends Omit<Row<'ApiKey'>, 'hash' | 'role'> {
  readonly mind: Mind;
  readonly role: Role;
}

type KeyRow = Omit<ApiKey, 'mind'> & { mindId: number; name: string; stamp: number };

/** One statement, as most of a hook's requests come too far apart to find their key still trusted. */
async function findKeys(db: Client, where: Sql): Promise<ApiKey[]> {
  const rows = await select<KeyRow>(
    { db },
    sql`SELECT k."id", k."label", k."role", k."createdAt", k."revokedAt", k."expiresAt", k."lastUsedAt",
          k."mindId", m."name", m."stamp"
        FROM "ApiKey" k JOIN "Mind" m ON m."id" = k."mindId" WHERE ${where} ORDER BY k."mindId", k."createdAt"`,
  );
  return rows.map(({ mindId: id, name, stamp, ...key }) => ({ ...key, mind: { id, name, stamp } }));
}

export const findKey = async (db: Client, name: { hash: string } | { id: string }) =>
  (await findKeys(db, 'hash' in name ? sql`k."hash" = ${name.hash}` : sql`k."id" = ${name.id}`))[0] ?? null;

export const listKeys = (db: Client, mindName: string | null) =>
  findKeys(db, mindName === null ? sql`true` : sql`m."name" = ${mindName}`);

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

import { hash, randomBytes } from 'node:crypto';
import type { Mind, Role } from '../domain/access.ts';
import { Refusal } from '../domain/errors.ts';
import { identifier, type Maybe, optionalIdentifier } from '../domain/input.ts';
import type { Client } from '../store/database.ts';
import {
  type ApiKey,
  ensureMind,
  findKey,
  hasMinds,
  insertKey,
  listKeys,
  revokeKey,
} from '../store/minds.ts';
import type { Store } from '../store/store.ts';

export const KEY_PREFIX = 'wl_';

/** A key is 256 random bits, so a fast hash protects it as well as a slow one. */
export const hashOfKey = (secret: string) => hash('sha256', secret);

export interface NewKey {
  readonly mind: string;
  readonly role: Role;
  readonly label?: Maybe<string>;
}

/** For the operator's terminal. Whoever can open the database may call these, so they take no caller. */
export function keyService(store: Store) {
  async function issue(db: Client, mind: Mind, role: Role, label: string | null): Promise<string> {
    const id = randomBytes(6).toString('hex');
    const secret = KEY_PREFIX + randomBytes(32).toString('hex');
    const key = {
      id,
      mind,
      role,
      label: label ?? `${role.toLowerCase()}-${id}`,
      createdAt: store.clock(),
      revokedAt: null,
    };
    await insertKey(db, key, hashOfKey(secret));
    return secret;
  }

  return {
    /** Makes the mind too, if it is new. The key is returned once and stored only as a hash. */
    async create(input: NewKey): Promise<string> {
      const name = identifier('mind', input.mind);
      const label = optionalIdentifier('name', input.label);
      return store.writeUnscoped(async (db) => {
        const { mind } = await ensureMind(db, name, store.clock());
        return issue(db, mind, input.role, label);
      });
    },

    /** On a database with no mind, makes `default` and its first keys. */
    async bootstrap(): Promise<{ agent: string; operator: string } | null> {
      if (await store.readUnscoped(hasMinds)) return null;
      return store.writeUnscoped(async (db) => {
        const { mind, created } = await ensureMind(db, 'default', store.clock());
        if (!created) return null;
        return {
          agent: await issue(db, mind, 'AGENT', 'agent'),
          operator: await issue(db, mind, 'OPERATOR', 'operator'),
        };
      });
    },

    async list(mind: Maybe<string>): Promise<ApiKey[]> {
      const name = optionalIdentifier('mind', mind);
      return store.readUnscoped((db) => listKeys(db, name));
    },

    /** Takes the key's id, or the key itself: after a leak that is what one has at hand. */
    async revoke(idOrKey: string): Promise<ApiKey> {
      const text = idOrKey.trim();
      const where = text.startsWith(KEY_PREFIX) ? { hash: hashOfKey(text) } : { id: text.toLowerCase() };
      const key = await store.readUnscoped((db) => findKey(db, where));
      if (!key) throw new Refusal('NOT_FOUND', 'There is no such key. "worklog key list" shows the ids.');
      await store.writeUnscoped((db) => revokeKey(db, key.id, store.clock()));
      return key;
    },
  };
}

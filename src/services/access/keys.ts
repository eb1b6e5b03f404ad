import { hash, randomBytes } from 'node:crypto';
import type { Caller, Mind, Role } from '../../domain/access.ts';
import { badInput, Refusal } from '../../domain/errors.ts';
import { identifier, type Maybe, optionalIdentifier } from '../../domain/input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { isoTime, quoted } from '../../domain/text.ts';
import type { Client } from '../../store/database.ts';
import { type ApiKey, findKey, insertKey, listKeys, revokeKey, saveLastUse } from '../../store/keys.ts';
import { ensureMind, findMind, hasMinds } from '../../store/minds.ts';
import type { Store } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Environment } from '../environment.ts';

export const KEY_PREFIX = 'wl_';

/** The hash covers the prefix, so no kind of key can pass for another. */
export const LINK_PREFIX = `${KEY_PREFIX}link_`;
const SESSION_PREFIX = `${KEY_PREFIX}session_`;

/** A key's use is stored no more often than this, so that reads do not become writes. */
const LAST_USE_PRECISION_MS = 60_000;

/** A key is 256 random bits, so a fast hash protects it as well as a slow one. */
const hashOfKey = (secret: string) => hash('sha256', secret);

export interface NewKey {
  readonly mind: string;
  readonly role: Role;
  readonly label?: Maybe<string>;
  /** Left out, it lasts until it is revoked. */
  readonly ttlSeconds?: Maybe<number>;
}

export type FirstAccess = { agent: string; operator: string } | { link: string };

function recordChange(tx: Transaction, { id, role, label }: ApiKey, change: string): void {
  const reason = `The ${role.toLowerCase()} key ${id} (${quoted(label)}) was ${change}.`;
  tx.record({ type: 'KEY_CHANGED', actor: 'administrator', reason });
}

/** For the administrator's terminal. Whoever can open the database may call these, so they take no caller. */
export function keyService(store: Store) {
  async function issue(
    db: Client,
    mind: Mind,
    { role, label, ttlSeconds }: Omit<NewKey, 'mind'>,
    prefix = KEY_PREFIX,
  ) {
    const id = randomBytes(6).toString('hex');
    const secret = prefix + randomBytes(32).toString('hex');
    const createdAt = store.clock();
    const key = {
      id,
      mind,
      role,
      label: label ?? `${role.toLowerCase()}-${id}`,
      createdAt,
      expiresAt: ttlSeconds == null ? null : createdAt + ttlSeconds * 1000,
      lastUsedAt: null,
      revokedAt: null,
    };
    await insertKey(db, key, hashOfKey(secret));
    return { key, secret };
  }

  const issueLink = (db: Client, mind: Mind, label: string) =>
    issue(db, mind, { role: 'OPERATOR', label, ttlSeconds: LIMITS.signInLinkSeconds }, LINK_PREFIX);

  async function findLive(secret: string): Promise<ApiKey | null> {
    const key = await store.readUnscoped((db) => findKey(db, { hash: hashOfKey(secret) }));
    return key?.revokedAt === null && store.clock() < (key.expiresAt ?? Number.POSITIVE_INFINITY)
      ? key
      : null;
  }

  return {
    /** Null for a key that is unknown, revoked or expired. */
    findLive,

    /** An operator key for a link. It soon expires, as a link stays in a terminal's and a browser's history. */
    async createSignInLink(mindName: string, label: string): Promise<string> {
      const name = identifier('mind', mindName);
      const mind = await store.readUnscoped((db) => findMind(db, name));
      if (!mind) throw new Refusal('NOT_FOUND', `There is no mind ${quoted(name)}. Name one with --mind.`);
      return store.write(mind.id, async (tx) => {
        const { key, secret } = await issueLink(tx.db, mind, label);
        recordChange(tx, key, 'made for a sign-in link');
        return secret;
      });
    },

    /** Revokes a link's key and gives a session's in its place. Holding the link is the authority for this. */
    async redeemSignInLink(caller: Caller, secret: string): Promise<{ key: string; expiresAt: number }> {
      const spent = new Refusal('UNAUTHENTICATED', 'The sign-in link was used, has expired, or is none.');
      const link = secret.startsWith(LINK_PREFIX) ? await findLive(secret) : null;
      if (link?.mind.id !== caller.mind.id) throw spent;
      return store.write(link.mind.id, async (tx) => {
        if (!(await revokeKey(tx, link.id, store.clock()))) throw spent;
        const session = { role: link.role, label: link.label, ttlSeconds: LIMITS.sessionSeconds };
        const { key, secret: sessionKey } = await issue(tx.db, link.mind, session, SESSION_PREFIX);
        recordChange(tx, key, `made in exchange for the sign-in link ${link.id}`);
        return { key: sessionKey, expiresAt: key.createdAt + session.ttlSeconds * 1000 };
      });
    },

    /** Makes the mind too, if it is new. The key is returned once and stored only as a hash. */
    async create(input: NewKey): Promise<string> {
      const name = identifier('mind', input.mind);
      const label = optionalIdentifier('name', input.label);
      if (input.ttlSeconds === 0)
        throw badInput('A key that expires at once is of no use. Give a time such as 90d.');
      const { mind } = await store.writeUnscoped((db) => ensureMind(db, name, store.clock()));
      return store.write(mind.id, async (tx) => {
        // A new mind starts with an empty feed: its first key of each role is part of setting it up.
        const isSetUp =
          tx.head.position === 0 && (await listKeys(tx.db, name)).every(({ role }) => role !== input.role);
        const { key, secret } = await issue(tx.db, mind, { ...input, label });
        if (!isSetUp)
          recordChange(
            tx,
            key,
            key.expiresAt === null ? 'made' : `made, to expire at ${isoTime(key.expiresAt)}`,
          );
        return secret;
      });
    },

    /** For a run that was started with only an operator's key, which it must not get. */
    async createForRun(tx: Transaction, mind: Mind, label: string) {
      const { key, secret } = await issue(tx.db, mind, {
        role: 'AGENT',
        label,
        ttlSeconds: LIMITS.runKeySeconds,
      });
      recordChange(tx, key, 'made for a run');
      return { id: key.id, secret };
    },

    /** On a database with no mind, makes `default` with its first keys or with only a sign-in link. */
    async bootstrap(access: 'keys' | 'link'): Promise<FirstAccess | null> {
      if (await store.readUnscoped(hasMinds)) return null;
      return store.writeUnscoped(async (db) => {
        const { mind, created } = await ensureMind(db, 'default', store.clock());
        if (!created) return null;
        if (access === 'link') return { link: (await issueLink(db, mind, 'operator')).secret };
        return {
          agent: (await issue(db, mind, { role: 'AGENT', label: 'agent' })).secret,
          operator: (await issue(db, mind, { role: 'OPERATOR', label: 'operator' })).secret,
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
      await store.write(key.mind.id, async (tx) => {
        if (await revokeKey(tx, key.id, store.clock())) recordChange(tx, key, 'revoked');
      });
      return key;
    },
  };
}

export async function endKey(tx: Transaction, id: string, occasion: string): Promise<void> {
  const key = await findKey(tx.db, { id });
  if (key && (await revokeKey(tx, id, tx.now))) recordChange(tx, key, `revoked ${occasion}`);
}

/** Finds who holds a key, refuses one that no longer works, and notes its use. */
export async function useKey({ store, log }: Environment, secret: string): Promise<Caller> {
  const refused = (message: string) => new Refusal('UNAUTHENTICATED', message);
  const key = await store.readUnscoped((db) => findKey(db, { hash: hashOfKey(secret) }));
  const now = store.clock();
  if (!key) throw refused('The key is not known here. Ask the operator for one.');
  if (key.revokedAt !== null) throw refused('The key was revoked. Ask the operator for a new one.');
  if (key.expiresAt !== null && now >= key.expiresAt) {
    throw refused(`The key expired at ${isoTime(key.expiresAt)}. Ask the operator for a new one.`);
  }
  if (Math.abs(now - (key.lastUsedAt ?? 0)) >= LAST_USE_PRECISION_MS) {
    // Not awaited: a call must neither wait for this nor fail with it.
    store
      .write(key.mind.id, (tx) => saveLastUse(tx, key.id, now))
      .catch((error: unknown) => log.debug({ err: error }, "A key's use was not stored"));
  }
  const caller = { mind: key.mind, role: key.role, actor: key.label };
  return secret.startsWith(SESSION_PREFIX) ? { ...caller, sessionId: key.id } : caller;
}

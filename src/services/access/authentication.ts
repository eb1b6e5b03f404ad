import { LRUCache } from 'lru-cache';
import type { Caller } from '../../domain/access.ts';
import { isCallersFault, Refusal, unavailable } from '../../domain/errors.ts';
import type { Maybe } from '../../domain/input.ts';
import { findMind } from '../../store/minds.ts';
import type { Environment } from '../environment.ts';
import { endKey, KEY_PREFIX, LINK_PREFIX, useKey } from './keys.ts';
import type { JwtSettings } from './user-tokens.ts';

/** Together these stay under the five seconds within which a revoked key must stop working. */
const TRUST_MS = 1000;
const RECHECK_MS = 1500;

const unauthenticated = (message: string) => new Refusal('UNAUTHENTICATED', message);

export function authenticationService({ store, log }: Environment, jwt: JwtSettings | null) {
  // A server with no JWT settings never loads the library.
  const verifier =
    jwt && import('./user-tokens.ts').then((tokens) => tokens.userTokenVerifier(jwt, store.clock));
  const recent = new LRUCache<string, Promise<Caller>>({ max: 10_000, ttl: TRUST_MS, ttlResolution: 0 });
  const watched = new Map<string, Set<(refusal: Refusal) => void>>();

  async function callerOfUser(token: string): Promise<Caller> {
    if (!verifier) {
      throw unauthenticated(
        `The token is no mind key ("${KEY_PREFIX}…"), and this server is not set up for JWTs.`,
      );
    }
    const { subject, mindName, role } = await (await verifier)(token);
    const mind = await store.readUnscoped((db) => findMind(db, mindName));
    if (!mind)
      throw unauthenticated('The JWT names a mind that does not exist. Ask the administrator to make it.');
    return { mind, role, actor: subject };
  }

  async function identify(authorization: string, acceptsLink = false): Promise<Caller> {
    const token = /^\s*bearer\s+(\S+)\s*$/i.exec(authorization)?.[1];
    if (!token)
      throw unauthenticated('No key was sent. Send "Authorization: Bearer <mind key or user JWT>".');
    if (token.startsWith(LINK_PREFIX) && !acceptsLink) {
      throw unauthenticated(
        'A sign-in link is no key. Open it in a browser, or exchange it with redeemSignInLink.',
      );
    }
    try {
      return await (token.startsWith(KEY_PREFIX) ? useKey({ store, log }, token) : callerOfUser(token));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      log.error({ err: error }, 'A key could not be checked');
      throw unavailable('The key cannot be checked.', error);
    }
  }

  /** Takes the value of an Authorization header. */
  function authenticate(authorization: Maybe<string>): Promise<Caller> {
    const header = authorization ?? '';
    let caller = recent.get(header);
    if (!caller) {
      caller = identify(header);
      recent.set(header, caller);
      caller.catch(() => recent.delete(header));
    }
    return caller;
  }

  const recheck = setInterval(() => {
    for (const [header, listeners] of watched) {
      authenticate(header).catch((error) => {
        // An outage is no reason to end a stream: no events are delivered during it either.
        if (isCallersFault(error)) for (const listener of [...listeners]) listener(error);
      });
    }
  }, RECHECK_MS).unref();

  return {
    authenticate,

    /** For the one operation that a sign-in link may authorize: its own exchange. */
    authenticateRedeemer: (authorization: Maybe<string>) => identify(authorization ?? '', true),

    /** False if the caller holds no session: others may share a lasting key, and a JWT is its provider's to end. */
    async signOut({ mind, sessionId }: Caller): Promise<boolean> {
      if (sessionId === undefined) return false;
      await store.write(mind.id, (tx) => endKey(tx, sessionId, 'by signing out'));
      recent.clear();
      return true;
    },

    /** Calls back once the credential has been revoked or has expired. Returns a function that stops watching. */
    watch(authorization: Maybe<string>, onLapse: (refusal: Refusal) => void): () => void {
      const header = authorization ?? '';
      const listeners = watched.get(header) ?? new Set();
      watched.set(header, listeners.add(onLapse));
      return () => {
        if (listeners.delete(onLapse) && listeners.size === 0) watched.delete(header);
      };
    },

    close: () => clearInterval(recheck),
  };
}

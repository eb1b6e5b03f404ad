import { batch, signal } from '@preact/signals';
import { messageOf } from '../../client/errors.ts';
import { clientFor, hasCode, withTimeout } from '../api/client.ts';
import { type Caller, identify, Session } from '../api/session.ts';
import { RedeemLinkDocument, SignOutDocument } from '../generated/graphql.ts';
import { forgetKey, sharedKey, shareKey, watchKey } from './shared-key.ts';

const RETRY_MS = 3000;

/** The console's address, also when this is GraphiQL's page. */
export const ROOT = new URL(location.origin + location.pathname.replace(/(?<=\/)graphql\/?$/, ''));

export const caller = signal<Caller | null>(null);
export const isSigningIn = signal(true);
/** Why the last key failed. With a `caller`, that key was a new one, and the sign-in before it still holds. */
export const signInProblem = signal<string | null>(null);

let latestAttempt = 0;

function settle(next: Caller | null, problem: string | null): void {
  latestAttempt++;
  batch(() => {
    caller.value = next;
    signInProblem.value = problem;
    isSigningIn.value = false;
  });
}

export async function signOut(): Promise<void> {
  const key = caller.peek()?.key;
  forgetKey();
  settle(null, null);
  if (!key) return;
  try {
    await clientFor({ url: ROOT, key }).request(SignOutDocument, {}, withTimeout());
  } catch (error) {
    if (hasCode(error, 'UNAUTHENTICATED') || caller.peek()) return;
    signInProblem.value = `This browser has forgotten the key, but the server could not revoke it. ${messageOf(error)}`;
  }
}

/** The server refused a key. Other tabs lose it too, but keep a different one that works. */
export function refuse(key: string, reason: string): void {
  forgetKey(key);
  settle(null, reason);
}

/** A new key is no good. The browser's own sign-in, if it has one, stays and is shown. */
async function decline(reason: string): Promise<void> {
  await followOtherTabs();
  signInProblem.value = reason;
  isSigningIn.value = false;
}

/** A connection that ends the sign-in when the server stops accepting its key. */
export const openSession = (as: Caller) =>
  new Session(as, {
    onSignedOut: (reason) => refuse(as.key, reason),
    onHistoryChanged: () => void connect(as.key),
  });

/** The key in a link from `worklog open` works once, to get a key that lasts some days. */
const isLink = (key: string) => key.startsWith('wl_link_');

async function redeem(key: string): Promise<string> {
  const client = clientFor({ url: ROOT, key });
  return (await client.request(RedeemLinkDocument, { key }, withTimeout())).redeemSignInLink.key;
}

/**
 * Asks who a key is, and keeps trying while the server cannot be reached. `adopt` is given for a key that is not
 * the browser's yet. Resolves to whether the first try signed in.
 */
async function connect(given: string, adopt?: (key: string) => void): Promise<boolean> {
  const attempt = ++latestAttempt;
  let key = given;
  isSigningIn.value = true;
  try {
    if (isLink(key)) key = await redeem(key);
    const accepted = await identify({ url: ROOT, key });
    if (attempt !== latestAttempt) return false;
    adopt?.(key);
    settle(accepted, null);
    return true;
  } catch (error) {
    if (attempt !== latestAttempt) return false;
    if (!hasCode(error, 'UNAUTHENTICATED')) {
      settle(adopt ? caller.peek() : null, messageOf(error));
      const failed = latestAttempt;
      setTimeout(() => failed === latestAttempt && connect(key, adopt), RETRY_MS);
    } else if (adopt) await decline(isLink(key) ? 'This link was used or has expired.' : error.message);
    else refuse(key, error.message);
    return false;
  }
}

/** Takes what people paste: a key alone, a header's value, or the sign-in link. Resolves to whether it signed in. */
export async function signIn(pasted: string, isRemembered = false): Promise<boolean> {
  const key = pasted.trim().replace(/^bearer\s+|^\S*#key=/i, '');
  // A link cannot be opened again, and what it gives expires by itself, so that is always remembered.
  if (/^[!-~]+$/.test(key)) return connect(key, (kept) => shareKey(kept, isRemembered || isLink(key)));
  await decline('A key holds only ASCII letters, digits and punctuation. Copy it again.');
  return false;
}

/** Signs in with the key of a `#key=…` link, which then leaves the address bar and the tab's history. */
function followLink(): Promise<boolean> | undefined {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (key === null) return undefined;
  history.replaceState(null, '', location.pathname + location.search);
  return signIn(key);
}

async function followOtherTabs(): Promise<void> {
  const key = await sharedKey();
  if (key === null) settle(null, signInProblem.peek());
  else if (key !== caller.peek()?.key) await connect(key);
}

/** Resolves once the first attempt has ended, signed in or not. */
export async function startSigningIn(): Promise<void> {
  addEventListener('hashchange', followLink);
  watchKey(followOtherTabs);
  await (followLink() ?? followOtherTabs());
}

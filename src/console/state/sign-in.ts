import { signal } from '@preact/signals';
import { messageOf } from '../../client/errors.ts';
import { clientFor, hasCode, withTimeout } from '../api/client.ts';
import { type Caller, identify } from '../api/session.ts';
import { RedeemLinkDocument, SignOutDocument } from '../generated/graphql.ts';
import { forgetKey, sharedKey, shareKey, watchKey } from './shared-key.ts';

const RETRY_MS = 3000;

/** The console's address, also when this is GraphiQL's page. */
export const ROOT = new URL(location.origin + location.pathname.replace(/(?<=\/)graphql\/?$/, ''));

export const caller = signal<Caller | null>(null);
export const isSigningIn = signal(true);
export const signInProblem = signal<string | null>(null);

let latestAttempt = 0;

function settle(next: Caller | null, problem: string | null): void {
  latestAttempt++;
  caller.value = next;
  signInProblem.value = problem;
  isSigningIn.value = false;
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

/** The key in a link from `worklog open` works once, to get a key that lasts some days. */
const isLink = (key: string) => key.startsWith('wl_link_');

async function redeem(key: string): Promise<string> {
  const client = clientFor({ url: ROOT, key });
  return (await client.request(RedeemLinkDocument, { key }, withTimeout())).redeemSignInLink.key;
}

/** Asks who a key is, and keeps trying while the server cannot be reached. */
export async function connect(given: string, onAccepted?: (key: string) => void): Promise<void> {
  const attempt = ++latestAttempt;
  let key = given;
  isSigningIn.value = true;
  try {
    if (isLink(key)) key = await redeem(key);
    const accepted = await identify({ url: ROOT, key });
    if (attempt !== latestAttempt) return;
    onAccepted?.(key);
    settle(accepted, null);
  } catch (error) {
    if (attempt !== latestAttempt) return;
    if (hasCode(error, 'UNAUTHENTICATED')) {
      return refuse(key, isLink(key) ? 'This link was used or has expired.' : error.message);
    }
    settle(null, messageOf(error));
    const failed = latestAttempt;
    setTimeout(() => failed === latestAttempt && connect(key, onAccepted), RETRY_MS);
  }
}

/** The key in what people paste: a key alone, a header's value, or the sign-in link. */
export const keyIn = (pasted: string) => pasted.trim().replace(/^bearer\s+|^\S*#key=/i, '');

export async function signIn(pasted: string, isRemembered = false): Promise<void> {
  const key = keyIn(pasted);
  // A link cannot be opened again, and what it gives expires by itself, so that is always remembered.
  if (/^[!-~]+$/.test(key)) await connect(key, (kept) => shareKey(kept, isRemembered || isLink(key)));
  else settle(null, 'A key holds only ASCII letters, digits and punctuation. Copy it again.');
}

/** Signs in with the key of a `#key=…` link, which then leaves the address bar and the tab's history. */
function followLink(): Promise<void> | undefined {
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
export function startSigningIn(): Promise<void> {
  addEventListener('hashchange', followLink);
  watchKey(followOtherTabs);
  return followLink() ?? followOtherTabs();
}

import { signal } from '@preact/signals';
import { messageOf } from '../../client/errors.ts';
import { hasCode } from '../api/client.ts';
import { type Caller, identify } from '../api/session.ts';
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

export function signOut(): void {
  forgetKey();
  settle(null, null);
}

/** The server refused a key. Other tabs lose it too, but keep a different one that works. */
export function refuse(key: string, reason: string): void {
  forgetKey(key);
  settle(null, reason);
}

/** Asks who a key is, and keeps trying while the server cannot be reached. */
export async function connect(key: string, onAccepted?: () => void): Promise<void> {
  const attempt = ++latestAttempt;
  isSigningIn.value = true;
  try {
    const accepted = await identify({ url: ROOT, key });
    if (attempt !== latestAttempt) return;
    onAccepted?.();
    settle(accepted, null);
  } catch (error) {
    if (attempt !== latestAttempt) return;
    if (hasCode(error, 'UNAUTHENTICATED')) return refuse(key, error.message);
    settle(null, messageOf(error));
    const failed = latestAttempt;
    setTimeout(() => failed === latestAttempt && connect(key, onAccepted), RETRY_MS);
  }
}

/** The key in what people paste: a key alone, a header's value, or the sign-in link. */
export const keyIn = (pasted: string) => pasted.trim().replace(/^bearer\s+|^\S*#key=/i, '');

export async function signIn(pasted: string, isRemembered = false): Promise<void> {
  const key = keyIn(pasted);
  if (/^[!-~]+$/.test(key)) await connect(key, () => shareKey(key, isRemembered));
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

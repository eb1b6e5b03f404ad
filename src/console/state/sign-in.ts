import { signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { hasCode, messageOf } from '../api/api-error.ts';
import { Session } from '../api/session.ts';

const STORED_KEY = 'worklog-ledger:key';
const RETRY_MS = 3000;

export const current = signal<Session | null>(null);
export const isSigningIn = signal(false);
export const signInProblem = signal<string | null>(null);

let latestAttempt = 0;

const storedKey = () => sessionStorage.getItem(STORED_KEY) ?? localStorage.getItem(STORED_KEY);

function replaceSession(session: Session | null, problem: string | null): void {
  current.peek()?.close();
  current.value = session;
  signInProblem.value = problem;
  isSigningIn.value = false;
}

/** Forgets the key of this tab. One that another tab asked to keep stays, unless it is the same. */
export function signOut(reason: string | null = null): void {
  if (localStorage.getItem(STORED_KEY) === storedKey()) localStorage.removeItem(STORED_KEY);
  sessionStorage.removeItem(STORED_KEY);
  latestAttempt++;
  replaceSession(null, reason);
}

/** Opens a session with a key, and keeps trying while the server cannot be reached. */
async function connect(key: string): Promise<void> {
  const attempt = ++latestAttempt;
  sessionStorage.setItem(STORED_KEY, key);
  isSigningIn.value = true;
  try {
    const session = await Session.open(
      { url: new URL('graphql', location.href), key },
      { onSignedOut: signOut, onHistoryChanged: () => void connect(key) },
    );
    if (attempt === latestAttempt) replaceSession(session, null);
    else session.close();
  } catch (error) {
    if (attempt !== latestAttempt) return;
    if (hasCode(error, 'UNAUTHENTICATED')) return signOut(error.message);
    replaceSession(null, messageOf(error));
    setTimeout(() => attempt === latestAttempt && connect(key), RETRY_MS);
  }
}

/** Takes a key as people paste it: alone, as a header's value, or inside the sign-in link. */
export function signIn(pasted: string, isRemembered: boolean): void {
  const key = pasted.trim().replace(/^bearer\s+|^\S*#key=/i, '');
  if (!/^[!-~]+$/.test(key)) {
    signOut('A key holds only ASCII letters, digits and punctuation. Copy it again.');
    return;
  }
  if (isRemembered) localStorage.setItem(STORED_KEY, key);
  void connect(key);
}

/** Signs in with the key of a `#key=…` link, which then leaves the address bar and the tab's history. */
function takeLinkedKey(): boolean {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (key === null) return false;
  history.replaceState(null, '', location.pathname + location.search);
  signIn(key, false);
  return true;
}

export function startSigningIn(): void {
  addEventListener('hashchange', takeLinkedKey);
  addEventListener('offline', () => current.peek()?.socket.drop());
  const key = storedKey();
  if (!takeLinkedKey() && key) void connect(key);
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('This component is shown only while signed in.');
  return session;
}

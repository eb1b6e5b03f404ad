// One key for all the tabs of a browser, the console's and GraphiQL's.
//
// A key that is not to be remembered never goes to local storage. Each tab holds it in session storage, and
// passes it to new tabs over a channel. Local storage holds only the id of the current sign-in, so a tab that
// was closed or asleep during a sign-out finds that its copy is void.

const KEY = 'worklog-ledger:key';
const SIGN_IN = 'worklog-ledger:sign-in';
const ANSWER_WITHIN_MS = 500;

type Message = 'ask' | { readonly id: string; readonly key: string };

const channel = new BroadcastChannel(SIGN_IN);
const send = (message: Message) => channel.postMessage(message);

function hold(id: string, key: string): void {
  sessionStorage.setItem(SIGN_IN, id);
  sessionStorage.setItem(KEY, key);
}

function heldKey(): string | null {
  if (sessionStorage.getItem(SIGN_IN) !== localStorage.getItem(SIGN_IN)) {
    for (const name of [SIGN_IN, KEY]) sessionStorage.removeItem(name);
  }
  return localStorage.getItem(KEY) ?? (sessionStorage.getItem(SIGN_IN) && sessionStorage.getItem(KEY));
}

/** The browser's key. If only other tabs hold it, they are asked. */
export async function sharedKey(): Promise<string | null> {
  if (heldKey() === null && localStorage.getItem(SIGN_IN) !== null) {
    await new Promise((resolve) => {
      channel.addEventListener('message', ({ data }) => data !== 'ask' && resolve(null), {
        signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      });
      setTimeout(resolve, ANSWER_WITHIN_MS);
      send('ask');
    });
  }
  return heldKey();
}

/** Replaces the browser's key. The same key again stays remembered, if it was. */
export function shareKey(key: string, isRemembered: boolean): void {
  const isNew = key !== heldKey();
  if (isNew) {
    const id = String(Math.random());
    hold(id, key);
    localStorage.setItem(SIGN_IN, id);
  }
  if (isRemembered) localStorage.setItem(KEY, key);
  else if (isNew) localStorage.removeItem(KEY);
}

/** Ends the sign-in in every tab. Given a key, it does so only if that is still the browser's. */
export function forgetKey(only?: string): void {
  if (only !== undefined && only !== heldKey()) return;
  for (const storage of [localStorage, sessionStorage]) {
    for (const name of [KEY, SIGN_IN]) storage.removeItem(name);
  }
}

/** Answers other tabs, and calls back whenever one of them may have changed the key. */
export function watchKey(onChange: () => void): void {
  channel.addEventListener('message', ({ data }: MessageEvent<Message>) => {
    const [id, key] = [localStorage.getItem(SIGN_IN), heldKey()];
    if (data === 'ask') {
      if (id && key) send({ id, key });
    } else if (data.id === id && key === null) {
      hold(id, data.key);
      onChange();
    }
  });
  addEventListener('storage', ({ key }) => [SIGN_IN, KEY, null].includes(key) && onChange());
  addEventListener('pageshow', ({ persisted }) => persisted && onChange());
}

import { useEffect, useState } from 'preact/hooks';
import { onSubmitOf, Snippet } from '../components/controls.tsx';
import { Problem } from '../components/notices.tsx';
import logo from '../icon.svg';
import { openCommand, PLAIN_OPEN, readCommands } from '../state/commands.ts';
import { isSigningIn, signIn, signInProblem } from '../state/sign-in.ts';

function LinkHint() {
  useEffect(() => void readCommands(), []);
  return (
    <>
      <p class="hint">For a link that signs you in, run this on the server’s machine:</p>
      <Snippet text={openCommand.value} />
      {openCommand.value === PLAIN_OPEN && (
        <p class="hint">
          If you started the server yourself, run it in the same folder, with the same <code>WORKLOG_</code>{' '}
          variables. In a clone or a project, put <code>npx</code> first.
        </p>
      )}
    </>
  );
}

/** Over the console, when a link fails in a browser that is signed in already. */
export const DeclinedKey = () =>
  signInProblem.value ? (
    <p class="disconnected" role="alert">
      {signInProblem.value} You are still signed in as before.{' '}
      <button type="button" onClick={() => (signInProblem.value = null)}>
        Dismiss
      </button>
    </p>
  ) : null;

export function SignIn() {
  const [isRemembered, setIsRemembered] = useState(false);
  if (isSigningIn.value && !signInProblem.value) return <p class="loading">Signing in…</p>;
  return (
    <main class="sign-in">
      <form class="panel" onSubmit={onSubmitOf('key', (key) => signIn(key, isRemembered))}>
        <img src={logo} alt="" width="40" height="40" />
        <h1>Sign in to Worklog Ledger</h1>
        <label>
          Key or token
          <input name="key" type="password" required autocomplete="current-password" autofocus />
        </label>
        <label class="check">
          <input
            type="checkbox"
            checked={isRemembered}
            onChange={(event) => setIsRemembered(event.currentTarget.checked)}
          />
          Stay signed in on this device
        </label>
        <Problem message={signInProblem.value} />
        <button type="submit" class="primary">
          Sign in
        </button>
        <LinkHint />
      </form>
    </main>
  );
}

import { useEffect, useState } from 'preact/hooks';
import { onSubmitOf, Snippet } from '../components/controls.tsx';
import { Problem } from '../components/notices.tsx';
import logo from '../icon.svg';
import { openCommand, readCommands } from '../state/commands.ts';
import { isSigningIn, signIn, signInProblem } from '../state/sign-in.ts';

function LinkHint() {
  useEffect(() => void readCommands(), []);
  return openCommand.value ? (
    <>
      <p class="hint">For a link that signs you in, run this on the server’s machine:</p>
      <Snippet text={openCommand.value} />
    </>
  ) : (
    <p class="hint">
      For a link that signs you in, run the command that the server printed when it started, or that{' '}
      <code>init</code> printed.
    </p>
  );
}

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

import { useState } from 'preact/hooks';
import { onSubmitOf, Snippet } from '../components/controls.tsx';
import { Problem } from '../components/notices.tsx';
import logo from '../icon.svg';
import { commands } from '../state/commands.ts';
import { isSigningIn, signIn, signInProblem } from '../state/sign-in.ts';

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
        <p class="hint">The server prints a key at its first start. To make another:</p>
        <Snippet text={`${commands.value.worklog} key create --mind default --role operator`} />
      </form>
    </main>
  );
}

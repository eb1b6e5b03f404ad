import { render } from 'preact';
import { current, SessionContext, startSigningIn } from './state/sign-in.ts';
import { Shell } from './views/shell.tsx';
import { SignIn } from './views/sign-in.tsx';

function Console() {
  const session = current.value;
  if (!session) return <SignIn />;
  return (
    // The key drops all that was read when another session takes over.
    <SessionContext key={session} value={session}>
      <Shell />
    </SessionContext>
  );
}

startSigningIn();
render(<Console />, document.body);

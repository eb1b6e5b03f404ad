import { render } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { type Caller, Session } from './api/session.ts';
import { readCommands } from './state/commands.ts';
import { SessionContext } from './state/requests.ts';
import { caller, connect, refuse, startSigningIn } from './state/sign-in.ts';
import { Shell } from './views/shell.tsx';
import { SignIn } from './views/sign-in.tsx';

function SignedIn({ as }: { as: Caller }) {
  const session = useMemo(
    () =>
      new Session(as, {
        onSignedOut: (reason) => refuse(as.key, reason),
        onHistoryChanged: () => void connect(as.key),
      }),
    [],
  );
  useEffect(() => {
    void readCommands(as.key);
    const reconnect = () => session.reconnect();
    addEventListener('offline', reconnect);
    return () => {
      removeEventListener('offline', reconnect);
      session.close();
    };
  }, []);
  return (
    <SessionContext value={session}>
      <Shell />
    </SessionContext>
  );
}

/** The `key` drops all that was read when another caller takes over. */
const Console = () => (caller.value ? <SignedIn key={caller.value} as={caller.value} /> : <SignIn />);

void startSigningIn();
render(<Console />, document.body);

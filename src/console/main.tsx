import { render } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Caller } from './api/session.ts';
import { readCommands } from './state/commands.ts';
import { SessionContext } from './state/requests.ts';
import { caller, openSession, startSigningIn } from './state/sign-in.ts';
import { Shell } from './views/shell.tsx';
import { DeclinedKey, SignIn } from './views/sign-in.tsx';

function SignedIn({ as }: { as: Caller }) {
  const session = useMemo(() => openSession(as), []);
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
      <DeclinedKey />
    </SessionContext>
  );
}

/** The `key` drops all that was read when another caller takes over. */
const Console = () => (caller.value ? <SignedIn key={caller.value} as={caller.value} /> : <SignIn />);

void startSigningIn();
render(<Console />, document.body);

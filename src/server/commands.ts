import type { IncomingMessage } from 'node:http';
import type { Services } from '../services/services.ts';

/** Shell words for the console's hints: how the CLI is started here, and the line that prints a sign-in link. */
export interface Commands {
  readonly worklog: string;
  /** Null if the caller may not see it. */
  readonly open: string | null;
}

const PLAIN_OPEN = 'worklog open';
const LOOPBACK = /^(?:(?:::ffff:)?127\.0\.0\.1|::1|\[::1\]|localhost)(?::\d+)?$/;

/** The commands may hold this machine's paths, so only an operator on this machine is told those. */
export async function commandsFor(
  { socket, headers }: IncomingMessage,
  { authentication }: Services,
  own: Commands | undefined,
): Promise<Commands> {
  const isProxied = ['forwarded', 'x-forwarded-for', 'x-real-ip', 'via'].some((name) => name in headers);
  const isLocal =
    !isProxied && [socket.remoteAddress, headers.host].every((address) => LOOPBACK.test(address ?? ''));
  const caller = isLocal ? await authentication.authenticate(headers.authorization).catch(() => null) : null;
  if (own && caller?.role === 'OPERATOR') return own;
  return { worklog: 'worklog', open: own?.open === PLAIN_OPEN ? PLAIN_OPEN : null };
}

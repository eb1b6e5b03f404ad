import type { Logger } from 'pino';
import type { Refusal } from '../domain/errors.ts';
import type { Store } from '../store/store.ts';

/** What every service is built from. */
export interface Environment {
  readonly store: Store;
  readonly log: Logger;
}

const logged = new WeakSet<object>();

/** The caller is told only to retry, so the operator is told why. One failed commit refuses many writes. */
export function logOutage(log: Logger, { cause, message }: Refusal): void {
  if (!(cause instanceof Error) || logged.has(cause)) return;
  logged.add(cause);
  log.warn({ err: cause }, message);
}

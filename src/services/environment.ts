import type { Logger } from 'pino';
import type { Store } from '../store/store.ts';

/** What every service is built from. */
export interface Environment {
  readonly store: Store;
  readonly log: Logger;
}

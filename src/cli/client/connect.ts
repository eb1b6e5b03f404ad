import { WorklogClient } from '../../client/client.ts';
import type { ClientOptions } from '../../client/options.ts';

/** Retries for less long than the library does, as a person is waiting. */
export const connect = (options: ClientOptions = {}) => new WorklogClient({ retryForMs: 2000, ...options });

export { type LedgerOptions, withLedger } from './ai-sdk/with-ledger.ts';
export { WorklogClient } from './client.ts';
export { WorklogError, type WorklogErrorCode } from './errors.ts';
export type { ClientOptions } from './options.ts';
export type * from './types.ts';

import type { ConflictReason, ErrorCode, RefusalDetails } from '../domain/errors.ts';

/** The server's codes, plus UNREACHABLE for no answer and INTERNAL_SERVER_ERROR for a server fault. */
export type WorklogErrorCode =
  ErrorCode | 'GRAPHQL_PARSE_FAILED' | 'GRAPHQL_VALIDATION_FAILED' | 'UNREACHABLE' | 'INTERNAL_SERVER_ERROR';

export class WorklogError extends Error {
  override readonly name = 'WorklogError';
  readonly code: WorklogErrorCode;
  readonly hint: string | undefined;
  /** The name of the limit that was passed. */
  readonly limit: string | undefined;
  /** The input field that was refused. */
  readonly field: string | undefined;
  /** The agent that holds a claim, when that caused a CONFLICT. */
  readonly holder: string | undefined;
  /** Why it is a CONFLICT. */
  readonly reason: ConflictReason | undefined;
  /** When the holder's claim ends. */
  readonly expiresAt: string | undefined;
  /** The same call may succeed later. */
  readonly retryable: boolean;

  constructor(code: WorklogErrorCode, message: string, details: RefusalDetails & { cause?: unknown } = {}) {
    super(message, 'cause' in details ? { cause: details.cause } : {});
    this.code = code;
    this.hint = details.hint;
    this.limit = details.limit;
    this.field = details.field;
    this.holder = details.holder;
    this.reason = details.reason;
    this.expiresAt = details.expiresAt;
    this.retryable = details.retryable ?? (code === 'UNREACHABLE' || code === 'UNAVAILABLE');
  }
}

export const isRetryable = (error: unknown): error is WorklogError =>
  error instanceof WorklogError && error.retryable;

/** The server is down, busy or broken, as opposed to refusing what was sent. */
export const isOutage = (error: unknown): error is WorklogError =>
  error instanceof WorklogError && (error.retryable || error.code === 'INTERNAL_SERVER_ERROR');

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Exponential backoff. The jitter keeps the clients of a restarted server from all coming back at once. */
export const backoff = (firstMs: number, longestMs: number) => (failures: number) =>
  Math.min(firstMs * 2 ** failures, longestMs) * (0.5 + Math.random() / 2);

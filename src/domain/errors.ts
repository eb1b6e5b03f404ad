export type ErrorCode =
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'BAD_USER_INPUT'
  | 'TASK_NOT_FOUND'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'LIMIT_EXCEEDED'
  | 'CURSOR_EXPIRED'
  | 'UNAVAILABLE';

/** Why a call is a CONFLICT. */
export type ConflictReason =
  | 'HELD'
  | 'MOVED'
  | 'RELEASED'
  | 'CLOSED'
  | 'DELETED'
  | 'KEY_REUSED'
  | 'STALE_VERSION'
  | 'NOT_PENDING'
  | 'DENIED';

export interface RefusalDetails {
  /** The input field at fault, as GraphQL spells it. The message starts with it. */
  readonly field?: string;
  readonly hint?: string;
  /** The agent whose claim is in the way. */
  readonly holder?: string;
  readonly reason?: ConflictReason;
  /** When the holder's claim ends, in RFC 3339 form. */
  readonly expiresAt?: string;
  /** The name of the limit that was passed. */
  readonly limit?: string;
  /** The same call may succeed later. */
  readonly retryable?: boolean;
}

/** An error that the caller may see. Every other error is logged and masked. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: ErrorCode;
  readonly details: RefusalDetails;

  constructor(code: ErrorCode, message: string, details: RefusalDetails = {}, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.details = details;
  }

  /** The message and details for an interface that spells its fields another way. */
  withFieldSpelled(spell: (field: string) => string): RefusalDetails & { message: string } {
    const { message, details } = this;
    if (details.field === undefined) return { message, ...details };
    const field = spell(details.field);
    return { message: field + message.slice(details.field.length), ...details, field };
  }
}

/** `problem` goes on from the field's name: "is blank. Send some text." */
export const fieldRefusal = (code: ErrorCode, field: string, problem: string, details?: RefusalDetails) =>
  new Refusal(code, `${field} ${problem}`, { ...details, field });

export const badField = (field: string, problem: string) => fieldRefusal('BAD_USER_INPUT', field, problem);

export const fieldOverLimit = (field: string, limit: string, problem: string) =>
  fieldRefusal('LIMIT_EXCEEDED', field, problem, { limit });

export const badInput = (message: string) => new Refusal('BAD_USER_INPUT', message);

export const limitExceeded = (limit: string, message: string) =>
  new Refusal('LIMIT_EXCEEDED', message, { limit });

export const unavailable = (what: string, cause?: unknown) =>
  new Refusal('UNAVAILABLE', `${what} It is safe to retry.`, { retryable: true }, { cause });

/** Whether the caller is at fault, as opposed to the server being broken or busy. */
export const isCallersFault = (error: unknown) => error instanceof Refusal && !error.details.retryable;

import type { GraphQLFormattedError } from 'graphql';
import type { ErrorCode } from '../../domain/errors.ts';

export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly code: unknown;
  readonly limit: unknown;
  readonly isRetryable: boolean;

  constructor({ message, extensions }: GraphQLFormattedError) {
    super(message);
    this.code = extensions?.code;
    this.limit = extensions?.limit;
    this.isRetryable = extensions?.retryable === true;
  }
}

/** An error in a nested ledger is ignored, so the feed or worklog around it still shows. */
const isBrokenMention = ({ path = [], extensions }: GraphQLFormattedError) =>
  path.length > 1 && path.at(-1) === 'ledger' && extensions?.code === 'INTERNAL_SERVER_ERROR';

/** The first error that makes a response unusable. */
export function failureIn(errors: readonly GraphQLFormattedError[] = []): ApiError | undefined {
  const error = errors.find((candidate) => !isBrokenMention(candidate));
  return error && new ApiError(error);
}

export const hasCode = (error: unknown, code: ErrorCode): error is ApiError =>
  error instanceof ApiError && error.code === code;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

import type { GraphQLFormattedError } from 'graphql';
import type { ErrorCode } from '../../domain/errors.ts';

export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly code: unknown;
  readonly limit: unknown;

  constructor({ message, extensions }: GraphQLFormattedError) {
    super(message);
    this.code = extensions?.code;
    this.limit = extensions?.limit;
  }
}

export const hasCode = (error: unknown, code: ErrorCode): error is ApiError =>
  error instanceof ApiError && error.code === code;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

import { type ExecutionResult, GraphQLError } from 'graphql';
import type { Logger } from 'pino';
import { Refusal } from '../../domain/errors.ts';
import { logOutage } from '../../services/environment.ts';

const LONGEST_MESSAGE = 1200;

interface HttpDetails {
  readonly status: number;
  /** Yoga then answers 200 to clients that accept plain JSON only, as GraphQL over HTTP asks. */
  readonly spec?: boolean;
}

/** `at` is the error that says where in the operation it happened. */
function rewrite(at: GraphQLError | undefined, message: string, extensions: GraphQLError['extensions']) {
  const error = new GraphQLError(message, { path: at?.path, extensions });
  return Object.assign(error, { locations: at?.locations });
}

export const fromRefusal = ({ message, code, details }: Refusal, at?: GraphQLError, http?: HttpDetails) =>
  rewrite(at, message, { code, ...details, ...(http && { http }) });

export const isTooLarge = ({ errors }: ExecutionResult) =>
  errors?.some((error) => error.extensions.limit === 'responseBytes') ?? false;

/** graphql-js quotes the whole of a bad value, and names the cause after it. */
const abridged = (message: string) =>
  message.length > LONGEST_MESSAGE
    ? `${message.slice(0, LONGEST_MESSAGE / 2)} … ${message.slice(-LONGEST_MESSAGE / 2)}`.toWellFormed()
    : message;

export const badRequest = (error: GraphQLError, code = 'BAD_USER_INPUT') =>
  rewrite(error, abridged(error.message), { code, ...error.extensions });

/** What the caller may see of an error. Anything unforeseen is logged and masked. */
export function presented(error: unknown, log: Logger): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  const cause = located?.originalError ?? error;
  if (cause instanceof Refusal) {
    logOutage(log, cause);
    return fromRefusal(cause, located);
  }
  if (located && cause instanceof GraphQLError)
    return located.extensions.code ? located : badRequest(located);
  log.error({ err: cause, path: located?.path }, 'A GraphQL operation failed');
  return rewrite(located, 'Something went wrong in the server. Its log has the cause.', {
    code: 'INTERNAL_SERVER_ERROR',
  });
}

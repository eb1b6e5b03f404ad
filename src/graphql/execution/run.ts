import { type ExecutionArgs, type ExecutionResult, execute, getOperationAST } from 'graphql';
import type { Logger } from 'pino';
import { responseTooLarge } from '../../domain/budget.ts';
import { LIMITS } from '../../domain/limits.ts';
import { fromRefusal, presented } from './errors.ts';

const MOST_ERRORS = 100;
/** Quotes, a colon, a comma, or a number's digits. */
const VALUE_BYTES = 6;

/** About the length of a value's JSON, found without building it. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length + VALUE_BYTES;
  let size = VALUE_BYTES;
  if (Array.isArray(value)) {
    for (const item of value) size += sizeOf(item);
  } else if (typeof value === 'object') {
    for (const key in value) size += key.length + sizeOf((value as Record<string, unknown>)[key]);
  }
  return size;
}

export const isTooLarge = ({ errors }: ExecutionResult) =>
  errors?.some((error) => error.extensions.limit === 'responseBytes') ?? false;

/** Executes an admitted operation. The result is fit to send: within the size limit, with nothing internal. */
export async function run(args: ExecutionArgs, log: Logger): Promise<ExecutionResult> {
  const executed = await execute(args);
  const result = executed.errors
    ? { ...executed, errors: executed.errors.slice(0, MOST_ERRORS).map((error) => presented(error, log)) }
    : executed;
  if (!isTooLarge(result) && sizeOf(result.data) <= LIMITS.responseBytes) return result;

  const error = fromRefusal(responseTooLarge());
  if (getOperationAST(args.document, args.operationName)?.operation === 'mutation') {
    error.message = `The write was stored, but its result cannot be sent. ${error.message}`;
  }
  return { data: null, errors: [error] };
}

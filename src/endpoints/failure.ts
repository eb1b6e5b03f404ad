import type { Logger } from 'pino';
import { z } from 'zod';
import { type ErrorCode, Refusal } from '../domain/errors.ts';
import { UNREGISTERED } from '../domain/worklog/task-id.ts';
import { HttpRefusal } from '../http/response.ts';
import { logOutage } from '../services/environment.ts';

const STATUSES: Record<ErrorCode, number> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  BAD_USER_INPUT: 400,
  TASK_NOT_FOUND: 404,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 400,
  CURSOR_EXPIRED: 410,
  UNAVAILABLE: 503,
};
const BODY_LIMITS = new Set(['contentBytes', 'requestBytes']);

const snakeCase = (field: string) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export const FailureView = z.object({
  error: z.string().describe('The code, in lower case, such as "task_not_found".'),
  message: z.string().describe('The cause and the remedy.'),
  field: z.string().optional().describe('The input field at fault.'),
  holder: z.string().optional().describe('The agent that holds the claim.'),
  reason: z.string().optional().describe('Why it is a conflict, such as "held" or "moved".'),
  expires_at: z.number().optional().describe("When the holder's claim ends, in epoch seconds."),
  hint: z.string().optional(),
  limit: z.string().optional().describe('The name of the limit that was passed.'),
  retryable: z.boolean().optional().describe('The same call may succeed later.'),
});

export interface Failure {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: z.output<typeof FailureView>;
}

function statusOf({ code, details }: Refusal): number {
  if (code === 'LIMIT_EXCEEDED' && details.retryable) return 429;
  return BODY_LIMITS.has(details.limit ?? '') ? 413 : STATUSES[code];
}

export function refused(refusal: Refusal): Failure {
  const { code, details } = refusal;
  const { reason, expiresAt, ...spelled } = refusal.withFieldSpelled(snakeCase);
  const body = {
    error: code.toLowerCase(),
    ...spelled,
    ...(spelled.hint === UNREGISTERED.graphql && {
      message: spelled.message.replace(UNREGISTERED.graphql, UNREGISTERED.elsewhere),
      hint: UNREGISTERED.elsewhere,
    }),
    ...(reason && { reason: reason.toLowerCase() }),
    ...(expiresAt && { expires_at: Math.floor(Date.parse(expiresAt) / 1000) }),
  };
  if (refusal instanceof HttpRefusal) return { status: refusal.status, headers: refusal.headers, body };
  const headers = {
    ...(details.retryable && { 'Retry-After': '1' }),
    ...(code === 'UNAUTHENTICATED' && { 'WWW-Authenticate': 'Bearer' }),
  };
  return { status: statusOf(refusal), headers, body };
}

/** What the caller is told. The log gets the error alone: a request's URL can hold a key and content. */
export function failureOf(error: unknown, log: Logger): Failure {
  if (error instanceof Refusal) {
    logOutage(log, error);
    return refused(error);
  }
  log.error({ err: error }, 'A request failed');
  const body = { error: 'internal_server_error', message: 'The server failed. Its log has the cause.' };
  return { status: 500, headers: {}, body };
}

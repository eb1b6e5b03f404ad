import { badField, fieldOverLimit, fieldRefusal, Refusal } from '../errors.ts';
import type { Maybe } from '../input.ts';
import { LIMITS } from '../limits.ts';
import { isoTime, quoted } from '../text.ts';
import type { Worklog } from './worklog.ts';

/** A lease on a worklog. Its generation is a fencing token: it grows each time the claim is taken. */
export interface Claim {
  readonly agent: string;
  readonly generation: number;
  readonly expiresAt: number;
}

export type ClaimAction =
  | { readonly type: 'TAKE' | 'TAKE_OVER'; readonly agent: string; readonly ttlMs: number }
  | { readonly type: 'RELEASE' };

export function claimTtlMs(ttlSeconds: Maybe<number>): number {
  const seconds = ttlSeconds ?? LIMITS.defaultClaimSeconds;
  if (!Number.isInteger(seconds) || seconds < 1) {
    throw badField('ttlSeconds', `is ${seconds}. Send a positive whole number.`);
  }
  if (seconds > LIMITS.claimSeconds) {
    const problem = `is ${seconds}; the limit is ${LIMITS.claimSeconds}. Writes renew a claim, so it can be short.`;
    throw fieldOverLimit('ttlSeconds', 'claimSeconds', problem);
  }
  return seconds * 1000;
}

/** The claim that was last taken and not released. It may have expired. */
export function lastClaim({ claimAgent, claimGeneration, claimExpiresAt }: Worklog): Claim | null {
  if (claimAgent === null || claimExpiresAt === null) return null;
  return { agent: claimAgent, generation: claimGeneration, expiresAt: claimExpiresAt };
}

export function liveClaim(worklog: Worklog, now: number): Claim | null {
  const claim = lastClaim(worklog);
  return claim && claim.expiresAt > now ? claim : null;
}

/** The holder's own call renews its claim, so it is safe to retry. */
export function taken(
  worklog: Worklog,
  action: Exclude<ClaimAction, { type: 'RELEASE' }>,
  now: number,
): Worklog {
  const { taskId, status, claimGeneration } = worklog;
  if (status !== 'ACTIVE') {
    throw new Refusal(
      'CONFLICT',
      `The worklog "${taskId}" is ${status.toLowerCase()}. Reopen it to claim it.`,
    );
  }
  const held = action.type === 'TAKE' ? liveClaim(worklog, now) : null;
  if (held && held.agent !== action.agent) {
    throw new Refusal(
      'CONFLICT',
      `${quoted(held.agent)} holds the claim on "${taskId}" until ${isoTime(held.expiresAt)}. ` +
        'Take other work, wait, or ask an operator to take it over.',
      { holder: held.agent },
    );
  }
  return {
    ...worklog,
    claimAgent: action.agent,
    claimGeneration: held ? claimGeneration : claimGeneration + 1,
    claimTtlMs: action.ttlMs,
    claimExpiresAt: now + action.ttlMs,
  };
}

/** For a write that carries a generation. A claim that has expired is still its holder's until another takes it. */
export function renewed(worklog: Worklog, generation: number, now: number): Worklog {
  const claim = lastClaim(worklog);
  if (claim?.generation === generation) {
    return { ...worklog, claimExpiresAt: now + (worklog.claimTtlMs ?? 0) };
  }
  const state = claim
    ? `the claim on "${worklog.taskId}" has moved to ${quoted(claim.agent)}, at generation ${claim.generation}`
    : `nobody holds a claim on "${worklog.taskId}"`;
  throw fieldRefusal(
    'CONFLICT',
    'claimGeneration',
    `is ${generation}, but ${state}. Nothing was stored. Stop work on it, or claim it again.`,
    claim ? { holder: claim.agent } : {},
  );
}

export const released = (worklog: Worklog): Worklog =>
  worklog.claimAgent === null
    ? worklog
    : { ...worklog, claimAgent: null, claimTtlMs: null, claimExpiresAt: null };

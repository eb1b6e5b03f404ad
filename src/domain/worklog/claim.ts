import { hash } from 'node:crypto';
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

/** What stays of a claim when its worklog is deleted. Names are hashed, since a delete erases them. */
export interface DeletedClaim {
  readonly taskHash: string;
  readonly generation: number;
  /** Set if an agent was still at work. Until its lease ends, its claims are heartbeats and are refused. */
  readonly holderHash: string | null;
  readonly heldUntil: number | null;
}

export const nameHash = (...names: string[]) => hash('sha256', names.join('\n')).slice(0, 32);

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

const holding = ({ agent, expiresAt }: Claim) => ({ holder: agent, expiresAt: isoTime(expiresAt) });

const heldBy = (claim: Claim, taskId: string, remedy: string) =>
  new Refusal(
    'CONFLICT',
    `${quoted(claim.agent)} holds the claim on "${taskId}" until ${isoTime(claim.expiresAt)}. ${remedy}`,
    { reason: 'HELD', ...holding(claim) },
  );

const leased = (worklog: Worklog, ttlMs: number, now: number): Worklog => ({
  ...worklog,
  claimTtlMs: ttlMs,
  claimExpiresAt: now + ttlMs,
  claimDueAt: now + ttlMs,
});

/** The holder's own call renews its claim, so it is safe to retry. */
export function taken(
  worklog: Worklog,
  action: Exclude<ClaimAction, { type: 'RELEASE' }>,
  deleted: DeletedClaim | undefined,
  now: number,
): Worklog {
  const { taskId, status, claimGeneration } = worklog;
  if (status !== 'ACTIVE') {
    throw new Refusal(
      'CONFLICT',
      `The worklog "${taskId}" is ${status.toLowerCase()}. Reopen it to claim it.`,
      { reason: 'CLOSED' },
    );
  }
  const held = action.type === 'TAKE' ? liveClaim(worklog, now) : null;
  if (held?.agent === action.agent) return leased(worklog, action.ttlMs, now);
  if (held) throw heldBy(held, taskId, 'Take other work, wait, or ask an operator to take it over.');
  return {
    ...leased(worklog, action.ttlMs, now),
    claimAgent: action.agent,
    claimGeneration: Math.max(claimGeneration, deleted?.generation ?? 0) + 1,
    claimQuietUntil: null,
  };
}

/** For a write that carries a generation. A claim that has expired is still its holder's until another takes it. */
export function renewed(
  worklog: Worklog,
  generation: number,
  now: number,
  ttlMs = worklog.claimTtlMs ?? 0,
): Worklog {
  const claim = lastClaim(worklog);
  if (claim?.generation === generation) return leased(worklog, ttlMs, now);
  const state = claim
    ? `the claim on "${worklog.taskId}" has moved to ${quoted(claim.agent)}, at generation ${claim.generation}`
    : `nobody holds a claim on "${worklog.taskId}"`;
  throw fieldRefusal(
    'CONFLICT',
    'claimGeneration',
    `is ${generation}, but ${state}. Nothing was stored. Stop work on it, or claim it again.`,
    claim
      ? { reason: 'MOVED', ...holding(claim) }
      : { reason: worklog.status === 'ACTIVE' ? 'RELEASED' : 'CLOSED' },
  );
}

export const released = (worklog: Worklog): Worklog =>
  worklog.claimAgent === null
    ? worklog
    : {
        ...worklog,
        claimAgent: null,
        claimTtlMs: null,
        claimExpiresAt: null,
        claimDueAt: null,
        claimQuietUntil: null,
      };

// Events. Heartbeats are throttled: one makes an event, and those in the next half of a lease share a later one.

export interface ClaimNews {
  readonly worklog: Worklog;
  readonly event: 'CLAIM_RENEWED' | 'CLAIM_EXPIRED' | null;
}

const renewalNews = (worklog: Worklog, now: number): ClaimNews => ({
  worklog: {
    ...worklog,
    claimDueAt: worklog.claimExpiresAt,
    claimQuietUntil: now + Math.floor((worklog.claimTtlMs ?? 0) / 2),
  },
  event: 'CLAIM_RENEWED',
});

/** For a call that only renews a claim. */
export function heartbeat(before: Worklog, after: Worklog, now: number): ClaimNews {
  const quietUntil = before.claimTtlMs === after.claimTtlMs ? (before.claimQuietUntil ?? now) : now;
  if (now >= quietUntil) return renewalNews(after, now);
  return { worklog: { ...after, claimDueAt: quietUntil }, event: null };
}

/** For a claim whose `claimDueAt` has come. */
export const dueNews = (worklog: Worklog, now: number): ClaimNews =>
  liveClaim(worklog, now)
    ? renewalNews(worklog, now)
    : { worklog: { ...worklog, claimDueAt: null }, event: 'CLAIM_EXPIRED' };

export const hasUnannouncedExpiry = (worklog: Worklog, now: number) =>
  worklog.claimDueAt !== null && !liveClaim(worklog, now);

// Deleting

/** What an agent's key may not delete. A generation that is sent is checked for an operator too. */
export function refuseDelete(
  worklog: Worklog,
  isOperator: boolean,
  generation: number | null,
  now: number,
): void {
  if (worklog.recorded && !isOperator) {
    throw new Refusal(
      'FORBIDDEN',
      `"${worklog.taskId}" holds a recorded conversation. Use a key or token with the OPERATOR role to delete it.`,
    );
  }
  const held = liveClaim(worklog, now);
  if (generation !== null) renewed(worklog, generation, now);
  else if (held && !isOperator) {
    throw heldBy(
      held,
      worklog.taskId,
      'Only its holder, with the generation of the claim, or an operator can delete it.',
    );
  }
}

/** Null for a worklog that was never claimed. */
export function deletedClaimOf(worklog: Worklog, isByHolder: boolean, now: number): DeletedClaim | null {
  const { taskId, claimGeneration: generation } = worklog;
  if (generation === 0) return null;
  const held = isByHolder ? null : liveClaim(worklog, now);
  return {
    taskHash: nameHash(taskId),
    generation,
    holderHash: held && nameHash(taskId, held.agent),
    heldUntil: held?.expiresAt ?? null,
  };
}

export const wasHolding = (
  { holderHash, heldUntil }: DeletedClaim,
  taskId: string,
  agent: string,
  now: number,
) => now < (heldUntil ?? now) && holderHash === nameHash(taskId, agent);

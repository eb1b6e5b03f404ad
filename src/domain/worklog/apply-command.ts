import type { Place } from '../activity/cursor.ts';
import type { EventType } from '../activity/event.ts';
import { fieldRefusal } from '../errors.ts';
import { TokenMasker } from '../secrets.ts';
import { released, renewed, taken } from './claim.ts';
import type { WorklogCommand } from './commands.ts';
import { entryHash } from './hash-chain.ts';
import { isRecorded } from './recorded.ts';
import { enforceUuidRule, noSuchWorklog } from './task-id.ts';
import { type Entry, emptyWorklog, type Worklog } from './worklog.ts';

export interface WorklogFacts {
  readonly worklog: Worklog | undefined;
  /** The entry that already holds the command's idempotency key. */
  readonly retried: Entry | undefined;
  readonly isRegistered: boolean;
  /** The position of the mind's latest event, with the stamp of the commit being made. */
  readonly head: Place;
  readonly now: number;
  readonly newId: () => string;
}

export interface WorklogChange {
  readonly worklog: Worklog;
  readonly entry: Entry | null;
  readonly created: boolean;
  readonly duplicate: boolean;
  readonly maskedSecrets: number;
  /** They take the positions after `head`, in this order. None means that at most a claim was renewed. */
  readonly events: readonly EventType[];
}

export function applyCommand(command: WorklogCommand, facts: WorklogFacts): WorklogChange {
  const { worklog: existing, retried, head, now } = facts;
  const closes = command.status !== null && command.status !== 'ACTIVE';

  enforceUuidRule(command.taskId, facts.isRegistered, existing !== undefined);
  if (!existing && (closes || command.claim?.type === 'RELEASE')) throw noSuchWorklog(command.taskId);
  if (existing && retried) return replay(command, existing, retried);
  if (closes && existing?.status === command.status) return unchanged(existing);

  const at = Math.min(command.at ?? now, now);
  const before = existing ?? emptyWorklog(facts.newId(), command.taskId, at);
  const status = command.status ?? before.status;
  const claimed = withClaim(status === before.status ? before : { ...before, status }, command, now);
  const title =
    before.title ?? (typeof command.recorded === 'string' || isRecorded(command) ? null : command.title);
  const agent = before.agent ?? command.agent;
  const repository = before.repository ?? command.repository;
  const isNamedAnew = title !== before.title || agent !== before.agent || repository !== before.repository;
  const events: EventType[] = [];
  let entry: Entry | null = null;

  if (!existing) events.push('WORKLOG_CREATED');
  if (status === 'ACTIVE' && before.status !== 'ACTIVE') events.push('WORKLOG_REOPENED');
  if (claimed.claimGeneration > before.claimGeneration) events.push('WORKLOG_CLAIMED');
  if (claimed.claimAgent === null && before.claimAgent !== null) events.push('WORKLOG_RELEASED');
  if (command.content !== null) {
    events.push('ENTRY_ADDED');
    const place = { position: head.position + events.length, stamp: head.stamp };
    entry = nextEntry(before, command, command.content, place, at, now);
  }
  if (closes) events.push('WORKLOG_CLOSED');
  if (events.length === 0 && isNamedAnew) events.push('WORKLOG_UPDATED');
  // A renewal alone is stored with no event, or every heartbeat would show as activity.
  if (events.length === 0)
    return unchanged(claimed.claimExpiresAt === before.claimExpiresAt ? before : claimed);

  // Every field is listed: a spread would double the time of this function, which runs for each entry.
  const { claimGeneration, claimAgent, claimTtlMs, claimExpiresAt } = closes ? released(claimed) : claimed;
  const updatedAt = at < now ? Math.max(at, before.updatedAt) : now;
  const worklog: Worklog = {
    id: before.id,
    taskId: before.taskId,
    status,
    title,
    agent,
    repository,
    latestAgent: command.agent ?? before.latestAgent,
    entryCount: entry?.number ?? before.entryCount,
    bytes: before.bytes + (entry?.bytes ?? 0),
    lastHash: entry?.hash ?? before.lastHash,
    position: head.position + events.length,
    createdAt: before.createdAt,
    updatedAt,
    backdated: updatedAt < now,
    recorded: before.recorded || command.recorded !== null,
    closedAt: closes ? updatedAt : status === 'ACTIVE' ? null : before.closedAt,
    claimGeneration,
    claimAgent,
    claimTtlMs,
    claimExpiresAt,
  };
  return {
    worklog,
    entry,
    created: !existing,
    duplicate: false,
    maskedSecrets: command.maskedSecrets,
    events,
  };
}

const unchanged = (worklog: Worklog): WorklogChange => ({
  worklog,
  entry: null,
  created: false,
  duplicate: false,
  maskedSecrets: 0,
  events: [],
});

function withClaim(worklog: Worklog, { claim, claimGeneration }: WorklogCommand, now: number): Worklog {
  if (claim && claim.type !== 'RELEASE') return taken(worklog, claim, now);
  // Releasing twice is no conflict, so that the call is safe to retry.
  if (claim && worklog.claimAgent === null) return worklog;
  const held = claimGeneration === null ? worklog : renewed(worklog, claimGeneration, now);
  return claim ? released(held) : held;
}

function replay(command: WorklogCommand, worklog: Worklog, entry: Entry): WorklogChange {
  // The first attempt may have stored its secrets as they were, as releases before 0.3 did.
  const isExact = entry.content === command.content;
  if (
    (!isExact && new TokenMasker().mask(entry.content) !== command.content) ||
    entry.kind !== command.kind
  ) {
    throw fieldRefusal(
      'CONFLICT',
      'idempotencyKey',
      `"${command.idempotencyKey}" already names entry ${entry.number}, ` +
        'which has another content or kind. Use a new key for a new entry.',
    );
  }
  const maskedSecrets = isExact ? command.maskedSecrets : 0;
  return { worklog, entry, created: false, duplicate: true, maskedSecrets, events: [] };
}

function nextEntry(
  worklog: Worklog,
  command: WorklogCommand,
  content: string,
  place: Place,
  at: number,
  now: number,
): Entry {
  const entry = {
    position: place.position,
    stamp: place.stamp,
    worklogId: worklog.id,
    taskId: worklog.taskId,
    number: worklog.entryCount + 1,
    kind: command.kind,
    agent: command.agent,
    title: command.title,
    content,
    bytes: Buffer.byteLength(content),
    hash: '',
    idempotencyKey: command.idempotencyKey,
    refs: command.refs,
    recorded: command.recorded === true ? null : command.recorded,
    createdAt: at,
    backdated: at < now,
  };
  entry.hash = entryHash(worklog.lastHash, entry);
  return entry;
}

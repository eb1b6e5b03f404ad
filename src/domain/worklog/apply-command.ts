import type { Bookmark } from '../activity/cursor.ts';
import type { EventType } from '../activity/event.ts';
import { fieldRefusal, Refusal } from '../errors.ts';
import { TokenMasker } from '../secrets.ts';
import { type DeletedClaim, heartbeat, liveClaim, released, renewed, taken, wasHolding } from './claim.ts';
import type { WorklogCommand } from './commands.ts';
import { entryHash } from './hash-chain.ts';
import { hasSameLabels } from './queue.ts';
import { sortOf } from './recorded.ts';
import { enforceUuidRule, noSuchWorklog } from './task-id.ts';
import { type Entry, emptyWorklog, type Worklog } from './worklog.ts';

export interface WorklogFacts {
  readonly worklog: Worklog | undefined;
  /** The entry that already holds the command's idempotency key. */
  readonly retried: Entry | undefined;
  readonly isRegistered: boolean;
  /** Needed only for a worklog's first claim. */
  readonly deletedClaim?: DeletedClaim | undefined;
  /** The position of the mind's latest event, with the stamp of the commit being made. */
  readonly head: Bookmark;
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
  /** Who acted: the agent that was named, or else the holder of the claim that was used or released. */
  readonly agent: string | null;
}

export function applyCommand(command: WorklogCommand, facts: WorklogFacts): WorklogChange {
  const { worklog: existing, retried, head, now } = facts;
  const closes = command.status !== null && command.status !== 'ACTIVE';

  enforceUuidRule(command.taskId, facts.isRegistered, existing !== undefined);
  if (!existing) refuseToCreate(command, closes, facts);
  if (existing && retried) return replay(command, existing, retried);
  if (closes && existing?.status === command.status) return unchanged(existing);

  const at = Math.min(command.at ?? now, now);
  const before = existing ?? emptyWorklog(facts.newId(), command.taskId, at);
  const status = command.status ?? before.status;
  const claimed = withClaim(status === before.status ? before : { ...before, status }, command, facts);
  const { title, labels, priority } = described(before, command);
  const agent = before.agent ?? command.agent;
  const repository = before.repository ?? command.repository;
  const isTask = existing ? command.labels !== null || command.priority !== null : command.recorded === null;
  const queuePosition = before.queuePosition ?? (isTask ? head.position + 1 : null);
  const isDescribedAnew =
    title !== before.title ||
    agent !== before.agent ||
    repository !== before.repository ||
    priority !== before.priority ||
    queuePosition !== before.queuePosition ||
    !hasSameLabels(labels, before.labels);
  const actingAgent =
    command.agent ?? (command.claim || command.claimGeneration !== null ? before.claimAgent : null);
  const events: EventType[] = [];
  let entry: Entry | null = null;

  if (!existing) events.push('WORKLOG_CREATED');
  if (status === 'ACTIVE' && before.status !== 'ACTIVE') events.push('WORKLOG_REOPENED');
  if (claimed.claimGeneration > before.claimGeneration) events.push('WORKLOG_CLAIMED');
  else if (
    !closes &&
    claimed.claimAgent !== null &&
    claimed.claimExpiresAt !== before.claimExpiresAt &&
    !liveClaim(before, now)
  ) {
    // A write has revived an expired claim.
    events.push('CLAIM_RENEWED');
  }
  if (claimed.claimAgent === null && before.claimAgent !== null) events.push('WORKLOG_RELEASED');
  if (command.content !== null) {
    events.push('ENTRY_ADDED');
    const place = { position: head.position + events.length, stamp: head.stamp };
    entry = nextEntry(before, command, command.content, place, at, now);
  }
  if (closes) events.push('WORKLOG_CLOSED');
  if (events.length === 0 && isDescribedAnew) events.push('WORKLOG_UPDATED');
  if (events.length === 0) {
    if (claimed.claimExpiresAt === before.claimExpiresAt) return unchanged(before);
    // A heartbeat is no activity, so the worklog keeps its time and its place in lists.
    const { worklog, event } = heartbeat(before, claimed, now);
    return { ...unchanged(worklog), events: event ? [event] : [], agent: before.claimAgent };
  }

  // Every field is listed: a spread would double the time of this function, which runs for each entry.
  const { claimGeneration, claimAgent, claimTtlMs, claimExpiresAt, claimDueAt, claimQuietUntil } = closes
    ? released(claimed)
    : claimed;
  const updatedAt = at < now ? Math.max(at, before.updatedAt) : now;
  const worklog: Worklog = {
    id: before.id,
    taskId: before.taskId,
    status,
    title,
    agent,
    repository,
    labels,
    priority,
    queuePosition,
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
    claimDueAt,
    claimQuietUntil,
  };
  return {
    worklog,
    entry,
    created: !existing,
    duplicate: false,
    maskedSecrets: command.maskedSecrets,
    events,
    agent: actingAgent,
  };
}

const unchanged = (worklog: Worklog): WorklogChange => ({
  worklog,
  entry: null,
  created: false,
  duplicate: false,
  maskedSecrets: 0,
  events: [],
  agent: null,
});

/** Only a push, a create or a new claim starts a worklog. A holder's write or heartbeat never brings one back. */
function refuseToCreate(command: WorklogCommand, closes: boolean, { deletedClaim, now }: WorklogFacts): void {
  const { taskId, claim, claimGeneration, replaces } = command;
  if (closes || replaces || claim?.type === 'RELEASE') throw noSuchWorklog(taskId);
  const remedy = 'Nothing was stored. Stop work on it, or create it again.';
  if (claimGeneration !== null) {
    const problem = `is ${claimGeneration}, but there is no worklog "${taskId}" any more. ${remedy}`;
    throw fieldRefusal('CONFLICT', 'claimGeneration', problem, { reason: 'DELETED' });
  }
  if (claim?.type === 'TAKE' && deletedClaim && wasHolding(deletedClaim, taskId, claim.agent, now)) {
    throw new Refusal('CONFLICT', `The worklog "${taskId}" was deleted while you held it. ${remedy}`, {
      reason: 'DELETED',
    });
  }
}

function described(
  worklog: Worklog,
  command: WorklogCommand,
): Pick<Worklog, 'title' | 'labels' | 'priority'> {
  const { title, labels, priority, recorded, replaces } = command;
  if (replaces) {
    return {
      title: title ?? worklog.title,
      labels: labels ?? worklog.labels,
      priority: priority ?? worklog.priority,
    };
  }
  return {
    // A recorded entry's title is a heading such as "Request", which says nothing of the task.
    title: worklog.title ?? (typeof recorded === 'string' || sortOf(command) ? null : title),
    labels: worklog.labels.length > 0 ? worklog.labels : (labels ?? worklog.labels),
    priority: worklog.priority || (priority ?? 0),
  };
}

function withClaim(
  worklog: Worklog,
  { claim, claimGeneration }: WorklogCommand,
  { deletedClaim, now }: WorklogFacts,
): Worklog {
  if (claim && claim.type !== 'RELEASE') {
    return claimGeneration === null
      ? taken(worklog, claim, deletedClaim, now)
      : renewed(worklog, claimGeneration, now, claim.ttlMs);
  }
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
      { reason: 'KEY_REUSED' },
    );
  }
  const maskedSecrets = isExact ? command.maskedSecrets : 0;
  return { worklog, entry, created: false, duplicate: true, maskedSecrets, events: [], agent: null };
}

function nextEntry(
  worklog: Worklog,
  command: WorklogCommand,
  content: string,
  place: Bookmark,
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
